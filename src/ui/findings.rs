//! The audit: its summary, what is open, the devices' lanes, the rulings and the notes.

use maud::{Markup, html};

use super::{
    lanes,
    parts::{self, LinkBase},
};
use crate::{
    error::Result,
    projection::Projection,
    query::{Audit, ConflictSide, Correction, EventSummary, Finding, FindingKind, Treatment},
    text::{self, count},
};

/// Draws the audit. `remedies` draws the ways to settle a finding.
pub(super) fn section(
    projection: &Projection,
    audit: &Audit,
    links: LinkBase,
    remedies: &dyn Fn(&Finding) -> Markup,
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
            @for finding in audit.findings.iter().filter(|finding| finding.open) {
                article.card.stack.tight.finding.open { (draw_finding(finding, links)) (remedies(finding)) }
            }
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
            @for note in notes { article.card.stack.tight.finding { (draw_finding(note, links)) } }
        }
    })
}

fn draw_finding(finding: &Finding, links: LinkBase) -> Markup {
    html! {
        h3 {
            span.tag.bad[finding.open] { @if finding.open { "open" } @else { "note" } } " "
            span.kind { (finding.kind.words()) }
        }
        p { (parts::sentence(&finding.message)) }
        @if finding.sides.is_empty() { (links.events(finding.evidence.iter(), finding.events.len())) }
        @else { (draw_sides(&finding.sides, links)) }
    }
}

fn draw_sides(sides: &[ConflictSide], links: LinkBase) -> Markup {
    let rows = ConflictSide::compare(sides);
    html! {
        div.scroll { table.sides {
            thead { tr {
                td {}
                @for ConflictSide { first, .. } in sides {
                    th scope="col" { (parts::action(first)) br; (links.link(first.id)) " " (parts::verdict(first.verdict)) }
                }
            } }
            tbody {
                // The first row holds the ids, which the heading shows.
                @for (label, cells) in rows.iter().skip(1).filter_map(|row| row.split_first()) {
                    tr { th scope="row" { (label) } @for cell in cells { td { (cell) } } }
                }
            }
        } }
    }
}

fn draw_correction(correction: &Correction, links: LinkBase) -> Markup {
    const MAX_LISTED: usize = 12;
    html! {
        article.card.stack.tight.ruling {
            h3 { "Ruling " (links.link(correction.ruling.id)) " " span.soft.small { "by " (correction.ruling.signer) } }
            blockquote { (correction.reason) }
            (links.disposition(&correction.ruling))
            table.differences {
                thead { tr { th { "Event" } th { "As signed" } th { "As ruled" } } }
                tbody { @for (summary, treatment) in correction.named.iter().take(MAX_LISTED) { (draw_treatment(summary, treatment, links)) } }
            }
            @if correction.named.len() > MAX_LISTED { p.soft { "and " (count(correction.named.len() - MAX_LISTED, "other")) } }
            @if let Some(differences) = &correction.differences { (parts::differences(differences)) }
        }
    }
}

fn draw_treatment(summary: &EventSummary, treatment: &Treatment, links: LinkBase) -> Markup {
    let signed = text::abridged(&summary.action);
    html! {
        tr {
            th scope="row" { (links.link(summary.id)) }
            @match treatment {
                Treatment::Left => { td { (signed) } td { "left as it is" } }
                Treatment::Voided => { td { del { (signed) } } td { ins { "void" } } }
                Treatment::Replaced(lines) => {
                    td { del { (signed) } }
                    td { @for line in lines { p { ins { (text::abridged(line)) } } } }
                }
            }
        }
    }
}
