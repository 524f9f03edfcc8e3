//! Each use case, written once for every host.
//!
//! A [`Session`] is an open campaign. Whatever signs events is a [`Command`], which
//! [`Session::execute`] carries out. Storage, keys and time come in through [`EventStore`] and
//! [`Device`], so nothing here touches a disk or a clock.

mod app_address;
mod check_in;
mod detached;
mod device;
mod dispute;
mod execute;
mod export;
mod import;
pub(crate) mod intake;
mod invitation;
mod key_backup;
#[cfg(test)]
pub(crate) mod memory;
mod merge;
mod news;
mod record;
pub(crate) mod recovery_code;
mod rescue;
pub(crate) mod room;
mod roster;
mod ruling;
mod seal;
mod season;
mod session;
mod sign_ups;
mod simulate;
mod start;
mod store;
mod sync;
mod take_back;
mod transaction;
pub(crate) mod union;

pub(crate) use app_address::app_address;
pub(crate) use check_in::CheckIn;
pub(crate) use device::{Device, Memo, OtherKey, Signer};
pub(crate) use dispute::{Disputed, MakeDispute};
#[cfg(test)]
pub(crate) use execute::check_has_last_signed;
pub(crate) use execute::{Command, Options, Receipt, SeenState, Write};
pub(crate) use export::{Exported, Packing};
pub(crate) use import::ImportResults;
pub(crate) use invitation::{Accept, Review, SentAnswer, invitation};
pub(crate) use key_backup::KeyBackup;
pub(crate) use merge::Merged;
pub(crate) use news::{Arrival, Audience, ChatMessage};
pub(crate) use record::{Record, RecordEncoded, RecordInput, RecordScript, Recorded};
pub(crate) use rescue::{DamagedStore, Losses, Remains, give_up_last_signed, lacks_last_signed};
pub(crate) use roster::{Remove, Rename, Revoke};
pub(crate) use ruling::{MakeRuling, Ruled, RulingKind, RulingRequest};
pub(crate) use seal::MakeSeal;
pub(crate) use season::SeasonFiles;
pub(crate) use session::{Notice, Session};
pub(crate) use sign_ups::{AddPlayers, AddedPlayers};
pub(crate) use simulate::Simulation;
#[cfg(test)]
pub(crate) use simulate::random_action;
pub(crate) use start::{Joined, NewCampaign, title_in};
pub(crate) use store::{
    Destination, EventStore, KeptProof, SharedFile, SharedFolder, UnusableFile,
};
pub(crate) use sync::Synced;
pub(crate) use take_back::{GrantTakeBack, TakeBack, TakenBack};
pub(crate) use transaction::Transaction;
