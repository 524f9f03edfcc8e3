//! The first pass: puts events in order, and decides who was allowed to sign each.

use std::ops::Range;

use super::{Grant, Graph, History, Node, Roster, Rulings, ValidSeal, rulings};
use crate::{
    error::{Code, Refusal, Suggestion, hint},
    event::{Actor, Body, Play, RosterChange, Ruling},
};

/// An event on the timeline.
pub(crate) struct TimelineEntry {
    pub(crate) node: Node,
    /// The number of the seal that covers it; one more than the last seal's while provisional.
    pub(crate) epoch: usize,
    /// The decoded body, or `None` if it cannot be read.
    pub(crate) body: Option<Body>,
    /// Why it is set aside whatever the game's state.
    pub(crate) refusal: Option<Box<Refusal>>,
}

impl TimelineEntry {
    /// The body, if its signer was allowed to say it.
    pub(crate) fn allowed(&self) -> Option<&Body> {
        self.body.as_ref().filter(|_| self.refusal.is_none())
    }

    /// The game action as it was signed, whether or not it was allowed or has been replaced.
    pub(crate) fn play(&self) -> Option<&Play> {
        match &self.body {
            Some(Body::Play(play)) => Some(play),
            _ => None,
        }
    }
}

/// All events by epoch, depth and id.
pub(crate) struct Timeline {
    pub(crate) entries: Vec<TimelineEntry>,
    /// The roster at the end.
    pub(crate) roster: Roster,
    pub(crate) rulings: Rulings,
    /// The last epoch under version 1 of the rules. It is 0 if there was none.
    pub(crate) last_epoch_of_version_1: usize,
    positions: Vec<usize>,
}

impl Timeline {
    pub(crate) fn new(history: &History) -> Self {
        Self::ranked(history, |node| history.graph().rank(node))
    }

    /// The timeline in which `rank` orders each epoch. It must put parents first.
    pub(crate) fn ranked<R: Ord>(history: &History, rank: impl Fn(Node) -> R) -> Self {
        let graph = history.graph();
        let epochs = epochs(history);
        let mut nodes: Vec<Node> = graph.nodes().collect();
        nodes.sort_by_cached_key(|&node| (epochs[node.index()], rank(node)));
        let positions = positions(graph, &nodes);
        let entry = |node: Node| TimelineEntry {
            node,
            epoch: epochs[node.index()],
            body: graph.event(node).body(),
            refusal: None,
        };
        let entries = nodes.into_iter().map(entry).collect();
        let roster = Roster::new(history.seals()[0].organizer);
        let last_epoch_of_version_1 =
            history.seals().iter().take_while(|seal| seal.rules_version < 2).count();
        let mut timeline = Self {
            entries,
            roster,
            rulings: Rulings::default(),
            last_epoch_of_version_1,
            positions,
        };
        let mut rules_version = 0;
        for (number, &seal) in history.seals().iter().enumerate() {
            rules_version = seal.rules_version.max(rules_version);
            timeline.authorise(history, ValidSeal { rules_version, ..seal }, number + 1);
        }
        timeline.rulings = Rulings::gather(graph, &timeline);
        timeline
    }

    /// The timeline of only the events that no seal covers, for a replay that starts at the last
    /// seal. `roster` and `rulings` must be those of the whole history. No roster change is marked
    /// as refused, because `roster` has their outcome already.
    pub(crate) fn of_open_epoch(
        history: &History,
        rules_version: u32,
        roster: Roster,
        rulings: Rulings,
    ) -> Self {
        let graph = history.graph();
        let epoch = history.seals().len();
        let opening = ValidSeal { rules_version, ..history.seals()[epoch - 1] };
        let mut nodes =
            Vec::from_iter(graph.nodes().filter(|&node| !graph.saw(opening.node, node)));
        nodes.sort_by_cached_key(|&node| graph.rank(node));
        let entry = |&node: &Node| {
            let entry =
                TimelineEntry { node, epoch, body: graph.event(node).body(), refusal: None };
            let refusal = check(&roster, graph, opening, &entry).err().map(Box::new);
            TimelineEntry { refusal, ..entry }
        };
        let entries = nodes.iter().map(entry).collect();
        let last_epoch_of_version_1 = if rules_version < 2 { epoch } else { 0 };
        Self {
            entries,
            roster,
            rulings,
            last_epoch_of_version_1,
            positions: positions(graph, &nodes),
        }
    }

    /// The timeline of a history from [`History::of_tail`]. `roster` is the roster at its end.
    pub(crate) fn of_tail(history: &History, rules_version: u32, roster: Roster) -> Self {
        let mut timeline = Self::of_open_epoch(history, rules_version, roster, Rulings::default());
        timeline.rulings = Rulings::gather(history.graph(), &timeline);
        timeline
    }

    /// Checks who was allowed to sign each event of an epoch. Its roster changes are applied first,
    /// and count for all of its events. `opening` has the version of the rules that is in force.
    fn authorise(&mut self, history: &History, opening: ValidSeal, epoch: usize) {
        let graph = history.graph();
        self.roster.begin_epoch(epoch, opening.organizer);
        let range = self.epoch(epoch);
        let is_roster = |entry: &TimelineEntry| matches!(entry.body, Some(Body::Roster(_)));
        for entry in self.entries[range.clone()].iter_mut().filter(|entry| is_roster(entry)) {
            entry.refusal =
                change_roster(&mut self.roster, graph, opening, entry).err().map(Box::new);
        }
        let closing = history.seals().get(epoch).map(|seal| seal.node);
        for entry in &mut self.entries[range] {
            if !is_roster(entry) && Some(entry.node) != closing {
                entry.refusal = check(&self.roster, graph, opening, entry).err().map(Box::new);
            }
        }
    }

    /// Sets rulings aside, for reasons that only the game could give.
    pub(crate) fn refuse_rulings(&mut self, graph: &Graph, refusals: Vec<(Node, Refusal)>) {
        for (node, refusal) in refusals {
            self.entries[self.positions[node.index()]].refusal = Some(Box::new(refusal));
        }
        self.rulings = Rulings::gather(graph, self);
    }

    /// The positions of an epoch's events.
    pub(crate) fn epoch(&self, epoch: usize) -> Range<usize> {
        let start_of = |epoch| self.entries.partition_point(|entry| entry.epoch < epoch);
        start_of(epoch)..start_of(epoch + 1)
    }

    /// Every ruling that its signer was allowed to make, in order.
    pub(crate) fn allowed_rulings(&self) -> impl DoubleEndedIterator<Item = (Node, &Ruling)> {
        self.entries.iter().filter_map(|entry| match entry.allowed()? {
            Body::Ruling(ruling) => Some((entry.node, ruling)),
            _ => None,
        })
    }

    /// The game actions that stand in an event's place: those that replaced it, or else its own.
    pub(crate) fn actions_of<'a>(
        &'a self,
        graph: &Graph,
        entry: &'a TimelineEntry,
    ) -> Vec<(Actor, &'a Play)> {
        match (self.rulings.replacement(entry.node), &entry.body) {
            (Some((_, replacements)), _) => {
                replacements.iter().map(|new| (new.actor, &new.play)).collect()
            }
            (None, Some(Body::Play(play))) => vec![(graph.envelope(entry.node).actor, play)],
            (None, _) => Vec::new(),
        }
    }

    /// The take-back that a player grants in this event, if it is a ruling that does so.
    pub(crate) fn grant(&self, graph: &Graph, node: Node) -> Option<Grant> {
        let entry = self.entry(node);
        match entry.allowed()? {
            Body::Ruling(ruling) if entry.epoch > self.last_epoch_of_version_1 => {
                Grant::read(graph, node, ruling)
            }
            _ => None,
        }
    }

    pub(crate) fn position(&self, node: Node) -> usize {
        self.positions[node.index()]
    }

    pub(crate) fn entry(&self, node: Node) -> &TimelineEntry {
        &self.entries[self.position(node)]
    }
}

/// Each node's position in `order`.
fn positions(graph: &Graph, order: &[Node]) -> Vec<usize> {
    let mut positions = vec![0; graph.len()];
    for (position, node) in order.iter().enumerate() {
        positions[node.index()] = position;
    }
    positions
}

/// Each node's epoch: the number of the first seal that had seen it.
fn epochs(history: &History) -> Vec<usize> {
    let graph = history.graph();
    let seals = history.seals();
    graph.nodes().map(|node| seals.partition_point(|seal| !graph.saw(seal.node, node))).collect()
}

fn change_roster(
    roster: &mut Roster,
    graph: &Graph,
    opening: ValidSeal,
    entry: &TimelineEntry,
) -> Result<(), Refusal> {
    let event = graph.event(entry.node);
    check_is_in_version(opening, entry)?;
    roster.check_is_organizer(event.envelope().device)?;
    check_saw_seal(graph, opening, entry.node)?;
    match &entry.body {
        Some(Body::Roster(change)) => roster.change(change, event.id()),
        _ => Ok(()),
    }
}

/// Checks that the signer of an event other than a roster change was allowed to make it.
fn check(
    roster: &Roster,
    graph: &Graph,
    opening: ValidSeal,
    entry: &TimelineEntry,
) -> Result<(), Refusal> {
    let envelope = graph.envelope(entry.node);
    let revocation = roster.revocation(envelope.device).and_then(|id| graph.find(id));
    if revocation.is_some_and(|revocation| !graph.saw(revocation, entry.node)) {
        roster.check_not_revoked(envelope.device)?;
    }
    check_is_in_version(opening, entry)?;
    match &entry.body {
        None | Some(Body::Genesis(_)) => Err(Refusal::new(
            Code::Unreadable,
            "this warlog cannot read what the event says",
            "if its author has a newer warlog, upgrade; otherwise nothing needs doing",
        )
        .message_on_page("this warlog cannot read it")),
        Some(Body::Link | Body::Roster(_)) => Ok(()),
        Some(Body::Play(_) | Body::Retraction(_)) => {
            roster.check_may_act(envelope.device, envelope.actor)
        }
        Some(Body::Seal(_)) => {
            roster.check_is_organizer(envelope.device)?;
            Err(Refusal::new(
                Code::BadSeal,
                "it does not follow the last seal",
                hint!["seal again with ", Suggestion::Seal]
                    .on_page(hint!["seal again in ", Suggestion::Seal]),
            ))
        }
        Some(Body::Dispute { event, .. }) => {
            roster.check_may_act(envelope.device, envelope.actor)?;
            rulings::seen(graph, entry.node, *event).map(drop)
        }
        Some(Body::Ruling(ruling))
            if opening.rules_version >= 2 && envelope.actor != Actor::Official =>
        {
            roster.check_may_act(envelope.device, envelope.actor)?;
            rulings::check(roster, graph, opening, entry.node, ruling)?;
            Grant::check(roster, graph, opening, entry.node, ruling)
        }
        Some(Body::Ruling(ruling)) => {
            roster.check_may_act(envelope.device, Actor::Official)?;
            check_saw_seal(graph, opening, entry.node)?;
            rulings::check(roster, graph, opening, entry.node, ruling)
        }
    }
}

/// Refuses a kind of event that the epoch's version of the rules does not have.
fn check_is_in_version(opening: ValidSeal, entry: &TimelineEntry) -> Result<(), Refusal> {
    let is_of_version_2 =
        matches!(entry.body, Some(Body::Retraction(_) | Body::Roster(RosterChange::Remove { .. })));
    if is_of_version_2 && opening.rules_version < 2 { Err(Refusal::old_rules()) } else { Ok(()) }
}

fn check_saw_seal(graph: &Graph, opening: ValidSeal, node: Node) -> Result<(), Refusal> {
    if graph.saw(node, opening.node) {
        return Ok(());
    }
    Err(Refusal::new(
        Code::Late,
        format!(
            "it was signed without sight of seal {}, which does not cover it",
            graph.id(opening.node).short()
        ),
        hint!["if it should still stand, merge the newest files and enter it again"].on_page(
            "if it should still stand, take in the news from the other devices and enter it again",
        ),
    )
    .message_on_page("it came late: it was signed without sight of a seal that does not cover it"))
}
