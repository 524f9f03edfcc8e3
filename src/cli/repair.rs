use std::path::PathBuf;

use super::{Console, Status, page::Page};
use crate::{
    app::Losses,
    error::Result,
    native::{self, Repaired, files},
    text::{self, count, plain},
};

/// Rebuild a damaged ledger from what can be read, its backups, and any bundles that you give
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog repair
  warlog repair from-bob.wlb

It also looks in a remembered sync folder. It deletes no event: the damaged files move into a folder
of their own. The exit status is 1 while events are missing, unless they are given up.")]
pub(super) struct Args {
    /// Exports or reports of this campaign, from any device
    #[arg(value_name = "BUNDLE")]
    files: Vec<PathBuf>,
    /// Go on without the events that are still missing: other commands stop warning of them
    #[arg(long)]
    give_up: bool,
}

pub(super) type Output = Repaired;

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let given = files::read_bundles(&files::expand_wildcards(args.files))?;
    let losses = if args.give_up { Losses::GiveUp } else { Losses::Await };
    let repaired: Output = native::repair(console.path(), &console.home()?, &given, losses)?;
    let warlog = console.command_prefix();
    console.print(&repaired, |page| render(page, &repaired, &warlog))?;
    Ok(if repaired.whole || repaired.given_up { Status::Done } else { Status::OpenFindings })
}

fn render(page: &mut Page, repaired: &Repaired, warlog: &str) {
    let events = count(repaired.events, "event");
    page.indented(0, repaired.skipped.iter().map(|why| format!("Skipped {}.", plain(why))));
    match (&repaired.moved_to, repaired.added) {
        (Some(aside), _) => page.line(format_args!(
            "Rebuilt the ledger with {events}, all verified. Its damaged files are in {}.",
            plain(aside)
        )),
        (None, added @ 1..) => {
            let added = count(added, "event");
            page.line(format_args!("Added {added}. The ledger is sound, and holds {events}."));
        }
        (None, _) => page.line(format_args!("The ledger is sound: {events}, all verified.")),
    }
    if repaired.mended_last_signed {
        page.line("This device's note of what it signed last is written anew, from this ledger.");
    }
    if !repaired.whole {
        return render_missing(page, repaired, warlog);
    }
    page.line(if repaired.proven {
        "Nothing is missing."
    } else {
        "Nothing is known to be missing, but too little was left to prove it. \
         Merge the other devices' files to be sure."
    });
}

fn render_missing(page: &mut Page, repaired: &Repaired, warlog: &str) {
    let unaccounted =
        repaired.expected.unwrap_or(0).saturating_sub(repaired.events + repaired.orphans);
    let missing = count(unaccounted.max(repaired.missing.len()).max(1), "event");
    let ids = text::list(repaired.missing.iter().map(|id| id.short()), "and");
    let ids = if repaired.missing.is_empty() { String::new() } else { format!(" ({ids})") };
    page.line(format_args!("Still missing: at least {missing}{ids}."));
    if repaired.orphans > 0 {
        let orphans = count(repaired.orphans, "event");
        page.line(format_args!("Kept among the backups until then: {orphans} that came later."));
    }
    if repaired.given_up {
        return page.line(
            "They are given up. Record the missing play again, \
             with --allow-fork once if warlog asks for it.",
        );
    }
    page.line(format_args!(
        "Get a whole export from another device, and run: {warlog} repair FILE"
    ));
    page.line(format_args!("If nobody has one, run: {warlog} repair --give-up"));
}
