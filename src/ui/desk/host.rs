//! What the desk's pages need from wherever they run.

use std::{path::Path, sync::Arc};

use super::ServingRoom;
use crate::{
    app::{DamagedStore, Destination, Device, Session, SharedFolder},
    error::{Error, Result},
    event::Digest,
};

/// The campaigns that a desk serves, and the device that it signs with.
///
/// A desk serves either one campaign, which has no name, or a shelf of named ones.
pub(crate) trait Host: Send + Sync {
    fn kind(&self) -> HostKind;
    fn device(&self) -> Arc<dyn Device>;
    /// The address of the app that links should open, if one is known.
    fn app_address(&self) -> Option<String>;
    /// The app's files as a zip archive, to be put online.
    fn app_archive(&self) -> Result<Vec<u8>> {
        Err(no_file_system())
    }

    /// Whether the desk serves one campaign, and not a shelf.
    fn is_one_campaign(&self) -> bool;
    /// The names of the campaigns on the shelf.
    fn campaigns(&self) -> Vec<String>;
    /// Opens the campaign with this name, or the only one.
    fn open(&self, name: Option<&str>) -> Result<Session>;
    /// A value that changes whenever that campaign does. It is cheap, as pages ask for it often.
    fn change_token(&self, name: Option<&str>) -> Digest;
    /// Chooses where a new campaign goes. `slug` is its title, made safe for a file's name.
    fn destination_for(&self, slug: &str) -> Result<NewDestination>;

    /// The means to open a room for the players' phones, if this host can listen on a network.
    #[cfg(not(target_arch = "wasm32"))]
    fn rooms(&self) -> Option<&dyn super::Rooms> {
        None
    }

    /// The room that served this copy of the app, if one did.
    fn serving_room(&self) -> Option<ServingRoom> {
        None
    }

    /// The campaign's store, to be repaired. It is `None` if the desk only shows a file.
    fn damaged_store(&self, name: Option<&str>) -> Option<Box<dyn DamagedStore>>;
    /// The folder at `path`, to sync with.
    fn shared_folder(&self, _path: &Path) -> Result<Box<dyn SharedFolder>> {
        Err(no_file_system())
    }
}

/// Where the pages are made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HostKind {
    /// In `warlog serve`, which can reach the computer's folders.
    Desk,
    /// In the browser itself, which keeps everything in its own storage.
    #[cfg(target_arch = "wasm32")]
    App,
}

/// Where a new campaign goes.
pub(crate) struct NewDestination {
    pub(crate) destination: Box<dyn Destination>,
    /// Its name on the shelf, or `None` if it is the desk's only campaign.
    pub(crate) name: Option<String>,
    /// Where it is kept, in words that follow "It is kept in".
    pub(crate) location: String,
}

fn no_file_system() -> Error {
    Error::refused(
        "this device's folders cannot be reached from here",
        "save and send files instead",
    )
}
