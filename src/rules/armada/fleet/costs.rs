//! A fleet's printed costs against the catalogue's, which change from time to time.

use super::{
    Card, Catalogue, Fleet, Limits, Problem, ProblemCode, Unit,
    entry::{CardType, CatalogueEntry},
    identify::PrintedName,
};
use crate::text::{self, Name};

impl Catalogue {
    /// Lists the printed costs that differ from the catalogue's, such as "Mon Mothma 30 (now 27)".
    pub(crate) fn cost_changes(&self, fleet: &Fleet) -> Vec<String> {
        let mut changes = Vec::new();
        for (card, costs) in fleet.units.iter().flat_map(|unit| self.changed_cards(unit)) {
            let change =
                format!("{} {} (now {})", card.identity(), card.cost, text::list(costs, "or"));
            if !changes.contains(&change) {
                changes.push(change);
            }
        }
        changes
    }

    /// Warns of each limit on points that the fleet keeps as printed, but not at today's costs.
    pub(crate) fn over_at_current_costs(&self, fleet: &Fleet, limits: &Limits) -> Vec<Problem> {
        let check = |what: &str, units: Vec<&Unit>, limit: Option<u32>| {
            let printed: u32 = units.iter().map(|unit| unit.cost()).sum();
            let now: u32 = units.iter().map(|unit| self.current_cost(unit)).sum();
            let limit = limit.filter(|&limit| printed <= limit && now > limit)?;
            let message = format!(
                "at today's costs {what} {now} points, and the limit is {limit}: {}",
                text::list(self.cost_changes(fleet), "and")
            );
            Some(Problem::of_fleet(ProblemCode::CurrentCosts, message, false))
        };
        let points = Some(limits.points).filter(|&points| points > 0);
        let whole = check("the fleet comes to", fleet.units.iter().collect(), points);
        let squadrons =
            check("the squadrons come to", fleet.squadrons().collect(), limits.squadron_points());
        whole.into_iter().chain(squadrons).collect()
    }

    /// What a unit costs today. A card that could be one of several counts as the cheapest.
    fn current_cost(&self, unit: &Unit) -> u32 {
        self.changed_cards(unit).into_iter().fold(unit.cost(), |cost, (card, costs)| {
            cost + u32::from(costs[0]) - u32::from(card.cost)
        })
    }

    /// The unit's cards whose printed cost is not the catalogue's, each with the costs that it could have.
    fn changed_cards<'a>(&self, unit: &'a Unit) -> Vec<(&'a Card, Vec<u16>)> {
        let card_type = if unit.is_ship() { CardType::Ship } else { CardType::Squadron };
        let upgrades = unit
            .upgrades()
            .iter()
            .map(|upgrade| (&upgrade.card, CardType::Upgrade, upgrade.slot.as_ref()));
        let cards = [(&unit.card, card_type, None)].into_iter().chain(upgrades);
        let priced =
            cards.map(|(card, card_type, slot)| (card, self.current_costs(card, card_type, slot)));
        priced.filter(|(card, costs)| !costs.is_empty() && !costs.contains(&card.cost)).collect()
    }

    /// The card's cost in the catalogue. If it could be one of several namesakes, the lowest is first.
    fn current_costs(&self, card: &Card, card_type: CardType, slot: Option<&Name>) -> Vec<u16> {
        let is_the_card = |entry: &&CatalogueEntry| {
            entry.card_type == card_type
                && card.known_as.as_ref() == Some(&entry.name)
                && slot.is_none_or(|slot| entry.facts.slot.as_ref() == Some(slot))
                && (card.factions.is_empty()
                    || card.factions.iter().any(|&faction| entry.serves(faction)))
        };
        let mut found: Vec<&CatalogueEntry> = self.entries.iter().filter(is_the_card).collect();
        PrintedName::of(&card.name).keep_its_chassis(&mut found);
        let costs: Option<Vec<u16>> = found.iter().map(|entry| entry.points).collect();
        let mut costs = costs.unwrap_or_default();
        costs.sort_unstable();
        costs.dedup();
        costs
    }
}
