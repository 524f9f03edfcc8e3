use schemars::JsonSchema;
use serde::Serialize;

use super::{Session, Status, session::SignFlags};
use crate::{
    error::Result,
    event::EventId,
    projection::Detail,
    query::{self, EventSummary},
    text::Note,
};

/// Object to an event. It stays open in the audit until an official rules, and blocks nothing
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  warlog dispute round:2/turn:1 --as bob --reason \"Vader took 4 damage, not 9\""
)]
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

/// A dispute that was recorded.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    id: EventId,
    disputed: EventSummary,
}

pub(super) fn run(args: Args, session: &mut Session) -> Result<Status> {
    let reason = Note::typed(&args.reason)?;
    let ledger = session.open()?;
    let projection = ledger.project(Detail::Verdicts)?;
    let disputed = EventSummary::of(&projection, query::find_event(&projection, &args.event)?);
    let (id, _) = session.sign_from(ledger, projection.snapshot, args.flags, |transaction| {
        transaction.dispute(args.actor.as_deref(), disputed.id, reason)
    })?;
    let output = Output { id, disputed };
    session.print(&output, |page| {
        page.line(format_args!("Dispute {} objects to:", id.short()));
        page.event(2, &output.disputed);
        page.line("Play goes on. Once an official has your file, the audit shows it to them.");
    })
}
