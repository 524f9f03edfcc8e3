//! The audit: its summary, what is open, the devices' lanes, the rulings and the notes.

use maud::{Markup, html};

use super::{
    lanes,
    parts::{self, Venue},
};
use crate::{
    audit::{Audit, Brief, Correction, Finding, Kind, Side, Treatment},
    error::Result,
    projection::Projection,
    text::{self, count},
};

/// `remedies` offers the ways to settle a finding.
pub(super) fn section(
    projection: &Projection,
    audit: &Audit,
    venue: Venue,
    remedies: &dyn Fn(&Finding) -> Markup,
) -> Result<Markup> {
    let corrections = Correction::all(projection)?;
    let notes = audit.findings.iter().filter(|found| !found.open && found.kind != Kind::Ruling);
    let notes: Vec<_> = notes.collect();
    Ok(html! {
        section #audit.stack {
            h2 { "Audit" }
            @if audit.summary.open_findings == 0 {
                p.notice.good { "Every signature is sound, and nothing is waiting for a decision." }
            }
            @for found in audit.findings.iter().filter(|found| found.open) {
                article.card.stack.tight.finding.open { (finding(found, venue)) (remedies(found)) }
            }
            div.card.stack.tight {
                h3 { "Who signed what" }
                (lanes::draw(projection, venue))
            }
            div.card.stack.tight {
                h3 { "Summary" }
                dl.facts { @for (label, value) in audit.summary.rows() { dt { (label) } dd { (value) } } }
            }
            @if !corrections.is_empty() { h2 { (count(corrections.len(), "ruling")) } }
            @for ruled in &corrections { (correction(ruled, venue)) }
            @if !notes.is_empty() { h2 { (count(notes.len(), "note")) } }
            @for note in notes { article.card.stack.tight.finding { (finding(note, venue)) } }
        }
    })
}

fn finding(found: &Finding, venue: Venue) -> Markup {
    html! {
        h3 {
            span.tag.bad[found.open] { @if found.open { "open" } @else { "note" } } " "
            span.kind { (found.kind.words()) }
        }
        p { (parts::sentence(&found.message)) }
        @if found.sides.is_empty() { (venue.events(found.evidence.iter(), found.events.len())) }
        @else { (sides(&found.sides, venue)) }
    }
}

fn sides(sides: &[Side], venue: Venue) -> Markup {
    let rows = Side::compare(sides);
    html! {
        div.scroll { table.sides {
            thead { tr {
                td {}
                @for Side { first, .. } in sides {
                    th scope="col" { (parts::action(first)) br; (venue.link(first.id)) " " (parts::verdict(first.verdict)) }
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

fn correction(ruled: &Correction, venue: Venue) -> Markup {
    const MOST_LISTED: usize = 12;
    html! {
        article.card.stack.tight.ruling {
            h3 { "Ruling " (venue.link(ruled.ruling.id)) " " span.soft.small { "by " (ruled.ruling.signer) } }
            blockquote { (ruled.reason) }
            (venue.fate(&ruled.ruling))
            table.differences {
                thead { tr { th { "Event" } th { "As signed" } th { "As ruled" } } }
                tbody { @for (brief, treatment) in ruled.named.iter().take(MOST_LISTED) { (treated(brief, treatment, venue)) } }
            }
            @if ruled.named.len() > MOST_LISTED { p.soft { "and " (count(ruled.named.len() - MOST_LISTED, "other")) } }
            @if let Some(differences) = &ruled.differences { (parts::differences(differences)) }
        }
    }
}

fn treated(brief: &Brief, treatment: &Treatment, venue: Venue) -> Markup {
    let signed = text::abridged(&brief.action);
    html! {
        tr {
            th scope="row" { (venue.link(brief.id)) }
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
