//! The verdicts that new events changed.

use schemars::JsonSchema;
use serde::Serialize;

use super::Brief;
use crate::{
    history::Node,
    projection::{Projection, Verdict},
};

#[derive(Serialize, JsonSchema)]
pub(crate) struct Change {
    /// As it stands now.
    #[serde(flatten)]
    pub(crate) brief: Brief,
    /// Its verdict before.
    pub(crate) was: Verdict,
    #[serde(skip)]
    pub(crate) node: Node,
}

/// `after` extends the history of `before`, so their nodes match.
pub(crate) fn changes(before: &Projection, after: &Projection) -> Vec<Change> {
    let fate = |projection: &Projection, node| {
        let judged = projection.judgement(node);
        (
            judged.verdict,
            judged.stands(),
            projection.timeline.rulings.replacement(node).map(|(ruling, _)| ruling),
        )
    };
    let old = after
        .timeline
        .entries
        .iter()
        .map(|entry| entry.node)
        .filter(|node| node.index() < before.graph().len());
    let changed = old.filter(|&node| fate(before, node) != fate(after, node));
    changed
        .map(|node| Change {
            brief: Brief::of(after, node),
            was: before.judgement(node).verdict,
            node,
        })
        .collect()
}
