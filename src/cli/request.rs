pub(super) use super::link::Output;
use super::{Console, Status, link::AppFlag, output::OutputFlag};
use crate::{bundle::Message, error::Result};

/// Print a link that asks another device for the events that this ledger lacks
#[derive(clap::Args)]
#[command(after_help = "Example:
  warlog request

The other side opens it in the app, or runs `warlog export - --link --for LINK`.")]
pub(super) struct Args {
    #[command(flatten)]
    app: AppFlag,
    #[command(flatten)]
    output: OutputFlag,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    console.redirect(&args.output)?;
    let app = args.app.address()?;
    let output = Output { link: Message::Request(console.open()?.request()?).link(app.as_deref()) };
    console.print(&output, |page| page.line(&output.link))
}
