use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Console, Status,
    console::shell_path,
    page::{BOLD, DIM, Page, paint},
};
use crate::{
    app::Device,
    error::{Error, Result},
    native::{
        self, Home,
        disk::{self, Access},
    },
    query::StateReport,
    rules,
    text::{self, Line},
    ui,
};

/// Marks a folder as a demo's, which the next demo may replace.
const MARKER: &str = ".warlog-demo";
const REPORT: &str = "report.html";
const ORGANIZER: &str = "organizer";

/// Play a whole campaign on three devices, with a conflict, a dispute and rulings
#[derive(clap::Args)]
#[command(after_help = "Example:
  warlog demo demo

It leaves DIR/ledger and DIR/report.html to explore, and never touches this device's own key.")]
pub(super) struct Args {
    /// A new folder, or an earlier demo's
    dir: PathBuf,
    #[arg(long, value_name = "NAME", default_value = "conquest", help = super::init::rules_help())]
    rules: String,
}

/// What the demo left.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    ledger: String,
    /// Its organizer's home.
    home: String,
    /// A page that replays it.
    report: String,
    state: StateReport,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let script = rules::pick(&args.rules)?.demo;
    prepare(&args.dir)?;
    for line in script.lines() {
        let mut page = Page::default();
        perform(&args.dir, line, &mut page)?;
        if !console.json {
            console.write(page.text().as_bytes())?;
        }
    }
    let ledger = args.dir.join("ledger");
    let session = native::open_folder(&ledger)?;
    let report = args.dir.join(REPORT);
    let state = StateReport::of(&session.snapshot()?);
    disk::write(&report, ui::report(&session)?.as_bytes(), Access::Usual)?;
    drop(session);
    console.set_ledger(&ledger);
    let warlog = console.command_prefix();
    let output = Output {
        ledger: ledger.display().to_string(),
        home: args.dir.join("home").display().to_string(),
        report: report.display().to_string(),
        state,
    };
    console.print(&output, |page| {
        let report = text::plain(&output.report);
        title(page, &format!("To step through it in a browser, open {report}"));
        title(page, "What to try next");
        let queries = ["replay --round 2", "state --at round:1", "diff round:1 round:2", "audit"];
        page.indented(2, queries.map(|query| format!("{warlog} {query}")));
        page.line("  warlog -C my-campaign serve");
        page.line(format_args!(
            "  warlog init my-campaign --rules {}",
            text::argument(&args.rules)
        ));
        page.line(
            "From a checkout, write `cargo run --release --` for `warlog`, \
             or install it with `cargo install --path .`",
        );
    })
}

/// Adds a heading after an empty line, even at the top of the page.
fn title(page: &mut Page, text: &str) {
    page.line(format_args!("\n{}", paint(BOLD, text)));
}

/// Makes the demo's folder. It removes only what an earlier demo made.
fn prepare(dir: &Path) -> Result<()> {
    let failed = |cause| Error::io("create", dir, &cause);
    let made = ["ledger", "home", "devices", "shared"].map(|name| dir.join(name));
    if dir.join(MARKER).is_file() {
        made.iter()
            .filter(|path| path.exists())
            .try_for_each(|path| disk::retry_while_in_use(|| fs::remove_dir_all(path)))
            .map_err(failed)?;
    } else if dir.is_file() || disk::entries(dir).next().is_some() {
        return Err(Error::refused(
            format!("{} exists and is not an empty folder", dir.display()),
            "name a new folder for the demo",
        ));
    }
    fs::create_dir_all(dir.join("shared"))
        .and_then(|()| fs::write(dir.join(MARKER), ""))
        .map_err(failed)
}

/// Runs one line of a demo's script, which is `= a heading` or `device: command`. A `!` before a
/// command shows it with its output. A `?` does too, and expects exit status 1.
fn perform(dir: &Path, line: &str, page: &mut Page) -> Result<()> {
    if let Some(text) = line.strip_prefix("= ") {
        title(page, text);
        return Ok(());
    }
    let Line { speaker: Some(device), words } = Line::parse(line.trim_start_matches(['!', '?']))?
    else {
        return Ok(());
    };
    let words =
        words.iter().map(|word| expand(dir, &device, word)).collect::<Result<Vec<OsString>>>()?;
    let start = ["warlog".into(), "-C".into(), folder(dir, &device).join("ledger").into()];
    let mut out = Vec::new();
    let mut err = Vec::new();
    let arguments = start.into_iter().chain(words.clone()).collect();
    let status = super::run(arguments, Ok(home(dir, &device)), &mut out, &mut err);
    if status != u8::from(line.starts_with('?')) {
        let printed = anstream::adapter::strip_str(&String::from_utf8_lossy(&err)).to_string();
        let message = format!("the demo stopped at `{line}`");
        return Err(
            Error::damaged(message, "try it in another folder").with_details(printed.lines())
        );
    }
    if line.starts_with(['!', '?']) {
        let show = |word: &OsString| {
            if word.as_encoded_bytes().starts_with(b"--") {
                text::plain(word.display())
            } else {
                shell_path(word.as_ref())
            }
        };
        let command = words.iter().map(show).collect::<Vec<_>>().join(" ");
        page.line(format_args!("{} warlog {command}", paint(DIM, format_args!("{device}$"))));
        let printed = if status == 0 || err.is_empty() || !out.is_empty() { &out } else { &err };
        for line in String::from_utf8_lossy(printed).lines() {
            page.line(format!("  {line}").trim_end());
        }
    }
    Ok(())
}

fn folder(dir: &Path, device: &str) -> PathBuf {
    if device == ORGANIZER { dir.into() } else { dir.join("devices").join(device) }
}

fn home(dir: &Path, device: &str) -> Home {
    Home::at(folder(dir, device).join("home"))
}

/// Expands `@ledger`, `@shared/FILE`, `@key/DEVICE` and `@last/DEVICE`, which is the last event
/// that the device signed.
fn expand(dir: &Path, device: &str, word: &str) -> Result<OsString> {
    Ok(match word.split_once('/').unwrap_or((word, "")) {
        ("@ledger", _) => folder(dir, device).join("ledger").into(),
        ("@shared", "") => dir.join("shared").into(),
        ("@shared", file) => dir.join("shared").join(file).into(),
        ("@key", device) => home(dir, device).public_key()?.into(),
        ("@last", device) => {
            let campaign = native::open_folder(&dir.join("ledger"))?.snapshot()?.ledger.campaign;
            home(dir, device).signer()?.last_signed(campaign)?.unwrap_or_default().short().into()
        }
        _ => word.into(),
    })
}
