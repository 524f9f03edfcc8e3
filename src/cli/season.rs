use std::{num::NonZeroUsize, path::PathBuf};

use super::{Console, Status, output::OutputFlag, page::Page};
use crate::{
    app::SeasonFiles,
    error::Result,
    native::{self, files},
    query::season::{Alias, Scoring, Season, SeasonStanding},
    rules::competition::GameRecord,
    text::{self, count},
    ui,
};

/// Verify several tournaments, and rank their players across them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog season spring.wlb summer.html autumn
  warlog season *.wlb --placings 10,8,6,4 --best 3
  warlog season *.wlb --alias \"Rob=Robert Hale\" --page season.html

Names that differ only in case, or that share a device, count as one player.")]
pub(super) struct Args {
    /// Bundles, reports or ledgers; a tournament that is given twice counts once
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Points for first place, second place and so on [default: the tournament points]
    #[arg(long, value_name = "N,N,...")]
    placings: Option<String>,
    /// Count only each player's best N tournaments
    #[arg(long, value_name = "N")]
    best: Option<NonZeroUsize>,
    /// Count the first name as the second; repeat it for each
    #[arg(long, value_name = "OTHER=NAME", allow_hyphen_values = true)]
    alias: Vec<String>,
    /// One player's tournaments and games
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, group = "form")]
    player: Option<String>,
    /// For a spreadsheet
    #[arg(long, group = "form")]
    csv: bool,
    /// Write a web page to post; the name ends in .html
    #[arg(long, value_name = "FILE.html", group = "form")]
    page: Option<PathBuf>,
    #[command(flatten)]
    output: OutputFlag,
}

pub(super) type Output = Season;

pub(super) fn run(mut args: Args, console: &mut Console) -> Result<Status> {
    args.files = files::expand_wildcards(args.files);
    console.redirect(&args.output)?;
    let scoring = Scoring {
        placings: args
            .placings
            .as_deref()
            .map(Scoring::read_placings)
            .transpose()?
            .unwrap_or_default(),
        best: args.best.map(NonZeroUsize::get),
        aliases: args.alias.iter().map(|typed| Alias::read(typed)).collect::<Result<_>>()?,
    };
    let mut gathered = SeasonFiles::default();
    for path in &args.files {
        gathered.add(&files::name_of(path), &native::open(path, console.home())?)?;
    }
    let mut season: Output = gathered.rank(&scoring)?;
    if args.csv || (args.output.is_csv() && args.player.is_none() && args.page.is_none()) {
        season.notes.iter().for_each(|note| console.note(format_args!("Note: {note}.")));
        return console.write(&season.csv());
    }
    if let Some(typed) = &args.player {
        let standing = season.standings.swap_remove(season.find(typed)?);
        season.standings = vec![standing];
        return console.print(&season, |page| render_player(page, &season, &season.standings[0]));
    }
    if let Some(path) = &args.page {
        files::write_view(path, ".html", ui::season_page(&season).as_bytes())?;
        console.note(format_args!(
            "Wrote {}. Open it in a browser, or post it.",
            files::name_of(path)
        ));
    }
    console.print(&season, |page| render(page, &season))
}

fn render(page: &mut Page, season: &Season) {
    page.heading(format_args!("{}, all verified", count(season.events.len(), "tournament")));
    page.table(
        2,
        (1..).zip(&season.events).map(|(number, event): (usize, _)| {
            [
                format!("#{number}"),
                event.title.to_string(),
                count(event.players, "player"),
                event.seal_in_words(),
                count(event.open_findings, "open finding"),
            ]
        }),
    );
    page.heading("Standings");
    page.indented(2, [&season.scoring]);
    let titles = ["rank", "name", "points", "mov"].map(String::from).into_iter();
    let titles = titles.chain((1..=season.events.len()).map(|number| format!("#{number}")));
    let row = |standing: &SeasonStanding| {
        let SeasonStanding { rank, name, points, mov, .. } = standing;
        [
            vec![rank.to_string(), name.clone(), points.to_string(), mov.to_string()],
            season.points_by_event(standing),
        ]
        .concat()
    };
    page.table(2, [titles.collect()].into_iter().chain(season.standings.iter().map(row)));
    if !season.notes.is_empty() {
        page.heading("To check");
        page.indented(2, season.notes.iter().map(|note| text::with_full_stop(note)));
    }
}

fn render_player(page: &mut Page, season: &Season, player: &SeasonStanding) {
    page.heading(format_args!(
        "{} is ranked {}, with {} points",
        player.name, player.rank, player.points
    ));
    for result in &player.results {
        page.heading(format_args!("{}: {}", season.events[result.event].title, result.in_words()));
        page.table(2, result.games.iter().map(GameRecord::row));
    }
}
