//! Text from and for people: it is validated on input, matched loosely, and made safe to print.

mod argument;
mod decode;
mod label;
mod matching;
mod script;
pub(crate) mod table;
mod words;

use std::fmt::Display;

pub(crate) use argument::{argument, unescape_argument};
pub(crate) use decode::{Decoded, decode, decode_ascii, tidy};
pub(crate) use label::{Name, Note};
pub(crate) use matching::{fold, is_same_name, look_alikes, lower_case, misleading_spelling, pick};
pub(crate) use script::Script;
pub(crate) use words::{Line, join, quote};

/// Whether a character could move a terminal's cursor or reorder its text. Replay depends on this
/// list, so it is spelled out instead of following Unicode's tables.
fn is_unsafe(c: char) -> bool {
    matches!(c, '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Makes unchecked text, such as a file's name, safe to print on one line.
pub(crate) fn plain(text: impl Display) -> String {
    text.to_string().chars().map(|c| if is_unsafe(c) { '\u{fffd}' } else { c }).collect()
}

/// Joins items as in "a, b or c", with `last` as the joining word. A long list is cut short.
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    const MAX_SHOWN: usize = 14;
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > MAX_SHOWN {
        let more = items.len() - (MAX_SHOWN - 1);
        items.truncate(MAX_SHOWN - 1);
        items.push(format!("{more} more"));
    }
    joined(&items, last)
}

/// Joins items as in "a, b and c", however many there are.
pub(crate) fn full_list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined(&Vec::from_iter(items.into_iter().map(|item| item.to_string())), "and")
}

fn joined(items: &[String], last: &str) -> String {
    match items.split_last() {
        None => "none".into(),
        Some((only, [])) => only.clone(),
        Some((end, rest)) => format!("{} {last} {end}", rest.join(", ")),
    }
}

/// Cuts short an action that is too long for a page, such as one with a whole fleet list.
pub(crate) fn abridged(action: &str) -> String {
    const MAX_SHOWN: usize = 240;
    if action.chars().count() <= MAX_SHOWN {
        action.into()
    } else {
        action.chars().take(MAX_SHOWN / 2).chain("...".chars()).collect()
    }
}

/// A number with its noun, such as "1 event" or "2 events".
pub(crate) fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

/// A number with its sign and a noun, such as "+1 minute" or "-5 minutes".
pub(crate) fn signed_count(n: i64, noun: &str) -> String {
    format!("{n:+} {noun}{}", if n.unsigned_abs() == 1 { "" } else { "s" })
}

/// Such as "1st" or "12th".
pub(crate) fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// The text with its first letter in upper case. It must not start with a user's name.
pub(crate) fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// Ends a message with a full stop. It may start with a name, so its case is left alone.
pub(crate) fn with_full_stop(message: &str) -> String {
    format!("{message}{}", if message.ends_with(['.', '?', '!']) { "" } else { "." })
}

/// The name of a step in words: `round:1/table:3` gives "round 1, table 3".
pub(crate) fn place(place: &str) -> String {
    place.replace(':', " ").replace('/', ", ")
}

/// A claimed time for a page, such as "26 Dec 2026, 11:05 UTC".
pub(crate) fn time_in_words(seconds: i64) -> String {
    jiff::Timestamp::from_second(seconds).map_or_else(
        |_| "an impossible time".into(),
        |time| time.strftime("%-d %b %Y, %H:%M UTC").to_string(),
    )
}
