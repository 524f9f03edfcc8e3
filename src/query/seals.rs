//! Findings about seals: whether each one's hash matches what its author knew.

use super::{Finding, FindingKind};
use crate::{
    error::{Result, RulingVerb, Suggestion},
    event::{Body, Disposition},
    projection::{Detail, Projection},
};

pub(super) fn findings(projection: &Projection) -> Result<Vec<Finding>> {
    let seals = projection.history.seals();
    let mut findings = Vec::new();
    // One replay can check every seal that no later ruling reaches behind.
    let mut known: Option<Projection> = None;
    let mut reach = reach_back(projection);
    for number in (1..seals.len()).rev() {
        if reach[number] <= number {
            let earlier = projection.as_known(seals[number].node, Detail::Verdicts)?;
            reach = reach_back(known.insert(earlier));
        }
        findings.extend(check(projection, known.as_ref().unwrap_or(projection), number));
    }
    findings.reverse();
    Ok(findings)
}

/// For each seal, the earliest epoch in which a ruling after it changed a verdict or closed a conflict.
fn reach_back(projection: &Projection) -> Vec<usize> {
    let mut reach = vec![usize::MAX; projection.history.seals().len() + 1];
    let epoch_of = |node| projection.timeline.entry(node).epoch;
    for (ruling_node, ruling) in projection.timeline.allowed_rulings() {
        let seal = epoch_of(ruling_node) - 1;
        let named = ruling.names.iter().filter(|(_, disposition)| {
            *disposition != Disposition::Noted || ruling.names.len() > 1
        });
        for node in named.filter_map(|(id, _)| projection.graph().find(*id)) {
            reach[seal] = reach[seal].min(epoch_of(node));
        }
    }
    for number in (1..reach.len()).rev() {
        reach[number - 1] = reach[number - 1].min(reach[number]);
    }
    reach
}

/// The findings about seal `number`. `known` is a replay that has it as its author knew it.
fn check(projection: &Projection, known: &Projection, number: usize) -> Vec<Finding> {
    let node = projection.history.seals()[number].node;
    let Some(Body::Seal(seal)) = &projection.timeline.entry(node).body else { return Vec::new() };
    let mut findings = Vec::new();
    if known.seal_outcomes.get(number - 1) != Some(&seal.outcome) {
        let message = format!(
            "seal {number} carries the hash of another outcome than its events give. The seal still counts"
        );
        let finding = Finding::note(projection, FindingKind::WrongSeal, &[node], message)
            .open_if(projection.timeline.rulings.naming(node).is_empty());
        findings.push(
            finding.remedy("see what the events give", Suggestion::ShowStateAtSeal(number)).remedy(
                "accept that",
                Suggestion::ruling(RulingVerb::Dismiss, [format!("seal:{number}")]),
            ),
        );
    }
    let mut first_events = known.conflicts.iter().map(|conflict| conflict.nodes[0]);
    if first_events.any(|node| known.timeline.entry(node).epoch == number) {
        let message = format!(
            "seal {number} was made over an open conflict, so event order decided part of what it covers"
        );
        findings.push(Finding::note(projection, FindingKind::SealedConflict, &[node], message));
    }
    findings
}
