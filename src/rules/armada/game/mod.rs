//! One game of Armada, from initiative to the score. Campaigns and tournaments play theirs with it.

mod activation;
mod all_out;
mod battle;
mod geometry;
mod initiative;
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

use std::ops::{Deref, DerefMut};

pub(crate) use battle::Side;
pub(super) use battle::{Battle, Stage, Status};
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
    rules::{Context, Part, Touch},
    text::Name,
};

/// Stands for the round in a result's step, which is the same however much followed the coin.
const RESULT: u32 = 100;

/// A battle while an order is carried out on it.
struct Draft<'a> {
    battle: Battle,
    context: &'a Context<'a>,
    /// A card effect that the order cites, which lifts the rules on order and number.
    effect: Option<&'a Name>,
    news: Vec<String>,
}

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
    pub(super) fn part(&self) -> Part {
        match self.what {
            Move::Coin { .. } => Part::Toss,
            Move::Result(_) => Part::Report,
            Move::Confirm => Part::Confirm,
            _ => Part::Plain,
        }
    }

    /// A game is one thread, except where several players each make one choice at the same step.
    pub(super) fn touches(&self, game: &str, actor: Actor, step: &Step) -> Vec<Touch> {
        match (&self.what, &self.effect, step.0.last()) {
            (
                Move::Flip(_) | Move::Reveal(_) | Move::Reserve { .. } | Move::Target { .. },
                None,
                Some(&tick),
            ) if tick > 0 => {
                vec![Touch::among(game, tick), Touch::seat(actor)]
            }
            _ => vec![Touch::exclusive(game)],
        }
    }
}

impl Draft<'_> {
    fn tell(&mut self, news: String) {
        self.news.push(news);
    }

    fn team(&self, side: Side) -> String {
        self.team_name(side, self.context.roster)
    }

    fn owner(&self, member: usize) -> String {
        self.members[member].id.name(self.context.roster)
    }

    fn label(&self, unit: usize) -> String {
        self.unit_name(unit, self.context.roster)
    }

    fn labels(&self, units: impl IntoIterator<Item = usize>) -> String {
        crate::text::list(units.into_iter().map(|unit| self.label(unit)), "and")
    }

    fn not_now<T>(&self) -> Result<T, Refusal> {
        refuse("armada/not-now", "that cannot be done at this point of the game", self.next_hint())
    }

    fn next_hint(&self) -> String {
        format!("{}; `warlog next` prints the legal actions", self.awaited(self.context.roster))
    }

    fn expect(&self, stage: Stage) -> Result<(), Refusal> {
        if self.stage == stage { Ok(()) } else { self.not_now() }
    }

    fn check_may_act(&self, what: &Move) -> Result<(), Refusal> {
        if self.stage == Stage::Over {
            let hint = "an official can correct it with `warlog undo` or `warlog rule amend`";
            return refuse(
                "armada/game-over",
                format!("the game is over: {}", self.awaited(self.context.roster)),
                hint,
            );
        }
        if let Actor::Player(player) = self.context.actor {
            self.side_of_player(player)?;
        }
        let may_interrupt =
            matches!(what, Move::Place { .. } | Move::Result(_) | Move::Skip { .. });
        if self.round.overlapped.is_some() && !may_interrupt {
            return refuse(
                "armada/overlap-first",
                "the overlapped squadrons have to be placed first",
                self.next_hint(),
            );
        }
        Ok(())
    }

    fn side_of_player(&self, player: PlayerId) -> Result<Side, Refusal> {
        self.side_of(player).ok_or_else(|| {
            let players =
                crate::text::list((0..self.members.len()).map(|member| self.owner(member)), "and");
            Refusal::new(
                "armada/not-playing",
                format!("{} is not in this game", self.context.roster.name(player)),
                format!("it is between {players}"),
            )
        })
    }

    /// The acting player, and their side.
    fn player(&self) -> Result<(PlayerId, Side), Refusal> {
        match self.context.actor {
            Actor::Player(player) => Ok((player, self.side_of_player(player)?)),
            Actor::Official => players_only(),
        }
    }

    /// The side that the acting player speaks for.
    fn as_admiral(&self) -> Result<Side, Refusal> {
        let (player, side) = self.player()?;
        let admiral = self.admiral(side).id.player;
        if player != admiral {
            let admiral = self.context.roster.name(admiral);
            return refuse(
                "armada/admiral-decides",
                "that is for the team's Grand Admiral",
                format!("{admiral} records it"),
            );
        }
        Ok(side)
    }

    fn check_turn(&self, side: Side, due: Side) -> Result<(), Refusal> {
        if side == due || self.effect.is_some() {
            return Ok(());
        }
        let hint = format!(
            "{}; if a card changes the order, cite it with --effect CARD",
            self.awaited(self.context.roster)
        );
        refuse(
            "armada/not-your-turn",
            format!("it is the turn of {}, not of {}", self.team(due), self.team(side)),
            hint,
        )
    }

    /// Finds units that are all different and have `status`.
    fn units(&self, ids: &[UnitId], status: Status) -> Result<Vec<usize>, Refusal> {
        let mut units = Vec::new();
        for id in ids {
            let Some(unit) = self.find(id) else {
                return refuse(
                    "armada/unknown-unit",
                    format!("this game has no {}", id.label),
                    "`warlog state` lists the units",
                );
            };
            if units.contains(&unit) {
                return refuse(
                    "armada/named-twice",
                    format!("{} is named twice", self.label(unit)),
                    "name each unit once",
                );
            }
            let is = self.pieces[unit].status;
            if is != status {
                let side = self.side_of_unit(unit);
                let choices = self.labels(
                    self.pieces_of(side).filter(|&other| self.pieces[other].status == status),
                );
                return refuse(
                    "armada/unit-status",
                    format!("{} is {}", self.label(unit), is.tell()),
                    format!("{}: {choices}", status.tell()),
                );
            }
            units.push(unit);
        }
        Ok(units)
    }

    /// The one fleet that `units` belong to, which must be the acting player's.
    fn own_fleet(&self, units: &[usize]) -> Result<usize, Refusal> {
        let (player, _) = self.player()?;
        let Some(member) = units.first().map(|&unit| self.pieces[unit].member) else {
            return refuse("armada/no-unit", "no unit is named", self.next_hint());
        };
        match units.iter().find(|&&unit| {
            self.pieces[unit].member != member || self.members[member].id.player != player
        }) {
            None => Ok(member),
            Some(&unit) => {
                let owner = self.owner(self.pieces[unit].member);
                refuse(
                    "armada/not-your-unit",
                    format!("{} is in the fleet of {owner}", self.label(unit)),
                    "each player records their own fleet's units",
                )
            }
        }
    }

    /// The acting player's first fleet among `waiting`.
    fn fleet_among(&self, waiting: &[usize]) -> Result<usize, Refusal> {
        let (player, _) = self.player()?;
        match waiting.iter().find(|&&member| self.members[member].id.player == player) {
            Some(&member) => Ok(member),
            None => refuse(
                "armada/not-your-turn",
                format!("it is not the turn of {}", self.context.roster.name(player)),
                self.next_hint(),
            ),
        }
    }
}

impl Deref for Draft<'_> {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.battle
    }
}

impl DerefMut for Draft<'_> {
    fn deref_mut(&mut self) -> &mut Battle {
        &mut self.battle
    }
}
