//! The editor's step for units.

use super::answers::Answers;
use crate::{
    error::Result,
    rules::{
        Candidate,
        custom::definition::{Definition, UnitRules},
        editor::{Cursor, Entry, EntryGroup, Sheet},
        picture::phrase,
    },
    text::is_same_name,
};

pub(super) fn ask(definition: &Definition, _: Cursor) -> Sheet {
    let units = definition.units.clone().unwrap_or_default();
    let counters = Candidate::all(definition.scored_counters().map(|name| &**name));
    let entries = [
        Entry::switch("kept", "Players have units", definition.units.is_some()),
        Entry::choice("currency", "Paid for with", counters, units.currency),
        Entry::number("repair", "Price to repair a point (empty: no repairs)", units.repair),
        Entry::number("heal", "Damage healed each round", Some(units.heal)),
        Entry::prose(
            "conditions",
            "Conditions, with commas between",
            Some(phrase(&units.conditions, ", ")),
        ),
        Entry::text("returns", "A destroyed unit comes back once, as", units.returns_with),
    ];
    Sheet::new(
        "A unit keeps its damage from battle to battle. A condition is a word such as veteran or scarred.",
        [EntryGroup::new("Units", entries)],
    )
}

pub(super) fn take(definition: &mut Definition, answers: &mut Answers) -> Result<()> {
    let mut conditions = answers.names("conditions")?;
    let returns_with = answers.name("returns")?;
    let is_new = |name: &str| !conditions.iter().any(|known| is_same_name(known, name));
    let added = returns_with.clone().filter(|name| is_new(name));
    conditions.extend(added);
    let units = UnitRules {
        currency: answers.name("currency")?,
        repair: answers.number("repair")?,
        heal: answers.number("heal")?.unwrap_or(0),
        conditions,
        returns_with,
    };
    // Someone who fills in the rest means to have units, even if they miss the switch.
    let is_meant = definition.units.is_none() && units != UnitRules::default();
    definition.units = (answers.is_on("kept") || is_meant).then_some(units);
    Ok(())
}
