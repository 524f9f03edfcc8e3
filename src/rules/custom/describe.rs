//! Each action as a sentence.

use super::{
    Action, Definition,
    action::{Adjustment, BattleResult, Change, Ending, UnitChange},
    wording::{Wording, at_territory},
};
use crate::{
    event::Actor,
    rules::{Attachment, Description, Occasion},
    text::count,
};

impl Wording<'_> {
    pub(super) fn describe(self, action: &Action, occasion: &Occasion) -> Description {
        let who = occasion.who();
        Description::new(match action {
            Action::Enlist { team: Some(team), home } => {
                return Description::new(format!("{who} enlisted for {team}"))
                    .with_each("Home", home);
            }
            Action::Enlist { home: Some(home), .. } => {
                format!("{who} enlisted, with the home {home}")
            }
            Action::Enlist { .. } => format!("{who} enlisted"),
            Action::Leave { player } if occasion.actor == Actor::Player(*player) => {
                format!("{who} left the campaign")
            }
            Action::Leave { player } => {
                format!("{who} took {} out of the campaign", self.player(*player))
            }
            Action::Replace(succession) => return succession.describe(occasion),
            Action::Start => format!("{who} started the campaign"),
            Action::EndRound { is_last } => {
                let round = occasion.step.0.first().copied().unwrap_or_default();
                format!(
                    "{who} ended round {round}{}",
                    if *is_last { ", and the campaign" } else { "" }
                )
            }
            Action::Challenge { defender, at } => {
                let stake = at.as_ref().map(|at| format!(" for {at}")).unwrap_or_default();
                format!("{who} challenged {}{stake}", self.player(*defender))
            }
            Action::Claim { at } => format!("{who} claimed {at}"),
            Action::Decline(battle) => {
                format!("{who} declined the battle of {}", self.battle(battle))
            }
            Action::Withdraw(battle) => {
                format!("{who} withdrew the battle of {}", self.battle(battle))
            }
            Action::Result(result) => return self.result(result),
            Action::Confirm(battle) => {
                format!("{who} confirmed the result of {}", self.battle(battle))
            }
            Action::Recruit { unit, cost, hit_points } => {
                let hit_points = count(*hit_points as usize, "hit point");
                let currency = self.campaign.definition.currency().map_or("", |name| name);
                let price =
                    if *cost > 0 { format!(", for {cost} {currency}") } else { String::new() };
                let price = price.trim_end();
                format!("{who} recruited {unit}, with {hit_points}{price}")
            }
            Action::Repair { unit, points } => format!("{who} repaired {points} damage on {unit}"),
            Action::Retire { unit } => format!("{who} retired {unit}"),
            Action::Spend { counter, amount, unit, reason } => {
                let of = unit.as_ref().map(|unit| format!(" of {unit}")).unwrap_or_default();
                let sentence = format!("{who} spent {amount} {counter}{of}");
                return Description::new(sentence).with_each("Reason", reason);
            }
            Action::Give { receiver, counter, amount } => {
                format!("{who} gave {} {amount} {counter}", self.player(*receiver))
            }
            Action::Note(note) => {
                return Description::new(format!("{who} made a note")).with("Note", note);
            }
            Action::Propose(adjustment) => {
                return self.adjustment(format!("{who} proposed a change"), adjustment);
            }
            Action::Accept { proposer, adjustment } => {
                let start = format!("{who} accepted {}'s proposal", self.player(*proposer));
                return self.adjustment(start, adjustment);
            }
            Action::Reject { proposer } => {
                format!("{who} rejected {}'s proposal", self.player(*proposer))
            }
            Action::Adjust(adjustment) => {
                return self.adjustment(format!("{who} made an adjustment"), adjustment);
            }
            Action::Define(definition) => return self.definition(definition, action, occasion),
        })
    }

    fn result(self, result: &BattleResult) -> Description {
        let battle = &result.battle;
        let [attacker, defender] = battle.players().map(|player| self.player(player));
        let outcome = self.campaign.outcome_of(battle, &result.ending);
        let is_draw = outcome.is_ok_and(|(winner, _)| winner.is_none());
        let ending = match &result.ending {
            Ending::Draw => format!("{attacker} and {defender} drew"),
            Ending::Scores { attacker: a, defender: d } if is_draw || a == d => {
                format!("{attacker} and {defender} drew {a} to {d}")
            }
            Ending::Scores { attacker: a, defender: d } if a > d => {
                format!("{attacker} beat {defender} {a} to {d}")
            }
            Ending::Scores { attacker: a, defender: d } => {
                format!("{defender} beat {attacker} {d} to {a}")
            }
            Ending::Win { winner, outcome } => {
                let how =
                    outcome.as_ref().map(|outcome| format!(" ({outcome})")).unwrap_or_default();
                format!(
                    "{} beat {}{how}",
                    self.player(*winner),
                    self.player(battle.opponent_of(*winner))
                )
            }
        };
        let units = result.units.iter().flat_map(|(unit, aftermath)| {
            let damage = (aftermath.damage > 0).then(|| format!("{} damage", aftermath.damage));
            let gains =
                aftermath.gains.iter().map(|(counter, amount)| format!("+{amount} {counter}"));
            let conditions = aftermath.conditions.iter().map(ToString::to_string);
            damage.into_iter().chain(gains).chain(conditions).map(|item| (self.unit(unit), item))
        });
        Description::new(ending + &at_territory(battle)).with_pairs(units)
    }

    /// `start` is the sentence without the words that say whom the adjustment is for.
    pub(super) fn adjustment(self, start: String, adjustment: &Adjustment) -> Description {
        let changes = adjustment.changes.iter().map(|change| match change {
            Change::Counter { counter, amount } => {
                ("Counters".into(), format!("{amount:+} {counter}"))
            }
            Change::Control(territory) => ("Territories given".into(), territory.to_string()),
            Change::Release(territory) => ("Territories given up".into(), territory.to_string()),
            Change::Unit { unit, change } => (format!("The unit {unit}"), change.in_words()),
        });
        Description::new(format!("{start} for {}", self.subject(&adjustment.subject)))
            .with_pairs(changes)
            .with_each("Reason", &adjustment.reason)
    }

    /// The difference is known only while the campaign is in the action's round.
    fn definition(self, new: &Definition, action: &Action, occasion: &Occasion) -> Description {
        let sentence = format!("{} replaced the rules, from the next round on", occasion.who());
        let attachment = Some(Attachment { title: "The new rules", text: new.to_file() });
        let description = Description { attachment, ..Description::new(sentence) };
        if occasion.effects(self.campaign, action).is_empty() {
            return description;
        }
        let old = &self.campaign.definition;
        description
            .with_each("Added", new.sentences_missing_from(old))
            .with_each("Dropped", old.sentences_missing_from(new))
    }
}

impl UnitChange {
    fn in_words(&self) -> String {
        match self {
            Self::Damage(amount) => format!("{amount:+} damage"),
            Self::Counter { counter, amount } => format!("{amount:+} {counter}"),
            Self::Condition(condition) => format!("now {condition}"),
            Self::Cure(condition) => format!("no longer {condition}"),
            Self::Add { hit_points } => {
                format!("new, with {}", count(*hit_points as usize, "hit point"))
            }
            Self::Remove => "retired".into(),
        }
    }
}
