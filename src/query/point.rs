//! Finds the event, or the point in a campaign's history, that someone means.

use std::{collections::HashSet, fmt::Display};

use crate::{
    error::{Error, Result, Suggestion, hint},
    event::{Body, EventId},
    history::Node,
    projection::{Detail, Projection, Snapshot},
    text,
};

const SHORTEST_PREFIX: usize = 4;
/// What a page says whenever its address does not name exactly one event.
const NOT_FOUND_ON_PAGE: &str = "that address leads to nothing in this campaign";

/// The point just after an event.
#[derive(Clone, Copy)]
pub(crate) struct Point(pub(crate) Node);

/// The two ways to look at a point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Perspective {
    /// The whole history up to that point, with every later ruling applied.
    AsCorrected,
    /// Only that event's ancestors: what its author saw when signing.
    AsKnown,
}

impl Point {
    /// Reads `round:N` (its end), `start`, `now`, or anything that [`find_event`] takes.
    pub(crate) fn find(projection: &Projection, typed: &str) -> Result<Self> {
        let entries = &projection.timeline.entries;
        let normalised = normalise(typed);
        let round = normalised.strip_prefix("round:").and_then(|number| number.parse().ok());
        let position = match round {
            Some(round) => end_of_round(projection, round)?,
            None if normalised == "start" => 0,
            None if normalised == "now" => entries.len() - 1,
            None if !names_a_place(typed) => return find_event(projection, typed).map(Self),
            None => {
                // A place means after its result counts, not after its first report.
                let node = find_place(projection, &normalised)?;
                let reports = projection.same_topic(node).into_iter().chain([node]);
                reports.map(|report| projection.timeline.position(report)).max().unwrap_or(0)
            }
        };
        Ok(Self(entries[position].node))
    }

    pub(crate) fn snapshot(self, projection: &Projection, view: Perspective) -> Result<Snapshot> {
        match view {
            Perspective::AsCorrected => {
                projection.snapshot_after(projection.timeline.position(self.0) + 1, &HashSet::new())
            }
            Perspective::AsKnown => Ok(projection.as_known(self.0, Detail::Verdicts)?.snapshot),
        }
    }
}

/// The position of the event that ended a round.
fn end_of_round(projection: &Projection, round: usize) -> Result<usize> {
    projection.round_ends.get(round).copied().ok_or_else(|| {
        let hint = match projection.round_ends.len() {
            0 | 1 => hint![
                "no round has ended yet; ",
                Suggestion::ShowState,
                " shows the game as it is now"
            ],
            ended => format!("the last one that has is round:{}", ended - 1).into(),
        };
        Error::refused(format!("round {round} has not ended"), hint)
    })
}

/// Removes the spaces and capitals from what someone typed.
fn normalise(typed: &str) -> String {
    typed.to_lowercase().split_whitespace().collect()
}

pub(crate) fn names_a_place(typed: &str) -> bool {
    let typed = normalise(typed);
    !typed.starts_with("seal:") && !typed.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Finds an event by its whole id.
pub(crate) fn node_of(projection: &Projection, id: EventId) -> Result<Node> {
    projection.graph().find(id).ok_or_else(|| no_such_event(id))
}

fn no_such_event(id: impl Display) -> Error {
    Error::refused(
        format!("no event's id starts with {id}"),
        hint![Suggestion::ShowLog, " lists them; merge first if another device made it"]
            .on_page(hint!["look for it in ", Suggestion::ShowLog]),
    )
    .message_on_page(NOT_FOUND_ON_PAGE)
}

/// Reads an id, the start of one, `seal:N`, or a place such as `round:1/turn:2`.
pub(crate) fn find_event(projection: &Projection, typed: &str) -> Result<Node> {
    let normalised = normalise(typed);
    if names_a_place(typed) {
        return find_place(projection, &normalised);
    }
    if let Some(number) = normalised.strip_prefix("seal:") {
        let seals = projection.history.seals();
        let seal =
            number.parse().ok().and_then(|number: usize| seals.get(number)).map(|seal| seal.node);
        return seal.ok_or_else(|| {
            let hint = format!("the last is seal:{}", seals.len() - 1);
            Error::refused(format!("there is no {normalised}"), hint)
        });
    }
    let graph = projection.graph();
    let found: Vec<Node> =
        graph.nodes().filter(|&node| graph.id(node).to_string().starts_with(&normalised)).collect();
    match found[..] {
        [] => Err(no_such_event(normalised)),
        _ if normalised.len() < SHORTEST_PREFIX => Err(Error::refused(
            format!("\"{normalised}\" is too short to name an event"),
            hint![
                format!("give at least {SHORTEST_PREFIX} digits of an id from "),
                Suggestion::ShowLog,
                "; for a round, write round:N"
            ]
            .on_page(hint!["look for it in ", Suggestion::ShowLog]),
        )
        .message_on_page(NOT_FOUND_ON_PAGE)),
        [only] => Ok(only),
        _ => {
            let digits = normalised.len().max(6) + 4;
            let start = |&node| graph.id(node).to_string().chars().take(digits).collect::<String>();
            let hint = format!("write {}", text::list(found.iter().map(start), "or"));
            Err(Error::refused(format!("more than one event's id starts with {normalised}"), hint)
                .message_on_page(NOT_FOUND_ON_PAGE))
        }
    }
}

/// Whether [`find_event`] finds in the replay of a tail what it would find in the whole log, and the
/// tail holds all about that event. It takes the short form of an id to be unique.
pub(crate) fn is_in_tail(tail: &Projection, typed: &str) -> bool {
    let normalised = normalise(typed);
    let found = if names_a_place(typed) {
        result_at(tail, &normalised)
    } else {
        let node = find_event(tail, typed).ok();
        node.filter(|&node| normalised.starts_with(&tail.graph().id(node).short()))
    };
    found.is_some_and(|node| tail.holds_all_about(node))
}

/// The event that gave the result at a place.
fn result_at(projection: &Projection, place: &str) -> Option<Node> {
    let game = projection.snapshot.game();
    let result = projection.results.iter().rfind(|result| game.place(&result.step) == place)?;
    result.lead(&projection.timeline)
}

/// The event that gave the result at a place, or else the last action there.
fn find_place(projection: &Projection, place: &str) -> Result<Node> {
    if let Some(node) = result_at(projection, place) {
        return Ok(node);
    }
    let game = projection.snapshot.game();
    let standing = projection.judged().filter(|(_, judgement)| judgement.stands());
    let mut places = standing.rev().filter_map(|(entry, _)| match &entry.body {
        Some(Body::Play(play)) if !play.step.0.is_empty() => {
            Some((entry.node, game.place(&play.step)))
        }
        _ => None,
    });
    let example = places.clone().next().map(|(_, place)| format!(", or a place such as {place}"));
    let example = example.unwrap_or_default();
    places.find(|(_, name)| name == place).map(|(node, _)| node).ok_or_else(|| {
        Error::refused(
            format!("\"{place}\" names no event"),
            hint!["give an id from ", Suggestion::ShowLog, format!(", seal:N{example}")]
                .on_page(hint!["look for it in ", Suggestion::ShowLog]),
        )
        .message_on_page(NOT_FOUND_ON_PAGE)
    })
}
