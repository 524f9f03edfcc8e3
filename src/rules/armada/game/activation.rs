//! The order of play within a round.

use super::{
    Side, Stage, Transition, UnitId, UnitStatus,
    battle::{Phase, RoundState},
    refuse,
};
use crate::{
    error::{Code, Refusal},
    text::Name,
};

impl Transition<'_> {
    /// Units in play that have not been activated this round.
    fn ready_units(&self, ids: &[UnitId]) -> Result<Vec<usize>, Refusal> {
        self.expect(Stage::Rounds)?;
        let units = self.units(ids, UnitStatus::InPlay)?;
        match units.iter().find(|unit| self.round.activated.contains(unit)) {
            Some(&unit) if self.card.is_none() => {
                let ready = self
                    .labels(self.unactivated(self.side_of_unit(unit), self.unit(unit).is_ship()));
                refuse(
                    "armada/already-activated",
                    format!("{} has activated this round", self.label(unit)),
                    format!("still to activate: {ready}"),
                )
            }
            _ if units.is_empty() => self.no_unit(),
            _ => Ok(units),
        }
    }

    /// The owner records a team's choice, and so may its Grand Admiral, whose word is final.
    pub(super) fn activate(&mut self, ids: &[UnitId]) -> Result<(), Refusal> {
        let units = self.ready_units(ids)?;
        let (_, side) = self.player()?;
        let is_admiral = self.as_admiral().is_ok();
        for &unit in units.iter().filter(|&&unit| !is_admiral || self.side_of_unit(unit) != side) {
            self.own_fleet(&[unit])?;
        }
        let before = Box::new(self.round.clone());
        let ships = units.iter().filter(|&&unit| self.unit(unit).is_ship()).count();
        let squadrons_due = if self.round.half_pair == Some(side) { 1 } else { 2 };
        match (self.phase(), ships, units.len()) {
            (Phase::Ships(due), 1, 1) => self.check_turn(side, due)?,
            (Phase::Squadrons(due), 0, named) if named <= squadrons_due => {
                self.check_turn(side, due)?
            }
            _ if self.card.is_some() => {}
            (Phase::Ships(_), 1.., _) | (Phase::Squadrons(_), 0, _) => {
                return refuse(
                    "armada/activation-count",
                    "a turn is one ship, or a pair of squadrons",
                    self.next_hint(),
                );
            }
            (Phase::Ships(_), 0, _) => {
                let hint =
                    "a ship's squadron command is recorded with `warlog record command SQUADRON`";
                return refuse(
                    "armada/ships-first",
                    "squadrons activate once every ship has",
                    hint,
                );
            }
            _ => return self.not_now(),
        }
        self.take_turn(side, &units);
        self.round.before_activation = (!is_admiral).then_some((side, before));
        self.tell(format!("{} activates {}", self.team(side), self.labels(units)));
        Ok(())
    }

    fn take_turn(&mut self, side: Side, units: &[usize]) {
        let ship = units.iter().copied().find(|&unit| self.unit(unit).is_ship());
        let is_squadron_phase = matches!(self.phase(), Phase::Squadrons(_));
        let round = &mut self.round;
        round.activated.extend(units);
        (round.is_under_way, round.commanding) = (true, ship);
        if ship.is_some() {
            (round.last_ship_turn, round.just_passed[side]) = (Some(side), false);
        } else if is_squadron_phase && units.len() == 1 && round.half_pair != Some(side) {
            round.half_pair = Some(side);
        } else if is_squadron_phase {
            (round.half_pair, round.last_squadron_turn) = (None, Some(side));
        }
        self.next_turn();
    }

    /// `before` is the round as it was before a teammate's activation, if that was the last thing recorded.
    pub(super) fn overrule(
        &mut self,
        before: Option<(Side, Box<RoundState>)>,
        ids: &[UnitId],
    ) -> Result<(), Refusal> {
        let side = self.as_admiral()?;
        let Some((_, round)) = before.filter(|(own, _)| *own == side) else {
            let hint =
                "only a teammate's activation can be overruled, before anything else is recorded";
            return refuse("armada/nothing-to-overrule", "there is no choice to overrule", hint);
        };
        self.round = *round;
        self.tell("the Grand Admiral overrules the last activation".into());
        self.activate(ids)
    }

    pub(super) fn pass(&mut self) -> Result<(), Refusal> {
        let (Stage::Rounds, Phase::Ships(due)) = (self.stage, self.phase()) else {
            return self.not_now();
        };
        let (_, side) = self.player()?;
        self.check_turn(side, due)?;
        if self.card.is_none() {
            let hint = "activate a ship; if a card lets you pass, cite it with --effect CARD";
            if self.totals[side].pass_tokens == 0 {
                return refuse(
                    "armada/no-pass-token",
                    format!("{} has no pass token", self.team(side)),
                    hint,
                );
            } else if self.round.just_passed[side] {
                return refuse("armada/pass-twice", "a side cannot pass twice in a row", hint);
            }
            self.totals[side].pass_tokens -= 1;
        }
        let round = &mut self.round;
        (round.is_under_way, round.commanding, round.last_ship_turn, round.just_passed[side]) =
            (true, None, Some(side), true);
        self.next_turn();
        self.tell(format!(
            "{} passes, and has {} left",
            self.team(side),
            crate::text::count(self.totals[side].pass_tokens, "pass token")
        ));
        Ok(())
    }

    /// A squadron command. Only a squadron's owner can give it to a teammate's ship.
    pub(super) fn command(&mut self, ids: &[UnitId]) -> Result<(), Refusal> {
        let units = self.ready_units(ids)?;
        let member = self.own_fleet(&units).map_err(|refusal| Refusal {
            hint: if refusal.code == Code::PlayersOnly {
                refusal.hint
            } else {
                "only its owner can lend it, by recording this".into()
            },
            ..refusal
        })?;
        let is_friendly = |&ship: &usize| self.side_of_unit(ship) == self.members[member].side;
        let (Some(ship), false) = (
            self.round.commanding.filter(is_friendly),
            units.iter().any(|&unit| self.unit(unit).is_ship()),
        ) else {
            return refuse(
                "armada/no-command",
                "only squadrons are commanded, by a friendly ship that has just activated",
                self.next_hint(),
            );
        };
        self.round.activated.extend(&units);
        let lent = if self.pieces[ship].member == member {
            String::new()
        } else {
            format!(", lent by {}", self.owner(member))
        };
        self.tell(format!("{} commands {}{lent}", self.label(ship), self.labels(units)));
        Ok(())
    }

    /// Effects that name the same timing, between two turns, are simultaneous.
    pub(super) fn resolve(
        &mut self,
        card: &Name,
        when: Option<&Name>,
        on: &[UnitId],
    ) -> Result<(), Refusal> {
        if !(Stage::Obstacles..=Stage::Rounds).contains(&self.stage) {
            return self.not_now();
        }
        let (player, side) = self.player()?;
        if let Some(when) = when {
            if side != self.first_side() {
                self.round.second_resolved.insert(when.clone());
            } else if self.round.second_resolved.contains(when) {
                let message = format!(
                    "the first player resolves effects first, and the second has begun theirs for \"{when}\""
                );
                return refuse(
                    "armada/first-resolves-first",
                    message,
                    "the moment has passed; if this is a later one, give it another --when",
                );
            }
        }
        let units = self.units(on, UnitStatus::InPlay)?;
        let commands = |&member: &usize| {
            self.members[member]
                .fleet
                .commander()
                .is_some_and(|(_, commander)| commander.identity() == card)
        };
        let commanders: Vec<usize> = self.fleets_of(side).filter(commands).collect();
        if let Some(&member) = commanders
            .iter()
            .find(|&&member| self.members[member].id.player == player)
            .or(commanders.first())
        {
            units.iter().try_for_each(|&unit| self.check_commander_reaches(member, card, unit))?;
        }
        let touched =
            if units.is_empty() { String::new() } else { format!(" on {}", self.labels(units)) };
        self.tell(format!("{} resolves {card}{touched}", self.context.roster.name(player)));
        Ok(())
    }

    /// A friendly effect keeps to the commander's own fleet, and an enemy effect to its target.
    fn check_commander_reaches(
        &self,
        member: usize,
        card: &Name,
        unit: usize,
    ) -> Result<(), Refusal> {
        let is_friendly = self.side_of_unit(unit) == self.members[member].side;
        match if is_friendly { Some(member) } else { self.members[member].target } {
            Some(reach) if reach != self.pieces[unit].member => {
                let code = if is_friendly { "armada/own-fleet-only" } else { "armada/target-only" };
                refuse(
                    code,
                    format!("{card} cannot affect {}", self.label(unit)),
                    format!("choose a unit in the fleet of {}", self.owner(reach)),
                )
            }
            _ => Ok(()),
        }
    }

    /// Once every unit has activated, or if no activation was recorded at all.
    pub(super) fn end_round(&mut self) -> Result<(), Refusal> {
        self.expect(Stage::Rounds)?;
        if self.round.is_under_way && self.phase() != Phase::Status {
            let hint = format!(
                "{}; `warlog record skip` leaves the rest of a phase unrecorded",
                self.awaited(self.context.roster)
            );
            return refuse("armada/round-unfinished", "some units have not activated", hint);
        }
        let number = self.round.number;
        if number == self.last_round() || Side::BOTH.into_iter().any(|side| self.is_wiped_out(side))
        {
            self.finish(format!("round {number} ends, and with it the game"));
        } else {
            self.round = RoundState { number: number + 1, ..RoundState::default() };
            self.next_turn();
            self.tell(format!("round {} begins", number + 1));
        }
        Ok(())
    }
}
