//! What each ruling did.

use std::sync::Arc;

use super::{Diff, Difference, EventSummary, describe_play};
use crate::{
    error::Result,
    event::{Disposition, EventId, Ruling},
    history::Node,
    projection::{Detail, Projection},
    rules::Description,
    text::Note,
};

/// How many of the newest rulings get their differences worked out. Each costs two replays.
const MAX_COMPARED: usize = 20;

/// A ruling, and what it did.
pub(crate) struct Correction {
    pub(crate) ruling: EventSummary,
    pub(crate) reason: Note,
    pub(crate) named: Vec<(EventSummary, Treatment)>,
    /// What it changed in the game as its author knew it, or `None` if that was not worked out.
    pub(crate) differences: Option<Vec<Difference>>,
}

/// What one ruling said of an event. A later one may have said otherwise.
pub(crate) enum Treatment {
    Left,
    Voided,
    /// It was replaced by these actions.
    Replaced(Vec<Description>),
}

impl Correction {
    /// Every ruling, the newest first.
    pub(crate) fn all(projection: &Projection) -> Result<Vec<Self>> {
        let rulings = projection.timeline.allowed_rulings().rev();
        let correction = |(index, (node, ruling)): (usize, (Node, &Ruling))| {
            Ok(Self {
                ruling: EventSummary::of(projection, node),
                reason: ruling.reason.clone(),
                named: named(projection, ruling),
                differences: (index < MAX_COMPARED)
                    .then(|| compare(projection, node))
                    .transpose()?,
            })
        };
        rulings.enumerate().map(correction).collect()
    }
}

fn named(projection: &Projection, ruling: &Ruling) -> Vec<(EventSummary, Treatment)> {
    let treatment = |disposition: &Disposition| match disposition {
        Disposition::Noted => Treatment::Left,
        Disposition::Replaced(replacements) if replacements.is_empty() => Treatment::Voided,
        Disposition::Replaced(replacements) => {
            let snapshot = &projection.snapshot;
            Treatment::Replaced(
                replacements
                    .iter()
                    .map(|new| describe_play(snapshot, new.actor, &new.play))
                    .collect(),
            )
        }
    };
    let named = |(id, disposition): &(EventId, Disposition)| {
        let node = projection.graph().find(*id)?;
        Some((EventSummary::of(projection, node), treatment(disposition)))
    };
    ruling.names.iter().filter_map(named).collect()
}

fn compare(projection: &Projection, ruling: Node) -> Result<Vec<Difference>> {
    let history = Arc::new(projection.history.known_before(ruling)?);
    let before = Projection::new(history, Detail::Verdicts)?;
    let after = projection.as_known(ruling, Detail::Verdicts)?;
    Ok(Diff::between(&before.snapshot, &after.snapshot).changes)
}
