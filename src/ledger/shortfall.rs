//! Keeps a loss in sight after a repair, so that part of a log is not taken for the whole.

use std::{fs, path::Path};

use super::Ledger;
use crate::{
    disk::{self, Access},
    error::{Error, Result},
    event::codec,
    text::count,
};

/// Holds how many events the ledger is known to have had, at least.
const FILE: &str = "shortfall";

pub(super) fn note(ledger: &Path, events: usize) -> Result<()> {
    disk::write(&ledger.join(FILE), &codec::summed(codec::encode(&(events as u64))), Access::Usual)
}

pub(super) fn forget(ledger: &Path) {
    // Left behind, it only repeats its warning.
    let _ = fs::remove_file(ledger.join(FILE));
}

impl Ledger {
    /// A warning, until the ledger is as long again as it was before it was damaged.
    pub(crate) fn shortfall(&self) -> Option<Error> {
        let store = self.store()?;
        let note = fs::read(store.folder().join(FILE)).ok()?;
        let had: u64 = codec::decode(codec::unsummed(&note)?)?;
        let short = (had as usize).checked_sub(store.len()).filter(|&short| short > 0)?;
        Some(Error::damaged(
            format!("since its repair, this ledger lacks at least {}", count(short, "event")),
            "give `warlog repair FILE` a whole export from another device; if nobody has one, record the missing play again",
        ))
    }
}
