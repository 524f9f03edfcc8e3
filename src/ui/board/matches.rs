//! Who plays whom: a round's games, and a bracket.

use maud::{Markup, html};

use super::symbol::badge;
use crate::rules::picture::{Match, Matches};

pub(super) fn draw(round: &Matches) -> Markup {
    html! {
        section.card.bouts { h3 { (round.title) } div { @for game in &round.matches { (draw_match(game)) } } }
    }
}

pub(super) fn bracket(rounds: &[Matches]) -> Markup {
    html! {
        section.card.bracket tabindex="0" aria-label="The bracket" { @for round in rounds {
            div.heat { h3 { (round.title) } @for game in &round.matches { div.slot { (draw_match(game)) } } }
        } }
    }
}

fn draw_match(game: &Match) -> Markup {
    html! {
        div.bout.live[game.is_open].vacant[game.contenders.is_empty()] {
            @if game.contenders.is_empty() { "to be decided" } @else {
                h4 {
                    (game.title)
                    @if !game.note.is_empty() { small { (game.note) } }
                    @if game.is_open { em { "playing" } }
                }
            }
            @for contender in &game.contenders {
                p class=[contender.has_won.then_some("victor")] {
                    span { (badge(contender.camp)) (contender.name) }
                    @if !contender.detail.is_empty() { small { (contender.detail) } }
                    @if let Some(score) = contender.score { b { (score) } }
                }
            }
        }
    }
}
