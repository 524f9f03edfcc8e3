//! What only one device can work out. All of it follows from the key, so nothing more needs a backup.

use super::{Digest, EventId, SecretKey};

pub(crate) struct Secrets<'a> {
    key: &'a SecretKey,
    campaign: EventId,
    /// Differs for each event that the device signs.
    moment: Digest,
}

impl<'a> Secrets<'a> {
    pub(crate) fn new(key: &'a SecretKey, campaign: EventId, moment: Digest) -> Self {
        Self { key, campaign, moment }
    }

    /// The same whenever this device asks with the same `purpose`, and a mystery to everyone else.
    pub(crate) fn lasting(&self, purpose: &[u8]) -> Digest {
        let mut hasher = blake3::Hasher::new_derive_key("warlog 2026 device secrets");
        Digest(
            hasher
                .update(self.key.seed())
                .update(&self.campaign.0)
                .update(purpose)
                .finalize()
                .into(),
        )
    }

    /// New for each event and `purpose`.
    pub(crate) fn fresh(&self, purpose: &[u8]) -> Digest {
        self.lasting(&[b"fresh", &self.moment.0[..], purpose].concat())
    }
}
