//! The page that shows or sends an invitation.

use maud::html;

use super::{join, open, share, shelf::PageAddress};
use crate::{
    app::{self, ChatMessage},
    bundle::Message,
    error::Result,
    ui::desk::{form::PageContext, frame, request::Reply, visit::Visit},
};

/// The invitation for anyone or, if the address has a `name`, for that player.
pub(in crate::ui::desk) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let roster = visit.snapshot.roster();
    let guest = context.query.get("name").map(|name| roster.find(name)).transpose()?;
    let mut invitation = app::invitation(&visit.snapshot);
    if let Some(guest) = guest {
        invitation.names = vec![guest.name.clone()];
    }
    let line = format!("Join {}: open this, and send back your answer.", invitation.title);
    let join_page = PageAddress { name: None, address: join::address_of(&invitation) };
    let invitation = Message::Invitation(invitation);
    let message = ChatMessage { line, link: invitation.link(visit.host.app_address().as_deref()) };
    let content = html! {
        @if !visit.is_organizer() && visit.players().is_empty() {
            p.notice { "This device can only watch. " a href=(join_page.seen_from(visit.name)) { "Ask to play" } }
        }
        div.columns {
            section #actions.card.stack.tight tabindex="-1" {
                h2 { "Invite " @if let Some(guest) = guest { (guest.name) } @else { "players" } }
                p {
                    "They open it, give their name, and send back an answer. Nobody is in until "
                    @if visit.is_organizer() { "you accept" } @else { "the organizer accepts" }
                    " that answer."
                }
                (share::with_code(&message, "Send the invitation"))
            }
            @if visit.is_organizer() {
                section.card.stack.tight {
                    h2 { "Open an answer" }
                    (open::form(context, open::Purpose::TakeIn))
                }
            }
        }
    };
    Ok(frame::page(visit, context, content))
}
