//! A game as it stands, and the questions that the rules ask of it.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    FleetId, Format, GameRules, Side, UnitId,
    order::{Commitment, Obstacle, Position},
};
use crate::{
    event::{Digest, EventId, PlayerId},
    rules::armada::fleet::{Fleet, Objective, Unit},
    text::Name,
};

/// A fleet's index among a battle's `members`.
pub(super) type MemberIndex = usize;
/// A unit's index among a battle's `pieces`.
pub(super) type PieceIndex = usize;

/// The parts of a game, in their order. No format has all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Stage {
    /// A coin decides who chooses initiative, because the fleets cost the same.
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
    /// Play has ended, and only the result is missing.
    Finished,
    Over,
}

/// A part of a round, with the side whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Phase {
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

/// One game of Armada, as far as it is recorded.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Battle {
    pub(super) rules: Arc<GameRules>,
    pub(super) format: Format,
    /// The fleets of both sides. A side's Grand Admiral comes before its other fleets.
    pub(super) members: Vec<Member>,
    pub(super) pieces: Vec<Piece>,
    pub(super) totals: [SideTotals; 2],
    pub(crate) stage: Stage,
    /// A counter that grows whenever the turn passes.
    pub(super) tick: u32,
    /// The side that chooses who is first.
    pub(super) chooser: Option<Side>,
    pub(super) flips: [Option<Flip>; 2],
    pub(crate) first: Option<Side>,
    /// Who wins on equal scores: the second player, unless the objective says otherwise.
    pub(crate) tie_winner: Option<Side>,
    pub(crate) objective: Option<Objective>,
    /// The side whose turn it is in the setup.
    pub(super) due: Side,
    /// The fleets that have had their part of that turn.
    pub(super) acted: BTreeSet<MemberIndex>,
    pub(super) obstacles: Vec<(Obstacle, Option<Position>)>,
    /// The victory tokens on the table in an All-Out Offensive.
    pub(super) placed_tokens: Vec<(Side, Option<Position>)>,
    pub(super) round: RoundState,
    pub(super) conceded: Option<Side>,
    /// Whether a side needs a ship in the play area to win by destroying the other's. It does in an
    /// All-Out Offensive from version 2 of the rules.
    pub(super) winner_needs_ship_in_play: bool,
}

/// One fleet of a side's team.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Member {
    pub(super) id: FleetId,
    pub(super) side: Side,
    pub(super) fleet: Arc<Fleet>,
    /// The fleet that its commander's enemy effect is aimed at.
    pub(super) target: Option<MemberIndex>,
}

/// A ship or a squadron, and what has become of it in this game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Piece {
    pub(super) member: MemberIndex,
    /// Its index among that fleet's units.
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

/// One side's part of a fair flip.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Flip {
    /// The event that made the commitment.
    pub(super) event: EventId,
    pub(super) commitment: Commitment,
    /// The secret, once it is revealed.
    pub(super) secret: Option<Digest>,
}

/// The part of a battle that starts afresh each round.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct RoundState {
    /// The round's number, or 0 during setup.
    pub(super) number: u32,
    /// Whether an activation or a pass has been recorded.
    pub(super) is_under_way: bool,
    pub(super) activated: BTreeSet<PieceIndex>,
    /// The side that last activated a ship, or passed.
    pub(super) last_ship_turn: Option<Side>,
    /// The side that last finished a pair of squadrons.
    pub(super) last_squadron_turn: Option<Side>,
    /// The side that has activated one squadron of its pair.
    pub(super) half_pair: Option<Side>,
    pub(super) just_passed: [bool; 2],
    /// The ship whose activation may still command squadrons.
    pub(super) commanding: Option<PieceIndex>,
    /// The round before a teammate's activation, while the Grand Admiral can still overrule it.
    pub(super) before_activation: Option<(Side, Box<RoundState>)>,
    /// The timings at which the second player has resolved an effect since the turn last passed.
    pub(super) second_resolved: BTreeSet<Name>,
    /// The fleets that have made their choice of reinforcements.
    pub(super) decided: BTreeSet<MemberIndex>,
    /// The indexes of the tokens at which reinforcements came in.
    pub(super) tokens_used: BTreeSet<usize>,
    /// The squadrons that a reinforcement overlapped, and the side that has to place them.
    pub(super) overlapped: Option<(Side, Vec<PieceIndex>)>,
}

impl Battle {
    /// A game before its first order. Each team needs a fleet, and lists its Grand Admiral's first.
    pub(crate) fn new(
        rules: Arc<GameRules>,
        format: Format,
        teams: [Vec<(FleetId, Arc<Fleet>)>; 2],
    ) -> Self {
        let mut members = Vec::new();
        let mut pieces = Vec::new();
        for (side, team) in Side::BOTH.into_iter().zip(teams) {
            for (id, fleet) in team {
                let member = members.len();
                pieces.extend((0..fleet.units.len()).map(|unit| Piece {
                    member,
                    unit,
                    status: UnitStatus::Undeployed,
                    crippled: false,
                }));
                members.push(Member { id, side, fleet, target: None });
            }
        }
        let mut battle = Self {
            rules,
            format,
            pieces,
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
            winner_needs_ship_in_play: false,
        };
        if format != Format::AllOut {
            battle.chooser =
                Side::BOTH.into_iter().find(|&side| battle.cost(side) < battle.cost(side.other()));
            battle.stage = if battle.chooser.is_some() { Stage::Initiative } else { Stage::Coin };
        }
        battle
    }

    /// Gives each fleet the id that `new_id` makes of its old one.
    pub(crate) fn hand_over(&mut self, new_id: impl Fn(FleetId) -> FleetId) {
        self.members.iter_mut().for_each(|member| member.id = new_id(member.id));
    }

    pub(crate) fn round(&self) -> u32 {
        self.round.number
    }

    pub(super) fn last_round(&self) -> u32 {
        if self.format == Format::AllOut { self.rules.all_out_rounds } else { self.rules.rounds }
    }

    /// The first player's side. It means nothing until initiative is settled.
    pub(super) fn first_side(&self) -> Side {
        self.first.unwrap_or(Side::A)
    }

    pub(super) fn fleets_of(&self, side: Side) -> impl Iterator<Item = MemberIndex> {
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

    pub(super) fn unit(&self, piece: PieceIndex) -> &Unit {
        let Piece { member, unit, .. } = self.pieces[piece];
        &self.members[member].fleet.units[unit]
    }

    pub(super) fn is_ship(&self, piece: PieceIndex) -> bool {
        self.unit(piece).is_ship()
    }

    pub(super) fn count_ships(&self, pieces: &[PieceIndex]) -> usize {
        pieces.iter().filter(|&&piece| self.is_ship(piece)).count()
    }

    /// The card that commands a fleet.
    pub(super) fn commander(&self, member: MemberIndex) -> Option<&Name> {
        self.members[member].fleet.commander().map(|(_, card)| card.identity())
    }

    pub(super) fn id(&self, piece: PieceIndex) -> UnitId {
        UnitId {
            fleet: self.members[self.pieces[piece].member].id,
            label: self.unit(piece).label.clone(),
        }
    }

    pub(super) fn find(&self, id: &UnitId) -> Option<PieceIndex> {
        (0..self.pieces.len()).find(|&piece| {
            self.members[self.pieces[piece].member].id == id.fleet
                && self.unit(piece).label == id.label
        })
    }

    pub(super) fn side_of_unit(&self, piece: PieceIndex) -> Side {
        self.members[self.pieces[piece].member].side
    }

    pub(super) fn pieces_of(&self, side: Side) -> impl Iterator<Item = PieceIndex> {
        (0..self.pieces.len()).filter(move |&piece| self.side_of_unit(piece) == side)
    }

    pub(super) fn pieces_in(&self, member: MemberIndex) -> impl Iterator<Item = PieceIndex> {
        (0..self.pieces.len()).filter(move |&piece| self.pieces[piece].member == member)
    }

    /// One fleet's ships, and its squadrons, that have `status`.
    pub(super) fn ships_and_squadrons(
        &self,
        member: MemberIndex,
        status: UnitStatus,
    ) -> (Vec<PieceIndex>, Vec<PieceIndex>) {
        let pieces = self.pieces_in(member).filter(|&piece| self.pieces[piece].status == status);
        pieces.partition(|&piece| self.is_ship(piece))
    }

    pub(super) fn ships(&self, member: MemberIndex, status: UnitStatus) -> Vec<PieceIndex> {
        self.ships_and_squadrons(member, status).0
    }

    /// The ships, or the squadrons, that `side` has yet to activate this round.
    pub(super) fn unactivated(&self, side: Side, ships: bool) -> impl Iterator<Item = PieceIndex> {
        self.pieces_of(side).filter(move |&piece| {
            self.pieces[piece].status == UnitStatus::InPlay
                && self.is_ship(piece) == ships
                && !self.round.activated.contains(&piece)
        })
    }

    /// The phase of the round, which follows from what is left to do.
    pub(super) fn phase(&self) -> Phase {
        // Sides alternate, the first player first, and one with nothing left is skipped.
        let turn = |due: Side, ships| {
            [due, due.other()]
                .into_iter()
                .find(|&side| self.unactivated(side, ships).next().is_some())
        };
        let after = |last: Option<Side>| last.map_or(self.first_side(), Side::other);
        if !self.awaited_to_reinforce().is_empty() {
            Phase::Reinforcements
        } else if let Some(side) = turn(after(self.round.last_ship_turn), true) {
            Phase::Ships(side)
        } else {
            turn(self.round.half_pair.unwrap_or(after(self.round.last_squadron_turn)), false)
                .map_or(Phase::Status, Phase::Squadrons)
        }
    }

    /// The phase that is being recorded. Reinforcements last until overlapped squadrons are placed.
    pub(super) fn recorded_phase(&self) -> Phase {
        if self.round.overlapped.is_some() { Phase::Reinforcements } else { self.phase() }
    }

    /// How many squadrons `side` activates in its turn of the squadron phase.
    pub(super) fn squadrons_due(&self, side: Side) -> usize {
        if self.round.half_pair == Some(side) { 1 } else { 2 }
    }

    /// Passes the turn.
    pub(super) fn next_turn(&mut self) {
        self.tick = self.tick.saturating_add(1);
        self.round.second_resolved.clear();
    }
}
