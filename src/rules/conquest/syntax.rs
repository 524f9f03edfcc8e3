//! Actions as text, in both directions.

use clap::{ArgGroup, Args, Subcommand, ValueEnum};

use super::{
    Action, Conquest, Settings,
    action::{Adjustment, Change, Damage, Outcome},
    state::Squad,
};
use crate::{
    error::{Code, Refusal},
    event::Actor,
    history::Roster,
    rules::syntax::{self, Words, amount},
    text::{self, Name, Note},
};

#[derive(Subcommand)]
enum Typed {
    /// Choose a faction and its starting decks
    Enlist {
        /// rebels or empire, unless the galaxy names others
        faction: String,
        /// A starting deck; give it once for each
        #[arg(long, required = true)]
        deck: Vec<String>,
    },
    /// Say who won the roll to move first (an official, or both players)
    First {
        #[arg(required = true, allow_hyphen_values = true)]
        name: Vec<String>,
    },
    /// Buy a bonus card or a deck, before the mover has moved
    Buy {
        #[arg(ignore_case = true)]
        kind: Ware,
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Tell the mover that you have finished buying
    Ready,
    /// Move your fleet along a lane
    Move {
        #[arg(required = true)]
        planet: Vec<String>,
    },
    /// End the turn without an assault
    EndTurn,
    /// Attack the planet, or the enemy fleet, where your fleet is
    Assault {
        /// One of the planet's maps, or a ship map for a space battle
        #[arg(long)]
        map: String,
        #[command(flatten)]
        force: Force,
    },
    /// Answer an assault
    Defend(Force),
    /// Report how the duel ended
    Result(Report),
    /// Agree with the other player's report
    Confirm,
    /// Place your destroyed fleet on one of your planets
    Respawn {
        #[arg(required = true)]
        planet: Vec<String>,
    },
    /// Apply a penalty or house rule (officials only)
    Adjust(Adjust),
}

#[derive(Clone, ValueEnum)]
enum Ware {
    Card,
    Deck,
}

#[derive(Args)]
struct Force {
    /// The deck that fights
    #[arg(long)]
    deck: String,
    /// A bonus card that you hold
    #[arg(long)]
    card: Option<String>,
}

#[derive(Args)]
struct Report {
    /// The player who won
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    winner: String,
    /// The loser surrendered
    #[arg(long, requires = "turns")]
    surrender: bool,
    /// How many turns both players completed
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// A chosen bonus card that was played
    #[arg(long, value_name = "CARD")]
    played: Vec<String>,
    /// A character's total damage at the end, earlier duels included
    #[arg(long, value_name = "CHARACTER=N", value_parser = amount)]
    damage: Vec<(String, u32)>,
}

#[derive(Args)]
#[command(group(ArgGroup::new("change").required(true).multiple(true)))]
struct Adjust {
    /// The player to adjust
    #[arg(allow_hyphen_values = true)]
    name: String,
    /// Credits to give or, with a minus, take
    #[arg(long, group = "change", value_name = "N", allow_negative_numbers = true)]
    credits: Option<i32>,
    /// Set a character's total damage
    #[arg(long, group = "change", value_name = "CHARACTER=N", value_parser = amount)]
    damage: Vec<(String, u32)>,
    /// Give the player a planet
    #[arg(long, group = "change", value_name = "PLANET")]
    control: Vec<String>,
    /// Take the player's token off a planet
    #[arg(long, group = "change", value_name = "PLANET")]
    release: Vec<String>,
    /// Put the player's fleet on a planet
    #[arg(long, group = "change", value_name = "PLANET")]
    fleet: Option<String>,
    /// Give the player a bonus card from the shop
    #[arg(long, group = "change", value_name = "CARD")]
    give_card: Vec<String>,
    /// Return the player's bonus card to the shop
    #[arg(long, group = "change", value_name = "CARD")]
    take_card: Vec<String>,
    /// Why, for the log
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<String>,
}

pub(super) fn grammar() -> clap::Command {
    syntax::grammar::<Typed>()
}

pub(super) fn parse(
    game: &Conquest,
    words: &[String],
    actor: Actor,
    roster: &Roster,
) -> Result<Action, Refusal> {
    let reader = Reader { game, actor, roster };
    Ok(match syntax::parse(words)? {
        Typed::Enlist { faction, deck } => Action::Enlist {
            faction: find("faction", &faction, game.seats.iter().map(|seat| &seat.faction))?,
            decks: deck.iter().map(|deck| reader.deck(deck)).collect::<Result<_, _>>()?,
        },
        Typed::First { name } => Action::First { player: roster.find(&name.join(" "))?.id },
        Typed::Buy { kind: Ware::Card, name } => {
            Action::BuyCard { card: reader.card(&name.join(" "))? }
        }
        Typed::Buy { kind: Ware::Deck, name } => {
            Action::BuyDeck { deck: reader.deck(&name.join(" "))? }
        }
        Typed::Ready => Action::Ready,
        Typed::Move { planet } => Action::Move { planet: reader.planet(&planet.join(" "))? },
        Typed::EndTurn => Action::EndTurn,
        Typed::Assault { map, force } => {
            let (deck, card) = reader.force(&force)?;
            Action::Assault { map: reader.map(&map)?, deck, card }
        }
        Typed::Defend(force) => {
            reader.force(&force).map(|(deck, card)| Action::Defend { deck, card })?
        }
        Typed::Result(report) => Action::Result(reader.outcome(&report)?),
        Typed::Confirm => Action::Confirm,
        Typed::Respawn { planet } => Action::Respawn { planet: reader.planet(&planet.join(" "))? },
        Typed::Adjust(adjust) => Action::Adjust(reader.adjustment(&adjust)?),
    })
}

fn find<'a>(
    kind: &str,
    typed: &str,
    names: impl IntoIterator<Item = &'a Name>,
) -> Result<Name, Refusal> {
    let mut names: Vec<&Name> = names.into_iter().collect();
    let mut seen = std::collections::BTreeSet::new();
    names.retain(|name| seen.insert(*name));
    Ok(names[text::pick(kind, typed, &names)?].clone())
}

/// Resolves typed names against the whole campaign, so that a real but illegal choice meets its rule.
struct Reader<'a> {
    game: &'a Conquest,
    actor: Actor,
    roster: &'a Roster,
}

impl Reader<'_> {
    fn planet(&self, typed: &str) -> Result<Name, Refusal> {
        find("planet", typed, self.game.settings.planets.iter().map(|planet| &planet.name))
    }

    fn card(&self, typed: &str) -> Result<Name, Refusal> {
        find("bonus card", typed, self.game.settings.bonus_cards.iter().map(|card| &card.name))
    }

    fn deck(&self, typed: &str) -> Result<Name, Refusal> {
        find("deck", typed, self.game.settings.decks.iter().map(|deck| &deck.name))
    }

    fn map(&self, typed: &str) -> Result<Name, Refusal> {
        let settings = &self.game.settings;
        let known =
            settings.planets.iter().flat_map(|planet| &planet.maps).chain(&settings.ship_maps);
        match find("map", typed, known) {
            Err(miss)
                if settings.any_era
                    && miss.code == Code::UnknownName
                    && !typed.starts_with('-') =>
            {
                Name::typed(typed)
            }
            Err(miss) => find("map", typed, self.game.maps()).map_err(|_| miss),
            found => found,
        }
    }

    fn force(&self, force: &Force) -> Result<(Name, Option<Name>), Refusal> {
        // "Darth" is enough for a player who has only one.
        let own = self
            .game
            .acting_side(self.actor)
            .into_iter()
            .flat_map(|side| self.game.seat(side).decks_in_play());
        let deck = self
            .deck(&force.deck)
            .or_else(|miss| find("deck", &force.deck, own).map_err(|_| miss))?;
        Ok((deck, force.card.as_deref().map(|card| self.card(card)).transpose()?))
    }

    fn outcome(&self, report: &Report) -> Result<Outcome, Refusal> {
        let winner = self.roster.find(&report.winner)?.id;
        let Some(duellists) = self.game.duellists() else {
            // The rules will say why there is no duel; its characters cannot be looked up.
            return Ok(Outcome { winner, surrender: None, played: Vec::new(), damage: Vec::new() });
        };
        let squads = duellists.map(|(.., squad)| squad);
        let mut played: Vec<_> =
            report.played.iter().map(|card| self.card(card)).collect::<Result<_, _>>()?;
        let mut damage: Vec<_> =
            report.damage.iter().map(|hit| self.damage(hit, &squads)).collect::<Result<_, _>>()?;
        // Reports that say the same should be the same bytes.
        played.sort();
        damage.sort();
        Ok(Outcome { winner, surrender: report.turns.filter(|_| report.surrender), played, damage })
    }

    /// Takes `Chewbacca`, `Yoda/Clone Trooper 1`, or just `Clone Trooper 1` if only one deck here has one.
    fn damage(&self, (typed, total): &(String, u32), squads: &[&Squad]) -> Result<Damage, Refusal> {
        let all = || {
            squads
                .iter()
                .flat_map(|squad| squad.fighters.iter().map(|fighter| (&squad.deck, &fighter.name)))
        };
        let is_label = |(deck, name): &(&Name, &Name)| {
            text::fold(&self.game.settings.label(deck, name)) == text::fold(typed)
        };
        let mut found: Vec<_> = all().filter(is_label).collect();
        if found.is_empty() {
            let (deck, character) =
                typed.split_once('/').map_or((None, &**typed), |(deck, name)| (Some(deck), name));
            let deck = deck
                .map(|deck| find("deck here", deck, all().map(|(deck, _)| deck)))
                .transpose()?;
            found =
                all().filter(|(own, _)| deck.as_ref().is_none_or(|deck| deck == *own)).collect();
            let character = find("character here", character, found.iter().map(|(_, name)| *name))?;
            found.retain(|(_, name)| **name == character);
        }
        let [(deck, character)] = found[..] else {
            let choices =
                text::list(found.iter().map(|(deck, name)| format!("{deck}/{name}")), "or");
            return Err(Refusal::new(
                Code::AmbiguousName,
                format!("more than one deck has {typed}"),
                format!("write {choices}"),
            ));
        };
        Ok(Damage { deck: deck.clone(), character: character.clone(), total: *total })
    }

    fn adjustment(&self, adjust: &Adjust) -> Result<Adjustment, Refusal> {
        let player = self.roster.find(&adjust.name)?.id;
        let side =
            self.game.side_of(player).map_err(|illegal| illegal.explain(self.game, self.roster))?;
        let squads: Vec<&Squad> = self.game.seat(side).squads.iter().collect();
        let changes = (adjust.credits.map(|amount| Ok(Change::Credits(amount))).into_iter())
            .chain(adjust.damage.iter().map(|hit| self.damage(hit, &squads).map(Change::Damage)))
            .chain(adjust.control.iter().map(|planet| self.planet(planet).map(Change::Control)))
            .chain(adjust.release.iter().map(|planet| self.planet(planet).map(Change::Release)))
            .chain(adjust.fleet.iter().map(|planet| self.planet(planet).map(Change::Fleet)))
            .chain(adjust.give_card.iter().map(|card| self.card(card).map(Change::GiveCard)))
            .chain(adjust.take_card.iter().map(|card| self.card(card).map(Change::TakeCard)));
        let reason = adjust.reason.as_deref().map(Note::typed).transpose()?;
        Ok(Adjustment { player, reason, changes: changes.collect::<Result<_, _>>()? })
    }
}

pub(super) fn spell(settings: &Settings, action: &Action, roster: &Roster) -> Vec<String> {
    let hit = |hit: &Damage| format!("{}={}", settings.label(&hit.deck, &hit.character), hit.total);
    let change = |words: Words, change: &Change| match change {
        Change::Credits(amount) => words.flag("credits", [amount]),
        Change::Damage(damage) => words.flag("damage", [hit(damage)]),
        Change::Control(planet) => words.flag("control", [planet]),
        Change::Release(planet) => words.flag("release", [planet]),
        Change::Fleet(planet) => words.flag("fleet", [planet]),
        Change::GiveCard(card) => words.flag("give-card", [card]),
        Change::TakeCard(card) => words.flag("take-card", [card]),
    };
    match action {
        Action::Enlist { faction, decks } => Words::new("enlist").word(faction).flag("deck", decks),
        Action::First { player } => Words::new("first").word(roster.name(*player)),
        Action::BuyCard { card } => Words::new("buy").word("card").word(card),
        Action::BuyDeck { deck } => Words::new("buy").word("deck").word(deck),
        Action::Ready => Words::new("ready"),
        Action::Move { planet } => Words::new("move").word(planet),
        Action::EndTurn => Words::new("end-turn"),
        Action::Assault { map, deck, card } => {
            Words::new("assault").flag("map", [map]).flag("deck", [deck]).flag("card", card)
        }
        Action::Defend { deck, card } => {
            Words::new("defend").flag("deck", [deck]).flag("card", card)
        }
        Action::Result(outcome) => Words::new("result")
            .flag("winner", [roster.name(outcome.winner)])
            .switch("surrender", outcome.surrender.is_some())
            .flag("turns", outcome.surrender)
            .flag("played", &outcome.played)
            .flag("damage", outcome.damage.iter().map(hit)),
        Action::Confirm => Words::new("confirm"),
        Action::Respawn { planet } => Words::new("respawn").word(planet),
        Action::Adjust(Adjustment { player, reason, changes }) => changes
            .iter()
            .fold(Words::new("adjust").word(roster.name(*player)), change)
            .flag("reason", reason),
    }
    .done()
}
