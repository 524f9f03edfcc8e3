//! Before a tournament's first round: who has come, and how many rounds they will play.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::{
    Handled, Outcome, action,
    field::{Choice, FormField, Input},
    flash::ForField,
    form::{Form, PageContext},
    frame,
    request::{Fields, Reply, address},
    visit::Visit,
};
use crate::{
    app::CheckIn,
    error::Result,
    event::Actor,
    history::Person,
    query::competition,
    rules::competition::Plan,
    text::{self, Name, count},
};

/// The boxes that are ticked now.
const HERE: &str = "here";
/// The boxes that were ticked when the page was made. Only a change is recorded, so that two officials
/// can work at once.
const WAS_HERE: &str = "was-here";

const WALK_IN: &str = "walk-in";
/// The name of the buttons that do more than save, and their values.
const THEN: &str = "then";
const TO_GAME: &str = "game";
const EVERYONE: &str = "everyone";

/// The play page's card with the turnout and the planned rounds.
pub(super) fn before_play(visit: &Visit) -> Markup {
    let snapshot = &visit.snapshot;
    let competition =
        snapshot.game().competition().filter(|competition| competition.round_count() == 0);
    let is_wanted = visit.may_act(Actor::Official)
        && !snapshot.can_upgrade()
        && snapshot.roster().people().len() >= 2;
    let Some(competition) = competition.filter(|_| is_wanted) else { return html! {} };
    let Plan { swiss_rounds, suggested_rounds, turnout } = competition.plan(snapshot.roster());
    html! {
        div.buttons {
            a.button href="check-in" { strong { "Check players in" } " " small.soft { (count(turnout, "player")) " would be paired now" } }
            a.button href=(action::form_address(None, "plan")) {
                strong { "Plan the Swiss rounds" } " "
                small.soft { @if let Some(rounds) = swiss_rounds { (rounds) " planned" } @else { (suggested_rounds) " is usual for this turnout" } }
            }
        }
    }
}

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let competition = competition::of(&visit.snapshot)?;
    let mut people = Vec::from_iter(visit.snapshot.roster().people());
    people.sort_by_cached_key(|person| text::fold(&person.name));
    let choice = |person: &&Person| {
        Choice::new(person.id.to_string(), &*person.name).noting(if person.judge {
            "judge"
        } else {
            ""
        })
    };
    let here = people.iter().filter(|person| competition.is_checked_in(person.id));
    let here = Vec::from_iter(here.map(|person| person.id.to_string()));
    let label = format!("Who has come? {} of {} saved so far", here.len(), people.len());
    let form = Form::new("check-in", "Save and sign").hide(WAS_HERE, here.join(" "));
    let boxes = FormField {
        values: here,
        ..FormField::new(HERE, label, Input::Many(people.iter().map(choice).collect()))
    };
    let walk_in = visit.is_organizer().then(|| {
        FormField::text(WALK_IN, "Someone who is not on the list")
            .help("They are added, and checked in")
    });
    let other_buttons = html! {
        button name=(THEN) value=(TO_GAME) { "Save, and go to the game" } " "
        button name=(THEN) value=(EVERYONE) { "Check everyone in" }
    };
    let content = html! {
        section #actions.card.stack.tight.check-in tabindex="-1" {
            h2 { "Check players in" }
            p.soft.small { "Once anyone is checked in, only those are paired. Save as often as you like." }
            @if visit.may_act(Actor::Official) { (form.ask([boxes]).ask(walk_in).beside_button(other_buttons).draw(context)) } @else { p { "Only the organizer or a judge checks players in." } }
        }
    };
    Ok(frame::page(visit, context, content))
}

pub(super) fn save(visit: &mut Visit, form: &Fields) -> Handled {
    let now = BTreeSet::from_iter(form.all(HERE));
    let before = BTreeSet::from_iter(form.text(WAS_HERE).split(' '));
    let is_everyone = form.text(THEN) == EVERYONE;
    let walk_in = form.get(WALK_IN).map(Name::typed).transpose().for_field(WALK_IN)?;
    let mut command = CheckIn { arrived: Vec::new(), not_here: Vec::new(), walk_in };
    for person in visit.snapshot.roster().people() {
        let id = &*person.id.to_string();
        match (before.contains(id), now.contains(id) || (is_everyone && !person.judge)) {
            (false, true) => command.arrived.push(person.id),
            (true, false) => command.not_here.push(person.id),
            _ => {}
        }
    }
    let sentences = visit.execute(command)?;
    let message = html! {
        @for sentence in &sentences { p { (text::with_full_stop(sentence)) } }
        @if sentences.is_empty() { p { "Nothing is changed." } }
    };
    Ok(Outcome::Done(
        address(if form.text(THEN) == TO_GAME { "" } else { "check-in" }, &[]),
        message,
    ))
}
