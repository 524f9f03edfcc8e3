//! One campaign's events in the browser's storage. `schema/app-storage.md` gives the entries.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::storage::Storage;
use crate::{
    app::{Destination, EventStore, Remains},
    error::{Error, Result, Suggestion, hint},
    event::{Digest, Event, Unchecked, codec},
    history::History,
};

/// The last pack is written again with each new event, until it is this large. An entry for each
/// event would be slow to load.
const PACK_BYTES: usize = 16 << 10;
const PREFIX: &str = "campaign/";

/// A campaign's entries.
#[derive(Clone)]
pub(super) struct Store {
    storage: Storage,
    name: String,
    /// A repair writes the next generation, and leaves the damaged one as it is.
    generation: u32,
    /// The build of the module. Another build's cache may have another layout.
    build: Digest,
}

/// How much a store holds, so that a lost pack is noticed.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Counts {
    events: usize,
    packs: usize,
}

impl Store {
    /// The names of the stored campaigns, damaged or not.
    pub(super) fn names(storage: &Storage) -> Vec<String> {
        let keys = storage.keys_after(PREFIX);
        let mut names: Vec<String> =
            keys.iter().filter_map(|key| Some(key.split_once('/')?.0.into())).collect();
        names.dedup();
        names
    }

    /// The store with this name, which may be empty or damaged.
    pub(super) fn named(storage: &Storage, name: &str, build: Digest) -> Self {
        let keys = storage.keys_after(&format!("{PREFIX}{name}/"));
        let generations = keys.iter().filter_map(|key| key.split_once('/')?.0.parse().ok());
        let generation = generations.max().unwrap_or(0);
        Self { storage: storage.clone(), name: name.into(), generation, build }
    }

    fn key(&self, part: &str) -> String {
        format!("{PREFIX}{}/{}/{part}", self.name, self.generation)
    }

    fn pack_key(&self, index: usize) -> String {
        self.key(&format!("pack-{index}"))
    }

    fn counts(&self) -> Result<Counts> {
        let counts =
            self.storage.sound(&self.key("counts")).and_then(|bytes| codec::decode(&bytes));
        counts.ok_or_else(|| self.damaged("its table of contents cannot be read"))
    }

    fn pack(&self, index: usize) -> Result<Arc<[u8]>> {
        let pack = self.storage.sound(&self.pack_key(index));
        pack.ok_or_else(|| self.damaged("a part of it is changed or gone"))
    }

    fn records(&self, index: usize) -> Result<Vec<ByteBuf>> {
        codec::decode(&self.pack(index)?).ok_or_else(|| self.damaged("a part of it is unreadable"))
    }

    /// Refuses a store that has lost anything, even if the cache could still answer for it.
    pub(super) fn check(&self) -> Result<()> {
        (0..self.counts()?.packs).try_for_each(|index| self.pack(index).map(drop))
    }

    /// Writes `events` after the `records` of the pack at `index`.
    fn write(&self, before: usize, mut index: usize, mut records: Vec<ByteBuf>, events: &[Event]) {
        let mut bytes: usize = records.iter().map(|record| record.len()).sum();
        for event in events {
            if bytes >= PACK_BYTES {
                self.storage.set(self.pack_key(index), &codec::encode(&records));
                records.clear();
                bytes = 0;
                index += 1;
            }
            let record = event.to_record();
            bytes += record.len();
            records.push(record.into());
        }
        self.storage.set(self.pack_key(index), &codec::encode(&records));
        let counts = Counts { events: before + events.len(), packs: index + 1 };
        self.storage.set(self.key("counts"), &codec::encode(&counts));
    }

    /// What a cache starts with, if this build made it for the events that are here now.
    fn cache_stamp(&self) -> Digest {
        Digest::of(&[&self.build.0, &self.event_count().to_le_bytes()])
    }
}

impl EventStore for Store {
    fn event_count(&self) -> usize {
        self.counts().unwrap_or_default().events
    }

    fn load(&self, on_read: &mut dyn FnMut(&[Event])) -> Result<Vec<Event>> {
        let counts = self.counts()?;
        let mut events = Vec::new();
        for index in 0..counts.packs {
            for record in self.records(index)? {
                events.extend(Unchecked::from_record(&record).map(Unchecked::assume_verified));
            }
        }
        if events.len() != counts.events {
            return Err(self.damaged("some of it is gone"));
        }
        on_read(&events);
        Ok(events)
    }

    fn history(&self) -> Result<Arc<History>> {
        let history = match self.storage.take_history(&self.name) {
            Some(history) => history,
            None => Arc::new(self.link(self.load(&mut |_| {})?)?),
        };
        self.storage.keep_history(&self.name, history.clone());
        Ok(history)
    }

    fn append(&mut self, events: &[Event]) -> Result<()> {
        let counts = self.counts()?;
        let last = counts.packs.saturating_sub(1);
        self.write(counts.events, last, self.records(last)?, events);
        if let Some(history) = self.storage.take_history(&self.name)
            && let Ok(longer) = Arc::unwrap_or_clone(history).with(events.iter().cloned())
        {
            self.storage.keep_history(&self.name, Arc::new(longer));
        }
        Ok(())
    }

    fn damaged(&self, how: &str) -> Error {
        let message = format!("this browser's copy of the campaign is damaged: {how}");
        Error::damaged(message, hint![Suggestion::Repair])
    }

    fn cache(&self) -> Option<Vec<u8>> {
        let stamped = self.storage.sound(&self.key("cache"))?;
        stamped.strip_prefix(&self.cache_stamp().0).map(Vec::from)
    }

    fn set_cache(&self, state: &[u8]) {
        self.storage.set(self.key("cache"), &[&self.cache_stamp().0, state].concat());
    }
}

impl Destination for Store {
    fn check_is_free(&self) -> Result<()> {
        if self.storage.keys_after(&self.key("")).is_empty() {
            return Ok(());
        }
        Err(Error::refused("a campaign has been started under this name meanwhile", "try again"))
    }

    fn create(&self, events: &[Event]) -> Result<Box<dyn EventStore>> {
        self.check_is_free()?;
        self.storage.take_history(&self.name);
        self.write(0, 0, Vec::new(), events);
        Ok(Box::new(self.clone()))
    }
}

impl Store {
    /// The events that can be found in the store's entries, however damaged those are.
    pub(super) fn remains(&self) -> Remains {
        let parts = self.storage.keys_after(&self.key(""));
        let values =
            Vec::from_iter(parts.iter().filter_map(|part| self.storage.get(&self.key(part))));
        let found = values.iter().flat_map(|value| Unchecked::records_in(value.bytes())).collect();
        Remains::new(found, self.counts().ok().map(|counts| counts.events))
    }

    /// Where a repaired copy goes. That takes this one's place, but does not overwrite it.
    pub(super) fn next_generation(&self) -> Self {
        Self { generation: self.generation.saturating_add(1), ..self.clone() }
    }
}
