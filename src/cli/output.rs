//! Writing what a command prints to a file. The `>` of Windows PowerShell changes the encoding, and
//! so cannot be relied on for that.

use std::path::PathBuf;

use crate::{
    error::Result,
    native::{
        disk::{self, Access},
        files,
    },
};

#[derive(clap::Args)]
pub(super) struct OutputFlag {
    /// Write to this file instead of printing
    #[arg(long, short, value_name = "FILE", display_order = 95)]
    output: Option<PathBuf>,
}

/// The file that `--output` names, and what the command has printed so far. Nothing is written if
/// the command fails.
pub(super) struct OutputFile {
    path: PathBuf,
    pub(super) bytes: Vec<u8>,
}

impl OutputFlag {
    /// Whether the file's name ends in `.csv`.
    pub(super) fn is_csv(&self) -> bool {
        let extension = self.output.as_ref().and_then(|path| path.extension());
        extension.is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
    }

    /// The file to write, unless the output is to be printed. It refuses to name a file that holds
    /// a campaign or a key.
    pub(super) fn file(&self) -> Result<Option<OutputFile>> {
        let Some(path) = self.output.clone().filter(|path| path != "-") else { return Ok(None) };
        files::check_holds_no_campaign_or_key(&path)?;
        Ok(Some(OutputFile { path, bytes: Vec::new() }))
    }
}

impl OutputFile {
    /// Writes the file without colours, and gives its name for a message.
    pub(super) fn save(self) -> Result<String> {
        let plain = anstream::adapter::strip_bytes(&self.bytes).into_vec();
        disk::write(&self.path, &plain, Access::Usual)?;
        Ok(files::name_of(&self.path))
    }
}
