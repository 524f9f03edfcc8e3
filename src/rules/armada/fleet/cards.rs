//! A fleet as an event carries it, with every fact that replay needs. These are wire types.

use serde::{Deserialize, Serialize};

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
    /// What one victory token scores; 0 if it gives none.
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
    /// Short, and unique in its fleet: `X-wing 2`.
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
    /// In the catalogue's lower case, such as `commander` or `title`.
    pub(crate) slot: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Card {
    /// As the list printed it.
    pub(crate) name: Name,
    /// As the list printed it, for one copy.
    pub(crate) cost: u16,
    /// The catalogue's spelling; `None` for an unknown card.
    pub(crate) known_as: Option<Name>,
    /// The unique names that it takes up.
    pub(crate) unique: Vec<Name>,
    /// Who may field it; empty for anyone.
    pub(crate) factions: Vec<Faction>,
}

impl Fleet {
    pub(crate) fn cost(&self) -> u32 {
        self.units.iter().map(Unit::cost).sum()
    }

    pub(crate) fn cards(&self) -> impl Iterator<Item = &Card> {
        self.units.iter().flat_map(Unit::cards)
    }

    /// The first commander, and its ship.
    pub(crate) fn commander(&self) -> Option<(&Unit, &Card)> {
        self.units.iter().find_map(|unit| {
            Some((unit, &unit.upgrades().iter().find(|upgrade| upgrade.is("commander"))?.card))
        })
    }
}

impl Unit {
    /// With its upgrades.
    pub(crate) fn cost(&self) -> u32 {
        self.cards().map(|card| u32::from(card.cost)).sum()
    }

    pub(crate) fn is_ship(&self) -> bool {
        matches!(self.kind, UnitKind::Ship { .. })
    }

    pub(crate) fn upgrades(&self) -> &[Upgrade] {
        match &self.kind {
            UnitKind::Ship { upgrades, .. } => upgrades,
            UnitKind::Squadron { .. } => &[],
        }
    }

    /// Takes off the upgrades that `is_wanted`.
    pub(crate) fn take_upgrades(&mut self, is_wanted: impl Fn(&Upgrade) -> bool) -> Vec<Upgrade> {
        match &mut self.kind {
            UnitKind::Ship { upgrades, .. } => {
                upgrades.extract_if(.., |upgrade| is_wanted(upgrade)).collect()
            }
            UnitKind::Squadron { .. } => Vec::new(),
        }
    }

    /// A squadron takes none.
    pub(crate) fn add_upgrade(&mut self, upgrade: Upgrade) {
        if let UnitKind::Ship { upgrades, .. } = &mut self.kind {
            upgrades.push(upgrade);
        }
    }

    /// Its own card, then its upgrades'.
    pub(crate) fn cards(&self) -> impl Iterator<Item = &Card> {
        [&self.card].into_iter().chain(self.upgrades().iter().map(|upgrade| &upgrade.card))
    }
}

impl Upgrade {
    pub(crate) fn is(&self, slot: &str) -> bool {
        self.slot.as_deref() == Some(slot)
    }
}

impl Card {
    /// The same for one card, however its builder spelled it.
    pub(crate) fn identity(&self) -> &Name {
        self.known_as.as_ref().unwrap_or(&self.name)
    }
}
