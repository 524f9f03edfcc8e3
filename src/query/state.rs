//! The state, and what can be done in it.

use schemars::JsonSchema;
use serde::Serialize;

use super::spell;
use crate::{
    event::{Actor, DeviceKey, Digest, EventId},
    projection::{SealInfo, Snapshot},
    rules::{Sampler, Section},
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
    pub(crate) sealed: SealInfo,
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
    pub(crate) fn of(snapshot: &Snapshot) -> Self {
        let (ledger_state, view) =
            (&snapshot.ledger, snapshot.engine.game().view(snapshot.roster()));
        Self {
            campaign: ledger_state.campaign,
            title: ledger_state.title.clone(),
            rules: ledger_state.rules.clone(),
            digest: snapshot.digest(),
            events: ledger_state.events,
            sealed: ledger_state.seal.clone(),
            provisional: ledger_state.events - ledger_state.seal.events,
            contested: snapshot.is_contested(),
            conflicts: ledger_state.conflicts,
            forks: ledger_state.forks,
            headline: view.headline,
            pending: pending(snapshot),
            game: view.json,
            sections: view.sections,
        }
    }
}

pub(crate) fn pending(snapshot: &Snapshot) -> Vec<Pending> {
    let results = snapshot.engine.pending().map(|(step, tally)| {
        let mut reports = Vec::new();
        let mut waiting_for = Vec::new();
        for (side, &player) in tally.sides.iter().enumerate() {
            let claims: Vec<_> =
                tally.claims.values().filter(|claim| !claim.backers[side].is_empty()).collect();
            waiting_for.extend(claims.is_empty().then(|| snapshot.roster().name(player)));
            reports.extend(
                claims
                    .into_iter()
                    .map(|claim| spell(snapshot, Actor::Player(player), &claim.action)),
            );
        }
        Pending {
            place: snapshot.engine.game().place(step),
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
    pub(crate) fn of(snapshot: &Snapshot, device: Option<DeviceKey>, warlog: &str) -> Self {
        let (roster, game) = (snapshot.roster(), snapshot.engine.game());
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
            for offer in snapshot.engine.options(actor, roster, &mut Sampler::default()) {
                let words = text::join(&game.spell(&offer.action, roster).unwrap_or_default());
                let (action, command) = (
                    spell(snapshot, actor, &offer.action),
                    format!("{warlog} record{speaker} {words}"),
                );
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
        if game.round() == 0 && roster.people().len() < game.player_count() {
            advice.push(format!("the organizer adds each player: {warlog} roster add NAME"));
        }
        advice.extend(
            game.suggestions(roster)
                .into_iter()
                .map(|snapshot| format!("{}: {warlog} {}", snapshot.note, snapshot.action)),
        );
        if snapshot.is_contested() {
            advice.push(format!("the state is contested; see why: {warlog} audit"));
        }
        Self { headline: game.view(roster).headline, pending: pending(snapshot), options, advice }
    }
}
