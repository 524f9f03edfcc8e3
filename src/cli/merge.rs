use std::path::PathBuf;

use super::{
    Console, Status,
    console::write_mode,
    page::{Page, WARNING, paint},
    state,
};
use crate::{
    app::{Arrival, Merged},
    error::{Error, Result, Suggestion, hint},
    native::files,
    query::VerdictChange,
    text::count,
};

/// Add the events in other devices' bundles, and say what changed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog merge from-bob.wlb from-carol.wlb
  warlog merge from-bob.wlb --dry-run
  warlog merge 'https://example.org/warlog/#wlink1...'
  warlog merge -                 paste text, then press Ctrl-D (on Windows, Ctrl-Z and Enter)

Files may come in any order, and more than once. If one is refused, nothing changes.")]
pub(super) struct Args {
    /// Bundles, binary or text, or links; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Show what would change, and keep nothing
    #[arg(long)]
    dry_run: bool,
    /// Also take what is usually left out: floods of events that do nothing, and all from revoked keys
    #[arg(long)]
    all: bool,
}

pub(super) type Output = Merged;

pub(super) fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    args.files = files::expand_wildcards(args.files);
    let received = files::receive(&args.files)?;
    let unused = received.messages.iter().map(|message| Error::from(message.why_not_news()));
    let unused: Vec<Error> = unused.map(|error| error.at("a link was left out")).collect();
    let bundles = received.into_bundles()?;
    console.warn_all(unused);
    let merged: Output = {
        let mut session = console.open_unsynced()?;
        if args.all {
            session.take_everything();
        }
        session.enable_auto_sync();
        let merged = match session.take_in(&bundles, write_mode(args.dry_run))? {
            Arrival::Merged(merged) => *merged,
            Arrival::Gap(error) if args.files.iter().any(|file| files::link_in(file).is_some()) => {
                let hint = hint![
                    "give the earlier link too, or send back what ",
                    Suggestion::Request,
                    " prints"
                ];
                return Err(error.with_hint(hint));
            }
            Arrival::Gap(error) => return Err(error),
        };
        console.print_notices(&mut session);
        console.warn_all(session.missing_events());
        merged
    };
    let warlog = console.command_prefix();
    console.print(&merged, |page| {
        render(page, &merged, if args.dry_run { "Would merge" } else { "Merged" }, &warlog)
    })?;
    super::leak(merged);
    Ok(Status::Done)
}

pub(super) fn render(page: &mut Page, merged: &Merged, verb: &str, warlog: &str) {
    render_news(page, merged, verb);
    match &merged.state {
        Some(state) => state::render_headline(page, state, warlog),
        None => page.line("This warlog lacks the campaign's rules: upgrade it to see the game."),
    }
}

/// What arrived from whom, and every verdict that changed.
pub(super) fn render_news(page: &mut Page, merged: &Merged, verb: &str) {
    page.line(merged.headline(verb));
    page.events(2, merged.notable().iter());
    render_changes(page, &merged.changes);
}

pub(super) fn render_changes(page: &mut Page, changes: &[VerdictChange]) {
    if !changes.is_empty() {
        page.line(format_args!("{} changed:", count(changes.len(), "verdict")));
    }
    for VerdictChange { summary, was, .. } in changes {
        let change = format!("[{} -> {}]", was.word(), summary.verdict.word());
        page.event_with_note(2, summary, &format!("  {}", paint(WARNING, change)));
    }
}
