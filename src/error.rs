//! What goes wrong. Every error names its cause and the next step.

use std::{fmt, io, path::Path};

use schemars::JsonSchema;
use serde::Serialize;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// The broad cause of an [`Error`], which the command turns into its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The request was understood and is not allowed (exit status 1).
    Refused,
    /// The request was not understood (exit status 2).
    Usage,
    /// A file is damaged, or cannot be read or written (exit status 3).
    Damaged,
}

/// Why something was not done.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    code: Option<&'static str>,
    message: String,
    details: Vec<String>,
    hint: String,
}

impl Error {
    pub(crate) fn new(
        kind: ErrorKind,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        Self { kind, code: None, message: message.into(), details: Vec::new(), hint: hint.into() }
    }

    pub(crate) fn refused(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(ErrorKind::Refused, message, hint)
    }

    pub(crate) fn usage(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message, hint)
    }

    pub(crate) fn damaged(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(ErrorKind::Damaged, message, hint)
    }

    /// `doing` is a verb, such as "read".
    pub(crate) fn io(doing: &str, path: &Path, cause: &io::Error) -> Self {
        use io::ErrorKind::*;
        let hint = match cause.kind() {
            NotFound => "check the spelling, and that its folder exists",
            PermissionDenied | ReadOnlyFilesystem => {
                "check its permissions, or copy it to a folder that you can write to"
            }
            StorageFull | QuotaExceeded => "free some disk space and try again",
            IsADirectory => "name a file, not a folder",
            NotADirectory => "name a folder, not a file",
            _ => "check the file and its disk, then try again",
        };
        Self::damaged(format!("cannot {doing} {}: {cause}", path.display()), hint)
    }

    /// Says where the error was met, such as a file and line.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    pub(crate) fn with_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    /// Adds lines to show under the message.
    pub(crate) fn with_details(self, details: Vec<String>) -> Self {
        Self { details, ..self }
    }

    pub(crate) fn details(&self) -> &[String] {
        &self.details
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The stable code of the rule that refused, such as `conquest/no-lane`.
    pub fn code(&self) -> Option<&str> {
        self.code
    }

    /// What to do next.
    pub fn hint(&self) -> &str {
        &self.hint
    }
}

/// A rule's answer to something that it does not allow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub(crate) struct Refusal {
    /// Stable, and explained in the docs.
    pub(crate) code: &'static str,
    pub(crate) message: String,
    /// The way forward.
    pub(crate) hint: String,
}

impl Refusal {
    /// The code of an action that is not in the ruleset's grammar.
    pub(crate) const SYNTAX: &'static str = "action/syntax";
    /// The code of a player's action that names no player.
    pub(crate) const PLAYERS_ONLY: &'static str = "action/players-only";
    /// The code of an event that came after the seal that closed its step.
    pub(crate) const LATE: &'static str = "ledger/late";

    pub(crate) fn new(
        code: &'static str,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        Self { code, message: message.into(), hint: hint.into() }
    }
}

impl From<Refusal> for Error {
    fn from(Refusal { code, message, hint }: Refusal) -> Self {
        let kind = if code == Refusal::SYNTAX { ErrorKind::Usage } else { ErrorKind::Refused };
        Self { code: Some(code), ..Self::new(kind, message, hint) }
    }
}
