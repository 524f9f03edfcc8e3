//! What only one device can work out. All of it follows from the key, so nothing more needs a backup.

use rand_chacha::{ChaCha20Rng, rand_core::SeedableRng};

use super::{DeviceKey, Digest, EventId, SecretKey};

pub(crate) struct Secrets<'a> {
    key: &'a SecretKey,
    campaign: EventId,
    last_seal: EventId,
    /// Differs for each event that the device signs.
    moment: Digest,
}

impl<'a> Secrets<'a> {
    pub(crate) fn new(
        key: &'a SecretKey,
        campaign: EventId,
        last_seal: EventId,
        moment: Digest,
    ) -> Self {
        Self { key, campaign, last_seal, moment }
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

    /// No secret: lots drawn from it are for anyone to draw again.
    pub(crate) fn last_seal(&self) -> EventId {
        self.last_seal
    }

    pub(crate) fn device(&self) -> DeviceKey {
        self.key.public()
    }

    /// A libsodium sealed box that only `device` can open, under its key's X25519 form.
    pub(crate) fn seal(&self, device: DeviceKey, message: &[u8]) -> Option<Vec<u8>> {
        let mut ephemeral =
            ChaCha20Rng::from_seed(self.fresh(&[b"box", &device.0[..], message].concat()).0);
        crypto_box::PublicKey::from_bytes(device.montgomery()?).seal(&mut ephemeral, message).ok()
    }

    pub(crate) fn open(&self, sealed: &[u8]) -> Option<Vec<u8>> {
        crypto_box::SecretKey::from_bytes(*self.key.scalar()).unseal(sealed).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_its_recipient_opens_a_box() {
        let keys = [1, 2, 3].map(|seed| SecretKey::from_seed(&[seed; 32]));
        let [sender, friend, enemy] = keys.each_ref().map(|key| {
            Secrets::new(key, EventId::default(), EventId::default(), Digest::default())
        });
        let sealed = sender.seal(friend.device(), b"base").unwrap();
        assert_eq!(friend.open(&sealed).unwrap(), b"base");
        assert_eq!((enemy.open(&sealed), sender.open(&sealed)), (None, None));
    }
}
