//! Adding many people. Plain names are added at once, and a sheet is shown first as it was understood.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use maud::{Markup, html};

use super::done;
use crate::{
    app::{AddPlayers, AddedPlayers, Write},
    error::{Error, Field, Result},
    event::Digest,
    import::{ColumnChoice, ColumnUse, Reading, SignUps},
    rules::no_files,
    text::{self, count},
    ui::desk::{
        Handled, Outcome, flash::ForField, form::hidden, frame, request::Fields, visit::Visit,
    },
};

/// The fields in which a review carries the file that was picked, because a browser cannot be made to
/// pick it again.
const FILE_NAME: &str = "sheet-name";
const FILE_BYTES: &str = "sheet";
/// The field that holds the hash of the review which the organizer saw.
const REVIEWED: &str = "reviewed";
const COLUMN: &str = Field::COLUMN.0;

/// The pasted text or the file.
struct Sheet {
    name: String,
    bytes: Vec<u8>,
    is_file: bool,
}

impl Sheet {
    fn of(form: &Fields) -> Result<Self> {
        let file = |name: &str, bytes| Ok(Self { name: text::plain(name), bytes, is_file: true });
        match (&form.files[..], form.get("names"), form.get(FILE_BYTES)) {
            ([], None, Some(encoded)) => {
                file(form.text(FILE_NAME), URL_SAFE_NO_PAD.decode(encoded).unwrap_or_default())
            }
            ([(name, bytes)], None, _) => file(name, bytes.clone()),
            ([], Some(text), _) => {
                Ok(Self { name: "the list".into(), bytes: text.into(), is_file: false })
            }
            ([], None, None) => {
                Err(Error::usage("no names are given", "type them, or pick a file"))
            }
            _ => Err(Error::usage(
                "there is more than one list",
                "add one list at a time, or check the names above and send them as one",
            )),
        }
    }
}

fn add(visit: &mut Visit, list: &SignUps, write: Write) -> Result<Markup> {
    let known = visit.snapshot.roster().people().len();
    let before = visit.snapshot.clone();
    let added = visit
        .execute_or_try(AddPlayers { list, skips_bad_lists: true, files: &no_files }, write)?;
    let new = Vec::from_iter(
        visit
            .snapshot
            .roster()
            .people()
            .iter()
            .skip(known)
            .map(|person| format!("“{}”", person.name)),
    );
    if write == Write::DryRun {
        visit.snapshot = before;
    }
    Ok(summary(list, &added, &new, if write == Write::Keep { "Added" } else { "This adds" }))
}

fn summary(list: &SignUps, added: &AddedPlayers, new: &[String], verb: &str) -> Markup {
    let repeated = list.rows.len().saturating_sub(new.len());
    html! {
        @if new.is_empty() { p { "Nobody is new." } } @else {
            p { (verb) " " (count(new.len(), "player")) ": " (text::full_list(new)) "." }
        }
        @if repeated > 0 { p { (count(repeated, "row")) " named someone who was here already." } }
        @if !added.clubs.is_empty() { p { "Clubs: " (added.clubs.len()) " noted." } }
        @if !added.fleets.is_empty() { p { "Fleet lists: " (added.fleets.len()) " taken." } }
        @if let Some(kept) = added.kept_lists() { p { (kept) } }
        @for warning in list.warnings.iter().chain(&added.warnings) { div.notice { (frame::error_message(warning)) } }
    }
}

pub(in crate::ui::desk) fn add_many(visit: &mut Visit, form: &Fields) -> Handled {
    let sheet = Sheet::of(form).for_field("names")?;
    let choices = &form.all(COLUMN).map(ColumnChoice::read).collect::<Result<Vec<_>>>()?;
    let list =
        match SignUps::read(&sheet.name, &sheet.bytes, Reading { choices, keeps_commas: true }) {
            Err(error) if !error.ambiguities().is_empty() => {
                return Ok(review(form, &sheet, question(&error)));
            }
            other => other.for_field("names")?,
        };
    if list.columns.is_empty() {
        return done(add(visit, &list, Write::Keep).for_field("names")?);
    }
    let tried = add(visit, &list, Write::DryRun);
    let columns = columns(&list.columns, form);
    let hash = tried
        .as_ref()
        .ok()
        .map(|summary| Digest::of(&[summary.0.as_bytes(), columns.0.as_bytes()]).to_string());
    if hash.is_some() && hash.as_deref() == form.get(REVIEWED) {
        return done(add(visit, &list, Write::Keep).for_field("names")?);
    }
    let content = html! {
        (tried.unwrap_or_else(|error| html! {
            div.notice.bad role="alert" { (frame::error_message(&error)) }
            p { "Once it is mended, pick or paste it again below." }
        }))
        (columns)
        p.row.decision {
            @if let Some(hash) = hash { button.primary name=(REVIEWED) value=(hash) { "Add them and sign" } }
            button { "Show it with the chosen columns" }
        }
    };
    Ok(review(form, &sheet, content))
}

/// A form that sends the same sheet again, with what `content` asks.
fn review(form: &Fields, sheet: &Sheet, content: Markup) -> Outcome {
    let kept = form
        .texts
        .iter()
        .filter(|(name, _)| ![COLUMN, REVIEWED, FILE_NAME, FILE_BYTES].contains(&&**name));
    Outcome::Preview(html! {
        section #preview.card.narrow tabindex="-1" {
            form.stack.tight method="post" action="add-many" {
                @for (name, value) in kept { (hidden(name, value)) }
                @if sheet.is_file { (hidden(FILE_NAME, &sheet.name)) (hidden(FILE_BYTES, &URL_SAFE_NO_PAD.encode(&sheet.bytes))) }
                h2 { "Check, then sign" }
                p.soft.small { "Nobody is added yet." }
                (content)
            }
        }
    })
}

fn question(error: &Error) -> Markup {
    html! {
        @for ambiguity in error.ambiguities() {
            fieldset.field {
                legend { (ambiguity.question) }
                @for answer in &ambiguity.answers { label.choice { input type="radio" name=(COLUMN) value=(answer.value) required; span { (answer.label) } } }
            }
        }
        p { button.primary { "Go on" } }
    }
}

/// How each column was understood, and menus to choose others.
fn columns(uses: &[ColumnUse], form: &Fields) -> Markup {
    let option = |value: String, label: &str| html! { option value=(value) selected[form.all(COLUMN).any(|chosen| chosen == value)] { (label) } };
    html! {
        table {
            thead { tr { th { "Column" } th { "Is read as" } } }
            tbody { @for column in uses { tr { th scope="row" { (column.letter) ": " (column.heading) } td { (column.meaning()) } } } }
        }
        details.extras {
            summary { "Choose other columns" }
            div.stack.fields { @for purpose in ColumnUse::purposes() {
                div.field {
                    label for={ "column-" (purpose) } { (text::capitalised(&purpose.replace('-', " "))) }
                    select id={ "column-" (purpose) } name=(COLUMN) {
                        option value="" { "As found by itself" }
                        @for column in uses { (option(format!("{purpose}={}", column.letter), &format!("{}: {}", column.letter, column.heading))) }
                        (option(format!("{purpose}=none"), "No column"))
                    }
                }
            } }
        }
    }
}
