//! A campaign's own rules, as data. These are wire types: never change one, and add only a variant
//! at the end of an enum.

mod check;
mod config;
mod file;
mod grid;
mod references;
mod sentences;
mod spelling;
mod templates;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use config::{DefinitionConfig, configure, configure_from, read_unchecked};
pub(super) use grid::{Grid, Shape};
pub(super) use references::NameKind;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub(super) use templates::TEMPLATES;

use crate::text::Name;

pub(super) const MAX_SIDES: usize = 32;
pub(super) const MAX_TERRITORIES: usize = 300;
/// The limit on counters, on outcomes, on conditions and on ways to win, each.
pub(super) const MAX_ENTRIES: usize = 24;
/// A definition has to fit into one event.
const MAX_BYTES: usize = 60_000;

/// An amount for each of some counters, by the counter's name.
pub(super) type Amounts = BTreeMap<Name, i32>;
/// A text for people, of which the rules take no notice.
pub(super) type Remark = crate::text::Note;

/// All the rules of one campaign.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Definition {
    pub(super) about: Option<Remark>,
    /// The last round, or 0 if there is none.
    pub(super) rounds: u32,
    pub(super) rank_by: Vec<Criterion>,
    /// With no teams, each player is a side.
    pub(super) teams: Vec<Team>,
    pub(super) territories: Vec<Territory>,
    pub(super) counters: BTreeMap<Name, Counter>,
    pub(super) battles: BattleRules,
    pub(super) outcomes: Vec<Outcome>,
    /// It is `None` in a campaign that keeps no units.
    pub(super) units: Option<UnitRules>,
    pub(super) victory: Vec<Victory>,
}

/// Something by which the sides are ranked. More is better.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Criterion {
    Counter(Name),
    Territories,
}

/// A side that players enlist for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Team {
    pub(super) name: Name,
    /// The territories that it starts with. The first is its home.
    #[serde(default)]
    pub(super) holds: Vec<Name>,
}

/// A place that a side can hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Territory {
    pub(super) name: Name,
    /// Its neighbours. A link runs both ways, so one end is enough.
    #[serde(default)]
    pub(super) links: Vec<Name>,
    /// What its holder gets at the end of each round.
    #[serde(default)]
    pub(super) yields: Amounts,
    pub(super) region: Option<Name>,
    #[serde(default)]
    pub(super) tags: Vec<Name>,
    pub(super) position: Option<Position>,
    /// What the players apply themselves, at the table.
    pub(super) note: Option<Remark>,
}

/// Where a territory is drawn, in any unit. Y runs down the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Position {
    pub(super) x: i16,
    pub(super) y: i16,
}

/// A whole number that the campaign keeps, such as gold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Counter {
    pub(super) of: OwnerKind,
    pub(super) start: i32,
    pub(super) min: Option<i32>,
    pub(super) max: Option<i32>,
    /// Whether its owner may spend it, or give it away.
    pub(super) spend: bool,
}

/// What has a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum OwnerKind {
    Side,
    Player,
    Unit,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct BattleRules {
    pub(super) reach: Reach,
    /// The most battles and claims of one player in a round, or 0 for no limit.
    pub(super) per_round: u32,
    /// Whether an unheld territory can be taken without a battle.
    pub(super) claim: bool,
}

/// Where a side may attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Reach {
    Adjacent,
    #[default]
    Anywhere,
}

/// How a battle can end, and what that gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Outcome {
    pub(super) name: Name,
    /// The least lead that the winner has. The outcome with margin 0 is the draw.
    pub(super) margin: u32,
    #[serde(default)]
    pub(super) winner: Amounts,
    #[serde(default)]
    pub(super) loser: Amounts,
    #[serde(default)]
    pub(super) both: Amounts,
    /// Whether the winner's side takes the territory.
    #[serde(default)]
    pub(super) takes: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct UnitRules {
    /// The counter that pays for recruits and repairs. Without one they are free.
    pub(super) currency: Option<Name>,
    /// The price of repairing a point of damage. Without one there are no repairs.
    pub(super) repair: Option<u32>,
    /// The damage that each unit loses at the end of a round.
    pub(super) heal: u32,
    pub(super) conditions: Vec<Name>,
    /// The condition with which a destroyed unit comes back, unless it has that already.
    pub(super) returns_with: Option<Name>,
}

/// A way to win at the end of a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Victory {
    Counter {
        counter: Name,
        reach: i32,
    },
    /// To hold so many territories, counting only those with the tag if there is one.
    Territories {
        count: u32,
        tag: Option<Name>,
    },
    /// To hold that share of the territories, rounded up.
    Percent {
        percent: u32,
        tag: Option<Name>,
    },
    /// A side that lacks its home at the end of a round is out, and the last side wins.
    LastHome,
}

impl Definition {
    pub(super) fn territory(&self, name: &Name) -> Option<&Territory> {
        self.territories.iter().find(|territory| territory.name == *name)
    }

    pub(super) fn territory_names(&self) -> impl Iterator<Item = &Name> {
        self.territories.iter().map(|territory| &territory.name)
    }

    pub(super) fn has_links(&self) -> bool {
        self.territories.iter().any(|territory| !territory.links.is_empty())
    }

    /// The two ends of each link, as positions in the list of territories.
    pub(super) fn lanes(&self) -> Vec<[usize; 2]> {
        let numbers: BTreeMap<&Name, usize> = self.territory_names().zip(0..).collect();
        let mut lanes = Vec::new();
        for (from, territory) in self.territories.iter().enumerate() {
            let ends = territory.links.iter().filter_map(|link| numbers.get(link));
            lanes.extend(ends.map(|&to| [from.min(to), from.max(to)]));
        }
        lanes.sort_unstable();
        lanes.dedup();
        lanes
    }

    pub(super) fn counters_of(&self, kind: OwnerKind) -> impl Iterator<Item = (&Name, &Counter)> {
        self.counters.iter().filter(move |(_, counter)| counter.of == kind)
    }

    /// The counters that sides or players have. Only these can be won, yielded or ranked by.
    pub(super) fn scored_counters(&self) -> impl Iterator<Item = &Name> + Clone {
        let scored = self.counters.iter().filter(|(_, counter)| counter.of != OwnerKind::Unit);
        scored.map(|(name, _)| name)
    }

    /// The counter that pays for units, if the campaign has units and they cost something.
    pub(super) fn currency(&self) -> Option<&Name> {
        self.units.as_ref()?.currency.as_ref()
    }

    pub(super) fn conditions(&self) -> &[Name] {
        self.units.as_ref().map_or(&[], |units| &units.conditions)
    }

    pub(super) fn tags(&self) -> BTreeSet<&Name> {
        self.territories.iter().flat_map(|territory| &territory.tags).collect()
    }

    /// The territories that have the tag, or all of them for `None`.
    pub(super) fn tagged(&self, tag: Option<&Name>) -> impl Iterator<Item = &Territory> {
        let territories = self.territories.iter();
        territories.filter(move |territory| tag.is_none_or(|tag| territory.tags.contains(tag)))
    }

    /// How many territories a way to win asks for, and with which tag.
    pub(super) fn territories_to_win<'a>(
        &self,
        victory: &'a Victory,
    ) -> Option<(usize, Option<&'a Name>)> {
        match victory {
            Victory::Territories { count, tag } => Some((*count as usize, tag.as_ref())),
            Victory::Percent { percent, tag } => {
                let all = self.tagged(tag.as_ref()).count();
                Some((all.saturating_mul(*percent as usize).div_ceil(100), tag.as_ref()))
            }
            Victory::Counter { .. } | Victory::LastHome => None,
        }
    }

    /// The outcome with the highest margin that a winner's lead reaches.
    pub(super) fn outcome_for(&self, lead: u32) -> Option<&Outcome> {
        let reached = self.outcomes.iter().filter(|outcome| outcome.margin <= lead);
        reached.max_by_key(|outcome| outcome.margin)
    }

    pub(super) fn wins(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| outcome.margin > 0)
    }

    pub(super) fn narrowest_win(&self) -> Option<&Outcome> {
        self.wins().min_by_key(|outcome| outcome.margin)
    }

    pub(super) fn is_lost_with_the_home(&self) -> bool {
        self.victory.contains(&Victory::LastHome)
    }
}

impl Territory {
    pub(super) fn named(name: Name) -> Self {
        Self {
            name,
            links: Vec::new(),
            yields: Amounts::new(),
            region: None,
            tags: Vec::new(),
            position: None,
            note: None,
        }
    }
}

impl Counter {
    /// The nearest value that is within the bounds.
    pub(super) fn bounded(&self, value: i64) -> i64 {
        let value = self.min.map_or(value, |min| value.max(min.into()));
        self.max.map_or(value, |max| value.min(max.into()))
    }

    pub(super) fn has_bound(&self) -> bool {
        self.min.is_some() || self.max.is_some()
    }
}

impl Outcome {
    /// The outcome that gives nothing.
    pub(super) fn bare(name: Name, margin: u32) -> Self {
        let [winner, loser, both] = Default::default();
        Self { name, margin, winner, loser, both, takes: false }
    }

    /// What a player gets, with what both get added in.
    pub(super) fn reward(&self, has_won: bool) -> BTreeMap<&Name, i64> {
        let mut reward = BTreeMap::new();
        let own = if has_won { &self.winner } else { &self.loser };
        for (counter, &amount) in own.iter().chain(&self.both) {
            *reward.entry(counter).or_default() += i64::from(amount);
        }
        reward
    }
}

impl Criterion {
    /// The word that stands for the number of territories among the counters' names.
    pub(super) const TERRITORIES: &str = "territories";

    pub(super) fn name(&self) -> &str {
        match self {
            Self::Counter(counter) => counter,
            Self::Territories => Self::TERRITORIES,
        }
    }

    pub(super) fn named(name: Name) -> Self {
        if name.eq_ignore_ascii_case(Self::TERRITORIES) {
            Self::Territories
        } else {
            Self::Counter(name)
        }
    }
}
