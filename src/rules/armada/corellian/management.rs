//! The Management Phase: what the rules determine, then each fleet's building and choices.

use super::{
    Transition,
    action::{Management, SiteKind, SitePlan, Token},
    resources::{self, Bound, ResourceEntry},
    settings::{StrategicEffect, TiedFinish},
    state::{Assault, CampaignFleet, EMPIRE, Phase, REBELS, SiteId, team_name},
};
use crate::{
    error::Refusal,
    rules::armada::{
        entry::FleetEntry,
        game::{FleetId, Side},
        refuse,
    },
    text::{self, Name},
};

impl Transition<'_> {
    /// Battles count in the order of their assaults, whichever was reported first.
    pub(super) fn begin_management(&mut self) {
        self.phase = Phase::Management;
        self.note_overdrawn_tokens();
        let fought: Vec<(Assault, Side)> = self
            .this_turn
            .assaults
            .iter()
            .filter_map(|assault| Some((assault.clone(), assault.winner?)))
            .collect();
        let razed: Vec<bool> =
            fought.iter().map(|(assault, winner)| self.score_battle(assault, *winner)).collect();
        if let Some(team) = self.leader_at_target() {
            return self.win(
                team,
                &format!("{} campaign points to {}", self.points[team], self.points[team.other()]),
            );
        }
        for team in Side::BOTH {
            self.pay(team, &fought);
        }
        let figures = self.settings.figures.clone();
        for ((assault, winner), was_razed) in fought.iter().zip(razed) {
            let is_allowed = (figures.build_after_special || !assault.special)
                && (figures.build_after_destroying || !was_razed);
            let is_free = self.site_at(&assault.location).is_none()
                && !self.this_turn.builders.values().any(|at| *at == assault.location);
            if let Some(fleet) = assault.fleet(*winner).filter(|_| is_allowed && is_free) {
                self.this_turn.builders.insert(fleet, assault.location.clone());
                self.tell(format!("{} may build at {}", self.name(fleet), assault.location));
            }
        }
        self.this_turn.short_of_room = Side::BOTH.map(|team| self.is_short_of_room(team));
    }

    fn note_overdrawn_tokens(&mut self) {
        for (team, token) in
            Side::BOTH.into_iter().flat_map(|team| [(team, Token::Spynet), (team, Token::Spacers)])
        {
            let over = -self.tokens_left(team, token as usize);
            if over > 0 {
                let events = self
                    .this_turn
                    .assaults
                    .iter()
                    .flat_map(|assault| assault.spending.clone())
                    .collect();
                let message = format!(
                    "in turn {}, battles of {} spent {over} more {} tokens than the team had",
                    self.turn,
                    team_name(team),
                    token.word()
                );
                self.overdrawn.push((events, message));
            }
        }
    }

    /// True if the battle destroyed a site.
    fn score_battle(&mut self, assault: &Assault, winner: Side) -> bool {
        let (figures, at) = (&self.settings.figures, &assault.location);
        let fallen =
            self.site_at(at).filter(|(_, site)| winner == assault.team && site.team != winner);
        let fallen = fallen.map(|(id, site)| (id.clone(), site.tell()));
        let bonus = self.settings.location(at).map_or(0, |location| location.victory_bonus.into());
        let (points, why) = match &fallen {
            Some((_, site)) => (
                figures.win_points.saturating_add(bonus),
                format!("destroyed {site} at {at}, {} + {bonus}", figures.win_points),
            ),
            None if assault.special => {
                (figures.special_points, format!("won a special assault at {at}"))
            }
            None => (figures.win_points, format!("won at {at}")),
        };
        let turn = self.turn;
        if let Some(site) = fallen.as_ref().and_then(|(id, _)| self.sites.get_mut(id)) {
            site.fell = Some(turn);
        }
        self.points[winner] = self.points[winner].saturating_add(points);
        self.tell(format!(
            "{} +{}: {why} (now {})",
            team_name(winner),
            text::count(points as usize, "campaign point"),
            self.points[winner]
        ));
        fallen.is_some()
    }

    fn leader_at_target(&self) -> Option<Side> {
        let ahead =
            Side::BOTH.into_iter().find(|&team| self.points[team] > self.points[team.other()]);
        let on_a_tie = match self.settings.tied_finish {
            TiedFinish::PlayOn => None,
            TiedFinish::Rebels => Some(REBELS),
            TiedFinish::Empire => Some(EMPIRE),
        };
        ahead.or(on_a_tie).filter(|&team| self.points[team] >= self.target())
    }

    /// Resources and refit points.
    fn pay(&mut self, team: Side, fought: &[(Assault, Side)]) {
        let figures = self.settings.figures.clone();
        let reward = |(assault, winner): &(Assault, Side)| {
            let plunder = if assault.team == team { assault.plunder } else { 0 };
            Some((
                assault.fleet(team)?,
                plunder.saturating_add(if assault.special && *winner == team {
                    figures.special_reward
                } else {
                    0
                }),
            ))
        };
        let earned: Vec<(FleetId, u32)> = fought.iter().filter_map(reward).collect();
        let all_rewards = earned.iter().fold(0u32, |sum, (_, reward)| sum.saturating_add(*reward));
        let sites: Vec<SiteId> = self
            .standing_sites()
            .filter(|(_, site)| site.team == team)
            .map(|(id, _)| id.clone())
            .collect();
        let income =
            resources::range([Bound::Least, Bound::Most].map(|bound| self.income(&sites, bound)));
        self.tell(format!(
            "resources for {}: {income} from {}, and {all_rewards} from special assaults",
            team_name(team),
            text::count(sites.len(), "site")
        ));
        let refit_points = figures.refit_points.saturating_add(
            figures
                .repair_yards_points
                .saturating_mul(self.count_held(team, StrategicEffect::RepairYards)),
        );
        for (place, fleet) in self.fleets_of(team).into_iter().enumerate() {
            let Some(force) = self.fleets.get_mut(&fleet) else { continue };
            force.resource_entries.push(ResourceEntry::Share {
                sites: sites.clone(),
                rewards: if figures.share_rewards { all_rewards } else { 0 },
                place,
            });
            force.resource_entries.extend(
                earned
                    .iter()
                    .filter(|(own, _)| *own == fleet && !figures.share_rewards)
                    .map(|(_, reward)| ResourceEntry::Gain((*reward).into())),
            );
            force.refit_points = refit_points;
            self.tell(format!(
                "{} has {} resources and {refit_points} refit points",
                self.name(fleet),
                resources::range(self.resource_range(fleet))
            ));
        }
    }

    /// Which kind a secret plan is cannot be asked, so only the sum of both limits binds those.
    fn is_short_of_room(&self, team: Side) -> bool {
        let builders = self
            .this_turn
            .builders
            .keys()
            .filter(|fleet| self.fleets.get(fleet).is_some_and(|force| force.team == team))
            .count() as u32;
        let kinds: &[Option<SiteKind>] = match team {
            EMPIRE => &[Some(SiteKind::Base)],
            REBELS if self.settings.figures.secrets => &[None],
            REBELS => &[None, Some(SiteKind::Base), Some(SiteKind::Outpost)],
        };
        kinds.iter().any(|&kind| (1..builders).contains(&self.sites_left(team, kind)))
    }

    /// Gives the fleet's team.
    fn check_is_managing(&self, fleet: FleetId) -> Result<Side, Refusal> {
        self.expect(Phase::Management)?;
        if self.this_turn.done.contains(&fleet) {
            let hint = "wait for the next Management Phase, or ask an official to `warlog undo`";
            return refuse(
                "corellian/already-done",
                format!("the fleet of {} is done for this turn", self.name(fleet)),
                hint,
            );
        }
        self.force(fleet).map(|force| force.team)
    }

    pub(super) fn manage(&mut self, management: &Management) -> Result<(), Refusal> {
        let fleet = management.fleet;
        let team = self.check_is_managing(fleet)?;
        // An official may bring a list, in order to allow it.
        if management.list.is_none() || self.context.actor != crate::event::Actor::Official {
            self.own(fleet)?;
        }
        if let Some(plan) = &management.build {
            self.build(fleet, team, plan)?;
        }
        self.refit(management)?;
        if management.done { self.finish(fleet) } else { Ok(()) }
    }

    fn build(&mut self, fleet: FleetId, team: Side, plan: &SitePlan) -> Result<(), Refusal> {
        if self.this_turn.refitting.contains(&fleet) {
            return refuse(
                "corellian/build-first",
                "building comes before refitting",
                "build in a later turn, or ask an official to `warlog undo` the refit",
            );
        }
        let Some(location) = self.this_turn.builders.remove(&fleet) else {
            let hint = "only a winner builds, once, where they fought, if that is now unoccupied";
            return refuse(
                "corellian/cannot-build",
                format!("{} has nowhere to build this turn", self.name(fleet)),
                hint,
            );
        };
        let kind = if let SitePlan::Open(kind) = plan { Some(*kind) } else { None };
        let is_full = self.sites_left(team, kind) == 0 || self.sites_left(team, None) == 0;
        self.found(team, &location, plan)?;
        if is_full {
            let limits = format!(
                "the limits are {} bases and {} outposts",
                self.site_limit(team, SiteKind::Base),
                self.site_limit(team, SiteKind::Outpost)
            );
            return refuse(
                "corellian/site-limit",
                format!(
                    "the team has no {} left to build: {limits}",
                    kind.map_or("site", SiteKind::word)
                ),
                "leave out the building",
            );
        }
        let cost = self.build_cost(kind, Bound::Most);
        self.check_can_pay(
            fleet,
            cost,
            || format!("a {} costs {cost}", kind.map_or("site", SiteKind::word)),
            0,
        )?;
        let site = (self.turn, location);
        self.force_mut(fleet)?.resource_entries.push(ResourceEntry::Built(site));
        Ok(())
    }

    /// Replay checks against the top of the range; a device that knows the secrets has no range.
    pub(super) fn check_can_pay(
        &self,
        fleet: FleetId,
        resources: u32,
        cost: impl Fn() -> String,
        refit_points: u32,
    ) -> Result<(), Refusal> {
        if resources == 0 || i64::from(resources) <= self.balance(fleet, Bound::Most) {
            return Ok(());
        }
        let points = if refit_points > 0 {
            format!("{refit_points} refit points and ")
        } else {
            String::new()
        };
        let message = format!(
            "{}; this fleet has {points}{} resources",
            cost(),
            resources::range(self.resource_range(fleet))
        );
        refuse(
            "corellian/cannot-afford",
            message,
            "buy or repair less: refit points pay only for scars, and resources keep until next turn",
        )
    }

    fn finish(&mut self, fleet: FleetId) -> Result<(), Refusal> {
        if let Some(commander) = self.force(fleet)?.stranded_commander() {
            let hint = "name one with `refit --flagship SHIP`, buy one with a new list, or retire the fleet";
            return refuse(
                "corellian/no-flagship",
                format!("{} has no flagship", commander.card.name),
                hint,
            );
        }
        self.repair_for_free(fleet)?;
        self.this_turn.done.insert(fleet);
        self.tell(format!("{} is done", self.name(fleet)));
        if self.this_turn.done.len() == self.fleets.len() {
            self.begin_turn();
        }
        Ok(())
    }

    pub(super) fn retire(&mut self, entry: &FleetEntry, extra: u8) -> Result<(), Refusal> {
        let fleet = FleetId { player: entry.player, extra };
        let team = self.check_is_managing(fleet)?;
        let mut old = self.force(fleet)?.clone();
        let names: Vec<Name> = old.unique_names().cloned().collect();
        self.tell(format!("{} retires the fleet", self.name(fleet)));
        if self.settings.figures.retiring_forfeits {
            old.resource_entries.push(ResourceEntry::Forfeit);
            self.lose_names(team, names.clone());
        }
        let new = self.starting_force(fleet, entry)?;
        self.this_turn.released[team]
            .extend(names.into_iter().filter(|name| new.unique_names().all(|kept| kept != name)));
        self.fleets.insert(
            fleet,
            CampaignFleet {
                resource_entries: old.resource_entries,
                admissions: [old.admissions, new.admissions.clone()].concat(),
                ..new
            },
        );
        self.news.extend(entry.news(fleet).iter().map(|news| news.describe(self.context.roster)));
        self.finish(fleet)
    }

    pub(super) fn give(
        &mut self,
        from: FleetId,
        to: FleetId,
        resources: u32,
    ) -> Result<(), Refusal> {
        self.check_is_managing(from)?;
        if self.own(from)? != self.force(to)?.team || !self.settings.figures.gifts {
            return refuse(
                "corellian/no-gifts",
                "resources are passed on only between teammates, and only with the setting gifts",
                "an official can use adjust",
            );
        }
        self.check_can_pay(from, resources, || format!("the gift is {resources}"), 0)?;
        let event = self.context.event;
        self.force_mut(from)?.resource_entries.push(ResourceEntry::Spent { resources, event });
        self.force_mut(to)?.resource_entries.push(ResourceEntry::Gain(resources.into()));
        self.tell(format!("{} gives {resources} resources to {}", self.name(from), self.name(to)));
        Ok(())
    }
}
