//! What may be done now, and the board.

use maud::{Markup, html};

use super::{
    action::{self, Example},
    check_in, exchange,
    flash::FlashContent,
    form::PageContext,
    frame,
    offers::{self, Group},
    phone::Phone,
    record, recovery,
    request::Reply,
    room, rules_page,
    seats::Seats,
    slip, standings, take_back,
    visit::Visit,
};
use crate::{
    error::Result,
    event::Actor,
    query,
    rules::Verb,
    text::{self, Line},
    ui::{board, clock, parts, pending},
};

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    if let Some(FlashContent::Preview(review)) = context.flash_content() {
        return Ok(frame::page(visit, context, review.clone()));
    }
    let phone = Phone::of(visit);
    if let Some(page) = phone.as_ref().map(|phone| phone.play_page(context)).transpose()?.flatten()
    {
        return Ok(page);
    }
    let snapshot = &visit.snapshot;
    let seats = Seats::of(visit, context)?;
    let cards = seats.draw(visit, context);
    let is_in_room = phone.is_some() || room::is_open(visit);
    let actions = html! {
        (returned_form(visit, context)?)
        // While results arrive by themselves, nothing that grows may stand above the slip's form.
        @if !is_in_room { (slip::disputes(visit, context)) }
        (recovery::prompt(visit))
        (slip::entry(visit, context))
        @if is_in_room { (slip::disputes(visit, context)) }
        (super::open_disputes::notice(visit))
        @if lacks_players(visit) && visit.is_organizer() {
            a.button href="players" { strong { "Add players" } " before the game can begin" }
        }
        (check_in::before_play(visit))
        (take_back::requests(visit))
        (cards)
        (standings::link(visit))
        (take_back::own_reports(visit))
        @if !slip::is_wanted(visit) { (pending::except(snapshot, &seats.confirmed_steps())) }
        @match &phone {
            Some(phone) => (phone.below_actions(context)),
            None if seats.is_own_turn(visit) => {}
            None => (exchange::inbox(visit, context)),
        }
        (something_else(visit, &seats))
        (rules_page::link(visit))
        @if visit.is_organizer() && snapshot.can_upgrade() {
            p.soft.small { "This campaign is played under older rules. " a href="audit" { "Move it on to the latest" } "." }
        }
        @if phone.is_none() { (recovery::suggestion(visit)) }
    };
    let content = html! {
        @match &phone {
            Some(phone) => (phone.above_play(context)),
            None if is_in_room => {}
            None => (exchange::unsent::card(visit, context)?),
        }
        @if snapshot.is_contested() {
            p.notice.bad {
                "Two devices recorded things that cannot both stand, and the organizer has to decide. "
                a href="decide" { "See what they are" } "."
            }
        }
        div #situation.situation data-live[slip::is_wanted(visit)] {
            @if let Some(turn) = seats.turn(visit) { p.turn { (turn) } }
            h2.headline { (snapshot.game().page_headline(snapshot.roster())) }
            (clock::of_hall(snapshot))
            @if visit.may_act(Actor::Official) && snapshot.game().competition().is_some_and(|competition| competition.clock().is_some()) {
                p.small { a href=(action::form_address(None, "extra-time")) { "Give a table extra time" } }
            }
        }
        (beside_board(visit, context, actions)?)
    };
    Ok(frame::page(visit, context, content))
}

/// Whether the game cannot begin with the players that it has. A competition can begin with two.
fn lacks_players(visit: &Visit) -> bool {
    let can_begin = visit.snapshot.game().competition().is_some() && visit.players().len() >= 2;
    query::needs_players(&visit.snapshot) && !can_begin
}

/// Any one action, whether it is offered or not. With no verb, it lists an actor's actions.
pub(super) fn action_page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    if let Some(FlashContent::Preview(review)) = context.flash_content() {
        return Ok(frame::page(visit, context, review.clone()));
    }
    let snapshot = &visit.snapshot;
    let speaker = context.query.get("as");
    let actor = visit.actor(speaker)?;
    let card = match context.query.get("verb") {
        None => html! {
            section.card.stack.tight { h2 { (speaker.unwrap_or("As an official")) } (menu(visit, actor, &[])) }
        },
        Some(verb) => {
            let verb = action::find_verb(snapshot, verb)?;
            let form = match context.query.get(record::ENCODED) {
                Some(encoded) => suggested(visit, context, encoded)?,
                None => {
                    let mut groups = offers::groups(snapshot, actor, &[verb]);
                    // With several results awaited, the form has to ask which one is meant.
                    let only = groups.pop().filter(|_| groups.is_empty());
                    let examples = only.map(Group::into_examples).unwrap_or_default();
                    action::form(verb, snapshot, actor, &examples).id("action").draw(context)
                }
            };
            action_card(verb, speaker, form)
        }
    };
    let actions = html! { (card) p { a.button href="./" { "Back to the game" } } };
    if Phone::of(visit).is_some_and(|phone| phone.is_at_a_table()) {
        let alone = html! { div #actions.stack.actions.narrow tabindex="-1" { (actions) } };
        return Ok(frame::page(visit, context, alone));
    }
    Ok(frame::page(visit, context, beside_board(visit, context, actions)?))
}

/// The report that a link holds, whole, with a button that signs it as an official's entry.
fn suggested(visit: &Visit, context: &PageContext, encoded: &str) -> Result<Markup> {
    let action = record::decode(encoded)?;
    Ok(html! {
        (record::whole(&visit.snapshot, Actor::Official, &action))
        (pending::outcome(&visit.snapshot, &action))
        (offers::sign_button(&action, None, html! { "Sign as an official" }, context))
    })
}

fn action_card(verb: Verb, speaker: Option<&str>, form: Markup) -> Markup {
    html! {
        section.card.stack.tight {
            h2 { (text::capitalised(verb.title)) }
            p.soft.small { (text::with_full_stop(&format!("As {}", speaker.unwrap_or("an official")))) " " (verb.explanation) }
            (form)
        }
    }
}

/// A form that came back and that the game no longer offers, so that nothing typed is lost.
pub(super) fn returned_form(visit: &Visit, context: &PageContext) -> Result<Markup> {
    let typed = context.flash().map(|flash| &flash.typed);
    let Some(typed) = typed.filter(|typed| typed.has("verb") && !context.is_typed_shown()) else {
        return Ok(html! {});
    };
    let verb = action::find_verb(&visit.snapshot, typed.text("verb"))?;
    let name = typed.get("as");
    let Ok(actor) = visit.actor(name) else { return Ok(html! {}) };
    let offer = visit.snapshot.game().parse_words(&Line::parse(typed.text("offer"))?.words);
    let example = offer.ok().map(|input| Example { input, note: String::new(), is_sample: false });
    let form = action::form(verb, &visit.snapshot, actor, example.as_slice())
        .id(typed.text("form"))
        .with_leftover_fields(typed);
    Ok(action_card(verb, name, form.draw(context)))
}

fn beside_board(visit: &Visit, context: &PageContext, actions: Markup) -> Result<Markup> {
    let snapshot = &visit.snapshot;
    let opened = visit.session.with_secrets(snapshot)?;
    let public = board::draw(&parts::picture(snapshot));
    let private = opened
        .map(|opened| board::draw(&parts::picture(&opened)))
        .filter(|private| private.0 != public.0);
    let shows_secrets = context.query.has("secrets");
    Ok(html! {
        div.play {
            div #actions.stack.actions tabindex="-1" { (actions) }
            div #scene.stack.scene data-live[slip::is_wanted(visit)] {
                @if private.is_some() {
                    p {
                        @if shows_secrets { a.button href="./" { "Hide the secrets again" } }
                        @else { a.button href="./?secrets=yes" { "Show the secrets" } }
                    }
                }
                (private.filter(|_| shows_secrets).unwrap_or(public))
            }
        }
    })
}

/// The way to every other action that this device could record now.
pub(super) fn something_else(visit: &Visit, seats: &Seats) -> Markup {
    let mut actors =
        Vec::from_iter(query::actors(&visit.snapshot).filter(|&actor| visit.may_act(actor)));
    // The officials come last among the actors.
    let Some(main) = actors.pop() else {
        return html! {
            @if Phone::of(visit).is_none() {
                p.card { "This device can only watch. " a href="invite" { "Ask to play" } }
            }
        };
    };
    html! {
        details.card.seat.others {
            summary { h3 { "Something else" } }
            div.stack.tight {
                (menu(visit, main, seats.groups_of(main)))
                @if main == Actor::Official { a.button href="ruling?verb=undo" { "Undo the last action" } }
                @if visit.own_players().next().is_some() { a.button href="take-back" { "Take back my last action" } }
                @if !actors.is_empty() {
                    form.row.pick method="get" action="action" {
                        select name="as" aria-label="Who acts" {
                            @for name in visit.players() { option value=(name) { (name) } }
                        }
                        button { "Act for them" }
                    }
                }
            }
        }
    }
}

/// A link to the form of each verb that `actor` could use now, unless the groups that the page
/// has `shown` can say all that the form can.
fn menu(visit: &Visit, actor: Actor, shown: &[Group]) -> Markup {
    let snapshot = &visit.snapshot;
    let speaker = snapshot.roster().actor_name(actor);
    let mut verbs = snapshot.game().verbs();
    let mut usable = snapshot.game().other_verbs(actor);
    usable.extend(offers::groups(snapshot, actor, &verbs).iter().map(|group| group.verb));
    let slip_verb = slip::replaced_verb(visit);
    verbs.retain(|&verb| {
        usable.iter().any(|other| other.name == verb.name)
            && !shown.iter().any(|group| group.verb == verb && group.covers_verb(snapshot))
            && action::is_askable(verb, snapshot, actor)
            && !(actor == Actor::Official && slip_verb == Some(verb))
    });
    html! {
        @if verbs.is_empty() { p.soft { "There is nothing else to record now." } }
        div.buttons {
            @for verb in verbs {
                a.button href=(action::form_address(speaker.as_deref(), verb.name)) {
                    (text::capitalised(verb.title))
                    @if shown.iter().any(|group| group.verb == verb) { " " small.soft { "Fill in the details yourself" } }
                }
            }
        }
    }
}
