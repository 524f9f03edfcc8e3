//! A conflict's sides, next to each other.

use std::collections::{BTreeSet, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Diff, EventSummary, Finding, Kind, log::sightings};
use crate::{
    error::{Result, RulingVerb, Suggestion},
    event::Body,
    history::Node,
    projection::{Conflict, Projection, Snapshot},
    text,
};

/// Each side costs a replay, so only so many sides, of so many conflicts, get one.
const MAX_SIDES: usize = 3;
const MAX_PREVIEWED: usize = 10;
/// In a longer log, fewer do.
const PREVIEWED_EVENTS: usize = 100_000;
/// More ids than this make a command that nobody would paste.
const MAX_NAMED: usize = 12;

#[derive(Serialize, JsonSchema)]
pub(crate) struct Side {
    /// Where it parts from the other sides.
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

impl Side {
    /// Labelled rows, with a column for each side.
    pub(crate) fn compare(sides: &[Self]) -> Vec<Vec<String>> {
        let row = |label: &str, cell: &dyn Fn(&Side) -> String| {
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
        for (at, fact) in sides.iter().take(1).flat_map(|side| &side.if_upheld).enumerate() {
            let value = |side: &Side| {
                side.if_upheld.get(at).and_then(|fact| fact.value.clone()).unwrap_or("-".into())
            };
            rows.push(row(&format!("if upheld: {}", fact.what), &value));
        }
        rows
    }
}

pub(super) fn findings(projection: &Projection) -> Result<Vec<Finding>> {
    let previewed = (PREVIEWED_EVENTS / projection.graph().len()).clamp(1, MAX_PREVIEWED);
    let conflicts = projection.conflicts.iter().enumerate();
    conflicts.map(|(at, conflict)| finding(projection, conflict, at < previewed)).collect()
}

fn finding(projection: &Projection, conflict: &Conflict, with_preview: bool) -> Result<Finding> {
    let (graph, nodes) = (projection.graph(), &conflict.nodes);
    let firsts = firsts(projection, nodes);
    let signers: BTreeSet<_> =
        nodes.iter().map(|&node| graph.event(node).envelope().device).collect();
    let signers =
        text::list(signers.into_iter().map(|device| projection.roster().describe(device)), "and");
    let is_play = matches!(projection.timeline.entry(nodes[0]).body, Some(Body::Play(_)));
    let what = if is_play { "actions" } else { "rulings" };
    let message = format!(
        "{} {what} from {signers} clash: they were signed without sight of each other, and their order matters",
        nodes.len()
    );
    let mut finding = Finding::note(projection, Kind::Conflict, nodes, message).open_if(true);
    let mut previews =
        if with_preview && is_play { previews(projection, &firsts)? } else { Vec::new() }
            .into_iter();
    for &first in &firsts {
        finding.sides.push(Side {
            first: EventSummary::of(projection, first),
            built_on: nodes.iter().filter(|&&node| node != first && graph.saw(node, first)).count(),
            seen_first_by: seen_first_by(projection, first, &firsts),
            if_upheld: previews.next().unwrap_or_default(),
        });
        let id = graph.id(first).short();
        finding = finding.remedy(
            format!("keep {id}, and void what clashes with it"),
            Suggestion::ruling(RulingVerb::Uphold, [id]),
        );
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

/// The first few events that had seen no earlier side.
fn firsts(projection: &Projection, nodes: &[Node]) -> Vec<Node> {
    let graph = projection.graph();
    let said = |node| (graph.event(node).envelope().actor, &graph.event(node).envelope().body);
    let mut firsts: Vec<Node> = Vec::new();
    for &node in nodes {
        let is_new = |&first: &Node| !graph.saw(node, first) && said(node) != said(first);
        if firsts.len() < MAX_SIDES && firsts.iter().all(is_new) {
            firsts.push(node);
        }
    }
    firsts
}

fn seen_first_by(projection: &Projection, first: Node, firsts: &[Node]) -> Vec<String> {
    let graph = projection.graph();
    let saw_only_it = |event| {
        graph.find(event).is_some_and(|node| {
            firsts.iter().all(|&other| other == first || !graph.saw(node, other))
        })
    };
    sightings(projection, first)
        .into_iter()
        .filter(|seen| saw_only_it(seen.event))
        .map(|seen| seen.signer)
        .collect()
}

fn previews(projection: &Projection, firsts: &[Node]) -> Result<Vec<Vec<Fact>>> {
    let upheld = |&first: &Node| {
        let voided: HashSet<Node> = projection.rivals(first).into_iter().collect();
        projection.snapshot_after(projection.graph().len(), &voided)
    };
    let tips: Vec<Snapshot> = firsts.iter().map(upheld).collect::<Result<_>>()?;
    let mut labels: Vec<String> = Vec::new();
    for difference in tips.windows(2).flat_map(|pair| Diff::between(&pair[0], &pair[1]).changes) {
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
    Ok(tips.iter().map(facts).collect())
}
