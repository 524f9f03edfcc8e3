//! The state of a campaign, and the results that are waiting to count.

use schemars::JsonSchema;
use serde::Serialize;

use super::script_line;
use crate::{
    event::{Actor, Digest, EventId},
    projection::{SealInfo, Snapshot},
    rules::Section,
    text::Name,
};

/// The output of `state`.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct StateReport {
    pub(crate) campaign: EventId,
    pub(crate) title: Name,
    pub(crate) rules: Name,
    /// Equal exactly when two replicas hold the same events and outcome.
    pub(crate) digest: Digest,
    pub(crate) events: usize,
    pub(crate) sealed: SealInfo,
    /// How many events no seal covers.
    pub(crate) provisional: usize,
    /// Whether a conflict or a fork is open.
    pub(crate) contested: bool,
    /// How many conflicts are open.
    pub(crate) conflicts: usize,
    /// How many forks are open.
    pub(crate) forks: usize,
    /// Whose turn it is and what for, or who won. For people: the wording may change.
    pub(crate) headline: String,
    /// Results that are reported and do not count yet.
    pub(crate) pending: Vec<PendingResult>,
    /// The game's own state, which its ruleset's schema describes.
    pub(crate) game: serde_json::Value,
    #[serde(skip)]
    pub(crate) sections: Vec<Section>,
}

/// A result that is reported and does not count yet.
#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "Pending")]
pub(crate) struct PendingResult {
    pub(crate) place: String,
    /// Whether the reports differ, so that an official has to enter it.
    pub(crate) disputed: bool,
    /// Each report, as a line of a script.
    pub(crate) reports: Vec<String>,
    /// The players who have yet to report or confirm.
    pub(crate) waiting_for: Vec<String>,
}

impl StateReport {
    pub(crate) fn of(snapshot: &Snapshot) -> Self {
        let ledger = &snapshot.ledger;
        let view = snapshot.game().view(snapshot.roster());
        Self {
            campaign: ledger.campaign,
            title: ledger.title.clone(),
            rules: ledger.rules.clone(),
            digest: snapshot.digest(),
            events: ledger.events,
            sealed: ledger.seal.clone(),
            provisional: ledger.events - ledger.seal.events,
            contested: snapshot.is_contested(),
            conflicts: ledger.conflicts,
            forks: ledger.forks,
            headline: view.headline,
            pending: pending(snapshot),
            game: view.json,
            sections: view.sections,
        }
    }
}

/// The results that are reported and do not count yet.
pub(crate) fn pending(snapshot: &Snapshot) -> Vec<PendingResult> {
    let results = snapshot.engine.pending().map(|(step, tally)| {
        let mut reports = Vec::new();
        let mut waiting_for = Vec::new();
        for (side, &player) in tally.sides.iter().enumerate() {
            let claims: Vec<_> =
                tally.claims.values().filter(|claim| !claim.backers[side].is_empty()).collect();
            if claims.is_empty() {
                waiting_for.push(snapshot.roster().name(player));
            }
            for claim in claims {
                reports.push(script_line(snapshot, Actor::Player(player), &claim.action));
            }
        }
        PendingResult {
            place: snapshot.game().place(step),
            disputed: tally.is_disputed(),
            reports,
            waiting_for,
        }
    });
    results.collect()
}
