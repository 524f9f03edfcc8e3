//! The command line: a file for each command.

mod answer;
mod app;
mod audit;
mod completions;
mod console;
mod demo;
mod diff;
mod dispute;
mod export;
mod fleet;
mod import;
mod init;
mod invite;
mod join;
mod key;
mod link;
mod log;
mod merge;
mod meter;
mod next;
mod output;
mod page;
mod pairings;
mod qr;
mod record;
mod repair;
mod replay;
mod report;
mod request;
mod roster;
mod rule;
mod seal;
mod season;
mod serve;
mod show;
mod simulate;
mod standings;
mod state;
mod sync;
mod take_back;
mod undo;
mod verify;

use std::{
    ffi::OsString,
    io::{BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};
use console::{Console, Status};

use crate::{error::Result, native::Home, text};

const EXAMPLES: &str = "\
Examples:
  warlog demo demo                        watch a whole campaign
  warlog serve --open                     run one in your browser
  warlog app site                         write the app for phones
  warlog init game --rules conquest       or start one here
  warlog -C game roster add alice
  warlog -C game next                     what can be done now
  warlog -C game record --as alice move Bespin

Exit status: 0 done; 1 refused, or open findings; 2 usage; 3 damaged or unreadable data.
WARLOG_HOME names the folder that holds this device's key.";

/// Keeps a tabletop campaign as a signed log that players record offline and merge by file
#[derive(Parser)]
#[command(name = "warlog", bin_name = "warlog", version)]
#[command(after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    /// The ledger's folder, or a bundle to read [default: this folder]
    #[arg(short = 'C', value_name = "LEDGER", global = true, display_order = 100)]
    ledger: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

macro_rules! commands {
    ($($variant:ident => $module:ident),+ $(,)?) => {
        #[derive(Subcommand)]
        enum Command {
            $($variant($module::Args)),+
        }

        impl Command {
            fn run(self, console: &mut Console) -> Result<Status> {
                match self {
                    $(Self::$variant(args) => $module::run(args, console)),+
                }
            }
        }

        /// The JSON Schema of each command's output.
        #[cfg(test)]
        pub(crate) fn schemas() -> Vec<(&'static str, schemars::Schema)> {
            let settings = schemars::generate::SchemaSettings::default().for_serialize();
            let generator = || settings.clone().into_generator();
            vec![$((stringify!($module), generator().into_root_schema_for::<$module::Output>())),+]
        }
    };
}

commands! {
    Demo => demo, Init => init, Key => key, Roster => roster,
    Invite => invite, Answer => answer, Join => join, Serve => serve, App => app,
    Record => record, Next => next, State => state, Log => log, Show => show, Replay => replay,
    Diff => diff, Standings => standings, Pairings => pairings, Season => season,
    Import => import, Export => export, Merge => merge, Request => request, Sync => sync,
    TakeBack => take_back, Dispute => dispute, Rule => rule, Undo => undo, Seal => seal,
    Verify => verify, Audit => audit, Report => report, Repair => repair,
    Fleet => fleet, Simulate => simulate, Completions => completions,
}

#[cfg(test)]
pub(crate) use record::action_help;

pub(crate) fn grammar() -> clap::Command {
    Cli::command()
}

/// Skips a destructor. The process is about to end, which frees a long history far sooner.
fn leak<T>(memory: T) {
    std::mem::forget(memory);
}

pub(crate) fn main() -> ExitCode {
    // The store turns sled's panics into errors, so their messages would only alarm.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|location| location.file().contains("sled-")) {
            report(panic);
        }
    }));
    let mut out = BufWriter::new(anstream::stdout());
    let mut err = anstream::stderr();
    let unescape =
        |passed: OsString| passed.to_str().map(text::unescape_argument).map_or(passed, Into::into);
    let arguments = std::env::args_os().map(unescape).collect();
    ExitCode::from(run(arguments, Home::from_env(), &mut out, &mut err))
}

/// Runs one command line, and gives its exit status.
pub(crate) fn run(
    arguments: Vec<OsString>,
    home: Result<Home>,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> u8 {
    let cli = match Cli::try_parse_from(record::hoist_flags(arguments)) {
        Ok(cli) => cli,
        Err(usage) => return page::print_usage(&usage, out, err),
    };
    if !matches!(cli.command, Command::Serve(_)) {
        meter::install();
    }
    let mut console = Console::new(cli.ledger, cli.json, home, out, err);
    match cli.command.run(&mut console).and_then(|status| console.finish().map(|()| status)) {
        Ok(Status::Done) => 0,
        Ok(Status::OpenFindings) => 1,
        Err(error) => console.fail(&error),
    }
}
