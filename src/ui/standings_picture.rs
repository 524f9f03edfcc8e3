//! The standings as a picture to post.

use maud::html;

use crate::{query::competition::StandingsSheet, rules::competition::Standing};

/// The picture has at most this many players, from the top.
const MAX_ROWS: usize = 64;
const WIDTH: usize = 900;
const MARGIN: usize = 28;
const ROW_HEIGHT: usize = 40;
/// Where the first player's row begins.
const TOP: usize = 140;
const INK: &str = "#1c2027";
const SOFT: &str = "#5a616d";

/// The text, cut short if it would take more room than so many Latin letters.
fn fitted(text: &str, letters: usize) -> String {
    let mut used = 0;
    let fitting = String::from_iter(text.chars().take_while(|&c| {
        used += if c < '\u{1100}' { 1 } else { 2 };
        used <= letters
    }));
    // These two are not allowed in XML.
    let fitting = fitting.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    if used > letters { fitting + "…" } else { fitting }
}

/// An SVG file. It names no font that has to be fetched.
pub(crate) fn standings_picture(sheet: &StandingsSheet) -> String {
    let shown = &sheet.standings[..sheet.standings.len().min(MAX_ROWS)];
    let left_out = sheet.standings.len() - shown.len();
    let bottom = TOP + ROW_HEIGHT * shown.len();
    let height = bottom + if left_out > 0 { ROW_HEIGHT } else { 0 } + MARGIN / 2;
    let figures = |standing: &Standing| {
        [
            standing.points.to_string(),
            format!("{}–{}", standing.wins, standing.losses),
            standing.mov.to_string(),
        ]
    };
    let shows_commanders = shown.iter().any(|standing| standing.commander.is_some());
    let right_edges = [WIDTH - 200, WIDTH - 115, WIDTH - MARGIN];
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height) viewBox={ "0 0 " (WIDTH) " " (height) }
            font-family="Inter, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif" font-size="19" fill=(INK) {
            rect width=(WIDTH) height=(height) fill="#fffefb" {}
            rect width=(WIDTH) height="8" fill="#1f5fbf" {}
            text x=(MARGIN) y="58" font-size="30" font-weight="700" { (fitted(&sheet.title, 46)) }
            text x=(MARGIN) y="88" fill=(SOFT) { (sheet.heading) }
            g font-size="15" fill=(SOFT) text-anchor="end" {
                @for (title, x) in ["Points", "W–L", "MoV"].into_iter().zip(right_edges) { text x=(x) y=(TOP - 12) { (title) } }
            }
            @for (index, standing) in shown.iter().enumerate() {
                @let top = TOP + ROW_HEIGHT * index;
                @let baseline = top + 27;
                @if index % 2 == 0 { rect y=(top) width=(WIDTH) height=(ROW_HEIGHT) fill="#f3f1ec" {} }
                text x=(MARGIN + 26) y=(baseline) text-anchor="end" fill=(SOFT) { (standing.rank) }
                text x=(MARGIN + 42) y=(baseline) font-weight=[(index == 0).then_some(700)] { (fitted(&standing.name_with_marks(), 34)) }
                @if let Some(detail) = if shows_commanders { &standing.commander } else { &standing.club } {
                    text x="460" y=(baseline) font-size="15" fill=(SOFT) { (fitted(detail, 22)) }
                }
                @for (figure, x) in figures(standing).into_iter().zip(right_edges) { text x=(x) y=(baseline) text-anchor="end" { (figure) } }
            }
            @if left_out > 0 { text x=(MARGIN + 42) y=(bottom + 27) fill=(SOFT) { "and " (left_out) " more" } }
        }
    };
    picture.into_string()
}
