//! A campaign whose storage is damaged or incomplete: saving what is left of it, and repairing it.

use maud::{Markup, html};

use super::{
    Handled, Host, Outcome, exchange,
    field::{FormField, Input},
    flash::ForField,
    form::{Form, PageContext},
    frame,
    request::{Fields, Reply, address, slug},
};
use crate::{
    app::{self, DamagedStore, Losses, Remains},
    error::{Error, ErrorKind, Result},
    import::Received,
};

/// The state of a device's copy of a campaign.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Condition {
    Sound,
    /// It can be read, but lacks something that it once held or that this device signed.
    Incomplete,
    Damaged,
}

/// Checks the device's copy of the campaign called `name`, or of the desk's only campaign.
/// It fails if the trouble is of a kind that no repair mends, such as a damaged key.
fn condition(host: &dyn Host, name: Option<&str>) -> Result<Condition> {
    let verified = host.open(name).and_then(|session| Ok((session.verify()?, session)));
    let (history, session) = match verified {
        Err(error) if error.kind() == ErrorKind::Damaged => return Ok(Condition::Damaged),
        verified => verified?,
    };
    let device = host.device();
    device.key()?;
    // An error means that the note of what the device signed last is damaged, which a repair mends.
    let is_behind = app::lacks_last_signed(&history, &*device).unwrap_or(true);
    let is_incomplete = is_behind || session.missing_events().is_some();
    Ok(if is_incomplete { Condition::Incomplete } else { Condition::Sound })
}

pub(super) fn page(host: &dyn Host, name: Option<&str>, context: &PageContext) -> Result<Reply> {
    let content = html! {
        section #actions.card.stack.tight.narrow tabindex="-1" {
            @match condition(host, name)? {
                Condition::Sound => {
                    h2 { "This copy of the campaign is sound" }
                    p { a href="./" { "Go to the game" } }
                }
                Condition::Incomplete => {
                    h2 { "A part of the campaign is missing here" }
                    p { "Ask another player to choose Share and then Save a copy, and to send you that file." }
                    (repair_form().ask(ways_to_fill_gaps()).draw(context))
                }
                Condition::Damaged => (damaged(&store(host, name)?.remains()?, context)),
            }
        }
        @if name.is_some() { p { a href="../" { "All campaigns" } } }
    };
    Ok(frame::lobby(context, content))
}

fn damaged(remains: &Remains, context: &PageContext) -> Markup {
    let found = remains.events.len();
    let is_whole = remains.expected.is_some_and(|expected| found >= expected);
    // A repair can find a gap that the count did not show, and its refusal then names these fields.
    let may_have_gaps = !is_whole || context.typed("repair").is_some();
    html! {
        h2 { "This copy of the campaign is damaged" }
        p {
            "Some of what was stored has been changed or lost. "
            @match remains.expected {
                Some(_) if is_whole => { "All " (found) " entries of the log can still be read." }
                Some(expected) => { (found) " of the log's " (expected) " entries can still be read." }
                None => { (found) " entries of the log can still be read." }
            }
            " A repair deletes nothing."
        }
        @if found > 0 { (Form::new("save-remains", "Save what can be read").draw(context)) }
        (repair_form().ask(ways_to_fill_gaps().into_iter().filter(|_| may_have_gaps)).draw(context))
    }
}

fn repair_form() -> Form {
    Form::new("repair", "Repair it")
}

fn ways_to_fill_gaps() -> [FormField; 2] {
    [
        FormField::new("files", "Another player's copy, if you have one", Input::Files),
        FormField::new("give-up", "Go on without what is missing", Input::Switch).help(
            "Only if nobody has a copy. If someone has your lost moves, your next one will clash with them",
        ),
    ]
}

fn store(host: &dyn Host, name: Option<&str>) -> Result<Box<dyn DamagedStore>> {
    host.damaged_store(name).ok_or_else(|| {
        Error::refused("a saved copy cannot be repaired", "ask for it to be sent again")
    })
}

pub(super) fn save(host: &dyn Host, name: Option<&str>) -> Handled {
    let bytes = store(host, name)?.remains()?.bundle()?;
    let name = format!("{}-rescued.wlb", slug(name.unwrap_or_default()));
    Ok(Outcome::Download { name, bytes })
}

pub(super) fn repair(host: &dyn Host, name: Option<&str>, form: &Fields) -> Handled {
    if condition(host, name)? == Condition::Sound {
        return Err(Error::refused("there is nothing to repair here", "go back to the game").into());
    }
    let copies = (!form.files.is_empty())
        .then(|| exchange::open::received(form).and_then(Received::into_bundles))
        .transpose()
        .for_field("files")?;
    let losses = if form.has("give-up") { Losses::GiveUp } else { Losses::Await };
    store(host, name)?.repair(&copies.unwrap_or_default(), losses).for_field("files")?;
    Ok(if condition(host, name)? == Condition::Sound {
        Outcome::Done(address("", &[]), html! { p { "The campaign is repaired." } })
    } else {
        Outcome::Forward(address("rescue", &[]), html! { p { "All that could be found is back." } })
    })
}
