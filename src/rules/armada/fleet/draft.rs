//! A list's lines put in their places: headers, ships with their upgrades, and squadrons.

use super::{
    Catalogue, Category, Faction, MAX_OBJECTIVES, MAX_UNITS, MAX_UPGRADES, Problem,
    entry::Sort,
    identify::Printed,
    line::{Item, Line, without_bullet},
    read::too_large,
};
use crate::{
    error::Refusal,
    text::{Name, fold, plain},
};

/// No squadron has cost this much. It sorts an unknown card only when nothing else does.
const SHIP_COSTS_FROM: u16 = 30;

/// Something that a list says, and the number of its line.
pub(super) type At<T> = (usize, T);

pub(super) struct Row {
    pub(super) number: usize,
    pub(super) text: String,
    pub(super) line: Line,
}

pub(super) struct Ship {
    pub(super) hull: At<Item>,
    pub(super) upgrades: Vec<At<Item>>,
    pub(super) sum: Option<At<u32>>,
}

#[derive(Default)]
pub(super) struct Draft {
    pub(super) name: Option<Name>,
    pub(super) faction: Option<Faction>,
    pub(super) commander: Option<At<Name>>,
    pub(super) objectives: Vec<At<(Option<Category>, Name)>>,
    pub(super) ships: Vec<Ship>,
    pub(super) squadrons: Vec<At<Item>>,
    pub(super) squadron_sums: Vec<At<u32>>,
    pub(super) totals: Vec<At<u32>>,
    pub(super) limit: Option<u32>,
    pub(super) problems: Vec<Problem>,
    place: Place,
    /// A title line with totals was read. Such lists print objectives without a header.
    has_bare_objectives: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Place {
    #[default]
    Between,
    /// The last ship can take more upgrades.
    InShip,
    /// Below a `Squadrons:` heading.
    InSquadrons,
}

impl Draft {
    /// `rows` holds no [`Line::Nothing`].
    pub(super) fn of(rows: &[Row], catalogue: &Catalogue) -> Result<Self, Refusal> {
        let mut draft = Self::default();
        let title = bare_title(rows, catalogue);
        for (at, row) in rows.iter().enumerate() {
            if title == Some(at) {
                draft.name = shortened(without_bullet(&row.text));
            } else if let Err(why) = draft.take(row, &rows[at + 1..], catalogue) {
                let text: String = plain(&row.text).chars().take(100).collect();
                let message = format!("cannot read \"{text}\": {why}");
                draft.problems.push(Problem::blocking(
                    "fleet/unreadable",
                    Some(row.number),
                    message,
                ));
            }
            draft.check_size()?;
        }
        Ok(draft)
    }

    fn check_size(&self) -> Result<(), Refusal> {
        let squadrons: u64 = self.squadrons.iter().map(|(_, it)| u64::from(it.copies())).sum();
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

    /// An error says why the line cannot be read.
    fn take(
        &mut self,
        row: &Row,
        below: &[Row],
        catalogue: &Catalogue,
    ) -> Result<(), &'static str> {
        let at = row.number;
        match &row.line {
            Line::Nothing | Line::About => {}
            Line::Name(_) | Line::Title { .. } if self.name.is_some() && self.has_units() => {
                return Err("a second list seems to start here");
            }
            Line::Name(name) => self.name = shortened(name),
            Line::Title { name, squadrons, total, limit } => {
                self.name = shortened(name);
                self.squadron_sums.extend(squadrons.map(|cost| (at, cost)));
                self.totals.push((at, *total));
                self.limit = Some(*limit);
                self.has_bare_objectives = true;
            }
            Line::Faction(word) if is_unset(word) || fold(word) == "sandbox" => {}
            Line::Faction(word) => {
                let choices = "the factions are Rebel, Empire, Republic and Separatist";
                let faction = Faction::from_word(word).ok_or(choices)?;
                if *self.faction.get_or_insert(faction) != faction {
                    return Err("the list has named another faction");
                }
            }
            Line::Commander(name) if is_unset(name) => {}
            Line::Commander(name) => self.commander = Some((at, named(name)?)),
            Line::Objectives(category, names) => {
                self.has_bare_objectives = false;
                let is_one = !names.contains(',')
                    || Printed::of(names).sorts(catalogue).contains(&Sort::Objective);
                for name in names.split(|c| c == ',' && !is_one).filter(|name| !is_unset(name)) {
                    self.objectives.push((at, (*category, named(name)?)));
                }
            }
            Line::Total { total, limit } => {
                self.totals.push((at, *total));
                self.limit = limit.or(self.limit);
            }
            Line::Squadrons(cost) => {
                self.squadron_sums.extend(cost.map(|cost| (at, cost)));
                self.place = Place::InSquadrons;
            }
            Line::Sum { points, of_squadrons } => {
                match self.ships.last_mut() {
                    Some(ship) if self.place == Place::InShip && !of_squadrons => {
                        ship.sum = Some((at, *points));
                    }
                    // The line of the ship that it closes has been named as unreadable.
                    _ if self.squadrons.is_empty() && !self.problems.is_empty() => {}
                    _ => self.squadron_sums.push((at, *points)),
                }
                self.place = Place::Between;
            }
            Line::Card(item) => self.take_card(at, item, below, catalogue)?,
            Line::Text => self.take_text(at, without_bullet(&row.text), catalogue)?,
        }
        Ok(())
    }

    fn take_text(
        &mut self,
        at: usize,
        text: &str,
        catalogue: &Catalogue,
    ) -> Result<(), &'static str> {
        const NOT_A_CARD: &str = "it is neither a header nor a card with its cost in brackets";
        let name = Name::typed(text).map_err(|_| NOT_A_CARD)?;
        let sorts = Printed::of(text).sorts(catalogue);
        let may_be_new_objective = sorts.is_empty()
            && self.has_bare_objectives
            && self.has_units()
            && self.objectives.len() < Category::BROUGHT.len()
            && text.split(' ').count() <= 4
            && text.chars().all(|c| c.is_alphabetic() || " -'’".contains(c));
        if sorts.contains(&Sort::Objective) || may_be_new_objective {
            self.objectives.push((at, (None, name)));
        } else if let Some(faction) = Faction::from_word(text).filter(|_| self.faction.is_none()) {
            self.faction = Some(faction);
        } else {
            return Err(if sorts.is_empty() { NOT_A_CARD } else { "its cost is missing" });
        }
        Ok(())
    }

    fn take_card(
        &mut self,
        at: usize,
        item: &Item,
        below: &[Row],
        catalogue: &Catalogue,
    ) -> Result<(), &'static str> {
        if item.copies() == 0 {
            return Err("its count is 0");
        }
        match self.sort_of(item, below, catalogue) {
            Sort::Squadron => {
                self.squadrons.push((at, item.clone()));
                if self.place == Place::InShip {
                    self.place = Place::Between;
                }
            }
            _ if item.copies() > 1 => return Err("give each ship and upgrade a line of its own"),
            Sort::Ship => {
                self.ships.push(Ship { hull: (at, item.clone()), upgrades: Vec::new(), sum: None });
                self.place = Place::InShip;
            }
            _ => {
                let ship = self.ships.last_mut().filter(|_| self.place == Place::InShip);
                ship.ok_or("this upgrade is under no ship")?.upgrades.push((at, item.clone()));
            }
        }
        Ok(())
    }

    /// Chat adds and strips bullets, so the marks and the catalogue decide together.
    fn sort_of(&self, item: &Item, below: &[Row], catalogue: &Catalogue) -> Sort {
        if item.is_ship {
            return Sort::Ship;
        }
        let sorts = Printed::of(&item.name).sorts(catalogue);
        let [ship, squadron, upgrade] =
            [Sort::Ship, Sort::Squadron, Sort::Upgrade].map(|sort| sorts.contains(&sort));
        let open = self.ships.last().filter(|_| self.place == Place::InShip);
        let is_indented = item.has_bullet && open.is_some_and(|open| !open.hull.1.has_bullet);
        let may_be_upgrade = is_indented || (upgrade && open.is_some());
        if ship && !squadron && !may_be_upgrade {
            return Sort::Ship;
        }
        if self.place == Place::InSquadrons || (item.count.is_some() && (squadron || !upgrade)) {
            return Sort::Squadron;
        }
        if let Some(open) = open {
            let had_bullets = open.upgrades.iter().any(|(_, it)| it.has_bullet);
            let is_expected = open
                .hull
                .1
                .upgrades
                .map_or_else(|| sum_follows(item, below), |printed| open.upgrades_cost() < printed);
            if is_indented
                || (upgrade && !squadron)
                || (is_expected && item.has_bullet == had_bullets)
                || (is_expected && open.upgrades.is_empty())
            {
                return Sort::Upgrade;
            }
        }
        let heads_a_ship = below.first().is_some_and(|next| match &next.line {
            Line::Card(next) => next.has_bullet && !item.has_bullet && next.count.is_none(),
            Line::Sum { of_squadrons, .. } => !of_squadrons && self.squadrons.is_empty(),
            _ => false,
        });
        let is_above_a_ship =
            below.iter().any(|row| matches!(&row.line, Line::Card(next) if next.is_ship));
        match () {
            () if ship && heads_a_ship => Sort::Ship,
            () if squadron => Sort::Squadron,
            () if upgrade && (item.has_bullet || !heads_a_ship) => Sort::Upgrade,
            () if heads_a_ship || is_above_a_ship || item.cost >= SHIP_COSTS_FROM => Sort::Ship,
            () => Sort::Squadron,
        }
    }
}

impl Ship {
    pub(super) fn upgrades_cost(&self) -> u32 {
        self.upgrades.iter().map(|(_, upgrade)| u32::from(upgrade.cost)).sum()
    }
}

impl Item {
    pub(super) fn copies(&self) -> u32 {
        self.count.unwrap_or(1)
    }
}

/// Whether a ship's sum closes the run of lines that are marked as `item` is.
fn sum_follows(item: &Item, below: &[Row]) -> bool {
    let is_alike = |row: &&Row| {
        matches!(&row.line, Line::Card(next)
            if next.has_bullet == item.has_bullet && next.count.is_none() && !next.is_ship)
    };
    let end = below.iter().find(|row| !is_alike(row));
    end.is_some_and(|row| matches!(row.line, Line::Sum { of_squadrons: false, .. }))
}

/// The row that names a fleet without a header: the last before the list proper.
fn bare_title(rows: &[Row], catalogue: &Catalogue) -> Option<usize> {
    if rows.iter().any(|row| matches!(row.line, Line::Name(_) | Line::Title { .. })) {
        return None;
    }
    let start = rows.iter().position(|row| row.line != Line::Text)?;
    let is_above_headers =
        rows.get(start + 1).is_some_and(|next| matches!(next.line, Line::About | Line::Faction(_)));
    match &rows[start].line {
        // A title such as `Second try (2)` looks like a card.
        Line::Card(item) if is_above_headers => {
            Some(start).filter(|_| !Printed::of(&item.name).sorts(catalogue).contains(&Sort::Ship))
        }
        Line::About | Line::Faction(_) => start.checked_sub(1),
        _ => (0..start).rev().find(|&at| {
            let text = &rows[at].text;
            Printed::of(text).sorts(catalogue).is_empty() && Faction::from_word(text).is_none()
        }),
    }
}

fn is_unset(value: &str) -> bool {
    let unset = ["", "none", "null", "undefined", "na", "noobjective", "nocommander"];
    unset.contains(&&*fold(&value.replace(['[', ']', '(', ')', '/'], "")))
}

fn named(text: &str) -> Result<Name, &'static str> {
    Name::typed(text).map_err(|_| "a name is too long, or holds a control character")
}

/// A fleet's name is only shown, so an odd one is mended.
fn shortened(name: &str) -> Option<Name> {
    Name::typed(&plain(name).chars().take(100).collect::<String>()).ok()
}
