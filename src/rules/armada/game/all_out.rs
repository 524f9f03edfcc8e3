//! What only an All-Out Offensive has: victory tokens on the table, reserves, targets and reinforcements.

use super::{
    Battle, FleetId, Format, Side, Stage, Transition, UnitId, UnitStatus, order::Position, refuse,
};
use crate::{
    error::Refusal,
    rules::armada::fleet::{Size, UnitKind},
    text,
};

const SQUADRONS_PER_SHIP: usize = 2;

impl Battle {
    pub(super) fn size(&self, piece: usize) -> Option<Size> {
        match self.unit(piece).kind {
            UnitKind::Ship { size, .. } => size,
            UnitKind::Squadron { .. } => None,
        }
    }

    /// Two small or medium ships, or one large. A ship of unknown size may be either.
    pub(super) fn is_reserve(&self, ships: &[usize]) -> bool {
        match ships {
            [one] => self.size(*one).is_none_or(|size| size == Size::Large),
            [_, _] => {
                ships.iter().all(|&ship| self.size(ship).is_none_or(|size| size <= Size::Medium))
            }
            _ => false,
        }
    }

    pub(super) fn can_reserve(&self, member: usize) -> bool {
        let sizes = self
            .ships_and_squadrons(member, UnitStatus::Undeployed)
            .0
            .into_iter()
            .map(|ship| self.size(ship));
        let weight = |size| match size {
            None | Some(Size::Large) => 2,
            Some(Size::Small | Size::Medium) => 1,
            Some(Size::Huge) => 0,
        };
        sizes.map(weight).sum::<usize>() >= 2
    }

    pub(super) fn must_target(&self, member: usize) -> bool {
        let commander = self.members[member].fleet.commander().map(|(_, card)| card.identity());
        let is_listed = commander.is_some_and(|name| {
            self.rules.targeting_commanders.iter().any(|listed| listed.eq_ignore_ascii_case(name))
        });
        self.format == Format::AllOut && is_listed
    }

    /// From round 2, until the first activation.
    pub(super) fn is_start_of_later_round(&self) -> bool {
        self.format == Format::AllOut
            && self.stage == Stage::Rounds
            && self.round.number > 1
            && !self.round.is_under_way
    }

    /// The fleets that could still bring in a ship this round, the assaulting team's first.
    pub(super) fn undecided(&self) -> Vec<usize> {
        let could = |member: &usize| {
            !self.round.decided.contains(member)
                && !self.ships_and_squadrons(*member, UnitStatus::Reserve).0.is_empty()
        };
        let sides = [self.first_side(), self.first_side().other()]
            .into_iter()
            .filter(|_| self.is_start_of_later_round());
        sides
            .map(|side| self.fleets_of(side).filter(could).collect::<Vec<_>>())
            .find(|fleets| !fleets.is_empty())
            .unwrap_or_default()
    }
}

impl Transition<'_> {
    pub(super) fn place_token(&mut self, at: Option<Position>) -> Result<(), Refusal> {
        self.expect(Stage::Tokens)?;
        let member = self.fleet_among(&self.waiting())?;
        if let Some(at) = at {
            self.check_in_setup_area(at)?;
            self.check_clear_of_edges(at)?;
            self.check_apart(at, 5, self.placed_tokens.iter().filter_map(|(_, at)| *at))?;
        }
        self.battle.placed_tokens.push((self.members[member].side, at));
        self.tell(format!(
            "{} places victory token {}",
            self.owner(member),
            self.placed_tokens.len()
        ));
        self.has_acted(member);
        Ok(())
    }

    pub(super) fn reserve(&mut self, ids: &[UnitId]) -> Result<(), Refusal> {
        // A card can set units aside in any game.
        let by_card = self.card.is_some() && self.stage == Stage::Deployment;
        if !by_card {
            self.expect(Stage::Reserves)?;
        }
        let units = self.units(ids, UnitStatus::Undeployed)?;
        let member = self.own_fleet(&units)?;
        if !by_card {
            self.check_is_awaited(member)?;
            self.check_reserve(member, &units)?;
        }
        self.set_status(&units, UnitStatus::Reserve);
        self.tell(format!("{} sets aside {}", self.owner(member), self.labels(units)));
        if !by_card || self.waiting().is_empty() {
            self.has_acted(member);
        }
        Ok(())
    }

    fn check_reserve(&self, member: usize, units: &[usize]) -> Result<(), Refusal> {
        let (ships, squadrons): (Vec<usize>, Vec<usize>) =
            units.iter().partition(|&&unit| self.unit(unit).is_ship());
        if !self.is_reserve(&ships) {
            let size = |ship: usize| self.size(ship).map_or("unknown size", Size::word);
            let own = self
                .ships_and_squadrons(member, UnitStatus::Undeployed)
                .0
                .into_iter()
                .map(|ship| format!("{} ({})", self.label(ship), size(ship)));
            let hint = format!("the fleet has {}", text::list(own, "and"));
            return refuse(
                "armada/reserve-ships",
                "a reserve is two small or medium ships, or one large ship",
                hint,
            );
        }
        self.check_escort(ships.len(), squadrons.len())
    }

    fn check_escort(&self, ships: usize, squadrons: usize) -> Result<(), Refusal> {
        if squadrons <= SQUADRONS_PER_SHIP * ships {
            return Ok(());
        }
        let hint = format!("name at most {}", text::count(SQUADRONS_PER_SHIP * ships, "squadron"));
        refuse("armada/too-many-squadrons", "up to two squadrons may go with each ship", hint)
    }

    pub(super) fn assign_target(&mut self, opponent: FleetId) -> Result<(), Refusal> {
        self.expect(Stage::Targets)?;
        let member = self.fleet_among(&self.waiting())?;
        let enemies: Vec<usize> = self.fleets_of(self.members[member].side.other()).collect();
        let Some(&target) = enemies.iter().find(|&&enemy| self.members[enemy].id == opponent)
        else {
            let hint = format!(
                "choose {}",
                text::list(enemies.iter().map(|&enemy| self.owner(enemy)), "or")
            );
            return refuse(
                "armada/not-an-opponent",
                format!("{} is not an opponent", opponent.name(self.context.roster)),
                hint,
            );
        };
        self.members[member].target = Some(target);
        self.tell(format!(
            "the commander of {} is aimed at {}",
            self.owner(member),
            self.owner(target)
        ));
        self.has_acted(member);
        Ok(())
    }

    /// A fleet makes one choice at the start of a round: to deploy, to move a token, or neither.
    fn choosing_fleet(&self, wanted: Option<usize>) -> Result<usize, Refusal> {
        if self.format == Format::AllOut
            && self.stage == Stage::Rounds
            && !self.is_start_of_later_round()
        {
            let hint = "wait for the start of the next round, before its first activation";
            return refuse(
                "armada/not-round-start",
                "that is only possible at the start of a round after the first",
                hint,
            );
        } else if !self.is_start_of_later_round() {
            return self.not_now();
        }
        let (player, _) = self.player()?;
        let is_free = |member: &usize| {
            self.members[*member].id.player == player && !self.round.decided.contains(member)
        };
        let mut own = self.undecided().into_iter().chain(0..self.members.len()).filter(is_free);
        match own.find(|&member| wanted.is_none_or(|wanted| wanted == member)) {
            Some(member) => Ok(member),
            None => refuse(
                "armada/one-choice",
                "a player deploys one ship or moves one token in a round, and has chosen",
                self.next_hint(),
            ),
        }
    }

    /// The position of one of `side`'s tokens.
    fn token(&self, side: Side, number: Option<u8>) -> Result<usize, Refusal> {
        let own: Vec<usize> =
            (0..self.placed_tokens.len()).filter(|&at| self.placed_tokens[at].0 == side).collect();
        own.iter().copied().find(|&at| Some(at + 1) == number.map(usize::from)).map_or_else(
            || {
                let hint = format!(
                    "the team's tokens are {}",
                    text::list(own.iter().map(|at| at + 1), "and")
                );
                refuse(
                    "armada/not-your-token",
                    "it takes one of the team's own victory tokens",
                    hint,
                )
            },
            Ok,
        )
    }

    pub(super) fn reinforce(
        &mut self,
        ids: &[UnitId],
        token: Option<u8>,
        at: Option<Position>,
        overlaps: &[UnitId],
    ) -> Result<(), Refusal> {
        self.expect(Stage::Rounds)?;
        let units = self.units(ids, UnitStatus::Reserve)?;
        let member = self.own_fleet(&units)?;
        let side = self.members[member].side;
        if self.card.is_none() {
            self.arrive_from_hyperspace(member, &units, token, at)?;
        }
        let overlapped = self.units(overlaps, UnitStatus::InPlay)?;
        if let Some(&ship) = overlapped.iter().find(|&&unit| self.unit(unit).is_ship()) {
            return refuse(
                "armada/overlaps-ship",
                format!("{} is a ship, and only squadrons may be overlapped", self.label(ship)),
                "deploy clear of it",
            );
        }
        self.set_status(&units, UnitStatus::InPlay);
        self.tell(format!("{} brings in {}", self.owner(member), self.labels(units)));
        self.round.overlapped = (!overlapped.is_empty()).then_some((side.other(), overlapped));
        Ok(())
    }

    fn arrive_from_hyperspace(
        &mut self,
        member: usize,
        units: &[usize],
        token: Option<u8>,
        at: Option<Position>,
    ) -> Result<(), Refusal> {
        self.choosing_fleet(Some(member))?;
        let ships = units.iter().filter(|&&unit| self.unit(unit).is_ship()).count();
        if ships != 1 {
            return refuse(
                "armada/one-ship",
                "reinforcements are one ship, with up to two squadrons",
                "name exactly one ship",
            );
        }
        self.check_escort(1, units.len() - 1)?;
        if !self.undecided().contains(&member) {
            return refuse(
                "armada/assault-first",
                "the assaulting team brings in its reinforcements first",
                self.next_hint(),
            );
        }
        let token = self.token(self.members[member].side, token)?;
        if self.round.tokens_used.contains(&token) {
            let message = format!("a teammate has come in at token {} this round", token + 1);
            return refuse("armada/token-in-use", message, "choose another of the team's tokens");
        }
        self.check_near(at, self.placed_tokens[token].1)?;
        self.round.tokens_used.insert(token);
        self.round.decided.insert(member);
        Ok(())
    }

    pub(super) fn move_token(&mut self, number: u8, to: Option<Position>) -> Result<(), Refusal> {
        let member = self.choosing_fleet(None)?;
        if self
            .pieces
            .iter()
            .all(|piece| piece.member != member || piece.status == UnitStatus::Destroyed)
        {
            return refuse(
                "armada/player-out",
                format!("{} has no units left, so the team plays on alone", self.owner(member)),
                self.next_hint(),
            );
        }
        let token = self.token(self.members[member].side, Some(number))?;
        self.check_near(to, self.placed_tokens[token].1)?;
        self.placed_tokens[token].1 = to;
        self.round.decided.insert(member);
        self.tell(format!(
            "{} moves victory token {number} instead of deploying",
            self.owner(member)
        ));
        Ok(())
    }

    pub(super) fn hold(&mut self) -> Result<(), Refusal> {
        let member = self.choosing_fleet(None)?;
        self.round.decided.insert(member);
        self.tell(format!("{} brings in nothing this round", self.owner(member)));
        Ok(())
    }

    /// No units means all of them.
    pub(super) fn place_overlapped(&mut self, ids: &[UnitId]) -> Result<(), Refusal> {
        let Some((side, mut waiting)) = self.round.overlapped.clone() else {
            return self.not_now();
        };
        if self.player()?.1 != side {
            return refuse(
                "armada/opponent-places",
                "the other team places the overlapped squadrons",
                self.next_hint(),
            );
        }
        let units =
            if ids.is_empty() { waiting.clone() } else { self.units(ids, UnitStatus::InPlay)? };
        if let Some(&other) = units.iter().find(|unit| !waiting.contains(unit)) {
            return refuse(
                "armada/not-overlapped",
                format!("{} was not overlapped", self.label(other)),
                self.next_hint(),
            );
        }
        waiting.retain(|unit| !units.contains(unit));
        self.round.overlapped = (!waiting.is_empty()).then_some((side, waiting));
        self.tell(format!("{} places {} beside the ship", self.team(side), self.labels(units)));
        Ok(())
    }
}
