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
    error::Error,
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
        // These are about the moment or the signer, not about anything that was typed.
        let is_general = error
            .code()
            .is_some_and(|code| code.starts_with("desk/") || code.starts_with("ledger/"));
        FieldError { field: field_of(&error).filter(|_| !is_general), error }
    })?;
    let told = html! {
        p { "Recorded: " strong { (parts::line(&recorded.action)) } }
        (parts::effects(&recorded.effects))
    };
    Ok(Outcome::Done(address("", &[]), told))
}
