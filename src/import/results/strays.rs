//! What a spreadsheet holds besides its games, which could be taken for a game or hide one.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    ImportedGame, Stage, cell, excerpt,
    header::Column,
    row::{ResultRow, place},
};
use crate::{
    error::{Error, Result},
    text::{self, fold, table::Row},
};

/// Standings or notes under the games, such as `1, Ann, 24`, look like byes. A row with no opponent is
/// taken for one only in a round that has games, none of them its player's. In a file of several
/// rounds, the player must also have another row.
pub(super) fn check_unmarked_byes(result_rows: &[ResultRow], stages: &[Stage]) -> Result<()> {
    let names = |row: &ResultRow| {
        Vec::from_iter(
            [0, 1]
                .map(|seat| row.text(Column::Name, seat))
                .into_iter()
                .filter(|name| !cell::is_blank(name))
                .map(fold),
        )
    };
    let mut rows_of = BTreeMap::<_, usize>::new();
    result_rows.iter().flat_map(names).for_each(|name| *rows_of.entry(name).or_default() += 1);
    let (byes, others): (Vec<_>, Vec<_>) =
        result_rows.iter().zip(stages).partition(|(row, _)| row.is_unmarked_bye());
    let mut seated: BTreeMap<&Stage, BTreeSet<String>> = BTreeMap::new();
    others.iter().for_each(|(row, stage)| seated.entry(stage).or_default().extend(names(row)));
    let is_bye = |row, stage| {
        let is_free =
            |name: &String| seated.get(stage).is_some_and(|seated| !seated.contains(name));
        names(row)
            .iter()
            .all(|name| is_free(name) && (seated.len() == 1 || rows_of.get(name) > Some(&1)))
    };
    match byes.into_iter().find(|&(row, stage)| !others.is_empty() && !is_bye(row, stage)) {
        Some((row, _)) => {
            let hint = "delete standings and notes from among the games; for a bye, write BYE as the opponent";
            Err(Error::refused("this row has no opponent, and does not look like a bye", hint)
                .at(row.place()))
        }
        None => Ok(()),
    }
}

/// Refuses a game that is there twice, and a round in which formulas show zeros for games not yet played.
pub(super) fn check_games(games: &[(Stage, ImportedGame)]) -> Result<()> {
    let mut places = BTreeMap::new();
    let mut by_stage: BTreeMap<&Stage, Vec<&ImportedGame>> = BTreeMap::new();
    for (stage, game) in games.iter().filter(|(_, game)| game.second.is_some()) {
        let sides = BTreeSet::from_iter(game.sides().map(|side| (fold(&side.name), side.score)));
        if let Some(first) = places.insert((stage, sides), &game.place) {
            return Err(Error::refused(
                format!("it is the same game as {first}"),
                "delete one of them",
            )
            .at(&game.place));
        }
        by_stage.entry(stage).or_default().push(game);
    }
    let is_zeros = |game: &&ImportedGame| {
        game.ending.is_none()
            && game.sides().all(|side| (side.score, side.points) == (Some(0), Some(0)))
    };
    match by_stage.into_values().find(|games| games.len() > 1 && games.iter().all(is_zeros)) {
        Some(games) => {
            let hint = "empty the scores of games that are not over; for a double loss, write that in a column titled Ending";
            Err(Error::refused("every game of this round is 0 to 0, with no points", hint)
                .at(&games[0].place))
        }
        None => Ok(()),
    }
}

/// Refuses a row that is under no known headings, but has two of the file's players and two numbers.
pub(super) fn check_unread_rows(
    sheet: &str,
    rows: &[Row],
    games: &[(Stage, ImportedGame)],
) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let players = BTreeSet::from_iter(
        games.iter().flat_map(|(_, game)| game.sides()).map(|side| fold(&side.name)),
    );
    let is_game = |row: &&Row| {
        let named = BTreeSet::from_iter(
            row.cells.iter().map(|cell| fold(cell)).filter(|name| players.contains(name)),
        );
        named.len() == 2
            && row.cells.iter().filter(|text| matches!(cell::number(text), Ok(Some(_)))).count()
                >= 2
    };
    match rows.iter().find(is_game) {
        Some(row) => {
            let hint = "title its columns Round, Player 1, Score 1, Player 2, Score 2; or delete it if it is no result";
            Err(Error::refused(
                "this looks like a game, but is under no headings that can be read",
                hint,
            )
            .at(place(sheet, row)))
        }
        None => Ok(()),
    }
}

/// Warns of names that look alike and are never in one round, as when one of them is a typo.
pub(super) fn misspelled_names(
    rounds: &[(Stage, Vec<ImportedGame>)],
) -> impl Iterator<Item = Error> {
    const MAX_WARNINGS: usize = 10;
    let mut players: BTreeMap<String, (&str, BTreeSet<usize>)> = BTreeMap::new();
    for (round, (_, games)) in rounds.iter().enumerate() {
        for side in games.iter().flat_map(ImportedGame::sides) {
            players
                .entry(fold(&side.name))
                .or_insert((&side.name, BTreeSet::new()))
                .1
                .insert(round);
        }
    }
    let players = Vec::from_iter(players.into_values());
    let pairs = text::look_alikes(players.iter().map(|(name, _)| *name));
    let warning = move |[one, other]: [usize; 2]| {
        let ((one, its_rounds), (other, other_rounds)) = (&players[one], &players[other]);
        let message = format!(
            "{} and {} count as two players, and are never in the same round",
            excerpt(one),
            excerpt(other)
        );
        its_rounds.is_disjoint(other_rounds).then(|| {
            Error::refused(
                message,
                "if they are one, spell the name alike, and import the file into a new tournament",
            )
        })
    };
    pairs.into_iter().filter_map(warning).take(MAX_WARNINGS)
}
