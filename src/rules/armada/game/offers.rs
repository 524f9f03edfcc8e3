//! What each player might record now.

use super::{
    Battle, Format, MemberIndex, Order, OrderKind, Report, Side, Stage, UnitId, UnitStatus,
    battle::Phase,
    geometry::DEPTH,
    order::Position,
    verbs::{DESTINATION, OVERLAPS, POSITION, SCORES},
};
use crate::{
    error::{Hint, hint},
    event::{Actor, PlayerId},
    rules::{Offer, Sampler},
};

type Offers = Vec<Offer<OrderKind>>;

impl Battle {
    pub(crate) fn offers(&self, actor: Actor, sampler: &mut Sampler) -> Vec<Offer<Order>> {
        let side = match actor {
            Actor::Player(player) => self.side_of(player),
            Actor::Official => None,
        };
        if self.stage == Stage::Over || (side.is_none() && actor != Actor::Official) {
            return Vec::new();
        }
        let mut offers = vec![Offer::new(OrderKind::Confirm, "agrees with the report")];
        // What anyone may record is offered only to the Grand Admirals, and to officials.
        let mut keeps_record = true;
        if let (Actor::Player(player), Some(side)) = (actor, side) {
            keeps_record = self.admirals().contains(&player);
            offers.extend(self.initiative_offers(player, side));
            for member in
                self.fleets_of(side).filter(|&member| self.members[member].id.player == player)
            {
                offers.extend(match self.stage {
                    Stage::Rounds => self.round_offers(member, sampler),
                    _ => self.setup_offers(member, sampler),
                });
            }
        }
        if keeps_record || sampler.is_simulated() {
            offers.extend(self.record_offers(side, sampler));
        }
        offers.into_iter().map(|offer| offer.map(Order::from)).collect()
    }

    fn ids(&self, pieces: &[usize]) -> Vec<UnitId> {
        pieces.iter().map(|&piece| self.id(piece)).collect()
    }

    fn initiative_offers(&self, player: PlayerId, side: Side) -> Offers {
        let is_admiral = self.admirals()[side] == player;
        match (self.stage, &self.flips[side], &self.flips[side.other()]) {
            (Stage::Coin, None, _) if is_admiral => {
                vec![Offer::incomplete(OrderKind::Flip(None), "a fair flip between devices")]
            }
            (Stage::Coin, Some(flip), Some(_)) if is_admiral && flip.secret.is_none() => {
                vec![Offer::incomplete(OrderKind::Reveal(None), "on the device that flipped")]
            }
            (Stage::Initiative, ..) => {
                self.admirals().map(|player| Offer::new(OrderKind::First { player }, "")).into()
            }
            (Stage::Declaration, ..) => {
                vec![Offer::new(OrderKind::Declare, "your team assaults, and is first player")]
            }
            (Stage::Objective, ..) => self
                .offered_objectives()
                .iter()
                .map(|objective| Offer::new(OrderKind::Objective(objective.clone()), ""))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn random_position(&self, sampler: &mut Sampler) -> Option<Position> {
        let mut within = |length: u16| sampler.below(length.into()) as u16;
        let position = Position(within(self.length()), within(DEPTH));
        (self.format == Format::AllOut && sampler.one_in(2)).then_some(position)
    }

    fn setup_offers(&self, member: MemberIndex, sampler: &mut Sampler) -> Offers {
        let (mut ships, mut squadrons) = self.ships_and_squadrons(member, UnitStatus::Undeployed);
        sampler.shuffle(&mut ships);
        sampler.shuffle(&mut squadrons);
        let is_all_out = self.format == Format::AllOut;
        let variations =
            if is_all_out { hint![POSITION, " X,Y gives a position"] } else { Hint::default() };
        let mut offers = Vec::new();
        match self.stage {
            Stage::Obstacles => {
                let mut kinds = self.obstacles_left();
                kinds.sort_by_key(|kind| *kind as u8);
                kinds.dedup();
                for kind in kinds {
                    let order = OrderKind::Obstacle { kind, at: self.random_position(sampler) };
                    let offer = Offer::new(order, "").sample_if(is_all_out);
                    offers.push(offer.with_variations(variations.clone()));
                }
            }
            Stage::Tokens => {
                for at in [None].into_iter().chain(self.random_position(sampler).map(Some)) {
                    let offer = Offer::sample(OrderKind::PlaceToken { at }, "");
                    offers.push(offer.with_variations(variations.clone()));
                }
            }
            Stage::Reserves => {
                let mut choices: Vec<Vec<usize>> = ships.iter().map(|&ship| vec![ship]).collect();
                for (index, &first) in ships.iter().enumerate() {
                    choices.extend(ships[index + 1..].iter().map(|&second| vec![first, second]));
                }
                for mut units in choices.into_iter().filter(|ships| self.is_reserve(ships)).take(6)
                {
                    units.extend(&squadrons[..sampler.below(squadrons.len().min(2) + 1)]);
                    let order = OrderKind::Reserve { units: self.ids(&units) };
                    offers.push(Offer::sample(order, "add up to two squadrons for each ship"));
                }
            }
            Stage::Deployment => {
                for units in ships.chunks(1).chain(squadrons.chunks(2)) {
                    let order = OrderKind::Deploy { units: self.ids(units), at: None };
                    offers.push(Offer::new(order, ""));
                }
            }
            Stage::Targets => {
                for enemy in self.fleets_of(self.members[member].side.other()) {
                    let opponent = self.members[enemy].id;
                    offers.push(Offer::new(OrderKind::Target { opponent }, ""));
                }
            }
            _ => {}
        }
        offers
    }

    fn round_offers(&self, member: MemberIndex, sampler: &mut Sampler) -> Offers {
        let side = self.members[member].side;
        let ready = |ships| {
            self.unactivated(side, ships)
                .filter(|&piece| self.pieces[piece].member == member)
                .collect::<Vec<_>>()
        };
        let ships = ready(true);
        let mut squadrons = ready(false);
        sampler.shuffle(&mut squadrons);
        let is_admiral = self.admiral(side).id == self.members[member].id;
        let may_overrule =
            is_admiral && matches!(self.round.before_activation, Some((last, _)) if last == side);
        let overrule = may_overrule && sampler.one_in(4);
        let activate = |units: &[usize]| {
            Offer::new(OrderKind::Activate { units: self.ids(units), overrule }, "")
        };
        let mut offers: Offers = match self.phase() {
            _ if self.round.overlapped.is_some() => {
                let order = OrderKind::Place { units: Vec::new() };
                return vec![Offer::new(order, "the overlapped squadrons")];
            }
            Phase::Ships(_) => ships
                .chunks(1)
                .map(activate)
                .chain([Offer::new(OrderKind::Pass, "spends a pass token")])
                .collect(),
            Phase::Squadrons(_) => {
                squadrons.chunks(self.squadrons_due(side)).map(activate).collect()
            }
            Phase::Reinforcements | Phase::Status => Vec::new(),
        };
        if self.is_start_of_later_round() {
            offers.extend(self.reinforcement_offers(member, sampler));
        }
        if self.round.commanding.is_some() && !squadrons.is_empty() {
            let order = OrderKind::Command { units: self.ids(&squadrons[..1]) };
            let note = "the ship that just activated commands it; name more if you like";
            offers.push(Offer::sample(order, note));
        }
        if let Some(commander) =
            self.commander(member).filter(|_| sampler.one_in(8) || !sampler.may_end())
        {
            let on = self.ids(&[sampler.below(self.pieces.len())][..sampler.below(2)]);
            let order = OrderKind::Resolve { card: commander.clone(), when: None, on };
            offers.push(Offer::new(order, ""));
        }
        offers
    }

    fn reinforcement_offers(&self, member: MemberIndex, sampler: &mut Sampler) -> Offers {
        let (ships, squadrons) = self.ships_and_squadrons(member, UnitStatus::Reserve);
        let numbers = self.token_numbers(self.members[member].side);
        let tokens: Vec<u8> = numbers.filter_map(|number| number.try_into().ok()).collect();
        let mut offers = Vec::new();
        for (&ship, &token) in
            ships.iter().flat_map(|ship| tokens.iter().map(move |token| (ship, token)))
        {
            let units = self.ids(&[&[ship], &squadrons[..squadrons.len().min(2)]].concat());
            let overlaps =
                self.ids(&[sampler.below(self.pieces.len())][..usize::from(sampler.one_in(4))]);
            let order = OrderKind::Reinforce { units, token: Some(token), at: None, overlaps };
            let variations = hint![OVERLAPS, " SQUADRON names one in the way"];
            offers.push(Offer::sample(order, "").with_variations(variations));
        }
        if let Some(&token) = sampler.pick(&tokens) {
            let offer =
                Offer::sample(OrderKind::MoveToken { token, to: None }, "instead of deploying");
            offers.push(offer.with_variations(hint![DESTINATION, " X,Y gives a position"]));
        }
        if !ships.is_empty() {
            offers.push(Offer::new(OrderKind::Hold, "brings in nothing this round"));
        }
        offers
    }

    /// What anyone may record. `side` is the actor's, or `None` for an official.
    fn record_offers(&self, side: Option<Side>, sampler: &mut Sampler) -> Offers {
        let mut offers = Vec::new();
        let scorer = self.admirals()[side.unwrap_or(Side::A)];
        match self.stage {
            Stage::Coin => offers.extend(self.admirals().map(|winner| {
                Offer::new(OrderKind::Coin { winner }, "who won the toss of a real coin")
            })),
            Stage::Rounds => {
                let is_spare = |&piece: &usize| sampler.may_end() || !self.is_ship(piece);
                let targets: Vec<usize> = self
                    .pieces_of(side.map_or(Side::B, Side::other))
                    .filter(|&piece| self.pieces[piece].status == UnitStatus::InPlay)
                    .filter(is_spare)
                    .collect();
                let victim = sampler.pick(&targets).filter(|_| sampler.seldom(6));
                offers.extend(victim.map(|&piece| {
                    Offer::sample(OrderKind::Destroy { units: self.ids(&[piece]) }, "")
                        .with_variations("or any other units, at any time")
                }));
                if sampler.seldom(10) {
                    let order = OrderKind::Tokens { player: scorer, change: 1 };
                    offers.push(Offer::new(order, "gains victory tokens"));
                }
                let is_natural = self.phase() == Phase::Status || sampler.seldom(40);
                if is_natural && (sampler.may_end() || self.round.number < self.last_round()) {
                    let note = "activations need not be recorded";
                    offers.push(Offer::new(OrderKind::EndRound, note));
                }
            }
            stage if stage.may_be_skipped() && sampler.seldom(30) => {
                let skip = |whole_setup, note| Offer::new(OrderKind::Skip { whole_setup }, note);
                offers.push(skip(false, "leaves this part unrecorded"));
                offers.push(skip(true, "goes straight to round 1"));
            }
            _ => {}
        }
        if self.stage == Stage::Finished {
            offers.push(Offer::new(OrderKind::Result(Report::default()), "as recorded"));
        } else if sampler.may_end() && sampler.seldom(400) {
            offers.push(
                Offer::new(OrderKind::Result(self.sample_report(sampler)), "ends the game")
                    .with_variations(hint!["name each unit lost, or give ", SCORES, " NAME=N"]),
            );
        }
        offers
    }

    /// An example of a report. It has one lost unit for people, and a few in a simulation.
    pub(crate) fn sample_report(&self, sampler: &mut Sampler) -> Report {
        let mut alive: Vec<usize> = (0..self.pieces.len())
            .rev()
            .filter(|&piece| self.pieces[piece].status != UnitStatus::Destroyed)
            .collect();
        sampler.shuffle(&mut alive);
        alive.truncate(1 + sampler.below(8));
        let mut lost = self.ids(&alive);
        lost.sort();
        Report { lost, ..Report::default() }
    }
}
