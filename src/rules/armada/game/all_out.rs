//! What only an All-Out Offensive has: victory tokens on the table, reserves, targets and reinforcements.

use super::{
    Battle, FleetId, Format, MemberIndex, News, PieceIndex, Side, Stage, Transition, UnitId,
    UnitStatus, Violation, order::Position,
};
use crate::rules::armada::fleet::{Size, UnitKind};

const SQUADRONS_PER_SHIP: usize = 2;

impl Battle {
    /// A ship's size, if it is known.
    pub(super) fn size(&self, piece: PieceIndex) -> Option<Size> {
        match self.unit(piece).kind {
            UnitKind::Ship { size, .. } => size,
            UnitKind::Squadron { .. } => None,
        }
    }

    /// Whether `ships` are two small or medium ones, or one large. One of unknown size may be either.
    pub(super) fn is_reserve(&self, ships: &[PieceIndex]) -> bool {
        match ships {
            [one] => self.size(*one).is_none_or(|size| size == Size::Large),
            [_, _] => {
                ships.iter().all(|&ship| self.size(ship).is_none_or(|size| size <= Size::Medium))
            }
            _ => false,
        }
    }

    pub(super) fn can_reserve(&self, member: MemberIndex) -> bool {
        let weight = |ship| match self.size(ship) {
            None | Some(Size::Large) => 2,
            Some(Size::Small | Size::Medium) => 1,
            Some(Size::Huge) => 0,
        };
        self.ships(member, UnitStatus::Undeployed).into_iter().map(weight).sum::<usize>() >= 2
    }

    pub(super) fn must_target(&self, member: MemberIndex) -> bool {
        let is_listed = self.commander(member).is_some_and(|name| {
            self.rules.targeting_commanders.iter().any(|listed| listed.eq_ignore_ascii_case(name))
        });
        self.format == Format::AllOut && is_listed
    }

    /// Whether reinforcements may come in: from round 2 on, until the round's first activation.
    pub(super) fn is_start_of_later_round(&self) -> bool {
        self.format == Format::AllOut
            && self.stage == Stage::Rounds
            && self.round.number > 1
            && !self.round.is_under_way
    }

    /// The fleets that may bring in a ship now. The defenders wait for the assaulting team.
    pub(super) fn awaited_to_reinforce(&self) -> Vec<MemberIndex> {
        if !self.is_start_of_later_round() {
            return Vec::new();
        }
        let can_reinforce = |member: &MemberIndex| {
            !self.round.decided.contains(member)
                && !self.ships(*member, UnitStatus::Reserve).is_empty()
        };
        let of = |side| self.fleets_of(side).filter(can_reinforce).collect::<Vec<_>>();
        let assaulting = of(self.first_side());
        if assaulting.is_empty() { of(self.first_side().other()) } else { assaulting }
    }

    /// The numbers of a side's victory tokens on the table.
    pub(super) fn token_numbers(&self, side: Side) -> impl Iterator<Item = usize> {
        (1..=self.placed_tokens.len())
            .filter(move |number| self.placed_tokens[number - 1].0 == side)
    }
}

fn check_escort(ships: usize, squadrons: usize) -> Result<(), Violation> {
    let most = SQUADRONS_PER_SHIP * ships;
    if squadrons <= most { Ok(()) } else { Err(Violation::TooManySquadrons { most }) }
}

impl Transition {
    pub(super) fn place_token(&mut self, position: Option<Position>) -> Result<(), Violation> {
        self.check_stage(Stage::Tokens)?;
        let member = self.awaited_fleet()?;
        self.check_placement(position, 5, &self.placed_tokens)?;
        let side = self.members[member].side;
        self.placed_tokens.push((side, position));
        self.news.push(News::PlacedToken { member, number: self.placed_tokens.len() });
        self.mark_acted(member);
        Ok(())
    }

    pub(super) fn reserve(&mut self, ids: &[UnitId]) -> Result<(), Violation> {
        // A card can set units aside in any game.
        let by_card = self.cites_card && self.stage == Stage::Deployment;
        if !by_card {
            self.check_stage(Stage::Reserves)?;
        }
        let pieces = self.find_pieces(ids, UnitStatus::Undeployed)?;
        let member = self.own_fleet(&pieces)?;
        if !by_card {
            self.check_is_awaited(member)?;
            let ships: Vec<_> =
                pieces.iter().copied().filter(|&piece| self.is_ship(piece)).collect();
            if !self.is_reserve(&ships) {
                return Err(Violation::ReserveShips(member));
            }
            check_escort(ships.len(), pieces.len() - ships.len())?;
        }
        self.set_status(&pieces, UnitStatus::Reserve);
        self.news.push(News::Reserved(member, pieces));
        if !by_card || self.awaited_in_setup().is_empty() {
            self.mark_acted(member);
        }
        Ok(())
    }

    pub(super) fn assign_target(&mut self, named: FleetId) -> Result<(), Violation> {
        self.check_stage(Stage::Targets)?;
        let member = self.awaited_fleet()?;
        let enemy = self.members[member].side.other();
        let target = self
            .fleets_of(enemy)
            .find(|&opponent| self.members[opponent].id == named)
            .ok_or(Violation::NotAnOpponent { named, enemy })?;
        self.members[member].target = Some(target);
        self.news.push(News::Targeted { member, target });
        self.mark_acted(member);
        Ok(())
    }

    /// The acting player's fleet that has yet to make its one choice at the start of this round:
    /// to deploy, to move a token, or neither. If `wanted` is given, it must be that fleet.
    fn choosing_fleet(&self, wanted: Option<MemberIndex>) -> Result<MemberIndex, Violation> {
        if self.format != Format::AllOut || self.stage != Stage::Rounds {
            return Err(Violation::NotNow);
        }
        if !self.is_start_of_later_round() {
            return Err(Violation::NotRoundStart);
        }
        let player = self.acting_player()?;
        let may_choose = |member: &MemberIndex| {
            self.members[*member].id.player == player
                && !self.round.decided.contains(member)
                && wanted.is_none_or(|wanted| wanted == *member)
        };
        let mut awaited_first =
            self.awaited_to_reinforce().into_iter().chain(0..self.members.len());
        awaited_first.find(may_choose).ok_or(Violation::AlreadyChose)
    }

    /// The index of the token with this number, which must be one of `side`'s.
    fn find_token(&self, side: Side, number: Option<u8>) -> Result<usize, Violation> {
        let found = self.token_numbers(side).find(|&token| Some(token) == number.map(usize::from));
        found.map(|number| number - 1).ok_or(Violation::NotYourToken(side))
    }

    pub(super) fn reinforce(
        &mut self,
        ids: &[UnitId],
        token: Option<u8>,
        position: Option<Position>,
        overlaps: &[UnitId],
    ) -> Result<(), Violation> {
        self.check_stage(Stage::Rounds)?;
        let pieces = self.find_pieces(ids, UnitStatus::Reserve)?;
        let member = self.own_fleet(&pieces)?;
        if !self.cites_card {
            self.arrive_from_hyperspace(member, &pieces, token, position)?;
        }
        let overlapped = self.find_pieces(overlaps, UnitStatus::InPlay)?;
        if let Some(&ship) = overlapped.iter().find(|&&piece| self.is_ship(piece)) {
            return Err(Violation::OverlapsShip(ship));
        }
        self.set_status(&pieces, UnitStatus::InPlay);
        self.news.push(News::Reinforced(member, pieces));
        let enemy = self.members[member].side.other();
        self.round.overlapped = (!overlapped.is_empty()).then_some((enemy, overlapped));
        Ok(())
    }

    fn arrive_from_hyperspace(
        &mut self,
        member: MemberIndex,
        pieces: &[PieceIndex],
        token: Option<u8>,
        position: Option<Position>,
    ) -> Result<(), Violation> {
        self.choosing_fleet(Some(member))?;
        if self.count_ships(pieces) != 1 {
            return Err(Violation::NotOneShip);
        }
        check_escort(1, pieces.len() - 1)?;
        if !self.awaited_to_reinforce().contains(&member) {
            return Err(Violation::AssaultFirst);
        }
        let token = self.find_token(self.members[member].side, token)?;
        if self.round.tokens_used.contains(&token) {
            return Err(Violation::TokenInUse { number: token + 1 });
        }
        self.check_near_token(position, token)?;
        self.round.tokens_used.insert(token);
        self.round.decided.insert(member);
        Ok(())
    }

    pub(super) fn move_token(&mut self, number: u8, to: Option<Position>) -> Result<(), Violation> {
        let member = self.choosing_fleet(None)?;
        if self.pieces_in(member).all(|piece| self.pieces[piece].status == UnitStatus::Destroyed) {
            return Err(Violation::PlayerOut(member));
        }
        let token = self.find_token(self.members[member].side, Some(number))?;
        self.check_near_token(to, token)?;
        self.placed_tokens[token].1 = to;
        self.round.decided.insert(member);
        self.news.push(News::MovedToken { member, number });
        Ok(())
    }

    pub(super) fn hold(&mut self) -> Result<(), Violation> {
        let member = self.choosing_fleet(None)?;
        self.round.decided.insert(member);
        self.news.push(News::Held(member));
        Ok(())
    }

    /// Places the squadrons that a reinforcement overlapped: those named, or else all of them.
    pub(super) fn place_overlapped(&mut self, ids: &[UnitId]) -> Result<(), Violation> {
        let (side, mut waiting) = self.round.overlapped.clone().ok_or(Violation::NotNow)?;
        if self.acting_side()? != side {
            return Err(Violation::OpponentPlaces);
        }
        let placed = if ids.is_empty() {
            waiting.clone()
        } else {
            self.find_pieces(ids, UnitStatus::InPlay)?
        };
        if let Some(&other) = placed.iter().find(|piece| !waiting.contains(piece)) {
            return Err(Violation::NotOverlapped(other));
        }
        waiting.retain(|piece| !placed.contains(piece));
        self.round.overlapped = (!waiting.is_empty()).then_some((side, waiting));
        self.news.push(News::PlacedOverlapped(side, placed));
        Ok(())
    }
}
