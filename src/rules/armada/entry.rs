//! A player's list on its way into the ledger, in whichever Armada ruleset.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fleet::Fleet;
use crate::{event::PlayerId, text::Note};

/// A fleet that is entered for a player. This is a wire type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FleetEntry {
    pub(super) player: PlayerId,
    pub(super) fleet: Arc<Fleet>,
    /// What was wrong with the list's text. A replay does not have that text.
    pub(super) flaws: Vec<Note>,
    /// An official's reason for taking it in spite of its problems.
    pub(super) allowed: Option<Note>,
}

impl FleetEntry {
    pub(super) fn new(player: PlayerId, fleet: Fleet) -> Self {
        Self { player, fleet: fleet.into(), flaws: Vec::new(), allowed: None }
    }
}
