//! Each action as the input that reads back as it.

use super::{
    Action,
    action::{Adjustment, BattleId, BattleResult, Change, Ending, UnitChange, UnitId},
    verbs::*,
    wording::Wording,
};
use crate::rules::{ActionInput, Succession, Verb};

impl Wording<'_> {
    pub(super) fn write(self, action: &Action) -> ActionInput {
        match action {
            Action::Enlist { team, home } => {
                ENLIST.input().with_each(SIDE, team).with_each(HOME, home)
            }
            Action::Leave { player } => LEAVE.with(WHO_LEAVES, self.player(*player)),
            Action::Replace(Succession { leaver, newcomer }) => {
                REPLACE.with(LEAVER, self.player(*leaver)).with(NEWCOMER, self.player(*newcomer))
            }
            Action::Start => START.input(),
            Action::EndRound { is_last } => END_ROUND.input().with_switch(LAST, *is_last),
            Action::Challenge { defender, at } => {
                CHALLENGE.with(DEFENDER, self.player(*defender)).with_each(STAKE, at)
            }
            Action::Claim { at } => CLAIM.with(PLACE, at),
            Action::Decline(battle) => self.in_battle(DECLINE, battle),
            Action::Withdraw(battle) => self.in_battle(WITHDRAW, battle),
            Action::Confirm(battle) => self.in_battle(CONFIRM, battle),
            Action::Result(result) => self.write_result(result),
            Action::Recruit { unit, cost, hit_points } => {
                RECRUIT.with(NEW_UNIT, unit).with(COST, cost).with(HIT_POINTS, hit_points)
            }
            Action::Repair { unit, points } => REPAIR.with(UNIT, unit).with(POINTS, points),
            Action::Retire { unit } => RETIRE.with(RETIRED_UNIT, unit),
            Action::Spend { counter, amount, unit, reason } => SPEND
                .with(COUNTER, counter)
                .with(AMOUNT, amount)
                .with_each(SPENDER, unit)
                .with_each(REASON, reason),
            Action::Give { receiver, counter, amount } => GIVE
                .with(RECEIVER, self.player(*receiver))
                .with(COUNTER, counter)
                .with(AMOUNT, amount),
            Action::Note(note) => NOTE.with(NOTE_TEXT, note),
            Action::Propose(Adjustment { subject, changes, reason }) => {
                let input = PROPOSE.with(BENEFICIARY, self.subject(subject));
                changes.iter().fold(input, with_change).with_each(REQUIRED_REASON, reason)
            }
            Action::Accept { proposer, .. } => ACCEPT.with(PROPOSER, self.player(*proposer)),
            Action::Reject { proposer } => REJECT.with(PROPOSER, self.player(*proposer)),
            Action::Adjust(Adjustment { subject, changes, reason }) => {
                let input = ADJUST.with(SUBJECT, self.subject(subject));
                changes.iter().fold(input, with_change).with_each(REASON, reason)
            }
            Action::Define(definition) => {
                DEFINE.input().with_each(SETTING, definition.to_settings())
            }
        }
    }

    /// Names the battle by its territory, or else by its players.
    pub(super) fn in_battle(self, verb: Verb, battle: &BattleId) -> ActionInput {
        match &battle.at {
            Some(territory) => verb.with(AT, territory),
            None => verb
                .with(FIGHTER, self.player(battle.attacker))
                .with(AGAINST, self.player(battle.defender)),
        }
    }

    /// Such as `ann/Pikes`, which means the same unit whatever units the opponent has.
    pub(super) fn unit_label(self, unit: &UnitId) -> String {
        format!("{}/{}", self.player(unit.owner), unit.name)
    }

    fn write_result(self, BattleResult { battle, ending, units }: &BattleResult) -> ActionInput {
        let input = self.in_battle(RESULT, battle);
        let mut input = match ending {
            Ending::Scores { attacker, defender } => input
                .with(SCORE, format!("{}={attacker}", self.player(battle.attacker)))
                .with(SCORE, format!("{}={defender}", self.player(battle.defender))),
            Ending::Win { winner, outcome } => {
                input.with(WINNER, self.player(*winner)).with_each(OUTCOME, outcome)
            }
            Ending::Draw => input.with_switch(DRAW, true),
        };
        for (unit, aftermath) in units {
            let unit = self.unit_label(unit);
            let damage = (aftermath.damage > 0).then(|| format!("{unit}={}", aftermath.damage));
            let gains =
                aftermath.gains.iter().map(|(counter, gain)| format!("{unit}:{counter}={gain}"));
            let conditions =
                aftermath.conditions.iter().map(|condition| format!("{unit}={condition}"));
            input = input
                .with_each(DAMAGE, damage)
                .with_each(GAIN, gains)
                .with_each(CONDITION, conditions);
        }
        input
    }
}

fn with_change(input: ActionInput, change: &Change) -> ActionInput {
    match change {
        Change::Counter { counter, amount } => {
            input.with(ADD_COUNTER, format!("{counter}={amount}"))
        }
        Change::Control(territory) => input.with(CONTROL, territory),
        Change::Release(territory) => input.with(RELEASE, territory),
        Change::Unit { unit, change } => match change {
            UnitChange::Damage(amount) => input.with(ADD_DAMAGE, format!("{unit}={amount}")),
            UnitChange::Counter { counter, amount } => {
                input.with(ADD_GAIN, format!("{unit}:{counter}={amount}"))
            }
            UnitChange::Condition(condition) => {
                input.with(ADD_CONDITION, format!("{unit}={condition}"))
            }
            UnitChange::Cure(condition) => input.with(CURE, format!("{unit}={condition}")),
            UnitChange::Add { hit_points } => input.with(ADD_UNIT, format!("{unit}={hit_points}")),
            UnitChange::Remove => input.with(REMOVE_UNIT, unit),
        },
    }
}
