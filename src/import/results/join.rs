//! Makes games of one round's rows, where each player has a row of their own.

use std::collections::HashMap;

use super::{ImportedGame, Participant};
use crate::text::fold;

/// Joins the rows of each game. A row's first side is the player whose row it is. With
/// `has_both_scores`, one row is enough for a result.
pub(super) fn games(rows: &[ImportedGame], has_both_scores: bool) -> Vec<ImportedGame> {
    let players: Vec<String> = rows.iter().map(|row| fold(&row.first.name)).collect();
    let opponents: Vec<Option<String>> =
        rows.iter().map(|row| row.second.as_ref().map(|side| fold(&side.name))).collect();
    let mut rows_of: HashMap<&String, Vec<usize>> = HashMap::new();
    for (index, name) in players.iter().enumerate() {
        rows_of.entry(name).or_default().push(index);
    }
    let opposite = |index: usize| {
        opponents[index].as_ref().and_then(|name| rows_of.get(name)).into_iter().flatten().copied()
    };
    let agree =
        |index: usize, other_row: usize| opponents[other_row].as_ref() == Some(&players[index]);
    let mut partners = vec![None; rows.len()];
    // Rows that name each other go first, so that one wrong name spoils only its own game.
    for strict in [true, false] {
        for index in 0..rows.len() {
            let fits = |&other_row: &usize| {
                let is_stray = !strict && !has_both_scores && opponents[other_row].is_some();
                partners[other_row].is_none() && (agree(index, other_row) || is_stray)
            };
            if partners[index].is_none()
                && let Some(other_row) = opposite(index).find(fits)
            {
                (partners[index], partners[other_row]) = (Some(other_row), Some(index));
            }
        }
    }
    let mut games: Vec<Option<ImportedGame>> = vec![None; rows.len()];
    let mut repeats = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        match (partners[index], opposite(index).find(|&other_row| agree(index, other_row))) {
            (Some(other_row), _) if other_row < index => {}
            (Some(other_row), _) => games[index] = Some(joined(row, &rows[other_row])),
            (None, Some(other_row)) => {
                repeats.push((row, other_row.min(partners[other_row].unwrap_or(other_row))))
            }
            (None, None) => games[index] = Some(alone(row, has_both_scores)),
        }
    }
    for (row, index) in repeats {
        if let Some(game) = &mut games[index] {
            game.doubts.push(format!("{} has a second row for this game", row.first.name));
        }
    }
    games.into_iter().flatten().collect()
}

fn alone(row: &ImportedGame, has_both_scores: bool) -> ImportedGame {
    let mut game = row.clone();
    if let Some(Participant { name, .. }) = row.second.as_ref().filter(|_| !has_both_scores) {
        game.doubts.push(format!("{name} has no row for this game, so it has no result"));
    }
    game
}

fn joined(one: &ImportedGame, two: &ImportedGame) -> ImportedGame {
    let place = format!("{} and {}", one.place, two.place);
    let mut game = ImportedGame::new(place, one.first.clone(), Some(two.first.clone()));
    game.ending = one.ending.or(two.ending);
    game.doubts = [&one.doubts[..], &two.doubts].concat();
    game.doubts.dedup();
    for (row, Participant { name, score, points }) in [(one, &two.first), (two, &one.first)] {
        let Some(stated) = &row.second else { continue };
        let writer = &row.first.name;
        if fold(&stated.name) != fold(name) {
            game.doubts.push(format!("{writer}'s row names {} as the opponent", stated.name));
            continue;
        }
        for pair in [stated.score.zip(*score), stated.points.zip(*points)] {
            if let Some((stated, actual)) = pair.filter(|(stated, actual)| stated != actual) {
                game.doubts.push(format!("{writer}'s row gives {name} {stated}, not {actual}"));
            }
        }
    }
    if one.first.score.is_some() != two.first.score.is_some() {
        game.doubts.push("only one row has a score, so the game has no result".into());
    }
    match (one.winner, two.winner.map(|seat| 1 - seat)) {
        (Some(a), Some(b)) if a != b => game.doubts.push("the rows differ on who won".into()),
        (a, b) => game.winner = a.or(b),
    }
    game
}
