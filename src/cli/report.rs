use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Console, Status};
use crate::{
    error::{Error, Result},
    native::{
        disk::{self, Access},
        files,
    },
    text::{count, plain},
    ui,
};

/// Write one web page that replays and audits the campaign, to post in a chat
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog report game.html
  warlog -C from-bob.wlb report bob.html

The page works offline and shows no secret. It holds the whole bundle, so `warlog audit`, `merge`
and `join` take it as they take one.")]
pub(super) struct Args {
    /// Where to write it; the name ends in .html
    #[arg(value_name = "FILE.html")]
    file: PathBuf,
    /// Replace the file even if it holds something that this ledger does not
    #[arg(long)]
    force: bool,
}

/// A page that was written.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    file: String,
    events: usize,
    bytes: usize,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let file = args.file.display().to_string();
    if ![".html", ".htm"].iter().any(|end| file.to_lowercase().ends_with(end)) {
        return Err(Error::usage(
            format!("a browser would not open {file} as a page"),
            "give a name that ends in .html, such as game.html",
        ));
    }
    let (page, events) = {
        let session = console.open()?;
        if !args.force {
            files::check_may_replace(&session, &args.file)?;
        }
        (ui::report(&session)?, session.history()?.graph().len())
    };
    disk::write(&args.file, page.as_bytes(), Access::Usual)?;
    let summary = format!(
        "Wrote {} to {} ({} kB). Open it in a browser, or post it.",
        count(events, "event"),
        plain(&file),
        page.len().div_ceil(1000)
    );
    console.print(&Output { file, events, bytes: page.len() }, |page| page.line(summary))
}
