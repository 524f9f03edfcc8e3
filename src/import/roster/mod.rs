//! A list of people: a name a line, a numbered list, or a sign-up form's sheet.

mod columns;
mod numbering;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use columns::{Column, Header};
pub(crate) use columns::{ColumnChoice, ColumnUse};

use super::{TextFile, excerpt, workbook};
use crate::{
    error::{Error, Result, Suggestion, hint},
    event::DeviceKey,
    text::{
        Name, fold, is_same_name,
        table::{self, Row},
    },
};

/// A person to add, or a device or a judge's powers to give to a known one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Enrolment {
    pub(crate) name: Name,
    pub(crate) device: Option<DeviceKey>,
    pub(crate) judge: bool,
}

impl Enrolment {
    /// Reads a device's public key from its 64 digits.
    pub(crate) fn read_key(typed: &str) -> Result<DeviceKey> {
        DeviceKey::from_hex(typed).ok_or_else(|| {
            let typed: String = typed.chars().take(80).collect();
            Error::refused(
                format!("\"{typed}\" is not a device's key"),
                hint!["run ", Suggestion::ShowKey, " on that device, and copy all 64 digits"]
                    .on_page("leave the key out, and send that player an invitation"),
            )
        })
    }
}

/// What a list of people holds.
#[derive(Default)]
pub(crate) struct SignUps {
    /// How messages name the list.
    pub(crate) name: String,
    pub(crate) rows: Vec<RosterRow>,
    /// What is wrong with each of the other rows.
    pub(crate) faults: Vec<Error>,
    /// How each column is understood. It is empty for a list that has no headings.
    pub(crate) columns: Vec<ColumnUse>,
    /// What was left out, or guessed.
    pub(crate) warnings: Vec<Error>,
}

/// A row of the list.
pub(crate) struct RosterRow {
    pub(crate) line: usize,
    pub(crate) person: Enrolment,
    pub(crate) club: Option<Name>,
    pub(crate) fleet: Option<FleetCell>,
}

/// What a row gives for a fleet.
pub(crate) enum FleetCell {
    List(String),
    FileName(String),
}

/// How a list is read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reading<'a> {
    /// The columns that the organizer has chosen.
    pub(crate) choices: &'a [ColumnChoice],
    /// Whether the names are shown before they are added. Without headings, a comma is then taken for
    /// a part of a name, unless its line has a key or the word "judge".
    pub(crate) is_previewed: bool,
}

impl SignUps {
    /// Reads a text or a spreadsheet, which messages call `name`.
    pub(crate) fn read(name: &str, bytes: &[u8], reading: Reading) -> Result<Self> {
        let mut list = Self { name: name.into(), ..Self::default() };
        let mut rows = if workbook::is_one(bytes) {
            list.rows_of_workbook(bytes)
        } else {
            list.rows_of_text(bytes, reading)
        }?;
        match Header::find(&rows, reading.choices).map_err(|error| error.at(name))? {
            Some(header) => {
                list.columns = header.uses();
                let below =
                    rows.iter().skip(header.index + 1).filter(|row| row.cells != header.row.cells);
                below.for_each(|row| list.add(row.line, read_under(&header, row)));
            }
            None => {
                let unnumbered = numbering::strip(&mut rows);
                list.warnings.extend(unnumbered.iter().map(|row| {
                    let message = format!(
                        "{} is left out, as it has no number",
                        excerpt(&row.cells.join(", "))
                    );
                    Error::refused(message, "if that is a player, add them too")
                        .at(format_args!("{name} line {}", row.line))
                }));
                rows.iter().for_each(|row| {
                    list.add(
                        row.line,
                        read_without_header(row).map(|person| RosterRow {
                            line: row.line,
                            person,
                            club: None,
                            fleet: None,
                        }),
                    )
                });
                if list.rows.is_empty() && rows.first().is_some_and(|row| row.cells.len() > 1) {
                    return Err(
                        columns::which_has_the_names(&rows, 0, 0..rows[0].cells.len()).at(name)
                    );
                }
            }
        }
        if list.rows.is_empty() && list.faults.is_empty() {
            let hint = "write a name a line, or a table with a column titled Name";
            return Err(Error::refused(format!("{name} names nobody"), hint));
        }
        list.check_names_differ();
        Ok(list)
    }

    /// The error, with the place of a row.
    pub(crate) fn at_line(&self, error: Error, line: usize) -> Error {
        error.at(format_args!("{} line {line}", self.name))
    }

    fn add(&mut self, line: usize, row: Result<RosterRow>) {
        match row {
            Ok(row) => self.rows.push(row),
            Err(error) => self.faults.push(self.at_line(error, line)),
        }
    }

    fn rows_of_text(&mut self, bytes: &[u8], reading: Reading) -> Result<Vec<Row>> {
        let TextFile { text, warning } = TextFile::read(&self.name, bytes)?;
        self.warnings.extend(warning);
        let mut rows = table::rows(&text).map_err(|error| error.at(&self.name))?;
        let may_join = reading.is_previewed && !text.contains(['\t', ';']);
        if may_join && matches!(Header::find(&rows, reading.choices), Ok(None)) {
            for row in &mut rows {
                // A line such as "Vale, Kim" has two cells. One with more is a row of a table.
                let cells = Vec::from_iter(
                    row.cells.iter().filter(|cell| !cell.is_empty()).map(String::as_str),
                );
                if cells.len() == 2
                    && !is_judge(cells[1])
                    && !may_be_key(cells[1])
                    && !numbering::is_number(cells[0])
                {
                    row.cells = vec![cells.join(", ")];
                }
            }
        }
        Ok(rows)
    }

    /// The first sheet that has a heading for names, or else the first that is not empty.
    fn rows_of_workbook(&mut self, bytes: &[u8]) -> Result<Vec<Row>> {
        let mut sheets = workbook::read(bytes).map_err(|error| error.at(&self.name))?;
        sheets.retain(|(_, rows)| !rows.is_empty());
        let has_names =
            |(_, rows): &(String, Vec<Row>)| !matches!(Header::find(rows, &[]), Ok(None));
        let index = sheets.iter().position(has_names).unwrap_or(0);
        if sheets.len() > 1 {
            let message = format!(
                "{} has several sheets, and only {} is read",
                self.name,
                excerpt(&sheets[index].0)
            );
            self.warnings.push(Error::refused(
                message,
                "to add the players of another, save that as a file of its own",
            ));
        }
        Ok(sheets.into_iter().nth(index).map(|(_, rows)| rows).unwrap_or_default())
    }

    /// Makes a fault of each row that might be a second person under one name. One name with several
    /// keys is one person.
    fn check_names_differ(&mut self) {
        let mut first_rows: HashMap<String, (usize, Name)> = HashMap::new();
        self.rows.retain(|RosterRow { line, person, .. }| {
            let (first_line, first) = first_rows
                .entry(fold(&person.name))
                .or_insert_with(|| (*line, person.name.clone()));
            let adds_device = is_same_name(first, &person.name) && person.device.is_some();
            if first_line == line || adds_device {
                return true;
            }
            let message = format!(
                "{first} (line {first_line}) and {} (line {line}) cannot be told apart",
                person.name
            );
            let hint =
                "for two people, add an initial or a club to one name; for one, delete a row";
            self.faults.push(Error::refused(message, hint).at(&self.name));
            false
        });
    }
}

fn is_judge(cell: &str) -> bool {
    fold(cell) == "judge"
}

/// Whether the cell is long enough to be meant as a key.
fn may_be_key(cell: &str) -> bool {
    cell.len() > 32 && !cell.contains([' ', '@'])
}

fn read_under(header: &Header, row: &Row) -> Result<RosterRow> {
    let cell = |column| header.cell(row, column);
    [Column::Name, Column::FirstName, Column::LastName, Column::Club]
        .into_iter()
        .try_for_each(|column| workbook::check_is_as_typed(cell(column)))?;
    let name = header.name(row);
    if name.is_empty() {
        return Err(Error::refused("the row has no name", "fill it in, or delete the row"));
    }
    let given = |column| {
        Some(cell(column))
            .filter(|text| !["", "n/a", "na", "none", "no", "noclub"].contains(&&*fold(text)))
    };
    let fleet = |text: &str| {
        if columns::is_pasted_list(text) {
            FleetCell::List(text.into())
        } else {
            FleetCell::FileName(text.into())
        }
    };
    Ok(RosterRow {
        line: row.line,
        person: enrolment(&name, cell(Column::Key), cell(Column::Judge))?,
        club: given(Column::Club).map(Name::typed).transpose()?,
        fleet: given(Column::Fleet).map(fleet),
    })
}

/// Reads a row that holds a name, then perhaps a key and the word "judge".
fn read_without_header(row: &Row) -> Result<Enrolment> {
    let mut cells = row.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty());
    let mut name = cells.next().unwrap_or_default();
    workbook::check_is_as_typed(name)?;
    let mut key = "";
    let mut judge = "";
    if let Some((first, last)) =
        name.rsplit_once(' ').filter(|(_, last)| DeviceKey::from_hex(last).is_some())
    {
        (name, key) = (first, last);
    }
    for cell in cells {
        match cell {
            _ if is_judge(cell) => judge = cell,
            _ if key.is_empty() && may_be_key(cell) => key = cell,
            _ => {
                let hint = "put headings above the table, such as Name and Club, and quotes around a name that has a comma";
                return Err(Error::refused(
                    format!("{} is neither a key nor the word judge", excerpt(cell)),
                    hint,
                ));
            }
        }
    }
    enrolment(name, key, judge)
}

fn enrolment(name: &str, key: &str, judge: &str) -> Result<Enrolment> {
    let judge = match &*fold(judge) {
        "" | "no" | "n" | "false" | "0" | "player" => false,
        "yes" | "y" | "true" | "1" | "x" | "judge" => true,
        _ => {
            return Err(Error::refused(
                format!("\"{judge}\" does not say whether {name} is a judge"),
                "write yes or no",
            ));
        }
    };
    let device = (!key.is_empty()).then(|| Enrolment::read_key(key)).transpose()?;
    Ok(Enrolment { name: Name::typed(name)?, device, judge })
}
