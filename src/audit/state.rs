//! The state, and what can be done in it.

use schemars::JsonSchema;
use serde::Serialize;

use super::spell;
use crate::{
    event::{Actor, DeviceKey, Digest, EventId},
    projection::{SealMark, Tip},
    rules::{Luck, Section},
    text::{self, Name},
};

/// The output of `state`.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct StateReport {
    pub(crate) campaign: EventId,
    pub(crate) title: Name,
    pub(crate) rules: Name,
    /// Equal exactly when two replicas hold the same events and outcome.
    pub(crate) digest: Digest,
    pub(crate) events: usize,
    pub(crate) sealed: SealMark,
    /// How many events no seal covers.
    pub(crate) provisional: usize,
    /// A conflict or a fork is open.
    pub(crate) contested: bool,
    /// How many are open.
    pub(crate) conflicts: usize,
    /// How many are open.
    pub(crate) forks: usize,
    /// Whose turn it is and what for, or who won. For people: the wording may change.
    pub(crate) headline: String,
    /// Results that are reported and do not count yet.
    pub(crate) pending: Vec<Pending>,
    /// Described by the ruleset's own schema.
    pub(crate) game: serde_json::Value,
    #[serde(skip)]
    pub(crate) sections: Vec<Section>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Pending {
    pub(crate) place: String,
    /// The reports differ, so an official has to enter it.
    pub(crate) disputed: bool,
    /// Each as a script's line.
    pub(crate) reports: Vec<String>,
    /// The players who have yet to report or confirm.
    pub(crate) waiting_for: Vec<String>,
}

impl StateReport {
    pub(crate) fn of(tip: &Tip) -> Self {
        let (standing, view) = (&tip.standing, tip.table.game().view(tip.roster()));
        Self {
            campaign: standing.campaign,
            title: standing.title.clone(),
            rules: standing.rules.clone(),
            digest: tip.digest(),
            events: standing.events,
            sealed: standing.seal.clone(),
            provisional: standing.events - standing.seal.events,
            contested: tip.is_contested(),
            conflicts: standing.conflicts,
            forks: standing.forks,
            headline: view.headline,
            pending: pending(tip),
            game: view.json,
            sections: view.sections,
        }
    }
}

pub(crate) fn pending(tip: &Tip) -> Vec<Pending> {
    let results = tip.table.pending().map(|(step, tally)| {
        let mut reports = Vec::new();
        let mut waiting_for = Vec::new();
        for (side, &player) in tally.sides.iter().enumerate() {
            let claims: Vec<_> =
                tally.claims.values().filter(|claim| !claim.backers[side].is_empty()).collect();
            waiting_for.extend(claims.is_empty().then(|| tip.roster().name(player)));
            reports.extend(
                claims.into_iter().map(|claim| spell(tip, Actor::Player(player), &claim.action)),
            );
        }
        Pending {
            place: tip.table.game().place(step),
            disputed: tally.is_disputed(),
            reports,
            waiting_for,
        }
    });
    results.collect()
}

/// The output of `next`.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Next {
    pub(crate) headline: String,
    pub(crate) pending: Vec<Pending>,
    pub(crate) options: Vec<Choice>,
    /// Commands other than actions that would move things on.
    pub(crate) advice: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Choice {
    /// Null for an official's own action.
    pub(crate) actor: Option<String>,
    /// As a script's line.
    pub(crate) action: String,
    /// As a command for a POSIX shell.
    pub(crate) command: String,
    pub(crate) note: String,
    /// Whether this device may record it.
    pub(crate) here: bool,
}

impl Next {
    /// `warlog` is how commands start, such as `warlog -C game`.
    pub(crate) fn of(tip: &Tip, device: Option<DeviceKey>, warlog: &str) -> Self {
        let (roster, game) = (tip.roster(), tip.table.game());
        let players = roster.people().iter().map(|person| Actor::Player(person.id));
        let mut options = Vec::new();
        for actor in players.chain([Actor::Official]) {
            let name = roster.actor_name(actor);
            let speaker = name
                .as_ref()
                .map(|name| format!(" --as {}", text::quote(name)))
                .unwrap_or_default();
            let here = device.is_some_and(|device| {
                roster.revocation(device).is_none() && roster.check_may_act(device, actor).is_ok()
            });
            for offer in tip.table.options(actor, roster, &mut Luck::default()) {
                let words = text::join(&game.spell(&offer.action, roster).unwrap_or_default());
                let (action, command) =
                    (spell(tip, actor, &offer.action), format!("{warlog} record{speaker} {words}"));
                options.push(Choice {
                    actor: name.clone(),
                    action,
                    command,
                    note: offer.note,
                    here,
                });
            }
        }
        let mut advice = Vec::new();
        if game.round() == 0 && roster.people().len() < game.cast() {
            advice.push(format!("the organizer adds each player: {warlog} roster add NAME"));
        }
        advice.extend(
            game.advice(roster)
                .into_iter()
                .map(|tip| format!("{}: {warlog} {}", tip.note, tip.action)),
        );
        if tip.is_contested() {
            advice.push(format!("the state is contested; see why: {warlog} audit"));
        }
        Self { headline: game.view(roster).headline, pending: pending(tip), options, advice }
    }
}
