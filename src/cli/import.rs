use std::path::PathBuf;

use super::{Console, Status, console::SignFlags, page::Page};
use crate::{
    app::ImportResults,
    error::Result,
    import::results::{MAX_FILE_BYTES, read_results},
    native::{disk, files},
    rules::competition::{Imported, Winner},
    text::{count, full_list},
};

/// Record a tournament, or one round's results, from a spreadsheet or another program
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog import results.xlsx --dry-run
  warlog import season.csv --event 12
  warlog import cryodex.json --winner 2:Ana     she won her tied game in round 2

A table with no round column holds the current round. What the ledger has already is skipped.")]
pub(super) struct Args {
    /// A table (CSV or xlsx), Cryodex's report or JSON, or T4's report; - for standard input
    file: PathBuf,
    /// Which event, if the table's event_id column has several
    #[arg(long, value_name = "ID")]
    event: Option<String>,
    /// Who won a game, where the file does not say; repeat it for each
    #[arg(long, value_name = "ROUND:NAME", value_parser = winner)]
    winner: Vec<Winner>,
    #[command(flatten)]
    flags: SignFlags,
}

pub(super) type Output = Imported;

fn winner(typed: &str) -> Result<Winner, &'static str> {
    Winner::read(typed).ok_or("write the round's number and a name, as in 2:Ana")
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let file_name = &files::name_of(&args.file);
    let (results, warnings) =
        read_results(file_name, &disk::read(&args.file, MAX_FILE_BYTES)?, args.event.as_deref())?;
    console.warn_all(warnings);
    let import = ImportResults { file_name, results: &results, winners: &args.winner };
    let imported: Output = console.execute(import, args.flags)?.outcome;
    let warlog = console.command_prefix();
    console.print(&imported, |page| {
        render(page, &imported);
        let open = count(imported.open_findings, "open finding");
        page.line(match (imported.open_findings, args.flags.dry_run) {
            (0, false) => "The audit has no open findings.".into(),
            (0, true) => "The audit would have no open findings.".into(),
            (_, false) => format!("The audit has {open}: see `{warlog} audit`."),
            (_, true) => format!("The audit would have {open}."),
        });
    })
}

fn render(page: &mut Page, imported: &Imported) {
    if imported.events == 0 {
        return page.line("Nothing is new: the ledger has all of it.");
    }
    if !imported.players.is_empty() {
        page.line(format_args!("Added {} to the roster.", count(imported.players.len(), "player")));
        page.indented(2, [full_list(&imported.players)]);
    }
    for round in &imported.rounds {
        page.line(round.describe());
    }
    if !imported.readings.is_empty() {
        page.line("Not decided by the scores alone:");
        for reading in &imported.readings {
            page.line(format_args!("  {reading}"));
        }
    }
}
