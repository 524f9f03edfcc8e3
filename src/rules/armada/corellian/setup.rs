//! Starting fleets, Grand Admirals, and the first sites.

use super::{
    Corellian, Transition,
    action::{SiteKind, SitePlan},
    state::{CampaignFleet, EMPIRE, Phase, REBELS, Site, team_name},
};
use crate::{
    error::Refusal,
    rules::armada::{
        admission::Objection,
        entry::FleetEntry,
        fleet::{Faction, Fleet},
        game::{FleetId, Side},
        one_admiral_hint, refuse,
    },
    text::Name,
};

pub(super) fn team_of(fleet: &Fleet) -> Option<Side> {
    match fleet.faction? {
        Faction::Rebel => Some(REBELS),
        Faction::Empire => Some(EMPIRE),
        Faction::Republic | Faction::Separatist => None,
    }
}

impl Corellian {
    /// Fleets come from separate devices in any order, so this is only asked at the first site.
    pub(super) fn check_teams(&self) -> Result<(), Refusal> {
        let [rebels, empire] = Side::BOTH.map(|team| self.fleets_of(team).len() as u32);
        let wanted = self.settings.figures.fleets_per_team;
        if rebels != empire || !(2..=3).contains(&rebels) || (wanted != 0 && wanted != rebels) {
            let wanted = if wanted == 0 { "2 or 3".into() } else { wanted.to_string() };
            let message = format!(
                "the teams need {wanted} fleets each, and the Rebels have {rebels}, the Empire {empire}"
            );
            return refuse(
                "corellian/team-size",
                message,
                "a player enters one with `warlog record --as NAME fleet FILE`; add --number 2 for a second",
            );
        }
        match Side::BOTH.into_iter().find(|&team| self.admirals_of(team).len() != 1) {
            None => Ok(()),
            Some(team) => refuse(
                "corellian/one-admiral",
                format!("exactly one Grand Admiral is needed for {}", team_name(team)),
                one_admiral_hint(),
            ),
        }
    }

    /// One Imperial base, then two Rebel presences, and again.
    pub(super) fn placing_team(&self) -> Side {
        if self.tick.is_multiple_of(3) { EMPIRE } else { REBELS }
    }
}

impl Transition<'_> {
    pub(super) fn enter_fleet(
        &mut self,
        entry: &FleetEntry,
        extra: u8,
        admiral: bool,
    ) -> Result<(), Refusal> {
        self.expect(Phase::Registration)?;
        let id = FleetId { player: entry.player, extra };
        self.fleets.remove(&id);
        let force = self.starting_force(id, entry)?;
        self.fleets.insert(id, force);
        self.admirals.extend(admiral.then_some(entry.player));
        self.news.extend(entry.news(id).iter().map(|news| news.describe(self.context.roster)));
        Ok(())
    }

    pub(super) fn starting_force(
        &self,
        id: FleetId,
        entry: &FleetEntry,
    ) -> Result<CampaignFleet, Refusal> {
        let team = match (team_of(&entry.fleet), self.team_of(id.player)) {
            (Some(team), known) if known.is_none_or(|known| known == team) && id.extra < 3 => team,
            _ => {
                return refuse(
                    "corellian/wrong-team",
                    "a player runs up to three fleets, all Rebel or all Imperial",
                    "check the list's Faction line, and --number",
                );
            }
        };
        self.check_names_are_free(id, team, entry.fleet.cards().flat_map(|card| &card.unique))?;
        let figures = &self.settings.figures;
        let overloaded = entry.fleet.units.iter().filter_map(|unit| {
            let upgrades = unit
                .upgrades()
                .iter()
                .filter(|upgrade| figures.commander_is_upgrade || !upgrade.is("commander"))
                .count();
            (upgrades > figures.starting_upgrades as usize).then(|| Objection::TooManyUpgrades {
                ship: unit.label.clone(),
                upgrades,
                limit: figures.starting_upgrades,
            })
        });
        let admissions = vec![
            entry
                .admit(self.context, &self.settings.limits, overloaded.collect())
                .map_err(|violation| violation.explain(self.context.roster))?,
        ];
        let seat = self
            .context
            .roster
            .people()
            .iter()
            .position(|person| person.id == id.player)
            .unwrap_or(usize::MAX);
        let (stored, scarred, veterans, resource_entries, refit_points) = Default::default();
        Ok(CampaignFleet {
            team,
            seat,
            fleet: entry.fleet.clone(),
            admissions,
            stored,
            scarred,
            veterans,
            resource_entries,
            refit_points,
        })
    }

    /// A unique name is in one fleet of a team, for the whole campaign.
    pub(super) fn check_names_are_free<'n>(
        &self,
        fleet: FleetId,
        team: Side,
        names: impl Iterator<Item = &'n Name>,
    ) -> Result<(), Refusal> {
        for name in names.filter(|_| self.settings.limits.unique_names) {
            let holds_it = |(id, force): &(&FleetId, &CampaignFleet)| {
                **id != fleet && force.team == team && force.unique_names().any(|own| own == name)
            };
            if let Some((&holder, _)) = self.fleets.iter().find(holds_it) {
                return refuse(
                    "corellian/name-taken",
                    format!("the unique name {name} is in the fleet of {}", self.name(holder)),
                    "choose another card",
                );
            } else if self.gone[team].contains(name) {
                return refuse(
                    "corellian/name-gone",
                    format!("the unique name {name} is gone for good, on any card"),
                    "choose another card",
                );
            } else if self.this_turn.released[team].contains(name) {
                return refuse(
                    "corellian/name-taken",
                    format!("the unique name {name} was in a fleet that retired this turn"),
                    "buy it next turn",
                );
            }
        }
        Ok(())
    }

    pub(super) fn withdraw(&mut self, fleet: FleetId) -> Result<(), Refusal> {
        self.expect(Phase::Registration)?;
        self.own(fleet)?;
        self.fleets.remove(&fleet);
        self.tell(format!("the fleet of {} is withdrawn", self.name(fleet)));
        Ok(())
    }

    pub(super) fn name_admiral(&mut self, step_down: bool) -> Result<(), Refusal> {
        self.expect(Phase::Registration)?;
        let (player, team) = self.player()?;
        _ = if step_down { self.admirals.remove(&player) } else { self.admirals.insert(player) };
        self.tell(format!(
            "{} is {}Grand Admiral of {}",
            self.context.roster.name(player),
            if step_down { "no longer " } else { "" },
            team_name(team)
        ));
        Ok(())
    }

    pub(super) fn place_site(&mut self, location: &Name, plan: &SitePlan) -> Result<(), Refusal> {
        if self.phase == Phase::Registration {
            self.check_teams()?;
            self.phase = Phase::Sites;
            self.found(EMPIRE, &self.settings.capital.clone(), &SitePlan::Open(SiteKind::Base))?;
        }
        self.expect(Phase::Sites)?;
        let team = self.placing_team();
        self.expect_team(team)?;
        if let (REBELS, SitePlan::Open(kind)) = (team, plan)
            && self
                .sites
                .values()
                .filter(|site| site.team == REBELS && site.kind == Some(*kind))
                .count()
                >= self.team_size() as usize
        {
            let message = format!(
                "the Rebels start with {0} bases and {0} outposts, and have all their {1}s",
                self.team_size(),
                kind.word()
            );
            return refuse("corellian/site-limit", message, "make this one the other kind");
        }
        self.found(team, location, plan)?;
        self.tick += 1;
        if self.tick == 3 * self.team_size() {
            self.begin_turn();
        }
        Ok(())
    }

    /// Puts a site on the map, in the setup or later.
    pub(super) fn found(
        &mut self,
        team: Side,
        location: &Name,
        plan: &SitePlan,
    ) -> Result<(), Refusal> {
        self.check_unoccupied(location)?;
        let (kind, secret) = match (plan, team) {
            (SitePlan::Open(SiteKind::Base), EMPIRE) => (Some(SiteKind::Base), None),
            (_, EMPIRE) => {
                return refuse(
                    "corellian/imperial-base",
                    "the Empire builds only bases, and in the open",
                    "build a base",
                );
            }
            (SitePlan::Open(kind), _) if self.in_the_open => (Some(*kind), None),
            (SitePlan::Hidden(secret), _) if self.settings.figures.secrets => {
                (None, Some(secret.clone().into()))
            }
            _ => {
                let hint =
                    "record it with `warlog record`, which hides it if the campaign has secrets";
                return refuse(
                    "corellian/secrecy",
                    "a Rebel site is secret exactly when the campaign is played with secrets",
                    hint,
                );
            }
        };
        let site = Site { team, kind, secret, event: self.context.event, fell: None };
        self.tell(format!("{location} now has {}", site.tell()));
        self.campaign.sites.insert((self.turn, location.clone()), site);
        Ok(())
    }
}
