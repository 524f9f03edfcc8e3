//! Drawing a round. The same state and seal always give the same tables.

use super::{
    Action, PairingMethod, PlayerStatus, Tournament, Violation,
    bracket::{bracket, seeds},
};
use crate::{
    event::{EventId, PlayerId},
    history::Roster,
    rules::competition::Standing,
};

impl Tournament {
    /// The action that pairs the next round. With `cut`, that many players begin the elimination.
    pub(super) fn draw(
        &self,
        cut: Option<u16>,
        seal: EventId,
        roster: &Roster,
    ) -> Result<Action, Violation> {
        if self.blocking_round().is_some() {
            return Err(Violation::WrongBracket);
        }
        self.check_is_between_rounds()?;
        let playing = self.playing(roster);
        let last_elimination = self.rounds.last().filter(|round| round.elimination);
        let tables = match (cut.map(usize::from), last_elimination) {
            (None, None) if playing.len() < 2 => return Err(Violation::TooFewPlayers),
            (None, None) => self.swiss(playing, seal),
            (None, Some(round)) => {
                let is_playing =
                    |player: &PlayerId| playing.iter().any(|standing| standing.player == *player);
                bracket(round.tables.iter().map(|table| table.winner().filter(is_playing)))
            }
            (Some(size), None) if !size.is_power_of_two() && self.version < 2 => {
                return Err(Violation::CutNeedsVersion2);
            }
            (Some(size), None) if (2..=playing.len()).contains(&size) => {
                let seeded =
                    |seed| playing[..size].get(seed).map(|standing: &Standing| standing.player);
                bracket(seeds(size.next_power_of_two()).into_iter().map(seeded))
            }
            (Some(_), _) => return Err(Violation::CutSize { playing: playing.len() }),
        };
        let elimination = cut.is_some() || last_elimination.is_some();
        Ok(Action::Pair { tables, how: PairingMethod::Drawn, elimination })
    }

    /// The standings of those who are to be paired.
    pub(super) fn playing(&self, roster: &Roster) -> Vec<Standing> {
        let mut playing = self.rank(self.rounds.len(), roster);
        playing
            .retain(|standing| self.status(standing.player, roster) == Some(PlayerStatus::Playing));
        playing
    }
}
