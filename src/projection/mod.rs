//! Replays a history under its rules, which gives the state and every event's verdict. The result
//! depends only on the set of events.

mod cache;
mod checkpoint;
mod conflict;
mod engine;
mod grants;
mod parents;
mod replay;
mod snapshot;
mod source;
mod tail;
mod tally;

use std::{collections::HashSet, sync::Arc};

pub(crate) use cache::ReplayCache;
pub(crate) use checkpoint::ReplayMemory;
pub(crate) use conflict::Conflict;
use conflict::ConflictIndex;
use grants::Grants;
pub(crate) use parents::dependencies;
use replay::Replay;
use schemars::JsonSchema;
use serde::Serialize;
pub(crate) use snapshot::{OpenDispute, SealInfo, Snapshot};
use tail::Past;
pub(crate) use tally::Tally;

use crate::{
    error::{Refusal, Result},
    event::{Body, Digest, EventId, Step},
    history::{Fork, Graph, History, Node, Roster, Timeline, TimelineEntry},
    rules::ActionKind,
};

/// What became of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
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

/// An event's verdict, with its reasons.
pub(crate) struct Judgement {
    pub(crate) verdict: Verdict,
    /// Why it is set aside, or why what replaced it could not all be applied.
    pub(crate) refusal: Option<Box<Refusal>>,
    /// Every change that it made, with its reason.
    pub(crate) narration: Vec<String>,
    /// Whether it is a game action that stands and is no duplicate, so that a script of the game
    /// needs it.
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
    /// The events in which an official entered it.
    pub(crate) official_entries: Vec<Node>,
    /// Each side's reports and confirmations of it.
    pub(crate) backers: [Vec<Node>; 2],
}

impl CountedResult {
    /// The event that gave it: an official's entry, or else its first report.
    pub(crate) fn lead(&self, timeline: &Timeline) -> Option<Node> {
        let reports = self.backers.iter().flatten();
        let first_report = reports.min_by_key(|&&node| timeline.position(node));
        self.official_entries.first().or(first_report).copied()
    }
}

/// Whether a replay also narrates each event, which takes time and memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Verdicts,
    Narration,
}

/// The result of a replay: of the whole log, unless it came from [`ReplayCache::project`].
pub(crate) struct Projection {
    /// What came before the events, if they are only the tail of the log.
    past: Option<Past>,
    pub(crate) history: Arc<History>,
    pub(crate) timeline: Timeline,
    /// What became of each event, in the timeline's order.
    pub(crate) judgements: Vec<Judgement>,
    pub(crate) snapshot: Snapshot,
    /// The conflicts that are still open.
    pub(crate) conflicts: Vec<Conflict>,
    pub(crate) forks: Vec<Fork>,
    pub(crate) results: Vec<CountedResult>,
    /// The outcome at each seal after the first event, as corrected.
    pub(crate) seal_outcomes: Vec<Digest>,
    /// The position of the event that ended each round, from round 0, the setup.
    pub(crate) round_ends: Vec<usize>,
    conflict_index: ConflictIndex,
    /// The state at a few points shortly before the end, the earliest first.
    recent_snapshots: Vec<Snapshot>,
    /// The state at the last seal.
    sealed_snapshot: Option<Snapshot>,
    /// The events that duplicate actions answer.
    answers_of_duplicates: Vec<EventId>,
}

impl Projection {
    pub(crate) fn new(history: Arc<History>, detail: Detail) -> Result<Self> {
        Self::with_timeline(Timeline::new(&history), history, detail)
    }

    /// Replays the events in the order of `timeline`.
    pub(crate) fn with_timeline(
        timeline: Timeline,
        history: Arc<History>,
        detail: Detail,
    ) -> Result<Self> {
        let mut grants = Grants::of(history.graph(), &timeline);
        let first = Self::replayed(None, history, timeline, detail, &mut |snapshot| {
            grants.watch(snapshot)
        })?;
        let unfounded = grants.unfounded(&first);
        if unfounded.is_empty() {
            return Ok(first);
        }
        let Self { history, mut timeline, .. } = first;
        timeline.refuse_rulings(history.graph(), unfounded);
        Self::replayed(None, history, timeline, detail, &mut |_| {})
    }

    fn replayed(
        past: Option<Past>,
        history: Arc<History>,
        timeline: Timeline,
        detail: Detail,
        on_snapshot: &mut dyn FnMut(&Snapshot),
    ) -> Result<Self> {
        let none = HashSet::new();
        let mut replay = Replay::new(past.as_ref(), &history, &timeline, &none, detail)?;
        let events = timeline.entries.len();
        let events_at_end = replay.snapshot.ledger.events + events;
        let may_be_cut = past.is_none() || events > cache::LONG_TAIL;
        let mut recent_snapshots = Vec::new();
        let sealed_events = timeline.epoch(history.seals().len()).start;
        let mut sealed_snapshot = None;
        replay.run(events, |snapshot| {
            on_snapshot(snapshot);
            if snapshot.ledger.events == sealed_events {
                sealed_snapshot = Some(snapshot.clone());
            }
            if may_be_cut && ReplayCache::may_start(events_at_end - snapshot.ledger.events) {
                recent_snapshots.push(snapshot.clone());
            }
        });
        let conflicts = replay.conflict_index.conflicts(history.graph(), &timeline.rulings);
        // A tail has no fork, and the state before it counts the earlier conflicts and forks.
        let forks =
            if past.is_some() { Vec::new() } else { Fork::find_all(history.graph(), &timeline) };
        replay.snapshot.ledger.conflicts += conflicts.len();
        replay.snapshot.ledger.forks += forks.iter().filter(|fork| fork.open).count();
        Ok(Self {
            judgements: replay.judgements,
            snapshot: replay.snapshot,
            results: replay.results,
            seal_outcomes: replay.seal_outcomes,
            round_ends: replay.round_ends,
            conflict_index: replay.conflict_index,
            answers_of_duplicates: replay.answers_of_duplicates,
            past,
            history,
            timeline,
            conflicts,
            forks,
            recent_snapshots,
            sealed_snapshot,
        })
    }

    /// A replay of the same events that has not started yet.
    fn replay_again<'a>(&'a self, voided: &'a HashSet<Node>) -> Result<Replay<'a>> {
        Replay::new(self.past.as_ref(), &self.history, &self.timeline, voided, Detail::Verdicts)
    }

    /// The state after the first `events` events, with all rulings applied and with `voided` left
    /// out.
    pub(crate) fn snapshot_after(&self, events: usize, voided: &HashSet<Node>) -> Result<Snapshot> {
        let mut replay = self.replay_again(voided)?;
        replay.run(events, |_| {});
        let mut snapshot = replay.snapshot;
        let has_begun =
            |nodes: &[Node]| nodes.iter().any(|&node| self.timeline.position(node) < events);
        snapshot.ledger.conflicts +=
            self.conflicts.iter().filter(|conflict| has_begun(&conflict.nodes)).count();
        snapshot.ledger.forks +=
            self.forks.iter().filter(|fork| fork.open && has_begun(&fork.splits[0][1..])).count();
        Ok(snapshot)
    }

    /// Whether the event would take effect if all that conflicts with it were voided.
    pub(crate) fn would_stand_alone(&self, node: Node) -> Result<bool> {
        if self.judgement(node).stands() {
            return Ok(true);
        }
        let rivals = HashSet::from_iter(self.rivals(node));
        let mut replay = self.replay_again(&rivals)?;
        replay.run(self.timeline.position(node) + 1, |_| {});
        Ok(replay.judgements.last().is_some_and(Judgement::stands))
    }

    /// Calls `on_snapshot` with the state after each event, with all rulings applied.
    pub(crate) fn walk(&self, on_snapshot: impl FnMut(&Snapshot)) -> Result<()> {
        let none = HashSet::new();
        self.replay_again(&none)?.run(self.timeline.entries.len(), on_snapshot);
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

    /// Every event with what became of it, in the timeline's order.
    pub(crate) fn judged(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&TimelineEntry, &Judgement)> + Clone {
        self.timeline.entries.iter().zip(&self.judgements)
    }

    /// The last game action that stands.
    pub(crate) fn last_action(&self) -> Option<Node> {
        let last = self.judged().rfind(|(entry, judgement)| {
            matches!(entry.body, Some(Body::Play(_))) && judgement.stands()
        });
        last.map(|(entry, _)| entry.node)
    }

    /// Whether order decides anything, even where an official has said that it may.
    #[cfg(test)]
    pub(crate) fn order_matters(&self) -> bool {
        !self.conflict_index.conflicts(self.graph(), &Default::default()).is_empty()
    }

    /// Every event that conflicts with `node`, applied or not.
    pub(crate) fn rivals(&self, node: Node) -> Vec<Node> {
        self.conflict_index.rivals(self.graph(), node)
    }

    /// The other events that hold the same action as `node`, or that report the same result.
    pub(crate) fn same_topic(&self, node: Node) -> Vec<Node> {
        self.conflict_index.same_topic(node)
    }
}
