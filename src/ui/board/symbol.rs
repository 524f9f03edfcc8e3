//! The small shapes. Each of 32 sides has a colour and shape of its own, and the first four differ in both.

use maud::{Markup, html};

use crate::rules::picture::{Camp, Symbol};

const COLOURS: usize = 8;
const SHAPES: usize = 4;

fn shape_number(Camp(number): Camp) -> usize {
    (number % COLOURS + number / COLOURS) % SHAPES
}

/// The classes that give an element a side's colour, and its shape or line.
pub(in crate::ui) fn class(camp: Camp) -> String {
    format!("camp-{} shape-{}", camp.0 % COLOURS, shape_number(camp))
}

/// A side's shape, about 24 units across, around the origin.
pub(super) fn emblem(camp: Camp) -> Markup {
    match shape_number(camp) {
        0 => html! { circle r="12" {} },
        1 => html! { path d="M0-15 15 0 0 15-15 0z" {} },
        2 => html! { path d="M-11-11H11V11H-11z" {} },
        _ => html! { path d="M0-16 15 11H-15z" {} },
    }
}

/// Draws a symbol around the origin, at the size for a site.
pub(super) fn shape(symbol: Symbol) -> Markup {
    html! {
        @match symbol {
            Symbol::Major(camp) => g.major.(class(camp)) {
                (emblem(camp))
                path.inlay d="M0-7 2-2 7 0 2 2 0 7-2 2-7 0-2-2z" {}
            },
            Symbol::Minor(camp) => g.minor.(class(camp)) { (emblem(camp)) circle.pip r="4" {} },
            Symbol::Hidden(camp) => g.secret.(class(camp)) { (emblem(camp)) text y="5" { "?" } },
            Symbol::Fleet(Camp(0)) => path.vessel.camp-0 d="M9 0Q2-8-8-8Q-1 0-8 8Q2 8 9 0z" {},
            Symbol::Fleet(camp) => path.vessel.(class(camp)) d="M-10 0 8-7V7z" {},
            Symbol::Barred => path.barred d="M9 0A9 9 0 0 0-9 0 9 9 0 0 0 9 0M-6 6 6-6" {},
            Symbol::Battle => circle.blaze r="18" {},
            Symbol::Asset(initial) => g.asset {
                rect x="-5.5" y="-5.5" width="11" height="11" rx="3" {}
                text y="3" { (initial) }
            },
        }
    }
}

/// Draws a symbol at the size of a line of text, for a legend.
pub(super) fn icon(symbol: Symbol) -> Markup {
    let frame = match symbol {
        Symbol::Asset(_) => "-7 -7 14 14",
        Symbol::Fleet(_) | Symbol::Barred => "-12 -12 24 24",
        Symbol::Battle => "-20 -20 40 40",
        _ => "-16 -16 32 32",
    };
    html! { svg.glyph viewBox=(frame) aria-hidden="true" { (shape(symbol)) } }
}

/// The small shape that goes before a side's name.
pub(super) fn badge(camp: Option<Camp>) -> Markup {
    html! { @if let Some(camp) = camp { i.emblem.(class(camp)) {} } }
}
