//! An action's one text form, `alice: move Kamino`, which is also safe to paste into a shell.

use std::{fmt, iter::Peekable, str::Chars};

use crate::error::{Code, Refusal};

pub(super) const DOUBLE_QUOTES: [char; 4] = ['"', '“', '”', '„'];
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];

/// Quotes a word so that both a POSIX shell and [`Line::parse`] read it back unchanged.
pub(crate) fn quote(word: &str) -> String {
    let is_bare = |c: char| c.is_alphanumeric() || "-_./+=,".contains(c);
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_bare) {
        word.into()
    } else if !word.contains(['$', '`', '\\', '!']) && !word.contains(DOUBLE_QUOTES) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// Joins words into one line, quoting those that need it.
pub(crate) fn join(words: &[String]) -> String {
    words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ")
}

/// An action as it is typed: the player who acts, if one is named, and the action's words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) speaker: Option<String>,
    pub(crate) words: Vec<String>,
}

impl Line {
    /// Splits a line as a shell would, but forgives curly quotes and apostrophes inside names.
    pub(crate) fn parse(text: &str) -> Result<Self, Refusal> {
        let mut line = Self::default();
        let mut word: Option<String> = None;
        // A single quote opens a quotation only here; elsewhere it is an apostrophe.
        let mut may_open = true;
        let mut chars = text.chars().peekable();
        while let Some(c) = chars.next() {
            let is_quote = DOUBLE_QUOTES.contains(&c) || (may_open && SINGLE_QUOTES.contains(&c));
            match c {
                '#' if word.is_none() => break,
                ':' if line.may_name_speaker(word.as_deref()) => {
                    line.words.extend(word.take());
                    line.speaker = Some(std::mem::take(&mut line.words).join(" "));
                }
                _ if c.is_whitespace() => line.words.extend(word.take()),
                _ if is_quote => read_quoted(c, &mut chars, word.get_or_insert_default())?,
                '\\' => word.get_or_insert_default().push(chars.next().unwrap_or(c)),
                // Word processors turn two hyphens into a dash.
                '–' | '—' if word.is_none() && chars.peek().is_some_and(|c| c.is_alphabetic()) =>
                {
                    word = Some("--".into());
                }
                _ => word.get_or_insert_default().push(c),
            }
            may_open = word.is_none() || is_quote || matches!(c, '\\' | '=');
        }
        line.words.extend(word);
        Ok(line)
    }

    /// Takes words that a shell has split already, or one word that holds the whole line.
    pub(crate) fn from_arguments(words: &[String]) -> Result<Self, Refusal> {
        match words {
            [whole] => Self::parse(whole),
            [first, rest @ ..] if first.ends_with(':') => {
                Ok(Self { speaker: first.strip_suffix(':').map(Into::into), words: rest.to_vec() })
            }
            _ => Ok(Self { speaker: None, words: words.to_vec() }),
        }
    }

    fn may_name_speaker(&self, word: Option<&str>) -> bool {
        let mut so_far = self.words.iter().map(String::as_str).chain(word);
        self.speaker.is_none()
            && so_far.next().is_some()
            && !so_far.any(|word| word.starts_with("--"))
    }
}

/// Reads the rest of the quotation that `open` began, into `word`.
fn read_quoted(open: char, chars: &mut Peekable<Chars>, word: &mut String) -> Result<(), Refusal> {
    while let Some(c) = chars.next() {
        let closes = if DOUBLE_QUOTES.contains(&open) {
            DOUBLE_QUOTES.contains(&c)
        } else {
            SINGLE_QUOTES.contains(&c) && !chars.peek().is_some_and(|next| next.is_alphabetic())
        };
        if closes {
            return Ok(());
        }
        word.push(c);
    }
    let message = format!("the quotation that starts with {open} never ends");
    Err(Refusal::new(Code::Syntax, message, "add the closing quote"))
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(speaker) = &self.speaker {
            write!(f, "{}: ", quote(speaker))?;
        }
        f.write_str(&join(&self.words))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn reads_lines_as_people_type_them() {
        let words = ["assault", "--map", "Emperor's Room"].map(String::from).to_vec();
        let clean = Line { speaker: Some("Mary Ann".into()), words };
        for typed in [
            "Mary Ann: assault --map \"Emperor's Room\" # why: not",
            "“Mary Ann” :assault\t–map “Emperor's Room”",
            "Mary Ann: assault --map 'Emperor's Room'",
            r"Mary Ann: assault --map Emperor's\ Room",
        ] {
            assert_eq!(Line::parse(typed).as_ref(), Ok(&clean), "{typed}");
        }
    }

    #[test]
    fn a_colon_in_a_reason_names_no_speaker() {
        assert_eq!(Line::parse("adjust bob --reason late:again").unwrap().speaker, None);
    }

    #[test]
    fn an_open_quote_is_refused() {
        assert!(Line::parse("move \"Hoth").is_err());
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn a_shell_and_the_parser_read_back_any_words(
            words in prop::collection::vec("[ -~é–]{0,8}", 1..4),
            speaker in prop::option::of("[ -~é]{1,8}"),
        ) {
            prop_assert_eq!(shlex::split(&join(&words)), Some(words.clone()));
            let line = Line { speaker, words };
            prop_assert_eq!(Line::parse(&line.to_string()), Ok(line));
        }
    }
}
