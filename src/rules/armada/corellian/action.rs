//! The campaign's actions. These are wire types: never change a variant, only add one at the end.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{readings::Reading, settings::StrategicEffect};
use crate::{
    event::{DeviceKey, Digest},
    rules::Succession,
    rules::armada::{
        admission::FleetEntry,
        game::{FleetId, Order, Report, Side, UnitId},
    },
    text::{Name, Note},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Action {
    /// Enters a starting fleet. `extra` tells one player's fleets apart, from 0.
    Fleet {
        entry: FleetEntry,
        extra: u8,
        admiral: bool,
    },
    Withdraw {
        fleet: FleetId,
    },
    Admiral {
        step_down: bool,
    },
    /// Places a starting site.
    Site {
        location: Name,
        plan: SitePlan,
    },
    AllOut,
    /// Passes up the All-Out Offensive, or the Diplomat tokens that are left.
    Decline,
    Diplomat {
        location: Name,
    },
    Assault {
        fleet: FleetId,
        location: Name,
        special: bool,
    },
    /// Names the defender. If the assaulted site is secret, `opening` reveals it.
    Defend {
        fleet: FleetId,
        opening: Option<Opening>,
    },
    /// Picks a battle's objective. Battles count from 1, in the order of their assaults.
    Objective {
        battle: u8,
        objective: Name,
    },
    Spend {
        battle: u8,
        token: Token,
        count: u8,
    },
    Result {
        battle: u8,
        report: BattleReport,
    },
    Confirm {
        battle: u8,
    },
    Manage(Management),
    Retire {
        entry: FleetEntry,
        extra: u8,
    },
    Give {
        from: FleetId,
        to: FleetId,
        resources: u16,
    },
    /// An official ends the phase.
    Close,
    /// Reveals secret sites. With no openings, the signing device fills in those at `only`, or all
    /// that it can.
    Reveal {
        only: Option<Name>,
        openings: Vec<Opening>,
    },
    /// An order in the All-Out Offensive.
    Order(Order),
    Adjust {
        change: Adjustment,
        reason: Option<Note>,
    },
    Replace(Succession),
    /// Passes secrets on to the Rebel devices that lack them. With no boxes, the signing device
    /// fills them in.
    Share(Vec<SharedBox>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SiteKind {
    Base,
    Outpost,
}

/// What is to be built. The signing device hides a Rebel plan, unless the campaign has no secrets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SitePlan {
    Open(SiteKind),
    Hidden(SiteSecret),
}

/// A site's kind, hidden from all but the Rebels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SiteSecret {
    pub(super) commitment: Digest,
    /// The kind and the salt, in a sealed box for each device.
    pub(super) boxes: Vec<(DeviceKey, Vec<u8>)>,
}

/// A site's secret, sealed for a device that came later.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SharedBox {
    /// The commitment of the site's [`SiteSecret`].
    pub(super) commitment: Digest,
    pub(super) device: DeviceKey,
    pub(super) sealed: Vec<u8>,
}

/// What a [`SiteSecret`] committed to. Publishing it reveals the site.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Opening {
    pub(super) location: Name,
    pub(super) kind: SiteKind,
    pub(super) salt: Digest,
}

/// A kind of token that a team can spend in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Token {
    Spynet,
    Spacers,
}

/// The report of a campaign's battle: that of any game, and what only a campaign needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BattleReport {
    pub(super) objective: Option<Name>,
    pub(super) game: Report,
    /// The ships that retreated, each with its round if that is given.
    pub(super) retreated: Vec<(UnitId, Option<u8>)>,
    pub(super) veterans: Vec<UnitId>,
    /// How many stations were destroyed in a Show of Force.
    pub(super) stations: u8,
}

/// A fleet's part of the Management Phase, carried out in the order of these fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Management {
    pub(super) fleet: FleetId,
    pub(super) build: Option<SitePlan>,
    /// The fleet's new list. A unit that keeps its label is the same unit.
    pub(super) list: Option<FleetEntry>,
    /// Whether to scrap the cards that the list leaves out and that cannot be stored.
    pub(super) scrap: bool,
    pub(super) discard: Vec<Name>,
    pub(super) flagship: Option<Name>,
    pub(super) repair: Vec<Name>,
    pub(super) done: bool,
}

/// An official's correction to the state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Adjustment {
    Points {
        team: Side,
        points: i16,
    },
    Resources {
        fleet: FleetId,
        resources: i16,
    },
    Scar {
        unit: UnitId,
        scarred: bool,
    },
    /// Settles the kind of a site whose secret is lost.
    Site {
        location: Name,
        kind: SiteKind,
    },
    /// Puts a site on the map for nothing, in the place of any that is there.
    Build {
        location: Name,
        team: Side,
        kind: SiteKind,
    },
    Raze {
        location: Name,
    },
    Veteran {
        unit: UnitId,
        veteran: bool,
    },
    Eliminate {
        unit: UnitId,
    },
    /// Brings an eliminated unit back, scarred, with its upgrades and unique names.
    Restore {
        unit: UnitId,
    },
    /// Sets the refit points that a fleet has left this turn.
    RefitPoints {
        fleet: FleetId,
        points: u16,
    },
    /// Changes a reading of the rules, from the next turn on.
    Setting(Reading),
}

impl SiteKind {
    pub(super) const BOTH: [Self; 2] = [Self::Base, Self::Outpost];
}

impl SitePlan {
    /// The kind of site, unless it is hidden.
    pub(super) fn kind(&self) -> Option<SiteKind> {
        match self {
            Self::Open(kind) => Some(*kind),
            Self::Hidden(_) => None,
        }
    }
}

impl Token {
    pub(super) const BOTH: [Self; 2] = [Self::Spynet, Self::Spacers];

    /// The effect of the locations that give this token.
    pub(super) fn source(self) -> StrategicEffect {
        match self {
            Self::Spynet => StrategicEffect::Spynet,
            Self::Spacers => StrategicEffect::SkilledSpacers,
        }
    }
}

impl Management {
    /// Whether it says more than what is built and whether the fleet is done.
    pub(super) fn has_refit(&self) -> bool {
        *self != Self { build: self.build.clone(), done: self.done, ..Self::of(self.fleet) }
    }

    /// A part that changes nothing.
    pub(super) fn of(fleet: FleetId) -> Self {
        Self {
            fleet,
            build: None,
            list: None,
            scrap: false,
            discard: Vec::new(),
            flagship: None,
            repair: Vec::new(),
            done: false,
        }
    }
}
