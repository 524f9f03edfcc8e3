//! Records what an action's form or button says, if its moment has not passed.

use maud::html;

use super::{
    Handled, Outcome,
    action::Verb,
    flash::FieldError,
    request::{Fields, address},
    visit::Visit,
};
use crate::{
    app::{Record, Write},
    error::Error,
    rules::no_files,
    text::Line,
    ui::parts,
};

pub(super) fn record(visit: &mut Visit, form: &Fields) -> Handled {
    let Some(verb) = form.get("verb") else {
        return sign(visit, form, Line::parse(form.text("line"))?.words, |_| None);
    };
    let verb = Verb::find(&visit.snapshot, verb)?;
    let words =
        verb.words(form).map_err(|error| FieldError { field: verb.blame(form, &error), error })?;
    sign(visit, form, words, |error| verb.blame(form, error))
}

/// `blame` names the field that a refusal is about.
pub(super) fn sign(
    visit: &mut Visit,
    form: &Fields,
    words: Vec<String>,
    blame: impl Fn(&Error) -> Option<String>,
) -> Handled {
    let line = Line { speaker: form.get("as").map(Into::into), words };
    let signed =
        visit.execute_as_seen(Record { line, files: &no_files }, form.text("state"), Write::Keep);
    let recorded = signed.map_err(|error| {
        // These are about the moment or the signer, not about anything that was typed.
        let is_general = error
            .code()
            .is_some_and(|code| code.starts_with("desk/") || code.starts_with("ledger/"));
        FieldError { field: blame(&error).filter(|_| !is_general), error }
    })?;
    let told = html! {
        p { "Recorded: " strong { (parts::line(&recorded.action)) } }
        (parts::effects(&recorded.effects))
    };
    Ok(Outcome::Done(address("", &[]), told))
}
