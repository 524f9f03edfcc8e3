//! A game as it stands, and the questions that the rules ask of it.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    FleetId, Format, GameRules, UnitId,
    order::{Commitment, Obstacle, Position},
};
use crate::{
    event::{Digest, EventId, PlayerId},
    history::Roster,
    rules::armada::fleet::{Fleet, Objective, Unit},
    text::Name,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Side {
    A,
    B,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::A, Self::B];

    pub(crate) fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }
}

impl<T> std::ops::Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> std::ops::IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Stage {
    /// The fleets cost the same.
    Coin,
    Initiative,
    Declaration,
    Objective,
    Obstacles,
    Tokens,
    Reserves,
    Deployment,
    Targets,
    Rounds,
    /// Only the result is missing.
    Finished,
    Over,
}

/// The part of a round, which follows from what is left to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Reinforcements,
    Ships(Side),
    Squadrons(Side),
    Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum UnitStatus {
    Undeployed,
    Reserve,
    InPlay,
    Destroyed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Battle {
    pub(super) rules: Arc<GameRules>,
    pub(super) format: Format,
    /// Each side's Grand Admiral comes before its other fleets.
    pub(super) members: Vec<Member>,
    pub(super) pieces: Vec<Piece>,
    pub(super) totals: [SideTotals; 2],
    pub(crate) stage: Stage,
    /// Grows whenever the turn passes.
    pub(super) tick: u32,
    /// Who chooses initiative.
    pub(super) chooser: Option<Side>,
    pub(super) flips: [Option<Flip>; 2],
    pub(crate) first: Option<Side>,
    /// Who wins on equal scores: the second player, unless the objective says otherwise.
    pub(crate) tie_winner: Option<Side>,
    pub(crate) objective: Option<Objective>,
    /// Whose turn it is in the setup, and which fleets have had it.
    pub(super) due: Side,
    pub(super) acted: BTreeSet<usize>,
    pub(super) obstacles: Vec<(Obstacle, Option<Position>)>,
    /// The victory tokens on the table in an All-Out Offensive.
    pub(super) placed_tokens: Vec<(Side, Option<Position>)>,
    pub(super) round: RoundState,
    pub(super) conceded: Option<Side>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Member {
    pub(super) id: FleetId,
    pub(super) side: Side,
    pub(super) fleet: Arc<Fleet>,
    /// The fleet that its commander's enemy effect is aimed at.
    pub(super) target: Option<usize>,
}

/// A unit on the table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Piece {
    pub(super) member: usize,
    /// Its position in that fleet.
    unit: usize,
    pub(super) status: UnitStatus,
    pub(super) crippled: bool,
}

/// What a side has besides its units.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct SideTotals {
    pub(super) pass_tokens: usize,
    pub(super) victory_tokens: u32,
    pub(super) bonus: u32,
    /// The part of a stated score that the record does not explain.
    pub(super) stated: u32,
    pub(super) adjustment: i64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Flip {
    pub(super) event: EventId,
    pub(super) pledge: Commitment,
    pub(super) secret: Option<Digest>,
}

/// All that starts afresh each round.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct RoundState {
    /// 0 during setup.
    pub(super) number: u32,
    /// An activation or a pass has been recorded.
    pub(super) is_under_way: bool,
    pub(super) activated: BTreeSet<usize>,
    /// Who activated a ship, or passed, last; and who finished a pair of squadrons last.
    pub(super) last_ship_turn: Option<Side>,
    pub(super) last_squadron_turn: Option<Side>,
    /// A side that has activated one squadron of its pair.
    pub(super) half_pair: Option<Side>,
    pub(super) just_passed: [bool; 2],
    /// The ship whose activation may still command squadrons.
    pub(super) commanding: Option<usize>,
    /// The round before a teammate's activation, while the Grand Admiral can still overrule it.
    pub(super) before_activation: Option<(Side, Box<RoundState>)>,
    /// The timings at which the second player has resolved an effect since the turn last passed.
    pub(super) second_resolved: BTreeSet<Name>,
    /// The fleets that have made their choice of reinforcements, and the tokens that they came in at.
    pub(super) decided: BTreeSet<usize>,
    pub(super) tokens_used: BTreeSet<usize>,
    /// The side that has to place these squadrons.
    pub(super) overlapped: Option<(Side, Vec<usize>)>,
}

impl UnitStatus {
    pub(super) fn tell(self) -> &'static str {
        ["not deployed", "in reserve", "in play", "destroyed"][self as usize]
    }
}

impl Battle {
    /// Each team has a fleet, and lists its Grand Admiral's first.
    pub(crate) fn new(
        rules: Arc<GameRules>,
        format: Format,
        teams: [Vec<(FleetId, Arc<Fleet>)>; 2],
    ) -> Self {
        let teams = Side::BOTH.into_iter().zip(teams);
        let members: Vec<Member> = teams
            .flat_map(|(side, team)| {
                team.into_iter().map(move |(id, fleet)| Member { id, side, fleet, target: None })
            })
            .collect();
        let pieces = members.iter().enumerate().flat_map(|(member, own)| {
            (0..own.fleet.units.len()).map(move |unit| Piece {
                member,
                unit,
                status: UnitStatus::Undeployed,
                crippled: false,
            })
        });
        let mut battle = Self {
            rules,
            format,
            pieces: pieces.collect(),
            members,
            totals: Default::default(),
            stage: Stage::Declaration,
            tick: 1,
            chooser: None,
            flips: [None, None],
            first: None,
            tie_winner: None,
            objective: None,
            due: Side::A,
            acted: BTreeSet::new(),
            obstacles: Vec::new(),
            placed_tokens: Vec::new(),
            round: RoundState::default(),
            conceded: None,
        };
        if format != Format::AllOut {
            battle.chooser =
                Side::BOTH.into_iter().find(|&side| battle.cost(side) < battle.cost(side.other()));
            battle.stage = if battle.chooser.is_some() { Stage::Initiative } else { Stage::Coin };
        }
        battle
    }

    pub(crate) fn round(&self) -> u32 {
        self.round.number
    }

    pub(super) fn last_round(&self) -> u32 {
        if self.format == Format::AllOut { self.rules.all_out_rounds } else { self.rules.rounds }
    }

    /// Only meaningful once initiative is settled.
    pub(super) fn first_side(&self) -> Side {
        self.first.unwrap_or(Side::A)
    }

    pub(super) fn fleets_of(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.members.len()).filter(move |&member| self.members[member].side == side)
    }

    pub(super) fn admiral(&self, side: Side) -> &Member {
        &self.members[self.fleets_of(side).next().unwrap_or(0)]
    }

    pub(crate) fn victory_tokens(&self, side: Side) -> u32 {
        self.totals[side].victory_tokens
    }

    pub(crate) fn side_of(&self, player: PlayerId) -> Option<Side> {
        self.members.iter().find(|member| member.id.player == player).map(|member| member.side)
    }

    pub(super) fn cost(&self, side: Side) -> u32 {
        self.fleets_of(side).map(|member| self.members[member].fleet.cost()).sum()
    }

    pub(super) fn unit(&self, piece: usize) -> &Unit {
        let Piece { member, unit, .. } = self.pieces[piece];
        &self.members[member].fleet.units[unit]
    }

    pub(super) fn id(&self, piece: usize) -> UnitId {
        UnitId {
            fleet: self.members[self.pieces[piece].member].id,
            label: self.unit(piece).label.clone(),
        }
    }

    pub(super) fn find(&self, id: &UnitId) -> Option<usize> {
        (0..self.pieces.len()).find(|&piece| {
            self.members[self.pieces[piece].member].id == id.fleet
                && self.unit(piece).label == id.label
        })
    }

    pub(super) fn side_of_unit(&self, piece: usize) -> Side {
        self.members[self.pieces[piece].member].side
    }

    pub(super) fn pieces_of(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.pieces.len()).filter(move |&piece| self.side_of_unit(piece) == side)
    }

    /// One fleet's ships, then its squadrons, that have `status`.
    pub(super) fn ships_and_squadrons(
        &self,
        member: usize,
        status: UnitStatus,
    ) -> (Vec<usize>, Vec<usize>) {
        let own = (0..self.pieces.len()).filter(|&piece| {
            self.pieces[piece].member == member && self.pieces[piece].status == status
        });
        own.partition(|&piece| self.unit(piece).is_ship())
    }

    /// The ships, or the squadrons, that `side` has yet to activate this round.
    pub(super) fn unactivated(&self, side: Side, ships: bool) -> impl Iterator<Item = usize> {
        self.pieces_of(side).filter(move |&piece| {
            self.pieces[piece].status == UnitStatus::InPlay
                && self.unit(piece).is_ship() == ships
                && !self.round.activated.contains(&piece)
        })
    }

    pub(super) fn phase(&self) -> Phase {
        // Sides alternate, the first player first, and one with nothing left is skipped.
        let turn = |due: Side, ships| {
            [due, due.other()]
                .into_iter()
                .find(|&side| self.unactivated(side, ships).next().is_some())
        };
        let after = |last: Option<Side>| last.map_or(self.first_side(), Side::other);
        if !self.undecided().is_empty() {
            Phase::Reinforcements
        } else if let Some(side) = turn(after(self.round.last_ship_turn), true) {
            Phase::Ships(side)
        } else {
            turn(self.round.half_pair.unwrap_or(after(self.round.last_squadron_turn)), false)
                .map_or(Phase::Status, Phase::Squadrons)
        }
    }

    /// The player's name, or the Grand Admiral's for a team.
    pub(crate) fn team_name(&self, side: Side, roster: &Roster) -> String {
        let admiral = roster.name(self.admiral(side).id.player);
        if self.fleets_of(side).count() == 1 { admiral } else { format!("{admiral}'s team") }
    }

    /// The label, after its owner's name if another fleet has the same: `bob/X-wing 2`.
    pub(super) fn unit_name(&self, piece: usize, roster: &Roster) -> String {
        let UnitId { fleet, label } = self.id(piece);
        let is_shared =
            (0..self.pieces.len()).any(|other| other != piece && self.unit(other).label == label);
        if is_shared { format!("{}/{label}", fleet.name(roster)) } else { label.to_string() }
    }

    /// The turn passes.
    pub(super) fn next_turn(&mut self) {
        self.tick = self.tick.saturating_add(1);
        self.round.second_resolved.clear();
    }
}
