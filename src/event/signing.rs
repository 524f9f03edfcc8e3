//! Strict Ed25519, and the step from an unchecked event to a verified one.

use std::{
    ops::Deref,
    sync::{Arc, mpsc},
};

use ed25519_dalek::{Signer, SigningKey, VerifyingKey};
use hashbrown::HashMap;
use rayon::prelude::*;

use super::{Body, DeviceKey, EVENT_TAG, Envelope, EventId, MAX_EVENT_BYTES, Malformed, codec};
use crate::progress::{STRIDE, Task};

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
        let bytes = envelope.signed_bytes();
        envelope.check(&bytes)?;
        let read_back = Envelope::from_signed_bytes(&bytes)?;
        Unchecked::of(read_back, &bytes, self.0.sign(&bytes).to_bytes()).map(Event)
    }
}

/// A well-formed event whose signature nobody has checked yet. Copies share it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unchecked(Arc<Parts>);

#[derive(Debug, PartialEq, Eq)]
struct Parts {
    id: EventId,
    envelope: Envelope,
    signature: Signature,
}

impl Unchecked {
    pub(crate) fn new(envelope: Envelope, signature: Signature) -> Result<Self, Malformed> {
        let bytes = envelope.signed_bytes();
        Self::of(envelope, &bytes, signature)
    }

    fn of(envelope: Envelope, signed: &[u8], signature: Signature) -> Result<Self, Malformed> {
        envelope.check(signed)?;
        Ok(Self(Arc::new(Parts { id: EventId(blake3::hash(signed).into()), envelope, signature })))
    }

    /// As it is stored: the signature, then the signed bytes.
    pub(crate) fn to_record(&self) -> Vec<u8> {
        [&self.signature()[..], &self.envelope().signed_bytes()].concat()
    }

    /// The record that `bytes` start with.
    pub(crate) fn from_record(bytes: &[u8]) -> Option<Self> {
        let (signature, signed) = bytes.split_first_chunk()?;
        let signed = &signed[..signed.len().min(MAX_EVENT_BYTES)];
        let (envelope, length) = codec::decode_start(signed.strip_prefix(EVENT_TAG)?)?;
        Self::of(envelope, &signed[..EVENT_TAG.len() + length], *signature).ok()
    }

    pub(crate) fn id(&self) -> EventId {
        self.0.id
    }

    pub(crate) fn envelope(&self) -> &Envelope {
        &self.0.envelope
    }

    pub(crate) fn signature(&self) -> &Signature {
        &self.0.signature
    }

    /// Only for the store and its cache, which checksum what was verified on its way in.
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
        codec::decode(&self.envelope().body)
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

/// Checks each signature on its own. Batch verification can accept what the strict check refuses,
/// and replicas would then disagree.
struct Checker(HashMap<DeviceKey, Option<VerifyingKey>>);

impl Checker {
    fn new(events: &[Unchecked]) -> Self {
        let mut keys = HashMap::new();
        for event in events {
            keys.entry(event.envelope().device).or_insert_with_key(DeviceKey::verifier);
        }
        Self(keys)
    }

    fn is_signed(&self, event: &Unchecked) -> bool {
        let signature = ed25519_dalek::Signature::from_bytes(event.signature());
        let key = self.0.get(&event.envelope().device).and_then(Option::as_ref);
        key.is_some_and(|key| {
            key.verify_strict(&event.envelope().signed_bytes(), &signature).is_ok()
        })
    }
}

const CHECKING: &str = "Checking signatures";

/// `work` hands over `total` events as it comes by them, and all cores check them meanwhile. Gives
/// its result only if they are sound; otherwise the first that is not. So it must leave nothing behind.
pub(crate) fn verify_as_read<T>(
    total: usize,
    work: impl FnOnce(&mut dyn FnMut(Vec<Unchecked>)) -> T,
) -> Result<T, Unchecked> {
    let (task, (report, forged)) = (&Task::begin(CHECKING, total), mpsc::channel());
    let done = rayon::in_place_scope(|scope| {
        let mut handed = 0;
        work(&mut |events| {
            let (start, report) = (handed, report.clone());
            handed += events.len();
            scope.spawn(move |_| {
                let checker = Checker::new(&events);
                let all = events.par_iter().with_max_len(STRIDE).enumerate();
                let all = all.inspect(|(at, _)| task.reach(start + at));
                if let Some((_, event)) = all.find_first(|(_, event)| !checker.is_signed(event)) {
                    let _ = report.send((start, event.clone()));
                }
            });
        })
    });
    forged.try_iter().min_by_key(|(start, _)| *start).map_or(Ok(done), |(_, event)| Err(event))
}

/// The same for events that are at hand, which `work` may take as sound.
pub(crate) fn verify_during<T>(
    events: Vec<Unchecked>,
    work: impl FnOnce(Vec<Event>) -> T,
) -> Result<T, Unchecked> {
    verify_as_read(events.len(), |check| {
        check(events.clone());
        work(events.into_iter().map(Event).collect())
    })
}

pub(crate) fn verify_all(events: Vec<Unchecked>) -> Result<Vec<Event>, Malformed> {
    verify_during(events, |events| events).map_err(|forged| Malformed::Signature(forged.id()))
}

/// Leaves out those that are not sound.
pub(crate) fn keep_verified(events: Vec<Unchecked>) -> Vec<Event> {
    let (checker, task) = (Checker::new(&events), Task::begin(CHECKING, events.len()));
    let all = events.into_par_iter().enumerate().inspect(|(at, _)| task.reach(*at));
    all.filter_map(|(_, event)| checker.is_signed(&event).then_some(Event(event))).collect()
}
