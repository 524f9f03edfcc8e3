//! The desk: a campaign run from a browser. A file for each page, with the forms that it sends.

mod action;
mod event;
mod exchange;
mod field;
mod form;
mod frame;
mod http;
mod memory;
mod offers;
mod play;
mod players;
mod record;
mod request;
mod review;
mod ruling;
mod sheets;
mod slip;
mod start;
mod visit;

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use form::PageContext;
pub(crate) use http::Server;
use maud::{Markup, html};
use memory::{FieldError, Memory, Told};
use request::{Fields, Reply, Request};
use visit::Visit;

use super::shell;
use crate::{
    error::{Error, Result, Suggestion, hint},
    import,
    keys::Home,
    ledger::Ledger,
};

/// What a form did.
enum Outcome {
    /// It is done, and this page says so.
    Done(String, Markup),
    /// Nothing is kept yet. The form's own page shows this.
    Preview(Markup),
}

type Handled = Result<Outcome, FieldError>;

struct App {
    /// A ledger, the place for a new one, or a folder of them.
    root: PathBuf,
    home: Home,
    /// Held for the whole of a request, so that a double click's second half sees what the first did.
    memory: Mutex<Memory>,
}

impl App {
    fn new(root: &Path, home: Home) -> Result<Self> {
        let app = Self { root: root.into(), home, memory: Mutex::default() };
        if app.is_one_campaign() {
            import::open_ledger(root)?.snapshot()?;
        }
        Ok(app)
    }

    fn is_one_campaign(&self) -> bool {
        self.root.is_file() || Ledger::is_at(&self.root)
    }

    fn answer(&self, request: Request) -> Reply {
        let (ledger, page) = match &request.path[..] {
            [page] => (self.is_one_campaign().then(|| self.root.clone()), page.clone()),
            [name, page] if start::ledgers_in(&self.root).contains(name) => {
                (Some(self.root.join(name)), page.clone())
            }
            _ => return Reply::Failure(404, frame::bare_failure(&no_such_page())),
        };
        match (&*page, &ledger) {
            ("desk.css", _) => {
                Reply::Text("text/css; charset=utf-8", [shell::STYLE, frame::STYLE].concat())
            }
            ("desk.js", _) => Reply::Text(
                "text/javascript; charset=utf-8",
                [shell::REPLAY_SCRIPT, frame::SCRIPT].concat(),
            ),
            ("pulse", Some(ledger)) => Reply::Text("text/plain", Ledger::pulse(ledger).to_string()),
            _ => {
                let mut memory = self.memory.lock().unwrap_or_else(PoisonError::into_inner);
                let Request { path, query, form } = request;
                match form {
                    Some(form) => self.take(&mut memory, ledger.as_deref(), &path, form),
                    None => self.show(&mut memory, ledger.as_deref(), &page, query),
                }
            }
        }
    }

    fn show(&self, memory: &mut Memory, ledger: Option<&Path>, page: &str, query: Fields) -> Reply {
        let answer = memory.answer(query.text("told"));
        let mut context = PageContext::new(page, query, memory.number(), answer);
        let Some(ledger) = ledger else {
            return start::page(self, &context)
                .unwrap_or_else(|error| frame::failure(400, &error, &context));
        };
        let shown = Visit::open(ledger, self, memory).and_then(|visit| {
            context.prepare(&visit.snapshot);
            let draw = match page {
                "" => play::page,
                "action" => play::action_page,
                "history" => review::history,
                "audit" => review::audit,
                "event" => event::page,
                "ruling" => ruling::page,
                "players" => players::page,
                "exchange" => exchange::page,
                "export" => exchange::export,
                "report" => exchange::report,
                "pairings" => sheets::pairings,
                "slips" => sheets::slips,
                "projector" => sheets::projector,
                _ => return Ok(frame::failure(404, &no_such_page(), &context)),
            };
            draw(&visit, &context)
        });
        shown.unwrap_or_else(|error| frame::failure(400, &error, &context))
    }

    /// Carries out a form at most once, and sends the browser on to what became of it.
    fn take(
        &self,
        memory: &mut Memory,
        ledger: Option<&Path>,
        path: &[String],
        form: Fields,
    ) -> Reply {
        let key = memory.key(path, &form);
        if let Some(address) = memory.led_to(key) {
            return Reply::SeeOther(address);
        }
        let verb = path.last().map_or("", String::as_str);
        let (back, typed, told) = match self.carry_out(memory, ledger, verb, &form) {
            Ok(Outcome::Done(to, told)) => (to, Fields::default(), Told::Done(told)),
            Ok(Outcome::Preview(told)) => (PageContext::origin(&form), form, Told::Preview(told)),
            Err(field_error) => (PageContext::origin(&form), form, Told::Refused(field_error)),
        };
        let is_done = matches!(told, Told::Done(_));
        let joint = if back.contains('?') { '&' } else { '?' };
        let address = format!("{back}{joint}told={}", memory.keep(typed, told));
        if is_done {
            memory.note_done(key, address.clone());
        }
        Reply::SeeOther(address)
    }

    fn carry_out(
        &self,
        memory: &mut Memory,
        ledger: Option<&Path>,
        verb: &str,
        form: &Fields,
    ) -> Handled {
        let (ledger, handle): (_, fn(&mut Visit, &Fields) -> Handled) = match (ledger, verb) {
            (_, "init") => return start::init(self, form),
            (_, "join") => return start::join(self, form),
            (Some(ledger), "record") => (ledger, record::record),
            (Some(ledger), "slip") => (ledger, slip::enter),
            (Some(ledger), "dispute") => (ledger, event::dispute),
            (Some(ledger), "preview-ruling") => (ledger, ruling::preview),
            (Some(ledger), "rule") => (ledger, ruling::rule),
            (Some(ledger), "seal") => (ledger, review::seal),
            (Some(ledger), "add") => (ledger, players::add),
            (Some(ledger), "add-many") => (ledger, players::add_many),
            (Some(ledger), "rename") => (ledger, players::rename),
            (Some(ledger), "revoke") => (ledger, players::revoke),
            (Some(ledger), "back-up") => (ledger, players::back_up),
            (Some(ledger), "preview-merge") => (ledger, exchange::preview),
            (Some(ledger), "merge") => (ledger, exchange::merge),
            (Some(ledger), "sync") => (ledger, exchange::sync),
            _ => return Err(no_such_page().into()),
        };
        let mut visit = Visit::open(ledger, self, memory)?;
        Ok(match handle(&mut visit, form)? {
            Outcome::Done(to, told) => {
                Outcome::Done(to, html! { (told) (visit.news()) (visit.warnings()) })
            }
            preview => preview,
        })
    }
}

fn no_such_page() -> Error {
    Error::refused(
        "there is no such page",
        hint!["go back, or open the address that ", Suggestion::OpenDesk, " printed"],
    )
}

/// Gets a page from a new desk without a socket, or posts `form` and gets the page that it leads to.
#[cfg(all(test, unix))]
pub(crate) fn fetch(root: &Path, home: &Path, address: &str, form: Option<&str>) -> (u16, String) {
    let app = App::new(root, Home::at(home)).unwrap();
    let ask = |address: &str, form: Option<&str>| {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        app.answer(Request {
            path: path.trim_start_matches("./").split('/').map(Into::into).collect(),
            query: Fields::decode(query.as_bytes()),
            form: form.map(|form| Fields::decode(form.as_bytes())),
        })
    };
    let reply = match ask(address, form) {
        Reply::SeeOther(address) => ask(&address, None),
        reply => reply,
    };
    match reply {
        Reply::Page(page) | Reply::Text(_, page) => (200, page),
        Reply::Failure(status, page) => (status, page),
        Reply::SeeOther(address) => (303, address),
        Reply::Download { name, bytes } => (200, format!("{name}: {}", blake3::hash(&bytes))),
    }
}
