//! The campaign as it stands, and the questions that the rules ask of it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use super::{
    Definition, Violation,
    action::{Adjustment, BattleId, UnitId},
    definition::{Counter, OwnerKind},
};
use crate::{
    event::{EventId, PlayerId, Step},
    text::Name,
};

/// The state of a campaign.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Custom {
    pub(super) definition: Arc<Definition>,
    /// The definition that applies from the next round.
    pub(super) next_definition: Option<Arc<Definition>>,
    /// Every territory's neighbours. They are worked out from the definition when first needed.
    #[serde(skip)]
    pub(super) neighbours: Arc<OnceLock<BTreeMap<Name, BTreeSet<Name>>>>,
    /// The round under way, or 0 before the start.
    pub(super) round: u32,
    /// It is `None` until the campaign is over.
    pub(super) winners: Option<Vec<SideId>>,
    pub(super) sides: BTreeMap<SideId, SideState>,
    /// Copies of the state share a player until one changes it.
    pub(super) players: BTreeMap<PlayerId, Arc<Player>>,
    /// The holder of each territory that has one.
    pub(super) control: BTreeMap<Name, SideId>,
    /// The battles that are open, and those that were closed in this round.
    pub(super) battles: BTreeMap<Step, Battle>,
    pub(super) open_battles: BTreeMap<Venue, Step>,
    /// Each player's proposal that nobody has answered yet.
    pub(super) proposals: BTreeMap<PlayerId, Adjustment>,
    /// Who went over the limit on battles in an earlier round.
    pub(super) overruns: Vec<Overrun>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum SideId {
    Team(Name),
    /// The side of a player who is in no team.
    Solo(PlayerId),
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SideState {
    /// Its place in lists, which also gives it its colour.
    pub(super) number: usize,
    pub(super) counters: Balances,
    pub(super) home: Option<Name>,
    /// What it held when the round began.
    pub(super) footholds: BTreeSet<Name>,
    pub(super) is_out: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Player {
    pub(super) side: SideId,
    pub(super) roster_position: usize,
    pub(super) has_left: bool,
    pub(super) counters: Balances,
    /// Copies of the player share them until one changes a unit.
    pub(super) units: Arc<BTreeMap<Name, Unit>>,
    /// The challenges and claims of this round that count against the player's limit.
    pub(super) engagements: BTreeSet<EventId>,
}

pub(super) type Balances = BTreeMap<Name, Balance>;

/// The value of one counter.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Balance {
    pub(super) value: i64,
    /// How much was added to it in this round. For a unit's counter, it is over all rounds.
    pub(super) gained: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Unit {
    pub(super) hit_points: u32,
    /// It never exceeds the hit points.
    pub(super) damage: u32,
    pub(super) counters: Balances,
    pub(super) conditions: BTreeSet<Name>,
    pub(super) fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Fate {
    /// It can fight, or was destroyed in this round.
    Serving,
    /// It was destroyed in an earlier round, and did not come back.
    Lost,
    Retired,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Battle {
    pub(super) id: BattleId,
    pub(super) challenge: EventId,
    pub(super) status: BattleStatus,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum BattleStatus {
    Open,
    CalledOff,
    Fought { winner: Option<PlayerId>, outcome: Name },
}

/// What can have only one open battle at a time.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Venue {
    Territory(Name),
    /// Two players in a campaign with no territories, sorted by id.
    Pair([PlayerId; 2]),
}

/// A player's battles and claims in one round, which were more than the limit.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Overrun {
    pub(super) round: u32,
    pub(super) player: PlayerId,
    pub(super) limit: u32,
    pub(super) events: BTreeSet<EventId>,
}

/// One counter of one owner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Account {
    pub(super) owner: Owner,
    pub(super) counter: Name,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Owner {
    Side(SideId),
    Player(PlayerId),
    Unit(UnitId),
}

impl Venue {
    pub(super) fn of(at: Option<&Name>, mut players: [PlayerId; 2]) -> Self {
        players.sort();
        at.map_or(Self::Pair(players), |at| Self::Territory(at.clone()))
    }
}

impl BattleId {
    pub(super) fn venue(&self) -> Venue {
        Venue::of(self.at.as_ref(), self.players())
    }
}

impl Unit {
    pub(super) fn is_destroyed(&self) -> bool {
        self.damage >= self.hit_points
    }

    pub(super) fn is_ready(&self) -> bool {
        self.fate == Fate::Serving && !self.is_destroyed()
    }
}

impl Player {
    /// The units that are not retired.
    pub(super) fn listed_units(&self) -> impl Iterator<Item = (&Name, &Unit)> {
        self.units.iter().filter(|(_, unit)| unit.fate != Fate::Retired)
    }

    pub(super) fn ready_units(&self) -> impl Iterator<Item = (&Name, &Unit)> {
        self.units.iter().filter(|(_, unit)| unit.is_ready())
    }
}

impl Definition {
    /// The counters with which a new side, player or unit starts.
    pub(super) fn starting_balances(&self, kind: OwnerKind) -> Balances {
        let start = |counter: &Counter| Balance { value: counter.start.into(), gained: 0 };
        self.counters_of(kind).map(|(name, counter)| (name.clone(), start(counter))).collect()
    }
}

impl Custom {
    pub(super) fn new(definition: Definition) -> Self {
        let mut campaign = Self {
            definition: Arc::default(),
            next_definition: None,
            neighbours: Arc::default(),
            round: 0,
            winners: None,
            sides: BTreeMap::new(),
            players: BTreeMap::new(),
            control: BTreeMap::new(),
            battles: BTreeMap::new(),
            open_battles: BTreeMap::new(),
            proposals: BTreeMap::new(),
            overruns: Vec::new(),
        };
        campaign.adopt(Arc::new(definition));
        campaign
    }

    /// The definition that the next round will be played by.
    pub(super) fn latest_definition(&self) -> &Arc<Definition> {
        self.next_definition.as_ref().unwrap_or(&self.definition)
    }

    pub(super) fn has_teams(&self) -> bool {
        !self.definition.teams.is_empty()
    }

    pub(super) fn has_territories(&self) -> bool {
        !self.definition.territories.is_empty()
    }

    /// It refuses a name that is no territory's.
    pub(super) fn neighbours_of(&self, territory: &Name) -> Result<&BTreeSet<Name>, Violation> {
        let all = self.neighbours.get_or_init(|| {
            let mut all: BTreeMap<Name, BTreeSet<Name>> = BTreeMap::new();
            for from in &self.definition.territories {
                all.entry(from.name.clone()).or_default().extend(from.links.iter().cloned());
                for to in &from.links {
                    all.entry(to.clone()).or_default().insert(from.name.clone());
                }
            }
            all
        });
        all.get(territory).ok_or_else(|| Violation::Unknown("territory", territory.clone()))
    }

    pub(super) fn check_is_territory(&self, name: &Name) -> Result<(), Violation> {
        self.neighbours_of(name).map(drop)
    }

    pub(super) fn holdings<'a>(&'a self, side: &'a SideId) -> impl Iterator<Item = &'a Name> {
        self.control.iter().filter(move |(_, holder)| *holder == side).map(|(place, _)| place)
    }

    pub(super) fn has_won(&self, side: &SideId) -> bool {
        self.winners.as_ref().is_some_and(|winners| winners.contains(side))
    }

    pub(super) fn is_out(&self, side: &SideId) -> bool {
        self.sides.get(side).is_none_or(|side| side.is_out)
    }

    /// A player who has enlisted, whether or not they still play.
    pub(super) fn enlisted(&self, id: PlayerId) -> Result<&Player, Violation> {
        self.players.get(&id).map(Arc::as_ref).ok_or(Violation::NotEnlisted(id))
    }

    /// A player who has enlisted and not left, and whose side is not out.
    pub(super) fn playing(&self, id: PlayerId) -> Result<&Player, Violation> {
        match self.enlisted(id)? {
            player if player.has_left => Err(Violation::HasLeft(id)),
            player if self.is_out(&player.side) => Err(Violation::IsOut(player.side.clone())),
            player => Ok(player),
        }
    }

    /// The players who have not left, in the roster's order.
    pub(super) fn present_players(&self) -> Vec<(PlayerId, &Player)> {
        let present = self.players.iter().filter(|(_, player)| !player.has_left);
        let mut present = Vec::from_iter(present.map(|(&id, player)| (id, &**player)));
        present.sort_by_key(|(_, player)| player.roster_position);
        present
    }

    /// Every side's players who have not left, in the roster's order. A side with none is left out.
    pub(super) fn members(&self) -> BTreeMap<&SideId, Vec<PlayerId>> {
        let mut members: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (id, player) in self.present_players() {
            members.entry(&player.side).or_default().push(id);
        }
        members
    }

    pub(super) fn unit(&self, id: &UnitId) -> Result<&Unit, Violation> {
        let unit = self.enlisted(id.owner)?.units.get(&id.name);
        unit.ok_or_else(|| Violation::Unknown("unit", id.name.clone()))
    }

    /// The condition with which a destroyed unit would come back when this round ends.
    pub(super) fn comeback(&self, unit: &Unit) -> Option<&Name> {
        let condition = self.definition.units.as_ref()?.returns_with.as_ref()?;
        let is_due = unit.fate == Fate::Serving && unit.is_destroyed();
        (is_due && !unit.conditions.contains(condition)).then_some(condition)
    }

    pub(super) fn counter(&self, name: &Name) -> Result<&Counter, Violation> {
        let counter = self.definition.counters.get(name);
        counter.ok_or_else(|| Violation::Unknown("counter", name.clone()))
    }

    /// Where a player's gains and payments of a counter go: to their side, or to themselves.
    pub(super) fn account_of(&self, id: PlayerId, counter: &Name) -> Result<Account, Violation> {
        let owner = match self.counter(counter)?.of {
            OwnerKind::Side => Owner::Side(self.enlisted(id)?.side.clone()),
            OwnerKind::Player => Owner::Player(id),
            OwnerKind::Unit => return Err(Violation::WrongOwner(counter.clone())),
        };
        Ok(Account { owner, counter: counter.clone() })
    }

    pub(super) fn unit_account(&self, unit: &UnitId, counter: &Name) -> Result<Account, Violation> {
        match self.counter(counter)?.of {
            OwnerKind::Unit => {
                Ok(Account { owner: Owner::Unit(unit.clone()), counter: counter.clone() })
            }
            _ => Err(Violation::WrongOwner(counter.clone())),
        }
    }

    pub(super) fn balance(&self, account: &Account) -> Option<Balance> {
        let balances = match &account.owner {
            Owner::Side(side) => &self.sides.get(side)?.counters,
            Owner::Player(player) => &self.players.get(player)?.counters,
            Owner::Unit(unit) => &self.unit(unit).ok()?.counters,
        };
        balances.get(&account.counter).copied()
    }

    pub(super) fn value(&self, account: &Account) -> i64 {
        self.balance(account).map_or(0, |balance| balance.value)
    }

    /// What the account would hold after a reward, which stops at the counter's bounds.
    pub(super) fn value_after(&self, account: &Account, amount: i64) -> i64 {
        let sum = self.value(account).saturating_add(amount);
        self.counter(&account.counter).map_or(sum, |counter| counter.bounded(sum))
    }

    pub(super) fn open_battles(&self) -> impl Iterator<Item = &Battle> {
        self.open_battles.values().filter_map(|step| self.battles.get(step))
    }

    pub(super) fn open_battles_of(&self, player: PlayerId) -> impl Iterator<Item = &Battle> {
        self.open_battles().filter(move |battle| battle.id.players().contains(&player))
    }

    pub(super) fn open_battle_at(&self, venue: &Venue) -> Option<&Battle> {
        self.battles.get(self.open_battles.get(venue)?)
    }

    /// The players who have had more battles and claims in this round than the limit allows.
    pub(super) fn current_overruns(&self) -> Vec<Overrun> {
        let limit = self.definition.battles.per_round;
        let over = self
            .players
            .iter()
            .filter(|(_, player)| limit > 0 && player.engagements.len() > limit as usize);
        let overrun = |(&player, state): (&PlayerId, &Arc<Player>)| Overrun {
            round: self.round,
            player,
            limit,
            events: state.engagements.clone(),
        };
        over.map(overrun).collect()
    }
}
