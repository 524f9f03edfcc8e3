//! A list's lines put in their places: headers, ships with their upgrades, and squadrons.

use super::{
    Catalogue, Category, Faction, MAX_OBJECTIVES, MAX_UNITS, MAX_UPGRADES, Problem, ProblemCode,
    chat,
    entry::CardType,
    identify::PrintedName,
    line::{CardLine, LineContent, without_bullet},
    read::too_large,
};
use crate::{
    error::Refusal,
    text::{Name, fold, plain},
};

/// The cost from which an unknown card is taken for a ship, if nothing else shows its type.
const SHIP_COSTS_FROM: u16 = 30;

/// Something that a list says, and the number of its line.
pub(super) type OnLine<T> = (usize, T);

/// One line of a list, tidied and read.
pub(super) struct ListLine {
    pub(super) number: usize,
    pub(super) text: String,
    pub(super) content: LineContent,
}

/// The lines of one ship.
pub(super) struct ShipLines {
    pub(super) hull: OnLine<CardLine>,
    pub(super) upgrades: Vec<OnLine<CardLine>>,
    pub(super) sum: Option<OnLine<u32>>,
}

/// The structure of a list, before its cards are looked up.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) name: Option<Name>,
    pub(super) faction: Option<Faction>,
    pub(super) commander: Option<OnLine<Name>>,
    pub(super) objectives: Vec<OnLine<(Option<Category>, Name)>>,
    pub(super) ships: Vec<ShipLines>,
    pub(super) squadrons: Vec<OnLine<CardLine>>,
    pub(super) squadron_sums: Vec<OnLine<u32>>,
    pub(super) totals: Vec<OnLine<u32>>,
    pub(super) limit: Option<u32>,
    pub(super) problems: Vec<Problem>,
    part: ListPart,
    /// Whether a title with totals was read. Such lists print objectives without a header.
    has_bare_objectives: bool,
}

/// The part of the list that is being read.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum ListPart {
    #[default]
    Between,
    /// The last ship can take more upgrades.
    InShip,
    /// Below a `Squadrons:` heading.
    InSquadrons,
}

impl Outline {
    /// Arranges `lines`, which hold no [`LineContent::Nothing`].
    pub(super) fn of(lines: &[ListLine], catalogue: &Catalogue) -> Result<Self, Refusal> {
        let mut outline = Self::default();
        let list = chat::list_range(lines, catalogue);
        let title = bare_title(lines, list.start, catalogue);
        let has_total = lines.iter().any(|line| {
            matches!(line.content, LineContent::Total { .. } | LineContent::Title { .. })
        });
        for (index, line) in lines.iter().enumerate() {
            let text = || String::from_iter(plain(&line.text).chars().take(100));
            if title == Some(index) {
                outline.name = to_fleet_name(without_bullet(&line.text));
            } else if !list.contains(&index) && !outline.may_be_new_objective(&line.text) {
                // With a printed total, a card that was left out here would make the sum wrong.
                let message = format!("\"{}\" is left out, as it is no part of a list", text());
                outline.problems.extend(
                    (!has_total && chat::could_be_card(lines, index, &list))
                        .then(|| Problem::warning(ProblemCode::IgnoredText, line.number, message)),
                );
            } else if let Err(why) = outline.add_line(line, &lines[index + 1..], catalogue) {
                let message = format!("cannot read \"{}\": {why}", text());
                let problem = Problem::blocking(ProblemCode::Unreadable, line.number, message);
                outline.problems.push(problem);
            }
            outline.check_size()?;
        }
        Ok(outline)
    }

    fn check_size(&self) -> Result<(), Refusal> {
        let squadrons: u64 = self.squadrons.iter().map(|(_, card)| u64::from(card.copies())).sum();
        if squadrons + self.ships.len() as u64 > MAX_UNITS as u64 {
            Err(too_large(MAX_UNITS, "ships and squadrons"))
        } else if self.ships.last().is_some_and(|ship| ship.upgrades.len() > MAX_UPGRADES) {
            Err(too_large(MAX_UPGRADES, "upgrades on one ship"))
        } else if self.objectives.len() > MAX_OBJECTIVES {
            Err(too_large(MAX_OBJECTIVES, "objectives"))
        } else {
            Ok(())
        }
    }

    fn has_units(&self) -> bool {
        !self.ships.is_empty() || !self.squadrons.is_empty()
    }

    /// Puts a line in its place. An error says why it cannot be read.
    fn add_line(
        &mut self,
        line: &ListLine,
        below: &[ListLine],
        catalogue: &Catalogue,
    ) -> Result<(), &'static str> {
        let number = line.number;
        match &line.content {
            LineContent::Nothing | LineContent::About => {}
            LineContent::Limit(limit) => self.limit = self.limit.or(Some(*limit)),
            LineContent::Name(_) | LineContent::Title { .. }
                if self.name.is_some() && self.has_units() =>
            {
                return Err("a second list seems to start here");
            }
            LineContent::Name(name) => self.name = to_fleet_name(name),
            LineContent::Title { name, squadrons, total, limit } => {
                self.name = to_fleet_name(name);
                self.squadron_sums.extend(squadrons.map(|cost| (number, cost)));
                self.totals.push((number, *total));
                self.limit = Some(*limit);
                self.has_bare_objectives = true;
            }
            LineContent::Faction(word) if is_unset(word) || fold(word) == "sandbox" => {}
            LineContent::Faction(word) => {
                let choices = "the factions are Rebel, Empire, Republic and Separatist";
                let faction = Faction::from_word(word).ok_or(choices)?;
                if *self.faction.get_or_insert(faction) != faction {
                    return Err("the list has named another faction");
                }
            }
            LineContent::Commander(name) if is_unset(name) => {}
            LineContent::Commander(name) => self.commander = Some((number, to_name(name)?)),
            LineContent::Objectives(category, names) => {
                self.has_bare_objectives = false;
                let is_one = !names.contains(',')
                    || PrintedName::of(names).card_types(catalogue).contains(&CardType::Objective);
                for name in names.split(|c| c == ',' && !is_one).filter(|name| !is_unset(name)) {
                    self.objectives.push((number, (*category, to_name(name)?)));
                }
            }
            LineContent::Total { total, limit } => {
                self.totals.push((number, *total));
                self.limit = limit.or(self.limit);
            }
            LineContent::Squadrons(cost) => {
                self.squadron_sums.extend(cost.map(|cost| (number, cost)));
                self.part = ListPart::InSquadrons;
            }
            LineContent::Sum { points, of_squadrons } => {
                match self.ships.last_mut() {
                    Some(ship) if self.part == ListPart::InShip && !of_squadrons => {
                        ship.sum = Some((number, *points));
                    }
                    // The line of the ship that it closes has been named as unreadable.
                    _ if self.squadrons.is_empty()
                        && self.problems.iter().any(|problem| problem.blocks) => {}
                    _ => self.squadron_sums.push((number, *points)),
                }
                self.part = ListPart::Between;
            }
            LineContent::Card(card) => self.add_card(number, card, below, catalogue)?,
            LineContent::Text => self.add_text(number, without_bullet(&line.text), catalogue)?,
        }
        Ok(())
    }

    /// Whether a line that names no known card could be an objective that the catalogue lacks.
    fn may_be_new_objective(&self, text: &str) -> bool {
        let text = without_bullet(text);
        self.has_bare_objectives
            && self.has_units()
            && self.objectives.len() < Category::BROUGHT.len()
            && text.split(' ').count() <= 4
            && text.chars().all(|c| c.is_alphabetic() || " -'’".contains(c))
    }

    fn add_text(
        &mut self,
        number: usize,
        text: &str,
        catalogue: &Catalogue,
    ) -> Result<(), &'static str> {
        const NOT_A_CARD: &str = "it is neither a header nor a card with its cost in brackets";
        let name = Name::typed(text).map_err(|_| NOT_A_CARD)?;
        let card_types = PrintedName::of(text).card_types(catalogue);
        if card_types.contains(&CardType::Objective)
            || (card_types.is_empty() && self.may_be_new_objective(text))
        {
            self.objectives.push((number, (None, name)));
        } else if let Some(faction) = Faction::from_word(text).filter(|_| self.faction.is_none()) {
            self.faction = Some(faction);
        } else {
            return Err(if card_types.is_empty() { NOT_A_CARD } else { "its cost is missing" });
        }
        Ok(())
    }

    fn add_card(
        &mut self,
        number: usize,
        card: &CardLine,
        below: &[ListLine],
        catalogue: &Catalogue,
    ) -> Result<(), &'static str> {
        if card.copies() == 0 {
            return Err("its count is 0");
        }
        match self.card_type_of(card, below, catalogue) {
            CardType::Squadron => {
                self.squadrons.push((number, card.clone()));
                if self.part == ListPart::InShip {
                    self.part = ListPart::Between;
                }
            }
            _ if card.copies() > 1 => return Err("give each ship and upgrade a line of its own"),
            CardType::Ship => {
                let hull = (number, card.clone());
                self.ships.push(ShipLines { hull, upgrades: Vec::new(), sum: None });
                self.part = ListPart::InShip;
            }
            _ => {
                let ship = self.ships.last_mut().filter(|_| self.part == ListPart::InShip);
                ship.ok_or("this upgrade is under no ship")?.upgrades.push((number, card.clone()));
            }
        }
        Ok(())
    }

    /// Guesses a card's type. Chat adds and strips bullets, so the catalogue has a say too.
    fn card_type_of(&self, card: &CardLine, below: &[ListLine], catalogue: &Catalogue) -> CardType {
        if card.is_ship {
            return CardType::Ship;
        }
        let card_types = PrintedName::of(&card.name).card_types(catalogue);
        let [ship, squadron, upgrade] = [CardType::Ship, CardType::Squadron, CardType::Upgrade]
            .map(|card_type| card_types.contains(&card_type));
        let open_ship = self.ships.last().filter(|_| self.part == ListPart::InShip);
        let is_indented = card.has_bullet && open_ship.is_some_and(|ship| !ship.hull.1.has_bullet);
        let may_be_upgrade = is_indented || (upgrade && open_ship.is_some());
        if ship && !squadron && !may_be_upgrade {
            return CardType::Ship;
        }
        if self.part == ListPart::InSquadrons || (card.count.is_some() && (squadron || !upgrade)) {
            return CardType::Squadron;
        }
        if let Some(open_ship) = open_ship {
            let had_bullets = open_ship.upgrades.iter().any(|(_, upgrade)| upgrade.has_bullet);
            let is_expected = match open_ship.hull.1.upgrades {
                Some(printed) => open_ship.upgrades_cost() < printed,
                None => sum_follows(card, below),
            };
            if is_indented
                || (upgrade && !squadron)
                || (is_expected && card.has_bullet == had_bullets)
                || (is_expected && open_ship.upgrades.is_empty())
            {
                return CardType::Upgrade;
            }
        }
        let heads_a_ship = below.first().is_some_and(|next| match &next.content {
            LineContent::Card(next) => next.has_bullet && !card.has_bullet && next.count.is_none(),
            LineContent::Sum { of_squadrons, .. } => !of_squadrons && self.squadrons.is_empty(),
            _ => false,
        });
        let is_above_a_ship = below
            .iter()
            .any(|line| matches!(&line.content, LineContent::Card(next) if next.is_ship));
        match () {
            () if ship && heads_a_ship => CardType::Ship,
            () if squadron => CardType::Squadron,
            () if upgrade && (card.has_bullet || !heads_a_ship) => CardType::Upgrade,
            () if heads_a_ship || is_above_a_ship || card.cost >= SHIP_COSTS_FROM => CardType::Ship,
            () => CardType::Squadron,
        }
    }
}

impl ShipLines {
    pub(super) fn upgrades_cost(&self) -> u32 {
        self.upgrades.iter().map(|(_, upgrade)| u32::from(upgrade.cost)).sum()
    }
}

impl CardLine {
    pub(super) fn copies(&self) -> u32 {
        self.count.unwrap_or(1)
    }
}

/// Whether a ship's sum closes the run of lines that are marked as `card` is.
fn sum_follows(card: &CardLine, below: &[ListLine]) -> bool {
    let is_alike = |line: &&ListLine| {
        matches!(&line.content, LineContent::Card(next)
            if next.has_bullet == card.has_bullet && next.count.is_none() && !next.is_ship)
    };
    let end = below.iter().find(|line| !is_alike(line));
    end.is_some_and(|line| matches!(line.content, LineContent::Sum { of_squadrons: false, .. }))
}

/// The index of the line that names a fleet without a header. It is the last before the list
/// proper.
fn bare_title(lines: &[ListLine], list_start: usize, catalogue: &Catalogue) -> Option<usize> {
    if lines
        .iter()
        .any(|line| matches!(line.content, LineContent::Name(_) | LineContent::Title { .. }))
    {
        return None;
    }
    // Above the headers, a title such as `Second try (2)` may look like a card.
    if lines.get(list_start)?.content.is_heading() {
        return list_start.checked_sub(1);
    }
    let start = lines.iter().position(|line| line.content != LineContent::Text)?;
    let is_above_headers = lines.get(start + 1).is_some_and(|next| next.content.is_heading());
    match &lines[start].content {
        LineContent::Card(card) if is_above_headers => Some(start).filter(|_| {
            !PrintedName::of(&card.name).card_types(catalogue).contains(&CardType::Ship)
        }),
        content if content.is_heading() => start.checked_sub(1),
        _ => (0..start).rev().find(|&index| {
            let text = &lines[index].text;
            PrintedName::of(text).card_types(catalogue).is_empty()
                && Faction::from_word(text).is_none()
        }),
    }
}

fn is_unset(value: &str) -> bool {
    let unset = ["", "none", "null", "undefined", "na", "noobjective", "nocommander"];
    unset.contains(&&*fold(&value.replace(['[', ']', '(', ')', '/'], "")))
}

fn to_name(text: &str) -> Result<Name, &'static str> {
    Name::typed(text).map_err(|_| "a name is too long, or holds a control character")
}

/// Makes a fleet's name. It is only ever shown, so a long or odd one is mended and not refused.
fn to_fleet_name(name: &str) -> Option<Name> {
    Name::typed(&plain(name).chars().take(100).collect::<String>()).ok()
}
