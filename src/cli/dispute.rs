use super::{Console, Status, console::SignFlags};
use crate::{
    app::{Disputed, MakeDispute},
    error::Result,
    text::Note,
};

/// Object to an event. It stays open in the audit until an official rules, and blocks nothing
#[derive(clap::Args)]
#[command(after_help = "Example:
  warlog dispute round:2/turn:1 --as bob --reason \"Vader took 4 damage, not 9\"")]
pub(super) struct Args {
    /// An id, the start of one, or a place such as round:2/turn:1
    event: String,
    /// The player who objects [default: this device's one player, unless it is an official's]
    #[arg(long = "as", value_name = "NAME", allow_hyphen_values = true)]
    actor: Option<String>,
    /// What is wrong with it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: String,
    #[command(flatten)]
    flags: SignFlags,
}

pub(super) type Output = Disputed;

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let reason = Note::typed(&args.reason)?;
    let dispute = MakeDispute { actor: args.actor.as_deref(), event: &args.event, reason };
    let output: Output = console.execute(dispute, args.flags)?.outcome;
    console.print(&output, |page| {
        page.line(format_args!("Dispute {} objects to:", output.id.short()));
        page.event(2, &output.disputed);
        page.line("Play goes on. Once an official has your file, the audit shows it to them.");
    })
}
