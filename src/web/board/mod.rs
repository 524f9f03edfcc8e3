//! Draws a ruleset's picture.

use maud::{Markup, html};

use crate::rules::Picture;

pub(super) fn draw(_picture: &Picture) -> Markup {
    html! { div.board {} }
}
