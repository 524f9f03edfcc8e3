//! What a game provides, in three parts, and the one interface through which the rest sees it.

mod conflict_key;
mod game;
mod notation;
mod present;
mod rules;

pub(crate) use conflict_key::ConflictKey;
pub(crate) use game::Game;
pub(crate) use notation::{Files, Notation, ParseContext, Remarks, no_files};
pub(crate) use present::{Doubt, GameFinding, GameFindingKind, Offer, Present};
pub(crate) use rules::{ActionKind, Context, Rules};

use super::{Config, MainSetting, editor::Editor};
use crate::{
    error::Result,
    event::{EventId, codec},
};

/// A game in progress, of any ruleset.
type AnyGame = Box<dyn Game>;

/// A ruleset's entry in the list of games: what can be done without a game in progress.
pub(crate) struct RulesetInfo {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) latest_version: u32,
    /// The app has no demo, so its module leaves the text out.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) demo: &'static str,
    pub(crate) main_settings: &'static [MainSetting],
    pub(crate) editor: Option<&'static Editor>,
    /// Gives the encoded settings for a first event.
    pub(crate) configure: fn(&[Config]) -> Result<Vec<u8>>,
    /// Starts a game at version 1, from a first event's settings and id.
    pub(crate) start: fn(&[u8], EventId) -> Option<AnyGame>,
    /// Loads what [`Game::save`] gave.
    pub(crate) resume: fn(&[u8]) -> Option<AnyGame>,
    /// Lists a first event's settings by name.
    pub(crate) settings: fn(&[u8]) -> Option<serde_json::Value>,
    /// Gives the remarks on a first event's settings.
    pub(crate) remarks: fn(&[u8]) -> Remarks,
    pub(crate) config_schema: fn() -> schemars::Schema,
    #[cfg(test)]
    pub(crate) state_schema: fn() -> schemars::Schema,
}

impl RulesetInfo {
    pub(crate) const fn of<R: Notation + Present>() -> Self {
        Self {
            name: R::NAME,
            title: R::TITLE,
            latest_version: R::LATEST_VERSION,
            #[cfg(not(target_arch = "wasm32"))]
            demo: R::DEMO,
            main_settings: R::MAIN_SETTINGS,
            editor: R::EDITOR,
            configure: |configs| Ok(codec::encode(&R::configure(configs)?)),
            start: |settings, campaign| {
                Some(Box::new(R::start(codec::decode(settings)?, campaign)?))
            },
            resume: |saved| Some(Box::new(codec::decode::<R>(saved)?)),
            settings: |settings| serde_json::to_value(codec::decode::<R::Settings>(settings)?).ok(),
            remarks: |settings| {
                codec::decode(settings).as_ref().map(R::remarks).unwrap_or_default()
            },
            config_schema: R::config_schema,
            #[cfg(test)]
            state_schema: R::state_schema,
        }
    }

    /// The configs that undo something in the ones before them, as a built-in galaxy does to a list
    /// of planets. They are found by trying each in first place: if nothing is undone, order does
    /// not matter. Configs that are refused anyway give none.
    pub(crate) fn overriding<'a>(&self, configs: &'a [Config]) -> Vec<&'a Config> {
        let Ok(settings) = (self.configure)(configs) else { return Vec::new() };
        let overrides = |&index: &usize| {
            let mut reordered = configs.to_vec();
            reordered[..=index].rotate_right(1);
            (self.configure)(&reordered).ok().is_none_or(|other| other != settings)
        };
        (1..configs.len()).filter(overrides).map(|index| &configs[index]).collect()
    }
}
