//! Reads users' TOML into a definition.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Counter, Criterion, Definition, Grid, Outcome, OwnerKind, Reach, Remark, TEMPLATES, Team,
    Territory, Victory, templates,
};
use crate::{
    error::Result,
    rules::{
        config::{Config, Flaw, choice, fold_key, overlay},
        did_you_mean,
    },
    text::Name,
};

/// The definition of a campaign of your own. Every key is optional.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::rules::custom) struct DefinitionConfig {
    /// What to start from: hex, war, gangs, ladder, rim or blank. The other keys change it.
    template: Option<Name>,
    /// What the campaign is, and what it leaves to the table.
    about: Option<Remark>,
    /// The last round, or 0 for none.
    rounds: Option<u32>,
    /// The counters that rank the sides, in order. `territories` ranks by their number.
    rank_by: Option<Vec<Name>>,
    /// The teams. With none, each player is a side.
    sides: Option<Vec<Team>>,
    /// A generated map. A listed territory of the same name adds to the generated one.
    grid: Option<Grid>,
    territories: Option<Vec<Territory>>,
    /// Adds counters, or replaces those of the same name.
    counters: Option<BTreeMap<Name, CounterConfig>>,
    battles: Option<BattlesConfig>,
    /// How battles can end. With none, a win takes the territory and there are no draws.
    outcomes: Option<Vec<Outcome>>,
    /// Without this, the campaign keeps no units.
    units: Option<UnitsConfig>,
    /// The ways to win at the end of a round. Any one is enough.
    victory: Option<Vec<VictoryConfig>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CounterConfig {
    #[serde(deserialize_with = "choice")]
    #[schemars(with = "OwnerKind")]
    of: Option<OwnerKind>,
    #[serde(default)]
    start: i32,
    min: Option<i32>,
    max: Option<i32>,
    /// Whether its owner may spend it, or give it away.
    #[serde(default)]
    spend: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct BattlesConfig {
    /// Unless given, it is adjacent on a map that has links, and otherwise anywhere.
    #[serde(default, deserialize_with = "choice")]
    reach: Option<Reach>,
    /// The most battles and claims of one player in a round, or 0 for no limit.
    per_round: Option<u32>,
    /// Whether an unheld territory can be taken without a battle.
    claim: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct UnitsConfig {
    /// The counter that pays for recruits and repairs.
    currency: Option<Name>,
    /// The price of repairing a point of damage. Without it there are no repairs.
    repair: Option<u32>,
    /// The damage that each unit loses at the end of a round.
    heal: Option<u32>,
    conditions: Option<Vec<Name>>,
    /// The condition with which a destroyed unit comes back, unless it has that already.
    returns_with: Option<Name>,
}

/// One way to win: `counter` with `reach`, `territories`, `percent`, or `last_home`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct VictoryConfig {
    counter: Option<Name>,
    reach: Option<i32>,
    /// How many territories to hold.
    territories: Option<u32>,
    /// What share of the territories to hold.
    percent: Option<u32>,
    /// Counts only the territories with this tag.
    tag: Option<Name>,
    /// A side that loses its home is out, and the last side wins.
    #[serde(default)]
    last_home: bool,
}

/// A file starts from nothing. Single settings change the default template.
pub(in crate::rules::custom) fn configure(configs: &[Config]) -> Result<Definition> {
    configure_from(&read_unchecked(&[templates::default()])?, configs)
}

/// Like [`configure`], but single settings change `base`.
pub(in crate::rules::custom) fn configure_from(
    base: &Definition,
    configs: &[Config],
) -> Result<Definition> {
    configs.iter().try_for_each(Config::check_is_not_empty)?;
    let has_file = configs.iter().any(|config| config.key().is_none());
    let start = if has_file { Builder::default() } else { Builder::on(base.clone()) };
    let mut definition = start.build(configs)?;
    let unified = definition.unify_spellings();
    unified.and_then(|()| definition.check()).map_err(|flaw| Config::blame(configs, flaw))?;
    Ok(definition)
}

/// Reads a definition that may not be playable yet.
pub(in crate::rules::custom) fn read_unchecked(configs: &[Config]) -> Result<Definition> {
    Builder::default().build(configs)
}

/// A definition as the configs so far have it.
#[derive(Default)]
struct Builder {
    definition: Definition,
    /// It is `None` while nothing has said which reach applies.
    reach: Option<Reach>,
}

impl Builder {
    fn on(definition: Definition) -> Self {
        let has_map = !definition.territories.is_empty();
        Self { reach: has_map.then_some(definition.battles.reach), definition }
    }

    fn build(mut self, configs: &[Config]) -> Result<Definition> {
        let blame = |source: &Config, flaw| Config::blame(std::slice::from_ref(source), flaw);
        let mut layers = Vec::new();
        for source in configs {
            source.check_keys::<DefinitionConfig>()?;
            let config: DefinitionConfig = source.read()?;
            // A template lies under all the other keys, wherever it is named.
            if let Some(template) = &config.template {
                let template = template_named(template).map_err(|flaw| blame(source, flaw))?;
                self = Self::default().start_from(template)?;
            }
            layers.push((source, config));
        }
        for (source, config) in layers {
            self.add(config).map_err(|flaw| blame(source, flaw))?;
        }
        let Self { mut definition, reach } = self;
        let usual = if definition.has_links() { Reach::Adjacent } else { Reach::Anywhere };
        definition.battles.reach = reach.unwrap_or(usual);
        if definition.outcomes.is_empty() {
            let win = Outcome { takes: true, ..Outcome::bare(Name::typed("win")?, 1) };
            definition.outcomes.push(win);
        }
        Ok(definition)
    }

    fn start_from(self, template: Option<Config>) -> Result<Self> {
        let Some(template) = template else { return Ok(self) };
        self.build(&[template]).map(Self::on)
    }

    fn add(&mut self, config: DefinitionConfig) -> Result<(), Flaw> {
        let definition = &mut self.definition;
        definition.about = config.about.or(definition.about.take());
        overlay!(config => definition: rounds, outcomes);
        if let Some(names) = config.rank_by {
            definition.rank_by = names.into_iter().map(Criterion::named).collect();
        }
        if let Some(teams) = config.sides {
            definition.teams = teams;
        }
        if config.grid.is_some() || config.territories.is_some() {
            let generated = config.grid.as_ref().map(Grid::territories).transpose()?;
            definition.territories =
                refine(generated.unwrap_or_default(), config.territories.unwrap_or_default());
        }
        for (name, counter) in config.counters.into_iter().flatten() {
            let CounterConfig { of, start, min, max, spend } = counter;
            let of = of.unwrap_or(OwnerKind::Side);
            definition.counters.insert(name, Counter { of, start, min, max, spend });
        }
        if let Some(config) = config.battles {
            let battles = &mut definition.battles;
            self.reach = config.reach.or(self.reach);
            overlay!(config => battles: per_round, claim);
        }
        if let Some(config) = config.units {
            let units = definition.units.get_or_insert_default();
            units.currency = config.currency.or(units.currency.take());
            units.repair = config.repair.or(units.repair);
            units.returns_with = config.returns_with.or(units.returns_with.take());
            overlay!(config => units: heal, conditions);
        }
        if let Some(entries) = config.victory {
            let read = |(index, entry): (usize, VictoryConfig)| {
                entry.into_victory().map_err(|flaw| flaw.in_item(index))
            };
            definition.victory =
                entries.into_iter().enumerate().map(read).collect::<Result<_, _>>()?;
        }
        Ok(())
    }
}

/// The blank template has no config.
fn template_named(name: &Name) -> Result<Option<Config>, Flaw> {
    match TEMPLATES.iter().find(|template| template.key == fold_key(name)) {
        Some(template) => Ok(Some(template.config())),
        None if fold_key(name) == templates::BLANK => Ok(None),
        None => {
            let hint = did_you_mean("template", name, TEMPLATES.iter().map(|known| known.key));
            Err(Flaw::new("template", format!("there is no template called \"{name}\""), hint))
        }
    }
}

/// Adds the listed territories to the generated ones. One of the same name keeps its generated
/// links, and its generated position and yields unless it has its own.
fn refine(mut generated: Vec<Territory>, listed: Vec<Territory>) -> Vec<Territory> {
    let mut others = Vec::new();
    for territory in listed {
        match generated.iter_mut().find(|cell| cell.name.eq_ignore_ascii_case(&territory.name)) {
            Some(cell) => {
                cell.links.extend(territory.links);
                cell.yields.extend(territory.yields);
                cell.tags.extend(territory.tags);
                cell.region = territory.region.or(cell.region.take());
                cell.position = territory.position.or(cell.position);
                cell.note = territory.note.or(cell.note.take());
            }
            None => others.push(territory),
        }
    }
    generated.extend(others);
    generated
}

impl VictoryConfig {
    fn into_victory(self) -> Result<Victory, Flaw> {
        let Self { counter, reach, territories, percent, tag, last_home } = self;
        match (counter, reach, territories, percent, tag, last_home) {
            (Some(counter), Some(reach), None, None, None, false) => {
                Ok(Victory::Counter { counter, reach })
            }
            (None, None, Some(count), None, tag, false) => Ok(Victory::Territories { count, tag }),
            (None, None, None, Some(percent), tag, false) => Ok(Victory::Percent { percent, tag }),
            (None, None, None, None, None, true) => Ok(Victory::LastHome),
            _ => Err(Flaw::new(
                "victory",
                "each entry of victory has to be exactly one way to win",
                "give it a counter with a reach, or territories, or percent, or last_home = true",
            )),
        }
    }
}
