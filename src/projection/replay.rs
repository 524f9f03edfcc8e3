//! The second pass: judges each event in order, one epoch at a time.

use std::collections::{BTreeMap, HashSet};

use hashbrown::HashMap;

use super::{
    CountedResult, Detail, Judgement, OpenDispute, Past, SealInfo, Snapshot, Tally, Verdict,
    conflict::{ConflictIndex, Topic, Topics, Witnesses},
    engine::{Application, EpochView, PlayedAction},
    source::Source,
};
use crate::{
    error::{Code, Refusal, Result, Suggestion, hint},
    event::{Actor, Body, Digest, Disposition, EventId, Ruling, Step, codec},
    history::{History, Node, Timeline, TimelineEntry},
    progress::Task,
    rules::{ActionKind, ConflictKey},
    text,
};

/// A replay in progress, and what it has found so far.
pub(super) struct Replay<'a> {
    source: Source<'a>,
    detail: Detail,
    pub(super) snapshot: Snapshot,
    pub(super) judgements: Vec<Judgement>,
    pub(super) conflict_index: ConflictIndex,
    pub(super) results: Vec<CountedResult>,
    pub(super) seal_outcomes: Vec<Digest>,
    pub(super) round_ends: Vec<usize>,
    pub(super) answers_of_duplicates: Vec<EventId>,
}

/// What is known of an epoch before it is played, and what is kept while it is.
struct Epoch<'a> {
    source: Source<'a>,
    /// The position in the timeline of the event that is being played.
    position: usize,
    /// The steps that its actions name and that had passed before it.
    passed: HashSet<&'a Step>,
    /// The last event that names each step. After it, nothing about that step need be kept.
    last_named: HashMap<&'a Step, Node>,
    /// The reports and confirmations of each result, in order.
    reports: HashMap<&'a Step, Vec<PlayedAction<'a>>>,
    open_steps: BTreeMap<&'a Step, OpenStep>,
    rulings: Topics,
}

/// A step whose actions are being played.
#[derive(Default)]
struct OpenStep {
    topics: Topics,
    /// How many of its reports and confirmations have been played.
    reports_played: usize,
    has_counted: bool,
}

impl EpochView for Epoch<'_> {
    fn reports(&self, step: &Step) -> Vec<PlayedAction<'_>> {
        let reports_played = self.open_steps.get(step).map_or(0, |open| open.reports_played);
        self.reports.get(step).into_iter().flatten().skip(reports_played).copied().collect()
    }

    fn actions_to_come(&self, event: EventId) -> Vec<PlayedAction<'_>> {
        let Source { graph, timeline, .. } = self.source;
        let node = graph.find(event).filter(|&node| timeline.position(node) > self.position);
        node.map(|node| self.source.actions_of(timeline.entry(node))).unwrap_or_default()
    }

    fn saw(&self, event: EventId, earlier: EventId) -> bool {
        match (self.source.graph.find(event), self.source.graph.find(earlier)) {
            (Some(event), Some(earlier)) => self.source.graph.saw(event, earlier),
            // Each event of a tail has seen all that came before the tail.
            _ => self.source.is_tail,
        }
    }
}

impl<'a> Replay<'a> {
    /// Starts at the campaign's first event, or after `past` if there is one.
    pub(super) fn new(
        past: Option<&Past>,
        history: &'a History,
        timeline: &'a Timeline,
        voided: &'a HashSet<Node>,
        detail: Detail,
    ) -> Result<Self> {
        let start = match past {
            Some(past) => past.snapshot.clone(),
            None => Snapshot::new(history, timeline.roster.clone())?,
        };
        let replay = Self::starting_at(start, history, timeline, voided, detail);
        Ok(Self { source: Source { is_tail: past.is_some(), ..replay.source }, ..replay })
    }

    /// Goes on from `snapshot`, the state just before the first event of `timeline`.
    pub(super) fn starting_at(
        snapshot: Snapshot,
        history: &'a History,
        timeline: &'a Timeline,
        voided: &'a HashSet<Node>,
        detail: Detail,
    ) -> Self {
        Self {
            source: Source { graph: history.graph(), timeline, voided, is_tail: false },
            detail,
            snapshot,
            judgements: Vec::new(),
            conflict_index: ConflictIndex::default(),
            results: Vec::new(),
            seal_outcomes: Vec::new(),
            round_ends: Vec::new(),
            answers_of_duplicates: Vec::new(),
        }
    }

    /// Judges the first `events` events, and calls `on_snapshot` with the state after each.
    pub(super) fn run(&mut self, events: usize, mut on_snapshot: impl FnMut(&Snapshot)) {
        let task = Task::begin("Replaying", events);
        for entries in self.source.timeline.entries.chunk_by(|a, b| a.epoch == b.epoch) {
            let left = events.saturating_sub(self.judgements.len());
            if left == 0 {
                break;
            }
            let mut epoch = self.begin_epoch(entries);
            for entry in entries.iter().take(left) {
                task.reach(self.judgements.len());
                epoch.position = self.judgements.len();
                let actions = self.source.actions_of(entry);
                let judgement = self.judge(entry, &actions, &mut epoch);
                let game = self.snapshot.engine.game();
                let rounds_ended = game.round() as usize + usize::from(game.is_over());
                self.round_ends.resize(rounds_ended, self.judgements.len());
                self.judgements.push(judgement);
                for step in actions.iter().map(|action| &action.play.step) {
                    if epoch.last_named.get(step) == Some(&entry.node) {
                        self.close_step(step, &mut epoch);
                    }
                }
                on_snapshot(&self.snapshot);
            }
        }
    }

    fn begin_epoch(&mut self, entries: &'a [TimelineEntry]) -> Epoch<'a> {
        self.snapshot.engine.forget_passed();
        self.conflict_index.begin_epoch();
        let game = self.snapshot.game();
        let mut epoch = Epoch {
            source: self.source,
            position: self.judgements.len(),
            passed: HashSet::new(),
            last_named: HashMap::with_capacity(entries.len()),
            reports: HashMap::new(),
            open_steps: BTreeMap::new(),
            rulings: Topics::default(),
        };
        for entry in entries {
            for action in self.source.actions_of(entry) {
                let step = &action.play.step;
                epoch.last_named.insert(step, entry.node);
                if game.has_passed(step) {
                    epoch.passed.insert(step);
                } else if self.snapshot.is_about_a_result(action.play) {
                    epoch.reports.entry(step).or_insert_with(|| Vec::with_capacity(2)).push(action);
                }
            }
        }
        epoch
    }

    /// Finishes with a step that no later event of the epoch names.
    fn close_step(&mut self, step: &Step, epoch: &mut Epoch) {
        let revised = self.snapshot.engine.tally(step).filter(|tally| tally.is_revised());
        for event in revised.map(Tally::replaced_reports).unwrap_or_default() {
            if let Some(node) = self.source.graph.find(event) {
                self.judgements[self.source.timeline.position(node)].is_needed = false;
            }
        }
        if let Some(open) = epoch.open_steps.remove(step).filter(|open| open.has_counted) {
            self.note_result(step, &open.topics, &epoch.reports.remove(step).unwrap_or_default());
        }
        self.snapshot.engine.forget_if_passed(step);
    }

    /// Notes who stands behind a result that came to count.
    fn note_result(&mut self, step: &Step, topics: &Topics, reports: &[PlayedAction]) {
        let nodes = |events: &Vec<EventId>| {
            events.iter().filter_map(|&event| self.source.graph.find(event)).collect::<Vec<_>>()
        };
        let Some(tally) = self.snapshot.engine.tally(step) else { return };
        let Some(count) = tally.counted else { return };
        let Some(claim) = tally.claims.get(&count.claim) else { return };
        let official_entries = nodes(&claim.official_entries);
        let backers = claim.backers.each_ref().map(nodes);
        // In another order, a newer revision might have kept the players' agreement from counting.
        let is_newer = |&report: &PlayedAction| {
            let revision = self.snapshot.engine.revision(report);
            revision.is_ok_and(|revision| revision > tally.revision_of(report.actor))
        };
        let agreement_decided = !count.overruled && !reports.iter().any(is_newer);
        let both = if agreement_decided { backers.clone() } else { Default::default() };
        self.conflict_index.witness(topics, Witnesses { any: official_entries.clone(), both });
        if let Some(&entry) =
            official_entries.first().filter(|_| tally.claims.len() > 1 || tally.is_revised())
        {
            // A script must leave out the reports that the official overruled, or they might count
            // first.
            for node in reports.iter().filter_map(|report| self.source.graph.find(report.event)) {
                self.judgements[self.source.timeline.position(node)].is_needed = node == entry;
            }
        }
        let kind = self.snapshot.engine.game().kind(&claim.action).unwrap_or(ActionKind::Report);
        self.results.push(CountedResult { step: step.clone(), kind, official_entries, backers });
    }

    fn judge(
        &mut self,
        entry: &'a TimelineEntry,
        actions: &[PlayedAction<'a>],
        epoch: &mut Epoch<'a>,
    ) -> Judgement {
        let event = self.source.graph.event(entry.node);
        self.snapshot.advance(event);
        let round = self.snapshot.engine.game().round();
        let replacement = self.source.timeline.rulings.replacement(entry.node);
        let mut judgement = Judgement {
            verdict: Verdict::Applied,
            refusal: None,
            narration: Vec::new(),
            is_needed: false,
            round,
        };
        match (replacement, entry.allowed()) {
            (Some((_, [])), _) => judgement.verdict = Verdict::Voided,
            (Some(_), _) => judgement.verdict = Verdict::Amended,
            (None, None) => judgement.refusal = entry.refusal.clone(),
            (None, Some(Body::Seal(seal))) => {
                // A seal hashes the outcome under the old version, and is the last event of its epoch.
                self.seal_outcomes.push(self.snapshot.outcome());
                self.snapshot.engine.upgrade(seal.rules_version);
                self.snapshot.ledger.seal = SealInfo {
                    number: entry.epoch,
                    id: event.id(),
                    events: self.judgements.len() + 1,
                    round,
                };
            }
            (None, Some(Body::Ruling(ruling))) => {
                self.note_ruling(entry.node, ruling, &mut epoch.rulings)
            }
            (None, Some(&Body::Dispute { event: disputed, .. })) => {
                let is_open = |node| {
                    !self.source.timeline.rulings.settle(self.source.graph, entry.node, node)
                };
                if let Some(disputed) =
                    self.source.graph.find(disputed).filter(|&node| is_open(node))
                {
                    let dispute =
                        OpenDispute::new(event.envelope().actor, self.source.graph.event(disputed));
                    self.snapshot.ledger.disputes.insert(event.id(), dispute);
                }
            }
            (None, Some(_)) => {}
        }
        let mut took_effect = false;
        for &action in actions {
            match self.play(entry.node, action, epoch, &mut judgement.narration) {
                Ok(Application::Duplicate) => {
                    took_effect = true;
                    self.answers_of_duplicates.extend(action.play.answers);
                }
                Ok(_) => (took_effect, judgement.is_needed) = (true, !action.is_retraction),
                Err(refusal) => drop(judgement.refusal.get_or_insert(Box::new(refusal))),
            }
        }
        if took_effect {
            self.snapshot.ledger.applied = self.snapshot.ledger.applied.then(event.id());
        }
        if judgement.verdict == Verdict::Applied && judgement.refusal.is_some() {
            judgement.verdict = Verdict::SetAside;
        }
        judgement
    }

    fn note_ruling(&mut self, node: Node, ruling: &Ruling, topics: &mut Topics) {
        // From version 2, rulings that void the same event agree about it.
        let voids_agree = self.snapshot.engine.version() >= 2;
        let key = |(event, disposition): &(EventId, _)| {
            let key = format!("\0ruling on {event}");
            match disposition {
                Disposition::Replaced(actions) if voids_agree && actions.is_empty() => {
                    ConflictKey::shared(key)
                }
                _ => ConflictKey::exclusive(key),
            }
        };
        let keys = ruling.names.iter().map(key).collect();
        let topic = Topic::Ruling(Digest::of(&[&codec::encode(&ruling.names)]));
        self.conflict_index.push(node, topics, topic, keys, Some(Application::Pending));
    }

    fn play(
        &mut self,
        node: Node,
        action: PlayedAction<'a>,
        epoch: &mut Epoch<'a>,
        narration: &mut Vec<String>,
    ) -> Result<Application, Refusal> {
        let engine = &mut self.snapshot.engine;
        let step = &action.play.step;
        engine.check_is_in_version(&action.play.action)?;
        let (kind, keys) = engine.game().classify(action.actor, step, &action.play.action)?;
        if action.is_retraction && !matches!(kind, ActionKind::Report | ActionKind::Toss) {
            return Err(not_a_report());
        }
        if epoch.passed.contains(step) {
            return Err(too_late(&engine.game().place(step), self.snapshot.ledger.seal.number));
        }
        let roster = &self.source.timeline.roster;
        let narration = (self.detail == Detail::Narration).then_some(narration);
        let action_hash = engine.action_hash(action.actor, action.play);
        if kind == ActionKind::Plain {
            let result = engine.apply_plain(action, action_hash, roster, epoch, narration);
            let application = result.as_ref().ok().copied();
            let topics = &mut epoch.open_steps.entry(step).or_default().topics;
            self.conflict_index.push(node, topics, Topic::Action(action_hash), keys, application);
            return result;
        }
        epoch.open_steps.entry(step).or_default().reports_played += 1;
        let result = engine.apply(action, kind, roster, epoch, narration);
        let application = result.as_ref().ok().copied();
        let OpenStep { topics, has_counted, .. } = epoch.open_steps.entry(step).or_default();
        self.conflict_index.push(node, topics, Topic::Result, keys, application);
        *has_counted |= application == Some(Application::Applied);
        if action.actor == Actor::Official {
            // Reports never conflict, but two officials' different entries of one result do.
            let claim =
                application.and(engine.tally(step)).and_then(|tally| tally.claim_of(action.event));
            let topic = Topic::OfficialEntry(claim.unwrap_or(action_hash));
            let keys = vec![ConflictKey::exclusive(format!("\0entry for {step:?}"))];
            let application = application.and(Some(Application::Pending));
            self.conflict_index.push(node, topics, topic, keys, application);
        }
        result
    }
}

fn too_late(place: &str, seal: usize) -> Refusal {
    let message =
        format!("it came late: it was meant for a moment ({place}) that seal {seal} had closed");
    let hint = hint![
        "record it again when the rules allow; or an official can put it into the past with ",
        Suggestion::amend()
    ]
    .on_page(hint![
        "record it again when the rules allow, or ask an official to put it into the past on ",
        Suggestion::amend()
    ]);
    Refusal::new(Code::Late, message, hint).message_on_page(format!(
        "it came late: it was meant for {}, which was sealed already",
        text::place(place)
    ))
}

fn not_a_report() -> Refusal {
    let hint = hint!["ask for any other action back with ", Suggestion::TakeBack]
        .on_page(hint!["ask for anything else back on ", Suggestion::TakeBack]);
    Refusal::new(Code::CannotReplace, "only the report of a result can be withdrawn", hint)
}
