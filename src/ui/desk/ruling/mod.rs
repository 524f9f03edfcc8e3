//! A ruling's form. It leads to a review, which alone can sign.

mod correction;
mod review;

use maud::{Markup, html};
pub(super) use review::{change, preview, rule};

use super::{
    field::{FormField, Input},
    form::{Form, PageContext},
    frame,
    request::{Fields, Reply, address},
    visit::Visit,
};
use crate::{
    error::{Error, Result},
    event::Actor,
    history::Node,
    projection::{Detail, Projection},
    query::{self, EventSummary},
    ui::description,
};

/// The name of the form, and the address that it is sent to.
const FORM: &str = "preview-ruling";

/// The kind of ruling that a page is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Amend,
    Void,
    /// Voids an earlier ruling.
    TakeBack,
    Undo,
    Uphold,
    Dismiss,
}

impl Verb {
    fn word(self) -> &'static str {
        ["amend", "void", "take-back", "undo", "uphold", "dismiss"][self as usize]
    }

    fn read(fields: &Fields) -> Result<Self> {
        let all =
            [Self::Amend, Self::Void, Self::TakeBack, Self::Undo, Self::Uphold, Self::Dismiss];
        let verb = all.into_iter().find(|verb| verb.word() == fields.text("verb"));
        verb.ok_or_else(|| Error::usage("that is no kind of ruling", "start from the results"))
    }
}

/// The page for a ruling on `events`, which are ids or places with spaces between them.
pub(super) fn address_of(verb: Verb, events: &str) -> String {
    address_with(verb, events, &[])
}

/// The same, with values for the form.
pub(super) fn address_with(verb: Verb, events: &str, values: &[(&str, &str)]) -> String {
    address("ruling", &[&[("verb", verb.word()), ("events", events)], values].concat())
}

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    if !visit.may_act(Actor::Official) {
        let content = html! {
            p.card {
                "Only the organizer or a judge can change what is recorded. You can dispute it in "
                a href="results" { "the results" } "."
            }
        };
        return Ok(frame::page(visit, context, content));
    }
    let content = match review::card(context) {
        Some(review) => review,
        None => form_card(visit, context)?,
    };
    Ok(frame::page(visit, context, html! { div #actions.stack.narrow tabindex="-1" { (content) } }))
}

fn form_card(visit: &Visit, context: &PageContext) -> Result<Markup> {
    let verb = Verb::read(&context.query)?;
    let projection = visit.session.project(Detail::Verdicts)?;
    let targets = targets(&projection, verb, &context.query)?;
    let (heading, meaning) = match verb {
        Verb::Amend => return correction::cards(&projection, targets[0], context),
        Verb::TakeBack => ("Take back this ruling", "What it changed goes back to how it was."),
        Verb::Void => ("Cancel this", "The game goes on as if it had never been recorded."),
        Verb::Undo => ("Undo the last action", "The game goes back to just before it."),
        Verb::Uphold => ("Keep this one", "Whatever clashes with it is cancelled."),
        Verb::Dismiss => {
            ("Leave it as it is", "The matter is closed, and the game does not change.")
        }
    };
    let reason = if verb == Verb::Undo { reason().value("Recorded by mistake") } else { reason() };
    let again = matches!(verb, Verb::Uphold).then(|| {
        FormField::new("keep-rivals", "Play the others again after it", Input::Switch)
            .help("Tick this if both can happen, one after the other")
    });
    let form = Form::new(FORM, "Review").ask([reason]).ask(again);
    Ok(html! {
        section.card.stack.tight {
            h2 { (heading) }
            @for summary in shown(&projection, verb, &targets)? { div.quoted { (as_it_stands(&summary)) } }
            p { (meaning) }
            (form.draw(context))
        }
    })
}

fn reason() -> FormField {
    FormField::text("reason", "Why").help("Needed. Everyone can read this").required()
}

/// The events that the page's address names. There is at least one.
fn targets(projection: &Projection, verb: Verb, query: &Fields) -> Result<Vec<Node>> {
    let targets: Vec<Node> = match verb {
        Verb::Undo => projection.last_action().into_iter().collect(),
        _ => {
            let named = query.text("events").split_whitespace();
            named.map(|typed| query::find_event(projection, typed)).collect::<Result<_>>()?
        }
    };
    if targets.is_empty() {
        return Err(Error::refused("there is nothing to change", "look among the results"));
    }
    Ok(targets)
}

/// The targets in words. A result that is to be cancelled is shown once, whoever confirmed it.
fn shown(projection: &Projection, verb: Verb, targets: &[Node]) -> Result<Vec<EventSummary>> {
    let lead = |&node: &Node| if verb == Verb::Void { query::lead(projection, node) } else { node };
    query::summaries_in_context(projection, &Vec::from_iter(targets.iter().map(lead)))
}

/// Like [`as_it_stands`], for an event that has no summary yet.
pub(super) fn event_as_it_stands(projection: &Projection, node: Node) -> Result<Markup> {
    let summaries = query::summaries_in_context(projection, &[node])?;
    Ok(html! { @for summary in &summaries { (as_it_stands(summary)) } })
}

/// An event in words, or what has replaced it.
fn as_it_stands(summary: &EventSummary) -> Markup {
    html! {
        @if summary.replacements.is_empty() { (description::whole(&summary.description)) }
        @for replacement in &summary.replacements { (description::whole(replacement)) }
    }
}
