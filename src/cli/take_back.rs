use schemars::JsonSchema;
use serde::Serialize;

use super::{Console, Status, console::SignFlags, diff, state};
use crate::{
    app::{GrantTakeBack, Receipt, Ruled, TakeBack, TakenBack},
    error::Result,
    query::StateReport,
    text::Note,
};

/// Withdraw your report, or ask for your last action back; or grant another player's request
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog take-back --reason \"wrong planet\"
  warlog take-back --grant                on the opponent's device, or an official's

A report that nobody has confirmed is withdrawn at once. Anything else stands until it is granted.")]
pub(super) struct Args {
    /// The player who asks or grants [default: this device's one player, unless it is an official's]
    #[arg(long = "as", value_name = "NAME", allow_hyphen_values = true)]
    actor: Option<String>,
    /// Why, for the log
    #[arg(long, value_name = "TEXT", default_value = "a slip", allow_hyphen_values = true)]
    reason: String,
    /// Grant a request. Its id is needed only if several are waiting
    #[arg(long, value_name = "REQUEST", num_args = 0..=1, default_missing_value = "", conflicts_with = "reason")]
    grant: Option<String>,
    #[command(flatten)]
    flags: SignFlags,
}

/// A withdrawal or a request, or else the ruling that granted one.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Output {
    Asked(Box<TakenBack>),
    Granted(Ruled),
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let actor = args.actor.as_deref();
    let (output, snapshot) = match &args.grant {
        Some(request) => {
            let Receipt { outcome, snapshot } =
                console.execute(GrantTakeBack { actor, request }, args.flags)?;
            (Output::Granted(outcome), snapshot)
        }
        None => {
            let take_back = TakeBack { actor, event: None, reason: Note::typed(&args.reason)? };
            let Receipt { outcome, snapshot } = console.execute(take_back, args.flags)?;
            (Output::Asked(Box::new(outcome)), snapshot)
        }
    };
    let warlog = console.command_prefix();
    console.print(&output, |page| {
        match &output {
            Output::Asked(asked) if asked.withdrawn => {
                page.line("Withdrawn:");
                page.event(2, &asked.action);
            }
            Output::Asked(asked) => {
                page.line(format_args!("Request {} asks to take back:", asked.id.short()));
                page.event(2, &asked.action);
                let who = if snapshot.engine.has_revisions() {
                    "the opponent or an official"
                } else {
                    "an official"
                };
                page.line(format_args!(
                    "It stands until {who} has your file, and runs `warlog take-back --grant`."
                ));
            }
            Output::Granted(ruled) => {
                page.line("Taken back:");
                page.events(2, ruled.changes.iter().map(|change| &change.summary));
                page.line("In the game:");
                diff::render(page, 2, &ruled.differences);
            }
        }
        state::render_headline(page, &StateReport::of(&snapshot), &warlog);
    })
}
