//! Checks what only the game can say of a player's grant of a take-back.
//!
//! A first replay has every grant in force. If it shows some to be unfounded, those are set aside,
//! and a second replay gives the result.

use std::collections::{BTreeMap, HashSet};

use super::{Projection, Snapshot};
use crate::{
    error::{Code, Refusal},
    event::Body,
    history::{Grant, Graph, Node, Timeline},
};

/// The grants of one timeline, while it is replayed.
pub(super) struct Grants {
    grants: Vec<Grant>,
    /// The indexes of the grants whose two players are looked at just before each position.
    looked_at: BTreeMap<usize, Vec<usize>>,
    /// The events of the grants that came from an opponent.
    from_opponents: HashSet<Node>,
}

impl Grants {
    /// A granter must be an opponent just before the action, or just before the grant. The second
    /// is for one who joined the game on another device, while the action was being made.
    pub(super) fn of(graph: &Graph, timeline: &Timeline) -> Self {
        let rulings = timeline.allowed_rulings();
        let grants = Vec::from_iter(rulings.filter_map(|(node, _)| timeline.grant(graph, node)));
        let mut looked_at: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, grant) in grants.iter().enumerate() {
            for node in [grant.action, grant.node] {
                looked_at.entry(timeline.position(node)).or_default().push(index);
            }
        }
        Self { grants, looked_at, from_opponents: HashSet::new() }
    }

    /// The replay calls this with the state after each event.
    pub(super) fn watch(&mut self, snapshot: &Snapshot) {
        let next_position = snapshot.ledger.events;
        for index in self.looked_at.remove(&next_position).unwrap_or_default() {
            let grant = &self.grants[index];
            if snapshot.game().are_opponents(&grant.step, [grant.asker, grant.granter]) {
                self.from_opponents.insert(grant.node);
            }
        }
    }

    /// The grants to set aside, with the reasons. `replay` is the one that was watched.
    pub(super) fn unfounded(self, replay: &Projection) -> Vec<(Node, Refusal)> {
        let mut unfounded = Vec::new();
        for grant in &self.grants {
            let why = if !self.from_opponents.contains(&grant.node) {
                let [asker, granter] =
                    [grant.asker, grant.granter].map(|id| replay.roster().name(id));
                format!("{granter} is not {asker}'s opponent there")
            } else if voids_other_actions(replay, grant) {
                "it takes back more than was asked for".into()
            } else if undoes_later_play(replay, grant) {
                "play has gone on, and taking that action back would undo more".into()
            } else {
                continue;
            };
            unfounded.push((grant.node, Grant::refusal(why)));
        }
        unfounded
    }
}

/// Whether several events are voided, and not all are reports or confirmations of one result.
fn voids_other_actions(replay: &Projection, grant: &Grant) -> bool {
    let is_about_a_result = |&node: &Node| {
        replay
            .timeline
            .entry(node)
            .play()
            .is_some_and(|play| replay.snapshot.is_about_a_result(play))
    };
    grant.voided.len() > 1 && !grant.voided.iter().all(is_about_a_result)
}

/// Whether an action is set aside that came after the one which is taken back, and before the grant.
/// A confirmation may fall with its report. A report that came too late does not matter either: only
/// the order of events decides whether it is set aside.
fn undoes_later_play(replay: &Projection, grant: &Grant) -> bool {
    let (graph, timeline) = (replay.graph(), &replay.timeline);
    let end = timeline.position(grant.node);
    let start = grant.voided.iter().map(|&node| timeline.position(node)).min().unwrap_or(end);
    let between = &timeline.entries[start..end];
    between.iter().any(|entry| {
        let Some(Body::Play(play)) = entry.allowed() else { return false };
        let confirms_it = || play.step == grant.step && replay.snapshot.is_confirmation(play);
        let refusal = replay.judgement(entry.node).refusal.as_ref();
        refusal.is_some_and(|refusal| refusal.code != Code::CountsAlready)
            && grant.voided.iter().any(|&voided| graph.saw(entry.node, voided))
            && graph.saw(grant.node, entry.node)
            && !confirms_it()
    })
}
