//! The editor's step for the counters.

use std::collections::BTreeMap;

use super::answers::{Answers, rows};
use crate::{
    error::{Error, Result},
    rules::{
        Candidate,
        custom::definition::{Counter, Definition, NameKind, OwnerKind},
        editor::{Cursor, Entry, EntryGroup, Sheet},
    },
    text::Name,
};

const OWNERS: [(OwnerKind, &str); 3] = [
    (OwnerKind::Side, "Each side"),
    (OwnerKind::Player, "Each player"),
    (OwnerKind::Unit, "Each unit"),
];

pub(super) fn ask(definition: &Definition, _: Cursor) -> Sheet {
    let group = |(row, entry): (usize, Option<(&Name, &Counter)>)| {
        let (name, counter) = entry.unzip();
        let key = |field: &str| format!("{field}-{row}");
        let kind = counter.map_or(OwnerKind::Side, |counter| counter.of);
        let owner = OWNERS.iter().find(|(other, _)| *other == kind).map(|(_, words)| words);
        let entries = [
            Entry::text(key("name"), "Name", name),
            Entry::choice(
                key("of"),
                "Who has it",
                Candidate::all(OWNERS.map(|(_, words)| words)),
                owner,
            ),
            Entry::number(key("start"), "Starts at", counter.map(|counter| counter.start)),
            Entry::number(key("min"), "Never below", counter.and_then(|counter| counter.min)),
            Entry::number(key("max"), "Never above", counter.and_then(|counter| counter.max)),
            Entry::switch(
                key("spend"),
                "Can be spent",
                counter.is_some_and(|counter| counter.spend),
            ),
        ];
        EntryGroup::new(if name.is_some() { "A counter" } else { "Another counter" }, entries)
    };
    Sheet::new(
        "A counter is any number that the campaign keeps, such as points, gold or experience. Empty a name to remove it.",
        rows(&definition.counters).map(group),
    )
}

pub(super) fn take(definition: &mut Definition, answers: &mut Answers) -> Result<()> {
    let mut counters = BTreeMap::new();
    let mut new_names = BTreeMap::new();
    for (row, old) in rows(definition.counters.keys()) {
        let key = |field: &str| format!("{field}-{row}");
        let Some(name) = answers.name(&key("name"))? else { continue };
        let owner = OWNERS.iter().find(|(_, words)| answers.text(&key("of")) == Some(words));
        let counter = Counter {
            of: owner.map_or(OwnerKind::Side, |&(kind, _)| kind),
            start: answers.number(&key("start"))?.unwrap_or(0),
            min: answers.number(&key("min"))?,
            max: answers.number(&key("max"))?,
            spend: answers.is_on(&key("spend")),
        };
        // A unit's counter cannot be won or yielded, so its mentions go.
        let old = old.filter(|_| counter.of != OwnerKind::Unit);
        new_names.extend(old.map(|old| (old.clone(), name.clone())));
        if counters.insert(name.clone(), counter).is_some() {
            return Err(Error::refused(
                format!("the name {name} is used twice"),
                "rename one of them",
            ));
        }
    }
    definition.counters = counters;
    definition.rename_mentions(NameKind::Counter, &|old| new_names.get(old).cloned());
    Ok(())
}
