use std::{ffi::OsString, path::PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Console, Status,
    console::SignFlags,
    page::{DIM, Page, paint},
    state,
};
use crate::{
    app::{Record, RecordScript, Recorded},
    error::{Error, Result, RulingVerb, Suggestion, hint},
    event::{Actor, EventId},
    native::{NamedFiles, files},
    query::StateReport,
    rules::{self, Doubt, Verb},
    text::{Line, Script, abridged},
};

/// Record a game action, or a script of them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog record --as alice move Bespin
  warlog record --as bob defend --deck \"Boba Fett\"
  warlog record first alice               an official's own action
  warlog record --file round-1.txt        lines such as `alice: move Bespin`, all or nothing

`warlog next` prints the legal actions. `warlog record help` lists every action of the ledger's
game, and `warlog record ACTION --help` gives one's flags.")]
pub(super) struct Args {
    /// The player who acts [default: this device's one player, unless it is an official's]
    #[arg(long = "as", value_name = "NAME", allow_hyphen_values = true)]
    actor: Option<String>,
    /// A script with an action a line; - is standard input
    #[arg(long, value_name = "SCRIPT", conflicts_with_all = ["action", "actor"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: SignFlags,
    /// The action and its own flags
    #[arg(required_unless_present = "file", trailing_var_arg = true)]
    action: Vec<String>,
}

/// What was recorded.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    /// The last event's.
    id: EventId,
    dry_run: bool,
    events: Vec<Recorded>,
    /// What the game waits for now.
    headline: String,
}

/// Moves warlog's own flags in front of an action, whose words run to the end of the line.
pub(super) fn hoist_flags(mut arguments: Vec<OsString>) -> Vec<OsString> {
    // How many words one of those flags takes up, or 0 for any other word.
    let word_count = |argument: &OsString| match argument.to_str().unwrap_or_default() {
        "--json" | "--dry-run" | "--allow-fork" => 1,
        "--as" | "-C" => 2,
        other => usize::from(other.starts_with("--as=")),
    };
    let mut index = 1;
    while arguments.get(index).is_some_and(|argument| {
        word_count(argument) > 0 || argument.as_encoded_bytes().starts_with(b"-C")
    }) {
        index += word_count(&arguments[index]).max(1);
    }
    if arguments.get(index).is_none_or(|command| command != "record") {
        return arguments;
    }
    let mut rest = arguments.split_off(index + 1).into_iter();
    let mut action = Vec::new();
    while let Some(argument) = rest.next() {
        match word_count(&argument) {
            0 => action.push(argument),
            count => arguments.extend([argument].into_iter().chain(rest.by_ref().take(count - 1))),
        }
    }
    arguments.append(&mut action);
    arguments
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let (events, snapshot) = match &args.file {
        Some(path) => {
            let script = Script::parse(&files::name_of(path), &console.read_text(path)?)?;
            let receipt = console.with_files(NamedFiles::beside(path), |console, files| {
                console.execute(RecordScript { script: &script, files }, args.flags)
            })?;
            (receipt.outcome, receipt.snapshot)
        }
        None if args.action.iter().any(|word| word == "--help" || word == "-h")
            || args.action == ["help"] =>
        {
            return help(console, &args.action[0]);
        }
        None => {
            let mut line = Line::from_arguments(&args.action)?;
            if line.speaker.is_some() && args.actor.is_some() {
                return Err(Error::usage(
                    "the player is named twice",
                    "write either `--as NAME` or `NAME:`",
                ));
            }
            line.speaker = line.speaker.or(args.actor);
            let files = NamedFiles::for_lines(std::slice::from_ref(&line))?;
            let receipt = console.with_files(files, |console, files| {
                console.execute(Record { line, files }, args.flags)
            })?;
            (vec![receipt.outcome], receipt.snapshot)
        }
    };
    for Recorded { id, actor, doubts, .. } in &events {
        let amend = Suggestion::ruling(RulingVerb::Amend(None), [id.short()]);
        let hint = |doubt: &Doubt| match doubt.way_out {
            Some(way_out) => hint![way_out],
            None if args.flags.dry_run => {
                hint!["if that is a slip, change it before you record it"]
            }
            None if *actor == Actor::Official => {
                hint!["if that is a slip, correct it with ", amend.clone()]
            }
            None => hint![
                "if that is a slip, a player asks for it back with ",
                Suggestion::TakeBack,
                ", or an official corrects it with ",
                amend.clone()
            ],
        };
        console.warn_all(
            doubts.iter().map(|doubt| Error::refused(doubt.message.clone(), hint(doubt))),
        );
    }
    let state = StateReport::of(&snapshot);
    let id = events.last().map(|recorded| recorded.id).unwrap_or_default();
    let output =
        Output { id, dry_run: args.flags.dry_run, events, headline: state.headline.clone() };
    let warlog = console.command_prefix();
    console.print(&output, |page| {
        render(page, &output.events);
        state::render_headline(page, &state, &warlog);
    })
}

pub(super) fn render(page: &mut Page, events: &[Recorded]) {
    for Recorded { id, action, effects, .. } in events {
        page.line(format_args!("{}  {}", paint(DIM, id.short()), abridged(action)));
        page.indented(4, effects);
    }
}

/// The help of a game's verbs, as subcommands of `record`.
pub(crate) fn action_help(verbs: &[Verb]) -> clap::Command {
    rules::help_command("warlog record", verbs)
}

fn help(console: &mut Console, verb: &str) -> Result<Status> {
    let grammar = action_help(&console.open_unsynced()?.snapshot()?.game().verbs());
    let mut command = grammar.find_subcommand(verb.to_lowercase()).unwrap_or(&grammar).clone();
    console.write(command.render_help().ansi().to_string().as_bytes())
}
