//! Reads the value of one cell, however it is spelled.

use unicode_normalization::UnicodeNormalization;

use super::{Stage, excerpt};
use crate::{
    error::{Error, Result},
    import::workbook::check_is_as_typed,
    rules::competition::Ending,
    text::Name,
};

/// Only the letters and digits, in lower case.
pub(super) fn bare(text: &str) -> String {
    text.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn is_blank(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    text.chars().all(|c| "-–—".contains(c)) || ["n/a", "#n/a", "null"].contains(&&*text)
}

pub(super) fn is_bye(text: &str) -> bool {
    matches!(&*bare(text), "bye" | "byeround" | "earnedbye" | "noopponent")
}

/// The ending that a text mentions, such as "Bo conceded" or "no-show".
pub(super) fn ending(text: &str) -> Option<Ending> {
    const WORDS: [(Ending, &[&str]); 4] = [
        (Ending::DoubleLoss, &["doubleloss", "doubleforfeit", "bothlost", "bothlose"]),
        (Ending::NoShow, &["noshow", "didnotshow", "didntshow", "didnotcome"]),
        (Ending::Concession, &["conced", "concession", "forfeit", "resign", "walkover"]),
        (Ending::MutualDestruction, &["mutualdestruction", "bothdestroyed"]),
    ];
    let text = bare(text).replace("noconcession", "");
    WORDS
        .into_iter()
        .find(|(_, words)| words.iter().any(|word| text.contains(word)))
        .map(|(ending, _)| ending)
}

/// Whether a note speaks of something that could change a game's result.
pub(super) fn is_alarming(note: &str) -> bool {
    let mut words = note.split(|c: char| !c.is_alphanumeric()).map(bare);
    let is_alarm = |word: String| {
        ["dq", "dqd", "void", "voided", "replayed", "disqualified", "cancelled", "canceled"]
            .contains(&&*word)
    };
    ending(note).is_some() || words.any(is_alarm)
}

/// Reads "W", "lost", "1-0" and the like.
pub(super) fn is_win(text: &str) -> Option<bool> {
    match &*text.trim().to_lowercase().replace([':', '–'], "-") {
        "w" | "win" | "won" | "1-0" => Some(true),
        "l" | "loss" | "lost" | "0-1" => Some(false),
        _ => None,
    }
}

/// Whether a cell labels a line of sums.
pub(super) fn is_summary(text: &str) -> bool {
    ["total", "totals", "sum", "average", "highest", "lowest"].contains(&&*bare(text))
}

/// Whether a text says that this player gave up or did not come, as "Bo conceded" does.
pub(super) fn names_loser(text: &str, name: &str) -> bool {
    let text = bare(text);
    let rest = text.strip_prefix(&bare(name)).unwrap_or_default();
    ["conceded", "concedes", "forfeited", "forfeits", "resigned", "noshow", "didnot", "didnt"]
        .iter()
        .any(|word| rest.starts_with(word))
}

/// Reads a player's name. A blank or a bye gives `None`.
pub(super) fn name(text: &str) -> Result<Option<Name>> {
    check_is_as_typed(text)?;
    if is_blank(text) || is_bye(text) {
        return Ok(None);
    }
    if ["dropped", "drop", "tbd", "tba"].contains(&&*bare(text)) {
        return Err(Error::refused(
            format!("{} is no player", excerpt(text)),
            "delete the row; for a bye, write BYE",
        ));
    }
    // An apostrophe keeps a spreadsheet from reading a name as a formula.
    let guarded = text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    Ok(Some(Name::typed(guarded.unwrap_or(text))?))
}

/// Reads "400", "400.0", "400,00" or "400 pts". It refuses "1.000", which could be a thousand.
fn whole_number(text: &str) -> Option<u16> {
    let text = text.nfkc().collect::<String>().to_lowercase();
    let text = text.trim().trim_start_matches(['\'', '=']).trim_matches('"');
    let text = ["points", "pts"].iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(text);
    let (digits, fraction) = text.trim().split_once(['.', ',']).unwrap_or((text.trim(), ""));
    let number: u16 = digits.parse().ok()?;
    let could_be_thousands = fraction.len() == 3 && (1..10).contains(&number);
    (fraction.bytes().all(|digit| digit == b'0') && !could_be_thousands).then_some(number)
}

pub(super) fn number(text: &str) -> Result<Option<u16>> {
    if is_blank(text) {
        return Ok(None);
    }
    check_is_as_typed(text)?;
    whole_number(text).map(Some).ok_or_else(|| {
        Error::refused(
            format!("{} is not a whole number of points", excerpt(text)),
            "write digits alone, such as 214, or leave a game's scores empty if it is not over",
        )
    })
}

pub(super) fn stage(text: &str) -> Result<Stage> {
    check_is_as_typed(text)?;
    let lower = text.trim().to_lowercase();
    let digits = ["swiss", "round", "rnd", "rd", "r"].iter().fold(&*lower, |rest, word| {
        rest.strip_prefix(word).map_or(rest, |rest| rest.trim_start_matches([' ', '.', '#']))
    });
    if let Some(number) = whole_number(digits.trim_end_matches(':')).filter(|&number| number > 0) {
        return Ok(Stage::Numbered(number.into()));
    }
    let word = bare(text);
    let counted = |start: &&str| word.strip_prefix(start).is_some_and(|n| n.parse::<u16>().is_ok());
    let starts = ["top", "roundof", "last", "cut", "elim", "elimination", "eliminationround"];
    match word.trim_end_matches('s') {
        "final" | "grandfinal" => Ok(Stage::top(2)),
        "semi" | "semifinal" | "sf" => Ok(Stage::top(4)),
        "quarter" | "quarterfinal" | "qf" => Ok(Stage::top(8)),
        _ if starts.iter().any(counted) => Ok(Stage::Cut(word)),
        _ => Err(Error::refused(
            format!("{} is not a round", excerpt(text)),
            "write its number, from 1, or for an elimination round Top 8, Semifinal or Final",
        )),
    }
}

/// Reads a round from a heading or a sheet's tab. A bare number could mean anything there, so it is
/// none.
pub(super) fn heading(text: &str) -> Option<Stage> {
    stage(text).ok().filter(|_| whole_number(text).is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_whole_or_refused() {
        for text in ["400", "400.0", "400,00", "４００", " 400 pts", "'400", "=\"400\""] {
            assert_eq!(number(text).unwrap(), Some(400), "{text}");
        }
        for text in ["400.5", "1.000", "1,200", "-3", "4OO", "99999999", "4 0"] {
            assert!(number(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_round_has_many_spellings() {
        for text in ["2", "2.0", "Round 2", "R2", "Rd. 2", "Swiss round #2", "ROUND 2:"] {
            assert_eq!(stage(text).unwrap(), Stage::Numbered(2), "{text}");
        }
        assert_eq!(stage("Semi-Finals").unwrap(), stage("Top 4").unwrap());
        for text in ["0", "1.5", "Day 2", "-1"] {
            assert!(stage(text).is_err(), "{text}");
        }
    }
}
