//! Everything that a campaign's first event fixes. These are wire types.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    rules::{config::Flaw, did_you_mean},
    text::{self, Name},
};

/// The most planets, decks or bonus cards, so that the settings fit into one event.
const MAX_ITEMS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Mode {
    Quick,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum NeutralPlanets {
    Assault,
    Claim,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Planet {
    pub(super) name: Name,
    /// The maps that an assault here may use.
    pub(super) maps: Vec<Name>,
    /// The faction that starts here. Exactly two planets have one.
    pub(super) start: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Card {
    pub(super) name: Name,
    pub(super) price: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Deck {
    /// Also the name of its main character.
    pub(super) name: Name,
    pub(super) faction: Name,
    /// The main character's.
    pub(super) hit_points: u32,
    #[serde(default)]
    pub(super) minors: Vec<Minor>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Minor {
    pub(super) name: Name,
    pub(super) hit_points: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(super) mode: Mode,
    pub(super) neutral_planets: NeutralPlanets,
    pub(super) require_ready: bool,
    pub(super) respawn_under_enemy: bool,
    pub(super) any_era: bool,
    pub(super) loss_penalty: Option<u32>,
    pub(super) permanent_control: bool,
    pub(super) space_battles: bool,
    pub(super) starting_credits: u32,
    pub(super) deck_price: u32,
    pub(super) win_credits: u32,
    pub(super) loss_credits: u32,
    pub(super) planet_income: u32,
    pub(super) starting_decks: u32,
    pub(super) surrender_turns: u32,
    pub(super) planets: Vec<Planet>,
    pub(super) lanes: Vec<(Name, Name)>,
    pub(super) ship_maps: Vec<Name>,
    pub(super) bonus_cards: Vec<Card>,
    pub(super) decks: Vec<Deck>,
}

impl Deck {
    /// Names and hit points, the main character first.
    pub(super) fn characters(&self) -> impl Iterator<Item = (&Name, u32)> {
        let minors = self.minors.iter().map(|minor| (&minor.name, minor.hit_points));
        [(&self.name, self.hit_points)].into_iter().chain(minors)
    }
}

impl Settings {
    pub(super) fn planet(&self, name: &Name) -> Option<&Planet> {
        self.planets.iter().find(|planet| planet.name == *name)
    }

    pub(super) fn deck(&self, name: &Name) -> Option<&Deck> {
        self.decks.iter().find(|deck| deck.name == *name)
    }

    pub(super) fn card(&self, name: &Name) -> Option<&Card> {
        self.bonus_cards.iter().find(|card| card.name == *name)
    }

    /// The planets that a lane joins to `from`, in the galaxy's order.
    pub(super) fn neighbours<'a>(&'a self, from: &'a Name) -> impl Iterator<Item = &'a Name> {
        let ends = self.lanes.iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        let joined: BTreeSet<&Name> = ends.filter(|(a, _)| *a == from).map(|(_, b)| b).collect();
        self.planets.iter().map(|planet| &planet.name).filter(move |name| joined.contains(name))
    }

    /// Each faction with its starting planet.
    pub(super) fn starts(&self) -> impl Iterator<Item = (&Name, &Name)> {
        self.planets.iter().filter_map(|planet| Some((planet.start.as_ref()?, &planet.name)))
    }

    /// A character's name for people. One that several decks share is prefixed with its deck's
    /// name, as in `Yoda/Clone Trooper 1`.
    pub(super) fn label(&self, deck: &Name, character: &Name) -> String {
        let bearers =
            self.decks.iter().filter(|deck| deck.characters().any(|(name, _)| name == character));
        if bearers.count() > 1 { format!("{deck}/{character}") } else { character.to_string() }
    }

    /// Checks that a game can be played with these settings.
    pub(super) fn check(&self) -> Result<(), Flaw> {
        check_names("planets", self.planets.iter().map(|planet| &planet.name))?;
        check_names("bonus_cards", self.bonus_cards.iter().map(|card| &card.name))?;
        check_names("decks", self.decks.iter().map(|deck| &deck.name))?;
        check_names("ship_maps", &self.ship_maps)?;
        self.check_planets()?;
        self.check_lanes()?;
        self.check_decks()?;
        if self.space_battles && self.ship_maps.is_empty() {
            let hint = "add ship_maps = [\"Death Star\"]";
            return Err(Flaw::new("space_battles", "space battles need a ship map", hint));
        }
        Ok(())
    }

    fn check_planets(&self) -> Result<(), Flaw> {
        let mut factions = Vec::new();
        for (index, planet) in self.planets.iter().enumerate() {
            let message = |what| format!("{} {what}", planet.name);
            check_names("planets", &planet.maps).map_err(|flaw| flaw.in_item(index))?;
            if planet.maps.is_empty() {
                let hint = "give it at least one, such as maps = [\"Kamino Platform\"]";
                return Err(Flaw::new("planets", message("has no map"), hint).in_item(index));
            }
            match &planet.start {
                Some(faction) if factions.contains(&faction) || factions.len() == 2 => {
                    let hint = "give two factions one starting planet each";
                    return Err(Flaw::new(
                        "planets",
                        message("is one starting planet too many"),
                        hint,
                    )
                    .in_item(index));
                }
                start => factions.extend(start),
            }
        }
        if factions.len() < 2 {
            let hint = "give one planet start = \"rebels\" and another start = \"empire\"";
            return Err(Flaw::new("planets", "the galaxy needs two starting planets", hint));
        }
        Ok(())
    }

    fn check_lanes(&self) -> Result<(), Flaw> {
        for (index, (a, b)) in self.lanes.iter().enumerate() {
            if let Some(end) = [a, b].into_iter().find(|end| self.planet(end).is_none()) {
                let names = self.planets.iter().map(|planet| &planet.name);
                let hint = did_you_mean("planet", end, names);
                let message = format!("a lane leads to {end}, which is not a planet");
                return Err(Flaw::new("lanes", message, hint).in_item(index));
            }
            if a == b {
                let message = format!("a lane joins {a} to itself");
                return Err(
                    Flaw::new("lanes", message, "name two different planets").in_item(index)
                );
            }
        }
        let mut reached: Vec<&Name> = self.starts().map(|(_, planet)| planet).take(1).collect();
        let mut done = 0;
        while let Some(&from) = reached.get(done) {
            let new: Vec<_> =
                self.neighbours(from).filter(|planet| !reached.contains(planet)).collect();
            reached.extend(new);
            done += 1;
        }
        match self.planets.iter().position(|planet| !reached.contains(&&planet.name)) {
            None => Ok(()),
            Some(index) => {
                let message =
                    format!("no lanes lead from {} to {}", reached[0], self.planets[index].name);
                Err(Flaw::new("planets", message, "add a lane to it, or remove the planet")
                    .in_item(index))
            }
        }
    }

    fn check_decks(&self) -> Result<(), Flaw> {
        for (index, deck) in self.decks.iter().enumerate() {
            check_names("decks", deck.characters().map(|(name, _)| name))
                .map_err(|flaw| flaw.in_item(index))?;
            if let Some((name, _)) = deck.characters().find(|&(_, hit_points)| hit_points == 0) {
                let message = format!("{name} has no hit points");
                return Err(
                    Flaw::new("decks", message, "give hit_points of 1 or more").in_item(index)
                );
            }
        }
        let wanted = self.starting_decks as usize;
        if wanted == 0 {
            let message = "a player needs a deck to start with";
            return Err(Flaw::new("starting_decks", message, "set it to 1 or more"));
        }
        for (index, planet) in self.planets.iter().enumerate() {
            let Some(faction) = &planet.start else { continue };
            let of_faction = self.decks.iter().filter(|deck| deck.faction == *faction).count();
            let open = if self.any_era { self.decks.len() / 2 } else { of_faction };
            if open < wanted {
                let message = format!(
                    "the faction {faction} can choose from {}, and needs {wanted}",
                    text::count(open, "deck")
                );
                let hint = "check the faction's spelling, add decks, or lower starting_decks";
                return if of_faction == 0 {
                    Err(Flaw::new("planets", message, hint).in_item(index))
                } else {
                    Err(Flaw::new("starting_decks", message, hint))
                };
            }
        }
        Ok(())
    }
}

fn check_names<'a>(
    key: &'static str,
    names: impl IntoIterator<Item = &'a Name>,
) -> Result<(), Flaw> {
    let mut seen = BTreeSet::new();
    for (index, name) in names.into_iter().enumerate() {
        let flaw = |message, hint| Err(Flaw::new(key, message, hint).in_item(index));
        if index == MAX_ITEMS {
            let message = format!("{key} has more than the limit of {MAX_ITEMS} entries");
            return flaw(message, "remove some");
        }
        if !seen.insert(name) {
            return flaw(format!("{name} is listed twice"), "remove or rename one of them");
        }
        if name.starts_with('-') {
            return flaw(format!("{name} would be read as a flag"), "start the name with a letter");
        }
    }
    Ok(())
}
