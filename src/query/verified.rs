//! What a check of the signatures found.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    event::{DeviceKey, Event, EventId},
    history::{Fork, History, Timeline},
};

/// What was verified. Anything unsound is an error instead.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Output")]
pub(crate) struct Verified {
    pub(crate) campaign: EventId,
    pub(crate) events: usize,
    pub(crate) devices: usize,
    /// The keys that signed more than one history.
    pub(crate) forked: Vec<DeviceKey>,
}

impl Verified {
    /// Sums up a history whose signatures have been checked.
    pub(crate) fn of_history(history: &History) -> Self {
        let graph = history.graph();
        let devices: BTreeSet<_> =
            graph.chain_heads().map(|tip| graph.event(tip).envelope().device).collect();
        let is_forked = graph.chain_heads().count() > devices.len();
        let forks =
            if is_forked { Fork::find_all(graph, &Timeline::new(history)) } else { Vec::new() };
        Self {
            campaign: history.campaign(),
            events: graph.len(),
            devices: devices.len(),
            forked: forks.iter().map(|fork| fork.device).collect(),
        }
    }

    /// Sums up the pairs of events in a checked proof of forks.
    pub(crate) fn of_proof(pairs: &[[Event; 2]]) -> Self {
        let forked: BTreeSet<_> = pairs.iter().map(|[event, _]| event.envelope().device).collect();
        Self {
            campaign: pairs.first().map(|[event, _]| event.envelope().campaign).unwrap_or_default(),
            events: 2 * pairs.len(),
            devices: forked.len(),
            forked: forked.into_iter().collect(),
        }
    }
}
