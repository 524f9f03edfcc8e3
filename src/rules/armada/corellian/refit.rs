//! Repairs and purchases: what a fleet may buy, and the bill.

use std::sync::Arc;

use super::{
    Transition,
    action::Management,
    new_list::ListChanges,
    resources::{self, ResourceEntry},
    state::CampaignFleet,
};
use crate::{
    error::Refusal,
    rules::armada::{
        fleet::{Card, Unit, UnitKind, Upgrade},
        game::FleetId,
        refuse,
    },
    text::{self, Name},
};

fn cost(cards: &[Card]) -> u32 {
    cards.iter().map(|card| u32::from(card.cost)).sum()
}

impl Transition<'_> {
    pub(super) fn refit(&mut self, management: &Management) -> Result<(), Refusal> {
        let id = management.fleet;
        let before = self.force(id)?.clone();
        let mut force = before.clone();
        let mut changes = match &management.list {
            Some(entry) => self.follow_list(id, &mut force, entry, management.scrap)?,
            None => ListChanges::default(),
        };
        for name in &management.discard {
            let Some(at) = force
                .stored
                .iter()
                .position(|upgrade| upgrade.card.identity() == name && !upgrade.is("commander"))
            else {
                let stored =
                    text::list(force.stored.iter().map(|upgrade| &upgrade.card.name), "and");
                return refuse(
                    "corellian/not-stored",
                    format!("{name} is not a stored upgrade that can be discarded"),
                    format!("stored: {stored}"),
                );
            };
            changes.scrapped.push(force.stored.remove(at).card);
        }
        if let Some(label) = &management.flagship {
            self.move_commander(&mut force, label)?;
        }
        self.check_purchases(id, &before, &force, &changes)?;
        if force.fleet != before.fleet
            || !changes.scrapped.is_empty()
            || !management.repair.is_empty()
        {
            self.this_turn.refitting.insert(id);
        }
        self.fleets.insert(id, force);
        self.settle_bill(id, &changes, &management.repair)
    }

    fn move_commander(&self, force: &mut CampaignFleet, label: &Name) -> Result<(), Refusal> {
        let can_carry = |unit: &Unit| matches!(unit.kind, UnitKind::Ship { flotilla, .. } if !flotilla || self.settings.limits.flotilla_commander);
        let units = &mut Arc::make_mut(&mut force.fleet).units;
        let Some(at) = units.iter().position(|unit| unit.label == *label && can_carry(unit)) else {
            let hint = format!(
                "choose {}",
                text::list(
                    units.iter().filter(|unit| can_carry(unit)).map(|unit| &unit.label),
                    "or"
                )
            );
            return refuse(
                "corellian/no-flagship",
                format!("{label} cannot carry the commander"),
                hint,
            );
        };
        let mut commanders: Vec<Upgrade> =
            force.stored.extract_if(.., |upgrade| upgrade.is("commander")).collect();
        commanders.extend(
            units.iter_mut().flat_map(|unit| unit.take_upgrades(|upgrade| upgrade.is("commander"))),
        );
        commanders.into_iter().for_each(|commander| units[at].add_upgrade(commander));
        Ok(())
    }

    fn check_purchases(
        &self,
        id: FleetId,
        before: &CampaignFleet,
        force: &CampaignFleet,
        changes: &ListChanges,
    ) -> Result<(), Refusal> {
        let names = || changes.bought.iter().flat_map(|card| &card.unique);
        self.check_names_are_free(id, force.team, names())?;
        if let Some(name) = names().find(|name| {
            self.settings.limits.unique_names && before.unique_names().any(|had| had == *name)
        }) {
            return refuse(
                "corellian/name-taken",
                format!("this fleet has had the unique name {name} on another card"),
                "choose another card",
            );
        }
        let (value, most) = (force.value(), self.settings.figures.fleet_value);
        if !changes.bought.is_empty() && value > most {
            let message = format!(
                "the fleet would be worth {value}, stored upgrades included, and the limit is {most}"
            );
            return refuse(
                "corellian/fleet-value",
                message,
                "buy less, or give up a stored upgrade with --discard CARD",
            );
        }
        let squadrons: u32 =
            force.fleet.units.iter().filter(|unit| !unit.is_ship()).map(Unit::cost).sum();
        match self.settings.limits.squadron_divisor {
            divisor @ 1.. if changes.buys_squadrons && squadrons > value.div_ceil(divisor) => {
                refuse(
                    "corellian/squadron-share",
                    format!(
                        "the squadrons would cost {squadrons}, and a fleet worth {value} may buy up to {}",
                        value.div_ceil(divisor)
                    ),
                    "buy ships or upgrades first; the squadrons that it has may stay",
                )
            }
            _ => Ok(()),
        }
    }

    pub(super) fn scar_cost(&self, fleet: FleetId, label: &Name) -> Result<u32, Refusal> {
        self.unit(fleet, label).map(|unit| self.settings.scar_cost(unit))
    }

    /// Scars take refit points first, then resources.
    fn settle_bill(
        &mut self,
        id: FleetId,
        changes: &ListChanges,
        repair: &[Name],
    ) -> Result<(), Refusal> {
        let mut repairs = 0;
        for label in repair {
            repairs += self.scar_cost(id, label)?;
            if !self.force_mut(id)?.scarred.remove(label) {
                let hint = format!("scarred: {}", text::list(&self.force(id)?.scarred, "and"));
                return refuse("corellian/not-scarred", format!("{label} is not scarred"), hint);
            }
        }
        let (refund, event) = (
            i64::from(cost(&changes.scrapped)) * i64::from(self.settings.figures.refund_percent)
                / 100,
            self.context.event,
        );
        let force = self.force_mut(id)?;
        force.resource_entries.extend((refund > 0).then_some(ResourceEntry::Gain(refund)));
        let (team, points) = (force.team, force.refit_points);
        let (bill, resources) = (
            repairs + cost(&changes.bought),
            repairs.saturating_sub(points) + cost(&changes.bought),
        );
        self.check_can_pay(
            id,
            resources,
            || format!("the refit costs {bill}, of which {repairs} for scars"),
            points,
        )?;
        let force = self.force_mut(id)?;
        force.refit_points = points.saturating_sub(repairs);
        force
            .resource_entries
            .extend((resources > 0).then_some(ResourceEntry::Spent { resources, event }));

        let name = self.name(id);
        let priced = |cards: &[Card]| {
            text::list(cards.iter().map(|card| format!("{} ({})", card.name, card.cost)), "and")
        };
        for (verb, what) in [
            ("repairs", text::list(repair, "and")),
            ("buys", priced(&changes.bought)),
            ("scraps", priced(&changes.scrapped)),
        ] {
            self.news.extend((what != "none").then(|| format!("{name} {verb} {what}")));
        }
        self.lose_names(
            team,
            changes.scrapped.iter().flat_map(|card| card.unique.clone()).collect(),
        );
        if bill > 0 {
            self.tell(format!(
                "{name} pays {} refit points and {resources} resources, and has {} left",
                bill - resources,
                resources::range(self.resource_range(id))
            ));
        }
        Ok(())
    }

    /// Refit points are lost with the turn, so when they cover every scar there is nothing to choose.
    pub(super) fn repair_for_free(&mut self, id: FleetId) -> Result<(), Refusal> {
        let force = self.force(id)?;
        let scarred: Vec<Name> = force.scarred.iter().cloned().collect();
        if scarred.iter().map(|label| self.scar_cost(id, label)).sum::<Result<u32, _>>()?
            <= force.refit_points
        {
            self.settle_bill(id, &ListChanges::default(), &scarred)?;
        }
        Ok(())
    }
}
