//! Each way in which an order can break the rules.

use std::ops::RangeInclusive;

use super::{
    Battle, FleetId, MemberIndex, PieceIndex, Side, UnitStatus,
    order::{Obstacle, Position},
    score::{Outcome, Score},
};
use crate::{event::PlayerId, text::Name};

/// An order that a battle did not take.
#[derive(Debug)]
pub(crate) struct RefusedOrder {
    pub(super) violation: Violation,
    /// The battle at the point where the order broke the rule.
    pub(super) battle: Box<Battle>,
}

impl RefusedOrder {
    /// Whether the order was a result with equal scores, and nobody is known to be second.
    pub(crate) fn is_undecided_tie(&self) -> bool {
        matches!(self.violation, Violation::UndecidedTie)
    }
}

/// A broken rule of the game.
#[derive(Debug)]
pub(super) enum Violation {
    // Any order.
    GameOver,
    NotNow,
    PlayersOnly,
    NotPlaying(PlayerId),
    AdmiralDecides(PlayerId),
    OtherSidesTurn(Side),
    NotAwaited(PlayerId),
    NoUnit,
    UnknownUnit(Name),
    NamedTwice(PieceIndex),
    WrongStatus { piece: PieceIndex, wanted: UnitStatus },
    NotYourUnit(PieceIndex),

    // Initiative and setup.
    NoTie { cheaper: Side },
    FalseReveal,
    NotTheChooser { chooser: Side },
    ObjectiveInAllOut,
    FirstPlayerChooses,
    NotOffered(Name),
    NoSuchObstacle(Obstacle),
    DeployCount,
    ShipFirst(MemberIndex),

    // Positions.
    NoPositions,
    OffTheTable(Position),
    OutsideSetupArea(Position),
    NearEdge(Position),
    TooClose { position: Position, other: Position, distance: usize },
    TooFar { position: Position, token: Position },
    OutsideZone { position: Position, zone: RangeInclusive<u16> },

    // Reserves and reinforcements.
    ReserveShips(MemberIndex),
    TooManySquadrons { most: usize },
    NotAnOpponent { named: FleetId, enemy: Side },
    NotRoundStart,
    AlreadyChose,
    NotYourToken(Side),
    TokenInUse { number: usize },
    NotOneShip,
    AssaultFirst,
    PlayerOut(MemberIndex),
    OverlapsShip(PieceIndex),
    OverlapFirst,
    OpponentPlaces,
    NotOverlapped(PieceIndex),

    // Activations.
    AlreadyActivated(PieceIndex),
    ActivationCount,
    ShipsFirst,
    NothingToOverrule,
    NoPassToken(Side),
    PassTwice,
    NotLent(PieceIndex),
    NoCommand,
    FirstResolvesFirst { timing: Name },
    OutsideOwnFleet { card: Name, piece: PieceIndex, fleet: MemberIndex },
    OutsideTarget { card: Name, piece: PieceIndex, target: MemberIndex },
    RoundUnfinished,

    // The score.
    NotHuge(PieceIndex),
    ObjectivePointsInAllOut,
    BelowZero,
    TokensNeedObjective,
    NoTokenValue { objective: Name },
    TwoTotals(Side),
    ScoreTooLow { side: Side, stated: u32, recorded: Score },
    UndecidedTie,
    WrongWinner(Outcome),
}
