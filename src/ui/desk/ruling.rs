//! A ruling is always previewed, and signed only if nothing has happened since.

use maud::{Markup, html};

use super::{
    Handled, Outcome, exchange,
    field::{FormField, Input},
    flash::{FieldError, FlashContent, ForField},
    form::{Form, PageContext},
    frame,
    request::{Fields, Reply, address},
    visit::Visit,
};
use crate::{
    app::{MakeRuling, Ruled, RulingKind, RulingRequest, Write},
    error::{Error, Result, Suggestion, hint},
    projection::Detail,
    query::{self, EventSummary},
    rules::no_files,
    text::{self, Line, Note},
    ui::parts::{self, LinkBase},
};

/// What a preview hands on to the form that signs.
const PREVIEWED_FIELDS: [&str; 5] = ["verb", "events", "with", "reason", "keep-rivals"];

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let query = &context.query;
    let projection = visit.session.project(Detail::Verdicts)?;
    let targets = query.text("events").split_whitespace();
    let mut targets: Vec<EventSummary> = targets
        .map(|typed| Ok(EventSummary::of(&projection, query::find_event(&projection, typed)?)))
        .collect::<Result<_>>()?;
    let reason =
        FormField::text("reason", "Why").help("For the log, where everyone can read it").required();
    let (heading, fields) = match ruling_kind(query)? {
        RulingKind::Void => ("Void", vec![reason]),
        RulingKind::Undo => {
            targets
                .extend(projection.last_action().map(|node| EventSummary::of(&projection, node)));
            ("Undo the last action", vec![reason.value("undo")])
        }
        RulingKind::Dismiss => ("Close the finding, and change no verdict", vec![reason]),
        RulingKind::Uphold { .. } => {
            let again = FormField::new(
                "keep-rivals",
                "Enter the voided actions again after it",
                Input::Switch,
            );
            ("Keep this, and void what clashes with it", vec![reason, again])
        }
        RulingKind::Amend(_) => {
            let current_text = |summary: &EventSummary| {
                if summary.replaced_by.is_empty() {
                    summary.action.clone()
                } else {
                    summary.replaced_by.join("\n")
                }
            };
            let with = query
                .get("with")
                .map(String::from)
                .or(targets.first().map(current_text))
                .unwrap_or_default();
            let with = FormField::new("with", "What takes its place", Input::Lines(5))
                .help("Change what is wrong. An action on each line")
                .required()
                .value(with);
            ("Put something in its place", vec![with, reason])
        }
    };
    let form = Form::new("preview-ruling", "Preview")
        .hide("verb", query.text("verb"))
        .hide("events", query.text("events"))
        .ask(fields);
    let content = html! {
        div.columns {
            section #actions.card.stack.tight tabindex="-1" {
                h2 { (heading) }
                (LinkBase::Desk.events(targets.iter(), targets.len()))
                (form.draw(context))
            }
            (confirmation(context))
        }
    };
    Ok(frame::page(visit, context, content))
}

fn confirmation(context: &PageContext) -> Markup {
    let (Some(typed), Some(FlashContent::Preview(preview))) =
        (context.typed("preview-ruling"), context.flash_content())
    else {
        return html! {};
    };
    // It goes by the previewing form's name, so that a refusal brings that one back filled in.
    let form = Form::new("rule", "Sign this ruling")
        .id("preview-ruling")
        .hide("previewed", typed.text("state"));
    let form =
        PREVIEWED_FIELDS.into_iter().fold(form, |form, name| form.hide(name, typed.text(name)));
    html! {
        section #preview.card.stack.tight tabindex="-1" {
            h2 { "What it would change" }
            (preview)
            p.soft.small { "Nothing is recorded yet." }
            (form.draw(context))
        }
    }
}

fn ruling_kind(form: &Fields) -> Result<RulingKind> {
    Ok(match form.text("verb") {
        "void" => RulingKind::Void,
        "undo" => RulingKind::Undo,
        "dismiss" => RulingKind::Dismiss,
        "uphold" => RulingKind::Uphold { keep_rivals: form.has("keep-rivals") },
        "amend" => {
            let lines =
                form.text("with").lines().map(Line::parse).collect::<Result<Vec<_>, _>>()?;
            RulingKind::Amend(lines.into_iter().filter(|line| *line != Line::default()).collect())
        }
        _ => {
            return Err(Error::usage(
                "that is no kind of ruling",
                hint!["start from ", Suggestion::Audit],
            ));
        }
    })
}

fn execute(visit: &mut Visit, form: &Fields, write: Write) -> Result<(Ruled, Markup), FieldError> {
    let kind = ruling_kind(form).for_field("with")?;
    let events = form.text("events").split_whitespace().map(Into::into).collect();
    let reason = Note::typed(form.text("reason")).for_field("reason")?;
    // The preview has listed the later play that is set aside.
    let request = RulingRequest { kind, events, reason, cascade: true };
    // A ruling is signed only in the state that its preview was made for.
    let seen = form.text(if write == Write::DryRun { "state" } else { "previewed" });
    let ruled = visit.execute_as_seen(MakeRuling { request, files: &no_files }, seen, write);
    let ruled = ruled.for_field(if form.has("keep-rivals") { "keep-rivals" } else { "with" })?;
    let message = html! {
        (exchange::changes(&ruled.changes))
        @for again in &ruled.entered_again {
            p { "Entered again: " (text::abridged(&again.action)) }
        }
        (parts::differences(&ruled.differences))
        p { strong { (visit.snapshot.game().headline(visit.snapshot.roster())) } }
        @if ruled.contested { p { "Something else is still contested." } }
    };
    Ok((ruled, message))
}

pub(super) fn preview(visit: &mut Visit, form: &Fields) -> Handled {
    let (ruled, message) = execute(visit, form, Write::DryRun)?;
    Ok(Outcome::Preview(html! {
        @if !ruled.cascaded.is_empty() {
            p.notice.bad {
                "It would also set aside " (text::count(ruled.cascaded.len(), "action"))
                " of later play. You could leave the past alone, and "
                a href="action?verb=adjust" { "adjust" } " instead."
            }
        }
        (message)
    }))
}

pub(super) fn rule(visit: &mut Visit, form: &Fields) -> Handled {
    let (ruled, message) = execute(visit, form, Write::Keep)?;
    let page = if form.text("verb") == "undo" { "" } else { "audit" };
    Ok(Outcome::Done(
        address(page, &[]),
        html! { p { "Ruling " (LinkBase::Desk.link(ruled.id)) " is signed." } (message) },
    ))
}
