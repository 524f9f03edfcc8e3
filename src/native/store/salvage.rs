//! A ledger's folder that may be damaged. It is read as bare bytes, which sled need not understand.

use std::{
    collections::HashSet,
    fs::{self, File},
    path::{Path, PathBuf},
};

use super::{STAGING_PREFIX, Store, codec, move_data_files, read_cache, read_manifest};
use crate::{
    error::{Error, Result},
    event::{Event, Unchecked},
    native::disk,
    progress::Task,
};

/// The prefix of a folder that holds the files that a repair replaced.
const REPLACED_PREFIX: &str = "damaged-";

/// Raw access to a ledger's files, for a repair. Other commands wait until it is dropped.
pub(crate) struct Salvage {
    folder: PathBuf,
    lock: File,
}

impl Salvage {
    pub(crate) fn lock(folder: &Path) -> Result<Self> {
        if !Store::is_at(folder) {
            return Err(super::no_ledger(folder));
        }
        let lock = disk::lock(&folder.join("lock"))?;
        // A manifest that has a good checksum and cannot be decoded is a newer warlog's.
        if codec::strip_checksum(&Store::fingerprint(folder)).is_some() {
            read_manifest(folder)?;
        }
        // Staging happens under the lock, so any staged file here was left by a crash.
        for staging in children_starting_with(folder, STAGING_PREFIX) {
            let _ = fs::remove_file(&staging).or_else(|_| fs::remove_dir_all(&staging));
        }
        Ok(Self { folder: folder.into(), lock })
    }

    /// The ledger's folder, and what earlier repairs moved aside.
    fn folders(&self) -> impl Iterator<Item = PathBuf> {
        [self.folder.clone()]
            .into_iter()
            .chain(children_starting_with(&self.folder, REPLACED_PREFIX))
    }

    pub(crate) fn has_manifest(&self) -> bool {
        read_manifest(&self.folder).is_ok()
    }

    /// The most events that the ledger is known to have held, now or before an earlier repair.
    pub(crate) fn most_events(&self) -> Option<usize> {
        self.folders().filter_map(|folder| Some(read_manifest(&folder).ok()?.events as usize)).max()
    }

    /// Whether an earlier repair knew how many events there were, but not which. Reaching that
    /// count proves nothing, as newer events may make up the number.
    pub(crate) fn has_count_without_cache(&self) -> bool {
        let lacks_cache = |folder: PathBuf| {
            read_manifest(&folder).is_ok_and(|manifest| read_cache(&folder, manifest).is_none())
        };
        children_starting_with(&self.folder, REPLACED_PREFIX).any(lacks_cache)
    }

    /// The replay caches that match the manifests beside them.
    pub(crate) fn caches(&self) -> Vec<Vec<u8>> {
        self.folders()
            .filter_map(|folder| read_cache(&folder, read_manifest(&folder).ok()?))
            .collect()
    }

    /// Every event whose bytes are still there, in no order. Some may be changed.
    pub(crate) fn scan(&self) -> Vec<Unchecked> {
        let task = Task::begin("Searching the ledger's files", 0);
        let files = self.folders().flat_map(|folder| {
            let db = folder.join("db");
            [children(&db), children(&db.join("blobs")), vec![folder.join("cache")]].concat()
        });
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        for file in files.filter(|file| file.is_file()) {
            let bytes = readable_bytes(&file);
            for (index, event) in Unchecked::records_in(&bytes).enumerate() {
                task.reach(index);
                if seen.insert((event.id(), *event.signature())) {
                    found.push(event);
                }
            }
        }
        found
    }

    /// Opens the store. That can overwrite what sled takes for damage, so call [`Self::scan`]
    /// first.
    pub(crate) fn open(&self) -> Result<Store> {
        let lock = self.lock.try_clone().map_err(|cause| Error::io("use", &self.folder, &cause))?;
        Store::open_locked(&self.folder, lock)
    }

    /// Replaces the store with a new one that holds `events`. Also gives the old one's new folder.
    pub(crate) fn rebuild(&self, events: &[Event]) -> Result<(Store, PathBuf)> {
        let staging = Store::build_staged(&self.folder, events)?;
        let mut names = (1..).map(|number| self.folder.join(format!("{REPLACED_PREFIX}{number}")));
        let aside = names.find(|aside| !aside.exists()).unwrap_or_default();
        // A crash between these steps leaves a damaged ledger, whose next repair looks in `aside`.
        let swap = || {
            fs::create_dir(&aside)?;
            move_data_files(&self.folder, &aside)?;
            disk::sync_folder(&self.folder)?;
            move_data_files(&staging.path().join("ledger"), &self.folder)
        };
        swap().map_err(|cause| Error::io("write to", &self.folder, &cause))?;
        Ok((self.open()?, aside))
    }
}

fn children(folder: &Path) -> Vec<PathBuf> {
    disk::entries(folder).map(|entry| entry.path()).collect()
}

fn children_starting_with(folder: &Path, prefix: &str) -> impl Iterator<Item = PathBuf> {
    children(folder).into_iter().filter(move |path| {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(prefix))
    })
}

/// Reads a file up to its end or its first error.
fn readable_bytes(file: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = File::open(file).and_then(|mut file| std::io::Read::read_to_end(&mut file, &mut bytes));
    bytes
}
