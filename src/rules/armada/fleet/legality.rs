//! Checking a fleet. Replay does so on fleets that anyone wrote, so names are compared exactly.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    Card, Category, Faction, Fleet, Limits, MAX_OBJECTIVES, MAX_UNIQUE_NAMES, MAX_UNITS,
    MAX_UPGRADES, Objective, Problem, Unit, UnitKind,
};
use crate::text::{Name, count, list};

/// One of the [`Limits`] that a fleet does not keep.
#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
pub(crate) enum BrokenLimit {
    #[error("the fleet has no ship")]
    NoShip,
    #[error("the fleet costs {cost} points, and the limit is {limit}")]
    Points { cost: u64, limit: u32 },
    #[error("the squadrons cost {cost} points, and the limit is {limit}")]
    SquadronPoints { cost: u64, limit: u32 },
    #[error("the fleet has no commander")]
    NoCommander,
    #[error("the fleet has more than one commander: {}", list(.0, "and"))]
    SeveralCommanders(Vec<Name>),
    #[error("{commander} is on {flotilla}, and a flotilla carries no commander")]
    CommanderOnFlotilla { commander: Name, flotilla: Name },
    #[error("the fleet has {flotillas} flotillas, and the limit is {limit}")]
    Flotillas { flotillas: usize, limit: u32 },
    #[error("the fleet has {}, and the limit is {limit}", count(*.aces, "ace"))]
    Aces { aces: usize, limit: u32 },
    #[error(
        "a fleet has one assault, one defense and one navigation objective, and this has {}",
        list(.0.iter().map(with_category), "and")
    )]
    Objectives(Vec<Objective>),
    #[error("a unique name is used more than once: {}", list(.0, "and"))]
    RepeatedNames(Vec<Name>),
    #[error("the {} faction cannot field {}", .faction.word(), list(.cards, "or"))]
    ForeignCards { faction: Faction, cards: Vec<Name> },
}

impl BrokenLimit {
    pub(super) fn code(&self) -> &'static str {
        match self {
            Self::NoShip => "fleet/no-ship",
            Self::Points { .. } => "fleet/points",
            Self::SquadronPoints { .. } => "fleet/squadron-points",
            Self::NoCommander | Self::SeveralCommanders(_) => "fleet/commander",
            Self::CommanderOnFlotilla { .. } => "fleet/flotilla-commander",
            Self::Flotillas { .. } => "fleet/flotillas",
            Self::Aces { .. } => "fleet/aces",
            Self::Objectives(_) => "fleet/objectives",
            Self::RepeatedNames(_) => "fleet/unique",
            Self::ForeignCards { .. } => "fleet/faction",
        }
    }
}

fn with_category(objective: &Objective) -> String {
    format!("{} ({})", objective.name, objective.category.map_or("unknown", Category::word))
}

impl Fleet {
    /// Whether reading a list could have given it this shape.
    pub(crate) fn is_well_formed(&self) -> bool {
        let mut labels = BTreeSet::new();
        let is_within_bounds = |card: &Card| {
            card.unique.len() <= MAX_UNIQUE_NAMES && card.factions.len() <= Faction::ALL.len()
        };
        self.units.len() <= MAX_UNITS
            && self.objectives.len() <= MAX_OBJECTIVES
            && self.units.iter().all(|unit| {
                labels.insert(&unit.label)
                    && !unit.label.contains(['/', '='])
                    && !unit.label.starts_with('-')
                    && unit.upgrades().len() <= MAX_UPGRADES
                    && unit.cards().all(is_within_bounds)
            })
    }
}

impl Limits {
    /// The limits that `fleet` does not keep.
    pub(crate) fn broken_by(&self, fleet: &Fleet) -> Vec<BrokenLimit> {
        let broken = [
            fleet.ships().next().is_none().then_some(BrokenLimit::NoShip),
            self.over_points(fleet),
            self.over_squadron_points(fleet),
            self.not_one_commander(fleet),
            self.commander_on_flotilla(fleet),
            self.too_many_flotillas(fleet),
            self.too_many_aces(fleet),
            self.wrong_objectives(fleet),
            self.repeated_names(fleet),
            self.foreign_cards(fleet),
        ];
        broken.into_iter().flatten().collect()
    }

    /// [`Self::broken_by`], put into words.
    pub(crate) fn problems(&self, fleet: &Fleet) -> Vec<Problem> {
        self.broken_by(fleet).into_iter().map(Problem::from).collect()
    }

    /// The most that a fleet's squadrons may cost, if there is a limit.
    pub(super) fn squadron_points(&self) -> Option<u32> {
        (self.points > 0 && self.squadron_divisor > 0)
            .then(|| self.points.div_ceil(self.squadron_divisor))
    }

    /// The most aces that a fleet may have, if there is a limit.
    pub(super) fn aces(&self) -> Option<u32> {
        self.points.checked_div(self.points_per_ace).filter(|_| self.points > 0)
    }

    fn over_points(&self, fleet: &Fleet) -> Option<BrokenLimit> {
        let cost = cost_of(fleet.cards());
        let limit = self.points;
        (limit > 0 && cost > limit.into()).then_some(BrokenLimit::Points { cost, limit })
    }

    fn over_squadron_points(&self, fleet: &Fleet) -> Option<BrokenLimit> {
        let cost = cost_of(fleet.squadrons().map(|squadron| &squadron.card));
        let limit = self.squadron_points()?;
        (cost > limit.into()).then_some(BrokenLimit::SquadronPoints { cost, limit })
    }

    fn not_one_commander(&self, fleet: &Fleet) -> Option<BrokenLimit> {
        let upgrades = fleet.units.iter().flat_map(Unit::upgrades);
        let commanders = upgrades.filter(|upgrade| upgrade.is_commander());
        let names: Vec<Name> = commanders.map(|commander| commander.card.name.clone()).collect();
        match names.len() {
            _ if !self.require_commander => None,
            0 => Some(BrokenLimit::NoCommander),
            1 => None,
            _ => Some(BrokenLimit::SeveralCommanders(names)),
        }
    }

    fn commander_on_flotilla(&self, fleet: &Fleet) -> Option<BrokenLimit> {
        if self.flotilla_commander {
            return None;
        }
        flotillas(fleet).find_map(|flotilla| {
            let commander = flotilla.commander()?.name.clone();
            Some(BrokenLimit::CommanderOnFlotilla { commander, flotilla: flotilla.label.clone() })
        })
    }

    fn too_many_flotillas(&self, fleet: &Fleet) -> Option<BrokenLimit> {
        let flotillas = flotillas(fleet).count();
        let limit = self.flotillas;
        (limit > 0 && flotillas > limit as usize)
            .then_some(BrokenLimit::Flotillas { flotillas, limit })
    }

    fn too_many_aces(&self, fleet: &Fleet) -> Option<BrokenLimit> {
        let is_ace = |unit: &&Unit| unit.kind == UnitKind::Squadron { ace: true };
        let aces = fleet.units.iter().filter(is_ace).count();
        let limit = self.aces()?;
        (aces > limit as usize).then_some(BrokenLimit::Aces { aces, limit })
    }

    /// Checks for one objective of each category. One of unknown category stands for any.
    fn wrong_objectives(&self, fleet: &Fleet) -> Option<BrokenLimit> {
        let count_of = |category| {
            fleet.objectives.iter().filter(|objective| objective.category == Some(category)).count()
        };
        let is_right = fleet.objectives.len() == Category::BROUGHT.len()
            && count_of(Category::Campaign) == 0
            && Category::BROUGHT.into_iter().all(|category| count_of(category) <= 1);
        (self.require_objectives && !is_right)
            .then(|| BrokenLimit::Objectives(fleet.objectives.clone()))
    }

    fn repeated_names(&self, fleet: &Fleet) -> Option<BrokenLimit> {
        let mut uses = BTreeMap::new();
        for name in fleet.cards().flat_map(|card| card.unique.iter().collect::<BTreeSet<_>>()) {
            *uses.entry(name).or_insert(0_usize) += 1;
        }
        uses.retain(|_, uses| *uses > 1);
        (self.unique_names && !uses.is_empty())
            .then(|| BrokenLimit::RepeatedNames(uses.into_keys().cloned().collect()))
    }

    fn foreign_cards(&self, fleet: &Fleet) -> Option<BrokenLimit> {
        let foreign_to = |faction: &Faction| -> BTreeSet<&Name> {
            let is_foreign =
                |card: &&Card| !card.factions.is_empty() && !card.factions.contains(faction);
            fleet.cards().filter(is_foreign).map(|card| &card.name).collect()
        };
        let nearest = || Faction::ALL.into_iter().min_by_key(|faction| foreign_to(faction).len());
        let faction = fleet.faction.or_else(nearest)?;
        let cards: Vec<Name> = foreign_to(&faction).into_iter().cloned().collect();
        (self.one_faction && !cards.is_empty())
            .then_some(BrokenLimit::ForeignCards { faction, cards })
    }
}

/// Adds up the cards' costs, in a type that a malformed fleet cannot overflow.
fn cost_of<'a>(cards: impl Iterator<Item = &'a Card>) -> u64 {
    cards.map(|card| u64::from(card.cost)).sum()
}

fn flotillas(fleet: &Fleet) -> impl Iterator<Item = &Unit> {
    fleet.units.iter().filter(|unit| unit.is_flotilla())
}
