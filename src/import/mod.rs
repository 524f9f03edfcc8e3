//! Parsers of the files that users bring, as they really save them. Nothing here opens a file.

mod bundles;
mod ods_size;
pub(crate) mod results;
mod roster;
mod text_file;
mod workbook;

pub(crate) use bundles::{NamedBundle, Received};
pub(crate) use roster::{
    ColumnChoice, ColumnUse, Enrolment, FleetCell, Reading, RosterRow, SignUps,
};
pub(crate) use text_file::{MAX_TEXT_BYTES, TextFile};

/// The start of a cell or line, to show in a message.
fn excerpt(text: &str) -> String {
    format!("\"{}\"", start_of(text))
}

fn start_of(text: &str) -> String {
    crate::text::plain(String::from_iter(text.chars().take(60)).replace(['\n', '\r', '\t'], " "))
}
