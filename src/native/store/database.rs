//! sled, with a guard for each way in which it was seen to fail.

use std::{
    cell::RefCell,
    fs::{self, File},
    io,
    ops::Range,
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use super::{Manifest, damaged, pack, stuck};
use crate::{
    error::{Error, Result, Suggestion, hint},
    event::{Event, codec},
    native::disk,
    progress::Task,
};

/// The rough size of a pack. A key per event is slow to load, and rewriting a growing pack bloats
/// the file. So a pack is written once, and newer events wait singly in a tail.
const PACK_BYTES: usize = 6 << 10;
/// How many packs are written between two flushes.
const PACKS_AT_ONCE: usize = 256;
/// sled is reopened after reading this many events, as it keeps all that it has read in memory.
const MAX_EVENTS_CACHED: u64 = if cfg!(test) { 100 } else { 200_000 };
/// How many events a reader is shown at a time.
const EVENTS_AT_ONCE: usize = 1024;
const PACKS: u8 = b'p';
const TAIL: u8 = b't';
const MANIFEST_KEY: &[u8] = b"mark";
/// The free space that opening needs. sled writes even to open, and can hang on a full disk.
const SPARE_BYTES: u64 = 4 << 20;
const LOCK_TIMEOUT: Duration = Duration::from_secs(10);
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) struct Database {
    ledger: PathBuf,
    /// `None` only after a failed write or reopening.
    sled: RefCell<Option<sled::Db>>,
}

/// Writes that sled applies all or none.
pub(super) struct Batch(sled::Batch);

fn key(kind: u8, first_event: u64) -> Vec<u8> {
    [&[kind][..], &first_event.to_be_bytes()].concat()
}

impl Database {
    /// Opens the database. The caller must hold the ledger's lock.
    pub(super) fn open(ledger: &Path) -> Result<Self> {
        let database = Self { ledger: ledger.into(), sled: RefCell::default() };
        database.reopen()?;
        Ok(database)
    }

    pub(super) fn reopen(&self) -> Result<()> {
        self.close();
        stuck::check_is_not_stuck(&self.ledger)?;
        crate::native::system::check_clock()?;
        self.check_space(0)?;
        let config = || {
            sled::Config::new().path(self.folder()).flush_every_ms(None).cache_capacity(32 << 20)
        };
        let started = Instant::now();
        let sled = self.guard(|| {
            loop {
                self.remove_half_written_snapshots();
                match config().open() {
                    Err(sled::Error::Io(cause)) if is_busy(&cause) => {
                        if started.elapsed() > LOCK_TIMEOUT {
                            return Ok(None);
                        }
                        thread::sleep(Duration::from_millis(2));
                    }
                    opened => return opened.map(Some),
                }
            }
        });
        let sled = sled.inspect_err(|failure| stuck::close_after(failure, &self.ledger, None))?;
        let busy = || {
            let hint = hint!["stop any ", Suggestion::OpenDesk, " that has it open, and try again"];
            Error::io("use", &self.ledger, &io::ErrorKind::ResourceBusy.into()).with_hint(hint)
        };
        self.sled.replace(Some(sled.ok_or_else(busy)?));
        Ok(())
    }

    fn close(&self) {
        let sled = self.sled.take();
        let _ = panic::catch_unwind(AssertUnwindSafe(|| drop(sled)));
    }

    fn folder(&self) -> PathBuf {
        self.ledger.join("db")
    }

    /// A killed process can leave such a snapshot, and sled then never opens again.
    fn remove_half_written_snapshots(&self) {
        for entry in disk::entries(&self.folder()) {
            if entry
                .file_name()
                .to_str()
                .is_some_and(|name| name.starts_with("snap.") && name.ends_with(".generating"))
            {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    fn check_space(&self, bytes: u64) -> Result<()> {
        match fs4::available_space(&self.ledger) {
            Ok(free) if free < bytes + SPARE_BYTES => {
                Err(Error::io("use", &self.ledger, &io::ErrorKind::StorageFull.into()))
            }
            _ => Ok(()),
        }
    }

    /// Runs `work`, and turns sled's errors into ours. It also catches the panics that damage
    /// causes.
    fn guard<T>(&self, work: impl FnOnce() -> sled::Result<T>) -> Result<T> {
        match panic::catch_unwind(AssertUnwindSafe(work)) {
            Ok(Ok(done)) => Ok(done),
            Ok(Err(sled::Error::Io(cause))) => Err(match system_error(&cause) {
                // A missing file, such as a blob, is damage.
                Some(cause) if cause.kind() != io::ErrorKind::NotFound => {
                    Error::io("use", &self.ledger, &cause)
                }
                _ => self.unreadable(),
            }),
            Ok(Err(_)) | Err(_) => Err(self.unreadable()),
        }
    }

    fn unreadable(&self) -> Error {
        damaged(&self.ledger, "its database cannot be read")
    }

    fn with<T>(&self, work: impl FnOnce(&sled::Db) -> sled::Result<T>) -> Result<T> {
        let sled = self.sled.borrow();
        let sled = sled.as_ref().ok_or_else(|| self.unreadable())?;
        self.guard(|| work(sled))
    }

    pub(super) fn manifest(&self) -> Result<Manifest> {
        let Some(value) = self.with(|sled| sled.get(MANIFEST_KEY))? else {
            return Ok(Manifest::default());
        };
        codec::strip_checksum(&value).and_then(codec::decode).ok_or_else(|| self.unreadable())
    }

    /// Appends to `events` the packs of one `kind` whose first event has one of these `numbers`.
    fn read(
        &self,
        kind: u8,
        numbers: Range<u64>,
        events: &mut Vec<Event>,
        on_read: &mut dyn FnMut(&[Event]),
    ) -> Result<()> {
        let read_all = |sled: &sled::Db| {
            let mut shown = events.len();
            for value in sled.range(key(kind, numbers.start)..key(kind, numbers.end)).values() {
                let Some(pack) = pack::decode(&value?) else { return Ok(None) };
                events.extend(pack);
                if events.len() - shown >= EVENTS_AT_ONCE {
                    on_read(&events[shown..]);
                    shown = events.len();
                }
            }
            on_read(&events[shown..]);
            Ok(Some(()))
        };
        self.with(read_all)?.ok_or_else(|| self.unreadable())
    }

    /// The number of the first event of the last pack that starts at or before `number`, or 0.
    pub(super) fn pack_start(&self, number: u64) -> Result<u64> {
        let packs = key(PACKS, 0)..=key(PACKS, number);
        let last = self.with(|sled| sled.range(packs).keys().next_back().transpose())?;
        let Some(last) = last else { return Ok(0) };
        last.last_chunk().copied().map(u64::from_be_bytes).ok_or_else(|| self.unreadable())
    }

    /// The `stored` events from number `first` on. That must be 0, or the start of a pack.
    pub(super) fn events(
        &self,
        first: u64,
        stored: u64,
        mut on_read: impl FnMut(&[Event]),
    ) -> Result<Vec<Event>> {
        let task = Task::begin("Reading the ledger", (stored - first) as usize);
        let mut events = Vec::new();
        let mut on_read = |part: &[Event]| {
            task.advance(part.len());
            on_read(part);
        };
        let mut start = first;
        while stored - start > MAX_EVENTS_CACHED && first + events.len() as u64 >= start {
            self.read(PACKS, start..start + MAX_EVENTS_CACHED, &mut events, &mut on_read)?;
            self.reopen()?;
            start += MAX_EVENTS_CACHED;
        }
        self.read(PACKS, start..stored, &mut events, &mut on_read)?;
        self.read(TAIL, 0..stored, &mut events, &mut on_read)?;
        Ok(events)
    }

    /// Gives the batch that adds `events` after the `stored` ones, and sets the manifest. Full
    /// packs of new events are written ahead of it: they do not count until the manifest includes
    /// them.
    pub(super) fn stage(
        &mut self,
        stored: u64,
        events: &[Event],
        manifest: Manifest,
    ) -> Result<Batch> {
        let task = Task::begin("Writing the ledger", events.len());
        let mut tail = Vec::new();
        self.read(TAIL, 0..stored, &mut tail, &mut |_| {})?;
        let mut first = stored.checked_sub(tail.len() as u64).ok_or_else(|| self.unreadable())?;
        // Remove the packs that an interrupted write left.
        self.change(|sled| {
            let mut left = sled.range(key(PACKS, stored)..key(PACKS, u64::MAX)).keys();
            left.try_for_each(|key| sled.remove(key?).map(drop))
        })?;
        let mut batch = sled::Batch::default();
        let mut ahead = Vec::new();
        let mut records = Vec::new();
        let mut bytes = 0;
        for event in tail.iter().chain(events) {
            let record = event.to_record();
            bytes += record.len();
            records.push(record.into());
            if bytes < PACK_BYTES {
                continue;
            } else if first < stored {
                batch.insert(key(PACKS, first), pack::encode(&records));
                (first..stored).for_each(|number| batch.remove(key(TAIL, number)));
            } else {
                ahead.push((key(PACKS, first), pack::encode(&records)));
            }
            task.advance(records.len());
            first += records.len() as u64;
            records.clear();
            bytes = 0;
            if ahead.len() == PACKS_AT_ONCE {
                self.write_ahead(&mut ahead)?;
            }
        }
        // A batch that fails can be kept in part if it fills a buffer, so the last one is small.
        self.write_ahead(&mut ahead)?;
        let unpacked = (first..).zip(records).filter(|(number, _)| *number >= stored);
        for (number, record) in unpacked {
            batch.insert(key(TAIL, number), pack::encode(&[record]));
        }
        batch.insert(MANIFEST_KEY, codec::append_checksum(codec::encode(&manifest)));
        Ok(Batch(batch))
    }

    /// Writes packs one by one, in order. A batch would shuffle them, so that sled would move more
    /// pages and have more space to clear at every opening. The flush lets it reuse that space.
    fn write_ahead(&mut self, packs: &mut Vec<(Vec<u8>, Vec<u8>)>) -> Result<()> {
        if packs.is_empty() {
            return Ok(());
        }
        // sled's log holds several copies of what is written until it cleans up.
        self.check_space(4 * packs.iter().map(|(_, pack)| pack.len() as u64).sum::<u64>())?;
        self.change(|sled| {
            flush(sled)?;
            packs.drain(..).try_for_each(|(key, pack)| sled.insert(key, pack).map(drop))
        })
    }

    pub(super) fn write(&mut self, Batch(batch): Batch) -> Result<()> {
        // Flush first: a batch that had to wait for earlier writes could not be woken.
        self.change(|sled| flush(sled).and_then(|()| sled.apply_batch(batch)))
    }

    fn change(&self, work: impl FnOnce(&sled::Db) -> sled::Result<()>) -> Result<()> {
        self.with(work)
            .inspect_err(|failure| stuck::close_after(failure, &self.ledger, self.sled.take()))
    }

    /// Makes all writes durable. sled's `flush` does not fsync on Linux, and never syncs `blobs/`.
    pub(super) fn sync(&self) -> Result<()> {
        self.change(flush)?;
        let sync_all_in = |folder: PathBuf| {
            for entry in fs::read_dir(&folder)? {
                let entry = entry?;
                let path = entry.path();
                if path.is_dir() || disk::is_left_by_file_manager(&entry) {
                    continue;
                }
                match disk::retry_while_in_use(|| File::options().write(true).open(&path)) {
                    Ok(file) => disk::sync_file(&file)?,
                    // sled removes stale blobs as it goes.
                    Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
                    Err(cause) => return Err(cause),
                }
            }
            disk::sync_folder(&folder)
        };
        let folders = [self.folder().join("blobs"), self.folder()];
        folders
            .into_iter()
            .try_for_each(sync_all_in)
            .map_err(|cause| Error::io("write to", &self.ledger, &cause))
    }
}

/// Flushes without hanging. When a write fails in the background, sled may not wake a flush that
/// waits for it. A second flush sees the error, and wakes the first.
fn flush(sled: &sled::Db) -> sled::Result<()> {
    let (waiting, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, move || {
            while ended.recv_timeout(FLUSH_TIMEOUT) == Err(RecvTimeoutError::Timeout) {
                let _ = thread::Builder::new().spawn_scoped(scope, || sled.flush());
            }
        })?;
        let _waiting = waiting;
        sled.flush().map(drop)
    })
}

/// Whether opening failed for a reason that soon passes. sled's own lock can outlive the handle that
/// took it, and another program may be reading the snapshot that sled is about to rename.
fn is_busy(cause: &io::Error) -> bool {
    cause.to_string().contains("acquire lock") || disk::may_be_in_use(cause)
}

/// The operating system's error behind `cause`, if any. sled's threads pass it on only as text.
fn system_error(cause: &io::Error) -> Option<io::Error> {
    let in_text = || cause.to_string().split_once("Os { code: ")?.1.split(',').next()?.parse().ok();
    cause.raw_os_error().or_else(in_text).map(io::Error::from_raw_os_error)
}

impl Drop for Database {
    fn drop(&mut self) {
        self.close();
    }
}
