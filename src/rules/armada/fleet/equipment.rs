//! Whether each ship may carry its upgrades. Replay never checks this, because it needs card data.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{
    Faction, Fleet, Problem, ProblemCode, Size, Unit, UnitKind, Upgrade, entry::BOARDING_TEAM,
};
use crate::text::{self, count};

const TITLE: &str = "title";

/// A row of `ship-slots.csv`.
struct Hull {
    name: &'static str,
    faction: Option<Faction>,
    chassis: &'static str,
    traits: Vec<&'static str>,
    /// Its slots, besides one for a title and one for a commander.
    slots: Vec<&'static str>,
}

/// A row of `upgrade-limits.csv`. An empty text or list is no restriction.
struct Restrictions {
    name: &'static str,
    slot: &'static str,
    is_modification: bool,
    chassis: &'static str,
    sizes: Vec<Size>,
    ship_trait: &'static str,
    is_for_flagship: bool,
    adds_slots: Vec<&'static str>,
    removes_slots: Vec<&'static str>,
}

static HULLS: LazyLock<Vec<Hull>> = LazyLock::new(|| {
    let hull = |[name, faction, chassis, traits, slots]: [&'static str; 5]| Hull {
        name,
        faction: Faction::from_word(faction),
        chassis,
        traits: words(traits),
        slots: words(slots),
    };
    rows(include_str!("data/ship-slots.csv")).map(hull).collect()
});

static RESTRICTIONS: LazyLock<Vec<Restrictions>> = LazyLock::new(|| {
    let restrictions = |cells: [&'static str; 9]| {
        let [name, slot, modification, chassis, sizes, ship_trait, flagship, adds, removes] = cells;
        Restrictions {
            name,
            slot,
            is_modification: !modification.is_empty(),
            chassis,
            sizes: words(sizes).into_iter().filter_map(Size::from_word).collect(),
            ship_trait,
            is_for_flagship: !flagship.is_empty(),
            adds_slots: words(adds),
            removes_slots: words(removes),
        }
    };
    rows(include_str!("data/upgrade-limits.csv")).map(restrictions).collect()
});

/// The rows under the header of a built-in table, none of whose cells holds a comma.
fn rows<const CELLS: usize>(table: &'static str) -> impl Iterator<Item = [&'static str; CELLS]> {
    table.lines().skip(1).filter_map(|line| Vec::from_iter(line.split(',')).try_into().ok())
}

fn words(cell: &'static str) -> Vec<&'static str> {
    cell.split_terminator('|').collect()
}

impl Fleet {
    /// What is wrong with the upgrades on its ships. Where the card data is unsure, it is a warning.
    pub(crate) fn equipment_problems(&self) -> Vec<Problem> {
        self.ships().flat_map(|ship| problems_of(ship, self.faction)).collect()
    }
}

/// The slots of the hull with this name, besides those for a title and a commander.
pub(super) fn slots_of(name: &str, faction: Faction) -> &'static [&'static str] {
    HULLS
        .iter()
        .find(|hull| hull.name == name && hull.faction == Some(faction))
        .map_or(&[], |hull| &hull.slots)
}

/// Whether an upgrade of this name needs more than a free slot.
pub(super) fn is_restricted(name: &str) -> bool {
    RESTRICTIONS.iter().any(|row| row.name == name)
}

/// A hull that two factions field with different slots is judged by the better fit, if the faction is unknown.
fn problems_of(ship: &Unit, faction: Option<Faction>) -> Vec<Problem> {
    let named = || HULLS.iter().filter(|hull| ship.card.known_as.as_deref() == Some(hull.name));
    let has_own = named().any(|hull| hull.faction == faction);
    let hulls = named().filter(|hull| !has_own || hull.faction == faction);
    let by_hull = hulls.map(|hull| [missing_slots(ship, hull), wrong_hull(ship, hull)].concat());
    let mut problems = by_hull.min_by_key(Vec::len).unwrap_or_default();
    problems.extend(repeated_cards(ship));
    problems.extend(several_modifications(ship));
    problems.extend(
        restricted(ship)
            .filter_map(|(upgrade, restrictions)| wrong_ship(ship, upgrade, restrictions)),
    );
    problems
}

/// The ship's upgrades that have restrictions.
fn restricted(ship: &Unit) -> impl Iterator<Item = (&Upgrade, &'static Restrictions)> {
    ship.upgrades().iter().filter_map(|upgrade| {
        let is_its_row = |row: &&Restrictions| {
            upgrade.card.known_as.as_deref() == Some(row.name) && upgrade.is(row.slot)
        };
        Some((upgrade, RESTRICTIONS.iter().find(is_its_row)?))
    })
}

fn missing_slots(ship: &Unit, hull: &Hull) -> Vec<Problem> {
    let mut slots = [&hull.slots[..], &[TITLE]].concat();
    for (_, restrictions) in restricted(ship) {
        slots.retain(|slot| !restrictions.removes_slots.contains(slot));
        slots.extend(&restrictions.adds_slots);
    }
    let mut users: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for upgrade in ship.upgrades().iter().filter(|upgrade| !upgrade.is_commander()) {
        let taken = match upgrade.slot.as_deref() {
            Some(BOARDING_TEAM) => vec!["weapons-team", "offensive-retro"],
            slot => Vec::from_iter(slot),
        };
        taken.into_iter().for_each(|slot| users.entry(slot).or_default().push(&upgrade.card.name));
    }
    // An unknown card could be one that adds a slot.
    let knows_all = ship.upgrades().iter().all(|upgrade| upgrade.card.known_as.is_some());
    let missing = users.into_iter().filter_map(|(slot, cards)| {
        let available = slots.iter().filter(|&&other| other == slot).count();
        let kind = format!("{} slot", slot.replace("retro", "retrofit").replace('-', " "));
        let has = if available == 0 {
            format!("no {kind}")
        } else {
            format!("only {}", count(available, &kind))
        };
        let message = format!("{} has {has} for {}", ship.label, text::list(&cards, "and"));
        let is_known_slot = slot == TITLE || HULLS.iter().any(|hull| hull.slots.contains(&slot));
        (cards.len() > available)
            .then(|| Problem::of_fleet(ProblemCode::Slot, message, knows_all && is_known_slot))
    });
    missing.collect()
}

fn wrong_hull(ship: &Unit, hull: &Hull) -> Vec<Problem> {
    let problem = |(upgrade, restrictions): (&Upgrade, &Restrictions)| {
        let (card, label) = (&upgrade.card.name, &ship.label);
        let code = if upgrade.is(TITLE) { ProblemCode::Title } else { ProblemCode::Restricted };
        if !restrictions.chassis.is_empty() && restrictions.chassis != hull.chassis {
            let fitting = HULLS.iter().filter(|other| other.chassis == restrictions.chassis);
            let mut fitting = Vec::from_iter(fitting.map(|other| other.name));
            fitting.dedup();
            let message =
                format!("{card} is on {label}, but is only for {}", text::list(fitting, "or"));
            return Some(Problem::of_fleet(code, message, true));
        }
        // Ships' traits are the least certain part of the card data.
        let wanted = restrictions.ship_trait;
        let message = format!(
            "{card} is on {label}, but seems to be only for “{}” ships",
            wanted.replace('-', " ")
        );
        (!wanted.is_empty() && !hull.traits.contains(&wanted))
            .then(|| Problem::of_fleet(code, message, false))
    };
    restricted(ship).filter_map(problem).collect()
}

/// Checks the restrictions that need no data on the hull: its size, and being the flagship.
fn wrong_ship(ship: &Unit, upgrade: &Upgrade, restrictions: &Restrictions) -> Option<Problem> {
    let (card, label) = (&upgrade.card.name, &ship.label);
    if let UnitKind::Ship { size: Some(size), .. } = ship.kind
        && !restrictions.sizes.is_empty()
        && !restrictions.sizes.contains(&size)
    {
        let sizes = text::list(restrictions.sizes.iter().map(|size| size.word()), "or");
        let message = format!(
            "{card} is on {label}, which is {}, but is only for a {sizes} ship",
            size.word()
        );
        // The data does not say which cards for large ships a huge ship may take.
        let is_unsure = size == Size::Huge && restrictions.sizes.contains(&Size::Large);
        return Some(Problem::of_fleet(ProblemCode::Size, message, !is_unsure));
    }
    let message = format!("{card} is on {label}, but is only for the flagship");
    (restrictions.is_for_flagship && ship.commander().is_none())
        .then(|| Problem::of_fleet(ProblemCode::Restricted, message, true))
}

/// A unique card that is there twice is left to the limit on unique names.
fn repeated_cards(ship: &Unit) -> Vec<Problem> {
    let mut copies = BTreeMap::new();
    for upgrade in ship.upgrades().iter().filter(|upgrade| upgrade.card.unique.is_empty()) {
        *copies.entry(upgrade.card.identity()).or_insert(0) += 1;
    }
    let problem = |card| {
        Problem::of_fleet(
            ProblemCode::CardTwice,
            format!("{} has {card} more than once", ship.label),
            true,
        )
    };
    copies.into_iter().filter(|&(_, copies)| copies > 1).map(|(card, _)| problem(card)).collect()
}

fn several_modifications(ship: &Unit) -> Option<Problem> {
    let modifications = restricted(ship).filter(|(_, restrictions)| restrictions.is_modification);
    let cards = Vec::from_iter(modifications.map(|(upgrade, _)| &upgrade.card.name));
    let message =
        format!("{} has more than one Modification: {}", ship.label, text::list(&cards, "and"));
    (cards.len() > 1).then(|| Problem::of_fleet(ProblemCode::Modifications, message, true))
}

#[cfg(test)]
mod tests {
    use super::{
        super::{Catalogue, entry::CardType},
        *,
    };

    #[test]
    fn the_tables_and_the_catalogue_name_the_same_cards() {
        let catalogue = Catalogue::built_in();
        let of_type =
            |card_type| catalogue.entries.iter().filter(move |entry| entry.card_type == card_type);
        assert_eq!(HULLS.len(), of_type(CardType::Ship).count());
        for ship in of_type(CardType::Ship) {
            let is_its_row = |hull: &Hull| {
                *ship.name == *hull.name && hull.faction.is_some_and(|faction| ship.serves(faction))
            };
            assert!(HULLS.iter().any(is_its_row), "{}", ship.name);
        }
        assert_eq!(RESTRICTIONS.len(), include_str!("data/upgrade-limits.csv").lines().count() - 1);
        for row in RESTRICTIONS.iter() {
            let mut upgrades = of_type(CardType::Upgrade);
            assert!(
                upgrades
                    .any(|card| *card.name == *row.name
                        && card.facts.slot.as_deref() == Some(row.slot)),
                "{}",
                row.name
            );
            assert!(
                row.chassis.is_empty() || HULLS.iter().any(|hull| hull.chassis == row.chassis),
                "{}",
                row.name
            );
        }
    }
}
