//! sled, with a guard for each way in which it was seen to fail.

use std::{
    fs::{self, File},
    io,
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use super::{Mark, damaged, pack};
use crate::{
    disk,
    error::{Error, Result},
    event::{Event, codec},
};

/// A key per event is slow to load, and rewriting a growing pack bloats the file. So packs are
/// written once, at about this size, and newer events wait singly in a tail.
const PACK_BYTES: usize = 6 << 10;
const PACKS: u8 = b'p';
const TAIL: u8 = b't';
const MARK: &[u8] = b"mark";
/// sled writes even to open, and can hang on a full disk.
const SPARE_BYTES: u64 = 4 << 20;
const LOCK_PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Database {
    ledger: PathBuf,
    /// `None` only after a failed reopening.
    sled: Option<sled::Db>,
}

fn key(kind: u8, first_event: u64) -> Vec<u8> {
    [&[kind][..], &first_event.to_be_bytes()].concat()
}

impl Database {
    /// The caller holds the ledger's lock.
    pub(super) fn open(ledger: &Path) -> Result<Self> {
        let mut database = Self { ledger: ledger.into(), sled: None };
        database.reopen()?;
        Ok(database)
    }

    pub(super) fn reopen(&mut self) -> Result<()> {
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
                    Err(sled::Error::Io(cause))
                        if cause.to_string().contains("acquire lock")
                            && started.elapsed() < LOCK_PATIENCE =>
                    {
                        std::thread::sleep(Duration::from_millis(2));
                    }
                    opened => return opened,
                }
            }
        })?;
        self.sled = Some(sled);
        Ok(())
    }

    fn close(&mut self) {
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
            Ok(Err(sled::Error::Io(cause))) if cause.raw_os_error().is_some() => {
                Err(Error::io("use", &self.ledger, &cause))
            }
            Ok(Err(_)) | Err(_) => Err(self.unreadable()),
        }
    }

    fn unreadable(&self) -> Error {
        damaged(&self.ledger, "its database cannot be read")
    }

    fn with<T>(&self, work: impl FnOnce(&sled::Db) -> sled::Result<T>) -> Result<T> {
        let sled = self.sled.as_ref().ok_or_else(|| self.unreadable())?;
        self.guard(|| work(sled))
    }

    pub(super) fn mark(&self) -> Result<Mark> {
        let Some(value) = self.with(|sled| sled.get(MARK))? else { return Ok(Mark::default()) };
        codec::unsummed(&value).and_then(codec::decode).ok_or_else(|| self.unreadable())
    }

    /// Calls `each` on every record of one kind of value, until it refuses one.
    fn read(&self, kind: u8, mut each: impl FnMut(pack::Record) -> Option<()>) -> Result<()> {
        let read_all = self.with(|sled| {
            for value in sled.scan_prefix([kind]).values() {
                if pack::decode(&value?)
                    .and_then(|records| records.into_iter().try_for_each(&mut each))
                    .is_none()
                {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        read_all.then_some(()).ok_or_else(|| self.unreadable())
    }

    pub(super) fn events(&self) -> Result<Vec<Arc<Event>>> {
        let mut events = Vec::new();
        for kind in [PACKS, TAIL] {
            self.read(kind, |record| {
                pack::event(&record).map(|event| events.push(Arc::new(event)))
            })?;
        }
        Ok(events)
    }

    /// Adds `events` after the `stored` ones, and `mark`, in one atomic batch.
    pub(super) fn append(&self, stored: u64, events: &[Arc<Event>], mark: Mark) -> Result<()> {
        let mut records = Vec::new();
        self.read(TAIL, |record| {
            records.push(record);
            Some(())
        })?;
        let first = stored.checked_sub(records.len() as u64).ok_or_else(|| self.unreadable())?;
        records.extend(events.iter().map(|event| pack::record(event)));
        // sled's log holds several copies of what is written until it cleans up.
        self.check_space(4 * records.iter().map(|record| record.len() as u64).sum::<u64>())?;
        let mut batch = sled::Batch::default();
        let (mut packed, mut bytes) = (0, 0);
        for (at, record) in records.iter().enumerate() {
            bytes += record.len();
            if bytes >= PACK_BYTES {
                batch
                    .insert(key(PACKS, first + packed as u64), pack::encode(&records[packed..=at]));
                (packed, bytes) = (at + 1, 0);
            }
        }
        for (number, (at, record)) in (first..).zip(records.iter().enumerate()) {
            match (number < stored, at < packed) {
                (true, true) => batch.remove(key(TAIL, number)),
                (false, false) => {
                    batch.insert(key(TAIL, number), pack::encode(std::slice::from_ref(record)))
                }
                _ => {}
            }
        }
        batch.insert(MARK, codec::summed(codec::encode(&mark)));
        self.with(|sled| sled.apply_batch(batch))
    }

    /// sled's `flush` does not fsync on Linux, and never syncs `blobs/`.
    pub(super) fn sync(&self) -> Result<()> {
        self.with(|sled| sled.flush())?;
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

impl Drop for Database {
    fn drop(&mut self) {
        self.close();
    }
}
