//! A fleet as an event carries it, with every fact that replay needs. These are wire types.

use serde::{Deserialize, Serialize};

use super::entry::COMMANDER;
use crate::text::Name;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fleet {
    pub(crate) name: Option<Name>,
    pub(crate) faction: Option<Faction>,
    pub(crate) objectives: Vec<Objective>,
    /// Ships, then squadrons, one entry for each model.
    pub(crate) units: Vec<Unit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Faction {
    Rebel,
    Empire,
    Republic,
    Separatist,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Objective {
    /// The catalogue's spelling, or the printed one for an unknown card.
    pub(crate) name: Name,
    pub(crate) category: Option<Category>,
    /// The points that one victory token scores, or 0 if the objective gives no tokens.
    pub(crate) token_value: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Category {
    Assault,
    Defense,
    Navigation,
    Campaign,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Unit {
    /// A short name that is unique in the fleet, such as `X-wing 2`.
    pub(crate) label: Name,
    pub(crate) card: Card,
    pub(crate) kind: UnitKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum UnitKind {
    Ship { size: Option<Size>, flotilla: bool, upgrades: Vec<Upgrade> },
    Squadron { ace: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Size {
    Small,
    Medium,
    Large,
    Huge,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Upgrade {
    pub(crate) card: Card,
    /// The slot that it takes, in the catalogue's spelling, such as `commander` or `title`.
    pub(crate) slot: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Card {
    /// The name as the list printed it.
    pub(crate) name: Name,
    /// The cost of one copy, as the list printed it.
    pub(crate) cost: u16,
    /// The name in the catalogue's spelling, or `None` for an unknown card.
    pub(crate) known_as: Option<Name>,
    /// The unique names that it takes up.
    pub(crate) unique: Vec<Name>,
    /// The factions that may field it. If there are none, any may.
    pub(crate) factions: Vec<Faction>,
}

impl Fleet {
    pub(crate) fn cost(&self) -> u32 {
        self.units.iter().map(Unit::cost).sum()
    }

    pub(crate) fn cards(&self) -> impl Iterator<Item = &Card> {
        self.units.iter().flat_map(Unit::cards)
    }

    pub(crate) fn unique_names(&self) -> impl Iterator<Item = &Name> {
        self.cards().flat_map(|card| &card.unique)
    }

    pub(crate) fn ships(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.is_ship())
    }

    pub(crate) fn squadrons(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| !unit.is_ship())
    }

    /// The flagship, and the commander on it. Of several, it gives the first.
    pub(crate) fn commander(&self) -> Option<(&Unit, &Card)> {
        self.units.iter().find_map(|unit| Some((unit, unit.commander()?)))
    }
}

impl Unit {
    /// The cost of the unit with its upgrades.
    pub(crate) fn cost(&self) -> u32 {
        self.cards().map(|card| u32::from(card.cost)).sum()
    }

    pub(crate) fn is_ship(&self) -> bool {
        matches!(self.kind, UnitKind::Ship { .. })
    }

    pub(crate) fn is_flotilla(&self) -> bool {
        matches!(self.kind, UnitKind::Ship { flotilla: true, .. })
    }

    pub(super) fn commander(&self) -> Option<&Card> {
        self.upgrades().iter().find(|upgrade| upgrade.is_commander()).map(|upgrade| &upgrade.card)
    }

    pub(crate) fn upgrades(&self) -> &[Upgrade] {
        match &self.kind {
            UnitKind::Ship { upgrades, .. } => upgrades,
            UnitKind::Squadron { .. } => &[],
        }
    }

    /// Removes and returns the upgrades for which `is_wanted` is true.
    pub(crate) fn take_upgrades(&mut self, is_wanted: impl Fn(&Upgrade) -> bool) -> Vec<Upgrade> {
        match &mut self.kind {
            UnitKind::Ship { upgrades, .. } => {
                upgrades.extract_if(.., |upgrade| is_wanted(upgrade)).collect()
            }
            UnitKind::Squadron { .. } => Vec::new(),
        }
    }

    /// Equips a ship with `upgrade`. It does nothing to a squadron.
    pub(crate) fn add_upgrade(&mut self, upgrade: Upgrade) {
        if let UnitKind::Ship { upgrades, .. } = &mut self.kind {
            upgrades.push(upgrade);
        }
    }

    /// The unit's own card, and then its upgrades.
    pub(crate) fn cards(&self) -> impl Iterator<Item = &Card> {
        [&self.card].into_iter().chain(self.upgrades().iter().map(|upgrade| &upgrade.card))
    }
}

impl Upgrade {
    pub(crate) fn is_commander(&self) -> bool {
        self.is(COMMANDER)
    }

    pub(crate) fn is(&self, slot: &str) -> bool {
        self.slot.as_deref() == Some(slot)
    }
}

impl Card {
    /// The name that identifies the card, however a builder spelled it.
    pub(crate) fn identity(&self) -> &Name {
        self.known_as.as_ref().unwrap_or(&self.name)
    }
}
