//! The editor's step for battles and their rewards.

use super::answers::{Answers, SPARE_ROWS, amount_entries};
use crate::{
    error::Result,
    rules::{
        custom::definition::{Amounts, Definition, Outcome, Reach},
        editor::{Cursor, Entry, EntryGroup, Sheet},
    },
};

pub(super) fn ask(definition: &Definition, _: Cursor) -> Sheet {
    let has_map = !definition.territories.is_empty();
    let rules = &definition.battles;
    let limit = Some(rules.per_round).filter(|&most| most > 0);
    let mut entries = vec![Entry::number("per-round", "Most for a player in a round", limit)];
    if has_map {
        entries.extend([
            Entry::switch(
                "adjacent",
                "Only next to what the side holds",
                rules.reach == Reach::Adjacent,
            ),
            Entry::switch("claim", "An unheld territory needs no battle", rules.claim),
        ]);
    }
    let outcomes = definition.outcomes.iter().map(Some).chain([None]).enumerate();
    let outcomes = outcomes.map(|(row, outcome)| {
        let key = |field: &str| format!("{field}-{row}");
        let amounts = |field, what, pick: fn(&Outcome) -> &Amounts| {
            amount_entries(&key(field), what, outcome.map_or(&Amounts::new(), pick), definition)
        };
        let mut entries = vec![
            Entry::text(key("name"), "Name", outcome.map(|outcome| &outcome.name)),
            Entry::number(
                key("margin"),
                "Least lead (0 is the draw)",
                outcome.map(|one| one.margin),
            ),
        ];
        if outcome.is_none_or(|outcome| outcome.margin > 0) {
            entries.extend(amounts("winner", "Winner", |outcome| &outcome.winner));
            entries.extend(amounts("loser", "Loser", |outcome| &outcome.loser));
            let takes = outcome.is_some_and(|outcome| outcome.takes);
            entries.extend(
                has_map
                    .then(|| Entry::switch(key("takes"), "The winner takes the territory", takes)),
            );
        }
        entries.extend(amounts("both", "Both", |outcome| &outcome.both));
        EntryGroup::new(if outcome.is_some() { "An outcome" } else { "Another outcome" }, entries)
    });
    Sheet::new(
        "A battle has the outcome with the highest lead that its winner reaches. Empty a name to remove it.",
        [EntryGroup::new("Battles", entries)].into_iter().chain(outcomes),
    )
}

pub(super) fn take(definition: &mut Definition, answers: &mut Answers) -> Result<()> {
    definition.battles.per_round = answers.number("per-round")?.unwrap_or(0);
    definition.battles.claim = answers.is_on("claim");
    definition.battles.reach =
        if answers.is_on("adjacent") { Reach::Adjacent } else { Reach::Anywhere };
    let mut outcomes = Vec::new();
    for row in 0..definition.outcomes.len() + SPARE_ROWS {
        let key = |field: &str| format!("{field}-{row}");
        let Some(name) = answers.name(&key("name"))? else { continue };
        let margin = answers.number(&key("margin"))?.unwrap_or(1);
        let mut outcome = Outcome::bare(name, margin);
        outcome.both = answers.amounts(&key("both"), definition)?;
        if margin > 0 {
            outcome.winner = answers.amounts(&key("winner"), definition)?;
            outcome.loser = answers.amounts(&key("loser"), definition)?;
            outcome.takes = answers.is_on(&key("takes")) || definition.territories.is_empty();
        }
        outcomes.push(outcome);
    }
    definition.outcomes = outcomes;
    Ok(())
}
