//! Importing what a file says of its players, apart from their games.

use std::collections::BTreeSet;

use super::Import;
use crate::{
    error::Result,
    rules::{
        armada::tournament::{Action, Arrangement, PlayerStatus},
        competition::results::Entrant,
    },
    text::{Note, fold},
};

impl Import<'_> {
    /// What the ledger has for the player stays, because it may be newer than the file.
    pub(super) fn note_entrant(&mut self, entrant: &Entrant) -> Result<()> {
        let player = self.enrol(&entrant.name)?;
        let reason = Some(Note::typed("as in the imported file")?);
        if entrant.status != PlayerStatus::Playing
            && !self.tournament.statuses.contains_key(&player)
        {
            self.play(&Action::Status { player, status: entrant.status, reason: reason.clone() })?;
        }
        if entrant.adjustment != [0; 2] && !self.tournament.adjustments.contains_key(&player) {
            let [points, margin] = entrant.adjustment;
            self.play(&Action::Adjust { player, points, margin, reason })?;
        }
        let has_club = self.tournament.arrangements.clubs.contains_key(&player);
        if entrant.club.is_some() && !has_club && self.tournament.allows_arrangements() {
            self.play(&Action::Arrange(Arrangement::Club(player, entrant.club.clone())))?;
        }
        Ok(())
    }

    /// The last tie-break is drawn from a campaign's id, so this ledger's would differ from the file's.
    pub(super) fn keep_order_of_level_players(&mut self, ranked: &[Entrant]) -> Result<()> {
        if self.imported.events == 0 || !self.tournament.allows_arrangements() {
            return Ok(());
        }
        let standings = self.tournament.rank(self.tournament.rounds.len(), self.target.roster());
        let level_groups =
            standings.chunk_by(|a, b| a.compare(b).is_eq()).filter(|group| group.len() > 1);
        let mut level = BTreeSet::from_iter(level_groups.flatten().map(|standing| standing.player));
        let in_file =
            ranked.iter().filter_map(|entrant| self.players.get(&fold(&entrant.name)).copied());
        let order = Vec::from_iter(in_file.filter(|player| level.remove(player)));
        if order.is_empty() { Ok(()) } else { self.play(&Action::Arrange(Arrangement::Lot(order))) }
    }
}
