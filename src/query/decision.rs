//! What a ruling decided and why, for someone who was not there.

use std::collections::HashSet;

use super::{describe_event, describe_play};
use crate::{
    event::{Body, Disposition, Event, EventId, Ruling, Step},
    history::Graph,
    projection::Snapshot,
    text,
};

/// How many actions one clause spells out.
const MAX_TOLD: usize = 3;

/// The ruling in a few sentences, such as "Corrected: Bo beat Ann 214 to 114. Why: swapped.". A
/// result is told once, however many reports and confirmations carried it.
pub(crate) fn decision(snapshot: &Snapshot, graph: &Graph, ruling: &Ruling) -> String {
    let event = |id: &EventId| graph.find(*id).map(|node| graph.event(node));
    let (mut corrected, mut corrected_results) = (Vec::new(), Vec::new());
    let (mut cancelled, mut kept) = (Vec::new(), Vec::new());
    for (id, disposition) in &ruling.names {
        match disposition {
            Disposition::Noted => kept.extend(event(id)),
            Disposition::Replaced(new) if new.is_empty() => cancelled.extend(event(id)),
            Disposition::Replaced(new) => {
                let describe = new.iter().map(|new| describe_play(snapshot, new.actor, &new.play));
                corrected.extend(describe.map(|description| description.sentence));
                corrected_results.extend(event(id).and_then(|old| result_step(snapshot, old)));
            }
        }
    }
    cancelled.retain(|old| {
        result_step(snapshot, old).is_none_or(|step| !corrected_results.contains(&step))
    });
    kept.retain(|event| corrected.is_empty() && matches!(event.body(), Some(Body::Play(_))));
    let kept_label = if cancelled.is_empty() { "Left as it is" } else { "Kept" };
    let clauses = [
        clause("Corrected", corrected),
        clause(kept_label, sentences(snapshot, &kept)),
        clause("Cancelled", sentences(snapshot, &cancelled)),
    ];
    let mut clauses = Vec::from_iter(clauses.into_iter().flatten());
    if clauses.is_empty() {
        clauses.push("An official closed the matter, with no change.".into());
    }
    clauses.push(text::with_full_stop(&format!("Why: {}", ruling.reason)));
    clauses.join(" ")
}

/// The step of the result that an event reports or confirms.
fn result_step(snapshot: &Snapshot, event: &Event) -> Option<Step> {
    let Body::Play(play) = event.body()? else { return None };
    snapshot.is_about_a_result(&play).then_some(play.step)
}

/// The events' sentences. Confirmations are told only if there is nothing else.
fn sentences(snapshot: &Snapshot, events: &[&Event]) -> Vec<String> {
    let is_confirmation = |event: &Event| match event.body() {
        Some(Body::Play(play)) => snapshot.is_confirmation(&play),
        _ => false,
    };
    let are_all_confirmations = events.iter().all(|event| is_confirmation(event));
    let told = events.iter().filter(|event| are_all_confirmations || !is_confirmation(event));
    let sentence = |event: &&Event| match event.body() {
        Some(Body::Ruling(ruling)) => format!("the ruling “{}”", ruling.reason),
        _ => describe_event(snapshot, event).sentence,
    };
    told.map(sentence).collect()
}

/// A label with the first few different sentences, or `None` if there are none.
fn clause(label: &str, mut sentences: Vec<String>) -> Option<String> {
    let mut seen = HashSet::new();
    sentences.retain(|sentence| seen.insert(sentence.clone()));
    if sentences.len() > MAX_TOLD {
        let others = sentences.split_off(MAX_TOLD).len();
        sentences.push(format!("and {others} more"));
    }
    (!sentences.is_empty())
        .then(|| text::with_full_stop(&format!("{label}: {}", sentences.join("; "))))
}
