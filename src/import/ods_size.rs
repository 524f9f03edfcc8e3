//! How large an OpenDocument spreadsheet is once its repeated rows and cells are written out.
//! calamine writes them all out as it opens the file, so this has to be known first.

use std::io::BufRead;

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

/// An upper bound on what opening the sheets takes.
#[derive(Default)]
pub(super) struct Size {
    pub(super) cells: u64,
    pub(super) text_bytes: u64,
}

/// The sheet, row and cell that are being read.
#[derive(Default)]
struct Position {
    /// The rows and columns up to the last cell that has content.
    used: (u64, u64),
    /// The rows so far, with the current one and its repeats.
    rows: u64,
    row_repeats: u64,
    /// The columns so far in this row, with the current cell and its repeats.
    columns: u64,
    cell_repeats: u64,
    is_in_cell: bool,
}

impl Size {
    /// Measures the part `content.xml`. It gives `None` for a table inside a cell, or an odd count.
    pub(super) fn of(content: impl BufRead) -> quick_xml::Result<Option<Self>> {
        let mut reader = Reader::from_reader(content);
        reader.config_mut().expand_empty_elements = true;
        let mut size = Self::default();
        let mut at = Position::default();
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer)? {
                Event::Eof => return Ok(Some(size)),
                Event::Start(tag) if size.begin(&tag, &mut at).is_none() => return Ok(None),
                Event::End(tag) if tag.name().as_ref() == "table:table" => at = Position::default(),
                Event::End(tag) if is_cell(tag.name().as_ref()) => at.is_in_cell = false,
                Event::Text(text) if text.trim_ascii().is_empty() => size.add_text(text.len(), &at),
                Event::Text(text) => size.add_content(text.len(), &mut at),
                Event::CData(text) => size.add_content(text.len(), &mut at),
                Event::GeneralRef(text) => size.add_content(text.len(), &mut at),
                _ => {}
            }
        }
    }

    fn begin(&mut self, tag: &BytesStart, at: &mut Position) -> Option<()> {
        match tag.name().as_ref() {
            name if at.is_in_cell && (is_cell(name) || name.starts_with("table:table")) => {
                return None;
            }
            "table:table-row" => {
                at.row_repeats = number(tag, "table:number-rows-repeated")?;
                at.rows += at.row_repeats;
                (at.columns, at.cell_repeats) = (0, 0);
            }
            name if is_cell(name) => {
                at.is_in_cell = true;
                // Even empty cells are written out once for a row, if any cell follows them.
                self.cells = self.cells.saturating_add(at.cell_repeats);
                at.cell_repeats = number(tag, "table:number-columns-repeated")?;
                at.columns += at.cell_repeats;
                let is_value = |key: &str| key.starts_with("office:") || key == "table:formula";
                for attribute in tag.attributes().flatten().filter(|one| is_value(one.key.as_ref()))
                {
                    self.add_content(attribute.value.len(), at);
                }
            }
            "text:s" => self.add_content(number(tag, "text:c")? as usize, at),
            _ => self.add_text(1, at),
        }
        Some(())
    }

    /// Counts text of the current cell, and makes the sheet reach as far as that cell.
    fn add_content(&mut self, bytes: usize, at: &mut Position) {
        self.add_text(bytes, at);
        let area = |(rows, columns): (u64, u64)| rows.saturating_mul(columns);
        let before = area(at.used);
        at.used = (at.rows, at.used.1.max(at.columns));
        self.cells = self.cells.saturating_add(area(at.used) - before);
    }

    fn add_text(&mut self, bytes: usize, at: &Position) {
        let copies = if at.used.0 == at.rows { at.row_repeats * at.cell_repeats } else { 0 };
        self.text_bytes = self.text_bytes.saturating_add(copies.saturating_mul(bytes as u64));
    }
}

/// The count in an attribute, or 1 if there is none. No sheet has more rows than the largest here.
fn number(tag: &BytesStart, name: &str) -> Option<u64> {
    let attribute =
        tag.attributes().with_checks(false).flatten().find(|one| one.key.as_ref() == name);
    attribute.map_or(Some(1), |one| one.value.parse().ok()).map(|count: u64| count.min(1 << 20))
}

fn is_cell(name: &str) -> bool {
    matches!(name, "table:table-cell" | "table:covered-table-cell")
}
