//! The sides' scores, and what each player has.

use maud::{Markup, html};

use super::symbol::{badge, class};
use crate::rules::picture::{Force, Score, Unit, UnitTag};

pub(super) fn scores(scores: &[Score]) -> Markup {
    html! {
        div.scores { @for score in scores {
            section.card.score.(class(score.camp)) {
                h3 { (badge(Some(score.camp))) (score.name) }
                p.total {
                    b { (score.value) } " "
                    @if let Some(goal) = score.goal { "of " (goal) " " }
                    (score.unit)
                }
                @if let Some(goal) = score.goal { (bar(score.value.clamp(0, goal.into()) as u32, goal)) }
                @if score.has_won || !score.tags.is_empty() {
                    p.chips {
                        @if score.has_won { span.tag.good { "★ winner" } }
                        @for tag in &score.tags { span.tag { (tag) } }
                    }
                }
                @if !score.note.is_empty() { p.aside { (score.note) } }
            }
        } }
    }
}

/// A bar that is `value` out of `most` full. Screen readers skip it, as the numbers are beside it.
fn bar(value: u32, most: u32) -> Markup {
    html! { progress value=(value) max=(most.max(1)) aria-hidden="true" {} }
}

/// Draws what each player has. Where there is room, each side has a column.
pub(super) fn draw(forces: &[Force]) -> Markup {
    let is_teammate = |a: &Force, b: &Force| a.camp.is_some() && a.camp == b.camp;
    html! {
        div.forces { @for team in forces.chunk_by(is_teammate) { div { @for force in team { (draw_force(force)) } } } }
    }
}

fn draw_force(force: &Force) -> Markup {
    html! {
        section.card.force.(force.camp.map_or("no-camp".into(), class)) {
            div.lead {
                div { h3 { (badge(force.camp)) (force.name) } p.aside { (force.caption) } }
                @for (value, unit) in &force.figures { p.figure { b { (value) } " " (unit) } }
            }
            @if !force.tags.is_empty() { p.chips { @for tag in &force.tags { span.tag { (tag) } } } }
            @for group in force.groups.iter().filter(|group| !group.is_empty()) {
                ul { @for unit in group { (draw_unit(unit)) } }
            }
        }
    }
}

fn draw_unit(unit: &Unit) -> Markup {
    let is_idle = unit.tags.iter().any(|tag| matches!(tag, UnitTag::Idle(_)));
    let classes = [
        (unit.is_major, "chief"),
        (unit.tags.contains(&UnitTag::Destroyed), "fallen"),
        (is_idle, "idle"),
    ];
    let classes: Vec<&str> =
        classes.iter().filter(|(has, _)| *has).map(|(_, name)| *name).collect();
    html! {
        li class=[(!classes.is_empty()).then(|| classes.join(" "))] {
            div {
                b { (unit.name) }
                @for tag in &unit.tags { " " (draw_tag(tag)) }
                @if !unit.detail.is_empty() { small { (unit.detail) } }
            }
            @if let Some([left, most]) = unit.health { (bar(left, most)) span.number { (left) "/" (most) } }
            @if let Some(cost) = unit.cost { span.number { (cost) } }
        }
    }
}

fn draw_tag(tag: &UnitTag) -> Markup {
    html! {
        @match tag {
            UnitTag::Destroyed => span.tag.bad { "destroyed" },
            UnitTag::Harm(what) => span.tag.bad { "✕ " (what) },
            UnitTag::Condition(what) => span.tag { (what) },
            UnitTag::Honour(what) => span.tag.good { "★ " (what) },
            UnitTag::Idle(what) => span.tag { (what) },
            UnitTag::Busy(what) => span.tag.warn { (what) },
        }
    }
}
