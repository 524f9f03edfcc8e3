//! What came in from other devices, in words.

use maud::{Markup, html};

use crate::{
    app::Merged,
    projection::Verdict,
    query::{EventSummary, VerdictChange},
    text,
    ui::{events, parts},
};

const MAX_SHOWN: usize = 30;

/// What arrived from whom, and what that changed about earlier play. `start` begins the sentence,
/// as in "Came in".
pub(in crate::ui::desk) fn merge_summary(merged: &Merged, start: &str) -> Markup {
    if merged.new == 0 {
        return html! { p { "Nothing new: this device has all of that already." } };
    }
    let senders = text::list(merged.from.iter().map(|sender| &sender.signer), "and");
    let mut notable = merged.notable();
    let is_whole = notable.len() == merged.new;
    let decisions = merged.decisions();
    // A decision speaks for its ruling, and for what that corrected or cancelled.
    let is_told = |summary: &EventSummary| {
        let is_about = |&(id, _): &(_, _)| id == summary.id || Some(id) == summary.ruled_by;
        let has_failed = summary.verdict == Verdict::Amended && summary.refusal.is_some();
        decisions.iter().any(is_about) && !has_failed
    };
    notable.retain(|summary| !is_told(summary));
    let changed = Vec::from_iter(merged.changes.iter().filter(|change| !is_told(&change.summary)));
    let actions = notable
        .iter()
        .map(|summary| html! { (events::sentence(summary)) (events::remarks(summary)) });
    let rulings =
        decisions.iter().map(|(_, decision)| html! { span.tag { "ruling" } " " (decision) });
    html! {
        p {
            strong { (start) } " from " (senders) ":"
            @if !is_whole { " " (merged.new) " things that were recorded there." }
        }
        (list(rulings.chain(actions), decisions.len() + notable.len()))
        (changes(&changed))
    }
}

/// The earlier actions that now count differently.
fn changes(changes: &[&VerdictChange]) -> Markup {
    let item = |VerdictChange { summary, was, .. }: &VerdictChange| {
        html! {
            (events::sentence(summary)) " " (events::verdict(*was)) " → " (events::verdict(summary.verdict))
            @for new in &summary.replacements { p.fate { ins { (new.sentence) } } }
            @if let Some(refusal) = &summary.refusal { p.fate { (parts::reason(refusal)) } }
        }
    };
    html! {
        @if !changes.is_empty() { p { strong { "This changes earlier play:" } } }
        (list(changes.iter().copied().map(item), changes.len()))
    }
}

/// The first few of `total` items.
fn list(items: impl Iterator<Item = Markup>, total: usize) -> Markup {
    html! {
        @if total > 0 {
            ul.arrivals {
                @for item in items.take(MAX_SHOWN) { li { (item) } }
                @if total > MAX_SHOWN { li.soft { "and " (total - MAX_SHOWN) " more" } }
            }
        }
    }
}
