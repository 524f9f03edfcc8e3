//! One card's facts in the catalogue, and the words for them.

use super::{Card, Category, Faction, Objective, Size, UnitKind, Upgrade, spelling::NameWords};
use crate::text::{Name, fold};

pub(super) const COMMANDER: &str = "commander";
pub(super) const BOARDING_TEAM: &str = "weapons-team-offensive-retro";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CardType {
    Ship,
    Squadron,
    Upgrade,
    Objective,
}

/// One known card.
#[derive(Clone, Debug)]
pub(super) struct CatalogueEntry {
    pub(super) card_type: CardType,
    pub(super) name: Name,
    pub(super) words: NameWords,
    /// What a named squadron flies.
    pub(super) chassis: NameWords,
    /// The card's cost or, for an objective, a victory token's value.
    pub(super) points: Option<u16>,
    pub(super) facts: CardFacts,
}

/// What a fleet keeps of an entry. The default is all that is known of an unknown card.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct CardFacts {
    pub(super) known_as: Option<Name>,
    pub(super) factions: Vec<Faction>,
    pub(super) unique: Vec<Name>,
    pub(super) size: Option<Size>,
    pub(super) flotilla: bool,
    pub(super) ace: bool,
    pub(super) slot: Option<Name>,
    pub(super) category: Option<Category>,
}

impl CatalogueEntry {
    pub(super) fn new(card_type: CardType, name: Name) -> Self {
        let facts = CardFacts { known_as: Some(name.clone()), ..CardFacts::default() };
        Self {
            card_type,
            words: NameWords::of(&name),
            name,
            chassis: NameWords::default(),
            points: None,
            facts,
        }
    }

    /// Whether `faction` may field the card.
    pub(super) fn serves(&self, faction: Faction) -> bool {
        self.facts.factions.is_empty() || self.facts.factions.contains(&faction)
    }

    pub(super) fn objective(&self) -> Objective {
        Objective {
            name: self.name.clone(),
            category: self.facts.category,
            token_value: self.points.unwrap_or(0),
        }
    }
}

impl CardFacts {
    pub(super) fn is_commander(&self) -> bool {
        self.slot.as_deref() == Some(COMMANDER)
    }

    pub(super) fn card(&self, name: &Name, cost: u16) -> Card {
        Card {
            name: name.clone(),
            cost,
            known_as: self.known_as.clone(),
            unique: self.unique.clone(),
            factions: self.factions.clone(),
        }
    }

    pub(super) fn upgrade(&self, name: &Name, cost: u16) -> Upgrade {
        Upgrade { card: self.card(name, cost), slot: self.slot.clone() }
    }

    pub(super) fn ship(&self, upgrades: Vec<Upgrade>) -> UnitKind {
        UnitKind::Ship { size: self.size, flotilla: self.flotilla, upgrades }
    }
}

/// The one of `all` whose word was typed.
fn by_word<T: Copy>(all: [T; 4], word: fn(T) -> &'static str, typed: &str) -> Option<T> {
    let typed = fold(typed).replace("defence", "defense");
    all.into_iter().find(|&value| word(value) == typed)
}

impl CardType {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Ship => "ship",
            Self::Squadron => "squadron",
            Self::Upgrade => "upgrade",
            Self::Objective => "objective",
        }
    }

    pub(super) fn from_word(typed: &str) -> Option<Self> {
        by_word([Self::Ship, Self::Squadron, Self::Upgrade, Self::Objective], Self::word, typed)
    }
}

impl Faction {
    pub(crate) const ALL: [Self; 4] = [Self::Rebel, Self::Empire, Self::Republic, Self::Separatist];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Rebel => "rebel",
            Self::Empire => "empire",
            Self::Republic => "republic",
            Self::Separatist => "separatist",
        }
    }

    /// Reads any builder's name for a faction.
    pub(crate) fn from_word(typed: &str) -> Option<Self> {
        let typed = fold(typed);
        let typed = typed.trim_start_matches("the").trim_start_matches("galactic");
        match typed.trim_end_matches("alliance").trim_end_matches('s') {
            "rebel" | "reb" | "rebellion" => Some(Self::Rebel),
            "empire" | "imperial" | "imp" | "emp" | "imperialnavy" => Some(Self::Empire),
            "republic" | "gar" | "rep" | "grandarmyoftherepublic" => Some(Self::Republic),
            "separatist" | "seperatist" | "sep" | "confederacy" => Some(Self::Separatist),
            _ if ["cis", "confederacyofindependentsystems"].contains(&typed) => {
                Some(Self::Separatist)
            }
            _ => None,
        }
    }
}

impl Size {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Medium => "medium",
            Self::Large => "large",
            Self::Huge => "huge",
        }
    }

    pub(super) fn from_word(typed: &str) -> Option<Self> {
        by_word([Self::Small, Self::Medium, Self::Large, Self::Huge], Self::word, typed)
    }
}

impl Category {
    /// The categories of which a fleet brings one objective each.
    pub(super) const BROUGHT: [Self; 3] = [Self::Assault, Self::Defense, Self::Navigation];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Assault => "assault",
            Self::Defense => "defense",
            Self::Navigation => "navigation",
            Self::Campaign => "campaign",
        }
    }

    pub(super) fn from_word(typed: &str) -> Option<Self> {
        by_word([Self::Assault, Self::Defense, Self::Navigation, Self::Campaign], Self::word, typed)
    }
}

/// A slot in the catalogue's spelling: `Offensive Retrofit` is `offensive-retro`.
pub(super) fn slot_named(typed: &str) -> Option<Name> {
    let slot = typed.trim().to_lowercase().replace([' ', '_'], "-").replace("retrofit", "retro");
    Name::typed(if slot == "boarding-team" { BOARDING_TEAM } else { &slot }).ok()
}
