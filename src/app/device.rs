//! What a host provides about the device that it runs on.

use super::KeyBackup;
use crate::{
    error::{Error, Result},
    event::{DeviceKey, Digest, EventId, SecretKey},
};

/// A phone or computer, with its one key, its clock and its randomness.
pub(crate) trait Device: Send + Sync {
    /// The device's key, if it has one yet. Asking for it changes nothing.
    fn key(&self) -> Result<Option<SecretKey>>;
    /// The error for a device that has no key, if it knows that it once had one.
    fn lost_key(&self) -> Option<Error> {
        None
    }
    /// Takes the sole right to sign with the key, and makes the key if there is none.
    fn signer(&self) -> Result<Box<dyn Signer + '_>>;
    /// The key, with the last event that it signed in each campaign. It makes the key if there is none.
    fn key_backup(&self) -> Result<KeyBackup>;
    /// Takes the key from a backup, and gives its public half.
    fn restore(&self, backup: KeyBackup, other: OtherKey) -> Result<DeviceKey>;
    /// What [`Self::set_memo`] was last given. A device need not keep memos.
    fn memo(&self, _memo: Memo) -> Option<String> {
        None
    }
    fn set_memo(&self, _memo: Memo, _text: &str) -> Result<()> {
        Ok(())
    }
    /// The seconds since 1970.
    fn now(&self) -> i64;
    /// Random bytes, which tell a new campaign from any other.
    fn nonce(&self) -> Result<[u8; 16]>;

    /// Makes the device's key if there is none, and gives its public half.
    fn ensure_key(&self) -> Result<DeviceKey> {
        Ok(self.signer()?.key().public())
    }
}

/// What restoring a key does if the device has a different one already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OtherKey {
    /// It refuses, and changes nothing.
    Keep,
    /// It stops using that key, but does not delete it.
    MoveAside,
}

/// Something that a device remembers only for its user's convenience. Losing it does no harm.
#[derive(Clone, Copy)]
pub(crate) enum Memo {
    /// The public key whose recovery sheet was printed or saved.
    RecoverySheet,
    /// The last event of this device that was sent or saved, in this campaign.
    Sent(EventId),
    /// The invitations that this device has answered, each with its answer.
    Answers,
    /// What the device knows of the room whose address has this hash.
    Room(Digest),
    /// The address of the app that the desk's links open.
    AppAddress,
}

impl Memo {
    /// The name that the memo is stored under, which is safe for any file system.
    pub(crate) fn name(self) -> String {
        match self {
            Self::RecoverySheet => "recovery-sheet".into(),
            Self::AppAddress => "app-address".into(),
            Self::Answers => "answers".into(),
            Self::Room(address) => format!("room-{address}"),
            Self::Sent(campaign) => format!("sent-{campaign}"),
        }
    }
}

/// The sole right to sign with a device's key. Nothing else can sign with it until this is dropped.
pub(crate) trait Signer {
    fn key(&self) -> &SecretKey;
    /// The last event that the key signed in the campaign, as far as the device remembers.
    fn last_signed(&self, campaign: EventId) -> Result<Option<EventId>>;
    /// Notes that `event` is the last that the key signed in the campaign.
    fn remember(&mut self, campaign: EventId, event: EventId) -> Result<()>;
}
