//! The galaxy and both players' decks, to be drawn.

use std::collections::BTreeMap;

use super::{
    Conquest, Phase, Side,
    settings::Planet,
    state::{Character, Loadout, OwnedDeck},
};
use crate::{
    history::Roster,
    rules::picture::{
        Column, Contender, DataTable, Force, Gauge, Layout, Map, Match, Matches, Measure, Panel,
        Picture, Score, Site, Symbol, Unit, UnitTag, phrase,
    },
    text::Name,
};

pub(super) fn picture(game: &Conquest, roster: &Roster) -> Picture {
    let gauge = |side: Side| Gauge {
        camp: side.into(),
        name: game.name(side, roster),
        value: game.seat(side).credits.try_into().unwrap_or(i64::MAX),
    };
    let readings = game.enlisted().map(gauge).collect();
    let forces = game.enlisted().map(|side| force(game, side, roster));
    let mut panels = vec![
        Panel::Scores(Side::BOTH.map(|side| score(game, side, roster)).into()),
        Panel::Map(galaxy(game, roster)),
    ];
    panels.extend(duel(game, roster).map(Panel::Matches));
    panels.extend([Panel::Forces(forces.collect()), Panel::Table(planets(game))]);
    panels.push(Panel::Table(shop(game)));
    Picture { measure: Some(Measure { title: "Credits".into(), readings }), panels }
}

fn score(game: &Conquest, side: Side, roster: &Roster) -> Score {
    let has_turn = game.mover == side && !matches!(game.phase, Phase::Setup | Phase::Over { .. });
    Score {
        camp: side.into(),
        name: game.name(side, roster),
        value: game.planets_of(side).count() as i64,
        unit: "planets".into(),
        goal: Some(game.planets_to_win() as u32),
        tags: has_turn.then(|| "has the turn".into()).into_iter().collect(),
        note: String::new(),
        has_won: matches!(game.phase, Phase::Over { winner, .. } if winner == side),
    }
}

fn galaxy(game: &Conquest, roster: &Roster) -> Map {
    let planets = &game.settings.planets;
    let positions: BTreeMap<&Name, usize> =
        planets.iter().map(|planet| &planet.name).zip(0..).collect();
    let lane = |(a, b): &(Name, Name)| Some([*positions.get(a)?, *positions.get(b)?]);
    let legend = Side::BOTH.into_iter().flat_map(|side| {
        let name = game.name(side, roster);
        [
            (Symbol::Major(side.into()), format!("held by {name}")),
            (Symbol::Fleet(side.into()), format!("fleet of {name}")),
        ]
    });
    Map {
        title: "The galaxy",
        sites: planets.iter().map(|planet| site(game, &planet.name, roster)).collect(),
        lanes: game.settings.lanes.iter().filter_map(lane).collect(),
        layout: Layout::ByLanes,
        regions: Vec::new(),
        key: "",
        legend: legend.chain([(Symbol::Battle, "battle".into())]).collect(),
    }
}

fn site(game: &Conquest, planet: &Name, roster: &Roster) -> Site {
    let mut symbols = Vec::new();
    let mut facts = Vec::new();
    let is_fighting = matches!(game.phase, Phase::Arrived | Phase::Defend(_) | Phase::Duel(..));
    if is_fighting && game.is_at(game.mover, planet) {
        symbols.push(Symbol::Battle);
        facts.push("battle".into());
    }
    if let Some(owner) = game.owner(planet) {
        symbols.push(Symbol::Major(owner.into()));
        facts.push(format!("held by {}", game.name(owner, roster)));
    }
    for side in Side::BOTH.into_iter().filter(|&side| game.is_at(side, planet)) {
        symbols.push(Symbol::Fleet(side.into()));
        facts.push(format!("{}'s fleet", game.name(side, roster)));
    }
    let description = facts.join(", ");
    Site { name: planet.to_string(), caption: String::new(), description, region: None, symbols }
}

fn duel(game: &Conquest, roster: &Roster) -> Option<Matches> {
    let (assault, defence) = match &game.phase {
        Phase::Defend(assault) => (assault, None),
        Phase::Duel(assault, defence) => (assault, Some(defence)),
        _ => return None,
    };
    let contender = |side: Side, verb: &str, loadout: Option<&Loadout>| Contender {
        camp: Some(side.into()),
        name: game.name(side, roster),
        detail: match loadout {
            Some(loadout) => format!("{verb}: {}", loadout.describe()),
            None => "has yet to choose".into(),
        },
        ..Contender::default()
    };
    let duel = Match {
        title: assault.planet.to_string(),
        note: assault.map.to_string(),
        contenders: vec![
            contender(game.mover, "attacks", Some(&assault.loadout)),
            contender(game.mover.other(), "defends", defence),
        ],
        is_open: true,
    };
    let title = if assault.in_space { "Space battle" } else { "Assault" };
    Some(Matches { title: title.into(), matches: vec![duel] })
}

fn force(game: &Conquest, side: Side, roster: &Roster) -> Force {
    let seat = game.seat(side);
    let fighting = match &game.phase {
        Phase::Defend(assault) | Phase::Duel(assault, _) if side == game.mover => {
            Some(&assault.loadout.deck)
        }
        Phase::Duel(_, defence) => Some(&defence.deck),
        _ => None,
    };
    let units = |deck: &OwnedDeck| {
        let unit = |(index, character): (usize, &Character)| Unit {
            name: character.name.to_string(),
            is_major: index == 0,
            health: Some([character.hit_points_left(), character.hit_points]),
            tags: match character.hit_points_left() {
                0 => vec![UnitTag::Destroyed],
                _ if fighting == Some(&deck.name) => vec![UnitTag::Busy("in the duel")],
                _ => Vec::new(),
            },
            ..Unit::default()
        };
        deck.characters.iter().enumerate().map(unit).collect()
    };
    let fleet =
        seat.fleet.as_ref().map_or("fleet destroyed".into(), |planet| format!("fleet at {planet}"));
    Force {
        camp: Some(side.into()),
        name: game.name(side, roster),
        caption: format!("{} · {fleet}", seat.faction),
        figures: vec![(seat.credits.to_string(), "credits".into())],
        tags: seat.cards.iter().map(Name::to_string).collect(),
        groups: seat.decks.iter().map(units).collect(),
    }
}

fn planets(game: &Conquest) -> DataTable {
    let mut lanes: BTreeMap<&Name, Vec<&Name>> = BTreeMap::new();
    for (from, to) in game.settings.lanes.iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
        lanes.entry(from).or_default().push(to);
    }
    let row = |Planet { name, maps, .. }: &Planet| {
        vec![
            name.to_string(),
            phrase(maps, ", "),
            phrase(lanes.get(name).into_iter().flatten(), ", "),
        ]
    };
    DataTable {
        title: "Planets, maps and lanes".into(),
        columns: ["Planet", "Maps", "Lanes to"].map(Column::Text).into(),
        rows: game.settings.planets.iter().map(row).collect(),
        is_folded: true,
    }
}

fn shop(game: &Conquest) -> DataTable {
    let cards = game.cards_for_sale().map(|card| (&card.name, "bonus card".into(), card.price));
    let decks = game.settings.decks.iter().filter(|deck| game.deck_owner(&deck.name).is_none());
    let decks =
        decks.map(|deck| (&deck.name, format!("deck, {}", deck.faction), game.settings.deck_price));
    let row =
        |(name, kind, price): (&Name, String, u32)| vec![name.to_string(), kind, price.to_string()];
    DataTable {
        title: "For sale".into(),
        columns: vec![Column::Text("Name"), Column::Text("Kind"), Column::Number("Credits")],
        rows: cards.chain(decks).map(row).collect(),
        is_folded: true,
    }
}
