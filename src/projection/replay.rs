//! The second pass: judges each event in order, one epoch at a time.

use std::collections::{BTreeMap, HashSet};

use hashbrown::HashMap;

use super::{
    Counted, Detail, Judged, SealMark, Tip, Verdict,
    clash::{Acts, Topic, Topics, Witnesses},
    table::{Later, Move, Taken},
};
use crate::{
    error::{Refusal, Result},
    event::{Actor, Body, Digest, EventId, Ruling, Step, codec},
    history::{Entry, Graph, History, Node, Timeline},
    progress::Task,
    rules::{Part, Touch},
};

pub(super) struct Replay<'a> {
    graph: &'a Graph,
    timeline: &'a Timeline,
    /// Treated as voided, to see what a ruling would do.
    voided: &'a HashSet<Node>,
    detail: Detail,
    pub(super) tip: Tip,
    pub(super) judged: Vec<Judged>,
    pub(super) acts: Acts,
    pub(super) results: Vec<Counted>,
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
    voices: HashMap<&'a Step, Vec<Move<'a>>>,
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

impl Later for (&Epoch<'_>, &Graph) {
    fn reports(&self, step: &Step) -> Vec<Move<'_>> {
        let heard = self.0.begun.get(step).map_or(0, |begun| begun.heard);
        self.0.voices.get(step).into_iter().flatten().skip(heard).copied().collect()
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
        let tip = Tip::new(history, timeline.roster.clone())?;
        let (judged, acts, results, seal_outcomes, round_ends) = Default::default();
        Ok(Self {
            graph: history.graph(),
            timeline,
            voided,
            detail,
            tip,
            judged,
            acts,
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
    pub(super) fn watch(&mut self, events: usize, mut each: impl FnMut(&Tip)) {
        let task = Task::begin("Replaying", events);
        for entries in self.timeline.entries.chunk_by(|a, b| a.epoch == b.epoch) {
            let left = events.saturating_sub(self.judged.len());
            if left == 0 {
                break;
            }
            let mut epoch = self.open(entries);
            for entry in entries.iter().take(left) {
                task.reach(self.judged.len());
                let moves = self.moves(entry);
                let judged = self.judge(entry, &moves, &mut epoch);
                let game = self.tip.table.game();
                let rounds_ended = game.round() as usize + usize::from(game.is_over());
                self.round_ends.resize(rounds_ended, self.judged.len());
                self.judged.push(judged);
                for step in moves.iter().map(|action| &action.play.step) {
                    if epoch.last_named.get(step) == Some(&entry.node) {
                        self.close(step, &mut epoch);
                    }
                }
                each(&self.tip);
            }
        }
    }

    fn open(&mut self, entries: &'a [Entry]) -> Epoch<'a> {
        self.tip.table.forget_passed();
        self.acts.begin_epoch();
        let last_named = HashMap::with_capacity(entries.len());
        let (game, mut epoch) = (self.tip.table.game(), Epoch { last_named, ..Epoch::default() });
        for entry in entries {
            for action in self.moves(entry) {
                let step = &action.play.step;
                epoch.last_named.insert(step, entry.node);
                if game.has_passed(step) {
                    epoch.passed.insert(step);
                } else if game.part(&action.play.action).is_ok_and(|part| part != Part::Plain) {
                    epoch.voices.entry(step).or_insert_with(|| Vec::with_capacity(2)).push(action);
                }
            }
        }
        epoch
    }

    /// No later event of the epoch names `step`.
    fn close(&mut self, step: &Step, epoch: &mut Epoch) {
        if let Some(begun) = epoch.begun.remove(step).filter(|begun| begun.has_counted) {
            self.note_result(step, &begun.topics, &epoch.voices.remove(step).unwrap_or_default());
        }
        self.tip.table.forget_if_passed(step);
    }

    /// Notes who stands behind a result that came to count.
    fn note_result(&mut self, step: &Step, topics: &Topics, voices: &[Move]) {
        let nodes = |events: &Vec<EventId>| {
            events.iter().filter_map(|&event| self.graph.find(event)).collect::<Vec<_>>()
        };
        let Some(tally) = self.tip.table.tally(step) else { return };
        let Some(count) = tally.counted else { return };
        let Some(claim) = tally.claims.get(&count.claim) else { return };
        let (entries, backers) = (nodes(&claim.entries), claim.backers.each_ref().map(nodes));
        let both = if count.overruled { Default::default() } else { backers.clone() };
        self.acts.witness(topics, Witnesses { any: entries.clone(), both });
        if let Some(&entry) = entries.first().filter(|_| tally.claims.len() > 1) {
            // Entered again, the outranked reports might count before the official's entry.
            for node in voices.iter().filter_map(|voice| self.graph.find(voice.event)) {
                self.judged[self.timeline.position(node)].is_needed = node == entry;
            }
        }
        let part = self.tip.table.game().part(&claim.action).unwrap_or(Part::Report);
        self.results.push(Counted { step: step.clone(), part, entries, backers });
    }

    /// The game actions that are played in an event's place.
    fn moves(&self, entry: &'a Entry) -> Vec<Move<'a>> {
        let event = self.graph.id(entry.node);
        match (self.timeline.rulings.replacement(entry.node), entry.allowed()) {
            _ if self.voided.contains(&entry.node) => Vec::new(),
            (Some((_, deeds)), _) => deeds
                .iter()
                .map(|deed| Move { event, actor: deed.actor, play: &deed.play })
                .collect(),
            (None, Some(Body::Play(play))) => {
                vec![Move { event, actor: self.graph.event(entry.node).envelope().actor, play }]
            }
            (None, _) => Vec::new(),
        }
    }

    fn judge(&mut self, entry: &'a Entry, moves: &[Move<'a>], epoch: &mut Epoch<'a>) -> Judged {
        let event = self.graph.event(entry.node);
        self.tip.note(event);
        let round = self.tip.table.game().round();
        let replacement = self.timeline.rulings.replacement(entry.node);
        let mut judged = Judged {
            verdict: Verdict::Applied,
            refusal: None,
            story: Vec::new(),
            is_needed: false,
            round,
        };
        match (replacement, entry.allowed()) {
            (Some((_, [])), _) => judged.verdict = Verdict::Voided,
            (Some(_), _) => judged.verdict = Verdict::Amended,
            (None, None) => judged.refusal = entry.barred.clone(),
            (None, Some(Body::Seal(_))) => {
                self.seal_outcomes.push(self.tip.outcome());
                self.tip.standing.seal = SealMark {
                    number: entry.epoch,
                    id: event.id(),
                    events: self.judged.len() + 1,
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
            match self.play(entry.node, action, epoch, &mut judged.story) {
                Ok(taken) => {
                    took_effect = true;
                    judged.is_needed |= taken != Taken::Echoed;
                }
                Err(refusal) => drop(judged.refusal.get_or_insert(Box::new(refusal))),
            }
        }
        if took_effect {
            self.tip.standing.applied = self.tip.standing.applied.then(event.id());
        }
        if judged.verdict == Verdict::Applied && judged.refusal.is_some() {
            judged.verdict = Verdict::SetAside;
        }
        judged
    }

    fn note_ruling(&mut self, node: Node, ruling: &Ruling, topics: &mut Topics) {
        let touches = ruling
            .names
            .iter()
            .map(|(event, _)| Touch::exclusive(format!("\0ruling on {event}")))
            .collect();
        let topic = Topic::Ruling(Digest::of(&[&codec::encode(&ruling.names)]));
        self.acts.push(node, (topics, topic), touches, Some(Taken::Noted));
    }

    fn play(
        &mut self,
        node: Node,
        action: Move<'a>,
        epoch: &mut Epoch<'a>,
        story: &mut Vec<String>,
    ) -> Result<Taken, Refusal> {
        let (table, step) = (&mut self.tip.table, &action.play.step);
        let (part, touches) = table.game().classify(action.actor, step, &action.play.action)?;
        if epoch.passed.contains(step) {
            let (place, seal) = (table.game().place(step), self.tip.standing.seal.number);
            let message = format!(
                "it came late: it was meant for a moment ({place}) that seal {seal} had closed"
            );
            return Err(Refusal::new(
                Refusal::LATE,
                message,
                "record it again when the rules allow; or an official can put it into the past with `warlog rule amend`",
            ));
        }
        let (roster, story) =
            (&self.timeline.roster, (self.detail == Detail::Story).then_some(story));
        let wording = table.wording(action.actor, action.play);
        if part == Part::Plain {
            let taken = table.take_plain((action, wording), roster, &(&*epoch, self.graph), story);
            let topic = (&mut epoch.begun.entry(step).or_default().topics, Topic::Action(wording));
            self.acts.push(node, topic, touches, taken.as_ref().ok().copied());
            return taken;
        }
        epoch.begun.entry(step).or_default().heard += 1;
        let taken = table.take((action, part), roster, &(&*epoch, self.graph), story);
        let went = taken.as_ref().ok().copied();
        let Begun { topics, has_counted, .. } = epoch.begun.entry(step).or_default();
        self.acts.push(node, (topics, Topic::Result), touches, went);
        *has_counted |= went == Some(Taken::Played);
        if action.actor == Actor::Official {
            // Reports never clash, but nothing outranks one official's entry over another's.
            let claim = table
                .tally(step)
                .and_then(|tally| tally.claim_of(action.event))
                .filter(|_| went.is_some());
            let slip = vec![Touch::exclusive(format!("\0entry for {step:?}"))];
            self.acts.push(
                node,
                (topics, Topic::Entry(claim.unwrap_or(wording))),
                slip,
                went.map(|_| Taken::Noted),
            );
        }
        taken
    }
}
