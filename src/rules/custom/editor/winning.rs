//! The editor's step for how the campaign ends.

use super::answers::Answers;
use crate::{
    error::{Error, Result},
    rules::{
        Candidate,
        custom::definition::{Criterion, Definition, Victory},
        editor::{Cursor, Entry, EntryGroup, Sheet},
    },
    text::{Name, ordinal},
};

/// The values of the ways to win that are no counter's. No counter's name has a colon.
const COUNT: &str = ":count";
const PERCENT: &str = ":percent";
const LAST_HOME: &str = ":home";

pub(super) fn ask(definition: &Definition, _: Cursor) -> Sheet {
    let has_map = !definition.territories.is_empty();
    let counters = || definition.scored_counters().map(|name| &**name);
    let criteria = Candidate::all(counters().chain(has_map.then_some(Criterion::TERRITORIES)));
    let ranking =
        definition.rank_by.iter().map(Some).chain([None]).enumerate().map(|(row, criterion)| {
            let label = format!("Ranked {} by", ordinal(row + 1));
            Entry::choice(
                format!("rank-{row}"),
                label,
                criteria.clone(),
                criterion.map(Criterion::name),
            )
        });
    let rounds = Some(definition.rounds).filter(|&last| last > 0);
    let rounds = Entry::number("rounds", "Last round (empty: none)", rounds);
    let mut kinds = Vec::from_iter(
        counters().map(|name| Candidate::new(name, format!("Have so much of: {name}"))),
    );
    if has_map {
        kinds.extend([
            Candidate::new(COUNT, "Hold so many territories"),
            Candidate::new(PERCENT, "Hold that percent of the territories"),
            Candidate::new(LAST_HOME, "Be the last side with a home"),
        ]);
    }
    let tags = Candidate::all(definition.tags().into_iter().map(|tag| &**tag));
    let ways =
        definition.victory.iter().map(Some).chain([None]).enumerate().map(|(row, victory)| {
            let (kind, number, tag): (Option<&str>, Option<i64>, Option<&Name>) = match victory {
                None => (None, None, None),
                Some(Victory::Counter { counter, reach }) => {
                    (Some(counter), Some((*reach).into()), None)
                }
                Some(Victory::Territories { count, tag }) => {
                    (Some(COUNT), Some((*count).into()), tag.as_ref())
                }
                Some(Victory::Percent { percent, tag }) => {
                    (Some(PERCENT), Some((*percent).into()), tag.as_ref())
                }
                Some(Victory::LastHome) => (Some(LAST_HOME), None, None),
            };
            let mut entries = vec![
                Entry::choice(format!("kind-{row}"), "To win", kinds.clone(), kind),
                Entry::number(format!("number-{row}"), "How many", number),
            ];
            let has_tags = tag.is_some() || !tags.is_empty();
            let tag =
                Entry::choice(format!("tag-{row}"), "Only territories tagged", tags.clone(), tag);
            entries.extend(has_tags.then_some(tag));
            EntryGroup::new(
                if victory.is_some() { "A way to win" } else { "Another way to win" },
                entries,
            )
        });
    Sheet::new(
        "Any one way to win ends the campaign at the end of a round. After the last round the ranking decides.",
        [EntryGroup::new("The last round", [rounds].into_iter().chain(ranking))]
            .into_iter()
            .chain(ways),
    )
}

pub(super) fn take(definition: &mut Definition, answers: &mut Answers) -> Result<()> {
    definition.rounds = answers.number("rounds")?.unwrap_or(0);
    let ranking = (0..=definition.rank_by.len()).map(|row| answers.name(&format!("rank-{row}")));
    let ranking: Vec<Name> = ranking.filter_map(Result::transpose).collect::<Result<_>>()?;
    definition.rank_by = ranking.into_iter().map(Criterion::named).collect();
    let ways = (0..=definition.victory.len()).map(|row| way_to_win(answers, row));
    definition.victory = ways.filter_map(Result::transpose).collect::<Result<_>>()?;
    Ok(())
}

fn way_to_win(answers: &Answers, row: usize) -> Result<Option<Victory>> {
    let Some(kind) = answers.text(&format!("kind-{row}")) else { return Ok(None) };
    let key = format!("number-{row}");
    let missing = || Error::usage("a way to win lacks its number", "fill in how many are needed");
    let tag = answers.name(&format!("tag-{row}"))?;
    Ok(Some(match kind {
        LAST_HOME => Victory::LastHome,
        COUNT => Victory::Territories { count: answers.number(&key)?.ok_or_else(missing)?, tag },
        PERCENT => Victory::Percent { percent: answers.number(&key)?.ok_or_else(missing)?, tag },
        counter => Victory::Counter {
            counter: Name::typed(counter)?,
            reach: answers.number(&key)?.ok_or_else(missing)?,
        },
    }))
}
