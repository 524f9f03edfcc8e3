//! A list of people: a name a line, a numbered list, or a sign-up form's sheet.

mod columns;
mod numbering;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use columns::{Column, Header};
pub(crate) use columns::{ColumnChoice, ColumnUse};

use super::{
    TextFile, excerpt,
    workbook::{self, Sheet},
};
use crate::{
    error::{Error, Result, Suggestion, hint},
    event::DeviceKey,
    text::{
        Name, fold, is_same_name,
        table::{self, Row},
    },
};

/// The most faults, and the most warnings about rows, that are kept.
const MAX_REMARKS: usize = 100;
/// What a form's sheet says of someone who has no place.
const NOT_COMING: [&str; 7] =
    ["cancelled", "canceled", "withdrawn", "refunded", "waitlist", "waitlisted", "waitinglist"];
/// What people write for no club or no list.
const NOTHING: [&str; 10] =
    ["", "n/a", "na", "none", "no", "nope", "noclub", "independent", "unaffiliated", "/"];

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
    /// What is wrong with each of the other rows, as far as [`MAX_REMARKS`].
    pub(crate) faults: Vec<Error>,
    /// How many more rows are wrong.
    pub(crate) more_faults: usize,
    /// How each column is understood. It is empty for a list that has no headings.
    pub(crate) columns: Vec<ColumnUse>,
    /// What was left out, or guessed.
    pub(crate) warnings: Vec<Error>,
    /// Whether messages count a spreadsheet's rows, and not a text's lines.
    counts_rows: bool,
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

impl FleetCell {
    /// The refusal of a cell that is no list, and names no file that can be read.
    pub(crate) fn no_list(cell: &str) -> Error {
        Error::refused(
            format!("{} is neither a fleet list nor a file that can be read", excerpt(cell)),
            "paste the text that the fleet builder exports into its cell",
        )
    }
}

/// How a list is read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reading<'a> {
    /// The columns that the organizer has chosen.
    pub(crate) choices: &'a [ColumnChoice],
    /// Whether a line such as "Vale, Kim", in a list with no headings, is one name. A line with a key
    /// or the word "judge" never is.
    pub(crate) keeps_commas: bool,
}

impl SignUps {
    /// Reads a text or a spreadsheet, which messages call `name`.
    pub(crate) fn read(name: &str, bytes: &[u8], reading: Reading) -> Result<Self> {
        let mut list = Self { name: name.into(), ..Self::default() };
        let is_workbook = workbook::is_one(bytes);
        let mut rows = if is_workbook {
            list.rows_of_workbook(bytes)
        } else {
            list.rows_of_text(bytes, reading)
        }?;
        list.counts_rows = is_workbook || rows.iter().any(|row| row.number != row.line);
        rows.iter_mut().for_each(|row| row.line = row.number);
        let header = Header::find(&rows, reading.choices).map_err(|error| error.at(name))?;
        // Above a numbered list, "Players" is a title.
        match header.filter(|header| {
            !header.is_one_column() || !numbering::is_numbered(&rows[header.index + 1..])
        }) {
            Some(header) => list.read_table(&header, &rows),
            None => list.read_plain_list(rows)?,
        }
        if list.rows.is_empty() && list.faults.is_empty() {
            let hint = "write a name a line, or a table with a column titled Name";
            return Err(Error::refused(format!("{name} names nobody"), hint));
        }
        list.check_names_differ();
        Ok(list)
    }

    /// Such as "players.csv line 3".
    pub(crate) fn place(&self, line: usize) -> String {
        format!("{} {} {line}", self.name, self.unit())
    }

    fn unit(&self) -> &'static str {
        if self.counts_rows { "row" } else { "line" }
    }

    fn read_table(&mut self, header: &Header, rows: &[Row]) {
        self.columns = header.uses();
        if header.is_one_column() {
            rows[..header.index]
                .iter()
                .for_each(|row| self.leave_out(row, "it is above the heading"));
        }
        for row in rows.iter().skip(header.index + 1).filter(|row| row.cells != header.row.cells) {
            self.add(row.line, read_under(header, row));
            if let Some(cell) = row.cells.iter().find(|cell| NOT_COMING.contains(&&*fold(cell))) {
                let warning = Error::refused(
                    format!(
                        "{} is on the list, although a cell says {}",
                        header.name(row),
                        excerpt(cell)
                    ),
                    "delete the row if they are not coming",
                );
                self.warn_of_row(row, warning);
            }
        }
    }

    fn read_plain_list(&mut self, mut rows: Vec<Row>) -> Result<()> {
        numbering::strip(&mut rows).iter().for_each(|row| self.leave_out(row, "it has no number"));
        for row in &rows {
            let person = read_without_header(row);
            self.add(
                row.line,
                person.map(|person| RosterRow { line: row.line, person, club: None, fleet: None }),
            );
        }
        match rows.first().map(|row| row.cells.len()) {
            Some(columns @ 2..) if self.rows.is_empty() => {
                Err(columns::which_has_the_names(&rows, 0, 0..columns).at(&self.name))
            }
            _ => Ok(()),
        }
    }

    fn leave_out(&mut self, row: &Row, why: &str) {
        let message = format!("{} is left out, as {why}", excerpt(&row.cells.join(", ")));
        self.warn_of_row(row, Error::refused(message, "if that is a player, add them too"));
    }

    fn add_fault(&mut self, fault: Error) {
        if self.faults.len() < MAX_REMARKS {
            self.faults.push(fault)
        } else {
            self.more_faults += 1
        }
    }

    fn warn_of_row(&mut self, row: &Row, warning: Error) {
        if self.warnings.len() < MAX_REMARKS {
            self.warnings.push(warning.at(self.place(row.line)));
        }
    }

    fn add(&mut self, line: usize, row: Result<RosterRow>) {
        match row {
            Ok(row) => self.rows.push(row),
            Err(error) => self.add_fault(error.at(self.place(line))),
        }
    }

    fn rows_of_text(&mut self, bytes: &[u8], reading: Reading) -> Result<Vec<Row>> {
        let TextFile { text, warning } = TextFile::read(&self.name, bytes)?;
        self.warnings.extend(warning);
        let mut rows = table::rows(&text).map_err(|error| error.at(&self.name))?;
        let may_join = reading.keeps_commas && !text.contains(['\t', ';']);
        if may_join && matches!(Header::find(&rows, reading.choices), Ok(None)) {
            for row in &mut rows {
                // A line such as "Vale, Kim" has two cells. One with more is a row of a table.
                let cells = Vec::from_iter(row.filled_cells());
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
        self.warnings.extend(workbook::unseen_marks(&self.name, bytes));
        sheets.retain(|sheet| !sheet.rows.is_empty() && !sheet.is_hidden);
        let has_names = |sheet: &Sheet| !matches!(Header::find(&sheet.rows, &[]), Ok(None));
        let index = sheets.iter().position(has_names).unwrap_or(0);
        if sheets.len() > 1 {
            let message = format!(
                "{} has several sheets, and only {} is read",
                self.name,
                excerpt(&sheets[index].name)
            );
            self.warnings.push(Error::refused(
                message,
                "to add the players of another, save that as a file of its own",
            ));
        }
        Ok(sheets.into_iter().nth(index).map(|sheet| sheet.rows).unwrap_or_default())
    }

    /// Makes a fault of each row that might be a second person under one name. One name with several
    /// keys is one person.
    fn check_names_differ(&mut self) {
        let mut first_rows: HashMap<String, (usize, Name)> = HashMap::new();
        let unit = self.unit();
        let mut rows = std::mem::take(&mut self.rows);
        rows.retain(|RosterRow { line, person, .. }| {
            let (first_line, first) = first_rows
                .entry(fold(&person.name))
                .or_insert_with(|| (*line, person.name.clone()));
            let adds_device = is_same_name(first, &person.name) && person.device.is_some();
            if first_line == line || adds_device {
                return true;
            }
            let message = format!(
                "{first} ({unit} {first_line}) and {} ({unit} {line}) cannot be told apart",
                person.name
            );
            let hint =
                "for two people, add an initial or a club to one name; for one, delete a row";
            self.add_fault(Error::refused(message, hint).at(&self.name));
            false
        });
        self.rows = rows;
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
    let given = |column| Some(cell(column)).filter(|text| !NOTHING.contains(&&*fold(text)));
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
    let mut cells = row.filled_cells();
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
    if name.ends_with(':') || ["total", "totals"].contains(&&*fold(name)) {
        return Err(Error::refused(
            format!("{} looks like a heading, and not a name", excerpt(name)),
            "delete it, and any names under it that are not to play",
        ));
    }
    let device = (!key.is_empty()).then(|| Enrolment::read_key(key)).transpose()?;
    Ok(Enrolment { name: Name::typed(name)?, device, judge })
}
