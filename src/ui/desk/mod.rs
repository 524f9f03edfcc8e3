//! The desk: a campaign run from a browser. A file for each page, with the forms that it sends.

mod action;
mod audit;
mod call;
mod check_in;
mod dispute;
mod editor;
mod event;
mod exchange;
mod field;
mod flash;
mod form;
mod frame;
mod hints;
mod history;
mod host;
mod import;
mod lobby;
mod offers;
mod open_disputes;
mod phone;
mod play;
mod players;
mod record;
mod recovery;
mod request;
mod rescue;
mod results;
#[cfg_attr(target_arch = "wasm32", path = "room/absent.rs")]
mod room;
mod rules_page;
mod ruling;
mod seal;
mod season;
mod seats;
mod sheets;
mod slip;
mod standings;
mod start;
mod tabs;
mod take_back;
mod visit;

use std::sync::{Mutex, MutexGuard, PoisonError};

use flash::{FieldError, FlashContent, FlashStore};
use form::PageContext;
pub(crate) use frame::bare_failure;
#[cfg(test)]
pub(crate) use hints::plain_error;
pub(super) use hints::reason;
pub(crate) use host::{Host, HostKind, NewDestination};
use maud::{Markup, html};
pub(crate) use phone::ServingRoom;
pub(crate) use request::{
    Fields, MAX_UPLOAD_BYTES, Reply, Request, decode_segment, segment, too_large,
};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use room::{LastOpening, Network, OpenRoom, Rooms};
use visit::Visit;

use crate::{
    error::{Error, Result, Suggestion, hint},
    event::Digest,
};

/// The pages whose time grows with the log. They let go of the ledger before they are drawn.
const SLOW_PAGES: [&str; 6] = ["history", "report", "audit", "decide", "event", "results"];

/// What a form did.
enum Outcome {
    /// It is done. The browser goes to this address, which shows this markup.
    Done(String, Markup),
    /// Nothing is stored yet. The form's own page shows this markup.
    Preview(Markup),
    /// No play is stored. The page at this address carries on from the form, and shows this markup.
    Forward(String, Markup),
    /// The browser saves this file, and stays on its page.
    Download { name: String, bytes: Vec<u8> },
}

type Handled = Result<Outcome, FieldError>;
/// Draws one of a campaign's pages.
type Draw = fn(&Visit, &PageContext) -> Result<Reply>;
/// Carries out one of a campaign's forms.
type Handle = fn(&mut Visit, &Fields) -> Handled;

/// The pages for a host's campaigns.
pub(crate) struct Desk {
    host: Box<dyn Host>,
    /// A form holds this lock throughout, so the second of two clicks sees what the first did.
    flashes: Mutex<FlashStore>,
}

/// What an address is about.
#[derive(Clone, Copy)]
enum Subject<'a> {
    /// The page on which a campaign is started, joined or chosen.
    Lobby,
    /// The campaign with this name on the shelf, or the only one.
    Campaign(Option<&'a str>),
}

impl<'a> Subject<'a> {
    /// The campaign's name on the shelf, if the address has one.
    fn name(self) -> Option<&'a str> {
        match self {
            Self::Lobby => None,
            Self::Campaign(name) => name,
        }
    }
}

impl Desk {
    /// Refuses a host whose one campaign cannot be shown.
    pub(crate) fn new(host: Box<dyn Host>) -> Result<Self> {
        if host.is_one_campaign() {
            host.open(None)?.snapshot()?;
        }
        Ok(Self { host, flashes: Mutex::default() })
    }

    /// Answers a request for a page, or carries out a form.
    pub(crate) fn handle(&self, request: Request) -> Reply {
        let Request { path, query, form } = request;
        let (subject, page) = match &path[..] {
            [page] if self.host.is_one_campaign() => (Subject::Campaign(None), page),
            [page] => (Subject::Lobby, page),
            [name, page] if self.host.campaigns().contains(name) => {
                (Subject::Campaign(Some(name)), page)
            }
            _ => return Reply::Failure(404, frame::bare_failure(&no_such_page())),
        };
        match (page.as_str(), subject) {
            ("pulse", Subject::Campaign(name)) => {
                Reply::Text("text/plain", self.host.change_token(name).to_string())
            }
            _ => {
                let mut flashes = self.flashes.lock().unwrap_or_else(PoisonError::into_inner);
                match form {
                    Some(form) => self.submit(&mut flashes, subject, &path, form),
                    None => self.show(flashes, subject, page, query),
                }
            }
        }
    }

    /// Lets every form be sent again, because what the last one did could not be stored.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn forget_completed_forms(&self) {
        self.flashes.lock().unwrap_or_else(PoisonError::into_inner).forget_completed();
    }

    fn show(
        &self,
        mut flashes: MutexGuard<FlashStore>,
        subject: Subject,
        page: &str,
        query: Fields,
    ) -> Reply {
        let flash = flashes.get(query.text("told"));
        for state in query.all("keep").filter_map(Digest::from_hex) {
            flashes.keep_state(state);
        }
        let mut context = PageContext::new(page, query, flashes.next_number(), flash);
        if page == "recovery"
            && (matches!(subject, Subject::Lobby) || self.host.device().key().is_err())
        {
            return recovery::lobby_page(&*self.host, &context);
        }
        let outside = |draw: fn(&dyn Host, &PageContext) -> Result<Reply>| {
            draw(&*self.host, &context)
                .unwrap_or_else(|error| frame::failure(400, &error, &context))
        };
        let name = match (page, subject) {
            ("opened", _) => return outside(exchange::opened::page),
            ("editor", _) => return outside(editor::page),
            ("season", _) => return outside(season::page),
            ("join", _) => return outside(exchange::join::page),
            ("entrance", Subject::Lobby) => return outside(phone::entrance_page),
            (_, Subject::Lobby) => return outside(lobby::page),
            (_, Subject::Campaign(name)) => name,
        };
        if page == "rescue" {
            drop(flashes);
            return rescue::page(&*self.host, name, &context)
                .unwrap_or_else(|error| frame::failure(400, &error, &context));
        }
        let opened = Visit::open(&*self.host, name, &mut flashes);
        drop(flashes);
        let reply = opened.and_then(|mut visit| {
            // The app has one thread, so there nothing else could run meanwhile.
            if SLOW_PAGES.contains(&page) && cfg!(not(target_arch = "wasm32")) {
                visit.session.detach()?;
            }
            context.set_state(&visit.snapshot);
            let draw: Draw = match page {
                "" => play::page,
                "action" => play::action_page,
                "more" => tabs::more_page,
                "history" => history::page,
                "audit" => audit::page,
                "decide" => audit::decide_page,
                "event" => event::page,
                "results" => results::page,
                "dispute" => dispute::page,
                "take-back" => take_back::page,
                "ruling" => ruling::page,
                "players" => players::page,
                "player" => players::person_page,
                "recovery" => recovery::page,
                "import" => import::page,
                "exchange" => exchange::page,
                "send" => exchange::send::page,
                "send-file" => exchange::send::file,
                "request" => exchange::send::request_page,
                "invite" => exchange::invite::page,
                "accept" => exchange::accept::page,
                "who" => phone::who_page,
                "show-code" => phone::show_page,
                "read-code" => phone::read_page,
                "leave" => phone::leave_page,
                "app-archive" if cfg!(not(target_arch = "wasm32")) => exchange::hosting::archive,
                "export" => exchange::export,
                "report" => exchange::report,
                "rules" => rules_page::page,
                "check-in" => check_in::page,
                "standings" => standings::page,
                "games" => standings::games_page,
                "pairings" => sheets::pairings,
                "slips" => sheets::slips,
                "projector" => sheets::projector,
                _ => match room::page_named(page) {
                    Some(draw) => draw,
                    None => return Ok(frame::failure(404, &no_such_page(), &context)),
                },
            };
            draw(&visit, &context)
        });
        reply.unwrap_or_else(|error| frame::failure(400, &error, &context))
    }

    /// Carries out a form at most once, and sends the browser on to what became of it.
    fn submit(
        &self,
        flashes: &mut FlashStore,
        subject: Subject,
        path: &[String],
        form: Fields,
    ) -> Reply {
        let key = flashes.form_key(path, &form);
        if let Some(address) = flashes.completed(key) {
            return Reply::SeeOther(address);
        }
        let action = path.last().map_or("", String::as_str);
        let (page, typed, content) = match self.carry_out(flashes, subject, action, &form) {
            Ok(Outcome::Done(page, markup)) => {
                (page, Fields::default(), FlashContent::Done(markup))
            }
            Ok(Outcome::Preview(markup)) => {
                (PageContext::origin(&form), form, FlashContent::Preview(markup))
            }
            Ok(Outcome::Forward(page, markup)) => (page, form, FlashContent::Forwarded(markup)),
            Ok(Outcome::Download { name, bytes }) => return Reply::Download { name, bytes },
            Err(error) => {
                (PageContext::origin(&form), form.with_files_pasted(), FlashContent::Refused(error))
            }
        };
        let is_done = matches!(content, FlashContent::Done(_));
        let separator = if page.contains('?') { '&' } else { '?' };
        let address = format!("{page}{separator}told={}", flashes.add(typed, content));
        if is_done {
            flashes.complete(key, address.clone());
        }
        Reply::SeeOther(address)
    }

    fn carry_out(
        &self,
        flashes: &mut FlashStore,
        subject: Subject,
        action: &str,
        form: &Fields,
    ) -> Handled {
        let handle: Handle = match action {
            "init" => return start::init(&*self.host, form),
            "open-rules" => return editor::open_file(form),
            "revise-rules" => return editor::revise(form),
            "save-rules" => return editor::save(form),
            "open" => return exchange::open::open(&*self.host, subject.name(), flashes, form),
            "answer" => return exchange::join::answer(&*self.host, form),
            "season" => return season::rank(&*self.host, flashes, form),
            "show-sheet" => return recovery::show(),
            "save-sheet" => return recovery::save(&*self.host),
            "keep-sheet" => return recovery::keep(&*self.host, form),
            "restore" => return recovery::restore(&*self.host, flashes, form),
            "save-remains" => return rescue::save(&*self.host, subject.name()),
            "repair" => return rescue::repair(&*self.host, subject.name(), form),
            "record" => record::record,
            "slip" => slip::enter,
            "dispute" => dispute::dispute,
            "take-back" => take_back::take_back,
            "grant" => take_back::grant,
            "preview-ruling" => ruling::preview,
            "change-ruling" => return ruling::change(form),
            "rule" => ruling::rule,
            "seal" => seal::seal,
            "add" => players::add,
            "add-many" => players::add_many,
            "check-in" => check_in::save,
            "rename" => players::rename,
            "remove" => players::remove,
            "revoke" => players::revoke,
            "claim" => players::claim,
            "make-judge" => players::make_judge,
            "preview-import" => import::preview,
            "import" => import::import,
            "accept" => exchange::accept::accept,
            "sent" => exchange::unsent::sent,
            "ask-to-join" => phone::ask_to_join,
            "watch" => phone::watch,
            "renew-key" => phone::renew_key,
            "call-judge" => phone::call_judge,
            "cancel-call" => phone::cancel_call,
            "call-done" => phone::answer_call,
            "app-address" if cfg!(not(target_arch = "wasm32")) => exchange::hosting::set_address,
            "sync" if cfg!(not(target_arch = "wasm32")) => exchange::folder::sync,
            _ => room::handler_of(action).ok_or_else(no_such_page)?,
        };
        let Subject::Campaign(name) = subject else { return Err(no_such_page().into()) };
        let mut visit = Visit::open(&*self.host, name, flashes)?;
        visit.flashes = Some(flashes);
        Ok(match handle(&mut visit, form)? {
            Outcome::Done(page, markup) => Outcome::Done(
                page,
                html! { (markup) (visit.sync_summaries()) (frame::warnings(&visit.session)) },
            ),
            preview => preview,
        })
    }
}

fn no_such_page() -> Error {
    Error::refused(
        "there is no such page",
        hint!["go back, or open the address that ", Suggestion::OpenDesk, " printed"]
            .on_page(hint!["go back to ", Suggestion::ShowNext]),
    )
}
