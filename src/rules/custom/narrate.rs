//! Each effect as a sentence, told just before it is made.

use super::{
    Definition, Effect,
    action::{BattleId, UnitId},
    state::{Account, BattleStatus, Fate, SideId},
    wording::{Wording, at_territory},
};
use crate::text::{Name, count, list};

impl Wording<'_> {
    /// It is `None` for an effect that changes nothing that people see.
    pub(super) fn narrate(self, effect: &Effect) -> Option<String> {
        let campaign = self.campaign;
        Some(match effect {
            Effect::Enlisted { player, side, home, .. } => match (side, home) {
                (SideId::Team(team), _) => format!("{} joins {team}", self.player(*player)),
                (_, Some(home)) => format!("{} joins, with the home {home}", self.player(*player)),
                (_, None) => format!("{} joins", self.player(*player)),
            },
            Effect::Left(player) => format!("{} leaves", self.player(*player)),
            Effect::Replaced { succession, .. } => format!(
                "{} takes over all that {} had",
                self.player(succession.newcomer),
                self.player(succession.leaver)
            ),
            Effect::Challenged { battle, .. } => format!("a battle opens: {}", self.battle(battle)),
            Effect::Claimed { .. } => return None,
            Effect::Closed { battle, status } => self.closing(battle, status)?,
            Effect::Control { territory, holder } => {
                match (holder, campaign.control.get(territory)) {
                    (Some(new), Some(old)) if new == old => {
                        format!("{} keeps {territory}", self.side(new))
                    }
                    (Some(new), Some(old)) => {
                        format!("{} takes {territory} from {}", self.side(new), self.side(old))
                    }
                    (Some(new), None) => format!("{} takes {territory}", self.side(new)),
                    (None, old) => format!("{} gives up {territory}", self.side(old?)),
                }
            }
            Effect::Added { account, amount } => self.addition(account, *amount)?,
            Effect::Recruited { unit, hit_points } => format!(
                "{} has a new unit, {}, with {}",
                self.player(unit.owner),
                unit.name,
                count(*hit_points as usize, "hit point")
            ),
            Effect::Damaged { unit, amount } => self.damage(unit, *amount)?,
            Effect::Condition { unit, condition, has_it } => {
                let now = if *has_it { "now" } else { "no longer" };
                format!("{}: {now} {condition}", self.unit(unit))
            }
            Effect::Retired(unit) => format!("{}: retired", self.unit(unit)),
            Effect::Proposed { .. } => {
                "it counts once an opponent or an official accepts it".into()
            }
            Effect::ProposalClosed(proposer) => {
                format!("{}'s proposal is closed", self.player(*proposer))
            }
            Effect::Defined(definition) => self.difference(definition),
            Effect::Rested => {
                let heal = campaign.definition.units.as_ref().map_or(0, |units| units.heal);
                let units = campaign.players.values().flat_map(|player| player.ready_units());
                let healed = units.filter(|(_, unit)| heal > 0 && unit.damage > 0).count();
                (healed > 0).then(|| format!("{heal} damage heals on {}", count(healed, "unit")))?
            }
            Effect::CameBack { unit, condition } => {
                format!("{}: back, and now {condition}", self.unit(unit))
            }
            Effect::Out(side) => format!("{} has lost its home, and is out", self.side(side)),
            Effect::CarriedOver(battle) => {
                format!("a battle is still open, and is carried over: {}", self.battle(battle))
            }
            Effect::RoundBegun => {
                let rules = campaign.next_definition.as_ref().map(|_| ", under the new rules");
                format!("round {} begins{}", campaign.round + 1, rules.unwrap_or_default())
            }
            Effect::Ended { winners } => format!("the campaign is over: {}", self.ending(winners)),
        })
    }

    /// How a battle was closed. It is `None` for one that is open.
    pub(super) fn closing(self, battle: &BattleId, status: &BattleStatus) -> Option<String> {
        let at = at_territory(battle);
        match status {
            BattleStatus::Open => None,
            BattleStatus::CalledOff => {
                Some(format!("a battle is called off: {}", self.battle(battle)))
            }
            BattleStatus::Fought { winner: Some(winner), outcome } => {
                let loser = self.player(battle.opponent_of(*winner));
                Some(format!("{} beats {loser}{at}: {outcome}", self.player(*winner)))
            }
            BattleStatus::Fought { winner: None, outcome } => {
                Some(format!("{}: {outcome}", self.battle(battle)))
            }
        }
    }

    fn addition(self, account: &Account, amount: i64) -> Option<String> {
        let before = self.campaign.value(account);
        let after = self.campaign.value_after(account, amount);
        let limit =
            if after.saturating_sub(before) == amount { "" } else { ", which is the limit" };
        let counter: &Name = &account.counter;
        let owner = self.owner(account);
        (amount != 0).then(|| format!("{owner}: {amount:+} {counter}, now {after}{limit}"))
    }

    fn damage(self, id: &UnitId, amount: i64) -> Option<String> {
        let unit = self.campaign.unit(id).ok().filter(|unit| unit.fate != Fate::Retired)?;
        let after = unit.damage_after(amount);
        let fate = if after >= unit.hit_points { ", and destroyed" } else { "" };
        let most = unit.hit_points;
        (amount != 0)
            .then(|| format!("{}: {amount:+} damage, now {after} of {most}{fate}", self.unit(id)))
    }

    /// What a new definition says that the one in force does not, and the other way round.
    fn difference(self, new: &Definition) -> String {
        let old = &self.campaign.definition;
        let quoted = |what: &str, sentences: Vec<String>| {
            let quoted =
                sentences.iter().map(|sentence| format!("“{}”", sentence.trim_end_matches('.')));
            if sentences.is_empty() {
                String::new()
            } else {
                format!(". {what}: {}", list(quoted, "and"))
            }
        };
        format!(
            "new rules apply from round {}{}{}",
            self.campaign.round + 1,
            quoted("Added", new.sentences_missing_from(old)),
            quoted("Dropped", old.sentences_missing_from(new))
        )
    }
}
