//! Reviews and records what an action's form or button says, if its moment has not passed.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use maud::{Markup, html};

use super::{
    Handled, Outcome, action,
    flash::FieldError,
    form::{PageContext, hidden},
    request::{Fields, address},
    visit::Visit,
};
use crate::{
    app::{RecordEncoded, RecordInput, Recorded, Write},
    error::{Code, Error, Result},
    event::{Actor, Digest},
    projection::Snapshot,
    rules::{ActionInput, ActionKind},
    text::{self, Line},
    ui::{parts, pending},
};

/// The field in which a button has its encoded action.
pub(super) const ENCODED: &str = "encoded";
/// The field that asks for a button's action to be reviewed first. A form's always is.
pub(super) const REVIEW: &str = "review";
/// The field that holds the hash of the review which the signer saw.
const REVIEWED: &str = "reviewed";
/// The field that asks to go back from the review to the form.
const CHANGE: &str = "change";

pub(super) fn encode(action: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(action)
}

pub(super) fn decode(encoded: &str) -> Result<Vec<u8>> {
    let unclear = |_| Error::usage("the button did not arrive whole", "press it again");
    URL_SAFE_NO_PAD.decode(encoded).map_err(unclear)
}

/// An action as a page sends it.
enum Sent {
    Input(ActionInput),
    Encoded(Vec<u8>),
}

impl Sent {
    fn read(snapshot: &Snapshot, form: &Fields) -> Result<Self> {
        if let Some(verb) = form.get("verb") {
            return action::input(action::find_verb(snapshot, verb)?, form).map(Self::Input);
        }
        if let Some(line) = form.get("line") {
            return Ok(Self::Input(snapshot.game().parse_words(&Line::parse(line)?.words)?));
        }
        decode(form.text(ENCODED)).map(Self::Encoded)
    }

    fn execute(&self, visit: &mut Visit, form: &Fields, write: Write) -> Result<Recorded> {
        let speaker = form.get("as");
        let state = form.text("state");
        match self {
            Self::Input(input) => {
                visit.execute_as_seen(RecordInput { speaker, input }, state, write)
            }
            Self::Encoded(action) => {
                visit.execute_as_seen(RecordEncoded { speaker, action }, state, write)
            }
        }
    }

    /// Whether a button's action looks like a slip, and so has to be reviewed after all.
    fn is_doubtful(&self, visit: &Visit, form: &Fields) -> Result<bool> {
        let Self::Encoded(action) = self else { return Ok(false) };
        Ok(!visit.session.doubts(&visit.snapshot, visit.actor(form.get("as"))?, action)?.is_empty())
    }

    /// Tries the action without storing it, and draws it whole with all that it would change.
    fn review(&self, visit: &mut Visit, form: &Fields) -> Result<Markup> {
        let before = visit.snapshot.clone();
        let tried = self.execute(visit, form, Write::DryRun);
        visit.snapshot = before;
        let Recorded { effects, doubts, .. } = tried?;
        let snapshot = &visit.snapshot;
        let speaker = form.get("as");
        let actor = visit.actor(speaker)?;
        let action = match self {
            Self::Input(input) => RecordInput { speaker, input }.read(snapshot, actor)?,
            Self::Encoded(action) => action.clone(),
        };
        let kind = snapshot.game().kind(&action)?;
        Ok(html! {
            (whole(snapshot, actor, &action))
            @if let Some(warning) = snapshot.game().warning(&action, snapshot.roster()) {
                p.notice { (warning) }
            }
            @for doubt in doubts {
                p.notice {
                    (doubt.message) ". Is that right?"
                    @if let Some(way_out) = doubt.way_out { " " (text::with_full_stop(&text::capitalised(way_out))) }
                }
            }
            @if actor == Actor::Official { (super::open_disputes::notice(visit)) }
            // A draw depends on the moment of its seal, so a trial would show other tables.
            @if snapshot.game().needs_seal(&action) {
                p { "This also makes all play so far final." }
                (super::room::unstored_warning(visit))
            } @else {
                @if matches!(kind, ActionKind::Report | ActionKind::Toss) && actor != Actor::Official {
                    (pending::outcome(snapshot, &action))
                }
                @if kind != ActionKind::Confirm { (parts::effects(&effects)) }
            }
        })
    }
}

/// An action in words. A confirmation comes with the report that it confirms.
pub(super) fn whole(snapshot: &Snapshot, actor: Actor, action: &[u8]) -> Markup {
    let (step, _) = snapshot.game().target(actor, action).unwrap_or_default();
    let is_confirmation = snapshot.game().kind(action) == Ok(ActionKind::Confirm);
    html! {
        (parts::whole_action(snapshot, actor, action))
        @for (_, tally) in snapshot.engine.pending().filter(|(other, _)| is_confirmation && **other == step) {
            (pending::whole(snapshot, &step, tally))
        }
    }
}

pub(super) fn record(visit: &mut Visit, form: &Fields) -> Handled {
    if form.has(CHANGE) {
        return Ok(Outcome::Forward(PageContext::origin(form), html! {}));
    }
    let verb = form.get("verb").and_then(|verb| action::find_verb(&visit.snapshot, verb).ok());
    let refused = |error| at_field(error, |error| action::field_at_fault(verb?, error));
    let sent = Sent::read(&visit.snapshot, form).map_err(refused)?;
    if verb.is_some() || form.has(REVIEW) || sent.is_doubtful(visit, form).map_err(refused)? {
        let review = sent.review(visit, form).map_err(refused)?;
        let hash = Digest::of(&[review.0.as_bytes()]).to_string();
        if form.text(REVIEWED) != hash {
            return Ok(Outcome::Preview(review_card(review, &hash, form)));
        }
    }
    sent.execute(visit, form, Write::Keep).map(told).map_err(refused)
}

/// The last step before signing. It sends the same fields again, and none of them can be edited.
fn review_card(review: Markup, hash: &str, form: &Fields) -> Markup {
    let fields = form.clone().with_files_pasted().texts;
    html! {
        section #preview.card.stack.tight.signing tabindex="-1" aria-labelledby="signing" {
            h2 #signing { "Check, then sign" }
            @if form.has(REVIEWED) {
                p.notice { "Nothing is signed yet: the game has moved on, and the outcome is now this." }
            }
            (review)
            form.row.decision method="post" action="record" {
                @for (name, value) in fields.iter().filter(|(name, _)| name != REVIEWED && name != CHANGE) { (hidden(name, value)) }
                button.primary name=(REVIEWED) value=(hash) {
                    "Sign" @if let Some(name) = form.get("as") { " as " (name) }
                }
                button name=(CHANGE) value="yes" { @if form.has("verb") { "Change it" } @else { "Cancel" } }
            }
        }
    }
}

fn told(recorded: Recorded) -> Outcome {
    let message = html! {
        p { "Recorded: " strong { (text::with_full_stop(&recorded.sentence)) } }
        @if !recorded.effects.is_empty() {
            details.outcome { summary { "What it changed" } (parts::effects(&recorded.effects)) }
        }
    };
    Outcome::Done(address("", &[]), message)
}

fn at_field(error: Error, field_of: impl Fn(&Error) -> Option<String>) -> FieldError {
    let is_general = error.typed_code().is_some_and(is_about_the_moment_or_signer);
    FieldError { field: field_of(&error).filter(|_| !is_general), error }
}

/// Whether a refusal has nothing to do with what was typed.
fn is_about_the_moment_or_signer(code: Code) -> bool {
    use Code::*;
    let is_about_moment = matches!(
        code,
        StaleForm | Late | WrongStep | WrongAnswer | BadSeal | Contested | Unreadable | Upgrade
    );
    let is_about_signer = matches!(
        code,
        NotEnrolled
            | Revoked
            | UnknownPlayer
            | NotYourPlayer
            | OfficialsOnly
            | OrganizerOnly
            | WouldFork
    );
    is_about_moment || is_about_signer
}
