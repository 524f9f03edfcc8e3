//! The score, and who wins.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Battle, Side, Stage, UnitId, UnitStatus, refuse};
use crate::{error::Refusal, history::Roster, rules::armada::fleet::UnitKind};

/// A side's score, part by part.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct Score {
    pub(crate) total: u32,
    /// Destroyed enemy ships, with their upgrades.
    pub(super) ships: u32,
    pub(super) squadrons: u32,
    /// Half of each crippled huge ship.
    pub(super) crippled: u32,
    pub(super) victory_tokens: u32,
    pub(super) token_value: u32,
    pub(super) bonus: u32,
    /// The part of a stated score that the record does not explain.
    pub(super) stated: u32,
    pub(super) adjustment: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Ending")]
pub(crate) enum WinReason {
    Score,
    Tie,
    Destruction,
    Concession,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub(crate) winner: Side,
    pub(crate) by: WinReason,
    pub(crate) scores: [u32; 2],
    pub(crate) wiped_out: [bool; 2],
}

impl Score {
    /// Such as "214 = 133 ships + 41 squadrons + 2 x 20 tokens".
    pub(super) fn arithmetic(&self) -> String {
        let named = [
            (self.ships, "ships"),
            (self.squadrons, "squadrons"),
            (self.crippled, "crippled"),
            (self.bonus, "bonus"),
            (self.stated, "as stated"),
        ];
        let mut parts: Vec<String> = named
            .iter()
            .filter(|(points, _)| *points > 0)
            .map(|(points, what)| format!("{points} {what}"))
            .collect();
        parts.extend(
            (self.victory_tokens > 0)
                .then(|| format!("{} x {} tokens", self.victory_tokens, self.token_value)),
        );
        parts.extend((self.adjustment != 0).then(|| format!("{} adjusted", self.adjustment)));
        if parts.is_empty() {
            "0".into()
        } else {
            format!("{} = {}", self.total, parts.join(" + ").replace("+ -", "- "))
        }
    }
}

impl Battle {
    /// Reserves that do not survive are lost once the game has ended.
    fn is_lost(&self, piece: usize) -> bool {
        match self.pieces[piece].status {
            UnitStatus::Reserve => !self.rules.reserves_survive && self.stage >= Stage::Finished,
            status => status == UnitStatus::Destroyed,
        }
    }

    pub(crate) fn lost_units(&self) -> impl Iterator<Item = UnitId> {
        (0..self.pieces.len()).filter(|&piece| self.is_lost(piece)).map(|piece| self.id(piece))
    }

    /// The ships that keep `side` in the game.
    pub(super) fn surviving_ships(&self, side: Side) -> impl Iterator<Item = usize> {
        self.pieces_of(side).filter(|&piece| {
            let counts = matches!(self.unit(piece).kind, UnitKind::Ship { flotilla, .. } if !flotilla || self.rules.flotillas_survive);
            counts && !self.is_lost(piece) && (self.rules.reserves_survive || self.pieces[piece].status != UnitStatus::Reserve)
        })
    }

    pub(super) fn is_wiped_out(&self, side: Side) -> bool {
        self.surviving_ships(side).next().is_none()
    }

    pub(crate) fn score(&self, side: Side) -> Score {
        let (mut ships, mut squadrons, mut crippled) = (0, 0, 0);
        for piece in self.pieces_of(side.other()) {
            match (self.is_lost(piece), self.unit(piece)) {
                (true, unit) if unit.is_ship() => ships += unit.cost(),
                (true, unit) => squadrons += unit.cost(),
                (false, unit) if self.pieces[piece].crippled => crippled += unit.cost().div_ceil(2),
                (false, _) => {}
            }
        }
        let account = &self.totals[side];
        let token_value =
            self.objective.as_ref().map_or(0, |objective| objective.token_value.into());
        let tokens = i64::from(account.victory_tokens) * i64::from(token_value);
        let sum = [ships, squadrons, crippled, account.bonus, account.stated]
            .map(i64::from)
            .iter()
            .sum::<i64>()
            + tokens
            + account.adjustment;
        let total = sum.clamp(0, u32::MAX.into()) as u32;
        let (victory_tokens, bonus, stated, adjustment) =
            (account.victory_tokens, account.bonus, account.stated, account.adjustment);
        Score {
            total,
            ships,
            squadrons,
            crippled,
            victory_tokens,
            token_value,
            bonus,
            stated,
            adjustment,
        }
    }

    /// How the game would end now. `None` for a tie when nobody is first yet.
    pub(super) fn current_outcome(&self) -> Option<Outcome> {
        let (scores, wiped_out) = (
            Side::BOTH.map(|side| self.score(side).total),
            Side::BOTH.map(|side| self.is_wiped_out(side)),
        );
        let find = |wins: &dyn Fn(Side) -> bool| Side::BOTH.into_iter().find(|&side| wins(side));
        let (winner, by) = (self.conceded.map(|side| (side.other(), WinReason::Concession)))
            .or_else(|| {
                find(&|side| wiped_out[side.other()] && !wiped_out[side])
                    .map(|side| (side, WinReason::Destruction))
            })
            .or_else(|| {
                find(&|side| scores[side] > scores[side.other()])
                    .map(|side| (side, WinReason::Score))
            })
            .or(self.tie_winner.map(|side| (side, WinReason::Tie)))?;
        Some(Outcome { winner, by, scores, wiped_out })
    }

    /// Once the result counts.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.current_outcome().filter(|_| self.stage == Stage::Over)
    }

    pub(super) fn describe_outcome(&self, outcome: Outcome, roster: &Roster) -> String {
        let Outcome { winner, by, scores, .. } = outcome;
        let (loser, score) = (
            self.team_name(winner.other(), roster),
            format!("{} to {}", scores[winner], scores[winner.other()]),
        );
        let why = match by {
            WinReason::Score => score,
            WinReason::Tie if Some(winner) == self.first => {
                format!("{score}: this objective gives the first player a tie")
            }
            WinReason::Tie => format!("{score}: the second player wins a tie"),
            WinReason::Destruction => format!("{score}: {loser} has no ships left"),
            WinReason::Concession => format!("{score}: {loser} conceded"),
        };
        format!("{} wins, {why}", self.team_name(winner, roster))
    }

    /// An official's penalty or award. It may change who has won.
    pub(crate) fn adjusted(&self, side: Side, points: i32) -> Result<Self, Refusal> {
        let mut battle = self.clone();
        battle.totals[side].adjustment =
            battle.totals[side].adjustment.saturating_add(points.into());
        if battle.stage == Stage::Over && battle.outcome().is_none() {
            return refuse(
                "armada/tie-needs-first",
                "that makes it a tie, and the record does not say who was first",
                "adjust by another amount",
            );
        }
        Ok(battle)
    }
}
