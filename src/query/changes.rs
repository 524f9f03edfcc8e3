//! The verdicts that new events changed.

use schemars::JsonSchema;
use serde::Serialize;

use super::EventSummary;
use crate::{
    history::Node,
    projection::{Projection, Verdict},
};

/// An event whose verdict has changed.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Change")]
pub(crate) struct VerdictChange {
    /// The event as it stands now.
    #[serde(flatten)]
    pub(crate) summary: EventSummary,
    /// Its verdict before.
    pub(crate) was: Verdict,
    #[serde(skip)]
    pub(crate) node: Node,
}

/// The events whose verdict differs. `after` must extend the history of `before`, so that their
/// nodes match.
pub(crate) fn changes(before: &Projection, after: &Projection) -> Vec<VerdictChange> {
    let outcome = |projection: &Projection, node| {
        let judgement = projection.judgement(node);
        let ruling = projection.timeline.rulings.replaced_by(node);
        (judgement.verdict, judgement.stands(), ruling)
    };
    let nodes = after.timeline.entries.iter().map(|entry| entry.node);
    let old = nodes.filter(|node| node.index() < before.graph().len());
    let changed = old.filter(|&node| outcome(before, node) != outcome(after, node));
    let change = |node| VerdictChange {
        summary: EventSummary::of(after, node),
        was: before.judgement(node).verdict,
        node,
    };
    changed.map(change).collect()
}
