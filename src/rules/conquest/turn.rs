//! Moving fleets, and the end of turns and rounds.

use super::{
    Effect, Phase, Side, Transition, Violation,
    effect::PaymentReason,
    settings::{Mode, NeutralPlanets},
    state::Victory,
};
use crate::text::Name;

impl Transition {
    pub(super) fn move_fleet(&mut self, side: Side, to: &Name) -> Result<(), Violation> {
        self.check_may_move(side)?;
        let from = self.seat(side).fleet.clone().ok_or(Violation::NotNow)?;
        if !self.settings.neighbours(&from).any(|planet| planet == to) {
            return Err(Violation::NoLane { from, to: to.clone() });
        }
        if self.is_at(side.other(), to) && !self.settings.space_battles {
            return Err(Violation::Occupied(to.clone()));
        }
        self.push(Effect::Fleet { side, to: Some(to.clone()) });
        match self.owner(to) {
            _ if self.fleets_meet() => self.push(Effect::Phase(Phase::Arrived)),
            Some(owner) if owner == side => self.end_turn(),
            None if self.settings.neutral_planets == NeutralPlanets::Claim => {
                self.push(Effect::Control { planet: to.clone(), side: Some(side) });
                self.end_turn();
            }
            _ => self.push(Effect::Phase(Phase::Arrived)),
        }
        Ok(())
    }

    /// Ends the turn without a battle. That is allowed at an uncontrolled planet, or if the fleet
    /// cannot move.
    pub(super) fn pass(&mut self, side: Side) -> Result<(), Violation> {
        if self.phase == Phase::Arrived {
            self.check_is_mover(side)?;
            if self.must_assault() {
                return Err(Violation::MustAssault);
            }
        } else {
            self.check_may_move(side)?;
            if !self.destinations().is_empty() {
                return Err(Violation::MustMove);
            }
        }
        self.end_turn();
        Ok(())
    }

    pub(super) fn respawn(&mut self, side: Side, planet: &Name) -> Result<(), Violation> {
        if self.phase != Phase::Respawn(side) {
            return Err(Violation::NotNow);
        }
        if !self.respawn_planets(side).contains(&planet) {
            return Err(Violation::CannotRespawn { side, planet: planet.clone() });
        }
        self.push(Effect::Fleet { side, to: Some(planet.clone()) });
        self.end_turn();
        Ok(())
    }

    pub(super) fn check_is_mover(&self, side: Side) -> Result<(), Violation> {
        if side == self.mover { Ok(()) } else { Err(Violation::NotYourTurn(side)) }
    }

    fn check_may_move(&self, side: Side) -> Result<(), Violation> {
        let Phase::Move { ready } = self.phase else { return Err(Violation::NotNow) };
        self.check_is_mover(side)?;
        if self.settings.require_ready && !ready {
            return Err(Violation::NotReady);
        }
        Ok(())
    }

    pub(super) fn end_turn(&mut self) {
        let mover = self.mover.other();
        if self.turn == 1 {
            return self.push(Effect::Turn { round: self.round, turn: 2, mover });
        }
        for side in [mover, mover.other()] {
            let planets = self.planets_of(side).count();
            let income = i64::from(self.settings.planet_income) * planets as i64;
            self.pay(side, income, PaymentReason::Income { planets });
        }
        let has_won = |&side: &Side| self.planets_of(side).count() >= self.planets_to_win();
        match Side::BOTH.into_iter().find(has_won) {
            Some(winner) => self.push(Effect::Phase(Phase::Over { winner, by: Victory::Planets })),
            None => self.push(Effect::Turn { round: self.round + 1, turn: 1, mover }),
        }
    }
}

impl super::Conquest {
    pub(super) fn planets_to_win(&self) -> usize {
        let all = self.settings.planets.len();
        match self.settings.mode {
            Mode::Quick => all / 2 + 1,
            Mode::Full => all,
        }
    }

    /// Whether the mover's fleet is at the enemy's planet, or has met the enemy's fleet.
    pub(super) fn must_assault(&self) -> bool {
        let owner = self.seat(self.mover).fleet.as_ref().and_then(|planet| self.owner(planet));
        self.fleets_meet() || owner == Some(self.mover.other())
    }
}
