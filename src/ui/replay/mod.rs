//! The campaign, step by step. Every step's markup is made here, and packed for `assets/replay.js`.

mod chart;
mod frames;

use base64::{Engine, engine::general_purpose::STANDARD};
use chart::Chart;
use flate2::{Compression, write::GzEncoder};
use frames::Edit;
use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use super::parts::{self, LinkBase};
use crate::{
    error::{Error, Result},
    event::Body,
    projection::{Projection, Verdict},
    query::{self, EventSummary},
};

/// What the page's script shows for one event.
#[derive(Serialize)]
struct Frame {
    id: String,
    round: u32,
    /// The event, in markup.
    card: String,
    /// What turns the board before it into the board after it.
    edits: Vec<Edit>,
}

/// Draws the replay. `projection` must have been made with narration. Without its script, the
/// section shows the last event.
pub(super) fn section(projection: &Projection, links: LinkBase) -> Result<Markup> {
    let mut frames: Vec<Frame> = Vec::new();
    let mut chart = Chart::default();
    let mut markup = String::new();
    projection.walk(|snapshot| {
        let position = frames.len();
        let picture = parts::picture(snapshot);
        let next = parts::scene(snapshot, &picture).into_string();
        chart.add_step(position, picture.measure);
        frames.push(Frame {
            id: projection.graph().id(projection.timeline.entries[position].node).short(),
            round: projection.judgements[position].round,
            card: card(projection, position, links).into_string(),
            edits: frames::edits(&markup, &next),
        });
        markup = next;
    })?;
    Ok(html! {
        section #replay.replay aria-label="Replay" {
            (timeline(projection))
            div #step.card.step aria-live="polite" { (card(projection, frames.len() - 1, links)) }
            div #scene.stack.scene { (PreEscaped(markup)) }
            (chart.draw(projection))
            div #steps hidden { (pack(&frames)?) }
        }
    })
}

fn pack(frames: &[Frame]) -> Result<String> {
    let attempt = || {
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        std::io::Write::write_all(&mut packer, &serde_json::to_vec(frames)?)?;
        packer.finish()
    };
    attempt().map(|packed| STANDARD.encode(packed)).map_err(|cause| {
        Error::damaged(format!("cannot compress: {cause}"), "free some memory and try again")
    })
}

fn card(projection: &Projection, position: usize, links: LinkBase) -> Markup {
    let entry = &projection.timeline.entries[position];
    let judgement = &projection.judgements[position];
    let summary = EventSummary::of(projection, entry.node);
    let is_sealed = entry.epoch < projection.history.seals().len();
    let named = entry.body.as_ref().map(Body::named_events).unwrap_or_default();
    let nodes = named.iter().take(4).filter_map(|&event| projection.graph().find(event));
    let summaries: Vec<_> = nodes.map(|node| EventSummary::of(projection, node)).collect();
    let time = query::format_time(projection.graph().envelope(entry.node).time);
    html! {
        div.stack.tight.provisional[!is_sealed] {
            p.row {
                (parts::verdict(summary.verdict))
                @if is_sealed { span.tag.good { "sealed by seal " (entry.epoch) } }
                @else { span.tag.provisional { "provisional" } }
                (links.link(summary.id))
            }
            h3 { (parts::action(&summary)) }
            (links.disposition(&summary))
            (parts::effects(&judgement.narration))
            (links.events(summaries.iter(), named.len()))
            p.soft.small {
                "Signed by " (summary.signer) @if summary.on_behalf { " on the player's behalf" }
                ", which claims " (time.replace('T', " ").replace('Z', " UTC"))
            }
            @if links == LinkBase::Desk {
                p { a href=(format!("event?id={}", summary.id.short())) { "Look closer, dispute or correct" } }
            }
        }
    }
}

fn timeline(projection: &Projection) -> Markup {
    let last = projection.judgements.len() - 1;
    let sealed = projection.snapshot.ledger.seal.events - 1;
    let ticks = |steps: &mut dyn Iterator<Item = usize>, from: u8, to: u8| {
        steps.map(|position| format!("M{position} {from}V{to}")).collect::<String>()
    };
    let seals = projection.history.seals().iter().skip(1);
    let mut seals = seals.map(|seal| projection.timeline.position(seal.node));
    let mut odd =
        (0..=last).filter(|&position| projection.judgements[position].verdict != Verdict::Applied);
    let button = |go: &str, label: &str, shape: &str| {
        html! {
            button type="button" data-go=(go) aria-label=(label) title=(label) disabled {
                svg viewBox="0 0 16 16" aria-hidden="true" { path d=(shape) {} }
            }
        }
    };
    html! {
        div.card.timeline {
            div.row.controls {
                (button("first", "First event", "M3 3V13M12 3L7 8 12 13"))
                (button("earlier", "Back a round", "M8 3L3 8 8 13M13 3L8 8 13 13"))
                (button("back", "Back one event (left arrow)", "M10 3L5 8 10 13"))
                (button("on", "On one event (right arrow)", "M6 3L11 8 6 13"))
                (button("later", "On a round", "M8 3L13 8 8 13M3 3L8 8 3 13"))
                (button("last", "Last event", "M13 3V13M4 3L9 8 4 13"))
                output #position { "The last of " (last + 1) " events. To step through them, open this page in a recent browser." }
            }
            div.track {
                svg viewBox=(format!("0 0 {} 24", last.max(1))) preserveAspectRatio="none" aria-hidden="true" {
                    path.sealed d=(format!("M0 12H{sealed}")) {}
                    path.unsealed d=(format!("M{sealed} 12H{last}")) {}
                    path.seals d=(ticks(&mut seals, 4, 12)) {}
                    path.odd d=(ticks(&mut odd, 17, 23)) {}
                }
                input #slider type="range" min="0" max=(last) value=(last) aria-label="Event" disabled;
            }
            p.key {
                @for (class, shape, meaning) in [("sealed", "M0 12H24", "sealed"), ("unsealed", "M0 12H24", "provisional"), ("seals", "M12 4V20", "seal"), ("odd", "M12 8V16", "set aside or corrected")] {
                    span { svg viewBox="0 0 24 24" aria-hidden="true" { path class=(class) d=(shape) {} } (meaning) }
                }
            }
        }
    }
}
