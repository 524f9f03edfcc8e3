//! The organizer's page for an answer to an invitation.

use maud::{Markup, html};

use super::share;
use crate::{
    app::{Accept, Review, Write},
    bundle::{Answer, Message},
    error::{Error, Result},
    text::{self, Name},
    ui::desk::{
        Handled, Outcome,
        field::{FormField, Input},
        flash::ForField,
        form::{Form, PageContext, hidden},
        frame,
        request::{Fields, Reply, address},
        visit::Visit,
    },
};

/// The answers that a page or a form is about.
struct Queue {
    /// The answer to decide now, as it would be accepted.
    first: Accept,
    /// The data of the links that wait behind it.
    rest: String,
}

impl Queue {
    fn of(fields: &Fields) -> Result<Self> {
        let mut messages = Message::find_all(fields.text("answers"))?.into_iter();
        let Some(Message::Answer(answer)) = messages.next() else {
            return Err(Error::usage("There is no answer here", "open the player's link again"));
        };
        let first = Accept {
            answer,
            name: fields.get("as").map(Name::typed).transpose()?,
            judge: fields.has("judge"),
            is_confirmed: fields.has("sure"),
        };
        let rest: Vec<String> = messages.map(|message| message.link(None)).collect();
        Ok(Self { first, rest: rest.join(" ") })
    }

    /// The address of the page that sends the campaign to the first answer's device.
    fn send_address(&self) -> String {
        address(
            "send",
            &[("device", &self.first.answer.device.to_string()), ("answers", &self.rest)],
        )
    }
}

pub(in crate::ui::desk) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let queue = Queue::of(&context.query)?;
    let answer = &queue.first.answer;
    let content = html! {
        section #actions.card.stack.tight.narrow tabindex="-1" {
            h2 { (answer.name) " asks to join" }
            @match queue.first.review(&visit.snapshot) {
                Err(error) => div.notice.bad role="alert" { (frame::error_message(&error)) },
                Ok(review) if review.is_accepted => {
                    p { "That device plays as " (review.name) " already." }
                    p { a.button href=(queue.send_address()) { "Send them the campaign" } }
                }
                Ok(_) if !visit.is_organizer() => (for_the_organizer(visit, answer)),
                Ok(review) => (decision(context, answer, &review)),
            }
            @if queue.rest.is_empty() {
                p { a href="./" { "Not now" } }
            } @else {
                p { a href=(address("accept", &[("answers", &queue.rest)])) { "Skip to the next answer" } }
            }
        }
    };
    Ok(frame::page(visit, context, content))
}

fn for_the_organizer(visit: &Visit, answer: &Answer) -> Markup {
    html! {
        p { "Only the organizer's device can accept that, and this is not it. Open it there." }
        (share::copy(&Message::Answer(answer.clone()).link(visit.host.app_address().as_deref())))
    }
}

fn decision(context: &PageContext, answer: &Answer, review: &Review) -> Markup {
    let Review { name, is_new_name, concerns, .. } = review;
    let answers = context.query.text("answers");
    let sure = FormField::new("sure", format!("Yes, this really is {name}"), Input::Switch);
    let judge =
        FormField::new("judge", "As a judge, who may rule and record for anyone", Input::Switch);
    let form = Form::new("accept", format!("Accept as {name}"))
        .hide("answers", answers)
        .hide("as", context.query.text("as"))
        .hide("warned", if concerns.is_empty() { "" } else { "yes" })
        .ask((!concerns.is_empty()).then(|| sure.required()))
        .ask([judge]);
    html! {
        p { "Check that their screen shows this number too:" }
        p.match-code { (answer.code()) }
        @for concern in concerns {
            p.notice.bad role="alert" { strong { "Careful: " } (text::with_full_stop(&concern.to_string())) }
        }
        p {
            @if *is_new_name { "This adds " strong { (name) } " as a new player, with their own device." }
            @else { "Their device will play as " strong { (name) } ", who is one of the players already." }
        }
        (form.draw(context))
        details.extras open[!concerns.is_empty()] {
            summary { "Give them another name" }
            form.link-field method="get" action="accept" {
                (hidden("answers", answers))
                input name="as" required maxlength="100" aria-label="Another name";
                button { "Use it" }
            }
        }
    }
}

pub(in crate::ui::desk) fn accept(visit: &mut Visit, form: &Fields) -> Handled {
    let queue = Queue::of(form)?;
    if form.has("warned") && !queue.first.is_confirmed {
        return Err(Error::refused("Nobody was accepted", "read the warning, and tick this box"))
            .for_field("sure");
    }
    let address = queue.send_address();
    let role = if queue.first.judge { " as a judge" } else { "" };
    let (name, _) = visit.execute_as_seen(queue.first, form.text("state"), Write::Keep)?;
    let message = text::with_full_stop(&format!("{name} is in{role}"));
    Ok(Outcome::Done(address, html! { p { (message) " They can play once they open this." } }))
}
