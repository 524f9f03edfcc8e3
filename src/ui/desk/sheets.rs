//! Pages for paper and for a wall.

use maud::{Markup, html};

use super::{
    form::PageContext,
    frame,
    request::{Reply, address},
    visit::Visit,
};
use crate::{
    error::{Error, Result, Suggestion, hint},
    rules::competition::TableState,
    text,
    ui::{clock, parts},
};

pub(super) fn projector(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let snapshot = &visit.snapshot;
    let game = snapshot.game();
    // A tournament's round is over with its last result, but its tables stay until the next pairing.
    let round = game.competition().map_or(game.round() as usize, |rounds| rounds.round_count());
    let content = html! {
        div.stack.scene.projected data-round=(format!("{}/{round}", snapshot.ledger.campaign.short())) {
            (clock::of_hall(snapshot))
            (parts::scene(snapshot, &parts::picture(snapshot)))
        }
        (super::room::projected_code(visit))
    };
    Ok(frame::page(visit, context, content))
}

pub(super) fn pairings(visit: &Visit, context: &PageContext) -> Result<Reply> {
    sheet(visit, context, "pairings", |tables| {
        let mut seats: Vec<_> = tables
            .iter()
            .flat_map(|table| {
                table.players.iter().enumerate().map(move |(at, name)| (name, table, at))
            })
            .collect();
        seats.sort_by_cached_key(|(name, ..)| text::fold(name));
        html! {
            table.card.sheet {
                thead { tr { th { "Player" } th.number { "Table" } th { "Opponent" } } }
                tbody {
                    @for (name, table, at) in seats {
                        tr {
                            th scope="row" { (name) }
                            @match table.players.get(1 - at) {
                                Some(opponent) => { td.number { (table.table) } td { (opponent) } }
                                None => { td {} td { "(bye)" } }
                            }
                        }
                    }
                }
            }
        }
    })
}

pub(super) fn slips(visit: &Visit, context: &PageContext) -> Result<Reply> {
    sheet(visit, context, "slips", |tables| {
        html! {
            @for table in tables.iter().filter(|table| table.players.len() == 2) {
                table.paper-slip {
                    caption { strong { "Table " (table.table) } " · " (visit.snapshot.ledger.title) ", round " (table.round) }
                    thead { tr { @for title in ["Player", "Score", "Won", "No ships", "Conceded", "Signed"] { th { (title) } } } }
                    tbody { @for name in &table.players { tr { th scope="row" { (name) } td {} @for _ in 0..3 { td { span.box {} } } td {} } } }
                }
            }
        }
    })
}

fn sheet(
    visit: &Visit,
    context: &PageContext,
    page: &str,
    draw: impl Fn(&[TableState]) -> Markup,
) -> Result<Reply> {
    let competition = visit.snapshot.game().competition();
    let rounds = competition.map_or(0, |competition| competition.round_count());
    let round = context.query.text("round").parse().unwrap_or(rounds);
    let tables = competition
        .map(|competition| competition.pairings(round, visit.snapshot.roster()))
        .unwrap_or_default();
    if tables.is_empty() {
        return Err(Error::refused(
            "no such round of a tournament is paired",
            hint![Suggestion::ShowNext, " says what can be done now"],
        ));
    }
    let content = html! {
        p.row.on-screen {
            button.primary type="button" data-print { "Print" }
            @for other in (1..=rounds).filter(|&other| other != round) {
                a href=(address(page, &[("round", &other.to_string())])) { "Round " (other) }
            }
        }
        h2 { (visit.snapshot.ledger.title) ": " (page) " for round " (round) }
        (draw(&tables))
    };
    Ok(frame::page(visit, context, content))
}
