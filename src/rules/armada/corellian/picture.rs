//! The sector, this turn's battles and the fleets, to be drawn.

use super::{
    Corellian,
    action::{SiteKind, Token},
    layout,
    settings::{Location, StrategicEffect},
    state::{Assault, CampaignFleet, EMPIRE, Phase, REBELS},
};
use crate::{
    history::Roster,
    rules::{
        armada::game::{FleetId, Side},
        picture::{
            Column, Contender, DataTable, Force, Gauge, Layout, Map, Match, Matches, Measure,
            Panel, Picture, Score, Site, Symbol, Unit, UnitTag, phrase,
        },
    },
    text::{Name, list},
};

const TEAMS: [&str; 2] = ["Rebels", "Empire"];
/// The letter that stands for each effect on the map, in the order of [`StrategicEffect`].
const INITIALS: [(StrategicEffect, char); 4] = [
    (StrategicEffect::Diplomats, 'D'),
    (StrategicEffect::Spynet, 'N'),
    (StrategicEffect::SkilledSpacers, 'S'),
    (StrategicEffect::RepairYards, 'R'),
];

pub(super) fn picture(game: &Corellian, roster: &Roster) -> Picture {
    let gauge = |team: Side| {
        Some(Gauge { camp: team.into(), name: TEAMS[team].into(), value: game.points[team].into() })
    };
    let mut panels = Vec::new();
    if let Some(offensive) = &game.offensive
        && game.winner.is_none()
    {
        panels.extend(offensive.panels(roster));
        panels.push(Panel::Heading("The campaign".into()));
    }
    let assaults = (1..).zip(&game.this_turn.assaults);
    let battles = assaults.map(|(number, assault)| battle(number, assault, roster));
    let forces = game.fleets_in_order().map(|(id, fleet)| force(game, id, fleet, roster));
    panels.extend([
        Panel::Scores(Side::BOTH.map(|team| score(game, team)).into()),
        Panel::Map(sector(game)),
        Panel::Matches(Matches { title: "This turn's battles".into(), matches: battles.collect() }),
        Panel::Forces(forces.collect()),
        Panel::Table(locations(game)),
    ]);
    if let Some(offensive) = &game.offensive
        && game.winner.is_some()
    {
        panels.push(Panel::Heading("The All-Out Offensive".into()));
        panels.extend(offensive.panels(roster));
    }
    let measure = Measure {
        title: "Campaign points".into(),
        readings: Side::BOTH.into_iter().filter_map(gauge).collect(),
    };
    Picture { measure: Some(measure), panels }
}

fn score(game: &Corellian, team: Side) -> Score {
    let offensive = format!("An All-Out Offensive takes {}.", game.offensive_threshold());
    let gone = game.names_gone(team);
    let gone = (!gone.is_empty()).then(|| format!("Gone: {}.", list(gone, "and")));
    Score {
        camp: team.into(),
        name: TEAMS[team].into(),
        value: game.points[team].into(),
        unit: "campaign points".into(),
        goal: Some(game.target()),
        tags: game.advantages(team),
        note: phrase([offensive].into_iter().chain(gone), " "),
        has_won: game.winner == Some(team),
    }
}

fn sector(game: &Corellian) -> Map {
    let locations = &game.settings.locations;
    let mut regions: Vec<&Name> = locations.iter().flat_map(|location| &location.region).collect();
    regions.sort();
    regions.dedup();
    let [rebels, empire] = [REBELS, EMPIRE].map(Into::into);
    let holders = [
        (Symbol::Major(rebels), "Rebel base"),
        (Symbol::Minor(rebels), "Rebel outpost"),
        (Symbol::Hidden(rebels), "Rebel presence"),
        (Symbol::Major(empire), "Imperial base"),
        (Symbol::Barred, "Diplomat token"),
        (Symbol::Battle, "battle"),
    ];
    let effects = INITIALS.map(|(effect, initial)| (Symbol::Asset(initial), effect.name()));
    let legend = holders.into_iter().chain(effects);
    Map {
        title: "The Corellian sector",
        sites: locations.iter().map(|location| site(game, location, &regions)).collect(),
        lanes: Vec::new(),
        layout: Layout::Turnable(layout::positions(locations)),
        regions: regions.into_iter().map(Name::to_string).collect(),
        legend: legend.map(|(symbol, name)| (symbol, name.into())).collect(),
        key: "Under each name: its resource bonus, and its victory bonus ★",
    }
}

fn site(game: &Corellian, location: &Location, regions: &[&Name]) -> Site {
    let Location { name, resource_bonus, victory_bonus, effect, .. } = location;
    let mut assaults = game.this_turn.assaults.iter();
    let assault = assaults.find(|assault| assault.location == *name && assault.winner.is_none());
    let holder = game.site_at(name).map(|site| match site.kind {
        Some(SiteKind::Base) => Symbol::Major(site.team.into()),
        Some(SiteKind::Outpost) => Symbol::Minor(site.team.into()),
        None => Symbol::Hidden(site.team.into()),
    });
    let symbols = [
        assault.map(|_| Symbol::Battle),
        holder.or(game.has_diplomat(name).then_some(Symbol::Barred)),
        effect.map(|effect| Symbol::Asset(INITIALS[effect as usize].1)),
        assault.map(|assault| Symbol::Fleet(assault.team.into())),
    ];
    let stars = if *victory_bonus > 0 { format!(" ★{victory_bonus}") } else { String::new() };
    let facts = [
        &*game.occupant(name).unwrap_or_default(),
        assault.map_or("", |_| "under assault"),
        effect.map_or("", StrategicEffect::name),
    ];
    Site {
        name: name.to_string(),
        caption: format!("+{resource_bonus}{stars}"),
        description: phrase(facts, ", "),
        region: regions.iter().position(|&region| Some(region) == location.region.as_ref()),
        symbols: symbols.into_iter().flatten().collect(),
    }
}

fn battle(number: usize, assault: &Assault, roster: &Roster) -> Match {
    let finished = assault.battle().filter(|_| assault.winner.is_some());
    let contender = |team: Side, role: &str| {
        let spent = Token::BOTH.map(|token| match assault.spent(team, token) {
            0 => String::new(),
            spent => format!("{spent} {token}"),
        });
        Contender {
            camp: Some(team.into()),
            name: assault.fleet(team).map_or("?".into(), |fleet| fleet.name(roster)),
            detail: phrase([role.into()].into_iter().chain(spent), ", "),
            score: finished.map(|battle| battle.score(team).total),
            has_won: assault.winner == Some(team),
        }
    };
    Match {
        title: format!("{number}. {}", assault.location),
        note: assault.describe_objective().into(),
        contenders: vec![
            contender(assault.team, "attacks"),
            contender(assault.team.other(), "defends"),
        ],
        is_open: assault.winner.is_none(),
    }
}

fn force(game: &Corellian, id: FleetId, fleet: &CampaignFleet, roster: &Roster) -> Force {
    let tags_of = |index: usize| {
        let unit = &fleet.list.units[index];
        let scar = fleet.scarred.contains(&unit.label);
        let scar = scar.then(|| format!("scarred, {} to repair", game.settings.scar_cost(unit)));
        let veteran = fleet.veterans.contains(&unit.label).then_some(UnitTag::Honour("veteran"));
        scar.map(UnitTag::Harm).into_iter().chain(veteran).collect()
    };
    let mut force = fleet.list.picture(id.name(roster), tags_of);
    let stored = fleet.stored.iter().map(|upgrade| Unit {
        name: upgrade.card.name.to_string(),
        cost: Some(upgrade.card.cost.into()),
        tags: vec![UnitTag::Idle("stored")],
        ..Unit::default()
    });
    force.groups.push(stored.collect());
    let mut figures =
        vec![(fleet.value().to_string(), "points"), (game.resources(id).to_string(), "resources")];
    figures.extend((fleet.refit_points > 0).then(|| (fleet.refit_points.to_string(), "to refit")));
    let is_managing = game.phase == Phase::Management;
    let tags = [
        game.admirals_of(fleet.team).contains(&id.player).then(|| "Grand Admiral".into()),
        (is_managing && game.this_turn.done.contains(&id)).then(|| "done".into()),
    ];
    let tags = tags.into_iter().flatten().collect();
    let figures = figures.into_iter().map(|(value, unit)| (value, unit.into())).collect();
    Force { camp: Some(fleet.team.into()), figures, tags, ..force }
}

fn locations(game: &Corellian) -> DataTable {
    let row = |location: &Location| {
        let brought = (location.defender_objectives > 0)
            .then(|| format!("{} of the defender's", location.defender_objectives));
        let objectives = location.objectives.iter().map(Name::to_string).chain(brought);
        let mut row = game.location_row(location, "");
        row.push(phrase(objectives, ", "));
        row
    };
    DataTable {
        title: "Locations".into(),
        columns: vec![
            Column::Text("Location"),
            Column::Text("Held by"),
            Column::Number("Resources"),
            Column::Number("Victory"),
            Column::Text("Effect"),
            Column::Text("Objectives"),
        ],
        rows: game.settings.locations.iter().map(row).collect(),
        is_folded: true,
    }
}
