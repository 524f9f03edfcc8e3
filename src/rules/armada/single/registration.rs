//! Before the game: fleets, teams and Grand Admirals.
//!
//! Fleets come from separate devices in any order, so taking one never depends on another. Whether
//! they make two sides is asked when the game begins.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Action, Armada};
use crate::{
    error::{Advice, Refusal, Suggestion},
    event::{Actor, PlayerId},
    history::Roster,
    rules::{
        Context, Offer, Sampler, Section,
        armada::{
            Effect, ONE_ADMIRAL_HINT,
            entry::{Admission, FleetEntry},
            fleet::{Faction, Fleet},
            game::{Battle, FleetId, Format},
            players_only, refuse,
        },
    },
    text::{self, Name},
};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Registration {
    pub(super) fleet: Arc<Fleet>,
    pub(super) admission: Admission,
    pub(super) team: String,
    pub(super) admiral: bool,
}

/// Why the fleets so far cannot begin a game.
pub(super) enum SetupError {
    Sides,
    TeamSizes,
    Admirals(String),
}

impl SetupError {
    pub(super) fn explain(self, game: &Armada, roster: &Roster) -> Refusal {
        let teams = game.teams();
        let names = |players: &Vec<PlayerId>| {
            text::list(players.iter().map(|&player| roster.name(player)), "and")
        };
        let (sizes, has_teams) =
            (game.settings.team_sizes(), game.settings.format != Format::Standard);
        let so_far = teams.iter().map(|(team, players)| {
            if has_teams { format!("{team} ({})", names(players)) } else { names(players) }
        });
        let so_far = text::list(so_far, "and");
        let hint = format!(
            "a player enters one with `warlog record --as NAME fleet FILE{}`, and leaves with withdraw",
            if has_teams { " --team TEAM" } else { "" }
        );
        match self {
            Self::Sides => Refusal::new(
                "armada/two-sides",
                format!("the game needs the fleets of two sides, and has {so_far}"),
                hint,
            ),
            Self::TeamSizes => {
                let wanted = if sizes.start() == sizes.end() {
                    sizes.end().to_string()
                } else {
                    format!("{} to {}", sizes.start(), sizes.end())
                };
                let alike =
                    if game.settings.format == Format::AllOut { ", both alike" } else { "" };
                Refusal::new(
                    "armada/team-size",
                    format!("each side needs {wanted} fleets{alike}, and there are {so_far}"),
                    hint,
                )
            }
            Self::Admirals(team) => Refusal::new(
                "armada/one-admiral",
                format!("the team {team} needs exactly one Grand Admiral"),
                ONE_ADMIRAL_HINT,
            ),
        }
    }
}

impl Armada {
    fn teams(&self) -> BTreeMap<&str, Vec<PlayerId>> {
        let mut teams: BTreeMap<&str, Vec<PlayerId>> = BTreeMap::new();
        for (&player, registration) in &self.registrations {
            teams.entry(&registration.team).or_default().push(player);
        }
        teams
    }

    pub(super) fn form_battle(&self) -> Result<Battle, SetupError> {
        let teams: [(&str, Vec<PlayerId>); 2] = self
            .teams()
            .into_iter()
            .collect::<Vec<_>>()
            .try_into()
            .map_err(|_| SetupError::Sides)?;
        let sizes = teams.each_ref().map(|(_, players)| players.len());
        let is_uneven = self.settings.format == Format::AllOut && sizes[0] != sizes[1];
        if is_uneven || !sizes.iter().all(|size| self.settings.team_sizes().contains(size)) {
            return Err(SetupError::TeamSizes);
        }
        for (team, players) in &teams {
            if players.len() > 1
                && players.iter().filter(|player| self.registrations[player].admiral).count() != 1
            {
                return Err(SetupError::Admirals(team.to_string()));
            }
        }
        let fleets = teams.map(|(_, mut players)| {
            players.sort_by_key(|player| !self.registrations[player].admiral);
            players
                .into_iter()
                .map(|player| (FleetId::of(player), self.registrations[&player].fleet.clone()))
                .collect()
        });
        Ok(Battle::new(self.settings.game.clone(), self.settings.format, fleets))
    }

    pub(super) fn register(
        &self,
        context: &Context,
        action: &Action,
    ) -> Result<Vec<Effect<Self>>, Refusal> {
        if self.battle.is_some() {
            let hint = "an official can correct a list with `warlog rule amend`, or go back with `warlog undo`";
            return refuse(
                "armada/fleets-fixed",
                "the game has begun, so the fleets and teams are fixed",
                hint,
            );
        }
        let mut next = self.clone();
        let news = match (action, context.actor) {
            (Action::Fleet { entry, team, admiral }, _) => {
                let admission = entry.admit(context, &self.settings.limits, Vec::new())?;
                let admiral = *admiral
                    || self.registrations.get(&entry.player).is_some_and(|old| old.admiral);
                let registration = Registration {
                    fleet: entry.fleet.clone(),
                    admission,
                    team: self.team_of(entry, team.as_ref())?,
                    admiral,
                };
                next.registrations.insert(entry.player, registration);
                entry.tell(&context.roster.name(entry.player))
            }
            (_, Actor::Official) => return players_only(),
            (_, Actor::Player(player)) => {
                let name = context.roster.name(player);
                let Some(registration) = next.registrations.get_mut(&player) else {
                    return refuse(
                        "armada/not-playing",
                        format!("{name} has entered no fleet"),
                        "enter one with `warlog record fleet FILE`",
                    );
                };
                vec![if let Action::Admiral { step_down } = action {
                    registration.admiral = !step_down;
                    format!("{name} is {}Grand Admiral", if *step_down { "no longer " } else { "" })
                } else {
                    next.registrations.remove(&player);
                    format!("{name} withdraws")
                }]
            }
        };
        Ok(Effect::all(news, next))
    }

    fn team_of(&self, entry: &FleetEntry, team: Option<&Name>) -> Result<String, Refusal> {
        match (self.settings.format, team, entry.fleet.faction) {
            (Format::Standard, ..) => Ok(entry.player.to_string()),
            (_, Some(team), _) => Ok(team.to_string()),
            (_, None, Some(faction)) => Ok(faction.word().into()),
            (_, None, None) => refuse(
                "armada/no-team",
                "this list has no faction to take its team from",
                "add --team NAME",
            ),
        }
    }

    /// Checked when a fleet is typed in, not in replay, where it would depend on the order of arrival.
    pub(super) fn check_has_room(
        &self,
        entry: &FleetEntry,
        team: Option<&Name>,
        roster: &Roster,
    ) -> Result<(), Refusal> {
        let own = self.team_of(entry, team)?;
        let mut teams = self.teams();
        teams.values_mut().for_each(|players| players.retain(|&player| player != entry.player));
        teams.retain(|_, players| !players.is_empty());
        let size = teams.remove(&*own).map_or(0, |players| players.len());
        if self.battle.is_some() || (teams.len() < 2 && size < *self.settings.team_sizes().end()) {
            return Ok(());
        }
        let Refusal { message, .. } =
            if teams.len() < 2 { SetupError::TeamSizes } else { SetupError::Sides }
                .explain(self, roster);
        refuse(
            "armada/no-room",
            format!("there is no room for this fleet: {message}"),
            "give --team to join another side, or have a player withdraw",
        )
    }

    /// The spelling of a team that is there already, or else lower case.
    pub(super) fn read_team(&self, typed: &str) -> Result<Name, Refusal> {
        let folded = text::fold(typed);
        let faction = [("rebel", "rebel"), ("imperial", "empire")]
            .into_iter()
            .find(|(start, _)| folded.starts_with(start));
        let known = self.teams().into_keys().find(|team| text::fold(team) == folded);
        Name::typed(
            &known
                .or(faction.map(|(_, team)| team))
                .map_or_else(|| typed.to_lowercase(), Into::into),
        )
    }

    pub(super) fn registration_offers(
        &self,
        actor: Actor,
        sampler: &mut Sampler,
    ) -> Vec<Offer<Action>> {
        let Actor::Player(player) = actor else { return Vec::new() };
        let Some(own) = self.registrations.get(&player) else {
            if !sampler.is_simulated() {
                return Vec::new();
            }
            let rebels = self
                .registrations
                .values()
                .filter(|registration| registration.fleet.faction == Some(Faction::Rebel))
                .count();
            let faction = if 2 * rebels <= self.registrations.len() {
                Faction::Rebel
            } else {
                Faction::Empire
            };
            // Copying a list now and then makes the ties that need a coin.
            let twin = self
                .registrations
                .values()
                .next()
                .filter(|_| self.settings.format == Format::Standard && sampler.one_in(3));
            let fleet = twin.map_or_else(
                || Fleet::random(faction, &self.settings.limits, &[], 3, sampler),
                |twin| Fleet::clone(&twin.fleet),
            );
            return vec![Offer::new(
                Action::Fleet { entry: FleetEntry::new(player, fleet), team: None, admiral: false },
                "",
            )];
        };
        let team =
            || self.registrations.values().filter(|registration| registration.team == own.team);
        match (team().filter(|registration| registration.admiral).count(), own.admiral) {
            (0, _) if team().count() > 1 => {
                vec![Offer::new(Action::Admiral { step_down: false }, "one player of each team")]
            }
            (2.., true) => {
                vec![Offer::new(Action::Admiral { step_down: true }, "a team has only one")]
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn registration_advice(&self, roster: &Roster) -> Vec<Advice> {
        let has_room = self.battle.is_none()
            && self.registrations.len() < 2 * self.settings.team_sizes().end();
        let waiting = roster.people().iter().filter(|person| {
            has_room && !person.judge && !self.registrations.contains_key(&person.id)
        });
        waiting
            .map(|person| {
                Suggestion::action_by(&person.name, "fleet", &["FILE"])
                    .in_order_to(format!("{} enters a list", person.name))
            })
            .collect()
    }

    pub(super) fn registration_view(&self, roster: &Roster) -> (Section, Vec<(String, String)>) {
        let row = |(&player, registration): (&PlayerId, &Registration)| {
            let team =
                if self.settings.format == Format::Standard { "" } else { &registration.team };
            vec![
                roster.name(player),
                format!("{} points", registration.fleet.cost()),
                team.into(),
                if registration.admiral { "Grand Admiral" } else { "" }.into(),
            ]
        };
        let rows: Vec<Vec<String>> = self.registrations.iter().map(row).collect();
        let facts = rows
            .iter()
            .map(|row| (format!("fleet of {}", row[0]), row[1..].join(" ").trim().into()))
            .collect();
        (Section { title: "Fleets".into(), rows }, facts)
    }
}
