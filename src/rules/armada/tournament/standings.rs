//! The one order of the players, with its working.

use std::{cmp::Ordering, collections::BTreeMap};

use schemars::JsonSchema;
use serde::Serialize;

use super::{PlayerStatus, Tournament, state::Round};
use crate::{
    event::{Digest, PlayerId},
    history::Roster,
    rules::armada::game::Side,
};

pub(super) const MAX_ROUNDS: usize = 40;
/// Every number of rounds up to that divides this, so averages are exact multiples of its inverse.
const COMMON_DENOMINATOR: i128 = 5_342_931_457_063_200;

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Standing {
    pub(crate) rank: usize,
    pub(crate) name: String,
    /// Tournament points from the Swiss rounds, with any adjustment.
    pub(crate) points: i64,
    /// The summed margin of victory, with any adjustment.
    pub(crate) mov: i64,
    /// Strength of schedule. The ranking uses the exact fraction.
    pub(crate) sos: f64,
    /// playing, dropped or disqualified.
    pub(crate) status: &'static str,
    /// An official's changes to the points and the margin.
    pub(crate) adjustment: [i64; 2],
    /// The Swiss games and byes that have a result.
    pub(crate) games: Vec<GameRecord>,
    /// One for each elimination round reached, and one more for winning the last of them.
    pub(crate) elimination: usize,
    #[serde(skip)]
    pub(crate) player: PlayerId,
    /// The sum of the opponents' averages, and how many they are.
    #[serde(skip)]
    strength: (i128, i128),
}

#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "Game")]
pub(crate) struct GameRecord {
    pub(crate) round: usize,
    /// Null for a bye.
    pub(crate) opponent: Option<String>,
    /// This player's, then the opponent's.
    pub(crate) scores: Option<[u16; 2]>,
    pub(crate) won: bool,
    pub(crate) points: u8,
    pub(crate) mov: u16,
    /// The opponent's points and rounds played: their part in strength of schedule.
    pub(crate) opponent_record: Option<[i64; 2]>,
    #[serde(skip)]
    pub(super) against: Option<PlayerId>,
}

impl Standing {
    fn new(player: PlayerId, name: String, status: PlayerStatus, adjustment: [i64; 2]) -> Self {
        let [points, mov] = adjustment;
        Self {
            rank: 0,
            name,
            points,
            mov,
            sos: 0.0,
            status: status.word(),
            adjustment,
            games: Vec::new(),
            elimination: 0,
            player,
            strength: (0, 0),
        }
    }

    /// What puts this player before the next, such as "on margin, 340 to 212".
    pub(crate) fn lead_over(&self, next: &Self) -> String {
        match () {
            () if self.is_ahead(next).is_eq() => "by lot, as all else is equal".into(),
            () if self.status != next.status
                && next.status == PlayerStatus::Disqualified.word() =>
            {
                "by disqualification".into()
            }
            () if self.elimination != next.elimination => "by the elimination rounds".into(),
            () if self.points != next.points => {
                format!("on points, {} to {}", self.points, next.points)
            }
            () if self.mov != next.mov => format!("on margin, {} to {}", self.mov, next.mov),
            () => format!("on strength of schedule, {:.4} to {:.4}", self.sos, next.sos),
        }
    }

    fn is_ahead(&self, other: &Self) -> Ordering {
        let key = |own: &Self| {
            (own.status != PlayerStatus::Disqualified.word(), own.elimination, own.points, own.mov)
        };
        let cross = |a: &Self, b: &Self| a.strength.0.saturating_mul(b.strength.1.max(1));
        key(other).cmp(&key(self)).then(cross(other, self).cmp(&cross(self, other)))
    }
}

impl Tournament {
    /// After the first `rounds` rounds, best first.
    pub(crate) fn standings(&self, rounds: usize, roster: &Roster) -> Vec<Standing> {
        let rounds = &self.rounds[..rounds.min(self.rounds.len())];
        let seated =
            rounds.iter().flat_map(|round| &round.tables).flat_map(|table| table.seating.players());
        // Someone who comes later is not in an earlier round's standings.
        let waiting =
            roster.people().iter().map(|person| person.id).filter(|&id| {
                rounds.len() == self.rounds.len() && self.status(id, roster).is_some()
            });
        let mut all: BTreeMap<PlayerId, Standing> = BTreeMap::new();
        for player in seated.chain(waiting) {
            let (status, adjustment) = (
                self.status(player, roster).unwrap_or(PlayerStatus::Playing),
                self.adjustments.get(&player).copied().unwrap_or_default(),
            );
            all.entry(player)
                .or_insert_with(|| Standing::new(player, roster.name(player), status, adjustment));
        }
        for (number, round) in (1..).zip(rounds) {
            self.count_round(number, round, &mut all, roster);
        }
        let records: BTreeMap<PlayerId, [i64; 2]> = all
            .iter()
            .map(|(&player, own)| (player, [own.points, own.games.len() as i64]))
            .collect();
        let mut all: Vec<Standing> = all.into_values().collect();
        all.iter_mut().for_each(|standing| self.weigh_opponents(standing, &records));
        all.sort_by_cached_key(|standing| {
            Digest::of(&[b"warlog tie-break", &self.campaign.0, &standing.player.0])
        });
        all.sort_by(Standing::is_ahead);
        (1..).zip(all).map(|(rank, standing)| Standing { rank, ..standing }).collect()
    }

    fn count_round(
        &self,
        number: usize,
        round: &Round,
        all: &mut BTreeMap<PlayerId, Standing>,
        roster: &Roster,
    ) {
        for table in &round.tables {
            for (player, side) in table.seating.players().zip(Side::BOTH) {
                let Some(own) = all.get_mut(&player) else { continue };
                let (against, won) =
                    (table.seating.player(side.other()), table.winner() == Some(player));
                if round.elimination {
                    own.elimination = own.elimination.max(1) + usize::from(won);
                } else if table.winner().is_some() {
                    let award = table
                        .slip
                        .map_or(self.settings.bye(), |slip| self.settings.awards(&slip)[side]);
                    own.points += i64::from(award.points);
                    own.mov += i64::from(award.margin);
                    let (opponent, scores) = (
                        against.map(|id| roster.name(id)),
                        table.slip.map(|slip| [slip.scores[side], slip.scores[side.other()]]),
                    );
                    own.games.push(GameRecord {
                        round: number,
                        opponent,
                        scores,
                        won,
                        points: award.points,
                        mov: award.margin,
                        opponent_record: None,
                        against,
                    });
                }
            }
        }
    }

    /// The mean, over opponents, of their points per round played.
    fn weigh_opponents(&self, standing: &mut Standing, records: &BTreeMap<PlayerId, [i64; 2]>) {
        let bye =
            Some([self.settings.figures.bye_strength.into(), 1]).filter(|[points, _]| *points > 0);
        for game in &mut standing.games {
            game.opponent_record =
                game.against.map_or(bye, |opponent| records.get(&opponent).copied());
            if let Some([points, played]) = game.opponent_record {
                let average = i128::from(points) * (COMMON_DENOMINATOR / i128::from(played.max(1)));
                standing.strength =
                    (standing.strength.0.saturating_add(average), standing.strength.1 + 1);
            }
        }
        standing.sos =
            standing.strength.0 as f64 / (COMMON_DENOMINATOR * standing.strength.1.max(1)) as f64;
    }
}
