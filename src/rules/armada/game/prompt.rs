//! What the forms offer for each argument of a game's actions.

use super::{Battle, Format, Side, UnitStatus};
use crate::{
    event::Actor,
    history::Roster,
    rules::{Prompt, Question, armada::fleet::Size},
};

impl Battle {
    pub(crate) fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt> {
        let admirals = self.admirals().map(|player| roster.name(player));
        let is_own = |piece| question.actor == Actor::Player(self.id(piece).fleet.player);
        let own = |status| self.living(roster, |at| is_own(at) && self.pieces[at].status == status);
        let is_ready = |piece| {
            is_own(piece)
                && self.pieces[piece].status == UnitStatus::InPlay
                && !self.round.activated.contains(&piece)
        };
        let is_ship = |piece| self.unit(piece).is_ship();
        Some(match (question.verb, question.argument) {
            (_, "pledge" | "secret") => Prompt::NOTHING,
            (_, "at") if self.format != Format::AllOut => Prompt::NOTHING,
            ("coin" | "first" | "tokens" | "bonus" | "adjust", "name")
            | (_, "wiped" | "concede" | "winner") => Prompt::choices(admirals),
            ("result", "tokens" | "bonus" | "score") => Prompt::amounts(admirals),
            ("objective", "name") => {
                Prompt::choices(self.offered_objectives().iter().map(|objective| &objective.name))
            }
            ("target", _) => {
                let Actor::Player(player) = question.actor else { return None };
                let enemies = self.fleets_of(self.side_of(player).map(Side::other)?);
                Prompt::choices(enemies.map(|enemy| self.members[enemy].id.name(roster)))
            }
            ("reserve" | "deploy", "units") => Prompt::several(own(UnitStatus::Undeployed)),
            (_, "token") => {
                let Actor::Player(player) = question.actor else { return None };
                let own = (1..)
                    .zip(&self.placed_tokens)
                    .filter(|(_, (side, _))| self.side_of(player) == Some(*side));
                Prompt::choices(own.map(|(number, _): (usize, _)| number))
            }
            ("reinforce", "units") => Prompt::several(own(UnitStatus::Reserve)),
            ("activate", "units") => Prompt::several(self.living(roster, is_ready)),
            ("command" | "lend", "units") => {
                Prompt::several(self.living(roster, |at| is_ready(at) && !is_ship(at)))
            }
            ("destroy", _) | (_, "lost" | "on") => Prompt::several(self.living(roster, |_| true)),
            (_, "overlaps" | "squadrons") => {
                Prompt::several(self.living(roster, |at| !is_ship(at)))
            }
            (_, "ship" | "crippled") => {
                Prompt::choices(self.living(roster, |at| self.size(at) == Some(Size::Huge)))
            }
            _ => return None,
        })
    }

    /// The names of the units that are not destroyed.
    pub(crate) fn survivors(&self, roster: &Roster, only_ships: bool) -> Vec<String> {
        self.living(roster, |piece| !only_ships || self.unit(piece).is_ship())
    }

    fn living(&self, roster: &Roster, fits: impl Fn(usize) -> bool) -> Vec<String> {
        let pieces =
            (0..self.pieces.len()).filter(|&at| self.pieces[at].status != UnitStatus::Destroyed);
        pieces.filter(|&at| fits(at)).map(|at| self.unit_name(at, roster)).collect()
    }
}
