//! The events that a replay reads, and the game actions in each.

use std::collections::HashSet;

use super::engine::PlayedAction;
use crate::{
    event::Body,
    history::{Graph, Node, Timeline, TimelineEntry},
};

/// What a replay reads, and never changes.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) graph: &'a Graph,
    pub(super) timeline: &'a Timeline,
    /// Events to treat as voided, in order to preview a ruling.
    pub(super) voided: &'a HashSet<Node>,
    /// Whether the graph holds only the tail of the log.
    pub(super) is_tail: bool,
}

impl<'a> Source<'a> {
    /// The game actions that are played in an event's place.
    pub(super) fn actions_of(&self, entry: &'a TimelineEntry) -> Vec<PlayedAction<'a>> {
        let ruling = self.timeline.rulings.replaced_by(entry.node);
        if self.voided.contains(&entry.node) || (ruling.is_none() && entry.refusal.is_some()) {
            return Vec::new();
        }
        let event = self.graph.id(entry.node);
        let roster_epoch = self.roster_epoch(ruling.unwrap_or(entry.node));
        let action = |actor, play, is_retraction| PlayedAction {
            event,
            actor,
            play,
            roster_epoch,
            is_retraction,
        };
        if let (None, Some(Body::Retraction(play))) = (ruling, &entry.body) {
            return vec![action(self.graph.envelope(entry.node).actor, play, true)];
        }
        let actions = self.timeline.actions_of(self.graph, entry).into_iter();
        actions.map(|(actor, play)| action(actor, play, false)).collect()
    }

    /// The epoch whose members the actions that were signed in this event may name. That is its own,
    /// except that version 1 reads the roster of its last epoch.
    fn roster_epoch(&self, signed_in: Node) -> usize {
        if self.is_tail {
            return self.timeline.roster.epoch();
        }
        self.timeline.entry(signed_in).epoch.max(self.timeline.last_epoch_of_version_1)
    }
}
