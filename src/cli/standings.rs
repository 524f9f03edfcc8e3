use super::{Console, Status, page::Page, sheet::csv};
use crate::{error::Result, query::competition, rules::competition::Standing, text};

/// Show a tournament's standings, or why a player ranks where they do
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog standings
  warlog standings --player alice       each game's points, and each opponent's part
  warlog standings --round 2 --csv > after-2.csv
  warlog standings --cryodex > event.json")]
pub(super) struct Args {
    /// As they stood after this round, with today's corrections
    #[arg(long, value_name = "N")]
    round: Option<usize>,
    /// The working for one player
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    player: Option<String>,
    /// For a spreadsheet
    #[arg(long, conflicts_with = "player")]
    csv: bool,
    /// The players and every round, in Cryodex's JSON
    #[arg(long, conflicts_with_all = ["player", "csv"])]
    cryodex: bool,
}

/// The standings.
#[derive(serde::Serialize, schemars::JsonSchema)]
pub(super) struct Output {
    round: usize,
    standings: Vec<Standing>,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let snapshot = console.open()?.snapshot()?;
    let roster = snapshot.roster();
    let tournament = competition::of(&snapshot)?;
    let round = competition::pick_round(tournament, args.round)?;
    let output = Output { round, standings: tournament.standings(round, roster) };
    if args.cryodex {
        return console
            .write(format!("{:#}\n", competition::cryodex(tournament, round, roster)).as_bytes());
    } else if args.csv {
        let titles = Standing::TITLES.into_iter().chain(["status"]).map(String::from).collect();
        return console
            .write(&csv([titles].into_iter().chain(output.standings.iter().map(Standing::row))));
    }
    let Some(typed) = &args.player else {
        return console.print(&output, |page| {
            page.heading(format_args!("{}: standings after round {round}", snapshot.ledger.title));
            page.table(
                2,
                [Standing::TITLES.map(String::from).into()]
                    .into_iter()
                    .chain(output.standings.iter().map(Standing::row)),
            );
        });
    };
    let at = text::pick("player", typed, output.standings.iter().map(|standing| &standing.name))?;
    console.print(&Output { round, standings: vec![output.standings[at].clone()] }, |page| {
        explain(page, &output.standings, at)
    })
}

fn explain(page: &mut Page, standings: &[Standing], at: usize) {
    let own = &standings[at];
    page.heading(format_args!("{} is ranked {} of {}", own.name, own.rank, standings.len()));
    let mut rows = vec![
        ["round", "opponent", "score", "points", "mov", "opponent's points a round"]
            .map(String::from),
    ];
    for game in &own.games {
        let score = game
            .scores
            .map(|[a, b]| format!("{} {a} to {b}", if game.won { "won" } else { "lost" }))
            .unwrap_or_default();
        let part = game.opponent_record.map_or("not counted".into(), |[points, played]| {
            format!("{points}/{played} = {:.2}", points as f64 / played as f64)
        });
        rows.push([
            game.round.to_string(),
            game.opponent.clone().unwrap_or("(bye)".into()),
            score,
            game.points.to_string(),
            game.mov.to_string(),
            part,
        ]);
    }
    let total = |label: &str, [points, mov]: [i64; 2], last: String| {
        [label.into(), String::new(), String::new(), points.to_string(), mov.to_string(), last]
    };
    rows.extend(
        (own.adjustment != [0; 2]).then(|| total("adjusted", own.adjustment, String::new())),
    );
    rows.push(total("in all", [own.points, own.mov], format!("mean {:.2}", own.sos)));
    page.table(2, rows);
    for pair in standings[at.saturating_sub(1)..standings.len().min(at + 2)].windows(2) {
        page.line(format_args!(
            "{} is ahead of {} {}.",
            pair[0].name,
            pair[1].name,
            pair[0].lead_over(&pair[1])
        ));
    }
}
