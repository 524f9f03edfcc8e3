//! From a fleet's new list, what was kept, moved, bought and scrapped.

use std::sync::Arc;

use super::{Transition, state::CampaignFleet};
use crate::{
    error::Refusal,
    rules::armada::{
        entry::FleetEntry,
        fleet::{Card, Fleet, Limits, Unit, Upgrade, label_for},
        game::FleetId,
        refuse,
    },
    text::{self, Name},
};

/// What it takes to get from one fleet to another.
#[derive(Default)]
pub(super) struct ListChanges {
    pub(super) bought: Vec<Card>,
    pub(super) scrapped: Vec<Card>,
    pub(super) buys_squadrons: bool,
}

fn is_same(a: &Upgrade, b: &Upgrade) -> bool {
    a.card.identity() == b.card.identity() && a.slot == b.slot
}

fn is_same_model(a: &Unit, b: &Unit) -> bool {
    a.card.identity() == b.card.identity()
        && a.card.unique == b.card.unique
        && a.is_ship() == b.is_ship()
}

impl CampaignFleet {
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

impl Transition<'_> {
    /// Cards that the fleet owns keep the facts and costs that they were bought with.
    pub(super) fn follow_list(
        &self,
        id: FleetId,
        force: &mut CampaignFleet,
        entry: &FleetEntry,
        may_scrap: bool,
    ) -> Result<ListChanges, Refusal> {
        if entry.player != id.player || entry.fleet.faction != force.fleet.faction {
            return refuse(
                "corellian/wrong-team",
                "that list is of another player or faction",
                "check the list's Faction line",
            );
        }
        let (old, mut changes) = (force.fleet.clone(), ListChanges::default());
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
        self.readmit(force, entry)?;
        Ok(changes)
    }

    /// Value and squadrons bind only purchases, so losses never make a fleet illegal.
    fn readmit(&self, force: &mut CampaignFleet, entry: &FleetEntry) -> Result<(), Refusal> {
        let limits = Limits {
            points: self.settings.figures.fleet_value.max(force.fleet.cost()),
            squadron_divisor: 0,
            ..self.settings.limits.clone()
        };
        let admission = FleetEntry { fleet: force.fleet.clone(), ..entry.clone() }
            .admit(self.context, &limits, Vec::new())
            .map_err(|violation| violation.explain(self.context.roster))?;
        force.admissions.extend(Some(admission).filter(|admission| admission.was_allowed()));
        Ok(())
    }
}
