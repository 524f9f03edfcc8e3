//! A ledger's folder. Nothing outside this module knows sled.
//!
//! `schema/wire-format.md` lists its files.

mod database;
mod pack;
mod rescue;
mod salvage;

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use database::{Batch, Database};
use rescue::Rescue;
pub(crate) use salvage::Salvage;
use serde::{Deserialize, Serialize};

use crate::{
    error::{Error, Result, Suggestion, hint},
    event::{Digest, Event, codec},
    native::disk::{self, Access},
};

const FORMAT: u32 = 1;
/// A larger file called `mark` is someone else's.
const MAX_MANIFEST_BYTES: u64 = 1 << 16;
/// What holds the events. The mark comes last, as it vouches for the rest.
const PARTS: [&str; 3] = ["db", "cache", "mark"];
/// Starts the name of what is not in its place yet.
const DRAFT: &str = ".warlog-";

/// Names a log of events exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Manifest {
    events: u64,
    /// A running hash of their ids, in order of arrival.
    ids: Digest,
}

impl Manifest {
    fn then(self, event: &Event) -> Self {
        Self { events: self.events + 1, ids: self.ids.then(event.id()) }
    }
}

/// An open ledger. Other commands wait until it is dropped.
pub(crate) struct Store {
    folder: PathBuf,
    database: Database,
    manifest: Manifest,
    /// What the file beside sled vouches for. sled is ahead of it after a crash.
    written: Manifest,
    /// After a failed write nobody knows what sled holds, until the ledger is opened again.
    failure: Option<Box<Error>>,
    /// Last, so that it is released after the database.
    _lock: File,
}

impl Store {
    /// Whether `folder` is a ledger, sound or damaged. Names alone never make it one, because a
    /// user's own folders may have the same names.
    pub(crate) fn is_at(folder: &Path) -> bool {
        let has_file = |name: &str| folder.join(name).is_file();
        let has_part = |name: &str| folder.join(name).exists() && !has_manifest(&folder.join(name));
        has_manifest(folder)
            || (has_file("db/conf") && has_file("db/db"))
            || (has_file("lock")
                && (has_file("mark")
                    || ["db", "backups", "damaged-1", "sync-folder"].into_iter().any(has_part)))
    }

    /// Changes whenever the events do. It takes no lock.
    pub(crate) fn fingerprint(folder: &Path) -> Vec<u8> {
        fs::read(folder.join("mark")).unwrap_or_default()
    }

    pub(crate) fn check_is_free(folder: &Path) -> Result<()> {
        if Self::is_at(folder) {
            let hint = hint![
                "choose another folder; to add a file's events to this ledger, use ",
                Suggestion::Merge
            ];
            return Err(Error::refused(format!("{} is a ledger already", folder.display()), hint));
        }
        // What a crash leaves of an earlier try.
        let is_draft = |entry: fs::DirEntry| {
            entry.file_name().to_string_lossy().starts_with(DRAFT)
                || (entry.file_name() == "lock"
                    && entry.metadata().is_ok_and(|lock| lock.len() == 0))
        };
        if folder.is_file()
            || fs::read_dir(folder).is_ok_and(|entries| !entries.flatten().all(is_draft))
        {
            let message = format!("{} exists and is not an empty folder", folder.display());
            return Err(Error::refused(
                message,
                "name a new folder: a ledger needs one of its own",
            ));
        }
        Ok(())
    }

    /// Builds the ledger out of sight and moves it into place, so that it is whole or absent.
    pub(crate) fn create(folder: &Path, events: &[Event]) -> Result<Self> {
        Self::check_is_free(folder)?;
        let failed = |cause| Error::io("create", folder, &cause);
        // An empty folder may be someone's working directory, so it is filled, not replaced.
        let is_filled = folder.exists();
        let beside = if is_filled { folder } else { disk::parent(folder) };
        disk::create_folder(beside, Access::Usual).map_err(failed)?;
        let draft = Self::draft(beside, events)?;
        let maybe_made = |error: Error| {
            error.with_details(vec![hint![
                "the ledger may have been made all the same: if ",
                Suggestion::Verify,
                " finds it, use it"
            ]])
        };
        let built = draft.path().join("ledger");
        if is_filled {
            // With its lock, a folder that a crash leaves half filled is a ledger to repair.
            let lock = disk::lock(&folder.join("lock"))?;
            if Self::is_at(folder) {
                return Self::check_is_free(folder).and_then(|()| Self::open_locked(folder, lock));
            }
            let moved = move_parts(&built, folder).map_err(failed);
            return moved.and_then(|()| Self::open_locked(folder, lock)).map_err(maybe_made);
        }
        fs::rename(&built, folder).map_err(failed)?;
        disk::sync_folder(beside)
            .map_err(failed)
            .and_then(|()| Self::open(folder))
            .map_err(maybe_made)
    }

    /// A hidden folder in `within`, which holds the events as `ledger` until it is dropped.
    fn draft(within: &Path, events: &[Event]) -> Result<tempfile::TempDir> {
        let failed = |cause: std::io::Error| Error::io("write to", within, &cause.kind().into());
        let draft = tempfile::Builder::new().prefix(DRAFT).tempdir_in(within).map_err(failed)?;
        let folder = draft.path().join("ledger");
        fs::create_dir(&folder).map_err(failed)?;
        let (_lock, database) = (disk::lock(&folder.join("lock"))?, Database::open(&folder)?);
        let (manifest, written) = Default::default();
        let mut store = Self { folder, database, manifest, written, failure: None, _lock };
        let last = store.stage(events)?;
        store.commit(last)?;
        // With this it has a snapshot, as every ledger must.
        store.database.reopen()?;
        Ok(draft)
    }

    pub(crate) fn open(folder: &Path) -> Result<Self> {
        if !Self::is_at(folder) {
            return Err(no_ledger(folder));
        }
        Self::open_locked(folder, disk::lock(&folder.join("lock"))?)
    }

    fn open_locked(folder: &Path, _lock: File) -> Result<Self> {
        let written = read_manifest(folder)?;
        let rescue = Rescue::before_opening(&folder.join("db"))
            .ok_or_else(|| damaged(folder, "its database, or a part of it, is missing"))?;
        let (database, manifest) = open_database(folder, written).inspect_err(|_| rescue.save())?;
        let mut store =
            Self { folder: folder.into(), database, manifest, written, failure: None, _lock };
        if manifest != written {
            // A command died between the two writes. Nothing may be exported before it is on disk.
            store.events()?;
            store.write_manifest()?;
        }
        Ok(store)
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn damaged(&self, how: &str) -> Error {
        damaged(&self.folder, how)
    }

    /// Every event, parents first. A gap or a changed byte is an error, never a shorter log.
    pub(crate) fn events(&self) -> Result<Vec<Event>> {
        self.events_by_parts(|_| {})
    }

    pub(crate) fn len(&self) -> usize {
        self.manifest.events as usize
    }

    /// The same, and `each` is shown them part by part as they are read.
    pub(crate) fn events_by_parts(&self, each: impl FnMut(&[Event])) -> Result<Vec<Event>> {
        self.check_has_not_failed()?;
        let events = self.database.events(self.manifest.events, each)?;
        let (before, after) = events.split_at(events.len().min(self.written.events as usize));
        let written =
            before.iter().fold(Manifest::default(), |manifest, event| manifest.then(event));
        if written != self.written
            || after.iter().fold(written, |manifest, event| manifest.then(event)) != self.manifest
        {
            return Err(damaged(
                &self.folder,
                &format!(
                    "only {} of its {} events can be read",
                    events.len(),
                    self.manifest.events
                ),
            ));
        }
        Ok(events)
    }

    /// Adds all the events or none. When this returns, they are on disk.
    pub(crate) fn append(&mut self, events: &[Event]) -> Result<()> {
        if events.is_empty() {
            return Ok(());
        }
        self.check_has_not_failed()?;
        let last =
            self.stage(events).inspect_err(|error| self.failure = Some(error.clone().into()))?;
        // Until its first reopening, sled can drop a damaged part of its log without a word.
        let done = self
            .commit(last)
            .and_then(|()| if events.len() > 1 { self.database.reopen() } else { Ok(()) });
        done.map_err(|error| {
            self.failure = Some(error.clone().into());
            let doubt = hint![
                "it may have been recorded all the same, whole: see the end of ",
                Suggestion::ShowLog,
                " before you try again"
            ];
            let hint = hint![doubt, "; ", error.typed_hint().clone()];
            error.with_hint(hint)
        })
    }

    fn check_has_not_failed(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), |failure| Err(*failure))
    }

    /// Whatever fails here, the events are not recorded.
    fn stage(&mut self, events: &[Event]) -> Result<(Batch, Manifest)> {
        let manifest = events.iter().fold(self.manifest, |manifest, event| manifest.then(event));
        Ok((self.database.stage(self.manifest.events, events, manifest)?, manifest))
    }

    fn commit(&mut self, (last, manifest): (Batch, Manifest)) -> Result<()> {
        self.database.write(last)?;
        self.manifest = manifest;
        self.write_manifest()
    }

    fn write_manifest(&mut self) -> Result<()> {
        self.database.sync()?;
        disk::write(
            &self.folder.join("mark"),
            &codec::append_checksum(codec::encode(&(FORMAT, self.manifest))),
            Access::Usual,
        )?;
        self.written = self.manifest;
        Ok(())
    }

    /// What [`Self::write_cache`] saved, if it was for these events and this very program.
    pub(crate) fn read_cache(&self) -> Option<Vec<u8>> {
        read_cache(&self.folder, self.manifest).filter(|_| self.failure.is_none())
    }

    /// The cache is checksummed and disposable, so it is neither synced nor worth an error.
    pub(crate) fn write_cache(&self, state: &[u8]) {
        if self.failure.is_none() {
            let bytes = codec::append_checksum([&cache_key(self.manifest).0, state].concat());
            let _ = fs::write(self.folder.join("cache"), bytes);
        }
    }
}

/// It must hold at least what is `vouched` for.
fn open_database(folder: &Path, written: Manifest) -> Result<(Database, Manifest)> {
    let database = Database::open(folder)?;
    let manifest = database.manifest()?;
    if manifest.events <= written.events && manifest != written {
        let how =
            format!("it should hold {} events, and holds {}", written.events, manifest.events);
        return Err(damaged(folder, &how));
    }
    Ok((database, manifest))
}

fn read_cache(folder: &Path, manifest: Manifest) -> Option<Vec<u8>> {
    let bytes = fs::read(folder.join("cache")).ok()?;
    codec::strip_checksum(&bytes)?.strip_prefix(&cache_key(manifest).0).map(Vec::from)
}

fn cache_key(manifest: Manifest) -> Digest {
    let built =
        std::env::current_exe().and_then(fs::metadata).and_then(|program| program.modified()).ok();
    Digest::of(&[
        &codec::encode(&manifest),
        format!("{} {built:?}", env!("CARGO_PKG_VERSION")).as_bytes(),
    ])
}

/// Moves those that there are.
fn move_parts(from: &Path, to: &Path) -> std::io::Result<()> {
    for name in PARTS.into_iter().filter(|name| from.join(name).exists()) {
        fs::rename(from.join(name), to.join(name))?;
    }
    disk::sync_folder(to)
}

/// Whether the folder's file `mark` is one that some version of warlog wrote, and is whole.
fn has_manifest(folder: &Path) -> bool {
    let path = folder.join("mark");
    path.is_file()
        && disk::read(&path, MAX_MANIFEST_BYTES)
            .is_ok_and(|bytes| codec::strip_checksum(&bytes).is_some())
}

fn read_manifest(folder: &Path) -> Result<Manifest> {
    let bytes = disk::read_if_present(&folder.join("mark"))?
        .ok_or_else(|| damaged(folder, "the file `mark` is missing"))?;
    match codec::strip_checksum(&bytes).map(codec::decode) {
        Some(Some((FORMAT, manifest))) => Ok(manifest),
        Some(_) => Err(Error::damaged(
            format!("{} was written by a newer warlog", folder.display()),
            "upgrade warlog",
        )),
        None => Err(damaged(folder, "the file `mark` is changed or cut off")),
    }
}

fn no_ledger(folder: &Path) -> Error {
    let hint = hint![
        "name one with -C DIR, start one with ",
        Suggestion::Start(Some("conquest")),
        ", or get a copy with ",
        Suggestion::Join
    ];
    let shown =
        if folder == Path::new(".") { "this folder".into() } else { folder.display().to_string() };
    Error::damaged(format!("there is no ledger in {shown}"), hint)
}

fn damaged(folder: &Path, how: &str) -> Error {
    Error::damaged(
        format!("the ledger in {} is damaged: {how}", folder.display()),
        hint![
            Suggestion::Repair,
            " rebuilds it from what can be read and from its backups; add any bundles that you have"
        ],
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::{Envelope, SecretKey};

    #[test]
    fn a_log_that_is_read_in_several_openings_comes_back_whole() {
        let (key, scratch) = (SecretKey::from_seed(&[1; 32]), tempfile::tempdir().unwrap());
        let events: Vec<_> =
            (0..401).map(|time| key.sign(Envelope::sample(&key, time)).unwrap()).collect();
        let mut store = Store::create(&scratch.path().join("ledger"), &events[..100]).unwrap();
        for end in [101, 200, 333, 401] {
            store.append(&events[store.len()..end]).unwrap();
            assert_eq!(store.events().unwrap(), events[..end]);
        }
    }
}
