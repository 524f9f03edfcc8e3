//! Which card a printed name means. Where the list does not say, only shared facts are kept.

use super::{
    Catalogue, Faction,
    entry::{BOARDING_TEAM, COMMANDER, CardFacts, CardType, CatalogueEntry},
    spelling::{Closeness, NameWords},
};
use crate::text::{Name, fold};

/// Through every change of costs, commanders have cost more than this and their namesakes less.
const COMMANDER_COSTS_OVER: u16 = 14;
const CLOSENESS: [Closeness; 3] = [Closeness::Same, Closeness::Reworded, Closeness::Misspelled];

/// A name as a list printed it, and what its brackets say.
pub(super) struct PrintedName<'a> {
    text: &'a str,
    whole: NameWords,
    /// The words outside the brackets.
    pub(super) bare: NameWords,
    slot: Option<&'static str>,
    faction: Option<Faction>,
}

/// What the rest of the list says about a card.
#[derive(Clone, Copy, Default)]
pub(super) struct Clues {
    pub(super) faction: Option<Faction>,
    pub(super) cost: Option<u16>,
    /// Whether the header names this card as the commander; `None` without a header.
    pub(super) is_commander: Option<bool>,
}

/// Why a name could not be matched to one card.
pub(super) enum Uncertainty {
    Unknown,
    /// It holds a description of each card that fits.
    Ambiguous(Vec<String>),
}

/// What the catalogue knows of a printed name.
pub(super) struct Identification {
    pub(super) facts: CardFacts,
    pub(super) points: Option<u16>,
    pub(super) uncertainty: Option<Uncertainty>,
}

impl<'a> PrintedName<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let mut bare = String::new();
        let mut notes = Vec::new();
        for piece in text.split_inclusive([')', ']', '}']) {
            let (outside, inside) = piece.split_once(['(', '[', '{']).unwrap_or((piece, ""));
            bare.extend([outside, " "]);
            notes.push(inside.trim_end_matches([')', ']', '}']));
        }
        let mut slot = notes.iter().find_map(|note| slot_in_note(note));
        if let Some((name, note)) = bare.rsplit_once(" - ")
            && let Some(meant) = slot_in_note(note)
        {
            slot = Some(meant);
            bare = name.into();
        }
        let faction = notes.iter().find_map(|note| Faction::from_word(note));
        Self { text, whole: NameWords::of(text), bare: NameWords::of(&bare), slot, faction }
    }

    fn means(&self, entry: &CatalogueEntry, closeness: Closeness) -> bool {
        self.bare.mean(entry, closeness)
            || (self.whole != self.bare && self.whole.mean(entry, closeness))
    }

    /// The types of card that go by this name.
    pub(super) fn card_types(&self, catalogue: &Catalogue) -> Vec<CardType> {
        let mut card_types =
            vec![CardType::Ship, CardType::Squadron, CardType::Upgrade, CardType::Objective];
        card_types.retain(|&card_type| !catalogue.given_to(self.text, card_type).is_empty());
        for closeness in CLOSENESS {
            if card_types.is_empty() || closeness == Closeness::Same {
                let found = catalogue.entries.iter().filter(|entry| self.means(entry, closeness));
                card_types.extend(found.map(|entry| entry.card_type));
            }
        }
        card_types
    }

    /// The cards of one type that the name fits best. Those of `faction` are preferred.
    pub(super) fn candidates<'c>(
        &self,
        catalogue: &'c Catalogue,
        card_type: CardType,
        faction: Option<Faction>,
    ) -> Vec<&'c CatalogueEntry> {
        let faction = self.faction.or(faction);
        let serves = |entry: &CatalogueEntry| faction.is_none_or(|faction| entry.serves(faction));
        let mut found: Vec<&CatalogueEntry> = Vec::new();
        for closeness in CLOSENESS {
            // A Republic list's "Y-wing" is the BTL-B, though a Rebel card has that very name.
            let is_foreign =
                closeness == Closeness::Reworded && !found.iter().any(|entry| serves(entry));
            if found.is_empty() || is_foreign {
                let fits = |entry: &&CatalogueEntry| {
                    entry.card_type == card_type && self.means(entry, closeness)
                };
                let looser: Vec<&CatalogueEntry> = catalogue.entries.iter().filter(fits).collect();
                if found.is_empty() || looser.iter().any(|entry| serves(entry)) {
                    found = looser;
                }
            }
        }
        prefer(&mut found, serves);
        self.keep_its_chassis(&mut found);
        found
    }

    /// Of named squadrons, keeps those that account for most of the printed words.
    pub(super) fn keep_its_chassis(&self, found: &mut Vec<&CatalogueEntry>) {
        if found.iter().all(|entry| entry.chassis.len() > 0) {
            let fit = |entry: &CatalogueEntry| {
                entry.words.shared_with(&self.whole) + entry.chassis.shared_with(&self.whole)
            };
            let best = found.iter().map(|entry| fit(entry)).max();
            found.retain(|entry| Some(fit(entry)) == best);
        }
    }

    pub(super) fn identify(
        &self,
        catalogue: &Catalogue,
        card_type: CardType,
        clues: Clues,
    ) -> Identification {
        let costs_like_commander = clues.cost.is_some_and(|cost| cost > COMMANDER_COSTS_OVER);
        let slot = self.slot.filter(|_| card_type == CardType::Upgrade);
        let mut found = catalogue.given_to(self.text, card_type);
        if found.is_empty() {
            found = self.candidates(catalogue, card_type, clues.faction);
            // A suffix, or a header and a commander's cost, can show a known name to be a new card.
            let slot =
                slot.or(
                    (costs_like_commander && clues.is_commander == Some(true)).then_some(COMMANDER)
                );
            found.retain(|entry| slot.is_none() || entry.facts.slot.as_deref() == slot);
        }
        prefer(&mut found, |entry| clues.cost.is_some() && entry.points == clues.cost);
        if clues.is_commander == Some(true) {
            prefer(&mut found, |entry| entry.facts.is_commander());
        }
        prefer(&mut found, |entry| entry.facts.is_commander() == costs_like_commander);
        let Some((first, others)) = found.split_first() else {
            let slot = slot.or((clues.is_commander == Some(true)).then_some(COMMANDER));
            let slot = slot.and_then(|slot| Name::typed(slot).ok());
            let facts = CardFacts { slot, ..CardFacts::default() };
            return Identification { facts, points: None, uncertainty: Some(Uncertainty::Unknown) };
        };
        let facts = others
            .iter()
            .fold(first.facts.clone(), |so_far, entry| shared_facts(so_far, &entry.facts));
        let is_alike =
            found.iter().all(|entry| ruled_facts(&entry.facts) == ruled_facts(&first.facts));
        Identification {
            facts,
            points: first
                .points
                .filter(|_| others.iter().all(|entry| entry.points == first.points)),
            uncertainty: (!is_alike)
                .then(|| Uncertainty::Ambiguous(found.iter().map(describe).collect())),
        }
    }
}

fn slot_in_note(note: &str) -> Option<&'static str> {
    match &*fold(note) {
        "com" | "cmd" | "cmdr" | "commander" => Some(COMMANDER),
        "off" | "officer" => Some("officer"),
        "boarding" | "boardingteam" | "boardingparty" | "bt" | "weaponsteam" => Some(BOARDING_TEAM),
        _ => None,
    }
}

/// Keeps only the entries that fit, unless none does.
fn prefer(found: &mut Vec<&CatalogueEntry>, fits: impl Fn(&CatalogueEntry) -> bool) {
    if found.iter().any(|entry| fits(entry)) {
        found.retain(|entry| fits(entry));
    }
}

/// The facts that a rule reads. Cards alike in these need not be told apart.
fn ruled_facts(facts: &CardFacts) -> impl PartialEq {
    let CardFacts { known_as, unique, size, flotilla, ace, category, .. } = facts;
    (known_as, unique, size, flotilla, ace, category, facts.is_commander())
}

/// The facts that are true of both cards.
fn shared_facts(mut facts: CardFacts, other: &CardFacts) -> CardFacts {
    if facts.factions.is_empty() || other.factions.is_empty() {
        facts.factions.clear();
    } else {
        facts.factions.extend(&other.factions);
        facts.factions.sort();
        facts.factions.dedup();
    }
    facts.unique.retain(|name| other.unique.contains(name));
    CardFacts {
        known_as: facts.known_as.filter(|name| other.known_as.as_ref() == Some(name)),
        size: facts.size.filter(|&size| other.size == Some(size)),
        flotilla: facts.flotilla && other.flotilla,
        ace: facts.ace && other.ace,
        slot: facts.slot.filter(|slot| other.slot.as_ref() == Some(slot)),
        category: facts.category.filter(|&category| other.category == Some(category)),
        ..facts
    }
}

fn describe(entry: &&CatalogueEntry) -> String {
    let factions = entry.facts.factions.iter().map(|faction| faction.word());
    let notes: Vec<&str> = factions.chain(entry.facts.slot.as_deref()).collect();
    if notes.is_empty() {
        entry.name.to_string()
    } else {
        format!("{} ({})", entry.name, notes.join(" "))
    }
}
