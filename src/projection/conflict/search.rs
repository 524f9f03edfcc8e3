//! Joins clashing acts into conflicts without listing pairs, which thousands of siblings would make
//! quadratic.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use hashbrown::HashMap;

use super::{Company, Conflict, ConflictIndex};
use crate::{
    history::{Graph, Node, Rulings},
    rules::ConflictKey,
};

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
    /// Of the acts up to this one, the last to arrive.
    newest: Node,
}

pub(super) struct Search<'a> {
    conflict_index: &'a ConflictIndex,
    graph: &'a Graph,
    rulings: &'a Rulings,
    /// A union-find forest over the acts.
    leaders: Vec<usize>,
}

impl<'a> Search<'a> {
    const MAX_COVERS: usize = 8;

    pub(super) fn new(
        conflict_index: &'a ConflictIndex,
        graph: &'a Graph,
        rulings: &'a Rulings,
    ) -> Self {
        Self {
            conflict_index,
            graph,
            rulings,
            leaders: (0..conflict_index.conflict_index.len()).collect(),
        }
    }

    pub(super) fn conflicts_in(&mut self, epoch: Range<usize>) -> Vec<Conflict> {
        let conflict_index = &self.conflict_index.conflict_index;
        if conflict_index[epoch.clone()]
            .windows(2)
            .all(|pair| self.graph.saw(pair[1].node, pair[0].node))
        {
            return Vec::new();
        }
        let mut shelves: HashMap<u32, BTreeMap<(Company, bool), Shelf>> = HashMap::new();
        for at in epoch.clone() {
            let act = &conflict_index[at];
            for &(key, group) in self.conflict_index.conflict_keys(act) {
                let shelves = shelves.entry(key).or_default();
                for (&(others, applied), shelf) in shelves.iter_mut() {
                    if (act.applied || applied) && !ConflictKey::share_a_group(group, others) {
                        self.scan(shelf, at);
                    }
                }
                let shelf = shelves.entry((group, act.applied)).or_default();
                let same_topic =
                    shelf.last().filter(|slot| conflict_index[slot.act].group == act.group);
                let topic_run = same_topic.map_or(shelf.len(), |slot| slot.topic_run);
                shelf.push(Slot {
                    act: at,
                    conflict_run: shelf.len(),
                    topic_run,
                    covers: Vec::new(),
                    newest: shelf.last().map_or(act.node, |slot| slot.newest.max(act.node)),
                });
            }
        }
        self.gather(epoch)
    }

    /// Joins `act` to each earlier act on the shelf that it clashes with.
    fn scan(&mut self, shelf: &mut Shelf, act: usize) {
        let (conflict_index, graph) = (self.conflict_index, self.graph);
        let node = conflict_index.conflict_index[act].node;
        let end = shelf.partition_point(|slot| slot.act < conflict_index.horizon(act));
        let (mut next, mut knew_all) = (end, true);
        while let Some(at) = next.checked_sub(1) {
            let other = shelf[at].act;
            if graph.saw_all_up_to(node, shelf[at].newest)
                || shelf[at].covers.iter().any(|&cover| graph.saw(node, cover))
            {
                break;
            }
            next = if !knew_all && self.leader(other) == self.leader(act) {
                self.conflict_run(shelf, at)
            } else if graph.saw(node, conflict_index.conflict_index[other].node) {
                at
            } else if conflict_index.knew(graph, act, other) {
                shelf[at].topic_run
            } else {
                knew_all = false;
                if conflict_index.conflict_index[other].group
                    == conflict_index.conflict_index[act].group
                {
                    shelf[at].topic_run
                } else {
                    if !self.rulings.name_both(node, conflict_index.conflict_index[other].node) {
                        self.join(act, other);
                    }
                    at
                }
            };
        }
        if knew_all && next < end && shelf[end - 1].covers.len() < Self::MAX_COVERS {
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
        let (conflict_index, graph) = (&self.conflict_index.conflict_index, self.graph);
        let mut clashes: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        let leaders: BTreeSet<usize> = epoch
            .clone()
            .filter_map(|act| Some(self.leader(act)).filter(|&leader| leader != act))
            .collect();
        for act in epoch {
            // An echo shares the conflict of the action that it repeats.
            let original = self.conflict_index.original(act);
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
        for conflict in clashes.into_values() {
            let devices: BTreeSet<_> = conflict
                .iter()
                .map(|&act| graph.event(conflict_index[act].node).envelope().device)
                .collect();
            let at = last_between.entry(devices).or_insert(conflicts.len());
            let knew = |old: &[usize]| {
                conflict[..2].iter().all(|&a| {
                    old[..2]
                        .iter()
                        .all(|&b| graph.saw(conflict_index[a].node, conflict_index[b].node))
                })
            };
            match conflicts.get_mut(*at) {
                Some(old) if !knew(old) => old.extend(conflict),
                _ => {
                    *at = conflicts.len();
                    conflicts.push(conflict);
                }
            }
        }
        let conflict = |mut members: Vec<usize>| {
            members.sort_unstable();
            let mut nodes: Vec<Node> =
                members.into_iter().map(|act| conflict_index[act].node).collect();
            nodes.dedup();
            Conflict { nodes }
        };
        conflicts.into_iter().map(conflict).collect()
    }
}
