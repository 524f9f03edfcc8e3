//! Errors and hints as a page words them: with links and labels, and no flags or commands.

use maud::{Markup, html};

use super::{action::form_address, request::address};
use crate::{
    error::{Error, Field, Hint, HintPart, Refusal, RulingVerb, SuggestedAction, Suggestion},
    history::Roster,
    shell, text,
    ui::parts,
};

/// Gives the label of the control that stands for a field, if the page has one.
pub(super) type Labels<'a> = &'a dyn Fn(Field) -> Option<String>;

/// An error's cause and its way forward.
pub(super) fn error_message(error: &Error) -> Markup {
    error_in_form(error, &|_| None, None)
}

/// An error's cause and its way forward, with each field called by its label in a form.
/// A name from `roster` keeps its case at the start of a sentence.
pub(super) fn error_in_form(error: &Error, labels: Labels, roster: Option<&Roster>) -> Markup {
    let message = error.page_message();
    let starts_with_name = |hint: &Hint| match (hint.page_parts().first(), roster) {
        (Some(HintPart::Text(text)), Some(roster)) => parts::starts_with_name(text, roster),
        _ => false,
    };
    html! {
        p.sentence.as-written[starts_with_name(&message)] data-code=[error.code()] {
            strong { (sentence(&message, labels)) }
        }
        @if !error.details().is_empty() {
            ul.effects { @for detail in error.details() { li { (words(&detail.page_parts(), labels)) } } }
        }
        @if !error.typed_hint().page_parts().is_empty() {
            p.sentence.as-written[starts_with_name(error.typed_hint())] { (sentence(error.typed_hint(), labels)) }
        }
    }
}

/// Why a rule refused, without the way forward.
pub(in crate::ui) fn reason(refusal: &Refusal) -> Markup {
    let message = Error::from(refusal.clone()).page_message();
    html! { span data-code=(refusal.code) { "Why: " (sentence(&message, &|_| None)) } }
}

/// An error's cause and its way forward as plain text, for a script to show.
pub(crate) fn plain_error(error: &Error) -> String {
    let plain = |hint: &Hint| {
        let parts = hint.page_parts().into_iter().map(|part| match part {
            HintPart::Text(text) => text.clone(),
            HintPart::Field(field) => label(*field, &|_| None),
            HintPart::Suggestion(suggestion) => destination(suggestion).name(),
            HintPart::Worded { .. } => String::new(),
        });
        text::with_full_stop(&text::capitalised(&String::from_iter(parts)))
    };
    format!("{} {}", plain(&error.page_message()), plain(error.typed_hint()))
}

fn sentence(hint: &Hint, labels: Labels) -> Markup {
    let parts = hint.page_parts();
    let ends_itself =
        matches!(parts.last(), Some(HintPart::Text(text)) if text.ends_with(['.', '?', '!']));
    html! { (words(&parts, labels)) @if !ends_itself { "." } }
}

fn words(parts: &[&HintPart], labels: Labels) -> Markup {
    html! {
        @for part in parts {
            @match part {
                HintPart::Text(text) => (text),
                HintPart::Field(field) => (label(*field, labels)),
                HintPart::Suggestion(suggestion) => @match destination(suggestion) {
                    Destination::Page { address, name } => a href=(address) { (name) },
                    Destination::Terminal(command) => code data-terminal { (command) },
                    other @ Destination::Lobby => (other.name()),
                },
                HintPart::Worded { .. } => {}
            }
        }
    }
}

fn label(field: Field, labels: Labels) -> String {
    let label = labels(field).unwrap_or_else(|| text::capitalised(&field.0.replace('-', " ")));
    format!("“{label}”")
}

/// Where a suggestion can be followed.
enum Destination {
    /// A page of this campaign. Its name is a phrase for a sentence, such as "the history".
    Page { address: String, name: String },
    /// The list of campaigns, which a desk for one campaign does not have.
    Lobby,
    /// Only this command does it. Only the desk's errors suggest one.
    Terminal(String),
}

impl Destination {
    fn name(self) -> String {
        match self {
            Self::Page { name, .. } | Self::Terminal(name) => name,
            Self::Lobby => "the start page".into(),
        }
    }
}

fn destination(suggestion: &Suggestion) -> Destination {
    use Suggestion::*;
    let (page, name) = match suggestion {
        RecordAction(SuggestedAction { player, verb, .. }) => {
            let name = format!("the form “{}”", text::capitalised(&verb.replace('-', " ")));
            return Destination::Page { address: form_address(player.as_deref(), verb), name };
        }
        ShowNext | ShowState | ShowFleet | ShowPairings | ShowVerb(_) | Record | RecordScript
        | CheckFleet => ("", "the play page"),
        ShowLog | ShowScript | ShowRound(_) | ShowEvent(_) | ShowStateAtSeal(_) => {
            ("history", "the history")
        }
        MakeRuling(ruling) if !matches!(ruling.verb, RulingVerb::Amend(_) | RulingVerb::Void) => {
            ("audit", "the audit")
        }
        Dispute | Rule | MakeRuling(_) | Undo => ("results", "the results page"),
        Audit | SaveProof | Seal | Upgrade | HandOver => ("audit", "the audit"),
        TakeBack => ("take-back", "the take-back page"),
        ShowRoster | AddPlayer(_) | AddPlayersFromFile | Revoke(_) | ShowKey => {
            ("players", "the players page")
        }
        AddDevice { .. } => ("invite", "an invitation"),
        Request => ("request", "a request"),
        BackUpKey | RestoreKey | ReplaceKey => ("recovery", "the recovery page"),
        ReplyToRequest | AnswerInvitation | AcceptAnswer | Merge | PreviewMerge | Export | Sync
        | RememberSyncFolder | ForgetSyncFolder => ("exchange", "the share page"),
        Start(_) | Join => return Destination::Lobby,
        Repair | RepairFromFile | GiveUpMissingEvents => ("rescue", "the repair page"),
        OpenDesk | Verify | VerifyFile => {
            return Destination::Terminal(shell::mention(shell::PROGRAM, suggestion));
        }
    };
    Destination::Page { address: address(page, &[]), name: name.into() }
}
