//! The tournament as it stands, and the effects that change it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{
    Arrangement, Ending, ImportFault, PairingMethod, PlayerStatus, Seating, Settings, Slip,
    arrangements::Arrangements,
    closed_lists::{BadList, HeldList},
    settings::Award,
};
use crate::{
    event::{EventId, PlayerId, Step},
    history::Roster,
    rules::armada::{
        admission::{Admission, EntryNews},
        fleet::Fleet,
        game::{Battle, News},
    },
    text::Note,
};

/// The state of a tournament.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Tournament {
    pub(super) settings: Arc<Settings>,
    /// The first event's id, from which the last tie-break is drawn.
    pub(super) campaign: EventId,
    pub(super) rounds: Vec<Round>,
    /// The statuses that were recorded. Everyone else on the roster plays, except judges.
    pub(super) statuses: BTreeMap<PlayerId, PlayerStatus>,
    /// Each bye that an official gave, as its round and player.
    pub(super) earned_byes: BTreeSet<(u32, PlayerId)>,
    /// The sum of the officials' changes to each player's points and margin.
    pub(super) adjustments: BTreeMap<PlayerId, [i64; 2]>,
    pub(super) fleets: BTreeMap<PlayerId, (Arc<Fleet>, Admission)>,
    /// The closed lists that have not been opened.
    pub(super) closed_lists: BTreeMap<PlayerId, HeldList>,
    /// The closed lists that were opened and could not be taken, each with the event that entered it.
    pub(super) bad_lists: BTreeMap<PlayerId, (EventId, BadList)>,
    /// Whether an official has opened closed lists, after which no more are taken.
    pub(super) were_lists_opened: bool,
    pub(super) arrangements: Arrangements,
    pub(super) flags: BTreeMap<EventId, (ImportFault, Note)>,
    pub(super) finished: bool,
    /// The rounds that an official let stand, each with the players who were due in it then.
    pub(super) accepted_rounds: BTreeSet<(u32, Vec<PlayerId>)>,
    /// The version of the rules in force.
    pub(super) version: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Round {
    pub(crate) event: EventId,
    pub(crate) how: PairingMethod,
    pub(crate) elimination: bool,
    pub(crate) tables: Vec<Table>,
    /// Its tables as they were paired, before any was added, swapped or moved.
    pub(super) as_paired: Vec<Seating>,
    /// Each swap of two players, with its event.
    pub(super) swaps: Vec<(EventId, [PlayerId; 2])>,
    /// The players who should be in this elimination round, if a correction has made those others
    /// than it seats.
    pub(super) due_instead: Option<Vec<PlayerId>>,
    /// Whether it was paired again, so that its games do not count.
    pub(super) is_annulled: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Table {
    pub(crate) seating: Seating,
    /// The event that seated it.
    pub(crate) seated_by: EventId,
    pub(crate) slip: Option<Slip>,
    /// The event that made the slip count.
    pub(super) scored_by: Option<EventId>,
    /// The game, if it is recorded play by play.
    pub(super) battle: Option<Box<Battle>>,
    /// Those of its players who had left the tournament when they were seated.
    pub(super) absentees: Vec<PlayerId>,
}

/// One change to the tournament. It gives a table by its index in the round under way.
///
/// Two reports agree if their effects are equal, and version 1 fixes which those are. A slip gives
/// exactly its table and itself, and a coin the new battle and its [`News`].
#[derive(Serialize)]
pub(crate) enum Effect {
    /// A round began. Its tables follow.
    Paired(Round),
    /// A table was added, or took the place of another.
    Seated(usize, Table),
    Scored {
        table: usize,
        slip: Slip,
        /// It is not hashed, because agreement must not depend on the event.
        #[serde(skip)]
        event: EventId,
    },
    Played(usize, Box<Battle>),
    GameNews(usize, News),
    Listed(PlayerId, Arc<Fleet>, Admission),
    EntryNews(EntryNews),
    SetStatus(PlayerId, PlayerStatus),
    EarnedBye {
        player: PlayerId,
        round: u32,
    },
    Adjusted {
        player: PlayerId,
        points: i16,
        margin: i16,
    },
    Flagged(EventId, ImportFault, Note),
    Finished,
    /// The rounds from this one on no longer count.
    Annulled(u32),
    LetStand(u32, Vec<PlayerId>),
    Arranged(Arrangement),
    Swapped(EventId, [PlayerId; 2]),
    ListClosed(HeldList),
    ListsOpened,
    ListRefused(PlayerId, EventId, BadList),
}

impl Table {
    pub(super) fn new(seating: Seating, seated_by: EventId) -> Self {
        Self {
            seating,
            seated_by,
            slip: None,
            scored_by: None,
            battle: None,
            absentees: Vec::new(),
        }
    }

    pub(crate) fn winner(&self) -> Option<PlayerId> {
        match (self.seating, self.slip) {
            (Seating(player, None), _) => Some(player),
            (seating, slip) => {
                seating.player(slip.filter(|slip| slip.ending != Ending::DoubleLoss)?.winner)
            }
        }
    }

    /// Whether it is a game that has no result yet.
    pub(super) fn is_open(&self) -> bool {
        self.slip.is_none() && !self.seating.is_bye()
    }
}

impl Round {
    /// A round whose tables have yet to be seated.
    pub(super) fn new(event: EventId, how: PairingMethod, elimination: bool) -> Self {
        Self {
            event,
            how,
            elimination,
            tables: Vec::new(),
            as_paired: Vec::new(),
            swaps: Vec::new(),
            due_instead: None,
            is_annulled: false,
        }
    }

    pub(super) fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.tables.iter().flat_map(|table| table.seating.players())
    }

    /// The tables that have no result yet, with their numbers.
    pub(super) fn open_tables(&self) -> impl Iterator<Item = (usize, &Table)> {
        (1..).zip(&self.tables).filter(|(_, table)| table.is_open())
    }

    pub(super) fn is_complete(&self) -> bool {
        self.open_tables().next().is_none()
    }

    /// Whether it is an elimination round with only one table.
    pub(super) fn is_final(&self) -> bool {
        self.elimination && self.tables.len() == 1
    }

    /// The table with this number, counted from 1.
    pub(super) fn table(&self, number: usize) -> Option<&Table> {
        self.tables.get(number.checked_sub(1)?)
    }

    /// The index of a player's table.
    pub(super) fn table_of(&self, player: PlayerId) -> Option<usize> {
        self.tables.iter().position(|table| table.seating.side_of(player).is_some())
    }
}

impl Tournament {
    pub(super) fn new(settings: Settings, campaign: EventId) -> Self {
        Self {
            settings: settings.into(),
            campaign,
            rounds: Vec::new(),
            statuses: BTreeMap::new(),
            earned_byes: BTreeSet::new(),
            adjustments: BTreeMap::new(),
            fleets: BTreeMap::new(),
            closed_lists: BTreeMap::new(),
            bad_lists: BTreeMap::new(),
            were_lists_opened: false,
            arrangements: Arrangements::default(),
            flags: BTreeMap::new(),
            finished: false,
            accepted_rounds: BTreeSet::new(),
            version: 1,
        }
    }

    /// Whether the rules in force have [`Arrangement`]s, swaps and closed lists. Version 1 has none.
    pub(super) fn allows_arrangements(&self) -> bool {
        self.version >= 2
    }

    /// The number of the round that was paired last.
    pub(crate) fn paired(&self) -> u32 {
        self.rounds.len() as u32
    }

    pub(super) fn round_numbered(&self, number: usize) -> Option<&Round> {
        self.rounds.get(number.checked_sub(1)?)
    }

    /// The tables of the round under way.
    pub(super) fn tables(&self) -> &[Table] {
        self.rounds.last().map_or(&[], |round| &round.tables)
    }

    /// The table with this number in the round under way.
    pub(super) fn table(&self, number: u16) -> Option<&Table> {
        self.rounds.last()?.table(number.into())
    }

    /// The games that are being recorded play by play and have no result, with their tables' numbers.
    pub(super) fn open_battles(&self) -> impl Iterator<Item = (usize, &Battle)> {
        let unscored = (1..).zip(self.tables()).filter(|(_, table)| table.slip.is_none());
        unscored.filter_map(|(number, table)| Some((number, table.battle.as_deref()?)))
    }

    /// The table that a step is about, in whichever round.
    pub(super) fn table_of_step(&self, step: &Step) -> Option<&Table> {
        let [round, table, ..] = step.0[..] else { return None };
        self.round_numbered(round as usize)?.table(table as usize)
    }

    /// A player's table in the round under way. No action can name a table beyond `u16::MAX`.
    pub(super) fn table_number(&self, player: PlayerId) -> Option<u16> {
        u16::try_from(self.rounds.last()?.table_of(player)? + 1).ok()
    }

    /// A player's status, or `None` for a judge who does not play.
    pub(super) fn status(&self, player: PlayerId, roster: &Roster) -> Option<PlayerStatus> {
        self.statuses.get(&player).copied().or_else(|| {
            roster.person(player).filter(|person| !person.judge).map(|_| PlayerStatus::Playing)
        })
    }

    /// Whether the player has dropped, or is disqualified.
    pub(super) fn has_left(&self, player: PlayerId) -> bool {
        self.statuses.get(&player).is_some_and(|&status| status != PlayerStatus::Playing)
    }

    /// What a table's players get, in their order, once it is decided. A bye's second is unused.
    pub(super) fn awards_at(&self, table: &Table) -> Option<[Award; 2]> {
        match table.slip {
            Some(slip) => Some(self.settings.awards(&slip)),
            None => table.seating.is_bye().then(|| [self.settings.bye(); 2]),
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
        let mut open = Tournament::new(Settings::configure(&[]).unwrap(), event);
        open.rounds.push(Round { tables, ..Round::new(event, PairingMethod::ByHand, false) });
        assert_eq!(open.table_number(last), Some(u16::MAX));
        assert_eq!(open.table_number(beyond), None);
    }
}
