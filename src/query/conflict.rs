//! Findings about conflicts, with their sides next to each other.

use std::collections::{BTreeSet, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Diff, EventSummary, Finding, FindingKind, log::sightings};
use crate::{
    error::{Result, RulingVerb, Suggestion},
    history::Node,
    projection::{Conflict, Projection, Snapshot},
    rules::ActionKind,
    text,
};

/// How many sides of a conflict are shown. A preview of each costs a replay.
const MAX_SIDES: usize = 3;
/// How many conflicts get a preview.
const MAX_PREVIEWED: usize = 10;
/// A conflict's preview counts as the log's length, and previews stop at this total.
const PREVIEWED_EVENTS: usize = 100_000;
/// How many events a suggested ruling may name. Nobody would paste a longer one.
const MAX_NAMED: usize = 12;

const LATE_REPORT: &str = ". A report or confirmation arrived after its table had a result and the \
    round was closed. Keep what closed the round. Then compare that table's result with what its \
    players signed, and correct it if it is wrong";

/// One side of a conflict.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Side")]
pub(crate) struct ConflictSide {
    /// The event at which it parts from the other sides.
    pub(crate) first: EventSummary,
    /// How many of the conflict's later events had seen it.
    pub(crate) built_on: usize,
    /// The devices that had seen it before they saw any other side.
    pub(crate) seen_first_by: Vec<String>,
    /// The state if it were upheld, as far as that differs between the sides.
    pub(crate) if_upheld: Vec<Fact>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Fact {
    pub(crate) what: String,
    pub(crate) value: Option<String>,
}

impl ConflictSide {
    /// Compares the sides in labelled rows, with a column for each side.
    pub(crate) fn compare(sides: &[Self]) -> Vec<Vec<String>> {
        let row = |label: &str, cell: &dyn Fn(&ConflictSide) -> String| {
            [label.to_owned()].into_iter().chain(sides.iter().map(cell)).collect::<Vec<_>>()
        };
        let mut rows = vec![
            row("side", &|side| side.first.id.short()),
            row("signed by", &|side| side.first.signer.clone()),
            row("seen first by", &|side| {
                if side.seen_first_by.is_empty() {
                    "nobody else".into()
                } else {
                    text::list(&side.seen_first_by, "and")
                }
            }),
            row("built on by", &|side| text::count(side.built_on, "later action")),
        ];
        for (index, fact) in sides.iter().take(1).flat_map(|side| &side.if_upheld).enumerate() {
            let value = |side: &ConflictSide| {
                side.if_upheld.get(index).and_then(|fact| fact.value.clone()).unwrap_or("-".into())
            };
            rows.push(row(&format!("if upheld: {}", fact.what), &value));
        }
        rows
    }
}

pub(super) fn findings(projection: &Projection) -> Result<Vec<Finding>> {
    let previewed = (PREVIEWED_EVENTS / projection.graph().len()).clamp(1, MAX_PREVIEWED);
    let conflicts = projection.conflicts.iter().enumerate();
    conflicts.map(|(index, conflict)| finding(projection, conflict, index < previewed)).collect()
}

/// Whether players' reports clash with nothing but what an official did once the results were in.
fn is_late_report(projection: &Projection, nodes: &[Node]) -> bool {
    let game = projection.snapshot.game();
    let play = |node: Node| projection.timeline.entry(node).play();
    let closes_round = |&node: &Node| play(node).is_some_and(|play| game.needs_seal(&play.action));
    let is_report = |&node: &Node| {
        let kind = play(node).and_then(|play| game.kind(&play.action).ok());
        matches!(kind, Some(ActionKind::Report | ActionKind::Confirm))
    };
    nodes.iter().filter(|node| closes_round(node)).count() == 1
        && nodes.iter().all(|node| closes_round(node) || is_report(node))
}

fn finding(projection: &Projection, conflict: &Conflict, with_preview: bool) -> Result<Finding> {
    let graph = projection.graph();
    let nodes = &conflict.nodes;
    let first_events = first_events(projection, nodes);
    let signers: BTreeSet<_> = nodes.iter().map(|&node| graph.envelope(node).device).collect();
    let in_words = signers.iter().map(|&device| projection.roster().device_in_words(device));
    let page_message = format!(
        "{} recorded these without seeing each other's, and they cannot all stand as they are",
        text::list(in_words, "and")
    );
    let signers =
        text::list(signers.into_iter().map(|device| projection.roster().describe(device)), "and");
    let is_play = projection.timeline.entry(nodes[0]).play().is_some();
    let what = if is_play { "actions" } else { "rulings" };
    let message = format!(
        "{} {what} from {signers} clash: they were signed without sight of each other, and their order matters",
        nodes.len()
    );
    let advice = if is_late_report(projection, nodes) { LATE_REPORT } else { "" };
    let mut finding = Finding::note(projection, FindingKind::Conflict, nodes, message + advice)
        .open_if(true)
        .on_page(page_message + advice);
    let mut previews =
        if with_preview && is_play { previews(projection, &first_events)? } else { Vec::new() }
            .into_iter();
    for &first in &first_events {
        finding.sides.push(ConflictSide {
            first: EventSummary::of(projection, first),
            built_on: nodes.iter().filter(|&&node| node != first && graph.saw(node, first)).count(),
            seen_first_by: seen_first_by(projection, first, &first_events),
            if_upheld: previews.next().unwrap_or_default(),
        });
        let id = graph.id(first).short();
        finding = if !with_preview || projection.would_stand_alone(first)? {
            finding.remedy(
                format!("keep {id}, and void what clashes with it"),
                Suggestion::ruling(RulingVerb::Uphold, [id]),
            )
        } else {
            finding.remedy(
                format!("void {id}, which would not count even if it were kept"),
                Suggestion::ruling(RulingVerb::Void, [id]),
            )
        };
    }
    if is_play {
        finding = finding.remedy(
            "or keep one, and enter the others again after it",
            Suggestion::ruling(RulingVerb::UpholdKeepingRivals, []),
        );
    }
    if nodes.len() <= MAX_NAMED {
        let ids: Vec<_> = nodes.iter().map(|&node| graph.id(node).short()).collect();
        finding = finding.remedy(
            "or leave every verdict as it is",
            Suggestion::ruling(RulingVerb::Dismiss, ids),
        );
    }
    Ok(finding)
}

/// The first event of each side: the first few events that had seen no earlier side.
fn first_events(projection: &Projection, nodes: &[Node]) -> Vec<Node> {
    let graph = projection.graph();
    let content = |node| (graph.envelope(node).actor, &graph.envelope(node).body);
    let mut first_events: Vec<Node> = Vec::new();
    for &node in nodes {
        let is_new = |&first: &Node| !graph.saw(node, first) && content(node) != content(first);
        if first_events.len() < MAX_SIDES && first_events.iter().all(is_new) {
            first_events.push(node);
        }
    }
    first_events
}

fn seen_first_by(projection: &Projection, first: Node, first_events: &[Node]) -> Vec<String> {
    let graph = projection.graph();
    let saw_only_it = |event| {
        graph.find(event).is_some_and(|node| {
            first_events.iter().all(|&other| other == first || !graph.saw(node, other))
        })
    };
    let sightings = sightings(projection, first).into_iter();
    sightings.filter(|seen| saw_only_it(seen.event)).map(|seen| seen.signer).collect()
}

/// For each side, the facts that would hold if it were upheld, as far as the sides differ.
fn previews(projection: &Projection, first_events: &[Node]) -> Result<Vec<Vec<Fact>>> {
    let upheld = |&first: &Node| {
        let voided: HashSet<Node> = projection.rivals(first).into_iter().collect();
        projection.snapshot_after(projection.graph().len(), &voided)
    };
    let snapshots: Vec<Snapshot> = first_events.iter().map(upheld).collect::<Result<_>>()?;
    let mut labels: Vec<String> = Vec::new();
    for difference in
        snapshots.windows(2).flat_map(|pair| Diff::between(&pair[0], &pair[1]).changes)
    {
        if !labels.contains(&difference.what) {
            labels.push(difference.what);
        }
    }
    let facts = |snapshot: &Snapshot| {
        let facts = snapshot.game().view(snapshot.roster()).facts;
        let value = |label: &String| {
            facts.iter().find(|(what, _)| what == label).map(|(_, value)| value.clone())
        };
        labels.iter().map(|what| Fact { what: what.clone(), value: value(what) }).collect()
    };
    Ok(snapshots.iter().map(facts).collect())
}
