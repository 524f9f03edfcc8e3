//! How long a competition and its rounds last. These types are JSON output.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

/// How many Swiss rounds there are to be.
#[derive(Clone, Copy, Serialize, JsonSchema)]
pub(crate) struct Plan {
    /// Null if the organizer has not said.
    pub(crate) swiss_rounds: Option<usize>,
    /// The usual number for the turnout.
    pub(crate) suggested_rounds: usize,
    /// How many players the next round would have.
    pub(crate) turnout: usize,
}

/// The clock of the round under way. It decides nothing.
#[derive(Serialize, JsonSchema)]
pub(crate) struct RoundClock {
    /// When time is up, in seconds since 1970.
    pub(crate) ends_at: i64,
    /// By table, for those that are still playing.
    pub(crate) extra_minutes: BTreeMap<usize, i64>,
}

impl RoundClock {
    /// When time is up at one table, in seconds since 1970.
    pub(crate) fn ends_at_table(&self, table: usize) -> i64 {
        self.ends_at.saturating_add(60 * self.extra_minutes.get(&table).unwrap_or(&0))
    }
}
