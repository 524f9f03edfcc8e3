//! The campaign, step by step. Every step's markup is made here, and packed for `assets/replay.js`.

mod card;
mod chart;
mod chronicle;
mod frames;
mod timeline;

use base64::{Engine, engine::general_purpose::STANDARD};
use chart::Chart;
use chronicle::Chronicle;
use flate2::{Compression, write::GzEncoder};
use frames::Edit;
use maud::{Markup, PreEscaped, html};
use serde::Serialize;
use std::ops::Range;

use super::{events::LinkBase, parts};
use crate::{
    error::{Error, Result},
    history::Node,
    projection::{Projection, Snapshot},
    query::EventSummary,
};

/// What the page's script shows for one event.
#[derive(Serialize)]
struct Frame {
    id: String,
    /// The name of its round.
    round: String,
    /// Where it is in the campaign, such as "Round 2 · step 14 of 30".
    title: String,
    /// The event, in markup.
    card: String,
    /// What turns the board before it into the board after it.
    edits: Vec<Edit>,
}

/// The most steps that one part of a long campaign has. Drawing a board for each is what takes time.
const PART_LENGTH: usize = 300;

/// With more players than this, the board is not drawn for every step.
const MAX_PLAYERS_IN_FULL: usize = 200;
const PLAYERS_PER_STRIDE: usize = 40;
const BOARD_BYTES_PER_STRIDE: usize = 50_000;

/// The positions of the part that holds the event at `position`. The newest part is a full one.
pub(super) fn part_with(projection: &Projection, position: usize) -> Range<usize> {
    let events = projection.timeline.entries.len();
    let end = events - (events - 1).saturating_sub(position) / PART_LENGTH * PART_LENGTH;
    end.saturating_sub(PART_LENGTH)..end
}

/// Draws the replay of the events at the positions in `part`, and gathers their lists. `projection`
/// must have been made with narration. Without its script, the section shows the last of them.
pub(super) fn section(
    projection: &Projection,
    part: Range<usize>,
    links: LinkBase,
) -> Result<(Markup, Chronicle<'_>)> {
    let entries = &projection.timeline.entries;
    let mut chronicle = Chronicle::new(projection);
    let mut cards = Vec::new();
    let mut describe = |position: usize, before: &Snapshot| {
        let Some(entry) = entries.get(position).filter(|_| part.contains(&position)) else {
            return;
        };
        let summary = EventSummary::against(projection, before, entry.node);
        chronicle.add(entry.node, &summary, before);
        cards.push(card::draw(projection, entry.node, &summary, links).into_string());
    };
    describe(0, &projection.snapshot);

    let mut all_edits = Vec::new();
    let mut chart = Chart::default();
    let mut markup = String::new();
    let stride = board_stride(projection);
    let mut round_drawn = None;
    projection.walk(|snapshot| {
        let position = snapshot.ledger.events - 1;
        let game = snapshot.game();
        let round = Some((game.round(), game.competition().map(|one| one.round_count())));
        let is_due = part.end.abs_diff(position + 1).is_multiple_of(stride) || round != round_drawn;
        if part.contains(&position) && !is_due {
            all_edits.push(Vec::new());
        } else if part.contains(&position) {
            round_drawn = round;
            let picture = parts::picture(snapshot);
            let next = parts::scene(snapshot, &picture).into_string();
            chart.add_step(all_edits.len(), picture.measure);
            all_edits.push(frames::edits(&markup, &next));
            markup = next;
        }
        describe(position + 1, snapshot);
    })?;

    let last_card = cards.last().cloned().unwrap_or_default();
    let frames = part.clone().zip(cards).zip(all_edits).map(|((position, card), edits)| {
        let node = entries[position].node;
        let round = parts::round_name(round_of(projection, node));
        let title = format!("{round} · step {} of {}", position + 1, entries.len());
        Frame { id: projection.graph().id(node).short(), round, title, card, edits }
    });
    let section = html! {
        section #replay.replay aria-label="Replay" {
            (timeline::draw(projection, &part, links))
            div #step.card.step aria-live="polite" { (PreEscaped(last_card)) }
            @if stride > 1 {
                p.soft.small { "In a campaign this large, the board is drawn anew only every " (stride) " steps, and as each round begins and ends." }
            }
            div #scene.stack.scene { (PreEscaped(markup)) }
            (chart.draw(projection, &part))
            div #steps hidden { (pack(&Vec::from_iter(frames))?) }
        }
    };
    Ok((section, chronicle))
}

/// How many steps share one drawing of the board. Both the steps and the board grow with the number
/// of players, or of units, so drawing every step would take time in proportion to its square.
fn board_stride(projection: &Projection) -> usize {
    match projection.roster().people().len() {
        ..=MAX_PLAYERS_IN_FULL => {
            let snapshot = &projection.snapshot;
            let board = parts::scene(snapshot, &parts::picture(snapshot));
            (board.0.len() / BOARD_BYTES_PER_STRIDE).max(1)
        }
        players => players / PLAYERS_PER_STRIDE,
    }
}

/// The round that an event belongs to. What follows the last round belongs to that round.
fn round_of(projection: &Projection, node: Node) -> u32 {
    projection.judgement(node).round.min(projection.snapshot.game().round())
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
