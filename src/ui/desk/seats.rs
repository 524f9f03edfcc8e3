//! Whose turn it is, and a card of offers for each actor that this device may record for.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::{
    action,
    form::PageContext,
    offers::{self, Group},
    slip,
    visit::Visit,
};
use crate::{
    error::{Result, SuggestedAction, Suggestion},
    event::{Actor, Step},
    projection::Snapshot,
    query,
    rules::competition::{PlayerStatus, TableState},
    text,
};

/// With more people than this, a player's actions are shown only when asked for.
const MAX_SEATS: usize = 8;

/// The actors that have something on offer, with the most urgent first.
pub(super) struct Seats {
    seats: Vec<(Actor, Vec<Group>)>,
    awaited: Vec<Actor>,
}

/// Whom the game waits for. A report waits for the other side, or for an official if it is disputed.
fn awaited(snapshot: &Snapshot) -> Vec<Actor> {
    let mut playing = snapshot.game().waiting_for();
    let mut awaited = Vec::new();
    for (_, tally) in snapshot.engine.pending() {
        let sides = tally.sides.map(Actor::Player);
        playing.retain(|actor| !sides.contains(actor));
        let mut silent = sides.into_iter().filter(|&side| !tally.has_reported(side));
        awaited.push(silent.next().unwrap_or(Actor::Official));
    }
    awaited.extend(playing);
    let mut seen = BTreeSet::new();
    awaited.retain(|&actor| seen.insert(actor));
    awaited
}

impl Seats {
    pub(super) fn of(visit: &Visit, context: &PageContext) -> Result<Self> {
        let snapshot = &visit.snapshot;
        let verbs = snapshot.game().verbs();
        let asked = context.query.get("as").map(|name| visit.actor(Some(name))).transpose()?;
        let is_crowded = snapshot.roster().people().len() > MAX_SEATS || slip::is_wanted(visit);
        let is_shown = |actor| {
            !is_crowded
                || actor == Actor::Official
                || visit.belongs_to(actor)
                || asked == Some(actor)
        };
        let slip_verb = slip::replaced_verb(visit);
        let mut seats = Vec::new();
        for actor in
            query::actors(snapshot).filter(|&actor| is_shown(actor) && visit.may_act(actor))
        {
            let mut groups = offers::groups(snapshot, actor, &verbs);
            groups.retain(|group| actor != Actor::Official || slip_verb != Some(group.verb));
            if !groups.is_empty() {
                seats.push((actor, groups));
            }
        }
        let awaited = awaited(snapshot);
        seats.sort_by_key(|&(actor, _)| {
            let turn = awaited.iter().position(|&other| other == actor);
            (asked != Some(actor), turn.is_none(), !visit.belongs_to(actor), turn)
        });
        Ok(Self { seats, awaited })
    }

    /// Whether the game waits for a player whose own device this is.
    pub(super) fn is_own_turn(&self, visit: &Visit) -> bool {
        self.awaited.iter().any(|&actor| visit.belongs_to(actor))
    }

    /// What the actor's card offers.
    pub(super) fn groups_of(&self, actor: Actor) -> &[Group] {
        let seat = self.seats.iter().find(|(seated, _)| *seated == actor);
        seat.map_or(&[], |(_, groups)| groups)
    }

    /// The steps whose reports the first card shows.
    pub(super) fn confirmed_steps(&self) -> Vec<&Step> {
        let groups = self.seats.iter().take(1).flat_map(|(_, groups)| groups);
        groups.filter_map(Group::confirmed_step).collect()
    }

    /// The first line of the page of a device that is a player's own, or that runs a competition.
    pub(super) fn turn(&self, visit: &Visit) -> Option<String> {
        if let Some(task) = officials_task(visit) {
            return Some(task.into());
        }
        let snapshot = &visit.snapshot;
        let roster = snapshot.roster();
        let own = Vec::from_iter(query::actors(snapshot).filter(|&actor| visit.belongs_to(actor)));
        let &first = own.first().filter(|_| !snapshot.game().is_over())?;
        let due = own.iter().copied().find(|actor| self.awaited.contains(actor));
        let name = |actor| roster.actor_name(actor).unwrap_or_else(|| "an official".into());
        let player = name(due.unwrap_or(first));
        let reported = snapshot.engine.pending().find(|(_, tally)| tally.has_reported(first));
        if let (None, Some((_, tally))) = (due, reported) {
            let mut sides = tally.sides.map(Actor::Player).into_iter();
            return Some(match sides.find(|&side| !tally.has_reported(side)) {
                Some(other) => format!("Waiting for {} to confirm", name(other)),
                None => "Waiting for an official to decide".into(),
            });
        }
        if let Some(competition) = snapshot.game().competition() {
            let tables = competition.pairings(competition.round_count(), roster);
            let table = tables.iter().find(|table| table.players.contains(&player));
            let standings = competition.standings(competition.round_count(), roster);
            let own = standings.iter().find(|standing| standing.name == player);
            let next = match own.map(|standing| standing.status) {
                _ if visit.may_act(Actor::Official) => "Pair the next round once every slip is in",
                Some(PlayerStatus::Dropped) => "You have dropped out, and will not be paired",
                Some(PlayerStatus::Disqualified) => "You are disqualified, and will not be paired",
                Some(PlayerStatus::Playing) => "Waiting for the next pairings",
                None => "Check in with the organizer, to be paired",
            };
            return Some(table.map_or_else(|| next.into(), |table| at_table(table, &player, next)));
        }
        match due {
            Some(_) => Some(format!("Your turn, {player}")),
            None if self.awaited.is_empty() => None,
            None => Some(format!(
                "Waiting for {}",
                text::list(self.awaited.iter().map(|&actor| name(actor)), "and")
            )),
        }
    }

    pub(super) fn draw(&self, visit: &Visit, context: &PageContext) -> Markup {
        let snapshot = &visit.snapshot;
        let returned = context
            .flash()
            .filter(|flash| flash.typed.has("verb"))
            .and_then(|flash| visit.actor(flash.typed.get("as")).ok());
        let advice = advice(visit);
        let has_seat = |actor| self.seats.iter().any(|(seated, _)| *seated == actor);
        let unseated = Vec::from_iter(advice.iter().filter(|(actor, _)| !has_seat(*actor)));
        let unseated = html! { @if !unseated.is_empty() { div.buttons { @for (_, link) in unseated { (link) } } } };
        html! {
            @if self.awaited.is_empty() { (unseated) }
            @for (index, (actor, groups)) in self.seats.iter().enumerate() {
                @let name = snapshot.roster().actor_name(*actor);
                @let is_due = self.awaited.is_empty() || self.awaited.contains(actor);
                @let main = groups.iter().position(Group::can_be_main).filter(|_| is_due);
                details.card.seat data-seat=(name.as_deref().unwrap_or_default())
                    open[index == 0 || returned == Some(*actor)] {
                    summary { h3 { (name.as_deref().unwrap_or("As an official")) } }
                    div.stack.tight {
                        @for (_, link) in advice.iter().filter(|(advised, _)| advised == actor) { (link) }
                        @for (position, group) in groups.iter().enumerate() {
                            (group.draw(snapshot, context, main == Some(position)))
                        }
                    }
                }
            }
            @if !self.awaited.is_empty() { (unseated) }
        }
    }
}

/// A link to each form that the ruleset advises a player to fill in, such as one for a fleet list.
fn advice(visit: &Visit) -> Vec<(Actor, Markup)> {
    let snapshot = &visit.snapshot;
    let link = |suggestion| {
        let Suggestion::RecordAction(SuggestedAction { player: Some(player), verb, .. }) =
            suggestion
        else {
            return None;
        };
        let actor = visit.actor(Some(&player)).ok().filter(|&actor| visit.may_act(actor))?;
        let verb = action::find_verb(snapshot, &verb).ok()?;
        let address = action::form_address(Some(&player), verb.name);
        Some((
            actor,
            html! { a.button href=(address) { strong { (verb.title) } " for " (player) } },
        ))
    };
    let advice = snapshot.game().advice(snapshot.roster()).into_iter();
    advice.filter_map(|advice| link(advice.suggestion)).collect()
}

/// What a competition waits for from this device as an official's.
fn officials_task(visit: &Visit) -> Option<&'static str> {
    let snapshot = &visit.snapshot;
    let game = snapshot.game();
    let competition =
        game.competition().filter(|_| visit.may_act(Actor::Official) && !game.is_over())?;
    if snapshot.engine.pending().any(|(_, tally)| tally.is_disputed()) {
        Some("Two reports differ, and you decide")
    } else if competition.round_count() == 0 {
        Some("Pair the first round once everyone is added")
    } else {
        let task = if competition.is_plan_done() {
            "Make the cut, or finish"
        } else {
            "Pair the next round, or finish"
        };
        game.waiting_for().is_empty().then_some(task)
    }
}

/// A player's part in this round. `next` says what follows their result.
fn at_table(table: &TableState, player: &str, next: &str) -> String {
    match table.players.iter().find(|other| *other != player) {
        None => "You have a bye this round".into(),
        Some(_) if table.has_result() => format!("Your result counts. {next}"),
        Some(opponent) => format!("You play {opponent} at table {}", table.table),
    }
}
