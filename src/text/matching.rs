//! Finding the name that someone meant. Replay never uses this: events hold resolved names.

use unicode_normalization::UnicodeNormalization;

use super::list;
use crate::error::{Code, Refusal};

/// A name without its case, accents, spacing and light punctuation.
pub(crate) fn fold(name: &str) -> String {
    let is_ignored = |c: char| {
        c.is_whitespace() || ('\u{300}'..='\u{36f}').contains(&c) || "-–'‘’\"“”.,".contains(c)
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
