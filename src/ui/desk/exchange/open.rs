//! The one form that takes in any link, code or file, and finds the campaign that it is for.

use maud::{Markup, html};

use super::{
    merge_summary,
    shelf::{self, PageAddress, Shelved},
};
use crate::{
    app::{self, Arrival, Joined, SentAnswer, Session, Write},
    bundle::{Message, Unreadable},
    error::{Error, Result},
    event::EventId,
    import::{NamedBundle, Received},
    text,
    ui::desk::{
        Handled, Host, Outcome,
        flash::{FlashContent, FlashStore},
        form::{PageContext, hidden},
        frame, recovery,
        request::{Fields, address, slug},
    },
};

/// What a message calls a text that is one link.
const ONE_LINK: &str = "The link";

/// What the form does with what it is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ui::desk) enum Purpose {
    TakeIn,
    /// It shows what is in it, and stores nothing.
    Check,
}

pub(in crate::ui::desk) fn form(context: &PageContext, purpose: Purpose) -> Markup {
    let is_refused = matches!(context.flash_content(), Some(FlashContent::Refused(_)));
    let typed = context.typed("open").filter(|_| is_refused).and_then(|typed| typed.get("text"));
    html! {
        form.stack.tight.drop method="post" action="open" enctype="multipart/form-data" data-open
            data-kept[typed.is_some()] autocomplete="off" {
            (context.hidden_fields("open"))
            @if purpose == Purpose::Check { (hidden("check", "yes")) }
            div.row.wide-buttons {
                button type="button" data-paste hidden { "Paste" }
                button type="button" data-scan hidden { "Scan a code" }
                label.button.file-button { "Pick a file" input type="file" name="files" multiple; }
            }
            div.link-field {
                textarea name="text" rows="1" spellcheck="false" placeholder="Or paste a link here"
                    aria-label="A link, or messages with links" { (typed.unwrap_or_default()) }
                button { @if purpose == Purpose::Check { "Check" } @else { "Open" } }
            }
        }
    }
}

/// All that the form's files and text hold.
pub(in crate::ui::desk) fn received(form: &Fields) -> Result<Received> {
    let files = form.files.iter().map(|(name, bytes)| (text::plain(name), &bytes[..]));
    let pasted = form.get("text").map(|text| (name_of(text).into(), text.as_bytes()));
    let inputs: Vec<_> = files.chain(pasted).collect();
    if inputs.is_empty() {
        return Err(Error::usage("There is nothing to open", "paste a link, or pick a file"));
    }
    inputs.iter().try_for_each(|(_, bytes)| recovery::check_is_no_sheet(bytes))?;
    Received::read(inputs.into_iter().map(Ok), explain)
}

/// What a message calls the form's text. One link may have been opened or scanned, and not pasted.
fn name_of(text: &str) -> &'static str {
    let is_one_link = text.contains('#') && text.split_whitespace().count() == 1;
    if is_one_link { ONE_LINK } else { "What you pasted" }
}

/// Says why an input cannot be read, to someone who may never have heard of a bundle.
fn explain(name: &str, unreadable: Unreadable) -> Error {
    match unreadable {
        Unreadable::NotABundle => Error::damaged(
            format!("{name} holds no link or campaign of warlog's"),
            "copy the whole message, or pick the file that you were sent",
        ),
        Unreadable::Checksum | Unreadable::Empty => Error::damaged(
            format!("{name} is damaged or cut off"),
            "nothing was changed; ask for it to be sent again",
        ),
        Unreadable::DamagedLink if name == ONE_LINK => Error::damaged(
            "The link is cut off or changed",
            "nothing was changed; ask for it to be sent again",
        ),
        other => Error::from(other).at(name),
    }
}

/// A page to which something that was opened leads.
struct NextPage {
    place: PageAddress,
    kind: NextPageKind,
}

/// The most urgent comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NextPageKind {
    Gap,
    News,
    Request,
    Answers,
    Invitation,
    /// It is about a campaign that is not on this device. Its page reads the form again.
    Foreign,
    NothingNew,
}

/// One use of the form.
struct Opening<'a> {
    host: &'a dyn Host,
    /// The name of the campaign whose page sent the form.
    here: Option<&'a str>,
    /// The campaign that its user has chosen to keep.
    kept: Option<EventId>,
    next_pages: Vec<NextPage>,
    /// What has been stored, in words.
    told: Vec<Markup>,
}

/// Takes in the news for each campaign that is here, and goes on to the most urgent page.
pub(in crate::ui::desk) fn open(
    host: &dyn Host,
    here: Option<&str>,
    flashes: &FlashStore,
    form: &Fields,
) -> Handled {
    let held = form.get("held").map(|number| flashes.get(number).ok_or_else(no_longer_held));
    let held = held.transpose()?;
    let received = received(held.as_ref().map_or(form, |flash| &flash.typed))?;
    let kept = EventId::from_hex(form.text("keep"));
    let mut opening = Opening { host, here, kept, next_pages: Vec::new(), told: Vec::new() };
    let mut failures = Vec::new();
    for (campaign, part) in received.by_campaign() {
        if form.has("check") && !part.bundles.is_empty() {
            opening.foreign(campaign);
        } else if kept.is_none_or(|kept| kept == campaign) {
            failures.extend(opening.take(campaign, part).err());
        }
    }
    Ok(opening.finish(failures)?)
}

pub(in crate::ui::desk) fn no_longer_held() -> Error {
    Error::refused("That link or file was not kept", "open it again")
}

impl Opening<'_> {
    fn lead_to(
        &mut self,
        kind: NextPageKind,
        name: Option<&str>,
        page: &str,
        query: &[(&str, &str)],
    ) {
        let place = PageAddress { name: name.map(String::from), address: address(page, query) };
        self.next_pages.push(NextPage { place, kind });
    }

    /// Whether the campaign is that of the room which served this app. Its play is passed by code.
    fn is_in_room(&self, campaign: EventId) -> bool {
        let room = self.host.serving_room();
        room.is_some_and(|room| room.client(self.host).campaign() == Some(campaign))
    }

    fn foreign(&mut self, campaign: EventId) {
        self.lead_to(NextPageKind::Foreign, None, "opened", &[("campaign", &campaign.to_string())]);
    }

    fn take(&mut self, campaign: EventId, Received { bundles, messages }: Received) -> Result<()> {
        let is_awaited = SentAnswer::find(&*self.host.device(), campaign).is_some();
        let is_wanted = is_awaited || self.kept == Some(campaign);
        let shelved = match shelf::find(self.host, campaign, self.here) {
            Some(shelved) if bundles.is_empty() => Some(shelved),
            Some(shelved) => Some(self.merge(shelved, &bundles)?),
            None if is_wanted && app::title_in(&bundles).is_some() => Some(self.join(&bundles)?),
            None => None,
        };
        if let Some(shelved) = shelved.as_ref().filter(|_| is_awaited && !bundles.is_empty()) {
            self.tell_whether_accepted(shelved.session.joined()?);
        }
        if shelved.is_none() && !bundles.is_empty() {
            self.foreign(campaign);
        }
        self.follow(campaign, shelved.map(|shelved| shelved.name), &messages);
        Ok(())
    }

    fn tell_whether_accepted(&mut self, Joined { campaign, players, .. }: Joined) {
        if players.is_empty() {
            self.told
                .push(html! { p { "Your answer is not accepted yet, so you can only watch." } });
            return;
        }
        let players = text::list(&players, "and");
        self.told
            .push(html! { p { strong { "You are in. " } (text::with_full_stop(&format!("This device plays as {players}"))) } });
        // If this fails, the lobby only goes on listing the answer.
        let _ = SentAnswer::forget(&*self.host.device(), campaign);
    }

    fn merge(&mut self, mut shelved: Shelved, bundles: &[NamedBundle]) -> Result<Shelved> {
        let name = shelved.name.as_deref();
        match shelved.session.take_in(bundles, Write::Keep)? {
            Arrival::Gap(_) => {
                let is_in_room = self.is_in_room(shelved.session.history()?.campaign());
                let page = if is_in_room { "read-code" } else { "request" };
                self.lead_to(NextPageKind::Gap, name, page, &[("gap", "yes")]);
            }
            Arrival::Merged(merged) => {
                let kind =
                    if merged.new > 0 { NextPageKind::News } else { NextPageKind::NothingNew };
                self.lead_to(kind, name, "", &[]);
                self.told.push(merge_summary(&merged, "Came in"));
                self.told.push(frame::warnings(&shelved.session));
            }
        }
        Ok(shelved)
    }

    fn join(&mut self, bundles: &[NamedBundle]) -> Result<Shelved> {
        let title = app::title_in(bundles);
        let title = title.as_deref().unwrap_or_default();
        let new = self.host.destination_for(&slug(title))?;
        let mut session = Session::join(&*new.destination, bundles)?;
        session.set_device(Ok(self.host.device()));
        self.lead_to(NextPageKind::News, new.name.as_deref(), "", &[]);
        self.told.push(
            html! { p { (title) " is now kept on this device." } (frame::warnings(&session)) },
        );
        Ok(Shelved { name: new.name, session })
    }

    /// Adds the pages for a campaign's messages. `shelved` has its name, if it is on this device.
    fn follow(&mut self, campaign: EventId, shelved: Option<Option<String>>, messages: &[Message]) {
        let mut answers = Vec::new();
        for message in messages {
            let data = message.link(None);
            match (message, &shelved) {
                (Message::Invitation(_), _) => {
                    self.lead_to(NextPageKind::Invitation, None, "join", &[("invitation", &data)]);
                }
                (_, None) => self.foreign(campaign),
                (Message::Request(_), Some(name)) => {
                    self.lead_to(
                        NextPageKind::Request,
                        name.as_deref(),
                        if self.is_in_room(campaign) { "show-code" } else { "send" },
                        &[("request", &data)],
                    );
                }
                (Message::Answer(_), Some(_)) => answers.push(data),
            }
        }
        if let Some(name) = shelved.filter(|_| !answers.is_empty()) {
            let answers = answers.join(" ");
            self.lead_to(
                NextPageKind::Answers,
                name.as_deref(),
                "accept",
                &[("answers", &answers)],
            );
        }
    }

    /// Goes to the most urgent page, which tells what was stored and what else there was.
    fn finish(mut self, mut failures: Vec<Error>) -> Result<Outcome> {
        self.next_pages.sort_by_key(|next| next.kind);
        self.next_pages.dedup_by(|a, b| {
            a.kind == b.kind && a.place.seen_from(None) == b.place.seen_from(None)
        });
        let Some((first, others)) = self.next_pages.split_first() else {
            return Err(failures.pop().unwrap_or_else(no_longer_held));
        };
        let other = |next: &NextPage| {
            let (words, link) = match next.kind {
                NextPageKind::Gap => ("Some play is missing in another campaign.", "Ask for it"),
                NextPageKind::News => ("There was news of another campaign too.", "Go to it"),
                NextPageKind::Request => ("There was a request too.", "Answer it"),
                NextPageKind::Answers => ("Someone asks to join, too.", "See who"),
                NextPageKind::Invitation => ("There was an invitation too.", "Open it"),
                NextPageKind::NothingNew => return html! {},
                NextPageKind::Foreign => {
                    return html! { p { "A part was about another campaign, and was left out. Open it alone." } };
                }
            };
            html! { p { (words) " " a href=(next.place.seen_from(first.place.name.as_deref())) { (link) } } }
        };
        let message = html! {
            @for told in &self.told { (told) }
            @for next in others { (other(next)) }
            @for failure in &failures { div.notice.bad { (frame::error_message(failure)) } }
        };
        let address = first.place.seen_from(self.here);
        Ok(if self.told.is_empty() || first.kind == NextPageKind::Foreign {
            Outcome::Forward(address, message)
        } else {
            Outcome::Done(address, message)
        })
    }
}
