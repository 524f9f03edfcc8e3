//! Shared by the commands that print a tournament's sheets.

use crate::{
    error::{Error, Result, Suggestion, hint},
    projection::Snapshot,
    rules::armada::tournament::Tournament,
};

pub(super) fn tournament(snapshot: &Snapshot) -> Result<&Tournament> {
    snapshot.game().as_any().downcast_ref().ok_or_else(|| {
        let message =
            format!("this ledger is played under {}, and is no tournament", snapshot.ledger.rules);
        Error::refused(
            message,
            hint![
                Suggestion::ShowState,
                " shows it; ",
                Suggestion::Start(Some("tournament")),
                " starts one"
            ],
        )
    })
}

/// The round that is asked for, or else the last.
pub(super) fn round(event: &Tournament, asked: Option<usize>) -> Result<usize> {
    match asked {
        Some(round) if !(1..=event.rounds.len()).contains(&round) => Err(Error::refused(
            format!("round {round} is not paired"),
            hint![
                format!("{} are; ", event.rounds.len()),
                Suggestion::action("pair", &[]),
                " begins the next"
            ],
        )),
        _ => Ok(asked.unwrap_or(event.rounds.len())),
    }
}

/// With a BOM, for Excel. An apostrophe keeps a name from being run as a formula.
pub(super) fn csv(rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from("\u{feff}"));
    let is_formula = |cell: &str| {
        let is_negative_number = cell
            .strip_prefix('-')
            .is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'));
        cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_negative_number
    };
    for row in rows {
        // Writing to memory cannot fail.
        let _ = writer.write_record(
            row.into_iter().map(|cell| if is_formula(&cell) { format!("'{cell}") } else { cell }),
        );
    }
    writer.into_inner().unwrap_or_default()
}
