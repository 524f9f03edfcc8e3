//! A tournament player's own results, and their place in the standings.

use maud::{Markup, html};

use crate::{
    history::Person,
    query::competition,
    rules::competition::{Standing, TableState},
    ui::desk::{request::address, visit::Visit},
};

/// The short standings have this many of the best players, and this many on each side of the reader.
const LEADERS: usize = 4;
const NEIGHBOURS: usize = 2;

/// The player's table in a round.
fn table_of(visit: &Visit, person: &Person, round: usize) -> Option<TableState> {
    let competition = visit.snapshot.game().competition()?;
    let mut tables = competition.pairings(round, visit.snapshot.roster()).into_iter();
    tables.find(|table| table.players.iter().any(|name| **name == *person.name))
}

/// The number of the player's table, while their game of this round has no result.
pub(super) fn open_table(visit: &Visit, person: &Person) -> Option<usize> {
    let table = table_of(visit, person, round_count(visit))?;
    (table.players.len() == 2 && !table.has_result()).then_some(table.table)
}

pub(super) fn has_had_a_table(visit: &Visit, person: &Person) -> bool {
    (1..=round_count(visit)).any(|round| table_of(visit, person, round).is_some())
}

pub(super) fn round_count(visit: &Visit) -> usize {
    visit.snapshot.game().competition().map_or(0, |competition| competition.round_count())
}

/// Such as "You beat Bo 214 to 114".
fn outcome(table: &TableState, person: &Person) -> String {
    let seat = usize::from(*table.players[0] != *person.name);
    match (table.players.get(1 - seat), table.scores) {
        (None, _) => "You had a bye".into(),
        (Some(other), None) if table.has_result() => match &table.winner {
            None => format!("You and {other} both lost"),
            Some(winner) if winner == other => format!("You lost to {other}, as a no-show"),
            Some(_) => format!("You beat {other}, who did not come"),
        },
        (Some(other), None) => format!("You play {other} at table {}", table.table),
        (Some(other), Some(scores)) => {
            let verb = if table.winner.as_ref() == Some(other) { "lost to" } else { "beat" };
            let how = if table.concession { ", by concession" } else { "" };
            format!("You {verb} {other} {} to {}{how}", scores[seat], scores[1 - seat])
        }
    }
}

/// This round's result once it counts, with the way to dispute it.
pub(super) fn result(visit: &Visit, person: &Person) -> Markup {
    let table = table_of(visit, person, round_count(visit));
    html! {
        @if let Some(table) = table.filter(TableState::has_result) {
            @let place = format!("round:{}/table:{}", table.round, table.table);
            div #result.notice.good.row.spread {
                strong { (outcome(&table, person)) }
                a.button href=(address("dispute", &[("id", &place)])) { "That is not right" }
            }
        }
    }
}

pub(super) fn games_and_standings(visit: &Visit, person: &Person) -> Markup {
    let game = visit.snapshot.game();
    let Some(competition) = game.competition() else { return html! {} };
    let paired = competition.round_count();
    let tables = Vec::from_iter((1..=paired).filter_map(|round| table_of(visit, person, round)));
    // As on the projector, a round counts in the standings once all its results are in.
    let rounds = competition::complete_rounds(&visit.snapshot);
    let standings = competition.standings(rounds, visit.snapshot.roster());
    let own = standings.iter().position(|standing| standing.player == person.id);
    let is_near = |&(index, _): &(usize, _)| {
        index < LEADERS || own.is_some_and(|own| own.abs_diff(index) <= NEIGHBOURS)
    };
    let near = Vec::from_iter(standings.iter().enumerate().filter(is_near).map(|(_, row)| row));
    html! {
        @if !tables.is_empty() {
            section #games.card.stack.tight {
                h3 { "Your games" }
                @for table in &tables { p { span.soft { "Round " (table.round) ": " } (outcome(table, person)) } }
                p.small { a href=(address("results", &[("player", &person.name)])) { "Look closer, or dispute one" } }
            }
        }
        @if rounds > 0 {
            section #standings.card.listing {
                h3 { @if game.is_over() { "Final standings" } @else { "Standings after round " (rounds) } }
                (rows(&near, person))
                p.small { a href="standings" { "Anyone's games and list" } }
                @if near.len() < standings.len() {
                    details.extras {
                        summary { "All " (standings.len()) " players" }
                        (rows(&Vec::from_iter(&standings), person))
                    }
                }
            }
        }
    }
}

fn rows(standings: &[&Standing], person: &Person) -> Markup {
    html! {
        table.standings {
            thead { tr { th.number { "#" } th { "Player" } @for title in ["Points", "MoV", "SoS"] { th.number { (title) } } } }
            tbody {
                @for standing in standings {
                    @let is_own = standing.player == person.id;
                    tr.own[is_own] {
                        td.number { (standing.rank) }
                        td {
                            (standing.name_with_marks())
                            @if is_own { " (you)" }
                        }
                        td.number { (standing.points) }
                        td.number { (standing.mov) }
                        td.number { (format!("{:.2}", standing.sos)) }
                    }
                }
            }
        }
    }
}
