//! Recording what counts towards the score: losses, objective points, and the final report.

use std::collections::BTreeSet;

use super::{
    Format, News, PieceIndex, Report, Side, Stage, Transition, UnitId, UnitStatus, Violation,
};
use crate::{event::PlayerId, rules::armada::fleet::Size};

impl Transition {
    /// Checks that the setup is over. Damage and points may then be recorded until the result is.
    fn check_has_begun(&self) -> Result<(), Violation> {
        if self.stage >= Stage::Rounds { Ok(()) } else { Err(Violation::NotNow) }
    }

    /// Destroys units, all at the same moment.
    pub(super) fn destroy(&mut self, ids: &[UnitId]) -> Result<(), Violation> {
        self.check_stage(Stage::Rounds)?;
        let pieces = self.find_pieces(ids, UnitStatus::InPlay)?;
        if pieces.is_empty() {
            return Err(Violation::NoUnit);
        }
        for piece in pieces {
            self.lose(piece);
        }
        if let Some(side) = self.wiped_out_side() {
            if self.format == Format::AllOut || self.rules.wipeout_at_round_end {
                self.news.push(News::WipedOut(side));
            } else {
                self.finish(News::EndedByWipeout);
            }
        }
        Ok(())
    }

    /// Marks a unit as destroyed, unless it is already.
    fn lose(&mut self, piece: PieceIndex) {
        if self.pieces[piece].status != UnitStatus::Destroyed {
            self.pieces[piece].status = UnitStatus::Destroyed;
            self.news.push(News::Lost(piece));
        }
    }

    /// Ends the play, so that only the result is missing.
    pub(super) fn finish(&mut self, why: News) {
        self.stage = Stage::Finished;
        self.next_turn();
        self.news.push(why);
    }

    pub(super) fn cripple(&mut self, id: &UnitId, repaired: bool) -> Result<(), Violation> {
        self.check_has_begun()?;
        let ship = self.find_pieces(std::slice::from_ref(id), UnitStatus::InPlay)?[0];
        self.set_crippled(ship, !repaired)
    }

    fn set_crippled(&mut self, ship: PieceIndex, crippled: bool) -> Result<(), Violation> {
        if self.size(ship) != Some(Size::Huge) {
            return Err(Violation::NotHuge(ship));
        }
        self.pieces[ship].crippled = crippled;
        self.news.push(if crippled { News::Crippled(ship) } else { News::Repaired(ship) });
        Ok(())
    }

    pub(super) fn gain_tokens(&mut self, player: PlayerId, change: i16) -> Result<(), Violation> {
        self.check_has_begun()?;
        let side = self.side_of_player(player)?;
        self.set_tokens(side, i64::from(self.totals[side].victory_tokens) + i64::from(change))
    }

    pub(super) fn gain_bonus(&mut self, player: PlayerId, change: i16) -> Result<(), Violation> {
        self.check_has_begun()?;
        let side = self.side_of_player(player)?;
        self.set_bonus(side, i64::from(self.totals[side].bonus) + i64::from(change))
    }

    /// Checks a side's new total of victory tokens or bonus points.
    fn check_total(&self, total: i64) -> Result<u32, Violation> {
        if self.format == Format::AllOut && total != 0 {
            return Err(Violation::ObjectivePointsInAllOut);
        }
        u32::try_from(total).map_err(|_| Violation::BelowZero)
    }

    fn set_tokens(&mut self, side: Side, total: i64) -> Result<(), Violation> {
        let total = self.check_total(total)?;
        if total > 0 {
            let objective = self.objective.as_ref().ok_or(Violation::TokensNeedObjective)?;
            if objective.token_value == 0 {
                return Err(Violation::NoTokenValue { objective: objective.name.clone() });
            }
        }
        if self.totals[side].victory_tokens != total {
            self.totals[side].victory_tokens = total;
            self.news.push(News::TokenTotal(side, total));
        }
        Ok(())
    }

    fn set_bonus(&mut self, side: Side, total: i64) -> Result<(), Violation> {
        let total = self.check_total(total)?;
        if self.totals[side].bonus != total {
            self.totals[side].bonus = total;
            self.news.push(News::BonusTotal(side, total));
        }
        Ok(())
    }

    /// Ends the game with a report, which adds to the record. It may come at any point.
    pub(super) fn conclude(&mut self, report: &Report) -> Result<(), Violation> {
        self.note_losses(report)?;
        for (side, total) in self.by_side(&report.tokens)? {
            self.set_tokens(side, total.into())?;
        }
        for (side, total) in self.by_side(&report.bonus)? {
            self.set_bonus(side, total.into())?;
        }
        self.stage = Stage::Over;
        for (side, total) in self.by_side(&report.scores)? {
            self.state_score(side, total.into())?;
        }
        self.conceded = report.conceded.map(|player| self.side_of_player(player)).transpose()?;
        let outcome = self.current_outcome().ok_or(Violation::UndecidedTie)?;
        if let Some(named) = report.winner
            && self.side_of_player(named)? != outcome.winner
        {
            return Err(Violation::WrongWinner(outcome));
        }
        for side in Side::BOTH {
            self.news.push(News::Scored(side, self.score(side)));
        }
        self.news.push(News::Won(outcome));
        Ok(())
    }

    /// Records a report's losses in the battle's order, however the report lists them.
    fn note_losses(&mut self, report: &Report) -> Result<(), Violation> {
        let find_all = |ids: &[UnitId]| -> Result<BTreeSet<PieceIndex>, Violation> {
            ids.iter().map(|id| self.find_piece(id)).collect()
        };
        let mut lost = find_all(&report.lost)?;
        let crippled = find_all(&report.crippled)?;
        for &player in &report.wiped {
            lost.extend(self.surviving_ships(self.side_of_player(player)?));
        }
        for piece in lost {
            self.lose(piece);
        }
        for ship in crippled {
            if self.pieces[ship].status != UnitStatus::Destroyed {
                self.set_crippled(ship, true)?;
            }
        }
        Ok(())
    }

    /// Turns a report's totals into at most one for each side, in the sides' order.
    fn by_side(&self, totals: &[(PlayerId, u16)]) -> Result<Vec<(Side, u16)>, Violation> {
        let mut sides = Vec::new();
        for &(player, total) in totals {
            sides.push((self.side_of_player(player)?, total));
        }
        sides.sort_unstable();
        match sides.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(Violation::TwoTotals(pair[0].0)),
            None => Ok(sides),
        }
    }

    fn state_score(&mut self, side: Side, stated: u32) -> Result<(), Violation> {
        // Players state what the table gave, and an official's adjustment comes on top of that.
        let adjustment = std::mem::take(&mut self.totals[side].adjustment);
        let recorded = self.score(side);
        self.totals[side].adjustment = adjustment;
        if stated < recorded.total {
            return Err(Violation::ScoreTooLow { side, stated, recorded });
        }
        self.totals[side].stated = stated - recorded.total;
        Ok(())
    }
}
