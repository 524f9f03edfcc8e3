//! A game's state as people and scripts see it.

use serde_json::Value;

/// A game's whole state, in the forms that are shown.
pub(crate) struct View {
    /// Whose turn it is and what for, or who won.
    pub(crate) headline: String,
    pub(crate) sections: Vec<Section>,
    /// Labelled values, by which two states are compared.
    pub(crate) facts: Vec<(String, String)>,
    /// Each fleet's name, and its list as text that can be read back.
    pub(crate) lists: Vec<(String, String)>,
    /// The `game` key of the state's JSON.
    pub(crate) json: Value,
}

/// A titled table.
#[derive(Clone)]
pub(crate) struct Section {
    pub(crate) title: String,
    pub(crate) rows: Vec<Vec<String>>,
}
