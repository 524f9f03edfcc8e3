//! What a form should offer for a parameter, which depends on the state of the game.

use std::collections::BTreeSet;

use super::{ActionInput, Param, Verb};
use crate::event::Actor;

/// One parameter of one verb, as someone is about to fill it in.
pub(crate) struct Question<'a> {
    pub(crate) actor: Actor,
    pub(crate) verb: Verb,
    pub(crate) param: Param,
    /// The offer that the form starts from, which tells the battle or table.
    pub(crate) offer: Option<&'a ActionInput>,
}

/// A game's answer to a [`Question`].
pub(crate) enum Prompt {
    /// The values that make sense now. With none, the form leaves out an optional parameter.
    Choices(Vec<String>),
    /// The names that the form asks a number for, each of which gives a `NAME=N`.
    Amounts(Vec<Amount>),
}

/// One row of [`Prompt::Amounts`].
pub(crate) struct Amount {
    pub(crate) name: String,
    /// The text beside the number, such as "3 of 17 so far".
    pub(crate) note: String,
}

impl Prompt {
    /// The answer for a value that the device works out, or that cannot apply now.
    pub(crate) const NOTHING: Self = Self::Choices(Vec::new());

    /// Offers each distinct value once.
    pub(crate) fn choices(values: impl IntoIterator<Item: ToString>) -> Self {
        let mut seen = BTreeSet::new();
        let values = values.into_iter().map(|value| value.to_string());
        Self::Choices(values.filter(|value| seen.insert(value.clone())).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        match self {
            Self::Choices(values) => values.is_empty(),
            Self::Amounts(amounts) => amounts.is_empty(),
        }
    }

    pub(crate) fn amounts(names: impl IntoIterator<Item = String>) -> Self {
        Self::Amounts(names.into_iter().map(|name| Amount { name, note: String::new() }).collect())
    }
}
