pub(super) use super::link::Output;
use super::{Console, Status, link::AppFlag, output::OutputFlag};
use crate::{app, bundle::Message, error::Result};

/// Print a link that invites players to join with their own devices
#[derive(clap::Args)]
#[command(after_help = "Example:
  warlog invite --app https://example.org/warlog/

One invitation serves everyone, and lets nobody in. Each player opens it in the app, or gives it to
`warlog answer`. The organizer gives their answer to `warlog roster accept`.")]
pub(super) struct Args {
    #[command(flatten)]
    app: AppFlag,
    #[command(flatten)]
    output: OutputFlag,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    console.redirect(&args.output)?;
    let app = args.app.address()?;
    let invitation = app::invitation(&console.open()?.snapshot()?);
    let output = Output { link: Message::Invitation(invitation).link(app.as_deref()) };
    console.print(&output, |page| page.line(&output.link))
}
