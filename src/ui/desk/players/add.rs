//! Adding people, one by one or from a list.

use maud::{Markup, html};

use super::done;
use crate::{
    error::Error,
    import::Enrolment,
    text::{self, Name},
    ui::desk::{
        Handled, Outcome,
        field::{Choice, FormField, Input},
        flash::ForField,
        form::{Form, PageContext},
        request::{Fields, address},
        visit::Visit,
    },
};

pub(super) fn first_card(visit: &Visit, context: &PageContext) -> Markup {
    let name = FormField::text("name", "Name").required();
    let many = [
        FormField::new("names", "Names", Input::Lines(6))
            .help("One on each line, or the rows of a sign-up sheet with their headings"),
        FormField::new("files", "Or pick a list", Input::Files)
            .help("A spreadsheet (xlsx or CSV) or a text file. It may have clubs and fleet lists"),
    ];
    let many = Form::new("add-many", "Add them all").ask(many).paste_files_into("names");
    // A phone's keyboard comes up only for someone who has just added a name.
    let focus = if context.query.has("adding") { "always" } else { "" };
    html! {
        section.card.stack.tight data-focus=(focus) {
            h2 { "Add a player" }
            div.inline-form { (Form::new("add", "Add").ask([name]).draw(context)) }
            details.extras open[context.typed("add-many").is_some()] {
                summary { "Add many at once" } (many.draw(context))
            }
            div.buttons {
                a.button href="invite" {
                    strong { "Invite players" } " "
                    small.soft { "so that they can play on their own phones" }
                }
                @if visit.snapshot.game().competition().is_some() {
                    @if !visit.snapshot.roster().people().is_empty() && !visit.snapshot.can_upgrade() {
                        a.button href="check-in" { strong { "Check players in" } " " small.soft { "on the day, so that only those who have come are paired" } }
                    }
                    a.button href="import" {
                        strong { "Import results" } " "
                        small.soft { "with their players, from a spreadsheet or another program" }
                    }
                }
                @if !visit.snapshot.roster().people().is_empty() {
                    a.button href="./" { strong { "Go to the game" } }
                }
            }
        }
    }
}

pub(super) fn other_cards(visit: &Visit, context: &PageContext) -> Markup {
    let roster = visit.snapshot.roster();
    let others =
        roster.people().iter().filter(|person| !person.devices.contains(&roster.organizer()));
    let others = Choice::all(others.map(|person| &*person.name));
    let has_others = !others.is_empty();
    let who = FormField::new("name", "Player", Input::One(others))
        .required()
        .help("Choose yourself. It cannot be undone, and you can record for the others without it");
    let by_key = [
        FormField::text("name", "Name")
            .help("New, or of a player who gets another device")
            .required(),
        FormField::text("key", "Their device's public key").required(),
    ];
    let folded = |heading, form: Form| {
        html! {
            details.card.seat open[context.typed(form.name()).is_some()] {
                summary { h3 { (heading) } } (form.draw(context))
            }
        }
    };
    html! {
        @if has_others {
            (folded("This device plays for…", Form::new("claim", "Make it their device").ask([who])))
        }
        (folded("Add a device by its key", Form::new("add", "Add the device").id("add-key").ask(by_key)))
    }
}

pub(in crate::ui::desk) fn add(visit: &mut Visit, form: &Fields) -> Handled {
    let name = Name::typed(form.text("name")).for_field("name")?;
    let unclear = |error: Error| error.with_hint("copy all 64 characters of it from that device");
    let device = form.get("key").map(Enrolment::read_key).transpose();
    let device = device.map_err(unclear).for_field("key")?;
    let person = Enrolment { name: name.clone(), device, judge: false };
    let added = visit.execute(person).for_field(if device.is_some() { "key" } else { "name" })?;
    match (added, device) {
        (None, None) => Err(Error::refused(
            format!("there is a player called {name} already"),
            "if this is someone else, add an initial or a nickname",
        ))
        .for_field("name"),
        (None, Some(_)) => done(html! { p { (name) " has that device already." } }),
        (Some(_), Some(_)) => done(html! {
            p { (name) " has that device now. " a href="exchange" { "Send them the campaign" } "." }
        }),
        (Some(_), None) => Ok(Outcome::Done(
            address("players", &[("adding", "yes")]),
            html! { p { (text::with_full_stop(&format!("Added {name}"))) } },
        )),
    }
}

/// Makes the organizer's device a player's own.
pub(in crate::ui::desk) fn claim(visit: &mut Visit, form: &Fields) -> Handled {
    let roster = visit.snapshot.roster();
    let name = roster.find(form.text("name")).for_field("name")?.name.clone();
    let person = Enrolment { name: name.clone(), device: Some(roster.organizer()), judge: false };
    visit.execute(person).for_field("name")?;
    done(html! { p { (text::with_full_stop(&format!("This device now plays for {name}"))) } })
}
