//! The state at the last seal, from which the current state needs only the open epoch replayed.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use super::{Detail, Projection, Snapshot, replay::Replay};
use crate::{
    event::{Actor, Body, Event},
    history::{Fork, History, Rulings, Timeline},
};

/// What a full replay found up to the last seal. A roster change or a ruling can alter the past, so
/// it holds only while the history grows by game actions, retractions, disputes and links.
struct Checkpoint {
    /// The history that was replayed.
    history: Arc<History>,
    rulings: Rulings,
    /// The state at the last seal. It counts the conflicts before that seal, and all forks.
    sealed: Snapshot,
}

impl Checkpoint {
    fn of(projection: &Projection) -> Option<Self> {
        let mut sealed = projection.sealed_snapshot.clone()?;
        let is_sealed = |node| projection.timeline.position(node) < sealed.ledger.events;
        // Whether a player's grant is founded depends on the play around it.
        let mut open = projection.timeline.entries[sealed.ledger.events..].iter();
        if open.any(|entry| {
            matches!(entry.body, Some(Body::Ruling(_)))
                && projection.graph().envelope(entry.node).actor != Actor::Official
        }) {
            return None;
        }
        let conflicts = projection.conflicts.iter();
        sealed.ledger.conflicts =
            conflicts.filter(|conflict| conflict.nodes.iter().copied().all(is_sealed)).count();
        sealed.ledger.forks = projection.snapshot.ledger.forks;
        let rulings = projection.timeline.rulings.clone();
        Some(Self { history: projection.history.clone(), rulings, sealed })
    }

    /// The state that a full replay of `history` would give, if the checkpoint holds for it.
    fn snapshot_of(&self, history: &History) -> Option<Snapshot> {
        if !self.holds_for(history) {
            return None;
        }
        let roster = self.sealed.roster().clone();
        let timeline = Timeline::of_open_epoch(
            history,
            self.sealed.engine.version(),
            roster,
            self.rulings.clone(),
        );
        let none = HashSet::new();
        let mut replay =
            Replay::starting_at(self.sealed.clone(), history, &timeline, &none, Detail::Verdicts);
        replay.run(timeline.entries.len(), |_| {});
        let conflicts = replay.conflict_index.conflicts(history.graph(), &timeline.rulings);
        replay.snapshot.ledger.conflicts += conflicts.len();
        Some(replay.snapshot)
    }

    /// Whether `history` is the replayed one with only play added, and no new fork.
    fn holds_for(&self, history: &History) -> bool {
        let (old, new) = (self.history.graph(), history.graph());
        let is_play = |event: &Event| {
            matches!(
                event.body(),
                Some(Body::Play(_) | Body::Retraction(_) | Body::Dispute { .. } | Body::Link)
            )
        };
        old.events()
            .map(|event| event.id())
            .eq(new.events().take(old.len()).map(|event| event.id()))
            && new.events().skip(old.len()).all(is_play)
            && Fork::count_branches(old) == Fork::count_branches(new)
    }
}

/// What a host keeps of its last replays, to spare later sessions some work. Its clones share it.
/// It notices by itself when it is out of date, or is asked about another campaign.
#[derive(Clone, Default)]
pub(crate) struct ReplayMemory(Arc<Mutex<Remembered>>);

#[derive(Default)]
struct Remembered {
    checkpoint: Option<Checkpoint>,
    /// The last state that was worked out, with the very history that it is the state of.
    latest: Option<(Weak<History>, Snapshot)>,
}

impl ReplayMemory {
    fn lock(&self) -> MutexGuard<'_, Remembered> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn remember(&self, projection: &Projection) {
        let latest = (Arc::downgrade(&projection.history), projection.snapshot.clone());
        *self.lock() = Remembered { checkpoint: Checkpoint::of(projection), latest: Some(latest) };
    }

    /// The state of `history`, unless that needs a full replay.
    pub(crate) fn snapshot_of(&self, history: &Arc<History>) -> Option<Snapshot> {
        let mut remembered = self.lock();
        let asked = Arc::downgrade(history);
        if let Some((known, snapshot)) = &remembered.latest
            && known.ptr_eq(&asked)
        {
            return Some(snapshot.clone());
        }
        let snapshot = remembered.checkpoint.as_ref()?.snapshot_of(history)?;
        remembered.latest = Some((asked, snapshot.clone()));
        Some(snapshot)
    }
}
