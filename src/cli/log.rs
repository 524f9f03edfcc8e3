use super::{Console, Status, output::OutputFlag, page::Page};
use crate::{
    error::Result,
    event::Actor,
    history::TimelineEntry,
    projection::{Detail, Verdict},
    query::{LogLine, Point},
};

/// List the events in order, with their verdicts
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog log --last 10
  warlog log --round 2 --as bob
  warlog log --verdict set-aside
  warlog log --script -o game.txt      for `warlog record --file`

With --json, it prints an object a line.")]
pub(super) struct Args {
    /// Only this round; 0 is the setup
    #[arg(long, value_name = "N")]
    round: Option<u32>,
    /// Only this player's
    #[arg(long = "as", alias = "actor", value_name = "NAME", allow_hyphen_values = true)]
    actor: Option<String>,
    /// Only those with this verdict
    #[arg(long, ignore_case = true)]
    verdict: Option<VerdictFilter>,
    /// Only those after this event, seal:N or round:N
    #[arg(long, value_name = "POINT")]
    after: Option<String>,
    /// Only the last N of them
    #[arg(long, short = 'n', value_name = "N")]
    last: Option<usize>,
    /// Print the game actions that count, as a script
    #[arg(long)]
    script: bool,
    #[command(flatten)]
    output: OutputFlag,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum VerdictFilter {
    Applied,
    SetAside,
    Voided,
    Amended,
}

impl From<VerdictFilter> for Verdict {
    fn from(filter: VerdictFilter) -> Self {
        match filter {
            VerdictFilter::Applied => Self::Applied,
            VerdictFilter::SetAside => Self::SetAside,
            VerdictFilter::Voided => Self::Voided,
            VerdictFilter::Amended => Self::Amended,
        }
    }
}

pub(super) type Output = LogLine;

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    console.redirect(&args.output)?;
    let projection = console.open()?.project(Detail::Verdicts)?;
    let player = args.actor.as_deref().map(|name| projection.roster().find(name)).transpose()?;
    let actor = player.map(|person| Actor::Player(person.id));
    let after = args.after.as_deref().map(|point| Point::find(&projection, point)).transpose()?;
    let is_wanted = |entry: &&TimelineEntry| {
        let judgement = projection.judgement(entry.node);
        args.round.is_none_or(|round| round == judgement.round)
            && args.verdict.is_none_or(|filter| judgement.verdict == filter.into())
            && actor.is_none_or(|actor| actor == projection.graph().envelope(entry.node).actor)
            && (!args.script || judgement.is_needed)
    };
    let start = after.map_or(0, |point| projection.timeline.position(point.0) + 1);
    let entries: Vec<&TimelineEntry> =
        projection.timeline.entries[start..].iter().filter(is_wanted).collect();
    let skipped = args.last.map_or(0, |last| entries.len().saturating_sub(last));
    for entry in &entries[skipped..] {
        let line: Output = LogLine::of(&projection, entry.node);
        console.print(&line, |page: &mut Page| match &line.summary.replaced_by[..] {
            _ if !args.script => page.event(0, &line.summary),
            [] => page.line(&line.summary.action),
            replacements => page.indented(0, replacements),
        })?;
    }
    Ok(Status::Done)
}
