//! The state for scripts.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    state::{self, Balances, SideId},
    wording::Wording,
};
use crate::text::Name;

/// The `game` key of `state --json` for a campaign of your own.
#[derive(Serialize, JsonSchema)]
pub(super) struct CustomState {
    /// 0 before the start. Once the campaign is over, it is the last round.
    round: u32,
    over: bool,
    /// The side that has won alone.
    winner: Option<String>,
    /// Every side that has won, which is several after a tie.
    winners: BTreeSet<String>,
    /// Every territory, and the side that holds it.
    control: BTreeMap<Name, Option<String>>,
    sides: BTreeMap<String, Side>,
    players: BTreeMap<String, Player>,
    /// The open battles.
    battles: Vec<Battle>,
    /// The players whose proposals nobody has answered.
    proposals: BTreeSet<String>,
}

#[derive(Serialize, JsonSchema)]
struct Side {
    counters: BTreeMap<Name, i64>,
    home: Option<Name>,
    out: bool,
}

#[derive(Serialize, JsonSchema)]
struct Player {
    side: String,
    left: bool,
    counters: BTreeMap<Name, i64>,
    /// Every unit that is not retired.
    units: BTreeMap<Name, Unit>,
}

#[derive(Serialize, JsonSchema)]
struct Unit {
    hp: u32,
    damage: u32,
    destroyed: bool,
    counters: BTreeMap<Name, i64>,
    conditions: BTreeSet<Name>,
}

#[derive(Serialize, JsonSchema)]
struct Battle {
    attacker: String,
    defender: String,
    at: Option<Name>,
    /// The round in which it was opened.
    round: u32,
}

fn values(balances: &Balances) -> BTreeMap<Name, i64> {
    balances.iter().map(|(name, balance)| (name.clone(), balance.value)).collect()
}

impl From<&state::Unit> for Unit {
    fn from(unit: &state::Unit) -> Self {
        Self {
            hp: unit.hit_points,
            damage: unit.damage,
            destroyed: unit.is_destroyed(),
            counters: values(&unit.counters),
            conditions: unit.conditions.clone(),
        }
    }
}

impl Wording<'_> {
    pub(super) fn json(self) -> CustomState {
        let campaign = self.campaign;
        let name = |side: &SideId| self.side(side);
        let winners: BTreeSet<String> = campaign.winners.iter().flatten().map(name).collect();
        let control = campaign.definition.territories.iter().map(|territory| {
            (territory.name.clone(), campaign.control.get(&territory.name).map(name))
        });
        let sides = campaign.sides.iter().map(|(id, side)| {
            let counters = values(&side.counters);
            (name(id), Side { counters, home: side.home.clone(), out: side.is_out })
        });
        let players = campaign.players.iter().map(|(&id, player)| {
            let units = player.listed_units().map(|(name, unit)| (name.clone(), unit.into()));
            let player = Player {
                side: name(&player.side),
                left: player.has_left,
                counters: values(&player.counters),
                units: units.collect(),
            };
            (self.player(id), player)
        });
        let battles = campaign.open_battles().map(|state::Battle { id, .. }| Battle {
            attacker: self.player(id.attacker),
            defender: self.player(id.defender),
            at: id.at.clone(),
            round: id.round,
        });
        CustomState {
            round: campaign.round,
            over: campaign.winners.is_some(),
            winner: winners.first().filter(|_| winners.len() == 1).cloned(),
            winners,
            control: control.collect(),
            sides: sides.collect(),
            players: players.collect(),
            battles: battles.collect(),
            proposals: campaign.proposals.keys().map(|&proposer| self.player(proposer)).collect(),
        }
    }
}
