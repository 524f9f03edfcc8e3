//! What the forms offer for each argument.

use super::Tournament;
use crate::{
    event::Actor,
    history::Roster,
    rules::{Prompt, Question, armada::entry},
};

pub(super) fn prompt(event: &Tournament, question: &Question, roster: &Roster) -> Option<Prompt> {
    let everyone = || Prompt::choices(roster.people().iter().map(|person| &person.name));
    let number = match question.actor {
        Actor::Player(player) => event.table_number(player),
        Actor::Official => question.offer.get(1).and_then(|table| table.parse().ok()),
    };
    let seated = number.and_then(|number| event.table(number));
    let players = seated.map(|table| table.seating.players().map(|player| roster.name(player)));
    Some(match (question.verb, question.argument, players) {
        (_, "imported" | "claimed", _) | ("result", "score", Some(_)) => Prompt::NOTHING,
        ("seat", "name" | "opponent", _) => everyone(),
        ("drop" | "rejoin" | "disqualify" | "bye" | "adjust", "name", _) => match question.actor {
            Actor::Player(_) => Prompt::NOTHING,
            Actor::Official => everyone(),
        },
        ("fleet", ..) => return entry::prompt(question, roster),
        ("result", "slip", Some(players)) => Prompt::amounts(players),
        ("result", "wiped" | "concede" | "winner", Some(players)) => Prompt::choices(players),
        (verb, ..) => match event.battle_at(number?, None) {
            Ok(battle) => return battle.prompt(question, roster),
            // Without both lists, nothing can be worked out from units.
            Err(_) if verb == "result" => Prompt::NOTHING,
            Err(_) => return None,
        },
    })
}
