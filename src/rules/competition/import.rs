//! What an import of results works on, and what it reports.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{error::Result, event::PlayerId, history::Roster, rules::Context, text::Name};

/// The ledger that an import adds to, as an official.
pub(crate) trait ImportTarget {
    fn roster(&self) -> &Roster;
    /// What the rules know of the next action.
    fn context(&self) -> Context<'_>;
    fn add_player(&mut self, name: &Name) -> Result<PlayerId>;
    /// Records an encoded action.
    fn record(&mut self, action: Vec<u8>) -> Result<()>;
}

/// What an import added.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Imported {
    /// Those who were not on the roster.
    pub(crate) players: Vec<Name>,
    /// The file's rounds.
    pub(crate) rounds: Vec<ImportedRound>,
    /// Each new result that its scores alone do not explain, such as a concession.
    pub(crate) readings: Vec<String>,
    /// How many events were recorded.
    pub(crate) events: usize,
    /// In the whole audit, afterwards.
    pub(crate) open_findings: usize,
}

#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct ImportedRound {
    pub(crate) round: u32,
    pub(crate) elimination: bool,
    /// New results.
    pub(crate) results: usize,
    /// New byes.
    pub(crate) byes: usize,
    /// Results and byes that the ledger had.
    pub(crate) known: usize,
    /// Games that have no result, in the file or the ledger.
    pub(crate) unfinished: usize,
}

/// A player whom the organizer names as the winner of their game in a round.
#[derive(Clone)]
pub(crate) struct Winner {
    pub(crate) round: u32,
    pub(crate) name: String,
}
