//! What each ruling did.

use std::sync::Arc;

use super::{Diff, Difference, EventSummary};
use crate::{
    error::Result,
    event::{Body, Disposition, Ruling},
    history::Node,
    projection::{Detail, Projection},
    text::Note,
};

/// Each costs two replays, so only the newest get their differences.
const MAX_COMPARED: usize = 20;

pub(crate) struct Correction {
    pub(crate) ruling: EventSummary,
    pub(crate) reason: Note,
    pub(crate) named: Vec<(EventSummary, Treatment)>,
    /// In the game as its author knew it. `None` if it was not worked out.
    pub(crate) differences: Option<Vec<Difference>>,
}

/// What one ruling said of an event. A later one may have said otherwise.
pub(crate) enum Treatment {
    Left,
    Voided,
    /// By these lines.
    Replaced(Vec<String>),
}

impl Correction {
    /// The newest first.
    pub(crate) fn all(projection: &Projection) -> Result<Vec<Self>> {
        let rulings =
            projection.timeline.entries.iter().rev().filter_map(|entry| match entry.allowed()? {
                Body::Ruling(ruling) => Some((entry.node, ruling)),
                _ => None,
            });
        let one = |(at, (node, ruling)): (usize, (Node, &Ruling))| {
            Ok(Self {
                ruling: EventSummary::of(projection, node),
                reason: ruling.reason.clone(),
                named: named(projection, ruling),
                differences: (at < MAX_COMPARED).then(|| compare(projection, node)).transpose()?,
            })
        };
        rulings.enumerate().map(one).collect()
    }
}

fn named(projection: &Projection, ruling: &Ruling) -> Vec<(EventSummary, Treatment)> {
    let treatment = |disposition: &Disposition| match disposition {
        Disposition::Noted => Treatment::Left,
        Disposition::Replaced(replacements) if replacements.is_empty() => Treatment::Voided,
        Disposition::Replaced(replacements) => Treatment::Replaced(
            replacements
                .iter()
                .map(|replacement| {
                    super::spell(&projection.snapshot, replacement.actor, &replacement.play.action)
                })
                .collect(),
        ),
    };
    let names = ruling.names.iter();
    names
        .filter_map(|(id, disposition)| {
            Some((
                EventSummary::of(projection, projection.graph().find(*id)?),
                treatment(disposition),
            ))
        })
        .collect()
}

fn compare(projection: &Projection, ruling: Node) -> Result<Vec<Difference>> {
    let before =
        Projection::new(Arc::new(projection.history.known_before(ruling)?), Detail::Verdicts)?;
    Ok(Diff::between(&before.snapshot, &projection.as_known(ruling, Detail::Verdicts)?.snapshot)
        .changes)
}
