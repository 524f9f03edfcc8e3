use std::{
    io::{IsTerminal, Write},
    path::{Path, PathBuf},
};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Console, Status, console, link::AppFlag};
use crate::{
    app::{Audience, Exported, Packing},
    bundle::{self, Message, Request},
    error::{Error, Result},
    native::{
        disk::{self, Access},
        files,
    },
    text::{count, plain},
};

/// Write the campaign to a bundle, to send or to keep
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog export game.wlb
  warlog export turn.wlb --for bob       only what bob is not known to have
  warlog export - --for bob --text       to paste into a chat
  warlog export - --for bob --link       the same as one link, which the app opens too")]
pub(super) struct Args {
    /// Where to write it; - is standard output
    file: PathBuf,
    /// Leave out what the log proves that this player (or "organizer") has seen. In the place of a
    /// name it takes the link of a request
    #[arg(long = "for", value_name = "NAME", allow_hyphen_values = true)]
    recipient: Option<String>,
    /// Write text that survives chat and mail
    #[arg(long)]
    text: bool,
    /// Write one link. It holds at most 64 KiB
    #[arg(long, conflicts_with = "text")]
    link: bool,
    #[command(flatten)]
    app: AppFlag,
    /// Replace the file even if it holds something that this ledger does not
    #[arg(long)]
    force: bool,
}

/// A bundle that was written.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    file: String,
    events: usize,
    bytes: usize,
    /// The bundle, if it was asked for as text or as a link on standard output.
    text: Option<String>,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let to_stdout = args.file == Path::new("-");
    let is_text = args.text || args.link;
    if to_stdout && !is_text && (console.json || std::io::stdout().is_terminal()) {
        return Err(Error::usage("a bundle is not text", "name a file, or add --text"));
    }
    let app = if args.link { args.app.address()? } else { None };
    let request = args.recipient.as_deref().filter(|name| bundle::has_link(name)).map(request_in);
    let request = request.transpose()?;
    let Exported { bytes, events } = {
        let session = console.open()?;
        if !to_stdout && !args.force {
            files::check_may_replace(&session, &args.file)?;
        }
        let packing = match (args.link, args.text) {
            (true, _) => Packing::Link(app.as_deref()),
            (_, true) => Packing::Text,
            _ => Packing::Binary,
        };
        match request {
            Some(request) => session.export_for(&Audience::Asker(request), packing)?,
            None => session.export(args.recipient.as_deref(), packing)?,
        }
    };
    let mut output =
        Output { file: args.file.display().to_string(), events, bytes: bytes.len(), text: None };
    if !to_stdout {
        disk::write(&args.file, &bytes, Access::Usual)?;
        let summary = format!(
            "Wrote {} to {} ({}).",
            count(events, "event"),
            plain(&output.file),
            count(bytes.len(), "byte")
        );
        console.print(&output, |page| page.line(summary))
    } else if is_text {
        let text = String::from_utf8_lossy(&bytes);
        output.text = Some(text.to_string());
        console.print(&output, |page| page.line(text.trim_end()))
    } else {
        // This bypasses the console, whose filter for colours would drop some of these bytes.
        let mut raw = std::io::stdout().lock();
        console::check_write(raw.write_all(&bytes).and_then(|()| raw.flush()))
    }
}

fn request_in(link: &str) -> Result<Request> {
    files::read_message(Path::new(link), "request", |message| match message {
        Message::Request(request) => Some(request),
        _ => None,
    })
}
