//! Before the game: fleets, teams and Grand Admirals.
//!
//! Fleets come from separate devices in any order, so taking one never depends on another. Whether
//! they make two sides is asked when the game begins.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Action, Armada, Effect, Violation};
use crate::{
    event::{Actor, PlayerId},
    rules::{
        Context,
        armada::{
            admission::{Admission, FleetEntry},
            fleet::Fleet,
            game::{Battle, FleetId, Format},
        },
    },
    text::Name,
};

/// A player's fleet, and their place in a team.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Registration {
    pub(super) fleet: Arc<Fleet>,
    pub(super) admission: Admission,
    /// The team's name. In a standard game each player is a team, named by their id.
    pub(super) team: String,
    pub(super) admiral: bool,
}

/// Why the fleets so far cannot begin a game.
#[derive(Debug)]
pub(crate) enum SetupError {
    NotTwoSides,
    TeamSizes,
    NotOneAdmiral { team: String },
}

impl Armada {
    /// The players of each team, by its name.
    pub(super) fn teams(&self) -> BTreeMap<&str, Vec<PlayerId>> {
        let mut teams: BTreeMap<&str, Vec<PlayerId>> = BTreeMap::new();
        for (&player, registration) in &self.registrations {
            teams.entry(&registration.team).or_default().push(player);
        }
        teams
    }

    /// The battle that the fleets so far would begin.
    pub(super) fn form_battle(&self) -> Result<Battle, SetupError> {
        let teams: [_; 2] =
            Vec::from_iter(self.teams()).try_into().map_err(|_| SetupError::NotTwoSides)?;
        let sizes = teams.each_ref().map(|(_, players)| players.len());
        let is_uneven = self.settings.format == Format::AllOut && sizes[0] != sizes[1];
        if is_uneven || !sizes.iter().all(|size| self.settings.team_sizes().contains(size)) {
            return Err(SetupError::TeamSizes);
        }
        let is_admiral = |player: &PlayerId| self.registrations[player].admiral;
        for (team, players) in &teams {
            if players.len() > 1 && players.iter().copied().filter(is_admiral).count() != 1 {
                return Err(SetupError::NotOneAdmiral { team: team.to_string() });
            }
        }
        let fleet = |player| (FleetId::of(player), self.registrations[&player].fleet.clone());
        let fleets = teams.map(|(_, mut players)| {
            players.sort_by_key(|player| !is_admiral(player));
            players.into_iter().map(fleet).collect()
        });
        Ok(Battle::new(self.settings.game.clone(), self.settings.format, fleets))
    }

    /// Decides an action that changes the fleets or teams.
    pub(super) fn register(
        &self,
        context: &Context,
        action: &Action,
    ) -> Result<Vec<Effect>, Violation> {
        if self.battle.is_some() {
            return Err(Violation::FleetsFixed);
        }
        match (action, context.actor) {
            (Action::Fleet { entry, team, admiral }, _) => {
                let player = entry.player;
                let was_admiral = self.registrations.get(&player).is_some_and(|old| old.admiral);
                let admission = entry.admit(context, &self.settings.limits, Vec::new());
                let registration = Registration {
                    fleet: entry.fleet.clone(),
                    admission: admission.map_err(Violation::Entry)?,
                    team: self.team_of(entry, team.as_ref())?,
                    admiral: *admiral || was_admiral,
                };
                let news = entry.news(FleetId::of(player)).into_iter().map(Effect::EntryNews);
                Ok([Effect::Registered(player, registration)].into_iter().chain(news).collect())
            }
            (_, Actor::Official) => Err(Violation::PlayersOnly),
            (_, Actor::Player(player)) if !self.registrations.contains_key(&player) => {
                Err(Violation::NoFleet(player))
            }
            (Action::Admiral { step_down }, Actor::Player(player)) => {
                Ok(vec![Effect::SetAdmiral { player, admiral: !step_down }])
            }
            (_, Actor::Player(player)) => Ok(vec![Effect::Withdrew(player)]),
        }
    }

    fn team_of(&self, entry: &FleetEntry, team: Option<&Name>) -> Result<String, Violation> {
        match (self.settings.format, team, entry.fleet.faction) {
            (Format::Standard, ..) => Ok(entry.player.to_string()),
            (_, Some(team), _) => Ok(team.to_string()),
            (_, None, Some(faction)) => Ok(faction.word().into()),
            (_, None, None) => Err(Violation::NoTeam),
        }
    }

    /// Checks that a fleet would not make a third side, or too large a team. This is asked when a
    /// fleet is typed in. A replay does not ask, as the answer depends on the order of arrival.
    pub(super) fn check_has_room(
        &self,
        entry: &FleetEntry,
        team: Option<&Name>,
    ) -> Result<(), Violation> {
        let team = self.team_of(entry, team)?;
        let mut others = self.teams();
        others.values_mut().for_each(|players| players.retain(|&player| player != entry.player));
        others.retain(|_, players| !players.is_empty());
        let teammates = others.remove(&*team).map_or(0, |players| players.len());
        if self.battle.is_some() {
            Ok(())
        } else if others.len() >= 2 {
            Err(Violation::NoRoom(SetupError::NotTwoSides))
        } else if teammates >= *self.settings.team_sizes().end() {
            Err(Violation::NoRoom(SetupError::TeamSizes))
        } else {
            Ok(())
        }
    }
}
