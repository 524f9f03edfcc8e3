use super::{Console, Status, output::OutputFlag, page::Page};
use crate::{
    error::Result,
    native::system,
    projection::Detail,
    query::competition,
    rules::competition::{RoundClock, TableState},
};

/// Show a tournament round's tables, or result slips to print
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog pairings
  warlog pairings --slips -o slips.txt
  warlog pairings --round 2 --csv -o round-2.csv
  warlog pairings --round 2 --redraw      anyone can check the draw")]
pub(super) struct Args {
    /// The round [default: the last that was paired]
    #[arg(long, value_name = "N")]
    round: Option<usize>,
    /// A slip for each table, to cut out and fill in
    #[arg(long)]
    slips: bool,
    /// For a spreadsheet; `warlog import` reads it back once the scores are filled in
    #[arg(long, conflicts_with = "slips")]
    csv: bool,
    /// Draw the round again from its seal, and fail if the tables differ
    #[arg(long)]
    redraw: bool,
    #[command(flatten)]
    output: OutputFlag,
}

/// One round.
#[derive(serde::Serialize, schemars::JsonSchema)]
pub(super) struct Output {
    round: usize,
    tables: Vec<TableState>,
    /// Null unless it was started in this round, and a table is still playing.
    clock: Option<RoundClock>,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    console.redirect(&args.output)?;
    let session = console.open()?;
    let snapshot = session.snapshot()?;
    let tournament = competition::of(&snapshot)?;
    let round =
        competition::pick_round(tournament, args.round.or(Some(tournament.round_count().max(1))))?;
    if args.redraw {
        competition::check_draw(&session.project(Detail::Verdicts)?, round)?;
        console.note(format_args!("Round {round} is what its seal gives."));
    }
    drop(session);
    let clock = tournament.clock().filter(|_| round == tournament.round_count());
    let now = system::now();
    let output = Output { round, tables: tournament.pairings(round, snapshot.roster()), clock };
    if args.csv || (args.output.is_csv() && !args.slips) {
        console.warn_all(competition::not_in_pairings(
            &tournament.standings(round, snapshot.roster()),
        ));
        return console.write(&competition::pairings_csv(&output.tables));
    }
    console.print(&output, |page| {
        if args.slips {
            for table in &output.tables {
                render_slip(page, &snapshot.ledger.title, table);
            }
            return;
        }
        page.heading(format_args!("{}: round {round}", snapshot.ledger.title));
        page.table(2, output.tables.iter().map(TableState::row));
        if let Some(clock) = &output.clock {
            page.heading(format_args!("The clock: {}", time_left(clock.ends_at, now)));
            page.indented(
                2,
                clock.extra_minutes.keys().map(|&table| {
                    format!("table {table}: {}", time_left(clock.ends_at_table(table), now))
                }),
            );
        }
    })
}

/// Such as "42 min left". A part of a minute counts as a whole one.
fn time_left(ends_at: i64, now: i64) -> String {
    match u64::try_from(ends_at.saturating_sub(now)).map(|seconds| seconds.div_ceil(60)) {
        Ok(minutes @ 1..) => format!("{minutes} min left"),
        _ => "time is up".into(),
    }
}

fn render_slip(page: &mut Page, title: &str, table: &TableState) {
    if table.players.len() == 2 {
        page.heading(format_args!("{title}: round {}, table {}", table.round, table.table));
        let row = |name: &String| {
            [
                name.clone(),
                "score ______".into(),
                "[ ] won   [ ] no ships   [ ] conceded".into(),
                "signed ____________".into(),
            ]
        };
        page.table(2, table.players.iter().map(row));
        page.line(format_args!("\n{}", "- ".repeat(44).trim_end()));
    }
}
