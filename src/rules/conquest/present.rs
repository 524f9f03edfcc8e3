//! The state for people and for scripts.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Action, Conquest, Effect, Phase, Side, Violation,
    action::Damage,
    describe, offers, picture,
    settings::Planet,
    state::{Character, Seat, Victory},
};
use crate::{
    error::Refusal,
    event::{Actor, PlayerId, Secrets, Step},
    history::Roster,
    rules::{
        Context, Description, Doubt, Occasion, Offer, Picture, Present, Sampler, Section, View,
    },
    text::{Name, count, list},
};

/// Each phase's name in JSON, by its number.
const PHASE_NAMES: [&str; 7] = ["setup", "move", "assault", "defend", "duel", "respawn", "over"];

/// The `game` key of `state --json` for Galactic Conquest.
#[derive(Serialize, JsonSchema)]
pub(super) struct ConquestState {
    /// 0 during setup.
    round: u32,
    /// setup, move, assault, defend, duel, respawn or over.
    phase: &'static str,
    /// Whose turn it is.
    turn: Option<String>,
    winner: Option<String>,
    /// planets, decks or fleet.
    won_by: Option<&'static str>,
    /// Every planet, and the player who controls it.
    control: BTreeMap<Name, Option<String>>,
    players: BTreeMap<String, Player>,
}

#[derive(Serialize, JsonSchema)]
struct Player {
    faction: Name,
    credits: u64,
    /// Null while it is destroyed.
    fleet: Option<Name>,
    /// The decks in play.
    decks: Vec<Name>,
    cards: Vec<Name>,
    /// The total of every character that has any, destroyed ones included.
    damage: BTreeMap<String, u32>,
    /// What every character has left.
    hit_points: BTreeMap<String, u32>,
}

impl Present for Conquest {
    const TITLE: &'static str = "Galactic Conquest";
    const DEMO: &'static str = include_str!("data/demo.txt");

    fn is_adjustment(&self, action: &Action) -> bool {
        matches!(action, Action::Adjust(_) | Action::Replace(_))
    }

    fn doubts(&self, _: &Context, action: &Action, _: &Secrets, _: &Roster) -> Vec<Doubt> {
        let Action::Result(result) = action else { return Vec::new() };
        let doubt = |Damage { deck, character, total }: &Damage| {
            let deck = self.seats.iter().find_map(|seat| seat.deck(deck))?;
            let before = deck.character(character)?.damage;
            (*total < before).then(|| format!(
                "{character} had {before} damage and would now have {total}. Damage is the total at the end, \
                 so {total} more would be {}",
                before + total
            ))
        };
        result.damage.iter().filter_map(doubt).map(Doubt::new).collect()
    }

    fn players(&self, step: &Step) -> Vec<PlayerId> {
        self.seats.iter().filter_map(|seat| seat.player_at(step)).collect()
    }

    fn offers(&self, actor: Actor, sampler: &mut Sampler) -> Vec<Offer<Action>> {
        offers::offers(self, actor, sampler)
    }

    fn waiting_for(&self) -> Vec<Actor> {
        let both = vec![self.mover, self.mover.other()];
        let sides = match self.phase {
            Phase::Setup | Phase::Over { .. } => Vec::new(),
            Phase::Move { ready: false } if self.settings.require_ready => both,
            Phase::Duel(..) => both,
            Phase::Move { .. } | Phase::Arrived => vec![self.mover],
            Phase::Defend(_) => vec![self.mover.other()],
            Phase::Respawn(side) => vec![side],
        };
        sides.into_iter().filter_map(|side| self.seat(side).player).map(Actor::Player).collect()
    }

    fn venue(&self, _: &Step) -> Option<String> {
        let planet = self.seat(self.mover).fleet.as_ref().filter(|_| self.duellists().is_some())?;
        Some(format!("Duel at {planet}"))
    }

    fn player_count(&self) -> usize {
        self.seats.len()
    }

    fn explain(&self, violation: Violation, roster: &Roster) -> Refusal {
        violation.explain(self, roster)
    }

    fn describe(&self, action: &Action, occasion: &Occasion) -> Description {
        describe::describe(self, action, occasion)
    }

    fn narrate(&self, effect: &Effect, roster: &Roster) -> Option<String> {
        effect.narrate(self, roster)
    }

    fn picture(&self, roster: &Roster) -> Picture {
        picture::picture(self, roster)
    }

    fn view(&self, roster: &Roster) -> View {
        let headline = match self.round {
            0 => format!("Setup: {}", describe_wait(self, roster)),
            round => format!("Round {round}: {}", describe_wait(self, roster)),
        };
        let sections = [galaxy(self, roster)]
            .into_iter()
            .chain(self.enlisted().map(|side| player(self, side, roster)))
            .collect();
        let json = serde_json::to_value(json(self, roster)).unwrap_or_default();
        View { headline, sections, facts: facts(self, roster), lists: Vec::new(), json }
    }
}

/// What the game waits for.
pub(super) fn describe_wait(game: &Conquest, roster: &Roster) -> String {
    let name = |side| game.name(side, roster);
    let [mover, opponent] = [game.mover, game.mover.other()].map(name);
    let planet = game.seat(game.mover).fleet.as_deref().unwrap_or_default();
    let vacant: Vec<_> =
        game.seats.iter().filter(|seat| seat.player.is_none()).map(|seat| &seat.faction).collect();
    match &game.phase {
        Phase::Setup if vacant.is_empty() => "roll to see who moves first".into(),
        Phase::Setup => format!("waiting for the {} to enlist", list(vacant, "and the")),
        Phase::Move { ready: false } if game.settings.require_ready => {
            format!("{mover}'s turn, once {opponent} is ready")
        }
        Phase::Move { .. } => format!("{mover}'s turn to move"),
        Phase::Arrived if game.fleets_meet() => {
            format!("{mover} must start a space battle at {planet}")
        }
        Phase::Arrived if game.must_assault() => format!("{mover} must assault {planet}"),
        Phase::Arrived => format!("{mover} may assault {planet} or end the turn"),
        Phase::Defend(assault) => {
            format!(
                "{opponent} must defend {planet} against {mover}'s {}",
                assault.loadout.describe()
            )
        }
        Phase::Duel(assault, defence) => format!(
            "waiting for the result at {planet}, {mover}'s {} against {opponent}'s {}",
            assault.loadout.describe(),
            defence.describe()
        ),
        Phase::Respawn(side) => format!("{} must place the destroyed fleet", name(*side)),
        Phase::Over { winner, by } => {
            format!("{} has won ({})", name(*winner), by.describe(game, *winner))
        }
    }
}

/// Every character that a player owns or owned, with its label.
fn characters<'a>(
    game: &'a Conquest,
    seat: &'a Seat,
) -> impl Iterator<Item = (String, &'a Character)> {
    seat.decks.iter().flat_map(|deck| {
        deck.characters
            .iter()
            .map(|character| (game.settings.label(&deck.name, &character.name), character))
    })
}

fn galaxy(game: &Conquest, roster: &Roster) -> Section {
    let row = |planet: &Name| {
        let fleets = Side::BOTH.into_iter().filter(|&side| game.is_at(side, planet));
        let fleets: Vec<_> =
            fleets.map(|side| format!("{}'s fleet", game.name(side, roster))).collect();
        let lanes: Vec<&str> = game.settings.neighbours(planet).map(AsRef::as_ref).collect();
        let owner = game.owner(planet).map_or("-".into(), |side| game.name(side, roster));
        vec![planet.to_string(), owner, fleets.join(", "), format!("lanes to {}", lanes.join(", "))]
    };
    let title = format!(
        "Galaxy ({} of {} planets win)",
        game.planets_to_win(),
        game.settings.planets.len()
    );
    Section { title, rows: game.settings.planets.iter().map(|planet| row(&planet.name)).collect() }
}

fn player(game: &Conquest, side: Side, roster: &Roster) -> Section {
    let seat = game.seat(side);
    let planets = count(game.planets_of(side).count(), "planet");
    let cards = if seat.cards.is_empty() {
        String::new()
    } else {
        format!(", holds {}", list(&seat.cards, "and"))
    };
    let title = format!(
        "{} ({}): {} credits, {planets}{cards}",
        game.name(side, roster),
        seat.faction,
        seat.credits
    );
    let health = |character: &Character| match character.hit_points_left() {
        0 => format!("{} destroyed", character.name),
        left => format!("{} {left}/{}", character.name, character.hit_points),
    };
    Section {
        title,
        rows: seat.decks.iter().map(|deck| deck.characters.iter().map(health).collect()).collect(),
    }
}

fn facts(game: &Conquest, roster: &Roster) -> Vec<(String, String)> {
    let mut facts =
        vec![("round".into(), game.round.to_string()), ("now".into(), describe_wait(game, roster))];
    for planet in &game.settings.planets {
        let owner =
            game.owner(&planet.name).map_or("nobody".into(), |side| game.name(side, roster));
        facts.push((format!("control of {}", planet.name), owner));
    }
    for side in game.enlisted() {
        let seat = game.seat(side);
        let name = game.name(side, roster);
        facts.push((format!("{name}'s credits"), seat.credits.to_string()));
        facts
            .push((format!("{name}'s fleet"), seat.fleet.as_deref().unwrap_or("destroyed").into()));
        facts.push((format!("{name}'s decks"), list(seat.decks_in_play(), "and")));
        facts.push((format!("{name}'s cards"), list(&seat.cards, "and")));
        facts.extend(characters(game, seat).map(|(label, character)| {
            (format!("{label}'s hit points"), character.hit_points_left().to_string())
        }));
    }
    facts
}

fn json(game: &Conquest, roster: &Roster) -> ConquestState {
    let name = |side| game.name(side, roster);
    let player = |seat: &Seat| Player {
        faction: seat.faction.clone(),
        credits: seat.credits,
        fleet: seat.fleet.clone(),
        decks: seat.decks_in_play().cloned().collect(),
        cards: seat.cards.clone(),
        damage: characters(game, seat)
            .filter(|(_, character)| character.damage > 0)
            .map(|(label, character)| (label, character.damage))
            .collect(),
        hit_points: characters(game, seat)
            .map(|(label, character)| (label, character.hit_points_left()))
            .collect(),
    };
    let (winner, won_by) = match game.phase {
        Phase::Over { winner, by: Victory::Planets } => Some((name(winner), "planets")),
        Phase::Over { winner, by: Victory::Decks } => Some((name(winner), "decks")),
        Phase::Over { winner, by: Victory::Fleet } => Some((name(winner), "fleet")),
        _ => None,
    }
    .unzip();
    let owner = |planet: &Planet| (planet.name.clone(), game.owner(&planet.name).map(name));
    ConquestState {
        round: game.round,
        phase: PHASE_NAMES[game.phase.number() as usize],
        turn: (game.round > 0 && winner.is_none()).then(|| name(game.mover)),
        winner,
        won_by,
        control: game.settings.planets.iter().map(owner).collect(),
        players: game.enlisted().map(|side| (name(side), player(game.seat(side)))).collect(),
    }
}
