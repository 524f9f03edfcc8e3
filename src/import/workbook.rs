//! Reads spreadsheets in their own formats. A small file can unpack to a huge sheet, so every size
//! is limited.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, BufReader, Cursor, Read},
};

use calamine::{Cell, Data, DataRef, Reader, Sheets, Xls, XlsOptions};

use super::ods_size;
use crate::{
    error::{Error, Result},
    text::table::Row,
};

const MAX_UNPACKED: u64 = 32 << 20;
const MAX_UNPACKED_IN_WORDS: &str = "32 MiB unpacked";
const MAX_SHEETS: usize = 100;
/// How many cells may be read. The empty cells to the left of a used one count.
const MAX_CELLS: usize = 2_000_000;
const MAX_CELLS_IN_WORDS: &str = "2 million cells";
const OLDER_FORMAT: &[u8] = b"\xd0\xcf\x11\xe0";

type Book<'a> = Sheets<Cursor<&'a [u8]>>;

/// Stands for a spreadsheet's date, whose count of days would pass for a score.
const DATE: &str = "#DATE!";
/// What spreadsheets show in the place of a formula that failed.
const FORMULA_ERRORS: [&str; 9] =
    ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"];

/// Refuses a cell that a spreadsheet has spoiled.
pub(super) fn check_is_as_typed(text: &str) -> Result<()> {
    if text == DATE {
        let hint = "the spreadsheet took what was typed for a date: format the cell as text, and type it again";
        Err(Error::refused("the cell holds a date", hint))
    } else if FORMULA_ERRORS.contains(&text) {
        let hint = "mend the formula, or type the value; for a bye, write BYE";
        Err(Error::refused(format!("the cell holds the error {text}"), hint))
    } else {
        Ok(())
    }
}

/// A column's letters, such as "C" for the index 2.
pub(super) fn column_letters(index: usize) -> String {
    let mut letters = String::new();
    let mut rest = index + 1;
    while rest > 0 {
        letters.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    letters
}

/// Whether the bytes start as a zip file does, or as Excel's older format does.
pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(OLDER_FORMAT)
}

/// One sheet of a workbook. A text file is one sheet with an empty name.
#[derive(Default)]
pub(super) struct Sheet {
    pub(super) name: String,
    pub(super) is_hidden: bool,
    pub(super) rows: Vec<Row>,
}

/// Warns if an xlsx file has hidden rows or struck-through text, which are read like any other. The
/// file must have passed [`read`].
pub(super) fn unseen_marks(name: &str, bytes: &[u8]) -> Vec<Error> {
    let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Vec::new() };
    let mut found = BTreeSet::new();
    for index in 0..zip.len() {
        let Some(xml) = zip.by_index(index).ok().and_then(|part| io::read_to_string(part).ok())
        else {
            continue;
        };
        let tags =
            |start| xml.split(start).skip(1).map(|rest| rest.split('>').next().unwrap_or_default());
        if tags("<row ").any(|tag| tag.contains("hidden=\"1\"") || tag.contains("hidden=\"true\""))
        {
            found.insert("hidden rows");
        }
        if tags("<strike").any(|tag| !tag.contains("\"0\"") && !tag.contains("\"false\"")) {
            found.insert("struck-through text");
        }
    }
    let warning = |marks| {
        Error::refused(
            format!("{name} has {marks}, and every row is read alike"),
            "delete any row that should not count",
        )
    };
    found.into_iter().map(warning).collect()
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let mut book = open(bytes)?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    if sheets.len() > MAX_SHEETS {
        return Err(past_limit("100 sheets"));
    }
    let mut grid = Grid::default();
    let read = |sheet: calamine::Sheet| {
        read_sheet(&mut book, &sheet.name, &mut grid)?;
        Ok(Sheet {
            is_hidden: sheet.visible != calamine::SheetVisible::Visible,
            name: sheet.name,
            rows: grid.take_rows(),
        })
    };
    sheets.into_iter().map(read).collect()
}

fn open(bytes: &[u8]) -> Result<Book<'_>> {
    if bytes.starts_with(OLDER_FORMAT) {
        let mut options = XlsOptions::default();
        options.max_cells = MAX_CELLS;
        return Xls::new_with_options(Cursor::new(bytes), options)
            .map(Sheets::Xls)
            .map_err(unreadable);
    }
    // The sizes that a zip file states may be lies, so each part is unpacked to see.
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut unpacked = 0;
    for index in 0..zip.len() {
        let mut part = zip.by_index(index).map_err(unreadable)?.take(MAX_UNPACKED + 1);
        unpacked += io::copy(&mut part, &mut io::sink()).map_err(unreadable)?;
        if unpacked > MAX_UNPACKED {
            return Err(past_limit(MAX_UNPACKED_IN_WORDS));
        }
    }
    if let Ok(content) = zip.by_name("content.xml") {
        let size = ods_size::Size::of(BufReader::new(content)).map_err(unreadable)?;
        let size = size.ok_or_else(|| unreadable("its cells are not in plain rows"))?;
        // A cell is counted there once in its row, and once in its sheet's area.
        if size.cells > 2 * MAX_CELLS as u64 {
            return Err(past_limit(MAX_CELLS_IN_WORDS));
        } else if size.text_bytes > MAX_UNPACKED {
            return Err(past_limit(MAX_UNPACKED_IN_WORDS));
        }
    }
    calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)
}

fn read_sheet(book: &mut Book, name: &str, grid: &mut Grid) -> Result<()> {
    // This reads a cell at a time, as a range would allocate all that lies between two cells.
    if let Sheets::Xlsx(book) = book {
        let mut cells = book.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            grid.put_cell(&cell)?;
        }
        return Ok(());
    }
    if let Sheets::Xlsb(book) = book {
        let mut cells = book.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            grid.put_cell(&cell)?;
        }
        return Ok(());
    }
    let range = book.worksheet_range(name).map_err(unreadable)?;
    // The range starts at the first cell in use, and messages count from A1.
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().try_for_each(|(row, column, cell)| {
        grid.put(top as usize + row, left as usize + column, cell)
    })
}

/// One sheet's rows, and the size of all sheets so far.
#[derive(Default)]
struct Grid {
    rows: BTreeMap<usize, Vec<String>>,
    cells: usize,
    bytes: usize,
}

impl Grid {
    fn put_cell(&mut self, cell: &Cell<DataRef>) -> Result<()> {
        let (row, column) = cell.get_position();
        self.put(row as usize, column as usize, &cell.get_value().clone().into())
    }

    fn put(&mut self, row: usize, column: usize, cell: &Data) -> Result<()> {
        let text = match cell {
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => DATE.into(),
            _ => cell.to_string(),
        };
        // Many cells can share one long text.
        self.bytes += text.len();
        if self.bytes as u64 > MAX_UNPACKED {
            return Err(past_limit(MAX_UNPACKED_IN_WORDS));
        } else if text.trim().is_empty() {
            return Ok(());
        }
        let cells = self.rows.entry(row).or_default();
        let added = (column + 1).saturating_sub(cells.len());
        self.cells += added;
        if self.cells > MAX_CELLS {
            return Err(past_limit(MAX_CELLS_IN_WORDS));
        }
        cells.resize(cells.len() + added, String::new());
        cells[column] = text.trim().into();
        Ok(())
    }

    fn take_rows(&mut self) -> Vec<Row> {
        let rows = std::mem::take(&mut self.rows).into_iter();
        rows.map(|(row, cells)| Row { line: row + 1, number: row + 1, cells }).collect()
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::damaged(
        format!("it cannot be read as a spreadsheet: {cause}"),
        "save it again as .xlsx or .csv, with no password",
    )
}

fn past_limit(limit: &str) -> Error {
    Error::refused(
        format!("the spreadsheet is larger than the limit of {limit}"),
        "copy the rows that matter into a new one, or save them as .csv",
    )
}
