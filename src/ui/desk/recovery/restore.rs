//! Taking the key from a recovery sheet.

use maud::{Markup, html};
use zeroize::Zeroizing;

use super::note_kept;
use crate::{
    app::{KeyBackup, OtherKey},
    error::Error,
    event::DeviceKey,
    import::TextFile,
    text,
    ui::desk::{
        Handled, Host, Outcome,
        exchange::shelf,
        field::{FormField, Input},
        flash::{FieldError, FlashStore, ForField},
        form::{Form, PageContext},
        request::{Fields, address},
    },
};

pub(super) const FORM: &str = "restore";

pub(super) fn form(context: &PageContext) -> Markup {
    let fields = [
        FormField::new("text", "Type or paste the four lines", Input::Lines(5))
            .help("Capitals and spaces do not matter"),
        FormField::new("files", "Or pick the saved file", Input::Files),
    ];
    let scan = html! { button type="button" data-scan hidden { "Scan a code" } };
    Form::new(FORM, "Restore").ask(fields).beside_button(scan).draw(context)
}

/// The question whether to replace the device's key, if that is what the last form led to.
pub(super) fn question(context: &PageContext) -> Option<Markup> {
    let (flash, consequences) = context.preview(FORM)?;
    let replace = Form::new(FORM, "Replace this device's key")
        .id("replace")
        .hide("replace", flash.number.to_string());
    Some(html! {
        section #preview.card.stack.tight.narrow tabindex="-1" {
            h2 { "Replace this device's key?" }
            (consequences)
            (replace.draw(context))
            p { a href="recovery" { "No, keep the key that it has" } }
        }
    })
}

pub(in crate::ui::desk) fn restore(
    host: &dyn Host,
    flashes: &FlashStore,
    form: &Fields,
) -> Handled {
    let device = host.device();
    if let Some(number) = form.get("replace") {
        let asked = flashes.get(number);
        let asked =
            asked.ok_or_else(|| Error::refused("that took too long", "give the sheet again"))?;
        device.restore(read(&asked.typed)?, OtherKey::MoveAside)?;
        return restored(host);
    }
    let backup = read(form)?;
    match device.key().map(|key| key.map(|key| key.public())) {
        Ok(Some(old)) if old == backup.key.public() => {
            device.restore(backup, OtherKey::Keep)?;
            note_kept(host)?;
            let message = html! { p { "The sheet is right: this device has that key already." } };
            Ok(Outcome::Done(address("recovery", &[]), message))
        }
        Ok(Some(old)) => Ok(Outcome::Preview(consequences(host, old))),
        Ok(None) => {
            device.restore(backup, OtherKey::Keep)?;
            restored(host)
        }
        Err(_) => Ok(Outcome::Preview(html! {
            p { "The key on this device cannot be read. The sheet's key takes its place." }
        })),
    }
}

/// The one key in the form's text and files.
fn read(form: &Fields) -> Result<KeyBackup, FieldError> {
    let mut backups = Vec::new();
    for (name, bytes) in &form.files {
        let name = text::plain(name);
        let text = Zeroizing::new(TextFile::read(&name, bytes).for_field("files")?.text);
        backups.push(read_text(&text).map_err(|error| error.at(&name)).for_field("files")?);
    }
    backups.extend(form.get("text").map(read_text).transpose().for_field("text")?);
    if backups.windows(2).any(|pair| pair[0].key.public() != pair[1].key.public()) {
        let error = Error::refused("these are the sheets of different keys", "give only one");
        return Err(error).for_field("files");
    }
    let none = || Error::usage("no sheet is given", "type its four lines, or pick its file");
    backups.into_iter().next().ok_or_else(none).for_field("text")
}

fn read_text(text: &str) -> Result<KeyBackup, Error> {
    KeyBackup::read(text)?.ok_or_else(|| {
        let hint = "type the four lines of a recovery sheet, or pick the file that was saved";
        Error::refused("that is not a recovery sheet", hint)
    })
}

/// What the device would give up with its key, `old`.
fn consequences(host: &dyn Host, old: DeviceKey) -> Markup {
    let part_in = |name: Option<String>| {
        let snapshot = host.open(name.as_deref()).and_then(|session| session.snapshot()).ok()?;
        let roster = snapshot.roster();
        let organizer = (roster.organizer() == old).then(|| "the organizer".to_owned());
        let owners = roster.owners(old).map(|person| person.name.to_string());
        let parts: Vec<_> = organizer.into_iter().chain(owners).collect();
        let title = &snapshot.ledger.title;
        (!parts.is_empty()).then(|| format!("{} in {title}", text::list(parts, "and")))
    };
    let parts: Vec<_> = shelf::names(host).into_iter().filter_map(part_in).collect();
    html! {
        p { "This device has another key already, and it can sign with only one." }
        @if parts.is_empty() {
            p { "No campaign here uses that key. If you have asked to join one, you will have to ask again." }
        } @else {
            p { "It will no longer be able to sign as:" }
            ul { @for part in parts { li { strong { (part) } } } }
            p {
                "What it has recorded stays. To get that part back later you need "
                a href="recovery" { "the present key's own sheet" } ", so keep that first."
            }
        }
    }
}

fn restored(host: &dyn Host) -> Handled {
    note_kept(host)?;
    let message = html! {
        p { strong { "The key is restored." } " Before you play:" }
        ol.steps {
            li { "Get the campaign from any player, if it is not here." }
            li { "Under Share, take in everyone's newest moves, so that nothing from your old device is missing." }
            li { "Stop using the old device. One key must not be used on two." }
        }
    };
    Ok(Outcome::Done(address("", &[]), message))
}
