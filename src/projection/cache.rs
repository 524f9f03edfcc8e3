//! The state, with the last few events and the state before them. That is enough to take in
//! ordinary play from other devices without reading the log, however long it is.
//!
//! Each of those events has seen everything before them, so they sort last and can change no earlier
//! verdict. Anything less ordinary is left to a full replay: another kind of event, a fork, a clash,
//! a refusal or an echo.

use std::collections::{HashMap, HashSet};

use serde_bytes::ByteBuf;

use super::{
    Projection, Snapshot,
    engine::{Application, EpochView, PlayedAction},
};
use crate::{
    event::{Body, Event, EventId, Play, Step, Unchecked, codec},
    rules::{ActionKind, ConflictKey},
};

/// At least so many are kept, where that is possible.
const MIN_EVENTS: usize = 32;
const MAX_EVENTS: usize = 256;

pub(crate) struct ReplayCache {
    base: Snapshot,
    /// In the timeline's order. Every one was applied.
    events: Vec<Event>,
    pub(crate) snapshot: Snapshot,
}

impl ReplayCache {
    pub(crate) fn at(snapshot: Snapshot) -> Self {
        Self { base: snapshot.clone(), events: Vec::new(), snapshot }
    }

    /// Whether to try starting so many events before the end of a replay.
    pub(super) fn may_start(before_end: usize) -> bool {
        before_end.is_power_of_two() && before_end <= MIN_EVENTS
    }

    pub(crate) fn of(projection: &Projection) -> Self {
        let start_at = |base: &Snapshot| {
            let (mut base, ledger) = (base.clone(), &projection.snapshot.ledger);
            (base.ledger.conflicts, base.ledger.forks) = (ledger.conflicts, ledger.forks);
            let entries = &projection.timeline.entries[base.ledger.events..];
            let events: Vec<_> =
                entries.iter().map(|entry| projection.graph().event(entry.node).clone()).collect();
            Self::at(base).with(&events)
        };
        projection
            .lately
            .iter()
            .find_map(start_at)
            .unwrap_or_else(|| Self::at(projection.snapshot.clone()))
    }

    /// Those of `events` that are not known to be held, in the same order. Parents come first.
    pub(crate) fn news_among(&self, mut events: Vec<Event>) -> Vec<Event> {
        let latest = self.base.ledger.latest.values().map(|&(_, id)| id);
        let mut held: HashSet<EventId> =
            latest.chain(self.events.iter().map(|event| event.id())).collect();
        for event in events.iter().rev() {
            if held.contains(&event.id()) {
                held.extend(event.envelope().parents());
            }
        }
        events.retain(|event| held.insert(event.id()));
        events
    }

    /// `news` list parents first. `None` if it takes a full replay to tell what they do.
    pub(crate) fn with(&self, news: &[Event]) -> Option<Self> {
        let window = Window::new(&self.base, self.events.iter().chain(news))?;
        let start = window.new_start();
        let (mut base, mut snapshot) = (None, self.base.clone());
        for (at, &own) in window.order.iter().enumerate() {
            if at == start {
                base = Some(snapshot.clone());
            }
            window.play(&window.turns[own], &mut snapshot)?;
        }
        let events = window.order[start..].iter().map(|&own| window.turns[own].event.clone());
        Some(Self {
            base: base.unwrap_or_else(|| snapshot.clone()),
            events: events.collect(),
            snapshot,
        })
    }

    /// The same events, as the timeline orders them.
    pub(crate) fn in_order<'a>(&'a self, news: &'a [Event]) -> Option<Vec<&'a Event>> {
        let window = Window::new(&self.base, self.events.iter().chain(news))?;
        Some(
            window
                .order
                .iter()
                .filter_map(|at| news.get(at.checked_sub(self.events.len())?))
                .collect(),
        )
    }

    /// The events go in as the store has them, so that `repair` finds them here too.
    pub(crate) fn save(&self) -> Vec<u8> {
        let events: Vec<ByteBuf> =
            self.events.iter().map(|event| event.to_record().into()).collect();
        codec::encode(&(
            [&self.base, &self.snapshot].map(|snapshot| ByteBuf::from(snapshot.save())),
            events,
        ))
    }

    pub(crate) fn resume(saved: &[u8]) -> Option<Self> {
        let ([base, snapshot], events): ([ByteBuf; 2], Vec<ByteBuf>) = codec::decode(saved)?;
        let events =
            events.iter().map(|record| Some(Unchecked::from_record(record)?.assume_verified()));
        Some(Self {
            base: Snapshot::resume(&base)?,
            events: events.collect::<Option<_>>()?,
            snapshot: Snapshot::resume(&snapshot)?,
        })
    }
}

/// The events after a base, none of which clashes with another.
struct Window<'a> {
    /// Parents first.
    turns: Vec<Turn<'a>>,
    by_id: HashMap<EventId, usize>,
    /// The timeline's order, as positions in `turns`.
    order: Vec<usize>,
}

struct Turn<'a> {
    event: &'a Event,
    play: Play,
    kind: ActionKind,
    conflict_keys: Vec<ConflictKey>,
    /// Counted from the base.
    depth: usize,
    /// Which of the turns before it it had seen.
    saw: Vec<bool>,
}

impl Turn<'_> {
    fn depends_on(&self, other: &Self) -> bool {
        let is_one_result = self.play.step == other.play.step
            && self.kind != ActionKind::Plain
            && other.kind != ActionKind::Plain;
        is_one_result
            || self
                .conflict_keys
                .iter()
                .any(|own| other.conflict_keys.iter().any(|touch| own.conflicts_with(touch)))
    }
}

impl<'a> Window<'a> {
    fn new(base: &Snapshot, events: impl Iterator<Item = &'a Event>) -> Option<Self> {
        let mut window = Self { turns: Vec::new(), by_id: HashMap::new(), order: Vec::new() };
        for event in events {
            let turn = window.turn(base, event).filter(|_| window.turns.len() < MAX_EVENTS)?;
            let mut unseen = window.turns.iter().zip(&turn.saw).filter(|(_, saw)| !**saw);
            if unseen.any(|(other, _)| turn.depends_on(other)) {
                return None;
            }
            window.by_id.insert(event.id(), window.turns.len());
            window.turns.push(turn);
        }
        window.order = (0..window.turns.len()).collect();
        window.order.sort_by_key(|&at| (window.turns[at].depth, window.turns[at].event.id()));
        Some(window)
    }

    fn turn(&self, base: &Snapshot, event: &'a Event) -> Option<Turn<'a>> {
        let (envelope, heads) = (event.envelope(), &base.ledger.heads);
        let Some(Body::Play(play)) = event.body() else { return None };
        let (kind, conflict_keys) =
            base.engine.game().classify(envelope.actor, &play.step, &play.action).ok()?;
        let (mut saw, mut depth) = (vec![false; self.turns.len()], 0);
        for &parent in envelope.parents().filter_map(|parent| self.by_id.get(&parent)) {
            saw.iter_mut().zip(&self.turns[parent].saw).for_each(|(own, other)| *own |= other);
            saw[parent] = true;
            depth = depth.max(self.turns[parent].depth + 1);
        }
        let saw_base =
            depth > 0 || envelope.parents().filter(|id| heads.contains(id)).count() == heads.len();
        // A parent must come first here too, as the store keeps this order.
        let latest = base.ledger.latest.get(&envelope.device).map(|&(_, id)| id);
        let is_held =
            |id| heads.contains(&id) || self.by_id.contains_key(&id) || Some(id) == latest;
        (saw_base && envelope.parents().all(is_held) && envelope.campaign == base.ledger.campaign)
            .then_some(Turn { event, play, kind, conflict_keys, depth, saw })
    }

    fn has_seen(&self, later: usize, earlier: usize) -> bool {
        self.turns[later].saw.get(earlier) == Some(&true)
    }

    /// How many turns can go into the base: all that are left must have seen them.
    fn new_start(&self) -> usize {
        let is_cut = |&start: &usize| {
            let (before, after) = self.order.split_at(start);
            after
                .iter()
                .all(|&later| before.iter().rev().all(|&earlier| self.has_seen(later, earlier)))
        };
        let length = self.order.len();
        let start = (0..=length.saturating_sub(MIN_EVENTS)).rev().find(is_cut).unwrap_or(0);
        if length - start > MAX_EVENTS / 2 { length } else { start }
    }

    fn play(&self, turn: &Turn, snapshot: &mut Snapshot) -> Option<()> {
        let (envelope, roster) = (turn.event.envelope(), &snapshot.ledger.roster);
        let (device, actor) = (envelope.device, envelope.actor);
        let follows = match snapshot.ledger.latest.get(&device) {
            Some(&(seq, id)) => envelope.previous == Some(id) && envelope.seq == seq + 1,
            None => envelope.previous.is_none() && roster.owners(device).next().is_some(),
        };
        let is_allowed = roster.may_act(device, actor);
        (follows && is_allowed).then_some(())?;
        let action = PlayedAction { event: turn.event.id(), actor, play: &turn.play };
        snapshot
            .engine
            .take((action, turn.kind), roster, self, None)
            .ok()
            .filter(|&application| application != Application::Duplicate)?;
        snapshot.ledger.applied = snapshot.ledger.applied.then(action.event);
        snapshot.note(turn.event);
        Some(())
    }
}

impl EpochView for Window<'_> {
    /// Each voice has seen those before it, and so would not be heard ahead of its turn.
    fn reports(&self, _: &Step) -> Vec<PlayedAction<'_>> {
        Vec::new()
    }

    fn saw(&self, event: EventId, earlier: EventId) -> bool {
        let [event, earlier] = [event, earlier].map(|id| self.by_id.get(&id).copied());
        event.zip(earlier).is_none_or(|(event, earlier)| self.has_seen(event, earlier))
    }
}
