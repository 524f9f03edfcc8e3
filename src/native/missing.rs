//! Keeps a loss in sight after a repair, so that part of a log is not taken for the whole.

use std::{fs, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    error::{Error, Result, Suggestion, hint},
    event::{EventId, codec},
    history::History,
    native::disk::{self, Access},
    text::count,
};

const FILE: &str = "shortfall";

/// What the last repair could not bring back. It is stored, so its fields are frozen.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct MissingEvents {
    /// The most events that the ledger is known to have held.
    pub(super) had: u64,
    pub(super) missing: Vec<EventId>,
    /// They wait among the backups.
    pub(super) stranded: Vec<EventId>,
    pub(super) is_given_up: bool,
}

impl MissingEvents {
    pub(super) fn of(ledger: &Path) -> Result<Option<Self>> {
        let damaged = || {
            Error::damaged(
                "an earlier repair left events missing, and its note of them is damaged",
                hint![Suggestion::Repair, " says which may still be missing"],
            )
        };
        let read = |note: Vec<u8>| {
            codec::strip_checksum(&note).and_then(codec::decode).ok_or_else(damaged)
        };
        disk::read_if_present(&ledger.join(FILE))?.map(read).transpose()
    }

    pub(super) fn keep(&self, ledger: &Path) -> Result<()> {
        disk::write(&ledger.join(FILE), &codec::append_checksum(codec::encode(self)), Access::Usual)
    }

    pub(super) fn forget(ledger: &Path) {
        // Left behind, it is looked at again.
        let _ = fs::remove_file(ledger.join(FILE));
    }
}

/// Notes that the missing events are lost for good.
pub(super) fn give_up(folder: &Path) -> Result<()> {
    let note = MissingEvents::of(folder).ok().flatten();
    note.map_or(Ok(()), |note| MissingEvents { is_given_up: true, ..note }.keep(folder))
}

/// A warning, until what a repair found missing is back or is given up.
pub(super) fn warning(folder: &Path, history: &dyn Fn() -> Result<Arc<History>>) -> Option<Error> {
    let MissingEvents { had, missing, stranded, .. } = match MissingEvents::of(folder) {
        Ok(note) => note.filter(|note| !note.is_given_up)?,
        Err(damage) => return Some(damage),
    };
    let history = history().ok()?;
    let graph = history.graph();
    let absent = missing.iter().chain(&stranded).filter(|&&id| graph.find(id).is_none());
    let lacking = absent.count().max((had as usize).saturating_sub(graph.len()));
    if lacking == 0 {
        MissingEvents::forget(folder);
        return None;
    }
    Some(Error::damaged(
        format!("since its repair, this ledger lacks at least {}", count(lacking, "event")),
        hint![
            "run ",
            Suggestion::RepairFromFile,
            " with a whole export from another device; if nobody has one, run ",
            Suggestion::GiveUpMissingEvents
        ],
    ))
}
