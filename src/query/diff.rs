//! What differs between two states.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::projection::Snapshot;

/// The output of `diff`.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Diff {
    pub(crate) changes: Vec<Difference>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Difference {
    pub(crate) what: String,
    /// The earlier value, or null if it did not exist.
    pub(crate) before: Option<String>,
    pub(crate) after: Option<String>,
}

impl Diff {
    /// Compares two states. Both use the later roster's names, so that a rename is no difference.
    pub(crate) fn between(before: &Snapshot, after: &Snapshot) -> Self {
        let [old, new] = [before, after].map(|snapshot| snapshot.game().view(after.roster()).facts);
        let [old_values, new_values] = [&old, &new].map(|facts| {
            facts.iter().map(|(what, value)| (what, value)).collect::<HashMap<_, _>>()
        });
        let removed = old.iter().filter(|(what, _)| !new_values.contains_key(what));
        let labels = new.iter().chain(removed).map(|(what, _)| what);
        let difference = |what: &String| {
            let [before, after] = [&old_values, &new_values]
                .map(|facts| facts.get(what).map(|value| value.to_string()));
            (before != after).then(|| Difference { what: what.clone(), before, after })
        };
        Self { changes: labels.filter_map(difference).collect() }
    }
}
