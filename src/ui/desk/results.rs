//! Every result and move, found by round, player or place, with the ways to correct or dispute it.

use maud::{Markup, html};

use super::{
    form::PageContext,
    frame, hints,
    request::{Fields, Reply, address},
    ruling::{self, Verb},
    visit::Visit,
};
use crate::{
    error::Result,
    event::Actor,
    projection::Detail,
    query::{self, Found, Only, ResultRow, RowStanding, Search},
    rules::Description,
    text::{self, Note},
    ui::{description, parts},
};

const ROWS_PER_PAGE: usize = 25;
const FILTERS: [&str; 4] = ["round", "player", "place", "only"];
const KINDS: [(&str, Only, &str); 2] =
    [("results", Only::Results, "Results only"), ("changed", Only::Changed, "Corrections")];

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let query = &context.query;
    let search = Search {
        round: query.text("round").parse().ok(),
        player: query.get("player").map(|name| visit.snapshot.roster().find(name)).transpose()?,
        words: query.get("place"),
        only: KINDS.iter().find(|(value, ..)| *value == query.text("only")).map(|kind| kind.1),
    };
    let found = query::search(&visit.session.project(Detail::Verdicts)?, &search)?;
    let pages = found.rows.len().div_ceil(ROWS_PER_PAGE).max(1);
    let page = query.text("page").parse().unwrap_or(1).clamp(1, pages);
    let is_filtered = FILTERS.iter().any(|filter| query.has(filter));
    let rights = Rights {
        may_rule: visit.may_act(Actor::Official),
        may_dispute: !visit.players().is_empty(),
    };
    let content = html! {
        div.stack.narrow {
            @if !found.rounds.is_empty() { (filters(visit, query, &found)) }
            section.stack.tight {
                div.row.spread {
                    h2 {
                        @match (found.rows.len(), is_filtered) {
                            (0, false) => "Nothing has been played yet",
                            (0, true) => "Nothing matches",
                            (_, false) => "Newest first",
                            (count, true) => { (count) " found" }
                        }
                    }
                    @if is_filtered { a href="results" { "Show everything" } }
                }
                ol.results.stack.tight {
                    @for one in found.rows.iter().skip((page - 1) * ROWS_PER_PAGE).take(ROWS_PER_PAGE) {
                        (row(one, rights))
                    }
                }
                @if pages > 1 { (pager(query, page, pages)) }
            }
            p.row.spread {
                a href="history" { "Replay it on the board" }
                @if visit.snapshot.game().competition().is_some() { a href="standings" { "Standings" } }
                @if rights.may_rule && visit.snapshot.game().competition().is_some() {
                    a href="import" { "Import results" }
                }
            }
        }
    };
    Ok(frame::page(visit, context, content))
}

/// What this device may do about a row.
#[derive(Clone, Copy)]
struct Rights {
    may_rule: bool,
    may_dispute: bool,
}

fn filters(visit: &Visit, query: &Fields, found: &Found) -> Markup {
    let menu = |name, label, any, options: Vec<(String, String)>| {
        html! {
            select name=(name) aria-label=(label) {
                option value="" { (any) }
                @for (value, text) in options {
                    option value=(value) selected[value == query.text(name)] { (text) }
                }
            }
        }
    };
    let round = |&round: &u32| (round.to_string(), parts::round_name(round));
    let people = visit.snapshot.roster().people().iter();
    let mut names: Vec<_> = people.map(|person| person.name.to_string()).collect();
    names.sort_by_cached_key(|name| text::fold(name));
    let names = names.into_iter().map(|name| (name.clone(), name));
    let kinds = KINDS.map(|(value, _, label)| (value.into(), label.into()));
    html! {
        form #actions.card.filters method="get" action="results" role="search" tabindex="-1" {
            (menu("round", "Round", "Any round", found.rounds.iter().map(round).collect()))
            (menu("player", "Player", "Any player", names.collect()))
            input name="place" type="search" value=[query.get("place")] aria-label="Place or other words"
                placeholder="Place, like Hoth or table 3";
            (menu("only", "Kind", "Everything", kinds.into()))
            button { "Find" }
        }
    }
}

fn pager(query: &Fields, page: usize, pages: usize) -> Markup {
    let link = |page: usize, label| {
        let page = page.to_string();
        let filters = FILTERS.iter().map(|&filter| (filter, query.text(filter)));
        let query: Vec<_> = filters.chain([("page", &*page)]).collect();
        html! { a.button href=(address("results", &query)) { (label) } }
    };
    html! {
        nav.row.spread aria-label="Pages of results" {
            @if page > 1 { (link(page - 1, "Newer")) }
            span.soft { "Page " (page) " of " (pages) }
            @if page < pages { (link(page + 1, "Older")) }
        }
    }
}

fn row(row: &ResultRow, rights: Rights) -> Markup {
    let id = row.id.to_string();
    let place = text::place(&row.place);
    let is_void = matches!(row.standing, RowStanding::Cancelled { .. } | RowStanding::Refused(_));
    let why =
        |reason: &Option<Note>| html! { @if let Some(reason) = reason { p { "Why: " (reason) } } };
    html! {
        li.card.void[is_void] {
            p.soft.small.capitalised {
                (place) " "
                @match row.standing {
                    RowStanding::Counts => {}
                    RowStanding::Reported(_) => span.tag.warn { "not confirmed" },
                    RowStanding::Corrected { .. } => span.tag.warn { "corrected" },
                    RowStanding::Cancelled { .. } => span.tag.bad { "cancelled" },
                    RowStanding::Refused(_) => span.tag.bad { "does not count" },
                }
                @if row.is_disputed { " " span.tag.bad { "disputed" } }
            }
            @for description in &row.descriptions { (description::whole(&without(description, &place))) }
            @match &row.standing {
                RowStanding::Counts => {}
                RowStanding::Reported(name) => p.aside { "This is " (name) "'s report." },
                RowStanding::Corrected { was, reason } => div.aside {
                    p { "Before: " del { (was.sentence) } } (description::details(&without(was, &place))) (why(reason))
                },
                RowStanding::Cancelled { reason, .. } => div.aside { (why(reason)) },
                RowStanding::Refused(refusal) => p.aside { (hints::reason(refusal)) },
            }
            p.row.row-links {
                @match (&row.standing, rights) {
                    (RowStanding::Cancelled { ruling, .. }, Rights { may_rule: true, .. }) => {
                        a href=(ruling::address_of(Verb::TakeBack, &ruling.to_string())) { "Bring it back" }
                    }
                    (_, Rights { may_rule: true, .. }) => {
                        a href=(ruling::address_of(Verb::Amend, &id)) { "Correct" }
                        a href=(ruling::address_of(Verb::Void, &id)) { "Cancel it" }
                    }
                    (_, Rights { may_dispute: true, .. }) => {
                        a href=(address("dispute", &[("id", &id)])) { "Dispute" }
                    }
                    _ => {}
                }
                a href=(address("event", &[("id", &id)])) { "Details" }
            }
        }
    }
}

/// The description without a detail that would only repeat the row's heading.
fn without(description: &Description, heading: &str) -> Description {
    let mut shorter = description.clone();
    shorter.details.retain(|detail| detail.items != [heading]);
    shorter
}
