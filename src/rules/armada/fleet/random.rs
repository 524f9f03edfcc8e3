//! A random legal fleet, for simulated games.

use super::{
    Catalogue, Category, Faction, Fleet, Kind, Limits, MAX_UNITS, MAX_UPGRADES, Upgrade,
    entry::{Entry, Sort},
    labels,
};
use crate::{rules::Sampler, text::Name};

struct Shop<'a> {
    cards: Vec<&'a Entry>,
    taken: Vec<&'a Name>,
    points: u32,
    sampler: &'a mut Sampler,
}

impl<'a> Shop<'a> {
    /// Buys a card that fits, leaving `reserve` points.
    fn buy(
        &mut self,
        sort: Sort,
        reserve: u32,
        fits: impl Fn(&Entry) -> bool,
    ) -> Option<&'a Entry> {
        let most = self.points.checked_sub(reserve)?;
        let is_free = |it: &Entry| !it.facts.unique.iter().any(|name| self.taken.contains(&name));
        let offered = self.cards.iter().copied().filter(|it| it.sort == sort);
        let offered: Vec<&Entry> =
            offered.filter(|it| u32::from(cost(it)) <= most && fits(it) && is_free(it)).collect();
        let entry = *self.sampler.pick(&offered)?;
        self.points -= u32::from(cost(entry));
        self.taken.extend(&entry.facts.unique);
        Some(entry)
    }
}

fn cost(entry: &Entry) -> u16 {
    entry.points.unwrap_or(0)
}

fn upgrade(entry: &Entry) -> Upgrade {
    entry.facts.upgrade(&entry.name, cost(entry))
}

/// For when other fleets hold all of a faction's commanders.
fn stand_in(shop: &mut Shop) -> Option<Upgrade> {
    let mut names = (1..).filter_map(|number| Name::typed(&format!("Commodore {number}")).ok());
    let mut entry = Entry::new(Sort::Upgrade, names.find(|name| !shop.taken.contains(&name))?);
    entry.facts.slot = Name::typed(super::entry::COMMANDER).ok();
    entry.facts.unique = vec![entry.name.clone()];
    entry.points = Some(20);
    shop.points = shop.points.saturating_sub(cost(&entry).into());
    Some(upgrade(&entry))
}

impl Fleet {
    /// Legal under `limits` from 200 points up. Its upgrades ignore which slots a ship has.
    pub(crate) fn random(
        faction: Faction,
        limits: &Limits,
        taken_uniques: &[Name],
        most_upgrades_per_ship: usize,
        sampler: &mut Sampler,
    ) -> Self {
        let catalogue = Catalogue::built_in();
        let objective = |category| {
            let all = catalogue.entries.iter().filter(|it| it.facts.category == Some(category));
            sampler.pick(&all.collect::<Vec<_>>()).map(|entry| entry.objective())
        };
        let objectives = Category::BROUGHT.into_iter().filter_map(objective).collect();
        let points = if limits.points == 0 { Limits::STANDARD.points } else { limits.points };
        let for_squadrons = limits.squadron_points().unwrap_or(points).min(points / 3);
        let for_squadrons = for_squadrons - sampler.below(for_squadrons as usize / 2) as u32;
        let cards = catalogue.entries.iter().filter(|it| it.serves(faction) && cost(it) > 0);
        let mut shop =
            Shop { cards: cards.collect(), taken: taken_uniques.iter().collect(), points, sampler };

        let commander = shop.buy(Sort::Upgrade, 0, |it| it.facts.is_commander()).map(upgrade);
        let mut commander = commander.or_else(|| stand_in(&mut shop));
        let mut units = Vec::new();
        let mut flotillas = if limits.flotillas == 0 { 2 } else { limits.flotillas.min(2) };
        while units.len() < MAX_UNITS / 2 {
            let may_be_flotilla = !units.is_empty() && flotillas > 0;
            let fits = |it: &Entry| may_be_flotilla || !it.facts.flotilla;
            let Some(hull) = shop.buy(Sort::Ship, for_squadrons, fits) else { break };
            flotillas -= u32::from(hull.facts.flotilla);
            let mut upgrades: Vec<Upgrade> = commander.take().into_iter().collect();
            for _ in 0..shop.sampler.below(most_upgrades_per_ship.min(MAX_UPGRADES / 5) + 1) {
                let is_new_slot = |it: &Entry| upgrades.iter().all(|had| had.slot != it.facts.slot);
                let fits = |it: &Entry| !it.facts.is_commander() && is_new_slot(it);
                let bought = shop.buy(Sort::Upgrade, for_squadrons, fits);
                upgrades.extend(bought.map(upgrade));
            }
            units.push((hull.facts.card(&hull.name, cost(hull)), hull.facts.ship(upgrades)));
        }

        shop.points = shop.points.min(limits.squadron_points().unwrap_or(points));
        let mut aces = limits.aces().unwrap_or(u32::MAX);
        let mut squadrons = Vec::new();
        while squadrons.len() < MAX_UNITS / 2 {
            let may_be_ace = aces > 0 && shop.sampler.one_in(2);
            let Some(one) = shop.buy(Sort::Squadron, 0, |it| may_be_ace || !it.facts.ace) else {
                break;
            };
            aces -= u32::from(one.facts.ace);
            squadrons.push(one);
        }
        squadrons.sort_by_key(|entry| &entry.name);
        units.extend(
            squadrons.into_iter().map(|it| {
                (it.facts.card(&it.name, cost(it)), Kind::Squadron { ace: it.facts.ace })
            }),
        );
        Self { name: None, faction: Some(faction), objectives, units: labels::labelled(units) }
    }
}
