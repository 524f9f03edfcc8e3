//! Getting a campaign out of a damaged store.

use super::Device;
use crate::{
    bundle,
    error::{Error, Result},
    event::{self, Event, EventId, Unchecked},
    history::History,
    import::NamedBundle,
};

/// A store that may be damaged or incomplete, and so is read without being opened.
pub(crate) trait DamagedStore {
    fn remains(&self) -> Result<Remains>;
    /// Rebuilds the store from all that is left of it, and from other devices' `copies`. It deletes
    /// no event.
    fn repair(&self, copies: &[NamedBundle], losses: Losses) -> Result<()>;
}

/// What a repair does about events that it cannot bring back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Losses {
    /// It leaves them to a later repair, with a better copy.
    Await,
    GiveUp,
}

/// The events in a damaged store whose signatures are still valid.
pub(crate) struct Remains {
    /// The events, without duplicates, and each device's in the order that it signed them.
    pub(crate) events: Vec<Event>,
    /// How many there should be, if that is known.
    pub(crate) expected: Option<usize>,
}

impl Remains {
    pub(crate) fn new(found: Vec<Unchecked>, expected: Option<usize>) -> Self {
        let mut events = event::keep_verified(found);
        events.sort_by_key(|event| (event.envelope().seq, event.id()));
        events.dedup_by_key(|event| event.id());
        Self { events, expected }
    }

    pub(crate) fn campaign(&self) -> Option<EventId> {
        let event = self.events.first()?;
        let named = event.envelope().campaign;
        Some(if named == EventId::default() { event.id() } else { named })
    }

    /// A bundle of all that was found. Together with another device's copy, it fills any gap.
    pub(crate) fn bundle(&self) -> Result<Vec<u8>> {
        let nothing = || Error::damaged("nothing of it can be read", "ask a player for their copy");
        let campaign = self.campaign().ok_or_else(nothing)?;
        bundle::encode(campaign, &parents_first(&self.events))
    }
}

/// Whether `history` lacks the last event that the device signed in its campaign.
pub(crate) fn lacks_last_signed(history: &History, device: &dyn Device) -> Result<bool> {
    if device.key()?.is_none() {
        return Ok(false);
    }
    let last_signed = device.signer()?.last_signed(history.campaign())?;
    Ok(last_signed.is_some_and(|id| history.graph().find(id).is_none()))
}

/// Lets the device sign on from `history`, although that may lack the last event that it signed.
pub(crate) fn give_up_last_signed(history: &History, device: &dyn Device) -> Result<()> {
    if lacks_last_signed(history, device)? {
        device.signer()?.remember(history.campaign(), history.campaign())?;
    }
    Ok(())
}

/// Orders events so that each comes after those of its parents that are among them.
fn parents_first(events: &[Event]) -> Vec<Event> {
    let mut unplaced: hashbrown::HashMap<EventId, &Event> =
        events.iter().map(|event| (event.id(), event)).collect();
    let mut ordered = Vec::new();
    let mut pending: Vec<&Event> = events.iter().rev().collect();
    while let Some(&event) = pending.last() {
        match event.envelope().parents().find_map(|parent| unplaced.get(&parent)) {
            Some(&parent) => pending.push(parent),
            None => {
                pending.pop();
                ordered.extend(unplaced.remove(&event.id()).cloned());
            }
        }
    }
    ordered
}
