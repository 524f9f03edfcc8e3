//! A tournament's standings with the ways to post them, and each player's own page.

use base64::{Engine, engine::general_purpose::STANDARD};
use maud::{Markup, html};

use super::{
    exchange::share,
    form::PageContext,
    frame,
    request::{Reply, address, slug},
    season,
    visit::Visit,
};
use crate::{
    error::Result,
    projection::Snapshot,
    query::competition::{self, StandingsSheet},
    rules::competition::Standing,
    text,
    ui::{parts, standings_picture},
};

/// The play page's way to the standings.
pub(super) fn link(visit: &Visit) -> Markup {
    html! {
        @if visit.snapshot.game().competition().is_some() && !visit.snapshot.roster().people().is_empty() {
            a.button href="standings" { strong { "Standings" } " " small.soft { "to post or save, and each player's games and list" } }
        }
    }
}

/// As on the projector, a round counts once all its results are in. The first counts at once, because
/// nobody is ranked before it.
fn sheet(snapshot: &Snapshot) -> Result<StandingsSheet> {
    let first = competition::of(snapshot)?.round_count().min(1);
    StandingsSheet::of(snapshot, competition::complete_rounds(snapshot).max(first))
}

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let snapshot = &visit.snapshot;
    let sheet = sheet(snapshot)?;
    let name = slug(&sheet.title);
    let rounds = competition::of(snapshot)?.round_count();
    let cryodex = || competition::cryodex(snapshot, rounds);
    match context.query.text("save") {
        "csv" => return Ok(Reply::Download { name: format!("{name}.csv"), bytes: sheet.csv() }),
        "cryodex" => {
            return Ok(Reply::Download {
                name: format!("{name}.json"),
                bytes: format!("{:#}\n", cryodex()?.0).into(),
            });
        }
        _ => {}
    }
    let picture =
        format!("data:image/svg+xml;base64,{}", STANDARD.encode(standings_picture(&sheet)));
    let content = html! {
        div.columns {
            section #actions.card.stack.tight tabindex="-1" {
                h2 { (sheet.heading) }
                @if let Some(fault) = competition::of(snapshot)?.wrong_bracket(snapshot.roster()) { p.notice.bad { (text::with_full_stop(&text::capitalised(&fault))) } }
                @if visit.is_organizer() && snapshot.game().is_over() && snapshot.ledger.events > snapshot.ledger.seal.events {
                    p.notice { "The last results are not sealed yet. " a href="audit" { "Make them final" } " before you post them." }
                }
                (table(&sheet.standings))
            }
            @if rounds > 0 {
                section.card.stack.tight {
                    h2 { "Post them" }
                    h3 { "As a chat message" }
                    (share::copy(&sheet.chat()))
                    h3 { "As a picture" }
                    a.button data-save-picture href=(picture) download={ (name) ".svg" } { "Save the picture" }
                    img data-picture src=(picture) alt="The standings, as a picture";
                    h3 { "As a file" }
                    div.buttons {
                        a.button href="standings?save=csv" { strong { "A spreadsheet" } " " small.soft { "with factions, commanders and clubs" } }
                        a.button href="report" { strong { "A report" } " " small.soft { "one page with every game, which anyone can check" } }
                        a.button href="standings?save=cryodex" { strong { "For another program" } " " small.soft { "in Cryodex's format" } }
                    }
                    @if let Some(warning) = cryodex()?.1 { details.extras { summary { "What that format cannot say" } (frame::error_message(&warning)) } }
                    p { a href=(season::address_from(visit.name)) { "Add it up with other tournaments, as a season" } }
                }
            }
        }
    };
    Ok(frame::page(visit, context, content))
}

fn table(standings: &[Standing]) -> Markup {
    html! {
        table.standings.linked {
            thead { tr { th.number { "#" } th { "Player" } @for title in ["Points", "W–L", "MoV"] { th.number { (title) } } } }
            tbody { @for standing in standings { tr {
                td.number { (standing.rank) }
                td { a href=(address("games", &[("name", &standing.name)])) { (standing.name_with_marks()) } }
                td.number { (standing.points) }
                td.number { (standing.wins) "–" (standing.losses) }
                td.number { (standing.mov) }
            } } }
        }
    }
}

/// A player's list. A closed one is read only `with_secrets`, and only if this device can.
pub(super) fn list_of(visit: &Visit, player: &str, with_secrets: bool) -> Result<Option<String>> {
    let private = if with_secrets { visit.session.with_secrets(&visit.snapshot)? } else { None };
    let snapshot = private.as_ref().unwrap_or(&visit.snapshot);
    let mut lists = snapshot.game().view(snapshot.roster()).lists.into_iter();
    Ok(lists.find(|(name, _)| name == player).map(|(_, list)| list))
}

/// One player's games, the cut included, with their club and list.
pub(super) fn games_page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let competition = competition::of(&visit.snapshot)?;
    let standings = competition.standings(competition.round_count(), visit.snapshot.roster());
    let index = text::pick(
        "player",
        context.query.text("name"),
        standings.iter().map(|standing| &standing.name),
    )?;
    let player = &standings[index];
    let list = list_of(visit, &player.name, context.query.has("secrets"))?;
    let content = html! {
        div #actions.stack.narrow tabindex="-1" {
            section.card.stack.tight {
                h2 { (player.name) }
                @if let Some(club) = &player.club { p.soft { (club) } }
                @if player.all_games().next().is_some() {
                    p { "Ranked " (player.rank) " of " (standings.len()) ", with " (player.points) " points and a margin of " (player.mov) "." }
                    @for remark in &player.remarks { p { (text::with_full_stop(&text::capitalised(remark))) } }
                    (parts::games(player.all_games()))
                    @for line in Standing::leads_around(&standings, index) { p.soft.small { (line) } }
                }
            }
            @if let Some(text) = &list {
                section.card.stack.tight {
                    h3 { "Fleet list" } pre { (text) }
                    @if list != list_of(visit, &player.name, true)? {
                        p { a.button href=(address("games", &[("name", &player.name), ("secrets", "yes")])) { "Show the closed list" } }
                    }
                }
            }
            p { a.button href="standings" { "Back to the standings" } }
        }
    };
    Ok(frame::page(visit, context, content))
}
