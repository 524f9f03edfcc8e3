//! Lists as people post them in a chat: "1. Ann", "2) Bo", or with a bullet before each name.

use crate::text::table::Row;

/// Whether at least half of the rows have a number or a bullet.
pub(super) fn is_numbered(rows: &[Row]) -> bool {
    let marked = rows.iter().filter(|row| without_mark(row).is_some()).count();
    marked >= rows.len().clamp(1, 2) && 2 * marked >= rows.len()
}

/// Takes the numbers or bullets off a numbered list. It takes out and gives the
/// other rows, which are then titles or remarks. A number with no name is a free place, and is dropped.
pub(super) fn strip(rows: &mut Vec<Row>) -> Vec<Row> {
    if !is_numbered(rows) {
        return Vec::new();
    }
    let unmarked = rows.extract_if(.., |row| without_mark(row).is_none()).collect();
    rows.retain_mut(|row| {
        row.cells = without_mark(row).unwrap_or_default();
        row.cells.iter().any(|cell| !cell.is_empty())
    });
    unmarked
}

/// Whether a cell holds only a row's number, such as "3" or "3.".
pub(super) fn is_number(cell: &str) -> bool {
    cell.trim_start_matches('#').trim_end_matches(['.', ')']).parse::<u16>().is_ok()
}

fn without_mark(row: &Row) -> Option<Vec<String>> {
    let (first, others) = row.cells.split_first()?;
    if is_number(first) {
        return Some(others.into());
    }
    let unhashed = first.trim_start_matches('#');
    let after_digits = unhashed.trim_start_matches(|c: char| c.is_ascii_digit());
    let name = if after_digits.len() < unhashed.len() {
        // "3PO" and "4-LOM" are names.
        after_digits
            .strip_prefix(['.', ')', ':', ' '])
            .or_else(|| after_digits.strip_prefix("- "))?
            .trim_start_matches(['-', '–', ' '])
    } else {
        first.strip_prefix(['-', '–', '*', '•'])?.strip_prefix(' ')?
    };
    Some([&[name.trim().to_owned()], others].concat())
}
