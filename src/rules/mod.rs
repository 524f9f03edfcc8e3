//! The games. A ruleset is pure: it has no disk, clock or randomness.
//!
//! To add one, implement [`Ruleset`] in a folder of its own and add a line to [`RULESETS`].

pub(crate) mod armada;
mod config;
pub(crate) mod conquest;
mod game;
mod luck;
pub(crate) mod picture;
mod prompt;
mod ruleset;
mod syntax;
mod view;

pub(crate) use config::Config;
pub(crate) use game::{Game, Rules};
pub(crate) use luck::Luck;
pub(crate) use picture::Picture;
pub(crate) use prompt::{Amount, Prompt, Question};
pub(crate) use ruleset::{Context, Files, Offer, Part, Reading, Remark, Ruleset, Touch, no_files};
pub(crate) use view::{Section, View};

use crate::{error::Refusal, text};

pub(crate) const RULESETS: &[Rules] = &[
    Rules::of::<conquest::Conquest>(),
    Rules::of::<armada::single::Armada>(),
    Rules::of::<armada::corellian::Corellian>(),
    Rules::of::<armada::tournament::Tournament>(),
];

/// The newest version of each ruleset.
pub(crate) fn current() -> impl Iterator<Item = &'static Rules> {
    RULESETS.iter().filter(|rules| find(rules.name, rules.version + 1).is_none())
}

/// The newest version of the ruleset whose name someone typed.
pub(crate) fn newest(typed: &str) -> Result<&'static Rules, Refusal> {
    let all: Vec<&Rules> = current().collect();
    Ok(all[text::pick("ruleset", typed, all.iter().map(|rules| rules.name))?])
}

pub(crate) fn find(name: &str, version: u32) -> Option<&'static Rules> {
    RULESETS.iter().find(|rules| rules.name == name && rules.version == version)
}

fn schemas_of<C: schemars::JsonSchema, S: schemars::JsonSchema>() -> [schemars::Schema; 2] {
    let output = schemars::generate::SchemaSettings::default().for_serialize().into_generator();
    [schemars::schema_for!(C), output.into_root_schema_for::<S>()]
}
