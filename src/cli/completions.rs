use clap_complete::Shell;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Console, Status, output::OutputFlag};
use crate::error::Result;

/// Print a script that lets a shell complete warlog's commands
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(warlog completions bash)
  warlog completions fish -o ~/.config/fish/completions/warlog.fish")]
pub(super) struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
    #[command(flatten)]
    output: OutputFlag,
}

/// A completion script.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    script: String,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    console.redirect(&args.output)?;
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::grammar(), "warlog", &mut script);
    let output = Output { script: String::from_utf8_lossy(&script).into_owned() };
    console.print(&output, |page| page.line(output.script.trim_end()))
}
