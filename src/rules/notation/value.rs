//! The kinds of value that a parameter can take, and a reader for each.

use serde::de::{DeserializeOwned, value::StrDeserializer};

use crate::error::{Code, Refusal};

/// What each value of a parameter must look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueKind {
    /// There is no value: the parameter is given or not.
    Switch,
    /// A name that cannot start with a hyphen, so that a mistyped flag is noticed.
    Text,
    /// A text that may start with a hyphen, such as a player's name or a reason.
    FreeText,
    Number {
        min: i64,
        max: i64,
    },
    /// One of these words, in any letter case.
    Choice(&'static [&'static str]),
    /// `NAME=N`, where the name is a `Text`.
    Amount,
    /// `NAME=N`, where the number may be negative.
    SignedAmount,
    /// `NAME=N`, where the name is a player's.
    PlayerAmount,
    /// `X,Y`, in millimetres.
    Position,
    /// The name of a file. A form never asks for one, as a page cannot read this computer's files.
    File,
    /// A text of many lines. A form also takes it from a file.
    Pasted,
}

impl ValueKind {
    pub(crate) const U8: Self = Self::Number { min: 0, max: u8::MAX as i64 };
    pub(crate) const U16: Self = Self::Number { min: 0, max: u16::MAX as i64 };
    pub(crate) const U32: Self = Self::Number { min: 0, max: u32::MAX as i64 };
    pub(crate) const I16: Self = Self::Number { min: i16::MIN as i64, max: i16::MAX as i64 };
    pub(crate) const I32: Self = Self::Number { min: i32::MIN as i64, max: i32::MAX as i64 };

    /// What a value must be, such as "a whole number from 0 to 255".
    pub(super) fn in_words(self) -> String {
        match self {
            Self::Number { min, max } => format!("a whole number from {min} to {max}"),
            Self::Choice(words) => crate::text::list(words, "or"),
            Self::Amount | Self::PlayerAmount => "a whole number, 0 or more, for each name".into(),
            Self::SignedAmount => "a whole number for each name".into(),
            Self::Position => "two whole numbers of millimetres, such as 900,450".into(),
            _ => "text".into(),
        }
    }

    /// Refuses a value that is not of this kind. The message says only what was expected.
    pub(super) fn check(self, typed: &str) -> Result<(), Refusal> {
        match self {
            Self::Number { min, max } => match number::<i64>(typed)? {
                number if (min..=max).contains(&number) => Ok(()),
                number => Err(invalid(format!("{number} is not in {min}..={max}"))),
            },
            Self::Choice(words) if !words.iter().any(|word| word.eq_ignore_ascii_case(typed)) => {
                Err(invalid(format!("expected {}", crate::text::list(words, "or"))))
            }
            Self::Amount | Self::PlayerAmount => amount(typed).map(drop),
            Self::SignedAmount => signed_amount(typed).map(drop),
            Self::Position => position(typed).map(drop),
            _ => Ok(()),
        }
    }
}

fn invalid(message: impl ToString) -> Refusal {
    Refusal::new(Code::Syntax, message.to_string(), "correct it and try again")
}

pub(crate) fn number<T: TryFrom<i64>>(typed: &str) -> Result<T, Refusal> {
    let number: i64 = typed.parse().map_err(|cause| {
        invalid(cause).message_on_page(format!("“{typed}” is not a whole number"))
    })?;
    T::try_from(number).map_err(|_| invalid(format!("{number} is out of range")))
}

/// Reads the variant of an enum whose serde name, in lower case, was typed.
pub(crate) fn choice<T: DeserializeOwned>(typed: &str) -> Result<T, Refusal> {
    T::deserialize(StrDeserializer::<serde::de::value::Error>::new(&typed.to_ascii_lowercase()))
        .map_err(invalid)
}

/// Splits `NAME=N`.
pub(crate) fn amount(typed: &str) -> Result<(&str, u32), Refusal> {
    named_number(typed)
}

pub(crate) fn signed_amount(typed: &str) -> Result<(&str, i32), Refusal> {
    named_number(typed)
}

fn named_number<T: std::str::FromStr>(typed: &str) -> Result<(&str, T), Refusal> {
    let parts = typed.rsplit_once('=');
    parts
        .and_then(|(name, number)| Some((name.trim(), number.trim().parse().ok()?)))
        .ok_or_else(|| invalid("expected a name, = and a whole number, such as \"Han Solo=6\""))
}

/// Splits `X,Y`.
pub(crate) fn position(typed: &str) -> Result<(u16, u16), Refusal> {
    let parts = typed.split_once([',', ';', 'x']);
    parts
        .and_then(|(x, y)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?)))
        .ok_or_else(|| invalid("expected two whole numbers of millimetres, such as 900,450"))
}
