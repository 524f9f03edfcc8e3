//! What every command needs: the ledger, this device's home, and somewhere to print.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::{
    output::{OutputFile, OutputFlag},
    page::{BAD, Page, WARNING, paint},
};
use crate::{
    app::{self, Command, Notice, Options, Receipt, Session},
    error::{Error, ErrorKind, Hint, Result},
    native::{self, Home, NamedFiles, files},
    rules::Files,
    shell,
    text::{self, plain},
};

/// How a command that did not fail ended.
pub(super) enum Status {
    Done,
    OpenFindings,
}

/// The flags of every command that signs.
#[derive(clap::Args, Clone, Copy, Default)]
pub(super) struct SignFlags {
    /// Show what would happen, and record nothing
    #[arg(long, global = true, display_order = 90)]
    pub(super) dry_run: bool,
    /// Sign even though this ledger lacks the last event that this device signed
    #[arg(long, global = true, display_order = 90)]
    allow_fork: bool,
}

pub(super) fn write_mode(dry_run: bool) -> app::Write {
    if dry_run { app::Write::DryRun } else { app::Write::Keep }
}

/// One run of the command line.
pub(super) struct Console<'a> {
    ledger: Option<PathBuf>,
    pub(super) json: bool,
    home: Result<Home>,
    out: &'a mut dyn Write,
    err: &'a mut dyn Write,
    /// The file that takes the place of `out`, if one was named.
    output_file: Option<OutputFile>,
}

impl<'a> Console<'a> {
    pub(super) fn new(
        ledger: Option<PathBuf>,
        json: bool,
        home: Result<Home>,
        out: &'a mut dyn Write,
        err: &'a mut dyn Write,
    ) -> Self {
        Self { ledger, json, home, out, err, output_file: None }
    }

    /// Sends the command's output to the file that the flag names, if it names one.
    pub(super) fn redirect(&mut self, flag: &OutputFlag) -> Result<()> {
        self.output_file = flag.file()?;
        Ok(())
    }

    /// Saves the output, if it was redirected.
    pub(super) fn finish(&mut self) -> Result<()> {
        if let Some(file) = self.output_file.take() {
            self.note(format_args!("Wrote {}.", file.save()?));
        }
        Ok(())
    }

    /// Whether `-C` was given.
    pub(super) fn is_ledger_given(&self) -> bool {
        self.ledger.is_some()
    }

    fn out(&mut self) -> &mut dyn Write {
        match &mut self.output_file {
            Some(file) => &mut file.bytes,
            None => self.out,
        }
    }

    pub(super) fn home(&self) -> Result<Home> {
        self.home.clone()
    }

    /// Makes suggested commands name this ledger from now on.
    pub(super) fn set_ledger(&mut self, ledger: &Path) {
        self.ledger = Some(ledger.into());
    }

    pub(super) fn path(&self) -> &Path {
        self.ledger.as_deref().unwrap_or(Path::new("."))
    }

    /// How a command for this ledger starts.
    pub(super) fn command_prefix(&self) -> String {
        self.ledger
            .as_ref()
            .map_or("warlog".into(), |ledger| format!("warlog -C {}", shell_path(ledger)))
    }

    /// How a command that signs starts. If this is a bundle, the command is for whoever has the
    /// ledger, and names none.
    pub(super) fn signing_command_prefix(&self) -> String {
        if self.path().is_dir() { self.command_prefix() } else { "warlog".into() }
    }

    /// Opens the ledger without syncing it.
    pub(super) fn open_unsynced(&self) -> Result<Session> {
        native::open(self.path(), self.home())
    }

    /// Opens the ledger, and brings it up to date if it remembers a sync folder.
    pub(super) fn open(&mut self) -> Result<Session> {
        let mut session = self.open_unsynced()?;
        session.sync_now();
        self.print_notices(&mut session);
        self.warn_all(session.missing_events());
        Ok(session)
    }

    /// Opens the ledger, and carries out a command that signs.
    pub(super) fn execute<C: Command>(
        &mut self,
        command: C,
        flags: SignFlags,
    ) -> Result<Receipt<C::Outcome>> {
        let mut session = self.open()?;
        let options =
            Options { write: write_mode(flags.dry_run), allow_fork: flags.allow_fork, seen: None };
        let receipt = session.execute(command, options)?;
        self.print_notices(&mut session);
        if flags.dry_run {
            self.note("Dry run: nothing is recorded.");
        }
        Ok(receipt)
    }

    pub(super) fn print_notices(&mut self, session: &mut Session) {
        for notice in session.take_notices() {
            match notice {
                Notice::Warning(warning) => self.warn(&warning),
                Notice::Synced(merged) => {
                    let mut page = Page::default();
                    super::merge::render_news(&mut page, &merged, "Synced");
                    let _ = self.err.write_all(page.text().as_bytes());
                }
            }
        }
    }

    /// Reads a text file, and warns if it is not Unicode.
    pub(super) fn read_text(&mut self, path: &Path) -> Result<String> {
        let file = files::read_text(path)?;
        self.warn_all(file.warning);
        Ok(file.text)
    }

    /// Runs `work`, which may read the files that actions name. Then warns of any that were not
    /// Unicode.
    pub(super) fn with_files<T>(
        &mut self,
        files: NamedFiles,
        work: impl FnOnce(&mut Self, Files) -> T,
    ) -> T {
        let result = work(self, &|name| files.read(name));
        self.warn_all(files.into_warnings());
        result
    }

    pub(super) fn warn_all(&mut self, warnings: impl IntoIterator<Item = Error>) {
        warnings.into_iter().for_each(|warning| self.warn(&warning));
    }

    /// Prints `output` as JSON, or else the text that `render` makes.
    pub(super) fn print<T: Serialize>(
        &mut self,
        output: &T,
        render: impl FnOnce(&mut Page),
    ) -> Result<Status> {
        if self.json {
            let line = serde_json::to_writer(self.out(), output).map_err(io::Error::from);
            return check_write(line).and_then(|_| self.write(b"\n"));
        }
        let mut page = Page::default();
        render(&mut page);
        self.write(page.text().as_bytes())
    }

    /// Writes bytes to standard output.
    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<Status> {
        check_write(self.out().write_all(bytes).and_then(|()| self.out().flush()))
    }

    /// Prints a line to standard error.
    pub(super) fn note(&mut self, text: impl std::fmt::Display) {
        let _ = writeln!(self.err, "{}", plain(text));
    }

    pub(super) fn warn(&mut self, warning: &Error) {
        self.print_problem(paint(WARNING, "Warning:"), &warning.to_string(), warning);
    }

    /// Prints the error, and gives its exit status.
    pub(super) fn fail(&mut self, error: &Error) -> u8 {
        let code = error.code().map(|code| format!(" [{code}]")).unwrap_or_default();
        self.print_problem(paint(BAD, "Error:"), &format!("{error}{code}"), error);
        match error.kind() {
            ErrorKind::Refused => 1,
            ErrorKind::Usage => 2,
            ErrorKind::Damaged => 3,
        }
    }

    fn print_problem(&mut self, label: String, message: &str, error: &Error) {
        let details: String =
            error.details().iter().map(|line| format!("  {}\n", plain(line))).collect();
        let hint = plain(self.render_hint(error.typed_hint()));
        let hint_label = paint(WARNING, "Hint:");
        let _ = writeln!(self.err, "{label} {}\n{details}{hint_label} {hint}", plain(message));
    }

    /// A hint as a sentence, whose commands name this ledger so that they can be pasted.
    pub(super) fn render_hint(&self, hint: &Hint) -> String {
        shell::sentence(&self.command_prefix(), hint)
    }
}

/// Checks a write to standard output. A reader that has gone away, such as `head`, is no error.
pub(super) fn check_write(result: io::Result<()>) -> Result<Status> {
    match result {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io("write to", Path::new("standard output"), &cause))
        }
        _ => Ok(Status::Done),
    }
}

/// A path as one word of a suggested command.
pub(super) fn shell_path(path: &Path) -> String {
    let path = plain(path.display());
    text::argument(&if path.starts_with('-') && path != "-" { format!("./{path}") } else { path })
}
