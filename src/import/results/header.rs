//! Which column of a table holds what.

use super::{cell::bare, excerpt};
use crate::{
    error::{Error, Result},
    import::workbook::column_letters,
    text::table::Row,
};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Event,
    Round,
    /// Swiss or elimination.
    Phase,
    Winner,
    /// Won or lost, or the winner's name. It may also be something else, such as "7-4".
    Outcome,
    /// A concession, a no-show or the like.
    Ending,
    Name,
    Score,
    /// Tournament points.
    Points,
    /// "Points", which are the score unless another column is.
    ScoreOrPoints,
}

/// A row of column titles, and what each means.
pub(super) struct Header {
    titles: Vec<String>,
    /// What each known column holds, for which of the two seats, and its index.
    columns: Vec<(Column, usize, usize)>,
    /// The second name is an "opponent", who may have a row of their own.
    pub(super) by_player: bool,
    /// The titles say who was second player, and so who wins a tie.
    pub(super) by_initiative: bool,
    /// No title says for certain that the scores are not tournament points.
    pub(super) vague_scores: bool,
}

/// The words in a title that stand for the first player, and for the second.
const SEATS: [&[&str]; 2] = [
    &["firstplayer", "1stplayer", "playerone", "player1", "playera", "p1", "1", "a"],
    &[
        "secondplayer",
        "2ndplayer",
        "playertwo",
        "player2",
        "playerb",
        "opponents",
        "opponent",
        "opp",
        "p2",
        "2",
        "b",
    ],
];

fn field(word: &str) -> Option<Column> {
    Some(match word {
        "eventid" | "event" | "eventname" | "tournamentid" | "tournament" => Column::Event,
        "round" | "rounds" | "rnd" | "rd" | "roundnumber" | "roundno" | "roundnum" => Column::Round,
        "roundtype" | "phase" | "stage" => Column::Phase,
        "winner" | "whowon" | "wonby" | "victor" | "winnername" => Column::Winner,
        "result" | "outcome" | "wl" | "winloss" | "won" | "win" => Column::Outcome,
        "ending" | "howitended" => Column::Ending,
        "player" | "players" | "name" | "playername" => Column::Name,
        "score" | "scores" | "playerscore" | "gamescore" | "gamepoints" | "victorypoints"
        | "vp" | "vps" | "pointsscored" | "pointsdestroyed" | "destroyed" => Column::Score,
        "tournamentpoints" | "tournamentpts" | "tourneypoints" | "tourneypts" | "tp" | "tps"
        | "eventpoints" | "matchpoints" => Column::Points,
        "points" | "pts" | "playerpoints" => Column::ScoreOrPoints,
        _ => return None,
    })
}

/// What a title means, and the seat if it names one.
fn meaning(title: &str) -> Option<(Column, Option<usize>)> {
    let word = bare(title);
    if ["vs", "versus", "against"].contains(&&*word) {
        // Between two names, such a column holds only the word itself.
        return Some((Column::Name, None));
    }
    let seated = SEATS.iter().enumerate().find_map(|(seat, marks)| {
        let found = marks.iter().find_map(|mark| {
            match word.strip_prefix(mark).or_else(|| word.strip_suffix(mark))? {
                "" => (mark.len() > 1).then_some(Column::Name),
                rest => field(rest).filter(|field| field.is_seated()),
            }
        });
        Some((found?, Some(seat)))
    });
    let plain = |word: &str| Some((field(word)?, None));
    // A unit or a remark may follow: "Score (max 400)".
    plain(&word).or(seated).or_else(|| meaning(title.split_once(['(', '['])?.0))
}

impl Column {
    fn is_seated(self) -> bool {
        matches!(self, Self::Name | Self::Score | Self::Points | Self::ScoreOrPoints)
    }
}

impl Header {
    /// Reads a row as a header. Gives `None` unless it has titles for two names and a score.
    pub(super) fn read(row: &Row) -> Option<Result<Self>> {
        let mut found: Vec<_> = (0..)
            .zip(&row.cells)
            .filter_map(|(index, title)| Some((index, meaning(title)?)))
            .collect();
        let names = found.iter().filter(|(_, (field, _))| *field == Column::Name).count();
        if names > 2 {
            found.retain(|&(index, _)| !["vs", "versus"].contains(&&*bare(row.cell(index))));
        }
        let has = |wanted| found.iter().any(|(_, (field, _))| *field == wanted);
        if names < 2 || !(has(Column::Score) || has(Column::ScoreOrPoints)) {
            return None;
        }
        let has_score = has(Column::Score);
        let has_points = has(Column::Points);
        let says = |words: &[&str]| {
            let mut names = found.iter().filter(|(_, (field, _))| *field == Column::Name);
            names
                .any(|&(index, _)| words.iter().any(|word| bare(row.cell(index)).starts_with(word)))
        };
        let mut header = Self {
            titles: row.cells.clone(),
            columns: Vec::new(),
            by_player: says(&["opp", "vs", "versus", "against"]),
            by_initiative: says(&["secondplayer", "2ndplayer"]),
            vague_scores: !has_score && !has_points,
        };
        // Titles that name their seat choose first; of two alike, the left is the first player's.
        found.sort_by_key(|(_, (_, seat))| seat.is_none());
        for (index, (field, seat)) in found {
            let field = match field {
                Column::ScoreOrPoints if has_score && has_points => continue,
                Column::ScoreOrPoints if has_score => Column::Points,
                Column::ScoreOrPoints => Column::Score,
                field => field,
            };
            let next = usize::from(field.is_seated() && header.column(field, 0).is_some());
            let seat = seat.unwrap_or(next);
            match header.column(field, seat) {
                None => header.columns.push((field, seat, index)),
                Some(_) if matches!(field, Column::Outcome | Column::Phase) => {}
                Some(_) if field == Column::Event => header.prefer_id(index),
                Some(other) => return Some(Err(header.duplicate_error(other, index))),
            }
        }
        Some(header.check().map(|()| header))
    }

    fn prefer_id(&mut self, index: usize) {
        if bare(&self.titles[index]).ends_with("id") {
            self.columns.insert(0, (Column::Event, 0, index));
        }
    }

    fn duplicate_error(&self, one: usize, other: usize) -> Error {
        Error::refused(
            format!("{} and {} seem to hold the same thing", self.place(one), self.place(other)),
            "rename or delete one of them",
        )
    }

    fn check(&self) -> Result<()> {
        let seats = if self.by_player { 1 } else { 2 };
        if (0..seats).all(|seat| self.column(Column::Score, seat).is_some()) {
            return Ok(());
        }
        Err(Error::refused(
            "the header lacks a column for one player's score",
            "title the scores Score 1 and Score 2",
        ))
    }

    pub(super) fn column(&self, field: Column, seat: usize) -> Option<usize> {
        self.columns.iter().find(|found| (found.0, found.1) == (field, seat)).map(|found| found.2)
    }

    /// Names a column as a spreadsheet shows it: `column C ("Score 1")`.
    pub(super) fn place(&self, column: usize) -> String {
        format!(
            "column {} ({})",
            column_letters(column),
            excerpt(self.titles.get(column).map_or("", String::as_str))
        )
    }

    /// The columns that say who won or lost, each with the seat that it speaks of. Of several that name
    /// no seat, the left is the first player's.
    pub(super) fn outcome_columns(&self) -> impl Iterator<Item = (usize, usize)> {
        let named_seat = |word: &str| {
            let is_outcome = |rest: Option<&str>| rest.and_then(field) == Some(Column::Outcome);
            let has_mark = |marks: &&[&str]| {
                marks.iter().any(|mark| {
                    is_outcome(word.strip_prefix(mark)) || is_outcome(word.strip_suffix(mark))
                })
            };
            SEATS.iter().position(has_mark).map(Some).or(is_outcome(Some(word)).then_some(None))
        };
        let columns = self
            .titles
            .iter()
            .enumerate()
            .filter_map(move |(index, title)| Some((index, named_seat(&bare(title))?)));
        columns
            .enumerate()
            .map(|(position, (index, seat))| (index, seat.unwrap_or(position.min(1))))
    }

    /// Whether the column with this index holds something that is read.
    pub(super) fn is_known(&self, column: usize) -> bool {
        self.columns.iter().any(|found| found.2 == column)
    }
}
