//! Marking who has come to a tournament.

use super::{Command, Session, Transaction};
use crate::{
    error::Result,
    event::{Actor, PlayerId},
    query::competition,
    rules::competition::ImportTarget,
    text::Name,
};

/// Checks some players in, and takes that back for others.
pub(crate) struct CheckIn {
    pub(crate) arrived: Vec<PlayerId>,
    pub(crate) not_here: Vec<PlayerId>,
    /// Someone to put on the roster first, who is then checked in too.
    pub(crate) walk_in: Option<Name>,
}

impl Command for CheckIn {
    /// A sentence for each action that was signed.
    type Outcome = Vec<String>;

    fn sign(mut self, transaction: &mut Transaction, _: &Session) -> Result<Vec<String>> {
        self.arrived.extend(self.walk_in.map(|name| transaction.add_player(&name)).transpose()?);
        let mut sentences = Vec::new();
        for (players, is_here) in [(self.arrived, true), (self.not_here, false)] {
            if !players.is_empty() {
                let action = competition::of(&transaction.snapshot)?.check_in(players, is_here);
                sentences.push(transaction.play(Actor::Official, action)?.sentence);
            }
        }
        Ok(sentences)
    }
}
