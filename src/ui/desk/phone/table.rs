//! A tournament player's play page. It shows their own table, and stays short in a field of any size.

use maud::{Markup, html};

use super::{Phone, leave, record};
use crate::{
    error::Result,
    event::Actor,
    history::Person,
    ui::{
        clock,
        desk::{
            action, form::PageContext, open_disputes, play, seats::Seats, standings, take_back,
            visit::Visit,
        },
        pending,
    },
};

/// Whether the game has tables, and the address does not ask for the whole board.
pub(super) fn is_wanted(visit: &Visit, context: &PageContext) -> bool {
    visit.snapshot.game().competition().is_some()
        && !context.query.has("all")
        && !context.query.has("secrets")
}

/// Nothing outside the live parts changes when another table reports.
pub(super) fn content(phone: &Phone, person: &Person, context: &PageContext) -> Result<Markup> {
    let visit = phone.visit;
    let snapshot = &visit.snapshot;
    let game = snapshot.game();
    let round = record::round_count(visit);
    let seats = Seats::of(visit, context)?;
    let cards = seats.draw(visit, context);
    let mut left_out = seats.confirmed_steps();
    let others = snapshot.engine.pending().filter(|(_, tally)| !tally.sides.contains(&person.id));
    left_out.extend(others.map(|(step, _)| step));
    let result = record::result(visit, person);
    let moment = format!("{round}-{}", if result.0.is_empty() { "open" } else { "done" });
    Ok(html! {
        div #actions.stack.actions.narrow tabindex="-1" data-moment=(moment) {
            div.situation {
                @if let Some(turn) = seats.turn(visit) { p.turn { (turn) } }
                h2.headline {
                    @if game.is_over() { (game.page_headline(snapshot.roster())) }
                    @else if !record::has_had_a_table(visit, person) { "You are in, as " (person.name) }
                    @else { "Round " (round) }
                }
            }
            div #own-clock data-live {
                @if let Some(table) = record::open_table(visit, person) { (clock::of_table(snapshot, table)) }
            }
            (leave::prompt(visit))
            (play::returned_form(visit, context)?)
            (take_back::requests(visit))
            (cards)
            (pending::except(snapshot, &left_out))
            (take_back::own_reports(visit))
            (result)
            (open_disputes::notice(visit))
            (fleet(visit, person, round)?)
            (phone.below_actions(context))
            div #own-record.stack data-live { (record::games_and_standings(visit, person)) }
            p { a href="./?all=yes" { "All players and tables" } }
            (play::something_else(visit, &seats))
        }
    })
}

/// The player's own list, and the way to enter one. It is open until the first round.
fn fleet(visit: &Visit, person: &Person, round: usize) -> Result<Markup> {
    let game = visit.snapshot.game();
    let list = standings::list_of(visit, &person.name, true)?;
    let verb = action::find_verb(&visit.snapshot, "fleet").ok();
    let verb = verb.filter(|verb| game.other_verbs(Actor::Player(person.id)).contains(verb));
    Ok(html! {
        @if list.is_some() || verb.is_some() {
            details #fleet.card.seat open[round == 0] {
                summary { h3 { "Your fleet list" } }
                div.stack.tight {
                    @if let Some(list) = &list { pre { (list) } } @else { p.soft { "You have not entered one." } }
                    @if let Some(verb) = verb {
                        a.button href=(action::form_address(Some(&person.name), verb.name)) {
                            @if list.is_some() { "Replace it" } @else { "Enter your list" }
                        }
                    }
                }
            }
        }
    })
}
