//! The review of a ruling. It has no field to edit, and signs only in the state that it was made for.

use maud::{Markup, html};

use super::{FORM, Verb, as_it_stands, correction, shown, targets};
use crate::{
    app::{MakeRuling, Ruled, RulingKind, RulingRequest, Write},
    error::{Error, Result},
    history::Node,
    projection::{Detail, Projection, Verdict},
    query::{self, EventSummary, PastAction, Substitute},
    rules::no_files,
    text::{self, Note, count},
    ui::{
        description,
        desk::{
            Handled, Outcome,
            flash::{FieldError, ForField},
            form::{PageContext, hidden},
            request::{Fields, address},
            visit::Visit,
        },
        parts,
    },
};

/// A list of more differences than this starts folded.
const MAX_UNFOLDED: usize = 8;

/// The review, if that is what the last form led to.
pub(super) fn card(context: &PageContext) -> Option<Markup> {
    let (flash, review) = context.preview(FORM)?;
    // Both forms go by the first one's name, so that it comes back filled in.
    let sent = flash.typed.clone().with_files_pasted();
    let typed = html! {
        (context.hidden_fields(FORM))
        @for (name, value) in PageContext::entries(&sent).filter(|(name, _)| name != "previewed") {
            (hidden(name, value))
        }
    };
    Some(html! {
        section #preview.card.stack.tight.ruling-review tabindex="-1" {
            form.stack.tight method="post" action="rule" {
                (typed) (review)
                p.soft.small { "Nothing is recorded yet. Everyone will see the ruling and its reason." }
                button.primary { "Sign this ruling" }
            }
            form method="post" action="change-ruling" {
                (typed) button { "Change it" }
            }
        }
    })
}

/// Brings the form back as it was filled in.
pub(in crate::ui::desk) fn change(form: &Fields) -> Handled {
    Ok(Outcome::Forward(PageContext::origin(form), html! {}))
}

/// A ruling as a form asks for it.
struct Draft {
    verb: Verb,
    /// The campaign without the ruling.
    projection: Projection,
    /// What the ruling is about, in words.
    subjects: Vec<EventSummary>,
    /// The events that `subjects` speak for.
    covered: Vec<Node>,
    substitute: Option<Substitute>,
    reason: Note,
}

impl Draft {
    fn read(visit: &Visit, form: &Fields) -> Result<(Self, RulingRequest), FieldError> {
        let query = PageContext::query_of(form);
        let verb = Verb::read(&query)?;
        let projection = visit.session.project(Detail::Verdicts)?;
        let mut targets = targets(&projection, verb, &query)?;
        let mut subjects = shown(&projection, verb, &targets)?;
        let mut substitute = None;
        let mut carriers = Vec::new();
        let kind = match verb {
            Verb::Amend => {
                let past = PastAction::of(&projection, targets[0])?;
                let no_key =
                    || Error::refused("this device has no key", "use an official's device");
                let key = visit.host.device().key()?.ok_or_else(no_key)?;
                let (input, new) = correction::read(&projection, &past, &query, form, &key)?;
                subjects = vec![EventSummary::against(&projection, &past.before, past.node)];
                substitute = Some(new);
                targets = vec![past.node];
                carriers = past.carriers;
                RulingKind::Correct(input)
            }
            Verb::Void => {
                targets = targets
                    .iter()
                    .flat_map(|&node| query::with_carriers(&projection, node))
                    .collect();
                RulingKind::Void
            }
            // An undo's form names the last action, so the ruling is about the one that was shown.
            Verb::Undo | Verb::TakeBack => RulingKind::Void,
            Verb::Uphold => RulingKind::Uphold { keep_rivals: form.has("keep-rivals") },
            Verb::Dismiss => RulingKind::Dismiss,
        };
        let reason = Note::typed(form.text("reason")).for_field("reason")?;
        let events = targets.iter().map(|&node| projection.graph().id(node).to_string()).collect();
        // The review lists the later play that is undone.
        let request = RulingRequest { kind, events, reason: reason.clone(), cascade: true };
        let covered = [targets, carriers].concat();
        Ok((Self { verb, projection, subjects, covered, substitute, reason }, request))
    }

    fn before_and_after(&self) -> Markup {
        let heading = match self.verb {
            Verb::Amend => "Before",
            Verb::Void | Verb::Undo => "This is cancelled",
            Verb::TakeBack => "This ruling is taken back",
            Verb::Uphold => "This is kept",
            Verb::Dismiss => "This is closed, with no change",
        };
        html! {
            div.quoted.before[self.verb == Verb::Amend] {
                h3 { (heading) }
                @for subject in &self.subjects { (as_it_stands(subject)) }
            }
            @if let Some(Substitute { description, effects, .. }) = &self.substitute {
                div.quoted.after { h3 { "After" } (description::whole(description)) (parts::effects(effects)) }
            }
            p { span.soft { "Why: " } (self.reason) }
        }
    }

    /// What becomes of the play that the ruling is not itself about.
    fn side_effects(&self, ruled: &Ruled) -> Result<Markup> {
        let (mut undone, mut cancelled, mut restored) = (Vec::new(), Vec::new(), Vec::new());
        for change in ruled.changes.iter().filter(|change| !self.covered.contains(&change.node)) {
            match change.summary.verdict {
                _ if ruled.cascaded.contains(&change.summary.id) => undone.push(change.node),
                Verdict::Voided => cancelled.push(change.node),
                _ if change.summary.refusal.is_none() => restored.push(&change.summary),
                _ => {}
            }
        }
        let in_words = |nodes: &[Node]| query::summaries_in_context(&self.projection, nodes);
        Ok(html! {
            @if !cancelled.is_empty() {
                div.quoted.before {
                    h3 { "Cancelled with it" }
                    @for summary in in_words(&cancelled)? { (as_it_stands(&summary)) }
                }
            }
            @if !restored.is_empty() {
                div.quoted.after { h3 { "This counts now" } @for summary in restored { (as_it_stands(summary)) } }
            }
            @if !ruled.entered_again.is_empty() {
                h3 { "Played again after it" }
                ul { @for again in &ruled.entered_again { li { (text::with_full_stop(&again.sentence)) } } }
            }
            @if !undone.is_empty() {
                div #undone.notice.bad.stack.tight {
                    h3 { "This undoes " (count(undone.len(), "later action")) }
                    ol {
                        @for summary in in_words(&undone)? {
                            li { (text::with_full_stop(sentence_of(&summary))) }
                        }
                    }
                    p {
                        "They would have to be recorded again. You could leave the past alone, and "
                        a href="action?verb=adjust" { "adjust the present" } " instead."
                    }
                }
            }
        })
    }
}

/// The sentence of an event, or of what has replaced it.
fn sentence_of(summary: &EventSummary) -> &str {
    &summary.replacements.first().unwrap_or(&summary.description).sentence
}

fn execute(
    visit: &mut Visit,
    request: RulingRequest,
    seen: &str,
    write: Write,
) -> Result<Ruled, FieldError> {
    let keeps_rivals = matches!(request.kind, RulingKind::Uphold { keep_rivals: true });
    let ruled = visit.execute_as_seen(MakeRuling { request, files: &no_files }, seen, write);
    if keeps_rivals { ruled.for_field("keep-rivals") } else { Ok(ruled?) }
}

/// Where the game stands after the ruling.
fn outcome(visit: &Visit, ruled: &Ruled) -> Markup {
    html! {
        p { strong { (visit.snapshot.game().headline(visit.snapshot.roster())) } }
        @if ruled.contested { p { "Something else " a href="decide" { "still needs a decision" } "." } }
    }
}

pub(in crate::ui::desk) fn preview(visit: &mut Visit, form: &Fields) -> Handled {
    let (draft, request) = Draft::read(visit, form)?;
    let state = visit.snapshot.digest().to_string();
    let ruled = execute(visit, request, &state, Write::DryRun)?;
    Ok(Outcome::Preview(html! {
        h2 { "Check, then sign" }
        (draft.before_and_after())
        (draft.side_effects(&ruled)?)
        details.extras open[ruled.differences.len() <= MAX_UNFOLDED] {
            summary { "What changes in the game today" }
            (parts::differences(&ruled.differences))
        }
        (outcome(visit, &ruled))
        (hidden("previewed", &state))
    }))
}

pub(in crate::ui::desk) fn rule(visit: &mut Visit, form: &Fields) -> Handled {
    let (draft, request) = Draft::read(visit, form)?;
    let ruled = execute(visit, request, form.text("previewed"), Write::Keep)?;
    let (page, done) = match draft.verb {
        Verb::Amend => ("results", "Corrected"),
        Verb::Void => ("results", "Cancelled"),
        Verb::TakeBack => ("results", "Taken back"),
        Verb::Undo => ("", "Undone"),
        Verb::Uphold => ("", "Kept"),
        Verb::Dismiss => ("", "Closed"),
    };
    let sentence = draft.substitute.as_ref().map(|new| &*new.description.sentence);
    let sentence = sentence.or(draft.subjects.first().map(sentence_of)).unwrap_or_default();
    let message = html! {
        p { (done) ": " (text::with_full_stop(sentence)) }
        @if !ruled.cascaded.is_empty() {
            p { "That undid " (count(ruled.cascaded.len(), "later action")) "." }
        }
        (outcome(visit, &ruled))
    };
    Ok(Outcome::Done(address(page, &[]), message))
}
