//! Card names as words, so that builders' spellings of one card can be compared.

use unicode_normalization::UnicodeNormalization;

use super::entry::{CardType, CatalogueEntry};

/// Words that builders add to a hull's name, which tell no two cards apart.
const HULL_WORDS: &[&str] =
    &["liberty", "home", "one", "mon", "calamari", "type", "flotilla", "corellian"];
const HULL_TYPES: &[&str] =
    &["star", "destroyer", "cruiser", "corvette", "frigate", "ship", "refit", "dreadnought"];
/// Words that name a hull without its family.
const HULL_MARKS: &[&str] = &["kuat", "cymoon", "prototype", "charger"];
const RANKS: &[&str] = &[
    "admiral",
    "captain",
    "colonel",
    "commander",
    "darth",
    "director",
    "emperor",
    "general",
    "grand",
    "lieutenant",
    "major",
    "moff",
];
/// The models of aces whose cards give a ship's own name instead, and common short forms.
const CHASSIS_WORDS: &[&str] = &[
    "yt",
    "1300",
    "2400",
    "vcx",
    "100",
    "hwk",
    "290",
    "yv",
    "666",
    "firespray",
    "31",
    "jumpmaster",
    "5000",
    "aggressor",
    "assault",
    "fighter",
    "starfighter",
    "freighter",
    "lancer",
    "pursuit",
    "craft",
    "scurrg",
    "h",
    "6",
    "bomber",
    "droid",
    "tie",
    "x",
    "y",
    "a",
    "b",
    "wing",
];

/// How loosely a printed name is compared. A closer match hides all looser ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Closeness {
    Same,
    Reworded,
    Misspelled,
}

/// A card's name as words in one standard spelling.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct NameWords {
    each: Vec<String>,
    /// The words without the spaces, which builders place differently.
    pub(super) joined: String,
}

impl NameWords {
    pub(super) fn of(name: &str) -> Self {
        let mut spaced = String::new();
        let is_silent = |c: &char| ('\u{300}'..='\u{36f}').contains(c) || "'‘’".contains(*c);
        for c in name.nfkd().flat_map(char::to_lowercase).filter(|c| !is_silent(c)) {
            if spaced.ends_with(|last: char| last.is_numeric() != c.is_numeric()) {
                spaced.push(' ');
            }
            spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        }
        let spaced = spaced.replace("super star destroyer", "ssd");
        let mut each: Vec<String> = Vec::new();
        for word in spaced.split_whitespace() {
            let follows_cymoon = each.last().is_some_and(|last| last == "cymoon");
            let standard = match word {
                "class" | "the" | "and" | "modified" | "squadron" | "squadrons" => "",
                // The plural of a number: "YT-2400s".
                "s" => "",
                "1" | "i" if follows_cymoon => "",
                "1" => "i",
                "2" => "ii",
                "lt" => "lieutenant",
                "mk" => "mark",
                "mki" => "mark i",
                "mkii" => "mark ii",
                "isd" => "imperial star destroyer",
                "vsd" => "victory star destroyer",
                "gsd" => "gladiator star destroyer",
                "ssd" => "star dreadnought",
                "sd" => "star destroyer",
                "seventh" => "7 th",
                "ecm" => "electronic countermeasure",
                "batteries" => "battery",
                "torpedoes" => "torpedo",
                _ if word.len() > 3 => word.strip_suffix('s').unwrap_or(word),
                _ => word,
            };
            each.extend(standard.split_whitespace().map(String::from));
        }
        Self { joined: each.concat(), each }
    }

    pub(super) fn len(&self) -> usize {
        self.each.len()
    }

    /// How many of its words are also in `other`.
    pub(super) fn shared_with(&self, other: &Self) -> usize {
        self.each.iter().filter(|word| other.each.contains(word)).count()
    }

    pub(super) fn is_within(&self, other: &Self) -> bool {
        let is_there = |word: &String| other.each.iter().any(|there| is_near(word, there));
        !self.each.is_empty() && self.each.iter().all(is_there)
    }

    fn without(&self, dropped: &[&str]) -> Vec<&str> {
        self.each.iter().map(String::as_str).filter(|word| !dropped.contains(word)).collect()
    }

    /// Whether these printed words can mean `entry`.
    pub(super) fn mean(&self, entry: &CatalogueEntry, closeness: Closeness) -> bool {
        let same: fn(&str, &str) -> bool = match closeness {
            _ if self.each.is_empty() => return false,
            Closeness::Same => return self.joined == entry.words.joined,
            Closeness::Reworded => |a, b| a == b,
            Closeness::Misspelled => is_near,
        };
        let has = |words: &[&str], word: &str| words.iter().any(|there| same(there, word));
        let within = |some: &[&str], all: &[&str]| some.iter().all(|word| has(all, word));
        let printed = self.without(&[]);
        let name = entry.words.without(&[]);
        let has_family = name.first().is_some_and(|first| has(&printed, first));
        match entry.card_type {
            CardType::Ship => {
                let is_marked = HULL_MARKS.iter().any(|mark| has(&printed, mark));
                let printed = self.without(HULL_WORDS);
                // A hull's type may be added to its whole name, but may not replace a part of it.
                let is_whole = within(&name, &printed);
                let fits = |word: &&str| has(&name, word) || (is_whole && has(HULL_TYPES, word));
                (has_family || is_marked) && printed.iter().all(fits)
            }
            CardType::Squadron if entry.chassis.each.is_empty() => {
                let printed = self.without(&["starfighter"]);
                (has_family || printed.len() > 1) && within(&printed, &name)
            }
            CardType::Squadron => {
                let pilot = entry.words.without(RANKS);
                let chassis = entry.chassis.without(&[]);
                let fits = |word: &&str| {
                    has(&name, word) || has(&chassis, word) || CHASSIS_WORDS.contains(word)
                };
                !pilot.is_empty() && within(&pilot, &printed) && printed.iter().all(fits)
            }
            CardType::Upgrade | CardType::Objective => {
                let is_person = !entry.facts.unique.is_empty();
                let needed = if is_person { entry.words.without(RANKS) } else { name.clone() };
                // A typo can move a space too: "X17 Turbolasers".
                (within(&needed, &printed) && within(&printed, &name))
                    || (is_person
                        && closeness == Closeness::Misspelled
                        && is_nickname(&printed, &name))
                    || (self.joined.len() >= 12 && same(&self.joined, &entry.words.joined))
            }
        }
    }
}

/// Whether a person's first name is cut short, as in "Ray Antilles".
fn is_nickname(printed: &[&str], name: &[&str]) -> bool {
    match (printed, name) {
        ([short, surname], [first, last]) => {
            surname == last && short.len() >= 3 && first.starts_with(short)
        }
        _ => false,
    }
}

/// Whether two words differ by one letter at most. Short words and numbers tell models apart, so
/// they must be equal.
fn is_near(a: &str, b: &str) -> bool {
    a == b
        || (a.len().max(b.len()) >= 5
            && a.len().abs_diff(b.len()) <= 1
            && !a.starts_with(char::is_numeric)
            && strsim::osa_distance(a, b) == 1)
}
