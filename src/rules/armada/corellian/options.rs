//! What each player might record now.

use super::{
    Action, Corellian,
    action::{BattleReport, Management, SiteKind, SitePlan, Token},
    resources::Bound,
    state::{Assault, CampaignFleet, EMPIRE, Phase, REBELS},
    strategy::NextChoice,
};
use crate::{
    error::{Advice, Suggestion},
    event::{Actor, PlayerId},
    history::Roster,
    rules::{
        Offer, Rules, Sampler,
        armada::{
            entry::FleetEntry,
            fleet::{Faction, Fleet},
            game::{Battle, FleetId, Side, UnitId},
        },
    },
    text::Name,
};

type Offers = Vec<Offer<Action>>;

/// The whole map would bury the rest of `next`.
const PLACES_SHOWN: usize = 3;
const ELSEWHERE: &str = "or another location; `warlog state` shows the map";

impl Corellian {
    pub(super) fn offers(&self, actor: Actor, sampler: &mut Sampler) -> Offers {
        let player = match actor {
            Actor::Player(player) => Some(player),
            Actor::Official => None,
        };
        let team = player.and_then(|player| self.team_of(player));
        if self.winner.is_some() {
            let must_reveal = team == Some(REBELS) && self.secret_sites().next().is_some();
            return must_reveal
                .then(|| {
                    Offer::incomplete(
                        Action::Reveal { only: None, openings: Vec::new() },
                        "opens the remaining sites",
                    )
                })
                .into_iter()
                .collect();
        }
        match (self.phase, player.zip(team), &self.offensive) {
            (_, _, Some(offensive)) => offensive
                .offers(actor, sampler)
                .into_iter()
                .map(|offer| offer.map(Action::Order))
                .collect(),
            (Phase::Registration | Phase::Sites, ..) => {
                player.map(|player| self.setup_offers(player, sampler)).unwrap_or_default()
            }
            (Phase::Strategy, Some((player, team)), _) => {
                self.strategy_offers(player, team, sampler)
            }
            (Phase::Battles, ..) => self
                .open_battles()
                .flat_map(|(number, assault, battle)| {
                    self.battle_offers(player, number, assault, battle, sampler)
                })
                .collect(),
            (Phase::Management, Some((player, _)), _) => {
                let own = self
                    .fleets
                    .iter()
                    .filter(|(id, _)| id.player == player && !self.this_turn.done.contains(id));
                own.flat_map(|(&id, force)| self.management_offers(id, force, sampler)).collect()
            }
            _ if player.is_none() && sampler.may_end() && sampler.seldom(60) => {
                vec![Offer::new(Action::Close, "ends the phase without waiting")]
            }
            _ => Vec::new(),
        }
    }

    /// A few locations that `fits`, the richest first.
    fn places(&self, fits: impl Fn(&Name) -> bool, sampler: &mut Sampler) -> Vec<Name> {
        let mut locations: Vec<_> =
            self.settings.locations.iter().filter(|location| fits(&location.name)).collect();
        locations.sort_by_key(|location| std::cmp::Reverse(location.resource_bonus));
        sampler.shuffle(&mut locations);
        locations.into_iter().take(PLACES_SHOWN).map(|location| location.name.clone()).collect()
    }

    fn random_entry(&self, player: PlayerId, team: Side, sampler: &mut Sampler) -> FleetEntry {
        let held = self
            .fleets
            .values()
            .filter(|force| force.team == team)
            .flat_map(CampaignFleet::unique_names);
        let taken: Vec<Name> =
            held.chain(&self.gone[team]).chain(&self.this_turn.released[team]).cloned().collect();
        let upgrades = (self.settings.figures.starting_upgrades as usize)
            .saturating_sub(self.settings.figures.commander_is_upgrade.into());
        FleetEntry::new(
            player,
            Fleet::random(
                [Faction::Rebel, Faction::Empire][team],
                &self.settings.limits,
                &taken,
                upgrades,
                sampler,
            ),
        )
    }

    fn setup_offers(&self, player: PlayerId, sampler: &mut Sampler) -> Offers {
        let Some(team) = self.team_of(player) else {
            let team = if self.fleets_of(REBELS).len() <= self.fleets_of(EMPIRE).len() {
                REBELS
            } else {
                EMPIRE
            };
            let is_wanted = sampler.is_simulated() && self.phase == Phase::Registration;
            return is_wanted
                .then(|| {
                    Offer::new(
                        Action::Fleet {
                            entry: self.random_entry(player, team, sampler),
                            extra: 0,
                            admiral: false,
                        },
                        "",
                    )
                })
                .into_iter()
                .collect();
        };
        if self.check_teams().is_err() {
            return match (self.admirals_of(team).len(), self.admirals.contains(&player)) {
                (0, _) => vec![Offer::new(
                    Action::Admiral { step_down: false },
                    "one player of each team",
                )],
                (2.., true) => {
                    vec![Offer::new(Action::Admiral { step_down: true }, "a team has only one")]
                }
                _ => Vec::new(),
            };
        }
        let is_free = |at: &Name| self.site_at(at).is_none() && *at != self.settings.capital;
        let places =
            if team == self.placing_team() { self.places(is_free, sampler) } else { Vec::new() };
        let site = |location: &Name, kind| {
            self.plan_offer(
                team,
                Action::Site { location: location.clone(), plan: SitePlan::Open(kind) },
                "",
            )
            .with_variations(ELSEWHERE)
            .sample_if(true)
        };
        places
            .iter()
            .flat_map(|location| self.kinds(team).map(move |kind| site(location, kind)))
            .collect()
    }

    fn kinds(&self, team: Side) -> impl Iterator<Item = SiteKind> + use<> {
        [SiteKind::Base, SiteKind::Outpost].into_iter().take(if team == REBELS { 2 } else { 1 })
    }

    /// Whether a secret plan is legal is itself a secret, so both kinds are always offered.
    fn plan_offer(&self, team: Side, action: Action, note: &str) -> Offer<Action> {
        if team == REBELS && self.settings.figures.secrets {
            Offer::incomplete(
                action,
                if note.is_empty() { "secret".into() } else { format!("secret; {note}") },
            )
        } else {
            Offer::new(action, note)
        }
    }

    fn strategy_offers(&self, player: PlayerId, team: Side, sampler: &mut Sampler) -> Offers {
        let mut offers = vec![Offer::new(Action::Decline, "passes it up")];
        if sampler.may_end() && sampler.seldom(3) {
            offers
                .push(Offer::new(Action::AllOut, "one battle of all fleets decides the campaign"));
        }
        let Some(fleet) = self.idle_fleets(team).into_iter().find(|id| id.player == player) else {
            return offers;
        };
        let is_open = |at: &Name| !self.has_diplomat(at) && !self.was_assaulted(at);
        let empty = self.places(|at| is_open(at) && self.site_at(at).is_none(), sampler);
        match self.next_choice() {
            NextChoice::Diplomat(_) => offers.extend(empty.into_iter().map(|location| {
                Offer::sample(Action::Diplomat { location }, "").with_variations(ELSEWHERE)
            })),
            NextChoice::Assault(_) => {
                let enemies = self.places(
                    |at| is_open(at) && self.site_at(at).is_some_and(|(_, site)| site.team != team),
                    sampler,
                );
                let assault = |location: &Name, special, note| {
                    Offer::sample(
                        Action::Assault { fleet, location: location.clone(), special },
                        note,
                    )
                };
                offers.extend(
                    enemies
                        .iter()
                        .chain(&empty)
                        .map(|location| assault(location, false, "").with_variations(ELSEWHERE)),
                );
                let special = self.settings.special_locations[team]
                    .iter()
                    .find(|at| is_open(at) && self.site_at(at).is_none())
                    .or(empty.first());
                offers.extend(special.map(|location| {
                    assault(location, true, "for resources instead of campaign points")
                }));
            }
            NextChoice::Defence(due) if due == team && self.assaulted_secret().is_some() => {
                offers.push(Offer::incomplete(
                    Action::Defend { fleet, opening: None },
                    "this reveals the site",
                ));
            }
            NextChoice::Defence(_) => {
                offers.push(Offer::new(Action::Defend { fleet, opening: None }, ""))
            }
        }
        offers
    }

    fn battle_offers(
        &self,
        player: Option<PlayerId>,
        number: u8,
        assault: &Assault,
        battle: &Battle,
        sampler: &mut Sampler,
    ) -> Offers {
        let side = player.and_then(|player| battle.side_of(player));
        if player.is_some() && side.is_none() {
            return Vec::new();
        }
        let objectives = self.objectives_left(assault, battle);
        let objective = sampler.pick(&objectives).map(|objective| objective.name.clone());
        let mut account = BattleReport {
            objective,
            report: battle.sample_report(sampler),
            ..BattleReport::default()
        };
        let survivor = assault.fleet(assault.team).and_then(|id| {
            Some(UnitId {
                fleet: id,
                label: self.fleets.get(&id)?.fleet.units.first()?.label.clone(),
            })
        });
        if let Some(unit) =
            survivor.filter(|unit| !account.report.lost.contains(unit) && sampler.one_in(3))
        {
            if sampler.one_in(2) {
                account.veterans.push(unit)
            } else {
                account.retreated.push((unit, None))
            }
        }
        let note = "add --retreated, --veteran, --tokens NAME=N or --score NAME=N as needed";
        let mut offers = vec![
            Offer::new(Action::Confirm { battle: number }, "agrees with the report"),
            Offer::new(Action::Result { battle: number, account }, "name each unit lost")
                .with_variations(note),
        ];
        for token in [Token::Spynet, Token::Spacers]
            .into_iter()
            .filter(|&token| side.is_some_and(|team| self.tokens_left(team, token as usize) > 0))
        {
            offers.push(Offer::new(
                Action::Spend { battle: number, token, count: 1 },
                "spends one of the team's tokens",
            ));
        }
        offers
    }

    fn management_offers(
        &self,
        id: FleetId,
        force: &CampaignFleet,
        sampler: &mut Sampler,
    ) -> Offers {
        let offer = |management, note: &str| Offer::new(Action::Manage(management), note);
        let is_near_the_end = self
            .points
            .iter()
            .any(|points| points.saturating_add(3 * self.team_size()) >= self.target());
        if !sampler.may_end() && is_near_the_end {
            return vec![offer(Management::of(id), "")];
        }
        let done = Management { done: true, ..Management::of(id) };
        if force.stranded_commander().is_some() {
            let ships = force.fleet.units.iter().filter(|unit| unit.is_ship());
            let flagships = ships.map(|ship| {
                offer(
                    Management { flagship: Some(ship.label.clone()), ..done.clone() },
                    "the commander needs a flagship",
                )
            });
            let retire = sampler.is_simulated().then(|| {
                Offer::new(
                    Action::Retire {
                        entry: self.random_entry(id.player, force.team, sampler),
                        extra: id.extra,
                    },
                    "",
                )
            });
            return flagships.chain(retire).collect();
        }
        let mut offers = vec![offer(
            done.clone(),
            "scars are repaired by themselves if refit points cover them all",
        )];
        if !force.scarred.is_empty() {
            let repair = force
                .scarred
                .iter()
                .take(force.scarred.len() - sampler.below(force.scarred.len()))
                .cloned()
                .collect();
            offers.push(
                offer(Management { repair, ..done.clone() }, "")
                    .with_variations("or fewer of them")
                    .sample_if(true),
            );
        }
        if let Some(location) = self.this_turn.builders.get(&id).filter(|_| {
            !self.this_turn.refitting.contains(&id) && self.sites_left(force.team, None) > 0
        }) {
            let build = |kind| {
                Action::Manage(Management {
                    build: Some(SitePlan::Open(kind)),
                    ..Management::of(id)
                })
            };
            offers.extend(
                self.kinds(force.team).map(|kind| {
                    self.plan_offer(force.team, build(kind), &format!("at {location}"))
                }),
            );
        }
        let can_copy = |unit: &&crate::rules::armada::fleet::Unit| {
            unit.card.unique.is_empty()
                && i64::from(unit.card.cost) <= self.balance(id, Bound::Most)
        };
        let copies: Vec<_> =
            force.fleet.units.iter().filter(can_copy).filter(|_| sampler.is_simulated()).collect();
        if let Some(&unit) = sampler.pick(&copies) {
            let (mut list, mut copy) = (Fleet::clone(&force.fleet), unit.clone());
            copy.take_upgrades(|_| true);
            list.units.insert(
                list.units.iter().rposition(|other| other.card == copy.card).map_or(0, |at| at + 1),
                copy,
            );
            offers.push(offer(
                Management { list: Some(FleetEntry::new(id.player, force.relabel(list))), ..done },
                "",
            ));
        }
        offers
    }

    /// What takes a file, and so cannot be pasted as it is.
    pub(super) fn tips(&self, roster: &Roster) -> Vec<Advice> {
        match self.phase {
            _ if self.is_over() => Vec::new(),
            Phase::Registration if self.fleets.len() < 6 => {
                let waiting = roster
                    .people()
                    .iter()
                    .filter(|person| !person.judge && self.team_of(person.id).is_none());
                waiting
                    .map(|person| {
                        Suggestion::action_by(&person.name, "fleet", &["FILE"])
                            .in_order_to(format!("{} enters a list", person.name))
                    })
                    .collect()
            }
            Phase::Management => {
                let waiting = self.fleets.keys().filter(|id| !self.this_turn.done.contains(id));
                let refit = |id: &FleetId| {
                    Suggestion::action_by(
                        &roster.name(id.player),
                        "refit",
                        &["FILE", "--fleet", &id.name(roster)],
                    )
                };
                waiting
                    .map(|id| {
                        refit(id)
                            .in_order_to(format!("to buy, {} gives the new list", id.name(roster)))
                    })
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}
