//! The files that actions name, such as fleet lists.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
};

use super::{disk, files};
use crate::{
    error::{Code, Error, Refusal, Result},
    text::Line,
};

/// Reads the files that actions name, and gathers the warnings about them.
#[derive(Default)]
pub(crate) struct NamedFiles {
    /// A script's files are looked for in its folder first.
    script_folder: Option<PathBuf>,
    stdin: Option<String>,
    warnings: RefCell<Vec<Error>>,
}

impl NamedFiles {
    /// For the actions in the file `script`.
    pub(crate) fn beside(script: &Path) -> Self {
        Self { script_folder: Some(disk::parent(script).into()), ..Self::default() }
    }

    /// For actions that were typed. If one names standard input, that is read now, so that the
    /// ledger is not locked while someone pastes.
    pub(crate) fn for_lines(lines: &[Line]) -> Result<Self> {
        let mut files = Self::default();
        if lines.iter().flat_map(|line| &line.words).any(|word| word == "-") {
            files.stdin = Some(files.read_path(Path::new("-"))?);
        }
        Ok(files)
    }

    pub(crate) fn read(&self, name: &str) -> Result<String, Refusal> {
        let beside = self
            .script_folder
            .as_ref()
            .map(|folder| folder.join(name))
            .filter(|path| path.is_file());
        let text = match name {
            "-" => self.stdin.clone().ok_or_else(|| {
                Error::usage("a script's line cannot read standard input", "name a file")
            }),
            _ => self.read_path(&beside.unwrap_or(name.into())),
        };
        text.map_err(|error| {
            Refusal::new(Code::NoFile, error.to_string(), error.typed_hint().clone())
        })
    }

    fn read_path(&self, path: &Path) -> Result<String> {
        let file = files::read_text(path)?;
        self.warnings.borrow_mut().extend(file.warning);
        Ok(file.text)
    }

    /// The warnings about all files read so far.
    pub(crate) fn into_warnings(self) -> Vec<Error> {
        self.warnings.into_inner()
    }
}
