//! The audit: its summary, what is open, the devices' lanes, the rulings and the notes.

use maud::{Markup, html};

use super::{
    description,
    events::{self, LinkBase},
    lanes, parts,
};
use crate::{
    error::Result,
    history::Roster,
    projection::Projection,
    query::{Audit, ConflictSide, Correction, EventSummary, Finding, FindingKind, Treatment},
    text::{self, count},
};

/// Draws the way to keep one side of a finding or, given no side, the other ways to settle it.
type Remedies<'a> = &'a dyn Fn(&Finding, Option<&ConflictSide>) -> Markup;

/// Draws the audit.
pub(super) fn section(
    projection: &Projection,
    audit: &Audit,
    links: LinkBase,
    remedies: Remedies,
) -> Result<Markup> {
    let corrections = Correction::all(projection)?;
    let notes = audit
        .findings
        .iter()
        .filter(|finding| !finding.open && finding.kind != FindingKind::Ruling);
    let notes: Vec<_> = notes.collect();
    Ok(html! {
        section #audit.stack {
            h2 { "Audit" }
            @if audit.summary.open_findings == 0 {
                p.notice.good { "Every signature is sound, and nothing is waiting for a decision." }
            }
            (open(projection, audit, links, remedies))
            div.card.stack.tight {
                h3 { "Who signed what" }
                (lanes::draw(projection, links))
            }
            div.card.stack.tight {
                h3 { "Summary" }
                dl.facts { @for (label, value) in audit.summary.rows() { dt { (label) } dd { (value) } } }
            }
            @if !corrections.is_empty() { h2 { (count(corrections.len(), "ruling")) } }
            @for correction in &corrections { (draw_correction(correction, links)) }
            @if !notes.is_empty() { h2 { (count(notes.len(), "note")) } }
            @for note in notes { article.card.stack.tight.finding { (draw_finding(note, projection.roster(), links, &|_, _| html! {})) } }
        }
    })
}

/// Draws the findings that wait for a decision.
pub(super) fn open(
    projection: &Projection,
    audit: &Audit,
    links: LinkBase,
    remedies: Remedies,
) -> Markup {
    html! {
        @for finding in audit.findings.iter().filter(|finding| finding.open) {
            article.card.stack.tight.finding.open {
                (draw_finding(finding, projection.roster(), links, remedies))
                (remedies(finding, None))
            }
        }
    }
}

fn heading(kind: FindingKind) -> String {
    match kind {
        FindingKind::Conflict => "These clash".into(),
        FindingKind::Fork => "Two histories from one device".into(),
        other => text::capitalised(&other.words()),
    }
}

fn draw_finding(finding: &Finding, roster: &Roster, links: LinkBase, remedies: Remedies) -> Markup {
    let message = finding.page_message.as_ref().unwrap_or(&finding.message);
    html! {
        h3 {
            span.tag.bad[finding.open] { @if finding.open { "open" } @else { "note" } } " "
            (heading(finding.kind))
        }
        p.sentence.as-written[parts::starts_with_name(message, roster)] { (text::with_full_stop(message)) }
        @if finding.sides.is_empty() { (links.events(finding.evidence.iter(), finding.events.len())) }
        @else {
            div.columns.sides {
                @for side in &finding.sides { (draw_side(side, links, remedies(finding, Some(side)))) }
            }
        }
    }
}

/// One side of a conflict, with the button that keeps it. The rest is folded away.
fn draw_side(side: &ConflictSide, links: LinkBase, keep: Markup) -> Markup {
    let first = &side.first;
    html! {
        div.side.stack.tight {
            p {
                a href=(links.step(first.id)) { (events::sentence(first)) } " "
                (events::verdict(first.verdict))
            }
            p.soft.small { "Signed by " (first.signer) }
            (keep)
            details.extras { summary { "Details" } (side_details(side, links)) }
        }
    }
}

/// All that a side says, who has seen it, and what keeping it would mean.
fn side_details(side: &ConflictSide, links: LinkBase) -> Markup {
    html! {
        div.stack.tight {
            (description::details(&side.first.description))
            (links.disposition(&side.first))
            dl.specifics {
                @if !side.seen_first_by.is_empty() {
                    div { dt { "Seen first by" } dd { (text::list(&side.seen_first_by, "and")) } }
                }
                @if side.built_on > 0 {
                    div { dt { "Built on by" } dd { (count(side.built_on, "later action")) } }
                }
            }
            @if !side.if_upheld.is_empty() {
                h4 { "If it is kept" }
                dl.specifics {
                    @for fact in &side.if_upheld {
                        div { dt { (fact.what) } dd { (fact.value.as_deref().unwrap_or("–")) } }
                    }
                }
            }
        }
    }
}

fn draw_correction(correction: &Correction, links: LinkBase) -> Markup {
    const MAX_LISTED: usize = 12;
    let Correction { ruling, reason, named, differences } = correction;
    html! {
        article.card.stack.tight.ruling {
            h3 { a href=(links.step(ruling.id)) { "Ruling" } " " span.soft.small { "by " (ruling.signer) } }
            blockquote { (reason) }
            (links.disposition(ruling))
            @for (summary, treatment) in named.iter().take(MAX_LISTED) { (draw_treatment(summary, treatment, links)) }
            @if named.len() > MAX_LISTED { p.soft { "and " (count(named.len() - MAX_LISTED, "other")) } }
            @if let Some(differences) = differences { (parts::differences(differences)) }
        }
    }
}

/// An event as it was signed, and what one ruling made of it.
fn draw_treatment(summary: &EventSummary, treatment: &Treatment, links: LinkBase) -> Markup {
    let is_struck = !matches!(treatment, Treatment::Left);
    html! {
        div.event {
            p { a.struck[is_struck] href=(links.step(summary.id)) { (summary.description.sentence) } }
            (description::details(&summary.description))
            @match treatment {
                Treatment::Left => p.fate { "It was left as it is." },
                Treatment::Voided => p.fate { "It was cancelled." },
                Treatment::Replaced(replacements) => {
                    p.fate { "It was corrected to:" }
                    @for replacement in replacements { (description::whole(replacement)) }
                }
            }
        }
    }
}
