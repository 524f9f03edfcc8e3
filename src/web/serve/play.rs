//! The board, beside what may be done now.

use maud::{Markup, html};

use super::{
    action::{Verb, title},
    form::Paper,
    frame,
    offers::{self, Group},
    request::{Reply, address},
    slip,
    visit::Visit,
};
use crate::{
    error::Result,
    event::Actor,
    projection::Tip,
    text::Line,
    web::{board, parts},
};

/// With more people than this, a player's actions are shown only when asked for.
const MOST_SEATS: usize = 8;
const MOST_UNFOLDED: usize = 3;

pub(super) fn page(visit: &Visit, paper: &Paper) -> Result<Reply> {
    let verbs = Verb::all(&visit.tip)?;
    let seats = seats(visit, paper, &verbs)?;
    let refused = refused_elsewhere(visit, paper)?;
    let actions = html! {
        (refused)
        (slip::entry(visit, paper))
        (seats)
        (advice(visit))
        (others(visit, &verbs))
    };
    Ok(frame::page(visit, paper, layout(visit, paper, actions)?))
}

/// Any one action, whether it is offered or not.
pub(super) fn action_page(visit: &Visit, paper: &Paper) -> Result<Reply> {
    let (tip, name) = (&visit.tip, paper.query.get("as"));
    let (actor, verbs) = (visit.actor(name)?, [Verb::find(tip, paper.query.text("verb"))?]);
    let form = if let Some(line) = paper.query.get("offer") {
        let label = html! { strong { "Record this" } small { (parts::line(line)) } };
        offers::exactly(&Line::parse(line)?.words, name, label, paper)
    } else {
        let group = offers::groups(tip, actor, &verbs).into_iter().next();
        verbs[0]
            .form(tip, actor, &group.map(Group::into_examples).unwrap_or_default())
            .id("action")
            .draw(paper)
    };
    let actions =
        html! { (single(&verbs[0], name, form)) p { a href="./" { "Back to all actions" } } };
    Ok(frame::page(visit, paper, layout(visit, paper, actions)?))
}

fn single(verb: &Verb, speaker: Option<&str>, form: Markup) -> Markup {
    html! {
        section.card.stack.tight {
            h3 { (speaker.unwrap_or("As an official")) ": " (title(verb.name()).to_lowercase()) }
            p.soft.small { (frame::with_links(&verb.about())) }
            (form)
        }
    }
}

/// A refused form that the game no longer offers, so that nothing typed is lost.
fn refused_elsewhere(visit: &Visit, paper: &Paper) -> Result<Markup> {
    let typed = paper.answer().map(|answer| &answer.typed);
    let Some(typed) = typed.filter(|typed| typed.has("verb") && !paper.is_refusal_shown()) else {
        return Ok(html! {});
    };
    let (verb, name) = (Verb::find(&visit.tip, typed.text("verb"))?, typed.get("as"));
    let Ok(actor) = visit.actor(name) else { return Ok(html! {}) };
    let examples = [verb.example(Line::parse(typed.text("offer"))?.words, String::new())];
    let form =
        verb.form(&visit.tip, actor, &examples).id(typed.text("form")).with_the_rest_of(typed);
    Ok(single(&verb, name, form.draw(paper)))
}

fn layout(visit: &Visit, paper: &Paper, actions: Markup) -> Result<Markup> {
    let tip = &visit.tip;
    let opened = visit
        .home
        .read_key()?
        .map(|key| Tip { table: tip.table.opened(&tip.secrets(&key)), ..tip.clone() });
    let public = board::draw(&parts::picture(tip));
    let private = opened
        .map(|opened| board::draw(&parts::picture(&opened)))
        .filter(|private| private.0 != public.0);
    let is_private = paper.query.has("secrets");
    Ok(html! {
        @if tip.is_contested() {
            p.notice.bad { "The state is contested: events clash, or a key signed two histories. " a href="audit" { "See the audit" } "." }
        }
        (parts::headline(tip))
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

fn seats(visit: &Visit, paper: &Paper, verbs: &[Verb]) -> Result<Markup> {
    let (tip, roster) = (&visit.tip, visit.tip.roster());
    let asked = paper.query.get("as").map(|name| visit.actor(Some(name))).transpose()?;
    let is_crowded = roster.people().len() > MOST_SEATS || slip::is_wanted(visit);
    let players = roster.people().iter().map(|person| Actor::Player(person.id));
    let players =
        players.filter(|&actor| !is_crowded || visit.belongs_to(actor) || asked == Some(actor));
    let mut seats: Vec<(Actor, Vec<Group>)> = Vec::new();
    for actor in players.chain([Actor::Official]).filter(|&actor| visit.may_act(actor)) {
        let mut groups = offers::groups(tip, actor, verbs);
        groups.retain(|group| actor != Actor::Official || !slip::replaces(visit, group.verb));
        seats.extend((!groups.is_empty()).then_some((actor, groups)));
    }
    // Whoever the game waits for comes first.
    let headline = tip.table.game().headline(roster);
    let mention = |actor| roster.actor_name(actor).and_then(|name| headline.find(&name));
    seats.sort_by_key(|(actor, _)| {
        (asked != Some(*actor), !visit.belongs_to(*actor), mention(*actor).unwrap_or(usize::MAX))
    });
    let refused = paper
        .answer()
        .filter(|answer| answer.typed.has("verb"))
        .and_then(|answer| visit.actor(answer.typed.get("as")).ok());
    Ok(html! {
        @for (at, (actor, groups)) in seats.iter().enumerate() {
            @let name = roster.actor_name(*actor);
            details.card.seat data-seat=(name.as_deref().unwrap_or_default()) open[at == 0 || seats.len() <= MOST_UNFOLDED || refused == Some(*actor)] {
                summary { h3 { (name.as_deref().unwrap_or("As an official")) } }
                div.stack.tight {
                    @for (place, group) in groups.iter().enumerate() {
                        (group.draw(tip, *actor, paper, place == 0 && (at == 0 || seats.len() > MOST_UNFOLDED)))
                    }
                }
            }
        }
        @if !visit.may_act(Actor::Official) && visit.players().is_empty() {
            p.card { "This device can only watch. To play, send " a href="players" { "its key" } " to the organizer." }
        } @else if seats.is_empty() && !tip.table.game().is_over() && !visit.may_act(Actor::Official) {
            p.card { "Nothing is waiting for you. " a href="exchange" { "Exchange files" } " to see what the others have done." }
        }
    })
}

/// The ruleset's advice, as links to the forms that follow it.
fn advice(visit: &Visit) -> Markup {
    let (game, roster) = (visit.tip.table.game(), visit.tip.roster());
    let link = |command: &str| {
        let words = shlex::split(command)?;
        let (name, verb) = match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["record", "--as", name, verb, ..] => (Some(*name), *verb),
            ["record", verb, ..] => (None, *verb),
            _ => {
                return frame::page_for(&format!("warlog {command}"))
                    .filter(|_| visit.is_organizer())
                    .map(|(address, page)| (address, page.into()));
            }
        };
        let address = address("action", &[("as", name.unwrap_or_default()), ("verb", verb)]);
        visit.may_act(visit.actor(name).ok()?).then(|| (address, title(verb)))
    };
    let mut links: Vec<_> = game
        .advice(roster)
        .into_iter()
        .filter_map(|tip| Some((link(&tip.action)?, tip.note)))
        .collect();
    if game.round() == 0 && roster.people().len() < game.cast() && visit.is_organizer() {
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
                        @for verb in verbs { option value=(verb.name()) title=(verb.about()) { (title(verb.name())) } }
                    }
                    button { "Open" }
                }
                @if is_official { p.small { a href="ruling?verb=undo" { "Undo the last action" } } }
            }
        }
    }
}
