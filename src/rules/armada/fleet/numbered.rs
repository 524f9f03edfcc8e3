//! Lists with numbered lines. Fab's builder writes those, with a ship and its upgrades on one line:
//! `1 • CR90 Corvette A - General Dodonna (64)`.

use std::collections::BTreeMap;

use super::{
    Catalogue, Faction, MAX_UPGRADES,
    entry::CardType,
    identify::PrintedName,
    line::{self, LineContent},
    outline::ListLine,
};
use crate::text::fold;

/// Stands between the cards of one line.
const DASH: &str = " - ";

/// Gives the lines as other builders write them. Numbers count as line numbers only if they run from 1.
pub(super) fn unfold(lines: Vec<ListLine>, catalogue: &Catalogue) -> Vec<ListLine> {
    let numbers =
        Vec::from_iter(lines.iter().filter_map(|line| Some(without_number(&line.text)?.0)));
    if numbers.is_empty() || !numbers.into_iter().zip(1..).all(|(number, due)| number == due) {
        return lines;
    }
    let mut faction = None;
    let mut unfolded = Vec::new();
    for line in lines {
        let texts = if let Some((_, rest)) = without_number(&line.text) {
            cards_of(rest, faction, catalogue)
        } else if let Some((named, total)) = heading(&line.text) {
            faction = Some(named);
            vec![format!("Faction: {}", named.word()), format!("Total: {total}")]
        } else {
            unfolded.push(line);
            continue;
        };
        unfolded.extend(texts.into_iter().map(|text| ListLine {
            number: line.number,
            content: LineContent::read(&text),
            text,
        }));
    }
    unfolded
}

/// Splits `2 • text`, `2. text` or `2) text`.
fn without_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = text[..text.len() - rest.len()].parse().ok()?;
    Some((
        number,
        rest.trim_start()
            .strip_prefix(['•', '·', '.', ')', '-', '–', '*', '\u{fffd}'])?
            .strip_prefix(' ')?,
    ))
}

/// Reads `REBEL FLEET (141 points)`.
fn heading(text: &str) -> Option<(Faction, u32)> {
    let (name, total) = line::last_bracket(text)?;
    Some((Faction::from_word(fold(name).strip_suffix("fleet")?)?, line::number(total)?))
}

/// A line for each card of a numbered line.
fn cards_of(text: &str, faction: Option<Faction>, catalogue: &Catalogue) -> Vec<String> {
    // Word processors and phones lengthen a dash that stands between spaces.
    let text = &*text.replace(['–', '—'], "-");
    let cost =
        line::last_bracket(text).and_then(|(cards, cost)| Some((cards, line::number(cost)?)));
    let Some((cards, total)) = cost else { return vec![text.into()] };
    let names = Vec::from_iter(cards.split(DASH));
    let costs_of = |name: &str, card_type| {
        let candidates = PrintedName::of(name).candidates(catalogue, card_type, faction);
        Vec::from_iter(candidates.iter().filter_map(|entry| entry.points).map(u32::from))
    };
    match &names[..] {
        [first, objectives @ ..] if fold(first) == "objectives" => {
            objectives.iter().map(|name| format!("Objective: {name}")).collect()
        }
        [hull, upgrades @ ..]
            if (1..=MAX_UPGRADES).contains(&upgrades.len())
                && costs_of(cards, CardType::Squadron).is_empty() =>
        {
            let due =
                total.saturating_sub(costs_of(hull, CardType::Ship).first().copied().unwrap_or(0));
            let costs =
                nearest_sum(upgrades.iter().map(|name| costs_of(name, CardType::Upgrade)), due);
            let spent: u32 = costs.iter().sum();
            let hull = format!("{hull} ({} + {spent}: {total})", total.saturating_sub(spent));
            let upgrades =
                upgrades.iter().zip(costs).map(|(name, cost)| format!("• {name} ({cost})"));
            [hull].into_iter().chain(upgrades).collect()
        }
        _ => vec![text.into()],
    }
}

/// Picks one cost for each card, so that the sum is nearest to `due`. An unknown card costs nothing.
fn nearest_sum(choices: impl Iterator<Item = Vec<u32>>, due: u32) -> Vec<u32> {
    let mut by_sum = BTreeMap::from([(0, Vec::new())]);
    for costs in choices {
        let costs = if costs.is_empty() { vec![0] } else { costs };
        let extended = by_sum.iter().flat_map(|(sum, picked): (&u32, &Vec<u32>)| {
            costs.iter().map(move |&cost| (sum + cost, [&picked[..], &[cost]].concat()))
        });
        by_sum = extended.collect();
    }
    by_sum
        .into_iter()
        .min_by_key(|(sum, _)| sum.abs_diff(due))
        .map(|(_, picked)| picked)
        .unwrap_or_default()
}
