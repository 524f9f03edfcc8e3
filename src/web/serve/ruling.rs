//! A ruling is always previewed, and signed only if nothing has happened since.

use maud::{Markup, html};

use super::{
    Handled, Outcome, exchange,
    field::{Field, Input},
    form::{Form, Paper},
    frame,
    memory::{Beside, Objection, Told},
    request::{Fields, Reply, address},
    visit::Visit,
};
use crate::{
    audit::{self, Brief},
    error::{Error, Result},
    ledger::{Motion, Ruled, Verb, Write},
    projection::Detail,
    rules::no_files,
    text::{self, Line, Note},
    web::parts::{self, Venue},
};

/// What a preview hands on to the form that signs.
const TERMS: [&str; 5] = ["verb", "events", "with", "reason", "keep-rivals"];

pub(super) fn page(visit: &Visit, paper: &Paper) -> Result<Reply> {
    let (query, projection) = (&paper.query, visit.ledger.project(Detail::Verdicts)?);
    let named = query.text("events").split_whitespace();
    let mut named: Vec<Brief> = named
        .map(|typed| Ok(Brief::of(&projection, audit::find_event(&projection, typed)?)))
        .collect::<Result<_>>()?;
    let reason =
        Field::text("reason", "Why").help("For the log, where everyone can read it").required();
    let (heading, fields) = match verb(query)? {
        Verb::Void => ("Void", vec![reason]),
        Verb::Undo => {
            named.extend(projection.last_action().map(|node| Brief::of(&projection, node)));
            ("Undo the last action", vec![reason.value("undo")])
        }
        Verb::Dismiss => ("Close the finding, and change no verdict", vec![reason]),
        Verb::Uphold { .. } => {
            let again =
                Field::new("keep-rivals", "Enter the voided actions again after it", Input::Switch);
            ("Keep this, and void what clashes with it", vec![reason, again])
        }
        Verb::Amend(_) => {
            let stands = |brief: &Brief| {
                if brief.replaced_by.is_empty() {
                    brief.action.clone()
                } else {
                    brief.replaced_by.join("\n")
                }
            };
            let with = query
                .get("with")
                .map(String::from)
                .or(named.first().map(stands))
                .unwrap_or_default();
            let with = Field::new("with", "What takes its place", Input::Lines(5))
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
                (Venue::Desk.events(named.iter(), named.len()))
                (form.draw(paper))
            }
            (confirmation(paper))
        }
    };
    Ok(frame::page(visit, paper, content))
}

fn confirmation(paper: &Paper) -> Markup {
    let (Some(typed), Some(Told::Preview(preview))) = (paper.typed("preview-ruling"), paper.told())
    else {
        return html! {};
    };
    // It goes by the previewing form's name, so that a refusal brings that one back filled in.
    let form = Form::new("rule", "Sign this ruling")
        .id("preview-ruling")
        .hide("previewed", typed.text("state"));
    let form = TERMS.into_iter().fold(form, |form, name| form.hide(name, typed.text(name)));
    html! {
        section #preview.card.stack.tight tabindex="-1" {
            h2 { "What it would change" }
            (preview)
            p.soft.small { "Nothing is recorded yet." }
            (form.draw(paper))
        }
    }
}

fn verb(form: &Fields) -> Result<Verb> {
    Ok(match form.text("verb") {
        "void" => Verb::Void,
        "undo" => Verb::Undo,
        "dismiss" => Verb::Dismiss,
        "uphold" => Verb::Uphold { keep_rivals: form.has("keep-rivals") },
        "amend" => {
            let lines =
                form.text("with").lines().map(Line::parse).collect::<Result<Vec<_>, _>>()?;
            Verb::Amend(lines.into_iter().filter(|line| *line != Line::default()).collect())
        }
        _ => return Err(Error::usage("that is no kind of ruling", "start from `warlog audit`")),
    })
}

fn decide(visit: &mut Visit, form: &Fields, write: Write) -> Result<(Ruled, Markup), Objection> {
    let verb = verb(form).beside("with")?;
    if matches!(&verb, Verb::Amend(lines) if lines.is_empty()) {
        return Err(Error::usage(
            "nothing takes its place",
            "write an action, or void the event instead",
        ))
        .beside("with");
    }
    let events = form.text("events").split_whitespace().map(Into::into).collect();
    // The preview has listed whatever falls with it.
    let motion = Motion {
        verb,
        events,
        reason: Note::typed(form.text("reason")).beside("reason")?,
        cascade: true,
    };
    let before = visit.ledger.project(Detail::Verdicts)?;
    let ruled =
        visit.sign_from(before.tip.clone(), write, |desk| desk.rule(&before, &motion, &no_files));
    let ruled = ruled.beside(if form.has("keep-rivals") { "keep-rivals" } else { "with" })?;
    let told = html! {
        (exchange::changes(&ruled.changes))
        @for again in &ruled.entered_again { p { "Entered again: " (text::abridged(&again.action)) } }
        (parts::differences(&ruled.differences))
        p { strong { (visit.tip.table.game().headline(visit.tip.roster())) } }
        @if ruled.contested { p { "Something else is still contested." } }
    };
    Ok((ruled, told))
}

pub(super) fn preview(visit: &mut Visit, form: &Fields) -> Handled {
    visit.check_nothing_happened(form.text("state"))?;
    let (ruled, told) = decide(visit, form, Write::DryRun)?;
    Ok(Outcome::Preview(html! {
        @if !ruled.fallen.is_empty() {
            p.notice.bad {
                "It would also set aside " (text::count(ruled.fallen.len(), "action")) " of later play. You could leave the past alone, and "
                a href="action?verb=adjust" { "adjust" } " instead."
            }
        }
        (told)
    }))
}

pub(super) fn rule(visit: &mut Visit, form: &Fields) -> Handled {
    visit.check_nothing_happened(form.text("previewed"))?;
    let (ruled, told) = decide(visit, form, Write::Keep)?;
    let page = if form.text("verb") == "undo" { "" } else { "audit" };
    Ok(Outcome::Done(
        address(page, &[]),
        html! { p { "Ruling " (Venue::Desk.link(ruled.id)) " is signed." } (told) },
    ))
}
