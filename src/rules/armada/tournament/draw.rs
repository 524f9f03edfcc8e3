//! Drawing a round. The same state and seal always give the same tables.

use std::collections::BTreeSet;

use super::{Action, PairingMethod, PlayerStatus, Seating, Standing, Tournament, matching};
use crate::{
    error::Refusal,
    event::{Digest, EventId, PlayerId},
    history::Roster,
    rules::armada::refuse,
};

impl Tournament {
    pub(crate) fn draw(
        &self,
        cut: Option<u16>,
        seal: EventId,
        roster: &Roster,
    ) -> Result<Action, Refusal> {
        self.check_round_is_complete(roster)?;
        let mut field = self.standings(self.rounds.len(), roster);
        field
            .retain(|standing| self.status(standing.player, roster) == Some(PlayerStatus::Playing));
        let last = self.rounds.last().filter(|round| round.elimination);
        let tables = match (cut, last) {
            (None, None) if field.len() > 1 => self.swiss(field, seal),
            (Some(size), None)
                if size > 1 && size.is_power_of_two() && usize::from(size) <= field.len() =>
            {
                bracket(
                    &seeds(size.into())
                        .into_iter()
                        .map(|seed| Some(field[seed].player))
                        .collect::<Vec<_>>(),
                )
            }
            (None, Some(round)) => {
                let is_playing =
                    |player: &PlayerId| field.iter().any(|standing| standing.player == *player);
                bracket(
                    &round
                        .tables
                        .iter()
                        .map(|table| table.winner().filter(is_playing))
                        .collect::<Vec<_>>(),
                )
            }
            (None, None) => {
                return refuse(
                    "tournament/too-few",
                    "a round takes two players",
                    "add them with `warlog roster add NAME`, or `warlog roster add --file FILE`",
                );
            }
            (Some(_), _) => {
                let message = format!(
                    "there is one cut, to 2, 4, 8 or another power of two, and {} are playing",
                    field.len()
                );
                return refuse(
                    "tournament/cut-size",
                    message,
                    "choose another size; after the cut, `pair` gives each further round",
                );
            }
        };
        Ok(Action::Pair {
            tables,
            how: PairingMethod::Drawn,
            elimination: cut.is_some() || last.is_some(),
        })
    }

    /// `field` is in rank order.
    fn swiss(&self, field: Vec<Standing>, seal: EventId) -> Vec<Seating> {
        let has_earned =
            |standing: &Standing| self.earned_byes.contains(&(self.paired() + 1, standing.player));
        let (earned, field): (Vec<_>, Vec<_>) = field.into_iter().partition(has_earned);
        let games = self.rounds.iter().flat_map(|round| &round.tables).map(|table| table.seating);
        let met: BTreeSet<(PlayerId, Option<PlayerId>)> =
            games.flat_map(|Seating(a, b)| [(a, b), (b.unwrap_or(a), b.map(|_| a))]).collect();
        let lot =
            |standing: &Standing| Digest::of(&[b"warlog pairing", &seal.0, &standing.player.0]);
        let without = |bye: Option<PlayerId>| {
            let mut order: Vec<&Standing> =
                field.iter().filter(|standing| Some(standing.player) != bye).collect();
            order.sort_by_cached_key(|standing| (-standing.points, lot(standing)));
            let have_met =
                |a: usize, b: usize| met.contains(&(order[a].player, Some(order[b].player)));
            let pairs = matching::pair(
                &order.iter().map(|standing| standing.points).collect::<Vec<_>>(),
                &have_met,
            );
            let tables =
                pairs.iter().map(|&(a, b)| Seating(order[a].player, Some(order[b].player)));
            (
                pairs.iter().filter(|&&(a, b)| have_met(a, b)).count(),
                tables.chain(bye.map(|player| Seating(player, None))).collect::<Vec<_>>(),
            )
        };
        // The lowest-ranked player who has had no bye, unless only another's avoids a rematch.
        let mut byes: Vec<Option<PlayerId>> = field
            .iter()
            .rev()
            .map(|standing| standing.player)
            .filter(|&player| !met.contains(&(player, None)))
            .map(Some)
            .collect();
        if field.len().is_multiple_of(2) {
            byes = vec![None];
        } else if byes.is_empty() {
            byes = field.iter().rev().map(|standing| Some(standing.player)).collect();
        }
        let mut best = (usize::MAX, Vec::new());
        for bye in byes {
            if best.0 > 0 {
                best = std::cmp::min_by_key(best, without(bye), |(rematches, _)| *rematches);
            }
        }
        best.1
            .into_iter()
            .chain(earned.iter().map(|standing| Seating(standing.player, None)))
            .collect()
    }
}

/// Positions in the standings, so placed that the best meet last: 0 and 7, 3 and 4, 1 and 6, 2 and 5.
fn seeds(size: usize) -> Vec<usize> {
    if size < 2 {
        vec![0]
    } else {
        seeds(size / 2).into_iter().flat_map(|seed| [seed, size - 1 - seed]).collect()
    }
}

/// Neighbours meet. Someone whose opponent has left goes on by a bye.
fn bracket(players: &[Option<PlayerId>]) -> Vec<Seating> {
    let table = |pair: &[Option<PlayerId>]| {
        let mut present = pair.iter().flatten().copied();
        Some(Seating(present.next()?, present.next()))
    };
    players.chunks(2).filter_map(table).collect()
}
