//! The definitions that ship with the product.

use crate::rules::{Config, editor::Template};

/// The name of the template that has nothing in it.
pub(super) const BLANK: &str = "blank";

pub(in crate::rules::custom) const TEMPLATES: &[Template] = &[
    Template {
        key: "hex",
        title: "Hex map",
        summary: "Any number of players, each alone. Hold three quarters of the map, and keep your home.",
        file: include_str!("templates/hex.toml"),
    },
    Template {
        key: "war",
        title: "War of two teams",
        summary: "Regions and capitals, with squads that are bought, scarred and promoted.",
        file: include_str!("templates/war.toml"),
    },
    Template {
        key: "gangs",
        title: "Gangs",
        summary: "Territories are staked from a pool. Credits, reputation, injuries and experience.",
        file: include_str!("templates/gangs.toml"),
    },
    LADDER,
    Template {
        key: "rim",
        title: "Rebellion in the Rim",
        summary: "The locations and the books of the Star Wars: Armada campaign. It does not referee.",
        file: include_str!("templates/rim.toml"),
    },
];

const LADDER: Template = Template {
    key: "ladder",
    title: "Club ladder",
    summary: "No map and no units. A win is 3 points, and a draw is 1.",
    file: include_str!("templates/ladder.toml"),
};

/// The definition of a campaign that is given none.
pub(super) fn default() -> Config {
    LADDER.config()
}
