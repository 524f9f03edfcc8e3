//! Records what an action's form or button says, if its moment has not passed.

use maud::html;

use super::{
    Handled, Outcome,
    action::Verb,
    memory::FieldError,
    request::{Fields, address},
    visit::{Visit, stale},
};
use crate::{
    error::{Error, Refusal, Result},
    event::{Actor, EventId, Step},
    projection::Snapshot,
    rules::{ParseContext, no_files},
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
    let signed = check_moment(visit, form, &line.words)
        .and_then(|()| visit.sign(|transaction| transaction.record(&line, &no_files)));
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

/// Play at other tables does not matter, as long as the words mean what they meant on the page.
fn check_moment(visit: &Visit, form: &Fields, words: &[String]) -> Result<()> {
    if visit.check_nothing_happened(form.text("state")).is_ok() {
        return Ok(());
    }
    let actor = visit.actor(form.get("as"))?;
    let moved_on = || stale("this form was made for an earlier step of the game").into();
    let meant =
        meaning(&visit.memory.state(form.text("state")).ok_or_else(moved_on)?, actor, words)?;
    if meaning(&visit.snapshot, actor, words).is_ok_and(|now| now == meant) {
        Ok(())
    } else {
        Err(moved_on())
    }
}

#[derive(PartialEq)]
struct Meaning {
    action: Vec<u8>,
    target: (Step, Option<EventId>),
    /// How often it had been said, and the report that it confirms. `None` if it would be refused,
    /// or is still to be completed.
    prepare: Option<(u32, Option<EventId>)>,
}

fn meaning(snapshot: &Snapshot, actor: Actor, words: &[String]) -> Result<Meaning, Refusal> {
    let (game, roster) = (snapshot.game(), snapshot.roster());
    let action = game.parse(words, &ParseContext { actor, roster, files: &no_files })?;
    let prepare = snapshot
        .engine
        .prepare(actor, action.clone(), roster)
        .ok()
        .map(|play| (play.repeat, play.answers));
    Ok(Meaning { target: game.target(actor, &action)?, action, prepare })
}
