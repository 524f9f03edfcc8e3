//! What is recorded in a tournament. These are wire types: only add variants, at the end.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Arrangement,
    closed_lists::{ClosedList, ListKey},
};
use crate::{
    event::PlayerId,
    history::Roster,
    rules::{
        armada::{
            admission::FleetEntry,
            game::{Order, Side},
        },
        competition::{Ending, PlayerStatus},
    },
    text::Note,
};

/// One thing that is recorded. Tables are numbered from 1, in the round under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Action {
    /// Begins a round. It names its tables, so that correcting a result never changes them.
    Pair {
        tables: Vec<Seating>,
        how: PairingMethod,
        elimination: bool,
    },
    /// Asks the signing device for a `Pair` drawn from the seal. With a size, it begins the cut.
    Draw {
        cut: Option<u16>,
    },
    /// Adds a table, for late arrivals. A player with a bye gives it up.
    Seat(Seating),
    Result {
        table: u16,
        slip: Slip,
    },
    Confirm {
        table: u16,
    },
    Order {
        table: u16,
        order: Order,
    },
    Fleet(FleetEntry),
    Status {
        player: PlayerId,
        status: PlayerStatus,
        reason: Option<Note>,
    },
    EarnedBye {
        player: PlayerId,
        round: u32,
    },
    Adjust {
        player: PlayerId,
        points: i16,
        margin: i16,
        reason: Option<Note>,
    },
    /// Points out a fault in imported results, for the audit.
    Flag {
        kind: ImportFault,
        note: Note,
    },
    Finish,
    /// Begins an elimination round that is paired by hand with other players than were `due` in it.
    PairAgainstRanking {
        tables: Vec<Seating>,
        due: Vec<PlayerId>,
    },
    /// Annuls the elimination rounds from `round` on, and begins another in their place. With no
    /// tables, it asks the signing device for them.
    PairAgain {
        round: u32,
        tables: Vec<Seating>,
    },
    /// Accepts a round as it was paired, although these players are due in it. With none, it asks
    /// the signing device for them.
    LetStand {
        round: u32,
        due: Vec<PlayerId>,
    },
    Arrange(Arrangement),
    /// Gives each of two players, who are named with their tables, the other's seat.
    Swap([(PlayerId, u16); 2]),
    /// Fixes a player's table, and moves their game of this round there.
    MoveTable {
        player: PlayerId,
        from: u16,
        to: u16,
    },
    /// Enters a list that only its owner and the officials can read.
    ClosedFleet(Arc<ClosedList>),
    /// Gives the keys of closed lists. With none, it asks the signing device for those that it has.
    OpenLists(Vec<(PlayerId, ListKey)>),
}

/// The players at one table. With no second player, it is a bye.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Seating(pub(crate) PlayerId, pub(crate) Option<PlayerId>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum PairingMethod {
    Drawn,
    ByHand,
    /// Another program paired the round, and its faults are kept.
    Imported,
}

/// A game's result. Its sides are the table's players, in the order of the pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Slip {
    pub(crate) scores: [u16; 2],
    /// The winner need not have the higher score: a player with no ships loses even when ahead.
    /// In a double loss it is always the first side, and means nothing.
    pub(crate) winner: Side,
    pub(crate) ending: Ending,
    /// The tournament points that another program gave.
    pub(crate) claimed: Option<[u8; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ImportFault {
    /// A row disagrees with its opponent's.
    Mismatch,
    Misscored,
}

impl Slip {
    pub(super) const DOUBLE_LOSS: Self =
        Self { scores: [0; 2], winner: Side::A, ending: Ending::DoubleLoss, claimed: None };

    pub(super) fn no_show(winner: Side) -> Self {
        Self { winner, ending: Ending::NoShow, ..Self::DOUBLE_LOSS }
    }

    /// The winner's side, and then the loser's.
    pub(super) fn winner_and_loser(self) -> [Side; 2] {
        [self.winner, self.winner.other()]
    }

    /// The winner's score, and then the loser's.
    pub(super) fn scores_winner_first(self) -> [u16; 2] {
        self.winner_and_loser().map(|side| self.scores[side])
    }

    /// The scores, if a game was played.
    pub(super) fn real_scores(self) -> Option<[u16; 2]> {
        self.ending.has_scores().then_some(self.scores)
    }

    /// A game that was not played has only one slip, so that two reports of it agree.
    pub(super) fn is_well_formed(self) -> bool {
        self.ending.has_scores()
            || (self.scores == [0; 2] && (self.ending == Ending::NoShow || self.winner == Side::A))
    }
}

impl Seating {
    pub(crate) fn players(self) -> impl Iterator<Item = PlayerId> {
        [self.0].into_iter().chain(self.1)
    }

    pub(crate) fn is_bye(self) -> bool {
        self.1.is_none()
    }

    /// The same players in the order of their ids, so that two seatings of them are equal.
    pub(super) fn sorted(self) -> Self {
        match self {
            Self(first, Some(second)) if second < first => Self(second, Some(first)),
            _ => self,
        }
    }

    /// Such as "Ann against Bo".
    pub(crate) fn describe(self, roster: &Roster) -> String {
        match self {
            Self(first, Some(second)) => {
                format!("{} against {}", roster.name(first), roster.name(second))
            }
            Self(only, None) => format!("{} has a bye", roster.name(only)),
        }
    }

    pub(crate) fn side_of(self, player: PlayerId) -> Option<Side> {
        self.players().zip(Side::BOTH).find(|(seated, _)| *seated == player).map(|(_, side)| side)
    }

    pub(crate) fn player(self, side: Side) -> Option<PlayerId> {
        [Some(self.0), self.1][side]
    }
}

impl ImportFault {
    pub(super) fn word(self) -> &'static str {
        ["mismatch", "misscored"][self as usize]
    }
}
