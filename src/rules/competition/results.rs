//! Another program's results, as a file gave them.

use super::{Ending, PlayerStatus};
use crate::text::{Name, fold};

/// A tournament's results: the Swiss rounds in order, then the elimination rounds.
#[derive(Default)]
pub(crate) struct Results {
    /// The players whom the file lists apart from its games.
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) totals: Vec<Total>,
    pub(crate) rounds: Vec<(Stage, Vec<ImportedGame>)>,
    pub(crate) source: Source,
}

/// Which program wrote a file.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Source {
    #[default]
    Foreign,
    /// The file says how each game ended, and lists its entrants in rank order.
    Warlog { is_finished: bool },
}

/// What a file says of a player, apart from their games.
pub(crate) struct Entrant {
    pub(crate) name: Name,
    pub(crate) status: PlayerStatus,
    /// An official's changes to the points and the margin.
    pub(crate) adjustment: [i16; 2],
    pub(crate) club: Option<Name>,
}

/// The tournament points that a file gives a player for all the Swiss rounds.
pub(crate) struct Total {
    pub(crate) name: Name,
    pub(crate) points: i64,
}

/// What a file calls a round.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// The file does not name the round.
    Current,
    Numbered(u32),
    /// An elimination round, whose number programs do not agree on.
    Cut(String),
}

impl Stage {
    /// The elimination round that starts with this many players.
    pub(crate) fn top(players: u16) -> Self {
        Self::Cut(format!("top{players}"))
    }

    pub(crate) fn is_cut(&self) -> bool {
        matches!(self, Self::Cut(_))
    }
}

/// A game or a bye, as the file has it.
#[derive(Clone)]
pub(crate) struct ImportedGame {
    /// Where it is in the file, such as "row 7".
    pub(crate) place: String,
    pub(crate) first: Participant,
    /// The opponent, or `None` for a bye.
    pub(crate) second: Option<Participant>,
    /// The winner's seat, 0 or 1, if the file names a winner.
    pub(crate) winner: Option<usize>,
    /// How it ended, if the file says so in words.
    pub(crate) ending: Option<Ending>,
    /// How the file contradicts itself about this game.
    pub(crate) doubts: Vec<String>,
}

/// One player of a game, and what they scored.
#[derive(Clone)]
pub(crate) struct Participant {
    pub(crate) name: Name,
    pub(crate) score: Option<u16>,
    /// Tournament points.
    pub(crate) points: Option<u16>,
}

impl ImportedGame {
    pub(crate) fn new(place: String, first: Participant, second: Option<Participant>) -> Self {
        Self { place, first, second, winner: None, ending: None, doubts: Vec::new() }
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = &Participant> {
        [&self.first].into_iter().chain(&self.second)
    }

    pub(crate) fn seat_of(&self, name: &str) -> Option<usize> {
        self.sides().position(|side| fold(&side.name) == fold(name))
    }
}
