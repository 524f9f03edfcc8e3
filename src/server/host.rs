//! The desk's host in `warlog serve`.

use std::{path::Path, sync::Arc};

use super::room::RoomControl;
use crate::{
    app::{DamagedStore, Device, Session, SharedFolder},
    error::Result,
    event::Digest,
    native::Computer,
    ui::{Host, HostKind, NewDestination, Rooms},
};

/// A computer whose desk can open a room.
pub(crate) struct ComputerWithRoom {
    pub(crate) computer: Arc<Computer>,
    pub(crate) rooms: RoomControl,
}

impl Host for ComputerWithRoom {
    fn rooms(&self) -> Option<&dyn Rooms> {
        Some(&self.rooms)
    }

    /// Pages show the room too, so the token also changes with that.
    fn change_token(&self, name: Option<&str>) -> Digest {
        let campaign = self.computer.change_token(name);
        let Some(room) = self.rooms.current() else { return campaign };
        let revision = room.attendance.lock().revision();
        Digest::of(&[&campaign.0, &revision.to_le_bytes(), room.link.as_bytes()])
    }

    fn kind(&self) -> HostKind {
        self.computer.kind()
    }

    fn device(&self) -> Arc<dyn Device> {
        self.computer.device()
    }

    fn app_address(&self) -> Option<String> {
        self.computer.app_address()
    }

    fn app_archive(&self) -> Result<Vec<u8>> {
        self.computer.app_archive()
    }

    fn damaged_store(&self, name: Option<&str>) -> Option<Box<dyn DamagedStore>> {
        self.computer.damaged_store(name)
    }

    fn is_one_campaign(&self) -> bool {
        self.computer.is_one_campaign()
    }

    fn campaigns(&self) -> Vec<String> {
        self.computer.campaigns()
    }

    fn open(&self, name: Option<&str>) -> Result<Session> {
        self.computer.open(name)
    }

    fn destination_for(&self, slug: &str) -> Result<NewDestination> {
        self.computer.destination_for(slug)
    }

    fn shared_folder(&self, path: &Path) -> Result<Box<dyn SharedFolder>> {
        self.computer.shared_folder(path)
    }
}
