//! Obstacles and deployment, and the way from one stage of the setup to the next.

use super::{
    Battle, Format, MemberIndex, News, PieceIndex, Side, Stage, Transition, UnitId, UnitStatus,
    Violation,
    battle::{Phase, RoundState},
    order::{Obstacle, Position},
};

impl Stage {
    /// Whether this is a part of the setup that need not be recorded.
    pub(super) fn may_be_skipped(self) -> bool {
        (Self::Obstacles..Self::Rounds).contains(&self)
    }
}

impl Battle {
    /// Goes to `stage`, or past it if nobody has anything to do there.
    pub(super) fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.due =
            if stage == Stage::Obstacles { self.first_side().other() } else { self.first_side() };
        self.acted.clear();
        self.next_turn();
        match stage {
            Stage::Reserves | Stage::Deployment | Stage::Targets
                if self.awaited_in_setup().is_empty() =>
            {
                self.end_setup_turn()
            }
            Stage::Rounds => self.round = RoundState { number: 1, ..RoundState::default() },
            _ => {}
        }
    }

    fn enter_next_stage(&mut self) {
        self.enter(match (self.stage, self.format) {
            (Stage::Obstacles, Format::AllOut) => Stage::Tokens,
            (Stage::Tokens, _) => Stage::Reserves,
            (Stage::Obstacles | Stage::Reserves, _) => Stage::Deployment,
            (Stage::Deployment, Format::AllOut) => Stage::Targets,
            _ => Stage::Rounds,
        });
    }

    /// The fleets that the setup waits for.
    pub(super) fn awaited_in_setup(&self) -> Vec<MemberIndex> {
        let has_task = |member: MemberIndex| match self.stage {
            Stage::Targets => self.must_target(member),
            _ if self.members[member].side != self.due => false,
            Stage::Reserves => self.can_reserve(member),
            Stage::Deployment => self
                .pieces_in(member)
                .any(|piece| self.pieces[piece].status == UnitStatus::Undeployed),
            Stage::Tokens if self.placed_tokens.len() >= self.members.len() => {
                self.members[member].id == self.admiral(self.due).id
            }
            _ => true,
        };
        (0..self.members.len())
            .filter(|&member| !self.acted.contains(&member) && has_task(member))
            .collect()
    }

    /// Notes that a fleet has had its part of its team's turn.
    pub(super) fn mark_acted(&mut self, member: MemberIndex) {
        self.acted.insert(member);
        if self.awaited_in_setup().is_empty() {
            self.end_setup_turn();
        }
    }

    /// Passes the turn to whoever has something to do next, in this stage or the next.
    fn end_setup_turn(&mut self) {
        let second = self.first_side().other();
        let candidates = match self.stage {
            Stage::Deployment => vec![self.due.other(), self.due],
            Stage::Tokens if self.placed_tokens.len() <= self.members.len() => vec![second],
            Stage::Reserves if self.due != second => vec![second],
            _ => Vec::new(),
        };
        self.acted.clear();
        self.next_turn();
        for side in candidates {
            self.due = side;
            if !self.awaited_in_setup().is_empty() {
                return;
            }
        }
        self.enter_next_stage();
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
            if let Some(index) = pool.iter().position(|kind| kind == placed) {
                pool.remove(index);
            }
        }
        pool
    }
}

impl Transition {
    pub(super) fn place_obstacle(
        &mut self,
        kind: Obstacle,
        position: Option<Position>,
    ) -> Result<(), Violation> {
        self.check_stage(Stage::Obstacles)?;
        let side = self.acting_side()?;
        self.check_turn(side, self.due)?;
        if !self.obstacles_left().contains(&kind) && !self.cites_card {
            return Err(Violation::NoSuchObstacle(kind));
        }
        self.check_placement(position, 1, &self.obstacles)?;
        self.obstacles.push((kind, position));
        self.news.push(News::PlacedObstacle(side, kind));
        self.due = side.other();
        self.next_turn();
        if self.obstacles_left().is_empty() {
            self.enter_next_stage();
        }
        Ok(())
    }

    pub(super) fn deploy(
        &mut self,
        ids: &[UnitId],
        position: Option<Position>,
    ) -> Result<(), Violation> {
        self.check_stage(Stage::Deployment)?;
        let pieces = self.find_pieces(ids, UnitStatus::Undeployed)?;
        let member = self.own_fleet(&pieces)?;
        let side = self.members[member].side;
        self.check_turn(side, self.due)?;
        if !self.cites_card {
            self.check_is_awaited(member)?;
            self.check_deployment(member, &pieces)?;
        }
        match position {
            None => {}
            Some(position) if self.cites_card => self.check_on_table(position)?,
            Some(position) if self.is_ship(pieces[0]) => self.check_in_zone(side, position)?,
            Some(position) => self.check_in_setup_area(position)?,
        }
        self.set_status(&pieces, UnitStatus::InPlay);
        self.news.push(News::Deployed(member, pieces));
        // A deployment out of turn, by a card's effect, uses up nobody's turn.
        if side == self.due {
            self.mark_acted(member);
        }
        Ok(())
    }

    /// Checks that `pieces` are one ship or two squadrons. Squadrons need a friendly ship to stand
    /// by, and an odd one waits for the last ship.
    fn check_deployment(
        &self,
        member: MemberIndex,
        pieces: &[PieceIndex],
    ) -> Result<(), Violation> {
        let (ships, squadrons) = self.ships_and_squadrons(member, UnitStatus::Undeployed);
        let ships_named = self.count_ships(pieces);
        let is_last = ships.is_empty() && squadrons.len() == 1;
        if !matches!((pieces.len(), ships_named), (1, 1) | (2, 0)) && !is_last {
            return Err(Violation::DeployCount);
        }
        let has_ship_down = self
            .fleets_of(self.members[member].side)
            .any(|friend| !self.ships(friend, UnitStatus::InPlay).is_empty());
        if ships_named == 0 && !ships.is_empty() && !has_ship_down {
            return Err(Violation::ShipFirst(member));
        }
        Ok(())
    }

    /// Leaves the rest of this stage or phase unrecorded, or the rest of the whole setup.
    pub(super) fn skip(&mut self, whole_setup: bool) -> Result<(), Violation> {
        if self.stage == Stage::Rounds && !whole_setup {
            return self.skip_phase();
        }
        if !self.stage.may_be_skipped() {
            return Err(Violation::NotNow);
        }
        self.skip_stage();
        while whole_setup && self.stage.may_be_skipped() {
            self.skip_stage();
        }
        Ok(())
    }

    fn skip_stage(&mut self) {
        self.news.push(News::SkippedStage(self.battle.stage));
        if self.stage == Stage::Tokens {
            let first = self.first_side();
            let team_size = self.members.len() / 2;
            for index in self.placed_tokens.len()..=2 * team_size {
                let side = if index < team_size { first } else { first.other() };
                self.placed_tokens.push((side, None));
            }
        } else if self.stage == Stage::Deployment {
            for piece in &mut self.pieces {
                if piece.status == UnitStatus::Undeployed {
                    piece.status = UnitStatus::InPlay;
                }
            }
        }
        self.enter_next_stage();
    }

    fn skip_phase(&mut self) -> Result<(), Violation> {
        let phase = self.recorded_phase();
        match phase {
            _ if self.round.overlapped.is_some() => self.round.overlapped = None,
            Phase::Status => return Err(Violation::NotNow),
            Phase::Reinforcements => self.battle.round.decided.extend(0..self.battle.members.len()),
            Phase::Ships(_) | Phase::Squadrons(_) => {
                for side in Side::BOTH {
                    let rest: Vec<_> =
                        self.unactivated(side, matches!(phase, Phase::Ships(_))).collect();
                    self.round.activated.extend(rest);
                }
                self.round.is_under_way = true;
                self.round.commanding = None;
            }
        }
        self.news.push(News::SkippedPhase(phase));
        self.next_turn();
        Ok(())
    }
}
