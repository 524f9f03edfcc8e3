//! What a game provides, in three parts, and the one interface through which the rest sees it.

mod conflict_key;
mod game;
mod notation;
mod present;
mod rules;

pub(crate) use conflict_key::ConflictKey;
pub(crate) use game::Game;
pub(crate) use notation::{Files, Notation, ParseContext, no_files};
pub(crate) use present::{GameFinding, GameFindingKind, Offer, Present};
pub(crate) use rules::{ActionKind, Context, Rules};

use super::Config;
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
    pub(crate) demo: &'static str,
    /// Gives the encoded settings for a first event.
    pub(crate) configure: fn(&[Config]) -> Result<Vec<u8>>,
    /// Starts a game at version 1, from a first event's settings and id.
    pub(crate) start: fn(&[u8], EventId) -> Option<AnyGame>,
    /// Loads what [`Game::save`] gave.
    pub(crate) resume: fn(&[u8]) -> Option<AnyGame>,
    /// Lists a first event's settings by name.
    pub(crate) settings: fn(&[u8]) -> Option<serde_json::Value>,
    pub(crate) schemas: fn() -> [schemars::Schema; 2],
}

impl RulesetInfo {
    pub(crate) const fn of<R: Notation + Present>() -> Self {
        Self {
            name: R::NAME,
            title: R::TITLE,
            latest_version: R::LATEST_VERSION,
            demo: R::DEMO,
            configure: |configs| Ok(codec::encode(&R::configure(configs)?)),
            start: |settings, campaign| {
                Some(Box::new(R::start(codec::decode(settings)?, campaign)?))
            },
            resume: |saved| Some(Box::new(codec::decode::<R>(saved)?)),
            settings: |settings| serde_json::to_value(codec::decode::<R::Settings>(settings)?).ok(),
            schemas: R::schemas,
        }
    }
}
