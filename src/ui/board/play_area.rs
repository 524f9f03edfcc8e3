//! A play area, drawn in its own units.

use maud::{Markup, html};

use super::symbol;
use crate::rules::picture::{Marker, MarkerKind, PlayArea};

/// The distance between grid lines: a foot, in millimetres.
const GRID: usize = 305;

pub(super) fn draw(area: &PlayArea) -> Markup {
    let [width, height] = area.size;
    let [start, end] = area.setup;
    let edge = |index: usize| {
        html! { @if let Some(edges) = &area.edges {
            @let (camp, name) = &edges[index];
            p.edge.(symbol::class(*camp)) { (symbol::badge(Some(*camp))) (name) }
        } }
    };
    let unplaced: Vec<&str> = area
        .markers
        .iter()
        .filter(|marker| marker.position.is_none())
        .map(|marker| &*marker.name)
        .collect();
    html! {
        figure.card.arena {
            (edge(1))
            svg.field viewBox={ "0 0 " (width) " " (height) } role="img" aria-label="The play area" {
                rect.area width=(width) height=(height) data-width=(width) data-height=(height) {}
                path.squares d={
                    @for x in (0..width).step_by(GRID).skip(1) { "M" (x) " 0v" (height) }
                    @for y in (0..height).step_by(GRID).skip(1) { "M0 " (height - y) "h" (width) }
                } {}
                @if start > 0 {
                    path.outside d={ "M0 0H" (start) "V" (height) "H0zM" (end) " 0H" (width) "V" (height) "H" (end) "z" } {}
                }
                @for marker in &area.markers { (draw_marker(marker, height)) }
            }
            (edge(0))
            figcaption.key {
                span { (area.caption) }
                @for marker in &area.markers {
                    @if let (MarkerKind::Token(camp, number), Some([x, y])) = (marker.kind, marker.position) {
                        span { (symbol::badge(Some(camp))) "token " (number) " at " (x) "," (y) }
                    }
                }
                @if !unplaced.is_empty() { span { "No position recorded: " (unplaced.join(", ")) } }
            }
        }
    }
}

fn draw_marker(marker: &Marker, height: u16) -> Markup {
    let Some([x, y]) = marker.position else { return html! {} };
    html! {
        g transform={ "translate(" (x) " " (height.saturating_sub(y)) ")" } {
            title { (marker.name) " at " (x) "," (y) }
            g.marker {
                @match marker.kind {
                    MarkerKind::Token(camp, number) => g.major.(symbol::class(camp)) {
                        (symbol::emblem(camp)) text y="5" { (number) }
                    },
                    MarkerKind::Rock => path.rock d="M-15-4-8-13 4-14 14-6 15 5 6 13-2 10-11 11z" {},
                    MarkerKind::Cloud => ellipse.cloud rx="18" ry="12" {},
                    MarkerKind::Structure => path.rock d="M-5-15H5V-5H15V5H5V15H-5V5H-15V-5H-5z" {},
                }
                @if !matches!(marker.kind, MarkerKind::Token(..)) { text.worth y="24" { (marker.name) } }
            }
        }
    }
}
