//! Finds where the order of events would matter.
//!
//! Two acts clash when they are in one epoch, touch one key, and neither had seen the other. If no
//! applied act clashes, every order that the graph allows gives the same game: swapping two
//! neighbours either swaps independent acts, or two that are both refused.

mod search;

use std::ops::Range;

use hashbrown::HashMap;

use super::engine::Application;
use crate::{
    event::Digest,
    history::{Graph, Node, Rulings},
    rules::ConflictKey,
};

/// Clashing events, at least one of them applied, on which nobody has ruled.
pub(crate) struct Conflict {
    /// In order.
    pub(crate) nodes: Vec<Node>,
}

/// Acts with one step and topic never clash with each other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    /// Identical actions.
    Action(Digest),
    /// The reports and confirmations of one result.
    Result,
    /// Officials' entries of one version of a result.
    Entry(Digest),
    /// Rulings that do the same.
    Ruling(Digest),
}

/// The topics of one step, or the rulings, in one epoch. Each has a group.
#[derive(Default)]
pub(super) struct Topics(HashMap<Topic, u32>);

/// Whoever saw these knew that a topic had taken effect, and need not have seen the rest of it.
#[derive(Default)]
pub(super) struct Witnesses {
    pub(super) any: Vec<Node>,
    /// One of each list.
    pub(super) both: [Vec<Node>; 2],
}

#[derive(Default)]
struct Group {
    /// The act at which the topic took effect.
    played: Option<u32>,
    /// Most topics have one act, and need no witness but that.
    first_witness: Option<Node>,
    witnesses: Option<Box<Witnesses>>,
}

impl Group {
    fn played(&self) -> Option<usize> {
        self.played.map(|act| act as usize)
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

type Company = Option<u32>;

/// A game action or ruling that could clash: authorised, not voided, and not late.
struct Act {
    node: Node,
    group: u32,
    /// Its position in [`ConflictIndex::touch_sets`].
    conflict_keys: u32,
    applied: bool,
    is_witness: bool,
}

/// All acts, in order.
#[derive(Default)]
pub(super) struct ConflictIndex {
    conflict_index: Vec<Act>,
    groups: Vec<Group>,
    /// The first act of each epoch.
    starts: Vec<usize>,
    /// Each key's number, and the company in which it is touched. Many acts share one set.
    touch_sets: Vec<Vec<(u32, Company)>>,
    known_sets: HashMap<Vec<ConflictKey>, u32>,
    keys: HashMap<String, u32>,
}

impl ConflictIndex {
    pub(super) fn begin_epoch(&mut self) {
        self.starts.push(self.conflict_index.len());
    }

    /// `went` is `None` for an act that was refused.
    pub(super) fn push(
        &mut self,
        node: Node,
        (topics, topic): (&mut Topics, Topic),
        conflict_keys: Vec<ConflictKey>,
        went: Option<Application>,
    ) {
        let is_witness = matches!(topic, Topic::Action(_)) && went.is_some();
        let group = *topics.0.entry(topic).or_insert_with(|| {
            self.groups.push(Group::default());
            self.groups.len() as u32 - 1
        });
        let own = &mut self.groups[group as usize];
        if went == Some(Application::Applied) {
            own.played = Some(self.conflict_index.len() as u32);
        }
        if is_witness && *own.first_witness.get_or_insert(node) != node {
            own.witnesses.get_or_insert_default().any.push(node);
        }
        let conflict_keys =
            *self.known_sets.entry(conflict_keys).or_insert_with_key(|conflict_keys| {
                let intern = |ConflictKey { key, group }: &ConflictKey| {
                    let next = self.keys.len() as u32;
                    (*self.keys.entry(key.clone()).or_insert(next), *group)
                };
                self.touch_sets.push(conflict_keys.iter().map(intern).collect());
                self.touch_sets.len() as u32 - 1
            });
        self.conflict_index.push(Act {
            node,
            group,
            conflict_keys,
            applied: went.is_some(),
            is_witness,
        });
    }

    /// Notes who stands behind the result among `topics`.
    pub(super) fn witness(&mut self, topics: &Topics, witnesses: Witnesses) {
        if let Some(&group) = topics.0.get(&Topic::Result) {
            self.groups[group as usize].witnesses = Some(Box::new(witnesses));
        }
    }

    fn group(&self, act: &Act) -> &Group {
        &self.groups[act.group as usize]
    }

    fn conflict_keys(&self, act: &Act) -> &[(u32, Company)] {
        &self.touch_sets[act.conflict_keys as usize]
    }

    fn epochs(&self) -> impl Iterator<Item = Range<usize>> {
        let ends = self.starts.iter().skip(1).copied().chain([self.conflict_index.len()]);
        self.starts.iter().zip(ends).map(|(&start, end)| start..end)
    }

    /// Whether `later` was made knowing of `earlier`, or of what it came to.
    fn knew(&self, graph: &Graph, later: usize, earlier: usize) -> bool {
        let (act, other) = (&self.conflict_index[later], &self.conflict_index[earlier]);
        let group = self.group(other);
        graph.saw(act.node, other.node)
            || if act.group == other.group {
                act.is_witness
            } else {
                group.played().is_some_and(|played| played < later)
                    && group.is_witnessed(|witness| graph.saw(act.node, witness))
            }
    }

    /// Only acts before this can clash with `act`: an echo stands where its topic took effect.
    fn horizon(&self, act: usize) -> usize {
        self.group(&self.conflict_index[act]).played().map_or(act, |played| act.min(played))
    }

    /// The action that `act` repeats, or else `act`.
    fn original(&self, act: usize) -> usize {
        if self.conflict_index[act].is_witness { self.horizon(act) } else { act }
    }

    fn conflict(&self, graph: &Graph, earlier: usize, later: usize) -> bool {
        let (a, b) = (&self.conflict_index[earlier], &self.conflict_index[later]);
        let share_key = self.conflict_keys(a).iter().any(|x| {
            self.conflict_keys(b)
                .iter()
                .any(|y| x.0 == y.0 && !ConflictKey::share_a_group(x.1, y.1))
        });
        a.group != b.group
            && earlier < self.horizon(later)
            && share_key
            && !self.knew(graph, later, earlier)
    }

    pub(super) fn rivals(&self, graph: &Graph, node: Node) -> Vec<Node> {
        let conflict = |a: usize, b: usize| self.conflict(graph, a.min(b), a.max(b));
        self.related(node, |own, other| {
            // Once its original is voided, an echo would clash in its place.
            let is_blind = !graph.saw(
                self.conflict_index[own.max(other)].node,
                self.conflict_index[own.min(other)].node,
            );
            conflict(own, other) || (is_blind && conflict(self.original(own), self.original(other)))
        })
    }

    pub(super) fn same_topic(&self, node: Node) -> Vec<Node> {
        self.related(node, |own, other| {
            self.conflict_index[own].group == self.conflict_index[other].group
        })
    }

    fn related(&self, node: Node, is_related: impl Fn(usize, usize) -> bool) -> Vec<Node> {
        let own: Vec<usize> = (0..self.conflict_index.len())
            .filter(|&act| self.conflict_index[act].node == node)
            .collect();
        let epoch = self
            .epochs()
            .find(|epoch| own.first().is_some_and(|act| epoch.contains(act)))
            .unwrap_or_default();
        let related = epoch.filter(|&other| own.iter().any(|&act| is_related(act, other)));
        let mut nodes: Vec<Node> = related
            .map(|act| self.conflict_index[act].node)
            .filter(|&other| other != node)
            .collect();
        nodes.dedup();
        nodes
    }

    pub(super) fn conflicts(&self, graph: &Graph, rulings: &Rulings) -> Vec<Conflict> {
        let mut search = search::Search::new(self, graph, rulings);
        self.epochs().flat_map(|epoch| search.conflicts_in(epoch)).collect()
    }
}
