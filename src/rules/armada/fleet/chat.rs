//! Where a list begins and ends, when it is pasted with the messages around it.

use std::ops::Range;

use super::{
    Catalogue, Faction,
    identify::PrintedName,
    line::{LineContent, without_bullet},
    outline::ListLine,
};

/// The indexes of the lines that belong to the list. A line that names a known card always does.
pub(super) fn list_range(lines: &[ListLine], catalogue: &Catalogue) -> Range<usize> {
    let is_known = |name: &str| !PrintedName::of(name).card_types(catalogue).is_empty();
    let is_of_list = |line: &ListLine| match &line.content {
        LineContent::Text => {
            is_known(without_bullet(&line.text)) || Faction::from_word(&line.text).is_some()
        }
        LineContent::Card(card) => card.is_ship || is_known(&card.name),
        _ => true,
    };
    let is_card = |line: &ListLine| matches!(line.content, LineContent::Card(_));
    let is_of_list_or_card = |line: &ListLine| is_card(line) || is_of_list(line);

    // "My list (398)" looks like an unknown card. It is chat if it stands above the list's heading,
    // or below its closing total.
    let first =
        lines.iter().position(is_of_list).filter(|&first| lines[first].content.is_heading());
    let last = lines.iter().rposition(is_of_list).filter(|&last| {
        matches!(lines[last].content, LineContent::Total { .. })
            && lines[..last].iter().any(is_card)
    });
    let first = first.or_else(|| lines.iter().position(is_of_list_or_card));
    let last = last.or_else(|| lines.iter().rposition(is_of_list_or_card));
    first.zip(last).map_or(0..0, |(first, last)| first..last + 1)
}

/// Whether a line outside `list` could be a card after all. A sentence cannot, nor anything above a heading.
pub(super) fn could_be_card(lines: &[ListLine], index: usize, list: &Range<usize>) -> bool {
    const MAX_WORDS: usize = 5;
    let text = &lines[index].text;
    let is_above_heading = index < list.start && lines[list.start].content.is_heading();
    !is_above_heading
        && text.split(' ').count() <= MAX_WORDS
        && !text.ends_with(['.', '!', '?', ':'])
}
