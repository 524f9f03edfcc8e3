//! The roster, and this device's key.

use maud::{Markup, html};

use super::{
    Handled, Outcome,
    field::{Choice, FormField, Input},
    flash::ForField,
    form::{Form, PageContext},
    frame,
    request::{Fields, Reply, absolute_path, address},
    visit::Visit,
};
use crate::{
    app::{AddPlayers, Rename, Revoke},
    error::{Error, Result, Suggestion, hint},
    history::Roster,
    import::{self, Enrolment},
    rules::no_files,
    text::{Name, count},
};

/// How messages name a pasted list of players.
const LIST_NAME: &str = "the list";

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let roster = visit.snapshot.roster();
    let backup = FormField::text("file", "Save it as")
        .help("Then move the file off this computer. Whoever has it can sign as this device")
        .required()
        .value(visit.host.key_backup_path());
    let content = html! {
        div.columns {
            @if visit.is_organizer() {
                div #actions.stack tabindex="-1" { (roster_forms(roster, context)) }
            }
            div.stack {
                section.card.stack.tight {
                    h2 { (count(roster.people().len(), "name")) } (roster_table(roster))
                }
                section.card.stack.tight {
                    h2 { "This device's key" }
                    pre { (visit.host.device().ensure_key()?) }
                    p.soft.small {
                        @if visit.is_organizer() {
                            "It is the organizer's. If it is lost with no backup, "
                            "nobody can add players or seal."
                        } @else {
                            "It is public. The organizer adds it to the roster, "
                            "so that this device can sign."
                        }
                    }
                    (Form::new("back-up", "Back up the key").ask([backup]).draw(context))
                }
            }
        }
    };
    Ok(frame::page(visit, context, content))
}

fn roster_table(roster: &Roster) -> Markup {
    html! {
        table { tbody {
            @for person in roster.people() {
                tr {
                    th scope="row" { (person.name) @if person.judge { " " span.tag { "judge" } } }
                    td {
                        @if person.devices.is_empty() {
                            span.soft.small { "an official records for them" }
                        }
                        @for &key in &person.devices {
                            p {
                                code title=(key) { (key.short()) }
                                @if key == roster.organizer() { " " span.tag { "organizer" } }
                                @if roster.revocation(key).is_some() {
                                    " " span.tag.bad { "revoked" }
                                }
                            }
                        }
                    }
                }
            }
        } }
    }
}

/// The devices that may still sign, other than the organizer's.
pub(super) fn other_devices(roster: &Roster) -> Vec<Choice> {
    let people = roster.people().iter();
    let all = people.flat_map(|person| roster.live_devices(person).map(|key| (&person.name, key)));
    all.filter(|&(_, key)| key != roster.organizer())
        .map(|(name, key)| Choice::new(key.to_string(), format!("{name} ({})", key.short())))
        .collect()
}

fn roster_forms(roster: &Roster, context: &PageContext) -> Markup {
    let one = [
        FormField::text("name", "Name")
            .help("A name that is on the roster already gets another device")
            .required(),
        FormField::text("key", "Their device's key")
            .help("Leave it empty if this computer records for them"),
        FormField::new("judge", "A judge, who may rule and record for anyone", Input::Switch),
    ];
    let many = FormField::new("names", "Names", Input::Lines(6))
        .help("One on each line, or rows from a spreadsheet with the columns name, key and judge")
        .required();
    let names = Choice::all(roster.people().iter().map(|person| &*person.name));
    let rename = [
        FormField::new("old", "Who", Input::One(names)).required(),
        FormField::text("new", "New name").required(),
    ];
    let keys = other_devices(roster);
    let has_keys = !keys.is_empty();
    let revoke = FormField::new("key", "Device", Input::One(keys))
        .help(
            "Its events that are here stand, and any others will be set aside. \
             This cannot be undone",
        )
        .required();
    let folded = |heading, form: Form| {
        html! {
            details.card.seat open[context.typed(form.name()).is_some()] {
                summary { h3 { (heading) } } (form.draw(context))
            }
        }
    };
    html! {
        section.card.stack.tight data-focus {
            h2 { "Add a player" } (Form::new("add", "Add").ask(one).draw(context))
        }
        (folded("Add many", Form::new("add-many", "Add them all").ask([many])))
        @if !roster.people().is_empty() {
            (folded("Rename someone", Form::new("rename", "Rename").ask(rename)))
        }
        @if has_keys {
            (folded("Revoke a lost device", Form::new("revoke", "Revoke").ask([revoke])))
        }
    }
}

fn done(message: String) -> Handled {
    Ok(Outcome::Done(
        address("players", &[]),
        html! { p { (message) " " a href="./" { "Go to the game" } "." } },
    ))
}

pub(super) fn add(visit: &mut Visit, form: &Fields) -> Handled {
    let name = Name::typed(form.text("name")).for_field("name")?;
    let device = form.get("key").map(Enrolment::read_key).transpose().for_field("key")?;
    let person = Enrolment { name: name.clone(), device, judge: form.has("judge") };
    let added = visit.execute(person).for_field(if device.is_some() { "key" } else { "name" })?;
    done(match (added, device) {
        (None, _) => "The roster says so already.".into(),
        (_, None) => format!("{name} is on the roster."),
        (_, Some(_)) => {
            format!("{name} is on the roster. Send them the campaign from the Exchange page.")
        }
    })
}

pub(super) fn add_many(visit: &mut Visit, form: &Fields) -> Handled {
    let people = import::read_roster(LIST_NAME, form.text("names")).for_field("names")?;
    if people.iter().any(|row| row.fleet.is_some()) {
        let hint = hint![
            "leave that column out and paste each list as a fleet action, or use ",
            Suggestion::AddPlayersFromFile
        ];
        return Err(Error::refused("the list names fleet files, which a page cannot read", hint))
            .for_field("names");
    }
    let added = visit
        .execute(AddPlayers { list_name: LIST_NAME, rows: &people, files: &no_files })
        .for_field("names")?;
    done(format!("Made {} to the roster.", count(added.additions.len(), "addition")))
}

pub(super) fn rename(visit: &mut Visit, form: &Fields) -> Handled {
    let new = Name::typed(form.text("new")).for_field("new")?;
    visit.execute(Rename { old: form.text("old"), new: new.clone() }).for_field("new")?;
    done(format!("Renamed to {new}."))
}

pub(super) fn revoke(visit: &mut Visit, form: &Fields) -> Handled {
    visit.execute(Revoke(form.text("key"))).for_field("key")?;
    done("Revoked.".into())
}

pub(super) fn back_up(visit: &mut Visit, form: &Fields) -> Handled {
    let file = absolute_path(form.text("file")).for_field("file")?;
    visit.host.back_up_key(file).for_field("file")?;
    done(format!("The key is saved as {}. Move that file off this computer.", file.display()))
}
