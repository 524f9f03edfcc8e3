//! Actions as text.

use super::{Action, Ending, PairingMethod, PlayerStatus, Seating, Side, Slip};
use crate::{
    event::PlayerId,
    history::Roster,
    rules::{armada::game, syntax::Words},
};

pub(super) fn spell(action: &Action, roster: &Roster) -> Words {
    let name = |player: &PlayerId| roster.name(*player);
    match action {
        Action::Pair { tables, how, elimination } => {
            let seat = |words: Words, Seating(first, second): &Seating| match second {
                Some(second) => words.flag("table", [name(first)]).word(name(second)),
                None => words.flag("bye", [name(first)]),
            };
            tables.iter().fold(
                Words::new("pair")
                    .switch("elimination", *elimination)
                    .switch("imported", *how == PairingMethod::Imported),
                seat,
            )
        }
        Action::Draw { cut: None } => Words::new("pair"),
        Action::Draw { cut: Some(size) } => Words::new("cut").word(size),
        Action::Seat(Seating(first, None)) => {
            Words::new("seat").switch("bye", true).word(name(first))
        }
        Action::Seat(Seating(first, Some(second))) => {
            Words::new("seat").word(name(first)).word(name(second))
        }
        Action::Result { table, slip } => slip.spell(Words::new("result").word(table)),
        Action::Confirm { table } => Words::new("confirm").word(table),
        Action::Order { table, order } => game::spell(order, None, roster).flag("table", [table]),
        Action::Fleet(entry) => entry.spell(Words::new("fleet"), roster),
        Action::Status { player, status, reason } => {
            let verb = match status {
                PlayerStatus::Playing => "rejoin",
                PlayerStatus::Dropped => "drop",
                PlayerStatus::Disqualified => "disqualify",
            };
            Words::new(verb).flag("reason", reason).word(name(player))
        }
        Action::EarnedBye { player, round } => {
            Words::new("bye").flag("round", [round]).word(name(player))
        }
        Action::Adjust { player, points, margin, reason } => Words::new("adjust")
            .flag("points", [points])
            .flag("margin", [margin])
            .flag("reason", reason)
            .word(name(player)),
        Action::Flag { kind, note } => Words::new("flag").word(kind.word()).word(note),
        Action::Finish => Words::new("finish"),
    }
}

impl Slip {
    /// The action does not hold the players, so it calls them by their place in the pairing.
    fn spell(&self, words: Words) -> Words {
        let (words, listed) =
            (words.word(self.scores[0]).word(self.scores[1]), |side: Side| LISTED[side]);
        let words = match self.ending {
            Ending::Concession => words.flag("concede", [listed(self.winner.other())]),
            Ending::MutualDestruction => {
                words.flag("wiped", LISTED).flag("winner", [listed(self.winner)])
            }
            Ending::Played if self.scores[self.winner] > self.scores[self.winner.other()] => words,
            Ending::Played => words.flag("winner", [listed(self.winner)]),
        };
        self.claimed.iter().fold(words, |words, [a, b]| words.flag("claimed", [a]).word(b))
    }
}

/// A table's two players, in the order of the pairing.
pub(super) const LISTED: [&str; 2] = ["left", "right"];
