//! The rules of a campaign that has its own, in plain sentences.

use maud::{Markup, html};

use super::{
    editor::{self, Workspace},
    form::PageContext,
    frame, no_such_page,
    request::Reply,
    visit::Visit,
};
use crate::{error::Result, event::Actor, rules::Rulebook};

/// A chapter with more sentences than this starts out folded.
const MAX_UNFOLDED: usize = 12;

/// The way to the page, if the campaign has one.
pub(super) fn link(visit: &Visit) -> Markup {
    let has_page = visit.snapshot.rules().is_ok_and(|rules| rules.editor.is_some());
    html! { @if has_page { a.button href="rules" { "The rules of this campaign" } } }
}

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let snapshot = &visit.snapshot;
    let rulebook = snapshot.game().rulebook().ok_or_else(no_such_page)?;
    let mut workspace = Workspace::new(snapshot.rules()?, rulebook.file.clone())?;
    workspace.is_for_running_campaign = true;
    let editing = workspace.address().ok().filter(|_| visit.may_act(Actor::Official));
    let content = html! {
        div.stack.narrow {
            h2 { "The rules of this campaign" }
            (chapters(&rulebook))
            div.row {
                (editor::save_button(&rulebook.file, context))
                @if let Some(address) = editing { a.button href=(address) { "Change the rules" } }
            }
        }
    };
    Ok(frame::page(visit, context, content))
}

pub(super) fn chapters(rulebook: &Rulebook) -> Markup {
    html! {
        @for chapter in &rulebook.chapters {
            details.card.chapter open[chapter.sentences.len() <= MAX_UNFOLDED] {
                summary { h3 { (chapter.title) } }
                ul.steps { @for sentence in &chapter.sentences { li { (sentence) } } }
            }
        }
    }
}
