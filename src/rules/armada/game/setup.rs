//! Obstacles and deployment, and the way from one stage of the setup to the next.

use super::{
    Battle, Format, Side, Stage, Transition, UnitId, UnitStatus,
    battle::{Phase, RoundState},
    order::{Obstacle, Position},
    refuse,
};
use crate::{error::Refusal, text};

impl Battle {
    /// Goes to `stage`, or past it if nobody has anything to do there.
    pub(super) fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.due =
            if stage == Stage::Obstacles { self.first_side().other() } else { self.first_side() };
        self.acted.clear();
        self.next_turn();
        match stage {
            Stage::Reserves | Stage::Deployment | Stage::Targets if self.waiting().is_empty() => {
                self.end_turn()
            }
            Stage::Rounds => self.round = RoundState { number: 1, ..RoundState::default() },
            _ => {}
        }
    }

    fn following_stage(&self) -> Stage {
        match (self.stage, self.format) {
            (Stage::Obstacles, Format::AllOut) => Stage::Tokens,
            (Stage::Tokens, _) => Stage::Reserves,
            (Stage::Obstacles | Stage::Reserves, _) => Stage::Deployment,
            (Stage::Deployment, Format::AllOut) => Stage::Targets,
            _ => Stage::Rounds,
        }
    }

    /// The fleets that the setup waits for.
    pub(super) fn waiting(&self) -> Vec<usize> {
        let has_task = |member: usize| match self.stage {
            Stage::Targets => self.must_target(member),
            _ if self.members[member].side != self.due => false,
            Stage::Reserves => self.can_reserve(member),
            Stage::Deployment => self
                .pieces
                .iter()
                .any(|piece| piece.member == member && piece.status == UnitStatus::Undeployed),
            Stage::Tokens if self.placed_tokens.len() >= self.members.len() => {
                self.members[member].id == self.admiral(self.due).id
            }
            _ => true,
        };
        (0..self.members.len())
            .filter(|member| !self.acted.contains(member))
            .filter(|&member| has_task(member))
            .collect()
    }

    /// A fleet has had its part of a team's turn.
    pub(super) fn has_acted(&mut self, member: usize) {
        self.acted.insert(member);
        if self.waiting().is_empty() {
            self.end_turn();
        }
    }

    /// Passes to whoever has something to do next, in this stage or the next.
    fn end_turn(&mut self) {
        let (due, second) = (self.due, self.first_side().other());
        let candidates = match self.stage {
            Stage::Deployment => vec![due.other(), due],
            Stage::Tokens if self.placed_tokens.len() <= self.members.len() => vec![second],
            Stage::Reserves if due != second => vec![second],
            _ => Vec::new(),
        };
        self.acted.clear();
        self.next_turn();
        for side in candidates {
            self.due = side;
            if !self.waiting().is_empty() {
                return;
            }
        }
        self.enter(self.following_stage());
    }

    pub(super) fn obstacles_left(&self) -> Vec<Obstacle> {
        use Obstacle::*;
        let mut pool = vec![Asteroid, Asteroid, Asteroid, Debris, Debris, Station];
        if self.format == Format::AllOut {
            pool.extend([Dust, Dust]);
        }
        if self.is_large_table() {
            pool.extend([Asteroid, Asteroid, Asteroid, Station]);
        }
        for (placed, _) in &self.obstacles {
            pool.iter().position(|kind| kind == placed).map(|at| pool.remove(at));
        }
        pool
    }
}

impl Transition<'_> {
    pub(super) fn place_obstacle(
        &mut self,
        kind: Obstacle,
        at: Option<Position>,
    ) -> Result<(), Refusal> {
        self.expect(Stage::Obstacles)?;
        let (_, side) = self.player()?;
        self.check_turn(side, self.due)?;
        let left = self.obstacles_left();
        if !left.contains(&kind) && self.card.is_none() {
            let hint = format!(
                "left to place: {}",
                text::list(left.iter().map(|kind| kind.word()), "and")
            );
            return refuse(
                "armada/no-such-obstacle",
                format!("no {} is left to place", kind.word()),
                hint,
            );
        }
        if let Some(at) = at {
            self.check_in_setup_area(at)?;
            self.check_clear_of_edges(at)?;
            self.check_apart(at, 1, self.obstacles.iter().filter_map(|(_, at)| *at))?;
        }
        self.obstacles.push((kind, at));
        self.tell(format!("{} places an obstacle: {}", self.team(side), kind.word()));
        self.due = side.other();
        self.next_turn();
        if self.obstacles_left().is_empty() {
            self.battle.enter(self.following_stage());
        }
        Ok(())
    }

    pub(super) fn deploy(&mut self, ids: &[UnitId], at: Option<Position>) -> Result<(), Refusal> {
        self.expect(Stage::Deployment)?;
        let units = self.units(ids, UnitStatus::Undeployed)?;
        let member = self.own_fleet(&units)?;
        let side = self.members[member].side;
        self.check_turn(side, self.due)?;
        if self.card.is_none() {
            self.check_is_awaited(member)?;
            self.check_deployment(member, &units)?;
        }
        match at {
            Some(at) if self.unit(units[0]).is_ship() && self.card.is_none() => {
                self.check_in_deployment_zone(side, at)?
            }
            Some(at) if self.card.is_none() => self.check_in_setup_area(at)?,
            Some(at) => self.check_on_table(at)?,
            None => {}
        }
        self.set_status(&units, UnitStatus::InPlay);
        self.tell(format!("{} deploys {}", self.owner(member), self.labels(units)));
        self.after_deploying(member);
        Ok(())
    }

    pub(super) fn check_is_awaited(&self, member: usize) -> Result<(), Refusal> {
        self.fleet_among(self.waiting().contains(&member).then_some(member).as_slice()).map(drop)
    }

    /// Out of turn, by a card's effect, it uses up nobody's turn.
    pub(super) fn after_deploying(&mut self, member: usize) {
        if self.members[member].side == self.due {
            self.has_acted(member);
        }
    }

    /// One ship or two squadrons. Squadrons need a friendly ship to stand by, and an odd one waits
    /// for the last ship.
    fn check_deployment(&self, member: usize, units: &[usize]) -> Result<(), Refusal> {
        let (ships, squadrons) = self.ships_and_squadrons(member, UnitStatus::Undeployed);
        let ships_named = units.iter().filter(|unit| ships.contains(unit)).count();
        let is_last = ships.is_empty() && squadrons.len() == 1;
        if !matches!((units.len(), ships_named), (1, 1) | (2, 0)) && !is_last {
            let hint = "a single squadron goes last, once all of the fleet's ships are down";
            return refuse(
                "armada/deploy-count",
                "a deployment turn is one ship or two squadrons",
                hint,
            );
        }
        let has_ship_down = self
            .fleets_of(self.members[member].side)
            .any(|friend| !self.ships_and_squadrons(friend, UnitStatus::InPlay).0.is_empty());
        if ships_named == 0 && !ships.is_empty() && !has_ship_down {
            return refuse(
                "armada/ship-first",
                "squadrons deploy beside a friendly ship, and none is down",
                format!("deploy one of {}", self.labels(ships)),
            );
        }
        Ok(())
    }

    pub(super) fn set_status(&mut self, units: &[usize], status: UnitStatus) {
        for &unit in units {
            self.pieces[unit].status = status;
        }
    }

    /// Leaves the rest of this part of the game on the table.
    pub(super) fn skip(&mut self, whole_setup: bool) -> Result<(), Refusal> {
        let is_setup = |stage| (Stage::Obstacles..Stage::Rounds).contains(&stage);
        if self.stage == Stage::Rounds && !whole_setup {
            return self.skip_phase();
        } else if !is_setup(self.stage) {
            return self.not_now();
        }
        loop {
            self.skip_stage();
            if !whole_setup || !is_setup(self.stage) {
                return Ok(());
            }
        }
    }

    fn skip_stage(&mut self) {
        self.tell(format!("the rest is not recorded: {}", self.stage_word()));
        if self.stage == Stage::Tokens {
            let (first, each) = (self.first_side(), self.members.len() / 2);
            let missing = (self.placed_tokens.len()..=2 * each)
                .map(|at| (if at < each { first } else { first.other() }, None));
            self.placed_tokens.extend(missing);
        } else if self.stage == Stage::Deployment {
            let undeployed = self
                .battle
                .pieces
                .iter_mut()
                .filter(|piece| piece.status == UnitStatus::Undeployed);
            undeployed.for_each(|piece| piece.status = UnitStatus::InPlay);
        }
        self.battle.enter(self.following_stage());
    }

    fn skip_phase(&mut self) -> Result<(), Refusal> {
        self.tell(format!("the rest is not recorded: {}", self.stage_word()));
        match (self.round.overlapped.take(), self.phase()) {
            (Some(_), _) => {}
            (None, Phase::Status) => return self.not_now(),
            (None, Phase::Reinforcements) => {
                self.battle.round.decided.extend(0..self.battle.members.len())
            }
            (None, phase) => {
                let rest: Vec<_> = Side::BOTH
                    .iter()
                    .flat_map(|&side| self.unactivated(side, matches!(phase, Phase::Ships(_))))
                    .collect();
                self.round.activated.extend(rest);
                (self.battle.round.is_under_way, self.battle.round.commanding) = (true, None);
            }
        }
        self.next_turn();
        Ok(())
    }
}
