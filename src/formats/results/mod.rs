//! Tournament results as other programs and organizers write them. Nothing here knows the scoring.

mod cell;
mod cryodex;
mod header;
mod join;
mod report;
mod sheet;
mod workbook;

use std::{collections::BTreeMap, path::Path};

use super::{MAX_TEXT_BYTES, name_of, text_of};
use crate::{
    disk,
    error::{Error, Result},
    text::{self, Name, fold, table},
};

/// One event: the Swiss rounds in order, then the elimination rounds.
pub(crate) struct Results {
    /// Those whom the file lists apart from its games.
    pub(crate) players: Vec<Name>,
    pub(crate) rounds: Vec<(Stage, Vec<Game>)>,
}

/// What a file calls a round.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// It does not say.
    Current,
    Numbered(u32),
    /// An elimination round, whose number programs do not agree on.
    Cut(String),
}

#[derive(Clone)]
pub(crate) struct Game {
    /// Where it is in the file, such as "row 7".
    pub(crate) place: String,
    pub(crate) first: Side,
    /// `None` for a bye.
    pub(crate) second: Option<Side>,
    /// 0 or 1, if the file says so in words.
    pub(crate) winner: Option<usize>,
    /// How the file contradicts itself about this game.
    pub(crate) doubts: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Side {
    pub(crate) name: Name,
    pub(crate) score: Option<u16>,
    /// Tournament points.
    pub(crate) points: Option<u16>,
}

impl Game {
    fn new(place: String, first: Side, second: Option<Side>) -> Self {
        Self { place, first, second, winner: None, doubts: Vec::new() }
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = &Side> {
        [&self.first].into_iter().chain(&self.second)
    }

    pub(crate) fn seat_of(&self, name: &str) -> Option<usize> {
        self.sides().position(|side| fold(&side.name) == fold(name))
    }
}

/// Tells the form from the content. `event` picks one of a table's events.
pub(crate) fn read_results(path: &Path, event: Option<&str>) -> Result<Results> {
    results_in(path, &disk::read(path, MAX_TEXT_BYTES)?, event)
}

/// `path` only names the file.
pub(crate) fn results_in(path: &Path, bytes: &[u8], event: Option<&str>) -> Result<Results> {
    let at_file = |error: Error| error.at(name_of(path));
    let (mut players, mut picked) = (Vec::new(), false);
    let games = if workbook::is_one(bytes) {
        picked = true;
        workbook::read(bytes).and_then(|sheets| sheet::read(&sheets, event))
    } else {
        let text = text_of(path, bytes)?;
        // A chat puts a fence around JSON.
        let unfenced = text.trim().trim_matches('`').trim_start_matches("json").trim_start();
        if unfenced.starts_with('{') {
            cryodex::read(unfenced, &mut players)
        } else if report::is_one(&text) {
            report::read(&text)
        } else {
            picked = true;
            sheet::read(&[(String::new(), table::rows(&text))], event)
        }
    };
    let rounds = in_rounds(games.map_err(at_file)?);
    if event.is_some() && !picked {
        return Err(at_file(sheet::no_events()));
    }
    if rounds.is_empty() {
        return Err(at_file(Error::refused(
            "it holds no games",
            "check that it is the right file",
        )));
    }
    Ok(Results { players, rounds })
}

fn in_rounds(games: Vec<(Stage, Game)>) -> Vec<(Stage, Vec<Game>)> {
    let (mut rounds, mut places) = (Vec::<(Stage, Vec<Game>)>::new(), BTreeMap::new());
    for (stage, game) in games {
        let at = *places.entry(stage.clone()).or_insert_with(|| {
            rounds.push((stage, Vec::new()));
            rounds.len() - 1
        });
        rounds[at].1.push(game);
    }
    // A cut shrinks from round to round, however the file is sorted.
    rounds.sort_by_key(|(stage, games)| match stage {
        Stage::Current => (0, 0),
        Stage::Numbered(number) => (1, *number as usize),
        Stage::Cut(_) => (2, usize::MAX - games.len()),
    });
    rounds
}

/// The start of a cell or line, to show in a message.
fn excerpt(text: &str) -> String {
    format!("\"{}\"", text::plain(text.chars().take(60).collect::<String>()))
}
