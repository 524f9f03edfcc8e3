//! What a game of rounds, pairings and standings offers to the rest of the program.

mod import;
pub(crate) mod results;
mod schedule;
mod sheets;
mod slip;

pub(crate) use import::{ImportTarget, Imported, ImportedRound, Winner};
use results::Results;
pub(crate) use schedule::{Plan, RoundClock};
pub(crate) use sheets::{Ending, GameRecord, PlayerStatus, Standing, TableState};
pub(crate) use slip::{PaperSlip, SlipEnding};

use crate::{
    error::Result,
    event::{EventId, PlayerId, Step},
    history::Roster,
    rules::{ActionInput, Verb},
    text::Name,
};

/// A game in which players are paired round by round, and ranked. Rounds are numbered from 1.
pub(crate) trait Competition {
    /// How many rounds have been paired.
    fn round_count(&self) -> usize;
    /// A round's tables. A round that is not paired has none.
    fn pairings(&self, round: usize, roster: &Roster) -> Vec<TableState>;
    /// The standings after the first `rounds` rounds, best first.
    fn standings(&self, rounds: usize, roster: &Roster) -> Vec<Standing>;
    /// Whether it is over, and no official has yet to decide on its bracket.
    fn has_champion(&self) -> bool;
    /// Says which elimination round a correction has left with the wrong players, if one has.
    fn wrong_bracket(&self, roster: &Roster) -> Option<String>;
    /// Whether the last round is the last Swiss round that was planned, or a later one.
    fn is_plan_done(&self) -> bool;
    fn plan(&self, roster: &Roster) -> Plan;
    /// The clock, if it was started in the round under way and a table is still playing.
    fn clock(&self) -> Option<RoundClock>;

    /// Whether the player has been checked in, or has had a table.
    fn is_checked_in(&self, player: PlayerId) -> bool;
    /// The encoded action that checks these players in or, without `is_here`, takes that back.
    fn check_in(&self, players: Vec<PlayerId>, is_here: bool) -> Vec<u8>;
    /// The encoded action that notes a player's club, unless it is noted already.
    fn note_club(&self, player: PlayerId, club: &Name) -> Option<Vec<u8>>;

    /// How a round was paired, if it has been.
    fn recorded_draw(&self, round: usize) -> Option<RecordedDraw>;
    /// Whether drawing the next round from `seal` gives the tables of `recorded`.
    fn would_draw(&self, recorded: &RecordedDraw, seal: EventId, roster: &Roster) -> bool;

    /// The verb that gives a late arrival a table in this round.
    #[cfg(not(target_arch = "wasm32"))]
    fn seat_verb(&self) -> Verb;
    /// The table whose result is reported at this step, if one is.
    fn table_at(&self, step: &Step) -> Option<usize>;
    /// The verb that enters a result slip.
    fn slip_verb(&self) -> Verb;
    /// The slip that an encoded action holds, if it is a result.
    fn slip(&self, action: &[u8]) -> Option<PaperSlip>;
    /// The input that enters a slip. The rules take any winner, so this refuses one who is missing
    /// or is probably a mistake.
    fn slip_input(&self, slip: PaperSlip) -> Result<ActionInput>;

    /// Records in `target` whatever of `results` it lacks. `self` is the game that it holds now.
    fn import(
        &self,
        results: &Results,
        winners: &[Winner],
        target: &mut dyn ImportTarget,
    ) -> Result<Imported>;
}

/// A round's pairing as the ledger has it.
pub(crate) struct RecordedDraw {
    /// The event that paired the round.
    pub(crate) event: EventId,
    pub(crate) elimination: bool,
    /// The players at each table, before any was added, swapped or moved.
    pub(crate) tables: Vec<Vec<PlayerId>>,
}
