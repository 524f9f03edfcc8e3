//! Findings that need no decision: what was set aside, and what officials did.

use std::collections::{BTreeMap, HashSet};

use super::{Finding, Kind, describe};
use crate::{
    error::{Code, Refusal},
    event::{Actor, Body, Ruling},
    history::Node,
    projection::{Projection, Verdict},
    text::{self, count},
};

pub(super) fn findings(projection: &Projection) -> Vec<Finding> {
    let rulings = projection.timeline.entries.iter().filter_map(|entry| match entry.allowed()? {
        Body::Ruling(ruling) => Some(self::ruling(projection, entry.node, ruling)),
        _ => None,
    });
    set_aside(projection)
        .into_iter()
        .chain(rulings.flatten())
        .chain(on_behalf(projection))
        .collect()
}

/// One note for each device and rule. An open conflict's own finding covers its events.
fn set_aside(projection: &Projection) -> Vec<Finding> {
    let in_conflict: HashSet<&Node> =
        projection.conflicts.iter().flat_map(|conflict| &conflict.nodes).collect();
    let mut groups: BTreeMap<_, (&Refusal, Vec<Node>)> = BTreeMap::new();
    for (entry, judgement) in projection.timeline.entries.iter().zip(&projection.judgements) {
        if let Some(refusal) =
            judgement.refusal.as_deref().filter(|_| !in_conflict.contains(&entry.node))
        {
            let device = projection.graph().event(entry.node).envelope().device;
            groups
                .entry((refusal.code.as_str(), device))
                .or_insert((refusal, Vec::new()))
                .1
                .push(entry.node);
        }
    }
    let note = |((code, device), (refusal, nodes)): ((&str, _), (&Refusal, Vec<Node>))| {
        let kind = match refusal.code {
            Code::Late => Kind::Late,
            Code::Revoked => Kind::Revoked,
            Code::Unreadable => Kind::Unreadable,
            Code::OfficialsOnly | Code::OrganizerOnly | Code::NotYourPlayer => Kind::Unauthorised,
            _ => Kind::Illegal,
        };
        let (events, signer) = (count(nodes.len(), "event"), projection.roster().describe(device));
        let message = format!(
            "{events} from {signer} set aside, which implies no fault: {} [{code}]",
            refusal.message
        );
        Finding::note(projection, kind, &nodes, message)
    };
    groups.into_iter().map(note).collect()
}

fn ruling(projection: &Projection, node: Node, ruling: &Ruling) -> Vec<Finding> {
    let (graph, roster, timeline) = (projection.graph(), projection.roster(), &projection.timeline);
    let device = graph.event(node).envelope().device;
    let named: Vec<Node> = ruling.names.iter().filter_map(|(id, _)| graph.find(*id)).collect();
    let earliest = named
        .iter()
        .map(|&named| timeline.entry(named).epoch)
        .min()
        .filter(|&epoch| epoch < timeline.entry(node).epoch);
    let reach = earliest.map(|epoch| format!(", reaching behind seal {epoch}")).unwrap_or_default();
    let voided =
        if projection.judgement(node).verdict == Verdict::Voided { " (since voided)" } else { "" };
    let message = format!(
        "{} ruled on {}{reach}{voided}: {}",
        roster.describe(device),
        count(named.len(), "event"),
        ruling.reason
    );
    let mut findings =
        vec![Finding::note(projection, Kind::Ruling, &[&[node], &named[..]].concat(), message)];

    let game = projection.snapshot.game();
    let players = |&named: &Node| {
        let subject = match &timeline.entry(named).body {
            Some(Body::Dispute { event, .. }) => graph.find(*event).unwrap_or(named),
            _ => named,
        };
        match &timeline.entry(subject).body {
            Some(Body::Play(play)) => game.players(&play.step),
            _ => Vec::new(),
        }
    };
    let players: HashSet<_> = named.iter().flat_map(players).collect();
    let interested: Vec<_> = roster
        .owners(device)
        .filter(|owner| players.contains(&owner.id))
        .map(|owner| &owner.name)
        .collect();
    if !interested.is_empty() {
        let message =
            format!("{} ruled on a game that they play in", text::list(interested, "and"));
        findings.push(Finding::note(projection, Kind::OwnGame, &[node], message));
    }
    findings
}

/// An official's entries for players who have a device and could have signed themselves.
fn on_behalf(projection: &Projection) -> Vec<Finding> {
    let roster = projection.roster();
    let mut groups: BTreeMap<_, Vec<Node>> = BTreeMap::new();
    for entry in projection
        .timeline
        .entries
        .iter()
        .filter(|entry| describe::is_on_behalf(projection, entry.node))
    {
        let envelope = projection.graph().event(entry.node).envelope();
        if let Actor::Player(player) = envelope.actor
            && roster.person(player).is_some_and(|person| !person.devices.is_empty())
        {
            groups.entry((player, envelope.device)).or_default().push(entry.node);
        }
    }
    let note = |((player, device), nodes): (_, Vec<Node>)| {
        let (signer, events) = (roster.describe(device), count(nodes.len(), "event"));
        Finding::note(
            projection,
            Kind::OnBehalf,
            &nodes,
            format!("{signer} signed {events} for {}, who has a device", roster.name(player)),
        )
    };
    groups.into_iter().map(note).collect()
}
