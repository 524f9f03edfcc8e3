//! Secrets that only one device knows. They are derived from its key, so nothing else needs a
//! backup.

use rand_chacha::{ChaCha20Rng, rand_core::SeedableRng};

use super::{DeviceKey, Digest, EventId, SecretKey};

/// The source of one device's secrets in one campaign.
pub(crate) struct Secrets<'a> {
    key: &'a SecretKey,
    campaign: EventId,
    last_seal: EventId,
    /// A hash of the current heads, which differs for each event that the device signs.
    heads_digest: Digest,
}

impl<'a> Secrets<'a> {
    pub(crate) fn new(
        key: &'a SecretKey,
        campaign: EventId,
        last_seal: EventId,
        heads_digest: Digest,
    ) -> Self {
        Self { key, campaign, last_seal, heads_digest }
    }

    /// A secret that is the same whenever this device asks with the same `purpose`.
    pub(crate) fn stable_secret(&self, purpose: &[u8]) -> Digest {
        let mut hasher = blake3::Hasher::new_derive_key("warlog 2026 device secrets");
        hasher.update(self.key.seed()).update(&self.campaign.0).update(purpose);
        Digest(hasher.finalize().into())
    }

    /// A secret that is new for each event and `purpose`.
    pub(crate) fn fresh_secret(&self, purpose: &[u8]) -> Digest {
        self.stable_secret(&[b"fresh", &self.heads_digest.0[..], purpose].concat())
    }

    /// The id of the last seal. It is public, so anyone can repeat a draw that is seeded with it.
    pub(crate) fn last_seal(&self) -> EventId {
        self.last_seal
    }

    pub(crate) fn device(&self) -> DeviceKey {
        self.key.public()
    }

    /// Encrypts `message` so that only `device` can read it. The result is a libsodium sealed box
    /// for the X25519 form of its key.
    pub(crate) fn encrypt_for(&self, device: DeviceKey, message: &[u8]) -> Option<Vec<u8>> {
        let mut ephemeral =
            ChaCha20Rng::from_seed(self.fresh_secret(&[b"box", &device.0[..], message].concat()).0);
        crypto_box::PublicKey::from_bytes(device.to_x25519()?).seal(&mut ephemeral, message).ok()
    }

    /// Decrypts a message that was encrypted for this device.
    pub(crate) fn decrypt(&self, ciphertext: &[u8]) -> Option<Vec<u8>> {
        self.key.decrypt(ciphertext)
    }
}

impl SecretKey {
    /// Decrypts what [`Secrets::encrypt_for`] gave for this key's public half.
    pub(crate) fn decrypt(&self, ciphertext: &[u8]) -> Option<Vec<u8>> {
        crypto_box::SecretKey::from_bytes(*self.scalar()).unseal(ciphertext).ok()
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
        let ciphertext = sender.encrypt_for(friend.device(), b"base").unwrap();
        assert_eq!(friend.decrypt(&ciphertext).unwrap(), b"base");
        assert_eq!((enemy.decrypt(&ciphertext), sender.decrypt(&ciphertext)), (None, None));
    }
}
