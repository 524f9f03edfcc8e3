//! The card facts that reading a list looks up. Replay never does: a fleet carries its own.

use std::sync::{Arc, LazyLock};

use super::{
    Card, Fleet, Objective, columns,
    entry::{Entry, Sort},
    identify::Printed,
    traits,
};
use crate::{
    error::{Refusal, Result},
    text::{self, Name, fold},
};

pub(super) const BUILT_IN: [&str; 2] =
    [include_str!("data/cards.csv"), include_str!("data/supplement.csv")];

#[derive(Clone, Debug)]
pub(crate) struct Catalogue {
    pub(super) entries: Arc<Vec<Entry>>,
    /// Traits given by hand. They overrule the entries, for the very name that they were given to.
    pub(super) given: Vec<Entry>,
}

impl Catalogue {
    pub(crate) fn built_in() -> Self {
        static ENTRIES: LazyLock<Arc<Vec<Entry>>> = LazyLock::new(|| {
            // A test holds that both files can be read.
            Arc::new(BUILT_IN.iter().flat_map(|csv| columns::read("", csv)).flatten().collect())
        });
        Self { entries: ENTRIES.clone(), given: Vec::new() }
    }

    /// Adds a user's cards. One replaces the card of its name, unless that is of another slot,
    /// chassis or faction.
    pub(crate) fn extend(&mut self, file_name: &str, csv_text: &str) -> Result<()> {
        let added = columns::read(file_name, csv_text)?;
        let replaces = |new: &Entry, old: &Entry| {
            (new.sort, &new.words.joined) == (old.sort, &old.words.joined)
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

    /// Takes `NAME=word,word`.
    pub(crate) fn give_traits(&mut self, typed: &str) -> Result<(), Refusal> {
        let new = traits::read(typed, self)?;
        self.given.retain(|old| {
            (old.sort, &old.name) != (new.sort, &new.name)
                || (new.sort != Sort::Objective && old.points != new.points)
        });
        self.given.push(new);
        Ok(())
    }

    pub(crate) fn objective(&self, typed: &str) -> Result<Objective, Refusal> {
        let is_objective = |entry: &&Entry| entry.sort == Sort::Objective;
        let listed = self.entries.iter().filter(is_objective);
        let listed = listed.filter(|entry| self.given_to(&entry.name, Sort::Objective).is_empty());
        let all: Vec<&Entry> = self.given.iter().filter(is_objective).chain(listed).collect();
        Ok(all[text::pick("objective", typed, all.iter().map(|entry| &entry.name))?].objective())
    }

    /// The printed costs that are not the catalogue's: "Mon Mothma 30 (now 27)".
    pub(crate) fn cost_changes(&self, fleet: &Fleet) -> Vec<String> {
        let mut changes = Vec::new();
        for unit in &fleet.units {
            let sort = if unit.is_ship() { Sort::Ship } else { Sort::Squadron };
            let upgrades = unit.upgrades().iter().map(|it| (&it.card, Sort::Upgrade, &it.slot));
            for (card, sort, slot) in [(&unit.card, sort, &None)].into_iter().chain(upgrades) {
                let costs = self.current_costs(card, sort, slot.as_ref());
                if costs.is_empty() || costs.contains(&card.cost) {
                    continue;
                }
                let now = text::list(costs, "or");
                let change = format!("{} {} (now {now})", card.identity(), card.cost);
                if !changes.contains(&change) {
                    changes.push(change);
                }
            }
        }
        changes
    }

    /// Several where the list did not say which of a name's cards it meant.
    fn current_costs(&self, card: &Card, sort: Sort, slot: Option<&Name>) -> Vec<u16> {
        let is_it = |entry: &&Entry| {
            entry.sort == sort
                && card.known_as.as_ref() == Some(&entry.name)
                && slot.is_none_or(|slot| entry.facts.slot.as_ref() == Some(slot))
                && (card.factions.is_empty() || card.factions.iter().any(|&it| entry.serves(it)))
        };
        let mut found: Vec<&Entry> = self.entries.iter().filter(is_it).collect();
        Printed::of(&card.name).keep_its_chassis(&mut found);
        let costs: Option<Vec<u16>> = found.iter().map(|entry| entry.points).collect();
        let mut costs = costs.unwrap_or_default();
        costs.sort_unstable();
        costs.dedup();
        costs
    }

    pub(super) fn given_to(&self, name: &str, sort: Sort) -> Vec<&Entry> {
        let of_sort = || self.given.iter().filter(|entry| entry.sort == sort);
        let exact: Vec<&Entry> = of_sort().filter(|entry| &*entry.name == name).collect();
        if exact.is_empty() {
            of_sort().filter(|entry| fold(&entry.name) == fold(name)).collect()
        } else {
            exact
        }
    }
}

/// Replay compares unique names exactly, so a user's takes the spelling that is in use.
pub(super) fn respell(unique: &mut Name, entries: &[Entry]) {
    let mut known = entries.iter().flat_map(|entry| &entry.facts.unique);
    if let Some(known) = known.find(|known| known.eq_ignore_ascii_case(unique)) {
        unique.clone_from(known);
    }
}
