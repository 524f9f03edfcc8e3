//! Finding the name that someone meant. Replay never uses this: events hold resolved names.

use unicode_normalization::UnicodeNormalization;

use super::list;
use crate::error::{Code, Refusal};

/// Whether two names are one person's. They may differ only in letter case.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    lower_case(one) == lower_case(other)
}

/// The form in which two spellings of one person's name are equal.
pub(crate) fn lower_case(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// The pairs of names, by index, that could be one person's: they differ by a slip of the keyboard or a
/// middle name, or one has the other's words cut short. Only names that begin alike are compared, which
/// keeps a long list quick.
pub(crate) fn look_alikes<'a>(names: impl Iterator<Item = &'a str>) -> Vec<[usize; 2]> {
    const MAX_NEIGHBOURS: usize = 50;
    let spelling = |(index, name): (usize, &str)| {
        (fold(name), Vec::from_iter(name.split(' ').map(fold)), index)
    };
    let mut sorted = Vec::from_iter(names.enumerate().map(spelling));
    sorted.sort();
    let mut pairs = Vec::new();
    for (position, (a, a_words, one)) in sorted.iter().enumerate() {
        let neighbours = sorted[position + 1..].iter().take(MAX_NEIGHBOURS);
        for (b, b_words, other) in
            neighbours.take_while(|(b, ..)| a.chars().take(2).eq(b.chars().take(2)))
        {
            let is_shortened =
                a_words.iter().zip(b_words).all(|(x, y)| x.starts_with(y) || y.starts_with(x));
            let has_same_ends =
                a_words.first() == b_words.first() && a_words.last() == b_words.last();
            let has_typo = a.len().max(b.len()) >= 4 && strsim::osa_distance(a, b) <= 1;
            let is_numbered = a.ends_with(char::is_numeric) && b.ends_with(char::is_numeric);
            if a == b || (!is_numbered && (is_shortened || has_same_ends || has_typo)) {
                pairs.push([*one.min(other), *one.max(other)]);
            }
        }
    }
    pairs
}

/// Says how a name could be mistaken for another that looks the same.
pub(crate) fn misleading_spelling(name: &str) -> Option<&'static str> {
    let is_greek_or_cyrillic = |c: char| ('\u{370}'..='\u{52f}').contains(&c);
    let is_mixed = |word: &str| {
        word.contains(|c: char| c.is_ascii_alphabetic()) && word.contains(is_greek_or_cyrillic)
    };
    // Emoji, and some scripts, need joiners and variation selectors beside their own characters.
    let is_joiner = |c| matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}');
    let needs_joiners = name.contains(|c: char| c > '\u{52f}' && !is_invisible(c));
    if name.contains(|c| is_invisible(c) && !(needs_joiners && is_joiner(c))) {
        Some("holds an invisible character")
    } else {
        name.split([' ', '-']).any(is_mixed).then_some("mixes look-alike letters of two alphabets")
    }
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}'
        | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// A name without its case, accents, spacing, light punctuation and invisible characters. It serves
/// to find a name, and never shows that two names are one person's.
pub(crate) fn fold(name: &str) -> String {
    let is_ignored = |c: char| {
        c.is_whitespace()
            || is_invisible(c)
            || ('\u{300}'..='\u{36f}').contains(&c)
            || "-–'‘’\"“”.,".contains(c)
    };
    name.nfkd().flat_map(char::to_lowercase).filter(|&c| !is_ignored(c)).collect()
}

/// The position of the one name that `typed` means: the whole name, its start, or the start of a
/// later word ("Vader"). `kind` says what is looked for, such as "planet".
pub(crate) fn pick<T: AsRef<str>>(
    kind: &str,
    typed: &str,
    names: impl IntoIterator<Item = T>,
) -> Result<usize, Refusal> {
    let names: Vec<T> = names.into_iter().collect();
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    let wanted = fold(typed);
    let starts = |name: &str| !wanted.is_empty() && fold(name).starts_with(&wanted);
    let tiers: [&dyn Fn(&str) -> bool; 4] =
        [&|name| name == typed, &|name| fold(name) == wanted, &starts, &|name| {
            name.match_indices(' ').any(|(index, _)| starts(&name[index..]))
        }];
    for fits in tiers {
        let found: Vec<usize> = (0..names.len()).filter(|&index| fits(names[index])).collect();
        match found[..] {
            [] => {}
            [only] => return Ok(only),
            _ => {
                let choices = list(found.iter().map(|&index| names[index]), "or");
                let message = format!("\"{typed}\" fits more than one {kind}");
                return Err(Refusal::new(Code::AmbiguousName, message, format!("write {choices}")));
            }
        }
    }
    let typed: String = typed.chars().take(100).collect();
    let message = format!("there is no {kind} called \"{typed}\"");
    Err(Refusal::new(Code::UnknownName, message, suggest(&fold(&typed), &names)))
}

/// A hint that lists the names, and points out one that is close to `wanted`.
fn suggest(wanted: &str, names: &[&str]) -> String {
    let likeness = |name: &&&str| strsim::jaro_winkler(wanted, &fold(name));
    let nearest = names.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest {
        None => "there are none to choose from".into(),
        Some(name) if likeness(&name) > 0.75 => {
            format!("did you mean {name}? The choices are {}", list(names, "and"))
        }
        Some(_) => format!("the choices are {}", list(names, "and")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 5] = ["Darth Vader", "Darth Maul", "Padmé Amidala", "Al", "Alice"];

    #[test]
    fn case_accents_spacing_and_prefixes_match() {
        for (typed, index) in [("darthvader", 0), ("MAUL", 1), ("padme", 2), ("al", 3), ("ali", 4)]
        {
            assert_eq!(pick("deck", typed, NAMES), Ok(index), "{typed}");
        }
    }

    #[test]
    fn only_another_letter_case_is_the_same_name() {
        assert!(is_same_name("José Diaz", "JOSE\u{301} diaz"));
        for other in ["Jose Diaz", "JoséDiaz", "José-Diaz", "José Diaz\u{200b}"] {
            assert!(!is_same_name("José Diaz", other) && fold(other) == "josediaz", "{other}");
        }
    }

    #[test]
    fn names_in_any_one_alphabet_mislead_nobody() {
        for name in ["José", "Анна", "Σοφία Lee", "Ann 👩\u{200d}🚀", "علی\u{200c}رضا"]
        {
            assert_eq!(misleading_spelling(name), None, "{name}");
        }
        for name in ["\u{410}nn", "Ann\u{200b}", "A\u{200d}nn"] {
            assert!(misleading_spelling(name).is_some(), "{name}");
        }
    }

    #[test]
    fn a_shared_prefix_is_never_guessed() {
        assert_eq!(
            pick("deck", "darth", NAMES).unwrap_err().hint.to_string(),
            "write Darth Vader or Darth Maul"
        );
        assert_eq!(pick("deck", "", ["Only"]).unwrap_err().code, Code::UnknownName);
    }

    #[test]
    fn a_miss_names_the_nearest() {
        let hint = pick("deck", "Darth Vadre", NAMES).unwrap_err().hint.to_string();
        assert!(hint.starts_with("did you mean Darth Vader?"), "{hint}");
    }
}
