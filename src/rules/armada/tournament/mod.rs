//! The `tournament` ruleset: Swiss rounds of Armada, and an optional elimination cut.

mod action;
mod competition;
mod decide;
mod draw;
mod findings;
#[cfg(test)]
mod golden;
mod import;
mod matching;
mod offers;
mod picture;
mod present;
mod prompt;
mod read;
mod read_slip;
mod settings;
mod standings;
mod state;
mod verbs;
mod violation;
mod write;

use action::{Action, Ending, ImportFault, PairingMethod, Seating, Slip};
use settings::Settings;

use state::Effect;
pub(crate) use state::Tournament;
use violation::Violation;

use super::game::{Battle, Side};
use crate::{
    error::{Refusal, Result},
    event::{Actor, EventId, PlayerId, Secrets, Step},
    history::Roster,
    rules::{
        ActionInput, ActionKind, Config, ConflictKey, Context, Notation, ParseContext, Prompt,
        Question, Rules, Verb, competition::PlayerStatus,
    },
};

impl Rules for Tournament {
    const NAME: &'static str = "tournament";
    type Settings = Settings;
    type Action = Action;
    type Effect = Effect;
    type Violation = Violation;

    fn start(settings: Settings, campaign: EventId) -> Option<Self> {
        settings.check().ok().map(|()| Self::new(settings, campaign))
    }

    fn decide(&self, context: &Context, action: &Action) -> Result<Vec<Effect>, Violation> {
        self.decide_action(context, action)
    }

    fn apply(&mut self, effect: &Effect) {
        self.change(effect);
    }

    /// A step is the round, then the table, then the step of its game. An action with no step holds
    /// whenever it arrives.
    fn step(&self, _: Actor, action: &Action) -> Step {
        let round = self.paired();
        Step(match action {
            Action::Pair { .. } | Action::Draw { .. } | Action::Seat(_) | Action::Finish => {
                vec![round]
            }
            Action::Result { table, .. } | Action::Confirm { table } => {
                vec![round, (*table).into()]
            }
            Action::Order { table, order } => {
                let within =
                    self.battle_at(*table).map(|battle| battle.step(order)).unwrap_or_default();
                [vec![round, (*table).into()], within].concat()
            }
            _ => Vec::new(),
        })
    }

    /// A table's step lasts as long as its round, so that the same slip again is only a duplicate.
    fn has_passed(&self, step: &Step) -> bool {
        match &step.0[..] {
            [] => false,
            [round, ..] if *round != self.paired() || self.finished => {
                *round < self.paired() || self.finished
            }
            [_, table, within @ ..] if !within.is_empty() => {
                let table = u16::try_from(*table).ok().and_then(|table| self.table(table));
                table.is_some_and(|table| {
                    table.slip.is_some()
                        || table.battle.as_ref().is_some_and(|battle| battle.has_passed(within))
                })
            }
            _ => false,
        }
    }

    /// Whatever happens at a table answers the event that seated it, and so cannot come before that.
    fn answers(&self, action: &Action) -> Option<EventId> {
        match action {
            Action::Result { table, .. } | Action::Order { table, .. } => {
                self.table(*table).map(|table| table.seated_by)
            }
            _ => None,
        }
    }

    fn kind(&self, action: &Action) -> ActionKind {
        match action {
            Action::Result { .. } => ActionKind::Report,
            Action::Confirm { .. } => ActionKind::Confirm,
            Action::Order { order, .. } if order.action_kind() == ActionKind::Toss => {
                ActionKind::Toss
            }
            _ => ActionKind::Plain,
        }
    }

    fn sides(&self, step: &Step) -> Option<[PlayerId; 2]> {
        let Seating(first, second) = self.table(u16::try_from(*step.0.get(1)?).ok()?)?.seating;
        Some([first, second?])
    }

    fn conflict_keys(&self, actor: Actor, step: &Step, action: &Action) -> Vec<ConflictKey> {
        let round = step.0.first().copied().unwrap_or(0);
        let in_round = ConflictKey::among("rounds", round);
        let game = |table: &u16| format!("table {round} {table}");

        match action {
            Action::Pair { .. } | Action::Draw { .. } | Action::Finish => {
                vec![ConflictKey::exclusive("rounds")]
            }
            Action::Seat(_) => vec![in_round, ConflictKey::exclusive("seating")],
            Action::Result { table, .. } | Action::Confirm { table } => {
                vec![in_round, ConflictKey::exclusive(game(table))]
            }
            Action::Order { table, order } => [
                order.conflict_keys(&game(table), actor, step),
                vec![in_round, ConflictKey::among("lists", 1)],
            ]
            .concat(),
            Action::Fleet(entry) => {
                vec![
                    ConflictKey::among("lists", 0),
                    ConflictKey::exclusive(format!("list {}", entry.player)),
                ]
            }
            Action::Status { player, .. } => {
                vec![ConflictKey::exclusive(format!("status {player}"))]
            }
            Action::EarnedBye { .. } | Action::Adjust { .. } | Action::Flag { .. } => Vec::new(),
        }
    }

    /// A round has ended once all its results are in.
    fn round(&self) -> u32 {
        let is_complete = self.rounds.last().is_some_and(|round| round.is_complete());
        self.paired() + u32::from(is_complete && !self.has_ended())
    }

    fn is_over(&self) -> bool {
        self.has_ended()
    }

    fn scoreboard(&self) -> Vec<String> {
        self.scoreboard_lines()
    }
}

impl Notation for Tournament {
    fn configure(configs: &[Config]) -> Result<Settings> {
        Settings::configure(configs)
    }

    fn schemas() -> [schemars::Schema; 2] {
        crate::rules::schemas_of::<settings::TournamentConfig, present::TournamentState>()
    }

    fn verbs(&self) -> Vec<Verb> {
        verbs::all()
    }

    fn parse_words(&self, words: &[String]) -> Result<ActionInput, Refusal> {
        read::parse(words)
    }

    fn read(&self, input: &ActionInput, context: &ParseContext) -> Result<Action, Refusal> {
        read::Reader { tournament: self, input, context }.action()
    }

    fn needs_seal(&self, action: &Action) -> bool {
        matches!(
            action,
            Action::Draw { .. }
                | Action::Pair { how: PairingMethod::Drawn | PairingMethod::ByHand, .. }
        )
    }

    fn complete(
        &self,
        context: &Context,
        action: Action,
        secrets: &Secrets,
        roster: &Roster,
    ) -> Result<Action, Violation> {
        Ok(match action {
            Action::Draw { cut } => self.draw(cut, secrets.last_seal(), roster)?,
            Action::Order { table, order } => Action::Order {
                table,
                order: self.battle_at(table)?.complete(context.actor, order, secrets),
            },
            other => other,
        })
    }

    fn write(&self, action: &Action, roster: &Roster) -> ActionInput {
        write::write(action, roster)
    }

    fn place(&self, step: &Step) -> String {
        match &step.0[..] {
            [] => "any time".into(),
            [round] => format!("round:{}/pairing", round.saturating_add(1)),
            [round, table] => format!("round:{round}/table:{table}"),
            [round, table, within @ ..] => {
                format!("round:{round}/table:{table}/{}", Battle::place(within))
            }
        }
    }

    fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt> {
        prompt::prompt(self, question, roster)
    }
}
