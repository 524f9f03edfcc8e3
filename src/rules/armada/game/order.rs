//! What players record during a game. These are wire types: only add variants, at the end.

use serde::{Deserialize, Serialize};

use crate::{
    event::{Digest, PlayerId},
    history::Roster,
    rules::armada::fleet::Objective,
    text::Name,
};

/// Identifies a fleet by its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct FleetId {
    pub(crate) player: PlayerId,
    /// Which of the player's fleets it is, from 0. Most players have only one.
    pub(crate) extra: u8,
}

/// Identifies a ship or a squadron by its fleet, and its label there.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct UnitId {
    pub(crate) fleet: FleetId,
    pub(crate) label: Name,
}

/// A point on the table, in millimetres from a corner of the assaulting team's edge: first along
/// that edge, then away from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Position(pub(crate) u16, pub(crate) u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Obstacle {
    Asteroid,
    Debris,
    Station,
    Dust,
}

/// One thing that is recorded in a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Order {
    pub(crate) kind: OrderKind,
    /// The card whose effect bends the rules here.
    pub(crate) card: Option<Name>,
}

/// What an [`Order`] does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum OrderKind {
    /// Reports the toss of a real coin, whose winner chooses who is first.
    Coin {
        winner: PlayerId,
    },
    /// Begins a fair flip between devices. It holds `None` until the signing device fills it in.
    Flip(Option<Commitment>),
    /// Shows a flip's secret. It holds `None` until the signing device fills it in.
    Reveal(Option<Digest>),
    First {
        player: PlayerId,
    },
    /// Declares the All-Out Offensive.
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
    /// Brings in reserves at a victory token. Tokens are numbered from 1, as they were placed.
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

/// One side's commitment to its secret in a fair flip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Commitment {
    /// The device works its secret out again from this.
    pub(crate) nonce: Digest,
    pub(crate) hash: Digest,
}

/// A game's result, as far as the record does not show it yet. A player stands for their side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) lost: Vec<UnitId>,
    pub(crate) crippled: Vec<UnitId>,
    /// Sides that lost every ship.
    pub(crate) wiped: Vec<PlayerId>,
    /// Each side's total of victory tokens. `bonus` and `scores` are totals too.
    pub(crate) tokens: Vec<(PlayerId, u16)>,
    pub(crate) bonus: Vec<(PlayerId, u16)>,
    pub(crate) scores: Vec<(PlayerId, u16)>,
    pub(crate) conceded: Option<PlayerId>,
    /// Who is said to have won. It decides nothing, and must match the rest.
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

    /// The owner's name, with a number for a further fleet: `alice`, `alice 2`.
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

impl From<Position> for [u16; 2] {
    fn from(Position(along, across): Position) -> Self {
        [along, across]
    }
}

impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}
