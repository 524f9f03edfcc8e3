use super::{Console, Status, page::Page, sheet::csv};
use crate::{
    error::Result, projection::Detail, query::competition, rules::competition::TableState,
};

/// Show a tournament round's tables, or result slips to print
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog pairings
  warlog pairings --slips > slips.txt
  warlog pairings --round 2 --csv > round-2.csv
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
}

/// One round.
#[derive(serde::Serialize, schemars::JsonSchema)]
pub(super) struct Output {
    round: usize,
    tables: Vec<TableState>,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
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
    let output = Output { round, tables: tournament.pairings(round, snapshot.roster()) };
    if args.csv {
        let titles = ["Round", "Table", "Player 1", "Score 1", "Player 2", "Score 2", "Winner"];
        return console.write(&csv(&titles, output.tables.iter().map(cells)));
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
    })
}

fn cells(table: &TableState) -> Vec<String> {
    let [first, second] =
        table.scores.map(|scores| scores.map(|score| score.to_string())).unwrap_or_default();
    let opponent = table.players.get(1).cloned().unwrap_or("BYE".into());
    vec![
        table.round.to_string(),
        table.table.to_string(),
        table.players[0].clone(),
        first,
        opponent,
        second,
        table.winner.clone().unwrap_or_default(),
    ]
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
