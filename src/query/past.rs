//! A past action, with what is needed to correct it.

use std::collections::HashSet;

use super::{EventSummary, describe_action};
use crate::{
    error::{Code, Error, Refusal, Result},
    event::{Actor, Body, EventId, Play, PlayerId, Replacement, SecretKey, Step},
    history::Node,
    projection::{CountedResult, Projection, Snapshot, Verdict},
    rules::{ActionInput, Description, ParseContext, no_files},
};

/// A move or a result, as it stands now.
pub(crate) struct PastAction {
    /// The event that a correction replaces.
    pub(crate) node: Node,
    /// The other events that carry it, which a correction has to void. They are a result's other
    /// reports and its confirmations, or a move's duplicates.
    pub(crate) carriers: Vec<Node>,
    /// Who acts in a correction. For a result it is the officials, whose entry counts by itself.
    pub(crate) actor: Actor,
    pub(crate) play: Play,
    /// The state just before it, without its carriers.
    pub(crate) before: Snapshot,
}

/// What would take the place of a [`PastAction`].
pub(crate) struct Substitute {
    pub(crate) replacement: Replacement,
    pub(crate) description: Description,
    /// Every change that it would make at that moment.
    pub(crate) effects: Vec<String>,
}

impl PastAction {
    /// The action that `named` holds, or the result that it helps to carry.
    pub(crate) fn of(projection: &Projection, named: Node) -> Result<Self> {
        let node = lead(projection, named);
        let (actor, play) = current_play(projection, node).ok_or_else(|| {
            let hint = "only those can be corrected; find one among the results";
            Refusal::new(Code::CannotReplace, "that is not a move or a result", hint)
        })?;
        let carriers = carriers(projection, node);
        let without: HashSet<Node> = carriers.iter().copied().collect();
        Ok(Self {
            node,
            actor: if projection.snapshot.is_about_a_result(play) {
                Actor::Official
            } else {
                actor
            },
            play: play.clone(),
            before: projection.snapshot_after(projection.timeline.position(node), &without)?,
            carriers,
        })
    }

    /// Reads `input` as it would have been read at the time, and tries it there. Any secret in it
    /// is made or opened with `key`.
    pub(crate) fn substitute(
        &self,
        projection: &Projection,
        input: &ActionInput,
        key: &SecretKey,
    ) -> Result<Substitute> {
        let Self { node, actor, ref before, .. } = *self;
        let context = ParseContext { actor, roster: before.roster(), files: &no_files };
        let action = before.game().read(input, &context)?;
        let replacement = replacement(projection, before, node, actor, &action, key)?;
        let play = &replacement.play;
        let has_effect = projection.judgement(node).stands()
            && (!projection.snapshot.is_about_a_result(&self.play)
                || counted(projection, node).is_some());
        if has_effect && play.action == self.play.action {
            let hint = "change what is wrong, or go back if it is right after all";
            return Err(Error::refused("that is what is recorded already", hint));
        }
        Ok(Substitute {
            description: describe_action(before, actor, &play.step, &play.action),
            effects: before.clone().play(projection.graph().id(node), actor, play)?,
            replacement,
        })
    }
}

/// Makes an action ready to take the place of `node`. `before` is the state at that place, and any
/// secret in the action is made or opened with `key`.
pub(crate) fn replacement(
    projection: &Projection,
    before: &Snapshot,
    node: Node,
    actor: Actor,
    action: &[u8],
    key: &SecretKey,
) -> Result<Replacement, Refusal> {
    if let Some((_, old)) = current_play(projection, node) {
        projection.snapshot.game().check_correction(&old.action, action)?;
    }
    let context = before.engine.context(actor, EventId::default(), before.roster());
    // Fresh secrets follow from the heads, and the old action's may have been revealed since.
    let mut signing = before.clone();
    signing.ledger.heads = projection.snapshot.ledger.heads.clone();
    let action = before.game().complete(&context, action, &signing.secrets(key))?;
    let mut play = before.engine.prepare(actor, action, before.roster())?;
    answer_what_was_seen(projection, node, &mut play);
    Ok(Replacement { actor, play })
}

/// Of two identical events, the replacement of `node` has to answer the one that `node` had seen.
fn answer_what_was_seen(projection: &Projection, node: Node, replacement: &mut Play) {
    let graph = projection.graph();
    let is_unseen = |id| graph.find(id).is_some_and(|answered| !graph.saw(node, answered));
    if let Some(Body::Play(original)) = &projection.timeline.entry(node).body
        && replacement.answers.is_some_and(is_unseen)
    {
        replacement.answers = original.answers;
    }
}

/// The action that an event stands for: the first that replaced it, or else its own.
pub(crate) fn current_play(projection: &Projection, node: Node) -> Option<(Actor, &Play)> {
    match (projection.timeline.rulings.replacement(node), &projection.timeline.entry(node).body) {
        (Some((_, [first, ..])), _) => Some((first.actor, &first.play)),
        (_, Some(Body::Play(play))) => Some((projection.graph().envelope(node).actor, play)),
        _ => None,
    }
}

/// The step of the result that the event reports or confirms.
fn result_step(projection: &Projection, node: Node) -> Option<&Step> {
    let (_, play) = current_play(projection, node)?;
    projection.snapshot.is_about_a_result(play).then_some(&play.step)
}

/// The result that counts at the event's step, if the event is a report or confirmation that stands.
fn counted(projection: &Projection, node: Node) -> Option<&CountedResult> {
    let step = result_step(projection, node).filter(|_| projection.judgement(node).stands())?;
    projection.results.iter().rfind(|result| result.step == *step)
}

/// Whether the event reports or confirms a result that counts.
pub(crate) fn is_counted_result(projection: &Projection, node: Node) -> bool {
    counted(projection, node).is_some()
}

/// The event that speaks for `node`: for a result that counts, the one that gave it.
pub(crate) fn lead(projection: &Projection, node: Node) -> Node {
    let counted = counted(projection, node).and_then(|result| result.lead(&projection.timeline));
    let confirmed = || {
        let (_, play) = current_play(projection, node)?;
        let is_confirmation = projection.snapshot.is_confirmation(play);
        projection.graph().find(play.answers.filter(|_| is_confirmation)?)
    };
    counted.or_else(confirmed).unwrap_or(node)
}

/// The other events that carry what `node` holds. A result's may lie on both sides of a seal.
fn carriers(projection: &Projection, node: Node) -> Vec<Node> {
    let Some(step) = result_step(projection, node) else { return projection.same_topic(node) };
    let unvoided = projection.judged().filter(|(entry, judgement)| {
        judgement.verdict != Verdict::Voided && entry.allowed().is_some()
    });
    let others = unvoided.map(|(entry, _)| entry.node).filter(|&other| other != node);
    others.filter(|&other| result_step(projection, other) == Some(step)).collect()
}

/// All the events to void so that what `node` holds no longer counts. A report that does not count
/// yet goes alone.
pub(crate) fn with_carriers(projection: &Projection, node: Node) -> Vec<Node> {
    let others = counted(projection, node).map(|_| carriers(projection, node));
    [node].into_iter().chain(others.unwrap_or_default()).collect()
}

/// Summarises each of `nodes` in the words of the state just before it, in the timeline's order.
pub(crate) fn summaries_in_context(
    projection: &Projection,
    nodes: &[Node],
) -> Result<Vec<EventSummary>> {
    let wanted: HashSet<Node> = nodes.iter().copied().collect();
    let mut summaries = Vec::new();
    projection.walk(|snapshot| {
        let next = projection.timeline.entries.get(snapshot.ledger.events);
        if let Some(next) = next.filter(|next| wanted.contains(&next.node)) {
            summaries.push(EventSummary::against(projection, snapshot, next.node));
        }
    })?;
    Ok(summaries)
}

/// The first event that stands in which the player acts, or whose action holds their id.
pub(crate) fn first_part_of(projection: &Projection, player: PlayerId) -> Option<Node> {
    let standing = projection.judged().filter(|(_, judgement)| judgement.stands());
    let mut entries = standing.map(|(entry, _)| entry);
    let found = entries.find(|entry| {
        let names_player = |play: &Play| memchr::memmem::find(&play.action, &player.0).is_some();
        let mut actions = projection.timeline.actions_of(projection.graph(), entry).into_iter();
        projection.graph().envelope(entry.node).actor == Actor::Player(player)
            || actions.any(|(actor, play)| actor == Actor::Player(player) || names_player(play))
    });
    found.map(|entry| entry.node)
}
