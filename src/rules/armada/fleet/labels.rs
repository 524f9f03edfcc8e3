//! The short names by which players call their units.

use std::collections::{BTreeMap, BTreeSet};

use super::{Card, Unit, UnitKind};
use crate::text::{Name, fold};

const MAX_STEM_CHARS: usize = 40;
const ABBREVIATIONS: &[(&str, &str)] = &[
    ("Imperial Star Destroyer ", "ISD "),
    ("Star Dreadnought ", "SSD "),
    ("-class Battleship Mark", ""),
    ("Frigate Mark II", "Frigate"),
    ("Modified ", ""),
    ("-class", ""),
    (" Corvette", ""),
    (" Starfighter", ""),
    (" Droid Fighter", ""),
    (" Droid Bomber", ""),
    (" Aethersprite", ""),
    (" 1 Refit", ""),
    ("Kuat Refit", "Kuat"),
    ("-Wing", "-wing"),
];

/// Makes units by giving each card a label. Those of which there are several are numbered.
pub(super) fn labelled(units: Vec<(Card, UnitKind)>) -> Vec<Unit> {
    let stems: Vec<String> = units.iter().map(|(card, _)| stem(card)).collect();
    let mut copies = BTreeMap::new();
    for stem in &stems {
        *copies.entry(fold(stem)).or_insert(0) += 1;
    }
    let mut taken = BTreeSet::new();
    let unit = |((card, kind), stem): ((Card, UnitKind), String)| {
        let is_alone = copies.get(&fold(&stem)) == Some(&1) && !taken.contains(&fold(&stem));
        let label = if is_alone { stem } else { numbered(&stem, 1, &taken) };
        taken.insert(fold(&label));
        Unit { label: name(&label, &card), card, kind }
    };
    units.into_iter().zip(stems).map(unit).collect()
}

/// A free label for a unit that joins a fleet whose labels stay as they are.
pub(crate) fn label_for(card: &Card, taken: &[Name]) -> Name {
    let stem = stem(card);
    let is_sibling = |label: &&Name| {
        let unnumbered = label.rsplit_once(' ').filter(|(_, end)| end.parse::<u32>().is_ok());
        fold(label) == fold(&stem)
            || unnumbered.is_some_and(|(start, _)| fold(start) == fold(&stem))
    };
    let siblings = taken.iter().filter(is_sibling).count();
    let taken = taken.iter().map(|label| fold(label)).collect();
    let label = numbered(&stem, siblings + 1, &taken);
    name(if siblings == 0 { &stem } else { &label }, card)
}

fn numbered(stem: &str, from: usize, taken: &BTreeSet<String>) -> String {
    let mut labels = (from..).map(|number| format!("{stem} {number}"));
    labels.find(|label| !taken.contains(&fold(label))).unwrap_or_default()
}

/// Makes a label into a name. A label is short and comes from a name, so the fallback is never
/// used.
fn name(label: &str, card: &Card) -> Name {
    Name::typed(label).unwrap_or_else(|_| card.name.clone())
}

/// The card's label without a number.
fn stem(card: &Card) -> String {
    let mut stem = card.identity().to_string();
    if let Some(end) = stem.find("I-class") {
        stem.truncate(end + 1);
    }
    for (long, short) in ABBREVIATIONS {
        stem = stem.replace(long, short);
    }
    // "Rogue Squadron" is a name, where "X-wing Squadron" is a model.
    let stem = stem.strip_suffix(" Squadron").filter(|_| card.unique.is_empty()).unwrap_or(&stem);
    let stem: String = stem.replace(['/', '='], " ").chars().take(MAX_STEM_CHARS).collect();
    match stem.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '"').trim_end() {
        stem if fold(stem).is_empty() => "Unit".into(),
        stem => stem.into(),
    }
}
