//! A game's state as people and scripts see it.

use serde_json::Value;

pub(crate) struct View {
    /// Whose turn it is and what for, or who won.
    pub(crate) headline: String,
    pub(crate) sections: Vec<Section>,
    /// Labelled values, which `diff` compares.
    pub(crate) facts: Vec<(String, String)>,
    /// Each fleet by name, as a list that `warlog fleet` reads.
    pub(crate) lists: Vec<(String, String)>,
    /// The `game` key of `state --json`.
    pub(crate) json: Value,
}

/// A titled table.
#[derive(Clone)]
pub(crate) struct Section {
    pub(crate) title: String,
    pub(crate) rows: Vec<Vec<String>>,
}
