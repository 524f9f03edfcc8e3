//! Finds where the order of events would matter.
//!
//! Two acts clash when they are in one epoch, touch one key, and neither had seen the other. If no
//! applied act clashes, every order that the graph allows gives the same game: swapping two
//! neighbours either swaps independent acts, or two that are both refused.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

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

fn keep_company(a: Company, b: Company) -> bool {
    a.is_some() && a == b
}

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
            .any(|x| self.touches(b).iter().any(|y| x.0 == y.0 && !keep_company(x.1, y.1)));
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
        let mut search =
            Search { acts: self, graph, rulings, leaders: (0..self.acts.len()).collect() };
        self.epochs().flat_map(|epoch| search.conflicts_in(epoch)).collect()
    }
}

/// The acts that touch one key in one way, in order.
type Shelf = Vec<Slot>;

struct Slot {
    act: usize,
    /// The start of the run of slots before this one that share its conflict, as far as is known.
    conflict_run: usize,
    /// The start of the run that shares its topic.
    topic_run: usize,
    /// A few events that knew of every act up to this one, as their descendants then do.
    covers: Vec<Node>,
}

/// Joins clashing acts into conflicts without listing pairs, which thousands of siblings would
/// make quadratic.
struct Search<'a> {
    acts: &'a Acts,
    graph: &'a Graph,
    rulings: &'a Rulings,
    /// A union-find forest over the acts.
    leaders: Vec<usize>,
}

impl Search<'_> {
    const MOST_COVERS: usize = 8;

    fn conflicts_in(&mut self, epoch: Range<usize>) -> Vec<Conflict> {
        let acts = &self.acts.acts;
        if acts[epoch.clone()].windows(2).all(|pair| self.graph.saw(pair[1].node, pair[0].node)) {
            return Vec::new();
        }
        let mut shelves: HashMap<u32, BTreeMap<(Company, bool), Shelf>> = HashMap::new();
        for at in epoch.clone() {
            let act = &acts[at];
            for &(key, company) in self.acts.touches(act) {
                let shelves = shelves.entry(key).or_default();
                for (&(others, applied), shelf) in shelves.iter_mut() {
                    if (act.applied || applied) && !keep_company(company, others) {
                        self.scan(shelf, at);
                    }
                }
                let shelf = shelves.entry((company, act.applied)).or_default();
                let same_topic = shelf.last().filter(|slot| acts[slot.act].group == act.group);
                let topic_run = same_topic.map_or(shelf.len(), |slot| slot.topic_run);
                shelf.push(Slot {
                    act: at,
                    conflict_run: shelf.len(),
                    topic_run,
                    covers: Vec::new(),
                });
            }
        }
        self.gather(epoch)
    }

    /// Joins `act` to each earlier act on the shelf that it clashes with.
    fn scan(&mut self, shelf: &mut Shelf, act: usize) {
        let (acts, graph) = (self.acts, self.graph);
        let node = acts.acts[act].node;
        let end = shelf.partition_point(|slot| slot.act < acts.horizon(act));
        let (mut next, mut knew_all) = (end, true);
        while let Some(at) = next.checked_sub(1) {
            let other = shelf[at].act;
            if shelf[at].covers.iter().any(|&cover| graph.saw(node, cover)) {
                break;
            }
            next = if !knew_all && self.leader(other) == self.leader(act) {
                self.conflict_run(shelf, at)
            } else if graph.saw(node, acts.acts[other].node) {
                at
            } else if acts.knew(graph, act, other) {
                shelf[at].topic_run
            } else {
                knew_all = false;
                if acts.acts[other].group == acts.acts[act].group {
                    shelf[at].topic_run
                } else {
                    if !self.rulings.name_both(node, acts.acts[other].node) {
                        self.join(act, other);
                    }
                    at
                }
            };
        }
        if knew_all && next < end && shelf[end - 1].covers.len() < Self::MOST_COVERS {
            shelf[end - 1].covers.push(node);
        }
    }

    fn conflict_run(&mut self, shelf: &mut Shelf, at: usize) -> usize {
        let mut start = shelf[at].conflict_run;
        while start > 0 && self.leader(shelf[start - 1].act) == self.leader(shelf[at].act) {
            start = shelf[start - 1].conflict_run;
        }
        shelf[at].conflict_run = start;
        start
    }

    fn leader(&mut self, mut act: usize) -> usize {
        while self.leaders[act] != act {
            self.leaders[act] = self.leaders[self.leaders[act]];
            act = self.leaders[act];
        }
        act
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.leaders[a.max(b)] = a.min(b);
    }

    /// One conflict for each divergence: clashes on different keys between the same devices, made
    /// before they had seen the earlier clash, are put together.
    fn gather(&mut self, epoch: Range<usize>) -> Vec<Conflict> {
        let (acts, graph) = (&self.acts.acts, self.graph);
        let mut clashes: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        let leaders: BTreeSet<usize> = epoch
            .clone()
            .filter_map(|act| Some(self.leader(act)).filter(|&leader| leader != act))
            .collect();
        for act in epoch {
            // An echo shares the conflict of the action that it repeats.
            let original = self.acts.original(act);
            let leader = [act, original]
                .map(|act| self.leader(act))
                .into_iter()
                .find(|leader| leaders.contains(leader));
            if let Some(leader) = leader.filter(|&leader| leader != act) {
                clashes.entry(leader).or_insert_with(|| vec![leader]).push(act);
            }
        }
        let mut conflicts: Vec<Vec<usize>> = Vec::new();
        let mut last_between = HashMap::new();
        for clash in clashes.into_values() {
            let devices: BTreeSet<_> =
                clash.iter().map(|&act| graph.event(acts[act].node).envelope().device).collect();
            let at = last_between.entry(devices).or_insert(conflicts.len());
            let knew = |old: &[usize]| {
                clash[..2]
                    .iter()
                    .all(|&a| old[..2].iter().all(|&b| graph.saw(acts[a].node, acts[b].node)))
            };
            match conflicts.get_mut(*at) {
                Some(old) if !knew(old) => old.extend(clash),
                _ => {
                    *at = conflicts.len();
                    conflicts.push(clash);
                }
            }
        }
        let conflict = |mut members: Vec<usize>| {
            members.sort_unstable();
            let mut nodes: Vec<Node> = members.into_iter().map(|act| acts[act].node).collect();
            nodes.dedup();
            Conflict { nodes }
        };
        conflicts.into_iter().map(conflict).collect()
    }
}
