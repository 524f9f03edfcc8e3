//! What the forms offer for each parameter.

use super::{Tournament, verbs::*};
use crate::{
    event::Actor,
    history::Roster,
    rules::{Prompt, Question, armada::fleet_notation},
};

pub(super) fn prompt(
    tournament: &Tournament,
    question: &Question,
    roster: &Roster,
) -> Option<Prompt> {
    let everyone = || Prompt::choices(roster.people().iter().map(|person| &person.name));
    let number = match question.actor {
        Actor::Player(player) => tournament.table_number(player),
        Actor::Official => {
            question.offer.and_then(|offer| offer.values(SLIP).first()?.parse().ok())
        }
    };
    let table = number.and_then(|number| tournament.table(number));
    let players = table.map(|table| table.seating.players().map(|player| roster.name(player)));
    Some(match (question.param, players) {
        _ if question.verb == FLEET => return fleet_notation::prompt(question, roster),
        (IMPORTED | CLAIMED, _) | (SCORES, Some(_)) => Prompt::NOTHING,
        (PLAYER | OPPONENT, _) if question.verb == SEAT => everyone(),
        (PLAYER | SUBJECT, _) if EVENT.contains(&question.verb) => match question.actor {
            Actor::Player(_) => Prompt::NOTHING,
            Actor::Official => everyone(),
        },
        (SLIP, Some(players)) => Prompt::amounts(players),
        (WIPED | CONCEDE | WINNER, Some(players)) => Prompt::choices(players),
        _ => match tournament.battle_at(number?) {
            Ok(battle) => return battle.prompt(question, roster),
            // Without both lists, nothing can be worked out from units.
            Err(_) if question.verb == RESULT => Prompt::NOTHING,
            Err(_) => return None,
        },
    })
}
