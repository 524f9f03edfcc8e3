//! Files in and out: merge, export and sync.

use maud::{Markup, html};

use super::{
    Handled, Outcome,
    field::{FormField, Input},
    flash::{FieldError, FlashContent, ForField},
    form::{Form, PageContext},
    frame,
    request::{Fields, Reply, absolute_path, address, slug},
    visit::Visit,
};
use crate::{
    app::{Merged, Packing, Write},
    error::{Error, Result},
    import::{self, NamedBundle},
    query::VerdictChange,
    text::{self, count},
    ui::{
        self,
        parts::{self, LinkBase},
    },
};

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let content = html! {
        (confirmation(context))
        div.columns {
            section #actions.card.stack.tight.drop tabindex="-1" {
                h2 { "Take in a file" }
                p.soft.small {
                    "Drop a bundle or a report anywhere on this page. "
                    "You see what it changes before anything is kept."
                }
                (Form::new("preview-merge", "Preview").ask(bundle_fields()).draw(context))
            }
            (export_card(visit))
            (sync_card(visit, context)?)
        }
    };
    Ok(frame::page(visit, context, content))
}

pub(super) fn bundle_fields() -> [FormField; 2] {
    [
        FormField::new("files", "Files", Input::Files),
        FormField::new("text", "Or paste messages from a chat", Input::Lines(3)),
    ]
}

/// The bundles in a form with [`bundle_fields`].
pub(super) fn bundles(form: &Fields) -> Result<Vec<NamedBundle>, FieldError> {
    let files = form.files.iter().map(|(name, bytes)| (text::plain(name), &bytes[..]));
    let files: Vec<_> = files
        .chain(form.get("text").map(|text| ("the pasted text".into(), text.as_bytes())))
        .collect();
    if files.is_empty() {
        return Err(Error::usage("no file is chosen", "choose a file, or paste its text"))
            .for_field("files");
    }
    import::bundles_in_files(files.into_iter().map(Ok)).for_field(bundle_field(form))
}

pub(super) fn bundle_field(form: &Fields) -> &'static str {
    if form.files.is_empty() { "text" } else { "files" }
}

fn confirmation(context: &PageContext) -> Markup {
    let Some((flash, FlashContent::Preview(preview))) =
        context.flash().zip(context.flash_content())
    else {
        return html! {};
    };
    html! {
        section #preview.card.stack.tight tabindex="-1" {
            h2 { "What it would change" }
            (preview)
            (Form::new("merge", "Merge").hide("preview", flash.number.to_string()).draw(context))
        }
    }
}

fn export_card(visit: &Visit) -> Markup {
    let people =
        visit.snapshot.roster().people().iter().filter(|person| !person.devices.is_empty());
    html! {
        section.card.stack.tight {
            h2 { "Send a file" }
            form.stack.fields method="get" action="export" {
                div.field {
                    label for="for" { "With" }
                    select #for name="for" {
                        option value="" { "the whole campaign" }
                        @for person in people {
                            option value=(person.name) { "only what " (person.name) " lacks" }
                        }
                    }
                }
                label.choice {
                    input type="checkbox" name="text" value="yes";
                    span { "As text, to paste into a chat" }
                }
                p { button.primary { "Save a bundle" } }
            }
            p {
                a href="report" { "Save a report" }
                span.soft { ": one page with the replay and the audit, which anyone can open." }
            }
        }
    }
}

fn sync_card(visit: &Visit, context: &PageContext) -> Result<Markup> {
    let remembered = visit.session.remembered_folder()?.map(|folder| folder.display().to_string());
    let folder = FormField::text("folder", "Folder")
        .help("The whole path of a USB stick, or of a folder that everyone shares")
        .required();
    let fields =
        [folder, FormField::new("remember", "Keep in step with it from now on", Input::Switch)];
    Ok(html! {
        section.card.stack.tight {
            h2 { "Share a folder" }
            @if let Some(folder) = &remembered {
                p { "This campaign keeps in step with " code { (folder) } "." }
                (Form::new("sync", "Stop").id("forget").hide("forget", "yes").draw(context))
            }
            (Form::new("sync", "Sync").ask(fields).draw(context))
        }
    })
}

pub(super) fn export(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let (packing, extension) = if context.query.has("text") {
        (Packing::Text, "wlb.txt")
    } else {
        (Packing::Binary, "wlb")
    };
    let recipient = context.query.get("for");
    let title = slug(&visit.snapshot.ledger.title);
    let name = match recipient {
        Some(recipient) => format!("{title}-for-{}.{extension}", slug(recipient)),
        None => format!("{title}.{extension}"),
    };
    Ok(Reply::Download { name, bytes: visit.session.export(recipient, packing)?.bytes })
}

pub(super) fn report(visit: &Visit, _: &PageContext) -> Result<Reply> {
    let name = format!("{}.html", slug(&visit.snapshot.ledger.title));
    Ok(Reply::Download { name, bytes: ui::report(&visit.session)?.into() })
}

pub(super) fn preview(visit: &mut Visit, form: &Fields) -> Handled {
    let merged =
        visit.session.merge(&bundles(form)?, Write::DryRun).for_field(bundle_field(form))?;
    let message = merge_summary(&merged, "Would merge");
    Ok(if merged.new == 0 {
        Outcome::Done(address("exchange", &[]), message)
    } else {
        Outcome::Preview(message)
    })
}

pub(super) fn merge(visit: &mut Visit, form: &Fields) -> Handled {
    let previewed = visit.flashes.get(form.text("preview"));
    let previewed = previewed
        .ok_or_else(|| Error::refused("that preview is too old", "drop the file in again"))?;
    let merged = visit.session.merge(&bundles(&previewed.typed)?, Write::Keep)?;
    let is_contested = merged.state.as_ref().is_some_and(|state| state.contested);
    Ok(Outcome::Done(
        address(if is_contested { "audit" } else { "" }, &[]),
        merge_summary(&merged, "Merged"),
    ))
}

pub(super) fn sync(visit: &mut Visit, form: &Fields) -> Handled {
    let done = |message| Ok(Outcome::Done(address("exchange", &[]), message));
    if form.has("forget") {
        visit.session.remember_folder(None)?;
        return done(html! { p { "This campaign no longer syncs by itself." } });
    }
    let folder = absolute_path(form.text("folder")).for_field("folder")?;
    let shared = visit.host.shared_folder(folder).for_field("folder")?;
    let synced = visit.session.sync(&*shared).for_field("folder")?;
    if form.has("remember") {
        visit.session.remember_folder(Some(folder)).for_field("folder")?;
    }
    let warnings =
        synced.skipped.iter().map(|skipped| skipped.warning()).chain(synced.write_error.clone());
    done(html! {
        (merge_summary(&synced.merged, "Merged"))
        @if let Some(file) = &synced.wrote { p { "Wrote " code { (file) } " for the others." } }
        @for warning in warnings { div.notice { (frame::error_message(&warning)) } }
    })
}

/// What arrived from whom, and every verdict that changed.
pub(super) fn merge_summary(merged: &Merged, verb: &str) -> Markup {
    let shown = merged.notable();
    html! {
        p { (merged.headline(verb)) }
        (LinkBase::Desk.events(shown.iter(), shown.len()))
        (changes(&merged.changes))
        @if let Some(state) = merged.state.as_ref().filter(|_| merged.new > 0) {
            p { strong { (state.headline) } }
            @if state.contested {
                p {
                    span.tag.bad { "contested" }
                    " Events clash, or a key signed two histories. "
                    "An official settles that in the audit."
                }
            }
        }
    }
}

pub(super) fn changes(changes: &[VerdictChange]) -> Markup {
    const MAX_SHOWN: usize = 100;
    html! {
        @if !changes.is_empty() { h3 { (count(changes.len(), "changed verdict")) } }
        @for VerdictChange { summary, was, .. } in changes.iter().take(MAX_SHOWN) {
            div.event {
                (text::abridged(&summary.action)) " " (parts::verdict(*was)) " → "
                (parts::verdict(summary.verdict))
                @for line in &summary.replaced_by { p.fate { ins { (text::abridged(line)) } } }
                @if let Some(refusal) = &summary.refusal {
                    p.fate { (parts::sentence(&refusal.message)) }
                }
            }
        }
        @if changes.len() > MAX_SHOWN {
            p.soft { "and " (count(changes.len() - MAX_SHOWN, "other")) }
        }
    }
}
