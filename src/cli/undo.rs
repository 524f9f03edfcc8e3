use super::{Console, Status, console::SignFlags, rule};
use crate::{
    app::{RulingKind, RulingRequest},
    error::Result,
    text::Note,
};

/// Void the last game action (organizer and judges). It stays in the log
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog undo
  warlog undo --reason \"wrong planet\"

Run it again to go further back.")]
pub(super) struct Args {
    /// Why, for the log
    #[arg(long, value_name = "TEXT", default_value = "undo", allow_hyphen_values = true)]
    reason: String,
    /// Go ahead even if later play is set aside
    #[arg(long)]
    cascade: bool,
    #[command(flatten)]
    flags: SignFlags,
}

#[cfg(test)]
pub(super) type Output = rule::Output;

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let request = RulingRequest {
        kind: RulingKind::Undo,
        events: Vec::new(),
        reason: Note::typed(&args.reason)?,
        cascade: args.cascade,
    };
    rule::make_ruling(console, request, args.flags)
}
