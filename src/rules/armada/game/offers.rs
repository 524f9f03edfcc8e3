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
        let position =
            if is_all_out { hint![POSITION, " X,Y gives a position"] } else { Hint::default() };
        match self.stage {
            Stage::Obstacles => {
                let mut kinds = self.obstacles_left();
                kinds.sort_by_key(|kind| *kind as u8);
                kinds.dedup();
                kinds
                    .into_iter()
                    .map(|kind| {
                        Offer::new(
                            OrderKind::Obstacle { kind, at: self.random_position(sampler) },
                            "",
                        )
                        .with_variations(position.clone())
                        .sample_if(is_all_out)
                    })
                    .collect()
            }
            Stage::Tokens => {
                let positions = [None].into_iter().chain(self.random_position(sampler).map(Some));
                positions
                    .map(|at| {
                        Offer::sample(OrderKind::PlaceToken { at }, "")
                            .with_variations(position.clone())
                    })
                    .collect()
            }
            Stage::Reserves => {
                let pairs = ships
                    .iter()
                    .enumerate()
                    .flat_map(|(index, &a)| ships[index + 1..].iter().map(move |&b| vec![a, b]));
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

    fn round_offers(&self, member: MemberIndex, sampler: &mut Sampler) -> Offers {
        let side = self.members[member].side;
        let ready = |ships| {
            self.unactivated(side, ships)
                .filter(|&piece| self.pieces[piece].member == member)
                .collect::<Vec<_>>()
        };
        let (ships, mut squadrons) = (ready(true), ready(false));
        sampler.shuffle(&mut squadrons);
        let may_overrule = self.admiral(side).id == self.members[member].id
            && self
                .round
                .before_activation
                .as_ref()
                .is_some_and(|(activated, _)| *activated == side);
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
            Phase::Squadrons(_) => {
                squadrons.chunks(self.squadrons_due(side)).map(activate).collect()
            }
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
        if let Some(commander) =
            self.commander(member).filter(|_| sampler.one_in(8) || !sampler.may_end())
        {
            let on = self.ids(&[sampler.below(self.pieces.len())][..sampler.below(2)]);
            offers.push(Offer::new(
                OrderKind::Resolve { card: commander.clone(), when: None, on },
                "",
            ));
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
            offers.push(
                Offer::sample(
                    OrderKind::Reinforce { units, token: Some(token), at: None, overlaps },
                    "",
                )
                .with_variations(hint![OVERLAPS, " SQUADRON names one in the way"]),
            );
        }

        offers.extend(sampler.pick(&tokens).map(|&token| {
            Offer::sample(OrderKind::MoveToken { token, to: None }, "instead of deploying")
                .with_variations(hint![DESTINATION, " X,Y gives a position"])
        }));
        offers.extend(
            (!ships.is_empty())
                .then(|| Offer::new(OrderKind::Hold, "brings in nothing this round")),
        );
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
            stage if stage.may_be_skipped() && sampler.seldom(30) => {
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
                    .with_variations(hint!["name each unit lost, or give ", SCORES, " NAME=N"]),
            );
        }
        offers
    }

    /// A report of losses: for people one, to show the form, and in a simulation a few.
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
