//! A single game for people: its narration, its tables, and what to record next.

use super::{Action, Armada, Effect, Registration, Violation, describe, notation::FLEET};
use crate::{
    error::{Advice, Refusal},
    event::{Actor, PlayerId, Secrets, Step},
    history::Roster,
    rules::{
        Context, Description, Doubt, GameFinding, Occasion, Offer, Picture, Present, Sampler,
        Section, Side, View,
        armada::{
            admission::FleetEntry,
            fleet::{Faction, Fleet},
            fleet_notation::advise_entering,
            game::GameState,
        },
        picture::{Force, Gauge, Measure, Panel},
    },
};

impl Present for Armada {
    const TITLE: &'static str = "Armada game";
    const DEMO: &'static str = include_str!("demo.txt");

    fn doubts(&self, _: &Context, action: &Action, _: &Secrets, _: &Roster) -> Vec<Doubt> {
        let Action::Fleet { entry, .. } = action else { return Vec::new() };
        entry.doubts(&self.settings.limits)
    }

    fn explain(&self, violation: Violation, roster: &Roster) -> Refusal {
        violation.explain(self, roster)
    }

    fn describe(&self, action: &Action, occasion: &Occasion) -> Description {
        describe::describe(self, action, occasion)
    }

    fn warning(&self, action: &Action, roster: &Roster) -> Option<String> {
        let Action::Fleet { entry, .. } = action else { return None };
        Some(
            self.registrations
                .get(&entry.player)?
                .fleet
                .replacement_warning(&roster.name(entry.player)),
        )
    }

    fn narrate(&self, effect: &Effect, roster: &Roster) -> Option<String> {
        Some(match effect {
            Effect::Registered(..) | Effect::SetState(_) => return None,
            Effect::EntryNews(news) => news.describe(roster),
            Effect::Withdrew(player) => format!("{} withdraws", roster.name(*player)),
            Effect::SetAdmiral { player, admiral } => {
                let is = if *admiral { "is" } else { "is no longer" };
                format!("{} {is} Grand Admiral", roster.name(*player))
            }
            Effect::GameNews(news) => news.describe(self.battle.as_ref()?, roster),
            Effect::Adjusted { side, points } => {
                let team = self.battle.as_ref()?.team_name(*side, roster);
                format!("an official adjusts the score of {team} by {points:+}")
            }
        })
    }

    fn view(&self, roster: &Roster) -> View {
        let lists = self
            .registrations
            .iter()
            .map(|(&player, registration)| (roster.name(player), registration.fleet.to_list()))
            .collect();
        let to_json = |state: GameState| serde_json::to_value(state).unwrap_or_default();
        match self.battle() {
            Ok(battle) => View {
                headline: battle.headline(roster),
                sections: battle.sections(roster),
                facts: battle.facts(roster),
                lists,
                json: to_json(battle.json(roster)),
            },
            Err(error) => {
                let rows = self.registration_rows(roster);
                let fact = |row: &Vec<String>| {
                    (format!("fleet of {}", row[0]), row[1..].join(" ").trim().into())
                };
                View {
                    headline: format!("Setup: {}", error.explain(self, roster).message),
                    facts: rows.iter().map(fact).collect(),
                    sections: vec![Section { title: "Fleets".into(), rows }],
                    lists,
                    json: to_json(GameState::not_begun()),
                }
            }
        }
    }

    fn picture(&self, roster: &Roster) -> Picture {
        // Until the game begins, a new fleet can still change who is on which side.
        let gauge = |side: Side| {
            let battle = self.battle.as_ref()?;
            Some(Gauge {
                camp: side.into(),
                name: battle.team_name(side, roster),
                value: battle.score(side).total.into(),
            })
        };
        let waiting = |(&player, registration): (&PlayerId, &Registration)| Force {
            caption: self.shown_team(registration).into(),
            tags: registration.admiral.then(|| "Grand Admiral".into()).into_iter().collect(),
            ..registration.fleet.picture(roster.name(player), |_| Vec::new())
        };
        let panels = match self.battle() {
            Ok(battle) => battle.panels(roster),
            Err(_) => vec![Panel::Forces(self.registrations.iter().map(waiting).collect())],
        };
        let measure = Measure {
            title: "Score".into(),
            readings: Side::BOTH.into_iter().filter_map(gauge).collect(),
        };
        Picture { measure: Some(measure), panels }
    }

    fn waiting_for(&self) -> Vec<Actor> {
        self.battle().map(|battle| battle.waiting_for()).unwrap_or_default()
    }

    fn offers(&self, actor: Actor, sampler: &mut Sampler) -> Vec<Offer<Action>> {
        // A simulated game does not begin until all of its players have a fleet.
        let lacks_players = sampler.is_simulated()
            && self.battle.is_none()
            && self.registrations.len() < self.player_count();
        match (self.battle(), actor) {
            (Ok(battle), _) if !lacks_players => {
                let orders = battle.offers(actor, sampler).into_iter();
                orders.map(|offer| offer.map(Action::Order)).collect()
            }
            (_, Actor::Player(player)) => Vec::from_iter(self.registration_offer(player, sampler)),
            (_, Actor::Official) => Vec::new(),
        }
    }

    fn advice(&self, roster: &Roster) -> Vec<Advice> {
        let is_full = self.registrations.len() >= 2 * self.settings.team_sizes().end();
        if self.battle.is_some() || is_full {
            return Vec::new();
        }
        advise_entering(FLEET, roster, |player| self.registrations.contains_key(&player))
    }

    fn player_count(&self) -> usize {
        2 * self.settings.usual_team_size()
    }

    fn is_adjustment(&self, action: &Action) -> bool {
        matches!(action, Action::Adjust { .. })
    }

    fn players(&self, _: &Step) -> Vec<PlayerId> {
        self.registrations.keys().copied().collect()
    }

    fn findings(&self, roster: &Roster) -> Vec<GameFinding> {
        let fleets = self.registrations.iter().flat_map(|(&player, registration)| {
            registration.admission.findings(&roster.name(player), &registration.fleet)
        });
        fleets.chain(self.battle.iter().flat_map(|battle| battle.findings(roster))).collect()
    }
}

impl Armada {
    /// The name of a fleet's team, or nothing in a game without teams.
    fn shown_team<'a>(&self, registration: &'a Registration) -> &'a str {
        if self.settings.has_teams() { &registration.team } else { "" }
    }

    /// A row for each fleet: its owner, points, team and rank.
    fn registration_rows(&self, roster: &Roster) -> Vec<Vec<String>> {
        let rows = self.registrations.iter().map(|(&player, registration)| {
            vec![
                roster.name(player),
                format!("{} points", registration.fleet.cost()),
                self.shown_team(registration).into(),
                if registration.admiral { "Grand Admiral" } else { "" }.into(),
            ]
        });
        rows.collect()
    }

    fn registration_offer(&self, player: PlayerId, sampler: &mut Sampler) -> Option<Offer<Action>> {
        let Some(registration) = self.registrations.get(&player) else {
            return sampler.is_simulated().then(|| {
                let entry = FleetEntry::new(player, self.random_fleet(sampler));
                Offer::new(Action::Fleet { entry, team: None, admiral: false }, "")
            });
        };
        let team = || self.registrations.values().filter(|other| other.team == registration.team);
        match team().filter(|member| member.admiral).count() {
            0 if team().count() > 1 => {
                Some(Offer::new(Action::Admiral { step_down: false }, "one player of each team"))
            }
            2.. if registration.admiral => {
                Some(Offer::new(Action::Admiral { step_down: true }, "a team has only one"))
            }
            _ => None,
        }
    }

    /// A fleet for a simulated player, of the faction that has fewer.
    fn random_fleet(&self, sampler: &mut Sampler) -> Fleet {
        let fleets = || self.registrations.values().map(|registration| &*registration.fleet);
        // Copying a list now and then makes the ties that need a coin.
        if let Some(twin) = fleets().next()
            && !self.settings.has_teams()
            && sampler.one_in(3)
        {
            return twin.clone();
        }
        let rebels = fleets().filter(|fleet| fleet.faction == Some(Faction::Rebel)).count();
        let faction = if 2 * rebels <= fleets().len() { Faction::Rebel } else { Faction::Empire };
        Fleet::random(faction, &self.settings.limits, &[], 3, sampler)
    }
}
