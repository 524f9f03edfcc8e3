//! Whether each seal told the truth about what its author knew.

use super::{Finding, Kind};
use crate::{
    error::{Result, RulingVerb, Suggestion},
    event::{Body, Disposition},
    projection::{Detail, Projection},
};

pub(super) fn findings(projection: &Projection) -> Result<Vec<Finding>> {
    let seals = projection.history.seals();
    let mut findings = Vec::new();
    // One replay serves every seal that no later ruling in it reaches behind.
    let mut known: Option<Projection> = None;
    let mut reach = reach_back(projection);
    for number in (1..seals.len()).rev() {
        if reach[number] <= number {
            reach = reach_back(
                known.insert(projection.as_known(seals[number].node, Detail::Verdicts)?),
            );
        }
        findings.extend(check(projection, known.as_ref().unwrap_or(projection), number));
    }
    findings.reverse();
    Ok(findings)
}

/// For each seal, the earliest epoch in which a ruling after it changed a verdict or closed a conflict.
fn reach_back(projection: &Projection) -> Vec<usize> {
    let mut reach = vec![usize::MAX; projection.history.seals().len() + 1];
    for entry in &projection.timeline.entries {
        let Some(Body::Ruling(ruling)) = entry.allowed() else { continue };
        let named = ruling.names.iter().filter(|(_, disposition)| {
            *disposition != Disposition::Noted || ruling.names.len() > 1
        });
        for node in named.filter_map(|(id, _)| projection.graph().find(*id)) {
            reach[entry.epoch - 1] =
                reach[entry.epoch - 1].min(projection.timeline.entry(node).epoch);
        }
    }
    for number in (1..reach.len()).rev() {
        reach[number - 1] = reach[number - 1].min(reach[number]);
    }
    reach
}

/// `known` holds seal `number` as its author knew it.
fn check(projection: &Projection, known: &Projection, number: usize) -> Vec<Finding> {
    let node = projection.history.seals()[number].node;
    let Some(Body::Seal(seal)) = &projection.timeline.entry(node).body else { return Vec::new() };
    let mut findings = Vec::new();
    if known.seal_outcomes.get(number - 1) != Some(&seal.outcome) {
        let message = format!(
            "seal {number} carries the hash of another outcome than its events give. The seal still counts"
        );
        let finding = Finding::note(projection, Kind::WrongSeal, &[node], message)
            .open_if(projection.timeline.rulings.naming(node).is_empty());
        findings.push(
            finding.remedy("see what the events give", Suggestion::ShowStateAtSeal(number)).remedy(
                "accept that",
                Suggestion::ruling(RulingVerb::Dismiss, [format!("seal:{number}")]),
            ),
        );
    }
    if known
        .conflicts
        .iter()
        .any(|conflict| known.timeline.entry(conflict.nodes[0]).epoch == number)
    {
        let message = format!(
            "seal {number} was made over an open conflict, so event order decided part of what it covers"
        );
        findings.push(Finding::note(projection, Kind::SealedConflict, &[node], message));
    }
    findings
}
