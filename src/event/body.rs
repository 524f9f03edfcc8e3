//! What an event says. bincode is positional: never change a variant, only add one at the end.

use serde::{Deserialize, Serialize};

use super::{Actor, DeviceKey, Digest, EventId, PlayerId};
use crate::text::{Name, Note};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Body {
    Genesis(Box<Genesis>),
    Roster(RosterChange),
    Play(Play),
    Seal(Box<Seal>),
    Dispute {
        event: EventId,
        reason: Note,
    },
    Ruling(Ruling),
    /// Says nothing. It gathers heads when there are more than one event may name.
    Link,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Genesis {
    /// Keeps apart two campaigns that one device starts alike in one second.
    pub(crate) nonce: [u8; 16],
    pub(crate) title: Name,
    pub(crate) rules: Name,
    pub(crate) rules_version: u32,
    /// Every setting, in the ruleset's own encoding: replay consults no default.
    #[serde(with = "serde_bytes")]
    pub(crate) settings: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum RosterChange {
    /// Enrols a person, or gives a known one a device or a judge's powers.
    Add {
        player: PlayerId,
        name: Name,
        device: Option<DeviceKey>,
        judge: bool,
    },
    Rename {
        player: PlayerId,
        name: Name,
    },
    Revoke {
        device: DeviceKey,
    },
}

/// A moment in a game, numbered by its ruleset: say round, turn and phase.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Step(pub(crate) Vec<u32>);

/// A game action, tied to the moment that it was meant for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Play {
    pub(crate) step: Step,
    /// Above 0 when the same action is meant to count again at one step; an exact copy never does.
    pub(crate) repeat: u32,
    pub(crate) answers: Option<EventId>,
    #[serde(with = "serde_bytes")]
    pub(crate) action: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seal {
    pub(crate) previous: EventId,
    /// Who keeps the roster and seals from here on.
    pub(crate) organizer: DeviceKey,
    /// The rules version for later epochs.
    pub(crate) rules_version: u32,
    /// The outcome as the organizer knew it.
    pub(crate) outcome: Digest,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ruling {
    pub(crate) reason: Note,
    /// The events whose findings it settles, ascending.
    pub(crate) names: Vec<(EventId, Disposition)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Disposition {
    /// Its verdict is left as it is.
    Noted,
    /// These take its place; none voids it.
    Replaced(Vec<Replacement>),
}

/// A game action with its actor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Replacement {
    pub(crate) actor: Actor,
    pub(crate) play: Play,
}
