//! Repairs and purchases. From a new list, the changes are worked out.

use std::sync::Arc;

use super::{
    Draft,
    action::Management,
    purse::{self, Item},
    state::Force,
};
use crate::{
    error::Refusal,
    rules::armada::{
        entry::Entry,
        fleet::{Card, Fleet, Kind, Limits, Unit, Upgrade, label_for},
        game::FleetId,
        refuse,
    },
    text::{self, Name},
};

/// What it takes to get from one fleet to another.
#[derive(Default)]
struct Changes {
    bought: Vec<Card>,
    scrapped: Vec<Card>,
    buys_squadrons: bool,
}

fn cost(cards: &[Card]) -> u32 {
    cards.iter().map(|card| u32::from(card.cost)).sum()
}

fn is_same(a: &Upgrade, b: &Upgrade) -> bool {
    a.card.identity() == b.card.identity() && a.slot == b.slot
}

fn is_same_model(a: &Unit, b: &Unit) -> bool {
    a.card.identity() == b.card.identity()
        && a.card.unique == b.card.unique
        && a.is_ship() == b.is_ship()
}

impl Force {
    /// Gives each unit of a pasted list the label of the unit that it continues, or a new one.
    /// Among equals, the list keeps veterans and leaves out the scarred.
    pub(super) fn relabel(&self, mut list: Fleet) -> Fleet {
        let likeness = |new: &Unit, old: &Unit| {
            let shared = || {
                new.upgrades()
                    .iter()
                    .filter(|upgrade| old.upgrades().iter().any(|had| is_same(had, upgrade)))
            };
            let is_unchanged = shared().count() == new.upgrades().len().max(old.upgrades().len());
            (
                shared().any(|upgrade| upgrade.is("title")),
                is_unchanged,
                shared().count(),
                self.veterans.contains(&old.label),
                !self.scarred.contains(&old.label),
            )
        };
        let old = &self.fleet.units;
        let mut pairs: Vec<(usize, usize)> = (0..list.units.len())
            .flat_map(|new| (0..old.len()).map(move |old| (new, old)))
            .collect();
        pairs.retain(|&(a, b)| is_same_model(&list.units[a], &old[b]));
        pairs.sort_by_key(|&(a, b)| std::cmp::Reverse(likeness(&list.units[a], &old[b])));
        let mut labels: Vec<Option<Name>> = vec![None; list.units.len()];
        for (a, b) in pairs {
            if labels[a].is_none() && !labels.contains(&Some(old[b].label.clone())) {
                labels[a] = Some(old[b].label.clone());
            }
        }
        let mut taken: Vec<Name> = old.iter().map(|unit| unit.label.clone()).collect();
        for (unit, label) in list.units.iter_mut().zip(labels) {
            unit.label = label.unwrap_or_else(|| {
                taken.push(label_for(&unit.card, &taken.iter().collect::<Vec<_>>()));
                taken[taken.len() - 1].clone()
            });
        }
        list
    }
}

impl Draft<'_> {
    pub(super) fn refit(&mut self, management: &Management) -> Result<(), Refusal> {
        let id = management.fleet;
        let before = self.force(id)?.clone();
        let mut force = before.clone();
        let mut changes = match &management.list {
            Some(entry) => self.follow_list(id, &mut force, entry, management.scrap)?,
            None => Changes::default(),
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
            self.now.refitting.insert(id);
        }
        self.forces.insert(id, force);
        self.settle_bill(id, &changes, &management.repair)
    }

    /// Cards that the fleet owns keep the facts and costs that they were bought with.
    fn follow_list(
        &self,
        id: FleetId,
        force: &mut Force,
        entry: &Entry,
        may_scrap: bool,
    ) -> Result<Changes, Refusal> {
        if entry.player != id.player || entry.fleet.faction != force.fleet.faction {
            return refuse(
                "corellian/wrong-team",
                "that list is of another player or faction",
                "check the list's Faction line",
            );
        }
        let (old, mut changes) = (force.fleet.clone(), Changes::default());
        let continues = |new: &Unit| {
            old.units.iter().position(|unit| unit.label == new.label && is_same_model(unit, new))
        };
        // Each owned upgrade, with the ship that it is on.
        let equipped = old.units.iter().flat_map(|unit| {
            unit.upgrades().iter().map(|upgrade| (Some(&unit.label), upgrade.clone()))
        });
        let mut owned: Vec<(Option<&Name>, Upgrade)> =
            equipped.chain(force.stored.drain(..).map(|upgrade| (None, upgrade))).collect();
        let has_commander = owned.iter().any(|(_, had)| had.is("commander"));
        let is_fixed =
            |upgrade: &Upgrade| upgrade.is("title") && !self.settings.figures.titles_move;
        // Some titles are not unique: one that stays on its ship is not the one on another.
        let stays = |ship: Option<&Name>, had: &Upgrade| {
            let mut kept = entry.fleet.units.iter().filter(|new| continues(new).is_some());
            is_fixed(had)
                && kept.any(|new| {
                    ship == Some(&new.label) && new.upgrades().iter().any(|it| is_same(had, it))
                })
        };
        let mut units = Vec::new();
        for new in &entry.fleet.units {
            let mut unit = continues(new).map_or(new, |at| &old.units[at]).clone();
            if continues(new).is_none() {
                changes.bought.push(new.card.clone());
                changes.buys_squadrons |= !new.is_ship();
            }
            unit.take_upgrades(|_| true);
            for upgrade in new.upgrades() {
                let here = owned
                    .iter()
                    .position(|(ship, had)| is_same(had, upgrade) && *ship == Some(&new.label));
                let elsewhere = || {
                    owned.iter().position(|(ship, had)| is_same(had, upgrade) && !stays(*ship, had))
                };
                let upgrade = match here.or_else(elsewhere).map(|at| owned.remove(at)) {
                    Some((ship, had))
                        if is_fixed(&had) && ship != continues(new).map(|_| &new.label) =>
                    {
                        return refuse(
                            "corellian/title-stays",
                            format!("the title {} cannot move to {}", had.card.name, new.label),
                            "leave it on its ship",
                        );
                    }
                    Some((_, had)) => had,
                    None if upgrade.is("commander") && has_commander => {
                        return refuse(
                            "corellian/same-commander",
                            "a fleet keeps its commander",
                            "put its own back in the list, or retire the fleet",
                        );
                    }
                    None => {
                        changes.bought.push(upgrade.card.clone());
                        upgrade.clone()
                    }
                };
                unit.add_upgrade(upgrade);
            }
            units.push((!unit.is_ship(), continues(new).unwrap_or(usize::MAX), unit));
        }
        let is_kept = |at: &usize| units.iter().any(|(_, kept, _)| kept == at);
        for unit in (0..old.units.len()).filter(|at| !is_kept(at)).map(|at| &old.units[at]) {
            changes.scrapped.push(unit.card.clone());
            force.scarred.remove(&unit.label);
            force.veterans.remove(&unit.label);
        }
        for (_, upgrade) in owned {
            if is_fixed(&upgrade) {
                changes.scrapped.push(upgrade.card)
            } else {
                force.stored.push(upgrade)
            }
        }
        if !changes.scrapped.is_empty() && !may_scrap {
            let message = format!(
                "the list leaves out {}, which would be scrapped",
                text::list(changes.scrapped.iter().map(|card| &card.name), "and")
            );
            return refuse(
                "corellian/would-scrap",
                message,
                "put them back in the list (`warlog state --fleet NAME` prints it), or add --scrap",
            );
        }
        units.sort_by_key(|(is_squadron, old_place, _)| (*is_squadron, *old_place));
        let objectives = if entry.fleet.objectives.is_empty() {
            &old.objectives
        } else {
            &entry.fleet.objectives
        }
        .clone();
        force.fleet = Arc::new(Fleet {
            units: units.into_iter().map(|(.., unit)| unit).collect(),
            objectives,
            ..Fleet::clone(&entry.fleet)
        });
        // Value and squadrons bind only purchases, so losses never make a fleet illegal.
        let limits = Limits {
            points: self.settings.figures.fleet_value.max(force.fleet.cost()),
            squadron_divisor: 0,
            ..self.settings.limits.clone()
        };
        let admission = Entry { fleet: force.fleet.clone(), ..entry.clone() }.admit(
            self.context,
            &limits,
            Vec::new(),
        )?;
        force.admissions.extend(Some(admission).filter(|admission| admission.was_allowed()));
        Ok(changes)
    }

    fn move_commander(&self, force: &mut Force, label: &Name) -> Result<(), Refusal> {
        let can_carry = |unit: &Unit| matches!(unit.kind, Kind::Ship { flotilla, .. } if !flotilla || self.settings.limits.flotilla_commander);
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
        before: &Force,
        force: &Force,
        changes: &Changes,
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
        changes: &Changes,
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
        force.purse.extend((refund > 0).then_some(Item::Gain(refund)));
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
        force.purse.extend((resources > 0).then_some(Item::Spent { resources, event }));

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
                purse::range(self.resources(id))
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
            self.settle_bill(id, &Changes::default(), &scarred)?;
        }
        Ok(())
    }
}
