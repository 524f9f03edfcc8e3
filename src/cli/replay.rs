use super::{Console, Status};
use crate::{error::Result, projection::Detail, query::ReplayReport};

/// Tell the story step by step, with every change and its reason
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog replay
  warlog replay --round 2")]
pub(super) struct Args {
    /// Only this round, and the disputes and rulings about it; 0 is the setup
    #[arg(long, value_name = "N")]
    round: Option<u32>,
}

pub(super) type Output = ReplayReport;

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let projection = console.open()?.project(Detail::Narration)?;
    let replay: Output = ReplayReport::of(&projection, args.round)?;
    console.print(&replay, |page| {
        for scenes in replay.steps.chunk_by(|a, b| a.round == b.round) {
            page.heading(match scenes[0].round {
                0 => "Setup".into(),
                round if args.round.is_some_and(|wanted| wanted != round) => {
                    format!("Later, in round {round}")
                }
                round => format!("Round {round}"),
            });
            for scene in scenes {
                page.event(0, &scene.summary);
                page.indented(4, &scene.effects);
            }
        }
    })
}
