//! Something wrong with a list, or with the fleet in it.

use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub(crate) struct Problem {
    /// Stable, and explained in the docs.
    pub(crate) code: &'static str,
    /// The list's line, counted from 1, if one line is at fault.
    pub(crate) line: Option<usize>,
    pub(crate) message: String,
    /// Whether it keeps the fleet from being recorded. If not, it is a warning.
    pub(crate) blocks: bool,
}

impl Problem {
    pub(super) fn blocking(code: &'static str, line: Option<usize>, message: String) -> Self {
        Self { code, line, message, blocks: true }
    }

    pub(super) fn warning(code: &'static str, line: usize, message: String) -> Self {
        Self { code, line: Some(line), message, blocks: false }
    }
}
