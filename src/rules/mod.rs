//! The games. A ruleset is pure: it has no disk, clock or randomness.
//!
//! To add one, implement [`Rules`], [`Notation`] and [`Present`] in a folder of its own, and add a
//! line to [`RULESETS`].

pub(crate) mod armada;
pub(crate) mod competition;
mod config;
pub(crate) mod conquest;
mod custom;
mod description;
pub(crate) mod editor;
mod main_setting;
pub(crate) mod notation;
pub(crate) mod picture;
mod rulebook;
mod ruleset;
mod sampler;
mod side;
mod succession;
mod view;

use crate::error::Suggestion;
pub(crate) use competition::Competition;
pub(crate) use config::Config;
pub(crate) use description::{Attachment, Description, DescriptionPart, Occasion};
pub(crate) use main_setting::MainSetting;
pub(crate) use notation::{
    ActionInput, Arity, Candidate, Param, Prompt, Question, ValueKind, Verb, help_command,
};
pub(crate) use picture::Picture;
pub(crate) use rulebook::{Chapter, Rulebook};
pub(crate) use ruleset::{
    ActionKind, ConflictKey, Context, Doubt, Files, Game, GameFinding, GameFindingKind, Notation,
    Offer, ParseContext, Present, Remarks, Rules, RulesetInfo, no_files,
};
pub(crate) use sampler::Sampler;
use side::Side;
use succession::Succession;
pub(crate) use view::{Section, View};

use crate::{
    error::{Code, Field, Hint, Refusal, hint},
    text,
};

pub(crate) const RULESETS: &[RulesetInfo] = &[
    RulesetInfo::of::<conquest::Conquest>(),
    RulesetInfo::of::<armada::single::Armada>(),
    RulesetInfo::of::<armada::corellian::Corellian>(),
    RulesetInfo::of::<armada::tournament::Tournament>(),
    RulesetInfo::of::<custom::Custom>(),
];

#[cfg(test)]
use crate::testing::RULESETS as TEST_RULESETS;
#[cfg(not(test))]
const TEST_RULESETS: &[RulesetInfo] = &[];

/// The ruleset whose name someone typed.
pub(crate) fn pick(typed: &str) -> Result<&'static RulesetInfo, Refusal> {
    Ok(&RULESETS[text::pick("ruleset", typed, RULESETS.iter().map(|rules| rules.name))?])
}

/// The ruleset with exactly this name, if it can be played at `version`.
pub(crate) fn find(name: &str, version: u32) -> Option<&'static RulesetInfo> {
    named(name).filter(|rules| (1..=rules.latest_version).contains(&version))
}

/// The ruleset with exactly this name.
pub(crate) fn named(name: &str) -> Option<&'static RulesetInfo> {
    RULESETS.iter().chain(TEST_RULESETS).find(|rules| rules.name == name)
}

/// The refusal of a player's action that names no player.
fn no_player_named() -> Refusal {
    let hint = hint![
        "say whose it is: `",
        Field::ACTOR,
        " NAME` after `record`, or `NAME:` at the start of a script's line"
    ]
    .on_page(hint!["choose it among that player's actions on ", Suggestion::ShowNext]);
    Refusal::new(Code::PlayersOnly, "that is a player's action, and no player is named", hint)
}

/// Says where to find what can be done now.
fn legal_actions() -> Hint {
    hint![
        Suggestion::ShowNext,
        hint![" prints the legal actions"].on_page(" offers what can be done now")
    ]
}

/// The way forward for a player who tries what only an official may do.
fn record_as_official() -> Hint {
    hint!["record it on the organizer's or a judge's device, without a player's name before it"]
        .on_page("ask the organizer or a judge, who can record it as an official")
}

/// The hint for a name that is not among `names`: the one that was meant, or else the choices.
fn did_you_mean(kind: &str, typed: &str, names: impl IntoIterator<Item: AsRef<str>>) -> Hint {
    let names = Vec::from_iter(names);
    match text::pick(kind, typed, &names) {
        Ok(index) => format!("did you mean {}?", names[index].as_ref()).into(),
        Err(miss) => miss.hint,
    }
}

/// The JSON Schema of a type, as it is written.
#[cfg(test)]
fn output_schema<T: schemars::JsonSchema>() -> schemars::Schema {
    let settings = schemars::generate::SchemaSettings::default().for_serialize();
    settings.into_generator().into_root_schema_for::<T>()
}
