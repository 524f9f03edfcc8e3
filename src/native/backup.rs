//! The bundles that a ledger keeps for its own repair.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    bundle,
    error::{Error, Result},
    event::{Event, EventId},
    native::disk::{self, Access},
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

/// Keeps the bundle as the backup of a seal, and removes the backups of old seals.
pub(super) fn keep_seal(ledger: &Path, seal: usize, bundle: &[u8]) -> Result<()> {
    save(ledger, &format!("seal-{seal}.wlb"), bundle)?;
    let files = fs::read_dir(folder_of(ledger)).into_iter().flatten().flatten();
    let mut earlier: Vec<_> =
        files.filter_map(|file| Some((seal_number(&file.path())?, file.path()))).collect();
    earlier.retain(|(number, _)| *number <= seal);
    earlier.sort();
    for (_, old) in earlier.iter().rev().skip(SEALS_KEPT) {
        // A file that cannot be removed does no harm.
        let _ = fs::remove_file(old);
    }
    Ok(())
}

fn seal_number(backup: &Path) -> Option<usize> {
    backup.file_name()?.to_str()?.strip_prefix("seal-")?.strip_suffix(".wlb")?.parse().ok()
}
