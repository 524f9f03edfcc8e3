//! The tournament for people, for scripts and for seals.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Ending, Side, Standing, Tournament, state::Table};
use crate::{
    history::Roster,
    rules::{Section, View},
    text,
};

/// The `game` key of `state --json` for a tournament.
#[derive(Serialize, JsonSchema)]
pub(super) struct TournamentState {
    /// The round that was paired last.
    round: u32,
    winner: Option<String>,
    /// In rank order.
    standings: Vec<Standing>,
    /// That round's tables.
    pairings: Vec<TableState>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct TableState {
    pub(crate) round: usize,
    pub(crate) table: usize,
    pub(crate) elimination: bool,
    /// One name for a bye.
    pub(crate) players: Vec<String>,
    pub(crate) scores: Option<[u16; 2]>,
    pub(crate) winner: Option<String>,
    pub(crate) concession: bool,
    /// Each player's tournament points; empty while there is no result.
    pub(crate) points: Vec<u8>,
    pub(crate) margin: Option<u16>,
}

impl TableState {
    /// The table, both players, and the result if there is one.
    pub(crate) fn row(&self) -> Vec<String> {
        let result = match (self.scores, &self.winner, &self.points[..]) {
            (Some([a, b]), Some(winner), [x, y]) if !self.elimination => {
                format!("{a} to {b}, {winner} wins, points {x}-{y}")
            }
            (Some([a, b]), Some(winner), _) => format!("{a} to {b}, {winner} wins"),
            _ => String::new(),
        };
        vec![
            self.table.to_string(),
            self.players[0].clone(),
            self.players.get(1).cloned().unwrap_or("(bye)".into()),
            result,
        ]
    }
}

impl Standing {
    pub(crate) const TITLES: [&str; 5] = ["rank", "name", "points", "mov", "sos"];

    pub(crate) fn row(&self) -> Vec<String> {
        let status =
            if self.status == super::PlayerStatus::Playing.word() { "" } else { self.status };
        vec![
            self.rank.to_string(),
            self.name.clone(),
            self.points.to_string(),
            self.mov.to_string(),
            format!("{:.2}", self.sos),
            status.into(),
        ]
    }
}

impl Tournament {
    /// Empty for a round that is not paired.
    pub(crate) fn pairings(&self, round: usize, roster: &Roster) -> Vec<TableState> {
        let Some(own) = round.checked_sub(1).and_then(|at| self.rounds.get(at)) else {
            return Vec::new();
        };
        let state = |(number, table): (usize, &Table)| {
            let awards = match (table.slip, table.seating.1) {
                (Some(slip), _) => self.settings.awards(&slip).into(),
                (None, None) => vec![self.settings.bye()],
                (None, Some(_)) => Vec::new(),
            };
            TableState {
                round,
                table: number,
                elimination: own.elimination,
                players: table.seating.players().map(|player| roster.name(player)).collect(),
                scores: table.slip.map(|slip| slip.scores),
                winner: table.winner().map(|player| roster.name(player)),
                concession: table.slip.is_some_and(|slip| slip.ending == Ending::Concession),
                points: awards.iter().map(|award| award.points).collect(),
                margin: awards.iter().map(|award| award.margin).max(),
            }
        };
        (1..).zip(&own.tables).map(state).collect()
    }

    pub(super) fn awaited(&self, roster: &Roster) -> String {
        let standings = || self.standings(self.rounds.len(), roster);
        let winner = self.has_ended().then(standings).and_then(|all| all.into_iter().next());
        let open: Vec<usize> =
            self.rounds.last().into_iter().flat_map(|round| round.open_tables()).collect();
        match (winner, self.paired(), &open[..]) {
            (Some(winner), ..) => format!("Tournament over: {} wins", winner.name),
            (_, 0, _) => format!(
                "Setup: {}, and no round is paired yet",
                text::count(standings().len(), "player")
            ),
            (_, round, []) => format!("Round {round} is complete"),
            (_, round, _) => {
                format!("Round {round}: waiting for table {}", text::list(&open, "and"))
            }
        }
    }

    pub(super) fn show(&self, roster: &Roster) -> View {
        let (standings, pairings) =
            (self.standings(self.rounds.len(), roster), self.pairings(self.rounds.len(), roster));
        let winner = standings.first().filter(|_| self.has_ended()).map(|first| first.name.clone());
        let headline = self.awaited(roster);
        let mut sections: Vec<Section> = Vec::new();
        sections.extend((!pairings.is_empty()).then(|| Section {
            title: format!("Round {}", self.paired()),
            rows: pairings.iter().map(TableState::row).collect(),
        }));
        let games = (1..)
            .zip(self.rounds.last().into_iter().flat_map(|round| &round.tables))
            .filter(|(_, table)| table.slip.is_none());
        for (number, battle) in games
            .filter_map(|(number, table): (usize, &Table)| Some((number, table.battle.as_ref()?)))
        {
            sections.push(Section {
                title: format!("Table {number}. {}", battle.headline(roster)),
                rows: Vec::new(),
            });
            sections.extend(battle.sections(roster));
        }
        let rows = [Standing::TITLES.map(String::from).into()]
            .into_iter()
            .chain(standings.iter().map(Standing::row));
        sections.push(Section { title: "Standings".into(), rows: rows.collect() });
        let fact = |own: &Standing| {
            (
                own.name.clone(),
                format!(
                    "rank {}, {} points, margin {}, strength {:.2}",
                    own.rank, own.points, own.mov, own.sos
                ),
            )
        };
        let facts = [("now".into(), headline.clone())]
            .into_iter()
            .chain(standings.iter().map(fact))
            .collect();
        let lists = self
            .fleets
            .iter()
            .map(|(&player, (fleet, _))| (roster.name(player), fleet.to_list()))
            .collect();
        let json = serde_json::to_value(TournamentState {
            round: self.paired(),
            winner,
            standings,
            pairings,
        })
        .unwrap_or_default();
        View { headline, sections, facts, lists, json }
    }

    /// Frozen: seals hash these lines. See `schema/tournament.md`.
    pub(super) fn scoreboard_lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.finished.then(|| "finished".into()).into_iter().collect();
        for (round, tables) in (1..).zip(&self.rounds) {
            for (number, table) in (1..).zip(&tables.tables) {
                let awards = table
                    .slip
                    .map(|slip| self.settings.awards(&slip))
                    .or(table.winner().map(|_| [self.settings.bye(); 2]));
                for (player, side) in table.seating.players().zip(Side::BOTH) {
                    let won = u8::from(table.winner() == Some(player));
                    let result = awards
                        .map(|awards| {
                            format!("\t{won}\t{}\t{}", awards[side].points, awards[side].margin)
                        })
                        .unwrap_or_default();
                    lines.push(format!("seat\t{round}\t{number}\t{player}{result}"));
                }
            }
        }
        lines.extend(
            self.statuses
                .iter()
                .map(|(player, status)| format!("status\t{player}\t{}", status.word())),
        );
        lines.extend(
            self.adjustments.iter().map(|(player, [points, margin])| {
                format!("adjusted\t{player}\t{points}\t{margin}")
            }),
        );
        lines
    }
}
