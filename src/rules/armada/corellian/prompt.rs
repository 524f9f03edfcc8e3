//! What the forms offer for each argument.

use super::{
    Corellian,
    state::{Assault, EMPIRE, team_word},
};
use crate::{
    event::Actor,
    history::Roster,
    rules::{
        Prompt, Question,
        armada::{
            entry,
            game::{Battle, FleetId, Side},
        },
    },
    text::Name,
};

pub(super) fn prompt(game: &Corellian, question: &Question, roster: &Roster) -> Option<Prompt> {
    let (verb, argument) = (question.verb, question.argument);
    if let Some(offensive) =
        game.offensive.as_ref().filter(|_| !["reveal", "adjust"].contains(&verb))
    {
        return in_offensive(offensive, question, roster);
    }
    let is_own = |id: &FleetId| question.actor == Actor::Player(id.player);
    let own = || game.fleets.iter().filter(|(id, _)| is_own(id));
    let team = own().next().map(|(_, force)| force.team);
    let locations = |fits: &dyn Fn(&Name) -> bool| {
        Prompt::choices(game.settings.locations.iter().map(|own| &own.name).filter(|at| fits(at)))
    };
    let holder = |at: &Name| game.site_at(at).map(|(_, site)| site.team);
    let is_open = |at: &Name| !game.has_diplomat(at) && !game.was_assaulted(at);
    let units = |is_scarred| {
        let units = game.fleets.iter().flat_map(move |(id, force)| {
            let labels = force.fleet.units.iter().map(|unit| &unit.label);
            let labels = labels.filter(move |label| force.scarred.contains(*label) == is_scarred);
            labels.map(|label| format!("{}/{label}", id.name(roster)))
        });
        Prompt::choices(units)
    };
    Some(match (verb, argument) {
        (_, "hidden" | "opening") => Prompt::NOTHING,
        ("site", "outpost" | "base") if team == Some(EMPIRE) => Prompt::NOTHING,
        ("site", "location") => {
            locations(&|at| holder(at).is_none() && *at != game.settings.capital)
        }
        ("diplomat", "location") => locations(&|at| is_open(at) && holder(at).is_none()),
        ("assault", "location") => {
            locations(&|at| is_open(at) && holder(at).is_none_or(|own| Some(own) != team))
        }
        ("reveal", "location") | ("adjust", "site") => {
            Prompt::choices(game.secret_sites().map(|(at, _)| at))
        }
        ("adjust", "team") => Prompt::choices(Side::BOTH.map(team_word)),
        ("adjust", "fleet") | ("give", "to") => {
            Prompt::choices(game.fleets.keys().map(|id| id.name(roster)))
        }
        (_, "scar") => units(false),
        (_, "unscar") => units(true),
        (_, "fleet") if own().count() == 1 => Prompt::NOTHING,
        (_, "fleet") => Prompt::choices(own().map(|(id, _)| id.name(roster))),
        ("refit", "build") if !game.this_turn.builders.keys().any(is_own) => Prompt::NOTHING,
        (_, "repair") => Prompt::choices(own().flat_map(|(_, force)| &force.scarred)),
        (_, "flagship") => {
            let units = own().flat_map(|(_, force)| &force.fleet.units);
            Prompt::choices(units.filter(|unit| unit.is_ship()).map(|unit| &unit.label))
        }
        (_, "discard") => {
            let stored = own().flat_map(|(_, force)| &force.stored);
            Prompt::choices(stored.map(|upgrade| upgrade.card.identity()))
        }
        ("objective" | "spynet" | "spacers" | "result" | "confirm", _) => {
            return in_battle(game, question, roster);
        }
        _ => return entry::prompt(question, roster),
    })
}

/// The offensive's report is a plain game's.
fn in_offensive(battle: &Battle, question: &Question, roster: &Roster) -> Option<Prompt> {
    match (question.verb, question.argument) {
        ("result", "at" | "objective" | "retreated" | "veteran" | "stations")
        | ("confirm" | "objective", "at") => Some(Prompt::NOTHING),
        _ => battle.prompt(question, roster),
    }
}

fn in_battle(game: &Corellian, question: &Question, roster: &Roster) -> Option<Prompt> {
    let is_meant = |(number, assault, battle): &(u8, &Assault, &Battle)| match (
        question.offered("--at"),
        question.actor,
    ) {
        (Some(at), _) => at == number.to_string() || at == &*assault.location,
        (None, Actor::Player(player)) => battle.side_of(player).is_some(),
        (None, Actor::Official) => true,
    };
    let meant: Vec<_> = game.open_battles().filter(is_meant).collect();
    Some(match (question.verb, question.argument, &meant[..]) {
        (_, "at", _) => match question.offered("--at") {
            Some(at) => Prompt::choices([at]),
            None => Prompt::choices(meant.iter().map(|(_, assault, _)| &assault.location)),
        },
        (_, "objective", [(.., battle)]) if battle.objective.is_some() => Prompt::NOTHING,
        (_, "objective", [(_, assault, _)]) | ("objective", "name", [(_, assault, _)]) => {
            Prompt::choices(game.objectives(assault).1.iter().map(|objective| &objective.name))
        }
        (_, "retreated", [(.., battle)]) => Prompt::choices(battle.survivors(roster, true)),
        (_, "veteran", [(.., battle)]) => Prompt::choices(battle.survivors(roster, false)),
        (_, "stations", [(_, assault, _)]) if !assault.special || assault.team != EMPIRE => {
            Prompt::NOTHING
        }
        (.., [(.., battle)]) => return battle.prompt(question, roster),
        _ => return None,
    })
}
