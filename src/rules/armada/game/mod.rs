//! One game of Armada, from initiative to the score. Campaigns and tournaments play theirs with it.

mod activation;
mod all_out;
mod battle;
mod geometry;
mod initiative;
mod losses;
mod offers;
mod order;
mod picture;
mod prompt;
mod rules;
mod score;
mod setup;
mod spell;
mod syntax;
mod transition;
mod view;

pub(crate) use battle::Side;
pub(super) use battle::{Battle, Stage, UnitStatus};
#[cfg(test)]
pub(super) use order::{Commitment, Obstacle, Position};
pub(super) use order::{FleetId, Order, OrderKind, Report, UnitId};
pub(super) use picture::figure;
pub(super) use rules::{Format, GameConfig, GameRules};
pub(super) use score::WinReason;
pub(super) use spell::{spell, unit_names};
pub(super) use syntax::{ReportArgs, Typed};
use transition::Transition;
pub(super) use view::GameState;

use super::{players_only, refuse};
use crate::{
    error::Refusal,
    event::{Actor, EventId, PlayerId, Step},
    rules::{ActionKind, ConflictKey, Context},
};

/// Stands for the round in a result's step, which is the same however much followed the coin.
const RESULT: u32 = 100;

impl Battle {
    /// The battle after `order`, and what there is to tell.
    pub(super) fn play(
        &self,
        context: &Context,
        order: &Order,
    ) -> Result<(Self, Vec<String>), Refusal> {
        let mut transition = Transition {
            battle: self.clone(),
            context,
            card: order.card.as_ref(),
            news: Vec::new(),
        };
        if let Some(card) = &order.card {
            transition.tell(format!("by the effect of {card}"));
        }
        transition.check_may_act(&order.kind)?;
        let before = transition.round.before_activation.take();
        match &order.kind {
            OrderKind::Coin { winner } => transition.toss_coin(*winner),
            OrderKind::Flip(pledge) => transition.pledge(pledge.as_ref()),
            OrderKind::Reveal(secret) => transition.reveal(secret.as_ref()),
            OrderKind::First { player } => transition.choose_first(*player),
            OrderKind::Declare => transition.declare(),
            OrderKind::Objective(objective) => transition.choose_objective(objective),
            OrderKind::Obstacle { kind, at } => transition.place_obstacle(*kind, *at),
            OrderKind::PlaceToken { at } => transition.place_token(*at),
            OrderKind::Reserve { units } => transition.reserve(units),
            OrderKind::Deploy { units, at } => transition.deploy(units, *at),
            OrderKind::Target { opponent } => transition.assign_target(*opponent),
            OrderKind::Reinforce { units, token, at, overlaps } => {
                transition.reinforce(units, *token, *at, overlaps)
            }
            OrderKind::MoveToken { token, to } => transition.move_token(*token, *to),
            OrderKind::Hold => transition.hold(),
            OrderKind::Place { units } => transition.place_overlapped(units),
            OrderKind::Activate { units, overrule: false } => transition.activate(units),
            OrderKind::Activate { units, overrule: true } => transition.overrule(before, units),
            OrderKind::Pass => transition.pass(),
            OrderKind::Command { units } => transition.command(units),
            OrderKind::Resolve { card, when, on } => transition.resolve(card, when.as_ref(), on),
            OrderKind::Destroy { units } => transition.destroy(units),
            OrderKind::Cripple { ship, repaired } => transition.cripple(ship, *repaired),
            OrderKind::Tokens { player, change } => transition.gain_tokens(*player, *change),
            OrderKind::Bonus { player, change } => transition.gain_bonus(*player, *change),
            OrderKind::Skip { whole_setup } => transition.skip(*whole_setup),
            OrderKind::EndRound => transition.end_round(),
            OrderKind::Result(report) => transition.conclude(report),
            OrderKind::Confirm => transition.not_now(),
        }?;
        Ok((transition.battle, transition.news))
    }

    /// The round and tick for an order that waits its turn, or the round alone for one that does not.
    pub(super) fn step(&self, order: &Order) -> Vec<u32> {
        match order.kind {
            // A confirmation cannot say whether it is for the coin or a result, so the two share a step.
            OrderKind::Result(_) | OrderKind::Confirm if self.stage == Stage::Coin => {
                vec![0, self.tick]
            }
            OrderKind::Result(_) | OrderKind::Confirm => vec![RESULT],
            OrderKind::Destroy { .. }
            | OrderKind::Cripple { .. }
            | OrderKind::Tokens { .. }
            | OrderKind::Bonus { .. } => vec![self.round.number],
            _ => vec![self.round.number, self.tick],
        }
    }

    pub(super) fn has_passed(&self, step: &[u32]) -> bool {
        self.stage == Stage::Over || *step < [self.round.number, self.tick][..step.len().min(2)]
    }

    /// Each side's Grand Admiral, who signs for it.
    pub(super) fn admirals(&self) -> [PlayerId; 2] {
        Side::BOTH.map(|side| self.admiral(side).id.player)
    }

    pub(super) fn place(step: &[u32]) -> String {
        match step {
            [RESULT] => "result".into(),
            [round, ..] if *round > 0 => format!("round:{round}"),
            _ => "setup".into(),
        }
    }

    pub(super) fn flip_events(&self) -> Vec<EventId> {
        self.flips.iter().flatten().map(|flip| flip.event).collect()
    }
}

impl Order {
    pub(super) fn action_kind(&self) -> ActionKind {
        match self.kind {
            OrderKind::Coin { .. } => ActionKind::Toss,
            OrderKind::Result(_) => ActionKind::Report,
            OrderKind::Confirm => ActionKind::Confirm,
            _ => ActionKind::Plain,
        }
    }

    /// A game is one thread, except where several players each make one choice at the same step.
    pub(super) fn conflict_keys(&self, game: &str, actor: Actor, step: &Step) -> Vec<ConflictKey> {
        match (&self.kind, &self.card, step.0.last()) {
            (
                OrderKind::Flip(_)
                | OrderKind::Reveal(_)
                | OrderKind::Reserve { .. }
                | OrderKind::Target { .. },
                None,
                Some(&tick),
            ) if tick > 0 => {
                vec![ConflictKey::among(game, tick), ConflictKey::seat(actor)]
            }
            _ => vec![ConflictKey::exclusive(game)],
        }
    }
}
