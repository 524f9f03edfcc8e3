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
        self.squadrons.iter().map(|(_, item)| item.line_cost()).sum()
    }

    /// A list typed by hand may follow no builder in what `2 name (n)` means. The catalogue's costs
    /// overrule the marks only if the printed sums then hold, and did not before.
    pub(super) fn settle_squadron_costs(&mut self, catalogue: &Catalogue) {
        let ships = self.ships_cost();
        let by_total = self.totals.first().map(|(_, total)| total.saturating_sub(ships));
        let printed = self.squadron_sums.first().map(|(_, sum)| *sum).or(by_total);
        if printed == Some(self.squadrons_cost()) {
            return;
        }
        let as_marked = self.squadrons.clone();
        let clues = Clues { faction: self.faction, ..Clues::default() };
        for (_, item) in self.squadrons.iter_mut().filter(|(_, item)| item.times.is_none()) {
            let known =
                PrintedName::of(&item.name).identify(catalogue, CardType::Squadron, clues).points;
            if known == Some(item.cost) {
                item.is_each = true;
            } else if known.map(|one| u32::from(one) * item.copies()) == Some(item.cost.into()) {
                item.is_each = false;
            }
        }
        if printed.is_some_and(|printed| printed != self.squadrons_cost()) {
            self.squadrons = as_marked;
        }
    }

    pub(super) fn wrong_sums(&self) -> Vec<Problem> {
        let mut wrong: Vec<(usize, String)> = Vec::new();
        let mut check = |line, what: &str, printed: Option<u32>, sum: u32| {
            if let Some(printed) = printed.filter(|&printed| printed != sum) {
                wrong.push((
                    line,
                    format!("the list gives {printed} for {what}, but the sum is {sum}"),
                ));
            }
        };
        for ship in &self.ships {
            let (line, hull) = &ship.hull;
            let (upgrades, name) = (ship.upgrades_cost(), &hull.name);
            let cost = u32::from(hull.cost) + upgrades;
            check(*line, &format!("the upgrades of {name}"), hull.upgrades, upgrades);
            check(*line, name, hull.total, cost);
            if let Some((line, sum)) = ship.sum {
                check(line, name, Some(sum), cost);
            }
        }
        for (line, item) in &self.squadrons {
            check(*line, &item.name, item.total, item.line_cost());
        }
        for &(line, sum) in &self.squadron_sums {
            check(line, "the squadrons", Some(sum), self.squadrons_cost());
        }
        for &(line, total) in &self.totals {
            check(line, "the fleet", Some(total), self.ships_cost() + self.squadrons_cost());
        }
        for (line, item) in &self.squadrons {
            let (name, copies, cost) = (&item.name, item.copies(), item.line_cost());
            if let Some(times) = item.times.filter(|&times| times != copies) {
                wrong.push((
                    *line,
                    format!("the list has {copies} of {name}, but pays for {times}"),
                ));
            } else if !cost.is_multiple_of(copies) {
                wrong
                    .push((*line, format!("{cost} points do not divide among {copies} of {name}")));
            }
        }
        let problem = |(line, message)| Problem::blocking(ProblemCode::WrongSum, line, message);
        wrong.into_iter().map(problem).collect()
    }
}
