//! Strict Ed25519, and the step from an unchecked event to a verified one.

use std::{collections::HashMap, ops::Deref};

use ed25519_dalek::{Signer, SigningKey, VerifyingKey};
use rayon::prelude::*;

use super::{Body, DeviceKey, Envelope, EventId, Malformed, codec};

pub(crate) type Signature = [u8; 64];

impl DeviceKey {
    /// `None` for a weak key, for which anyone could sign, and for bytes that are no key.
    fn verifier(&self) -> Option<VerifyingKey> {
        VerifyingKey::from_bytes(&self.0).ok().filter(|key| !key.is_weak())
    }

    pub(super) fn montgomery(&self) -> Option<[u8; 32]> {
        self.verifier().map(|key| key.to_montgomery().to_bytes())
    }

    pub(crate) fn is_usable(&self) -> bool {
        self.verifier().is_some()
    }
}

/// A device's private key, wiped from memory when dropped.
#[derive(Clone)]
pub(crate) struct SecretKey(SigningKey);

impl SecretKey {
    pub(crate) fn from_seed(seed: &[u8; 32]) -> Self {
        Self(SigningKey::from_bytes(seed))
    }

    pub(crate) fn seed(&self) -> &[u8; 32] {
        self.0.as_bytes()
    }

    pub(super) fn scalar(&self) -> zeroize::Zeroizing<[u8; 32]> {
        self.0.to_scalar_bytes().into()
    }

    pub(crate) fn public(&self) -> DeviceKey {
        DeviceKey(self.0.verifying_key().to_bytes())
    }

    /// Signs only what every reader will decode again.
    pub(crate) fn sign(&self, envelope: Envelope) -> Result<Event, Malformed> {
        let bytes = envelope.checked_bytes()?;
        Envelope::from_signed_bytes(&bytes)?;
        Ok(Event(Unchecked {
            id: id_of(&bytes),
            envelope,
            signature: self.0.sign(&bytes).to_bytes(),
        }))
    }
}

fn id_of(signed_bytes: &[u8]) -> EventId {
    EventId(blake3::hash(signed_bytes).into())
}

/// A well-formed event whose signature nobody has checked yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unchecked {
    id: EventId,
    envelope: Envelope,
    signature: Signature,
}

impl Unchecked {
    pub(crate) fn new(envelope: Envelope, signature: Signature) -> Result<Self, Malformed> {
        Ok(Self { id: id_of(&envelope.checked_bytes()?), envelope, signature })
    }

    pub(crate) fn id(&self) -> EventId {
        self.id
    }

    pub(crate) fn envelope(&self) -> &Envelope {
        &self.envelope
    }

    pub(crate) fn signature(&self) -> &Signature {
        &self.signature
    }

    /// Only for the store, which checksums what was verified on its way in.
    pub(crate) fn assume_verified(self) -> Event {
        Event(self)
    }
}

/// An event that its device is known to have signed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Event(Unchecked);

impl Event {
    /// `None` for a body that this program cannot read.
    pub(crate) fn body(&self) -> Option<Body> {
        codec::decode(&self.0.envelope.body)
    }

    pub(crate) fn unchecked(&self) -> Unchecked {
        self.0.clone()
    }
}

impl Deref for Event {
    type Target = Unchecked;

    fn deref(&self) -> &Unchecked {
        &self.0
    }
}

/// Checks each signature on its own, on all cores. Batch verification can accept what the strict
/// check refuses, and replicas would then disagree.
pub(crate) fn verify_all(events: Vec<Unchecked>) -> Result<Vec<Event>, Malformed> {
    let mut keys = HashMap::new();
    for event in &events {
        keys.entry(event.envelope.device).or_insert_with_key(DeviceKey::verifier);
    }
    let is_signed = |event: &Unchecked| {
        let signature = ed25519_dalek::Signature::from_bytes(&event.signature);
        let key = keys.get(&event.envelope.device).and_then(Option::as_ref);
        key.is_some_and(|key| key.verify_strict(&event.envelope.signed_bytes(), &signature).is_ok())
    };
    match events.par_iter().find_first(|event| !is_signed(event)) {
        Some(forged) => Err(Malformed::Signature(forged.id)),
        None => Ok(events.into_iter().map(Event).collect()),
    }
}
