//! The sector, this turn's battles and the fleets, to be drawn.

use super::{
    Corellian,
    action::{SiteKind, Token},
    layout,
    resources::range,
    settings::{Location, SPECIAL_ASSAULTS, StrategicEffect},
    state::{self, Assault, EMPIRE, Phase, REBELS},
};
use crate::{
    history::Roster,
    rules::{
        armada::{
            fleet,
            game::{FleetId, Side, figure},
        },
        picture::{
            Column, Contender, DataTable, Force, Gauge, Map, Match, Matches, Measure, Panel,
            Picture, Score, Site, Symbol, Unit, UnitTag, phrase,
        },
    },
    text::{Name, list},
};

const TEAMS: [&str; 2] = ["Rebels", "Empire"];
/// In the order of [`StrategicEffect`].
const ASSETS: [(char, &str); 4] =
    [('D', "Diplomats"), ('N', "Spynet"), ('S', "Skilled Spacers"), ('R', "Repair Yards")];

pub(super) fn picture(game: &Corellian, roster: &Roster) -> Picture {
    let gauge =
        |team: Side| Some(Gauge { name: TEAMS[team].into(), value: game.points[team].into() });
    let mut panels = Vec::new();
    let (ongoing, ended) =
        if game.winner.is_none() { (&game.offensive, &None) } else { (&None, &game.offensive) };
    if let Some(offensive) = ongoing {
        panels.extend(offensive.panels(roster));
        panels.push(Panel::Heading("The campaign".into()));
    }
    let battles =
        (1..).zip(&game.this_turn.assaults).map(|(at, assault)| battle(at, assault, roster));
    let fleets = Side::BOTH.into_iter().flat_map(|team| game.fleets_of(team));
    let forces = fleets.filter_map(|id| Some(fleet_card(game, id, game.fleets.get(&id)?, roster)));
    panels.extend([
        Panel::Scores(Side::BOTH.map(|team| score(game, team))),
        Panel::Map(sector(game)),
        Panel::Matches(Matches { title: "This turn's battles".into(), matches: battles.collect() }),
        Panel::Forces(forces.collect()),
        Panel::Table(locations(game)),
    ]);
    if let Some(offensive) = ended {
        panels.push(Panel::Heading("The All-Out Offensive".into()));
        panels.extend(offensive.panels(roster));
    }
    let measure = Measure { title: "Campaign points", readings: Side::BOTH.map(gauge) };
    Picture { measure: Some(measure), panels }
}

fn score(game: &Corellian, team: Side) -> Score {
    let initiative = (game.turn > 0 && game.initiative() == team).then(|| "initiative".into());
    let tokens = [Token::Spynet, Token::Spacers].into_iter().filter_map(|token| {
        let left = game.tokens_left(team, token as usize);
        (left > 0).then(|| format!("{left} {}", token.word()))
    });
    let offensive = format!("An All-Out Offensive takes {}.", game.offensive_threshold());
    let gone = &game.gone[team];
    let gone = (!gone.is_empty()).then(|| format!("Gone: {}.", list(gone, "and")));
    Score {
        camp: team.into(),
        name: TEAMS[team].into(),
        value: game.points[team],
        unit: "campaign points",
        goal: Some(game.target()),
        tags: initiative.into_iter().chain(tokens).collect(),
        note: phrase([offensive].into_iter().chain(gone), " "),
        has_won: game.winner == Some(team),
    }
}

fn sector(game: &Corellian) -> Map {
    let locations = &game.settings.locations;
    let mut regions: Vec<&Name> = locations.iter().flat_map(|own| &own.region).collect();
    regions.sort();
    regions.dedup();
    let (rebels, empire) = (REBELS.into(), EMPIRE.into());
    let holders = [
        (Symbol::Major(rebels), "Rebel base"),
        (Symbol::Minor(rebels), "Rebel outpost"),
        (Symbol::Hidden(rebels), "Rebel presence"),
        (Symbol::Major(empire), "Imperial base"),
        (Symbol::Barred, "Diplomat token"),
        (Symbol::Battle, "battle"),
    ];
    let assets = ASSETS.map(|(initial, name)| (Symbol::Asset(initial), name));
    Map {
        title: "The Corellian sector",
        sites: locations.iter().map(|location| site(game, location, &regions)).collect(),
        lanes: Vec::new(),
        places: Some(layout::places(locations)),
        regions: regions.into_iter().map(Name::to_string).collect(),
        legend: holders.into_iter().chain(assets).map(|(own, name)| (own, name.into())).collect(),
        key: "Under each name: its resource bonus, and its victory bonus ★",
    }
}

fn site(game: &Corellian, location: &Location, regions: &[&Name]) -> Site {
    let Location { name, resource_bonus, victory_bonus, effect, .. } = location;
    let attacker =
        game.this_turn.assaults.iter().find(|own| own.location == *name && own.winner.is_none());
    let holder = game.site_at(name).map(|(_, site)| match site.kind {
        Some(SiteKind::Base) => Symbol::Major(site.team.into()),
        Some(SiteKind::Outpost) => Symbol::Minor(site.team.into()),
        None => Symbol::Hidden(site.team.into()),
    });
    let symbols = [
        attacker.map(|_| Symbol::Battle),
        holder.or(game.has_diplomat(name).then_some(Symbol::Barred)),
        effect.map(|asset| Symbol::Asset(ASSETS[asset as usize].0)),
        attacker.map(|assault| Symbol::Fleet(assault.team.into())),
    ];
    let stars = if *victory_bonus > 0 { format!(" ★{victory_bonus}") } else { String::new() };
    let facts = [&*occupant(game, name), attacker.map_or("", |_| "under assault"), asset(*effect)];
    Site {
        name: name.to_string(),
        caption: format!("+{resource_bonus}{stars}"),
        description: phrase(facts, ", "),
        region: regions.iter().position(|&region| Some(region) == location.region.as_ref()),
        symbols: symbols.into_iter().flatten().collect(),
    }
}

fn asset(effect: Option<StrategicEffect>) -> &'static str {
    effect.map_or("", |asset| ASSETS[asset as usize].1)
}

fn occupant(game: &Corellian, location: &Name) -> String {
    let diplomat = if game.has_diplomat(location) { "Diplomat token" } else { "" };
    game.holder(location).unwrap_or(diplomat.into())
}

fn battle(number: usize, assault: &Assault, roster: &Roster) -> Match {
    let battle = assault.fight.as_ref().map(|(_, battle)| battle);
    let objective = battle.and_then(|battle| Some(&*battle.objective.as_ref()?.name));
    let contender = |team: Side, role: &str| {
        let spent = [Token::Spynet, Token::Spacers].map(|token| {
            match assault.spent[team][token as usize] {
                0 => String::new(),
                spent => format!("{spent} {}", token.word()),
            }
        });
        Contender {
            camp: Some(team.into()),
            name: assault.fleet(team).map_or("?".into(), |fleet| fleet.name(roster)),
            detail: phrase([role.into()].into_iter().chain(spent), ", "),
            score: battle
                .filter(|_| assault.winner.is_some())
                .map(|battle| battle.score(team).total),
            has_won: assault.winner == Some(team),
        }
    };
    Match {
        title: format!("{number}. {}", assault.location),
        note: objective
            .or(assault.special.then_some(SPECIAL_ASSAULTS[assault.team]))
            .unwrap_or("")
            .into(),
        contenders: vec![
            contender(assault.team, "attacks"),
            contender(assault.team.other(), "defends"),
        ],
        is_open: assault.winner.is_none(),
    }
}

fn fleet_card(
    game: &Corellian,
    id: FleetId,
    force: &state::CampaignFleet,
    roster: &Roster,
) -> Force {
    let unit = |unit: &fleet::Unit| {
        let scar = force.scarred.contains(&unit.label);
        let scar = scar.then(|| format!("scarred, {} to repair", game.settings.scar_cost(unit)));
        let veteran = force.veterans.contains(&unit.label).then_some(UnitTag::Honour("veteran"));
        Unit { tags: scar.map(UnitTag::Harm).into_iter().chain(veteran).collect(), ..figure(unit) }
    };
    let (ships, squadrons) = force.fleet.units.iter().map(unit).partition(|unit| unit.is_major);
    let stored = force.stored.iter().map(|upgrade| Unit {
        name: upgrade.card.name.to_string(),
        cost: Some(upgrade.card.cost.into()),
        tags: vec![UnitTag::Idle("stored")],
        ..Unit::default()
    });
    let mut figures =
        vec![(force.value().to_string(), "points"), (range(game.resource_range(id)), "resources")];
    figures.extend((force.refit_points > 0).then(|| (force.refit_points.to_string(), "to refit")));
    let is_managing = game.phase == Phase::Management;
    let tags = [
        game.admirals_of(force.team).contains(&id.player).then(|| "Grand Admiral".into()),
        (is_managing && game.this_turn.done.contains(&id)).then(|| "done".into()),
    ];
    Force {
        camp: Some(force.team.into()),
        name: id.name(roster),
        caption: force.fleet.commander().map(|(_, card)| card.name.to_string()).unwrap_or_default(),
        figures,
        tags: tags.into_iter().flatten().collect(),
        groups: vec![ships, squadrons, stored.collect()],
    }
}

fn locations(game: &Corellian) -> DataTable {
    let row = |location: &Location| {
        let brought = (location.defender_objectives > 0)
            .then(|| format!("{} of the defender's", location.defender_objectives));
        vec![
            location.name.to_string(),
            occupant(game, &location.name),
            format!("+{}", location.resource_bonus),
            format!("+{}", location.victory_bonus),
            asset(location.effect).into(),
            phrase(location.objectives.iter().map(Name::to_string).chain(brought), ", "),
        ]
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
