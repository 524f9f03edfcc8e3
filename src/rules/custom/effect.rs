//! Every change that can be made to a campaign.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::Serialize;

use super::{
    Custom, Definition,
    action::{Adjustment, BattleId, UnitId},
    definition::OwnerKind,
    state::{
        Account, Balance, Balances, Battle, BattleStatus, Fate, Owner, Player, SideId, SideState,
        Unit,
    },
};
use crate::{
    event::{EventId, PlayerId},
    rules::Succession,
    text::Name,
};

/// An amount is what the rules give, before it is stopped at a bound. So two reports of one battle
/// have the same effects, whatever has happened elsewhere between them.
#[derive(Serialize)]
pub(crate) enum Effect {
    Enlisted {
        player: PlayerId,
        side: SideId,
        roster_position: usize,
        home: Option<Name>,
    },
    Left(PlayerId),
    Replaced {
        succession: Succession,
        roster_position: usize,
    },
    Challenged {
        battle: BattleId,
        event: EventId,
    },
    Claimed {
        player: PlayerId,
        event: EventId,
    },
    Closed {
        battle: BattleId,
        status: BattleStatus,
    },
    Control {
        territory: Name,
        holder: Option<SideId>,
    },
    Added {
        account: Account,
        amount: i64,
    },
    Recruited {
        unit: UnitId,
        hit_points: u32,
    },
    Damaged {
        unit: UnitId,
        amount: i64,
    },
    Condition {
        unit: UnitId,
        condition: Name,
        has_it: bool,
    },
    Retired(UnitId),
    Proposed {
        proposer: PlayerId,
        adjustment: Adjustment,
    },
    ProposalClosed(PlayerId),
    Defined(Arc<Definition>),
    /// Each unit heals, and each destroyed one that does not come back is lost.
    Rested,
    CameBack {
        unit: UnitId,
        condition: Name,
    },
    Out(SideId),
    /// It changes nothing, and is there to be told.
    CarriedOver(BattleId),
    RoundBegun,
    Ended {
        winners: Vec<SideId>,
    },
}

impl Custom {
    pub(super) fn make(&mut self, effect: &Effect) {
        match effect {
            Effect::Enlisted { player, side, roster_position, home } => {
                self.add_player(*player, side, *roster_position, home.as_ref());
            }
            Effect::Left(player) => self.change_player(*player, |player| player.has_left = true),
            Effect::Replaced { succession, roster_position } => {
                self.hand_over(*succession, *roster_position);
            }
            Effect::Challenged { battle, event } => self.open(battle, *event),
            Effect::Claimed { player, event } => {
                self.change_player(*player, |player| _ = player.engagements.insert(*event));
            }
            Effect::Closed { battle, status } => self.close(battle, status),
            Effect::Control { territory, holder: Some(side) } => {
                self.control.insert(territory.clone(), side.clone());
            }
            Effect::Control { territory, holder: None } => _ = self.control.remove(territory),
            Effect::Added { account, amount } => self.add(account, *amount),
            Effect::Recruited { unit, hit_points } => self.add_unit(unit, *hit_points),
            Effect::Damaged { unit, amount } => self.change_unit(unit, |unit| {
                unit.damage = unit.damage_after(*amount);
                if unit.fate == Fate::Lost && !unit.is_destroyed() {
                    unit.fate = Fate::Serving;
                }
            }),
            Effect::Condition { unit, condition, has_it: true } => {
                self.change_unit(unit, |unit| _ = unit.conditions.insert(condition.clone()));
            }
            Effect::Condition { unit, condition, has_it: false } => {
                self.change_unit(unit, |unit| _ = unit.conditions.remove(condition));
            }
            Effect::Retired(unit) => self.change_unit(unit, |unit| unit.fate = Fate::Retired),
            Effect::Proposed { proposer, adjustment } => {
                self.proposals.insert(*proposer, adjustment.clone());
            }
            Effect::ProposalClosed(proposer) => _ = self.proposals.remove(proposer),
            Effect::Defined(definition) => self.next_definition = Some(definition.clone()),
            Effect::Rested => self.rest(),
            Effect::CameBack { unit, condition } => self.change_unit(unit, |unit| {
                unit.damage = 0;
                unit.conditions.insert(condition.clone());
            }),
            Effect::Out(side) => {
                self.control.retain(|_, holder| holder != side);
                self.sides.entry(side.clone()).and_modify(|side| side.is_out = true);
            }
            Effect::CarriedOver(_) => {}
            Effect::RoundBegun => self.begin_round(),
            Effect::Ended { winners } => self.winners = Some(winners.clone()),
        }
    }

    fn change_player(&mut self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        if let Some(player) = self.players.get_mut(&id) {
            change(Arc::make_mut(player));
        }
    }

    fn change_unit(&mut self, id: &UnitId, change: impl FnOnce(&mut Unit)) {
        self.change_player(id.owner, |player| _ = player.units_mut().get_mut(&id.name).map(change));
    }

    /// Gives the side's state. A new side is added, with its home and the other places that it
    /// `holds` if they are unheld.
    fn add_side(&mut self, id: &SideId, number: usize, holds: &[Name]) -> &mut SideState {
        self.sides.entry(id.clone()).or_insert_with(|| {
            let unheld = holds.iter().filter(|&place| !self.control.contains_key(place));
            let footholds = BTreeSet::from_iter(unheld.cloned());
            self.control.extend(footholds.iter().map(|place| (place.clone(), id.clone())));
            SideState {
                number,
                counters: self.definition.starting_balances(OwnerKind::Side),
                home: holds.first().cloned(),
                footholds,
                is_out: false,
            }
        })
    }

    /// A player who comes back keeps their counters and units.
    fn add_player(&mut self, id: PlayerId, side: &SideId, position: usize, home: Option<&Name>) {
        self.add_side(side, position, home.cloned().as_slice());
        self.players.entry(id).or_insert_with(|| {
            Arc::new(Player {
                side: side.clone(),
                roster_position: position,
                has_left: false,
                counters: self.definition.starting_balances(OwnerKind::Player),
                units: Default::default(),
                engagements: BTreeSet::new(),
            })
        });
        self.change_player(id, |player| {
            player.side = side.clone();
            player.has_left = false;
        });
    }

    fn hand_over(&mut self, Succession { leaver, newcomer }: Succession, roster_position: usize) {
        let Some(player) = self.players.remove(&leaver) else { return };
        let mut player =
            Player { roster_position, has_left: false, ..Arc::unwrap_or_clone(player) };
        if let Some(state) = self.sides.remove(&SideId::Solo(leaver)) {
            let side = SideId::Solo(newcomer);
            for holder in self.control.values_mut().filter(|holder| **holder == player.side) {
                *holder = side.clone();
            }
            self.sides.insert(side.clone(), state);
            player.side = side;
        }
        self.players.insert(newcomer, Arc::new(player));
    }

    fn open(&mut self, id: &BattleId, challenge: EventId) {
        for player in id.players() {
            self.change_player(player, |player| _ = player.engagements.insert(challenge));
        }
        self.open_battles.insert(id.venue(), id.step());
        let battle = Battle { id: id.clone(), challenge, status: BattleStatus::Open };
        self.battles.insert(id.step(), battle);
    }

    fn close(&mut self, id: &BattleId, status: &BattleStatus) {
        self.open_battles.remove(&id.venue());
        let Some(battle) = self.battles.get_mut(&id.step()) else { return };
        battle.status = status.clone();
        let challenge = battle.challenge;
        if *status == BattleStatus::CalledOff {
            for player in id.players() {
                self.change_player(player, |player| _ = player.engagements.remove(&challenge));
            }
        }
    }

    fn add(&mut self, account: &Account, amount: i64) {
        let value = self.value_after(account, amount);
        let set = |balances: &mut Balances| {
            if let Some(balance) = balances.get_mut(&account.counter) {
                let gain = value.saturating_sub(balance.value).max(0);
                *balance = Balance { value, gained: balance.gained.saturating_add(gain) };
            }
        };
        match &account.owner {
            Owner::Side(side) => _ = self.sides.get_mut(side).map(|side| set(&mut side.counters)),
            Owner::Player(player) => {
                self.change_player(*player, |player| set(&mut player.counters))
            }
            Owner::Unit(unit) => self.change_unit(unit, |unit| set(&mut unit.counters)),
        }
    }

    fn add_unit(&mut self, id: &UnitId, hit_points: u32) {
        let unit = Unit {
            hit_points,
            damage: 0,
            counters: self.definition.starting_balances(OwnerKind::Unit),
            conditions: BTreeSet::new(),
            fate: Fate::Serving,
        };
        self.change_player(id.owner, |player| _ = player.units_mut().insert(id.name.clone(), unit));
    }

    fn rest(&mut self) {
        let heal = self.definition.units.as_ref().map_or(0, |units| units.heal);
        for player in self.players.values_mut().map(Arc::make_mut) {
            for unit in player.units_mut().values_mut().filter(|unit| unit.fate == Fate::Serving) {
                if unit.is_destroyed() {
                    unit.fate = Fate::Lost;
                } else {
                    unit.damage = unit.damage.saturating_sub(heal);
                }
            }
        }
    }

    /// The set-up and round 1 count their gains together, so that buying does not depend on the start.
    fn begin_round(&mut self) {
        self.overruns.extend(self.current_overruns());
        self.battles.retain(|_, battle| battle.status == BattleStatus::Open);
        if let Some(definition) = self.next_definition.take() {
            self.adopt(definition);
        }
        if self.round > 0 {
            let players = self.players.values_mut().map(Arc::make_mut).map(|player| {
                player.engagements.clear();
                &mut player.counters
            });
            let sides = self.sides.values_mut().map(|side| &mut side.counters);
            for balance in players.chain(sides).flat_map(Balances::values_mut) {
                balance.gained = 0;
            }
        }
        self.sides.values_mut().for_each(|side| side.footholds.clear());
        for (territory, holder) in &self.control {
            if let Some(side) = self.sides.get_mut(holder) {
                side.footholds.insert(territory.clone());
            }
        }
        self.round = self.round.saturating_add(1);
    }

    /// Puts a definition in force. What it no longer has is dropped, and what is new starts afresh.
    /// Before the start, it also changes what the sides and players begin with.
    pub(super) fn adopt(&mut self, definition: Arc<Definition>) {
        self.control.retain(|territory, _| definition.territory(territory).is_some());
        let former = self.definition.clone();
        let is_before_start = self.round == 0;
        let carry_over = |balances: &mut Balances, kind| {
            let mut new = definition.starting_balances(kind);
            for (name, counter) in definition.counters_of(kind) {
                if let Some(&old) = balances.get(name) {
                    let former = former.counters.get(name).filter(|_| is_before_start);
                    let shift = former
                        .map_or(0, |former| i64::from(counter.start) - i64::from(former.start));
                    let value = counter.bounded(old.value.saturating_add(shift));
                    new.insert(name.clone(), Balance { value, ..old });
                }
            }
            *balances = new;
        };
        for side in self.sides.values_mut() {
            carry_over(&mut side.counters, OwnerKind::Side);
        }
        for player in self.players.values_mut().map(Arc::make_mut) {
            carry_over(&mut player.counters, OwnerKind::Player);
            for unit in player.units_mut().values_mut() {
                carry_over(&mut unit.counters, OwnerKind::Unit);
                unit.conditions.retain(|condition| definition.conditions().contains(condition));
            }
        }
        self.neighbours = Arc::default();
        self.definition = definition.clone();
        let is_dealt_anew = is_before_start && former.teams != definition.teams;
        if is_dealt_anew {
            let teams = definition.teams.iter();
            let holdings = teams.flat_map(|team| {
                team.holds.iter().map(|place| (place.clone(), SideId::Team(team.name.clone())))
            });
            self.control = holdings.collect();
        }
        for (number, team) in definition.teams.iter().enumerate() {
            let side = self.add_side(&SideId::Team(team.name.clone()), number, &team.holds);
            side.number = number;
            if is_dealt_anew
                || side.home.as_ref().is_none_or(|home| definition.territory(home).is_none())
            {
                side.home = team.holds.first().cloned();
            }
        }
    }
}

impl Player {
    fn units_mut(&mut self) -> &mut BTreeMap<Name, Unit> {
        Arc::make_mut(&mut self.units)
    }
}

impl Unit {
    pub(super) fn damage_after(&self, amount: i64) -> u32 {
        let sum = i64::from(self.damage).saturating_add(amount);
        u32::try_from(sum.max(0)).map_or(self.hit_points, |sum| sum.min(self.hit_points))
    }
}
