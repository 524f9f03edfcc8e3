//! The row of tabs, the page for those that a phone has no room for, and the pages' names.

use maud::{Markup, html};

use super::{
    action::title,
    form::PageContext,
    frame,
    phone::Phone,
    request::{Reply, address},
    visit::Visit,
};
use crate::error::Result;

/// A page that the top of every page leads to.
struct Tab {
    page: &'static str,
    name: &'static str,
    /// The other pages on which it is shown as the current tab.
    covers: &'static [&'static str],
    /// What it is for, if a phone has it under "More".
    more: Option<&'static str>,
}

const TABS: &[Tab] = &[
    Tab {
        page: "",
        name: "Play",
        covers: &["action", "decide", "pairings", "slips", "check-in", "rules", "take-back", "who"],
        more: None,
    },
    Tab {
        page: "results",
        name: "Results",
        covers: &["event", "ruling", "dispute", "import", "standings", "games"],
        more: None,
    },
    Tab {
        page: "room",
        name: "Room",
        covers: &["poster", "cards"],
        more: Some("Let the players join and report on their phones"),
    },
    Tab {
        page: "exchange",
        name: "Share",
        covers: &["send", "request", "show-code", "read-code"],
        more: None,
    },
    Tab {
        page: "players",
        name: "Players",
        covers: &["player", "recovery", "invite", "accept"],
        more: None,
    },
    Tab {
        page: "history",
        name: "History",
        covers: &[],
        more: Some("Replay the game, step by step"),
    },
    Tab {
        page: "audit",
        name: "Audit",
        covers: &[],
        more: Some("Check the record, settle disagreements, and make results final"),
    },
    Tab {
        page: "projector",
        name: "Projector",
        covers: &[],
        more: Some("The board or the standings, for a large screen"),
    },
];

const MORE: &str = "more";

/// The name of a page, for the browser's title and for a screen reader.
pub(super) fn page_name(page: &str) -> String {
    TABS.iter().find(|tab| tab.page == page).map_or_else(|| title(page), |tab| tab.name.into())
}

/// The tabs that this host has.
fn offered(visit: &Visit) -> impl Iterator<Item = &'static Tab> {
    let has_room = super::room::is_offered(visit);
    TABS.iter().filter(move |tab| has_room || tab.page != "room")
}

pub(super) fn row(visit: &Visit, page: &str) -> Markup {
    let is_current = |tab: &Tab| tab.page == page || tab.covers.contains(&page);
    let is_under_more =
        page == MORE || TABS.iter().any(|tab| tab.more.is_some() && is_current(tab));
    html! {
        nav aria-label="Pages" {
            @for tab in offered(visit) {
                a.wide-only[tab.more.is_some()] href=(address(tab.page, &[]))
                    aria-current=[is_current(tab).then_some("page")] { (tab.name) }
            }
            a.narrow-only href=(address(MORE, &[])) aria-current=[is_under_more.then_some("page")] {
                "More"
            }
        }
    }
}

pub(super) fn more_page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let link = |address: &str, name: &str, purpose: &str| {
        html! { a.button href=(address) { strong { (name) } " " small.soft { (purpose) } } }
    };
    let content = html! {
        div.buttons {
            @for tab in offered(visit) {
                @if let Some(purpose) = tab.more { (link(&address(tab.page, &[]), tab.name, purpose)) }
            }
            @if Phone::of(visit).is_some() {
                (link("leave", "Take it with you", "Save the campaign and your key, to use elsewhere"))
            }
            @if visit.name.is_some() {
                (link("../", "All campaigns", "Open another, start one, or join one"))
            }
        }
    };
    Ok(frame::page(visit, context, content))
}
