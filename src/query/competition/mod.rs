//! Questions about a competition: its rounds, whether a draw was fair, and its exports.

mod cryodex;
mod sheets;

pub(crate) use cryodex::cryodex;
pub(crate) use sheets::{StandingsSheet, not_in_pairings, pairings_csv};

use super::{Perspective, Point};
use crate::{
    error::{Error, Result, Suggestion, hint},
    event::Body,
    projection::{Projection, Snapshot},
    rules::competition::Competition,
};

/// The competition that a ledger holds.
pub(crate) fn of(snapshot: &Snapshot) -> Result<&dyn Competition> {
    snapshot.game().competition().ok_or_else(|| {
        let rules = &snapshot.ledger.rules;
        let start = Suggestion::Start(Some("tournament"));
        Error::refused(
            format!("this ledger is played under {rules}, and is no tournament"),
            hint![Suggestion::ShowState, " shows it; ", start, " starts one"],
        )
    })
}

/// The round that is asked for, or else the last.
pub(crate) fn pick_round(competition: &dyn Competition, asked: Option<usize>) -> Result<usize> {
    let paired = competition.round_count();
    match asked {
        Some(round) if !(1..=paired).contains(&round) => Err(Error::refused(
            format!("round {round} is not paired"),
            hint![format!("{paired} are; "), Suggestion::action("pair", &[]), " begins the next"],
        )),
        _ => Ok(asked.unwrap_or(paired)),
    }
}

/// Checks that a round's tables are those that the seal before it gives. It draws from the state
/// that the organizer had when sealing, so that later corrections do not disturb it.
pub(crate) fn check_draw(projection: &Projection, round: usize) -> Result<()> {
    let differs = || {
        Error::refused(
            format!("round {round} is not what a seal gives"),
            hint![
                "it was paired by hand or imported; ",
                Suggestion::Audit,
                " notes that, unless the organizer hid it"
            ],
        )
    };
    let recorded = of(&projection.snapshot)?.recorded_draw(round).ok_or_else(differs)?;
    let entry =
        projection.timeline.entry(projection.graph().find(recorded.event).ok_or_else(differs)?);
    let (Some(Body::Play(_)), Some(epoch_before)) = (&entry.body, entry.epoch.checked_sub(1))
    else {
        return Err(differs());
    };
    let seal = projection.history.seals().get(epoch_before).ok_or_else(differs)?;
    let then = Point(seal.node).snapshot(projection, Perspective::AsKnown)?;
    if !of(&then)?.would_draw(&recorded, then.ledger.seal.id, then.roster()) {
        return Err(differs());
    }
    Ok(())
}

/// How many rounds the standings count, if a round counts once all its results are in.
pub(crate) fn complete_rounds(snapshot: &Snapshot) -> usize {
    let paired = snapshot.game().competition().map_or(0, |competition| competition.round_count());
    paired.saturating_sub(usize::from(!snapshot.game().waiting_for().is_empty()))
}
