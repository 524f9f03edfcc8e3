//! One game of Armada, from initiative to the score. Campaigns and tournaments play theirs with it.

mod activation;
mod all_out;
mod battle;
mod draft;
mod geometry;
mod initiative;
mod losses;
mod options;
mod order;
mod picture;
mod prompt;
mod rules;
mod score;
mod setup;
mod spell;
mod syntax;
mod view;

pub(crate) use battle::Side;
pub(super) use battle::{Battle, Stage, Status};
use draft::Draft;
pub(super) use order::{FleetId, Move, Order, Report, UnitId};
#[cfg(test)]
pub(super) use order::{Obstacle, Pledge, Spot};
pub(super) use picture::figure;
pub(super) use rules::{Format, GameConfig, GameRules};
pub(super) use score::Ending;
pub(super) use spell::{spell, unit_names};
pub(super) use syntax::{ReportArgs, Typed};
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
        let mut draft = Draft {
            battle: self.clone(),
            context,
            effect: order.effect.as_ref(),
            news: Vec::new(),
        };
        if let Some(effect) = &order.effect {
            draft.tell(format!("by the effect of {effect}"));
        }
        draft.check_may_act(&order.what)?;
        let before = draft.round.before_activation.take();
        match &order.what {
            Move::Coin { winner } => draft.toss_coin(*winner),
            Move::Flip(pledge) => draft.pledge(pledge.as_ref()),
            Move::Reveal(secret) => draft.reveal(secret.as_ref()),
            Move::First { player } => draft.choose_first(*player),
            Move::Declare => draft.declare(),
            Move::Objective(objective) => draft.choose_objective(objective),
            Move::Obstacle { kind, at } => draft.place_obstacle(*kind, *at),
            Move::PlaceToken { at } => draft.place_token(*at),
            Move::Reserve { units } => draft.reserve(units),
            Move::Deploy { units, at } => draft.deploy(units, *at),
            Move::Target { opponent } => draft.assign_target(*opponent),
            Move::Reinforce { units, token, at, overlaps } => {
                draft.reinforce(units, *token, *at, overlaps)
            }
            Move::MoveToken { token, to } => draft.move_token(*token, *to),
            Move::Hold => draft.hold(),
            Move::Place { units } => draft.place_overlapped(units),
            Move::Activate { units, overrule: false } => draft.activate(units),
            Move::Activate { units, overrule: true } => draft.overrule(before, units),
            Move::Pass => draft.pass(),
            Move::Command { units } => draft.command(units),
            Move::Resolve { card, when, on } => draft.resolve(card, when.as_ref(), on),
            Move::Destroy { units } => draft.destroy(units),
            Move::Cripple { ship, repaired } => draft.cripple(ship, *repaired),
            Move::Tokens { player, change } => draft.gain_tokens(*player, *change),
            Move::Bonus { player, change } => draft.gain_bonus(*player, *change),
            Move::Skip { whole_setup } => draft.skip(*whole_setup),
            Move::EndRound => draft.end_round(),
            Move::Result(report) => draft.conclude(report),
            Move::Confirm => draft.not_now(),
        }?;
        Ok((draft.battle, draft.news))
    }

    /// The round and tick for an order that waits its turn, or the round alone for one that does not.
    pub(super) fn step(&self, order: &Order) -> Vec<u32> {
        match order.what {
            // A confirmation cannot say whether it is for the coin or a result, so the two share a step.
            Move::Result(_) | Move::Confirm if self.stage == Stage::Coin => vec![0, self.tick],
            Move::Result(_) | Move::Confirm => vec![RESULT],
            Move::Destroy { .. }
            | Move::Cripple { .. }
            | Move::Tokens { .. }
            | Move::Bonus { .. } => vec![self.round.number],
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
    pub(super) fn kind(&self) -> ActionKind {
        match self.what {
            Move::Coin { .. } => ActionKind::Toss,
            Move::Result(_) => ActionKind::Report,
            Move::Confirm => ActionKind::Confirm,
            _ => ActionKind::Plain,
        }
    }

    /// A game is one thread, except where several players each make one choice at the same step.
    pub(super) fn conflict_keys(&self, game: &str, actor: Actor, step: &Step) -> Vec<ConflictKey> {
        match (&self.what, &self.effect, step.0.last()) {
            (
                Move::Flip(_) | Move::Reveal(_) | Move::Reserve { .. } | Move::Target { .. },
                None,
                Some(&tick),
            ) if tick > 0 => {
                vec![ConflictKey::among(game, tick), ConflictKey::seat(actor)]
            }
            _ => vec![ConflictKey::exclusive(game)],
        }
    }
}
