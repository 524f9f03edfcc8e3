//! Events in words.

use schemars::JsonSchema;
use serde::Serialize;

use super::{describe_node, describe_play};
use crate::{
    error::Refusal,
    event::{Actor, Body, Disposition, Envelope, EventId, Replacement, RosterChange, Ruling},
    history::Node,
    projection::{Projection, Snapshot, Verdict},
    rules::Description,
    text::{self, Line, quote},
};

/// An event at a glance.
#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "Brief")]
pub(crate) struct EventSummary {
    pub(crate) id: EventId,
    /// For a game action, its line in a script.
    pub(crate) action: String,
    /// The event in words, for a page.
    #[serde(skip)]
    pub(crate) description: Description,
    pub(crate) verdict: Verdict,
    /// Why it is set aside, or why what replaced it does not all apply.
    pub(crate) refusal: Option<Refusal>,
    /// The device that signed it, such as "alice's device".
    pub(crate) signer: String,
    /// Whether an official signed it for a player.
    pub(crate) on_behalf: bool,
    /// The ruling that voided or amended it.
    pub(crate) ruled_by: Option<EventId>,
    /// The actions that took its place.
    pub(crate) replaced_by: Vec<String>,
    /// Those actions in words, for a page.
    #[serde(skip)]
    pub(crate) replacements: Vec<Description>,
}

impl EventSummary {
    pub(crate) fn of(projection: &Projection, node: Node) -> Self {
        Self::against(projection, &projection.snapshot, node)
    }

    /// A summary whose words are made from `snapshot`, which is best the state before the event.
    pub(crate) fn against(projection: &Projection, snapshot: &Snapshot, node: Node) -> Self {
        let (_, replacements) = projection.timeline.rulings.replacement(node).unzip();
        let describe = |new: &Replacement| describe_play(snapshot, new.actor, &new.play);
        Self {
            description: describe_node(projection, snapshot, node),
            replacements: replacements.unwrap_or_default().iter().map(describe).collect(),
            ..Self::for_terminal(projection, node)
        }
    }

    /// A summary without the words for a page, which a long log should not wait for.
    pub(crate) fn for_terminal(projection: &Projection, node: Node) -> Self {
        let judgement = projection.judgement(node);
        let (ruling, replacements) = projection.timeline.rulings.replacement(node).unzip();
        Self {
            id: projection.graph().id(node),
            action: action(projection, node),
            description: Description::default(),
            replacements: Vec::new(),
            verdict: judgement.verdict,
            refusal: judgement.refusal.as_deref().cloned(),
            signer: projection.roster().describe(projection.graph().envelope(node).device),
            on_behalf: is_on_behalf(projection, node),
            ruled_by: ruling.map(|ruling| projection.graph().id(ruling)),
            replaced_by: replacement_lines(&projection.snapshot, replacements.unwrap_or_default()),
        }
    }
}

/// Whether an official signed the event for a player.
pub(super) fn is_on_behalf(projection: &Projection, node: Node) -> bool {
    let Envelope { actor, device, .. } = *projection.graph().envelope(node);
    projection.timeline.entry(node).allowed().is_some()
        && actor != Actor::Official
        && !projection.roster().is_device_of(device, actor)
}

/// A game action as a line of a script.
pub(crate) fn script_line(snapshot: &Snapshot, actor: Actor, action: &[u8]) -> String {
    match snapshot.game().write(action, snapshot.roster()) {
        Some(input) => {
            Line { speaker: snapshot.roster().actor_name(actor), words: input.words() }.to_string()
        }
        None => "(an unreadable action)".into(),
    }
}

fn replacement_lines(snapshot: &Snapshot, replacements: &[Replacement]) -> Vec<String> {
    replacements.iter().map(|new| script_line(snapshot, new.actor, &new.play.action)).collect()
}

/// Any event as one line of the log.
fn action(projection: &Projection, node: Node) -> String {
    let roster = projection.roster();
    let Envelope { actor, device: signer, .. } = *projection.graph().envelope(node);
    match &projection.timeline.entry(node).body {
        None => "(unreadable)".into(),
        Some(Body::Play(play)) => script_line(&projection.snapshot, actor, &play.action),
        Some(Body::Genesis(genesis)) => {
            format!("init {} --rules {}", quote(&genesis.title), quote(&genesis.rules))
        }
        Some(Body::Roster(RosterChange::Add { name, device, judge, .. })) => {
            let key = device.map(|device| format!(" --key {}", device.short())).unwrap_or_default();
            format!("roster add {}{key}{}", quote(name), if *judge { " --judge" } else { "" })
        }
        Some(Body::Roster(RosterChange::Rename { player, name })) => {
            let old_name = name_before(projection, node).unwrap_or(roster.name(*player));
            format!("roster rename {} {}", quote(&old_name), quote(name))
        }
        Some(Body::Roster(RosterChange::Revoke { device })) => {
            format!("roster revoke {}", device.short())
        }
        Some(Body::Roster(RosterChange::Remove { player })) => {
            format!("roster remove {}", quote(&roster.name(*player)))
        }
        Some(Body::Retraction(play)) => {
            let report = script_line(&projection.snapshot, Actor::Official, &play.action);
            format!(
                "{} withdraws: {report}",
                roster.actor_name(actor).unwrap_or("an official".into())
            )
        }
        Some(Body::Seal(seal)) => {
            let mut line = String::from("seal");
            if seal.organizer != signer {
                line += &format!(" --hand-over {}", seal.organizer.short());
            }
            if is_upgrade(projection, node) {
                line += " --upgrade";
            }
            line
        }
        Some(Body::Dispute { event, reason }) => {
            let words = ["dispute", &event.short(), "--reason", reason].map(String::from).to_vec();
            Line { speaker: roster.actor_name(actor), words }.to_string()
        }
        Some(Body::Ruling(ruling)) => {
            format!("rule: {}, because {}", describe_dispositions(ruling), quote(&ruling.reason))
        }
        Some(Body::Link) => "(joins branches)".into(),
    }
}

/// Whether the event is a seal that moves the rules on to a newer version.
pub(super) fn is_upgrade(projection: &Projection, node: Node) -> bool {
    let entry = projection.timeline.entry(node);
    let Some(Body::Seal(seal)) = &entry.body else { return false };
    let earlier = &projection.history.seals()[..entry.epoch];
    earlier.iter().rev().all(|earlier| earlier.rules_version < seal.rules_version)
}

/// The name that the rename at `node` replaced.
pub(super) fn name_before(projection: &Projection, node: Node) -> Option<String> {
    let (before, after) = projection.timeline.entries.split_at(projection.timeline.position(node));
    let Some(Body::Roster(RosterChange::Rename { player: renamed, .. })) = &after[0].body else {
        return None;
    };
    before.iter().rev().find_map(|entry| match entry.allowed()? {
        Body::Roster(
            RosterChange::Add { player, name, .. } | RosterChange::Rename { player, name },
        ) if player == renamed => Some(name.to_string()),
        _ => None,
    })
}

fn describe_dispositions(ruling: &Ruling) -> String {
    let [mut amended, mut voided, mut settled]: [Vec<String>; 3] = Default::default();
    for (event, disposition) in &ruling.names {
        let events = match disposition {
            Disposition::Noted => &mut settled,
            Disposition::Replaced(replacements) if replacements.is_empty() => &mut voided,
            Disposition::Replaced(_) => &mut amended,
        };
        events.push(event.short());
    }
    let clauses = [("amend", amended), ("void", voided), ("settle", settled)].into_iter();
    let clauses = clauses.filter(|(_, events)| !events.is_empty());
    let clauses = clauses.map(|(verb, events)| format!("{verb} {}", text::list(events, "and")));
    clauses.collect::<Vec<_>>().join("; ")
}

/// A claimed time, in UTC so that every device prints the same.
pub(super) fn format_time(seconds: i64) -> String {
    jiff::Timestamp::from_second(seconds)
        .map_or_else(|_| format!("{seconds} (Unix time)"), |time| time.to_string())
}
