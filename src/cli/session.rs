//! What every command needs: the ledger, this device's home, and somewhere to print.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::page::{BAD, Page, WARNING, paint};
use crate::{
    error::{Error, ErrorKind, Hint, Result},
    import,
    keys::Home,
    ledger::{self, Ledger, Signing, Transaction},
    projection::Snapshot,
    shell,
    text::{self, plain},
};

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

pub(super) fn write_mode(dry_run: bool) -> ledger::Write {
    if dry_run { ledger::Write::DryRun } else { ledger::Write::Keep }
}

pub(super) struct Session<'a> {
    ledger: Option<PathBuf>,
    pub(super) json: bool,
    home: Result<Home>,
    out: &'a mut dyn Write,
    err: &'a mut dyn Write,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        ledger: Option<PathBuf>,
        json: bool,
        home: Result<Home>,
        out: &'a mut dyn Write,
        err: &'a mut dyn Write,
    ) -> Self {
        Self { ledger, json, home, out, err }
    }

    pub(super) fn home(&self) -> Result<Home> {
        self.home.clone()
    }

    /// From here on, suggested commands name this ledger.
    pub(super) fn point_at(&mut self, ledger: &Path) {
        self.ledger = Some(ledger.into());
    }

    pub(super) fn path(&self) -> &Path {
        self.ledger.as_deref().unwrap_or(Path::new("."))
    }

    /// How a command for this ledger starts.
    pub(super) fn warlog(&self) -> String {
        self.ledger
            .as_ref()
            .map_or("warlog".into(), |ledger| format!("warlog -C {}", shell_path(ledger)))
    }

    /// How a command that signs starts. A bundle takes none, so it is for whoever has the ledger.
    pub(super) fn warlog_to_sign(&self) -> String {
        if self.path().is_dir() { self.warlog() } else { "warlog".into() }
    }

    /// Opens the ledger as it is.
    pub(super) fn open_unsynced(&self) -> Result<Ledger> {
        import::open_ledger(self.path())
    }

    /// Opens the ledger, and brings it up to date if it remembers a sync folder.
    pub(super) fn open(&mut self) -> Result<Ledger> {
        let mut ledger = self.open_unsynced()?;
        self.sync(&mut ledger);
        self.warn_of_loss(&ledger);
        Ok(ledger)
    }

    pub(super) fn warn_of_loss(&mut self, ledger: &Ledger) {
        ledger.shortfall().iter().for_each(|warning| self.warn(warning));
    }

    pub(super) fn sync(&mut self, ledger: &mut Ledger) {
        let (merged, warnings) = ledger.catch_up(&self.home);
        warnings.iter().for_each(|warning| self.warn(warning));
        if merged.new > 0 {
            let mut page = Page::default();
            super::merge::tell_news(&mut page, &merged, "Synced");
            let _ = self.err.write_all(page.text().as_bytes());
        }
    }

    /// Signs from the state now.
    pub(super) fn sign<T>(
        &mut self,
        flags: SignFlags,
        work: impl FnOnce(&mut Transaction) -> Result<T>,
    ) -> Result<(T, Snapshot)> {
        let ledger = self.open()?;
        let snapshot = ledger.snapshot()?;
        self.sign_from(ledger, snapshot, flags, work)
    }

    pub(super) fn sign_from<T>(
        &mut self,
        mut ledger: Ledger,
        snapshot: Snapshot,
        flags: SignFlags,
        work: impl FnOnce(&mut Transaction) -> Result<T>,
    ) -> Result<(T, Snapshot)> {
        let signing = Signing {
            home: &self.home()?,
            write: write_mode(flags.dry_run),
            allow_fork: flags.allow_fork,
        };
        let done = ledger.sign(signing, snapshot, work)?;
        ledger.take_warnings().iter().for_each(|warning| self.warn(warning));
        if flags.dry_run {
            let _ = writeln!(self.err, "Dry run: nothing is recorded.");
        } else if ledger.is_online() {
            // An absent folder was warned of when the ledger was opened.
            self.sync(&mut ledger);
        }
        Ok(done)
    }

    /// Prints `output` as JSON, or as `render` words it.
    pub(super) fn print<T: Serialize>(
        &mut self,
        output: &T,
        render: impl FnOnce(&mut Page),
    ) -> Result<Status> {
        if self.json {
            let line = serde_json::to_writer(&mut *self.out, output).map_err(io::Error::from);
            return written(line).and_then(|_| self.write(b"\n"));
        }
        let mut page = Page::default();
        render(&mut page);
        self.write(page.text().as_bytes())
    }

    /// A reader that has gone away, such as `head`, is no error.
    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<Status> {
        written(self.out.write_all(bytes).and_then(|()| self.out.flush()))
    }

    pub(super) fn note(&mut self, text: impl std::fmt::Display) {
        let _ = writeln!(self.err, "{}", plain(text));
    }

    pub(super) fn warn(&mut self, warning: &Error) {
        let label = paint(WARNING, "Warning:");
        self.complain(label, &warning.to_string(), warning);
    }

    /// Prints the error, and gives its exit status.
    pub(super) fn fail(&mut self, error: &Error) -> u8 {
        let code = error.code().map(|code| format!(" [{code}]")).unwrap_or_default();
        self.complain(paint(BAD, "Error:"), &format!("{error}{code}"), error);
        match error.kind() {
            ErrorKind::Refused => 1,
            ErrorKind::Usage => 2,
            ErrorKind::Damaged => 3,
        }
    }

    fn complain(&mut self, label: String, message: &str, error: &Error) {
        let details: String =
            error.details().iter().map(|line| format!("  {}\n", plain(line))).collect();
        let _ = writeln!(
            self.err,
            "{label} {}\n{details}{} {}",
            plain(message),
            paint(WARNING, "Hint:"),
            plain(self.aimed(error.typed_hint()))
        );
    }

    /// Makes the commands in a hint name this ledger, so that they can be pasted.
    pub(super) fn aimed(&self, hint: &Hint) -> String {
        shell::sentence(&self.warlog(), hint)
    }
}

pub(super) fn written(result: io::Result<()>) -> Result<Status> {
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
    text::quote(&if path.starts_with('-') && path != "-" { format!("./{path}") } else { path })
}
