//! What each ruling did.

use std::sync::Arc;

use super::{Brief, Diff, Difference};
use crate::{
    error::Result,
    event::{Body, Fate, Ruling},
    history::Node,
    projection::{Detail, Projection},
    text::Note,
};

/// Each costs two replays, so only the newest get their differences.
const MOST_COMPARED: usize = 20;

pub(crate) struct Correction {
    pub(crate) ruling: Brief,
    pub(crate) reason: Note,
    pub(crate) named: Vec<(Brief, Treatment)>,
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
                ruling: Brief::of(projection, node),
                reason: ruling.reason.clone(),
                named: named(projection, ruling),
                differences: (at < MOST_COMPARED).then(|| compare(projection, node)).transpose()?,
            })
        };
        rulings.enumerate().map(one).collect()
    }
}

fn named(projection: &Projection, ruling: &Ruling) -> Vec<(Brief, Treatment)> {
    let treatment = |fate: &Fate| match fate {
        Fate::Noted => Treatment::Left,
        Fate::Replaced(deeds) if deeds.is_empty() => Treatment::Voided,
        Fate::Replaced(deeds) => Treatment::Replaced(
            deeds
                .iter()
                .map(|deed| super::spell(&projection.tip, deed.actor, &deed.play.action))
                .collect(),
        ),
    };
    let names = ruling.names.iter();
    names
        .filter_map(|(id, fate)| {
            Some((Brief::of(projection, projection.graph().find(*id)?), treatment(fate)))
        })
        .collect()
}

fn compare(projection: &Projection, ruling: Node) -> Result<Vec<Difference>> {
    let before =
        Projection::new(Arc::new(projection.history.known_before(ruling)?), Detail::Verdicts)?;
    Ok(Diff::between(&before.tip, &projection.as_known(ruling, Detail::Verdicts)?.tip).changes)
}
