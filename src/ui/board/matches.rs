//! Who plays whom: a round's games, and a bracket.

use maud::{Markup, html};

use super::symbol::badge;
use crate::rules::picture::{Match, Matches};

pub(super) fn draw(round: &Matches) -> Markup {
    html! {
        section.card.bouts { h3 { (round.title) } div { @for own in &round.matches { (bout(own)) } } }
    }
}

pub(super) fn bracket(rounds: &[Matches]) -> Markup {
    html! {
        section.card.bracket tabindex="0" aria-label="The bracket" { @for round in rounds {
            div.heat { h3 { (round.title) } @for own in &round.matches { div.slot { (bout(own)) } } }
        } }
    }
}

fn bout(bout: &Match) -> Markup {
    html! {
        div.bout.live[bout.is_open].vacant[bout.contenders.is_empty()] {
            @if bout.contenders.is_empty() { "to be decided" } @else {
                h4 {
                    (bout.title)
                    @if !bout.note.is_empty() { small { (bout.note) } }
                    @if bout.is_open { em { "playing" } }
                }
            }
            @for own in &bout.contenders {
                p class=[own.has_won.then_some("victor")] {
                    span { (badge(own.camp)) (own.name) }
                    @if !own.detail.is_empty() { small { (own.detail) } }
                    @if let Some(score) = own.score { b { (score) } }
                }
            }
        }
    }
}
