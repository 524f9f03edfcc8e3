//! Verified events from anywhere, before it is known which of them fit together.

use std::collections::{HashMap, HashSet};

use crate::event::{self, Event, EventId, Malformed, Unchecked};

pub(super) struct Pool(HashMap<EventId, Event>);

impl Pool {
    pub(super) fn of<'a>(events: impl Iterator<Item = &'a Event>) -> Self {
        Self(events.map(|event| (event.id(), event.clone())).collect())
    }

    /// Adds all the events or none. It checks only the signatures that it has not seen.
    pub(super) fn admit(&mut self, events: &[Unchecked]) -> Result<Vec<Event>, Malformed> {
        let is_new = |event: &&Unchecked| {
            self.0.get(&event.id()).is_none_or(|held| held.signature() != event.signature())
        };
        for event in event::verify_all(events.iter().filter(is_new).cloned().collect())? {
            self.0.entry(event.id()).or_insert(event);
        }
        Ok(events.iter().filter_map(|event| self.0.get(&event.id()).cloned()).collect())
    }

    /// These events and their ancestors, as far back as the pool reaches.
    pub(super) fn ancestry(&self, ids: impl Iterator<Item = EventId>) -> HashSet<EventId> {
        let mut found = HashSet::new();
        let mut next: Vec<_> = ids.collect();
        while let Some(id) = next.pop() {
            if let Some(event) = self.0.get(&id).filter(|_| found.insert(id)) {
                next.extend(event.envelope().parents());
            }
        }
        found
    }

    /// Drops the events of writes that a crash cut off. Their bytes stay behind, and would make a
    /// fork if the device has signed since. So an event is dropped if a `committed` one has its
    /// position in the device's chain, and so are the events that follow it.
    pub(super) fn without_torn_writes(
        &self,
        mut events: Vec<Event>,
        committed: &HashSet<EventId>,
    ) -> Vec<Event> {
        let position = |event: &Event| (event.envelope().device, event.envelope().seq);
        let taken: HashSet<_> =
            committed.iter().filter_map(|id| self.0.get(id)).map(position).collect();
        let mut torn = HashSet::new();
        events.sort_by_key(|event| event.envelope().seq);
        events.retain(|event| {
            let follows_torn = event.envelope().previous.is_some_and(|id| torn.contains(&id));
            let is_torn = !committed.contains(&event.id())
                && (follows_torn || taken.contains(&position(event)));
            if is_torn {
                torn.insert(event.id());
            }
            !is_torn
        });
        events
    }
}

/// The events without duplicates, each device's in the order that it signed them.
pub(super) fn distinct<'a>(events: impl Iterator<Item = &'a Event>) -> Vec<Event> {
    let mut events: Vec<_> = events.cloned().collect();
    events.sort_by_key(|event| (event.envelope().seq, event.id()));
    events.dedup_by_key(|event| event.id());
    events
}
