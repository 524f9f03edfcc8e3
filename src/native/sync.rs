//! A shared folder or a USB stick, and a ledger's memory of one.
//!
//! A file's name ends in a hash of its content, so no file is ever rewritten while another program
//! copies it.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::{
    disk::{self, Access},
    store::{self, Store},
};
use crate::{
    app::{SharedFile, SharedFolder, UnusableFile},
    bundle::{self, Unreadable},
    error::{Error, Result, Suggestion, hint},
    event::{DeviceKey, Digest, EventId, codec},
    import::NamedBundle,
    text,
};

/// The file in a ledger's folder that holds the path of its shared folder.
const MEMORY: &str = "sync-folder";

/// The file in a ledger's folder that holds its notes on the shared folder's files.
const NOTES: &str = "sync-notes";
const NOTES_TAG: &[u8] = concat!(env!("CARGO_PKG_VERSION"), "\n").as_bytes();
/// The name of a file that holds a part of a campaign has this after the campaign's id.
const PART: &str = "-part-";
/// A file's name ends in a hash and an extension, as in this example.
const NAME_END: &str = "0123456789.wlb";
/// This many bytes of a file are read to tell what it is.
const START_BYTES: u64 = 1 << 10;
/// A larger file in a shared folder is read only if it is a binary bundle.
const MAX_TEXT_BUNDLE_BYTES: u64 = 32 << 20;

/// Only a person can tell a broken file from one that is still arriving, so none is removed.
const HALF_COPIED: &str = "it may still be arriving; if it stays like this, delete it, \
    and its device will write it again at its next sync";

/// In the place of a file `NAME` that it has not downloaded, iCloud leaves `.NAME.icloud`.
const ICLOUD_END: &str = ".icloud";
const NOT_DOWNLOADED: &str = "in Finder, Control-click the shared folder and choose Keep Downloaded \
    or Download Now; then sync again";

/// A folder on this computer that other devices read and write too.
pub(crate) struct SyncFolder(pub(crate) PathBuf);

impl SharedFolder for SyncFolder {
    fn path(&self) -> &Path {
        &self.0
    }

    fn is_reachable(&self) -> bool {
        self.0.is_dir()
    }

    fn list(&self) -> Result<Vec<SharedFile>> {
        bundle_files(&self.0)
    }

    fn read(&self, file: &SharedFile, campaign: EventId) -> Result<Vec<NamedBundle>, UnusableFile> {
        read_shared_file(file, Some(campaign))
    }

    fn publish(
        &self,
        campaign: EventId,
        device: DeviceKey,
        part: Option<u64>,
        bundle: &[u8],
    ) -> Result<SharedFile> {
        let part = part.map(|events| format!("{PART}{events:07}")).unwrap_or_default();
        let hash = Digest::of(&[bundle]).short();
        let path = self.0.join(format!("{}{part}-{}-{hash}.wlb", campaign.short(), device.short()));
        disk::write(&path, bundle, Access::Usual)?;
        shared_file(path.clone()).map_err(|cause| Error::io("read", &path, &cause))
    }

    fn remove_own(&self, campaign: EventId, device: DeviceKey, names: &[&str]) {
        let is_own = |name: &&&str| match Vec::from_iter(name.split('-'))[..] {
            [start, key, end] | [start, "part", _, key, end] => {
                start == campaign.short() && key == device.short() && end.len() == NAME_END.len()
            }
            _ => false,
        };
        for name in names.iter().filter(is_own) {
            // A file that cannot be removed does no harm.
            let _ = fs::remove_file(self.0.join(name));
        }
    }
}

/// Reads a file's first bytes, and then the rest unless those show that it is of no use.
pub(super) fn read_shared_file(
    file: &SharedFile,
    campaign: Option<EventId>,
) -> Result<Vec<NamedBundle>, UnusableFile> {
    if let Some(name) = file.name.strip_prefix('.').and_then(|name| name.strip_suffix(ICLOUD_END)) {
        let message = format!("{name}: iCloud has not downloaded it to this computer");
        return Err(UnusableFile::ForNow(Error::damaged(message, NOT_DOWNLOADED)));
    }
    let mut start = Vec::new();
    let read =
        File::open(&file.path).and_then(|opened| opened.take(START_BYTES).read_to_end(&mut start));
    read.map_err(|cause| UnusableFile::ForNow(Error::io("read", &file.path, &cause)))?;
    let is_foreign = |claimed: &EventId| campaign.is_some_and(|ours| ours != *claimed);
    if let Some(other) = bundle::claimed_campaign(&start).filter(is_foreign) {
        return Err(UnusableFile::Foreign(other));
    }
    // Even in UTF-16, no text has three zero bytes in a row.
    let may_be_text =
        file.bytes <= MAX_TEXT_BUNDLE_BYTES && !start.windows(3).any(|run| run == [0; 3]);
    let bundles = if bundle::is_binary(&start) || may_be_text {
        let bytes = disk::read(&file.path, bundle::MAX_FILE_BYTES).map_err(UnusableFile::ForNow)?;
        NamedBundle::try_read(&file.name, &bytes)
    } else {
        Err(Unreadable::NotABundle)
    };
    bundles.map_err(|unreadable| {
        let error = Error::from(unreadable.clone()).at(&file.name);
        match unreadable {
            Unreadable::Checksum | Unreadable::DamagedLink => {
                UnusableFile::ForNow(error.with_hint(HALF_COPIED))
            }
            Unreadable::Empty | Unreadable::MissingLines(_) | Unreadable::Newer(_) => {
                UnusableFile::ForNow(error)
            }
            // Some programs fill a file with zeros before they copy into it.
            Unreadable::NotABundle if start.iter().all(|&byte| byte == 0) => {
                UnusableFile::ForNow(error)
            }
            Unreadable::NotABundle => {
                UnusableFile::ForGood(error.with_hint("it does no harm there, and can be deleted"))
            }
            _ => UnusableFile::ForGood(error),
        }
    })
}

fn shared_file(path: PathBuf) -> io::Result<SharedFile> {
    let metadata = fs::metadata(&path)?;
    if !metadata.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let stamp = format!("{} {:?}", metadata.len(), metadata.modified().ok());
    let name = text::plain(path.file_name().unwrap_or_default().display());
    Ok(SharedFile { name, path, bytes: metadata.len(), stamp: Digest::of(&[stamp.as_bytes()]) })
}

/// The files in a folder that may hold bundles: the largest whole copy first, and the parts last, in
/// order. Only plain files are safe to open.
pub(super) fn bundle_files(folder: &Path) -> Result<Vec<SharedFile>> {
    let entries = fs::read_dir(folder).map_err(|cause| {
        Error::io("open the sync folder", folder, &cause)
            .with_hint("plug in the stick or connect the drive; for a new folder, create it first")
    })?;
    let is_named_so = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        name.contains(".wlb") && !is_unfinished_copy(&name)
    };
    let named = entries.flatten().filter(is_named_so);
    let mut files = Vec::from_iter(named.filter_map(|entry| shared_file(entry.path()).ok()));
    files.sort_by_cached_key(|file| {
        (Reverse((!file.name.contains(PART)).then_some(file.bytes)), file.name.clone())
    });
    Ok(files)
}

/// Whether another program is still writing the file, and will then rename it. Most programs hide such
/// a file. On Windows, Syncthing calls it `~syncthing~NAME.tmp`.
fn is_unfinished_copy(name: &str) -> bool {
    (name.starts_with('.') && !name.ends_with(ICLOUD_END)) || name.ends_with(".tmp")
}

/// A value that changes when the ledger does, or the files that it syncs with, or when a failed write
/// leaves it unusable. It takes no lock.
pub(super) fn change_token(ledger: &Path) -> Digest {
    let shared = remembered_by(ledger).ok().flatten().and_then(|folder| bundle_files(&folder).ok());
    let files: Vec<_> = shared.into_iter().flatten().map(|file| (file.name, file.bytes)).collect();
    let trouble = if store::is_stuck(ledger) { "stuck" } else { "" };
    Digest::of(&[&Store::fingerprint(ledger), format!("{files:?}{trouble}").as_bytes()])
}

/// The notes that this version of warlog last saved in a ledger.
pub(super) fn read_notes(ledger: &Path) -> Option<Vec<u8>> {
    let bytes = fs::read(ledger.join(NOTES)).ok()?;
    codec::strip_checksum(&bytes)?.strip_prefix(NOTES_TAG).map(Vec::from)
}

/// The notes have a checksum and can be lost, so they are not flushed to disk, and a failure is ignored.
pub(super) fn write_notes(ledger: &Path, notes: &[u8]) {
    if read_notes(ledger).as_deref() != Some(notes) {
        let _ = fs::write(ledger.join(NOTES), codec::append_checksum([NOTES_TAG, notes].concat()));
    }
}

/// Makes a ledger remember a shared folder. `None` forgets it.
pub(super) fn remember(ledger: &Path, folder: Option<&Path>) -> Result<()> {
    let mut memory = String::new();
    if let Some(folder) = folder {
        let absolute =
            std::path::absolute(folder).map_err(|cause| Error::io("find", folder, &cause))?;
        memory = absolute.to_str().map(with_checksum).ok_or_else(|| {
            Error::refused(
                "that folder's path is not text, so it cannot be remembered",
                "rename the folder",
            )
        })?;
    }
    disk::write(&ledger.join(MEMORY), memory.as_bytes(), Access::Usual)
}

/// The shared folder that a ledger remembers.
pub(super) fn remembered_by(ledger: &Path) -> Result<Option<PathBuf>> {
    let bytes = disk::read_if_present(&ledger.join(MEMORY))?.filter(|bytes| !bytes.is_empty());
    let Some(text) = bytes.as_deref().map(String::from_utf8_lossy) else { return Ok(None) };
    match text.split_once('\n') {
        Some((_, path)) if with_checksum(path) == text => Ok(Some(path.into())),
        // An older warlog wrote the path alone.
        None if Path::new(&*text).is_absolute() => Ok(Some(text.into_owned().into())),
        _ => Err(Error::damaged(
            format!("{} is changed or cut off", ledger.join(MEMORY).display()),
            hint!["name the folder again: ", Suggestion::RememberSyncFolder]
                .on_page(hint!["name the folder again on ", Suggestion::RememberSyncFolder]),
        )),
    }
}

/// Puts a checksum before a path. A path that is cut short could name another folder, which would
/// then be sent the campaign.
fn with_checksum(path: &str) -> String {
    format!("{}\n{path}", Digest::of(&[path.as_bytes()]).short())
}

/// The folder, at or above a file's, that holds a bundle which a sync has published.
pub(crate) fn shared_folder_around(file: &Path) -> Option<PathBuf> {
    let is_published = |file: &SharedFile| {
        let is_id =
            |part: &str| part.len() == 10 && part.bytes().all(|byte| byte.is_ascii_hexdigit());
        file.name
            .strip_suffix(".wlb")
            .is_some_and(|stem| stem.split('-').filter(|part| is_id(part)).count() == 3)
    };
    let is_shared =
        |folder: &&Path| bundle_files(folder).is_ok_and(|files| files.iter().any(is_published));
    fs::canonicalize(file).ok()?.ancestors().skip(1).find(is_shared).map(PathBuf::from)
}
