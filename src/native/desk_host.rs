//! A computer's folders, as the desk's host.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Home, LedgerFolder, Site, SyncFolder, disk,
    repair::DamagedLedger,
    store::{KeptHistory, Store},
    sync,
};
use crate::{
    app::{DamagedStore, Device, Memo, Session, SharedFolder},
    error::{Error, Result, Suggestion, hint},
    event::Digest,
    projection::ReplayMemory,
    ui::{Host, HostKind, NewDestination},
};

/// The campaigns at one path on this computer.
pub(crate) struct Computer {
    /// A ledger, a bundle, the place for a new ledger, or a folder of ledgers.
    pub(crate) root: PathBuf,
    pub(crate) home: Home,
    /// The address of the app that links open, if the command line gave one.
    pub(crate) app: Option<String>,
    pub(crate) memory: DeskMemory,
}

/// What the desk keeps between requests of the campaign that it last had to read.
#[derive(Default)]
pub(crate) struct DeskMemory {
    history: KeptHistory,
    replays: ReplayMemory,
}

impl Computer {
    /// Whether the campaign remembers a folder to keep in step with. It takes no lock.
    pub(crate) fn has_shared_folder(&self, name: Option<&str>) -> bool {
        sync::remembered_by(&self.path(name)).is_ok_and(|folder| folder.is_some())
    }

    /// Where the campaign with this name is, or the only one.
    pub(crate) fn path(&self, name: Option<&str>) -> PathBuf {
        name.map_or_else(|| self.root.clone(), |name| self.root.join(name))
    }
}

impl Host for Computer {
    fn kind(&self) -> HostKind {
        HostKind::Desk
    }

    fn device(&self) -> Arc<dyn Device> {
        self.home.clone().into_device()
    }

    fn app_address(&self) -> Option<String> {
        let chosen_on_desk = || self.home.memo(Memo::AppAddress).filter(|app| !app.is_empty());
        self.app.clone().or_else(chosen_on_desk)
    }

    fn app_archive(&self) -> Result<Vec<u8>> {
        Site::new().to_zip()
    }

    fn is_one_campaign(&self) -> bool {
        self.root.is_file() || Store::is_at(&self.root)
    }

    fn campaigns(&self) -> Vec<String> {
        let entries = disk::entries(&self.root);
        let ledgers = entries.filter(|entry| Store::is_at(&entry.path()));
        let mut names: Vec<_> =
            ledgers.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        names
    }

    fn open(&self, name: Option<&str>) -> Result<Session> {
        let path = self.path(name);
        if !Store::is_at(&path) {
            return super::open(&path, Ok(self.home.clone()));
        }
        let mut store = Store::open(&path)?;
        store.kept_history = Some(self.memory.history.clone());
        let mut session = Session::open(Box::new(store));
        session.set_device(Ok(self.device()));
        session.set_replay_memory(self.memory.replays.clone());
        Ok(session)
    }

    fn change_token(&self, name: Option<&str>) -> Digest {
        sync::change_token(&self.path(name))
    }

    /// It is the served folder itself if that is free, or else a new folder in it.
    fn destination_for(&self, slug: &str) -> Result<NewDestination> {
        if self.is_one_campaign() {
            let hint = hint!["for another, run ", Suggestion::OpenDesk, " in a new folder"];
            return Err(Error::refused("a campaign has been started here meanwhile", hint));
        }
        let mut name = None;
        if Store::check_is_free(&self.root).is_err() {
            let mut names =
                [slug.into()].into_iter().chain((2..).map(|number| format!("{slug}-{number}")));
            name = names.find(|name| !self.root.join(name).exists());
        }
        let folder = self.path(name.as_deref());
        let location =
            std::path::absolute(&folder).as_ref().unwrap_or(&folder).display().to_string();
        Ok(NewDestination { destination: Box::new(LedgerFolder(folder)), name, location })
    }

    fn damaged_store(&self, name: Option<&str>) -> Option<Box<dyn DamagedStore>> {
        let folder = self.path(name);
        Store::is_at(&folder)
            .then(|| Box::new(DamagedLedger { folder, home: self.home.clone() }) as _)
    }

    fn shared_folder(&self, path: &Path) -> Result<Box<dyn SharedFolder>> {
        Ok(Box::new(SyncFolder(path.into())))
    }
}
