//! A ledger's folder that may be damaged. It is read as bare bytes, which sled need not understand.

use std::{
    collections::HashSet,
    fs::{self, File},
    path::{Path, PathBuf},
};

use super::{DRAFT, Store, codec, move_parts, read_cache, read_manifest};
use crate::{
    error::{Error, Result},
    event::{EVENT_TAG, Event, Signature, Unchecked},
    native::disk,
    progress::Task,
};

/// Starts the name of a folder that holds what a repair replaced.
const ASIDE: &str = "damaged-";

/// Other commands wait until it is dropped.
pub(crate) struct Salvage {
    folder: PathBuf,
    lock: File,
}

impl Salvage {
    pub(crate) fn hold(folder: &Path) -> Result<Self> {
        if !Store::is_at(folder) {
            return Err(super::no_ledger(folder));
        }
        let lock = disk::lock(&folder.join("lock"))?;
        // A whole mark that cannot be read is a newer warlog's.
        if codec::strip_checksum(&Store::fingerprint(folder)).is_some() {
            read_manifest(folder)?;
        }
        // The store makes its drafts under the lock, so these are what a crash left.
        for draft in named(folder, DRAFT) {
            let _ = fs::remove_file(&draft).or_else(|_| fs::remove_dir_all(&draft));
        }
        Ok(Self { folder: folder.into(), lock })
    }

    /// The ledger's folder, and what earlier repairs moved aside.
    fn folders(&self) -> impl Iterator<Item = PathBuf> {
        [self.folder.clone()].into_iter().chain(named(&self.folder, ASIDE))
    }

    pub(crate) fn has_manifest(&self) -> bool {
        read_manifest(&self.folder).is_ok()
    }

    /// The most events that the ledger is known to have held. A loss outlasts its first repair.
    pub(crate) fn most_events(&self) -> Option<usize> {
        self.folders().filter_map(|folder| Some(read_manifest(&folder).ok()?.events as usize)).max()
    }

    /// Whether an earlier repair knew only how many events there were. New play can fill that count.
    pub(crate) fn has_bare_count(&self) -> bool {
        let is_bare = |folder: PathBuf| {
            read_manifest(&folder).is_ok_and(|manifest| read_cache(&folder, manifest).is_none())
        };
        named(&self.folder, ASIDE).any(is_bare)
    }

    /// Those that match their marks.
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
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        for file in files.filter(|file| file.is_file()) {
            let bytes = readable_bytes(&file);
            let starts = memchr::memmem::find_iter(&bytes, EVENT_TAG);
            for (at, start) in
                starts.filter_map(|tag| tag.checked_sub(size_of::<Signature>())).enumerate()
            {
                task.reach(at);
                let event = Unchecked::from_record(&bytes[start..]);
                found.extend(event.filter(|event| seen.insert((event.id(), *event.signature()))));
            }
        }
        found
    }

    /// The store, if it opens. That can overwrite what sled takes for damage, so sift first.
    pub(crate) fn open(&self) -> Result<Store> {
        let lock = self.lock.try_clone().map_err(|cause| Error::io("use", &self.folder, &cause))?;
        Store::open_locked(&self.folder, lock)
    }

    /// Puts a new store with `events` in the place of the old one. Gives where that went.
    pub(crate) fn rebuild(&self, events: &[Event]) -> Result<(Store, PathBuf)> {
        let draft = Store::draft(&self.folder, events)?;
        let names = (1..).map(|number| self.folder.join(format!("{ASIDE}{number}")));
        let aside = names.into_iter().find(|aside| !aside.exists()).unwrap_or_default();
        // A crash between these leaves a damaged ledger again, and the next repair looks in `aside`.
        let swap = || {
            fs::create_dir(&aside)?;
            move_parts(&self.folder, &aside)?;
            disk::sync_folder(&self.folder)?;
            move_parts(&draft.path().join("ledger"), &self.folder)
        };
        swap().map_err(|cause| Error::io("write to", &self.folder, &cause))?;
        Ok((self.open()?, aside))
    }
}

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

fn named(folder: &Path, start: &str) -> impl Iterator<Item = PathBuf> {
    children(folder).into_iter().filter(move |path| {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(start))
    })
}

/// As much as the disk gives.
fn readable_bytes(file: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = File::open(file).and_then(|mut file| std::io::Read::read_to_end(&mut file, &mut bytes));
    bytes
}
