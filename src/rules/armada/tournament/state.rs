//! The tournament as it stands, and every way in which that changes.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{ImportFault, PairingMethod, PlayerStatus, Seating, Settings, Slip};
use crate::{
    event::{EventId, PlayerId},
    history::Roster,
    rules::armada::{admission::Admission, fleet::Fleet, game::Battle},
    text::Note,
};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Tournament {
    pub(crate) settings: Arc<Settings>,
    /// The last tie-break is drawn from it.
    pub(super) campaign: EventId,
    pub(crate) rounds: Vec<Round>,
    /// Without an entry, everyone on the roster plays, except judges.
    pub(super) statuses: BTreeMap<PlayerId, PlayerStatus>,
    pub(super) earned_byes: BTreeSet<(u32, PlayerId)>,
    /// Points and margin.
    pub(super) adjustments: BTreeMap<PlayerId, [i64; 2]>,
    pub(super) fleets: BTreeMap<PlayerId, (Arc<Fleet>, Admission)>,
    pub(super) flags: BTreeMap<EventId, (ImportFault, Note)>,
    pub(super) finished: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Round {
    pub(crate) event: EventId,
    pub(crate) how: PairingMethod,
    pub(crate) elimination: bool,
    pub(crate) tables: Vec<Table>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Table {
    pub(crate) seating: Seating,
    /// The event that seated it.
    pub(crate) seated_by: EventId,
    pub(crate) slip: Option<Slip>,
    /// The event that made the slip count.
    pub(super) scored_by: Option<EventId>,
    /// If it is recorded play by play.
    pub(super) battle: Option<Box<Battle>>,
}

#[derive(Serialize)]
pub(crate) enum Effect {
    Told(String),
    Paired(Round),
    /// At a table's position, or after the last.
    Seated(usize, Table),
    Scored {
        table: usize,
        slip: Slip,
        /// Left out of a report's gist, which must not depend on its event.
        #[serde(skip)]
        event: EventId,
    },
    Played(usize, Box<Battle>),
    Listed(PlayerId, Arc<Fleet>, Admission),
    Status(PlayerId, PlayerStatus),
    EarnedBye(u32, PlayerId),
    Adjusted(PlayerId, [i64; 2]),
    Flagged(EventId, ImportFault, Note),
    Finished,
}

impl Table {
    pub(super) fn new(seating: Seating, seated_by: EventId) -> Self {
        Self { seating, seated_by, slip: None, scored_by: None, battle: None }
    }

    pub(crate) fn winner(&self) -> Option<PlayerId> {
        match (self.seating, self.slip) {
            (Seating(player, None), _) => Some(player),
            (seating, slip) => seating.player(slip?.winner),
        }
    }
}

impl Round {
    /// The numbers of the tables that have no result yet.
    pub(super) fn open_tables(&self) -> impl Iterator<Item = usize> {
        (1..)
            .zip(&self.tables)
            .filter(|(_, table)| table.winner().is_none())
            .map(|(number, _)| number)
    }

    /// Its position.
    pub(super) fn table_of(&self, player: PlayerId) -> Option<usize> {
        self.tables.iter().position(|table| table.seating.side_of(player).is_some())
    }
}

impl Tournament {
    pub(super) fn new(settings: Settings) -> Self {
        let (campaign, rounds, statuses, earned_byes, adjustments, fleets, flags, finished) =
            Default::default();
        Self {
            settings: settings.into(),
            campaign,
            rounds,
            statuses,
            earned_byes,
            adjustments,
            fleets,
            flags,
            finished,
        }
    }

    /// The number of the round that was paired last.
    pub(crate) fn paired(&self) -> u32 {
        self.rounds.len() as u32
    }

    /// In the round under way.
    pub(super) fn table(&self, number: u16) -> Option<&Table> {
        self.rounds.last()?.tables.get(usize::from(number).checked_sub(1)?)
    }

    /// In the round under way. No action can name a table beyond `u16::MAX`.
    pub(super) fn table_number(&self, player: PlayerId) -> Option<u16> {
        u16::try_from(self.rounds.last()?.table_of(player)? + 1).ok()
    }

    /// `None` for a judge who does not play.
    pub(super) fn status(&self, player: PlayerId, roster: &Roster) -> Option<PlayerStatus> {
        self.statuses.get(&player).copied().or_else(|| {
            roster.person(player).filter(|person| !person.judge).map(|_| PlayerStatus::Playing)
        })
    }

    /// By `finish`, or by the final of the cut.
    pub(super) fn has_ended(&self) -> bool {
        let is_decided_final = |round: &Round| {
            round.elimination
                && round.how != PairingMethod::Imported
                && round.tables.len() == 1
                && round.open_tables().next().is_none()
        };
        self.finished || self.rounds.last().is_some_and(is_decided_final)
    }

    pub(super) fn change(&mut self, effect: &Effect) {
        let tables = self.rounds.last_mut().map(|round| &mut round.tables);
        match (effect, tables) {
            (Effect::Paired(round), _) => self.rounds.push(round.clone()),
            (Effect::Seated(at, table), Some(tables)) => match tables.get_mut(*at) {
                Some(bye) => bye.clone_from(table),
                None => tables.push(table.clone()),
            },
            (Effect::Scored { table, slip, event }, Some(tables)) => {
                (tables[*table].slip, tables[*table].scored_by) = (Some(*slip), Some(*event))
            }
            (Effect::Played(table, battle), Some(tables)) => {
                tables[*table].battle = Some(battle.clone())
            }
            (Effect::Listed(player, fleet, admission), _) => {
                _ = self.fleets.insert(*player, (fleet.clone(), admission.clone()))
            }
            (Effect::Status(player, status), _) => _ = self.statuses.insert(*player, *status),
            (Effect::EarnedBye(round, player), _) => _ = self.earned_byes.insert((*round, *player)),
            (Effect::Adjusted(player, [points, margin]), _) => {
                let sum = self.adjustments.entry(*player).or_default();
                *sum = [sum[0] + points, sum[1] + margin];
            }
            (Effect::Flagged(event, kind, note), _) => {
                _ = self.flags.insert(*event, (*kind, note.clone()))
            }
            (Effect::Finished, _) => self.finished = true,
            (Effect::Told(_), _) | (_, None) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_that_no_action_can_name_has_no_number() {
        let [crowd, last, beyond] = [0, 1, 2].map(|byte| PlayerId(std::array::from_fn(|_| byte)));
        let event = EventId::default();
        let players = std::iter::repeat_n(crowd, usize::from(u16::MAX) - 1).chain([last, beyond]);
        let tables = players.map(|player| Table::new(Seating(player, None), event)).collect();
        let mut open = Tournament::new(Settings::configure(&[]).unwrap());
        open.rounds.push(Round { event, how: PairingMethod::ByHand, elimination: false, tables });
        assert_eq!(open.table_number(last), Some(u16::MAX));
        assert_eq!(open.table_number(beyond), None);
    }
}
