//! Wire types: never change a variant, only add one at the end.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    event::{DeviceKey, Digest},
    rules::armada::{
        entry::FleetEntry,
        game::{FleetId, Order, Report, Side, UnitId},
    },
    text::{Name, Note},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Action {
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
    /// A base or presence of the setup.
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
    /// It opens the assaulted site, if that is secret.
    Defend {
        fleet: FleetId,
        opening: Option<Opening>,
    },
    /// Battles count from 1, in the order of their assaults.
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
        account: BattleReport,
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
    /// With no openings, the signing device fills in those at `only`, or all that it can.
    Reveal {
        only: Option<Name>,
        openings: Vec<Opening>,
    },
    /// A move of the All-Out Offensive.
    Order(Order),
    Adjust {
        change: Adjustment,
        reason: Option<Note>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SiteKind {
    Base,
    Outpost,
}

/// What is built. The signing device hides a Rebel plan, unless the campaign has no secrets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SitePlan {
    Open(SiteKind),
    Hidden(SiteSecret),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SiteSecret {
    pub(super) commitment: Digest,
    /// The kind and the salt, in a sealed box for each device.
    pub(super) boxes: Vec<(DeviceKey, Vec<u8>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Opening {
    pub(super) location: Name,
    pub(super) kind: SiteKind,
    pub(super) salt: Digest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Token {
    Spynet,
    Spacers,
}

/// A battle's report.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BattleReport {
    pub(super) objective: Option<Name>,
    pub(super) report: Report,
    /// Each with its round, if that is given.
    pub(super) retreated: Vec<(UnitId, Option<u8>)>,
    pub(super) veterans: Vec<UnitId>,
    /// Destroyed in a Show of Force.
    pub(super) stations: u8,
}

/// A fleet's part of the Management Phase, carried out in the order of these fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Management {
    pub(super) fleet: FleetId,
    pub(super) build: Option<SitePlan>,
    /// The fleet as it shall be. A unit that keeps its label is the same unit.
    pub(super) list: Option<FleetEntry>,
    /// What the list leaves out, and cannot be stored, may be scrapped.
    pub(super) scrap: bool,
    pub(super) discard: Vec<Name>,
    pub(super) flagship: Option<Name>,
    pub(super) repair: Vec<Name>,
    pub(super) done: bool,
}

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
    /// A ruling on a site whose secret is lost.
    Site {
        location: Name,
        kind: SiteKind,
    },
}

impl SiteKind {
    pub(super) fn word(self) -> &'static str {
        ["base", "outpost"][self as usize]
    }
}

impl Token {
    pub(super) fn word(self) -> &'static str {
        ["Spynet", "Skilled Spacers"][self as usize]
    }
}

impl Management {
    /// Changes nothing.
    pub(super) fn of(fleet: FleetId) -> Self {
        let (build, list, scrap, discard, flagship, repair, done) = Default::default();
        Self { fleet, build, list, scrap, discard, flagship, repair, done }
    }
}
