//! What each player might record now.

use super::{
    Battle, Format, Order, OrderKind, Report, Side, Stage, UnitId, UnitStatus, battle::Phase,
    geometry::DEPTH, order::Position,
};
use crate::{
    event::{Actor, PlayerId},
    rules::{Offer, Sampler},
};

type Offers = Vec<Offer<OrderKind>>;

impl Battle {
    pub(crate) fn offers(&self, actor: Actor, sampler: &mut Sampler) -> Vec<Offer<Order>> {
        let mut offers = vec![Offer::new(OrderKind::Confirm, "agrees with the report")];
        let player = match actor {
            Actor::Player(player) => self.side_of(player).map(|side| (player, side)),
            Actor::Official => None,
        };
        if self.stage == Stage::Over || (player.is_none() && actor != Actor::Official) {
            return Vec::new();
        }
        if let Some((player, side)) = player {
            let own: Vec<usize> = self
                .fleets_of(side)
                .filter(|&member| self.members[member].id.player == player)
                .collect();
            offers.extend(self.initiative_offers(player, side));
            for &member in &own {
                offers.extend(if self.stage == Stage::Rounds {
                    self.round_offers(member, sampler)
                } else {
                    self.setup_offers(member, sampler)
                });
            }
        }
        // What anyone may record is shown once: to the first side's Grand Admiral, and to officials.
        let is_scribe = player.is_none_or(|(player, _)| self.admirals().contains(&player));
        if is_scribe || sampler.is_simulated() {
            offers.extend(self.record_offers(player.map(|(_, side)| side), sampler));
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
            (Stage::Coin, Some(own), Some(_)) if is_admiral && own.secret.is_none() => {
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

    fn somewhere(&self, sampler: &mut Sampler) -> Option<Position> {
        let mut within = |length: u16| sampler.below(length.into()) as u16;
        let spot = Position(within(self.length()), within(DEPTH));
        (self.format == Format::AllOut && sampler.one_in(2)).then_some(spot)
    }

    fn setup_offers(&self, member: usize, sampler: &mut Sampler) -> Offers {
        let (mut ships, mut squadrons) = self.ships_and_squadrons(member, UnitStatus::Undeployed);
        sampler.shuffle(&mut ships);
        sampler.shuffle(&mut squadrons);
        let position = if self.format == Format::AllOut { "--at X,Y gives a position" } else { "" };
        match self.stage {
            Stage::Obstacles => {
                let mut kinds = self.obstacles_left();
                kinds.sort_by_key(|kind| *kind as u8);
                kinds.dedup();
                kinds
                    .into_iter()
                    .map(|kind| {
                        Offer::new(OrderKind::Obstacle { kind, at: self.somewhere(sampler) }, "")
                            .with_variations(position)
                            .sample_if(!position.is_empty())
                    })
                    .collect()
            }
            Stage::Tokens => {
                let spots = [None].into_iter().chain(self.somewhere(sampler).map(Some));
                spots
                    .map(|at| {
                        Offer::sample(OrderKind::PlaceToken { at }, "").with_variations(position)
                    })
                    .collect()
            }
            Stage::Reserves => {
                let pairs = ships
                    .iter()
                    .enumerate()
                    .flat_map(|(at, &a)| ships[at + 1..].iter().map(move |&b| vec![a, b]));
                let choices = ships
                    .iter()
                    .map(|&ship| vec![ship])
                    .chain(pairs)
                    .filter(|ships| self.is_reserve(ships))
                    .take(6);
                let escorted = |ships: Vec<usize>| {
                    [&ships[..], &squadrons[..sampler.below(squadrons.len().min(2) + 1)]].concat()
                };
                let note = "add up to two squadrons for each ship";
                choices
                    .map(escorted)
                    .map(|units| {
                        Offer::sample(OrderKind::Reserve { units: self.ids(&units) }, note)
                    })
                    .collect()
            }
            Stage::Deployment => {
                let choices = ships.chunks(1).chain(squadrons.chunks(2));
                choices
                    .map(|units| {
                        Offer::new(OrderKind::Deploy { units: self.ids(units), at: None }, "")
                    })
                    .collect()
            }
            Stage::Targets => {
                let enemies = self.fleets_of(self.members[member].side.other());
                enemies
                    .map(|enemy| {
                        Offer::new(OrderKind::Target { opponent: self.members[enemy].id }, "")
                    })
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    fn round_offers(&self, member: usize, sampler: &mut Sampler) -> Offers {
        let side = self.members[member].side;
        let ready = |ships| {
            self.unactivated(side, ships)
                .filter(|&piece| self.pieces[piece].member == member)
                .collect::<Vec<_>>()
        };
        let (ships, mut squadrons) = (ready(true), ready(false));
        sampler.shuffle(&mut squadrons);
        let may_overrule = self.admiral(side).id == self.members[member].id
            && self.round.before_activation.as_ref().is_some_and(|(own, _)| *own == side);
        let overrule = may_overrule && sampler.one_in(4);
        let activate = |units: &[usize]| {
            Offer::new(OrderKind::Activate { units: self.ids(units), overrule }, "")
        };
        let mut offers: Offers = match self.phase() {
            _ if self.round.overlapped.is_some() => {
                return vec![Offer::new(
                    OrderKind::Place { units: Vec::new() },
                    "the overlapped squadrons",
                )];
            }
            Phase::Ships(_) => ships
                .chunks(1)
                .map(activate)
                .chain([Offer::new(OrderKind::Pass, "spends a pass token")])
                .collect(),
            Phase::Squadrons(_) => squadrons
                .chunks(if self.round.half_pair == Some(side) { 1 } else { 2 })
                .map(activate)
                .collect(),
            Phase::Reinforcements | Phase::Status => Vec::new(),
        };
        if self.is_start_of_later_round() {
            offers.extend(self.reinforcement_offers(member, sampler));
        }
        let command = |&squadron: &usize| {
            Offer::sample(
                OrderKind::Command { units: self.ids(&[squadron]) },
                "the ship that just activated commands it; name more if you like",
            )
        };
        offers.extend(squadrons.first().filter(|_| self.round.commanding.is_some()).map(command));
        if let Some((_, commander)) = self.members[member]
            .fleet
            .commander()
            .filter(|_| sampler.one_in(8) || !sampler.may_end())
        {
            let on = self.ids(&[sampler.below(self.pieces.len())][..sampler.below(2)]);
            offers.push(Offer::new(
                OrderKind::Resolve { card: commander.identity().clone(), when: None, on },
                "",
            ));
        }
        offers
    }

    fn reinforcement_offers(&self, member: usize, sampler: &mut Sampler) -> Offers {
        let (ships, squadrons) = self.ships_and_squadrons(member, UnitStatus::Reserve);
        let tokens: Vec<u8> = (1..)
            .zip(&self.placed_tokens)
            .filter(|(_, (side, _))| *side == self.members[member].side)
            .map(|(number, _)| number)
            .collect();
        let mut offers = Vec::new();
        for (&ship, &token) in
            ships.iter().flat_map(|ship| tokens.iter().map(move |token| (ship, token)))
        {
            let units = self.ids(&[&[ship], &squadrons[..squadrons.len().min(2)]].concat());
            let overlaps =
                self.ids(&[sampler.below(self.pieces.len())][..usize::from(sampler.one_in(4))]);
            offers.push(
                Offer::sample(
                    OrderKind::Reinforce { units, token: Some(token), at: None, overlaps },
                    "",
                )
                .with_variations("--overlaps SQUADRON names one in the way"),
            );
        }
        let note = "--to X,Y gives a position";
        offers.extend(sampler.pick(&tokens).map(|&token| {
            Offer::sample(OrderKind::MoveToken { token, to: None }, "instead of deploying")
                .with_variations(note)
        }));
        offers.extend(
            (!ships.is_empty())
                .then(|| Offer::new(OrderKind::Hold, "brings in nothing this round")),
        );
        offers
    }

    /// `side` is the actor's, unless it is an official.
    fn record_offers(&self, side: Option<Side>, sampler: &mut Sampler) -> Offers {
        let mut offers = Vec::new();
        let scorer = self.admirals()[side.unwrap_or(Side::A)];
        match self.stage {
            Stage::Coin => offers.extend(self.admirals().map(|winner| {
                Offer::new(OrderKind::Coin { winner }, "who won the toss of a real coin")
            })),
            Stage::Rounds => {
                let is_spare = |&piece: &usize| sampler.may_end() || !self.unit(piece).is_ship();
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
                    offers.push(Offer::new(
                        OrderKind::Tokens { player: scorer, change: 1 },
                        "gains victory tokens",
                    ));
                }
                let is_natural = self.phase() == Phase::Status || sampler.seldom(40);
                if is_natural && (sampler.may_end() || self.round.number < self.last_round()) {
                    offers
                        .push(Offer::new(OrderKind::EndRound, "activations need not be recorded"));
                }
            }
            stage if (Stage::Obstacles..Stage::Rounds).contains(&stage) && sampler.seldom(30) => {
                offers.push(Offer::new(
                    OrderKind::Skip { whole_setup: false },
                    "leaves this part unrecorded",
                ));
                offers.push(Offer::new(
                    OrderKind::Skip { whole_setup: true },
                    "goes straight to round 1",
                ));
            }
            _ => {}
        }
        if self.stage == Stage::Finished {
            offers.push(Offer::new(OrderKind::Result(Report::default()), "as recorded"));
        } else if sampler.may_end() && sampler.seldom(400) {
            offers.push(
                Offer::new(OrderKind::Result(self.sample_report(sampler)), "ends the game")
                    .with_variations("name each unit lost, or give --score NAME=N"),
            );
        }
        offers
    }

    /// For people, one loss to show the form; in a simulation, a few.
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
