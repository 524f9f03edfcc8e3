//! A bundle as text that survives chat and mail.
//!
//! Each line stands alone, as `wl-TAG-NUMBER-TOTAL-BASE64;`, so lines may come in any order, twice,
//! quoted, wrapped, and among other words.

use std::collections::BTreeMap;

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};

use super::{Unreadable, is_noise};
use crate::text;

/// How many bytes a line encodes: a multiple of 3, and few enough that mail programs do not wrap
/// it.
const BYTES_PER_LINE: usize = 42;
const MESSAGE_LIMIT: usize = 2000;

/// Writes a bundle as blocks that each fit a chat message, with an empty line between them.
pub(crate) fn to_text(bundle: &[u8]) -> String {
    let tag = hex::encode(&blake3::hash(bundle).as_bytes()[..3]);
    let total = bundle.len().div_ceil(BYTES_PER_LINE);
    let line = |(index, bytes)| {
        format!("wl-{tag}-{}-{total}-{};\n", index + 1, STANDARD_NO_PAD.encode(bytes))
    };
    let lines: Vec<String> = bundle.chunks(BYTES_PER_LINE).enumerate().map(line).collect();
    let heading =
        |number, of| format!("warlog message {number} of {of}: paste into `warlog merge -`\n");
    let widest = lines.iter().map(String::len).max().unwrap_or(1);
    let messages = lines.chunks((MESSAGE_LIMIT - heading(total, total).len()) / widest);
    let count = messages.len();
    let message = |(index, lines): (usize, &[String])| heading(index + 1, count) + &lines.concat();
    messages.enumerate().map(message).collect::<Vec<_>>().join("\n")
}

/// Every bundle in the text.
pub(super) fn from_text(text: &str) -> Result<Vec<Vec<u8>>, Unreadable> {
    let packed: String = text.chars().filter(|&c| !is_noise(c)).collect();
    let mut bundles: BTreeMap<(&str, usize), BTreeMap<usize, Vec<u8>>> = BTreeMap::new();
    for line in packed.split(';').filter_map(last_line) {
        let lines = bundles.entry((line.tag, line.total)).or_default();
        if *lines.entry(line.number).or_insert_with(|| line.bytes.clone()) != line.bytes {
            return Err(Unreadable::Checksum);
        }
    }
    if bundles.is_empty() {
        return Err(Unreadable::NotABundle);
    }
    let join = |((tag, total), lines): ((&str, usize), BTreeMap<usize, Vec<u8>>)| {
        if lines.len() == total {
            return Ok(lines.into_values().flatten().collect());
        }
        let first = (1..).find(|number| !lines.contains_key(number)).unwrap_or(total);
        let missing = text::count(total - lines.len(), "line");
        Err(Unreadable::MissingLines(format!(
            "{missing} of {total}, from the one that starts wl-{tag}-{first}-"
        )))
    };
    bundles.into_iter().map(join).collect()
}

/// One decoded line. It is line `number` of the `total` that make up the bundle with this tag.
struct ArmourLine<'a> {
    tag: &'a str,
    number: usize,
    total: usize,
    bytes: Vec<u8>,
}

/// Reads the line that `text` ends with.
fn last_line(text: &str) -> Option<ArmourLine<'_>> {
    let mut fields = text.rsplitn(5, '-');
    let bytes = STANDARD_NO_PAD.decode(fields.next()?).ok()?;
    let total = fields.next()?.parse().ok()?;
    let number = fields.next()?.parse().ok()?;
    let tag = fields.next()?;
    let is_ours = fields.next()?.ends_with("wl")
        && tag.len() == 6
        && tag.bytes().all(|byte| byte.is_ascii_hexdigit());
    (is_ours && (1..=total).contains(&number)).then_some(ArmourLine { tag, number, total, bytes })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes(length: usize) -> Vec<u8> {
        (0..length).map(|index| (index * 7 % 251) as u8).collect()
    }

    #[test]
    fn every_message_fits_2000_characters() {
        let text = to_text(&bytes(9000));
        assert!(text.split("\n\n").count() > 1);
        assert!(text.split("\n\n").all(|message| message.len() < 2000));
    }

    #[test]
    fn survives_quoting_wrapping_reordering_and_chatter() {
        let (first, second) = (bytes(700), bytes(90));
        let both = to_text(&first) + &to_text(&second) + &to_text(&first);
        let mangle = |line: &str| {
            format!("[9:41] Bo-b: well; wl-ok\r\n> {}\r\n> {}\r\n", &line[..15], &line[15..])
        };
        let mut found = from_text(&both.lines().rev().map(mangle).collect::<String>()).unwrap();
        found.sort();
        assert_eq!(found, [second, first]);
    }

    #[test]
    fn a_lost_line_is_named() {
        let text = to_text(&bytes(200));
        let cut: String = text.lines().filter(|line| !line.contains("-3-5-")).collect();
        let message = from_text(&cut).unwrap_err().to_string();
        assert!(message.contains("1 line of 5") && message.ends_with("-3-"), "{message}");
    }
}
