//! The bundles that a ledger keeps for its own repair.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{Ledger, Packing};
use crate::{
    bundle,
    disk::{self, Access},
    error::{Error, Result},
    event::{Event, EventId},
};

/// Each holds all of the one before, so older ones only guard against damage to the newest.
const SEALS_KEPT: usize = 3;
/// Holds the events that a repair found, and that wait for a missing one.
pub(super) const STRANDED: &str = "stranded.wlb";

pub(super) fn folder_of(ledger: &Path) -> PathBuf {
    ledger.join("backups")
}

fn save(ledger: &Path, name: &str, bundle: &[u8]) -> Result<()> {
    let folder = folder_of(ledger);
    disk::create_folder(&folder, Access::Usual)
        .map_err(|cause| Error::io("create", &folder, &cause))?;
    disk::write(&folder.join(name), bundle, Access::Usual)
}

pub(super) fn keep_stranded(ledger: &Path, campaign: EventId, events: &[Event]) -> Result<()> {
    if events.is_empty() {
        return Ok(());
    }
    save(ledger, STRANDED, &bundle::encode(campaign, events)?)
}

pub(super) fn forget_stranded(ledger: &Path) {
    // Left behind, it is only clutter.
    let _ = fs::remove_file(folder_of(ledger).join(STRANDED));
}

impl Ledger {
    pub(super) fn back_up(&self, seal: usize) -> Result<()> {
        let Some(store) = self.store() else { return Ok(()) };
        save(
            store.folder(),
            &format!("seal-{seal}.wlb"),
            &self.bundle(None, Packing::Binary)?.bytes,
        )?;
        let number = |path: &Path| {
            path.file_name()?
                .to_str()?
                .strip_prefix("seal-")?
                .strip_suffix(".wlb")?
                .parse::<usize>()
                .ok()
        };
        let files = fs::read_dir(folder_of(store.folder())).into_iter().flatten().flatten();
        let mut earlier: Vec<_> =
            files.filter_map(|file| Some((number(&file.path())?, file.path()))).collect();
        earlier.retain(|(number, _)| *number <= seal);
        earlier.sort();
        for (_, old) in earlier.iter().rev().skip(SEALS_KEPT) {
            // One left behind is only clutter.
            let _ = fs::remove_file(old);
        }
        Ok(())
    }
}
