use std::path::{Path, PathBuf};

use super::{
    Console, Status,
    output::OutputFlag,
    page::{BAD, BOLD, DIM, Page, paint},
};
use crate::{
    bundle::Proof,
    error::{Error, Result},
    native::disk::{self, Access},
    projection::{Detail, Projection},
    query::{Audit, AuditSummary, ConflictSide, Finding},
    shell, text,
};

/// Verify and replay everything, and list what an organizer should know or decide
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog audit
  warlog audit game.wlb --expect 3f9a0c11d2     needs no ledger and no key
  warlog audit --proof fork.json

The exit status is 1 while any finding is open.")]
pub(super) struct Args {
    /// A bundle or a report [default: the ledger]
    bundle: Option<PathBuf>,
    /// A seal's id, as the organizer posted it: catches a copy that is cut short or made up
    #[arg(long, value_name = "SEAL")]
    expect: Option<String>,
    /// Save the proof of each fork as a small file, which `warlog verify` checks anywhere
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    output: OutputFlag,
}

pub(super) type Output = Audit;

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    console.redirect(&args.output)?;
    if let Some(bundle) = &args.bundle {
        console.set_ledger(bundle);
    }
    let (audit, projection): (Output, _) =
        console.open()?.audit(Detail::Verdicts, args.expect.as_deref())?;
    if let Some(path) = &args.proof {
        save_proof(&projection, path)?;
        console.note(format_args!("Saved the proof to {}.", path.display()));
    }
    if console.path().extension().is_some_and(|end| end == "html" || end == "htm") {
        console.note(
            "This checks the events inside the page, not what the page shows: compare the two.",
        );
    }
    let warlog = console.signing_command_prefix();
    console.print(&audit, |page| {
        render_summary(page, &audit.summary);
        for (number, finding) in (1..).zip(&audit.findings) {
            render_finding(page, number, finding, &warlog);
        }
    })?;
    super::leak(projection);
    Ok(if audit.summary.open_findings > 0 { Status::OpenFindings } else { Status::Done })
}

fn save_proof(projection: &Projection, path: &Path) -> Result<()> {
    if projection.forks.is_empty() {
        return Err(Error::refused(
            "no key has signed two histories, so there is nothing to prove",
            "leave out --proof",
        ));
    }
    if disk::read_if_present(path)?.is_some_and(|old| !Proof::is_one(&text::decode_ascii(&old))) {
        return Err(Error::refused(
            format!("{} exists, and is not a proof", path.display()),
            "choose another name",
        ));
    }
    let pairs = projection
        .forks
        .iter()
        .map(|fork| [0, 1].map(|side| projection.graph().event(fork.splits[0][side])));
    disk::write(path, Proof::encode(pairs).as_bytes(), Access::Usual)
}

fn render_summary(page: &mut Page, summary: &AuditSummary) {
    let AuditSummary { title, rules, rules_version, .. } = summary;
    page.line(paint(BOLD, format_args!("Audit of {title} ({rules} version {rules_version})")));
    page.table(2, summary.rows().map(|(label, value)| [label.into(), value]));
}

fn render_finding(page: &mut Page, number: usize, finding: &Finding, warlog: &str) {
    let kind = finding.kind.words();
    let label = if finding.open {
        paint(BAD, format_args!("Open, {kind}:"))
    } else {
        paint(BOLD, format_args!("Note, {kind}:"))
    };
    page.gap();
    page.line(format_args!("{number}. {label} {}", finding.message));
    if finding.sides.is_empty() {
        page.events(3, finding.evidence.iter());
        page.and_others(3, finding.events.len() - finding.evidence.len());
    } else {
        render_sides(page, &finding.sides);
    }
    for remedy in &finding.remedies {
        let comment = paint(DIM, format_args!("# {}", remedy.purpose));
        page.indented(3, [comment, shell::command(warlog, &remedy.suggestion)]);
    }
}

/// The actions in full, then a column for each side.
fn render_sides(page: &mut Page, sides: &[ConflictSide]) {
    sides.iter().for_each(|side| page.event(3, &side.first));
    page.table(5, ConflictSide::compare(sides));
}
