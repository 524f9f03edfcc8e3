//! What each player might record now.

use super::{
    Action, Corellian,
    action::{BattleReport, Management, SiteKind, SitePlan, Token},
    state::{CampaignFleet, EMPIRE, Phase, REBELS},
    strategy::NextChoice,
    verbs::{ENTER_FLEET, FLEET, REFIT, RETREATED, VETERANS},
};
use crate::{
    error::{Advice, Field, Hint, Suggestion, hint},
    event::{Actor, PlayerId},
    history::Roster,
    rules::{
        Offer, Sampler,
        armada::{
            admission::FleetEntry,
            fleet::{Faction, Fleet, Unit},
            fleet_notation::advise_entering,
            game::{
                FleetId, Side, UnitId,
                verbs::{SCORES, TOKEN_TOTALS},
            },
        },
    },
    text::Name,
};

type Offers = Vec<Offer<Action>>;

/// How many locations are offered for one choice. The whole map would bury the other offers.
const LOCATIONS_OFFERED: usize = 3;

fn elsewhere() -> Hint {
    hint!["or another location; ", Suggestion::ShowState, " shows the map"]
}

/// The kinds of site that a team can build.
fn site_kinds(team: Side) -> &'static [SiteKind] {
    if team == REBELS { &SiteKind::BOTH } else { &[SiteKind::Base] }
}

impl Corellian {
    pub(super) fn offers_for(&self, actor: Actor, sampler: &mut Sampler) -> Offers {
        let player = match actor {
            Actor::Player(player) => Some(player),
            Actor::Official => None,
        };
        if self.winner.is_some() {
            let is_rebel = player.and_then(|player| self.team_of(player)) == Some(REBELS);
            if !is_rebel || self.secret_sites().next().is_none() {
                return Vec::new();
            }
            let reveal = Action::Reveal { only: None, openings: Vec::new() };
            return vec![Offer::incomplete(reveal, "opens the remaining sites")];
        }
        if let Some(offensive) = &self.offensive {
            let offers = offensive.offers(actor, sampler).into_iter();
            return offers.map(|offer| offer.map(Action::Order)).collect();
        }
        match (self.phase, player) {
            (Phase::Registration | Phase::Sites, Some(player)) => {
                self.setup_offers(player, sampler)
            }
            (Phase::Strategy, Some(player)) => self.strategy_offers(player, sampler),
            (Phase::Battles, _) => self
                .open_battles()
                .flat_map(|(number, ..)| self.battle_offers(player, number, sampler))
                .collect(),
            (Phase::Management, Some(player)) => self
                .fleets
                .iter()
                .filter(|(id, _)| id.player == player && !self.this_turn.done.contains(id))
                .flat_map(|(&id, fleet)| self.management_offers(id, fleet, sampler))
                .collect(),
            (Phase::Strategy | Phase::Management, None)
                if sampler.may_end() && sampler.seldom(60) =>
            {
                vec![Offer::new(Action::Close, "ends the phase without waiting")]
            }
            _ => Vec::new(),
        }
    }

    /// A few locations for which `fits` is true, the richest first.
    fn some_locations(&self, fits: impl Fn(&Name) -> bool, sampler: &mut Sampler) -> Vec<Name> {
        let mut locations: Vec<_> =
            self.settings.locations.iter().filter(|location| fits(&location.name)).collect();
        locations.sort_by_key(|location| std::cmp::Reverse(location.resource_bonus));
        sampler.shuffle(&mut locations);
        locations.iter().take(LOCATIONS_OFFERED).map(|location| location.name.clone()).collect()
    }

    fn random_entry(&self, player: PlayerId, team: Side, sampler: &mut Sampler) -> FleetEntry {
        let teammates = self.fleets.values().filter(|fleet| fleet.team == team);
        let held = teammates.flat_map(CampaignFleet::unique_names);
        let barred = self.names_gone(team).into_iter().chain(&self.this_turn.released_names[team]);
        let taken: Vec<Name> = held.chain(barred).cloned().collect();
        let figures = &self.settings.figures;
        let upgrades =
            figures.starting_upgrades.saturating_sub(figures.commander_is_upgrade.into());
        let faction = [Faction::Rebel, Faction::Empire][team];
        let list =
            Fleet::random(faction, &self.settings.limits, &taken, upgrades as usize, sampler);
        FleetEntry::new(player, list)
    }

    fn setup_offers(&self, player: PlayerId, sampler: &mut Sampler) -> Offers {
        let Some(team) = self.team_of(player) else {
            if !sampler.is_simulated() || self.phase != Phase::Registration {
                return Vec::new();
            }
            let [rebels, empire] = Side::BOTH.map(|team| self.fleets_of(team).len());
            let smaller = if rebels <= empire { REBELS } else { EMPIRE };
            let entry = self.random_entry(player, smaller, sampler);
            return vec![Offer::new(Action::Fleet { entry, extra: 0, admiral: false }, "")];
        };
        let mut offers = Vec::new();
        if self.check_teams().is_err() {
            let admiral = |step_down, note| Offer::new(Action::Admiral { step_down }, note);
            match self.admirals_of(team).len() {
                0 => offers.push(admiral(false, "one player of each team")),
                2.. if self.admirals.contains(&player) => {
                    offers.push(admiral(true, "a team has only one"));
                }
                _ => {}
            }
        } else if team == self.placing_team() {
            let is_free =
                |name: &Name| self.holder(name).is_none() && *name != self.settings.capital;
            for location in self.some_locations(is_free, sampler) {
                for &kind in site_kinds(team) {
                    let site =
                        Action::Site { location: location.clone(), plan: SitePlan::Open(kind) };
                    let offer = self.site_offer(team, site, "");
                    offers.push(offer.with_variations(elsewhere()).sample_if(true));
                }
            }
        }
        offers
    }

    /// Offers to build a site. Whether a secret one is legal is itself a secret, so it is offered
    /// unchecked.
    fn site_offer(&self, team: Side, action: Action, note: &str) -> Offer<Action> {
        if team != REBELS || !self.settings.figures.secrets {
            Offer::new(action, note)
        } else if note.is_empty() {
            Offer::incomplete(action, "secret")
        } else {
            Offer::incomplete(action, format!("secret; {note}"))
        }
    }

    fn strategy_offers(&self, player: PlayerId, sampler: &mut Sampler) -> Offers {
        let Some(team) = self.team_of(player) else { return Vec::new() };
        let mut offers = vec![Offer::new(Action::Decline, "passes it up")];
        if sampler.may_end() && sampler.seldom(3) {
            let note = "one battle of all fleets decides the campaign";
            offers.push(Offer::new(Action::AllOut, note));
        }
        let Some(fleet) = self.idle_fleets(team).into_iter().find(|id| id.player == player) else {
            return offers;
        };
        let is_empty = |name: &Name| self.is_untouched(name) && self.holder(name).is_none();
        let empty = self.some_locations(is_empty, sampler);
        let defend = Action::Defend { fleet, opening: None };
        match self.next_choice() {
            NextChoice::Diplomat(_) => offers.extend(empty.into_iter().map(|location| {
                Offer::sample(Action::Diplomat { location }, "").with_variations(elsewhere())
            })),
            NextChoice::Assault(_) => {
                let assault = |location: &Name, special, note| {
                    let location = location.clone();
                    Offer::sample(Action::Assault { fleet, location, special }, note)
                };
                let is_enemy = |name: &Name| {
                    self.is_untouched(name) && self.holder(name) == Some(team.other())
                };
                for location in self.some_locations(is_enemy, sampler).iter().chain(&empty) {
                    offers.push(assault(location, false, "").with_variations(elsewhere()));
                }
                let allowed = &self.settings.special_locations[team];
                if let Some(location) = allowed.iter().find(|name| is_empty(name)).or(empty.first())
                {
                    let note = "for resources instead of campaign points";
                    offers.push(assault(location, true, note));
                }
            }
            NextChoice::Defence(due) if due == team && self.assaulted_secret().is_some() => {
                offers.push(Offer::incomplete(defend, "this reveals the site"));
            }
            NextChoice::Defence(_) => offers.push(Offer::new(defend, "")),
        }
        offers
    }

    /// The offers in one battle, for one of its players or for an official.
    fn battle_offers(&self, player: Option<PlayerId>, number: u8, sampler: &mut Sampler) -> Offers {
        let Some((assault, battle)) = self.open_battle(number) else { return Vec::new() };
        let team = player.and_then(|player| battle.side_of(player));
        if player.is_some() && team.is_none() {
            return Vec::new();
        }
        let objectives = self.objectives_left(assault, battle);
        let mut report = BattleReport {
            objective: sampler.pick(&objectives).map(|objective| objective.name.clone()),
            game: battle.sample_report(sampler),
            ..BattleReport::default()
        };
        let first = self.fleets.get(&assault.attacker).and_then(|fleet| fleet.list.units.first());
        let first = first.map(|unit| UnitId { fleet: assault.attacker, label: unit.label.clone() });
        if let Some(survivor) = first.filter(|unit| !report.game.lost.contains(unit))
            && sampler.one_in(3)
        {
            if sampler.one_in(2) {
                report.veterans.push(survivor);
            } else {
                report.retreated.push((survivor, None));
            }
        }
        let variations = hint![
            "add ",
            RETREATED,
            ", ",
            VETERANS,
            ", ",
            TOKEN_TOTALS,
            " NAME=N or ",
            SCORES,
            " NAME=N as needed"
        ];
        let mut offers = vec![
            Offer::new(Action::Confirm { battle: number }, "agrees with the report"),
            Offer::new(Action::Result { battle: number, report }, "name each unit lost")
                .with_variations(variations),
        ];
        for token in Token::BOTH {
            if team.is_some_and(|team| self.tokens_left(team, token) > 0) {
                let spend = Action::Spend { battle: number, token, count: 1 };
                offers.push(Offer::new(spend, "spends one of the team's tokens"));
            }
        }
        offers
    }

    fn management_offers(
        &self,
        id: FleetId,
        fleet: &CampaignFleet,
        sampler: &mut Sampler,
    ) -> Offers {
        let offer = |management, note: &str| Offer::new(Action::Manage(management), note);
        let lead = self.points[REBELS].max(self.points[EMPIRE]);
        let is_near_the_end = lead.saturating_add(3 * self.team_size()) >= self.target();
        if !sampler.may_end() && is_near_the_end {
            return vec![offer(Management::of(id), "")];
        }
        let done = Management { done: true, ..Management::of(id) };
        let mut offers = Vec::new();
        if fleet.stranded_commander().is_some() {
            for ship in fleet.list.ships() {
                let board = Management { flagship: Some(ship.label.clone()), ..done.clone() };
                offers.push(offer(board, "the commander needs a flagship"));
            }
            if sampler.is_simulated() {
                let entry = self.random_entry(id.player, fleet.team, sampler);
                offers.push(Offer::new(Action::Retire { entry, extra: id.extra }, ""));
            }
            return offers;
        }
        let note = "scars are repaired by themselves if refit points cover them all";
        offers.push(offer(done.clone(), note));
        if !fleet.scarred.is_empty() {
            let count = fleet.scarred.len() - sampler.below(fleet.scarred.len());
            let repair = fleet.scarred.iter().take(count).cloned().collect();
            let repairs = Action::Manage(Management { repair, ..done.clone() });
            offers.push(Offer::sample(repairs, "").with_variations("or fewer of them"));
        }
        if let Some(location) = self.this_turn.builders.get(&id)
            && !self.this_turn.refitting.contains(&id)
            && self.sites_left(fleet.team, None) > 0
        {
            let note = format!("at {location}");
            for &kind in site_kinds(fleet.team) {
                let build = Management { build: Some(SitePlan::Open(kind)), ..Management::of(id) };
                offers.push(self.site_offer(fleet.team, Action::Manage(build), &note));
            }
        }
        if let Some(list) = self.random_purchase(id, fleet, sampler) {
            let list = Some(FleetEntry::new(id.player, list));
            offers.push(offer(Management { list, ..done }, ""));
        }
        offers
    }

    /// In a simulation, the fleet's list with one more copy of a unit that it can afford.
    fn random_purchase(
        &self,
        id: FleetId,
        fleet: &CampaignFleet,
        sampler: &mut Sampler,
    ) -> Option<Fleet> {
        if !sampler.is_simulated() {
            return None;
        }
        let resources = self.resources(id).most;
        let can_buy =
            |unit: &&Unit| unit.card.unique.is_empty() && i64::from(unit.card.cost) <= resources;
        let choices: Vec<&Unit> = fleet.list.units.iter().filter(can_buy).collect();
        let mut copy = Unit::clone(sampler.pick(&choices)?);
        copy.take_upgrades(|_| true);
        let mut list = Fleet::clone(&fleet.list);
        let original = list.units.iter().rposition(|unit| unit.card == copy.card)?;
        list.units.insert(original + 1, copy);
        Some(fleet.relabel(list))
    }

    /// Suggests the actions that take a list, which no offer can hold.
    pub(super) fn list_advice(&self, roster: &Roster) -> Vec<Advice> {
        if self.phase == Phase::Registration && self.fleets.len() < 6 {
            return advise_entering(ENTER_FLEET, roster, |player| self.team_of(player).is_some());
        }
        let mut advice = Vec::from_iter(self.advise_sharing(roster));
        if self.phase == Phase::Management && self.winner.is_none() {
            for id in self.fleets.keys().filter(|id| !self.this_turn.done.contains(id)) {
                let name = id.name(roster);
                let arguments = ["FILE", &Field::from(FLEET).to_string(), &name];
                let refit = Suggestion::action_by(&roster.name(id.player), REFIT.name, &arguments);
                advice.push(refit.in_order_to(format!("to buy, {name} gives the new list")));
            }
        }
        advice
    }
}
