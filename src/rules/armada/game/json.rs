//! A game as JSON, for scripts.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Battle, Side, WinReason, order::Position, score::Score};
use crate::{history::Roster, text::Name};

/// One game of Armada.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct GameState {
    /// 0 during setup.
    round: u32,
    /// What is being recorded, such as "deployment" or "ship phase".
    stage: &'static str,
    /// The first player; for a team, its Grand Admiral.
    first: Option<String>,
    objective: Option<Name>,
    /// Null until the result counts. For a team, its Grand Admiral.
    winner: Option<String>,
    won_by: Option<WinReason>,
    /// Who would win if the game ended as recorded.
    leader: Option<String>,
    sides: Vec<SideState>,
    obstacles: Vec<Placed>,
    /// The victory tokens on the table in an All-Out Offensive.
    tokens: Vec<Placed>,
}

#[derive(Serialize, JsonSchema)]
struct SideState {
    /// The Grand Admiral first.
    players: Vec<String>,
    points: u32,
    pass_tokens: usize,
    score: Score,
    units: Vec<UnitState>,
}

#[derive(Serialize, JsonSchema)]
struct UnitState {
    player: String,
    label: Name,
    ship: bool,
    /// With its upgrades.
    cost: u32,
    /// not deployed, in reserve, in play or destroyed.
    status: &'static str,
    activated: bool,
    crippled: bool,
}

#[derive(Serialize, JsonSchema)]
struct Placed {
    /// An obstacle's kind, or the Grand Admiral of a token's team.
    name: String,
    /// Millimetres along and across the table, if known.
    at: Option<[u16; 2]>,
}

impl GameState {
    /// The state before both sides have their fleets.
    pub(crate) fn not_begun() -> Self {
        Self { stage: "fleets", ..Self::default() }
    }
}

impl Battle {
    pub(crate) fn json(&self, roster: &Roster) -> GameState {
        let admiral = |side: Side| roster.name(self.admirals()[side]);
        let unit = |piece: usize| UnitState {
            player: self.fleet_name(self.pieces[piece].member, roster),
            label: self.unit(piece).label.clone(),
            ship: self.is_ship(piece),
            cost: self.unit(piece).cost(),
            status: self.pieces[piece].status.word(),
            activated: self.round.activated.contains(&piece),
            crippled: self.pieces[piece].crippled,
        };
        let side = |side: Side| SideState {
            players: self.fleets_of(side).map(|member| self.fleet_name(member, roster)).collect(),
            points: self.cost(side),
            pass_tokens: self.totals[side].pass_tokens,
            score: self.score(side),
            units: self.pieces_of(side).map(unit).collect(),
        };
        let placed =
            |name, position: Option<Position>| Placed { name, at: position.map(Into::into) };
        let obstacles =
            self.obstacles.iter().map(|&(kind, position)| placed(kind.word().into(), position));
        let tokens =
            self.placed_tokens.iter().map(|&(side, position)| placed(admiral(side), position));
        GameState {
            round: self.round.number,
            stage: self.stage_word(),
            first: self.first.map(admiral),
            objective: self.objective.as_ref().map(|objective| objective.name.clone()),
            winner: self.outcome().map(|outcome| admiral(outcome.winner)),
            won_by: self.outcome().map(|outcome| outcome.by),
            leader: self.current_outcome().map(|outcome| admiral(outcome.winner)),
            sides: Side::BOTH.map(side).into(),
            obstacles: obstacles.collect(),
            tokens: tokens.collect(),
        }
    }
}
