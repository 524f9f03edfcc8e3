//! Delimited text, whichever separator a spreadsheet chose.

use crate::error::{Error, Result};

/// This is added to the text as a last line. It is a row of its own unless a quote was left open.
const END: &str = "\n\0";

/// A row that is not empty, with its cells trimmed.
pub(crate) struct Row {
    /// The line of the text on which it starts.
    pub(crate) line: usize,
    /// Its number in a spreadsheet. That is less than `line` if a cell above it has several lines.
    pub(crate) number: usize,
    pub(crate) cells: Vec<String>,
}

impl Row {
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The cells that are not empty.
    pub(crate) fn filled_cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// Splits a text into rows, at the separator that splits the most of them and leaves the fewest whole.
pub(crate) fn rows(text: &str) -> Result<Vec<Row>> {
    let text = format!("{text}{END}");
    let readings = [b',', b'|', b';', b'\t'].map(|separator| split(&text, separator));
    let fit = |rows: &Vec<Row>| {
        rows.iter().map(|row| if row.cells.len() > 1 { 1 } else { -1 }).sum::<i64>()
    };
    let mut rows = readings.into_iter().max_by_key(fit).unwrap_or_default();
    if let Some(last) = rows.pop().filter(|last| last.cells != [END.trim()]) {
        let error = Error::refused(
            "a quote opens here, and never closes",
            "delete that quote, or close it",
        );
        return Err(error.at(format_args!("line {}", last.line)));
    }
    rows.retain(|row| row.cells.iter().any(|cell| !cell.is_empty()));
    Ok(rows)
}

fn split(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut inner_lines = 0;
    let row = |record: csv::StringRecord| {
        // The reader places a record at the empty lines before it.
        let offset = record.position().map_or(0, |position| position.byte() as usize);
        let line = record.position().map_or(1, |position| position.line() as usize);
        let skipped = text.bytes().skip(offset).take_while(|&byte| byte == b'\n').count();
        let cells = record.iter().map(|cell| cell.trim().to_owned()).collect();
        let number = (line + skipped).saturating_sub(inner_lines);
        inner_lines += record.as_slice().matches('\n').count();
        Row { line: line + skipped, number, cells }
    };
    // Excel names its separator on a first line, and a chat puts a fence around a table.
    let is_content = |row: &Row| {
        let first = row.cell(0).to_lowercase();
        let is_last = row.cells.last().is_some_and(|cell| cell.ends_with('\0'));
        // "# 1" before other cells is a rank or a table's number, and not a comment.
        let is_numbered = row.filled_cells().count() > 1
            && first.strip_prefix("# ").is_some_and(|number| number.parse::<u32>().is_ok());
        is_last || is_numbered || !["sep=", "# ", "```"].iter().any(|mark| first.starts_with(mark))
    };
    reader.records().flatten().map(row).filter(is_content).collect()
}

/// Rows as a CSV file, with the byte order mark that Excel needs. An apostrophe keeps a name from
/// being run as a formula.
pub(crate) fn to_csv(titles: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from("\u{feff}"));
    let is_formula = |cell: &str| {
        let is_negative_number = cell
            .strip_prefix('-')
            .is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'));
        cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_negative_number
    };
    // Writing to memory cannot fail.
    let _ = writer.write_record(titles);
    for row in rows {
        let _ = writer.write_record(
            row.into_iter().map(|cell| if is_formula(&cell) { format!("'{cell}") } else { cell }),
        );
    }
    writer.into_inner().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_that_is_numbered_with_a_hash_is_no_comment() {
        let rows = rows("# Saved on Monday, by Bo\nRank,Name\n# 1,Ann\n# 2\n").unwrap();
        let cells = Vec::from_iter(rows.iter().map(|row| row.cells.join("/")));
        assert_eq!(cells, ["Rank/Name", "# 1/Ann"]);
    }
}
