//! A battle while an order is carried out on it, and the checks that many orders share.

use std::ops::{Deref, DerefMut};

use super::{
    Battle, MemberIndex, News, OrderKind, PieceIndex, Side, Stage, UnitId, UnitStatus, Violation,
};
use crate::event::{Actor, EventId, PlayerId};

/// A copy of the battle that one order is changing.
pub(super) struct Transition {
    pub(super) battle: Battle,
    pub(super) actor: Actor,
    /// The event that carries the order.
    pub(super) event: EventId,
    /// Whether the order cites a card, which lifts the rules on turn order and numbers.
    pub(super) cites_card: bool,
    pub(super) news: Vec<News>,
}

impl Transition {
    pub(super) fn carry_out(&mut self, order: &OrderKind) -> Result<(), Violation> {
        use OrderKind::*;
        self.check_may_act(order)?;
        let before_activation = self.round.before_activation.take();
        match order {
            Coin { winner } => self.toss_coin(*winner),
            Flip(commitment) => self.commit(*commitment),
            Reveal(secret) => self.reveal(*secret),
            First { player } => self.choose_first(*player),
            Declare => self.declare(),
            Objective(objective) => self.choose_objective(objective),
            Obstacle { kind, at } => self.place_obstacle(*kind, *at),
            PlaceToken { at } => self.place_token(*at),
            Reserve { units } => self.reserve(units),
            Deploy { units, at } => self.deploy(units, *at),
            Target { opponent } => self.assign_target(*opponent),
            Reinforce { units, token, at, overlaps } => {
                self.reinforce(units, *token, *at, overlaps)
            }
            MoveToken { token, to } => self.move_token(*token, *to),
            Hold => self.hold(),
            Place { units } => self.place_overlapped(units),
            Activate { units, overrule: false } => self.activate(units),
            Activate { units, overrule: true } => self.overrule(before_activation, units),
            Pass => self.pass(),
            Command { units } => self.command(units),
            Resolve { card, when, on } => self.resolve(card, when.as_ref(), on),
            Destroy { units } => self.destroy(units),
            Cripple { ship, repaired } => self.cripple(ship, *repaired),
            Tokens { player, change } => self.gain_tokens(*player, *change),
            Bonus { player, change } => self.gain_bonus(*player, *change),
            Skip { whole_setup } => self.skip(*whole_setup),
            EndRound => self.end_round(),
            Result(report) => self.conclude(report),
            Confirm => Err(Violation::NotNow),
        }
    }

    fn check_may_act(&self, order: &OrderKind) -> Result<(), Violation> {
        if self.stage == Stage::Over {
            return Err(Violation::GameOver);
        }
        if let Actor::Player(player) = self.actor {
            self.side_of_player(player)?;
        }
        let may_interrupt = matches!(
            order,
            OrderKind::Place { .. } | OrderKind::Result(_) | OrderKind::Skip { .. }
        );
        if self.round.overlapped.is_some() && !may_interrupt {
            return Err(Violation::OverlapFirst);
        }
        Ok(())
    }

    pub(super) fn check_stage(&self, stage: Stage) -> Result<(), Violation> {
        if self.stage == stage { Ok(()) } else { Err(Violation::NotNow) }
    }

    pub(super) fn check_turn(&self, side: Side, due: Side) -> Result<(), Violation> {
        if side == due || self.cites_card { Ok(()) } else { Err(Violation::OtherSidesTurn(due)) }
    }

    pub(super) fn side_of_player(&self, player: PlayerId) -> Result<Side, Violation> {
        self.side_of(player).ok_or(Violation::NotPlaying(player))
    }

    pub(super) fn acting_player(&self) -> Result<PlayerId, Violation> {
        match self.actor {
            Actor::Player(player) => Ok(player),
            Actor::Official => Err(Violation::PlayersOnly),
        }
    }

    pub(super) fn acting_side(&self) -> Result<Side, Violation> {
        self.side_of_player(self.acting_player()?)
    }

    /// The side whose Grand Admiral is acting.
    pub(super) fn acting_admiral(&self) -> Result<Side, Violation> {
        let side = self.acting_side()?;
        let admiral = self.admiral(side).id.player;
        if self.actor != Actor::Player(admiral) {
            return Err(Violation::AdmiralDecides(admiral));
        }
        Ok(side)
    }

    pub(super) fn find_piece(&self, id: &UnitId) -> Result<PieceIndex, Violation> {
        self.find(id).ok_or_else(|| Violation::UnknownUnit(id.label.clone()))
    }

    /// Finds units that are all different and have the status `wanted`.
    pub(super) fn find_pieces(
        &self,
        ids: &[UnitId],
        wanted: UnitStatus,
    ) -> Result<Vec<PieceIndex>, Violation> {
        let mut pieces = Vec::new();
        for id in ids {
            let piece = self.find_piece(id)?;
            if pieces.contains(&piece) {
                return Err(Violation::NamedTwice(piece));
            }
            if self.pieces[piece].status != wanted {
                return Err(Violation::WrongStatus { piece, wanted });
            }
            pieces.push(piece);
        }
        Ok(pieces)
    }

    /// The one fleet that `pieces` belong to, which must be the acting player's.
    pub(super) fn own_fleet(&self, pieces: &[PieceIndex]) -> Result<MemberIndex, Violation> {
        let player = self.acting_player()?;
        let member = self.pieces[*pieces.first().ok_or(Violation::NoUnit)?].member;
        for &piece in pieces {
            if self.pieces[piece].member != member || self.members[member].id.player != player {
                return Err(Violation::NotYourUnit(piece));
            }
        }
        Ok(member)
    }

    /// The acting player's first fleet among those that the setup waits for.
    pub(super) fn awaited_fleet(&self) -> Result<MemberIndex, Violation> {
        let player = self.acting_player()?;
        let mut awaited = self.awaited_in_setup().into_iter();
        awaited
            .find(|&member| self.members[member].id.player == player)
            .ok_or(Violation::NotAwaited(player))
    }

    /// Checks that the setup waits for `member`, which is one of the acting player's fleets.
    pub(super) fn check_is_awaited(&self, member: MemberIndex) -> Result<(), Violation> {
        if !self.awaited_in_setup().contains(&member) {
            return Err(Violation::NotAwaited(self.members[member].id.player));
        }
        Ok(())
    }

    pub(super) fn set_status(&mut self, pieces: &[PieceIndex], status: UnitStatus) {
        for &piece in pieces {
            self.pieces[piece].status = status;
        }
    }
}

impl Deref for Transition {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.battle
    }
}

impl DerefMut for Transition {
    fn deref_mut(&mut self) -> &mut Battle {
        &mut self.battle
    }
}
