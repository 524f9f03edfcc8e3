//! Reading an adjustment, a proposal, and the answer to one.

use super::{
    Violation,
    action::{Adjustment, Change, Subject, UnitChange},
    read::{Reader, find},
    read_battle::split_unit,
    verbs::*,
};
use crate::{
    error::{Code, Refusal},
    event::{Actor, PlayerId},
    rules::{Param, notation::value},
    text::{self, Note},
};

impl Reader<'_> {
    pub(super) fn adjustment(&self) -> Result<Adjustment, Refusal> {
        let subject = self.input.read(SUBJECT, |typed| self.subject(typed))?;
        self.changes_for(subject, REASON)
    }

    pub(super) fn proposal(&self) -> Result<Adjustment, Refusal> {
        let named = self.input.read_optional(BENEFICIARY, |typed| self.subject(typed))?;
        self.changes_for(named.unwrap_or(Subject::Player(self.acting_player()?)), REQUIRED_REASON)
    }

    /// The proposal of the player who is named, or else the only one that the actor could answer.
    pub(super) fn open_proposal(&self) -> Result<(PlayerId, Adjustment), Refusal> {
        let Self { campaign, context, .. } = *self;
        let named = self.player(PROPOSER)?;
        let mut open = Vec::from_iter(&campaign.proposals);
        open.retain(|&(&proposer, _)| named.is_none_or(|named| named == proposer));
        if open.len() > 1 {
            open.retain(|&(&proposer, adjustment)| {
                context.actor == Actor::Player(proposer)
                    || campaign.check_may_answer(context.actor, proposer, adjustment).is_ok()
            });
        }
        match open[..] {
            [] => Err(self.refuse(Violation::NoProposal)),
            [(&proposer, adjustment)] => Ok((proposer, adjustment.clone())),
            _ => {
                let names = open.iter().map(|&(&proposer, _)| context.roster.name(proposer));
                let hint = format!("name {}", text::list(names, "or"));
                Err(Refusal::new(Code::Syntax, "several proposals are open", hint)
                    .for_field(PROPOSER))
            }
        }
    }

    /// A team's whole name comes first, then a player's, and then the start of either.
    fn subject(&self, typed: &str) -> Result<Subject, Refusal> {
        let teams = Vec::from_iter(self.campaign.definition.teams.iter().map(|team| &team.name));
        if let Some(team) = teams.iter().copied().find(|&team| **team == *typed) {
            return Ok(Subject::Team(team.clone()));
        }
        let people = self.context.roster.people();
        let names = teams.iter().copied().chain(people.iter().map(|person| &person.name));
        let name = find("side or player", typed, names)?;
        let person = people.iter().find(|person| person.name == name);
        Ok(person.map_or(Subject::Team(name), |person| Subject::Player(person.id)))
    }

    fn changes_for(&self, subject: Subject, reason: Param) -> Result<Adjustment, Refusal> {
        let input = self.input;
        let owner = || match &subject {
            Subject::Player(player) => Ok(*player),
            Subject::Team(_) => {
                let side = self.campaign.side_of(&subject);
                Err(self.refuse(side.map_or_else(|violation| violation, Violation::NeedsPlayer)))
            }
        };
        let to_unit =
            |unit: &str, change| Ok(Change::Unit { unit: self.unit_of(owner()?, unit)?, change });
        let with_condition = |typed: &str, change: fn(_) -> UnitChange| {
            let (unit, condition) = split_unit(typed, '=')?;
            to_unit(unit, change(self.condition(condition)?))
        };
        let changes = [
            input.read_each(ADD_COUNTER, |typed| {
                let (counter, amount) = value::signed_amount(typed)?;
                Ok(Change::Counter { counter: self.counter(counter)?, amount })
            })?,
            input.read_each(CONTROL, |typed| self.territory(typed).map(Change::Control))?,
            input.read_each(RELEASE, |typed| self.territory(typed).map(Change::Release))?,
            input.read_each(ADD_DAMAGE, |typed| {
                let (unit, amount) = value::signed_amount(typed)?;
                to_unit(unit, UnitChange::Damage(amount))
            })?,
            input.read_each(ADD_GAIN, |typed| {
                let (names, amount) = value::signed_amount(typed)?;
                let (unit, counter) = split_unit(names, ':')?;
                to_unit(unit, UnitChange::Counter { counter: self.counter(counter)?, amount })
            })?,
            input.read_each(ADD_CONDITION, |typed| with_condition(typed, UnitChange::Condition))?,
            input.read_each(CURE, |typed| with_condition(typed, UnitChange::Cure))?,
            input.read_each(ADD_UNIT, |typed| {
                let (unit, hit_points) = value::amount(typed)?;
                let unit = self.new_unit(owner()?, unit)?;
                Ok(Change::Unit { unit, change: UnitChange::Add { hit_points } })
            })?,
            input.read_each(REMOVE_UNIT, |typed| to_unit(typed, UnitChange::Remove))?,
        ];
        let reason = input.read_optional(reason, Note::typed)?;
        Ok(Adjustment { changes: changes.concat(), subject, reason })
    }
}
