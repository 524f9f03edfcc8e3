//! What a computer provides: ledgers in folders, the key folder, folder sync, backups and repair.
//! The library's public [`Ledger`] and [`Home`] are here too.

mod backup;
mod campaigns_folder;
mod desk_host;
pub(crate) mod disk;
pub(crate) mod files;
mod folder;
mod home;
mod ledger;
mod missing;
mod named_files;
mod repair;
mod room_file;
mod site;
pub(crate) mod store;
mod sync;
pub(crate) mod system;

pub(crate) use campaigns_folder::campaigns_folder;
pub(crate) use desk_host::Computer;
pub(crate) use folder::{LedgerFolder, open, open_folder, title_of};
pub use home::Home;
pub use ledger::{Ledger, State};
pub(crate) use named_files::NamedFiles;
pub(crate) use repair::{Repaired, repair};
pub(crate) use room_file::RoomFile;
pub(crate) use site::Site;
pub(crate) use sync::{SyncFolder, shared_folder_around};
