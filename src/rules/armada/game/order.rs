//! What players record during a game. These are wire types: only add variants, at the end.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::{
    event::{Digest, PlayerId},
    history::Roster,
    rules::armada::fleet::Objective,
    text::Name,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct FleetId {
    pub(crate) player: PlayerId,
    /// Above 0 only where one person runs several fleets.
    pub(crate) extra: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct UnitId {
    pub(crate) fleet: FleetId,
    pub(crate) label: Name,
}

/// Millimetres from a corner of the assaulting team's edge: along it, and away from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Position(pub(crate) u16, pub(crate) u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub(crate) enum Obstacle {
    Asteroid,
    Debris,
    Station,
    Dust,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Order {
    pub(crate) kind: OrderKind,
    /// The card whose effect bends the rules here.
    pub(crate) card: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]

pub(crate) enum OrderKind {
    /// A real coin: its winner chooses who is first.
    Coin {
        winner: PlayerId,
    },
    /// `None`, here and in `Reveal`, until the signing device fills it in.
    Flip(Option<Commitment>),
    Reveal(Option<Digest>),
    First {
        player: PlayerId,
    },
    /// The All-Out Offensive.
    Declare,
    Objective(Objective),
    Obstacle {
        kind: Obstacle,
        at: Option<Position>,
    },
    PlaceToken {
        at: Option<Position>,
    },
    Reserve {
        units: Vec<UnitId>,
    },
    Deploy {
        units: Vec<UnitId>,
        at: Option<Position>,
    },
    Target {
        opponent: FleetId,
    },
    /// Tokens count from 1, in the order of their placing.
    Reinforce {
        units: Vec<UnitId>,
        token: Option<u8>,
        at: Option<Position>,
        overlaps: Vec<UnitId>,
    },
    MoveToken {
        token: u8,
        to: Option<Position>,
    },
    Hold,
    Place {
        units: Vec<UnitId>,
    },
    Activate {
        units: Vec<UnitId>,
        overrule: bool,
    },
    Pass,
    Command {
        units: Vec<UnitId>,
    },
    Resolve {
        card: Name,
        when: Option<Name>,
        on: Vec<UnitId>,
    },
    Destroy {
        units: Vec<UnitId>,
    },
    Cripple {
        ship: UnitId,
        repaired: bool,
    },
    Tokens {
        player: PlayerId,
        change: i16,
    },
    Bonus {
        player: PlayerId,
        change: i16,
    },
    Skip {
        whole_setup: bool,
    },
    EndRound,
    Result(Report),
    Confirm,
}

/// One side's part of a fair flip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Commitment {
    /// The device works its secret out again from this.
    pub(crate) nonce: Digest,
    pub(crate) commitment: Digest,
}

/// What the record does not show yet. A player stands for their side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) lost: Vec<UnitId>,
    pub(crate) crippled: Vec<UnitId>,
    /// Sides that lost every ship.
    pub(crate) wiped: Vec<PlayerId>,
    /// Totals, here and in the next two.
    pub(crate) tokens: Vec<(PlayerId, u16)>,
    pub(crate) bonus: Vec<(PlayerId, u16)>,
    pub(crate) scores: Vec<(PlayerId, u16)>,
    pub(crate) conceded: Option<PlayerId>,
    /// Only a check on the rest.
    pub(crate) winner: Option<PlayerId>,
}

impl From<OrderKind> for Order {
    fn from(kind: OrderKind) -> Self {
        Self { kind, card: None }
    }
}

impl FleetId {
    pub(crate) fn of(player: PlayerId) -> Self {
        Self { player, extra: 0 }
    }

    /// `alice`, and `alice 2` for her second.
    pub(crate) fn name(self, roster: &Roster) -> String {
        match self.extra {
            0 => roster.name(self.player),
            extra => format!("{} {}", roster.name(self.player), u32::from(extra) + 1),
        }
    }
}

impl Obstacle {
    pub(super) fn word(self) -> &'static str {
        ["asteroid", "debris", "station", "dust"][self as usize]
    }
}

impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}
