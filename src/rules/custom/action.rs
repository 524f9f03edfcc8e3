//! What players and officials record. These are wire types: never change a variant, only add one at
//! the end.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::Definition;
use crate::{
    event::{Digest, PlayerId, Step},
    rules::Succession,
    text::{Name, Note},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Action {
    /// `team` is `None` where each player is a side.
    Enlist {
        team: Option<Name>,
        home: Option<Name>,
    },
    Leave {
        player: PlayerId,
    },
    Replace(Succession),
    Start,
    EndRound {
        is_last: bool,
    },
    Challenge {
        defender: PlayerId,
        at: Option<Name>,
    },
    Claim {
        at: Name,
    },
    Decline(BattleId),
    Withdraw(BattleId),
    Result(BattleResult),
    Confirm(BattleId),
    Recruit {
        unit: Name,
        cost: u32,
        hit_points: u32,
    },
    Repair {
        unit: Name,
        points: u32,
    },
    Retire {
        unit: Name,
    },
    /// With a unit, the counter is that unit's.
    Spend {
        counter: Name,
        amount: u32,
        unit: Option<Name>,
        reason: Option<Note>,
    },
    Give {
        receiver: PlayerId,
        counter: Name,
        amount: u32,
    },
    Note(Note),
    Propose(Adjustment),
    /// It repeats the proposal, so that its signer signs all of that.
    Accept {
        proposer: PlayerId,
        adjustment: Adjustment,
    },
    Reject {
        proposer: PlayerId,
    },
    Adjust(Adjustment),
    Define(Arc<Definition>),
}

/// Which battle is meant. Devices that have not met give the same battle the same id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BattleId {
    /// The round in which it was opened.
    pub(super) round: u32,
    pub(super) attacker: PlayerId,
    pub(super) defender: PlayerId,
    pub(super) at: Option<Name>,
    /// How many earlier battles had the same round, players and territory.
    pub(super) number: u32,
}

/// How a battle ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BattleResult {
    pub(super) battle: BattleId,
    pub(super) ending: Ending,
    pub(super) units: BTreeMap<UnitId, Aftermath>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Scores {
        attacker: u32,
        defender: u32,
    },
    /// With no outcome named, it is the narrowest win.
    Win {
        winner: PlayerId,
        outcome: Option<Name>,
    },
    Draw,
}

/// One player's unit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct UnitId {
    pub(super) owner: PlayerId,
    pub(super) name: Name,
}

/// What one battle added to a unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Aftermath {
    pub(super) damage: u32,
    pub(super) gains: BTreeMap<Name, u32>,
    pub(super) conditions: BTreeSet<Name>,
}

/// Changes that the definition cannot say.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Adjustment {
    pub(super) subject: Subject,
    pub(super) changes: Vec<Change>,
    pub(super) reason: Option<Note>,
}

/// Whom an [`Adjustment`] is for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Subject {
    Team(Name),
    Player(PlayerId),
}

/// One thing that an [`Adjustment`] does. An amount is added.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Change {
    Counter { counter: Name, amount: i32 },
    Control(Name),
    Release(Name),
    Unit { unit: Name, change: UnitChange },
}

/// One thing that an [`Adjustment`] does to a unit of its player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum UnitChange {
    Damage(i32),
    Counter { counter: Name, amount: i32 },
    Condition(Name),
    Cure(Name),
    Add { hit_points: u32 },
    Remove,
}

impl BattleId {
    pub(super) fn players(&self) -> [PlayerId; 2] {
        [self.attacker, self.defender]
    }

    pub(super) fn opponent_of(&self, player: PlayerId) -> PlayerId {
        if player == self.attacker { self.defender } else { self.attacker }
    }

    /// The round, each player's id in two halves, a hash of the territory's name, and the number.
    pub(super) fn step(&self) -> Step {
        let place = Digest::of(&[self.at.as_deref().unwrap_or_default().as_bytes()]);
        let bytes = [&self.attacker.0[..], &self.defender.0, &place.0[..8]].concat();
        let words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        Step([self.round].into_iter().chain(words).chain([self.number]).collect())
    }

    /// The attacker and the defender, if the step is a battle's.
    pub(super) fn players_at(step: &Step) -> Option<[PlayerId; 2]> {
        let [_, a, b, c, d, _, _, _] = step.0[..] else { return None };
        let id = |low: u32, high: u32| (u64::from(high) << 32 | u64::from(low)).to_le_bytes();
        Some([PlayerId(id(a, b)), PlayerId(id(c, d))])
    }
}

impl Action {
    /// The battle that it is about, which is open or was.
    pub(super) fn battle(&self) -> Option<&BattleId> {
        match self {
            Self::Decline(battle) | Self::Withdraw(battle) | Self::Confirm(battle) => Some(battle),
            Self::Result(result) => Some(&result.battle),
            _ => None,
        }
    }
}
