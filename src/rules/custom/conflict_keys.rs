//! What each action depends on. `docs/custom-rules.md` says which actions conflict, and why.

use std::collections::BTreeMap;

use super::{
    Action, Custom,
    action::{Adjustment, BattleId, Change, Subject},
    economy::Payment,
    state::{Account, Owner, SideId, Venue},
};
use crate::{
    event::{Actor, PlayerId},
    rules::ConflictKey,
    text::Name,
};

/// The key that an action takes alone if it can affect any other.
const EVERYTHING: &str = "everything";
/// The key of whether the campaign has started.
const START: &str = "start";
const NEXT_DEFINITION: &str = "next definition";
/// The two groups that share the key of an account's value. Actions of one group give the same state
/// in any order, but actions of different groups may not.
const RAISING: u32 = 1;
const LOWERING: u32 = 2;
/// The two groups that share the key of a player's units: results, and changes to a single unit.
const IN_BATTLE: u32 = 1;
const BY_HAND: u32 = 2;

/// Which way an action can move an account.
#[derive(Clone, Copy, Default)]
struct Movement {
    up: bool,
    down: bool,
}

impl Movement {
    fn including(self, amount: i64) -> Self {
        Self { up: self.up || amount > 0, down: self.down || amount < 0 }
    }
}

/// The keys of one action, as they are collected.
struct Keys<'a> {
    campaign: &'a Custom,
    keys: Vec<ConflictKey>,
}

pub(super) fn of(campaign: &Custom, actor: Actor, action: &Action) -> Vec<ConflictKey> {
    let everything = || vec![ConflictKey::exclusive(EVERYTHING)];
    let mut keys = Keys { campaign, keys: vec![ConflictKey::shared(EVERYTHING)] };
    let player = match actor {
        Actor::Player(player) => Some(player),
        Actor::Official => None,
    };
    player.into_iter().for_each(|player| keys.needs_player(player));
    match (action, player) {
        (Action::Note(_), _) => return Vec::new(),
        (Action::EndRound { .. } | Action::Leave { .. } | Action::Replace(_), _) => {
            return everything();
        }
        (Action::Start, _) if campaign.next_definition.is_some() => return everything(),
        (Action::Start, _) => [START, NEXT_DEFINITION].into_iter().for_each(|key| keys.locks(key)),
        (Action::Define(_), _) => keys.locks(NEXT_DEFINITION),
        (Action::Enlist { home, .. }, Some(player)) => {
            keys.locks(format!("player {player}"));
            home.iter().for_each(|home| keys.occupies(home));
        }
        (Action::Challenge { defender, at }, Some(player)) => {
            keys.needs_player(*defender);
            keys.uses_venue(&Venue::of(at.as_ref(), [player, *defender]));
            keys.attacks(player, at.as_ref());
        }
        (Action::Claim { at }, Some(player)) => {
            keys.occupies(at);
            keys.attacks(player, Some(at));
        }
        (Action::Decline(battle) | Action::Withdraw(battle), _) => keys.uses_venue(&battle.venue()),
        (Action::Confirm(battle), _) => keys.ends(battle),
        (Action::Result(result), _) => {
            keys.ends(&result.battle);
            for unit in result.units.keys() {
                keys.shares(format!("unit {} {}", unit.owner, unit.name));
            }
        }
        (Action::Propose(adjustment), Some(proposer)) => keys.proposes(proposer, Some(adjustment)),
        (Action::Accept { proposer, adjustment }, _) => keys.proposes(*proposer, Some(adjustment)),
        (Action::Reject { proposer }, _) => {
            keys.proposes(*proposer, None);
            campaign
                .proposals
                .get(proposer)
                .into_iter()
                .for_each(|open| keys.depends_on_whom_it_touches(open));
        }
        (Action::Adjust(adjustment), _) => keys.adjusts(adjustment),
        (_, Some(player)) => keys.manages(player, action),
        (_, None) => {}
    }
    keys.keys
}

impl Keys<'_> {
    fn locks(&mut self, key: impl Into<String>) {
        self.keys.push(ConflictKey::exclusive(key));
    }

    fn shares(&mut self, key: impl Into<String>) {
        self.keys.push(ConflictKey::shared(key));
    }

    /// The action depends on whether the player has enlisted, and for which side.
    fn needs_player(&mut self, player: PlayerId) {
        self.shares(format!("player {player}"));
    }

    fn uses_venue(&mut self, venue: &Venue) {
        self.locks(match venue {
            Venue::Territory(territory) => format!("battle at {territory}"),
            Venue::Pair([one, other]) => format!("battle of {one} {other}"),
        });
    }

    fn occupies(&mut self, territory: &Name) {
        self.uses_venue(&Venue::Territory(territory.clone()));
        self.locks(format!("holder {territory}"));
    }

    /// An attack depends on a neighbouring territory only if the side has taken that in this round.
    fn attacks(&mut self, player: PlayerId, at: Option<&Name>) {
        self.shares(START);
        let campaign = self.campaign;
        let (Some(territory), Ok(attacker)) = (at, campaign.enlisted(player)) else { return };
        self.shares(format!("holder {territory}"));
        if campaign.reaches_from_foothold(&attacker.side, territory) {
            return;
        }
        let neighbours = campaign.neighbours_of(territory).into_iter().flatten();
        let base =
            neighbours.clone().find(|&place| campaign.control.get(place) == Some(&attacker.side));
        for place in neighbours.filter(|&place| base.is_none_or(|base| base == place)) {
            self.shares(format!("holder {place}"));
        }
    }

    /// A confirmation does not say how the battle ended, so these keys cover every outcome.
    fn ends(&mut self, battle: &BattleId) {
        match &battle.at {
            Some(territory) => self.occupies(territory),
            None => self.uses_venue(&battle.venue()),
        }
        let definition = &self.campaign.definition;
        let mut movements: BTreeMap<&Name, Movement> = BTreeMap::new();
        for outcome in &definition.outcomes {
            for (counter, amount) in [true, false].into_iter().flat_map(|won| outcome.reward(won)) {
                let movement = movements.entry(counter).or_default();
                *movement = movement.including(amount);
            }
        }
        for player in battle.players() {
            self.needs_player(player);
            self.keys.push(ConflictKey::among(format!("units {player}"), IN_BATTLE));
            for (counter, &movement) in &movements {
                if let Ok(account) = self.campaign.account_of(player, counter) {
                    self.moves(&account, movement);
                }
            }
        }
    }

    /// Sums can be made in any order, unless they stop at a bound.
    fn moves(&mut self, account: &Account, movement: Movement) {
        if !self.campaign.counter(&account.counter).is_ok_and(|counter| counter.has_bound()) {
            return;
        }
        let key = format!("value {}", name_of(account));
        match movement {
            Movement { up: true, down: true } => self.locks(key),
            Movement { up: true, .. } => self.keys.push(ConflictKey::among(key, RAISING)),
            Movement { down: true, .. } => self.keys.push(ConflictKey::among(key, LOWERING)),
            _ => {}
        }
        if movement.down {
            self.shares(format!("payments {}", name_of(account)));
        }
    }

    /// A payment depends on gains only if the counter has a max, or if it cannot be paid without this
    /// round's gains.
    fn pays(&mut self, Payment { account, price }: &Payment) {
        self.locks(format!("payments {}", name_of(account)));
        let campaign = self.campaign;
        let (Ok(counter), Some(balance)) =
            (campaign.counter(&account.counter), campaign.balance(account))
        else {
            return;
        };
        let left = balance.value.saturating_sub(balance.gained).saturating_sub(*price);
        if counter.max.is_some() || counter.min.is_some_and(|min| left < min.into()) {
            self.keys.push(ConflictKey::among(format!("value {}", name_of(account)), LOWERING));
        }
    }

    fn changes_unit(&mut self, owner: PlayerId, unit: &Name) {
        self.locks(format!("unit {owner} {unit}"));
        self.keys.push(ConflictKey::among(format!("units {owner}"), BY_HAND));
    }

    /// A unit with a new name is independent of the battles that are being fought.
    fn adds_unit(&mut self, owner: PlayerId, unit: &Name) {
        self.locks(format!("recruits {owner}"));
        self.locks(format!("unit {owner} {unit}"));
        if self.campaign.enlisted(owner).is_ok_and(|player| player.units.contains_key(unit)) {
            self.changes_unit(owner, unit);
        }
    }

    fn manages(&mut self, player: PlayerId, action: &Action) {
        if let Ok(Some(payment)) = self.campaign.payment_for(player, action) {
            self.pays(&payment);
        }
        match action {
            Action::Recruit { unit, .. } => self.adds_unit(player, unit),
            Action::Repair { unit, .. }
            | Action::Retire { unit }
            | Action::Spend { unit: Some(unit), .. } => self.changes_unit(player, unit),
            Action::Give { receiver, counter, .. } => {
                self.needs_player(*receiver);
                // A gift that does not fit under a max is refused. So it then depends on every other
                // change of the account, as an action that moves it both ways does.
                let has_max = self.campaign.counter(counter).is_ok_and(|rules| rules.max.is_some());
                if let Ok(account) = self.campaign.account_of(*receiver, counter) {
                    self.moves(&account, Movement { up: true, down: has_max });
                }
            }
            _ => {}
        }
    }

    fn proposes(&mut self, proposer: PlayerId, adjustment: Option<&Adjustment>) {
        self.needs_player(proposer);
        self.locks(format!("proposal {proposer}"));
        adjustment.into_iter().for_each(|adjustment| self.adjusts(adjustment));
    }

    /// Who may answer a proposal depends on its subject's side, and on who holds its territories.
    fn depends_on_whom_it_touches(&mut self, Adjustment { subject, changes, .. }: &Adjustment) {
        if let Subject::Player(player) = subject {
            self.needs_player(*player);
        }
        for change in changes {
            if let Change::Control(territory) = change {
                self.shares(format!("holder {territory}"));
            }
        }
    }

    fn adjusts(&mut self, Adjustment { subject, changes, .. }: &Adjustment) {
        if let Subject::Player(player) = subject {
            self.needs_player(*player);
        }
        for change in changes {
            match (change, subject) {
                (Change::Counter { counter, amount }, _) => {
                    if let Ok(account) = self.campaign.subject_account(subject, counter) {
                        self.moves(&account, Movement::default().including((*amount).into()));
                    }
                }
                (Change::Control(territory) | Change::Release(territory), _) => {
                    self.shares(START);
                    self.locks(format!("holder {territory}"));
                }
                (Change::Unit { unit, .. }, &Subject::Player(owner)) => {
                    self.adds_unit(owner, unit);
                    self.changes_unit(owner, unit);
                }
                (Change::Unit { .. }, Subject::Team(_)) => {}
            }
        }
    }
}

/// A counter's name has no colon, so no two accounts have the same name.
fn name_of(Account { owner, counter }: &Account) -> String {
    match owner {
        Owner::Side(SideId::Team(team)) => format!("{counter}:team {team}"),
        Owner::Side(SideId::Solo(player)) | Owner::Player(player) => format!("{counter}:{player}"),
        Owner::Unit(unit) => format!("{counter}:{} {}", unit.owner, unit.name),
    }
}
