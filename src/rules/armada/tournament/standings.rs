//! Ranking the players, and the figures that each rank follows from.

use std::collections::BTreeMap;

use super::{PlayerStatus, Side, Slip, Tournament, settings::Award, state::Round};
use crate::{
    event::{Digest, PlayerId},
    history::Roster,
    rules::{
        armada::fleet::{Faction, Fleet},
        competition::{GameRecord, Standing},
    },
    text,
};

pub(super) const MAX_ROUNDS: usize = 40;
/// A number that each count up to [`MAX_ROUNDS`] divides. An average times this is a whole number.
const COMMON_DENOMINATOR: i128 = 5_342_931_457_063_200;

impl Tournament {
    /// The standings after the first `rounds` rounds, best first.
    pub(super) fn rank(&self, rounds: usize, roster: &Roster) -> Vec<Standing> {
        let rounds = &self.rounds[..rounds.min(self.rounds.len())];
        // Someone who comes later is not in an earlier round's standings.
        let everyone = roster.people().iter().map(|person| person.id);
        let unseated = everyone.filter(|&player| {
            rounds.len() == self.rounds.len()
                && self.status(player, roster).is_some()
                && self.arrangements.may_be_paired(player)
        });
        let mut standings = self.rank_players(rounds, unseated);
        let has_champion = rounds.len() == self.rounds.len() && self.has_champion();
        let mut most_points_below = i64::MIN;
        for standing in standings.iter_mut().rev() {
            standing.name = roster.name(standing.player);
            for game in standing.games.iter_mut().chain(&mut standing.elimination_games) {
                game.opponent = game.against.map(|opponent| roster.name(opponent));
            }
            let fleet = self.fleet_of(standing.player);
            standing.faction = fleet.and_then(|fleet| fleet.faction).map(Faction::word);
            standing.commander =
                fleet.and_then(Fleet::commander).map(|(_, card)| card.identity().to_string());
            standing.club = self.arrangements.clubs.get(&standing.player).map(ToString::to_string);
            standing.placing = placing(standing, rounds, has_champion);
            standing.remarks = remarks(standing, rounds, most_points_below);
            if standing.status != PlayerStatus::Disqualified {
                most_points_below = most_points_below.max(standing.points);
            }
        }
        standings
    }

    /// Ranks everyone who is seated in `rounds`, and the `others`. The standings have no names.
    pub(super) fn rank_players(
        &self,
        rounds: &[Round],
        others: impl Iterator<Item = PlayerId>,
    ) -> Vec<Standing> {
        let mut by_player = BTreeMap::new();
        for player in rounds.iter().flat_map(Round::players).chain(others) {
            by_player.entry(player).or_insert_with(|| self.starting_standing(player));
        }
        for (number, round) in (1..).zip(rounds).filter(|(_, round)| !round.is_annulled) {
            self.count_round(number, round, &mut by_player);
        }
        let records = by_player
            .iter()
            .map(|(&player, standing)| (player, [standing.points, standing.games.len() as i64]))
            .collect();
        let mut standings: Vec<Standing> = by_player.into_values().collect();
        standings.iter_mut().for_each(|standing| self.weigh_opponents(standing, &records));
        let imported_lot =
            |player| self.arrangements.lot.get(&player).copied().unwrap_or(usize::MAX);
        standings.sort_by_cached_key(|standing| {
            (imported_lot(standing.player), self.tie_break_hash(standing.player))
        });
        standings.sort_by(Standing::compare);
        (1..).zip(standings).map(|(rank, standing)| Standing { rank, ..standing }).collect()
    }

    /// The last tie-break, in which the lower comes first.
    pub(super) fn tie_break_hash(&self, player: PlayerId) -> Digest {
        Digest::of(&[b"warlog tie-break", &self.campaign.0, &player.0])
    }

    /// A player's standing before any game is counted.
    fn starting_standing(&self, player: PlayerId) -> Standing {
        let adjustment @ [points, mov] = self.adjustments.get(&player).copied().unwrap_or_default();
        Standing {
            rank: 0,
            name: String::new(),
            points,
            mov,
            sos: 0.0,
            status: self.statuses.get(&player).copied().unwrap_or(PlayerStatus::Playing),
            adjustment,
            games: Vec::new(),
            elimination_games: Vec::new(),
            wins: 0,
            losses: 0,
            placing: String::new(),
            club: None,
            faction: None,
            commander: None,
            elimination: 0,
            remarks: Vec::new(),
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
    ) {
        let stage = if round.elimination { round.stage_name() } else { format!("Round {number}") };
        for table in &round.tables {
            for (player, side) in table.seating.players().zip(Side::BOTH) {
                let Some(standing) = standings.get_mut(&player) else { continue };
                let won = table.winner() == Some(player);
                if round.elimination {
                    standing.elimination = standing.elimination.max(1) + usize::from(won);
                }
                let Some(awards) = self.awards_at(table) else { continue };
                let award =
                    if round.elimination { Award { points: 0, margin: 0 } } else { awards[side] };
                standing.points += i64::from(award.points);
                standing.mov += i64::from(award.margin);
                standing.wins += usize::from(won && !(round.elimination && table.seating.is_bye()));
                standing.losses += usize::from(!won);
                let games = if round.elimination {
                    &mut standing.elimination_games
                } else {
                    &mut standing.games
                };
                games.push(GameRecord {
                    round: number,
                    opponent: None,
                    scores: table
                        .slip
                        .and_then(Slip::real_scores)
                        .map(|scores| [scores[side], scores[side.other()]]),
                    won,
                    ending: table.slip.map(|slip| slip.ending),
                    stage: stage.clone(),
                    points: award.points,
                    mov: award.margin,
                    opponent_record: None,
                    against: table.seating.player(side.other()),
                });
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

/// What a reader needs in order to understand a rank. `most_points_below` is the most that anyone
/// who ranks lower has.
fn remarks(standing: &Standing, rounds: &[Round], most_points_below: i64) -> Vec<String> {
    let mut remarks = Vec::new();
    if standing.elimination > 0 {
        let mut latest_first =
            rounds.iter().rev().filter(|round| round.elimination && !round.is_annulled);
        remarks.extend(latest_first.find_map(|round| {
            let table = &round.tables[round.table_of(standing.player)?];
            let outcome = match table.winner() {
                _ if table.is_open() => "plays",
                _ if table.seating.is_bye() => "has a bye",
                Some(winner) if winner == standing.player => "won",
                _ => "lost",
            };
            let why =
                if standing.points < most_points_below { ", which outranks points" } else { "" };
            Some(format!("{outcome} in the {}{why}", round.stage_name().to_lowercase()))
        }));
    }
    for (change, what) in standing.adjustment.into_iter().zip(["points", "margin"]) {
        let kind = if change < 0 { "penalty" } else { "adjustment" };
        remarks.extend((change != 0).then(|| format!("{kind}: {what} {change:+}")));
    }
    remarks
}

/// A player's place as a results page would put it.
fn placing(standing: &Standing, rounds: &[Round], has_champion: bool) -> String {
    let cut = rounds
        .iter()
        .filter(|round| round.elimination && !round.is_annulled && standing.elimination > 0);
    let furthest = cut.rev().find(|round| round.table_of(standing.player).is_some());
    match furthest.map(|round| round.players().count()) {
        _ if standing.status == PlayerStatus::Disqualified => "Disqualified".into(),
        _ if has_champion && standing.rank == 1 => "Winner".into(),
        _ if has_champion && standing.rank == 2 => "Runner-up".into(),
        Some(players) => format!("Top {players}"),
        None => text::ordinal(standing.rank),
    }
}
