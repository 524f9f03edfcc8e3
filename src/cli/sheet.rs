//! Shared by the commands that print a tournament's sheets.

/// Rows as a CSV file, with the byte order mark that Excel needs. An apostrophe keeps a name from
/// being run as a formula.
pub(super) fn csv(titles: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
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
