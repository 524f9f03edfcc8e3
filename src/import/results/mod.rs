//! Tournament results as other programs and organizers write them. Nothing here knows the scoring.

mod cell;
mod cryodex;
mod cryodex_report;
mod header;
mod join;
mod report;
mod row;
mod sheet;
mod strays;

use std::collections::BTreeMap;

use super::{
    TextFile, excerpt,
    workbook::{self, Sheet},
};
use crate::{
    error::{Error, Result},
    rules::competition::results::{ImportedGame, Participant, Results, Stage, Total},
    text::table,
};

/// The largest file of results. It is a spreadsheet's limit, and a text has a lower one.
pub(crate) const MAX_FILE_BYTES: u64 = 32 << 20;

/// Reads a file of results in any known form, and warns of what may have been misread. `event`
/// picks one of a table's events.
pub(crate) fn read_results(
    name: &str,
    bytes: &[u8],
    event: Option<&str>,
) -> Result<(Results, Vec<Error>)> {
    let mut warnings = Vec::new();
    let at_file = |error: Error| error.at(name);
    let mut results = Results::default();
    let mut is_table = false;
    let games = if workbook::is_one(bytes) {
        is_table = true;
        let sheets = workbook::read(bytes).map_err(at_file)?;
        warnings = workbook::unseen_marks(name, bytes);
        sheet::read(&sheets, event)
    } else {
        let file = TextFile::read(name, bytes)?;
        let text = file.text;
        warnings.extend(file.warning);
        // A chat puts a fence around JSON.
        let unfenced = text.trim().trim_matches('`').trim_start_matches("json").trim_start();
        if unfenced.starts_with('{') {
            cryodex::read(unfenced, &mut results)
        } else if cryodex_report::is_one(&text) {
            cryodex_report::read(&text, &mut results.totals)
        } else if report::is_one(&text) {
            report::read(&text)
        } else {
            is_table = true;
            table::rows(&text)
                .and_then(|rows| sheet::read(&[Sheet { rows, ..Sheet::default() }], event))
        }
    };
    let rounds = in_rounds(games.map_err(at_file)?);
    if event.is_some() && !is_table {
        return Err(at_file(sheet::no_events()));
    }
    if rounds.is_empty() {
        let hint = "check that it is the right file";
        return Err(at_file(Error::refused("it holds no games", hint)));
    }
    warnings.extend(strays::misspelled_names(&rounds).map(at_file));
    Ok((Results { rounds, ..results }, warnings))
}

/// Groups games into rounds, in the order in which those were played.
fn in_rounds(games: Vec<(Stage, ImportedGame)>) -> Vec<(Stage, Vec<ImportedGame>)> {
    let mut rounds: Vec<(Stage, Vec<ImportedGame>)> = Vec::new();
    let mut indexes = BTreeMap::new();
    for (stage, game) in games {
        let index = *indexes.entry(stage.clone()).or_insert_with(|| {
            rounds.push((stage, Vec::new()));
            rounds.len() - 1
        });
        rounds[index].1.push(game);
    }
    // A cut shrinks from round to round, however the file is sorted.
    rounds.sort_by_key(|(stage, games)| match stage {
        Stage::Current => (0, 0),
        Stage::Numbered(number) => (1, *number as usize),
        Stage::Cut(_) => (2, usize::MAX - games.len()),
    });
    rounds
}
