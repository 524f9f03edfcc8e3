//! A game for people, for scripts and for seals.

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Battle, Format, Side, Stage, UnitStatus, WinReason, battle::Phase, geometry::DEPTH,
    order::Position, score::Score,
};
use crate::{
    history::Roster,
    rules::Section,
    text::{self, Name, list},
};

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
    /// Before both sides are there.
    pub(crate) fn not_begun() -> Self {
        Self { stage: "fleets", ..Self::default() }
    }
}

impl Battle {
    pub(super) fn stage_word(&self) -> &'static str {
        match self.stage {
            Stage::Coin | Stage::Initiative | Stage::Declaration => "initiative",
            Stage::Objective => "objective",
            Stage::Obstacles => "obstacles",
            Stage::Tokens => "victory tokens",
            Stage::Reserves => "reserves",
            Stage::Deployment => "deployment",
            Stage::Targets => "targets",
            Stage::Rounds => match self.phase() {
                _ if self.round.overlapped.is_some() => "reinforcements",
                Phase::Reinforcements => "reinforcements",
                Phase::Ships(_) => "ship phase",
                Phase::Squadrons(_) => "squadron phase",
                Phase::Status => "status phase",
            },
            Stage::Finished => "result",
            Stage::Over => "over",
        }
    }

    /// What the game waits for, or how it ended.
    pub(crate) fn awaited(&self, roster: &Roster) -> String {
        let team = |side| self.team_name(side, roster);
        let owners = |members: Vec<usize>| {
            list(members.into_iter().map(|member| self.members[member].id.name(roster)), "and")
        };
        let verdict = || {
            self.current_outcome()
                .map(|outcome| self.describe_outcome(outcome, roster))
                .unwrap_or_default()
        };
        match self.stage {
            Stage::Coin => self.awaited_coin(roster),
            Stage::Initiative => {
                format!("{} chooses who is first", team(self.chooser.unwrap_or(Side::A)))
            }
            Stage::Declaration => {
                "the assaulting team's Grand Admiral declares the offensive".into()
            }
            Stage::Objective => format!("{} chooses the objective", team(self.first_side())),
            Stage::Obstacles => format!("{} places an obstacle", team(self.due)),
            Stage::Tokens => format!("{} to place a victory token", owners(self.waiting())),
            Stage::Reserves => {
                format!("{} to set aside hyperspace reserves", owners(self.waiting()))
            }
            Stage::Deployment => {
                format!("{} to deploy a ship or two squadrons", owners(self.waiting()))
            }
            Stage::Targets => {
                format!("{} to choose a target for the commander", owners(self.waiting()))
            }
            Stage::Rounds => match (&self.round.overlapped, self.phase()) {
                (Some((side, units)), _) => format!(
                    "{} places {}",
                    team(*side),
                    list(units.iter().map(|&unit| self.unit_name(unit, roster)), "and")
                ),
                (_, Phase::Reinforcements) => {
                    format!("{} to reinforce, move a token or hold", owners(self.undecided()))
                }
                (_, Phase::Ships(side)) => format!("{} activates a ship", team(side)),
                (_, Phase::Squadrons(side)) if self.round.half_pair == Some(side) => {
                    format!("{} activates a second squadron", team(side))
                }
                (_, Phase::Squadrons(side)) => format!("{} activates two squadrons", team(side)),
                (_, Phase::Status) => "record any losses and tokens, then end the round".into(),
            },
            Stage::Finished => format!("{}, once the result is reported and confirmed", verdict()),
            Stage::Over => verdict(),
        }
    }

    fn awaited_coin(&self, roster: &Roster) -> String {
        let lacking = |has: &dyn Fn(Side) -> bool| {
            list(
                Side::BOTH
                    .into_iter()
                    .filter(|&side| !has(side))
                    .map(|side| self.team_name(side, roster)),
                "and",
            )
        };
        match self.flips.iter().flatten().count() {
            0 => format!(
                "both sides have {} points, so a coin decides who chooses the first player",
                self.cost(Side::A)
            ),
            1 => format!("waiting for {} to flip", lacking(&|side| self.flips[side].is_some())),
            _ => format!(
                "waiting for {} to reveal",
                lacking(&|side| self.flips[side]
                    .as_ref()
                    .is_some_and(|flip| flip.secret.is_some()))
            ),
        }
    }

    pub(crate) fn headline(&self, roster: &Roster) -> String {
        let when = match (self.stage, self.round.number) {
            (Stage::Finished | Stage::Over, _) => "Game over".into(),
            (_, 0) => "Setup".into(),
            (_, round) => format!("Round {round} of {}", self.last_round()),
        };
        format!("{when}: {}", self.awaited(roster))
    }

    pub(crate) fn sections(&self, roster: &Roster) -> Vec<Section> {
        let row = |side: Side| {
            let place = match (self.first, self.format) {
                (None, _) => "",
                (Some(first), Format::AllOut) => {
                    ["defending", "assaulting"][usize::from(first == side)]
                }
                (Some(first), _) => ["second player", "first player"][usize::from(first == side)],
            };
            let passes = Some(self.totals[side].pass_tokens)
                .filter(|&left| left > 0 && self.stage < Stage::Finished);
            vec![
                self.team_name(side, roster),
                place.into(),
                passes.map(|left| text::count(left, "pass token")).unwrap_or_default(),
                self.score(side).arithmetic(),
            ]
        };
        let title = self
            .objective
            .as_ref()
            .map_or("Score".into(), |objective| format!("Score ({})", objective.name));
        let mut sections = vec![Section { title, rows: Side::BOTH.map(row).into() }];
        sections.extend((0..self.members.len()).map(|member| self.fleet_section(member, roster)));
        if self.format == Format::AllOut {
            let area = self.setup_area();
            let title = format!(
                "Table ({} by {DEPTH} mm; the setup area runs from {} to {})",
                self.length(),
                area.start(),
                area.end()
            );
            let token = |(number, (side, at)): (usize, &(Side, Option<Position>))| {
                vec![
                    format!("token {number}"),
                    self.team_name(*side, roster),
                    at.map(|at| at.to_string()).unwrap_or_default(),
                ]
            };
            sections
                .push(Section { title, rows: (1..).zip(&self.placed_tokens).map(token).collect() });
        }
        sections
    }

    fn fleet_section(&self, member: usize, roster: &Roster) -> Section {
        let own = &self.members[member];
        let is_admiral =
            self.fleets_of(own.side).count() > 1 && self.admiral(own.side).id == own.id;
        let commander =
            own.fleet.commander().map(|(_, card)| format!(", {}", card.name)).unwrap_or_default();
        let target = own
            .target
            .map(|target| format!(", aimed at {}", self.members[target].id.name(roster)))
            .unwrap_or_default();
        let title = format!(
            "{}{}: {} points{commander}{target}",
            own.id.name(roster),
            if is_admiral { " (Grand Admiral)" } else { "" },
            own.fleet.cost()
        );
        let row = |piece: usize| {
            vec![
                self.unit(piece).label.to_string(),
                self.unit(piece).cost().to_string(),
                self.condition(piece).into(),
            ]
        };
        Section {
            title,
            rows: (0..self.pieces.len())
                .filter(|&piece| self.pieces[piece].member == member)
                .map(row)
                .collect(),
        }
    }

    /// Empty for a unit with nothing to remark.
    pub(super) fn condition(&self, piece: usize) -> &'static str {
        match self.pieces[piece].status {
            UnitStatus::Destroyed | UnitStatus::Reserve => self.pieces[piece].status.tell(),
            _ if self.pieces[piece].crippled => "crippled",
            UnitStatus::Undeployed if self.stage == Stage::Deployment => {
                UnitStatus::Undeployed.tell()
            }
            _ if self.stage == Stage::Rounds && self.round.activated.contains(&piece) => {
                "activated"
            }
            _ => "",
        }
    }

    pub(crate) fn facts(&self, roster: &Roster) -> Vec<(String, String)> {
        let mut facts = vec![("now".into(), self.headline(roster))];
        facts.extend(self.first.map(|side| ("first player".into(), self.team_name(side, roster))));
        facts.extend(
            self.objective.iter().map(|objective| ("objective".into(), objective.name.to_string())),
        );
        facts.extend(Side::BOTH.map(|side| {
            (format!("score of {}", self.team_name(side, roster)), self.score(side).arithmetic())
        }));
        let condition = |piece| {
            Some(self.condition(piece)).filter(|word| !word.is_empty()).unwrap_or("ready").into()
        };
        facts.extend(
            (0..self.pieces.len()).map(|piece| (self.unit_name(piece, roster), condition(piece))),
        );
        facts
    }

    pub(crate) fn json(&self, roster: &Roster) -> GameState {
        let admiral = |side: Side| roster.name(self.admiral(side).id.player);
        let unit = |piece: usize| UnitState {
            player: self.id(piece).fleet.name(roster),
            label: self.unit(piece).label.clone(),
            ship: self.unit(piece).is_ship(),
            cost: self.unit(piece).cost(),
            status: self.pieces[piece].status.tell(),
            activated: self.round.activated.contains(&piece),
            crippled: self.pieces[piece].crippled,
        };
        let side = |side: Side| SideState {
            players: self
                .fleets_of(side)
                .map(|member| self.members[member].id.name(roster))
                .collect(),
            points: self.cost(side),
            pass_tokens: self.totals[side].pass_tokens,
            score: self.score(side),
            units: self.pieces_of(side).map(unit).collect(),
        };
        let placed =
            |name: String, at: &Option<Position>| Placed { name, at: at.map(|at| [at.0, at.1]) };
        GameState {
            round: self.round.number,
            stage: self.stage_word(),
            first: self.first.map(admiral),
            objective: self.objective.as_ref().map(|objective| objective.name.clone()),
            winner: self.outcome().map(|outcome| admiral(outcome.winner)),
            won_by: self.outcome().map(|outcome| outcome.by),
            leader: self.current_outcome().map(|outcome| admiral(outcome.winner)),
            sides: Side::BOTH.map(side).into(),
            obstacles: self
                .obstacles
                .iter()
                .map(|(kind, at)| placed(kind.word().into(), at))
                .collect(),
            tokens: self
                .placed_tokens
                .iter()
                .map(|(side, at)| placed(admiral(*side), at))
                .collect(),
        }
    }

    /// Frozen: seals hash these lines. See `schema/armada.md`.
    pub(crate) fn scoreboard(&self) -> Vec<String> {
        let admiral = |side: Side| self.admiral(side).id.player;
        let mut lines = vec![format!("round\t{}", self.round.number)];
        lines.extend(self.first.map(|side| format!("first\t{}", admiral(side))));
        lines.extend(
            self.objective.iter().map(|objective| format!("objective\t{}", objective.name)),
        );
        lines.extend(self.outcome().map(|outcome| format!("winner\t{}", admiral(outcome.winner))));
        lines.extend(
            Side::BOTH.map(|side| format!("score\t{}\t{}", admiral(side), self.score(side).total)),
        );
        lines.extend(
            self.lost_units()
                .map(|id| format!("lost\t{}\t{}\t{}", id.fleet.player, id.fleet.extra, id.label)),
        );
        lines
    }
}
