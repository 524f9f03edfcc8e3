//! A list's arithmetic: what one copy of a squadron costs, and whether the printed sums hold.

use super::{
    Catalogue, Problem, ProblemCode,
    entry::CardType,
    identify::{Clues, PrintedName},
    line::CardLine,
    outline::Outline,
};

impl CardLine {
    fn line_cost(&self) -> u32 {
        u32::from(self.cost) * if self.is_each { self.copies() } else { 1 }
    }

    pub(super) fn cost_of_one(&self) -> u16 {
        let copies = u16::try_from(self.copies()).unwrap_or(u16::MAX).max(1);
        if self.is_each { self.cost } else { self.cost / copies }
    }
}

impl Outline {
    fn ships_cost(&self) -> u32 {
        self.ships.iter().map(|ship| u32::from(ship.hull.1.cost) + ship.upgrades_cost()).sum()
    }

    fn squadrons_cost(&self) -> u32 {
        self.squadrons.iter().map(|(_, card)| card.line_cost()).sum()
    }

    /// Decides whether the `n` of `2 name (n)` is the cost of one or of both. A list typed by hand
    /// may follow no builder, so the catalogue decides if that makes wrong sums right.
    pub(super) fn settle_squadron_costs(&mut self, catalogue: &Catalogue) {
        let ships = self.ships_cost();
        let by_total = self.totals.first().map(|(_, total)| total.saturating_sub(ships));
        let printed = self.squadron_sums.first().map(|(_, sum)| *sum).or(by_total);
        if printed == Some(self.squadrons_cost()) {
            return;
        }
        let as_marked = self.squadrons.clone();
        let clues = Clues { faction: self.faction, ..Clues::default() };
        for (_, card) in self.squadrons.iter_mut().filter(|(_, card)| card.times.is_none()) {
            let known =
                PrintedName::of(&card.name).identify(catalogue, CardType::Squadron, clues).points;
            if known == Some(card.cost) {
                card.is_each = true;
            } else if known.map(|each| u32::from(each) * card.copies()) == Some(card.cost.into()) {
                card.is_each = false;
            }
        }
        if printed.is_some_and(|printed| printed != self.squadrons_cost()) {
            self.squadrons = as_marked;
        }
    }

    pub(super) fn wrong_sums(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut report =
            |line, message| problems.push(Problem::blocking(ProblemCode::WrongSum, line, message));
        let mut check = |line, what: &str, printed: Option<u32>, sum: u32| {
            if let Some(printed) = printed.filter(|&printed| printed != sum) {
                report(line, format!("the list gives {printed} for {what}, but the sum is {sum}"));
            }
        };
        for ship in &self.ships {
            let (line, hull) = &ship.hull;
            let name = &hull.name;
            let upgrades = ship.upgrades_cost();
            let cost = u32::from(hull.cost) + upgrades;
            check(*line, &format!("the upgrades of {name}"), hull.upgrades, upgrades);
            check(*line, name, hull.total, cost);
            if let Some((line, sum)) = ship.sum {
                check(line, name, Some(sum), cost);
            }
        }
        for (line, card) in &self.squadrons {
            check(*line, &card.name, card.total, card.line_cost());
        }
        for &(line, sum) in &self.squadron_sums {
            check(line, "the squadrons", Some(sum), self.squadrons_cost());
        }
        for &(line, total) in &self.totals {
            check(line, "the fleet", Some(total), self.ships_cost() + self.squadrons_cost());
        }
        for (line, card) in &self.squadrons {
            let name = &card.name;
            let copies = card.copies();
            let cost = card.line_cost();
            if let Some(times) = card.times.filter(|&times| times != copies) {
                report(*line, format!("the list has {copies} of {name}, but pays for {times}"));
            } else if !cost.is_multiple_of(copies) {
                report(*line, format!("{cost} points do not divide among {copies} of {name}"));
            }
        }
        problems
    }
}
