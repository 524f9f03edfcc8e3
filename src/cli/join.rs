use std::path::PathBuf;

use super::{Console, Status};
use crate::{
    app::{Joined, Session},
    error::Result,
    native::{Home, LedgerFolder, files},
    text::{self, count, plain},
};

/// Make a copy of a campaign on this device, from a bundle
#[derive(clap::Args)]
#[command(after_help = "Example:
  warlog join game from-alice.wlb")]
pub(super) struct Args {
    /// A new folder for the ledger
    dir: PathBuf,
    /// What `warlog export` wrote, as a file or a link; - is standard input
    #[arg(required = true)]
    bundle: Vec<PathBuf>,
}

pub(super) type Output = Joined;

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let mut session = Session::join(
        &LedgerFolder(&args.dir),
        &files::read_bundles(&files::expand_wildcards(args.bundle))?,
    )?;
    session.set_device(console.home().map(Home::into_device));
    let output: Output = session.joined()?;
    let device = session.public_key().ok().flatten();
    console.print_notices(&mut session);
    super::leak(session.history()?.clone());
    drop(session);
    console.set_ledger(&args.dir);
    let warlog = console.command_prefix();
    console.print(&output, |page| {
        let folder = plain(args.dir.display());
        let events = count(output.events, "event");
        page.line(format_args!("Joined {} in {folder}: {events}, all verified.", output.title));
        page.line("Compare these with the organizer's:");
        page.line(format_args!("  campaign   {}", output.campaign));
        page.line(format_args!("  organizer  {}", output.organizer));
        if device == Some(output.organizer) {
            page.line(format_args!("This device is the organizer. Try: {warlog} next"));
        } else if output.players.is_empty() {
            page.line(
                "This device can read but not sign. \
                 To play, send the organizer what `warlog key` prints.",
            );
        } else {
            let players = text::list(&output.players, "and");
            page.line(format_args!("This device plays for {players}. Try: {warlog} next"));
        }
    })
}
