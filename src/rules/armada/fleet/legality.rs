//! Checking a fleet. Replay does so on fleets that anyone wrote, so names are compared exactly.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Card, Category, Faction, Fleet, Limits, MAX_OBJECTIVES, MAX_UNIQUE_NAMES, MAX_UNITS,
    MAX_UPGRADES, Problem, Unit, UnitKind, entry::COMMANDER,
};
use crate::text::{count, list};

impl Fleet {
    /// Whether reading a list could have given it this shape.
    pub(crate) fn is_well_formed(&self) -> bool {
        let mut labels = BTreeSet::new();
        let is_modest = |card: &Card| {
            card.unique.len() <= MAX_UNIQUE_NAMES && card.factions.len() <= Faction::ALL.len()
        };
        self.units.len() <= MAX_UNITS
            && self.objectives.len() <= MAX_OBJECTIVES
            && self.units.iter().all(|unit| {
                labels.insert(&unit.label)
                    && !unit.label.contains(['/', '='])
                    && !unit.label.starts_with('-')
                    && unit.upgrades().len() <= MAX_UPGRADES
                    && unit.cards().all(is_modest)
            })
    }
}

impl Limits {
    pub(crate) fn problems(&self, fleet: &Fleet) -> Vec<Problem> {
        let no_ship = !fleet.units.iter().any(Unit::is_ship);
        let broken = [
            ("fleet/no-ship", no_ship.then(|| "the fleet has no ship".into())),
            ("fleet/points", self.over_points(fleet)),
            ("fleet/squadron-points", self.over_squadron_points(fleet)),
            ("fleet/commander", self.not_one_commander(fleet)),
            ("fleet/flotilla-commander", self.commander_on_flotilla(fleet)),
            ("fleet/flotillas", self.too_many_flotillas(fleet)),
            ("fleet/aces", self.too_many_aces(fleet)),
            ("fleet/objectives", self.wrong_objectives(fleet)),
            ("fleet/unique", self.repeated_names(fleet)),
            ("fleet/faction", self.mixed_factions(fleet)),
        ];
        let problem =
            |(code, message): (_, Option<_>)| Some(Problem::blocking(code, None, message?));
        broken.into_iter().filter_map(problem).collect()
    }

    /// `None` if there is no limit.
    pub(super) fn squadron_points(&self) -> Option<u32> {
        (self.points > 0 && self.squadron_divisor > 0)
            .then(|| self.points.div_ceil(self.squadron_divisor))
    }

    /// `None` if there is no limit.
    pub(super) fn aces(&self) -> Option<u32> {
        self.points.checked_div(self.points_per_ace).filter(|_| self.points > 0)
    }

    fn over_points(&self, fleet: &Fleet) -> Option<String> {
        let (cost, most) = (cost_of(fleet.cards()), self.points);
        (most > 0 && cost > most.into())
            .then(|| format!("the fleet costs {cost} points, and the limit is {most}"))
    }

    fn over_squadron_points(&self, fleet: &Fleet) -> Option<String> {
        let cost = cost_of(fleet.units.iter().filter(|unit| !unit.is_ship()).map(|it| &it.card));
        let most = self.squadron_points().filter(|&most| cost > most.into())?;
        Some(format!("the squadrons cost {cost} points, and the limit is {most}"))
    }

    fn not_one_commander(&self, fleet: &Fleet) -> Option<String> {
        let upgrades = fleet.units.iter().flat_map(Unit::upgrades);
        let names: Vec<_> =
            upgrades.filter(|it| it.is(COMMANDER)).map(|it| &it.card.name).collect();
        match names.len() {
            _ if !self.require_commander => None,
            0 => Some("the fleet has no commander".into()),
            1 => None,
            _ => Some(format!("the fleet has more than one commander: {}", list(names, "and"))),
        }
    }

    fn commander_on_flotilla(&self, fleet: &Fleet) -> Option<String> {
        let mut barred = flotillas(fleet).filter(|_| !self.flotilla_commander);
        barred.find_map(|unit| {
            let commander = &unit.upgrades().iter().find(|it| it.is(COMMANDER))?.card.name;
            Some(format!("{commander} is on {}, and a flotilla carries no commander", unit.label))
        })
    }

    fn too_many_flotillas(&self, fleet: &Fleet) -> Option<String> {
        let (found, most) = (flotillas(fleet).count(), self.flotillas);
        (most > 0 && found > most as usize)
            .then(|| format!("the fleet has {found} flotillas, and the limit is {most}"))
    }

    fn too_many_aces(&self, fleet: &Fleet) -> Option<String> {
        let aces =
            fleet.units.iter().filter(|it| it.kind == UnitKind::Squadron { ace: true }).count();
        let most = self.aces().filter(|&most| aces > most as usize)?;
        Some(format!("the fleet has {}, and the limit is {most}", count(aces, "ace")))
    }

    /// An objective of unknown category stands for any that is missing.
    fn wrong_objectives(&self, fleet: &Fleet) -> Option<String> {
        let of = |category| fleet.objectives.iter().filter(|it| it.category == category).count();
        let is_right = fleet.objectives.len() == Category::BROUGHT.len()
            && of(Some(Category::Campaign)) == 0
            && Category::BROUGHT.iter().all(|&category| of(Some(category)) <= 1);
        let held = fleet.objectives.iter().map(|objective| {
            let category = objective.category.map_or("unknown", Category::word);
            format!("{} ({category})", objective.name)
        });
        (self.require_objectives && !is_right).then(|| {
            let held = list(held, "and");
            format!("a fleet has one assault, one defense and one navigation objective, and this has {held}")
        })
    }

    fn repeated_names(&self, fleet: &Fleet) -> Option<String> {
        let mut uses = BTreeMap::new();
        for name in fleet.cards().flat_map(|card| card.unique.iter().collect::<BTreeSet<_>>()) {
            *uses.entry(name).or_insert(0_usize) += 1;
        }
        uses.retain(|_, uses| *uses > 1);
        (self.unique_names && !uses.is_empty())
            .then(|| format!("a unique name is used more than once: {}", list(uses.keys(), "and")))
    }

    fn mixed_factions(&self, fleet: &Fleet) -> Option<String> {
        let foreign_to = |faction: &Faction| -> BTreeSet<_> {
            let is_foreign = |it: &&Card| !it.factions.is_empty() && !it.factions.contains(faction);
            fleet.cards().filter(is_foreign).map(|card| &card.name).collect()
        };
        let nearest = || Faction::ALL.into_iter().min_by_key(|faction| foreign_to(faction).len());
        let faction = fleet.faction.or_else(nearest)?;
        let foreign = foreign_to(&faction);
        (self.one_faction && !foreign.is_empty())
            .then(|| format!("the {} faction cannot field {}", faction.word(), list(foreign, "or")))
    }
}

/// Wide enough for a fleet that is not well formed.
fn cost_of<'a>(cards: impl Iterator<Item = &'a Card>) -> u64 {
    cards.map(|card| u64::from(card.cost)).sum()
}

fn flotillas(fleet: &Fleet) -> impl Iterator<Item = &Unit> {
    fleet.units.iter().filter(|unit| matches!(unit.kind, UnitKind::Ship { flotilla: true, .. }))
}
