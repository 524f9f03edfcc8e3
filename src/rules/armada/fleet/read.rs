//! From a builder's text to a fleet. No format is detected: each line is read by its own marks.

use super::{
    Catalogue, Faction, Fleet, Objective, Problem, ProblemCode, UnitKind,
    entry::CardType,
    identify::{Clues, Identification, PrintedName, Uncertainty},
    labels,
    line::LineContent,
    numbered,
    outline::{ListLine, Outline},
    tidy,
};
use crate::{
    error::{Refusal, hint},
    text::{self, Name},
};

const MAX_BYTES: usize = 1 << 20;
/// The most lines in a list, not counting empty ones.
const MAX_LINES: usize = 2000;

/// What reading a list gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ParsedList {
    pub(crate) fleet: Fleet,
    /// The problems of the text, in the order of their lines. They are not those of the fleet.
    pub(crate) problems: Vec<Problem>,
    /// The points limit that the builder printed.
    pub(crate) printed_limit: Option<u32>,
}

pub(crate) fn read(text: &str, catalogue: &Catalogue) -> Result<ParsedList, Refusal> {
    let mut outline = Outline::of(&numbered::unfold(lines(text)?, catalogue), catalogue)?;
    if outline.ships.is_empty() && outline.squadrons.is_empty() {
        return Err(Refusal::new(
            "fleet/no-list",
            "there is no fleet list here: no line is a ship or squadron with its cost",
            hint!["use the builder's text export, with lines such as `CR90 Corvette A (44)`"]
                .on_page(
                    "use the builder's text export, with lines such as “CR90 Corvette A (44)”",
                ),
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

pub(super) fn too_large(limit: usize, things: &str) -> Refusal {
    let message = format!("the list has more than {limit} {things}");
    Refusal::new("fleet/too-large", message, "give one fleet's list, and nothing else")
}

fn lines(text: &str) -> Result<Vec<ListLine>, Refusal> {
    if text.len() > MAX_BYTES {
        return Err(too_large(MAX_BYTES, "bytes"));
    }
    let lines = || (1..).zip(tidy::lines(text)).filter(|(_, line)| !line.trim().is_empty());
    if lines().nth(MAX_LINES).is_some() {
        return Err(too_large(MAX_LINES, "lines"));
    }
    let line = |(number, line)| {
        let text = tidy::tidy(line);
        ListLine { number, content: LineContent::read(&text), text }
    };
    Ok(lines().map(line).filter(|line| line.content != LineContent::Nothing).collect())
}

/// The faction that can field more of the cards than any other.
fn faction_of(fleet: &Fleet) -> Option<Faction> {
    let cards_of = |faction| fleet.cards().filter(|card| card.factions.contains(&faction)).count();
    let mut counts = Faction::ALL.map(|faction| (cards_of(faction), faction));
    counts.sort();
    let [.., (second, _), (most, faction)] = counts;
    (most > second).then_some(faction)
}

/// Makes a fleet from an outline, by looking up each of its cards.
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
            for (line, card) in &ship.upgrades {
                let is_commander = commander.map(|commander| commander == *line);
                let found = self.identify(
                    *line,
                    &card.name,
                    CardType::Upgrade,
                    Some(card.cost),
                    is_commander,
                );
                upgrades.push(found.facts.upgrade(&card.name, card.cost));
            }
            let (line, hull) = &ship.hull;
            let facts =
                self.identify(*line, &hull.name, CardType::Ship, Some(hull.cost), None).facts;
            units.push((facts.card(&hull.name, hull.cost), facts.ship(upgrades)));
        }
        for (line, card) in &outline.squadrons {
            let cost = card.cost_of_one();
            let facts =
                self.identify(*line, &card.name, CardType::Squadron, Some(cost), None).facts;
            let unit = (facts.card(&card.name, cost), UnitKind::Squadron { ace: facts.ace });
            units.extend((0..card.copies()).map(|_| unit.clone()));
        }
        let mut objectives = Vec::new();
        for (line, (category, name)) in &outline.objectives {
            let Identification { facts, points, .. } =
                self.identify(*line, name, CardType::Objective, None, None);
            objectives.push(Objective {
                name: facts.known_as.unwrap_or_else(|| name.clone()),
                category: facts.category.or(*category),
                token_value: points.unwrap_or(0),
            });
        }
        let units = labels::labelled(units);
        Fleet { name: outline.name.clone(), faction: self.faction, objectives, units }
    }

    /// The line of the upgrade that the header names as commander. Of namesakes it is the
    /// costliest.
    fn commanders_line(&mut self) -> Option<usize> {
        let (line, name) = self.outline.commander.as_ref()?;
        let header = PrintedName::of(name).bare;
        let upgrades = || self.outline.ships.iter().flat_map(|ship| &ship.upgrades);
        let costliest = |fits: &dyn Fn(&Name) -> bool| {
            upgrades().rev().filter(|(_, card)| fits(&card.name)).max_by_key(|(_, card)| card.cost)
        };
        let found = costliest(&|card| card == name).or_else(|| {
            costliest(&|card| {
                let printed = PrintedName::of(card).bare;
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

    /// Looks up a card, and notes a problem if that is uncertain.
    fn identify(
        &mut self,
        line: usize,
        name: &Name,
        card_type: CardType,
        cost: Option<u16>,
        is_commander: Option<bool>,
    ) -> Identification {
        let clues = Clues { faction: self.faction, cost, is_commander };
        let found = PrintedName::of(name).identify(self.catalogue, card_type, clues);
        let (code, uncertainty) = match &found.uncertainty {
            None => return found,
            Some(Uncertainty::Unknown) => {
                (ProblemCode::UnknownCard, format!("is no known {}", card_type.word()))
            }
            Some(Uncertainty::Ambiguous(cards)) => {
                (ProblemCode::AmbiguousCard, format!("could be {}", text::list(cards, "or")))
            }
        };
        let message = format!("{name} {uncertainty}, so it is kept as printed");
        self.problems.push(Problem::warning(code, line, message));
        found
    }
}
