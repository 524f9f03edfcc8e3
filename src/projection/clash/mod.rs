//! Finds where the order of events would matter.
//!
//! Two acts clash when they are in one epoch, touch one key, and neither had seen the other. If no
//! applied act clashes, every order that the graph allows gives the same game: swapping two
//! neighbours either swaps independent acts, or two that are both refused.

mod search;

use std::ops::Range;

use hashbrown::HashMap;

use super::table::Taken;
use crate::{
    event::Digest,
    history::{Graph, Node, Rulings},
    rules::Touch,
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
    /// Its position in [`Acts::touch_sets`].
    touches: u32,
    applied: bool,
    is_witness: bool,
}

/// All acts, in order.
#[derive(Default)]
pub(super) struct Acts {
    acts: Vec<Act>,
    groups: Vec<Group>,
    /// The first act of each epoch.
    starts: Vec<usize>,
    /// Each key's number, and the company in which it is touched. Many acts share one set.
    touch_sets: Vec<Vec<(u32, Company)>>,
    known_sets: HashMap<Vec<Touch>, u32>,
    keys: HashMap<String, u32>,
}

impl Acts {
    pub(super) fn begin_epoch(&mut self) {
        self.starts.push(self.acts.len());
    }

    /// `went` is `None` for an act that was refused.
    pub(super) fn push(
        &mut self,
        node: Node,
        (topics, topic): (&mut Topics, Topic),
        touches: Vec<Touch>,
        went: Option<Taken>,
    ) {
        let is_witness = matches!(topic, Topic::Action(_)) && went.is_some();
        let group = *topics.0.entry(topic).or_insert_with(|| {
            self.groups.push(Group::default());
            self.groups.len() as u32 - 1
        });
        let own = &mut self.groups[group as usize];
        if went == Some(Taken::Played) {
            own.played = Some(self.acts.len() as u32);
        }
        if is_witness && *own.first_witness.get_or_insert(node) != node {
            own.witnesses.get_or_insert_default().any.push(node);
        }
        let touches = *self.known_sets.entry(touches).or_insert_with_key(|touches| {
            let intern = |Touch { key, company }: &Touch| {
                let next = self.keys.len() as u32;
                (*self.keys.entry(key.clone()).or_insert(next), *company)
            };
            self.touch_sets.push(touches.iter().map(intern).collect());
            self.touch_sets.len() as u32 - 1
        });
        self.acts.push(Act { node, group, touches, applied: went.is_some(), is_witness });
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

    fn touches(&self, act: &Act) -> &[(u32, Company)] {
        &self.touch_sets[act.touches as usize]
    }

    fn epochs(&self) -> impl Iterator<Item = Range<usize>> {
        let ends = self.starts.iter().skip(1).copied().chain([self.acts.len()]);
        self.starts.iter().zip(ends).map(|(&start, end)| start..end)
    }

    /// Whether `later` was made knowing of `earlier`, or of what it came to.
    fn knew(&self, graph: &Graph, later: usize, earlier: usize) -> bool {
        let (act, other) = (&self.acts[later], &self.acts[earlier]);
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
        self.group(&self.acts[act]).played().map_or(act, |played| act.min(played))
    }

    /// The action that `act` repeats, or else `act`.
    fn original(&self, act: usize) -> usize {
        if self.acts[act].is_witness { self.horizon(act) } else { act }
    }

    fn clash(&self, graph: &Graph, earlier: usize, later: usize) -> bool {
        let (a, b) = (&self.acts[earlier], &self.acts[later]);
        let share_key = self
            .touches(a)
            .iter()
            .any(|x| self.touches(b).iter().any(|y| x.0 == y.0 && !Touch::keep_company(x.1, y.1)));
        a.group != b.group
            && earlier < self.horizon(later)
            && share_key
            && !self.knew(graph, later, earlier)
    }

    pub(super) fn rivals(&self, graph: &Graph, node: Node) -> Vec<Node> {
        let clash = |a: usize, b: usize| self.clash(graph, a.min(b), a.max(b));
        self.related(node, |own, other| {
            // Once its original is voided, an echo would clash in its place.
            let is_blind =
                !graph.saw(self.acts[own.max(other)].node, self.acts[own.min(other)].node);
            clash(own, other) || (is_blind && clash(self.original(own), self.original(other)))
        })
    }

    pub(super) fn fellows(&self, node: Node) -> Vec<Node> {
        self.related(node, |own, other| self.acts[own].group == self.acts[other].group)
    }

    fn related(&self, node: Node, is_related: impl Fn(usize, usize) -> bool) -> Vec<Node> {
        let own: Vec<usize> =
            (0..self.acts.len()).filter(|&act| self.acts[act].node == node).collect();
        let epoch = self
            .epochs()
            .find(|epoch| own.first().is_some_and(|act| epoch.contains(act)))
            .unwrap_or_default();
        let related = epoch.filter(|&other| own.iter().any(|&act| is_related(act, other)));
        let mut nodes: Vec<Node> =
            related.map(|act| self.acts[act].node).filter(|&other| other != node).collect();
        nodes.dedup();
        nodes
    }

    pub(super) fn conflicts(&self, graph: &Graph, rulings: &Rulings) -> Vec<Conflict> {
        let mut search = search::Search::new(self, graph, rulings);
        self.epochs().flat_map(|epoch| search.conflicts_in(epoch)).collect()
    }
}
