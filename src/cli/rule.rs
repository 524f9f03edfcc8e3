use schemars::JsonSchema;
use serde::Serialize;

use super::{Console, Status, console::SignFlags, diff, merge, record, state};
use crate::{
    app::{MakeRuling, Receipt, Ruled, RulingKind, RulingRequest},
    error::Result,
    native::NamedFiles,
    query::StateReport,
    text::{Line, Note, count},
};

/// Correct the record in the open, erasing nothing (organizer and judges)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog rule uphold 3f9a0c --reason \"Bob bought first\" --keep-rivals
  warlog rule amend round:2/turn:1 --reason \"checked the photo\" --dry-run \\
      --with 'result --winner bob --surrender --turns 3 --damage Vader=4'
  warlog rule void 71c0de --reason \"entered by mistake\" --cascade
  warlog rule dismiss 9b2e44 --reason \"the result was right\"

`warlog audit` prints the commands that fit each finding.")]
pub(super) struct Args {
    #[command(subcommand)]
    command: RuleCommand,
    /// Go ahead even if later play is set aside
    #[arg(long, global = true)]
    cascade: bool,
    #[command(flatten)]
    flags: SignFlags,
}

#[derive(clap::Subcommand)]
enum RuleCommand {
    /// Take actions, or earlier rulings, out of the game
    Void(Targets),
    /// Put other actions in the place of one
    Amend {
        /// An id, the start of one, or a place such as round:2/turn:1
        event: String,
        /// Why, for the log
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        reason: String,
        /// What takes its place: each a script's line, in quotes
        #[arg(long, value_name = "LINE", required = true, num_args = 1..)]
        with: Vec<String>,
    },
    /// Keep an event, and void every event that clashes with it
    Uphold {
        #[command(flatten)]
        targets: Targets,
        /// Enter the voided actions again after it
        #[arg(long)]
        keep_rivals: bool,
    },
    /// Close the findings about events, changing no verdict
    Dismiss(Targets),
}

#[derive(clap::Args)]
struct Targets {
    /// Ids, the starts of ids, or places such as round:2/turn:1
    #[arg(required = true, value_name = "EVENT")]
    events: Vec<String>,
    /// Why, for the log
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: String,
}

/// A ruling.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    dry_run: bool,
    #[serde(flatten)]
    ruled: Ruled,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let (kind, Targets { events, reason }) = match args.command {
        RuleCommand::Void(targets) => (RulingKind::Void, targets),
        RuleCommand::Uphold { targets, keep_rivals } => {
            (RulingKind::Uphold { keep_rivals }, targets)
        }
        RuleCommand::Dismiss(targets) => (RulingKind::Dismiss, targets),
        RuleCommand::Amend { event, reason, with } => {
            let lines = with.iter().map(|line| Line::parse(line)).collect::<Result<_, _>>()?;
            (RulingKind::Amend(lines), Targets { events: vec![event], reason })
        }
    };
    let request =
        RulingRequest { kind, events, reason: Note::typed(&reason)?, cascade: args.cascade };
    make_ruling(console, request, args.flags)
}

pub(super) fn make_ruling(
    console: &mut Console,
    request: RulingRequest,
    flags: SignFlags,
) -> Result<Status> {
    let lines: &[Line] = if let RulingKind::Amend(lines) = &request.kind { lines } else { &[] };
    let files = NamedFiles::for_lines(lines)?;
    let lacks_cascade = !request.cascade;
    // A dry run shows what would be set aside instead of refusing.
    let request = RulingRequest { cascade: request.cascade || flags.dry_run, ..request };
    let Receipt { outcome: ruled, snapshot } = console.with_files(files, |console, files| {
        console.execute(MakeRuling { request, files }, flags)
    })?;
    let output = Output { dry_run: flags.dry_run, ruled };
    let warlog = console.command_prefix();
    console.print(&output, |page| {
        let ruled = &output.ruled;
        let start = if flags.dry_run {
            "This ruling would name".into()
        } else {
            format!("Ruling {} names", ruled.id.short())
        };
        page.line(format_args!("{start} {}.", count(ruled.events.len(), "event")));
        merge::render_changes(page, &ruled.changes);
        if !ruled.entered_again.is_empty() {
            page.line("Entered again:");
            record::render(page, &ruled.entered_again);
        }
        page.line("In the game:");
        diff::render(page, 2, &ruled.differences);
        if lacks_cascade && !ruled.cascaded.is_empty() {
            page.line(format_args!(
                "It would set aside {} of later play, so it needs --cascade.",
                count(ruled.cascaded.len(), "action")
            ));
        }
        state::render_headline(page, &StateReport::of(&snapshot), &warlog);
    })
}
