//! The page outside any campaign: choose one, start one, or take in someone else's.

use maud::{Markup, html};

use super::{
    Host,
    exchange::{join, open},
    form::PageContext,
    frame,
    request::{Reply, segment},
    start,
};
use crate::{app::SentAnswer, error::Result};

pub(super) fn page(host: &dyn Host, context: &PageContext) -> Result<Reply> {
    if context.query.has("rules") {
        return start::page(context);
    }
    let campaigns = host.campaigns();
    let awaited = SentAnswer::all(&*host.device());
    let content = html! {
        div #actions.columns tabindex="-1" {
            @if !campaigns.is_empty() || !awaited.is_empty() {
                section.card.stack.tight {
                    h2 { "Your campaigns" }
                    div.buttons {
                        @for name in &campaigns { (campaign(host, name)) }
                        @for SentAnswer { invitation, answer } in &awaited {
                            a.button href=(join::address_of(invitation)) {
                                strong { (invitation.title) }
                                small { "Waiting for the organizer to accept " (answer.name) }
                            }
                        }
                    }
                }
            }
            section.card.stack.tight {
                h2 { "Open a link or a file" }
                p.soft.small { "An invitation, a move, or a whole campaign that someone sent you." }
                (open::form(context, open::Purpose::TakeIn))
                p.small { a href="opened" { "Check a file without keeping it" } }
            }
            section.card.stack.tight { h2 { "Start a campaign" } (start::games()) }
        }
        p { a href="season" { "A season" } span.soft { ": rank the players across several tournaments." } }
        p { a href="recovery" { "Recovery sheet" } span.soft { ": keep your key safe, or bring it from another device." } }
    };
    Ok(frame::lobby(context, content))
}

/// A link to the campaign with this name on the shelf, or to its rescue if it cannot be opened.
fn campaign(host: &dyn Host, name: &str) -> Markup {
    let folder = format!("./{}/", segment(name));
    match host.open(Some(name)).and_then(|session| session.snapshot()) {
        Ok(snapshot) => html! {
            a.button href=(folder) {
                strong { (snapshot.ledger.title) }
                small.soft { (snapshot.rules().map_or(&*snapshot.ledger.rules, |rules| rules.title)) }
                small { (snapshot.game().headline(snapshot.roster())) }
            }
        },
        Err(_) => html! {
            a.button href=(format!("{folder}rescue")) {
                strong { (name) } " " span.tag.bad { "cannot be opened" }
                small { "See why, and repair it" }
            }
        },
    }
}
