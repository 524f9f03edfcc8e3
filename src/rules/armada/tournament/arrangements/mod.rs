//! What officials arrange around the games. No arrangement changes a verdict or a result.

mod notation;
mod present;
pub(super) mod verbs;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    Effect, Violation,
    decide::{Decision, check_member, check_official},
    violation::Duty,
};
use crate::{
    event::PlayerId,
    rules::{ConflictKey, Context},
    text::Name,
};

/// One thing that an official arranges. This is a wire type: only add variants, at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Arrangement {
    /// How many Swiss rounds there are to be.
    Plan(u8),
    Club(PlayerId, Option<Name>),
    /// Says that these players have come or, without `is_here`, takes that back.
    CheckIn {
        players: Vec<PlayerId>,
        is_here: bool,
    },
    /// The table at which a player sits in the Swiss rounds to come.
    FixedTable(PlayerId, Option<u16>),
    /// Starts a round's clock, or with 0 minutes takes it away. `restarts` counts the earlier starts that
    /// its signer had seen, and the highest counts. The signing device fills in `started`, in seconds since 1970.
    Clock {
        round: u32,
        restarts: u32,
        minutes: u16,
        started: Option<i64>,
    },
    /// More minutes for the game at `table`. They are noted for one of its players, so that they
    /// follow the game if it is moved.
    ExtraTime {
        round: u32,
        table: u16,
        player: PlayerId,
        minutes: i16,
    },
    /// The order of players who are level in all else, as it was in the tournament that was imported.
    Lot(Vec<PlayerId>),
}

/// All that has been arranged.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Arrangements {
    pub(super) swiss_rounds: Option<u8>,
    pub(super) clubs: BTreeMap<PlayerId, Name>,
    checked_in: BTreeSet<PlayerId>,
    pub(super) fixed_tables: BTreeMap<PlayerId, u16>,
    /// By round, the last start of its clock.
    clocks: BTreeMap<u32, ClockStart>,
    /// The sum of the extra minutes, by round and player.
    extra_minutes: BTreeMap<(u32, PlayerId), i64>,
    /// Each player's position in the last [`Arrangement::Lot`].
    pub(super) lot: BTreeMap<PlayerId, usize>,
}

/// The greater of two is the later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct ClockStart {
    restarts: u32,
    started: i64,
    minutes: u16,
}

impl Arrangement {
    pub(super) fn decide(&self, context: &Context) -> Decision {
        check_official(context, Duty::Arrange)?;
        let players = match self {
            Self::Clock { started: None, .. } => return Err(Violation::NoStartTime),
            Self::Club(player, _) | Self::FixedTable(player, _) => std::slice::from_ref(player),
            Self::CheckIn { players, .. } | Self::Lot(players) => players,
            Self::Plan(_) | Self::Clock { .. } | Self::ExtraTime { .. } => &[],
        };
        players.iter().try_for_each(|&player| check_member(context, player))?;
        Ok(vec![Effect::Arranged(self.clone())])
    }

    /// The clock has no keys, because the latest start counts in any order, and extra time adds up.
    pub(super) fn conflict_keys(&self) -> Vec<ConflictKey> {
        match self {
            Self::Plan(rounds) => vec![ConflictKey::among("plan", (*rounds).into())],
            Self::Club(player, _) => vec![ConflictKey::exclusive(format!("club {player}"))],
            Self::CheckIn { players, is_here } => players
                .iter()
                .map(|player| ConflictKey::among(format!("check-in {player}"), (*is_here).into()))
                .collect(),
            Self::FixedTable(player, _) => {
                vec![ConflictKey::exclusive(format!("fixed table {player}"))]
            }
            Self::Lot(_) => vec![ConflictKey::exclusive("lot")],
            Self::Clock { .. } | Self::ExtraTime { .. } => Vec::new(),
        }
    }
}

impl Arrangements {
    pub(super) fn apply(&mut self, arrangement: &Arrangement) {
        match *arrangement {
            Arrangement::Plan(rounds) => self.swiss_rounds = Some(rounds),
            Arrangement::Club(player, Some(ref club)) => {
                _ = self.clubs.insert(player, club.clone())
            }
            Arrangement::Club(player, None) => _ = self.clubs.remove(&player),
            Arrangement::CheckIn { ref players, is_here: true } => self.checked_in.extend(players),
            Arrangement::CheckIn { ref players, is_here: false } => {
                players.iter().for_each(|player| _ = self.checked_in.remove(player));
            }
            Arrangement::FixedTable(player, Some(table)) => {
                _ = self.fixed_tables.insert(player, table)
            }
            Arrangement::FixedTable(player, None) => _ = self.fixed_tables.remove(&player),
            Arrangement::Clock { round, restarts, minutes, started } => {
                let start = ClockStart { restarts, started: started.unwrap_or_default(), minutes };
                let latest = self.clocks.entry(round).or_insert(start);
                *latest = start.max(*latest);
            }
            Arrangement::ExtraTime { round, player, minutes, .. } => {
                *self.extra_minutes.entry((round, player)).or_default() += i64::from(minutes);
            }
            Arrangement::Lot(ref players) => self.lot = players.iter().copied().zip(0..).collect(),
        }
    }

    /// Whether someone who has had no table yet is to be paired. Everyone is, until check-in begins.
    pub(super) fn may_be_paired(&self, player: PlayerId) -> bool {
        self.checked_in.is_empty() || self.is_checked_in(player)
    }

    pub(super) fn is_checked_in(&self, player: PlayerId) -> bool {
        self.checked_in.contains(&player)
    }

    pub(super) fn has_clock(&self, round: u32) -> bool {
        self.clocks.get(&round).is_some_and(|start| start.minutes > 0)
    }

    /// The arrangement that starts a round's clock, after every start so far.
    pub(super) fn start_clock(
        &self,
        round: u32,
        minutes: u16,
        started: Option<i64>,
    ) -> Arrangement {
        let restarts = self.clocks.get(&round).map_or(0, |last| last.restarts.saturating_add(1));
        Arrangement::Clock { round, restarts, minutes, started }
    }
}
