//! What a host provides about the device that it runs on.

use crate::{
    error::Result,
    event::{DeviceKey, EventId, SecretKey},
};

/// A phone or computer, with its one key, its clock and its randomness.
pub(crate) trait Device: Send + Sync {
    /// The device's key, if it has one yet. Asking for it changes nothing.
    fn key(&self) -> Result<Option<SecretKey>>;
    /// Takes the sole right to sign with the key, and makes the key if there is none.
    fn signer(&self) -> Result<Box<dyn Signer + '_>>;
    /// The seconds since 1970.
    fn now(&self) -> i64;
    /// Random bytes, which tell a new campaign from any other.
    fn nonce(&self) -> Result<[u8; 16]>;

    /// Makes the device's key if there is none, and gives its public half.
    fn ensure_key(&self) -> Result<DeviceKey> {
        Ok(self.signer()?.key().public())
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
