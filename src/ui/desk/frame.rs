//! What is around the desk's pages: the tabs, and what became of the last form.

use maud::{Markup, PreEscaped, html};

use super::{
    flash::FlashContent,
    form::PageContext,
    request::{self, Reply},
    tabs,
    visit::Visit,
};
use crate::{
    app::{Notice, Session},
    error::Error,
    ui::shell,
};

pub(super) use super::hints::error_message;

/// A page of a campaign. Its `content` is drawn first, so that a refusal which no form has shown
/// can be shown here.
pub(super) fn page(visit: &Visit, context: &PageContext, content: Markup) -> Reply {
    let synced = visit.sync_summaries();
    let top = html! {
        div.banner {
            @if visit.name.is_some() {
                a.back href="../" aria-label="All campaigns" title="All campaigns" { "‹" }
            }
            (shell::masthead(&visit.snapshot))
        }
        (tabs::row(visit, &context.page))
    };
    let content = html! {
        (super::room::alerts(visit, context))
        (warnings(&visit.session))
        @if let Some(loss) = visit.session.missing_events() {
            div.notice.bad { (error_message(&loss)) }
        }
        @if !synced.0.is_empty() { div.notice.good.stack.tight { (synced) } }
        (content)
        (super::phone::strip(visit, &context.page))
    };
    let change_token = visit.change_token.to_string();
    let title = format!("{} · {}", tabs::page_name(&context.page), visit.snapshot.ledger.title);
    document(&title, Some(change_token), top, context, content)
}

/// A page outside any campaign.
pub(super) fn lobby(context: &PageContext, content: Markup) -> Reply {
    let top =
        html! { div.masthead { h1 { "warlog" } span.soft { "a signed log of your campaign" } } };
    document("Campaigns · warlog", None, top, context, content)
}

fn document(
    title: &str,
    change_token: Option<String>,
    top: Markup,
    context: &PageContext,
    content: Markup,
) -> Reply {
    let head =
        html! { link rel="stylesheet" href="desk.css"; script type="module" src="desk.js" {} };
    let too_large = super::hints::plain_error(&request::too_large());
    let body = html! {
        body data-page=(context.page) data-pulse=[change_token]
            data-limit=(request::MAX_UPLOAD_BYTES) data-too-large=(too_large) {
            a.skip href="#content" { "Skip the tabs" }
            header.top { (top) }
            p #announcement.unseen role="status" {}
            main #content.stack tabindex="-1" aria-label=(title) {
                p #changed.notice hidden role="status" {
                    "The campaign has changed. "
                    a href="" { "Show it" }
                    ", or finish what you are typing."
                }
                p #stopped.notice.bad hidden role="status" {
                    "warlog has stopped. Start it again, and use its new address. What was recorded is safe."
                }
                @match context.flash_content() {
                    Some(FlashContent::Done(message)) => {
                        div #told.notice.good.stack.tight tabindex="-1" { (message) }
                    }
                    Some(FlashContent::Forwarded(message)) if !message.0.is_empty() => {
                        div #told.notice.stack.tight tabindex="-1" { (message) }
                    }
                    Some(FlashContent::Refused(field_error)) if !context.is_refusal_shown() => {
                        div.notice.bad.refusal role="alert" {
                            (super::hints::error_in_form(&field_error.error, &|_| None, context.roster.as_ref()))
                        }
                    }
                    _ => {}
                }
                (content)
            }
        }
    };
    Reply::Page(shell::document(title, head, body))
}

/// A page that says why the wanted one cannot be shown.
pub(super) fn failure(status: u16, error: &Error, context: &PageContext) -> Reply {
    let content = html! {
        div.notice.bad role="alert" { (error_message(error)) }
        p { a href="./" { "Back to the start" } }
    };
    match lobby(context, content) {
        Reply::Page(page) => Reply::Failure(status, page),
        other => other,
    }
}

/// An error page with no style sheet, for a request that was not let in and could not fetch one.
pub(crate) fn bare_failure(error: &Error) -> String {
    let body = html! {
        body {
            h1 { "warlog" }
            (error_message(error))
        }
    };
    shell::document("warlog", PreEscaped(String::new()), body)
}

/// The trouble that did not stop a request.
pub(super) fn warnings(session: &Session) -> Markup {
    html! {
        @for notice in session.notices() {
            @if let Notice::Warning(warning) = notice { div.notice { (error_message(warning)) } }
        }
    }
}
