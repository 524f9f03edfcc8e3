//! Text that may go into an event: one line, of limited length.

use std::{fmt, ops::Deref, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::is_unsafe;
use crate::error::{Code, Refusal};

/// The name of a player, planet, card or the like.
pub(crate) type Name = Label<100>;
/// A person's reason for a dispute, ruling or adjustment.
pub(crate) type Note = Label<2000>;

/// One line of text, not empty and of limited length, with no control characters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[schemars(inline)]
pub(crate) struct Label<const MAX_CHARS: usize>(Arc<str>);

impl<const MAX_CHARS: usize> Label<MAX_CHARS> {
    /// Reads what someone typed, tidying its spacing and curly quotes first.
    pub(crate) fn typed(text: &str) -> Result<Self, Refusal> {
        let tidy = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Self::exact(&tidy.replace(['‘', '’'], "'").replace(['“', '”', '„'], "\""))
    }

    fn exact(text: &str) -> Result<Self, Refusal> {
        // This is the fast path, as a replay reads millions of short ASCII names.
        if (1..=MAX_CHARS).contains(&text.len())
            && text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
        {
            return Ok(Self(text.into()));
        }
        let refuse = |message: String, hint| Err(Refusal::new(Code::InvalidText, message, hint));
        let length = text.chars().count();
        if length == 0 {
            refuse("a name or reason is empty".into(), "type at least one letter")
        } else if length > MAX_CHARS {
            let start: String = text.chars().take(20).collect();
            refuse(
                format!("\"{start}...\" has {length} characters, and the limit is {MAX_CHARS}"),
                "shorten it",
            )
        } else if text.contains(is_unsafe) {
            refuse(format!("{text:?} holds a control character"), "type it again as plain text")
        } else {
            Ok(Self(text.into()))
        }
    }
}

impl<'de, const MAX_CHARS: usize> Deserialize<'de> for Label<MAX_CHARS> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let read = if from.is_human_readable() { Self::typed } else { Self::exact };
        from.deserialize_str(LabelVisitor(read))
    }
}

struct LabelVisitor<T>(fn(&str) -> Result<T, Refusal>);

impl<T> de::Visitor<'_> for LabelVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.0(text).map_err(|refusal| E::custom(refusal.message))
    }
}

impl<const MAX_CHARS: usize> Deref for Label<MAX_CHARS> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const MAX_CHARS: usize> AsRef<str> for Label<MAX_CHARS> {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl<const MAX_CHARS: usize> fmt::Display for Label<MAX_CHARS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_names_are_tidied() {
        assert_eq!(&*Name::typed("  Emperor’s \t Room ").unwrap(), "Emperor's Room");
    }

    #[test]
    fn a_name_has_1_to_100_harmless_characters() {
        assert!(Name::typed(&"é".repeat(100)).is_ok());
        for bad in [&"é".repeat(101), " ", "a\x1b[2J", "a\u{202e}b"] {
            assert!(Name::typed(bad).is_err(), "{bad:?}");
        }
    }
}
