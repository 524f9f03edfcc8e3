//! Tables, with a row for each game or for each player and round.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    ImportedGame, Stage, cell, excerpt,
    header::{Column, Header},
    join,
    row::{ResultRow, place},
    strays,
};
use crate::{
    error::{Ambiguity, Answer, Error, Field, Result, hint},
    import::workbook::Sheet,
    text::{self, table::Row},
};

/// Reads the games of every sheet that has a header.
pub(super) fn read(sheets: &[Sheet], event: Option<&str>) -> Result<Vec<(Stage, ImportedGame)>> {
    let mut headers = Vec::new();
    for Sheet { name: sheet, rows, is_hidden } in sheets {
        if let Some(row) = rows.iter().find(|row| row.cells.iter().any(|cell| holds_rows(cell))) {
            let hint = "delete the stray quote, or give each game a row of its own";
            let error = Error::refused("one of its cells runs on over what look like games", hint);
            return Err(error.at(place(sheet, row)));
        }
        let read = |row| Header::read(row).transpose().map_err(|error| error.at(place(sheet, row)));
        let found = rows.iter().map(read).collect::<Result<Vec<_>>>()?;
        if *is_hidden && !result_rows(sheet, rows, &found).is_empty() {
            let message = format!("sheet {} is hidden, and holds games", excerpt(sheet));
            return Err(Error::refused(message, "unhide it if they count, or else delete it"));
        }
        headers.push(found);
    }
    if headers.iter().flatten().all(Option::is_none) {
        return Err(Error::refused(
            "no row is the header of a table of results, and it is not from Cryodex or T4",
            "title the columns Round, Player 1, Score 1, Player 2, Score 2; or round, player, points, tournament_points, opponent",
        ));
    }
    let result_rows = sheets.iter().zip(&headers);
    let result_rows = result_rows
        .flat_map(|(sheet, headers)| self::result_rows(&sheet.name, &sheet.rows, headers));
    let result_rows = of_event(result_rows.collect(), event)?;
    let stages = stages(&result_rows)?;
    strays::check_unmarked_byes(&result_rows, &stages)?;
    let mut games = Vec::new();
    let mut player_rows: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (result_row, stage) in result_rows.iter().zip(stages) {
        if result_row.header.by_player {
            player_rows.entry(stage).or_default().push(result_row.game()?);
        } else {
            games.push((stage, result_row.game()?));
        }
    }
    let has_both_scores =
        result_rows.iter().all(|result_row| result_row.header.column(Column::Score, 1).is_some());
    for (stage, player_rows) in player_rows {
        let joined = join::games(&player_rows, has_both_scores);
        games.extend(joined.into_iter().map(|game| (stage.clone(), game)));
    }
    check_are_scores(&result_rows, &games)?;
    strays::check_games(&games)?;
    for (sheet, headers) in sheets.iter().zip(&headers) {
        let first_header = headers.iter().position(Option::is_some).unwrap_or(headers.len());
        strays::check_unread_rows(&sheet.name, &sheet.rows[..first_header], &games)?;
    }
    Ok(games)
}

fn result_rows<'a>(
    sheet: &'a str,
    rows: &'a [Row],
    headers: &'a [Option<Header>],
) -> Vec<ResultRow<'a>> {
    let mut result_rows = Vec::new();
    let mut header = None;
    let mut heading = cell::heading(sheet);
    for (row, titles) in rows.iter().zip(headers) {
        let filled = Vec::from_iter(row.filled_cells());
        if titles.is_some() {
            header = titles.as_ref();
        } else if let [only] = filled[..]
            && let Some(stage) = cell::heading(only)
        {
            heading = Some(stage);
        } else if let Some(header) = header {
            let result_row = ResultRow { sheet, header, row, heading: heading.clone() };
            result_rows.extend(Some(result_row).filter(|result_row| !result_row.is_filler()));
        }
    }
    result_rows
}

pub(super) fn no_events() -> Error {
    Error::refused(
        "it has no event_id column",
        hint!["leave out ", Field::IMPORTED_EVENT].on_page("choose no tournament from the file"),
    )
}

fn of_event<'a>(
    mut result_rows: Vec<ResultRow<'a>>,
    wanted: Option<&str>,
) -> Result<Vec<ResultRow<'a>>> {
    let id = |text: &str| text.trim().trim_end_matches(".0").to_lowercase();
    let events: BTreeMap<String, &str> = result_rows
        .iter()
        .map(|result_row| result_row.text(Column::Event, 0))
        .map(|event| (id(event), event))
        .collect();
    let named: Vec<&str> = events.values().copied().filter(|event| !event.is_empty()).collect();
    let hint = hint!["pick one with ", Field::IMPORTED_EVENT, ": ", text::list(&named, "or")]
        .on_page(hint!["choose ", text::list(&named, "or")]);
    match wanted {
        Some(_) if named.is_empty() => return Err(no_events()),
        Some(wanted) if !events.contains_key(&id(wanted)) => {
            return Err(Error::refused(format!("it has no event {}", excerpt(wanted)), hint));
        }
        _ if named.len() < 2 => return Ok(result_rows),
        None => {
            let answers = named.iter().map(|&id| Answer { value: id.into(), label: id.into() });
            let which = Ambiguity {
                field: Field::IMPORTED_EVENT,
                question: "Which tournament is this?".into(),
                answers: answers.collect(),
            };
            let error = Error::refused(format!("it holds {} events", named.len()), hint)
                .message_on_page(format!("it holds {} tournaments", named.len()));
            return Err(error.with_ambiguities([which]));
        }
        Some(_) => {}
    }
    if let Some(result_row) =
        result_rows.iter().find(|result_row| result_row.text(Column::Event, 0).is_empty())
    {
        return Err(result_row.refuse(Column::Event, 0, "the event is missing", "fill it in"));
    }
    result_rows.retain(|result_row| Some(id(result_row.text(Column::Event, 0))) == wanted.map(id));
    Ok(result_rows)
}

/// The round of each row.
fn stages(result_rows: &[ResultRow]) -> Result<Vec<Stage>> {
    let written: Vec<_> = result_rows.iter().map(ResultRow::stage).collect::<Result<_>>()?;
    // Merged cells name each round once, on its first row.
    let mut seen = BTreeSet::new();
    let are_merged = written.iter().flatten().all(|stage| seen.insert(stage));
    let mut stages: Vec<Stage> = Vec::new();
    let mut sheets = BTreeMap::new();
    for (result_row, written) in result_rows.iter().zip(&written) {
        let has_column = result_row.header.column(Column::Round, 0).is_some();
        let above = stages.last().filter(|_| has_column && are_merged && !seen.is_empty());
        let stage = match written.as_ref().or(above).or(result_row.heading.as_ref()) {
            Some(stage) if written.is_some() || are_merged || !has_column => stage.clone(),
            None if !has_column => Stage::Current,
            _ => {
                return Err(result_row.refuse(
                    Column::Round,
                    0,
                    "the round is missing",
                    "fill it in, or delete the row if it is no game",
                ));
            }
        };
        let sheet = *sheets.entry(stage.clone()).or_insert(result_row.sheet);
        if sheet != result_row.sheet {
            let message = format!("sheet {} seems to hold the same round", excerpt(sheet));
            let hint = "give each sheet its own round, in a Round column; or delete the copy, or save the one that you mean as CSV";
            return Err(Error::refused(message, hint).at(result_row.place()));
        }
        stages.push(stage);
    }
    match stages.iter().position(|stage| *stage == Stage::Current) {
        Some(index) if sheets.len() > 1 => {
            let error = Error::refused("only other rows name their round", "add a Round column");
            Err(error.at(result_rows[index].place()))
        }
        _ => Ok(stages),
    }
}

/// Refuses scores that look like tournament points, which would make every game a narrow win.
fn check_are_scores(result_rows: &[ResultRow], games: &[(Stage, ImportedGame)]) -> Result<()> {
    let pairs =
        games.iter().filter_map(|(_, game)| game.first.score.zip(game.second.as_ref()?.score));
    let shares_eleven = pairs.into_iter().any(|(a, b)| u32::from(a) + u32::from(b) == 11);
    let scores =
        games.iter().filter(|(_, game)| game.second.is_some()).flat_map(|(_, game)| game.sides());
    match (result_rows.first(), scores.filter_map(|side| side.score).max()) {
        (Some(result_row), Some(6..=10)) if result_row.header.vague_scores || shares_eleven => {
            Err(result_row.refuse(
                Column::Score,
                0,
                "no value is above 10, so these look like tournament points, not scores",
                "add each game's fleet points in columns titled Score, and title these TP",
            ))
        }
        _ => Ok(()),
    }
}

/// Whether a cell's later lines look like games. Two stray quotes make one cell of all between them.
fn holds_rows(text: &str) -> bool {
    let is_game = |line: &str| {
        let cells = Vec::from_iter(line.split([',', ';', '|', '\t']));
        cells.len() >= 4
            && cells.iter().filter(|cell| cell.trim().parse::<u16>().is_ok()).count() >= 2
    };
    text.lines().skip(1).any(is_game)
}
