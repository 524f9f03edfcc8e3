//! Play going to and from other devices: links, codes, files and a shared folder.

pub(super) mod accept;
pub(super) mod folder;
pub(super) mod hosting;
pub(super) mod invite;
pub(super) mod join;
pub(super) mod open;
pub(super) mod opened;
pub(super) mod send;
pub(super) mod share;
pub(super) mod shelf;
mod summary;
pub(super) mod unsent;

use maud::{Markup, html};
pub(super) use summary::merge_summary;

use super::{
    form::PageContext,
    frame,
    request::{Reply, address, slug},
    visit::Visit,
};
use crate::{app::Packing, error::Result, ui};

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let content = html! {
        div.columns {
            section #actions.card.stack.tight tabindex="-1" {
                h2 { "Take in" }
                (open::form(context, open::Purpose::TakeIn))
                p.small { a href="request" { "Ask for what I missed" } }
                p.small { a href="opened" { "Check a file without keeping it" } }
            }
            (send_card(visit, context))
            @if cfg!(not(target_arch = "wasm32")) {
                (folder::card(visit, context)?)
                (hosting::card(visit, context))
            }
        }
    };
    Ok(frame::page(visit, context, content))
}

/// The play page's card for taking in what the others send. A device with no others has none.
pub(super) fn inbox(visit: &Visit, context: &PageContext) -> Markup {
    let has_others = !visit.session.other_devices(visit.snapshot.roster()).is_empty();
    html! {
        @if has_others && visit.session.is_writable() {
            section.card.stack.tight {
                h3 { "Take in what the others send" }
                (open::form(context, open::Purpose::TakeIn))
            }
        }
    }
}

fn send_card(visit: &Visit, context: &PageContext) -> Markup {
    let roster = visit.snapshot.roster();
    let others = visit.session.other_devices(roster);
    let choice = |address: &str, name: &str, note: &str| {
        html! { a.button href=(address) { strong { (name) } small.soft { (note) } } }
    };
    html! {
        section.card.stack.tight {
            h2 { "Send" }
            div.buttons {
                @if !others.is_empty() { (choice("send", "What the others lack", "as a link or a code")) }
                (choice(&address("send", &[("whole", "yes")]), "The whole campaign", "for a new device"))
                (choice("invite", "An invitation", "for someone who wants to play"))
            }
            h2 { "Save" }
            div.buttons {
                @if others.is_empty() {
                    (unsent::save_button(visit, context))
                } @else {
                    (choice("export", "Save a copy", "one file with the whole campaign"))
                }
                (choice("report", "Save a report", "one page that anyone can read"))
            }
        }
    }
}

/// The whole campaign, as a file to save.
pub(super) fn export(visit: &Visit, _: &PageContext) -> Result<Reply> {
    let name = format!("{}.wlb", slug(&visit.snapshot.ledger.title));
    Ok(Reply::Download { name, bytes: visit.session.export(None, Packing::Binary)?.bytes })
}

pub(super) fn report(visit: &Visit, _: &PageContext) -> Result<Reply> {
    let name = format!("{}.html", slug(&visit.snapshot.ledger.title));
    Ok(Reply::Download { name, bytes: ui::report(&visit.session)?.into() })
}
