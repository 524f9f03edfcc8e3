//! One row of a table of results.

use super::{
    ImportedGame, Participant, Stage,
    cell::{self, bare, is_blank, is_bye},
    excerpt,
    header::{Column, Header},
};
use crate::{
    error::{Error, Result},
    rules::competition::Ending,
    text::{self, fold, table::Row},
};

/// A row of results, with what the rows above it say.
pub(super) struct ResultRow<'a> {
    pub(super) sheet: &'a str,
    pub(super) header: &'a Header,
    pub(super) row: &'a Row,
    pub(super) heading: Option<Stage>,
}

pub(super) fn place(sheet: &str, row: &Row) -> String {
    match sheet {
        "" => format!("row {}", row.line),
        _ => format!("sheet {} row {}", excerpt(sheet), row.line),
    }
}

impl<'a> ResultRow<'a> {
    pub(super) fn place(&self) -> String {
        place(self.sheet, self.row)
    }

    pub(super) fn text(&self, field: Column, seat: usize) -> &'a str {
        self.header.column(field, seat).map_or("", |column| self.row.cell(column))
    }

    fn locate(&self, field: Column, seat: usize, error: Error) -> Error {
        match self.header.column(field, seat) {
            Some(column) => error.at(format!("{}, {}", self.place(), self.header.place(column))),
            None => error.at(self.place()),
        }
    }

    pub(super) fn refuse(&self, field: Column, seat: usize, message: &str, hint: &str) -> Error {
        self.locate(field, seat, Error::refused(message, hint))
    }

    fn read<T>(&self, field: Column, seat: usize, read: fn(&str) -> Result<T>) -> Result<T> {
        read(self.text(field, seat)).map_err(|error| self.locate(field, seat, error))
    }

    /// Whether the row is a note, a line of sums, or one that was prepared and never filled in.
    pub(super) fn is_filler(&self) -> bool {
        let is_empty = |field, seat| is_blank(self.text(field, seat));
        let is_sum = self.row.filled_cells().next().is_some_and(cell::is_summary);
        let names_and_scores = [Column::Name, Column::Score];
        (is_sum && (is_empty(Column::Name, 1) || cell::is_summary(self.text(Column::Name, 1))))
            || names_and_scores.iter().all(|&field| is_empty(field, 0) && is_empty(field, 1))
    }

    pub(super) fn stage(&self) -> Result<Option<Stage>> {
        if self.text(Column::Round, 0).is_empty() {
            return Ok(None);
        }
        let phase = bare(self.text(Column::Phase, 0));
        let is_cut = ["elim", "cut", "top", "knockout"].iter().any(|word| phase.contains(word));
        Ok(Some(match self.read(Column::Round, 0, cell::stage)? {
            Stage::Numbered(number) if is_cut => Stage::Cut(format!("{phase} {number}")),
            stage => stage,
        }))
    }

    fn side(&self, seat: usize) -> Result<Option<Participant>> {
        let number = |field| match self.text(field, seat) {
            text if is_bye(text) && self.lacks_a_name() => Ok(None),
            _ => self.read(field, seat, cell::number),
        };
        let score = number(Column::Score)?;
        let points = number(Column::Points)?;
        match self.read(Column::Name, seat, cell::name)? {
            Some(name) => Ok(Some(Participant { name, score, points })),
            None if score.unwrap_or(0) == 0 || is_bye(self.text(Column::Name, seat)) => Ok(None),
            None => Err(self.refuse(Column::Name, seat, "a score has no name", "fill it in")),
        }
    }

    fn lacks_a_name(&self) -> bool {
        (0..2).any(|seat| matches!(cell::name(self.text(Column::Name, seat)), Ok(None)))
    }

    pub(super) fn game(&self) -> Result<ImportedGame> {
        let missing = |seat, message, hint| Err(self.refuse(Column::Name, seat, message, hint));
        let (first, second) = match (self.side(0)?, self.side(1)?) {
            (Some(_), None) if self.row.filled_cells().count() < 2 => {
                return missing(1, "there is no opponent", "write BYE, or delete the row");
            }
            (Some(first), second) => (first, second),
            (None, Some(only)) if !self.header.by_player || is_bye(self.text(Column::Name, 0)) => {
                (only, None)
            }
            (None, _) => return missing(0, "the player is missing", "fill it in"),
        };
        let mut game = ImportedGame::new(self.place(), first, second);
        let Some(second) = &game.second else { return Ok(game) };
        if fold(&second.name) == fold(&game.first.name) {
            return missing(1, "both players have the same name", "tell them apart");
        }
        let scores = [game.first.score, second.score];
        if let Some(seat) = scores.iter().position(Option::is_none)
            && scores[1 - seat].is_some()
            && self.header.column(Column::Score, seat).is_some()
        {
            let hint = "fill it in, with 0 if they scored nothing";
            return Err(self.refuse(Column::Score, seat, "one score is missing", hint));
        }
        let is_tie = scores[0].is_some() && scores[0] == scores[1];
        game.winner = self.winner(&game)?.or((is_tie && self.header.by_initiative).then_some(1));
        self.read_ending(&mut game)?;
        if game.ending.is_none() && game.first.points.is_none() {
            game.doubts.extend(self.contradiction(&game));
        }
        Ok(game)
    }

    /// An ending counts only in a column for that.
    fn read_ending(&self, game: &mut ImportedGame) -> Result<()> {
        for field in [Column::Ending, Column::Outcome, Column::Winner] {
            let text = self.text(field, 0);
            // A player's name may hold such a word by chance.
            let Some(ending) = cell::ending(text).filter(|_| game.seat_of(text).is_none()) else {
                if field == Column::Ending
                    && !is_blank(text)
                    && !["played", "normal"].contains(&&*bare(text))
                {
                    let hint = "write concession, no-show, double loss or both destroyed, or leave it empty";
                    return Err(self.refuse(
                        field,
                        0,
                        &format!("{} is no ending", excerpt(text)),
                        hint,
                    ));
                }
                continue;
            };
            let loser = game.sides().position(|side| cell::names_loser(text, &side.name));
            if loser.is_some() && loser == game.winner {
                return Err(self.refuse(
                    field,
                    0,
                    "the winner is the player who gave up",
                    "correct one of the two",
                ));
            }
            game.winner = game.winner.or(loser.map(|seat| 1 - seat));
            game.ending = Some(ending);
            break;
        }
        Ok(())
    }

    /// Quotes a cell that is not read, and may mean that the game did not end as its scores say.
    fn contradiction(&self, game: &ImportedGame) -> Option<String> {
        let scores = [game.first.score, game.second.as_ref()?.score];
        let is_behind = |seat: usize| scores[seat] < scores[1 - seat];
        let mut outcomes = self.header.outcome_columns().filter(|_| game.winner.is_none());
        let outcome = outcomes.find(|&(column, seat)| {
            cell::is_win(self.row.cell(column))
                .is_some_and(|won| is_behind(if won { seat } else { 1 - seat }))
        });
        let mut notes = (0..self.row.cells.len()).filter(|&column| !self.header.is_known(column));
        let column = outcome
            .map(|(column, _)| column)
            .or_else(|| notes.find(|&column| cell::is_alarming(self.row.cell(column))))?;
        Some(format!(
            "{} says {}, but only the scores were read",
            self.header.place(column),
            excerpt(self.row.cell(column))
        ))
    }

    /// Whether the row has one player, and nothing in it says that they had a bye.
    pub(super) fn is_unmarked_bye(&self) -> bool {
        !self.header.by_player
            && self.lacks_a_name()
            && !self.row.cells.iter().any(|cell| is_bye(cell))
    }

    fn winner(&self, game: &ImportedGame) -> Result<Option<usize>> {
        let seat = |text: &str| {
            game.seat_of(text).or(match &*bare(text.trim_end_matches(".0")) {
                "player1" | "p1" | "playera" => Some(0),
                "player2" | "p2" | "playerb" => Some(1),
                "w" | "win" | "won" | "yes" | "true" if self.header.by_player => Some(0),
                "l" | "loss" | "lost" | "no" | "false" if self.header.by_player => Some(1),
                _ => None,
            })
        };
        let text = self.text(Column::Winner, 0);
        match (seat(text), text.trim_end_matches(".0"), self.header.by_player) {
            (Some(seat), ..) => Ok(Some(seat)),
            (_, "1", _) => Ok(Some(0)),
            (_, "2", false) | (_, "0", true) => Ok(Some(1)),
            _ if cell::ending(text) == Some(Ending::DoubleLoss) => Ok(None),
            _ if is_blank(text) || ["tie", "draw"].contains(&&*bare(text)) => {
                Ok(seat(self.text(Column::Outcome, 0)))
            }
            _ => {
                let names = text::list(game.sides().map(|side| &side.name), "or");
                let message = format!("{} did not play this game", excerpt(text));
                Err(self.refuse(Column::Winner, 0, &message, &format!("write {names}")))
            }
        }
    }
}
