//! Events in words, with what became of them, and links to their place in the history.

use maud::{Markup, html};

use super::{description, parts};
use crate::{
    event::{Body, EventId},
    history::Node,
    projection::{Projection, Verdict},
    query::EventSummary,
    rules::ActionKind,
    text,
};

/// Where a page is shown, which decides where its links lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LinkBase {
    Report,
    Desk,
}

impl LinkBase {
    /// The address of the timeline at that event.
    pub(super) fn step(self, event: EventId) -> String {
        let id = event.short();
        match self {
            Self::Report => format!("#event-{id}"),
            // The query picks the part of a long history, and the fragment the step in it.
            Self::Desk => format!("history?at={id}#event-{id}"),
        }
    }

    /// An event whole, with its signer and anything unusual about it.
    pub(super) fn event(self, summary: &EventSummary) -> Markup {
        html! {
            div.event {
                p {
                    a href=(self.step(summary.id)) { (sentence(summary)) }
                    @if summary.verdict != Verdict::Applied { " " (verdict(summary.verdict)) }
                }
                (description::details(&summary.description))
                p.soft.small { "Signed by " (summary.signer) }
                (self.disposition(summary))
            }
        }
    }

    /// The first few of `total` events.
    pub(super) fn events<'a>(
        self,
        summaries: impl Iterator<Item = &'a EventSummary>,
        total: usize,
    ) -> Markup {
        const MAX_SHOWN: usize = 30;
        let shown: Vec<_> = summaries.take(MAX_SHOWN).collect();
        html! {
            @for summary in &shown { (self.event(summary)) }
            @if total > shown.len() { p.soft { "and " (text::count(total - shown.len(), "other")) } }
        }
    }

    /// What replaced an event, and why it was refused.
    pub(super) fn disposition(self, summary: &EventSummary) -> Markup {
        html! {
            @if let Some(ruling) = summary.ruled_by {
                p.fate {
                    a href=(self.step(ruling)) { "A ruling" }
                    @if summary.replacements.is_empty() { " cancelled it." } @else { " corrected it to:" }
                }
                @for replacement in &summary.replacements { (description::whole(replacement)) }
            }
            @if let Some(refusal) = &summary.refusal { p.fate { (parts::reason(refusal)) } }
        }
    }
}

/// The event's sentence, which is struck through if a ruling replaced it.
pub(super) fn sentence(summary: &EventSummary) -> Markup {
    let is_struck = matches!(summary.verdict, Verdict::Voided | Verdict::Amended);
    html! { span.action.struck[is_struck] { (summary.description.sentence) } }
}

/// What a list adds after an event's sentence: whose report it is, and whether it counts.
pub(super) fn remarks(summary: &EventSummary) -> Markup {
    html! {
        @if let Some(reporter) = &summary.description.reporter { " " span.soft { "(reported by " (reporter) ")" } }
        @if summary.verdict != Verdict::Applied { " " (verdict(summary.verdict)) }
    }
}

pub(super) fn verdict(verdict: Verdict) -> Markup {
    let is_applied = verdict == Verdict::Applied;
    html! { span.tag.good[is_applied].warn[!is_applied] { (verdict_words(verdict)) } }
}

pub(super) fn verdict_words(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Applied => "counts",
        Verdict::SetAside => "does not count",
        Verdict::Voided => "cancelled",
        Verdict::Amended => "corrected",
    }
}

/// What an event changed. `projection` must have been made with narration.
pub(super) fn effects(projection: &Projection, node: Node) -> Markup {
    let judgement = projection.judgement(node);
    let is_plain = match &projection.timeline.entry(node).body {
        Some(Body::Play(play)) => {
            projection.snapshot.game().kind(&play.action) == Ok(ActionKind::Plain)
        }
        _ => false,
    };
    // The narration of a duplicate names the original by its id.
    if is_plain && judgement.verdict == Verdict::Applied && !judgement.is_needed {
        parts::effects(&["the same was recorded twice, and counts once"])
    } else {
        parts::effects(&judgement.narration)
    }
}

/// Who signed the event, and when by the signer's own clock.
pub(super) fn signature(projection: &Projection, node: Node, summary: &EventSummary) -> String {
    let behalf = if summary.on_behalf { " for the player" } else { "" };
    let time = crate::text::time_in_words(projection.graph().envelope(node).time);
    format!("Signed{behalf} by {}, whose clock said {time}.", summary.signer)
}
