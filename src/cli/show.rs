use super::{
    Console, Status,
    page::{self, BOLD, paint},
};
use crate::{
    error::{Refusal, Result},
    projection::Detail,
    query::{self, EventDetail},
    text,
};

/// Show one event: its verdict and effects, who signed it, and who had seen it when
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog show 3f9a0c
  warlog show round:1/turn:2       the result of that turn")]
pub(super) struct Args {
    /// An id, the start of one, seal:N, or a place
    event: String,
}

pub(super) type Output = EventDetail;

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let projection = console.open()?.project(Detail::Narration)?;
    let detail: Output =
        EventDetail::of(&projection, query::find_event(&projection, &args.event)?)?;
    let way_forward =
        detail.line.summary.refusal.as_ref().map(|refusal| console.render_hint(&refusal.hint));
    console.print(&detail, |page| {
        page.line(paint(BOLD, &detail.line.summary.action));
        let facts = facts(&detail, way_forward).into_iter();
        page.table(2, facts.map(|(label, value)| [label.into(), value]));
        if !detail.effects.is_empty() {
            page.heading("Effects");
            page.indented(2, &detail.effects);
        }
        page.heading(if detail.seen_by.is_empty() {
            "No other device is known to have seen it"
        } else {
            "Seen by"
        });
        let witnesses = detail.seen_by.iter().map(|seen| {
            let when = format!("when it signed {}, at {}", seen.event.short(), seen.time);
            [seen.signer.clone(), when]
        });
        page.table(2, witnesses);
        if !detail.named_by.is_empty() {
            page.heading("Disputes and rulings");
            page.events(2, detail.named_by.iter());
        }
    })
}

/// The labels and values of the table at the top.
fn facts(detail: &EventDetail, way_forward: Option<String>) -> Vec<(&'static str, String)> {
    let line = &detail.line;
    let summary = &line.summary;
    let mut rows =
        vec![("event", summary.id.to_string()), ("verdict", summary.verdict.word().into())];
    rows.extend(page::disposition(summary).into_iter().map(|text| ("", text)));
    rows.extend(way_forward.map(|hint| ("way forward", hint)));
    if let Some(Refusal { message, code, .. }) = &detail.refusal_as_known {
        rows.push((
            "as known",
            format!("not legal as its author knew the game: {message} [{code}]"),
        ));
    } else if summary.refusal.is_some() {
        rows.push(("as known", "legal as its author knew the game".into()));
    }
    let mut signer =
        format!("{} (key {}, its number {})", summary.signer, line.device.short(), line.seq);
    if summary.on_behalf
        && let Some(actor) = &line.actor
    {
        signer += &format!(", on behalf of {actor}");
    }
    rows.push(("signed by", signer));
    rows.push(("claimed time", line.time.clone()));
    rows.extend(line.place.iter().map(|place| ("meant for", place.clone())));
    rows.push(("sealed", line.seal.map_or("not yet".into(), |seal| format!("by seal {seal}"))));
    rows.push(("follows", text::list(line.parents.iter().map(|parent| parent.short()), "and")));
    rows
}
