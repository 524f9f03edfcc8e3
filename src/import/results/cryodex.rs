//! Reads the JSON that Cryodex exports.

use serde::Deserialize;
use serde_json::Value;

use super::{ImportedGame, Participant, Results, Stage, Total, cell, excerpt};
use crate::{
    error::{Error, Result},
    rules::competition::{
        PlayerStatus,
        results::{Entrant, Source},
    },
    text::{Name, fold},
};

const HINT: &str = "export the tournament from Cryodex as JSON again";

/// Reads the games, and puts all else that the file says into `results`.
pub(super) fn read(text: &str, results: &mut Results) -> Result<Vec<(Stage, ImportedGame)>> {
    let file: Value = serde_json::from_str(text)
        .map_err(|cause| Error::refused(format!("it is not valid JSON: {cause}"), HINT))?;
    let event = file.get("tournament").filter(|inner| inner.is_object()).unwrap_or(&file);
    for (number, player) in (1..).zip(event["players"].as_array().into_iter().flatten()) {
        let entrant = entrant(player).map_err(|error| error.at(format_args!("player {number}")))?;
        let Some(entrant) = entrant else { continue };
        // The limit keeps the sums that are made of a total from overflowing.
        let points = player["score"].as_i64().filter(|&points| i32::try_from(points).is_ok());
        results.totals.extend(points.map(|points| Total { name: entrant.name.clone(), points }));
        results.entrants.push(entrant);
    }
    if let Some(is_finished) = event["warlog"]["finished"].as_bool() {
        results.source = Source::Warlog { is_finished };
    }
    let mut games = Vec::new();
    for (number, round) in (1..).zip(list(event, "rounds")?) {
        let at_round = |error: Error| error.at(format_args!("round {number}"));
        let stage = stage(round, number).map_err(at_round)?;
        for (match_number, game) in (1..).zip(list(round, "matches").map_err(at_round)?) {
            let place = format!("round {number} match {match_number}");
            let game = self::game(game, place.clone()).map_err(|error| error.at(place))?;
            games.push((stage.clone(), game));
        }
    }
    Ok(games)
}

/// `disqualified`, `adjustment` and `club` are keys that only warlog writes.
fn entrant(player: &Value) -> Result<Option<Entrant>> {
    let Some(name) = field(player, "name", cell::name)? else { return Ok(None) };
    let status = match (&player["disqualified"], &player["dropped"]) {
        (Value::Bool(true), _) => PlayerStatus::Disqualified,
        (_, Value::Bool(true)) => PlayerStatus::Dropped,
        // Some programs write 0 for a player who has not dropped.
        (_, dropped) if dropped.as_u64().is_some_and(|round| round > 0) => PlayerStatus::Dropped,
        _ => PlayerStatus::Playing,
    };
    let adjustment = Option::deserialize(&player["adjustment"]).map_err(|_| {
        Error::refused(
            "the adjustment is not two whole numbers within 32,767 of 0",
            "correct it, or delete it",
        )
    })?;
    let club = player["club"]
        .as_str()
        .filter(|club| !club.trim().is_empty())
        .map(Name::typed)
        .transpose()?;
    Ok(Some(Entrant { name, status, adjustment: adjustment.unwrap_or_default(), club }))
}

fn list<'a>(object: &'a Value, key: &str) -> Result<&'a Vec<Value>> {
    object[key].as_array().ok_or_else(|| Error::refused(format!("it has no list of {key}"), HINT))
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn field<T>(object: &Value, key: &str, read: fn(&str) -> Result<T>) -> Result<T> {
    read(&text(&object[key])).map_err(|error| error.at(key))
}

fn stage(round: &Value, position: u32) -> Result<Stage> {
    let is_one_game = round["matches"].as_array().is_some_and(|games| games.len() == 1);
    match &*fold(&text(&round["round-type"])) {
        "swiss" | "" if round["round-number"].is_null() => Ok(Stage::Numbered(position)),
        "swiss" | "" => field(round, "round-number", cell::stage),
        // The number of an elimination round is that of the players who are left.
        kind if kind.contains("elimination") && round["round-number"] == 2 && is_one_game => {
            Ok(Stage::top(2))
        }
        kind if kind.contains("elimination") => Ok(Stage::Cut(position.to_string())),
        kind => Err(Error::refused(
            format!("the round-type {} is unknown", excerpt(kind)),
            "write swiss or elimination",
        )),
    }
}

fn game(game: &Value, place: String) -> Result<ImportedGame> {
    let side = |key: &str| -> Result<Option<Participant>> {
        let score = field(game, &format!("{key}points"), cell::number)?;
        Ok(field(game, key, cell::name)?.map(|name| Participant { name, score, points: None }))
    };
    let is_bye = cell::is_bye(&text(&game["result"]));
    let refuse = |message| Err(Error::refused(message, HINT));
    match (side("player1")?, side("player2")?) {
        (None, None) => refuse("it has no players"),
        (Some(_), Some(_)) if is_bye => refuse("it is a bye, but has two players"),
        (Some(one), Some(two)) if fold(&one.name) == fold(&two.name) => {
            refuse("both players have the same name")
        }
        (Some(one), Some(two)) if one.score.is_some() != two.score.is_some() => {
            refuse("one score is missing")
        }
        (Some(one), Some(two)) => {
            let mut read = ImportedGame::new(place, one, Some(two));
            read.winner = game["winner"].as_str().and_then(|name| read.seat_of(name));
            read.ending = game["ending"].as_str().and_then(cell::ending);
            Ok(read)
        }
        (Some(only), None) | (None, Some(only)) => Ok(ImportedGame::new(place, only, None)),
    }
}
