use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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

/// Read Armada fleet lists, and check their sums, limits and upgrades
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog fleet list.txt
  warlog fleet lists/*.txt --set current_costs=true       a table of them all
  warlog fleet list.txt --sector-fleet --set points=800
  warlog fleet list.txt --trait \"Mystery Ship=ship,medium\"

It needs no ledger, and exits 0 for any list that it could read, whatever its problems.")]
pub(super) struct Args {
    /// A fleet builder's text export, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// A table of cards that adds to the built-in ones, or replaces some
    #[arg(long, value_name = "FILE")]
    cards: Vec<PathBuf>,
    /// One card's facts, such as "Someone=commander,unique"
    #[arg(long = "trait", value_name = "NAME=WORDS")]
    traits: Vec<String>,
    /// Change a limit, such as points=600, flotillas=2 or current_costs=true
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Start from Sector Fleet's limits: a quarter in squadrons, and three flotillas
    #[arg(long)]
    sector_fleet: bool,
}

/// The settings that `--set` takes.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "its parts are read one by one")]
struct Settings {
    #[schemars(flatten)]
    limits: LimitsConfig,
    #[schemars(flatten)]
    costs: CostsConfig,
}

#[derive(Deserialize, JsonSchema)]
struct CostsConfig {
    current_costs: Option<bool>,
}

/// One list, or with several files each of them.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Output {
    One(List),
    Several { lists: Vec<ListFile> },
}

/// One of several files. It has the keys of a list, unless it has an error.
#[derive(Serialize, JsonSchema)]
pub(super) struct ListFile {
    file: String,
    /// Why it could not be read.
    error: Option<String>,
    #[serde(flatten)]
    list: Option<List>,
}

/// A fleet list. Cards keep the names and costs that it printed.
#[derive(Serialize, JsonSchema)]
pub(super) struct List {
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
    /// The most that it may cost, or 0.
    #[serde(skip)]
    limit: u32,
    #[serde(skip)]
    cost_changes: Vec<String>,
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

pub(super) fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    args.files = files::expand_wildcards(args.files);
    let mut catalogue = Catalogue::built_in();
    for path in &args.cards {
        catalogue.extend(&files::name_of(path), &console.read_text(path)?)?;
    }
    for typed in &args.traits {
        catalogue.give_traits(typed)?;
    }
    let configs =
        args.set.iter().map(|typed| Config::setting(typed)).collect::<Result<Vec<_>>>()?;
    let usual = if args.sector_fleet { Limits::SECTOR_FLEET } else { Limits::STANDARD };
    let checker = Checker { catalogue, usual, configs };
    // A wrong setting is refused once, and not as an error of each file.
    checker.settings(None)?;
    if let [path] = &args.files[..] {
        let output = Output::One(checker.check(path, console)?);
        return console.print(&output, |page| output.render(page));
    }
    let list_file = |path: &PathBuf| {
        let list = checker.check(path, console);
        ListFile {
            file: files::name_of(path),
            error: list.as_ref().err().map(text::plain),
            list: list.ok(),
        }
    };
    let lists = Vec::from_iter(args.files.iter().map(list_file));
    let unread = lists.iter().filter(|file| file.list.is_none()).count();
    let output = Output::Several { lists };
    console.print(&output, |page| output.render(page))?;
    if unread > 0 {
        let message = format!("{} could not be read", text::count(unread, "file"));
        return Err(Error::refused(
            message,
            "give each fleet builder's text export as a file of its own",
        ));
    }
    Ok(Status::Done)
}

/// What every list is checked against.
struct Checker {
    catalogue: Catalogue,
    usual: Limits,
    configs: Vec<Config>,
}

impl Checker {
    /// The limits for a list that prints this one, and whether they hold at today's costs.
    fn settings(&self, printed_limit: Option<u32>) -> Result<(Limits, bool)> {
        let mut limits =
            Limits { points: printed_limit.unwrap_or(self.usual.points), ..self.usual };
        let mut uses_current_costs = false;
        for config in &self.configs {
            config.check_keys::<Settings>()?;
            limits.lay_over(config.read()?);
            uses_current_costs =
                config.read::<CostsConfig>()?.current_costs.unwrap_or(uses_current_costs);
        }
        Ok((limits, uses_current_costs))
    }

    fn check(&self, path: &Path, console: &mut Console) -> Result<List> {
        let ParsedList { fleet, mut problems, printed_limit } =
            fleet::read(&console.read_text(path)?, &self.catalogue)
                .map_err(|refusal| Error::from(refusal).at(files::name_of(path)))?;
        let (limits, uses_current_costs) = self.settings(printed_limit)?;
        problems.extend(limits.problems(&fleet));
        problems.extend(fleet.equipment_problems());
        let too_costly = self.catalogue.over_at_current_costs(&fleet, &limits);
        problems.extend(
            too_costly.into_iter().map(|problem| Problem { blocks: uses_current_costs, ..problem }),
        );
        Ok(List::of(&fleet, problems, limits.points, self.catalogue.cost_changes(&fleet)))
    }
}

impl Output {
    fn render(&self, page: &mut Page) {
        match self {
            Self::One(list) => render(page, list),
            Self::Several { lists } => render_table(page, lists),
        }
    }
}

impl List {
    fn of(fleet: &Fleet, problems: Vec<Problem>, limit: u32, cost_changes: Vec<String>) -> Self {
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
            limit,
            cost_changes,
        }
    }
}

fn render(page: &mut Page, fleet: &List) {
    let name = fleet.name.as_deref().unwrap_or("Unnamed fleet");
    let faction = fleet.faction.unwrap_or("faction unknown");
    let limit = if fleet.limit == 0 { String::new() } else { format!(" of {}", fleet.limit) };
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
    if !fleet.cost_changes.is_empty() {
        page.heading("Costs that have changed");
        page.indented(2, &fleet.cost_changes);
    }
    page.gap();
    render_problems(page, &fleet.problems);
}

/// A row for each file, and then the problems of each.
fn render_table(page: &mut Page, files: &[ListFile]) {
    let row = |ListFile { file, list, .. }: &ListFile| {
        let Some(list) = list else {
            return [file, "", "", "", "cannot be read"].map(String::from);
        };
        let verdict = match list.problems.iter().filter(|problem| problem.blocks).count() {
            0 if list.problems.is_empty() => "no problems".into(),
            0 => text::count(list.problems.len(), "warning"),
            problems => format!("not legal: {}", text::count(problems, "problem")),
        };
        let commander = list.commander.as_deref().unwrap_or("none");
        [file, list.faction.unwrap_or("unknown"), commander, &list.total.to_string(), &verdict]
            .map(String::from)
    };
    let titles = ["file", "faction", "commander", "points", "check"].map(String::from);
    page.table(0, [titles].into_iter().chain(files.iter().map(row)));
    for ListFile { file, error, list } in files {
        if let Some(error) = error {
            page.heading(file);
            page.line(error);
        } else if let Some(list) = list.as_ref().filter(|list| !list.problems.is_empty()) {
            page.heading(file);
            render_problems(page, &list.problems);
        }
    }
}

fn render_problems(page: &mut Page, problems: &[Problem]) {
    if problems.is_empty() {
        page.line("No problems.");
    }
    for problem in problems {
        let label =
            if problem.blocks { paint(BAD, "Problem:") } else { paint(WARNING, "Warning:") };
        page.line(format_args!("{label} {} [{}]", problem.with_line(), problem.code.as_str()));
    }
    if problems.iter().any(Problem::lacks_card_facts) {
        let hint =
            "give a card's facts with --trait \"NAME=ship,medium\", or many with --cards FILE";
        page.line(format_args!("{} {hint}", paint(WARNING, "Hint:")));
    }
}
