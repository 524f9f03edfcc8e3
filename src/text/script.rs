//! Scripts: text files with one action on each line, and `#` comments.

use super::Line;
use crate::error::{Error, ErrorKind, Result};

/// A parsed script, and the name of its file.
pub(crate) struct Script {
    name: String,
    /// The lines that hold an action, each with its line number.
    lines: Vec<(usize, Line)>,
}

impl Script {
    pub(crate) fn parse(name: &str, text: &str) -> Result<Self> {
        let mut script = Self { name: name.into(), lines: Vec::new() };
        for (number, text) in (1..).zip(text.lines()) {
            let line =
                Line::parse(text).map_err(|refusal| script.locate(refusal.into(), number))?;
            if line != Line::default() {
                script.lines.push((number, line));
            }
        }
        if script.lines.is_empty() {
            return Err(Error::refused(
                format!("{name} holds no action"),
                "write one a line, such as `alice: move Kamino`",
            ));
        }
        Ok(script)
    }

    /// Calls `work` for each line. It stops at the first error, and says which line caused it.
    pub(crate) fn each<T>(&self, mut work: impl FnMut(&Line) -> Result<T>) -> Result<Vec<T>> {
        self.lines
            .iter()
            .map(|(number, line)| work(line).map_err(|error| self.locate(error, *number)))
            .collect()
    }

    fn locate(&self, error: Error, number: usize) -> Error {
        let error = error.at(format_args!("{} line {number}", self.name));
        error.with_kind(ErrorKind::Refused).with_details(["nothing from the script was recorded"])
    }
}
