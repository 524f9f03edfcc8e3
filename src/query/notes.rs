//! Findings that need no decision: what was set aside, and what officials did.

use std::collections::{BTreeMap, HashSet};

use super::{Finding, FindingKind, current_play, describe};
use crate::{
    error::{Code, Refusal},
    event::{Actor, Body, RosterChange, Ruling},
    history::Node,
    projection::{Projection, Verdict},
    text::{self, count},
};

/// So many of the latest adjustments get a note each. The earlier ones share one.
const MAX_ADJUSTMENTS: usize = 100;

pub(super) fn findings(projection: &Projection) -> Vec<Finding> {
    let mut findings = set_aside(projection);
    for (node, ruling) in projection.timeline.allowed_rulings() {
        findings.extend(self::ruling(projection, node, ruling));
    }
    findings.extend(adjustments(projection));
    findings.extend(on_behalf(projection));
    findings
}

/// The notes about events that were set aside, one for each device and rule. Events in an open
/// conflict are left to its finding.
fn set_aside(projection: &Projection) -> Vec<Finding> {
    let in_conflict: HashSet<&Node> =
        projection.conflicts.iter().flat_map(|conflict| &conflict.nodes).collect();
    let mut groups: BTreeMap<_, (&Refusal, Vec<Node>)> = BTreeMap::new();
    for (entry, judgement) in projection.judged() {
        let Some(refusal) = judgement.refusal.as_deref() else { continue };
        if !in_conflict.contains(&entry.node) {
            let key = (refusal.code.as_str(), projection.graph().envelope(entry.node).device);
            let (_, nodes) = groups.entry(key).or_insert((refusal, Vec::new()));
            nodes.push(entry.node);
        }
    }
    let note = |((code, device), (refusal, nodes)): ((&str, _), (&Refusal, Vec<Node>))| {
        let kind = match refusal.code {
            Code::Late => FindingKind::Late,
            Code::Revoked => FindingKind::Revoked,
            Code::Unreadable => FindingKind::Unreadable,
            Code::OfficialsOnly | Code::OrganizerOnly | Code::NotYourPlayer => {
                FindingKind::Unauthorised
            }
            _ => FindingKind::Illegal,
        };
        let events = count(nodes.len(), "event");
        let signer = projection.roster().describe(device);
        let message = format!(
            "{events} from {signer} set aside, which implies no fault: {} [{code}]",
            refusal.message
        );
        let actions =
            if nodes.len() == 1 { "something".into() } else { count(nodes.len(), "thing") };
        let does = if nodes.len() == 1 { "does" } else { "do" };
        let on_page =
            format!("{signer} signed {actions} that {does} not count, which implies no fault");
        Finding::note(projection, kind, &nodes, message).on_page(on_page)
    };
    groups.into_iter().map(note).collect()
}

/// The note about a ruling, and another if its author plays in the game that it is about.
fn ruling(projection: &Projection, node: Node, ruling: &Ruling) -> Vec<Finding> {
    let graph = projection.graph();
    let roster = projection.roster();
    let timeline = &projection.timeline;
    let device = graph.envelope(node).device;
    let named: Vec<Node> = ruling.names.iter().filter_map(|(id, _)| graph.find(*id)).collect();
    if let Some(grant) = timeline.grant(graph, node) {
        let [granter, asker] = [grant.granter, grant.asker].map(|player| roster.name(player));
        let message = format!("{granter} let {asker} take an action back");
        return vec![Finding::note(
            projection,
            FindingKind::TakeBack,
            &[node, grant.action],
            message,
        )];
    }
    let earliest = named.iter().map(|&named| timeline.entry(named).epoch).min();
    let earliest = earliest.filter(|&epoch| epoch < timeline.entry(node).epoch);
    let reach = earliest.map(|epoch| format!(", reaching behind seal {epoch}")).unwrap_or_default();
    let voided =
        if projection.judgement(node).verdict == Verdict::Voided { " (since voided)" } else { "" };
    let message = format!(
        "{} ruled on {}{reach}{voided}: {}",
        roster.describe(device),
        count(named.len(), "event"),
        ruling.reason
    );
    let mut findings = vec![Finding::note(
        projection,
        FindingKind::Ruling,
        &[&[node], &named[..]].concat(),
        message,
    )];

    let game = projection.snapshot.game();
    let players = |&named: &Node| {
        let subject = match &timeline.entry(named).body {
            Some(Body::Dispute { event, .. }) => graph.find(*event).unwrap_or(named),
            _ => named,
        };
        timeline.entry(subject).play().map(|play| game.players(&play.step)).unwrap_or_default()
    };
    let players: HashSet<_> = named.iter().flat_map(players).collect();
    let interested = roster.owners(device).filter(|owner| players.contains(&owner.id));
    let interested: Vec<_> = interested.map(|owner| &owner.name).collect();
    if !interested.is_empty() {
        let message =
            format!("{} ruled on a game that they play in", text::list(interested, "and"));
        findings.push(Finding::note(projection, FindingKind::OwnGame, &[node], message));
    }
    findings
}

/// The notes about penalties, disqualifications and adjustments that stand, with their reasons.
fn adjustments(projection: &Projection) -> Vec<Finding> {
    let standing = projection.judged().filter(|(_, judgement)| judgement.stands());
    let is_adjustment = |&node: &Node| {
        current_play(projection, node).is_some_and(|(actor, play)| {
            actor == Actor::Official && projection.snapshot.game().is_adjustment(&play.action)
        })
    };
    let nodes = Vec::from_iter(standing.map(|(entry, _)| entry.node).filter(is_adjustment));
    let (earlier, latest) = nodes.split_at(nodes.len().saturating_sub(MAX_ADJUSTMENTS));
    let note = |nodes: &[Node], message| {
        Finding::note(projection, FindingKind::Adjustment, nodes, message)
    };
    let shared = (!earlier.is_empty()).then(|| {
        note(earlier, format!("officials made {}", count(earlier.len(), "earlier adjustment")))
    });
    let own = latest.iter().map(|&node| {
        let signer = projection.roster().describe(projection.graph().envelope(node).device);
        note(&[node], format!("{signer} entered a penalty, an adjustment or another decision"))
    });
    shared.into_iter().chain(own).collect()
}

/// The notes about what officials signed for players who had a device of their own by then.
fn on_behalf(projection: &Projection) -> Vec<Finding> {
    let roster = projection.roster();
    let mut groups: BTreeMap<_, Vec<Node>> = BTreeMap::new();
    let mut with_device = HashSet::new();
    for entry in &projection.timeline.entries {
        if let Some(Body::Roster(RosterChange::Add { player, device: Some(_), .. })) =
            entry.allowed()
        {
            with_device.insert(*player);
        }
        let envelope = projection.graph().envelope(entry.node);
        if let Actor::Player(player) = envelope.actor
            && describe::is_on_behalf(projection, entry.node)
            && with_device.contains(&player)
        {
            groups.entry((player, envelope.device)).or_default().push(entry.node);
        }
    }
    let note = |((player, device), nodes): (_, Vec<Node>)| {
        let signer = roster.describe(device);
        let events = count(nodes.len(), "event");
        let message =
            format!("{signer} signed {events} for {}, who has a device", roster.name(player));
        Finding::note(projection, FindingKind::OnBehalf, &nodes, message)
    };
    groups.into_iter().map(note).collect()
}
