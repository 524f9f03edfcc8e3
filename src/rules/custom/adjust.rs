//! Changes that the definition cannot say: an official's adjustment, and a player's proposal.

use std::collections::BTreeSet;

use super::{
    Custom, Decision, Effect, Violation,
    action::{Adjustment, Change, Subject, UnitChange, UnitId},
    definition::OwnerKind,
    state::{Account, Owner, SideId},
};
use crate::{
    event::{Actor, PlayerId},
    text::Name,
};

/// The most changes in one adjustment.
pub(super) const MAX_CHANGES: usize = 500;

impl Custom {
    /// Each change is judged against the state before the whole adjustment.
    pub(super) fn adjust(&self, adjustment: &Adjustment) -> Decision {
        let Adjustment { subject, changes, .. } = adjustment;
        let side = self.side_of(subject)?;
        match changes.len() {
            0 => return Err(Violation::NoChange),
            1..=MAX_CHANGES => {}
            _ => return Err(Violation::TooManyChanges),
        }
        let effect = |change: &Change| match change {
            Change::Counter { counter, amount } => {
                let account = self.subject_account(subject, counter)?;
                Ok(Effect::Added { account, amount: (*amount).into() })
            }
            Change::Control(_) if self.is_out(&side) => Err(Violation::IsOut(side.clone())),
            Change::Control(territory) => {
                self.check_is_territory(territory)?;
                Ok(Effect::Control { territory: territory.clone(), holder: Some(side.clone()) })
            }
            Change::Release(territory) if self.control.get(territory) != Some(&side) => {
                Err(Violation::NotHeld { territory: territory.clone(), side: side.clone() })
            }
            Change::Release(territory) => {
                Ok(Effect::Control { territory: territory.clone(), holder: None })
            }
            Change::Unit { unit, change } => match subject {
                &Subject::Player(owner) => {
                    self.adjust_unit(UnitId { owner, name: unit.clone() }, change)
                }
                Subject::Team(_) => Err(Violation::NeedsPlayer(side.clone())),
            },
        };
        changes.iter().map(effect).collect()
    }

    fn adjust_unit(&self, unit: UnitId, change: &UnitChange) -> Result<Effect, Violation> {
        if !matches!(change, UnitChange::Add { .. }) {
            self.listed_unit(&unit)?;
        }
        match change {
            UnitChange::Damage(amount) => Ok(Effect::Damaged { unit, amount: (*amount).into() }),
            UnitChange::Counter { counter, amount } => {
                let account = self.unit_account(&unit, counter)?;
                Ok(Effect::Added { account, amount: (*amount).into() })
            }
            UnitChange::Condition(condition) => self.set_condition(&unit, condition, true),
            UnitChange::Cure(condition) => self.set_condition(&unit, condition, false),
            UnitChange::Add { hit_points } => self.recruit(unit, *hit_points),
            UnitChange::Remove => self.retire(unit),
        }
    }

    pub(super) fn side_of(&self, subject: &Subject) -> Result<SideId, Violation> {
        match subject {
            Subject::Player(player) => Ok(self.enlisted(*player)?.side.clone()),
            Subject::Team(team) => Some(SideId::Team(team.clone()))
                .filter(|side| self.sides.contains_key(side))
                .ok_or_else(|| Violation::Unknown("side", team.clone())),
        }
    }

    pub(super) fn subject_account(
        &self,
        subject: &Subject,
        counter: &Name,
    ) -> Result<Account, Violation> {
        match (subject, self.counter(counter)?.of) {
            (Subject::Player(player), _) => self.account_of(*player, counter),
            (Subject::Team(_), OwnerKind::Side) => {
                Ok(Account { owner: Owner::Side(self.side_of(subject)?), counter: counter.clone() })
            }
            (Subject::Team(_), _) => Err(Violation::NeedsPlayer(self.side_of(subject)?)),
        }
    }

    pub(super) fn propose(&self, proposer: PlayerId, adjustment: &Adjustment) -> Decision {
        self.playing(proposer)?;
        if self.proposals.contains_key(&proposer) {
            return Err(Violation::HasProposal(proposer));
        }
        if adjustment.reason.is_none() {
            return Err(Violation::NeedsReason);
        }
        self.adjust(adjustment)?;
        Ok(vec![Effect::Proposed { proposer, adjustment: adjustment.clone() }])
    }

    pub(super) fn accept(
        &self,
        actor: Actor,
        proposer: PlayerId,
        adjustment: &Adjustment,
    ) -> Decision {
        if self.proposals.get(&proposer) != Some(adjustment) {
            return Err(Violation::NoProposal);
        }
        self.check_may_answer(actor, proposer, adjustment)?;
        Ok([Effect::ProposalClosed(proposer)].into_iter().chain(self.adjust(adjustment)?).collect())
    }

    /// The proposer may also take their own proposal back.
    pub(super) fn reject(&self, actor: Actor, proposer: PlayerId) -> Decision {
        let adjustment = self.proposals.get(&proposer).ok_or(Violation::NoProposal)?;
        if actor != Actor::Player(proposer) {
            self.check_may_answer(actor, proposer, adjustment)?;
        }
        Ok(vec![Effect::ProposalClosed(proposer)])
    }

    /// An opponent may answer, unless the change touches a third side. An official always may.
    pub(super) fn check_may_answer(
        &self,
        actor: Actor,
        proposer: PlayerId,
        adjustment: &Adjustment,
    ) -> Result<(), Violation> {
        let Actor::Player(player) = actor else { return Ok(()) };
        let side = &self.playing(player)?.side;
        let own = &self.enlisted(proposer)?.side;
        let losers = adjustment.changes.iter().filter_map(|change| match change {
            Change::Control(territory) => self.control.get(territory).cloned(),
            _ => None,
        });
        let mut touched = BTreeSet::from_iter(losers.chain(self.side_of(&adjustment.subject).ok()));
        touched.remove(own);
        if side == own || touched.iter().any(|other| other != side) {
            return Err(Violation::CannotAnswer { proposer, touched: Vec::from_iter(touched) });
        }
        Ok(())
    }
}
