//! Spreadsheets in their own formats.

use std::io::Cursor;

use calamine::{Data, Reader};

use crate::{
    error::{Error, Result},
    text::table::Row,
};

/// By the marks of a zip file, and of Excel's older format.
pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// Each sheet's name and rows.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<(String, Vec<Row>)>> {
    let unreadable = |cause: calamine::Error| {
        Error::damaged(
            format!("it cannot be read as a spreadsheet: {cause}"),
            "save it again as .xlsx or .csv, with no password",
        )
    };
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = Vec::new();
    for sheet in book.sheets_metadata().to_vec() {
        if sheet.typ != calamine::SheetType::WorkSheet {
            continue;
        }
        let range = book.worksheet_range(&sheet.name).map_err(unreadable)?;
        // The range starts at the first cell in use, and messages count from A1.
        let (top, left) = range.start().unwrap_or_default();
        let rows = (top as usize + 1..).zip(range.rows()).map(|(line, cells)| {
            let margin = (0..left).map(|_| String::new());
            Row { line, cells: margin.chain(cells.iter().map(text)).collect() }
        });
        let rows = rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()));
        sheets.push((sheet.name, rows.collect()));
    }
    Ok(sheets)
}

fn text(cell: &Data) -> String {
    match cell {
        // Its count of days would pass for a score.
        Data::DateTime(_) => "a date".into(),
        _ => cell.to_string().trim().into(),
    }
}
