//! Finds where the order of events would matter.
//!
//! An operation is a game action or a ruling. Two operations conflict when they are in one epoch,
//! need the same key, and neither had seen the other. If no applied operation conflicts, every
//! order that the graph allows gives the same game: swapping two neighbours either swaps
//! independent operations, or two that are both refused.

mod search;

use std::ops::Range;

use hashbrown::HashMap;

use super::engine::Application;
use crate::{
    event::Digest,
    history::{Graph, Node, Rulings},
    rules::ConflictKey,
};

/// Events that conflict, at least one of them applied, on which nobody has ruled.
pub(crate) struct Conflict {
    /// The events, in the timeline's order.
    pub(crate) nodes: Vec<Node>,
}

/// What an operation is about. Operations with the same step and topic never conflict.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    /// Identical actions.
    Action(Digest),
    /// The reports and confirmations of one result.
    Result,
    /// Officials' entries of one version of a result.
    OfficialEntry(Digest),
    /// Rulings that do the same.
    Ruling(Digest),
}

/// The topics of one step, or of an epoch's rulings, each with the index of its [`TopicState`].
#[derive(Default)]
pub(super) struct Topics(HashMap<Topic, u32>);

/// Events that show that a topic took effect. Descending from them counts as having seen all of the
/// topic's operations.
#[derive(Default)]
pub(super) struct Witnesses {
    /// It is enough to have seen one of these.
    pub(super) any: Vec<Node>,
    /// It is also enough to have seen one of each list.
    pub(super) both: [Vec<Node>; 2],
}

/// What is known of one topic.
#[derive(Default)]
struct TopicState {
    /// The index of the operation at which the topic took effect.
    applied_at: Option<u32>,
    /// The first witness. It is kept apart because most topics have no other.
    first_witness: Option<Node>,
    witnesses: Option<Box<Witnesses>>,
}

impl TopicState {
    fn applied_at(&self) -> Option<usize> {
        self.applied_at.map(|index| index as usize)
    }

    fn is_witnessed(&self, saw: impl Fn(Node) -> bool) -> bool {
        let saw_one = |nodes: &Vec<Node>| nodes.iter().any(|&node| saw(node));
        self.first_witness.is_some_and(&saw)
            || self
                .witnesses
                .as_ref()
                .is_some_and(|all| saw_one(&all.any) || all.both.iter().all(saw_one))
    }
}

/// The group within which a key is shared, as in [`ConflictKey::group`].
type KeyGroup = Option<u32>;

/// A game action or ruling that could conflict: it is authorised, not voided, and not late.
struct Operation {
    node: Node,
    /// Its index in [`ConflictIndex::topic_states`].
    topic: u32,
    /// Its index in [`ConflictIndex::key_sets`].
    conflict_keys: u32,
    applied: bool,
    is_witness: bool,
}

/// All operations in the timeline's order, with their keys and topics.
#[derive(Default)]
pub(super) struct ConflictIndex {
    operations: Vec<Operation>,
    topic_states: Vec<TopicState>,
    /// The index of each epoch's first operation.
    epoch_starts: Vec<usize>,
    /// Sets of keys, each key as its number and group. Many operations share one set.
    key_sets: Vec<Vec<(u32, KeyGroup)>>,
    key_set_numbers: HashMap<Vec<ConflictKey>, u32>,
    key_numbers: HashMap<String, u32>,
}

impl ConflictIndex {
    pub(super) fn begin_epoch(&mut self) {
        self.epoch_starts.push(self.operations.len());
    }

    /// Adds the next operation. `application` is `None` if it was refused.
    pub(super) fn push(
        &mut self,
        node: Node,
        topics: &mut Topics,
        topic: Topic,
        conflict_keys: Vec<ConflictKey>,
        application: Option<Application>,
    ) {
        let is_witness = matches!(topic, Topic::Action(_)) && application.is_some();
        let topic = *topics.0.entry(topic).or_insert_with(|| {
            self.topic_states.push(TopicState::default());
            self.topic_states.len() as u32 - 1
        });
        let state = &mut self.topic_states[topic as usize];
        if application == Some(Application::Applied) {
            state.applied_at = Some(self.operations.len() as u32);
        }
        if is_witness && *state.first_witness.get_or_insert(node) != node {
            state.witnesses.get_or_insert_default().any.push(node);
        }
        let conflict_keys = self.key_set_number(conflict_keys);
        let applied = application.is_some();
        self.operations.push(Operation { node, topic, conflict_keys, applied, is_witness });
    }

    fn key_set_number(&mut self, keys: Vec<ConflictKey>) -> u32 {
        *self.key_set_numbers.entry(keys).or_insert_with_key(|keys| {
            let intern = |ConflictKey { key, group }: &ConflictKey| {
                let next = self.key_numbers.len() as u32;
                (*self.key_numbers.entry(key.clone()).or_insert(next), *group)
            };
            self.key_sets.push(keys.iter().map(intern).collect());
            self.key_sets.len() as u32 - 1
        })
    }

    /// Notes who stands behind the result among `topics`.
    pub(super) fn witness(&mut self, topics: &Topics, witnesses: Witnesses) {
        if let Some(&topic) = topics.0.get(&Topic::Result) {
            self.topic_states[topic as usize].witnesses = Some(Box::new(witnesses));
        }
    }

    fn topic(&self, operation: &Operation) -> &TopicState {
        &self.topic_states[operation.topic as usize]
    }

    fn conflict_keys(&self, operation: &Operation) -> &[(u32, KeyGroup)] {
        &self.key_sets[operation.conflict_keys as usize]
    }

    fn epochs(&self) -> impl Iterator<Item = Range<usize>> {
        let ends = self.epoch_starts.iter().skip(1).copied().chain([self.operations.len()]);
        self.epoch_starts.iter().zip(ends).map(|(&start, end)| start..end)
    }

    /// Whether the author of `later` had seen `earlier`, or had seen its topic take effect.
    fn knew(&self, graph: &Graph, later: usize, earlier: usize) -> bool {
        let [operation, other] = [later, earlier].map(|index| &self.operations[index]);
        let saw = |node| graph.saw(operation.node, node);
        if saw(other.node) {
            return true;
        }
        if operation.topic == other.topic {
            return operation.is_witness;
        }
        let topic = self.topic(other);
        topic.applied_at().is_some_and(|applied_at| applied_at < later) && topic.is_witnessed(saw)
    }

    /// The position at which an operation is checked for conflicts. For a duplicate, it is its
    /// original's.
    fn horizon(&self, index: usize) -> usize {
        self.topic(&self.operations[index])
            .applied_at()
            .map_or(index, |applied_at| index.min(applied_at))
    }

    /// The operation that a duplicate repeats. For any other operation, it is that one itself.
    fn original(&self, index: usize) -> usize {
        if self.operations[index].is_witness { self.horizon(index) } else { index }
    }

    fn conflict(&self, graph: &Graph, earlier: usize, later: usize) -> bool {
        let [a, b] = [earlier, later].map(|index| &self.operations[index]);
        let share_key = self.conflict_keys(a).iter().any(|&(key, group)| {
            let mut others = self.conflict_keys(b).iter().filter(|(other, _)| *other == key);
            others.any(|&(_, other_group)| !ConflictKey::share_a_group(group, other_group))
        });
        a.topic != b.topic
            && earlier < self.horizon(later)
            && share_key
            && !self.knew(graph, later, earlier)
    }

    pub(super) fn rivals(&self, graph: &Graph, node: Node) -> Vec<Node> {
        let conflict = |a: usize, b: usize| self.conflict(graph, a.min(b), a.max(b));
        self.related(node, |index, other| {
            // If its original were voided, a duplicate would conflict in its place.
            let node = |index: usize| self.operations[index].node;
            let is_concurrent = !graph.saw(node(index.max(other)), node(index.min(other)));
            conflict(index, other)
                || (is_concurrent && conflict(self.original(index), self.original(other)))
        })
    }

    pub(super) fn same_topic(&self, node: Node) -> Vec<Node> {
        self.related(node, |index, other| {
            self.operations[index].topic == self.operations[other].topic
        })
    }

    /// The other events of `node`'s epoch that have an operation which is related to one of its
    /// own.
    fn related(&self, node: Node, is_related: impl Fn(usize, usize) -> bool) -> Vec<Node> {
        let indexes: Vec<usize> = (0..self.operations.len())
            .filter(|&index| self.operations[index].node == node)
            .collect();
        let Some(first) = indexes.first() else { return Vec::new() };
        let epoch = self.epochs().find(|epoch| epoch.contains(first)).unwrap_or_default();
        let related = epoch.filter(|&other| indexes.iter().any(|&index| is_related(index, other)));
        let mut nodes: Vec<Node> = related.map(|other| self.operations[other].node).collect();
        nodes.retain(|&other| other != node);
        nodes.dedup();
        nodes
    }

    pub(super) fn conflicts(&self, graph: &Graph, rulings: &Rulings) -> Vec<Conflict> {
        let mut search = search::Search::new(self, graph, rulings);
        self.epochs().flat_map(|epoch| search.conflicts_in(epoch)).collect()
    }
}
