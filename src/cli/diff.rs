use super::{Console, Status, page::Page};
use crate::{
    error::Result,
    projection::Detail,
    query::{Diff, Difference, Perspective, Point},
};

/// Show what changed between two points
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog diff round:1 round:2
  warlog diff seal:1              from there to now")]
pub(super) struct Args {
    /// An event, seal:N, round:N or start
    from: String,
    /// Another
    #[arg(default_value = "now")]
    to: String,
}

pub(super) type Output = Diff;

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let projection = console.open()?.project(Detail::Verdicts)?;
    let snapshot =
        |point| Point::find(&projection, point)?.snapshot(&projection, Perspective::AsCorrected);
    let diff: Output = Diff::between(&snapshot(&args.from)?, &snapshot(&args.to)?);
    console.print(&diff, |page| render(page, 0, &diff.changes))
}

pub(super) fn render(page: &mut Page, depth: usize, changes: &[Difference]) {
    let shown = |value: &Option<String>| value.clone().unwrap_or("-".into());
    let row = |Difference { what, before, after }: &Difference| {
        [what.clone(), format!("{} -> {}", shown(before), shown(after))]
    };
    page.table(depth, changes.iter().map(row));
    if changes.is_empty() {
        page.indented(depth, ["no difference"]);
    }
}
