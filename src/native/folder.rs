//! A ledger's folder, as the application's store.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Home, backup,
    disk::{self, Access},
    files, missing,
    store::Store,
    sync,
};
use crate::{
    app::{Destination, EventStore, KeptProof, Session, SharedFolder},
    bundle::{Proof, room::Cursor},
    error::{Error, Hint, Refusal, Result, Suggestion, hint},
    event::{Event, EventId},
    history::History,
    text::{self, Name},
};

/// How the name of a file with a proof of rival seals starts.
const PROOF_PREFIX: &str = "rival-seals-";

/// Opens a ledger's folder, or a bundle to read, on the device that has `home`.
pub(crate) fn open(path: &Path, home: Result<Home>) -> Result<Session> {
    let has_bundle_name = path.extension().is_some_and(|end| end == "wlb" || end == "html");
    let is_bundle = path.is_file()
        || files::link_in(path).is_some()
        || path == Path::new("-")
        || (has_bundle_name && !path.is_dir());
    let mut session = if is_bundle {
        let name = files::link_in(path)
            .map_or_else(|| path.display().to_string(), |_| files::name_of(path));
        Session::of_file(name, files::read_bundles(&[path])?)
    } else {
        open_folder(path)?
    };
    session.set_device(home.map(Home::into_device));
    Ok(session)
}

/// Opens a ledger's folder, with no device. It waits while anything else has the folder open.
pub(crate) fn open_folder(folder: &Path) -> Result<Session> {
    Ok(Session::open(Box::new(Store::open(folder)?)))
}

/// The title of a campaign that was given none: its folder's name.
pub(crate) fn title_of(folder: &Path) -> Result<Name, Refusal> {
    let folder = std::path::absolute(folder).unwrap_or_default();
    Name::typed(&folder.file_name().unwrap_or_default().to_string_lossy())
        .or_else(|_| Name::typed("campaign"))
}

/// The folder for a new ledger.
pub(crate) struct LedgerFolder<P>(pub(crate) P);

impl<P: AsRef<Path>> Destination for LedgerFolder<P> {
    fn check_is_free(&self) -> Result<()> {
        Store::check_is_free(self.0.as_ref())
    }

    fn create(&self, events: &[Event]) -> Result<Box<dyn EventStore>> {
        Ok(Box::new(Store::create(self.0.as_ref(), events)?))
    }
}

impl EventStore for Store {
    fn event_count(&self) -> usize {
        self.len()
    }

    fn load(&self, on_read: &mut dyn FnMut(&[Event])) -> Result<Vec<Event>> {
        self.events_in_batches(on_read)
    }

    fn history(&self) -> Result<Arc<History>> {
        match &self.kept_history {
            Some(kept) => kept.catch_up(self),
            None => self.link(self.events()?).map(Arc::new),
        }
    }

    fn append(&mut self, events: &[Event]) -> Result<()> {
        Store::append(self, events)
    }

    fn damaged(&self, how: &str) -> Error {
        Store::damaged(self, how)
    }

    fn cache(&self) -> Option<Vec<u8>> {
        self.read_cache()
    }

    fn set_cache(&self, state: &[u8]) {
        self.write_cache(state);
    }

    fn back_up(&self, seal: usize, bundle: &dyn Fn() -> Result<Vec<u8>>) -> Result<()> {
        backup::keep_seal(self.folder(), seal, &bundle()?)
    }

    fn keep_proof(&self, [a, b]: [&Event; 2]) -> Option<Hint> {
        let name = format!("{PROOF_PREFIX}{}.json", EventId::max(a.id(), b.id()).short());
        let path = self.folder().join(name);
        Some(match disk::write(&path, Proof::encode([[a, b]]).as_bytes(), Access::Usual) {
            Ok(()) => hint![
                format!("the proof is saved as {}; ", path.display()),
                Suggestion::VerifyFile,
                " checks it anywhere"
            ],
            Err(failure) => failure.to_string().into(),
        })
    }

    fn kept_proofs(&self) -> Vec<KeptProof> {
        let entries = disk::entries(self.folder());
        let proofs =
            entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PROOF_PREFIX));
        let mut paths = Vec::from_iter(proofs.map(|entry| entry.path()));
        paths.sort();
        let read = |path: PathBuf| {
            let seals = Proof::check(&fs::read_to_string(&path).ok()?).ok()?.pop()?;
            Some(KeptProof { seals, place: text::plain(path.display()) })
        };
        paths.into_iter().filter_map(read).collect()
    }

    fn missing_events(&self, history: &dyn Fn() -> Result<Arc<History>>) -> Option<Error> {
        missing::warning(self.folder(), history)
    }

    fn give_up_missing_events(&self) -> Result<()> {
        missing::give_up(self.folder())
    }

    fn shared_folder(&self) -> Result<Option<Box<dyn SharedFolder>>> {
        Ok(sync::remembered_by(self.folder())?.map(|path| Box::new(sync::SyncFolder(path)) as _))
    }

    fn set_shared_folder(&mut self, folder: Option<&Path>) -> Result<()> {
        sync::remember(self.folder(), folder)
    }

    fn sync_notes(&self) -> Option<Vec<u8>> {
        sync::read_notes(self.folder())
    }

    fn set_sync_notes(&self, notes: &[u8]) {
        sync::write_notes(self.folder(), notes);
    }

    fn load_after(&self, cursor: Cursor) -> Result<Option<Vec<Event>>> {
        self.events_after(cursor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{projection::Detail, testing::party};

    #[test]
    fn a_detached_session_frees_the_ledger_and_can_still_audit_it() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("ledger");
        let [organizer, ..] = party::conquest(1);
        let mut session =
            Session::create(&LedgerFolder(&folder), organizer.history.clone()).unwrap();
        let lock = fs::File::open(folder.join("lock")).unwrap();
        assert!(lock.try_lock().is_err());
        session.detach().unwrap();
        lock.try_lock().unwrap();
        let (audit, _) = session.audit(Detail::Verdicts, None).unwrap();
        assert_eq!(audit.summary.digest, organizer.project().snapshot.digest());
    }
}
