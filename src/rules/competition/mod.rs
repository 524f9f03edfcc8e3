//! What a game of rounds, pairings and standings offers to the rest of the program.

mod import;
pub(crate) mod results;
mod sheets;

pub(crate) use import::{ImportTarget, Imported, ImportedRound, Winner};
use results::Results;
pub(crate) use sheets::{GameRecord, PlayerStatus, Standing, TableState};

use crate::{
    error::Result,
    event::{EventId, PlayerId},
    history::Roster,
    rules::{Param, Verb},
};

/// A game in which players are paired round by round, and ranked. Rounds are numbered from 1.
pub(crate) trait Competition {
    /// How many rounds have been paired.
    fn round_count(&self) -> usize;
    /// A round's tables. A round that is not paired has none.
    fn pairings(&self, round: usize, roster: &Roster) -> Vec<TableState>;
    /// The standings after the first `rounds` rounds, best first.
    fn standings(&self, rounds: usize, roster: &Roster) -> Vec<Standing>;

    /// How a round was paired, if it has been.
    fn recorded_draw(&self, round: usize) -> Option<RecordedDraw>;
    /// Whether drawing the next round from `seal` gives the tables of `recorded`.
    fn would_draw(&self, recorded: &RecordedDraw, seal: EventId, roster: &Roster) -> bool;

    /// How a result slip is entered.
    fn slip_notation(&self) -> SlipNotation;
    /// Refuses a paper slip whose winner is probably a mistake. `winner` is an index into
    /// `scores`. The rules take any winner, so this is for a host to ask before it records.
    fn check_winner(&self, scores: [u16; 2], winner: usize, ended_early: bool) -> Result<()>;

    /// Records in `target` whatever of `results` it lacks. `self` is the game that it holds now.
    fn import(
        &self,
        results: &Results,
        winners: &[Winner],
        target: &mut dyn ImportTarget,
    ) -> Result<Imported>;
}

/// The verb that enters a result slip, and its parameters.
#[derive(Clone, Copy)]
pub(crate) struct SlipNotation {
    pub(crate) verb: Verb,
    /// It takes the table's number and its two scores. Each of the others takes a player's name.
    pub(crate) numbers: Param,
    pub(crate) winner: Param,
    pub(crate) wiped: Param,
    pub(crate) concede: Param,
}

/// A round's pairing as the ledger has it.
pub(crate) struct RecordedDraw {
    /// The event that paired the round.
    pub(crate) event: EventId,
    pub(crate) elimination: bool,
    /// The players at each table, or `None` for a table that was seated later.
    pub(crate) tables: Vec<Option<Vec<PlayerId>>>,
}
