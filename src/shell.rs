//! Suggestions as commands for a shell. No file below this one spells a command.
//!
//! Every host needs this, because the JSON output and [`Error::hint`](crate::Error::hint) hold
//! commands. So the `Display` and `Serialize` of hints are here, and not beside their types.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{
    error::{Field, Hint, HintPart, RulingVerb, SuggestedAction, SuggestedRuling, Suggestion},
    text::argument,
};

/// The program's name, which is how a command starts if it names no ledger.
pub(crate) const PROGRAM: &str = "warlog";

/// Stands for a ruling's reason in a hint.
const REASON_IN_HINT: &str = "TEXT";
/// Stands for a ruling's reason in a command that is ready to paste.
const REASON_TO_PASTE: &str = "\"say why\"";

/// A command to paste. `start` is how commands for this ledger begin, such as `warlog -C game`.
pub(crate) fn command(start: &str, suggestion: &Suggestion) -> String {
    format!("{start} {}", arguments(suggestion, REASON_TO_PASTE))
}

/// A command as a hint mentions it.
pub(crate) fn mention(start: &str, suggestion: &Suggestion) -> String {
    let start = if is_for_this_ledger(suggestion) { start } else { PROGRAM };
    format!("{start} {}", arguments(suggestion, REASON_IN_HINT))
}

/// A hint as one sentence, with its commands in backticks.
pub(crate) fn sentence(start: &str, hint: &Hint) -> String {
    let spell = |part: &HintPart| match part {
        HintPart::Text(text) => text.clone(),
        HintPart::Suggestion(suggestion) => format!("`{}`", mention(start, suggestion)),
        HintPart::Field(field) => field.to_string(),
        HintPart::Worded { terminal, .. } => sentence(start, terminal),
    };
    hint.parts().iter().map(spell).collect()
}

/// The other suggestions need no ledger, or are for someone else to carry out in theirs.
fn is_for_this_ledger(suggestion: &Suggestion) -> bool {
    use Suggestion::*;
    !matches!(
        suggestion,
        Start(_)
            | Join
            | ShowKey
            | BackUpKey
            | RestoreKey
            | ReplaceKey
            | VerifyFile
            | Export
            | AnswerInvitation
    )
}

/// What follows the program's name.
fn arguments(suggestion: &Suggestion, reason: &str) -> String {
    use Suggestion::*;
    match suggestion {
        Start(None) => "init".into(),
        Start(Some(rules)) => format!("init DIR --rules {rules}"),
        Join => "join DIR FILE".into(),
        OpenDesk => "serve".into(),
        ShowNext => "next".into(),
        ShowState => "state".into(),
        ShowStateAtSeal(number) => format!("state --at seal:{number} --as-known"),
        ShowFleet => "state --fleet NAME".into(),
        ShowLog => "log".into(),
        ShowScript => "log --script --after EVENT".into(),
        ShowEvent(event) => format!("show {event}"),
        ShowRound(round) => format!("replay --round {round}"),
        ShowPairings => "pairings".into(),
        ShowRoster => "roster".into(),
        ShowVerb(verb) => format!("record {verb} --help"),
        CheckFleet => "fleet FILE".into(),
        Record => "record".into(),
        RecordAction(action) => action_arguments(action),
        RecordScript => "record --file".into(),
        Dispute => format!("dispute EVENT --reason {reason}"),
        Rule => "rule".into(),
        MakeRuling(ruling) => ruling_arguments(ruling, reason),
        Undo => "undo".into(),
        TakeBack => "take-back".into(),
        Seal => "seal".into(),
        Upgrade => "seal --upgrade".into(),
        HandOver => "seal --hand-over KEY".into(),
        AddPlayer(name) => format!("roster add {}", argument(name)),
        AddDevice { name, key } => format!("roster add {} --key {key}", argument(name)),
        AddPlayersFromFile => "roster add --file FILE".into(),
        Revoke(key) => format!("roster revoke {key}"),
        Export => "export FILE".into(),
        Merge => "merge FILE".into(),
        PreviewMerge => "merge FILE --dry-run".into(),
        Sync => "sync".into(),
        RememberSyncFolder => "sync FOLDER --remember".into(),
        ForgetSyncFolder => "sync --forget".into(),
        Request => "request".into(),
        ReplyToRequest => "export - --link --for LINK".into(),
        AnswerInvitation => "answer LINK --as NAME".into(),
        AcceptAnswer => "roster accept LINK".into(),
        Audit => "audit".into(),
        SaveProof => "audit --proof fork.json".into(),
        Verify => "verify".into(),
        VerifyFile => "verify FILE".into(),
        Repair => "repair".into(),
        RepairFromFile => "repair FILE".into(),
        GiveUpMissingEvents => "repair --give-up".into(),
        ShowKey => "key".into(),
        BackUpKey => "key backup FILE".into(),
        RestoreKey => "key restore FILE".into(),
        ReplaceKey => "key restore FILE --replace".into(),
    }
}

fn action_arguments(SuggestedAction { player, verb, arguments }: &SuggestedAction) -> String {
    let mut words = vec!["record".to_owned()];
    if let Some(player) = player {
        words.extend([Field::ACTOR.to_string(), player.clone()]);
    }
    words.push(verb.clone());
    words.extend_from_slice(arguments);
    Vec::from_iter(words.iter().map(|word| argument(word))).join(" ")
}

fn ruling_arguments(SuggestedRuling { verb, events }: &SuggestedRuling, reason: &str) -> String {
    let word = match verb {
        RulingVerb::Void => "void",
        RulingVerb::Amend(_) => "amend",
        RulingVerb::Uphold => "uphold",
        RulingVerb::UpholdKeepingRivals => {
            return format!("rule uphold EVENT {} --reason {reason}", Field::KEEP_RIVALS);
        }
        RulingVerb::Dismiss => "dismiss",
    };
    if events.is_empty() {
        return format!("rule {word}");
    }
    let command = format!("rule {word} {} --reason {reason}", events.join(" "));
    match verb {
        RulingVerb::Amend(Some(line)) => format!("{command} --with {}", argument(line)),
        RulingVerb::Amend(None) => format!("{command} --with LINE"),
        _ => command,
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--{}", self.0)
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&sentence(PROGRAM, self))
    }
}

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl Serialize for Suggestion {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&arguments(self, REASON_TO_PASTE))
    }
}
