//! The browser's campaigns, as the host of the pages.

use std::sync::{Arc, Mutex, PoisonError};

use super::{device::BrowserDevice, repair::DamagedCampaign, storage::Storage, store::Store};
use crate::{
    app::{DamagedStore, Device, EventStore, Session, room::Contact},
    error::Result,
    event::Digest,
    projection::ReplayMemory,
    ui::{Host, HostKind, NewDestination, ServingRoom},
};

pub(super) struct Shelf {
    pub(super) storage: Storage,
    /// The app's own address.
    pub(super) address: String,
    pub(super) build: Digest,
    /// How the last attempt to reach the room went, if a room served this copy of the app.
    pub(super) contact: Option<Arc<Mutex<Contact>>>,
    pub(super) replays: ReplayMemory,
}

impl Shelf {
    fn store(&self, name: Option<&str>) -> Store {
        Store::named(&self.storage, name.unwrap_or_default(), self.build)
    }
}

impl Host for Shelf {
    fn kind(&self) -> HostKind {
        HostKind::App
    }

    fn device(&self) -> Arc<dyn Device> {
        Arc::new(BrowserDevice(self.storage.clone()))
    }

    /// A room's address holds its secret, so links for a chat do not name it. They are pasted into
    /// any copy of the app instead.
    fn app_address(&self) -> Option<String> {
        self.contact.is_none().then(|| self.address.clone())
    }

    fn serving_room(&self) -> Option<ServingRoom> {
        let contact = *self.contact.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner);
        Some(ServingRoom { address: self.address.clone(), contact })
    }

    fn is_one_campaign(&self) -> bool {
        false
    }

    fn campaigns(&self) -> Vec<String> {
        Store::names(&self.storage)
    }

    fn open(&self, name: Option<&str>) -> Result<Session> {
        let store = self.store(name);
        store.check()?;
        let mut session = Session::open(Box::new(store));
        session.set_device(Ok(self.device()));
        session.set_replay_memory(self.replays.clone());
        Ok(session)
    }

    /// Events are only ever added, so their count changes whenever the campaign does. In a room the
    /// pages also show what the phone knows of the room.
    fn change_token(&self, name: Option<&str>) -> Digest {
        let events = self.store(name).event_count().to_le_bytes();
        match self.serving_room() {
            Some(room) => {
                Digest::of(&[&events, &[room.contact as u8], &room.client(self).digest().0])
            }
            None => Digest::of(&[&events]),
        }
    }

    fn destination_for(&self, slug: &str) -> Result<NewDestination> {
        let taken = self.campaigns();
        let numbered = (2..).map(|number| format!("{slug}-{number}"));
        let name = [slug.into()].into_iter().chain(numbered).find(|name| !taken.contains(name));
        let destination = Box::new(self.store(name.as_deref()));
        Ok(NewDestination { destination, name, location: "this browser".into() })
    }

    fn damaged_store(&self, name: Option<&str>) -> Option<Box<dyn DamagedStore>> {
        Some(Box::new(DamagedCampaign { store: self.store(name), device: self.device() }))
    }
}
