//! A campaign of your own: territories, counters and units for any game, played from a
//! [`Definition`].

mod action;
mod adjust;
mod battles;
mod conflict_keys;
mod definition;
mod describe;
mod doubts;
mod economy;
mod editor;
mod effect;
mod entry;
mod explain;
#[cfg(test)]
mod golden;
mod json;
mod members;
mod narrate;
mod notation;
mod offers;
mod picture;
mod present;
mod prompt;
mod random_play;
mod read;
mod read_adjustment;
mod read_battle;
mod round;
mod scoreboard;
mod state;
mod verbs;
mod view;
mod violation;
mod wording;
mod write;

use action::{Action, BattleId};
use definition::Definition;
use effect::Effect;
use state::BattleStatus;
pub(crate) use state::Custom;
use violation::Violation;

use super::{ActionKind, ConflictKey, Context, Rules};
use crate::event::{Actor, EventId, PlayerId, Step};

/// What an action does, or the rule that it breaks.
type Decision = Result<Vec<Effect>, Violation>;

impl Rules for Custom {
    const NAME: &'static str = "custom";
    /// The rules that all games share, such as take-backs, need version 2.
    const LATEST_VERSION: u32 = 2;
    type Settings = Definition;
    type Action = Action;
    type Effect = Effect;
    type Violation = Violation;

    fn start(definition: Definition, _: EventId) -> Option<Self> {
        definition.check().ok()?;
        Some(Self::new(definition))
    }

    fn decide(&self, context: &Context, action: &Action) -> Decision {
        let Context { actor, event, .. } = *context;
        let player = || match actor {
            Actor::Player(player) => Ok(player),
            Actor::Official => Err(Violation::PlayersOnly),
        };
        match action {
            Action::Note(_) => Ok(Vec::new()),
            _ if self.is_over() => Err(Violation::GameOver),
            _ if action.is_for_officials() && actor != Actor::Official => {
                Err(Violation::OfficialsOnly)
            }
            Action::Enlist { team, home } => {
                self.enlist(context, player()?, team.as_ref(), home.as_ref())
            }
            Action::Leave { player } => self.leave(actor, *player),
            Action::Replace(succession) => self.replace(context, *succession),
            Action::Start => self.begin(),
            Action::EndRound { is_last } => self.end_round(*is_last),
            Action::Challenge { defender, at } => {
                self.challenge([player()?, *defender], at.as_ref(), event)
            }
            Action::Claim { at } => self.claim(player()?, at, event),
            Action::Decline(battle) => self.call_off(actor, battle, battle.defender),
            Action::Withdraw(battle) => self.call_off(actor, battle, battle.attacker),
            Action::Result(result) => self.end_battle(result),
            Action::Confirm(_) => Err(Violation::NoBattle),
            Action::Recruit { .. }
            | Action::Repair { .. }
            | Action::Retire { .. }
            | Action::Spend { .. }
            | Action::Give { .. } => self.manage(player()?, action),
            Action::Propose(adjustment) => self.propose(player()?, adjustment),
            Action::Accept { proposer, adjustment } => self.accept(actor, *proposer, adjustment),
            Action::Reject { proposer } => self.reject(actor, *proposer),
            Action::Adjust(adjustment) => self.adjust(adjustment),
            Action::Define(definition) => self.define(definition),
        }
    }

    fn apply(&mut self, effect: &Effect) {
        self.make(effect);
    }

    fn kind(&self, action: &Action) -> ActionKind {
        match action {
            Action::Result(_) => ActionKind::Report,
            Action::Confirm(_) => ActionKind::Confirm,
            _ => ActionKind::Plain,
        }
    }

    fn conflict_keys(&self, actor: Actor, _: &Step, action: &Action) -> Vec<ConflictKey> {
        conflict_keys::of(self, actor, action)
    }

    /// The set-up shares a step with round 1, so that players can recruit while an official starts.
    fn step(&self, _: Actor, action: &Action) -> Step {
        match action {
            Action::Enlist { .. }
            | Action::Leave { .. }
            | Action::Replace(_)
            | Action::Note(_)
            | Action::Adjust(_) => Step::default(),
            Action::Start => Step(vec![0]),
            _ => action.battle().map_or_else(|| Step(vec![self.round.max(1)]), BattleId::step),
        }
    }

    /// Whatever happens in a battle answers its challenge, and so cannot come before that.
    fn answers(&self, action: &Action) -> Option<EventId> {
        let battle = action.battle().filter(|_| self.kind(action) != ActionKind::Confirm)?;
        Some(self.battles.get(&battle.step())?.challenge)
    }

    /// A battle's step lasts until the round in which it was fought ends, so that the same report
    /// again is only a duplicate.
    fn has_passed(&self, step: &Step) -> bool {
        match (step.0.first(), self.battles.get(step)) {
            (None, _) => false,
            _ if self.is_over() => true,
            (_, Some(battle)) => battle.status == BattleStatus::CalledOff,
            (Some(&round), None) => round < self.round,
        }
    }

    fn sides(&self, step: &Step) -> Option<[PlayerId; 2]> {
        let battle = self.battles.get(step)?;
        (battle.status != BattleStatus::CalledOff).then(|| battle.id.players())
    }

    fn are_opponents(&self, step: &Step, players: [PlayerId; 2]) -> bool {
        let [Ok(one), Ok(other)] = players.map(|player| self.enlisted(player)) else {
            return false;
        };
        let fighters = BattleId::players_at(step).unwrap_or(players);
        one.side != other.side && players.iter().all(|player| fighters.contains(player))
    }

    fn round(&self) -> u32 {
        self.round
    }

    fn is_over(&self) -> bool {
        self.winners.is_some()
    }

    fn scoreboard(&self) -> Vec<String> {
        scoreboard::lines(self)
    }
}

impl Action {
    fn is_for_officials(&self) -> bool {
        matches!(
            self,
            Self::Replace(_)
                | Self::Start
                | Self::EndRound { .. }
                | Self::Adjust(_)
                | Self::Define(_)
        )
    }
}
