//! The second pass: judges each event in order, one epoch at a time.

use std::collections::{BTreeMap, HashSet};

use hashbrown::HashMap;

use super::{
    CountedResult, Detail, Judgement, SealInfo, Snapshot, Verdict,
    conflict::{ConflictIndex, Topic, Topics, Witnesses},
    engine::{Application, EpochView, PlayedAction},
};
use crate::{
    error::{Code, Refusal, Result, Suggestion, hint},
    event::{Actor, Body, Digest, EventId, Ruling, Step, codec},
    history::{Entry, Graph, History, Node, Timeline},
    progress::Task,
    rules::{ActionKind, ConflictKey},
};

pub(super) struct Replay<'a> {
    graph: &'a Graph,
    timeline: &'a Timeline,
    /// Treated as voided, to see what a ruling would do.
    voided: &'a HashSet<Node>,
    detail: Detail,
    pub(super) snapshot: Snapshot,
    pub(super) judgements: Vec<Judgement>,
    pub(super) conflict_index: ConflictIndex,
    pub(super) results: Vec<CountedResult>,
    pub(super) seal_outcomes: Vec<Digest>,
    pub(super) round_ends: Vec<usize>,
}

/// What is known of an epoch before it is played, and what is kept while it is.
#[derive(Default)]
struct Epoch<'a> {
    /// The steps that its actions name and that had passed before it.
    passed: HashSet<&'a Step>,
    /// The last event that names each step. After it, nothing about that step need be kept.
    last_named: HashMap<&'a Step, Node>,
    /// The reports and confirmations of each result, in order.
    reports: HashMap<&'a Step, Vec<PlayedAction<'a>>>,
    begun: BTreeMap<&'a Step, Begun>,
    rulings: Topics,
}

/// A step whose actions are being played.
#[derive(Default)]
struct Begun {
    topics: Topics,
    /// How many of its result's voices have been played.
    heard: usize,
    has_counted: bool,
}

impl EpochView for (&Epoch<'_>, &Graph) {
    fn reports(&self, step: &Step) -> Vec<PlayedAction<'_>> {
        let heard = self.0.begun.get(step).map_or(0, |begun| begun.heard);
        self.0.reports.get(step).into_iter().flatten().skip(heard).copied().collect()
    }

    fn saw(&self, event: EventId, earlier: EventId) -> bool {
        self.1
            .find(event)
            .zip(self.1.find(earlier))
            .is_some_and(|(event, earlier)| self.1.saw(event, earlier))
    }
}

impl<'a> Replay<'a> {
    pub(super) fn new(
        history: &'a History,
        timeline: &'a Timeline,
        voided: &'a HashSet<Node>,
        detail: Detail,
    ) -> Result<Self> {
        let snapshot = Snapshot::new(history, timeline.roster.clone())?;
        let (judgements, conflict_index, results, seal_outcomes, round_ends) = Default::default();
        Ok(Self {
            graph: history.graph(),
            timeline,
            voided,
            detail,
            snapshot,
            judgements,
            conflict_index,
            results,
            seal_outcomes,
            round_ends,
        })
    }

    /// Judges the first `events` events.
    pub(super) fn run(&mut self, events: usize) {
        self.watch(events, |_| {});
    }

    /// Shows `each` the state after each of them.
    pub(super) fn watch(&mut self, events: usize, mut each: impl FnMut(&Snapshot)) {
        let task = Task::begin("Replaying", events);
        for entries in self.timeline.entries.chunk_by(|a, b| a.epoch == b.epoch) {
            let left = events.saturating_sub(self.judgements.len());
            if left == 0 {
                break;
            }
            let mut epoch = self.open(entries);
            for entry in entries.iter().take(left) {
                task.reach(self.judgements.len());
                let moves = self.moves(entry);
                let judgement = self.judge(entry, &moves, &mut epoch);
                let game = self.snapshot.engine.game();
                let rounds_ended = game.round() as usize + usize::from(game.is_over());
                self.round_ends.resize(rounds_ended, self.judgements.len());
                self.judgements.push(judgement);
                for step in moves.iter().map(|action| &action.play.step) {
                    if epoch.last_named.get(step) == Some(&entry.node) {
                        self.close(step, &mut epoch);
                    }
                }
                each(&self.snapshot);
            }
        }
    }

    fn open(&mut self, entries: &'a [Entry]) -> Epoch<'a> {
        self.snapshot.engine.forget_passed();
        self.conflict_index.begin_epoch();
        let last_named = HashMap::with_capacity(entries.len());
        let (game, mut epoch) =
            (self.snapshot.engine.game(), Epoch { last_named, ..Epoch::default() });
        for entry in entries {
            for action in self.moves(entry) {
                let step = &action.play.step;
                epoch.last_named.insert(step, entry.node);
                if game.has_passed(step) {
                    epoch.passed.insert(step);
                } else if game.kind(&action.play.action).is_ok_and(|kind| kind != ActionKind::Plain)
                {
                    epoch.reports.entry(step).or_insert_with(|| Vec::with_capacity(2)).push(action);
                }
            }
        }
        epoch
    }

    /// No later event of the epoch names `step`.
    fn close(&mut self, step: &Step, epoch: &mut Epoch) {
        if let Some(begun) = epoch.begun.remove(step).filter(|begun| begun.has_counted) {
            self.note_result(step, &begun.topics, &epoch.reports.remove(step).unwrap_or_default());
        }
        self.snapshot.engine.forget_if_passed(step);
    }

    /// Notes who stands behind a result that came to count.
    fn note_result(&mut self, step: &Step, topics: &Topics, reports: &[PlayedAction]) {
        let nodes = |events: &Vec<EventId>| {
            events.iter().filter_map(|&event| self.graph.find(event)).collect::<Vec<_>>()
        };
        let Some(tally) = self.snapshot.engine.tally(step) else { return };
        let Some(count) = tally.counted else { return };
        let Some(claim) = tally.claims.get(&count.claim) else { return };
        let (entries, backers) = (nodes(&claim.entries), claim.backers.each_ref().map(nodes));
        let both = if count.overruled { Default::default() } else { backers.clone() };
        self.conflict_index.witness(topics, Witnesses { any: entries.clone(), both });
        if let Some(&entry) = entries.first().filter(|_| tally.claims.len() > 1) {
            // Entered again, the outranked reports might count before the official's entry.
            for node in reports.iter().filter_map(|voice| self.graph.find(voice.event)) {
                self.judgements[self.timeline.position(node)].is_needed = node == entry;
            }
        }
        let kind = self.snapshot.engine.game().kind(&claim.action).unwrap_or(ActionKind::Report);
        self.results.push(CountedResult { step: step.clone(), kind, entries, backers });
    }

    /// The game actions that are played in an event's place.
    fn moves(&self, entry: &'a Entry) -> Vec<PlayedAction<'a>> {
        let event = self.graph.id(entry.node);
        match (self.timeline.rulings.replacement(entry.node), entry.allowed()) {
            _ if self.voided.contains(&entry.node) => Vec::new(),
            (Some((_, replacements)), _) => replacements
                .iter()
                .map(|replacement| PlayedAction {
                    event,
                    actor: replacement.actor,
                    play: &replacement.play,
                })
                .collect(),
            (None, Some(Body::Play(play))) => {
                vec![PlayedAction {
                    event,
                    actor: self.graph.event(entry.node).envelope().actor,
                    play,
                }]
            }
            (None, _) => Vec::new(),
        }
    }

    fn judge(
        &mut self,
        entry: &'a Entry,
        moves: &[PlayedAction<'a>],
        epoch: &mut Epoch<'a>,
    ) -> Judgement {
        let event = self.graph.event(entry.node);
        self.snapshot.note(event);
        let round = self.snapshot.engine.game().round();
        let replacement = self.timeline.rulings.replacement(entry.node);
        let mut judgement = Judgement {
            verdict: Verdict::Applied,
            refusal: None,
            story: Vec::new(),
            is_needed: false,
            round,
        };
        match (replacement, entry.allowed()) {
            (Some((_, [])), _) => judgement.verdict = Verdict::Voided,
            (Some(_), _) => judgement.verdict = Verdict::Amended,
            (None, None) => judgement.refusal = entry.barred.clone(),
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
            (None, Some(_)) => {}
        }
        let mut took_effect = false;
        for &action in moves {
            match self.play(entry.node, action, epoch, &mut judgement.story) {
                Ok(application) => {
                    took_effect = true;
                    judgement.is_needed |= application != Application::Duplicate;
                }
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
        let conflict_keys = ruling
            .names
            .iter()
            .map(|(event, _)| ConflictKey::exclusive(format!("\0ruling on {event}")))
            .collect();
        let topic = Topic::Ruling(Digest::of(&[&codec::encode(&ruling.names)]));
        self.conflict_index.push(node, (topics, topic), conflict_keys, Some(Application::Pending));
    }

    fn play(
        &mut self,
        node: Node,
        action: PlayedAction<'a>,
        epoch: &mut Epoch<'a>,
        story: &mut Vec<String>,
    ) -> Result<Application, Refusal> {
        let (engine, step) = (&mut self.snapshot.engine, &action.play.step);
        let (kind, conflict_keys) =
            engine.game().classify(action.actor, step, &action.play.action)?;
        if epoch.passed.contains(step) {
            let (place, seal) = (engine.game().place(step), self.snapshot.ledger.seal.number);
            let message = format!(
                "it came late: it was meant for a moment ({place}) that seal {seal} had closed"
            );
            return Err(Refusal::new(
                Code::Late,
                message,
                hint![
                    "record it again when the rules allow; or an official can put it into the past with ",
                    Suggestion::amend()
                ],
            ));
        }
        let (roster, story) =
            (&self.timeline.roster, (self.detail == Detail::Story).then_some(story));
        let action_hash = engine.action_hash(action.actor, action.play);
        if kind == ActionKind::Plain {
            let application =
                engine.take_plain((action, action_hash), roster, &(&*epoch, self.graph), story);
            let topic =
                (&mut epoch.begun.entry(step).or_default().topics, Topic::Action(action_hash));
            self.conflict_index.push(
                node,
                topic,
                conflict_keys,
                application.as_ref().ok().copied(),
            );
            return application;
        }
        epoch.begun.entry(step).or_default().heard += 1;
        let application = engine.take((action, kind), roster, &(&*epoch, self.graph), story);
        let went = application.as_ref().ok().copied();
        let Begun { topics, has_counted, .. } = epoch.begun.entry(step).or_default();
        self.conflict_index.push(node, (topics, Topic::Result), conflict_keys, went);
        *has_counted |= went == Some(Application::Applied);
        if action.actor == Actor::Official {
            // Reports never clash, but nothing outranks one official's entry over another's.
            let claim = engine
                .tally(step)
                .and_then(|tally| tally.claim_of(action.event))
                .filter(|_| went.is_some());
            let slip = vec![ConflictKey::exclusive(format!("\0entry for {step:?}"))];
            self.conflict_index.push(
                node,
                (topics, Topic::Entry(claim.unwrap_or(action_hash))),
                slip,
                went.map(|_| Application::Pending),
            );
        }
        application
    }
}
