//! The known cards, in which a list's names are looked up. Replay never uses them, because a fleet
//! carries the facts of its cards.

use std::sync::{Arc, LazyLock};

use super::{
    Objective, columns,
    entry::{CardType, CatalogueEntry},
    traits,
};
use crate::{
    error::{Refusal, Result},
    text::{self, Name, fold},
};

pub(super) const BUILT_IN: [&str; 3] = [
    include_str!("data/cards.csv"),
    include_str!("data/titles.csv"),
    include_str!("data/supplement.csv"),
];

/// The built-in cards, with any that a user has added.
#[derive(Clone, Debug)]
pub(crate) struct Catalogue {
    pub(super) entries: Arc<Vec<CatalogueEntry>>,
    /// Cards whose traits were given by hand. Each overrules `entries` for exactly its own name.
    pub(super) given: Vec<CatalogueEntry>,
}

impl Catalogue {
    pub(crate) fn built_in() -> Self {
        static ENTRIES: LazyLock<Arc<Vec<CatalogueEntry>>> = LazyLock::new(|| {
            // A test checks that each file can be read.
            Arc::new(BUILT_IN.iter().flat_map(|csv| columns::read("", csv)).flatten().collect())
        });
        Self { entries: ENTRIES.clone(), given: Vec::new() }
    }

    /// The built-in cards that `text` names.
    #[cfg(any(test, fuzzing))]
    pub(crate) fn named_in(text: &str) -> Self {
        let (mut catalogue, text) = (Self::built_in(), fold(text));
        Arc::make_mut(&mut catalogue.entries).retain(|entry| text.contains(&fold(&entry.name)));
        catalogue
    }

    /// Adds a user's cards. One replaces the card of its name, unless that is of another slot,
    /// chassis or faction.
    pub(crate) fn extend(&mut self, file_name: &str, csv_text: &str) -> Result<()> {
        let added = columns::read(file_name, csv_text)?;
        let replaces = |new: &CatalogueEntry, old: &CatalogueEntry| {
            (new.card_type, &new.words.joined) == (old.card_type, &old.words.joined)
                && (new.facts.slot.is_none() || new.facts.slot == old.facts.slot)
                && (new.chassis.len() == 0 || new.chassis == old.chassis)
                && (new.facts.factions.is_empty()
                    || new.facts.factions.iter().any(|&faction| old.serves(faction)))
        };
        let entries = Arc::make_mut(&mut self.entries);
        entries.retain(|old| !added.iter().any(|new| replaces(new, old)));
        for mut entry in added {
            entry.facts.unique.iter_mut().for_each(|name| respell(name, entries));
            entries.push(entry);
        }
        Ok(())
    }

    /// Sets one card's facts from `NAME=word,word`.
    pub(crate) fn give_traits(&mut self, typed: &str) -> Result<(), Refusal> {
        let new = traits::read(typed, self)?;
        self.given.retain(|old| {
            (old.card_type, &old.name) != (new.card_type, &new.name)
                || (new.card_type != CardType::Objective && old.points != new.points)
        });
        self.given.push(new);
        Ok(())
    }

    pub(crate) fn objective(&self, typed: &str) -> Result<Objective, Refusal> {
        let is_objective = |entry: &&CatalogueEntry| entry.card_type == CardType::Objective;
        let listed = self.entries.iter().filter(is_objective);
        let listed =
            listed.filter(|entry| self.given_to(&entry.name, CardType::Objective).is_empty());
        let all: Vec<&CatalogueEntry> =
            self.given.iter().filter(is_objective).chain(listed).collect();
        Ok(all[text::pick("objective", typed, all.iter().map(|entry| &entry.name))?].objective())
    }

    /// The cards of this name and type whose traits were given by hand.
    pub(super) fn given_to(&self, name: &str, card_type: CardType) -> Vec<&CatalogueEntry> {
        let of_type = || self.given.iter().filter(|entry| entry.card_type == card_type);
        let exact: Vec<&CatalogueEntry> = of_type().filter(|entry| &*entry.name == name).collect();
        if exact.is_empty() {
            of_type().filter(|entry| fold(&entry.name) == fold(name)).collect()
        } else {
            exact
        }
    }
}

/// Gives a user's unique name the catalogue's spelling, because replay compares names exactly.
pub(super) fn respell(unique: &mut Name, entries: &[CatalogueEntry]) {
    let mut known = entries.iter().flat_map(|entry| &entry.facts.unique);
    if let Some(known) = known.find(|known| known.eq_ignore_ascii_case(unique)) {
        unique.clone_from(known);
    }
}
