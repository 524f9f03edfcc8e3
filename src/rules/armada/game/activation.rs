//! The order of play within a round.

use super::{
    MemberIndex, News, PieceIndex, Side, Stage, Transition, UnitId, UnitStatus, Violation,
    battle::{Phase, RoundState},
};
use crate::text::Name;

impl Transition {
    /// Finds at least one unit, all in play and not yet activated this round.
    fn find_ready(&self, ids: &[UnitId]) -> Result<Vec<PieceIndex>, Violation> {
        self.check_stage(Stage::Rounds)?;
        let pieces = self.find_pieces(ids, UnitStatus::InPlay)?;
        match pieces.iter().find(|piece| self.round.activated.contains(piece)) {
            Some(&piece) if !self.cites_card => Err(Violation::AlreadyActivated(piece)),
            _ if pieces.is_empty() => Err(Violation::NoUnit),
            _ => Ok(pieces),
        }
    }

    /// Activates units. Their owner records that, and so may the team's Grand Admiral.
    pub(super) fn activate(&mut self, ids: &[UnitId]) -> Result<(), Violation> {
        let pieces = self.find_ready(ids)?;
        let side = self.acting_side()?;
        let is_admiral = self.acting_admiral().is_ok();
        for &piece in &pieces {
            if !is_admiral || self.side_of_unit(piece) != side {
                self.own_fleet(&[piece])?;
            }
        }
        match (self.phase(), self.count_ships(&pieces), pieces.len()) {
            (Phase::Ships(due), 1, 1) => self.check_turn(side, due)?,
            (Phase::Squadrons(due), 0, named) if named <= self.squadrons_due(side) => {
                self.check_turn(side, due)?
            }
            _ if self.cites_card => {}
            (Phase::Ships(_), 1.., _) | (Phase::Squadrons(_), 0, _) => {
                return Err(Violation::ActivationCount);
            }
            (Phase::Ships(_), 0, _) => return Err(Violation::ShipsFirst),
            _ => return Err(Violation::NotNow),
        }
        let before = (!is_admiral).then(|| (side, Box::new(self.round.clone())));
        self.take_turn(side, &pieces);
        self.round.before_activation = before;
        self.news.push(News::Activated(side, pieces));
        Ok(())
    }

    fn take_turn(&mut self, side: Side, pieces: &[PieceIndex]) {
        let ship = pieces.iter().copied().find(|&piece| self.is_ship(piece));
        let is_squadron_phase = matches!(self.phase(), Phase::Squadrons(_));
        let round = &mut self.round;
        round.activated.extend(pieces);
        round.is_under_way = true;
        round.commanding = ship;
        if ship.is_some() {
            round.last_ship_turn = Some(side);
            round.just_passed[side] = false;
        } else if is_squadron_phase && pieces.len() == 1 && round.half_pair != Some(side) {
            round.half_pair = Some(side);
        } else if is_squadron_phase {
            round.half_pair = None;
            round.last_squadron_turn = Some(side);
        }
        self.next_turn();
    }

    /// Replaces a teammate's activation. `before` is the round as it was before that, if it was the
    /// last thing recorded.
    pub(super) fn overrule(
        &mut self,
        before: Option<(Side, Box<RoundState>)>,
        ids: &[UnitId],
    ) -> Result<(), Violation> {
        let admirals_side = self.acting_admiral()?;
        match before {
            Some((side, round)) if side == admirals_side => self.round = *round,
            _ => return Err(Violation::NothingToOverrule),
        }
        self.news.push(News::Overruled);
        self.activate(ids)
    }

    pub(super) fn pass(&mut self) -> Result<(), Violation> {
        let (Stage::Rounds, Phase::Ships(due)) = (self.stage, self.phase()) else {
            return Err(Violation::NotNow);
        };
        let side = self.acting_side()?;
        self.check_turn(side, due)?;
        if !self.cites_card {
            if self.totals[side].pass_tokens == 0 {
                return Err(Violation::NoPassToken(side));
            }
            if self.round.just_passed[side] {
                return Err(Violation::PassTwice);
            }
            self.totals[side].pass_tokens -= 1;
        }
        self.round.is_under_way = true;
        self.round.commanding = None;
        self.round.last_ship_turn = Some(side);
        self.round.just_passed[side] = true;
        self.next_turn();
        self.news.push(News::Passed { side, tokens_left: self.totals[side].pass_tokens });
        Ok(())
    }

    /// Activates squadrons by a ship's command. Only their owner can lend them to a teammate's ship.
    pub(super) fn command(&mut self, ids: &[UnitId]) -> Result<(), Violation> {
        let squadrons = self.find_ready(ids)?;
        let member = match self.own_fleet(&squadrons) {
            Err(Violation::NotYourUnit(piece)) => return Err(Violation::NotLent(piece)),
            other => other?,
        };
        let ship = self.round.commanding.ok_or(Violation::NoCommand)?;
        if self.side_of_unit(ship) != self.members[member].side || self.count_ships(&squadrons) > 0
        {
            return Err(Violation::NoCommand);
        }
        self.round.activated.extend(&squadrons);
        let lender = (self.pieces[ship].member != member).then_some(member);
        self.news.push(News::Commanded { ship, squadrons, lender });
        Ok(())
    }

    /// Resolves a card's effect. Effects that name the same timing, between two turns, are
    /// simultaneous, and the first player resolves theirs first.
    pub(super) fn resolve(
        &mut self,
        card: &Name,
        timing: Option<&Name>,
        on: &[UnitId],
    ) -> Result<(), Violation> {
        if !(Stage::Obstacles..=Stage::Rounds).contains(&self.stage) {
            return Err(Violation::NotNow);
        }
        let player = self.acting_player()?;
        let side = self.acting_side()?;
        if let Some(timing) = timing {
            if side != self.first_side() {
                self.round.second_resolved.insert(timing.clone());
            } else if self.round.second_resolved.contains(timing) {
                return Err(Violation::FirstResolvesFirst { timing: timing.clone() });
            }
        }
        let on = self.find_pieces(on, UnitStatus::InPlay)?;
        // If the card commands several of the team's fleets, it is the player's own that is meant.
        let commanded = self
            .fleets_of(side)
            .filter(|&member| self.commander(member) == Some(card))
            .min_by_key(|&member| self.members[member].id.player != player);
        if let Some(member) = commanded {
            on.iter().try_for_each(|&piece| self.check_commander_reaches(member, card, piece))?;
        }
        self.news.push(News::Resolved { player, card: card.clone(), on });
        Ok(())
    }

    /// Checks that a friendly effect keeps to the commander's fleet, and an enemy effect to its target.
    fn check_commander_reaches(
        &self,
        fleet: MemberIndex,
        card: &Name,
        piece: PieceIndex,
    ) -> Result<(), Violation> {
        let affected = self.pieces[piece].member;
        let is_friendly = self.side_of_unit(piece) == self.members[fleet].side;
        match self.members[fleet].target {
            _ if is_friendly && affected != fleet => {
                Err(Violation::OutsideOwnFleet { card: card.clone(), piece, fleet })
            }
            Some(target) if !is_friendly && affected != target => {
                Err(Violation::OutsideTarget { card: card.clone(), piece, target })
            }
            _ => Ok(()),
        }
    }

    /// Ends the round, once every unit has activated or if no activation was recorded at all.
    pub(super) fn end_round(&mut self) -> Result<(), Violation> {
        self.check_stage(Stage::Rounds)?;
        if self.round.is_under_way && self.phase() != Phase::Status {
            return Err(Violation::RoundUnfinished);
        }
        let number = self.round.number;
        if number == self.last_round() || self.wiped_out_side().is_some() {
            self.finish(News::EndedWithRound(number));
        } else {
            self.round = RoundState { number: number + 1, ..RoundState::default() };
            self.next_turn();
            self.news.push(News::RoundBegan(number + 1));
        }
        Ok(())
    }
}
