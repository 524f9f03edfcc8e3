//! The recovery sheet, which holds this device's secret key on paper or in a file.

mod restore;

use maud::{Markup, html};
pub(super) use restore::restore;

use super::{
    Handled, Host, Outcome,
    form::{Form, PageContext},
    frame,
    request::{Fields, Reply, address},
    visit::Visit,
};
use crate::{
    app::{KeyBackup, Memo, recovery_code},
    error::{Error, Result, Suggestion, hint},
    event::SecretKey,
    ui::qr,
};

const SHOW: &str = "show-sheet";
const FILE_NAME: &str = "warlog-SECRET-recovery-sheet.txt";

/// The page in a campaign.
pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    let need = if visit.is_organizer() {
        "Only this device can add players and make results final. \
         If it is lost or wiped, nobody can take over without this sheet."
    } else {
        "If this device is lost or wiped, the sheet lets you carry on as yourself on another."
    };
    Ok(frame::page(visit, context, content(visit.host, context, need)))
}

/// The page outside any campaign, or where a damaged key keeps the campaign from opening.
pub(super) fn lobby_page(host: &dyn Host, context: &PageContext) -> Reply {
    let need = "If this device is lost or wiped, the sheet lets you carry on as yourself on \
        another. One sheet covers all your campaigns.";
    let content = html! {
        (content(host, context, need))
        p.on-screen { a href="./" { "Back to the start" } }
    };
    frame::lobby(context, content)
}

fn content(host: &dyn Host, context: &PageContext, need: &str) -> Markup {
    let key = host.device().key();
    if let Some(question) = restore::question(context) {
        return question;
    }
    match key {
        Ok(Some(key)) if context.preview(SHOW).is_some() => sheet(host, context, &key),
        Ok(Some(_)) => html! {
            (offer(host, context, need))
            @if !context.query.has("first") {
                details.card.seat open[context.typed(restore::FORM).is_some()] {
                    summary { h2 { "Restore from a sheet" } }
                    (restore::form(context))
                }
            }
        },
        Ok(None) | Err(_) => html! {
            @if key.is_err() {
                p.notice.bad { "This device's key cannot be read. Your recovery sheet puts it back." }
            }
            section #actions.card.stack.tight.narrow tabindex="-1" {
                h2 { "Restore from a recovery sheet" }
                (restore::form(context))
            }
        },
    }
}

/// Whether the sheet of the key that the device has now was printed or saved.
pub(super) fn is_kept(host: &dyn Host) -> bool {
    let device = host.device();
    let key = device.key().ok().flatten();
    key.is_some_and(|key| device.memo(Memo::RecoverySheet) == Some(key.public().to_string()))
}

/// The page that comes after the sheet. Right after a campaign is started, that is its players.
fn next_page(is_first: bool) -> String {
    address(if is_first { "players" } else { "" }, &[])
}

fn offer(host: &dyn Host, context: &PageContext, need: &str) -> Markup {
    html! {
        section #actions.card.stack.tight.narrow tabindex="-1" {
            h2 { "Your recovery sheet" }
            p { (need) }
            @if is_kept(host) { p.soft { "You have printed or saved it before, and that copy still works." } }
            p { strong { "It is a secret." } " Whoever sees it can sign as you, so check that nobody is looking." }
            (Form::new(SHOW, "Show my secret sheet").draw(context))
            @if context.query.has("first") {
                p { a href=(next_page(true)) { "Not now: add the players" } }
            }
        }
    }
}

fn sheet(host: &dyn Host, context: &PageContext, key: &SecretKey) -> Markup {
    let code = recovery_code::encode(key);
    html! {
        section #preview.card.stack.tight.narrow.recovery-sheet tabindex="-1" {
            h2 { "Secret recovery sheet" }
            p.secret-warning {
                strong { "Never share, post or send this." }
                " It is not an invitation. Whoever has it can sign as you."
            }
            pre.recovery-code translate="no" { (*code) }
            @if let Some(picture) = qr::draw(&code, "The secret code, for your new device to scan") { (picture) }
            p.small {
                "On a new device, open warlog"
                @if let Some(app) = host.app_address() { " at " (app) }
                ", choose to restore from a recovery sheet, and scan this or type the four lines. "
                "Then get the campaign from any player."
            }
            p.small.on-paper data-terminal {
                "In a terminal, run " code { "warlog key restore -" } " and type the four lines."
            }
            p.on-paper { "This sheet belongs to:" }
        }
        section.card.stack.tight.narrow.on-screen {
            h3 { "Keep it away from this device" }
            p.soft.small { "Print it, copy the four lines by hand, or save it and move the file somewhere private." }
            div.row.side-buttons {
                button type="button" data-print { "Print" }
                (Form::new("save-sheet", "Save as a file").draw(context))
            }
            (Form::new("keep-sheet", "Done: it is in a safe place").draw(context))
            p { a href=(next_page(context.query.has("first"))) { "Not now" } }
        }
    }
}

/// Asks an organizer for the sheet until it is printed or saved.
pub(super) fn prompt(visit: &Visit) -> Markup {
    html! {
        @if visit.is_organizer() && !is_kept(visit.host) {
            p #recovery-prompt.notice.small {
                @if visit.snapshot.game().round() == 0 { "Before play begins, " } @else { "Please " }
                a href="recovery" { "keep a recovery sheet" }
                ". Without it, nobody can take over from this device."
            }
        }
    }
}

/// Offers a player the sheet until it is printed or saved.
pub(super) fn suggestion(visit: &Visit) -> Markup {
    html! {
        @if !visit.is_organizer() && !visit.players().is_empty() && !is_kept(visit.host) {
            p.soft.small {
                "A " a href="recovery" { "recovery sheet" } " lets you carry on if you lose this device."
            }
        }
    }
}

/// Refuses a recovery sheet that was given to a form for things that are shared.
pub(super) fn check_is_no_sheet(bytes: &[u8]) -> Result<()> {
    if KeyBackup::is_in(bytes) {
        let hint = hint!["never send it to anyone; to take its key, use ", Suggestion::RestoreKey];
        return Err(Error::refused("that is a secret recovery sheet, not a link", hint));
    }
    Ok(())
}

/// The page draws the sheet itself, so that the secret is not kept among the flashes.
pub(super) fn show() -> Handled {
    Ok(Outcome::Preview(html! {}))
}

pub(super) fn save(host: &dyn Host) -> Handled {
    let advice = "# To use it, choose Recovery sheet on warlog's first page, and pick this file.\n";
    let bytes = [host.device().key_backup()?.encode().as_bytes(), advice.as_bytes()].concat();
    note_kept(host)?;
    Ok(Outcome::Download { name: FILE_NAME.into(), bytes })
}

pub(super) fn keep(host: &dyn Host, form: &Fields) -> Handled {
    note_kept(host)?;
    let page = next_page(form.has("query=first"));
    Ok(Outcome::Done(
        page,
        html! { p { "Good. That sheet covers every campaign on this device." } },
    ))
}

fn note_kept(host: &dyn Host) -> Result<()> {
    let device = host.device();
    device.set_memo(Memo::RecoverySheet, &device.ensure_key()?.to_string())
}
