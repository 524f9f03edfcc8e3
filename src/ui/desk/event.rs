//! One event in full, with what its author saw, and the ways to object to it.

use maud::{Markup, html};

use super::{
    Handled, Outcome,
    field::{Choice, FormField, Input},
    flash::ForField,
    form::{Form, PageContext},
    frame,
    request::{Fields, Reply, address},
    visit::Visit,
};
use crate::{
    app::MakeDispute,
    error::Result,
    event::Actor,
    projection::Detail,
    query::{self, EventDetail, EventKind, LogLine, Perspective, Point},
    text::Note,
    ui::parts::{self, LinkBase},
};

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let projection = visit.session.project(Detail::Narration)?;
    let node = query::find_event(&projection, context.query.text("id"))?;
    let detail = EventDetail::of(&projection, node)?;
    let as_known = Point(node).snapshot(&projection, Perspective::AsKnown)?;
    let content = html! {
        div.play {
            div #actions.stack.actions tabindex="-1" {
                (facts(&detail))
                @if visit.may_act(Actor::Official) { (corrections(&detail.line)) }
                (dispute_card(visit, context, &detail.line))
            }
            div.stack.scene {
                p.soft { "The game just after it, as its author knew it:" }
                (parts::scene(&as_known, &parts::picture(&as_known)))
            }
        }
    };
    Ok(frame::page(visit, context, content))
}

fn facts(detail: &EventDetail) -> Markup {
    html! {
        section.card.stack.tight {
            (LinkBase::Desk.event(&detail.line.summary))
            (parts::effects(&detail.effects))
            dl.facts {
                dt { "as known" }
                dd {
                    @match &detail.refusal_as_known {
                        Some(refusal) => { "not legal: " (refusal.message) }
                        None => "legal",
                    }
                }
                dt { "claimed time" } dd { (detail.line.time) }
                dt { "seal" }
                dd {
                    @match detail.line.seal {
                        Some(seal) => (seal),
                        None => "none: it is provisional",
                    }
                }
                @for seen in &detail.seen_by {
                    dt { "seen by" }
                    dd { (seen.signer) ", from " (LinkBase::Desk.link(seen.event)) }
                }
            }
            (LinkBase::Desk.events(detail.named_by.iter(), detail.named_by.len()))
        }
    }
}

fn corrections(line: &LogLine) -> Markup {
    let id = line.summary.id.short();
    let link = |verb, name| {
        html! {
            a.button href=(address("ruling", &[("verb", verb), ("events", &id)])) { (name) }
        }
    };
    html! {
        @if matches!(line.kind, EventKind::Action | EventKind::Ruling) {
            section.card.stack.tight {
                h3 { "Correct it" }
                p.row {
                    @if line.kind == EventKind::Action {
                        (link("amend", "Put something in its place"))
                    }
                    (link("void", "Void it"))
                }
            }
        }
    }
}

fn dispute_card(visit: &Visit, context: &PageContext, line: &LogLine) -> Markup {
    let players = visit.players();
    if players.is_empty() {
        return html! {};
    }
    let fields = [
        FormField::new("as", "Who objects", Input::One(Choice::all(players))).required(),
        FormField::text("reason", "What is wrong with it").required(),
    ];
    let form = Form::new("dispute", "Dispute").hide("id", line.summary.id.to_string()).ask(fields);
    html! {
        section.card.stack.tight {
            h3 { "Dispute it" }
            p.soft.small { "It stays open in the audit until an official rules. Play goes on." }
            (form.draw(context))
        }
    }
}

pub(super) fn dispute(visit: &mut Visit, form: &Fields) -> Handled {
    let reason = Note::typed(form.text("reason")).for_field("reason")?;
    visit.execute(MakeDispute { actor: form.get("as"), event: form.text("id"), reason })?;
    let message =
        "The dispute is recorded. Once an official has your file, the audit shows it to them.";
    Ok(Outcome::Done(address("audit", &[]), html! { p { (message) } }))
}
