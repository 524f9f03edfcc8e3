//! A battle while an order is carried out on it, and the checks that many orders share.

use std::ops::{Deref, DerefMut};

use super::{Battle, OrderKind, Side, Stage, UnitId, UnitStatus, players_only, refuse};
use crate::{
    error::Refusal,
    event::{Actor, PlayerId},
    rules::Context,
    text::Name,
};

pub(super) struct Transition<'a> {
    pub(super) battle: Battle,
    pub(super) context: &'a Context<'a>,
    /// A card effect that the order cites, which lifts the rules on order and number.
    pub(super) card: Option<&'a Name>,
    pub(super) news: Vec<String>,
}

impl Transition<'_> {
    pub(super) fn tell(&mut self, news: String) {
        self.news.push(news);
    }

    pub(super) fn team(&self, side: Side) -> String {
        self.team_name(side, self.context.roster)
    }

    pub(super) fn owner(&self, member: usize) -> String {
        self.members[member].id.name(self.context.roster)
    }

    pub(super) fn label(&self, unit: usize) -> String {
        self.unit_name(unit, self.context.roster)
    }

    pub(super) fn labels(&self, units: impl IntoIterator<Item = usize>) -> String {
        crate::text::list(units.into_iter().map(|unit| self.label(unit)), "and")
    }

    pub(super) fn not_now<T>(&self) -> Result<T, Refusal> {
        refuse("armada/not-now", "that cannot be done at this point of the game", self.next_hint())
    }

    pub(super) fn no_unit<T>(&self) -> Result<T, Refusal> {
        refuse("armada/no-unit", "no unit is named", self.next_hint())
    }

    pub(super) fn next_hint(&self) -> String {
        format!("{}; `warlog next` prints the legal actions", self.awaited(self.context.roster))
    }

    pub(super) fn expect(&self, stage: Stage) -> Result<(), Refusal> {
        if self.stage == stage { Ok(()) } else { self.not_now() }
    }

    pub(super) fn check_may_act(&self, what: &OrderKind) -> Result<(), Refusal> {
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
            matches!(what, OrderKind::Place { .. } | OrderKind::Result(_) | OrderKind::Skip { .. });
        if self.round.overlapped.is_some() && !may_interrupt {
            return refuse(
                "armada/overlap-first",
                "the overlapped squadrons have to be placed first",
                self.next_hint(),
            );
        }
        Ok(())
    }

    pub(super) fn side_of_player(&self, player: PlayerId) -> Result<Side, Refusal> {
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
    pub(super) fn player(&self) -> Result<(PlayerId, Side), Refusal> {
        match self.context.actor {
            Actor::Player(player) => Ok((player, self.side_of_player(player)?)),
            Actor::Official => players_only(),
        }
    }

    /// The side that the acting player speaks for.
    pub(super) fn as_admiral(&self) -> Result<Side, Refusal> {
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

    pub(super) fn check_turn(&self, side: Side, due: Side) -> Result<(), Refusal> {
        if side == due || self.card.is_some() {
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

    pub(super) fn known_unit(&self, id: &UnitId) -> Result<usize, Refusal> {
        self.find(id).ok_or_else(|| {
            let message = format!("this game has no {}", id.label);
            Refusal::new("armada/unknown-unit", message, "`warlog state` lists the units")
        })
    }

    /// Finds units that are all different and have `status`.
    pub(super) fn units(&self, ids: &[UnitId], status: UnitStatus) -> Result<Vec<usize>, Refusal> {
        let mut units = Vec::new();
        for id in ids {
            let unit = self.known_unit(id)?;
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
    pub(super) fn own_fleet(&self, units: &[usize]) -> Result<usize, Refusal> {
        let (player, _) = self.player()?;
        let Some(member) = units.first().map(|&unit| self.pieces[unit].member) else {
            return self.no_unit();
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
    pub(super) fn fleet_among(&self, waiting: &[usize]) -> Result<usize, Refusal> {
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

impl Deref for Transition<'_> {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.battle
    }
}

impl DerefMut for Transition<'_> {
    fn deref_mut(&mut self) -> &mut Battle {
        &mut self.battle
    }
}
