//! Some files give each player's tournament points only as a total. That is their only sign of a
//! concession, or of a mistake in scoring.

use std::collections::HashMap;

use super::{Import, slip::StatedResult};
use crate::{
    error::Result,
    rules::{
        armada::tournament::{Ending, ImportFault, Side, Slip, Tournament},
        competition::results::{ImportedGame, Results, Source, Stage},
    },
    text::{self, fold},
};

/// By folded name, how many more points the file gives a player than their games seem to be worth.
type Surpluses = HashMap<String, i64>;

/// The file's rounds, with the points of each game whose concession explains both players' totals.
/// It is `None` if no total needs explaining.
pub(super) fn with_concessions(
    tournament: &Tournament,
    results: &Results,
) -> Option<Vec<(Stage, Vec<ImportedGame>)>> {
    if results.totals.is_empty() || results.source != Source::Foreign {
        return None;
    }
    let mut surpluses = surpluses(tournament, results);
    let mut rounds = results.rounds.clone();
    let swiss = rounds.iter_mut().filter(|(stage, _)| !stage.is_cut());
    for game in swiss.flat_map(|(_, games)| games) {
        let Some(points) = conceded_points(tournament, game, &surpluses) else { continue };
        for (side, points) in [&mut game.first].into_iter().chain(&mut game.second).zip(points) {
            side.points = Some(points.into());
            surpluses.remove(&fold(&side.name));
        }
    }
    Some(rounds)
}

fn swiss_games(results: &Results) -> impl Iterator<Item = &ImportedGame> {
    results.rounds.iter().filter(|(stage, _)| !stage.is_cut()).flat_map(|(_, games)| games)
}

fn surpluses(tournament: &Tournament, results: &Results) -> Surpluses {
    let totals = results.totals.iter();
    let mut surpluses = Surpluses::from_iter(totals.map(|total| (fold(&total.name), total.points)));
    for game in swiss_games(results) {
        let earned = match &game.second {
            None => Some([tournament.settings.bye().points, 0]),
            Some(_) => played_slip(tournament, game).map(|slip| tournament.settings.points(&slip)),
        };
        for (side, earned) in game.sides().zip(earned.unwrap_or_default()) {
            surpluses.entry(fold(&side.name)).and_modify(|surplus| *surplus -= i64::from(earned));
        }
    }
    surpluses
}

/// The game's slip if nobody conceded.
fn played_slip(tournament: &Tournament, game: &ImportedGame) -> Option<Slip> {
    let scores = [game.first.score?, game.second.as_ref()?.score?];
    let winner = game.winner.map(|seat| Side::BOTH[seat]);
    StatedResult { scores, points: [None; 2], winner, ending: None }.slip(tournament)
}

/// The game's points as a concession, if that makes up just the surplus of each of its players.
fn conceded_points(
    tournament: &Tournament,
    game: &ImportedGame,
    surpluses: &Surpluses,
) -> Option<[u8; 2]> {
    let played = played_slip(tournament, game)?;
    let as_played = tournament.settings.points(&played);
    let explains = |points: &[u8; 2]| {
        let changes = [0, 1].map(|seat| i64::from(points[seat]) - i64::from(as_played[seat]));
        let fits = |(side, change)| surpluses.get(&fold(side)) == Some(&change);
        changes != [0; 2] && game.sides().map(|side| &*side.name).zip(changes).all(fits)
    };
    let winners =
        Side::BOTH.into_iter().filter(|&side| game.winner.is_none() || side == played.winner);
    let concessions = winners.map(|winner| Slip { winner, ending: Ending::Concession, ..played });
    concessions.map(|slip| tournament.settings.points(&slip)).find(explains)
}

impl Import<'_> {
    /// Flags the totals that differ from the ledger's, unless the ledger has games that the file lacks.
    pub(super) fn check_totals(&mut self, results: &Results) -> Result<()> {
        let rounds = self.imported.rounds.last().map_or(0, |last| last.round as usize);
        let standings =
            self.tournament.rank_players(&self.tournament.rounds[..rounds], std::iter::empty());
        let standings = HashMap::<_, _>::from_iter(standings.iter().map(|row| (row.player, row)));
        let mut games_in_file = HashMap::<_, usize>::new();
        for game in swiss_games(results) {
            for side in game.sides().filter(|side| {
                side.score.is_some() || game.second.is_none() || game.ending.is_some()
            }) {
                *games_in_file.entry(fold(&side.name)).or_default() += 1;
            }
        }
        let differences = results.totals.iter().filter_map(|total| {
            let name = fold(&total.name);
            let standing = standings.get(self.players.get(&name)?)?;
            let is_whole = games_in_file.get(&name) == Some(&standing.games.len());
            (is_whole && standing.points != total.points).then(|| {
                format!("{} has {} there and {} here", total.name, total.points, standing.points)
            })
        });
        let differences = Vec::from_iter(differences);
        if differences.is_empty() {
            return Ok(());
        }
        let message = format!(
            "the file's totals of tournament points do not follow from its games: {}",
            text::list(differences, "and")
        );
        self.flag(ImportFault::Misscored, &message)
    }
}
