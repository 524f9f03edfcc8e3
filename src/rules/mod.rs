//! The games. A ruleset is pure: it has no disk, clock or randomness.
//!
//! To add one, implement [`Ruleset`] in a folder of its own and add a line to [`RULESETS`].

pub(crate) mod armada;
mod config;
pub(crate) mod conquest;
mod game;
pub(crate) mod picture;
mod prompt;
mod ruleset;
mod sampler;
mod syntax;
mod view;

pub(crate) use config::Config;
pub(crate) use game::{Game, RulesetInfo};
pub(crate) use picture::Picture;
pub(crate) use prompt::{Amount, Prompt, Question};
pub(crate) use ruleset::{
    ActionKind, ConflictKey, Context, Files, GameFinding, Offer, ParseContext, Ruleset, no_files,
};
pub(crate) use sampler::Sampler;
pub(crate) use view::{Section, View};

use crate::{error::Refusal, text};

pub(crate) const RULESETS: &[RulesetInfo] = &[
    RulesetInfo::of::<conquest::Conquest>(),
    RulesetInfo::of::<armada::single::Armada>(),
    RulesetInfo::of::<armada::corellian::Corellian>(),
    RulesetInfo::of::<armada::tournament::Tournament>(),
];

/// The newest version of each ruleset.
pub(crate) fn current() -> impl Iterator<Item = &'static RulesetInfo> {
    RULESETS.iter().filter(|rules| find(rules.name, rules.version + 1).is_none())
}

/// The newest version of the ruleset whose name someone typed.
pub(crate) fn newest(typed: &str) -> Result<&'static RulesetInfo, Refusal> {
    let all: Vec<&RulesetInfo> = current().collect();
    Ok(all[text::pick("ruleset", typed, all.iter().map(|rules| rules.name))?])
}

pub(crate) fn find(name: &str, version: u32) -> Option<&'static RulesetInfo> {
    RULESETS.iter().find(|rules| rules.name == name && rules.version == version)
}

fn schemas_of<C: schemars::JsonSchema, S: schemars::JsonSchema>() -> [schemars::Schema; 2] {
    let output = schemars::generate::SchemaSettings::default().for_serialize().into_generator();
    [schemars::schema_for!(C), output.into_root_schema_for::<S>()]
}
