use super::{
    Console, Status,
    page::{self, BOLD, paint},
};
use crate::{
    error::Result,
    projection::Detail,
    query::{self, EventDetail},
};

/// Show one event: its verdict and effects, who signed it, and who had seen it when
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  warlog show 3f9a0c\n  warlog show round:1/turn:2       the result of that turn"
)]
pub(super) struct Args {
    /// An id, the start of one, seal:N, or a place
    event: String,
}

pub(super) type Output = EventDetail;

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let projection = console.open()?.project(Detail::Narration)?;
    let shown: Output = EventDetail::of(&projection, query::find_event(&projection, &args.event)?)?;
    let (line, summary) = (&shown.line, &shown.line.summary);
    let mut rows =
        vec![("event", summary.id.to_string()), ("verdict", summary.verdict.word().into())];
    rows.extend(page::disposition(summary).map(|text| ("", text)));
    rows.extend(
        summary.refusal.iter().map(|refusal| ("way forward", console.aimed(&refusal.hint))),
    );
    match &shown.refusal_as_known {
        Some(refusal) => rows.push((
            "as known",
            format!(
                "not legal as its author knew the game: {} [{}]",
                refusal.message, refusal.code
            ),
        )),
        None if summary.refusal.is_some() => {
            rows.push(("as known", "legal as its author knew the game".into()))
        }
        None => {}
    }
    let behalf = line
        .actor
        .as_ref()
        .filter(|_| summary.on_behalf)
        .map(|actor| format!(", on behalf of {actor}"))
        .unwrap_or_default();
    rows.push((
        "signed by",
        format!(
            "{} (key {}, its number {}){behalf}",
            summary.signer,
            line.device.short(),
            line.seq
        ),
    ));
    rows.push(("claimed time", line.time.clone()));
    rows.extend(line.place.iter().map(|place| ("meant for", place.clone())));
    rows.push(("sealed", line.seal.map_or("not yet".into(), |seal| format!("by seal {seal}"))));
    rows.push((
        "follows",
        crate::text::list(line.parents.iter().map(|parent| parent.short()), "and"),
    ));
    console.print(&shown, |page| {
        page.line(paint(BOLD, &summary.action));
        page.table(2, rows.into_iter().map(|(label, value)| [label.into(), value]));
        if !shown.effects.is_empty() {
            page.heading("Effects");
            page.indented(2, &shown.effects);
        }
        page.heading(if shown.seen_by.is_empty() {
            "No other device is known to have seen it"
        } else {
            "Seen by"
        });
        page.table(
            2,
            shown.seen_by.iter().map(|seen| {
                [
                    seen.signer.clone(),
                    format!("when it signed {}, at {}", seen.event.short(), seen.time),
                ]
            }),
        );
        if !shown.named_by.is_empty() {
            page.heading("Disputes and rulings");
            page.events(2, shown.named_by.iter());
        }
    })
}
