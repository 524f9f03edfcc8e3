//! Forks, disputes and differing reports: with conflicts, what a person has to decide.

use super::{Finding, Kind};
use crate::{
    error::{RulingVerb, SuggestedAction, Suggestion},
    event::{Actor, Body, Play},
    history::{Fork, Node},
    projection::Projection,
    rules::GameFinding,
    text,
};

pub(super) fn findings(projection: &Projection) -> Vec<Finding> {
    let forks = projection.forks.iter().map(|fork| self::fork(projection, fork));
    let disputes =
        projection.timeline.entries.iter().filter_map(|entry| dispute(projection, entry.node));
    forks.chain(differing_reports(projection)).chain(disputes).collect()
}

fn fork(projection: &Projection, fork: &Fork) -> Finding {
    let (graph, rulings) = (projection.graph(), &projection.timeline.rulings);
    let split = fork
        .splits
        .iter()
        .find(|siblings| !Fork::is_ruled(siblings, rulings))
        .unwrap_or(&fork.splits[0]);
    let message = format!(
        "{} (key {}) signed more than one history: {} events have its number {}. Most often a backup was restored, or one key is on two devices",
        projection.roster().describe(fork.device),
        fork.device.short(),
        split.len(),
        graph.event(split[0]).envelope().seq,
    );
    let mut finding =
        Finding::note(projection, Kind::Fork, &fork.splits.concat(), message).open_if(fork.open);
    for id in split.iter().take(2).map(|&node| graph.id(node).short()) {
        finding = finding.remedy(
            format!("keep the history with {id}"),
            Suggestion::ruling(RulingVerb::Uphold, [id]),
        );
    }
    if fork.device != projection.roster().organizer() {
        finding =
            finding.remedy("or stop trusting the key", Suggestion::Revoke(fork.device.short()));
    }
    finding.remedy("save the proof, for anyone to check", Suggestion::SaveProof)
}

fn differing_reports(projection: &Projection) -> impl Iterator<Item = Finding> {
    let (game, roster) = (projection.snapshot.game(), projection.roster());
    projection.snapshot.engine.pending().filter(|(_, tally)| tally.is_disputed()).map(
        move |(step, tally)| {
            let events = tally.claims.values().flat_map(|claim| claim.backers.iter().flatten());
            let mut nodes: Vec<Node> =
                events.filter_map(|&event| projection.graph().find(event)).collect();
            nodes.sort_by_key(|&node| projection.timeline.position(node));
            let sides = text::list(tally.sides.map(|player| roster.name(player)), "and");
            let message = format!(
                "the reports of the result between {sides} ({}) differ, so it does not count",
                game.place(step)
            );
            let finding =
                Finding::note(projection, Kind::DifferingReports, &nodes, message).open_if(true);
            let versions = tally.claims.values().take(3).filter_map(|claim| {
                let (side, events) =
                    claim.backers.iter().enumerate().find(|(_, events)| !events.is_empty())?;
                Some((
                    roster.name(tally.sides[side]),
                    events[0].short(),
                    game.spell(&claim.action, roster)?,
                ))
            });
            versions.fold(finding, |finding, (name, id, words)| {
                finding
                    .remedy(
                        format!("if {name} is right, enter it as an official"),
                        Suggestion::RecordAction(SuggestedAction {
                            player: None,
                            verb: words[0].clone(),
                            arguments: words[1..].to_vec(),
                        }),
                    )
                    .remedy(
                        format!("if {name} is wrong, void that report"),
                        Suggestion::ruling(RulingVerb::Void, [id]),
                    )
            })
        },
    )
}

/// A dispute stays open until a ruling names it, or names its event knowing of it.
fn dispute(projection: &Projection, node: Node) -> Option<Finding> {
    let (graph, rulings) = (projection.graph(), &projection.timeline.rulings);
    let Body::Dispute { event, reason } = projection.timeline.entry(node).allowed()? else {
        return None;
    };
    let disputed = graph.find(*event)?;
    let is_ruled = !rulings.naming(node).is_empty()
        || rulings.naming(disputed).iter().any(|&ruling| graph.saw(ruling, node));
    let objector = projection
        .roster()
        .actor_name(graph.event(node).envelope().actor)
        .unwrap_or("an official".into());
    let message = format!("{objector} disputes {}: {reason}", event.short());
    let mut finding =
        Finding::note(projection, Kind::Dispute, &[disputed, node], message).open_if(!is_ruled);
    let (id, round) = (event.short(), projection.judgement(disputed).round);
    finding = finding.remedy("see what happened", Suggestion::ShowRound(round));
    if let Some(Body::Play(play)) = &projection.timeline.entry(disputed).body {
        let with_fellows =
            [disputed].into_iter().chain(projection.same_topic(disputed).into_iter().take(8));
        let with_fellows: Vec<String> = with_fellows.map(|node| graph.id(node).short()).collect();
        let line = as_it_stands(projection, disputed, graph.event(disputed).envelope().actor, play);
        finding = finding
            .remedy(
                "correct it, by changing this line",
                Suggestion::ruling(RulingVerb::Amend(Some(line)), [id]),
            )
            .remedy("or void it", Suggestion::ruling(RulingVerb::Void, with_fellows));
    }
    Some(finding.remedy(
        "or leave it as it is",
        Suggestion::ruling(RulingVerb::Dismiss, [graph.id(node).short()]),
    ))
}

/// A ruleset's own finding stays open until a ruling names one of its events.
pub(super) fn remark(
    projection: &Projection,
    GameFinding { kind, open, events, message }: GameFinding,
) -> Finding {
    let nodes: Vec<Node> =
        events.iter().filter_map(|&event| projection.graph().find(event)).collect();
    let is_noted = |&node: &Node| {
        // An amendment that leaves the fault in place has not settled it.
        let rulings = &projection.timeline.rulings;
        rulings
            .naming(node)
            .first()
            .is_some_and(|&last| rulings.replacement(node).is_none_or(|(by, _)| by != last))
    };
    let finding = Finding::note(projection, Kind::Game(kind), &nodes, message)
        .open_if(open && !nodes.iter().any(is_noted));
    match events.last() {
        None => finding,
        Some(event) => finding.remedy("see it", Suggestion::ShowEvent(event.short())).remedy(
            "accept it as it stands",
            Suggestion::ruling(RulingVerb::Dismiss, [event.short()]),
        ),
    }
}

fn as_it_stands(projection: &Projection, node: Node, actor: Actor, play: &Play) -> String {
    match projection.timeline.rulings.replacement(node) {
        Some((_, [replacement])) => {
            super::spell(&projection.snapshot, replacement.actor, &replacement.play.action)
        }
        _ => super::spell(&projection.snapshot, actor, &play.action),
    }
}
