//! A player's ways out of a slip: changing or withdrawing a report, and taking an action back.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::{
    Handled, Outcome, action,
    field::FormField,
    flash::ForField,
    form::{Form, PageContext},
    frame,
    request::{Fields, Reply, address},
    ruling,
    visit::Visit,
};
use crate::{
    app::{GrantTakeBack, TakeBack},
    error::Result,
    event::{Actor, Body, EventId},
    history::{Node, Person},
    projection::{Detail, Projection},
    query,
    text::{self, Note},
};

/// The reason that is recorded if none is typed.
const NO_REASON: &str = "a slip";

/// A request to take an action back, which one of this device's own players could grant.
struct Request<'a> {
    id: EventId,
    asker: Actor,
    granter: &'a Person,
    action: EventId,
}

fn grantable<'a>(visit: &'a Visit) -> impl Iterator<Item = Request<'a>> {
    let players = visit.own_players().filter(|_| visit.snapshot.engine.has_revisions());
    players.flat_map(|person| {
        let requests = query::take_backs_for(&visit.snapshot, Actor::Player(person.id));
        requests.map(move |(id, dispute)| Request {
            id,
            asker: dispute.objector,
            granter: person,
            action: dispute.event,
        })
    })
}

/// Tells a player that their opponent asks for an action back. It is a live part.
pub(super) fn requests(visit: &Visit) -> Markup {
    let askers = BTreeSet::from_iter(
        grantable(visit).filter_map(|request| visit.snapshot.roster().actor_name(request.asker)),
    );
    html! {
        p #take-backs.notice data-live hidden[askers.is_empty()] {
            @if !askers.is_empty() {
                (text::list(&askers, "and")) " objected to something that they had signed. " a href="take-back" { "Look and decide" }
            }
        }
    }
}

/// The ways to change and withdraw each waiting report of this device's own players.
pub(super) fn own_reports(visit: &Visit) -> Markup {
    let snapshot = &visit.snapshot;
    let players = visit.own_players().filter(|_| snapshot.engine.has_revisions());
    html! {
        @for person in players {
            @let actor = Actor::Player(person.id);
            @for (_, tally) in snapshot.engine.pending() {
                @if let Some((report, (_, claim))) = tally.reports_of(actor).next().zip(tally.claims_of(actor).next()) {
                    div.row.own-report {
                        @if let Some(input) = snapshot.game().write(&claim.action, snapshot.roster()) {
                            a.button href=(action::form_address(Some(&person.name), input.verb.name)) { "Change my report" }
                        }
                        a.button href=(address("take-back", &[("id", &report.to_string())])) { "Withdraw it" }
                    }
                }
            }
        }
    }
}

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let projection = visit.session.project(Detail::Verdicts)?;
    let named = context.query.get("id").map(|id| query::find_event(&projection, id)).transpose()?;
    let mut cards = Vec::new();
    for request in grantable(visit).filter(|_| named.is_none()) {
        cards.push(grant_card(visit, context, &projection, request)?);
    }
    for person in visit.own_players() {
        let actor = Actor::Player(person.id);
        let node = named.or_else(|| query::last_action_of(&projection, actor));
        if let Some(node) = node.filter(|&node| projection.graph().envelope(node).actor == actor) {
            cards.push(own_card(visit, context, &projection, person, node)?);
        }
    }
    let content = html! {
        div #actions.stack.narrow tabindex="-1" {
            @if cards.is_empty() { p.card { "There is nothing to take back." } }
            @for card in cards { (card) }
            p { a href="./" { "Back to the game" } }
        }
    };
    Ok(frame::page(visit, context, content))
}

fn grant_card(
    visit: &Visit,
    context: &PageContext,
    projection: &Projection,
    request: Request,
) -> Result<Markup> {
    let form = Form::new("grant", "Let them take it back")
        .id(format!("grant-{}", request.id.short()))
        .hide("as", &*request.granter.name)
        .hide("id", request.id.to_string());
    let asker = visit.snapshot.roster().actor_name(request.asker).unwrap_or_default();
    let dispute = query::node_of(projection, request.id)?;
    Ok(html! {
        section.card.stack.tight {
            h2 { (asker) " signed this, and says that it is wrong" }
            (ruling::event_as_it_stands(projection, query::node_of(projection, request.action)?)?)
            @if let Some(Body::Dispute { reason, .. }) = &projection.timeline.entry(dispute).body {
                p { "Why: " (reason) }
            }
            p.soft.small { "It then no longer counts, and stays in the history. If you do nothing, an official decides." }
            (form.draw(context))
        }
    })
}

fn own_card(
    visit: &Visit,
    context: &PageContext,
    projection: &Projection,
    person: &Person,
    node: Node,
) -> Result<Markup> {
    let id = projection.graph().id(node);
    let actor = Actor::Player(person.id);
    let is_asked = visit
        .snapshot
        .ledger
        .disputes
        .values()
        .any(|open| open.objector == actor && open.event == id);
    let form = |button| {
        Form::new("take-back", button)
            .id(format!("take-back-{}", id.short()))
            .hide("as", &*person.name)
            .hide("id", id.to_string())
    };
    let granters = match visit.snapshot.engine.has_revisions() {
        true => "your opponent or an official",
        false => "an official",
    };
    Ok(html! {
        section.card.stack.tight {
            h2 { "Take this back?" }
            (ruling::event_as_it_stands(projection, node)?)
            @if query::can_withdraw(&visit.snapshot, actor, id) {
                p.soft.small { "Nobody has confirmed it, so you can withdraw it yourself." }
                (form("Withdraw it").draw(context))
            } @else if query::is_sealed(projection, node) {
                p { "It is sealed, so only an official can change it. " a href=(address("dispute", &[("id", &id.to_string())])) { "Dispute it" } }
            } @else if is_asked {
                p { "You have objected to it. It stands until " (granters) " decides." }
            } @else {
                p.soft.small { "It stands until " (granters) " agrees. Once later play builds on it, only an official can undo it." }
                (form("Ask for it back").ask([FormField::text("reason", "What went wrong").help("Everyone can read this")]).draw(context))
            }
        }
    })
}

pub(super) fn take_back(visit: &mut Visit, form: &Fields) -> Handled {
    let reason = Note::typed(form.get("reason").unwrap_or(NO_REASON)).for_field("reason")?;
    let taken = visit.execute(TakeBack { actor: form.get("as"), event: form.get("id"), reason })?;
    let message = html! {
        p {
            @if taken.withdrawn { "Withdrawn: " } @else { "You have asked to take back: " }
            strong { (text::with_full_stop(&taken.action.description.sentence)) }
        }
    };
    Ok(Outcome::Done(address("", &[]), message))
}

/// A grant is refused if it would undo more than was shown, so other play does not make its form stale.
pub(super) fn grant(visit: &mut Visit, form: &Fields) -> Handled {
    visit.execute(GrantTakeBack { actor: form.get("as"), request: form.text("id") })?;
    Ok(Outcome::Done(address("", &[]), html! { p { "It is taken back." } }))
}
