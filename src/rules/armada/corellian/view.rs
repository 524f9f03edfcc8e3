//! The campaign for people, for scripts and for seals.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Corellian,
    action::Token,
    resources::range,
    settings::{Location, SPECIAL_ASSAULTS, StrategicEffect},
    state::{Assault, CampaignFleet, EMPIRE, Phase, REBELS, team_name, team_word},
    strategy::NextChoice,
};
use crate::{
    history::Roster,
    rules::{
        Section, View,
        armada::{
            fleet::Unit,
            game::{FleetId, GameState, Side},
        },
    },
    text::{Name, count, list},
};

/// The `game` key of `state --json` for the Corellian Conflict.
#[derive(Serialize, JsonSchema)]
pub(super) struct CorellianState {
    /// 0 during setup.
    turn: u32,
    /// setup, strategy, battle, management, all-out or over.
    phase: &'static str,
    /// rebels or empire, here and wherever a team is named.
    initiative: &'static str,
    campaign_points: BTreeMap<&'static str, u32>,
    target: u32,
    winner: Option<&'static str>,
    locations: BTreeMap<Name, LocationState>,
    fleets: BTreeMap<String, FleetState>,
    /// This turn's, in the order of their assaults.
    battles: Vec<BattleState>,
    /// The unique names that each team has lost for good.
    gone: BTreeMap<&'static str, Vec<Name>>,
    offensive: Option<GameState>,
}

#[derive(Serialize, JsonSchema)]
struct LocationState {
    team: Option<&'static str>,
    /// base, outpost, or presence while it is secret.
    site: Option<&'static str>,
    diplomat: bool,
    resource_bonus: u16,
    victory_bonus: u16,
    effect: Option<StrategicEffect>,
}

#[derive(Serialize, JsonSchema)]
struct FleetState {
    team: &'static str,
    grand_admiral: bool,
    /// Stored upgrades included.
    value: u32,
    /// Null while secrets leave it open.
    resources: Option<i64>,
    /// The least and the most that it can be.
    resources_range: [i64; 2],
    refit_points: u32,
    units: Vec<Name>,
    scarred: Vec<Name>,
    veterans: Vec<Name>,
    stored: Vec<Name>,
    done: bool,
    /// As `warlog fleet` reads it.
    list: String,
}

#[derive(Serialize, JsonSchema)]
struct BattleState {
    location: Name,
    attacker: String,
    defender: Option<String>,
    objective: Option<Name>,
    special: bool,
    winner: Option<&'static str>,
}

impl Corellian {
    fn phase_word(&self) -> &'static str {
        if self.winner.is_some() {
            "over"
        } else {
            ["setup", "setup", "strategy", "battle", "management", "all-out"][self.phase as usize]
        }
    }

    /// Who is being waited for, or who won.
    pub(super) fn awaited(&self, roster: &Roster) -> String {
        let names = |fleets: Vec<FleetId>, last| {
            list(fleets.into_iter().map(|fleet| fleet.name(roster)), last)
        };
        match (self.winner, self.phase, &self.offensive) {
            (Some(team), _, Some(_)) => {
                format!("won by {}, in the All-Out Offensive", team_name(team))
            }
            (Some(team), ..) => format!(
                "won by {}, {} campaign points to {}",
                team_name(team),
                self.points[team],
                self.points[team.other()]
            ),
            (_, _, Some(offensive)) => offensive.headline(roster),
            (_, Phase::Strategy, _) => {
                match (self.this_turn.may_declare.first(), self.next_choice()) {
                    (Some(&team), _) => {
                        format!(
                            "waiting for {} to declare an All-Out Offensive or decline",
                            team_name(team)
                        )
                    }
                    (_, NextChoice::Diplomat(team)) => {
                        format!("waiting for {} to place a Diplomat token", team_name(team))
                    }
                    (_, NextChoice::Assault(team)) => {
                        format!("waiting for an assault by {}", names(self.idle_fleets(team), "or"))
                    }
                    (_, NextChoice::Defence(team)) => {
                        let location =
                            self.this_turn.assaults.last().map_or("", |assault| &assault.location);
                        format!(
                            "waiting for {} to defend {location}",
                            names(self.idle_fleets(team), "or")
                        )
                    }
                }
            }
            (_, Phase::Battles, _) => {
                let pair = |assault: &Assault| {
                    names(
                        Side::BOTH.into_iter().filter_map(|team| assault.fleet(team)).collect(),
                        "and",
                    )
                };
                format!(
                    "waiting for the result at {}",
                    list(
                        self.open_battles().map(|(_, assault, _)| format!(
                            "{} ({})",
                            assault.location,
                            pair(assault)
                        )),
                        "and"
                    )
                )
            }
            (_, Phase::Management, _) => format!(
                "waiting for {} to be done",
                names(
                    self.fleets_in_order().filter(|id| !self.this_turn.done.contains(id)).collect(),
                    "and"
                )
            ),
            _ => match (self.check_teams(), self.placing_team()) {
                (Err(unready), _) => unready.message,
                (_, EMPIRE) => "waiting for the Empire to place a base".into(),
                (_, REBELS) => "waiting for the Rebels to place a presence".into(),
            },
        }
    }

    pub(super) fn situation(&self, roster: &Roster) -> String {
        let when = match self.phase_word() {
            "setup" => "Setup".into(),
            "over" => "Campaign over".into(),
            "all-out" => "All-Out Offensive".into(),
            phase => format!("Turn {}, {phase} phase", self.turn),
        };
        format!("{when}: {}", self.awaited(roster))
    }

    pub(super) fn show(&self, roster: &Roster) -> View {
        let headline = self.situation(roster);
        let mut sections = vec![self.teams_section(), self.map_section()];
        let battles: Vec<_> = (1..)
            .zip(&self.this_turn.assaults)
            .map(|(number, assault)| self.battle_row(number, assault, roster))
            .collect();
        sections.extend(
            (!battles.is_empty())
                .then(|| Section { title: "This turn's battles".into(), rows: battles }),
        );
        sections.extend(
            self.fleets_in_order().map(|id| self.fleet_section(id, &self.fleets[&id], roster)),
        );
        sections.extend(self.offensive.iter().flat_map(|offensive| offensive.sections(roster)));
        let lists = self
            .fleets_in_order()
            .map(|id| (id.name(roster), self.fleets[&id].fleet.to_list()))
            .collect();
        View {
            facts: self.facts(&headline, roster),
            headline,
            sections,
            lists,
            json: serde_json::to_value(self.json(roster)).unwrap_or_default(),
        }
    }

    fn teams_section(&self) -> Section {
        let row = |team: Side| {
            let left = |token: Token| {
                Some(self.tokens_left(team, token as usize))
                    .filter(|&left| left > 0)
                    .map(|left| format!("{left} {}", token.word()))
            };
            let mut notes: Vec<String> = (self.turn > 0 && self.initiative() == team)
                .then(|| "initiative".into())
                .into_iter()
                .collect();
            notes.extend([Token::Spynet, Token::Spacers].into_iter().filter_map(left));
            notes.extend(
                (!self.gone[team].is_empty())
                    .then(|| format!("gone: {}", list(&self.gone[team], "and"))),
            );
            vec![team_word(team).into(), self.points[team].to_string(), notes.join("; ")]
        };
        let title = format!(
            "Campaign points ({} win; an All-Out Offensive takes {})",
            self.target(),
            self.offensive_threshold()
        );
        Section { title, rows: Side::BOTH.map(row).into() }
    }

    pub(super) fn holder(&self, location: &Name) -> Option<String> {
        self.site_at(location)
            .map(|(_, site)| format!("{} {}", ["Rebel", "Imperial"][site.team], site.word()))
    }

    fn map_section(&self) -> Section {
        let row = |location: &Location| {
            let holder = self.holder(&location.name).unwrap_or(
                if self.has_diplomat(&location.name) { "Diplomat token" } else { "-" }.into(),
            );
            let effect = location.effect.map_or("", |asset| {
                ["Diplomats", "Spynet", "Skilled Spacers", "Repair Yards"][asset as usize]
            });
            vec![
                location.name.to_string(),
                holder,
                format!("+{}", location.resource_bonus),
                format!("+{}", location.victory_bonus),
                effect.into(),
            ]
        };
        let mut locations: Vec<&Location> = self.settings.locations.iter().collect();
        locations.sort_by_key(|location| {
            self.site_at(&location.name).map_or(2, |(_, site)| site.team as u8)
        });
        Section {
            title: "Map (with each location's resource and victory bonus)".into(),
            rows: locations.into_iter().map(row).collect(),
        }
    }

    fn battle_row(&self, number: usize, assault: &Assault, roster: &Roster) -> Vec<String> {
        let defender =
            assault.fleet(assault.team.other()).map_or("?".into(), |fleet| fleet.name(roster));
        let battle = assault.fight.as_ref().map(|(_, battle)| battle);
        let objective = battle
            .and_then(|battle| Some(&*battle.objective.as_ref()?.name))
            .or(assault.special.then_some(SPECIAL_ASSAULTS[assault.team]));
        let result = battle
            .filter(|_| assault.winner.is_some())
            .map(|battle| battle.awaited(roster))
            .unwrap_or_default();
        vec![
            number.to_string(),
            assault.location.to_string(),
            format!("{} attacks {defender}", assault.attacker.name(roster)),
            objective.unwrap_or_default().into(),
            result,
        ]
    }

    fn marks(&self, force: &CampaignFleet, unit: &Unit) -> String {
        let scar = force
            .scarred
            .contains(&unit.label)
            .then(|| format!("scarred ({} to repair)", self.settings.scar_cost(unit)));
        scar.into_iter()
            .chain(force.veterans.contains(&unit.label).then(|| "veteran".into()))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn fleet_section(&self, id: FleetId, force: &CampaignFleet, roster: &Roster) -> Section {
        let rank =
            if self.admirals_of(force.team).contains(&id.player) { ", Grand Admiral" } else { "" };
        let points = if force.refit_points > 0 {
            format!(", {}", count(force.refit_points as usize, "refit point"))
        } else {
            String::new()
        };
        let title = format!(
            "{} ({}{rank}): worth {}, {} resources{points}",
            id.name(roster),
            team_word(force.team),
            force.value(),
            range(self.resource_range(id))
        );
        let cards = |upgrades: &[crate::rules::armada::fleet::Upgrade]| {
            upgrades.iter().map(|upgrade| &*upgrade.card.name).collect::<Vec<_>>().join(", ")
        };
        let mut rows: Vec<_> = force
            .fleet
            .units
            .iter()
            .map(|unit| {
                vec![
                    unit.label.to_string(),
                    unit.cost().to_string(),
                    self.marks(force, unit),
                    cards(unit.upgrades()),
                ]
            })
            .collect();
        rows.extend((!force.stored.is_empty()).then(|| {
            vec![
                "stored".into(),
                (force.value() - force.fleet.cost()).to_string(),
                String::new(),
                cards(&force.stored),
            ]
        }));
        Section { title, rows }
    }

    fn facts(&self, headline: &str, roster: &Roster) -> Vec<(String, String)> {
        let mut facts = vec![("now".into(), headline.into())];
        facts.extend(Side::BOTH.map(|team| {
            (format!("campaign points of {}", team_name(team)), self.points[team].to_string())
        }));
        facts.extend(self.settings.locations.iter().map(|location| {
            (location.name.to_string(), self.holder(&location.name).unwrap_or("unoccupied".into()))
        }));
        for id in self.fleets_in_order() {
            let (name, force) = (id.name(roster), &self.fleets[&id]);
            facts.push((format!("{name}'s resources"), range(self.resource_range(id))));
            facts.push((format!("{name}'s fleet value"), force.value().to_string()));
            facts.extend(force.fleet.units.iter().map(|unit| {
                (
                    format!("{name}/{}", unit.label),
                    format!("{} points {}", unit.cost(), self.marks(force, unit)).trim_end().into(),
                )
            }));
        }
        let offensive =
            self.offensive.iter().flat_map(|offensive| offensive.facts(roster).into_iter().skip(1));
        facts.extend(offensive.map(|(what, value)| (format!("in the offensive, {what}"), value)));
        facts
    }

    fn json(&self, roster: &Roster) -> CorellianState {
        let location = |location: &Location| {
            let site = self.site_at(&location.name).map(|(_, site)| site);
            let Location { resource_bonus, victory_bonus, effect, .. } = *location;
            let (team, site) = site.map(|site| (team_word(site.team), site.word())).unzip();
            (
                location.name.clone(),
                LocationState {
                    team,
                    site,
                    diplomat: self.has_diplomat(&location.name),
                    resource_bonus,
                    victory_bonus,
                    effect,
                },
            )
        };
        let fleet = |(&id, force): (&FleetId, &CampaignFleet)| {
            let [least, most] = self.resource_range(id);
            let state = FleetState {
                team: team_word(force.team),
                grand_admiral: self.admirals_of(force.team).contains(&id.player),
                value: force.value(),
                resources: (least == most).then_some(most),
                resources_range: [least, most],
                refit_points: force.refit_points,
                units: force.fleet.units.iter().map(|unit| unit.label.clone()).collect(),
                scarred: force.scarred.iter().cloned().collect(),
                veterans: force.veterans.iter().cloned().collect(),
                stored: force.stored.iter().map(|upgrade| upgrade.card.name.clone()).collect(),
                done: self.this_turn.done.contains(&id),
                list: force.fleet.to_list(),
            };
            (id.name(roster), state)
        };
        let battle = |assault: &Assault| BattleState {
            location: assault.location.clone(),
            attacker: assault.attacker.name(roster),
            defender: assault.fleet(assault.team.other()).map(|fleet| fleet.name(roster)),
            objective: assault
                .fight
                .as_ref()
                .and_then(|(_, battle)| Some(battle.objective.as_ref()?.name.clone())),
            special: assault.special,
            winner: assault.winner.map(team_word),
        };
        CorellianState {
            turn: self.turn,
            phase: self.phase_word(),
            initiative: team_word(self.initiative()),
            campaign_points: Side::BOTH.map(|team| (team_word(team), self.points[team])).into(),
            target: self.target(),
            winner: self.winner.map(team_word),
            locations: self.settings.locations.iter().map(location).collect(),
            fleets: self.fleets.iter().map(fleet).collect(),
            battles: self.this_turn.assaults.iter().map(battle).collect(),
            gone: Side::BOTH
                .map(|team| (team_word(team), self.gone[team].iter().cloned().collect()))
                .into(),
            offensive: self.offensive.as_ref().map(|offensive| offensive.json(roster)),
        }
    }

    /// Frozen: seals hash these lines. See `schema/corellian.md`.
    pub(super) fn scoreboard_lines(&self) -> Vec<String> {
        let mut lines = vec![format!("turn\t{}\t{}", self.turn, self.phase as u8)];
        lines.extend(self.winner.map(|team| format!("campaign\t{}", team_word(team))));
        lines.extend(
            Side::BOTH.map(|team| format!("points\t{}\t{}", team_word(team), self.points[team])),
        );
        lines.extend(self.standing_sites().map(|((_, at), site)| {
            format!("site\t{at}\t{}\t{}", team_word(site.team), site.word())
        }));
        for (id, force) in &self.fleets {
            let ([least, most], fleet) =
                (self.resource_range(*id), format!("{}\t{}", id.player, id.extra));
            lines.push(format!("fleet\t{fleet}\t{}\t{least}\t{most}", force.value()));
            lines.extend(force.fleet.units.iter().map(|unit| {
                let [scarred, veteran] = [&force.scarred, &force.veterans]
                    .map(|marked| u8::from(marked.contains(&unit.label)));
                format!("unit\t{fleet}\t{}\t{}\t{scarred}\t{veteran}", unit.label, unit.cost())
            }));
        }
        lines.extend(self.offensive.iter().flat_map(|offensive| offensive.scoreboard()));
        lines
    }
}
