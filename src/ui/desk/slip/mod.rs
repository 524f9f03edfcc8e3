//! A tournament's slips, entered from the keyboard: table, Enter, score, Enter, score, Enter.

mod enter;
mod fields;

use std::collections::BTreeMap;

#[cfg(not(target_arch = "wasm32"))]
pub(super) use enter::correction_address;
pub(super) use enter::enter;
pub(super) use fields::PastSlip;
use maud::{Markup, html};

use super::{
    field::{FormField, Input},
    flash::FlashContent,
    form::{Form, PageContext},
    offers,
    request::address,
    visit::Visit,
};
use crate::{
    event::{Actor, Step},
    projection::Tally,
    query,
    rules::{Verb, competition::TableState},
    text::{self, count},
    ui::{description, pending},
};

/// How many tables' reports of one kind are shown whole. Each takes a trial of its result to draw.
const MAX_REPORTS: usize = 3;

/// This round's tables, if this device enters their slips.
fn tables(visit: &Visit) -> Vec<TableState> {
    let game = visit.snapshot.game();
    match game.competition() {
        Some(competition) if visit.may_act(Actor::Official) && !game.is_over() => {
            competition.pairings(competition.round_count(), visit.snapshot.roster())
        }
        _ => Vec::new(),
    }
}

pub(super) fn is_wanted(visit: &Visit) -> bool {
    !tables(visit).is_empty()
}

/// The verb whose form the slip takes the place of, if it is wanted.
pub(super) fn replaced_verb(visit: &Visit) -> Option<Verb> {
    let competition = visit.snapshot.game().competition();
    competition.filter(|_| is_wanted(visit)).map(|competition| competition.slip_verb())
}

/// The tables with a report that does not count yet, each with its step and its reports.
pub(super) fn reported_tables<'a>(
    visit: &'a Visit,
) -> impl Iterator<Item = (usize, &'a Step, &'a Tally)> {
    let competition = visit.snapshot.game().competition();
    let pending = visit.snapshot.engine.pending();
    pending.filter_map(move |(step, tally)| Some((competition?.table_at(step)?, step, tally)))
}

/// The table that the page's address asks for.
fn asked_table(context: &PageContext) -> Option<usize> {
    context.query.text("table").parse().ok()
}

/// The waiting results that `is_meant` picks: those of the table that is asked for, or else the
/// first few.
fn shown_reports<'a>(
    visit: &'a Visit,
    context: &PageContext,
    is_meant: fn(&Tally) -> bool,
) -> Vec<(&'a Step, &'a Tally)> {
    let competition = visit.snapshot.game().competition();
    let asked = asked_table(context);
    let is_asked_for =
        |step| asked.is_none() || competition.and_then(|one| one.table_at(step)) == asked;
    let pending = visit.snapshot.engine.pending();
    pending
        .filter(|&(step, tally)| is_meant(tally) && is_asked_for(step))
        .take(MAX_REPORTS)
        .collect()
}

/// The tables whose players disagree, if this device is to decide between them.
pub(super) fn disputes(visit: &Visit, context: &PageContext) -> Markup {
    if !is_wanted(visit) {
        return html! {};
    }
    let disputed = shown_reports(visit, context, Tally::is_disputed);
    html! {
        div #disputes.stack data-live data-steady hidden[disputed.is_empty()] {
            @for (step, tally) in disputed { section.card.disputed { (reports(visit, step, tally, context)) } }
        }
    }
}

pub(super) fn entry(visit: &Visit, context: &PageContext) -> Markup {
    let tables = tables(visit);
    let Some(round) = tables.first().map(|table| table.round) else { return html! {} };
    let games = || tables.iter().filter(|table| table.players.len() == 2);
    let open: Vec<_> = games().filter(|table| !table.has_result()).collect();
    let seats: serde_json::Map<_, _> =
        games().map(|table| (table.table.to_string(), table.players.clone().into())).collect();
    let first = asked_table(context).or(open.first().map(|table| table.table));
    let table = FormField::new("table", "Table", Input::Number)
        .required()
        .value(first.map(|table| table.to_string()).unwrap_or_default());
    let is_questioned = matches!(
        context.flash_content(),
        Some(FlashContent::Refused(error)) if error.field.as_deref() == Some(enter::SURE)
    );
    // The page's script puts in the names, once it knows the table.
    let form = Form::new("slip", "Enter the slip and sign")
        .hide(enter::SEATING, enter::seating(&tables))
        .ask([table])
        .ask(fields::fields(["Listed first", "Listed second"]))
        .ask(
            is_questioned
                .then(|| FormField::new(enter::SURE, "The slip is right as it is", Input::Switch)),
        )
        .beside_button(html! { output.slip-reading {} });
    html! {
        section #slip.card.stack.tight data-round=(round) data-endings=(fields::endings())
            data-seats=(serde_json::Value::from(seats)) {
            h3 #slips-to-come data-live {
                span data-open-tables=(Vec::from_iter(open.iter().map(|table| table.table.to_string())).join(" ")) {}
                "Round " (round) ": "
                @if open.is_empty() { "every slip is in" } @else { (count(open.len(), "slip")) " to come" }
            }
            @if !open.is_empty() || context.typed("slip").is_some() { (form.draw(context)) }
            (still_to_come(visit, context, &open))
            p.small {
                a href="results?only=results" { "Correct a slip" } " of this round or an earlier one. "
                "Print the " a href="pairings" { "pairings" } " or " a href="slips" { "blank slips" } ", or "
                a href="import" { "import results" } "."
            }
        }
    }
}

/// The reports that wait for an opponent, and the tables that have no result.
fn still_to_come(visit: &Visit, context: &PageContext, open: &[&TableState]) -> Markup {
    let unconfirmed = shown_reports(visit, context, |tally| !tally.is_disputed());
    let reported: BTreeMap<_, _> =
        reported_tables(visit).map(|(table, _, tally)| (table, tally)).collect();
    let is_listed = open.len() > 1;
    html! {
        div #still-to-come.stack.tight data-live data-steady hidden[unconfirmed.is_empty() && !is_listed] {
            @for (step, tally) in unconfirmed { (reports(visit, step, tally, context)) }
            @if is_listed {
                details.extras {
                    summary { "Tables still to come" @if !reported.is_empty() { " (" (reported.len()) " with a report)" } }
                    ul {
                        @for table in open {
                            li {
                                "Table " (table.table) ": " (table.players.join(" and "))
                                @if let Some(tally) = reported.get(&table.table) {
                                    " " a href=(address("", &[("table", &table.table.to_string())])) {
                                        @if tally.is_disputed() { "reports differ" } @else { "not confirmed" }
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The players' reports of one result, each with a button that makes it count as an official's entry.
fn reports(visit: &Visit, step: &Step, tally: &Tally, context: &PageContext) -> Markup {
    let snapshot = &visit.snapshot;
    let roster = snapshot.roster();
    html! {
        div.reports.stack.tight {
            @let place = text::place(&snapshot.game().place(step));
            @if tally.is_disputed() { h3.capitalised { (place) ": which report is right?" } }
            @else { h4.capitalised { (place) ": not confirmed yet" } }
            @for claim in tally.claims.values() {
                @let backers = tally.sides.iter().zip(&claim.backers).filter(|(_, events)| !events.is_empty());
                @let backers = text::list(backers.map(|(&player, _)| roster.name(player)), "and");
                div.quoted {
                    (description::whole(&query::describe_action(snapshot, Actor::Official, step, &claim.action)))
                    (pending::outcome(snapshot, &claim.action))
                    (offers::sign_button(&claim.action, None, html! { "Accept " (backers) "'s report" }, context))
                }
            }
        }
    }
}
