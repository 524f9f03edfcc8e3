//! A season's standings, on the desk and as a page to post.

use maud::{Markup, PreEscaped, html};

use super::{parts, shell};
use crate::{
    query::season::{Season, SeasonStanding},
    text::{self, count},
};

/// Nothing may be fetched or run, whatever the page holds.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'";

pub(crate) fn season_page(season: &Season) -> String {
    let head = html! {
        meta http-equiv="Content-Security-Policy" content=(POLICY);
        style { (PreEscaped(shell::STYLE)) }
    };
    let body = html! {
        body {
            header.top { div.masthead { h1 { "Season standings" } } }
            main.stack {
                (draw(season))
                p.soft.small { "This page is only a view. To check it, give warlog the tournaments' own files, and compare their seals with those above." }
            }
        }
    };
    shell::document("Season standings", head, body)
}

pub(super) fn draw(season: &Season) -> Markup {
    html! {
        section.card.stack.tight {
            h2 { "Standings" }
            p.soft.small { (season.scoring) }
            div.scroll tabindex="0" role="group" aria-label="The standings" { table {
                thead { tr {
                    th.number { "#" } th { "Player" } th.number { "Points" } th.number { "MoV" }
                    @for (number, event) in (1usize..).zip(&season.events) { th.number { abbr title=(event.title) { "T" (number) } } }
                } }
                tbody { @for standing in &season.standings { tr {
                    td.number { (standing.rank) } th scope="row" { (standing.name) }
                    td.number { strong { (standing.points) } } td.number { (standing.mov) }
                    @for points in season.points_by_event(standing) { td.number.soft { (points) } }
                } } }
            } }
        }
        @if !season.notes.is_empty() {
            section.notice.stack.tight {
                h2 { "To check" }
                ul { @for note in &season.notes { li { (text::with_full_stop(note)) } } }
            }
        }
        section.card.stack.tight {
            h2 { (count(season.events.len(), "tournament")) }
            @for (number, event) in (1usize..).zip(&season.events) {
                p {
                    strong { "T" (number) ": " (event.title) }
                    @if event.open_findings > 0 { " " span.tag.bad { (count(event.open_findings, "open finding")) } }
                    br; (text::with_full_stop(&event.outcome)) " "
                    span.soft { (count(event.players, "player")) "; " (event.seal_in_words()) "." }
                }
            }
        }
        section.card {
            h2 { "Each player's games" }
            @for standing in &season.standings { details { summary { (standing.name) } (games(season, standing)) } }
        }
    }
}

fn games(season: &Season, standing: &SeasonStanding) -> Markup {
    html! {
        div.stack.tight { @for result in &standing.results {
            h3 { (season.events[result.event].title) ": " (result.in_words()) }
            (parts::games(&result.games))
        } }
    }
}
