//! The page for what was opened and not stored: a campaign to audit, or a link that belongs
//! elsewhere. Looking at it makes no key.

use maud::{Markup, html};

use super::{merge_summary, open, share, shelf};
use crate::{
    app::{self, Arrival, ChatMessage, Session, Write},
    bundle::{Message, Request, Unreadable},
    error::Result,
    event::{self, EventId},
    import::{NamedBundle, Received},
    projection::Detail,
    text::{self, count},
    ui::{
        desk::{
            Host,
            flash::{Flash, FlashContent},
            form::{Form, PageContext},
            frame,
            request::Reply,
        },
        events::LinkBase,
        findings, replay,
    },
};

pub(in crate::ui::desk) fn page(host: &dyn Host, context: &PageContext) -> Result<Reply> {
    let held = context.flash().filter(|flash| matches!(flash.content, FlashContent::Forwarded(_)));
    let content = match held.zip(EventId::from_hex(context.query.text("campaign"))) {
        Some((flash, campaign)) => {
            Opened { host, context, flash, campaign }.draw().unwrap_or_else(|error| {
                html! {
                    div.notice.bad role="alert" { (frame::error_message(&error)) }
                    (check_card(context))
                }
            })
        }
        None => check_card(context),
    };
    Ok(frame::lobby(context, html! { (content) p { a href="./" { "Back" } } }))
}

fn check_card(context: &PageContext) -> Markup {
    html! {
        section #actions.card.stack.tight.narrow tabindex="-1" {
            h2 { "Check a file" }
            p { "This device checks every signature in a campaign's file or report, and replays it. Nothing is kept." }
            (open::form(context, open::Purpose::Check))
        }
    }
}

/// What a form held about one campaign.
struct Opened<'a> {
    host: &'a dyn Host,
    context: &'a PageContext,
    flash: &'a Flash,
    campaign: EventId,
}

impl Opened<'_> {
    fn draw(&self) -> Result<Markup> {
        let mut parts = open::received(&self.flash.typed)?.by_campaign();
        let part = parts.remove(&self.campaign).ok_or_else(open::no_longer_held)?;
        let shelved = shelf::find(self.host, self.campaign, None);
        if app::title_in(&part.bundles).is_some() {
            return self.audit(part.bundles, shelved.is_some());
        }
        match shelved {
            Some(shelved) => self.preview(shelved.session, &part.bundles),
            None => self.elsewhere(&part),
        }
    }

    fn keep_form(&self, button: &str) -> Markup {
        let form = Form::new("open", button).id("keep").hide("keep", self.campaign.to_string());
        form.hide("held", self.flash.number.to_string()).draw(self.context)
    }

    /// A whole campaign, as this device's own rules judge it.
    fn audit(&self, bundles: Vec<NamedBundle>, is_shelved: bool) -> Result<Markup> {
        let session = Session::of_file("the file".into(), bundles);
        let (audit, projection) = session.audit(Detail::Narration, None)?;
        let snapshot = &projection.snapshot;
        let open = audit.summary.open_findings;
        let seal = &snapshot.ledger.seal;
        let key = self.host.device().key().ok().flatten();
        let is_organizer = key.is_some_and(|key| key.public() == snapshot.roster().organizer());
        Ok(html! {
            section #actions.card.stack.tight tabindex="-1" {
                h2 { (snapshot.ledger.title) }
                p.soft { (snapshot.rules()?.title) }
                p { (text::with_full_stop(&snapshot.game().headline(snapshot.roster()))) }
                p.notice.good[open == 0].bad[open > 0] {
                    "Checked on this device: every signature is sound"
                    @if open == 0 { ", and nothing is waiting for a decision." } @else {
                        ", but the audit below has " (count(open, "open finding")) "."
                    }
                }
                @if seal.number > 0 {
                    p.small { "Its last seal is number " (seal.number) ". Compare this id with the one that the organizer posted:" }
                    pre { (seal.id) }
                }
                @if is_shelved {
                    (self.keep_form("Take in what is new"))
                } @else if self.host.is_one_campaign() {
                    p.soft { "This desk serves one campaign, so it cannot keep another." }
                } @else {
                    @if is_organizer {
                        p { "This device has the organizer's key for it." }
                        (self.keep_form("Keep it and run it"))
                    } @else {
                        (self.keep_form("Keep it and follow it"))
                    }
                    p.soft.small { "Nothing is kept until you choose that." }
                }
                @if let Some(text) = self.flash.typed.get("text").filter(|_| !is_shelved) {
                    (share::for_the_app(text))
                }
            }
            (replay::section(&projection, replay::part_with(&projection, usize::MAX), LinkBase::Report)?.0)
            (findings::section(&projection, &audit, LinkBase::Report, &|_, _| html! {})?)
        })
    }

    /// What a part of a campaign that is on this device would change.
    fn preview(&self, mut session: Session, bundles: &[NamedBundle]) -> Result<Markup> {
        let arrival = session.take_in(bundles, Write::DryRun)?;
        Ok(html! {
            section #preview.card.stack.tight.narrow tabindex="-1" {
                h2 { (session.history()?.genesis().title) }
                @match arrival {
                    Arrival::Gap(_) => {
                        p { "It builds on play that this device lacks, so it cannot be checked yet." }
                        (self.keep_form("Ask for what is missing"))
                    }
                    Arrival::Merged(merged) => {
                        (merge_summary(&merged, "Would come in"))
                        @if merged.state.as_ref().is_some_and(|state| state.contested) {
                            p.notice.bad { "Some play would then clash, and an official would have to decide." }
                        }
                        @if merged.new > 0 { (self.keep_form("Take it in")) }
                    }
                }
            }
        })
    }

    /// What can be said of news or a message without its campaign.
    fn elsewhere(&self, Received { bundles, messages }: &Received) -> Result<Markup> {
        let events = bundles.iter().flat_map(|file| file.bundle.events.iter().cloned());
        let events = event::verify_all(events.collect()).map_err(Unreadable::from)?;
        let request = Message::Request(Request { campaign: self.campaign, held: Vec::new() });
        let request = ChatMessage {
            line: "I do not have this campaign yet. Please open this, and send me what it shows."
                .into(),
            link: request.link(self.host.app_address().as_deref()),
        };
        Ok(html! {
            section #actions.card.stack.tight.narrow tabindex="-1" {
                h2 { "That campaign is not here" }
                @if !events.is_empty() {
                    p {
                        "This is news of a campaign: " (count(events.len(), "signed action"))
                        ". It can be read only where the earlier play is."
                    }
                }
                @for message in messages {
                    @match message {
                        Message::Answer(answer) => p { (answer.name) " asks to join it. Only its organizer can accept that." },
                        Message::Request(_) => p { "Someone asks for the play that they missed." },
                        Message::Invitation(invitation) => p { (text::with_full_stop(&format!("It is called {}", invitation.title))) },
                    }
                }
                @if let Some(text) = self.flash.typed.get("text") {
                    p { "Nothing was kept. Copy it, and choose Paste in the app or browser in which you play." }
                    (share::copy(text))
                } @else {
                    p { "Nothing was kept. Pick the file in the app or browser in which you play." }
                }
                @if !events.is_empty() {
                    details.extras {
                        summary { "I want the campaign here" }
                        div.stack.tight { (share::with_code(&request, "Ask for it")) }
                    }
                }
            }
        })
    }
}
