//! Who plays, and the organizer's ways to add people.

mod add;
mod person;
mod sign_ups;

pub(super) use add::{add, claim};
use maud::{Markup, html};
pub(super) use person::{make_judge, page as person_page, remove, rename, revoke};
pub(super) use sign_ups::add_many;

use super::{
    Handled, Outcome,
    field::Choice,
    form::PageContext,
    frame,
    request::{Reply, address},
    visit::Visit,
};
use crate::{
    error::Result,
    event::{Actor, DeviceKey},
    history::{Person, Roster},
    text::count,
};

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let people = visit.snapshot.roster().people();
    let content = html! {
        @if let Some((_, review)) = context.preview("add-many") { (review) }
        div.columns {
            @if visit.is_organizer() { div #actions.stack tabindex="-1" { (add::first_card(visit, context)) } }
            div.stack {
                section.card.stack.tight {
                    h2 { @if people.is_empty() { "No players yet" } @else { (count(people.len(), "player")) } }
                    @if !people.is_empty() {
                        ul.people { @for person in people { (row(visit, person)) } }
                    }
                    p.soft.small {
                        "The organizer or a judge records for anyone without a device."
                        @if !visit.is_organizer() { " Only the organizer adds players and devices." }
                    }
                }
                @if visit.is_organizer() { (add::other_cards(visit, context)) }
                (this_device(visit)?)
            }
        }
    };
    Ok(frame::page(visit, context, content))
}

fn row(visit: &Visit, person: &Person) -> Markup {
    let roster = visit.snapshot.roster();
    let devices = match roster.live_devices(person).count() {
        _ if visit.belongs_to(Actor::Player(person.id)) => "Plays on this device".into(),
        0 => "No device of their own".into(),
        1 => "Has their own device".into(),
        many => format!("Has {many} devices"),
    };
    html! {
        li {
            div {
                strong { (person.name) }
                @if person.devices.contains(&roster.organizer()) { " " span.tag { "organizer" } }
                @if person.judge { " " span.tag { "judge" } }
                p.soft.small { (devices) }
            }
            @if visit.is_organizer() {
                a.button href=(person::address_of(person)) { "Change" span.unseen { " " (person.name) } }
            }
        }
    }
}

fn this_device(visit: &Visit) -> Result<Markup> {
    let key = visit.session.public_key()?;
    Ok(html! {
        section.card.stack.tight {
            h2 { "This device" }
            p {
                @if key.is_some() {
                    "Its " a href="recovery" { "recovery sheet" } " lets you carry on if it is lost."
                } @else {
                    "Played on another device before? " a href="recovery" { "Restore from your recovery sheet" } "."
                }
            }
            @if let Some(key) = key {
                details.extras {
                    summary { "Its public key, for the command line" }
                    pre data-terminal { (key) }
                }
            }
        }
    })
}

/// Such as "Ann's device", or "Ann's device 2" if she has had several.
fn device_name(person: &Person, key: DeviceKey) -> String {
    match person.devices.iter().position(|&device| device == key) {
        Some(index) if person.devices.len() > 1 => {
            format!("{}'s device {}", person.name, index + 1)
        }
        _ => format!("{}'s device", person.name),
    }
}

/// The devices that may still sign, other than the organizer's.
pub(super) fn other_devices(roster: &Roster) -> Vec<Choice> {
    let people = roster.people().iter();
    let all = people.flat_map(|person| roster.live_devices(person).map(move |key| (person, key)));
    all.filter(|&(_, key)| key != roster.organizer())
        .map(|(person, key)| Choice::new(key.to_string(), device_name(person, key)))
        .collect()
}

fn done(message: Markup) -> Handled {
    Ok(Outcome::Done(address("players", &[]), message))
}
