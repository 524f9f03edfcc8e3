//! The invited player's page: giving a name, and then waiting to be accepted.

use maud::{Markup, html};

use super::{
    open, share,
    shelf::{self, PageAddress},
};
use crate::{
    app::{ChatMessage, SentAnswer},
    bundle::{Answer, Invitation, Message},
    error::{Error, Result},
    rules,
    text::{self, Name},
    ui::desk::{
        Handled, Host, Outcome,
        field::FormField,
        flash::ForField,
        form::{Form, PageContext, hidden},
        frame,
        request::{Fields, Reply, address},
    },
};

/// The address of the page for an invitation, in the lobby.
pub(in crate::ui::desk) fn address_of(invitation: &Invitation) -> String {
    address("join", &[("invitation", &data_of(invitation))])
}

fn data_of(invitation: &Invitation) -> String {
    Message::Invitation(invitation.clone()).link(None)
}

fn invitation_in(fields: &Fields) -> Result<Invitation> {
    match Message::find_all(fields.text("invitation"))?.pop() {
        Some(Message::Invitation(invitation)) => Ok(invitation),
        _ => Err(Error::usage("There is no invitation here", "open the organizer's link again")),
    }
}

pub(in crate::ui::desk) fn page(host: &dyn Host, context: &PageContext) -> Result<Reply> {
    let invitation = invitation_in(&context.query)?;
    let awaited = SentAnswer::find(&*host.device(), invitation.campaign);
    let content = match awaited.filter(|_| !context.query.has("again")) {
        Some(SentAnswer { answer, .. }) => waiting(host, context, &invitation, answer),
        None => name_card(host, context, &invitation),
    };
    Ok(frame::lobby(context, html! { (content) p { a href="./" { "Back" } } }))
}

fn name_card(host: &dyn Host, context: &PageContext, invitation: &Invitation) -> Markup {
    let mut names = invitation.names.clone();
    names.sort_by_key(|name| text::fold(name));
    let label = if names.is_empty() { "Your name" } else { "Not listed? Type your name" };
    let form = Form::new("answer", "Ask to join")
        .hide("invitation", data_of(invitation))
        .ask([FormField::text("name", label).required()]);
    let link = Message::Invitation(invitation.clone()).link(host.app_address().as_deref());
    html! {
        (already_playing(host, invitation))
        section #actions.card.stack.tight.narrow tabindex="-1" {
            h2 { "You are invited to " (invitation.title) }
            @match rules::named(&invitation.rules) {
                Some(rules) => p.soft { (rules.title) },
                None => p.notice { "Its game needs a newer warlog than this one." },
            }
            @if !names.is_empty() {
                form.row.wide-buttons method="post" action="answer" {
                    (context.hidden_fields("listed")) (hidden("invitation", &data_of(invitation)))
                    @for name in &names { button name="name" value=(name) { "I am " (name) } }
                }
            }
            (form.draw(context))
            p.soft.small { "You will play from this app or browser, so answer in the one that you mean to use." }
            (share::for_the_app(&link))
        }
    }
}

fn already_playing(host: &dyn Host, invitation: &Invitation) -> Markup {
    let Some(shelved) = shelf::find(host, invitation.campaign, None) else { return html! {} };
    let players = shelved.session.joined().map(|joined| joined.players).unwrap_or_default();
    let game = PageAddress { name: shelved.name, address: address("", &[]) };
    html! {
        @if !players.is_empty() {
            p.notice.good.narrow {
                "This device plays as " (text::list(&players, "and")) " already. "
                a href=(game.seen_from(None)) { "Go to the game" }
            }
        }
    }
}

fn waiting(
    host: &dyn Host,
    context: &PageContext,
    invitation: &Invitation,
    answer: Answer,
) -> Markup {
    let code = answer.code();
    let name = answer.name.clone();
    let message = ChatMessage {
        line: text::with_full_stop(&format!("{name} asks to join {}", invitation.title)),
        link: Message::Answer(answer).link(host.app_address().as_deref()),
    };
    let again = address("join", &[("invitation", &data_of(invitation)), ("again", "yes")]);
    html! {
        h2 { "Joining " (invitation.title) " as " (name) }
        div.columns {
            section #actions.card.stack.tight tabindex="-1" {
                h3 { "1. Send your answer to the organizer" }
                p { "Their screen will show this number too:" }
                p.match-code { (code) }
                (share::with_code(&message, "Send the answer"))
            }
            section.card.stack.tight {
                h3 { "2. Open what they send back" }
                (open::form(context, open::Purpose::TakeIn))
                p.small { a href=(again) { "Answer with another name" } }
            }
        }
    }
}

/// Signs the answer. This is the only step of joining that makes a key.
pub(in crate::ui::desk) fn answer(host: &dyn Host, form: &Fields) -> Handled {
    let invitation = invitation_in(form)?;
    let name = Name::typed(form.text("name")).for_field("name")?;
    let address = address_of(&invitation);
    SentAnswer::answer(&*host.device(), invitation, name)?;
    Ok(Outcome::Forward(address, html! {}))
}
