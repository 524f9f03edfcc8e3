//! Random actions for a simulation. The rules weed out the illegal ones.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Action, Custom, Definition, Effect,
    action::{
        Adjustment, Aftermath, BattleId, BattleResult, Change, Ending, Subject, UnitChange, UnitId,
    },
    offers::Offers,
    state::{Player, SideId},
};
use crate::{
    event::{Actor, PlayerId},
    rules::{Offer, Rules, Sampler},
    text::{Name, Note},
};

/// A simulation ends a campaign that has no last round after this one.
const LAST_ROUND: u32 = 12;

struct RandomPlay<'a> {
    campaign: &'a Custom,
    sampler: &'a mut Sampler,
}

pub(super) fn offers(campaign: &Custom, actor: Actor, sampler: &mut Sampler) -> Offers {
    let mut play = RandomPlay { campaign, sampler };
    let mut actions = play.in_battles(actor);
    actions.extend(campaign.proposal_offers().map(|offer| offer.action));
    match actor {
        Actor::Official => actions.extend(play.of_official()),
        Actor::Player(id) => match campaign.playing(id) {
            Ok(player) => actions.extend(play.of_player(id, player)),
            Err(_) => actions.push(play.enlistment()),
        },
    }
    actions.retain(|action| !campaign.is_over() && campaign.check_on_entry(actor, action).is_ok());
    actions.into_iter().map(|action| Offer::new(action, "")).collect()
}

impl RandomPlay<'_> {
    fn one_of<T: Clone>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.sampler.pick(&Vec::from_iter(items)).cloned()
    }

    fn up_to(&mut self, most: usize) -> u32 {
        1 + self.sampler.below(most) as u32
    }

    fn enlistment(&mut self) -> Action {
        let campaign = self.campaign;
        let members = campaign.members();
        let mut sides = campaign.sides_in_order();
        self.sampler.shuffle(&mut sides);
        let smallest = sides.into_iter().min_by_key(|side| members.get(side).map_or(0, Vec::len));
        match smallest {
            Some(SideId::Team(team)) => Action::Enlist { team: Some(team.clone()), home: None },
            _ => Action::Enlist { team: None, home: self.one_of(campaign.homes()).cloned() },
        }
    }

    fn of_official(&mut self) -> Vec<Action> {
        let campaign = self.campaign;
        let definition = &campaign.definition;
        let mut actions = vec![Action::Start];
        let is_last =
            definition.rounds == 0 && campaign.round >= LAST_ROUND && self.sampler.may_end();
        let end_round = campaign.end_round(is_last).unwrap_or_default();
        if self.sampler.may_end() || !matches!(end_round.last(), Some(Effect::Ended { .. })) {
            actions.push(Action::EndRound { is_last });
        }
        if self.sampler.one_in(4) {
            let subject = self.one_of(campaign.players.keys().copied());
            actions.extend(subject.and_then(|player| self.adjustment(player)).map(Action::Adjust));
        }
        if self.sampler.one_in(12) {
            let mut changed = Definition::clone(definition);
            changed.battles.per_round = self.up_to(3);
            changed.battles.claim = self.sampler.one_in(2);
            actions.push(Action::Define(Arc::new(changed)));
        }
        actions
    }

    fn in_battles(&mut self, actor: Actor) -> Vec<Action> {
        let battles = self.campaign.open_battles().map(|battle| &battle.id).filter(|battle| {
            actor == Actor::Official || battle.players().map(Actor::Player).contains(&actor)
        });
        let Some(battle) = self.one_of(battles) else { return Vec::new() };
        let mut actions = vec![Action::Confirm(battle.clone()); 3];
        actions.push(Action::Result(self.result(battle)));
        if self.sampler.one_in(6) {
            actions.extend([Action::Decline(battle.clone()), Action::Withdraw(battle.clone())]);
        }
        actions
    }

    fn result(&mut self, battle: &BattleId) -> BattleResult {
        let campaign = self.campaign;
        let ending = match self.sampler.below(4) {
            0 => Ending::Draw,
            1 => Ending::Win { winner: battle.players()[self.sampler.below(2)], outcome: None },
            _ => Ending::Scores { attacker: self.up_to(15), defender: self.up_to(12) },
        };
        let mut units = BTreeMap::new();
        for owner in battle.players() {
            let ready = campaign.enlisted(owner).into_iter().flat_map(Player::ready_units);
            let Some((name, unit)) = self.one_of(ready) else { continue };
            let gain =
                self.one_of(unit.counters.keys()).map(|counter| (counter.clone(), self.up_to(2)));
            let condition =
                self.one_of(campaign.definition.conditions()).filter(|_| self.sampler.one_in(4));
            let aftermath = Aftermath {
                damage: self.up_to(4),
                gains: gain.into_iter().collect(),
                conditions: condition.into_iter().cloned().collect(),
            };
            units.insert(UnitId { owner, name: name.clone() }, aftermath);
        }
        BattleResult { battle: battle.clone(), ending, units }
    }

    fn of_player(&mut self, id: PlayerId, player: &Player) -> Vec<Action> {
        let campaign = self.campaign;
        let mut actions = Vec::from_iter(self.one_of(campaign.challenges_by(id)));
        let claim = self.one_of(campaign.claims_of(&player.side));
        actions.extend(claim.map(|at| Action::Claim { at: at.clone() }));
        let unit = self.one_of(player.units.keys()).cloned();
        let counter = self.one_of(campaign.definition.counters.keys()).cloned();
        let amount = self.up_to(40);
        let is_paid = campaign.definition.currency().is_some();
        actions.extend(match self.sampler.below(24) {
            0..=4 => unit
                .filter(|_| self.sampler.one_in(4))
                .or_else(|| campaign.spare_name(player))
                .map(|unit| Action::Recruit {
                    unit,
                    cost: amount * u32::from(is_paid),
                    hit_points: self.up_to(6),
                }),
            5..=8 => unit.map(|unit| Action::Repair { unit, points: self.up_to(2) }),
            9 => unit.map(|unit| Action::Retire { unit }),
            10 | 11 => {
                counter.map(|counter| Action::Spend { counter, amount, unit: None, reason: None })
            }
            12 => counter.map(|counter| Action::Spend { counter, amount: 1, unit, reason: None }),
            13 | 14 => counter
                .zip(self.one_of(campaign.players.keys().copied()))
                .map(|(counter, receiver)| Action::Give { receiver, counter, amount }),
            15 => self.adjustment(id).map(Action::Propose),
            16 => Note::typed("well played").ok().map(Action::Note),
            17 if self.sampler.one_in(6) => Some(Action::Leave { player: id }),
            _ => None,
        });
        actions
    }

    fn adjustment(&mut self, player: PlayerId) -> Option<Adjustment> {
        let campaign = self.campaign;
        let definition = &campaign.definition;
        let amount = self.up_to(9) as i32 - 5;
        let change = match self.sampler.below(4) {
            0 => Change::Control(self.one_of(definition.territory_names())?.clone()),
            1 => {
                let units = campaign.enlisted(player).ok()?.listed_units();
                let unit: &Name = self.one_of(units.map(|(name, _)| name))?;
                Change::Unit { unit: unit.clone(), change: UnitChange::Damage(amount) }
            }
            _ => Change::Counter {
                counter: self.one_of(definition.scored_counters())?.clone(),
                amount,
            },
        };
        let reason = Note::typed("a house rule").ok();
        Some(Adjustment { subject: Subject::Player(player), changes: vec![change], reason })
    }
}
