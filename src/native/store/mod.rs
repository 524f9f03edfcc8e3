//! A ledger's folder. Nothing outside this module knows sled.
//!
//! `schema/wire-format.md` lists its files.

mod database;
mod kept;
mod pack;
mod rescue;
mod salvage;
mod stuck;

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use database::{Batch, Database};
pub(crate) use kept::KeptHistory;
use rescue::Rescue;
pub(crate) use salvage::Salvage;
use serde::{Deserialize, Serialize};
pub(super) use stuck::is_stuck;

use crate::{
    bundle::room::Cursor,
    error::{Error, Result, Suggestion, hint},
    event::{Digest, Event, codec},
    native::disk::{self, Access},
};

const FORMAT: u32 = 1;
/// The manifest is the file `mark`. A larger file of that name is not one of ours.
const MAX_MANIFEST_BYTES: u64 = 1 << 16;
/// The files that hold the events. The manifest is moved last, as it describes the rest.
const DATA_FILES: [&str; 3] = ["db", "cache", "mark"];
/// The prefix of a file or folder that has not been moved into place yet.
const STAGING_PREFIX: &str = ".warlog-";

/// The count and hash of the stored events, which together identify a log exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Manifest {
    events: u64,
    /// A running hash of their ids, in order of arrival.
    ids: Digest,
}

impl Manifest {
    /// The manifest after `events` have been appended.
    fn with(self, events: &[Event]) -> Self {
        let ids = events.iter().fold(self.ids, |ids, event| ids.then(event.id()));
        Self { events: self.events + events.len() as u64, ids }
    }
}

/// A write that is prepared, and does not count until its batch is applied.
struct StagedWrite {
    batch: Batch,
    manifest: Manifest,
}

/// An open ledger. Other commands wait until it is dropped.
pub(crate) struct Store {
    folder: PathBuf,
    database: Database,
    manifest: Manifest,
    /// The manifest in the file beside the database. After a crash, the database is ahead of it.
    written: Manifest,
    /// The error of a failed write. What sled holds is then unknown, until it is opened again.
    failure: Option<Box<Error>>,
    /// Where a long-running host keeps the history between openings.
    pub(super) kept_history: Option<KeptHistory>,
    /// This field comes last, so that the lock is released after the database is closed.
    _lock: File,
}

impl Store {
    /// Whether `folder` is a ledger, sound or damaged. Names alone never make it one, because a
    /// user's own folders may have the same names.
    pub(crate) fn is_at(folder: &Path) -> bool {
        let has_file = |name: &str| folder.join(name).is_file();
        // What a repair has moved aside has a manifest too, but no lock.
        let is_ledger = |path: &Path| has_manifest(path) && path.join("lock").is_file();
        let has_part = |name: &str| folder.join(name).exists() && !is_ledger(&folder.join(name));
        has_manifest(folder)
            || (has_file("db/conf") && has_file("db/db"))
            || (has_file("lock")
                && (has_file("mark")
                    || ["db", "backups", "damaged-1", "sync-folder"].into_iter().any(has_part)))
    }

    /// Bytes that change whenever the events do. Reading them takes no lock.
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
        // A crash during an earlier attempt leaves these behind.
        let is_leftover = |entry: fs::DirEntry| {
            entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX)
                || (entry.file_name() == "lock"
                    && entry.metadata().is_ok_and(|lock| lock.len() == 0))
        };
        if folder.is_file() || !disk::entries(folder).all(is_leftover) {
            let message = format!("{} exists and is not an empty folder", folder.display());
            let hint = "name a new folder: a ledger needs one of its own";
            return Err(Error::refused(message, hint));
        }
        Ok(())
    }

    /// Builds the ledger out of sight and moves it into place, so that it is whole or absent.
    pub(crate) fn create(folder: &Path, events: &[Event]) -> Result<Self> {
        Self::check_is_free(folder)?;
        let failed = |cause| Error::io("create", folder, &cause);
        // An empty folder may be someone's working directory, so it is filled, not replaced.
        let fills_existing = folder.exists();
        let beside = if fills_existing { folder } else { disk::parent(folder) };
        disk::create_folder(beside, Access::Usual).map_err(failed)?;
        let staging = Self::build_staged(beside, events)?;
        let may_exist = |error: Error| {
            error.with_details(vec![hint![
                "the ledger may have been made all the same: if ",
                Suggestion::Verify,
                " finds it, use it"
            ]])
        };
        let built = staging.path().join("ledger");
        if fills_existing {
            // With its lock, a folder that a crash leaves half filled is a ledger to repair.
            let lock = disk::lock(&folder.join("lock"))?;
            if Self::is_at(folder) {
                return Self::check_is_free(folder).and_then(|()| Self::open_locked(folder, lock));
            }
            let moved = move_data_files(&built, folder).map_err(failed);
            return moved.and_then(|()| Self::open_locked(folder, lock)).map_err(may_exist);
        }
        disk::rename(&built, folder).map_err(failed)?;
        disk::sync_folder(beside)
            .map_err(failed)
            .and_then(|()| Self::open(folder))
            .map_err(may_exist)
    }

    /// Builds a ledger named `ledger` in a hidden, temporary folder inside `within`.
    fn build_staged(within: &Path, events: &[Event]) -> Result<tempfile::TempDir> {
        let failed = |cause: std::io::Error| Error::io("write to", within, &cause.kind().into());
        let staging =
            tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(within).map_err(failed)?;
        let folder = staging.path().join("ledger");
        fs::create_dir(&folder).map_err(failed)?;
        let _lock = disk::lock(&folder.join("lock"))?;
        let database = Database::open(&folder)?;
        let empty = Manifest::default();
        let mut store = Self {
            folder,
            database,
            manifest: empty,
            written: empty,
            failure: None,
            kept_history: None,
            _lock,
        };
        let staged = store.stage(events)?;
        store.commit(staged)?;
        // Reopening makes sled write a snapshot, which every ledger must have.
        store.database.reopen()?;
        Ok(staging)
    }

    pub(crate) fn open(folder: &Path) -> Result<Self> {
        if !Self::is_at(folder) {
            return Err(no_ledger(folder));
        }
        Self::open_locked(folder, disk::lock(&folder.join("lock"))?)
    }

    fn open_locked(folder: &Path, _lock: File) -> Result<Self> {
        let written = read_manifest(folder)?;
        super::system::check_clock()?;
        let rescue = Rescue::before_opening(&folder.join("db"))
            .ok_or_else(|| damaged(folder, "its database, or a part of it, is missing"))?;
        let (database, manifest) = open_database(folder, written).inspect_err(|_| rescue.save())?;
        let mut store = Self {
            folder: folder.into(),
            database,
            manifest,
            written,
            failure: None,
            kept_history: None,
            _lock,
        };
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
        self.events_in_batches(|_| {})
    }

    pub(crate) fn len(&self) -> usize {
        self.manifest.events as usize
    }

    /// Does what [`Self::events`] does, and shows `on_read` the events in batches as they are read.
    pub(crate) fn events_in_batches(&self, on_read: impl FnMut(&[Event])) -> Result<Vec<Event>> {
        self.check_has_not_failed()?;
        let events = self.database.events(0, self.manifest.events, on_read)?;
        let (before, after) = events.split_at(events.len().min(self.written.events as usize));
        let written = Manifest::default().with(before);
        if written != self.written || written.with(after) != self.manifest {
            let how =
                format!("only {} of its {} events can be read", events.len(), self.manifest.events);
            return Err(self.damaged(&how));
        }
        Ok(events)
    }

    /// The events after a cursor, or `None` if the log has no such cursor. It reads only the
    /// packs that hold them, so damage before those goes unnoticed.
    pub(crate) fn events_after(
        &self,
        Cursor { events, ids }: Cursor,
    ) -> Result<Option<Vec<Event>>> {
        self.check_has_not_failed()?;
        let place = Manifest { events, ids };
        if place.events >= self.manifest.events {
            return Ok((place == self.manifest).then(Vec::new));
        }
        let first = self.database.pack_start(place.events)?;
        let mut read = self.database.events(first, self.manifest.events, |_| {})?;
        if first + read.len() as u64 != self.manifest.events {
            return Err(self.damaged("some of its last events cannot be read"));
        }
        let after = read.split_off((place.events - first) as usize);
        Ok((place.with(&after) == self.manifest).then_some(after))
    }

    /// The cursor after the last event.
    pub(crate) fn end(&self) -> Cursor {
        Cursor { events: self.manifest.events, ids: self.manifest.ids }
    }

    /// Adds all the events or none. When this returns, they are on disk.
    pub(crate) fn append(&mut self, events: &[Event]) -> Result<()> {
        if events.is_empty() {
            return Ok(());
        }
        self.check_has_not_failed()?;
        let staged =
            self.stage(events).inspect_err(|error| self.failure = Some(error.clone().into()))?;
        // Until its first reopening, sled can drop a damaged part of its log without a word.
        let done = self
            .commit(staged)
            .and_then(|()| if events.len() > 1 { self.database.reopen() } else { Ok(()) });
        done.map_err(|error| {
            self.failure = Some(error.clone().into());
            let hint = hint![
                "it may have been recorded all the same, whole: see the end of ",
                Suggestion::ShowLog,
                " before you try again; ",
                error.typed_hint().clone()
            ];
            error.with_hint(hint)
        })
    }

    fn check_has_not_failed(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), |failure| Err(*failure))
    }

    /// Prepares to append `events`. If this fails, none of them is recorded.
    fn stage(&mut self, events: &[Event]) -> Result<StagedWrite> {
        let manifest = self.manifest.with(events);
        let batch = self.database.stage(self.manifest.events, events, manifest)?;
        Ok(StagedWrite { batch, manifest })
    }

    fn commit(&mut self, staged: StagedWrite) -> Result<()> {
        self.database.write(staged.batch)?;
        self.manifest = staged.manifest;
        self.write_manifest()
    }

    fn write_manifest(&mut self) -> Result<()> {
        self.database.sync()?;
        let bytes = codec::append_checksum(codec::encode(&(FORMAT, self.manifest)));
        disk::write(&self.folder.join("mark"), &bytes, Access::Usual)?;
        self.written = self.manifest;
        Ok(())
    }

    /// What [`Self::write_cache`] saved, if it was for these events and this very program.
    pub(crate) fn read_cache(&self) -> Option<Vec<u8>> {
        read_cache(&self.folder, self.manifest).filter(|_| self.failure.is_none())
    }

    /// Saves the replay cache. It is checksummed and disposable, so it is not synced, and a failure
    /// is ignored.
    pub(crate) fn write_cache(&self, state: &[u8]) {
        if self.failure.is_none() {
            let bytes = codec::append_checksum([&cache_key(self.manifest).0, state].concat());
            let _ = fs::write(self.folder.join("cache"), bytes);
        }
    }
}

/// Opens the database, and checks that it holds at least what the `written` manifest counts.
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
    let key = cache_key(manifest).0;
    // The key is compared first, because the checksum of a large cache takes time.
    codec::strip_checksum(bytes.starts_with(&key).then_some(&bytes)?)?
        .get(key.len()..)
        .map(Vec::from)
}

fn cache_key(manifest: Manifest) -> Digest {
    let built =
        std::env::current_exe().and_then(fs::metadata).and_then(|program| program.modified()).ok();
    Digest::of(&[
        &codec::encode(&manifest),
        format!("{} {built:?}", env!("CARGO_PKG_VERSION")).as_bytes(),
    ])
}

/// Moves those of the data files that exist.
fn move_data_files(from: &Path, to: &Path) -> std::io::Result<()> {
    for name in DATA_FILES.into_iter().filter(|name| from.join(name).exists()) {
        disk::rename(&from.join(name), &to.join(name))?;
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
        ]
        .on_page(hint![
            "go to ",
            Suggestion::Repair,
            ", which rebuilds it from what can be read and from its backups"
        ]),
    )
    .message_on_page("this copy of the campaign is damaged")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::{Envelope, SecretKey};

    #[test]
    fn a_log_that_is_read_in_several_openings_comes_back_whole() {
        let key = SecretKey::from_seed(&[1; 32]);
        let scratch = tempfile::tempdir().unwrap();
        let events: Vec<_> =
            (0..401).map(|time| key.sign(Envelope::sample(&key, time)).unwrap()).collect();
        let mut store = Store::create(&scratch.path().join("ledger"), &events[..100]).unwrap();
        for end in [101, 200, 333, 401] {
            store.append(&events[store.len()..end]).unwrap();
            assert_eq!(store.events().unwrap(), events[..end]);
        }
    }

    #[test]
    fn the_events_after_each_place_are_the_rest_of_the_log() {
        let key = SecretKey::from_seed(&[1; 32]);
        let scratch = tempfile::tempdir().unwrap();
        let events: Vec<_> =
            (0..150).map(|time| key.sign(Envelope::sample(&key, time)).unwrap()).collect();
        let mut store = Store::create(&scratch.path().join("ledger"), &events[..2]).unwrap();
        for end in [3, 149, 150] {
            store.append(&events[store.len()..end]).unwrap();
            let mut place = Cursor::default();
            for (number, event) in events[..end].iter().enumerate() {
                assert_eq!(store.events_after(place).unwrap().unwrap(), events[number..end]);
                place = place.then(event.id());
            }
            assert_eq!(store.events_after(place).unwrap(), Some(Vec::new()));
            assert_eq!(store.events_after(place.then(events[0].id())).unwrap(), None);
            for events in [1, place.events] {
                let of_another_log = Cursor { events, ids: Digest::default() };
                assert_eq!(store.events_after(of_another_log).unwrap(), None);
            }
        }
    }
}
