//! The audit, with the ways to settle what is open.

use maud::{Markup, html};

use super::{
    form::PageContext,
    frame, record,
    request::{Reply, address},
    ruling, seal,
    visit::Visit,
};
use crate::{
    error::{Advice, Result, RulingVerb, SuggestedAction, SuggestedRuling, Suggestion},
    event::Actor,
    projection::{Detail, Snapshot},
    query::{ConflictSide, EventSummary, Finding, FindingKind},
    ui::{events::LinkBase, findings},
};

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let (audit, projection) = visit.session.audit(Detail::Verdicts, None)?;
    let remedies = |finding: &Finding, side: Option<&ConflictSide>| remedies(visit, finding, side);
    let seal = html! { @if visit.is_organizer() { (seal::card(visit, context, &projection)) } };
    let section = findings::section(&projection, &audit, LinkBase::Desk, &remedies)?;
    let content = html! {
        @if audit.summary.open_findings == 0 { (seal) (section) } @else { (section) (seal) }
    };
    Ok(frame::page(visit, context, content))
}

/// Only what waits for a decision.
pub(super) fn decide_page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let (audit, projection) = visit.session.audit(Detail::Verdicts, None)?;
    let remedies = |finding: &Finding, side: Option<&ConflictSide>| remedies(visit, finding, side);
    let content = html! {
        section #actions.stack tabindex="-1" {
            h2 {
                @if audit.summary.open_findings == 0 { "Nothing is waiting for a decision" }
                @else { "Waiting for a decision" }
            }
            (findings::open(&projection, &audit, LinkBase::Desk, &remedies))
            p { a href="./" { "Back to the game" } }
        }
    };
    Ok(frame::page(visit, context, content))
}

/// The button that keeps one side of a finding or, without a side, the other ways to settle it.
fn remedies(visit: &Visit, finding: &Finding, side: Option<&ConflictSide>) -> Markup {
    if !visit.may_act(Actor::Official) {
        return html! { @if side.is_none() { p.soft { "The organizer or a judge settles this." } } };
    }
    if let Some(side) = side {
        let id = side.first.id.short();
        let can_be_kept = finding
            .remedies
            .iter()
            .any(|remedy| upheld(remedy).is_some_and(|kept| kept.contains(&id)));
        let address = ruling::address_of(ruling::Verb::Uphold, &id);
        return html! { @if can_be_kept { a.button.primary href=(address) { "Keep this one" } } };
    }
    let keeps_a_side = |remedy: &Advice| upheld(remedy).is_some() && !finding.sides.is_empty();
    html! {
        div.buttons.wide {
            @for remedy in finding.remedies.iter().filter(|remedy| !keeps_a_side(remedy)) {
                @if let Some(address) = address_of(&visit.snapshot, &remedy.suggestion, finding) {
                    a.button href=(address) { span.sentence { (purpose(remedy, finding)) } }
                }
            }
        }
    }
}

/// The short ids of the events that a remedy upholds, if that is what it does.
fn upheld(remedy: &Advice) -> Option<&[String]> {
    match &remedy.suggestion {
        Suggestion::MakeRuling(SuggestedRuling { verb: RulingVerb::Uphold, events }) => {
            Some(events)
        }
        _ => None,
    }
}

/// What a way to settle `finding` achieves, in a page's words.
fn purpose(remedy: &Advice, finding: &Finding) -> String {
    let Suggestion::MakeRuling(SuggestedRuling { verb, events }) = &remedy.suggestion else {
        return match remedy.suggestion {
            Suggestion::Revoke(_) => "stop trusting that device".into(),
            Suggestion::RepairFromFile => "bring it back, or go on without it".into(),
            Suggestion::RecordAction(_) => remedy.purpose.clone(),
            _ => "see it in the history".into(),
        };
    };
    let is_named = |summary: &&EventSummary| events.contains(&summary.id.short());
    match verb {
        RulingVerb::Uphold => match finding.evidence.iter().find(is_named) {
            Some(kept) => {
                format!("keep “{}”, signed by {}", kept.description.sentence, kept.signer)
            }
            None => "keep one side".into(),
        },
        RulingVerb::Void if finding.kind == FindingKind::Dispute => "cancel it".into(),
        RulingVerb::Amend(_) => "correct it".into(),
        RulingVerb::Dismiss => "leave it as it is".into(),
        RulingVerb::Void => match finding.evidence.iter().find(is_named) {
            Some(side) if finding.kind == FindingKind::Conflict => {
                format!("cancel “{}”, which cannot count", side.description.sentence)
            }
            Some(report) => format!("cancel the report signed by {}", report.signer),
            None => "cancel a report".into(),
        },
        RulingVerb::UpholdKeepingRivals => remedy.purpose.clone(),
    }
}

/// The page on which a way to settle `finding` can be followed.
fn address_of(snapshot: &Snapshot, suggestion: &Suggestion, finding: &Finding) -> Option<String> {
    match suggestion {
        Suggestion::MakeRuling(SuggestedRuling { verb, events }) => {
            let verb = match verb {
                RulingVerb::Void => ruling::Verb::Void,
                RulingVerb::Amend(_) => ruling::Verb::Amend,
                RulingVerb::Uphold => ruling::Verb::Uphold,
                RulingVerb::Dismiss => ruling::Verb::Dismiss,
                // The page of an upholding asks about entering the others again.
                RulingVerb::UpholdKeepingRivals => return None,
            };
            Some(ruling::address_of(verb, &events.join(" ")))
        }
        // The link holds the report's own bytes, because a line with an odd name may not read back.
        Suggestion::RecordAction(SuggestedAction { verb, .. }) => {
            let mut claims = snapshot.engine.pending().flat_map(|(_, tally)| tally.claims.values());
            let claim = claims.find(|claim| {
                let input = snapshot.game().write(&claim.action, snapshot.roster());
                input.is_some_and(|input| input.suggestion(None) == *suggestion)
            });
            let encoded = claim.map(|claim| record::encode(&claim.action)).unwrap_or_default();
            Some(address("action", &[("verb", verb), (record::ENCODED, &encoded)]))
        }
        Suggestion::Revoke(_) => Some(address("players", &[])),
        Suggestion::RepairFromFile => Some(address("rescue", &[])),
        Suggestion::ShowRound(_) | Suggestion::ShowEvent(_) | Suggestion::ShowStateAtSeal(_) => {
            finding.events.first().map(|&event| LinkBase::Desk.step(event))
        }
        _ => None,
    }
}
