//! Exchange through a shared folder or a USB stick.
//!
//! Each file holds a device's whole ledger, so files may arrive in any order. A file's name ends in
//! a hash of its content, so no file is ever rewritten while another program copies it.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Ledger, Merged, NamedBundle, Packing, Write, union};
use crate::{
    bundle,
    disk::{self, Access},
    error::{Error, Hint, Result, Suggestion, hint},
    event::{Digest, EventId},
    history::{History, HistoryError},
    keys::Home,
    store::Store,
    text,
};

/// In the ledger's folder: the path that `--remember` was given.
const MEMORY: &str = "sync-folder";

/// Only a person can tell a broken file from one that is still arriving, so none is removed.
const HALF_COPIED: &str = "it may still be arriving; if it stays like this, delete it, and its device will write it again at its next sync";

/// The output of `sync`.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Synced {
    #[serde(flatten)]
    pub(crate) merged: Merged,
    pub(crate) skipped: Vec<Skipped>,
    /// The file that this device wrote; null if the folder had everything.
    pub(crate) wrote: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Skipped {
    pub(crate) file: String,
    /// It belongs to another campaign, and is otherwise fine.
    pub(crate) foreign: bool,
    pub(crate) message: String,
    pub(crate) hint: Hint,
    #[serde(skip)]
    pub(crate) details: Vec<Hint>,
}

impl Skipped {
    pub(crate) fn warning(&self) -> Error {
        let hint = if self.foreign { "it does no harm there".into() } else { self.hint.clone() };
        Error::damaged(format!("skipped {}", self.message), hint).with_details(self.details.clone())
    }

    fn new(file: &str, error: &Error, foreign: bool) -> Self {
        Self {
            file: file.into(),
            foreign,
            message: error.to_string(),
            hint: error.typed_hint().clone(),
            details: error.details().to_vec(),
        }
    }
}

/// What the files of a folder came to.
struct FolderScan {
    union: History,
    /// The files that were taken, and their events.
    taken: Vec<String>,
    events: HashSet<EventId>,
    skipped: Vec<Skipped>,
}

impl Ledger {
    pub(crate) fn remembered_folder(&self) -> Result<Option<PathBuf>> {
        self.store().map_or(Ok(None), |store| remembered_by(store.folder()))
    }

    /// Changes when the ledger in `folder` does, or the files that it syncs with. It opens nothing.
    pub(crate) fn pulse(folder: &Path) -> Digest {
        let shared =
            remembered_by(folder).ok().flatten().and_then(|shared| bundles_in(&shared).ok());
        let size = |(name, path): (String, PathBuf)| {
            (name, fs::metadata(path).map(|file| file.len()).ok())
        };
        let files: Vec<_> = shared.into_iter().flatten().map(size).collect();
        Digest::of(&[&Store::fingerprint(folder), format!("{files:?}").as_bytes()])
    }

    /// Syncs with the remembered folder, if there is one. Trouble there is only a warning: play
    /// goes on offline.
    pub(crate) fn catch_up(&mut self, home: &Result<Home>) -> (Merged, Vec<Error>) {
        let offline = |error: Error| {
            error.with_hint(hint![
                "working offline; run ",
                Suggestion::Sync,
                " when the folder is back, or ",
                Suggestion::ForgetSyncFolder
            ])
        };
        let attempt = match self.remembered_folder() {
            Ok(folder) => folder.map(|folder| self.sync(&folder, &home.clone()?)).transpose(),
            Err(damage) => return (Merged::default(), vec![damage]),
        };
        match attempt {
            Ok(None) => Default::default(),
            Ok(Some((synced, published))) => {
                let skipped = synced.skipped.iter().filter(|skipped| !skipped.foreign);
                let warnings = skipped.map(Skipped::warning).chain(published.err().map(offline));
                (synced.merged, warnings.collect())
            }
            Err(error) => (Merged::default(), vec![offline(error)]),
        }
    }

    /// Whether there is a remembered folder, and it can be reached.
    pub(crate) fn is_online(&self) -> bool {
        self.remembered_folder().is_ok_and(|folder| folder.is_some_and(|folder| folder.is_dir()))
    }

    /// `None` forgets it.
    pub(crate) fn remember_folder(&mut self, folder: Option<&Path>) -> Result<()> {
        let absolute = folder
            .map(|folder| {
                std::path::absolute(folder).map_err(|cause| Error::io("find", folder, &cause))
            })
            .transpose()?;
        let Some(path) = absolute.as_deref().map_or(Some(""), Path::to_str) else {
            return Err(Error::refused(
                "that folder's path is not text, so it cannot be remembered",
                "rename the folder",
            ));
        };
        let memory = if path.is_empty() { String::new() } else { with_checksum(path) };
        disk::write(&self.store_mut()?.folder().join(MEMORY), memory.as_bytes(), Access::Usual)
    }

    /// Merges every file that it can, then adds this device's own if the folder lacks anything.
    /// The merge stands even when the second result says that writing failed.
    pub(crate) fn sync(&mut self, folder: &Path, home: &Home) -> Result<(Synced, Result<()>)> {
        self.store_mut()?;
        let FolderScan { union, taken, events, skipped } = self.harvest(folder)?;
        let is_complete = events.len() == union.graph().len();
        let mut synced = Synced {
            merged: self.adopt(self.plan_merge(union)?, Write::Keep)?,
            skipped,
            wrote: None,
        };
        let published = if is_complete {
            Ok(())
        } else {
            self.publish(folder, home, &taken).map(|name| synced.wrote = Some(name))
        };
        Ok((synced, published))
    }

    fn harvest(&self, folder: &Path) -> Result<FolderScan> {
        let mut harvest = FolderScan {
            union: History::clone(self.history()?),
            taken: Vec::new(),
            events: HashSet::new(),
            skipped: Vec::new(),
        };
        let mut waiting = Vec::new();
        for (name, path) in bundles_in(folder)? {
            match disk::read(&path, bundle::MAX_FILE_BYTES)
                .and_then(|bytes| NamedBundle::read(&name, &bytes))
            {
                Ok(bundles) => waiting.extend(bundles),
                Err(mut error) => {
                    // A whole file that is refused, such as a newer warlog's, has its own hint.
                    if error.hint() == Error::from(bundle::Unreadable::Checksum).hint() {
                        error = error.with_hint(HALF_COPIED);
                    }
                    harvest.skipped.push(Skipped::new(&name, &error, false));
                }
            }
        }
        // The fullest first: it usually holds the others. A part may need a file that comes after it.
        waiting.sort_by_key(|named| std::cmp::Reverse(named.bundle.events.len()));
        loop {
            let (before, mut orphans) = (waiting.len(), Vec::new());
            waiting.retain(|named| {
                match union::extend(harvest.union.clone(), std::slice::from_ref(named), |union| {
                    union
                }) {
                    Ok(union) => {
                        harvest.union = union;
                        harvest.taken.push(named.name.clone());
                        harvest.events.extend(named.bundle.events.iter().map(|event| event.id()));
                        false
                    }
                    Err(rejected) => {
                        let (is_orphan, foreign) = (
                            matches!(rejected.history_error, HistoryError::Missing { .. }),
                            matches!(rejected.history_error, HistoryError::Foreign(_)),
                        );
                        let skipped = Skipped::new(
                            &named.name,
                            &self.keep_proof(*rejected, Write::Keep),
                            foreign,
                        );
                        if is_orphan { &mut orphans } else { &mut harvest.skipped }.push(skipped);
                        is_orphan
                    }
                }
            });
            if waiting.len() == before {
                harvest.skipped.append(&mut orphans);
                return Ok(harvest);
            }
        }
    }

    /// Writes this device's file, and removes those of its older ones that the new one contains.
    fn publish(&self, folder: &Path, home: &Home, taken: &[String]) -> Result<String> {
        let bytes = self.bundle(None, Packing::Binary)?.bytes;
        let own = format!(
            "{}-{}-",
            self.history()?.campaign().short(),
            home.signer()?.key.public().short()
        );
        let name = format!("{own}{}.wlb", Digest::of(&[&bytes]).short());
        disk::write(&folder.join(&name), &bytes, Access::Usual)?;
        for old in taken
            .iter()
            .filter(|old| old.starts_with(&own) && old.len() == name.len() && **old != name)
        {
            // One left behind is only clutter.
            let _ = fs::remove_file(folder.join(old));
        }
        Ok(name)
    }
}

pub(super) fn remembered_by(ledger: &Path) -> Result<Option<PathBuf>> {
    let bytes = disk::read_if_present(&ledger.join(MEMORY))?.filter(|bytes| !bytes.is_empty());
    let Some(text) = bytes.as_deref().map(String::from_utf8_lossy) else { return Ok(None) };
    match text.split_once('\n') {
        Some((_, path)) if with_checksum(path) == text => Ok(Some(path.into())),
        // A bare path, from before there was a checksum.
        None if Path::new(&*text).is_absolute() => Ok(Some(text.into_owned().into())),
        _ => Err(Error::damaged(
            format!("{} is changed or cut off", ledger.join(MEMORY).display()),
            hint!["name the folder again: ", Suggestion::RememberSyncFolder],
        )),
    }
}

/// A path that is cut short can name another folder, which would then be sent the campaign.
fn with_checksum(path: &str) -> String {
    format!("{}\n{path}", Digest::of(&[path.as_bytes()]).short())
}

/// Hidden files are other programs' unfinished copies, and only plain files are safe to open.
pub(super) fn bundles_in(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let entries = fs::read_dir(folder).map_err(|cause| {
        Error::io("open the sync folder", folder, &cause)
            .with_hint("plug in the stick or connect the drive; for a new folder, create it first")
    })?;
    let named =
        entries.flatten().map(|entry| (text::plain(entry.file_name().display()), entry.path()));
    let mut files: Vec<_> = named
        .filter(|(name, path)| {
            !name.starts_with('.') && name.to_lowercase().contains(".wlb") && path.is_file()
        })
        .collect();
    files.sort();
    Ok(files)
}
