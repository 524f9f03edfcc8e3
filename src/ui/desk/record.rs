//! Records what an action's form or button says, if its moment has not passed.

use maud::html;

use super::{
    Handled, Outcome, action,
    flash::FieldError,
    request::{Fields, address},
    visit::Visit,
};
use crate::{
    app::{RecordInput, Write},
    error::{Code, Error},
    rules::ActionInput,
    text::Line,
    ui::parts,
};

pub(super) fn record(visit: &mut Visit, form: &Fields) -> Handled {
    let Some(verb) = form.get("verb") else {
        let words = Line::parse(form.text("line"))?.words;
        return sign(visit, form, &visit.snapshot.game().parse_words(&words)?, |_| None);
    };
    let verb = action::find_verb(&visit.snapshot, verb)?;
    let field_of = |error: &Error| action::field_at_fault(verb, error);
    let input =
        action::input(verb, form).map_err(|error| FieldError { field: field_of(&error), error })?;
    sign(visit, form, &input, field_of)
}

/// Records `input`. `field_of` names the field that a refusal is about.
pub(super) fn sign(
    visit: &mut Visit,
    form: &Fields,
    input: &ActionInput,
    field_of: impl Fn(&Error) -> Option<String>,
) -> Handled {
    let command = RecordInput { speaker: form.get("as"), input };
    let signed = visit.execute_as_seen(command, form.text("state"), Write::Keep);
    let recorded = signed.map_err(|error| {
        let is_general = error.typed_code().is_some_and(is_about_the_moment_or_signer);
        FieldError { field: field_of(&error).filter(|_| !is_general), error }
    })?;
    let message = html! {
        p { "Recorded: " strong { (parts::line(&recorded.action)) } }
        (parts::effects(&recorded.effects))
    };
    Ok(Outcome::Done(address("", &[]), message))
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
