//! Reads users' TOML into settings.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::settings::{Card, Deck, Mode, NeutralPlanets, Planet, Settings};
use crate::{
    error::Result,
    rules::config::{Config, Flaw, choice, overlay},
    text::{Name, fold, list},
};

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Galaxy {
    Frontier,
    OuterRim,
}

/// A Galactic Conquest config. Every key is optional.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ConquestConfig {
    /// Whether more than half of the planets win (quick), or only all of them (full).
    #[serde(default, deserialize_with = "choice")]
    mode: Option<Mode>,
    /// A built-in galaxy.
    #[serde(default, deserialize_with = "choice")]
    galaxy: Option<Galaxy>,
    /// How an uncontrolled planet is taken: by an assault, or by moving there.
    #[serde(default, deserialize_with = "choice")]
    neutral_planets: Option<NeutralPlanets>,
    /// The mover waits for the opponent's `ready`.
    require_ready: Option<bool>,
    /// A destroyed fleet may be placed where the enemy fleet is.
    respawn_under_enemy: Option<bool>,
    /// Lifts the limits on decks and on a planet's maps.
    any_era: Option<bool>,
    /// What a duel's loser pays instead of getting `loss_credits`.
    loss_penalty: Option<u32>,
    /// A controlled planet never changes hands.
    permanent_control: Option<bool>,
    /// A fleet may move onto the enemy fleet and fight it.
    space_battles: Option<bool>,
    starting_credits: Option<u32>,
    deck_price: Option<u32>,
    win_credits: Option<u32>,
    loss_credits: Option<u32>,
    /// Credits for each controlled planet when a round ends.
    planet_income: Option<u32>,
    starting_decks: Option<u32>,
    /// Turns that both players complete before either may surrender.
    surrender_turns: Option<u32>,
    /// Replaces the built-in galaxy, and its lanes.
    planets: Option<Vec<Planet>>,
    /// Pairs of planets. A lane runs both ways.
    #[schemars(with = "Option<Vec<(Name, Name)>>")]
    lanes: Option<Vec<Vec<Name>>>,
    /// The maps for space battles.
    ship_maps: Option<Vec<Name>>,
    /// Replaces the built-in shop.
    bonus_cards: Option<Vec<Card>>,
    /// Adds decks, or replaces those of the same name.
    decks: Option<Vec<Deck>>,
}

pub(super) fn configure(configs: &[Config]) -> Result<Settings> {
    let mut settings: Settings =
        Config::file("the built-in settings", include_str!("data/defaults.toml")).read()?;
    apply_config(&mut settings, &Galaxy::Frontier.config())?;
    let built_in = settings.decks.clone();
    for config in configs {
        apply_config(&mut settings, config)?;
    }
    unify_spellings(&mut settings);
    let checked = settings.check().and_then(|()| check_factions(&settings, &built_in));
    checked.map_err(|flaw| Config::blame(configs, flaw))?;
    Ok(settings)
}

/// Refuses a deck whose faction is unknown. A misspelling would leave it out of the game unnoticed.
fn check_factions(settings: &Settings, built_in: &[Deck]) -> Result<(), Flaw> {
    let factions = || settings.starts().map(|(faction, _)| faction);
    let is_stray = |deck: &Deck| {
        factions()
            .chain(built_in.iter().map(|deck| &deck.faction))
            .all(|faction| *faction != deck.faction)
    };
    match settings.decks.iter().enumerate().find(|(_, deck)| is_stray(deck)) {
        Some((index, Deck { name, faction, .. })) if !settings.any_era => {
            let message =
                format!("nobody could use {name}: no planet starts the faction {faction}");
            let hint =
                format!("give it the faction {}, or set any_era = true", list(factions(), "or"));
            Err(Flaw::new("decks", message, hint).in_item(index))
        }
        _ => Ok(()),
    }
}

impl Galaxy {
    fn config(self) -> Config {
        let toml = match self {
            Self::Frontier => include_str!("data/frontier.toml"),
            Self::OuterRim => include_str!("data/outer-rim.toml"),
        };
        Config::file("the built-in galaxy", toml)
    }
}

fn apply_config(settings: &mut Settings, source: &Config) -> Result<()> {
    source.check_keys::<ConquestConfig>()?;
    let config: ConquestConfig = source.read()?;
    let blame = |flaw| Config::blame(std::slice::from_ref(source), flaw);
    if let Some(galaxy) = config.galaxy {
        if config.planets.is_some() {
            let message = "galaxy and planets both choose the galaxy";
            return Err(blame(Flaw::new("galaxy", message, "remove one of them")));
        }
        apply_config(settings, &galaxy.config())?;
    }
    if config.planets.is_some() || config.lanes.is_some() {
        settings.lanes = pairs(config.lanes.unwrap_or_default()).map_err(blame)?;
    }
    // New decks go first, so that a flaw's position is its position in the config.
    if let Some(mut decks) = config.decks {
        settings.decks.retain(|old| decks.iter().all(|new| fold(&new.name) != fold(&old.name)));
        decks.append(&mut settings.decks);
        settings.decks = decks;
    }
    settings.loss_penalty = config.loss_penalty.or(settings.loss_penalty);
    overlay!(config => settings:
        mode, neutral_planets, require_ready, respawn_under_enemy, any_era, permanent_control, space_battles,
        starting_credits, deck_price, win_credits, loss_credits, planet_income, starting_decks, surrender_turns,
        planets, ship_maps, bonus_cards,
    );
    Ok(())
}

/// Checks that each lane has two ends. They are read as lists, because TOML would silently cut a
/// longer list down to a pair.
fn pairs(lanes: Vec<Vec<Name>>) -> Result<Vec<(Name, Name)>, Flaw> {
    let pair = |(index, ends): (usize, Vec<Name>)| match <[Name; 2]>::try_from(ends) {
        Ok([a, b]) => Ok((a, b)),
        Err(ends) => {
            let message =
                format!("a lane joins exactly two planets, and this one has {}", ends.len());
            let hint = "write each pair by itself, such as [\"Hoth\", \"Bespin\"]";
            Err(Flaw::new("lanes", message, hint).in_item(index))
        }
    };
    lanes.into_iter().enumerate().map(pair).collect()
}

/// Gives each name one spelling, the first given, because a replay compares names exactly.
fn unify_spellings(settings: &mut Settings) {
    fn unify<'a>(names: impl Iterator<Item = &'a mut Name>) {
        let mut first: HashMap<String, Name> = HashMap::new();
        for name in names {
            *name = first.entry(fold(name)).or_insert_with(|| name.clone()).clone();
        }
    }
    let lane_ends = settings.lanes.iter_mut().flat_map(|(a, b)| [a, b]);
    unify(settings.planets.iter_mut().map(|planet| &mut planet.name).chain(lane_ends));
    // The built-in decks come last, and their factions' spelling wins.
    let starts = settings.planets.iter_mut().filter_map(|planet| planet.start.as_mut());
    unify(settings.decks.iter_mut().rev().map(|deck| &mut deck.faction).chain(starts));
    let maps = settings.planets.iter_mut().flat_map(|planet| &mut planet.maps);
    unify(maps.chain(&mut settings.ship_maps));
    unify(settings.bonus_cards.iter_mut().map(|card| &mut card.name));
    unify(settings.decks.iter_mut().flat_map(|deck| {
        [&mut deck.name].into_iter().chain(deck.minors.iter_mut().map(|minor| &mut minor.name))
    }));
}
