//! The way forward after an error, as words with typed suggestions and fields among them.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};

use super::Suggestion;

/// Advice for a person. Each host decides how its suggestions and fields are shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hint(Vec<HintPart>);

/// One piece of a [`Hint`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum HintPart {
    Text(String),
    Suggestion(Suggestion),
    Field(Field),
    /// The same advice in one wording for a terminal, and in another for a page.
    Worded {
        terminal: Hint,
        page: Hint,
    },
}

/// The name of one input of a request. A command line shows it as a flag, and a form as a control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Field(pub(crate) &'static str);

/// The inputs that do not belong to one game's action.
impl Field {
    pub(crate) const ACTOR: Self = Self("as");
    pub(crate) const TAKE_ALL: Self = Self("all");
    pub(crate) const ALLOW_FORK: Self = Self("allow-fork");
    pub(crate) const CASCADE: Self = Self("cascade");
    pub(crate) const COLUMN: Self = Self("column");
    pub(crate) const CONFIG: Self = Self("config");
    pub(crate) const DRY_RUN: Self = Self("dry-run");
    pub(crate) const EVENT_COUNT: Self = Self("events");
    pub(crate) const EXPECTED_SEAL: Self = Self("expect");
    pub(crate) const FORCE: Self = Self("force");
    pub(crate) const IMPORTED_EVENT: Self = Self("event");
    pub(crate) const IMPORTED_WINNER: Self = Self("winner");
    pub(crate) const KEEP_RIVALS: Self = Self("keep-rivals");
    pub(crate) const PASTED_LIST: Self = Self("list");
    pub(crate) const RECIPIENT: Self = Self("for");
    pub(crate) const REPLACE_KEY: Self = Self("replace");
    pub(crate) const SETTING: Self = Self("set");
    pub(crate) const SKIP_BAD_LISTS: Self = Self("skip-bad-lists");
}

/// Joins text, suggestions, fields and other hints into one [`Hint`].
macro_rules! hint {
    ($($part:expr),+ $(,)?) => {
        $crate::error::Hint::default()$(.then($part))+
    };
}
pub(crate) use hint;

impl Hint {
    /// This hint with `more` at its end.
    pub(crate) fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.append(&mut more.into().0);
        self
    }

    /// Lists alternatives, as in "a, b or c".
    pub(crate) fn any_of(choices: impl IntoIterator<Item = Self>) -> Self {
        let mut choices = choices.into_iter().peekable();
        let mut list = choices.next().unwrap_or_default();
        while let Some(choice) = choices.next() {
            list = list.then(if choices.peek().is_some() { ", " } else { " or " }).then(choice);
        }
        list
    }

    /// This hint for a terminal, and `page` in its place on a page.
    pub(crate) fn on_page(self, page: impl Into<Self>) -> Self {
        Self(vec![HintPart::Worded { terminal: self, page: page.into() }])
    }

    /// The parts that a page shows. None of them is [`HintPart::Worded`].
    pub(crate) fn page_parts(&self) -> Vec<&HintPart> {
        let parts = self.0.iter().flat_map(|part| match part {
            HintPart::Worded { page, .. } => page.page_parts(),
            other => vec![other],
        });
        parts.collect()
    }

    pub(crate) fn parts(&self) -> &[HintPart] {
        &self.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<String> for Hint {
    fn from(text: String) -> Self {
        if text.is_empty() { Self::default() } else { Self(vec![HintPart::Text(text)]) }
    }
}

impl From<&str> for Hint {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Suggestion> for Hint {
    fn from(suggestion: Suggestion) -> Self {
        Self(vec![HintPart::Suggestion(suggestion)])
    }
}

impl From<Field> for Hint {
    fn from(field: Field) -> Self {
        Self(vec![HintPart::Field(field)])
    }
}

/// In JSON a hint is one string.
impl JsonSchema for Hint {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        String::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}
