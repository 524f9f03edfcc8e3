//! Starting fleets, Grand Admirals, and the first sites.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    Corellian, News, Transition, Violation,
    action::{SiteKind, SitePlan, SiteSecret},
    state::{CampaignFleet, EMPIRE, Phase, REBELS, Site, SiteId},
};
use crate::{
    rules::armada::{
        admission::{FleetEntry, Objection},
        fleet::{Faction, Fleet},
        game::{FleetId, Side},
    },
    text::Name,
};

const MAX_FLEETS_PER_PLAYER: u8 = 3;

fn team_of_list(list: &Fleet) -> Option<Side> {
    match list.faction? {
        Faction::Rebel => Some(REBELS),
        Faction::Empire => Some(EMPIRE),
        _ => None,
    }
}

impl Corellian {
    /// Checks that the teams are complete. Fleets come from separate devices in any order, so this
    /// is only asked when the first site is placed.
    pub(super) fn check_teams(&self) -> Result<(), Violation> {
        let [rebels, empire] = Side::BOTH.map(|team| self.fleets_of(team).len() as u32);
        let wanted = self.settings.figures.fleets_per_team;
        if rebels != empire || !(2..=3).contains(&rebels) || (wanted != 0 && wanted != rebels) {
            return Err(Violation::TeamSize { rebels, empire });
        }
        match Side::BOTH.into_iter().find(|&team| self.admirals_of(team).len() != 1) {
            None => Ok(()),
            Some(team) => Err(Violation::NotOneAdmiral(team)),
        }
    }

    /// The team that places the next starting site. The Empire places one, then the Rebels two.
    pub(super) fn placing_team(&self) -> Side {
        if self.tick.is_multiple_of(3) { EMPIRE } else { REBELS }
    }

    /// Checks that no other fleet of the team has one of the unique `names`, or has had it.
    pub(super) fn check_names_are_free<'n>(
        &self,
        id: FleetId,
        team: Side,
        names: impl Iterator<Item = &'n Name>,
    ) -> Result<(), Violation> {
        if !self.settings.limits.unique_names {
            return Ok(());
        }
        let teammates =
            self.fleets.iter().filter(|(other, fleet)| **other != id && fleet.team == team);
        for name in names {
            let has_name = |fleet: &CampaignFleet| fleet.unique_names().any(|held| held == name);
            if let Some((&holder, _)) = teammates.clone().find(|(_, fleet)| has_name(fleet)) {
                return Err(Violation::NameTaken { name: name.clone(), holder });
            } else if self.lost_names[team].contains(name)
                || (self.names_are_lost_for_both() && self.destroyed_names.contains(name))
            {
                return Err(Violation::NameLost(name.clone()));
            } else if self.this_turn.released_names[team].contains(name) {
                return Err(Violation::NameJustReleased(name.clone()));
            }
        }
        Ok(())
    }

    /// Whether the list has a unique name that an earlier starting list of its team gave up.
    pub(super) fn takes_freed_name(&self, entry: &FleetEntry) -> bool {
        let is_freed = |team: Side| {
            entry.fleet.unique_names().any(|name| self.freed_names[team].contains(name))
        };
        self.version >= 2
            && self.settings.limits.unique_names
            && team_of_list(&entry.fleet).is_some_and(is_freed)
    }

    /// The ships of a starting list that carry too many upgrades.
    fn overloaded_ships(&self, list: &Fleet) -> Vec<Objection> {
        let figures = &self.settings.figures;
        let limit = figures.starting_upgrades;
        let mut overloaded = Vec::new();
        for ship in list.ships() {
            let counted = ship.upgrades().iter();
            let upgrades =
                counted.filter(|card| figures.commander_is_upgrade || !card.is_commander()).count();
            if upgrades > limit as usize {
                let ship = ship.label.clone();
                overloaded.push(Objection::TooManyUpgrades { ship, upgrades, limit });
            }
        }
        overloaded
    }
}

impl Transition<'_> {
    pub(super) fn enter_fleet(
        &mut self,
        entry: &FleetEntry,
        extra: u8,
        is_admiral: bool,
    ) -> Result<(), Violation> {
        self.check_phase(Phase::Registration)?;
        let id = FleetId { player: entry.player, extra };
        let old = self.fleets.remove(&id);
        let fleet = self.starting_fleet(id, entry)?;
        if let Some(old) = old {
            let is_kept = |name: &Name| {
                old.team == fleet.team && fleet.unique_names().any(|kept| kept == name)
            };
            self.freed_names[old.team]
                .extend(old.unique_names().filter(|name| !is_kept(name)).cloned());
        }
        self.fleets.insert(id, fleet);
        if is_admiral {
            self.admirals.insert(entry.player);
        }
        self.news.extend(entry.news(id).into_iter().map(News::Entry));
        Ok(())
    }

    /// Checks a list by the rules for a new fleet, and makes that fleet.
    pub(super) fn starting_fleet(
        &self,
        id: FleetId,
        entry: &FleetEntry,
    ) -> Result<CampaignFleet, Violation> {
        let team = team_of_list(&entry.fleet).ok_or(Violation::WrongTeam)?;
        if self.team_of(id.player) == Some(team.other()) || id.extra >= MAX_FLEETS_PER_PLAYER {
            return Err(Violation::WrongTeam);
        }
        self.check_names_are_free(id, team, entry.fleet.unique_names())?;
        let overloaded = self.overloaded_ships(&entry.fleet);
        let admission = entry.admit(self.context, &self.settings.limits, overloaded);
        Ok(CampaignFleet {
            team,
            roster_position: self.context.roster_position(id.player).unwrap_or(usize::MAX),
            list: entry.fleet.clone(),
            admissions: vec![admission.map_err(Violation::Entry)?],
            stored: Vec::new(),
            scarred: BTreeSet::new(),
            veterans: BTreeSet::new(),
            eliminated: Vec::new(),
            resource_entries: Vec::new(),
            refit_points: 0,
        })
    }

    pub(super) fn withdraw(&mut self, id: FleetId) -> Result<(), Violation> {
        self.check_phase(Phase::Registration)?;
        self.check_owns(id)?;
        self.fleets.remove(&id);
        self.announce(News::Withdrawn(id));
        Ok(())
    }

    pub(super) fn name_admiral(&mut self, step_down: bool) -> Result<(), Violation> {
        self.check_phase(Phase::Registration)?;
        let (player, team) = self.player()?;
        if step_down {
            self.admirals.remove(&player);
        } else {
            self.admirals.insert(player);
        }
        self.announce(News::Admiral { player, team, step_down });
        Ok(())
    }

    /// Places a starting site. The first one ends the registration of fleets.
    pub(super) fn place_site(&mut self, location: &Name, plan: &SitePlan) -> Result<(), Violation> {
        if self.phase == Phase::Registration {
            self.check_teams()?;
            self.phase = Phase::Sites;
            self.add_site(EMPIRE, &self.settings.capital.clone(), &SitePlan::Open(SiteKind::Base))?;
        }
        self.check_phase(Phase::Sites)?;
        let team = self.placing_team();
        self.check_turn_of(team)?;
        if let (REBELS, &SitePlan::Open(kind)) = (team, plan) {
            let is_alike = |site: &&Site| site.team == REBELS && site.kind == Some(kind);
            if self.sites.values().filter(is_alike).count() >= self.team_size() as usize {
                return Err(Violation::StartingSiteLimit(kind));
            }
        }
        self.add_site(team, location, plan)?;
        self.tick += 1;
        if self.tick == 3 * self.team_size() {
            self.begin_turn();
        }
        Ok(())
    }

    /// Puts a site on the map, in the setup or later.
    pub(super) fn add_site(
        &mut self,
        team: Side,
        location: &Name,
        plan: &SitePlan,
    ) -> Result<SiteId, Violation> {
        self.check_unoccupied(location)?;
        let secret = match (team, plan) {
            (EMPIRE, SitePlan::Open(SiteKind::Base)) => None,
            (EMPIRE, _) => return Err(Violation::ImperialSiteNotBase),
            (REBELS, SitePlan::Open(_)) if self.allows_open_plans => None,
            (REBELS, SitePlan::Hidden(secret)) if self.settings.figures.secrets => {
                Some(secret.clone().into())
            }
            (REBELS, _) => return Err(Violation::WrongSecrecy),
        };
        Ok(self.put_site(team, location, plan.kind(), secret))
    }

    /// Puts a site on an unoccupied location. `kind` is `None` for one with a secret.
    pub(super) fn put_site(
        &mut self,
        team: Side,
        location: &Name,
        kind: Option<SiteKind>,
        secret: Option<Arc<SiteSecret>>,
    ) -> SiteId {
        let number =
            self.sites.keys().filter(|id| id.turn == self.turn && id.location == *location).count();
        let id = SiteId { turn: self.turn, location: location.clone(), number };
        let site = Site { team, kind, secret, event: self.context.event, destroyed_in_turn: None };
        self.sites.insert(id.clone(), site);
        self.announce(News::SiteBuilt { location: location.clone(), team, kind });
        id
    }
}
