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

/// How many seals' backups are kept. Older ones only guard against damage to the newest.
const SEALS_KEPT: usize = 3;
/// The bundle of events that a repair found, and that build on a missing one.
pub(super) const ORPHANS_FILE: &str = "stranded.wlb";

pub(super) fn folder_of(ledger: &Path) -> PathBuf {
    ledger.join("backups")
}

fn save(ledger: &Path, name: &str, bundle: &[u8]) -> Result<()> {
    let folder = folder_of(ledger);
    disk::create_folder(&folder, Access::Usual)
        .map_err(|cause| Error::io("create", &folder, &cause))?;
    disk::write(&folder.join(name), bundle, Access::Usual)
}

pub(super) fn save_orphans(ledger: &Path, campaign: EventId, events: &[Event]) -> Result<()> {
    if events.is_empty() {
        return Ok(());
    }
    save(ledger, ORPHANS_FILE, &bundle::encode(campaign, events)?)
}

pub(super) fn remove_orphans(ledger: &Path) {
    // A file that cannot be removed does no harm.
    let _ = fs::remove_file(folder_of(ledger).join(ORPHANS_FILE));
}

/// Keeps the bundle as the backup of a seal, and removes the backups of old seals.
pub(super) fn keep_seal(ledger: &Path, seal: usize, bundle: &[u8]) -> Result<()> {
    save(ledger, &format!("seal-{seal}.wlb"), bundle)?;
    let files = disk::entries(&folder_of(ledger));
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
