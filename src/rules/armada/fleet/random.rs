//! A random legal fleet, for simulated games.

use super::{
    Catalogue, Category, Faction, Fleet, Limits, MAX_UNITS, MAX_UPGRADES, UnitKind, Upgrade,
    entry::{CardType, CatalogueEntry},
    equipment, labels,
};
use crate::{rules::Sampler, text::Name};

/// The cards that a random fleet can still buy, and the points that it has left.
struct CardPool<'a> {
    cards: Vec<&'a CatalogueEntry>,
    taken: Vec<&'a Name>,
    points: u32,
    sampler: &'a mut Sampler,
}

impl<'a> CardPool<'a> {
    /// Buys a card that fits, leaving `reserve` points.
    fn buy(
        &mut self,
        card_type: CardType,
        reserve: u32,
        fits: impl Fn(&CatalogueEntry) -> bool,
    ) -> Option<&'a CatalogueEntry> {
        let budget = self.points.checked_sub(reserve)?;
        let is_free = |entry: &CatalogueEntry| {
            !entry.facts.unique.iter().any(|name| self.taken.contains(&name))
        };
        let offered = self.cards.iter().copied().filter(|entry| entry.card_type == card_type);
        let offered: Vec<&CatalogueEntry> = offered
            .filter(|entry| u32::from(cost(entry)) <= budget && fits(entry) && is_free(entry))
            .collect();
        let entry = *self.sampler.pick(&offered)?;
        self.points -= u32::from(cost(entry));
        self.taken.extend(&entry.facts.unique);
        Some(entry)
    }
}

fn cost(entry: &CatalogueEntry) -> u16 {
    entry.points.unwrap_or(0)
}

fn upgrade(entry: &CatalogueEntry) -> Upgrade {
    entry.facts.upgrade(&entry.name, cost(entry))
}

/// Invents a commander, for when other fleets hold all of a faction's.
fn stand_in(pool: &mut CardPool) -> Option<Upgrade> {
    let mut names = (1..).filter_map(|number| Name::typed(&format!("Commodore {number}")).ok());
    let mut entry =
        CatalogueEntry::new(CardType::Upgrade, names.find(|name| !pool.taken.contains(&name))?);
    entry.facts.slot = Name::typed(super::entry::COMMANDER).ok();
    entry.facts.unique = vec![entry.name.clone()];
    entry.points = Some(20);
    pool.points = pool.points.saturating_sub(cost(&entry).into());
    Some(upgrade(&entry))
}

impl Fleet {
    /// A random fleet, which is legal if `limits` allow 200 points or more.
    pub(crate) fn random(
        faction: Faction,
        limits: &Limits,
        taken_uniques: &[Name],
        most_upgrades_per_ship: usize,
        sampler: &mut Sampler,
    ) -> Self {
        let catalogue = Catalogue::built_in();
        let objective = |category| {
            let all =
                catalogue.entries.iter().filter(|entry| entry.facts.category == Some(category));
            sampler.pick(&all.collect::<Vec<_>>()).map(|entry| entry.objective())
        };
        let objectives = Category::BROUGHT.into_iter().filter_map(objective).collect();
        let points = if limits.points == 0 { Limits::STANDARD.points } else { limits.points };
        let for_squadrons = limits.squadron_points().unwrap_or(points).min(points / 3);
        let for_squadrons = for_squadrons - sampler.below(for_squadrons as usize / 2) as u32;
        let cards =
            catalogue.entries.iter().filter(|entry| entry.serves(faction) && cost(entry) > 0);
        let mut pool = CardPool {
            cards: cards.collect(),
            taken: taken_uniques.iter().collect(),
            points,
            sampler,
        };

        let commander =
            pool.buy(CardType::Upgrade, 0, |entry| entry.facts.is_commander()).map(upgrade);
        let mut commander = commander.or_else(|| stand_in(&mut pool));
        let mut units = Vec::new();
        let mut flotillas = if limits.flotillas == 0 { 2 } else { limits.flotillas.min(2) };
        while units.len() < MAX_UNITS / 2 {
            let may_be_flotilla = !units.is_empty() && flotillas > 0;
            let fits = |entry: &CatalogueEntry| may_be_flotilla || !entry.facts.flotilla;
            let Some(hull) = pool.buy(CardType::Ship, for_squadrons, fits) else { break };
            flotillas -= u32::from(hull.facts.flotilla);
            let mut upgrades: Vec<Upgrade> = commander.take().into_iter().collect();
            for _ in 0..pool.sampler.below(most_upgrades_per_ship.min(MAX_UPGRADES / 5) + 1) {
                let slots = equipment::slots_of(&hull.name, faction);
                let slot = pool.sampler.pick(slots).copied();
                let fits = |entry: &CatalogueEntry| {
                    entry.facts.slot.as_deref() == slot
                        && upgrades.iter().all(|had| had.slot != entry.facts.slot)
                        && !equipment::is_restricted(&entry.name)
                };
                let bought = pool.buy(CardType::Upgrade, for_squadrons, fits);
                upgrades.extend(bought.map(upgrade));
            }
            units.push((hull.facts.card(&hull.name, cost(hull)), hull.facts.ship(upgrades)));
        }

        pool.points = pool.points.min(limits.squadron_points().unwrap_or(points));
        let mut aces = limits.aces().unwrap_or(u32::MAX);
        let mut squadrons = Vec::new();
        while squadrons.len() < MAX_UNITS / 2 {
            let may_be_ace = aces > 0 && pool.sampler.one_in(2);
            let Some(squadron) =
                pool.buy(CardType::Squadron, 0, |entry| may_be_ace || !entry.facts.ace)
            else {
                break;
            };
            aces -= u32::from(squadron.facts.ace);
            squadrons.push(squadron);
        }
        squadrons.sort_by_key(|entry| &entry.name);
        for entry in squadrons {
            let card = entry.facts.card(&entry.name, cost(entry));
            units.push((card, UnitKind::Squadron { ace: entry.facts.ace }));
        }
        Self { name: None, faction: Some(faction), objectives, units: labels::labelled(units) }
    }
}
