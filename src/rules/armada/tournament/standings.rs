//! Ranking the players, and the figures that each rank follows from.

use std::collections::BTreeMap;

use super::{PlayerStatus, Side, Tournament, state::Round};
use crate::{
    event::{Digest, PlayerId},
    history::Roster,
    rules::competition::{GameRecord, Standing},
};

pub(super) const MAX_ROUNDS: usize = 40;
/// A number that each count up to [`MAX_ROUNDS`] divides. An average times this is a whole number.
const COMMON_DENOMINATOR: i128 = 5_342_931_457_063_200;

impl Tournament {
    /// The standings after the first `rounds` rounds, best first.
    pub(super) fn rank(&self, rounds: usize, roster: &Roster) -> Vec<Standing> {
        let rounds = &self.rounds[..rounds.min(self.rounds.len())];
        let tables = rounds.iter().flat_map(|round| &round.tables);
        let mut players: Vec<_> = tables.flat_map(|table| table.seating.players()).collect();
        // Someone who comes later is not in an earlier round's standings.
        if rounds.len() == self.rounds.len() {
            let everyone = roster.people().iter().map(|person| person.id);
            players.extend(everyone.filter(|&player| self.status(player, roster).is_some()));
        }
        let mut by_player = BTreeMap::new();
        for player in players {
            by_player.entry(player).or_insert_with(|| self.starting_standing(player, roster));
        }
        for (number, round) in (1..).zip(rounds) {
            self.count_round(number, round, &mut by_player, roster);
        }
        let records = by_player
            .iter()
            .map(|(&player, standing)| (player, [standing.points, standing.games.len() as i64]))
            .collect();
        let mut standings: Vec<Standing> = by_player.into_values().collect();
        standings.iter_mut().for_each(|standing| self.weigh_opponents(standing, &records));
        standings.sort_by_cached_key(|standing| {
            Digest::of(&[b"warlog tie-break", &self.campaign.0, &standing.player.0])
        });
        standings.sort_by(Standing::compare);
        (1..).zip(standings).map(|(rank, standing)| Standing { rank, ..standing }).collect()
    }

    /// A player's standing before any game is counted.
    fn starting_standing(&self, player: PlayerId, roster: &Roster) -> Standing {
        let adjustment @ [points, mov] = self.adjustments.get(&player).copied().unwrap_or_default();
        Standing {
            rank: 0,
            name: roster.name(player),
            points,
            mov,
            sos: 0.0,
            status: self.status(player, roster).unwrap_or(PlayerStatus::Playing),
            adjustment,
            games: Vec::new(),
            elimination: 0,
            player,
            strength_sum: 0,
            strength_count: 0,
        }
    }

    fn count_round(
        &self,
        number: usize,
        round: &Round,
        standings: &mut BTreeMap<PlayerId, Standing>,
        roster: &Roster,
    ) {
        for table in &round.tables {
            for (player, side) in table.seating.players().zip(Side::BOTH) {
                let Some(standing) = standings.get_mut(&player) else { continue };
                let against = table.seating.player(side.other());
                let won = table.winner() == Some(player);
                if round.elimination {
                    standing.elimination = standing.elimination.max(1) + usize::from(won);
                } else if let Some(awards) = self.awards_at(table) {
                    standing.points += i64::from(awards[side].points);
                    standing.mov += i64::from(awards[side].margin);
                    standing.games.push(GameRecord {
                        round: number,
                        opponent: against.map(|opponent| roster.name(opponent)),
                        scores: table
                            .slip
                            .map(|slip| [slip.scores[side], slip.scores[side.other()]]),
                        won,
                        points: awards[side].points,
                        mov: awards[side].margin,
                        opponent_record: None,
                        against,
                    });
                }
            }
        }
    }

    /// Works out the strength of schedule: the mean of the opponents' points per round played.
    fn weigh_opponents(&self, standing: &mut Standing, records: &BTreeMap<PlayerId, [i64; 2]>) {
        let bye_strength = i64::from(self.settings.figures.bye_strength);
        for game in &mut standing.games {
            game.opponent_record = match game.against {
                Some(opponent) => records.get(&opponent).copied(),
                None => (bye_strength > 0).then_some([bye_strength, 1]),
            };
            if let Some([points, played]) = game.opponent_record {
                let average = i128::from(points) * (COMMON_DENOMINATOR / i128::from(played.max(1)));
                standing.strength_sum = standing.strength_sum.saturating_add(average);
                standing.strength_count += 1;
            }
        }
        let denominator = COMMON_DENOMINATOR * standing.strength_count.max(1);
        standing.sos = standing.strength_sum as f64 / denominator as f64;
    }
}
