use super::{
    Console, Status,
    output::OutputFlag,
    page::{BAD, BOLD, DIM, Page, WARNING, paint},
};
use crate::{
    error::{Error, Result},
    projection::Detail,
    query::{PendingResult, Perspective, Point, StateReport},
    text::{self, count},
};

/// Show the game: whose turn it is, and who holds what
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog state
  warlog state --at round:2                  when round 2 had ended
  warlog state --at 3f9a0c --as-known        what that event's author saw
  warlog -C from-bob.wlb state               in a bundle")]
pub(super) struct Args {
    /// Just after an event (an id, or a place such as round:1/turn:2), seal:N, round:N or start
    #[arg(long, value_name = "POINT")]
    at: Option<String>,
    /// Count only what that event's author had seen, and no later ruling
    #[arg(long, requires = "at")]
    as_known: bool,
    /// Also show the secrets that this device can open
    #[arg(long)]
    private: bool,
    /// Print one player's fleet instead, as a list to edit or share
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    fleet: Option<String>,
    /// Print the rules of a campaign of your own instead, in sentences
    #[arg(long, conflicts_with = "fleet")]
    rules: bool,
    /// Print those rules as a definition file instead, to edit or share
    #[arg(long, conflicts_with_all = ["fleet", "rules"])]
    definition: bool,
    #[command(flatten)]
    output: OutputFlag,
}

pub(super) type Output = StateReport;

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    console.redirect(&args.output)?;
    let session = console.open()?;
    let snapshot = match &args.at {
        None => session.snapshot()?,
        Some(point) => {
            let projection = session.project(Detail::Verdicts)?;
            let perspective =
                if args.as_known { Perspective::AsKnown } else { Perspective::AsCorrected };
            Point::find(&projection, point)?.snapshot(&projection, perspective)?
        }
    };
    let mut state: Output = StateReport::of(&snapshot);
    let opened = if args.private { session.with_secrets(&snapshot)? } else { None };
    if let Some(opened) = &opened {
        state = Output { digest: state.digest, ..StateReport::of(opened) };
    }
    drop(session);
    if let Some(name) = &args.fleet {
        let lists = opened.as_ref().unwrap_or(&snapshot).game().view(snapshot.roster()).lists;
        let (_, list) = &lists[text::pick("fleet", name, lists.iter().map(|(name, _)| name))?];
        return console.print(&state, |page| page.line(list.trim_end()));
    }
    if args.rules || args.definition {
        let rulebook = snapshot.game().rulebook().ok_or_else(|| {
            let hint = "the manual has this game's rules; only --rules custom has a definition";
            Error::refused("this campaign has no rules of its own", hint)
        })?;
        return console.print(&state, |page| {
            if args.definition {
                return page.line(rulebook.file.trim_end());
            }
            for chapter in &rulebook.chapters {
                page.heading(chapter.title);
                page.indented(2, &chapter.sentences);
            }
        });
    }
    let warlog = console.command_prefix();
    console.print(&state, |page| {
        if let Some(point) = &args.at {
            let view = if args.as_known { "as its author knew it" } else { "as corrected" };
            page.line(paint(WARNING, format_args!("Just after {}, {view}", text::plain(point))));
        }
        render(page, &state, &warlog);
    })
}

pub(super) fn render(page: &mut Page, state: &StateReport, warlog: &str) {
    render_headline(page, state, warlog);
    for section in &state.sections {
        page.heading(&section.title);
        page.table(2, &section.rows);
    }
    page.gap();
    let contested = if state.contested { "contested" } else { "not contested" };
    let events = count(state.events, "event");
    let sealed = state.sealed.describe(state.events);
    page.line(paint(DIM, format_args!("{}: {events}, {contested}. {sealed}", state.title)));
}

/// What the game waits for, and anything that is wrong.
pub(super) fn render_headline(page: &mut Page, state: &StateReport, warlog: &str) {
    page.line(paint(BOLD, &state.headline));
    render_pending(page, &state.pending);
    if state.contested {
        let open = [(state.conflicts, "open conflict"), (state.forks, "open fork")]
            .into_iter()
            .filter(|(n, _)| *n > 0);
        let open = text::list(open.map(|(n, what)| count(n, what)), "and");
        page.line(format_args!("{} {open}. See: {warlog} audit", paint(BAD, "Contested:")));
    }
}

pub(super) fn render_pending(page: &mut Page, pending: &[PendingResult]) {
    for result in pending {
        let place = &result.place;
        page.line(if result.disputed {
            let label = paint(BAD, "Disputed:");
            format!("{label} the reports for {place} differ, so neither counts yet.")
        } else {
            let awaited = text::list(&result.waiting_for, "and");
            format!("Reported for {place}, and waiting for {awaited} to confirm:")
        });
        page.indented(2, result.reports.iter().take(4));
    }
}
