//! Challenges, claims and results.

use std::cmp::Ordering;

use super::{
    Custom, Decision, Effect, Violation,
    action::{Aftermath, BattleId, BattleResult, Ending, UnitId},
    definition::{Outcome, Reach},
    state::{Battle, BattleStatus, SideId, Venue},
};
use crate::{
    event::{Actor, EventId, PlayerId},
    text::Name,
};

impl Battle {
    pub(super) fn called_off(&self) -> Effect {
        Effect::Closed { battle: self.id.clone(), status: BattleStatus::CalledOff }
    }
}

impl Custom {
    pub(super) fn challenge(
        &self,
        [attacker, defender]: [PlayerId; 2],
        at: Option<&Name>,
        event: EventId,
    ) -> Decision {
        self.check_has_started()?;
        let side = &self.playing(attacker)?.side;
        let enemy = &self.playing(defender)?.side;
        if side == enemy {
            return Err(Violation::SameSide(defender));
        }
        match at {
            Some(territory) => {
                self.check_may_attack(side, territory)?;
                if let Some(holder) = self.control.get(territory).filter(|&holder| holder != enemy)
                {
                    let territory = territory.clone();
                    return Err(Violation::WrongDefender { territory, holder: holder.clone() });
                }
            }
            None if self.has_territories() => return Err(Violation::NeedsTerritory(side.clone())),
            None => {}
        }
        self.check_no_open_battle(&Venue::of(at, [attacker, defender]))?;
        let first = BattleId { round: self.round, attacker, defender, at: at.cloned(), number: 0 };
        let last = BattleId { number: u32::MAX, ..first.clone() };
        let earlier = self.battles.range(first.step()..last.step()).next_back();
        let number = earlier.map_or(0, |(_, battle)| battle.id.number.saturating_add(1));
        Ok(vec![Effect::Challenged { battle: BattleId { number, ..first }, event }])
    }

    pub(super) fn claim(&self, player: PlayerId, territory: &Name, event: EventId) -> Decision {
        self.check_has_started()?;
        if !self.definition.battles.claim {
            return Err(Violation::NoClaims);
        }
        let side = &self.playing(player)?.side;
        self.check_may_attack(side, territory)?;
        self.check_is_unheld(territory)?;
        let control = Effect::Control { territory: territory.clone(), holder: Some(side.clone()) };
        Ok(vec![Effect::Claimed { player, event }, control])
    }

    /// A side also reaches from what it held when the round began. So a challenge stands, even if
    /// the side has meanwhile lost a battle that its device had not heard of.
    fn check_may_attack(&self, side: &SideId, territory: &Name) -> Result<(), Violation> {
        self.check_is_territory(territory)?;
        if self.control.get(territory) == Some(side) {
            return Err(Violation::OwnTerritory {
                territory: territory.clone(),
                side: side.clone(),
            });
        }
        if self.reaches_from_foothold(side, territory) || self.reaches_now(side, territory) {
            return Ok(());
        }
        Err(Violation::OutOfReach { territory: territory.clone(), side: side.clone() })
    }

    /// Whether the side could reach the territory from what it held when the round began.
    pub(super) fn reaches_from_foothold(&self, side: &SideId, territory: &Name) -> bool {
        let footholds = self.sides.get(side).map(|side| &side.footholds);
        self.reaches(territory, |place| footholds.is_some_and(|all| all.contains(place)))
    }

    pub(super) fn reaches_now(&self, side: &SideId, territory: &Name) -> bool {
        self.reaches(territory, |place| self.control.get(place) == Some(side))
    }

    fn reaches(&self, territory: &Name, is_held: impl Fn(&Name) -> bool) -> bool {
        self.definition.battles.reach == Reach::Anywhere
            || self.neighbours_of(territory).is_ok_and(|neighbours| neighbours.iter().any(is_held))
    }

    pub(super) fn check_no_open_battle(&self, venue: &Venue) -> Result<(), Violation> {
        self.open_battle_at(venue).map_or(Ok(()), |open| Err(Violation::Busy(open.id.clone())))
    }

    fn open_battle(&self, id: &BattleId) -> Result<&Battle, Violation> {
        let open = self.open_battle_at(&id.venue());
        open.filter(|battle| battle.id == *id).ok_or(Violation::NoBattle)
    }

    /// Declines or withdraws a challenge, which only `entitled` or an official may do.
    pub(super) fn call_off(&self, actor: Actor, id: &BattleId, entitled: PlayerId) -> Decision {
        let battle = self.open_battle(id)?;
        if actor != Actor::Official && actor != Actor::Player(entitled) {
            return Err(Violation::NotTheirsToCallOff(id.clone()));
        }
        Ok(vec![battle.called_off()])
    }

    pub(super) fn end_battle(&self, result: &BattleResult) -> Decision {
        let id = &self.open_battle(&result.battle)?.id;
        let (winner, outcome) = self.outcome_of(id, &result.ending)?;
        let status = BattleStatus::Fought { winner, outcome: outcome.name.clone() };
        let mut effects = vec![Effect::Closed { battle: id.clone(), status }];
        for player in id.players() {
            for (counter, amount) in outcome.reward(winner == Some(player)) {
                effects.push(Effect::Added { account: self.account_of(player, counter)?, amount });
            }
        }
        if let (true, Some(winner), Some(territory)) = (outcome.takes, winner, id.at.clone()) {
            let holder = Some(self.enlisted(winner)?.side.clone());
            effects.push(Effect::Control { territory, holder });
        }
        for (unit, aftermath) in &result.units {
            if !id.players().contains(&unit.owner) {
                return Err(Violation::NotInBattle(unit.owner));
            }
            effects.extend(self.aftermath_of(unit, aftermath)?);
        }
        Ok(effects)
    }

    /// The winner, unless it is a draw, and the outcome that applies.
    pub(super) fn outcome_of(
        &self,
        id: &BattleId,
        ending: &Ending,
    ) -> Result<(Option<PlayerId>, &Outcome), Violation> {
        let by_lead = |lead| self.definition.outcome_for(lead).ok_or(Violation::NoDraws { lead });
        let (leader, outcome) = match ending {
            Ending::Draw => (None, by_lead(0)?),
            Ending::Scores { attacker, defender } => {
                let leader = match attacker.cmp(defender) {
                    Ordering::Greater => Some(id.attacker),
                    Ordering::Less => Some(id.defender),
                    Ordering::Equal => None,
                };
                (leader, by_lead(attacker.abs_diff(*defender))?)
            }
            Ending::Win { winner, .. } if !id.players().contains(winner) => {
                return Err(Violation::NotInBattle(*winner));
            }
            Ending::Win { winner, outcome: None } => {
                (Some(*winner), self.definition.narrowest_win().ok_or(Violation::NoBattle)?)
            }
            Ending::Win { winner, outcome: Some(name) } => {
                let named = self.definition.wins().find(|outcome| outcome.name == *name);
                (Some(*winner), named.ok_or_else(|| Violation::Unknown("win", name.clone()))?)
            }
        };
        Ok((leader.filter(|_| outcome.margin > 0), outcome))
    }

    /// A destroyed unit may be named, because a battle on another device may have destroyed it.
    fn aftermath_of(&self, unit: &UnitId, aftermath: &Aftermath) -> Decision {
        self.unit(unit)?;
        let mut effects =
            vec![Effect::Damaged { unit: unit.clone(), amount: aftermath.damage.into() }];
        for (counter, &amount) in &aftermath.gains {
            let account = self.unit_account(unit, counter)?;
            effects.push(Effect::Added { account, amount: amount.into() });
        }
        for condition in &aftermath.conditions {
            effects.push(self.set_condition(unit, condition, true)?);
        }
        Ok(effects)
    }
}
