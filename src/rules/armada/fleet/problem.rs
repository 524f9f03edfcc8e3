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

    /// Whether giving a card's facts would mend it.
    pub(crate) fn lacks_card_facts(&self) -> bool {
        matches!(self.code, ProblemCode::UnknownCard | ProblemCode::AmbiguousCard)
    }
}

impl From<BrokenLimit> for Problem {
    fn from(broken: BrokenLimit) -> Self {
        let code = ProblemCode::Limit(broken.code());
        Self { code, line: None, message: broken.to_string(), blocks: true }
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
            Self::Limit(code) => code,
        }
    }
}

impl Serialize for ProblemCode {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.as_str())
    }
}
