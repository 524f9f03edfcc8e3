//! The files that actions name, such as fleet lists.

use std::path::{Path, PathBuf};

use super::read_text;
use crate::{
    disk,
    error::{Code, Error, Refusal, Result},
    text::Line,
};

pub(crate) struct NamedFiles {
    /// A script's files are looked for beside it first.
    beside: Option<PathBuf>,
    stdin: Option<String>,
}

impl NamedFiles {
    /// Reads standard input now if `lines` name it, so that the ledger is not locked while someone pastes.
    pub(crate) fn new(script: Option<&Path>, lines: &[Line]) -> Result<Self> {
        let wants_stdin = lines.iter().flat_map(|line| &line.words).any(|word| word == "-");
        let stdin = wants_stdin.then(|| read_text(Path::new("-"))).transpose()?;
        Ok(Self { beside: script.map(|script| disk::parent(script).into()), stdin })
    }

    pub(crate) fn read(&self, name: &str) -> Result<String, Refusal> {
        let beside =
            self.beside.as_ref().map(|folder| folder.join(name)).filter(|path| path.is_file());
        let text = match name {
            "-" => self.stdin.clone().ok_or_else(|| {
                Error::usage("a script's line cannot read standard input", "name a file")
            }),
            _ => read_text(&beside.unwrap_or(name.into())),
        };
        text.map_err(|error| {
            Refusal::new(Code::NoFile, error.to_string(), error.typed_hint().clone())
        })
    }
}
