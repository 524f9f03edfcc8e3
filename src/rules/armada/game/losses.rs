//! Recording what counts towards the score: losses, objective points, and the final report.

use super::{Format, Report, Side, Stage, Transition, UnitId, UnitStatus, refuse};
use crate::{error::Refusal, event::PlayerId, rules::armada::fleet::Size, text};

impl Transition<'_> {
    /// Losses and points may be recorded until the result is.
    fn expect_play(&self) -> Result<(), Refusal> {
        if self.stage >= Stage::Rounds { Ok(()) } else { self.not_now() }
    }

    /// Units named together are destroyed together.
    pub(super) fn destroy(&mut self, ids: &[UnitId]) -> Result<(), Refusal> {
        self.expect(Stage::Rounds)?;
        let units = self.units(ids, UnitStatus::InPlay)?;
        if units.is_empty() {
            return self.no_unit();
        }
        self.lose(&units);
        if let Some(side) = Side::BOTH.into_iter().find(|&side| self.is_wiped_out(side)) {
            if self.format == Format::AllOut || self.rules.wipeout_at_round_end {
                self.tell(format!(
                    "{} has no ships left, so the game ends with this round",
                    self.team(side)
                ));
            } else {
                self.finish("a side has no ships left, so the game ends at once".into());
            }
        }
        Ok(())
    }

    fn lose(&mut self, units: &[usize]) {
        self.set_status(units, UnitStatus::Destroyed);
        for &unit in units {
            let scorer = self.team(self.side_of_unit(unit).other());
            self.tell(format!(
                "{} is lost: {} points to {scorer}",
                self.label(unit),
                self.unit(unit).cost()
            ));
        }
    }

    pub(super) fn finish(&mut self, why: String) {
        self.stage = Stage::Finished;
        self.next_turn();
        self.tell(why);
    }

    pub(super) fn cripple(&mut self, id: &UnitId, repaired: bool) -> Result<(), Refusal> {
        self.expect_play()?;
        let ship = self.units(std::slice::from_ref(id), UnitStatus::InPlay)?[0];
        self.set_crippled(ship, !repaired)
    }

    fn set_crippled(&mut self, ship: usize, crippled: bool) -> Result<(), Refusal> {
        if self.size(ship) != Some(Size::Huge) {
            return refuse(
                "armada/not-huge",
                format!("{} is not a huge ship, so its damage scores nothing", self.label(ship)),
                "only record it once it is destroyed",
            );
        }
        self.pieces[ship].crippled = crippled;
        let points = self.unit(ship).cost().div_ceil(2);
        let what = if crippled {
            format!("has lost half its hull or more: {points} points")
        } else {
            "is no longer crippled".into()
        };
        self.tell(format!("{} {what}", self.label(ship)));
        Ok(())
    }

    pub(super) fn gain_tokens(&mut self, player: PlayerId, change: i16) -> Result<(), Refusal> {
        self.expect_play()?;
        let side = self.side_of_player(player)?;
        self.set_tokens(side, i64::from(self.totals[side].victory_tokens) + i64::from(change))
    }

    pub(super) fn gain_bonus(&mut self, player: PlayerId, change: i16) -> Result<(), Refusal> {
        self.expect_play()?;
        let side = self.side_of_player(player)?;
        self.set_bonus(side, i64::from(self.totals[side].bonus) + i64::from(change))
    }

    fn objective_total(&self, total: i64) -> Result<u32, Refusal> {
        if self.format == Format::AllOut && total != 0 {
            return refuse(
                "armada/no-objective",
                "an All-Out Offensive scores only destroyed units, not victory tokens",
                "leave out tokens and bonuses",
            );
        }
        u32::try_from(total).or_else(|_| {
            refuse(
                "armada/below-zero",
                "that would take the total below 0",
                "`warlog state` shows the totals",
            )
        })
    }

    fn set_tokens(&mut self, side: Side, total: i64) -> Result<(), Refusal> {
        let total = self.objective_total(total)?;
        match &self.objective {
            _ if total == 0 => {}
            None => {
                return refuse(
                    "armada/tokens-need-objective",
                    "a victory token's value depends on the objective, and none is recorded",
                    format!("{}; or give the points as a bonus", self.awaited(self.context.roster)),
                );
            }
            Some(objective) if objective.token_value == 0 => {
                return refuse(
                    "armada/no-token-value",
                    format!("{} gives no victory tokens", objective.name),
                    "give its points as a bonus",
                );
            }
            Some(_) => {}
        }
        if std::mem::replace(&mut self.totals[side].victory_tokens, total) != total {
            self.tell(format!(
                "{} has {}",
                self.team(side),
                text::count(total as usize, "victory token")
            ));
        }
        Ok(())
    }

    fn set_bonus(&mut self, side: Side, total: i64) -> Result<(), Refusal> {
        let total = self.objective_total(total)?;
        if std::mem::replace(&mut self.totals[side].bonus, total) != total {
            self.tell(format!("{} has a bonus of {total} from the objective", self.team(side)));
        }
        Ok(())
    }

    /// A report adds to the record, at any point of the game.
    pub(super) fn conclude(&mut self, report: &Report) -> Result<(), Refusal> {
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
        let Some(outcome) = self.current_outcome() else {
            let hint =
                "record who was first, then the result again; `warlog next` prints the commands";
            return refuse(
                "armada/tie-needs-first",
                "the scores are equal, and the record does not say who was second",
                hint,
            );
        };
        let verdict = self.describe_outcome(outcome, self.context.roster);
        if report
            .winner
            .map(|player| self.side_of_player(player))
            .transpose()?
            .is_some_and(|named| named != outcome.winner)
        {
            let hint = "add what is missing: --lost UNIT, --tokens NAME=N, --score NAME=N, --wiped NAME or --concede NAME";
            return refuse("armada/wrong-winner", format!("by this report {verdict}"), hint);
        }
        for side in Side::BOTH {
            self.tell(format!("{} scores {}", self.team(side), self.score(side).arithmetic()));
        }
        self.tell(verdict);
        Ok(())
    }

    fn note_losses(&mut self, report: &Report) -> Result<(), Refusal> {
        let find = |id| self.known_unit(id);
        let [mut lost, mut crippled]: [Vec<usize>; 2] = [
            report.lost.iter().map(find).collect::<Result<_, _>>()?,
            report.crippled.iter().map(find).collect::<Result<_, _>>()?,
        ];
        for &player in &report.wiped {
            lost.extend(self.surviving_ships(self.side_of_player(player)?));
        }
        for units in [&mut lost, &mut crippled] {
            units.sort_unstable();
            units.dedup();
            units.retain(|&unit| self.pieces[unit].status != UnitStatus::Destroyed);
        }
        self.lose(&lost);
        crippled
            .into_iter()
            .filter(|ship| !lost.contains(ship))
            .try_for_each(|ship| self.set_crippled(ship, true))
    }

    /// Each side at most once, in order.
    fn by_side(&self, totals: &[(PlayerId, u16)]) -> Result<Vec<(Side, u16)>, Refusal> {
        let mut sides = totals
            .iter()
            .map(|&(player, total)| Ok((self.side_of_player(player)?, total)))
            .collect::<Result<Vec<_>, Refusal>>()?;
        sides.sort_unstable();
        match sides.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => refuse(
                "armada/named-twice",
                format!("{} is given two totals", self.team(pair[0].0)),
                "give each side one",
            ),
            None => Ok(sides),
        }
    }

    fn state_score(&mut self, side: Side, total: u32) -> Result<(), Refusal> {
        // Players state what the table gave, and an official's adjustment comes on top of that.
        let adjustment = std::mem::take(&mut self.totals[side].adjustment);
        let shown = self.score(side);
        self.totals[side].adjustment = adjustment;
        let Some(rest) = total.checked_sub(shown.total) else {
            let message = format!(
                "{} cannot have scored {total}: the record already shows {}",
                self.team(side),
                shown.arithmetic()
            );
            return refuse(
                "armada/score-too-low",
                message,
                "correct the score or the losses, or leave out --score to have it worked out",
            );
        };
        self.totals[side].stated = rest;
        Ok(())
    }
}
