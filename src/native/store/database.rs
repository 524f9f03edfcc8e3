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

use super::{Manifest, damaged, pack};
use crate::{
    error::{Error, Result, Suggestion, hint},
    event::{Event, codec},
    native::disk,
    progress::Task,
};

/// A key per event is slow to load, and rewriting a growing pack bloats the file. So packs are
/// written once, at about this size, and newer events wait singly in a tail.
const PACK_BYTES: usize = 6 << 10;
/// Packs are written so many at a time.
const PACKS_AT_ONCE: usize = 256;
/// sled keeps all that it has read, whatever its cache's size, until it is closed.
const MAX_EVENTS_CACHED: u64 = if cfg!(test) { 100 } else { 200_000 };
/// Events are handed on so many at a time as they are read.
const EVENTS_AT_ONCE: usize = 1024;
const PACKS: u8 = b'p';
const TAIL: u8 = b't';
const MARK: &[u8] = b"mark";
/// sled writes even to open, and can hang on a full disk.
const SPARE_BYTES: u64 = 4 << 20;
const LOCK_PATIENCE: Duration = Duration::from_secs(10);
const FLUSH_PATIENCE: Duration = Duration::from_secs(1);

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
    /// The caller holds the ledger's lock.
    pub(super) fn open(ledger: &Path) -> Result<Self> {
        let database = Self { ledger: ledger.into(), sled: RefCell::default() };
        database.reopen()?;
        Ok(database)
    }

    pub(super) fn reopen(&self) -> Result<()> {
        self.close();
        self.check_space(0)?;
        self.remove_half_written_snapshots();
        let config = || {
            sled::Config::new().path(self.folder()).flush_every_ms(None).cache_capacity(32 << 20)
        };
        let started = Instant::now();
        let sled = self.guard(|| {
            loop {
                match config().open() {
                    // sled's own lock can outlive the handle that took it.
                    Err(sled::Error::Io(cause)) if cause.to_string().contains("acquire lock") => {
                        if started.elapsed() > LOCK_PATIENCE {
                            return Ok(None);
                        }
                        thread::sleep(Duration::from_millis(2));
                    }
                    opened => return opened.map(Some),
                }
            }
        })?;
        let busy =
            || {
                Error::io("use", &self.ledger, &io::ErrorKind::ResourceBusy.into()).with_hint(
                    hint!["stop any ", Suggestion::OpenDesk, " that has it open, and try again"],
                )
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

    /// A kill can leave one, and sled then never opens again. A finished snapshot must stay.
    fn remove_half_written_snapshots(&self) {
        for entry in fs::read_dir(self.folder()).into_iter().flatten().flatten() {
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

    /// Damaged files can make sled panic.
    fn guard<T>(&self, work: impl FnOnce() -> sled::Result<T>) -> Result<T> {
        match panic::catch_unwind(AssertUnwindSafe(work)) {
            Ok(Ok(done)) => Ok(done),
            Ok(Err(sled::Error::Io(cause))) => Err(system_error(&cause)
                // Such as a blob.
                .filter(|cause| cause.kind() != io::ErrorKind::NotFound)
                .map_or_else(|| self.unreadable(), |cause| Error::io("use", &self.ledger, &cause))),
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
        let Some(value) = self.with(|sled| sled.get(MARK))? else { return Ok(Manifest::default()) };
        codec::strip_checksum(&value).and_then(codec::decode).ok_or_else(|| self.unreadable())
    }

    /// Adds the events in those values of one kind whose first event is among `numbers`.
    fn read(
        &self,
        (kind, numbers): (u8, Range<u64>),
        events: &mut Vec<Event>,
        each: &mut dyn FnMut(&[Event]),
    ) -> Result<()> {
        let read_all = |sled: &sled::Db| {
            let mut shown = events.len();
            for value in sled.range(key(kind, numbers.start)..key(kind, numbers.end)).values() {
                let Some(pack) = pack::decode(&value?) else { return Ok(None) };
                events.extend(pack);
                if events.len() - shown >= EVENTS_AT_ONCE {
                    each(&events[std::mem::replace(&mut shown, events.len())..]);
                }
            }
            each(&events[shown..]);
            Ok(Some(()))
        };
        self.with(read_all)?.ok_or_else(|| self.unreadable())
    }

    pub(super) fn events(&self, stored: u64, mut each: impl FnMut(&[Event])) -> Result<Vec<Event>> {
        let (task, mut events) = (Task::begin("Reading the ledger", stored as usize), Vec::new());
        let mut each = |part: &[Event]| {
            task.advance(part.len());
            each(part);
        };
        let mut start = 0;
        while stored - start > MAX_EVENTS_CACHED && events.len() as u64 >= start {
            self.read((PACKS, start..start + MAX_EVENTS_CACHED), &mut events, &mut each)?;
            self.reopen()?;
            start += MAX_EVENTS_CACHED;
        }
        self.read((PACKS, start..stored), &mut events, &mut each)?;
        self.read((TAIL, 0..stored), &mut events, &mut each)?;
        Ok(events)
    }

    /// Gives the batch that adds `events` after the `stored` ones, and `mark`. Packs that are numbered
    /// from `stored` on may be written ahead of it: they do not count until the mark says so.
    pub(super) fn stage(
        &mut self,
        stored: u64,
        events: &[Event],
        manifest: Manifest,
    ) -> Result<Batch> {
        let task = Task::begin("Writing the ledger", events.len());
        let mut tail = Vec::new();
        self.read((TAIL, 0..stored), &mut tail, &mut |_| {})?;
        let mut first = stored.checked_sub(tail.len() as u64).ok_or_else(|| self.unreadable())?;
        // What an interrupted write left.
        self.with(|sled| {
            let mut left = sled.range(key(PACKS, stored)..key(PACKS, u64::MAX)).keys();
            left.try_for_each(|key| sled.remove(key?).map(drop))
        })?;
        let (mut last, mut ahead, mut records) = (sled::Batch::default(), Vec::new(), Vec::new());
        let mut bytes = 0;
        for event in tail.iter().chain(events) {
            let record = event.to_record();
            bytes += record.len();
            records.push(record.into());
            if bytes < PACK_BYTES {
                continue;
            } else if first < stored {
                last.insert(key(PACKS, first), pack::encode(&records));
                (first..stored).for_each(|number| last.remove(key(TAIL, number)));
            } else {
                ahead.push((key(PACKS, first), pack::encode(&records)));
            }
            task.advance(records.len());
            (first, bytes) = (first + std::mem::take(&mut records).len() as u64, 0);
            if ahead.len() == PACKS_AT_ONCE {
                self.write_ahead(&mut ahead)?;
            }
        }
        // A batch that fails can be kept in part if it fills a buffer, so the last one is small.
        self.write_ahead(&mut ahead)?;
        let unpacked = (first..).zip(records).filter(|(number, _)| *number >= stored);
        for (number, record) in unpacked {
            last.insert(key(TAIL, number), pack::encode(&[record]));
        }
        last.insert(MARK, codec::append_checksum(codec::encode(&manifest)));
        Ok(Batch(last))
    }

    /// In order, and in no batch, which would shuffle them. sled would then move more pages, and it
    /// clears the space that they leave at every opening. The flush lets it use that space again.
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
        // Within a batch, a wait for what came before could not be woken.
        self.change(|sled| flush(sled).and_then(|()| sled.apply_batch(batch)))
    }

    fn change(&mut self, work: impl FnOnce(&sled::Db) -> sled::Result<()>) -> Result<()> {
        // After a blob fails, dropping sled would wait for it for ever.
        self.with(work).inspect_err(|_| std::mem::forget(self.sled.take()))
    }

    /// sled's `flush` does not fsync on Linux, and never syncs `blobs/`.
    pub(super) fn sync(&self) -> Result<()> {
        self.with(flush)?;
        let sync_all_in = |folder: PathBuf| {
            for entry in fs::read_dir(&folder)? {
                let path = entry?.path();
                match File::options().write(true).open(&path) {
                    Ok(file) => file.sync_all()?,
                    // sled removes stale blobs as it goes.
                    Err(cause) if cause.kind() == io::ErrorKind::NotFound || path.is_dir() => {}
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

/// When a write fails in the background, sled may not wake a flush that waits for it. A second
/// flush sees the error, and wakes the first.
fn flush(sled: &sled::Db) -> sled::Result<()> {
    let (waiting, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, move || {
            while ended.recv_timeout(FLUSH_PATIENCE) == Err(RecvTimeoutError::Timeout) {
                let _ = thread::Builder::new().spawn_scoped(scope, || sled.flush());
            }
        })?;
        let _waiting = waiting;
        sled.flush().map(drop)
    })
}

/// The system's own error, if it is one. From its other threads, sled passes it on only as text.
fn system_error(cause: &io::Error) -> Option<io::Error> {
    let in_text = || cause.to_string().split_once("Os { code: ")?.1.split(',').next()?.parse().ok();
    cause.raw_os_error().or_else(in_text).map(io::Error::from_raw_os_error)
}

impl Drop for Database {
    fn drop(&mut self) {
        self.close();
    }
}
