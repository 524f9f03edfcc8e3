//! The record of events that a repair could not recover. It keeps a warning up, so that part of a
//! log is not taken for the whole.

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
    pub(super) expected: u64,
    pub(super) missing: Vec<EventId>,
    /// The events that build on a missing one. They wait among the backups.
    pub(super) orphans: Vec<EventId>,
    pub(super) is_given_up: bool,
}

impl MissingEvents {
    pub(super) fn load(ledger: &Path) -> Result<Option<Self>> {
        let damaged = || {
            Error::damaged(
                "an earlier repair left events missing, and its note of them is damaged",
                hint![Suggestion::Repair, " says which may still be missing"],
            )
            .message_on_page(
                "an earlier repair left something missing, and its note of that is damaged",
            )
        };
        let read = |bytes: Vec<u8>| {
            codec::strip_checksum(&bytes).and_then(codec::decode).ok_or_else(damaged)
        };
        disk::read_if_present(&ledger.join(FILE))?.map(read).transpose()
    }

    pub(super) fn save(&self, ledger: &Path) -> Result<()> {
        disk::write(&ledger.join(FILE), &codec::append_checksum(codec::encode(self)), Access::Usual)
    }

    pub(super) fn remove(ledger: &Path) {
        // If this fails, the next command finds nothing missing and tries again.
        let _ = fs::remove_file(ledger.join(FILE));
    }
}

/// Records that the missing events are lost for good.
pub(super) fn give_up(folder: &Path) -> Result<()> {
    let record = MissingEvents::load(folder).ok().flatten();
    record.map_or(Ok(()), |record| MissingEvents { is_given_up: true, ..record }.save(folder))
}

/// Gives a warning, until the events that a repair found missing are back or are given up.
pub(super) fn warning(folder: &Path, history: &dyn Fn() -> Result<Arc<History>>) -> Option<Error> {
    let MissingEvents { expected, missing, orphans, .. } = match MissingEvents::load(folder) {
        Ok(record) => record.filter(|record| !record.is_given_up)?,
        Err(damage) => return Some(damage),
    };
    let history = history().ok()?;
    let graph = history.graph();
    let absent = missing.iter().chain(&orphans).filter(|&&id| graph.find(id).is_none());
    let lacking = absent.count().max((expected as usize).saturating_sub(graph.len()));
    if lacking == 0 {
        MissingEvents::remove(folder);
        return None;
    }
    Some(
        Error::damaged(
            format!("since its repair, this ledger lacks at least {}", count(lacking, "event")),
            hint![
                "run ",
                Suggestion::RepairFromFile,
                " with a whole export from another device; if nobody has one, run ",
                Suggestion::GiveUpMissingEvents
            ]
            .on_page(hint![
                "ask another player for their copy, and give it to ",
                Suggestion::RepairFromFile
            ]),
        )
        .message_on_page(format!(
            "since its repair, this copy lacks at least {}",
            count(lacking, "signed record")
        )),
    )
}
