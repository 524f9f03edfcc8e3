//! One person: their name, their devices, and whether they are a judge.

use maud::{Markup, html};

use super::{device_name, done};
use crate::{
    app::{Remove, Rename, Revoke, Write},
    error::Result,
    history::Person,
    import::Enrolment,
    query::DeviceUse,
    text::{self, Name, time_in_words},
    ui::desk::{
        Handled,
        field::FormField,
        flash::ForField,
        form::{Form, PageContext},
        frame,
        request::{Fields, Reply, address},
        room,
        visit::Visit,
    },
};

pub(super) fn address_of(person: &Person) -> String {
    address("player", &[("name", &person.name)])
}

pub(in crate::ui::desk) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    if !visit.is_organizer() {
        return super::page(visit, context);
    }
    let person = visit.snapshot.roster().find(context.query.text("name"))?;
    let devices = DeviceUse::all(visit.session.history()?, &visit.snapshot, person);
    let lost = devices.iter().find(|device| device.key.to_string() == context.query.text("lost"));
    let content = match lost {
        Some(device) => revocation_review(context, person, device),
        None => cards(visit, context, person, &devices),
    };
    Ok(frame::page(visit, context, html! { div #actions.stack.narrow tabindex="-1" { (content) } }))
}

fn cards(visit: &Visit, context: &PageContext, person: &Person, devices: &[DeviceUse]) -> Markup {
    let name = &*person.name;
    let new_name = FormField::text("new", "Name").required().value(name);
    let rename = Form::new("rename", "Rename").hide("old", name).ask([new_name]);
    html! {
        section.card.stack.tight {
            h2 { (name) }
            div.inline-form { (rename.draw(context)) }
            p.soft.small { "A new name shows everywhere, in past results too." }
        }
        section.card.stack.tight {
            h3 { "Devices" }
            @if devices.is_empty() { p { (text::with_full_stop(&format!("None. An official records for {name}"))) } } @else {
                ul.people { @for device in devices { (device_row(visit, person, device)) } }
            }
            p { a href=(address("invite", &[("name", name)])) { "Invite " (name) " to use a new device" } }
        }
        (room::personal_invitation(visit, person))
        @if person.judge {
            p.card { (name) " is a judge, for as long as they have a device that is not shut out." }
        } @else {
            details.card.seat open[context.typed("make-judge").is_some()] {
                summary { h3 { "Make " (name) " a judge" } }
                div.stack.tight {
                    p {
                        "A judge can enter and correct anyone's results. "
                        "The only way to take that back is to shut out their devices."
                    }
                    (Form::new("make-judge", "Make them a judge").hide("name", name).draw(context))
                }
            }
        }
        details.card.seat open[context.typed("remove").is_some()] {
            summary { h3 { "Remove " (name) } }
            div.stack.tight {
                p { "This is for a name that was added by mistake. Anyone who has had a part in the game stays." }
                (Form::new("remove", "Take them off the list").hide("name", name).draw(context))
            }
        }
        p { a href="players" { "Back to the players" } }
    }
}

fn device_row(visit: &Visit, person: &Person, device: &DeviceUse) -> Markup {
    let is_this = device.key == visit.snapshot.roster().organizer();
    let lost = address("player", &[("name", &person.name), ("lost", &device.key.to_string())]);
    html! {
        li {
            div {
                strong { @if is_this { "This device" } @else { (device_name(person, device.key)) } }
                @if device.is_revoked { " " span.tag.bad { "shut out" } }
                p.soft.small { (use_of(device)) }
            }
            @if !is_this && !device.is_revoked { a.button href=(lost) { "It is lost" } }
        }
    }
}

/// When a device was added and last used.
fn use_of(device: &DeviceUse) -> Markup {
    html! {
        @if let Some(added) = device.added.map(time_in_words) { "Added " (added) ". " }
        @match device.last_used.map(time_in_words) {
            Some(used) => { "Last recorded something on " (used) "." }
            None => "Nothing from it has arrived here.",
        }
    }
}

fn revocation_review(context: &PageContext, person: &Person, device: &DeviceUse) -> Markup {
    let name = &person.name;
    let revoke = Form::new("revoke", "Shut it out for good").hide("key", device.key.to_string());
    html! {
        section #preview.card.stack.tight tabindex="-1" {
            h2 { "Shut out " (device_name(person, device.key)) "?" }
            p.soft.small { (use_of(device)) }
            ul.steps {
                li { "What it recorded and you already have stays in the game." }
                li { "Anything else from it will never count, so " a href="exchange" { "take in everyone's newest moves" } " first." }
                li { (name) " keeps their place. You can record for them, or invite them again." }
                li { strong { "This cannot be undone" } ", and its recovery sheet stops working here." }
            }
            p.small { "If nobody else can use the device and " (name) " has its recovery sheet, they can restore that instead." }
            (revoke.draw(context))
            p { a href=(address_of(person)) { "No, leave it" } }
        }
    }
}

pub(in crate::ui::desk) fn rename(visit: &mut Visit, form: &Fields) -> Handled {
    let old = form.text("old");
    let new = Name::typed(form.text("new")).for_field("new")?;
    if *new == *old {
        return done(html! { p { "The name is unchanged." } });
    }
    visit.execute(Rename { old, new: new.clone() }).for_field("new")?;
    done(html! { p { (text::with_full_stop(&format!("{old} is now called {new}"))) } })
}

pub(in crate::ui::desk) fn remove(visit: &mut Visit, form: &Fields) -> Handled {
    let (_, name) = visit.execute(Remove(form.text("name")))?;
    done(html! { p { (name) " is off the list." } })
}

pub(in crate::ui::desk) fn make_judge(visit: &mut Visit, form: &Fields) -> Handled {
    let name = visit.snapshot.roster().find(form.text("name"))?.name.clone();
    visit.execute(Enrolment { name: name.clone(), device: None, judge: true })?;
    done(html! { p { (name) " is now a judge." } })
}

/// What stays in the game depends on what has arrived, so the review must be of the present state.
pub(in crate::ui::desk) fn revoke(visit: &mut Visit, form: &Fields) -> Handled {
    visit.execute_as_seen(Revoke(form.text("key")), form.text("state"), Write::Keep)?;
    done(html! {
        p { "That device is shut out. " a href="exchange" { "Send this to the others" } ", so that their devices know." }
    })
}
