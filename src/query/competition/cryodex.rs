//! A tournament in Cryodex's JSON. What that format cannot say goes into keys of our own.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::{
    error::{Error, Result, Suggestion, hint},
    projection::Snapshot,
    rules::competition::{Ending, PlayerStatus, Standing, TableState},
    text::count,
};

/// The players and the first `last_round` rounds, and a warning of what other programs will not read.
pub(crate) fn cryodex(snapshot: &Snapshot, last_round: usize) -> Result<(Value, Option<Error>)> {
    let competition = super::of(snapshot)?;
    let roster = snapshot.roster();
    let mut rounds =
        Vec::from_iter((1..=last_round).map(|number| competition.pairings(number, roster)));
    let swiss_rounds =
        rounds.iter().take_while(|tables| !tables.iter().any(|table| table.elimination)).count();
    rounds.retain(|tables| !tables.iter().any(|table| table.annulled));
    let after_swiss = competition.standings(swiss_rounds, roster);
    let swiss_ranks = HashMap::<_, _>::from_iter(
        after_swiss.iter().map(|standing| (standing.player, standing.rank)),
    );
    let standings = competition.standings(last_round, roster);
    let players = standings.iter().map(|standing| {
        player(standing, *swiss_ranks.get(&standing.player).unwrap_or(&standing.rank))
    });
    let is_finished = snapshot.game().is_over() && last_round == competition.round_count();
    let json = json!({
        "players": Vec::from_iter(players),
        "rounds": Vec::from_iter(rounds.iter().map(|tables| round(tables))),
        "warlog": { "finished": is_finished },
    });
    Ok((json, warning(&standings, &rounds.concat())))
}

fn player(standing: &Standing, swiss_rank: usize) -> Value {
    let mut player = json!({
        "name": standing.name,
        "score": standing.points,
        "mov": standing.mov,
        "sos": standing.sos,
        "rank": { "swiss": swiss_rank },
    });
    if standing.elimination > 0 {
        player["rank"]["elimination"] = standing.rank.into();
    }
    if standing.status != PlayerStatus::Playing {
        player["dropped"] = standing.all_games().last().map_or(1, |game| game.round).into();
    }
    if standing.status == PlayerStatus::Disqualified {
        player["disqualified"] = true.into();
    }
    if standing.adjustment != [0; 2] {
        player["adjustment"] = json!(standing.adjustment);
    }
    if let Some(club) = &standing.club {
        player["club"] = json!(club);
    }
    player
}

/// An elimination round's number is that of the players who are left.
fn round(tables: &[TableState]) -> Value {
    let is_elimination = tables.iter().any(|table| table.elimination);
    let players: usize = tables.iter().map(|table| table.players.len()).sum();
    json!({
        "round-type": if is_elimination { "elimination" } else { "swiss" },
        "round-number": if is_elimination { Some(players) } else { tables.first().map(|table| table.round) },
        "matches": Vec::from_iter(tables.iter().map(game)),
    })
}

fn game(table: &TableState) -> Value {
    let [first, second] = &table.players[..] else {
        return json!({ "player1": table.players.first(), "player1points": 0, "player2": "", "player2points": 0, "result": "bye" });
    };
    let Some(ending) = table.ending else { return json!({ "player1": first, "player2": second }) };
    let [a, b] = table.scores.unwrap_or_default();
    let mut game = json!({
        "player1": first, "player1points": a,
        "player2": second, "player2points": b,
        "result": if table.winner.is_some() { "win" } else { "draw" }, "winner": table.winner,
    });
    if ending != Ending::Played {
        game["ending"] = json!(ending);
    }
    game
}

fn warning(standings: &[Standing], tables: &[TableState]) -> Option<Error> {
    let games = tables.iter().filter_map(|table| {
        let is_plain_win = table.scores.is_some_and(|[a, b]| {
            a != b && table.winner.as_ref() == table.players.get(usize::from(b > a))
        });
        let what = match table.ending? {
            Ending::Played if is_plain_win => return None,
            Ending::Played => "a win without the higher score",
            ending => ending.words(),
        };
        Some(format!("round {}, table {}: {what}", table.round, table.table))
    });
    let unsaid = Vec::from_iter(games.chain(super::sheets::penalties(standings)));
    let message = format!(
        "Cryodex's format has no place for {} here, so another program may rank the players differently",
        count(unsaid.len(), "fact")
    );
    let hint = hint![
        "warlog reads them back from keys of its own; ",
        Suggestion::Export,
        " gives the whole record"
    ]
    .on_page(
        "warlog reads them back from this file; a saved copy of the campaign has the whole record",
    );
    (!unsaid.is_empty()).then(|| Error::refused(message, hint).with_details(unsaid))
}
