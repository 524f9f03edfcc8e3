//! Reading a challenge or a result, and finding the battle that is meant.

use std::collections::BTreeMap;

use super::{
    Action, Violation,
    action::{Aftermath, BattleId, BattleResult, Ending, UnitId},
    read::{Reader, find},
    state::BattleStatus,
    verbs::*,
};
use crate::{
    error::{Code, Refusal, hint},
    event::{Actor, PlayerId},
    rules::{Param, did_you_mean, notation::value},
    text::{self, Name},
};

/// Splits `UNIT:COUNTER`, or `UNIT=CONDITION`, at the last `separator`.
pub(super) fn split_unit(typed: &str, separator: char) -> Result<(&str, &str), Refusal> {
    let parts = typed.rsplit_once(separator);
    parts.map(|(unit, rest)| (unit.trim(), rest.trim())).ok_or_else(|| {
        let example = if separator == ':' { "Pikes:xp=2" } else { "Pikes=veteran" };
        let message = format!("“{typed}” does not name both a unit and what it gets");
        Refusal::new(Code::Syntax, message, format!("write it like {example}"))
    })
}

impl Reader<'_> {
    pub(super) fn challenge(&self) -> Result<Action, Refusal> {
        let at = self.input.read_optional(STAKE, |typed| self.territory(typed))?;
        if let Some(defender) = self.player(DEFENDER)? {
            return Ok(Action::Challenge { defender, at });
        }
        let attacker = self.acting_player()?;
        self.campaign.playing(attacker).map_err(|violation| self.refuse(violation))?;
        match self.campaign.defenders(attacker, at.as_ref())[..] {
            [defender] => Ok(Action::Challenge { defender, at }),
            _ => Err(self.refuse(Violation::NeedsDefender(attacker)).for_field(DEFENDER)),
        }
    }

    /// The battle that fits the input, and in which the actor and the `named` players fight. If none
    /// is open, it is the one that was fought in this round, so that a report can be told to be late.
    pub(super) fn battle(&self, named: &[PlayerId]) -> Result<BattleId, Refusal> {
        let at = self.input.read_optional(AT, |typed| self.territory(typed))?;
        let mut players =
            Vec::from_iter([self.player(FIGHTER)?, self.player(AGAINST)?].into_iter().flatten());
        if let Actor::Player(player) = self.context.actor {
            players.push(player);
        }
        let fits = |id: &BattleId, players: &[PlayerId]| {
            at.as_ref().is_none_or(|at| id.at.as_ref() == Some(at))
                && players.iter().all(|player| id.players().contains(player))
        };
        let open = self.campaign.open_battles().map(|battle| &battle.id);
        let mut open = Vec::from_iter(open.filter(|id| fits(id, &players)).cloned());
        // With one battle to choose from, a wrong name is refused by its own rule.
        if open.len() > 1 {
            open.retain(|id| fits(id, named));
        }
        if open.len() > 1 {
            return Err(self.refuse(Violation::SeveralBattles(open)));
        }
        let fought = self.campaign.battles.values().filter(|battle| {
            matches!(battle.status, BattleStatus::Fought { .. })
                && fits(&battle.id, &players)
                && fits(&battle.id, named)
        });
        let last = || {
            let fought = Vec::from_iter(fought.map(|battle| &battle.id));
            let last = *fought.iter().max_by_key(|id| id.number)?;
            let is_rematch = |id: &&BattleId| id.at == last.at && id.players() == last.players();
            fought.iter().all(is_rematch).then(|| last.clone())
        };
        open.pop().or_else(last).ok_or_else(|| self.refuse(Violation::NoBattle))
    }

    pub(super) fn result(&self) -> Result<BattleResult, Refusal> {
        let input = self.input;
        let scores = input.read_each(SCORE, |typed| {
            let (name, score) = value::amount(typed)?;
            Ok((self.context.player(name)?, score))
        })?;
        let winner = self.player(WINNER)?;
        let named = Vec::from_iter(scores.iter().map(|&(player, _)| player).chain(winner));
        let battle = self.battle(&named)?;
        if let Some(&stranger) = named.iter().find(|player| !battle.players().contains(player)) {
            return Err(self.refuse(Violation::NotInBattle(stranger)));
        }
        let wins = self.campaign.definition.wins().map(|outcome| &outcome.name);
        let outcome = input.read_optional(OUTCOME, |typed| find("win", typed, wins))?;
        let ending = match winner {
            Some(winner) => Ending::Win { winner, outcome },
            None if outcome.is_some() => {
                let hint = hint!["name them with ", WINNER];
                return Err(
                    Refusal::new(Code::Syntax, "a win needs a winner", hint).for_field(WINNER)
                );
            }
            None if input.has(DRAW) => Ending::Draw,
            None => self.scores(&battle, &scores)?,
        };
        Ok(BattleResult { units: self.aftermaths(&battle)?, battle, ending })
    }

    fn scores(&self, battle: &BattleId, scores: &[(PlayerId, u32)]) -> Result<Ending, Refusal> {
        let by_player = BTreeMap::from_iter(scores.iter().copied());
        match battle.players().map(|player| by_player.get(&player)) {
            [Some(&attacker), Some(&defender)] if scores.len() == 2 => {
                Ok(Ending::Scores { attacker, defender })
            }
            _ => {
                let [one, other] = battle.players().map(|player| self.context.roster.name(player));
                let hint = format!("give one for {one}, and one for {other}");
                Err(Refusal::new(Code::Syntax, "each player needs one score", hint)
                    .for_field(SCORE))
            }
        }
    }

    /// An amount of 0 is left out, so that reports which say the same are the same.
    fn aftermaths(&self, battle: &BattleId) -> Result<BTreeMap<UnitId, Aftermath>, Refusal> {
        let input = self.input;
        let mut all: BTreeMap<UnitId, Aftermath> = BTreeMap::new();
        let twice = |unit: &UnitId, param: Param| {
            let message = format!("the same thing is given twice for {}", unit.name);
            Refusal::new(Code::Syntax, message, "give it once, as a sum").for_field(param)
        };
        let damage = input.read_each(DAMAGE, |typed| {
            let (unit, amount) = value::amount(typed)?;
            Ok((self.unit_in(battle, unit)?, amount))
        })?;
        for (unit, amount) in damage.into_iter().filter(|&(_, amount)| amount > 0) {
            if std::mem::replace(&mut all.entry(unit.clone()).or_default().damage, amount) > 0 {
                return Err(twice(&unit, DAMAGE));
            }
        }
        let gains = input.read_each(GAIN, |typed| {
            let (names, amount) = value::amount(typed)?;
            let (unit, counter) = split_unit(names, ':')?;
            Ok((self.unit_in(battle, unit)?, self.counter(counter)?, amount))
        })?;
        for (unit, counter, amount) in gains.into_iter().filter(|&(.., amount)| amount > 0) {
            if all.entry(unit.clone()).or_default().gains.insert(counter, amount).is_some() {
                return Err(twice(&unit, GAIN));
            }
        }
        input.read_each(CONDITION, |typed| {
            let (unit, condition) = split_unit(typed, '=')?;
            let condition = self.condition(condition)?;
            Ok(all.entry(self.unit_in(battle, unit)?).or_default().conditions.insert(condition))
        })?;
        Ok(all)
    }

    /// Reads `Pikes`, or `ann/Pikes`, as a unit of one of the battle's players.
    fn unit_in(&self, battle: &BattleId, typed: &str) -> Result<UnitId, Refusal> {
        let owner_name = |owner| self.context.roster.name(owner);
        for owner in battle.players() {
            let mut splits =
                typed.match_indices('/').map(|(at, _)| (&typed[..at], &typed[at + 1..]));
            let own = splits.find(|(name, _)| text::is_same_name(name.trim(), &owner_name(owner)));
            if let Some((_, unit)) = own {
                return Ok(UnitId { owner, name: self.unit_of(owner, unit)? });
            }
        }
        let mut units: Vec<(PlayerId, &Name)> = Vec::new();
        for owner in battle.players() {
            let listed =
                self.campaign.enlisted(owner).into_iter().flat_map(|one| one.listed_units());
            units.extend(listed.map(|(name, _)| (owner, name)));
        }
        let folded = text::fold(typed);
        let namesakes = Vec::from_iter(units.iter().filter(|(_, name)| text::fold(name) == folded));
        if namesakes.windows(2).any(|two| two[0].0 != two[1].0) {
            let choices =
                namesakes.iter().map(|(owner, name)| format!("{}/{name}", owner_name(*owner)));
            let hint = format!("write {}", text::list(choices, "or"));
            let message = format!("both players have a unit called {typed}");
            return Err(Refusal::new(Code::AmbiguousName, message, hint));
        }
        let picked = text::pick("unit in this battle", typed, units.iter().map(|unit| unit.1));
        let (owner, name) = units[picked.map_err(|miss| {
            let labels = units.iter().map(|&(owner, name)| format!("{}/{name}", owner_name(owner)));
            Refusal { hint: did_you_mean("unit", typed, labels), ..miss }
        })?];
        Ok(UnitId { owner, name: name.clone() })
    }
}
