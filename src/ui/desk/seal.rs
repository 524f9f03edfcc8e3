//! The organizer's seal, with what it will make final.

use maud::{Markup, html};

use super::{
    Handled, Outcome,
    field::{FormField, Input},
    flash::ForField,
    form::{Form, PageContext},
    players,
    request::{Fields, address},
    visit::Visit,
};
use crate::{
    app::{MakeSeal, Write},
    error::Error,
    projection::Projection,
    query::EventSummary,
    text::{self, count},
    ui::events,
};

/// How many of the newest unsealed events the card lists.
const MAX_LISTED: usize = 5;

pub(super) fn card(visit: &Visit, context: &PageContext, projection: &Projection) -> Markup {
    let others = players::other_devices(visit.snapshot.roster());
    let hand_over = (!others.is_empty()).then(|| {
        let sure = FormField::new("sure", "I mean to hand over", Input::Switch).help(
            "This device can then no longer seal, rule, or record for players without a device, \
             unless it is a judge's",
        );
        [FormField::new("hand-over", "Hand over to", Input::One(others)).extra(), sure.extra()]
    });
    let upgrade = visit.snapshot.can_upgrade().then(|| {
        FormField::new("upgrade", "Move on to the latest rules", Input::Switch).help(
            "They mend known faults, and let players change their reports. What is sealed stays as it is. \
             Every device then needs an up-to-date warlog, and it cannot be undone",
        )
    });
    html! {
        section #actions.card.stack.tight tabindex="-1" {
            h2 { "Seal" }
            @if visit.snapshot.is_contested() && context.typed("seal").is_none() {
                p.soft { "Devices disagree about what happened. Settle that below, and then you can seal." }
            } @else {
                (unsealed(projection))
                (super::room::unstored_warning(visit))
                p.soft.small {
                    "Only an official's ruling can change what is sealed. Before you seal, "
                    a href=(address("exchange", &[])) { "take in everyone's moves" }
                    ": one that arrives after its moment was sealed does not count."
                }
                (Form::new("seal", "Seal").fold_as("Hand over to another organizer").ask(upgrade).ask(hand_over.into_iter().flatten()).draw(context))
            }
        }
    }
}

pub(super) fn seal(visit: &mut Visit, form: &Fields) -> Handled {
    if form.has("hand-over") && !form.has("sure") {
        return Err(Error::refused(
            "only the new organizer can undo a hand-over",
            "tick this box to go ahead",
        ))
        .for_field("sure");
    }
    let seal = MakeSeal { hand_over: form.get("hand-over"), upgrade: form.has("upgrade") };
    let sealed = visit.execute_as_seen(seal, form.text("state"), Write::Keep);
    let is_new =
        if form.has("hand-over") { sealed.for_field("hand-over")? } else { sealed? }.is_new;
    let seal = &visit.snapshot.ledger.seal;
    let roster = visit.snapshot.roster();
    let message = html! {
        p {
            @if !is_new { "Nothing new to seal. " }
            "Seal " (seal.number) " covers everything so far. "
            "Post its id where the players can see it, so that they can check their copies:"
        }
        pre { (seal.id) }
        @if form.has("upgrade") { p { "Play goes on under the latest rules." } }
        @if form.has("hand-over") {
            p {
                "The organizer is now " (roster.describe(roster.organizer()))
                ". Send it this campaign."
            }
        }
    };
    Ok(Outcome::Done(address("audit", &[]), message))
}

/// What a seal made now would cover.
fn unsealed(projection: &Projection) -> Markup {
    let snapshot = &projection.snapshot;
    let entries = &projection.timeline.entries[snapshot.ledger.seal.events..];
    let newest = &entries[entries.len().saturating_sub(MAX_LISTED)..];
    let since = if snapshot.ledger.seal.number == 0 { "so far" } else { "since the last seal" };
    let waiting = snapshot.engine.pending().count();
    html! {
        @if entries.is_empty() { p { "There is nothing new to seal." } }
        @else {
            p {
                "A seal makes final the " (count(entries.len(), "thing")) " recorded " (since)
                @if entries.len() > newest.len() { ", of which these are the last" } ":"
            }
            ul {
                @for summary in newest.iter().map(|entry| EventSummary::of(projection, entry.node)) {
                    li {
                        (events::sentence(&summary))
                        (events::remarks(&summary))
                    }
                }
            }
            p { "The game stands at: " strong { (text::with_full_stop(&snapshot.game().headline(snapshot.roster()))) } }
            @if waiting > 0 { p { "It leaves open " (count(waiting, "reported result")) ", which can still be settled." } }
        }
    }
}
