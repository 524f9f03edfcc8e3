//! A word as one argument of a suggested command.
//!
//! Windows has two shells, and a program cannot tell which will be given the command. Between double
//! quotes, cmd.exe expands `%NAME%` and PowerShell expands `$NAME`, and no escape works in both. So
//! there a suggestion spells each such character as its code point, as in `{U+0024}`, and warlog
//! itself turns that back into the character.

use super::words::{DOUBLE_QUOTES, quote};

const ESCAPE_START: &str = "{U+";

/// Quotes a word so that this system's shells pass it to warlog unchanged.
pub(crate) fn argument(word: &str) -> String {
    if cfg!(windows) { quote_for_windows(word) } else { quote(word) }
}

/// Turns each `{U+0024}` that [`argument`] wrote back into its character. Only Windows has those.
pub(crate) fn unescape_argument(passed: &str) -> String {
    if cfg!(windows) { unescape(passed) } else { passed.into() }
}

fn quote_for_windows(word: &str) -> String {
    let is_bare = |c: char| c.is_alphanumeric() || "-_./+=".contains(c);
    // Without quotes, PowerShell passes a word such as `-a.b` as two arguments.
    let would_be_split = word.starts_with('-') && word.contains('.');
    if !word.is_empty() && word.chars().all(is_bare) && !would_be_split {
        return word.into();
    }
    let spell = |(at, c): (usize, char)| {
        let rest = &word[at..];
        // A backslash at the end would escape the closing quote.
        let needs_escape = "$`%!".contains(c)
            || DOUBLE_QUOTES.contains(&c)
            || c.is_control()
            || rest == "\\"
            || rest.starts_with(ESCAPE_START);
        if needs_escape { format!("{ESCAPE_START}{:04X}}}", u32::from(c)) } else { c.into() }
    };
    format!("\"{}\"", String::from_iter(word.char_indices().map(spell)))
}

fn unescape(passed: &str) -> String {
    let mut pieces = passed.split(ESCAPE_START);
    let mut word = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let escape = piece.split_once('}').and_then(|(digits, rest)| {
            Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest))
        });
        word += &match escape {
            Some((c, rest)) => format!("{c}{rest}"),
            None => format!("{ESCAPE_START}{piece}"),
        };
    }
    word
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn usual_words_need_no_escape_on_windows() {
        for (word, quoted) in [
            ("Bespin", "Bespin"),
            ("--deck", "--deck"),
            ("Boba Fett", "\"Boba Fett\""),
            ("O'Neil & Co", "\"O'Neil & Co\""),
            (r"C:\My games\spring", r#""C:\My games\spring""#),
            (r"E:\", r#""E:{U+005C}""#),
            ("Ca$h", "\"Ca{U+0024}h\""),
            ("%PATH%", "\"{U+0025}PATH{U+0025}\""),
        ] {
            assert_eq!(quote_for_windows(word), quoted);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(512))]

        #[test]
        fn any_word_comes_back_and_holds_nothing_that_a_windows_shell_expands(
            word in r"([ -~é“”„\n]|\{U\+|0024\}){0,10}",
        ) {
            let quoted = quote_for_windows(&word);
            let passed = quoted.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            let passed = passed.unwrap_or(&quoted);
            prop_assert!(!passed.contains(['$', '`', '%', '!', '"', '“', '”', '„', '\n']));
            prop_assert!(!passed.ends_with('\\'));
            prop_assert_eq!(unescape(passed), word);
        }
    }
}
