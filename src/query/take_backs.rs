//! What a player could take back, and who may grant that.

use super::current_play;
use crate::{
    event::{Actor, EventId},
    history::Node,
    projection::{OpenDispute, Projection, Snapshot, Verdict},
};

/// The actor's last action that counts or is waiting to, and that no official has corrected.
pub(crate) fn last_action_of(projection: &Projection, actor: Actor) -> Option<Node> {
    let last = projection.judged().rfind(|(entry, judgement)| {
        judgement.is_needed
            && judgement.verdict == Verdict::Applied
            && projection.graph().envelope(entry.node).actor == actor
    });
    last.map(|(entry, _)| entry.node)
}

/// Whether the event is the actor's report of a result that does not count yet, which needs nobody's
/// consent to be taken back.
pub(crate) fn can_withdraw(snapshot: &Snapshot, actor: Actor, event: EventId) -> bool {
    let engine = &snapshot.engine;
    engine.has_revisions()
        && engine.pending().any(|(_, tally)| tally.reports_of(actor).any(|report| report == event))
}

/// The open requests to take an action back that `granter` could grant, each with its id.
pub(crate) fn take_backs_for(
    snapshot: &Snapshot,
    granter: Actor,
) -> impl Iterator<Item = (EventId, &OpenDispute)> {
    let disputes = snapshot.ledger.disputes.iter().map(|(&id, dispute)| (id, dispute));
    disputes.filter(move |(_, dispute)| match (&dispute.take_back, dispute.objector, granter) {
        (Some(step), Actor::Player(asker), Actor::Player(granter)) => {
            snapshot.game().are_opponents(step, [asker, granter])
        }
        (step, ..) => step.is_some(),
    })
}

/// The confirmations that answer the report in `node`.
pub(crate) fn confirmations_of(projection: &Projection, node: Node) -> impl Iterator<Item = Node> {
    let report = projection.graph().id(node);
    projection.same_topic(node).into_iter().filter(move |&other| {
        current_play(projection, other).is_some_and(|(_, play)| {
            play.answers == Some(report) && projection.snapshot.is_confirmation(play)
        })
    })
}

/// The other reports and confirmations that the player of `node` had made of the same result when
/// they signed `request`.
pub(crate) fn own_other_reports(projection: &Projection, node: Node, request: Node) -> Vec<Node> {
    let graph = projection.graph();
    let is_own_report = |&other: &Node| {
        let Some(play) = projection.timeline.entry(other).play() else { return false };
        graph.envelope(other).actor == graph.envelope(node).actor
            && graph.saw(request, other)
            && projection.snapshot.is_about_a_result(play)
    };
    projection.same_topic(node).into_iter().filter(is_own_report).collect()
}

/// Whether a seal covers the event.
pub(crate) fn is_sealed(projection: &Projection, node: Node) -> bool {
    projection.timeline.entry(node).epoch <= projection.snapshot.ledger.seal.number
}
