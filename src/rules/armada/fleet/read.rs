//! From a builder's text to a fleet. No format is detected: each line is read by its own marks.

use super::{
    Catalogue, Faction, Fleet, Kind, Objective, Problem,
    draft::{Draft, Row},
    entry::Sort,
    identify::{Clues, Doubt, Found, Printed},
    labels,
    line::Line,
    tidy,
};
use crate::{
    error::Refusal,
    text::{self, Name},
};

const MAX_BYTES: usize = 1 << 20;
/// That are not empty.
const MAX_LINES: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct List {
    pub(crate) fleet: Fleet,
    /// Those of the text, in the order of their lines. [`super::Limits`] finds the fleet's.
    pub(crate) problems: Vec<Problem>,
    /// The points limit that the builder printed.
    pub(crate) printed_limit: Option<u32>,
}

pub(crate) fn read(text: &str, catalogue: &Catalogue) -> Result<List, Refusal> {
    let mut draft = Draft::of(&rows(text)?, catalogue)?;
    if draft.ships.is_empty() && draft.squadrons.is_empty() {
        return Err(Refusal::new(
            "fleet/no-list",
            "there is no fleet list here: no line is a ship or squadron with its cost",
            "use the builder's text export, with lines such as `CR90 Corvette A (44)`",
        ));
    }
    draft.settle_squadron_costs(catalogue);
    let reading = |faction| Reading { draft: &draft, catalogue, faction, problems: Vec::new() };
    let faction = draft.faction.or_else(|| faction_of(&reading(None).fleet()));
    let mut reading = reading(faction);
    let fleet = reading.fleet();
    let mut problems = [reading.problems, draft.wrong_sums(), draft.problems].concat();
    problems.sort_by_key(|problem| problem.line);
    Ok(List { fleet, problems, printed_limit: draft.limit.filter(|&limit| limit > 0) })
}

pub(super) fn too_large(most: usize, things: &str) -> Refusal {
    let message = format!("the list has more than {most} {things}");
    Refusal::new("fleet/too-large", message, "give one fleet's list, and nothing else")
}

fn rows(text: &str) -> Result<Vec<Row>, Refusal> {
    if text.len() > MAX_BYTES {
        return Err(too_large(MAX_BYTES, "bytes"));
    }
    let lines = || (1..).zip(tidy::lines(text)).filter(|(_, line)| !line.trim().is_empty());
    if lines().nth(MAX_LINES).is_some() {
        return Err(too_large(MAX_LINES, "lines"));
    }
    let row = |(number, line)| {
        let text = tidy::tidy(line);
        Row { number, line: Line::read(&text), text }
    };
    Ok(lines().map(row).filter(|row| row.line != Line::Nothing).collect())
}

/// The faction that can field more of the cards than any other.
fn faction_of(fleet: &Fleet) -> Option<Faction> {
    let cards_of = |faction| fleet.cards().filter(|card| card.factions.contains(&faction)).count();
    let mut counts = Faction::ALL.map(|faction| (cards_of(faction), faction));
    counts.sort();
    let [.., (second, _), (most, faction)] = counts;
    (most > second).then_some(faction)
}

struct Reading<'a> {
    draft: &'a Draft,
    catalogue: &'a Catalogue,
    faction: Option<Faction>,
    problems: Vec<Problem>,
}

impl Reading<'_> {
    fn fleet(&mut self) -> Fleet {
        let draft = self.draft;
        let commander = self.commanders_line();
        let mut units = Vec::new();
        for ship in &draft.ships {
            let mut upgrades = Vec::new();
            for (line, item) in &ship.upgrades {
                let commands = commander.map(|commander| commander == *line);
                let found = self.find(*line, &item.name, Sort::Upgrade, Some(item.cost), commands);
                upgrades.push(found.facts.upgrade(&item.name, item.cost));
            }
            let (line, hull) = &ship.hull;
            let facts = self.find(*line, &hull.name, Sort::Ship, Some(hull.cost), None).facts;
            units.push((facts.card(&hull.name, hull.cost), facts.ship(upgrades)));
        }
        for (line, item) in &draft.squadrons {
            let cost = item.cost_of_one();
            let facts = self.find(*line, &item.name, Sort::Squadron, Some(cost), None).facts;
            let unit = (facts.card(&item.name, cost), Kind::Squadron { ace: facts.ace });
            units.extend((0..item.copies()).map(|_| unit.clone()));
        }
        let mut objectives = Vec::new();
        for (line, (category, name)) in &draft.objectives {
            let Found { facts, points, .. } = self.find(*line, name, Sort::Objective, None, None);
            objectives.push(Objective {
                name: facts.known_as.unwrap_or_else(|| name.clone()),
                category: facts.category.or(*category),
                token_value: points.unwrap_or(0),
            });
        }
        let units = labels::labelled(units);
        Fleet { name: draft.name.clone(), faction: self.faction, objectives, units }
    }

    /// Where the header's commander is equipped. Of namesakes, the commander costs most.
    fn commanders_line(&mut self) -> Option<usize> {
        let (line, name) = self.draft.commander.as_ref()?;
        let header = Printed::of(name).bare;
        let upgrades = || self.draft.ships.iter().flat_map(|ship| &ship.upgrades);
        let dearest = |fits: &dyn Fn(&Name) -> bool| {
            upgrades().rev().filter(|(_, item)| fits(&item.name)).max_by_key(|(_, item)| item.cost)
        };
        let found = dearest(&|it| it == name).or_else(|| {
            dearest(&|it| {
                let printed = Printed::of(it).bare;
                header.is_within(&printed) || printed.is_within(&header)
            })
        });
        if found.is_none() {
            let message =
                format!("the header names {name} as commander, but no ship has that card");
            self.problems.push(Problem::warning("fleet/commander-header", *line, message));
        }
        found.map(|(line, _)| *line)
    }

    fn find(
        &mut self,
        line: usize,
        name: &Name,
        sort: Sort,
        cost: Option<u16>,
        commands: Option<bool>,
    ) -> Found {
        let clues = Clues { faction: self.faction, cost, commands };
        let found = Printed::of(name).identify(self.catalogue, sort, clues);
        let (code, doubt) = match &found.doubt {
            None => return found,
            Some(Doubt::Unknown) => ("fleet/unknown-card", format!("is no known {}", sort.word())),
            Some(Doubt::Ambiguous(cards)) => {
                ("fleet/ambiguous-card", format!("could be {}", text::list(cards, "or")))
            }
        };
        let message = format!("{name} {doubt}, so it is kept as printed");
        self.problems.push(Problem::warning(code, line, message));
        found
    }
}
