//! What the forms offer for each parameter of a game's verbs.

use super::{Battle, Format, Stage, UnitStatus, verbs::*};
use crate::{
    event::Actor,
    history::Roster,
    rules::{Candidate, Prompt, Question, Verb, armada::fleet::Size},
};

impl Battle {
    pub(crate) fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt> {
        let admirals = self.admirals().map(|player| roster.name(player));
        let player = match question.actor {
            Actor::Player(player) => Some(player),
            Actor::Official => None,
        };
        let units = |fits: &dyn Fn(usize) -> bool| self.prompt_units(roster, fits);
        let is_actors = |piece, status| {
            player == Some(self.id(piece).fleet.player) && self.pieces[piece].status == status
        };
        let is_ready =
            |piece| is_actors(piece, UnitStatus::InPlay) && !self.round.activated.contains(&piece);
        let is_squadron = |piece| !self.is_ship(piece);
        Some(match question.param {
            PLEDGE | SECRET => Prompt::NOTHING,
            POSITION if self.format != Format::AllOut => Prompt::NOTHING,
            PLAYER_WORDS if question.verb == TARGET => {
                let enemies = self.fleets_of(self.side_of(player?)?.other());
                Prompt::choices(enemies.map(|enemy| self.members[enemy].id.name(roster)))
            }
            WINNER if self.first.is_some() => Prompt::NOTHING,
            OVERRULE if self.members.len() == 2 => Prompt::NOTHING,
            PLAYER | PLAYER_WORDS | WIPED | CONCEDE | WINNER => Prompt::choices(admirals),
            TOKEN_TOTALS | BONUS_TOTALS | SCORES => Prompt::amounts(admirals),
            OBJECTIVE_NAME => {
                Prompt::choices(self.offered_objectives().iter().map(|objective| &objective.name))
            }
            ARRIVAL_TOKEN | MOVED_TOKEN => {
                let side = self.side_of(player?);
                Prompt::choices(side.into_iter().flat_map(|side| self.token_numbers(side)))
            }
            UNITS => match question.verb {
                RESERVE | DEPLOY => units(&|piece| is_actors(piece, UnitStatus::Undeployed)),
                REINFORCE => units(&|piece| is_actors(piece, UnitStatus::Reserve)),
                COMMAND | LEND => units(&|piece| is_ready(piece) && is_squadron(piece)),
                _ => units(&is_ready),
            },
            DESTROYED | LOST | ON => units(&|_| true),
            OVERLAPS | SQUADRONS => units(&is_squadron),
            SHIP | CRIPPLED => units(&|piece| self.size(piece) == Some(Size::Huge)),
            _ => return None,
        })
    }

    /// Offers the ships that are not destroyed.
    pub(crate) fn prompt_ships(&self, roster: &Roster) -> Prompt {
        self.prompt_units(roster, |piece| self.is_ship(piece))
    }

    /// Offers each unit that is not destroyed, if its index `fits`.
    pub(crate) fn prompt_units(&self, roster: &Roster, fits: impl Fn(usize) -> bool) -> Prompt {
        let is_offered =
            |&piece: &usize| self.pieces[piece].status != UnitStatus::Destroyed && fits(piece);
        let pieces = (0..self.pieces.len()).filter(is_offered);
        let candidate = |piece| {
            Candidate::new(self.unit_name(piece, roster), &*self.unit(piece).label)
                .under(self.fleet_name(self.pieces[piece].member, roster))
        };
        Prompt::Choices(pieces.map(candidate).collect())
    }

    /// The verbs that `actor` could use at this stage, even if no offer has them.
    pub(crate) fn other_verbs(&self, actor: Actor) -> Vec<Verb> {
        let (anyones, players): (&[Verb], &[Verb]) = match self.stage {
            Stage::Over => (&[], &[]),
            Stage::Coin => (&[COIN, RESULT], &[FLIP]),
            Stage::Initiative => (&[RESULT], &[FIRST]),
            Stage::Deployment => (&[RESULT], &[DEPLOY, RESERVE, RESOLVE]),
            Stage::Rounds => (
                &[DESTROY, CRIPPLE, TOKENS, BONUS, END_ROUND, RESULT],
                &[ACTIVATE, COMMAND, REINFORCE, RESOLVE],
            ),
            Stage::Finished => (&[DESTROY, CRIPPLE, TOKENS, BONUS, RESULT], &[]),
            _ => (&[RESULT], &[]),
        };
        match actor {
            Actor::Official => anyones.into(),
            Actor::Player(player) if self.side_of(player).is_some() => [anyones, players].concat(),
            Actor::Player(_) => Vec::new(),
        }
    }
}
