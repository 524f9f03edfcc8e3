//! Draws a ruleset's picture. It knows no particular game.

mod forces;
mod label;
mod layout;
mod map;
mod matches;
mod play_area;
mod symbol;
#[cfg(test)]
mod tests;

use maud::{Markup, html};
pub(super) use symbol::class as camp_class;

use crate::rules::{
    Picture,
    picture::{Column, DataTable, Panel},
};

pub(super) fn draw(picture: &Picture) -> Markup {
    html! { div.board { @for panel in &picture.panels { (draw_panel(panel)) } } }
}

/// Draws one panel, unless there is nothing in it.
fn draw_panel(panel: &Panel) -> Markup {
    match panel {
        Panel::Heading(title) => html! { h2 { (title) } },
        Panel::Scores(scores) => forces::scores(scores),
        Panel::Facts(facts) => html! {
            dl.card.particulars { @for (label, value) in facts { div { dt { (label) } dd { (value) } } } }
        },
        Panel::Map(map) => map::draw(map),
        Panel::PlayArea(area) => play_area::draw(area),
        Panel::Forces(forces) if !forces.is_empty() => forces::draw(forces),
        Panel::Matches(matches) if !matches.matches.is_empty() => matches::draw(matches),
        Panel::Bracket(rounds) if !rounds.is_empty() => matches::bracket(rounds),
        Panel::Table(table) if !table.rows.is_empty() => draw_table(table),
        Panel::Forces(_) | Panel::Matches(_) | Panel::Bracket(_) | Panel::Table(_) => html! {},
    }
}

fn draw_table(table: &DataTable) -> Markup {
    let class = |column: &Column| matches!(column, Column::Number(_)).then_some("number");
    let body = html! {
        div.scroll tabindex="0" role="group" aria-label=(table.title) { table {
            thead { tr { @for column in &table.columns {
                @let (Column::Text(title) | Column::Number(title)) = column;
                th class=[class(column)] { (title) }
            } } }
            tbody { @for row in &table.rows { tr {
                @for (cell, column) in row.iter().zip(&table.columns) { td class=[class(column)] { (cell) } }
            } } }
        } }
    };
    html! {
        @if table.is_folded {
            details.card.listing { summary { (table.title) } (body) }
        } @else {
            section.card.listing { h3 { (table.title) } (body) }
        }
    }
}
