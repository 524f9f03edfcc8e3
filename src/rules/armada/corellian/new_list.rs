//! Comparing a fleet with its new list: what is kept, moved, bought and scrapped.

use std::{cmp::Reverse, sync::Arc};

use super::{Transition, Violation, state::CampaignFleet};
use crate::{
    rules::armada::{
        admission::FleetEntry,
        fleet::{Card, Fleet, Limits, Unit, Upgrade, label_for},
        game::FleetId,
    },
    text::Name,
};

/// What it takes to get from one list to another.
#[derive(Default)]
pub(super) struct ListChanges {
    pub(super) bought: Vec<Card>,
    pub(super) scrapped: Vec<Card>,
    pub(super) buys_squadrons: bool,
}

/// An upgrade that a fleet owns, and the label of its ship unless it is stored.
struct OwnedUpgrade<'a> {
    ship: Option<&'a Name>,
    upgrade: Upgrade,
}

fn is_same_upgrade(a: &Upgrade, b: &Upgrade) -> bool {
    a.card.identity() == b.card.identity() && a.slot == b.slot
}

fn carries(unit: &Unit, upgrade: &Upgrade) -> bool {
    unit.upgrades().iter().any(|carried| is_same_upgrade(carried, upgrade))
}

fn is_same_model(a: &Unit, b: &Unit) -> bool {
    a.card.identity() == b.card.identity()
        && a.card.unique == b.card.unique
        && a.is_ship() == b.is_ship()
}

/// The index of the unit in `old` that `new` continues, by having its label and its model.
fn continued(old: &Fleet, new: &Unit) -> Option<usize> {
    old.units.iter().position(|unit| unit.label == new.label && is_same_model(unit, new))
}

impl CampaignFleet {
    /// Gives each unit of a pasted list the label of the unit that it continues, or a new one.
    pub(super) fn relabel(&self, mut list: Fleet) -> Fleet {
        let mut pairs = Vec::new();
        for (index, new) in list.units.iter().enumerate() {
            let candidates = self.list.units.iter().filter(|old| is_same_model(new, old));
            pairs.extend(candidates.map(|old| (index, old)));
        }
        pairs.sort_by_key(|&(index, old)| Reverse(self.likeness(&list.units[index], old)));
        let mut labels: Vec<Option<&Name>> = vec![None; list.units.len()];
        for (index, old) in pairs {
            if labels[index].is_none() && !labels.contains(&Some(&old.label)) {
                labels[index] = Some(&old.label);
            }
        }
        let mut taken: Vec<Name> = self.list.units.iter().map(|unit| unit.label.clone()).collect();
        for (unit, label) in list.units.iter_mut().zip(labels) {
            if let Some(label) = label {
                unit.label = label.clone();
            } else {
                unit.label = label_for(&unit.card, &taken);
                taken.push(unit.label.clone());
            }
        }
        list
    }

    /// How well `new` continues `old`. Among equals, a list keeps veterans and drops the scarred.
    fn likeness(&self, new: &Unit, old: &Unit) -> impl Ord + use<> {
        let shared: Vec<_> = new.upgrades().iter().filter(|card| carries(old, card)).collect();
        let shares_title = shared.iter().any(|upgrade| upgrade.is("title"));
        let is_unchanged = shared.len() == new.upgrades().len().max(old.upgrades().len());
        let is_veteran = self.veterans.contains(&old.label);
        (shares_title, is_unchanged, shared.len(), is_veteran, !self.scarred.contains(&old.label))
    }
}

impl Transition<'_> {
    /// Changes `fleet` to match a new list. Cards that it already owns keep the facts and costs
    /// that they were bought with.
    pub(super) fn follow_list(
        &self,
        id: FleetId,
        fleet: &mut CampaignFleet,
        entry: &FleetEntry,
        may_scrap: bool,
    ) -> Result<ListChanges, Violation> {
        if entry.player != id.player || entry.fleet.faction != fleet.list.faction {
            return Err(Violation::ListOfAnother);
        }
        let old = fleet.list.clone();
        let mut owned = Vec::new();
        for unit in &old.units {
            let ship = Some(&unit.label);
            let upgrades = unit.upgrades().iter().cloned();
            owned.extend(upgrades.map(|upgrade| OwnedUpgrade { ship, upgrade }));
        }
        owned.extend(fleet.stored.drain(..).map(|upgrade| OwnedUpgrade { ship: None, upgrade }));

        let mut changes = ListChanges::default();
        let mut units = self.equip(&old, &entry.fleet, &mut owned, &mut changes)?;
        for (index, unit) in old.units.iter().enumerate() {
            if units.iter().all(|new| continued(&old, new) != Some(index)) {
                changes.scrapped.push(unit.card.clone());
                fleet.scarred.remove(&unit.label);
                fleet.veterans.remove(&unit.label);
            }
        }
        for OwnedUpgrade { upgrade, .. } in owned {
            if self.is_fixed(&upgrade) {
                changes.scrapped.push(upgrade.card);
            } else {
                fleet.stored.push(upgrade);
            }
        }
        if !changes.scrapped.is_empty() && !may_scrap {
            return Err(Violation::WouldScrap(changes.scrapped));
        }

        units.sort_by_key(|unit| (!unit.is_ship(), continued(&old, unit).unwrap_or(usize::MAX)));
        let mut list = Fleet { units, ..Fleet::clone(&entry.fleet) };
        if list.objectives.is_empty() {
            list.objectives.clone_from(&old.objectives);
        }
        fleet.list = Arc::new(list);
        self.readmit(fleet, entry)?;
        Ok(changes)
    }

    /// Whether the upgrade can never leave its ship.
    fn is_fixed(&self, upgrade: &Upgrade) -> bool {
        upgrade.is("title") && !self.settings.figures.titles_move
    }

    /// Makes the units of the `wanted` list from the `old` units and the `owned` upgrades, and buys
    /// the rest. The upgrades that no ship takes stay in `owned`.
    fn equip(
        &self,
        old: &Fleet,
        wanted: &Fleet,
        owned: &mut Vec<OwnedUpgrade>,
        changes: &mut ListChanges,
    ) -> Result<Vec<Unit>, Violation> {
        let has_commander = owned.iter().any(|had| had.upgrade.is_commander());
        // Some titles are not unique: one that stays on its ship is not the one on another.
        let stays = |had: &OwnedUpgrade| {
            let mut kept = wanted.units.iter().filter(|new| continued(old, new).is_some());
            self.is_fixed(&had.upgrade)
                && kept.any(|new| had.ship == Some(&new.label) && carries(new, &had.upgrade))
        };
        let mut units = Vec::new();
        for new in &wanted.units {
            let kept = continued(old, new).map(|index| &old.units[index]);
            if kept.is_none() {
                changes.bought.push(new.card.clone());
                changes.buys_squadrons |= !new.is_ship();
            }
            let mut unit = kept.unwrap_or(new).clone();
            unit.take_upgrades(|_| true);
            for upgrade in new.upgrades() {
                let is_same = |had: &OwnedUpgrade| is_same_upgrade(&had.upgrade, upgrade);
                let here =
                    owned.iter().position(|had| is_same(had) && had.ship == Some(&new.label));
                let elsewhere = || owned.iter().position(|had| is_same(had) && !stays(had));
                if let Some(index) = here.or_else(elsewhere) {
                    let OwnedUpgrade { ship, upgrade } = owned.remove(index);
                    if self.is_fixed(&upgrade) && ship != kept.map(|kept| &kept.label) {
                        let title = upgrade.card.name;
                        return Err(Violation::TitleMoved { title, to: new.label.clone() });
                    }
                    unit.add_upgrade(upgrade);
                } else if upgrade.is_commander() && has_commander {
                    return Err(Violation::NewCommander);
                } else {
                    changes.bought.push(upgrade.card.clone());
                    unit.add_upgrade(upgrade.clone());
                }
            }
            units.push(unit);
        }
        Ok(units)
    }

    /// Checks the refitted list. The limits on value and squadrons bind only purchases, so that
    /// losses never make a fleet illegal.
    fn readmit(&self, fleet: &mut CampaignFleet, entry: &FleetEntry) -> Result<(), Violation> {
        let limits = Limits {
            points: self.settings.figures.fleet_value.max(fleet.list.cost()),
            squadron_divisor: 0,
            ..self.settings.limits.clone()
        };
        let refitted = FleetEntry { fleet: fleet.list.clone(), ..entry.clone() };
        let admission =
            refitted.admit(self.context, &limits, Vec::new()).map_err(Violation::Entry)?;
        if admission.was_allowed() {
            fleet.admissions.push(admission);
        }
        Ok(())
    }
}
