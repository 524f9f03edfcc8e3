//! A player's objection to a move or a result.

use maud::{Markup, html};

use super::{
    Handled, Outcome,
    field::{Choice, FormField, Input},
    flash::ForField,
    form::{Form, PageContext},
    frame,
    phone::Phone,
    request::{Fields, Reply, address},
    ruling,
    visit::Visit,
};
use crate::{
    app::MakeDispute, error::Result, event::EventId, projection::Detail, query, text::Note,
};

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let projection = visit.session.project(Detail::Verdicts)?;
    let node = query::find_event(&projection, context.query.text("id"))?;
    let content = html! {
        div #actions.stack.narrow tabindex="-1" {
            section.card.stack.tight {
                h2 { "What is recorded" }
                (ruling::event_as_it_stands(&projection, node)?)
            }
            (card(visit, context, projection.graph().id(node)))
            p { a href="results" { "Back to the results" } }
        }
    };
    Ok(frame::page(visit, context, content))
}

/// The form that disputes an event, if this device has a player.
pub(super) fn card(visit: &Visit, context: &PageContext, event: EventId) -> Markup {
    let form = Form::new("dispute", "Dispute it").hide("id", event.to_string());
    let form = match &visit.players()[..] {
        [] => return html! {},
        [only] => form.hide("as", only),
        several => {
            form.ask([
                FormField::new("as", "Who objects", Input::One(Choice::all(several))).required()
            ])
        }
    };
    let reason =
        FormField::text("reason", "What is wrong with it").help("Needed. Everyone can read this");
    html! {
        section.card.stack.tight {
            h3 { "Dispute it" }
            p.soft.small { "The organizer or a judge decides. Until then it stands, and play goes on." }
            (form.ask([reason.required()]).draw(context))
        }
    }
}

pub(super) fn dispute(visit: &mut Visit, form: &Fields) -> Handled {
    let reason = Note::typed(form.text("reason")).for_field("reason")?;
    visit.execute(MakeDispute { actor: form.get("as"), event: form.text("id"), reason })?;
    if Phone::of(visit).is_some() {
        let message = html! { p { "Your dispute is recorded. The organizer or a judge decides." } };
        return Ok(Outcome::Done(address("", &[]), message));
    }
    let message = html! {
        p { "Your dispute is recorded. " a href="exchange" { "Send it" } " to the organizer or a judge, who decides." }
    };
    Ok(Outcome::Done(address("results", &[]), message))
}
