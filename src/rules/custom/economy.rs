//! Units, and the payments that players make.

use super::{
    Custom, Decision, Effect, Violation,
    action::{Action, UnitId},
    definition::UnitRules,
    state::{Account, Fate, Unit},
};
use crate::{event::PlayerId, text::Name};

/// The most units that one player can ever have had, under different names.
pub(super) const MAX_UNITS: usize = 2000;

/// What an action takes from an account.
pub(super) struct Payment {
    pub(super) account: Account,
    pub(super) price: i64,
}

impl Custom {
    fn unit_rules(&self) -> Result<&UnitRules, Violation> {
        self.definition.units.as_ref().ok_or(Violation::NoUnits)
    }

    /// What the player has to pay for the action, if anything.
    pub(super) fn payment_for(
        &self,
        player: PlayerId,
        action: &Action,
    ) -> Result<Option<Payment>, Violation> {
        let in_currency = |price: i64| match &self.unit_rules()?.currency {
            Some(currency) => {
                Ok(Some(Payment { account: self.account_of(player, currency)?, price }))
            }
            None if price > 0 => Err(Violation::NoCurrency),
            None => Ok(None),
        };
        let (counter, amount, unit) = match action {
            Action::Recruit { cost, .. } => return in_currency((*cost).into()),
            Action::Repair { points, .. } => {
                let each = self.unit_rules()?.repair.ok_or(Violation::NoRepairs)?;
                return in_currency(i64::from(each).saturating_mul((*points).into()));
            }
            Action::Spend { counter, amount, unit, .. } => (counter, *amount, unit.clone()),
            Action::Give { counter, amount, .. } => (counter, *amount, None),
            _ => return Ok(None),
        };
        if !self.counter(counter)?.spend {
            return Err(Violation::NotSpendable(counter.clone()));
        }
        let account = match unit {
            Some(name) => self.unit_account(&UnitId { owner: player, name }, counter)?,
            None => self.account_of(player, counter)?,
        };
        Ok(Some(Payment { account, price: amount.into() }))
    }

    /// Decides what a player does with their own units and counters, and has them pay for it.
    pub(super) fn manage(&self, player: PlayerId, action: &Action) -> Decision {
        self.playing(player)?;
        let payment = self.payment_for(player, action)?;
        let own = |name: &Name| UnitId { owner: player, name: name.clone() };
        let bought = match action {
            Action::Recruit { unit, hit_points, .. } => Some(self.recruit(own(unit), *hit_points)?),
            Action::Repair { unit, points } => Some(self.repair(own(unit), *points)?),
            Action::Retire { unit } => Some(self.retire(own(unit))?),
            Action::Spend { amount: 0, .. } | Action::Give { amount: 0, .. } => {
                return Err(Violation::NoChange);
            }
            Action::Spend { unit: Some(unit), .. } => self.ready_unit(&own(unit)).map(|_| None)?,
            Action::Give { receiver, counter, amount } => {
                let account = self.account_of(*receiver, counter)?;
                self.playing(*receiver)?;
                if payment.as_ref().is_some_and(|payment| payment.account == account) {
                    return Err(Violation::OwnAccount(account));
                }
                Some(self.add_exactly(account, (*amount).into())?)
            }
            _ => None,
        };
        let paid = payment.map(|Payment { account, price }| self.add_exactly(account, -price));
        Ok(paid.transpose()?.into_iter().chain(bought).collect())
    }

    /// Adds the whole amount to an account, or refuses because that would cross a bound.
    fn add_exactly(&self, account: Account, amount: i64) -> Result<Effect, Violation> {
        if self.value(&account).checked_add(amount) == Some(self.value_after(&account, amount)) {
            Ok(Effect::Added { account, amount })
        } else if amount < 0 {
            Err(Violation::CannotAfford { account, price: -amount })
        } else {
            Err(Violation::TooMuch { account, amount })
        }
    }

    /// A name can be used again once its unit is retired, or destroyed for good.
    pub(super) fn recruit(&self, unit: UnitId, hit_points: u32) -> Result<Effect, Violation> {
        self.unit_rules()?;
        let units = &self.enlisted(unit.owner)?.units;
        match units.get(&unit.name) {
            _ if hit_points == 0 => Err(Violation::NoHitPoints),
            Some(old) if old.is_ready() || self.comeback(old).is_some() => {
                Err(Violation::UnitNameTaken(unit))
            }
            None if units.len() >= MAX_UNITS => Err(Violation::TooManyUnits(unit.owner)),
            _ => Ok(Effect::Recruited { unit, hit_points }),
        }
    }

    fn repair(&self, unit: UnitId, points: u32) -> Result<Effect, Violation> {
        let damage = self.ready_unit(&unit)?.damage;
        if !(1..=damage).contains(&points) {
            return Err(Violation::RepairAmount { unit, damage });
        }
        Ok(Effect::Damaged { unit, amount: -i64::from(points) })
    }

    pub(super) fn retire(&self, unit: UnitId) -> Result<Effect, Violation> {
        self.listed_unit(&unit)?;
        Ok(Effect::Retired(unit))
    }

    /// A unit that is not retired.
    pub(super) fn listed_unit(&self, id: &UnitId) -> Result<&Unit, Violation> {
        let unit = self.unit(id)?;
        if unit.fate == Fate::Retired { Err(Violation::UnitGone(id.clone())) } else { Ok(unit) }
    }

    /// A unit that is neither retired nor destroyed.
    pub(super) fn ready_unit(&self, id: &UnitId) -> Result<&Unit, Violation> {
        let unit = self.unit(id)?;
        if unit.is_ready() { Ok(unit) } else { Err(Violation::UnitGone(id.clone())) }
    }

    pub(super) fn set_condition(
        &self,
        unit: &UnitId,
        condition: &Name,
        has_it: bool,
    ) -> Result<Effect, Violation> {
        if !self.definition.conditions().contains(condition) {
            return Err(Violation::Unknown("condition", condition.clone()));
        }
        Ok(Effect::Condition { unit: unit.clone(), condition: condition.clone(), has_it })
    }
}
