//! The board, beside what may be done now.

use maud::{Markup, html};

use super::{
    action::{self, Example, title},
    form::PageContext,
    frame,
    offers::{self, Group},
    request::{Reply, address},
    slip,
    visit::Visit,
};
use crate::{
    error::{Result, SuggestedAction, Suggestion},
    event::Actor,
    query,
    rules::Verb,
    text::Line,
    ui::{board, parts},
};

/// With more people than this, a player's actions are shown only when asked for.
const MAX_SEATS: usize = 8;
const MAX_UNFOLDED: usize = 3;

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let verbs = visit.snapshot.game().verbs();
    let seats = seats(visit, context, &verbs)?;
    let refused = refused_elsewhere(visit, context)?;
    let actions = html! {
        (refused)
        (slip::entry(visit, context))
        (seats)
        (advice(visit))
        (others(visit, &verbs))
    };
    Ok(frame::page(visit, context, layout(visit, context, actions)?))
}

/// Any one action, whether it is offered or not.
pub(super) fn action_page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let (snapshot, name) = (&visit.snapshot, context.query.get("as"));
    let (actor, verbs) =
        (visit.actor(name)?, [action::find_verb(snapshot, context.query.text("verb"))?]);
    let form = if let Some(line) = context.query.get("offer") {
        let label = html! { strong { "Record this" } small { (parts::line(line)) } };
        offers::exactly(&Line::parse(line)?.words, name, label, context)
    } else {
        let group = offers::groups(snapshot, actor, &verbs).into_iter().next();
        action::form(
            verbs[0],
            snapshot,
            actor,
            &group.map(Group::into_examples).unwrap_or_default(),
        )
        .id("action")
        .draw(context)
    };
    let actions =
        html! { (single(verbs[0], name, form)) p { a href="./" { "Back to all actions" } } };
    Ok(frame::page(visit, context, layout(visit, context, actions)?))
}

fn single(verb: Verb, speaker: Option<&str>, form: Markup) -> Markup {
    html! {
        section.card.stack.tight {
            h3 { (speaker.unwrap_or("As an official")) ": " (title(verb.name).to_lowercase()) }
            p.soft.small { (frame::with_links(verb.about)) }
            (form)
        }
    }
}

/// A refused form that the game no longer offers, so that nothing typed is lost.
fn refused_elsewhere(visit: &Visit, context: &PageContext) -> Result<Markup> {
    let typed = context.answer().map(|answer| &answer.typed);
    let Some(typed) = typed.filter(|typed| typed.has("verb") && !context.is_refusal_shown()) else {
        return Ok(html! {});
    };
    let (verb, name) = (action::find_verb(&visit.snapshot, typed.text("verb"))?, typed.get("as"));
    let Ok(actor) = visit.actor(name) else { return Ok(html! {}) };
    let offer = visit.snapshot.game().parse_words(&Line::parse(typed.text("offer"))?.words);
    let example = offer.ok().map(|input| Example { input, note: String::new(), is_made_up: false });
    let form = action::form(verb, &visit.snapshot, actor, example.as_slice())
        .id(typed.text("form"))
        .with_the_rest_of(typed);
    Ok(single(verb, name, form.draw(context)))
}

fn layout(visit: &Visit, context: &PageContext, actions: Markup) -> Result<Markup> {
    let snapshot = &visit.snapshot;
    let opened = visit.session.with_secrets(snapshot)?;
    let public = board::draw(&parts::picture(snapshot));
    let private = opened
        .map(|opened| board::draw(&parts::picture(&opened)))
        .filter(|private| private.0 != public.0);
    let is_private = context.query.has("secrets");
    Ok(html! {
        @if snapshot.is_contested() {
            p.notice.bad { "The state is contested: events clash, or a key signed two histories. " a href="audit" { "See the audit" } "." }
        }
        (parts::headline(snapshot))
        div.play {
            div #actions.stack.actions tabindex="-1" { (actions) }
            div.stack.scene {
                @if private.is_some() {
                    p.small { @if is_private { a href="./" { "Hide the secrets again" } } @else { a href="./?secrets=yes" { "Show the secrets that this device can open" } } }
                }
                (private.filter(|_| is_private).unwrap_or(public))
            }
        }
    })
}

fn seats(visit: &Visit, context: &PageContext, verbs: &[Verb]) -> Result<Markup> {
    let (snapshot, roster) = (&visit.snapshot, visit.snapshot.roster());
    let asked = context.query.get("as").map(|name| visit.actor(Some(name))).transpose()?;
    let is_crowded = roster.people().len() > MAX_SEATS || slip::is_wanted(visit);
    let players = roster.people().iter().map(|person| Actor::Player(person.id));
    let players =
        players.filter(|&actor| !is_crowded || visit.belongs_to(actor) || asked == Some(actor));
    let mut seats: Vec<(Actor, Vec<Group>)> = Vec::new();
    for actor in players.chain([Actor::Official]).filter(|&actor| visit.may_act(actor)) {
        let mut groups = offers::groups(snapshot, actor, verbs);
        groups.retain(|group| actor != Actor::Official || !slip::replaces(visit, group.verb));
        seats.extend((!groups.is_empty()).then_some((actor, groups)));
    }
    // Whoever the game waits for comes first.
    let headline = snapshot.game().headline(roster);
    let mention = |actor| roster.actor_name(actor).and_then(|name| headline.find(&name));
    seats.sort_by_key(|(actor, _)| {
        (asked != Some(*actor), !visit.belongs_to(*actor), mention(*actor).unwrap_or(usize::MAX))
    });
    let refused = context
        .answer()
        .filter(|answer| answer.typed.has("verb"))
        .and_then(|answer| visit.actor(answer.typed.get("as")).ok());
    Ok(html! {
        @for (at, (actor, groups)) in seats.iter().enumerate() {
            @let name = roster.actor_name(*actor);
            details.card.seat data-seat=(name.as_deref().unwrap_or_default()) open[at == 0 || seats.len() <= MAX_UNFOLDED || refused == Some(*actor)] {
                summary { h3 { (name.as_deref().unwrap_or("As an official")) } }
                div.stack.tight {
                    @for (place, group) in groups.iter().enumerate() {
                        (group.draw(snapshot, *actor, context, place == 0 && (at == 0 || seats.len() > MAX_UNFOLDED)))
                    }
                }
            }
        }
        @if !visit.may_act(Actor::Official) && visit.players().is_empty() {
            p.card { "This device can only watch. To play, send " a href="players" { "its key" } " to the organizer." }
        } @else if seats.is_empty() && !snapshot.game().is_over() && !visit.may_act(Actor::Official) {
            p.card { "Nothing is waiting for you. " a href="exchange" { "Exchange files" } " to see what the others have done." }
        }
    })
}

/// The ruleset's advice, as links to the forms that follow it.
fn advice(visit: &Visit) -> Markup {
    let (game, roster) = (visit.snapshot.game(), visit.snapshot.roster());
    let link = |suggestion: &Suggestion| match suggestion {
        Suggestion::RecordAction(SuggestedAction { player, verb, .. }) => {
            let player = player.as_deref();
            let address = address("action", &[("as", player.unwrap_or_default()), ("verb", verb)]);
            visit.may_act(visit.actor(player).ok()?).then(|| (address, title(verb)))
        }
        _ if visit.is_organizer() => {
            frame::page_for(suggestion).map(|(address, page)| (address, page.into()))
        }
        _ => None,
    };
    let mut links: Vec<_> = game
        .advice(roster)
        .into_iter()
        .filter_map(|advice| Some((link(&advice.suggestion)?, advice.purpose)))
        .collect();
    if query::needs_players(&visit.snapshot) && visit.is_organizer() {
        links.insert(
            0,
            (("players".into(), "Add players".into()), "before the game can begin".into()),
        );
    }
    html! {
        @if !links.is_empty() {
            div.card.buttons {
                @for ((address, name), note) in links { a.button href=(address) { strong { (name) } small.soft { (note) } } }
            }
        }
    }
}

fn others(visit: &Visit, verbs: &[Verb]) -> Markup {
    let (players, is_official) = (visit.players(), visit.may_act(Actor::Official));
    html! {
        @if is_official || !players.is_empty() {
            form.card.stack.tight method="get" action="action" {
                h3 { "Something else" }
                div.row.pick {
                    select name="as" aria-label="Who acts" {
                        @if is_official { option value="" { "An official" } }
                        @for name in &players { option value=(name) { (name) } }
                    }
                    select name="verb" aria-label="Action" {
                        @for verb in verbs { option value=(verb.name) title=(verb.about) { (title(verb.name)) } }
                    }
                    button { "Open" }
                }
                @if is_official { p.small { a href="ruling?verb=undo" { "Undo the last action" } } }
            }
        }
    }
}
