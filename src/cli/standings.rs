use std::path::PathBuf;

use super::{Console, Status, output::OutputFlag, page::Page};
use crate::{
    error::{Error, Result, Suggestion, hint},
    native::files,
    query::competition::{self, StandingsSheet},
    rules::competition::{GameRecord, Standing},
    text, ui,
};

/// Show a tournament's standings, or why a player ranks where they do
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog standings
  warlog standings --player alice       each game's points, and each opponent's part
  warlog standings --round 2 --csv -o after-2.csv
  warlog standings --chat               to paste into a chat
  warlog standings --picture top.svg
  warlog standings --cryodex -o event.json")]
pub(super) struct Args {
    /// As they stood after this round, with today's corrections
    #[arg(long, value_name = "N")]
    round: Option<usize>,
    /// All of one player's games, and the working for their rank
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, group = "form")]
    player: Option<String>,
    /// For a spreadsheet
    #[arg(long, group = "form")]
    csv: bool,
    /// As text that fits one chat message
    #[arg(long, group = "form")]
    chat: bool,
    /// Write them as a picture; the name ends in .svg
    #[arg(long, value_name = "FILE.svg", group = "form")]
    picture: Option<PathBuf>,
    /// The players and every round, in Cryodex's JSON
    #[arg(long, group = "form")]
    cryodex: bool,
    #[command(flatten)]
    output: OutputFlag,
}

/// The standings.
#[derive(serde::Serialize, schemars::JsonSchema)]
pub(super) struct Output {
    round: usize,
    standings: Vec<Standing>,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    console.redirect(&args.output)?;
    let snapshot = console.open()?.snapshot()?;
    let tournament = competition::of(&snapshot)?;
    let round = competition::pick_round(tournament, args.round)?;
    let sheet = StandingsSheet::of(&snapshot, round)?;
    let wrong_bracket = tournament.wrong_bracket(snapshot.roster());
    console.warn_all(wrong_bracket.map(|message| {
        Error::refused(message, hint![Suggestion::Audit, " says what can be done"])
    }));
    let has_other_form = args.chat || args.picture.is_some() || args.player.is_some();
    if args.cryodex {
        let (json, warning) = competition::cryodex(&snapshot, round)?;
        console.warn_all(warning);
        return console.write(format!("{json:#}\n").as_bytes());
    } else if args.csv || (args.output.is_csv() && !has_other_form) {
        return console.write(&sheet.csv());
    } else if args.chat {
        return console.write(format!("{}\n", sheet.chat()).as_bytes());
    } else if let Some(path) = &args.picture {
        files::write_view(path, ".svg", ui::standings_picture(&sheet).as_bytes())?;
        let written = format!(
            "Wrote {}. For a PNG, open the standings with `warlog serve`.",
            files::name_of(path)
        );
        return console
            .print(&Output { round, standings: sheet.standings }, |page| page.line(written));
    }
    let output = Output { round, standings: sheet.standings };
    let Some(typed) = &args.player else {
        return console.print(&output, |page| {
            page.heading(format_args!("{}: standings after round {round}", snapshot.ledger.title));
            let titles = Standing::TITLES.map(String::from).into();
            page.table(
                2,
                [titles].into_iter().chain(output.standings.iter().map(Standing::row_with_remarks)),
            );
        });
    };
    let index =
        text::pick("player", typed, output.standings.iter().map(|standing| &standing.name))?;
    console.print(&Output { round, standings: vec![output.standings[index].clone()] }, |page| {
        render_working(page, &output.standings, index)
    })
}

fn render_working(page: &mut Page, standings: &[Standing], index: usize) {
    let player = &standings[index];
    page.heading(format_args!("{} is ranked {} of {}", player.name, player.rank, standings.len()));
    let mut rows = vec![
        ["round", "opponent", "score", "points", "mov", "opponent's points a round"]
            .map(String::from),
    ];
    for game in &player.games {
        let part = game.opponent_record.map_or("not counted".into(), |[points, played]| {
            format!("{points}/{played} = {:.2}", points as f64 / played as f64)
        });
        rows.push([
            game.round.to_string(),
            game.opponent.clone().unwrap_or("(bye)".into()),
            game.outcome(),
            game.points.to_string(),
            game.mov.to_string(),
            part,
        ]);
    }
    let total = |label: &str, [points, mov]: [i64; 2], last: String| {
        [label.into(), String::new(), String::new(), points.to_string(), mov.to_string(), last]
    };
    if player.adjustment != [0; 2] {
        rows.push(total("adjusted", player.adjustment, String::new()));
    }
    rows.push(total("in all", [player.points, player.mov], format!("mean {:.2}", player.sos)));
    page.table(2, rows);
    page.table(2, player.elimination_games.iter().map(GameRecord::row));
    page.indented(0, Standing::leads_around(standings, index));
}
