use std::path::PathBuf;

use super::{Session, Status, merge};
use crate::{
    error::{Error, Result, Suggestion, hint},
    ledger::Synced,
    text::plain,
};

/// Exchange events through a shared folder or a USB stick
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog sync /media/stick
  warlog sync ~/Dropbox/campaign --remember      from now on, every command syncs
  warlog sync --forget

A device writes only its own files there. Half-copied and foreign files are reported and skipped.")]
pub(super) struct Args {
    /// The shared folder [default: the remembered one]
    folder: Option<PathBuf>,
    /// Sync with it before every command reads, and after it writes
    #[arg(long, requires = "folder")]
    remember: bool,
    /// Stop doing that
    #[arg(long, conflicts_with = "folder")]
    forget: bool,
}

pub(super) type Output = Synced;

pub(super) fn run(args: Args, session: &mut Session) -> Result<Status> {
    let mut ledger = session.open_unsynced()?;
    if args.forget {
        ledger.remember_folder(None)?;
        return session
            .print(&Output::default(), |page| page.line("Commands no longer sync by themselves."));
    }
    let Some(folder) =
        args.folder.map_or_else(|| ledger.remembered_folder(), |folder| Ok(Some(folder)))?
    else {
        return Err(Error::usage(
            "this ledger remembers no sync folder",
            hint!["name one: ", Suggestion::RememberSyncFolder],
        ));
    };
    let (synced, published) = ledger.sync(&folder, &session.home()?)?;
    if args.remember {
        ledger.remember_folder(Some(&folder))?;
    }
    session.warn_of_loss(&ledger);
    drop(ledger);
    synced.skipped.iter().for_each(|skipped| session.warn(&skipped.warning()));
    let warlog = session.warlog();
    session.print(&synced, |page| {
        page.indented(
            0,
            synced.wrote.iter().map(|file| {
                format!("Wrote {} for the others.", plain(folder.join(file).display()))
            }),
        );
        page.indented(
            0,
            args.remember.then_some("From now on, every command syncs with that folder."),
        );
        merge::tell(page, &synced.merged, "Merged", &warlog);
    })?;
    published.map(|()| Status::Done)
}
