//! From a builder's text to a fleet. No format is detected: each line is read by its own marks.

use super::{
    Catalogue, Faction, Fleet, Objective, Problem, ProblemCode, UnitKind,
    entry::CardType,
    identify::{Clues, Doubt, Identification, PrintedName},
    labels,
    line::LineContent,
    outline::{ListLine, Outline},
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
pub(crate) struct ParsedList {
    pub(crate) fleet: Fleet,
    /// Those of the text, in the order of their lines. [`super::Limits`] finds the fleet's.
    pub(crate) problems: Vec<Problem>,
    /// The points limit that the builder printed.
    pub(crate) printed_limit: Option<u32>,
}

pub(crate) fn read(text: &str, catalogue: &Catalogue) -> Result<ParsedList, Refusal> {
    let mut outline = Outline::of(&rows(text)?, catalogue)?;
    if outline.ships.is_empty() && outline.squadrons.is_empty() {
        return Err(Refusal::new(
            "fleet/no-list",
            "there is no fleet list here: no line is a ship or squadron with its cost",
            "use the builder's text export, with lines such as `CR90 Corvette A (44)`",
        ));
    }
    outline.settle_squadron_costs(catalogue);
    let builder =
        |faction| FleetBuilder { outline: &outline, catalogue, faction, problems: Vec::new() };
    let faction = outline.faction.or_else(|| faction_of(&builder(None).fleet()));
    let mut builder = builder(faction);
    let fleet = builder.fleet();
    let mut problems = [builder.problems, outline.wrong_sums(), outline.problems].concat();
    problems.sort_by_key(|problem| problem.line);
    Ok(ParsedList { fleet, problems, printed_limit: outline.limit.filter(|&limit| limit > 0) })
}

pub(super) fn too_large(most: usize, things: &str) -> Refusal {
    let message = format!("the list has more than {most} {things}");
    Refusal::new("fleet/too-large", message, "give one fleet's list, and nothing else")
}

fn rows(text: &str) -> Result<Vec<ListLine>, Refusal> {
    if text.len() > MAX_BYTES {
        return Err(too_large(MAX_BYTES, "bytes"));
    }
    let lines = || (1..).zip(tidy::lines(text)).filter(|(_, line)| !line.trim().is_empty());
    if lines().nth(MAX_LINES).is_some() {
        return Err(too_large(MAX_LINES, "lines"));
    }
    let row = |(number, line)| {
        let text = tidy::tidy(line);
        ListLine { number, line: LineContent::read(&text), text }
    };
    Ok(lines().map(row).filter(|row| row.line != LineContent::Nothing).collect())
}

/// The faction that can field more of the cards than any other.
fn faction_of(fleet: &Fleet) -> Option<Faction> {
    let cards_of = |faction| fleet.cards().filter(|card| card.factions.contains(&faction)).count();
    let mut counts = Faction::ALL.map(|faction| (cards_of(faction), faction));
    counts.sort();
    let [.., (second, _), (most, faction)] = counts;
    (most > second).then_some(faction)
}

struct FleetBuilder<'a> {
    outline: &'a Outline,
    catalogue: &'a Catalogue,
    faction: Option<Faction>,
    problems: Vec<Problem>,
}

impl FleetBuilder<'_> {
    fn fleet(&mut self) -> Fleet {
        let outline = self.outline;
        let commander = self.commanders_line();
        let mut units = Vec::new();
        for ship in &outline.ships {
            let mut upgrades = Vec::new();
            for (line, item) in &ship.upgrades {
                let commands = commander.map(|commander| commander == *line);
                let found =
                    self.find(*line, &item.name, CardType::Upgrade, Some(item.cost), commands);
                upgrades.push(found.facts.upgrade(&item.name, item.cost));
            }
            let (line, hull) = &ship.hull;
            let facts = self.find(*line, &hull.name, CardType::Ship, Some(hull.cost), None).facts;
            units.push((facts.card(&hull.name, hull.cost), facts.ship(upgrades)));
        }
        for (line, item) in &outline.squadrons {
            let cost = item.cost_of_one();
            let facts = self.find(*line, &item.name, CardType::Squadron, Some(cost), None).facts;
            let unit = (facts.card(&item.name, cost), UnitKind::Squadron { ace: facts.ace });
            units.extend((0..item.copies()).map(|_| unit.clone()));
        }
        let mut objectives = Vec::new();
        for (line, (category, name)) in &outline.objectives {
            let Identification { facts, points, .. } =
                self.find(*line, name, CardType::Objective, None, None);
            objectives.push(Objective {
                name: facts.known_as.unwrap_or_else(|| name.clone()),
                category: facts.category.or(*category),
                token_value: points.unwrap_or(0),
            });
        }
        let units = labels::labelled(units);
        Fleet { name: outline.name.clone(), faction: self.faction, objectives, units }
    }

    /// Where the header's commander is equipped. Of namesakes, the commander costs most.
    fn commanders_line(&mut self) -> Option<usize> {
        let (line, name) = self.outline.commander.as_ref()?;
        let header = PrintedName::of(name).bare;
        let upgrades = || self.outline.ships.iter().flat_map(|ship| &ship.upgrades);
        let dearest = |fits: &dyn Fn(&Name) -> bool| {
            upgrades().rev().filter(|(_, item)| fits(&item.name)).max_by_key(|(_, item)| item.cost)
        };
        let found = dearest(&|it| it == name).or_else(|| {
            dearest(&|it| {
                let printed = PrintedName::of(it).bare;
                header.is_within(&printed) || printed.is_within(&header)
            })
        });
        if found.is_none() {
            let message =
                format!("the header names {name} as commander, but no ship has that card");
            self.problems.push(Problem::warning(ProblemCode::CommanderHeader, *line, message));
        }
        found.map(|(line, _)| *line)
    }

    fn find(
        &mut self,
        line: usize,
        name: &Name,
        card_type: CardType,
        cost: Option<u16>,
        commands: Option<bool>,
    ) -> Identification {
        let clues = Clues { faction: self.faction, cost, commands };
        let found = PrintedName::of(name).identify(self.catalogue, card_type, clues);
        let (code, doubt) = match &found.doubt {
            None => return found,
            Some(Doubt::Unknown) => {
                (ProblemCode::UnknownCard, format!("is no known {}", card_type.word()))
            }
            Some(Doubt::Ambiguous(cards)) => {
                (ProblemCode::AmbiguousCard, format!("could be {}", text::list(cards, "or")))
            }
        };
        let message = format!("{name} {doubt}, so it is kept as printed");
        self.problems.push(Problem::warning(code, line, message));
        found
    }
}
