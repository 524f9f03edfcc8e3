//! The roster's devices, indexed for a room that is asked about one at every request.

use std::collections::{HashMap, HashSet};

use super::TicketKey;
use crate::{
    bundle::{
        self, ShortId,
        room::{JoinStatus, Ticket},
    },
    event::{DeviceKey, Event, PlayerId},
    history::{Role, Roster},
};

/// What the roster says of an enrolled device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Membership {
    Good(Role),
    Revoked,
}

/// The devices of the people on the roster, revoked or not, and the organizer's.
#[derive(Clone, Default)]
pub(crate) struct Members {
    memberships: HashMap<DeviceKey, Membership>,
    /// How many devices each person has ever had.
    device_counts: HashMap<PlayerId, usize>,
    /// These also include the devices of people who were taken off the roster.
    ever_enrolled: hashbrown::HashSet<DeviceKey>,
}

impl Members {
    pub(crate) fn of(roster: &Roster) -> Self {
        let enrolled = roster.people().iter().flat_map(|person| person.devices.iter().copied());
        let membership = |device| match roster.revocation(device) {
            Some(_) => (device, Membership::Revoked),
            None => (device, Membership::Good(roster.role(device))),
        };
        let counts = roster.people().iter().map(|person| (person.id, person.devices.len()));
        Self {
            memberships: enrolled.chain([roster.organizer()]).map(membership).collect(),
            device_counts: counts.collect(),
            ever_enrolled: roster.enrolled_devices(),
        }
    }

    /// Why a ticket can enrol no new device, if that is so.
    pub(crate) fn refusal_of(&self, ticket: &Ticket, key: &TicketKey) -> Option<JoinStatus> {
        match self.device_counts.get(&ticket.player).filter(|_| key.has_made(ticket)) {
            None => Some(JoinStatus::TicketUnknown),
            Some(&count) => (count != ticket.devices as usize).then_some(JoinStatus::TicketUsed),
        }
    }

    pub(crate) fn was_ever_enrolled(&self, device: DeviceKey) -> bool {
        self.ever_enrolled.contains(&device)
    }

    /// It is `None` for a device that belongs to nobody on the roster.
    pub(crate) fn membership(&self, device: DeviceKey) -> Option<Membership> {
        self.memberships.get(&device).copied()
    }

    pub(crate) fn is_in_good_standing(&self, device: DeviceKey) -> bool {
        matches!(self.membership(device), Some(Membership::Good(_)))
    }

    /// Those of the events that a device in good standing signed or built on. Parents must come first.
    pub(crate) fn vouch_for(&self, events: &[Event]) -> HashSet<ShortId> {
        let trusted =
            events.iter().filter(|event| self.is_in_good_standing(event.envelope().device));
        bundle::with_ancestors(events, trusted.map(|event| event.id().into()))
    }

    pub(crate) fn is_official(&self, device: DeviceKey) -> bool {
        matches!(self.membership(device), Some(Membership::Good(Role::Organizer | Role::Judge)))
    }
}
