//! How far each table of a tournament's round has come.

use std::collections::HashMap;

use maud::{Markup, html};

use crate::{
    event::Actor,
    projection::Tally,
    rules::competition::TableState,
    text,
    ui::desk::{request::address, slip, visit::Visit},
};

/// How far a table's result has come. The stage that most needs an official is first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Differing,
    Unconfirmed,
    Unreported,
    Done,
}

/// Each stage with its name, and the words of the link to a table's next step.
const STAGES: [(Stage, &str, &str); 4] = [
    (Stage::Differing, "Reports differ", "Decide"),
    (Stage::Unconfirmed, "Not confirmed", "See the report"),
    (Stage::Unreported, "Not reported", "Enter a slip"),
    (Stage::Done, "Done", "Correct"),
];

pub(super) fn card(visit: &Visit) -> Markup {
    let game = visit.snapshot.game();
    let Some(competition) = game.competition() else { return html! {} };
    let mut tables = competition.pairings(competition.round_count(), visit.snapshot.roster());
    tables.retain(|table| table.players.len() == 2);
    let reported: HashMap<_, _> =
        slip::reported_tables(visit).map(|(table, _, tally)| (table, tally)).collect();
    let stage_of = |table: &TableState| match reported.get(&table.table) {
        _ if table.has_result() => Stage::Done,
        Some(tally) if tally.is_disputed() => Stage::Differing,
        Some(_) => Stage::Unconfirmed,
        None => Stage::Unreported,
    };
    let finished = tables.iter().filter(|table| stage_of(table) == Stage::Done).count();
    html! {
        section #tables.card.stack.tight data-live {
            h2 {
                @match competition.round_count() {
                    0 => "No round is paired yet",
                    round => { "Round " (round) ": " (finished) " of " (text::count(tables.len(), "table")) " done" }
                }
            }
            @if finished == tables.len() && !game.is_over() {
                p { a.button href="./" { "Go to the pairing" } }
            }
            @for (stage, name, next_step) in STAGES {
                @let there = Vec::from_iter(tables.iter().filter(|table| stage_of(table) == stage));
                details open[stage != Stage::Done] hidden[there.is_empty()] {
                    summary { h3 { (name) ": " (there.len()) } }
                    ul.people {
                        @for table in there { (row(visit, table, reported.get(&table.table).copied(), next_step)) }
                    }
                }
            }
        }
    }
}

fn row(visit: &Visit, table: &TableState, tally: Option<&Tally>, next_step: &str) -> Markup {
    let silent = tally.and_then(|tally| {
        tally.sides.into_iter().find(|&side| !tally.has_reported(Actor::Player(side)))
    });
    let link = match table.ending {
        Some(_) => slip::correction_address(table, &[]),
        None => address("", &[("table", &table.table.to_string())]),
    };
    html! {
        li {
            p {
                strong { "Table " (table.table) } " "
                (table.result_in_words().unwrap_or_else(|| table.players.join(" and ")))
                @if let Some(silent) = silent { " " span.soft { "(waiting for " (visit.snapshot.roster().name(silent)) ")" } }
            }
            @if visit.may_act(Actor::Official) { a href=(link) { (next_step) } }
        }
    }
}
