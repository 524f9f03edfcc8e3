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
#[command(after_help = "Example:\n  warlog join game from-alice.wlb")]
pub(super) struct Args {
    /// A new folder for the ledger
    dir: PathBuf,
    /// What `warlog export` wrote; - is standard input
    #[arg(required = true)]
    bundle: Vec<PathBuf>,
}

pub(super) type Output = Joined;

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let mut session = Session::join(&LedgerFolder(&args.dir), &files::read_bundles(&args.bundle)?)?;
    session.set_device(console.home().map(Home::into_device));
    let output: Output = session.joined()?;
    let device = session.public_key().ok().flatten();
    super::leave(session.history()?.clone());
    drop(session);
    console.point_at(&args.dir);
    let warlog = console.warlog();
    console.print(&output, |page| {
        page.line(format_args!("Joined {} in {}: {}, all verified.", output.title, plain(args.dir.display()), count(output.events, "event")));
        page.line("Compare these with the organizer's:");
        page.table(2, [["campaign".into(), output.campaign.to_string()], ["organizer".into(), output.organizer.to_string()]]);
        page.line(match &output.players[..] {
            _ if device == Some(output.organizer) => format!("This device is the organizer. Try: {warlog} next"),
            [] => "This device can read but not sign. To play, send the organizer what `warlog key` prints.".into(),
            players => format!("This device plays for {}. Try: {warlog} next", text::list(players, "and")),
        });
    })
}
