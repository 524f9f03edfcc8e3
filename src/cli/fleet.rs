use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Console, Status,
    page::{BAD, BOLD, Page, WARNING, paint},
};
use crate::{
    error::{Error, Result},
    native::files,
    rules::{
        Config,
        armada::fleet::{
            self, Card, Catalogue, Faction, Fleet, Limits, LimitsConfig, ParsedList, Problem, Unit,
        },
    },
    text::{self, Name},
};

/// Read an Armada fleet list, and check its sums and limits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog fleet list.txt
  warlog fleet list.txt --sector-fleet --set points=800
  warlog fleet list.txt --trait \"Mystery Ship=ship,medium\"

It needs no ledger, and exits 0 for any list that it could read, whatever its problems.")]
pub(super) struct Args {
    /// A fleet builder's text export, or - for standard input
    file: PathBuf,
    /// A table of cards that adds to the built-in ones, or replaces some
    #[arg(long, value_name = "FILE")]
    cards: Vec<PathBuf>,
    /// One card's facts, such as "Someone=commander,unique"
    #[arg(long = "trait", value_name = "NAME=WORDS")]
    traits: Vec<String>,
    /// Change a limit, such as points=600 or flotillas=2
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Start from Sector Fleet's limits: a quarter in squadrons, and three flotillas
    #[arg(long)]
    sector_fleet: bool,
}

/// A fleet list. Cards keep the names and costs that it printed.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    name: Option<Name>,
    /// rebel, empire, republic or separatist.
    faction: Option<&'static str>,
    commander: Option<Name>,
    objectives: Vec<Name>,
    /// What the cards add up to.
    total: u32,
    ships: Vec<Ship>,
    squadrons: Vec<Squadrons>,
    problems: Vec<Problem>,
}

#[derive(Serialize, JsonSchema)]
struct Ship {
    name: Name,
    /// Of the hull alone.
    cost: u16,
    upgrades: Vec<Upgrade>,
    /// What a game calls it.
    label: Name,
}

#[derive(Serialize, JsonSchema)]
struct Upgrade {
    name: Name,
    cost: u16,
}

#[derive(Serialize, JsonSchema)]
struct Squadrons {
    name: Name,
    count: usize,
    /// Of one.
    cost: u16,
    /// What a game calls each.
    labels: Vec<Name>,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let mut catalogue = Catalogue::built_in();
    for path in &args.cards {
        catalogue.extend(&files::name_of(path), &console.read_text(path)?)?;
    }
    for typed in &args.traits {
        catalogue.give_traits(typed)?;
    }
    let ParsedList { fleet, mut problems, printed_limit } =
        fleet::read(&console.read_text(&args.file)?, &catalogue)
            .map_err(|refusal| Error::from(refusal).at(files::name_of(&args.file)))?;
    let mut limits = if args.sector_fleet { Limits::SECTOR_FLEET } else { Limits::STANDARD };
    limits.points = printed_limit.unwrap_or(limits.points);
    for typed in &args.set {
        let config = Config::setting(typed)?;
        config.check_keys::<LimitsConfig>()?;
        limits.lay_over(config.read()?);
    }
    problems.extend(limits.problems(&fleet));
    let output = Output::of(&fleet, problems);
    console.print(&output, |page| {
        render(page, &output, limits.points);
        let changes = catalogue.cost_changes(&fleet);
        if !changes.is_empty() {
            page.heading("Costs that have changed");
            page.indented(2, changes);
        }
        render_problems(page, &output.problems);
    })
}

impl Output {
    fn of(fleet: &Fleet, problems: Vec<Problem>) -> Self {
        let upgrade = |card: &Card| Upgrade { name: card.name.clone(), cost: card.cost };
        let ship = |unit: &Unit| Ship {
            name: unit.card.name.clone(),
            cost: unit.card.cost,
            upgrades: unit.upgrades().iter().map(|equipped| upgrade(&equipped.card)).collect(),
            label: unit.label.clone(),
        };
        let squadrons = |group: &[Unit]| Squadrons {
            name: group[0].card.name.clone(),
            count: group.len(),
            cost: group[0].card.cost,
            labels: group.iter().map(|unit| unit.label.clone()).collect(),
        };
        Self {
            name: fleet.name.clone(),
            faction: fleet.faction.map(Faction::word),
            commander: fleet.commander().map(|(_, card)| card.name.clone()),
            objectives: fleet.objectives.iter().map(|card| card.name.clone()).collect(),
            total: fleet.cost(),
            ships: fleet.units.iter().filter(|unit| unit.is_ship()).map(ship).collect(),
            squadrons: fleet.squadron_groups().map(squadrons).collect(),
            problems,
        }
    }
}

fn render(page: &mut Page, fleet: &Output, limit: u32) {
    let name = fleet.name.as_deref().unwrap_or("Unnamed fleet");
    let faction = fleet.faction.unwrap_or("faction unknown");
    let limit = if limit == 0 { String::new() } else { format!(" of {limit}") };
    page.line(paint(BOLD, format_args!("{name} ({faction}): {}{limit} points", fleet.total)));
    page.line(format_args!("Commander: {}", fleet.commander.as_deref().unwrap_or("none")));
    page.line(format_args!("Objectives: {}", text::list(&fleet.objectives, "and")));
    let cost = |ship: &Ship| {
        u32::from(ship.cost)
            + ship.upgrades.iter().map(|upgrade| u32::from(upgrade.cost)).sum::<u32>()
    };
    let ships: u32 = fleet.ships.iter().map(cost).sum();
    page.heading(format_args!("{}, {ships} points", text::count(fleet.ships.len(), "ship")));
    let mut rows = Vec::new();
    for ship in &fleet.ships {
        let hull = format!("{} ({})", ship.name, ship.cost);
        rows.push([ship.label.to_string(), format!("{:>3}", cost(ship)), hull]);
        for Upgrade { name, cost } in &ship.upgrades {
            rows.push([String::new(), String::new(), format!("+ {name} ({cost})")]);
        }
    }
    page.table(2, rows);
    let count = fleet.squadrons.iter().map(|group| group.count).sum();
    let points = fleet.total - ships;
    page.heading(format_args!("{}, {points} points", text::count(count, "squadron")));
    let rows = fleet.squadrons.iter().flat_map(|Squadrons { name, cost, labels, .. }| {
        labels.iter().map(move |label| [label.to_string(), format!("{cost:>3}"), name.to_string()])
    });
    page.table(2, rows);
}

fn render_problems(page: &mut Page, problems: &[Problem]) {
    page.gap();
    if problems.is_empty() {
        page.line("No problems.");
    }
    for Problem { code, line, message, blocks } in problems {
        let label = if *blocks { paint(BAD, "Problem:") } else { paint(WARNING, "Warning:") };
        let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        page.line(format_args!("{label} {line}{message} [{}]", code.as_str()));
    }
    if problems.iter().any(Problem::lacks_card_facts) {
        let hint =
            "give a card's facts with --trait \"NAME=ship,medium\", or many with --cards FILE";
        page.line(format_args!("{} {hint}", paint(WARNING, "Hint:")));
    }
}
