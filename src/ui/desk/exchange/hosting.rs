//! Putting the app online from the desk, and telling the desk where it is.

use maud::{Markup, html};

use crate::{
    app::{self, Memo},
    error::{Error, Result},
    ui::desk::{
        Handled, Outcome,
        field::FormField,
        flash::ForField,
        form::{Form, PageContext},
        request::{Fields, Reply, address},
        visit::Visit,
    },
};

pub(super) fn card(visit: &Visit, context: &PageContext) -> Markup {
    let field = FormField::text("address", "The app's address")
        .help("Links and codes from this computer then open the app. Without it, players paste them into the app")
        .value(visit.host.app_address().unwrap_or_default());
    html! {
        section.card.stack.tight {
            h2 { "The app for phones" }
            p.soft.small {
                "To play at a distance, the players need the app at a web address. If your club has none yet, "
                a href="app-archive" { "save the app" }
                ", unpack it, and upload it to any web host that has https."
            }
            (Form::new("app-address", "Use this address").ask([field]).draw(context))
        }
    }
}

pub(in crate::ui::desk) fn archive(visit: &Visit, _: &PageContext) -> Result<Reply> {
    Ok(Reply::Download { name: "warlog-app.zip".into(), bytes: visit.host.app_archive()? })
}

pub(in crate::ui::desk) fn set_address(visit: &mut Visit, form: &Fields) -> Handled {
    let chosen = app::app_address(form.text("address")).for_field("address")?;
    visit.host.device().set_memo(Memo::AppAddress, chosen.as_deref().unwrap_or_default())?;
    if visit.host.app_address() != chosen {
        let message = "warlog was started with another address for the app";
        return Err(Error::refused(message, "start it again without one")).for_field("address");
    }
    let message = html! {
        @if let Some(app) = chosen { p { "Links from this computer now open " code { (app) } "." } }
        @else { p { "Links from this computer now name no app." } }
    };
    Ok(Outcome::Done(address("exchange", &[]), message))
}
