//! What each player might do now.

use std::collections::BTreeMap;

use super::{
    Action, Custom,
    action::{BattleId, BattleResult, Ending},
    state::{Player, SideId, Venue},
    verbs::{DAMAGE, DRAW, WINNER},
};
use crate::{
    error::hint,
    event::{Actor, PlayerId},
    rules::Offer,
    text::Name,
};

/// The most offers of one verb. A form has every choice.
const MAX_OFFERS: usize = 12;

pub(super) type Offers = Vec<Offer<Action>>;

impl Custom {
    /// The offers for people. They leave out what the signing device would refuse.
    pub(super) fn offers_for(&self, actor: Actor) -> Offers {
        let mut offers = self.battle_offers(actor);
        offers.extend(self.proposal_offers());
        match actor {
            Actor::Official => offers.extend([
                Offer::new(Action::Start, ""),
                Offer::sample(Action::EndRound { is_last: false }, ""),
            ]),
            Actor::Player(id) => match self.playing(id) {
                Ok(player) => offers.extend(self.moves(id, player)),
                Err(_) => offers.extend(self.enlistments()),
            },
        }
        offers.retain(|offer| self.check_on_entry(actor, &offer.action).is_ok());
        offers
    }

    fn enlistments(&self) -> Offers {
        let enlist = |team, home| Action::Enlist { team, home };
        let teams = self.definition.teams.iter().map(|team| Some(team.name.clone()));
        let homes = self.homes().filter(|_| !self.has_teams()).take(MAX_OFFERS);
        let homes = homes.map(|home| Offer::sample(enlist(None, Some(home.clone())), ""));
        let plain = teams.chain([None]).map(|team| Offer::new(enlist(team, None), ""));
        plain.chain(homes).collect()
    }

    fn battle_offers(&self, actor: Actor) -> Offers {
        let mut offers = Vec::new();
        for battle in self.open_battles().map(|battle| &battle.id) {
            if actor != Actor::Official && !battle.players().map(Actor::Player).contains(&actor) {
                continue;
            }
            offers.push(Offer::new(Action::Confirm(battle.clone()), "agrees with the report"));
            offers.push(self.result_offer(battle));
            if actor != Actor::Official {
                offers.push(Offer::sample(Action::Decline(battle.clone()), ""));
                offers.push(Offer::sample(Action::Withdraw(battle.clone()), ""));
            }
        }
        offers
    }

    /// It stands for every result, and is shown with blanks for the scores.
    fn result_offer(&self, battle: &BattleId) -> Offer<Action> {
        let ending = Ending::Win { winner: battle.attacker, outcome: None };
        let result = BattleResult { battle: battle.clone(), ending, units: BTreeMap::new() };
        let mut variations = hint!["or ", WINNER, " NAME"];
        if self.definition.outcome_for(0).is_some() {
            variations = hint![variations, ", or ", DRAW];
        }
        if self.definition.units.is_some() {
            variations = hint![variations, "; add ", DAMAGE, " UNIT=N for each wound"];
        }
        Offer::new(Action::Result(result), "").with_variations(variations)
    }

    /// An acceptance is a sample, so that a page shows the whole proposal before it is signed.
    pub(super) fn proposal_offers(&self) -> impl Iterator<Item = Offer<Action>> {
        self.proposals.iter().flat_map(|(&proposer, adjustment)| {
            let reason = adjustment.reason.as_deref().unwrap_or_default();
            let accept = Action::Accept { proposer, adjustment: adjustment.clone() };
            [Offer::sample(accept, reason), Offer::new(Action::Reject { proposer }, reason)]
        })
    }

    fn moves(&self, id: PlayerId, player: &Player) -> Offers {
        let challenges = self.challenges_by(id).take(MAX_OFFERS);
        let mut offers = Vec::from_iter(challenges.map(|challenge| Offer::sample(challenge, "")));
        let claims = self.claims_of(&player.side);
        let are_many = claims.len() > MAX_OFFERS;
        offers.extend(claims.into_iter().take(MAX_OFFERS).map(|territory| {
            Offer::new(Action::Claim { at: territory.clone() }, "").sample_if(are_many)
        }));
        if let Some(unit) = self.spare_name(player) {
            offers.push(Offer::sample(Action::Recruit { unit, cost: 0, hit_points: 1 }, ""));
        }
        let damaged = player.ready_units().filter(|(_, unit)| unit.damage > 0).take(MAX_OFFERS);
        let repair = |unit: &Name| Action::Repair { unit: unit.clone(), points: 1 };
        offers.extend(damaged.map(|(unit, _)| Offer::sample(repair(unit), "")));
        offers
    }

    /// A name that none of the player's units has had, such as "Unit 3".
    pub(super) fn spare_name(&self, player: &Player) -> Option<Name> {
        let mut names =
            (player.units.len() + 1..).map_while(|n| Name::typed(&format!("Unit {n}")).ok());
        names.find(|name| !player.units.contains_key(name))
    }

    /// One challenge for each territory within reach or, with no territories, for each opponent.
    pub(super) fn challenges_by(&self, attacker: PlayerId) -> impl Iterator<Item = Action> {
        let targets = self.enlisted(attacker).map(|player| self.targets_of(&player.side));
        let for_territories =
            targets.unwrap_or_default().into_iter().filter_map(move |territory| {
                let defender = *self.defenders(attacker, Some(territory)).first()?;
                Some(Action::Challenge { defender, at: Some(territory.clone()) })
            });
        let opponents =
            if self.has_territories() { Vec::new() } else { self.opponents_of(attacker) };
        let duels = opponents.into_iter().map(|defender| Action::Challenge { defender, at: None });
        for_territories.chain(duels)
    }

    /// The players of other sides who still play, with first those who can have another battle.
    pub(super) fn opponents_of(&self, player: PlayerId) -> Vec<PlayerId> {
        let side = self.enlisted(player).ok().map(|player| &player.side);
        let others = self.present_players().into_iter();
        let others =
            others.filter(|(_, other)| Some(&other.side) != side && !self.is_out(&other.side));
        let mut opponents = Vec::from_iter(others.map(|(id, _)| id));
        opponents.sort_by_key(|&opponent| self.check_battle_limit(opponent).is_err());
        opponents
    }

    /// The opponents who could be challenged for the territory.
    pub(super) fn defenders(&self, attacker: PlayerId, at: Option<&Name>) -> Vec<PlayerId> {
        let holder = at.and_then(|territory| self.control.get(territory));
        let mut defenders = self.opponents_of(attacker);
        defenders.retain(|&defender| {
            holder.is_none_or(|holder| self.enlisted(defender).is_ok_and(|one| one.side == *holder))
        });
        defenders
    }

    /// The territories that the side does not hold, can reach, and where no battle is open.
    pub(super) fn targets_of(&self, side: &SideId) -> Vec<&Name> {
        let is_target = |&name: &&Name| {
            self.control.get(name) != Some(side)
                && self.reaches_now(side, name)
                && self.open_battle_at(&Venue::Territory(name.clone())).is_none()
        };
        self.definition.territory_names().filter(is_target).collect()
    }

    pub(super) fn claims_of(&self, side: &SideId) -> Vec<&Name> {
        let mut claims = self.targets_of(side);
        claims.retain(|&name| self.definition.battles.claim && !self.control.contains_key(name));
        claims
    }
}
