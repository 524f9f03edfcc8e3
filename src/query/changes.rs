//! The verdicts that new events changed.

use schemars::JsonSchema;
use serde::Serialize;

use super::EventSummary;
use crate::{
    history::Node,
    projection::{Projection, Verdict},
};

#[derive(Serialize, JsonSchema)]
pub(crate) struct Change {
    /// As it stands now.
    #[serde(flatten)]
    pub(crate) summary: EventSummary,
    /// Its verdict before.
    pub(crate) was: Verdict,
    #[serde(skip)]
    pub(crate) node: Node,
}

/// `after` extends the history of `before`, so their nodes match.
pub(crate) fn changes(before: &Projection, after: &Projection) -> Vec<Change> {
    let disposition = |projection: &Projection, node| {
        let judgement = projection.judgement(node);
        (
            judgement.verdict,
            judgement.stands(),
            projection.timeline.rulings.replacement(node).map(|(ruling, _)| ruling),
        )
    };
    let old = after
        .timeline
        .entries
        .iter()
        .map(|entry| entry.node)
        .filter(|node| node.index() < before.graph().len());
    let changed = old.filter(|&node| disposition(before, node) != disposition(after, node));
    changed
        .map(|node| Change {
            summary: EventSummary::of(after, node),
            was: before.judgement(node).verdict,
            node,
        })
        .collect()
}
