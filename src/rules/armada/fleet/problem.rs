//! Something wrong with a list, or with the fleet in it.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::BrokenLimit;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub(crate) struct Problem {
    /// Stable, and explained in the docs.
    #[schemars(with = "String")]
    pub(crate) code: ProblemCode,
    /// The list's line, counted from 1, if one line is at fault.
    pub(crate) line: Option<usize>,
    pub(crate) message: String,
    /// Whether it keeps the fleet from being recorded. If not, it is a warning.
    pub(crate) blocks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProblemCode {
    Unreadable,
    WrongSum,
    CommanderHeader,
    UnknownCard,
    AmbiguousCard,
    IgnoredText,
    Slot,
    Title,
    Size,
    Restricted,
    Modifications,
    CardTwice,
    CurrentCosts,
    /// The code of a [`BrokenLimit`].
    Limit(&'static str),
}

impl Problem {
    pub(super) fn blocking(code: ProblemCode, line: usize, message: String) -> Self {
        Self { code, line: Some(line), message, blocks: true }
    }

    pub(super) fn warning(code: ProblemCode, line: usize, message: String) -> Self {
        Self { code, line: Some(line), message, blocks: false }
    }

    /// A problem that lies in no one line.
    pub(super) fn of_fleet(code: ProblemCode, message: String, blocks: bool) -> Self {
        Self { code, line: None, message, blocks }
    }

    /// The message, after its line if it has one.
    pub(crate) fn with_line(&self) -> String {
        self.line.map(|line| format!("line {line}: ")).unwrap_or_default() + &self.message
    }

    /// Whether giving a card's facts would mend it.
    pub(crate) fn lacks_card_facts(&self) -> bool {
        matches!(self.code, ProblemCode::UnknownCard | ProblemCode::AmbiguousCard)
    }
}

impl From<BrokenLimit> for Problem {
    fn from(broken: BrokenLimit) -> Self {
        Self::of_fleet(ProblemCode::Limit(broken.code()), broken.to_string(), true)
    }
}

impl ProblemCode {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Unreadable => "fleet/unreadable",
            Self::WrongSum => "fleet/sum",
            Self::CommanderHeader => "fleet/commander-header",
            Self::UnknownCard => "fleet/unknown-card",
            Self::AmbiguousCard => "fleet/ambiguous-card",
            Self::IgnoredText => "fleet/ignored-text",
            Self::Slot => "fleet/slot",
            Self::Title => "fleet/title",
            Self::Size => "fleet/size",
            Self::Restricted => "fleet/restricted",
            Self::Modifications => "fleet/modifications",
            Self::CardTwice => "fleet/card-twice",
            Self::CurrentCosts => "fleet/current-costs",
            Self::Limit(code) => code,
        }
    }
}

impl Serialize for ProblemCode {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.as_str())
    }
}
