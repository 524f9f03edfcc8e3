//! History and rules give every verdict and the state. This depends on the set of events alone.

mod cache;
mod conflict;
mod engine;
mod replay;
mod snapshot;
mod tally;

use std::{collections::HashSet, sync::Arc};

pub(crate) use cache::ReplayCache;
pub(crate) use conflict::Conflict;
use conflict::ConflictIndex;
use replay::Replay;
use schemars::JsonSchema;
use serde::Serialize;
pub(crate) use snapshot::{SealInfo, Snapshot};

use crate::{
    error::{Refusal, Result},
    event::{Body, Digest, Step},
    history::{Fork, Graph, History, Node, Roster, Timeline},
    rules::ActionKind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Applied,
    SetAside,
    Voided,
    Amended,
}

impl Verdict {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Applied => "applied",
            Self::SetAside => "set aside",
            Self::Voided => "voided",
            Self::Amended => "amended",
        }
    }
}

/// What became of one event.
pub(crate) struct Judgement {
    pub(crate) verdict: Verdict,
    /// Why it is set aside, or why what replaced it could not all be applied.
    pub(crate) refusal: Option<Box<Refusal>>,
    /// Every change that it made, with its reason.
    pub(crate) story: Vec<String>,
    /// It is a game action that stands and is no mere echo: entering the game again would need it.
    pub(crate) is_needed: bool,
    /// The round under way just before it.
    pub(crate) round: u32,
}

impl Judgement {
    /// Whether it, or all that replaced it, took effect.
    pub(crate) fn stands(&self) -> bool {
        self.verdict != Verdict::Voided && self.refusal.is_none()
    }
}

/// A result that counts.
pub(crate) struct CountedResult {
    pub(crate) step: Step,
    pub(crate) kind: ActionKind,
    /// An official's entries of it.
    pub(crate) entries: Vec<Node>,
    /// Each side's reports and confirmations of it.
    pub(crate) backers: [Vec<Node>; 2],
}

/// Whether a replay tells each event's story, which takes time and memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Verdicts,
    Story,
}

pub(crate) struct Projection {
    pub(crate) history: Arc<History>,
    pub(crate) timeline: Timeline,
    /// In the timeline's order.
    pub(crate) judgements: Vec<Judgement>,
    pub(crate) snapshot: Snapshot,
    /// The open ones.
    pub(crate) conflicts: Vec<Conflict>,
    pub(crate) forks: Vec<Fork>,
    pub(crate) results: Vec<CountedResult>,
    /// The outcome at each seal after the first event, as corrected.
    pub(crate) seal_outcomes: Vec<Digest>,
    /// The position of the event that ended each round, from round 0, the setup.
    pub(crate) round_ends: Vec<usize>,
    conflict_index: ConflictIndex,
    /// The state at a few points shortly before the end, the earliest first.
    lately: Vec<Snapshot>,
}

impl Projection {
    pub(crate) fn new(history: Arc<History>, detail: Detail) -> Result<Self> {
        Self::along(Timeline::new(&history), history, detail)
    }

    pub(crate) fn along(timeline: Timeline, history: Arc<History>, detail: Detail) -> Result<Self> {
        let none = HashSet::new();
        let mut replay = Replay::new(&history, &timeline, &none, detail)?;
        let (events, mut lately) = (timeline.entries.len(), Vec::new());
        replay.watch(events, |snapshot| {
            lately.extend(
                ReplayCache::may_start(events - snapshot.ledger.events).then(|| snapshot.clone()),
            );
        });
        let Replay {
            mut snapshot,
            judgements,
            conflict_index,
            results,
            seal_outcomes,
            round_ends,
            ..
        } = replay;
        let conflicts = conflict_index.conflicts(history.graph(), &timeline.rulings);
        let forks = Fork::find_all(history.graph(), &timeline);
        snapshot.ledger.conflicts = conflicts.len();
        snapshot.ledger.forks = forks.iter().filter(|fork| fork.open).count();
        Ok(Self {
            history,
            timeline,
            judgements,
            snapshot,
            conflicts,
            forks,
            results,
            seal_outcomes,
            round_ends,
            conflict_index,
            lately,
        })
    }

    /// The state after the first `events` events, as corrected, and as if `voided` were.
    pub(crate) fn snapshot_after(&self, events: usize, voided: &HashSet<Node>) -> Result<Snapshot> {
        let mut replay = Replay::new(&self.history, &self.timeline, voided, Detail::Verdicts)?;
        replay.run(events);
        let mut snapshot = replay.snapshot;
        let has_begun =
            |nodes: &[Node]| nodes.iter().any(|&node| self.timeline.position(node) < events);
        snapshot.ledger.conflicts =
            self.conflicts.iter().filter(|conflict| has_begun(&conflict.nodes)).count();
        snapshot.ledger.forks =
            self.forks.iter().filter(|fork| fork.open && has_begun(&fork.splits[0][1..])).count();
        Ok(snapshot)
    }

    /// Shows `each` the state after every event in turn, as corrected.
    pub(crate) fn walk(&self, each: impl FnMut(&Snapshot)) -> Result<()> {
        let none = HashSet::new();
        Replay::new(&self.history, &self.timeline, &none, Detail::Verdicts)?
            .watch(self.timeline.entries.len(), each);
        Ok(())
    }

    /// The campaign as the author of `node` knew it.
    pub(crate) fn as_known(&self, node: Node, detail: Detail) -> Result<Self> {
        Self::new(Arc::new(self.history.known_to(node)?), detail)
    }

    pub(crate) fn graph(&self) -> &Graph {
        self.history.graph()
    }

    pub(crate) fn roster(&self) -> &Roster {
        &self.timeline.roster
    }

    pub(crate) fn judgement(&self, node: Node) -> &Judgement {
        &self.judgements[self.timeline.position(node)]
    }

    /// The last game action that stands.
    pub(crate) fn last_action(&self) -> Option<Node> {
        let mut all = self.timeline.entries.iter().zip(&self.judgements);
        let last = all.rfind(|(entry, judgement)| {
            matches!(entry.body, Some(Body::Play(_))) && judgement.stands()
        });
        last.map(|(entry, _)| entry.node)
    }

    /// Whether order decides anything, even where an official has said that it may.
    #[cfg(test)]
    pub(crate) fn order_matters(&self) -> bool {
        !self.conflict_index.conflicts(self.graph(), &Default::default()).is_empty()
    }

    /// Every event that clashes with `node`, applied or not.
    pub(crate) fn rivals(&self, node: Node) -> Vec<Node> {
        self.conflict_index.rivals(self.graph(), node)
    }

    /// The other events that say the same as `node`, or that speak of the same result.
    pub(crate) fn same_topic(&self, node: Node) -> Vec<Node> {
        self.conflict_index.same_topic(node)
    }
}
