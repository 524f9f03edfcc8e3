//! The galaxy as it stands, and the questions that the rules ask of it.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Settings, Side, Violation,
    settings::{Card, Deck},
};
use crate::{
    event::{EventId, PlayerId, Step},
    history::Roster,
    text::Name,
};

/// The state of a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Conquest {
    pub(super) settings: Arc<Settings>,
    /// The two factions, in the order of their starting planets.
    pub(super) seats: [Seat; 2],
    pub(super) control: BTreeMap<Name, Side>,
    /// The round under way, or 0 during setup.
    pub(super) round: u32,
    /// The turn within the round: 1 or 2, or 0 during setup.
    pub(super) turn: u32,
    /// The side whose turn it is.
    pub(super) mover: Side,
    pub(super) phase: Phase,
}

/// What one side has.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Seat {
    pub(super) faction: Name,
    pub(super) player: Option<PlayerId>,
    /// Its earlier players in order, each with the step at which they were replaced.
    pub(super) former_players: Vec<([u32; 3], PlayerId)>,
    pub(super) credits: u64,
    pub(super) fleet: Option<Name>,
    /// Every deck that it has owned, destroyed ones too. Copies of the state share the list until
    /// one changes it.
    pub(super) decks: Arc<Vec<OwnedDeck>>,
    pub(super) cards: Vec<Name>,
}

/// A deck that a side owns, with its characters' damage.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct OwnedDeck {
    pub(super) name: Name,
    /// Its characters, with the main one first.
    pub(super) characters: Vec<Character>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Character {
    pub(super) name: Name,
    pub(super) hit_points: u32,
    pub(super) damage: u32,
}

/// What the game is waiting for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    Setup,
    /// The mover has yet to move, and the shop is open. `ready` is whether the opponent has
    /// finished buying.
    Move {
        ready: bool,
    },
    /// The mover's fleet is at a planet that it may or must assault.
    Arrived,
    Defend(Assault),
    Duel(Assault, Loadout),
    Respawn(Side),
    Over {
        winner: Side,
        by: Victory,
    },
}

/// An attack that has been declared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Assault {
    pub(super) event: EventId,
    pub(super) planet: Name,
    pub(super) map: Name,
    pub(super) loadout: Loadout,
    pub(super) in_space: bool,
}

/// What one side brings to a duel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Loadout {
    pub(super) deck: Name,
    pub(super) card: Option<Name>,
}

/// One side of the duel under way.
#[derive(Clone, Copy)]
pub(super) struct Duellist<'a> {
    pub(super) side: Side,
    pub(super) deck: &'a OwnedDeck,
    pub(super) card: Option<&'a Name>,
}

/// How a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Victory {
    Planets,
    Decks,
    Fleet,
}

impl Phase {
    /// The phase's number. It is the last part of a step, so it may never change.
    pub(super) fn number(&self) -> u32 {
        match self {
            Self::Setup => 0,
            Self::Move { .. } => 1,
            Self::Arrived => 2,
            Self::Defend(_) => 3,
            Self::Duel(..) => 4,
            Self::Respawn(_) => 5,
            Self::Over { .. } => 6,
        }
    }
}

impl Character {
    pub(super) fn hit_points_left(&self) -> u32 {
        self.hit_points.saturating_sub(self.damage)
    }
}

impl OwnedDeck {
    pub(super) fn new(deck: &Deck) -> Self {
        let character =
            |(name, hit_points)| Character { name: Name::clone(name), hit_points, damage: 0 };
        Self { name: deck.name.clone(), characters: deck.characters().map(character).collect() }
    }

    /// The characters that are not destroyed.
    pub(super) fn living(&self) -> impl Iterator<Item = &Character> {
        self.characters.iter().filter(|character| character.hit_points_left() > 0)
    }

    /// The characters that must fall for this deck to lose a duel: the main one or, if that one is
    /// already destroyed, all the rest.
    pub(super) fn vital_characters(&self) -> impl Iterator<Item = &Character> {
        let leader_lives = self.characters.first().is_some_and(|main| main.hit_points_left() > 0);
        self.living().take(if leader_lives { 1 } else { usize::MAX })
    }

    pub(super) fn character(&self, name: &Name) -> Option<&Character> {
        self.characters.iter().find(|character| character.name == *name)
    }
}

impl Seat {
    /// Who played this side at `step`. For an action with no step, it is today's player.
    pub(super) fn player_at(&self, step: &Step) -> Option<PlayerId> {
        let mut former = self.former_players.iter();
        let then =
            former.find(|(replaced_at, _)| !step.0.is_empty() && step.0[..] < replaced_at[..]);
        then.map(|&(_, player)| player).or(self.player)
    }

    pub(super) fn deck(&self, deck: &Name) -> Option<&OwnedDeck> {
        self.decks.iter().find(|owned| owned.name == *deck)
    }

    pub(super) fn decks_in_play(&self) -> impl Iterator<Item = &Name> {
        self.decks.iter().filter(|deck| deck.living().next().is_some()).map(|deck| &deck.name)
    }
}

impl Conquest {
    pub(super) fn new(settings: Arc<Settings>) -> Option<Self> {
        let seat = |(faction, _): (&Name, _)| Seat {
            faction: faction.clone(),
            player: None,
            former_players: Vec::new(),
            credits: 0,
            fleet: None,
            decks: Arc::default(),
            cards: Vec::new(),
        };
        let seats = settings.starts().map(seat).collect::<Vec<_>>().try_into().ok()?;
        Some(Self {
            settings,
            seats,
            control: BTreeMap::new(),
            round: 0,
            turn: 0,
            mover: Side::A,
            phase: Phase::Setup,
        })
    }

    pub(super) fn seat(&self, side: Side) -> &Seat {
        &self.seats[side]
    }

    /// The sides that have a player.
    pub(super) fn enlisted(&self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(|&side| self.seat(side).player.is_some())
    }

    pub(super) fn side_of(&self, player: PlayerId) -> Result<Side, Violation> {
        Side::BOTH
            .into_iter()
            .find(|&side| self.seat(side).player == Some(player))
            .ok_or(Violation::NotEnlisted(player))
    }

    /// The player's name, or the faction's until someone enlists.
    pub(super) fn name(&self, side: Side, roster: &Roster) -> String {
        let seat = self.seat(side);
        seat.player.map_or_else(|| seat.faction.to_string(), |player| roster.name(player))
    }

    pub(super) fn owner(&self, planet: &Name) -> Option<Side> {
        self.control.get(planet).copied()
    }

    /// The planets that a side controls, in the galaxy's order.
    pub(super) fn planets_of(&self, side: Side) -> impl Iterator<Item = &Name> {
        let planets = self.settings.planets.iter().map(|planet| &planet.name);
        planets.filter(move |planet| self.owner(planet) == Some(side))
    }

    pub(super) fn is_at(&self, side: Side, planet: &Name) -> bool {
        self.seat(side).fleet.as_ref() == Some(planet)
    }

    /// Whether the mover's fleet has met the enemy's.
    pub(super) fn fleets_meet(&self) -> bool {
        self.seat(Side::A).fleet == self.seat(Side::B).fleet
    }

    /// Where the mover may go.
    pub(super) fn destinations(&self) -> Vec<&Name> {
        let neighbours =
            self.seat(self.mover).fleet.iter().flat_map(|from| self.settings.neighbours(from));
        neighbours
            .filter(|to| self.settings.space_battles || !self.is_at(self.mover.other(), to))
            .collect()
    }

    /// Where a destroyed fleet may be placed.
    pub(super) fn respawn_planets(&self, side: Side) -> Vec<&Name> {
        let is_safe =
            |planet: &&Name| self.settings.respawn_under_enemy || !self.is_at(side.other(), planet);
        self.planets_of(side).filter(is_safe).collect()
    }

    /// The maps that the mover's battle is meant to use.
    pub(super) fn maps(&self) -> &[Name] {
        let fleet = self.seat(self.mover).fleet.as_ref();
        match fleet.and_then(|planet| self.settings.planet(planet)) {
            Some(planet) if !self.fleets_meet() => &planet.maps,
            _ => &self.settings.ship_maps,
        }
    }

    pub(super) fn card_holder(&self, card: &Name) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.seat(side).cards.contains(card))
    }

    pub(super) fn deck_owner(&self, deck: &Name) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.seat(side).deck(deck).is_some())
    }

    pub(super) fn cards_for_sale(&self) -> impl Iterator<Item = &Card> {
        self.settings.bonus_cards.iter().filter(|card| self.card_holder(&card.name).is_none())
    }

    /// The decks that `side` could still enlist or buy.
    pub(super) fn available_decks(&self, side: Side) -> impl Iterator<Item = &Name> {
        let decks = self.settings.decks.iter().map(|deck| &deck.name);
        decks.filter(move |deck| self.check_available(side, deck).is_ok())
    }

    /// Checks that `side` could still enlist or buy the deck.
    pub(super) fn check_available(&self, side: Side, name: &Name) -> Result<(), Violation> {
        let deck = self.settings.deck(name).ok_or_else(|| Violation::Unknown(name.clone()))?;
        if !self.settings.any_era && deck.faction != self.seat(side).faction {
            return Err(Violation::WrongFaction { side, deck: name.clone() });
        }
        match self.deck_owner(name) {
            Some(owner) => Err(Violation::DeckTaken { side, owner, deck: name.clone() }),
            None => Ok(()),
        }
    }

    /// Both sides of the duel under way, the attacker first.
    pub(super) fn duellists(&self) -> Option<[Duellist<'_>; 2]> {
        let Phase::Duel(assault, defence) = &self.phase else { return None };
        Some([
            self.duellist(self.mover, &assault.loadout)?,
            self.duellist(self.mover.other(), defence)?,
        ])
    }

    fn duellist<'a>(&'a self, side: Side, loadout: &'a Loadout) -> Option<Duellist<'a>> {
        Some(Duellist {
            side,
            deck: self.seat(side).deck(&loadout.deck)?,
            card: loadout.card.as_ref(),
        })
    }
}
