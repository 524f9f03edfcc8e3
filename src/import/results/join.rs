//! Makes games of one round's rows, where each player has a row of their own.

use std::collections::HashMap;

use super::{Game, Side};
use crate::text::fold;

/// In each of `rows`, the first side is the row's own. With `has_both_scores`, one row is enough.
pub(super) fn games(rows: &[Game], has_both_scores: bool) -> Vec<Game> {
    let own: Vec<String> = rows.iter().map(|row| fold(&row.first.name)).collect();
    let other: Vec<Option<String>> =
        rows.iter().map(|row| row.second.as_ref().map(|side| fold(&side.name))).collect();
    let mut rows_of: HashMap<&String, Vec<usize>> = HashMap::new();
    for (at, name) in own.iter().enumerate() {
        rows_of.entry(name).or_default().push(at);
    }
    let opposite = |at: usize| {
        other[at].as_ref().and_then(|name| rows_of.get(name)).into_iter().flatten().copied()
    };
    let agree = |at: usize, with: usize| other[with].as_ref() == Some(&own[at]);
    let mut partners = vec![None; rows.len()];
    // Rows that name each other go first, so that one wrong name spoils only its own game.
    for strict in [true, false] {
        for at in 0..rows.len() {
            let fits = |&with: &usize| {
                let is_stray = !strict && !has_both_scores && other[with].is_some();
                partners[with].is_none() && (agree(at, with) || is_stray)
            };
            if partners[at].is_none()
                && let Some(with) = opposite(at).find(fits)
            {
                (partners[at], partners[with]) = (Some(with), Some(at));
            }
        }
    }
    let mut games: Vec<Option<Game>> = vec![None; rows.len()];
    let mut repeats = Vec::new();
    for (at, row) in rows.iter().enumerate() {
        match (partners[at], opposite(at).find(|&with| agree(at, with))) {
            (Some(with), _) if with < at => {}
            (Some(with), _) => games[at] = Some(joined(row, &rows[with])),
            (None, Some(with)) => repeats.push((row, with.min(partners[with].unwrap_or(with)))),
            (None, None) => games[at] = Some(alone(row, has_both_scores)),
        }
    }
    for (row, at) in repeats {
        if let Some(game) = &mut games[at] {
            game.doubts.push(format!("{} has a second row for this game", row.first.name));
        }
    }
    games.into_iter().flatten().collect()
}

fn alone(row: &Game, has_both_scores: bool) -> Game {
    let mut game = row.clone();
    if let Some(Side { name, .. }) = row.second.as_ref().filter(|_| !has_both_scores) {
        game.doubts.push(format!("{name} has no row for this game, so it has no result"));
    }
    game
}

fn joined(one: &Game, two: &Game) -> Game {
    let place = format!("{} and {}", one.place, two.place);
    let mut game = Game::new(place, one.first.clone(), Some(two.first.clone()));
    for (row, Side { name, score, points }) in [(one, &two.first), (two, &one.first)] {
        let (writer, Some(said)) = (&row.first.name, &row.second) else { continue };
        if fold(&said.name) != fold(name) {
            game.doubts.push(format!("{writer}'s row names {} as the opponent", said.name));
            continue;
        }
        for pair in [said.score.zip(*score), said.points.zip(*points)] {
            if let Some((said, own)) = pair.filter(|(said, own)| said != own) {
                game.doubts.push(format!("{writer}'s row gives {name} {said}, not {own}"));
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
