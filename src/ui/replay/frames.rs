//! The markup of every step, as edits to the step before.

use imara_diff::{Algorithm, Diff, InternedInput};
use serde::Serialize;

/// A change to markup that is cut into pieces after each `>`: the index of a piece, how many pieces
/// to remove there, and what to insert.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub(super) struct Edit(usize, usize, String);

fn pieces(markup: &str) -> std::str::SplitInclusive<'_, char> {
    markup.split_inclusive('>')
}

/// The edits that turn `before` into `after`. The last is first, so that none moves the rest.
pub(super) fn edits(before: &str, after: &str) -> Vec<Edit> {
    // Most of a board stays as it is, and comparing bytes is far cheaper than hashing pieces.
    let same = before.bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count();
    let start = before.as_bytes()[..same]
        .iter()
        .rposition(|&byte| byte == b'>')
        .map_or(0, |index| index + 1);
    let skipped = before[..start].bytes().filter(|&byte| byte == b'>').count();
    let (before, after) = (&before[start..], &after[start..]);
    let same = before.bytes().rev().zip(after.bytes().rev()).take_while(|(a, b)| a == b).count();
    let tail = &before.as_bytes()[before.len() - same..];
    let end = tail.iter().position(|&byte| byte == b'>').map_or(0, |index| same - index - 1);

    let mut input = InternedInput::default();
    input.update_before(pieces(&before[..before.len() - end]));
    input.update_after(pieces(&after[..after.len() - end]));
    let diff = Diff::compute(Algorithm::Histogram, &input);
    let mut edits: Vec<Edit> = diff
        .hunks()
        .map(|hunk| {
            let added =
                hunk.after.map(|index| input.interner[input.after[index as usize]]).collect();
            Edit(skipped + hunk.before.start as usize, hunk.before.len(), added)
        })
        .collect();
    edits.reverse();
    edits
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(512))]

        #[test]
        fn the_edits_turn_one_frame_into_the_next(before in "[<>aé]{0,24}", after in "[<>aé]{0,24}") {
            let edits = edits(&before, &after);
            let mut frame: Vec<&str> = pieces(&before).collect();
            for Edit(index, removed, added) in &edits {
                frame.splice(*index..index + removed, pieces(added));
            }
            prop_assert_eq!(frame, pieces(&after).collect::<Vec<_>>());
        }
    }
}
