//! A store and a device that live in memory, and are gone when the program ends.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{Destination, Device, EventStore, KeyBackup, OtherKey, Signer};
use crate::{
    error::{Error, Result, Suggestion, hint},
    event::{DeviceKey, Digest, Event, EventId, SecretKey},
};

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A campaign's events in memory. Its clones share them. While it is empty, it is a free [`Destination`].
#[derive(Clone, Default)]
pub(crate) struct MemoryStore(Arc<Mutex<Stored>>);

#[derive(Default)]
struct Stored {
    events: Vec<Event>,
    cache: Option<Vec<u8>>,
}

impl EventStore for MemoryStore {
    fn event_count(&self) -> usize {
        lock(&self.0).events.len()
    }

    fn load(&self, on_read: &mut dyn FnMut(&[Event])) -> Result<Vec<Event>> {
        let events = lock(&self.0).events.clone();
        on_read(&events);
        Ok(events)
    }

    fn append(&mut self, events: &[Event]) -> Result<()> {
        let mut stored = lock(&self.0);
        stored.events.extend_from_slice(events);
        stored.cache = None;
        Ok(())
    }

    fn damaged(&self, how: &str) -> Error {
        Error::damaged(format!("the campaign is damaged: {how}"), "join it again from a file")
    }

    fn cache(&self) -> Option<Vec<u8>> {
        lock(&self.0).cache.clone()
    }

    fn set_cache(&self, state: &[u8]) {
        lock(&self.0).cache = Some(state.into());
    }
}

impl Destination for MemoryStore {
    fn check_is_free(&self) -> Result<()> {
        match self.event_count() {
            0 => Ok(()),
            _ => Err(Error::refused(
                "there is a campaign here already",
                hint!["merge into it instead"]
                    .on_page(hint!["take the news in on ", Suggestion::Merge]),
            )),
        }
    }

    fn create(&self, events: &[Event]) -> Result<Box<dyn EventStore>> {
        self.check_is_free()?;
        let mut store = self.clone();
        store.append(events)?;
        Ok(Box::new(store))
    }
}

/// A device in memory. Its key and its randomness follow from a secret seed.
pub(crate) struct MemoryDevice {
    key: SecretKey,
    clock: Box<dyn Fn() -> i64 + Send + Sync>,
    /// A hash chain, of which each nonce takes one link.
    randomness: Mutex<Digest>,
    /// The last event signed in each campaign.
    last_signed: Mutex<BTreeMap<EventId, EventId>>,
}

impl MemoryDevice {
    pub(crate) fn new(seed: &[u8; 32], clock: impl Fn() -> i64 + Send + Sync + 'static) -> Self {
        Self {
            key: SecretKey::from_seed(seed),
            clock: Box::new(clock),
            randomness: Mutex::new(Digest::of(&[b"warlog nonces", seed])),
            last_signed: Mutex::default(),
        }
    }
}

impl Device for MemoryDevice {
    fn key(&self) -> Result<Option<SecretKey>> {
        Ok(Some(self.key.clone()))
    }

    fn signer(&self) -> Result<Box<dyn Signer + '_>> {
        Ok(Box::new(MemorySigner { key: &self.key, last_signed: lock(&self.last_signed) }))
    }

    fn key_backup(&self) -> Result<KeyBackup> {
        Ok(KeyBackup { key: self.key.clone(), signed: lock(&self.last_signed).clone() })
    }

    fn restore(&self, _: KeyBackup, _: OtherKey) -> Result<DeviceKey> {
        Err(Error::refused("this device's key follows from its seed", "make another device"))
    }

    fn now(&self) -> i64 {
        (self.clock)()
    }

    fn nonce(&self) -> Result<[u8; 16]> {
        let mut link = lock(&self.randomness);
        *link = Digest::of(&[&link.0]);
        Ok(std::array::from_fn(|index| link.0[index]))
    }
}

struct MemorySigner<'a> {
    key: &'a SecretKey,
    last_signed: MutexGuard<'a, BTreeMap<EventId, EventId>>,
}

impl Signer for MemorySigner<'_> {
    fn key(&self) -> &SecretKey {
        self.key
    }

    fn last_signed(&self, campaign: EventId) -> Result<Option<EventId>> {
        Ok(self.last_signed.get(&campaign).copied())
    }

    fn remember(&mut self, campaign: EventId, event: EventId) -> Result<()> {
        self.last_signed.insert(campaign, event);
        Ok(())
    }
}
