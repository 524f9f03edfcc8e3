use schemars::JsonSchema;
use serde::Serialize;

use super::{Console, Status, console::SignFlags};
use crate::{
    app::{Receipt, Seal},
    error::Result,
    event::{DeviceKey, Digest},
    projection::SealInfo,
    text::count,
};

/// Fix the outcome so far: nothing that a player signs can change it afterwards (organizer only)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog seal
  warlog seal --hand-over 3f9a0c11d2      that device becomes the organizer

Merge everyone's files first: an action for a sealed moment that arrives later is set aside.")]
pub(super) struct Args {
    /// The next organizer: a key on the roster, or the name of a player with one device
    #[arg(long, value_name = "KEY")]
    hand_over: Option<String>,
    #[command(flatten)]
    flags: SignFlags,
}

/// The last seal.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    #[serde(flatten)]
    seal: SealInfo,
    /// False if all was sealed already.
    new: bool,
    outcome: Digest,
    /// From here on.
    organizer: DeviceKey,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let seal = Seal { hand_over: args.hand_over.as_deref(), upgrade: false };
    let Receipt { outcome: id, snapshot } = console.execute(seal, args.flags)?;
    let output = Output {
        seal: snapshot.ledger.seal.clone(),
        new: id.is_some(),
        outcome: snapshot.outcome(),
        organizer: snapshot.roster().organizer(),
    };
    console.print(&output, |page| {
        let SealInfo { number, id, events, .. } = &output.seal;
        let start = if output.new { "" } else { "Nothing new to seal. " };
        page.line(format_args!("{start}Seal {number} covers {}.", count(*events, "event")));
        page.line(format_args!("Post its id where the players can see it. They can check any copy with:\n  warlog audit FILE --expect {id}"));
        if args.hand_over.is_some() {
            page.line(format_args!("The organizer is now {}. Send it this ledger.", snapshot.roster().describe(output.organizer)));
        }
    })
}
