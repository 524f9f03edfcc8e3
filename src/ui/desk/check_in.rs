//! Before a tournament's first round: who has come, and how many rounds they will play.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::{
    Handled, Outcome, action,
    field::{Choice, FormField, Input},
    form::{Form, PageContext},
    frame,
    request::{Fields, Reply, address},
    visit::Visit,
};
use crate::{
    app::CheckIn,
    error::Result,
    event::{Actor, PlayerId},
    history::Person,
    query::competition,
    rules::competition::Plan,
    text::{self, count},
};

/// The boxes that are ticked now.
const HERE: &str = "here";
/// The boxes that were ticked when the page was made. Only a change is recorded, so that two officials
/// can work at once.
const WAS_HERE: &str = "was-here";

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
    let label = format!("Who has come? {} of {} so far", here.len(), people.len());
    let form = Form::new("check-in", "Save and sign").hide(WAS_HERE, here.join(" "));
    let boxes = FormField {
        values: here,
        ..FormField::new(HERE, label, Input::Many(people.iter().map(choice).collect()))
    };
    let content = html! {
        section #actions.card.stack.tight tabindex="-1" {
            h2 { "Check players in" }
            p.soft.small { "Once anyone is checked in, only those are paired. Save as often as you like." }
            @if visit.may_act(Actor::Official) { (form.ask([boxes]).draw(context)) } @else { p { "Only the organizer or a judge checks players in." } }
            p.row { a.button href="./" { "Go to the game" } a.button href="players" { "Add a player" } }
        }
    };
    Ok(frame::page(visit, context, content))
}

pub(super) fn save(visit: &mut Visit, form: &Fields) -> Handled {
    let now = BTreeSet::from_iter(form.all(HERE));
    let before = BTreeSet::from_iter(form.text(WAS_HERE).split(' '));
    let roster = visit.snapshot.roster();
    let players = |ids: BTreeSet<&str>| -> Vec<PlayerId> {
        roster
            .people()
            .iter()
            .map(|person| person.id)
            .filter(|id| ids.contains(&*id.to_string()))
            .collect()
    };
    let command = CheckIn { arrived: players(&now - &before), not_here: players(&before - &now) };
    let sentences = visit.execute(command)?;
    let message = html! {
        @for sentence in &sentences { p { (text::with_full_stop(sentence)) } }
        @if sentences.is_empty() { p { "Nothing is changed." } }
    };
    Ok(Outcome::Done(address("check-in", &[]), message))
}
