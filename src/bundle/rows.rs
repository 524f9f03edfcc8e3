//! A bundle's rows: events without the parts that a reader can work out again. These are wire
//! types.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Unreadable;
use crate::event::{Actor, DeviceKey, Envelope, EventId, Signature, Unchecked, codec};

#[derive(Serialize, Deserialize)]
struct Row {
    origin: Origin,
    others: Vec<Parent>,
    /// Seconds after the row before.
    time: i64,
    actor: Actor,
    #[serde(with = "serde_bytes")]
    body: Vec<u8>,
}

/// Where an event stands in its device's history: the device, the sequence number and the previous
/// event.
#[derive(Serialize, Deserialize)]
enum Origin {
    First(DeviceKey),
    /// It follows the event this many rows back.
    Back(u32),
    Outside {
        device: DeviceKey,
        seq: u64,
        previous: EventId,
    },
}

/// A parent that is so many rows back, or is outside the bundle.
#[derive(Serialize, Deserialize)]
enum Parent {
    Back(u32),
    Outside(EventId),
}

/// Turns events into rows, one after another.
#[derive(Default)]
pub(super) struct Packer {
    rows: HashMap<EventId, u32>,
    time: i64,
}

impl Packer {
    pub(super) fn pack(&mut self, event: &Unchecked) -> Vec<u8> {
        let Envelope { device, seq, previous, time, actor, ref others, ref body, .. } =
            *event.envelope();
        let row = self.rows.len() as u32;
        let back = |id| self.rows.get(&id).map(|earlier| row - earlier);
        let origin = match previous {
            None => Origin::First(device),
            Some(previous) => {
                back(previous).map_or(Origin::Outside { device, seq, previous }, Origin::Back)
            }
        };
        let parent = |&id| back(id).map_or(Parent::Outside(id), Parent::Back);
        let others = others.iter().map(parent).collect();
        let packed =
            Row { origin, others, time: time.wrapping_sub(self.time), actor, body: body.clone() };
        self.time = time;
        self.rows.insert(event.id(), row);
        codec::encode(&packed)
    }
}

/// Turns rows back into events, one after another.
pub(super) struct Unpacker {
    campaign: EventId,
    events: Vec<Unchecked>,
}

impl Unpacker {
    pub(super) fn new(campaign: EventId) -> Self {
        Self { campaign, events: Vec::new() }
    }

    pub(super) fn unpack(
        &mut self,
        row: &[u8],
        signature: Signature,
    ) -> Result<&Unchecked, Unreadable> {
        let Row { origin, others, time, actor, body } =
            codec::decode(row).ok_or(Unreadable::Contents)?;
        let (device, seq, previous) = match origin {
            Origin::First(device) => (device, 0, None),
            Origin::Back(rows) => {
                let previous = self.back(rows)?;
                let envelope = previous.envelope();
                (envelope.device, envelope.seq.wrapping_add(1), Some(previous.id()))
            }
            Origin::Outside { device, seq, previous } => (device, seq, Some(previous)),
        };
        let resolve = |link| match link {
            Parent::Back(rows) => self.back(rows).map(Unchecked::id),
            Parent::Outside(id) => Ok(id),
        };
        let mut others = others.into_iter().map(resolve).collect::<Result<Vec<_>, _>>()?;
        others.shrink_to_fit();
        let is_first = previous.is_none() && others.is_empty();
        let campaign = if is_first { EventId::default() } else { self.campaign };
        let time = self.events.last().map_or(0, |last| last.envelope().time).wrapping_add(time);
        let event = Unchecked::new(
            Envelope { campaign, device, seq, previous, others, time, actor, body },
            signature,
        )?;
        if is_first && event.id() != self.campaign {
            return Err(Unreadable::Contents);
        }
        self.events.push(event);
        self.back(1)
    }

    fn back(&self, rows: u32) -> Result<&Unchecked, Unreadable> {
        let index = self.events.len().checked_sub(rows as usize);
        index.and_then(|index| self.events.get(index)).ok_or(Unreadable::Contents)
    }

    pub(super) fn into_events(self) -> Vec<Unchecked> {
        self.events
    }
}
