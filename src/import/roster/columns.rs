//! Which column of a sign-up sheet holds what.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    error::{Ambiguity, Answer, Error, Field, Result, hint},
    import::{excerpt, start_of, workbook::column_letters},
    text::{self, fold, table::Row},
};

/// Headings are looked for in this many rows, as a title may stand above them.
const MAX_HEADER_ROWS: usize = 10;
/// A sheet's further columns are not read.
const MAX_COLUMNS: usize = 200;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Column {
    Name,
    FirstName,
    LastName,
    Club,
    Fleet,
    Key,
    Judge,
}

/// Each column with the word that chooses it, and its usual headings without spaces.
const COLUMNS: [(Column, &str, &[&str]); 7] = [
    (
        Column::Name,
        "name",
        &[
            "name",
            "names",
            "player",
            "players",
            "playername",
            "playersname",
            "fullname",
            "realname",
            "person",
            "participant",
            "attendee",
            "entrant",
            "competitor",
            "firstandlastname",
            "firstlastname",
        ],
    ),
    (
        Column::FirstName,
        "first-name",
        &["firstname", "givenname", "forename", "first", "namefirst"],
    ),
    (Column::LastName, "last-name", &["lastname", "familyname", "surname", "last", "namelast"]),
    (
        Column::Club,
        "club",
        &[
            "club",
            "clubname",
            "team",
            "teamname",
            "homeclub",
            "gamingclub",
            "gaminggroup",
            "homestore",
            "localstore",
            "clubteam",
            "cluborteam",
        ],
    ),
    (Column::Fleet, "fleet", &["fleet", "list", "fleetlist", "fleetfile", "listfile"]),
    (Column::Key, "key", &["key", "device", "devicekey", "publickey"]),
    (Column::Judge, "judge", &["judge", "isjudge", "role"]),
];
/// The words with which a form asks for something, as in "Please enter your name".
const ASKING: [&str; 7] = ["what", "whats", "is", "please", "enter", "your", "the"];
/// A heading with "name" and one of these is about another name than the player's.
const OTHER_NAMES: [&str; 14] = [
    "club",
    "team",
    "fleet",
    "list",
    "store",
    "event",
    "tournament",
    "discord",
    "user",
    "ticket",
    "commander",
    "contact",
    "buyer",
    "file",
];

impl Column {
    pub(crate) fn word(self) -> &'static str {
        COLUMNS[self as usize].1
    }
}

/// A column that the organizer names for one purpose.
#[derive(Clone)]
pub(crate) struct ColumnChoice {
    column: Column,
    /// A heading, a column's letter, or "none".
    typed: String,
}

impl ColumnChoice {
    /// Reads `WHAT=COLUMN`, such as `name=Your tag` or `club=D`.
    pub(crate) fn read(typed: &str) -> Result<Self> {
        let words = COLUMNS.map(|(_, word, _)| word);
        let (word, typed) = typed.split_once('=').ok_or_else(|| {
            let hint =
                format!("write WHAT=COLUMN, such as name=B; WHAT is {}", text::list(words, "or"));
            Error::usage(format!("{} does not say what the column holds", excerpt(typed)), hint)
        })?;
        Ok(Self {
            column: COLUMNS[text::pick("kind of column", word, words)?].0,
            typed: typed.trim().into(),
        })
    }

    fn by_heading(&self, row: &Row) -> Option<usize> {
        row.cells
            .iter()
            .position(|heading| !heading.is_empty() && fold(heading) == fold(&self.typed))
    }

    /// The index of the column, or `None` if the choice is to read none.
    fn find(&self, row: &Row) -> Result<Option<usize>> {
        let by_letter = || {
            (0..row.cells.len().min(MAX_COLUMNS))
                .find(|&index| column_letters(index).eq_ignore_ascii_case(&self.typed))
        };
        match self.by_heading(row).or_else(by_letter) {
            None if fold(&self.typed) != "none" => {
                let headings = row.filled_cells().map(excerpt);
                let hint = format!(
                    "give a column's letter, none, or a heading: {}",
                    text::list(headings, "or")
                );
                Err(Error::refused(format!("it has no column {}", excerpt(&self.typed)), hint))
            }
            index => Ok(index),
        }
    }
}

/// How one column of a sheet is understood.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct ColumnUse {
    pub(crate) letter: String,
    pub(crate) heading: String,
    /// Null if it is not read.
    pub(crate) holds: Option<Column>,
}

impl ColumnUse {
    /// The words for each thing that a column can hold.
    pub(crate) fn purposes() -> impl Iterator<Item = &'static str> {
        COLUMNS.into_iter().map(|(_, word, _)| word)
    }

    pub(crate) fn meaning(&self) -> String {
        self.holds.map_or("not read".into(), |column| column.word().replace('-', " "))
    }
}

/// A table's row of headings, and the columns that it names.
pub(super) struct Header<'a> {
    /// Its index among the rows.
    pub(super) index: usize,
    pub(super) row: &'a Row,
    /// The index of each of [`COLUMNS`].
    columns: [Option<usize>; COLUMNS.len()],
}

/// A heading's words, without a remark in brackets and the words that only ask.
fn words(heading: &str) -> Vec<String> {
    // In "Name (First)" the brackets hold a part of the heading.
    let has_name_part = ["(first)", "(last)"].iter().any(|part| fold(heading).ends_with(part));
    let heading = heading
        .split(|c| !has_name_part && "([\n".contains(c))
        .next()
        .unwrap_or_default()
        .replace(['\'', '’'], "");
    let words = heading.split(|c: char| !c.is_alphanumeric()).map(fold);
    words.filter(|word| !word.is_empty() && !ASKING.contains(&&**word)).collect()
}

/// The indexes of the cells whose [`words`] pass a test.
fn headings_where(row: &Row, fits: impl Fn(&[String]) -> bool) -> Vec<usize> {
    (0..row.cells.len().min(MAX_COLUMNS)).filter(|&index| fits(&words(row.cell(index)))).collect()
}

/// The indexes of the cells that are usual headings for `column`.
fn usual(row: &Row, column: Column) -> Vec<usize> {
    headings_where(row, |words| COLUMNS[column as usize].2.contains(&&*words.concat()))
}

/// The indexes of the cells that have `word` among their words, and none of `others`.
fn mentioning(row: &Row, word: &str, others: &[&str]) -> Vec<usize> {
    headings_where(row, |words| {
        words.iter().any(|one| one == word) && !words.iter().any(|one| others.contains(&&**one))
    })
}

/// Whether a cell holds a fleet list itself, and not the name of its file.
pub(super) fn is_pasted_list(cell: &str) -> bool {
    cell.contains(['\n', '\r']) || cell.contains(" | ")
}

/// The refusal of a table in which any of `candidates` could hold the names.
pub(super) fn which_has_the_names(
    rows: &[Row],
    header: usize,
    candidates: impl IntoIterator<Item = usize>,
) -> Error {
    let answer = |index: usize| {
        let cells = rows.iter().skip(header).take(3).map(|row| excerpt(row.cell(index)));
        Answer {
            value: format!("name={}", column_letters(index)),
            label: format!(
                "Column {}: {}",
                column_letters(index),
                Vec::from_iter(cells).join(", ")
            ),
        }
    };
    let answers = Vec::from_iter(candidates.into_iter().take(MAX_COLUMNS).map(answer));
    let example = answers.first().map(|answer| answer.value.clone()).unwrap_or_default();
    let hint = hint![
        "title that column Name, or choose it as in ",
        Field::COLUMN,
        " ",
        example,
        "; the first row must hold headings"
    ]
    .on_page("choose the column");
    let details = Vec::from_iter(answers.iter().map(|answer| answer.label.clone()));
    let question = Ambiguity {
        field: Field::COLUMN,
        question: "Which column has the players' names? Its first row is taken for a heading."
            .into(),
        answers,
    };
    Error::refused("it is not clear which column has the players' names", hint)
        .with_details(details)
        .with_ambiguities([question])
}

impl<'a> Header<'a> {
    /// Gives `None` for a list with no headings. A title can look like a heading, so of the rows that
    /// could be the headings this takes the last of the fullest.
    pub(super) fn find(rows: &'a [Row], choices: &[ColumnChoice]) -> Result<Option<Self>> {
        let top = || rows.iter().take(MAX_HEADER_ROWS).enumerate();
        let filled = |row: &Row| row.filled_cells().count();
        let has_usual_name = |row: &Row| {
            [Column::Name, Column::FirstName].iter().any(|&column| !usual(row, column).is_empty())
        };
        let is_chosen = |row: &Row| choices.iter().any(|choice| choice.by_heading(row).is_some());
        let certain = top()
            .filter(|(_, row)| has_usual_name(row) || is_chosen(row))
            .max_by_key(|(_, row)| filled(row));
        let first_of_fullest = top().rev().max_by_key(|(_, row)| filled(row));
        let likely = first_of_fullest.filter(|(_, row)| {
            let has_heading =
                !mentioning(row, "name", &[]).is_empty() || !usual(row, Column::Club).is_empty();
            !choices.is_empty() || (filled(row) > 1 && has_heading)
        });
        let Some((index, row)) = certain.or(likely) else { return Ok(None) };
        let mut header = Self {
            index,
            row,
            columns: COLUMNS.map(|(column, ..)| usual(row, column).first().copied()),
        };
        header.guess_others(&rows[index + 1..]);
        for choice in choices {
            header.choose(choice.column, choice.find(row)?);
        }
        if header.index_of(Column::Name).or(header.index_of(Column::FirstName)).is_none() {
            match &mentioning(row, "name", &OTHER_NAMES)[..] {
                &[only] if !header.columns.contains(&Some(only)) => {
                    header.choose(Column::Name, Some(only))
                }
                [] | [_] => return Err(which_has_the_names(rows, index, 0..row.cells.len())),
                several => return Err(which_has_the_names(rows, index, several.to_vec())),
            }
        }
        Ok(Some(header))
    }

    /// Finds the club by a word of its heading, and the fleet by what its cells hold.
    fn guess_others(&mut self, below: &[Row]) {
        let is_free = |index: &usize| !self.columns.contains(&Some(*index));
        // "Are you a club member?" is answered with yes or no.
        let is_yes_or_no = |index: usize| {
            below.iter().any(|row| ["yes", "true"].contains(&&*fold(row.cell(index))))
        };
        let club = mentioning(self.row, "club", &[])
            .into_iter()
            .filter(is_free)
            .find(|&index| !is_yes_or_no(index));
        let has_costs = |cell: &str| {
            is_pasted_list(cell)
                && cell
                    .split('(')
                    .skip(1)
                    .filter(|rest| rest.trim_start().starts_with(char::is_numeric))
                    .count()
                    >= 3
        };
        let fleet = (0..self.row.cells.len().min(MAX_COLUMNS))
            .find(|&index| below.iter().any(|row| has_costs(row.cell(index))));
        self.columns[Column::Club as usize] = self.index_of(Column::Club).or(club);
        self.columns[Column::Fleet as usize] = fleet.or(self.index_of(Column::Fleet));
    }

    /// A column holds one thing. A chosen name is whole, unless its parts are chosen afterwards.
    fn choose(&mut self, column: Column, index: Option<usize>) {
        for (other, ..) in COLUMNS {
            let is_part = column == Column::Name
                && index.is_some()
                && [Column::FirstName, Column::LastName].contains(&other);
            if self.index_of(other) == index || is_part {
                self.columns[other as usize] = None;
            }
        }
        self.columns[column as usize] = index;
    }

    pub(super) fn is_one_column(&self) -> bool {
        self.row.filled_cells().count() == 1
    }

    fn index_of(&self, column: Column) -> Option<usize> {
        self.columns[column as usize]
    }

    pub(super) fn uses(&self) -> Vec<ColumnUse> {
        let holds = |index| {
            COLUMNS
                .into_iter()
                .map(|(column, ..)| column)
                .find(|&column| self.index_of(column) == Some(index))
        };
        let columns = (0..MAX_COLUMNS)
            .zip(&self.row.cells)
            .filter(|&(index, heading)| !heading.is_empty() || holds(index).is_some());
        columns
            .map(|(index, heading)| ColumnUse {
                letter: column_letters(index),
                heading: start_of(heading),
                holds: holds(index),
            })
            .collect()
    }

    /// The name in `row`, which may stand in two columns. Beside a surname, "Name" is the first name.
    pub(super) fn name(&self, row: &Row) -> String {
        let [name, first, last] = [Column::Name, Column::FirstName, Column::LastName]
            .map(|column| self.cell(row, column));
        match (name, first) {
            ("", _) => format!("{first} {last}").trim().into(),
            (_, "") if !fold(name).ends_with(&fold(last)) => format!("{name} {last}"),
            _ => name.into(),
        }
    }

    /// The cell of `row` in that column. It is empty if there is no such column.
    pub(super) fn cell<'r>(&self, row: &'r Row, column: Column) -> &'r str {
        self.index_of(column).map_or("", |index| row.cell(index))
    }
}
