//! Star Wars: Armada. Dice, movement and card effects stay on the table.
//!
//! `fleet` and `game` know nothing of the rulesets that are built on them.

mod admission;
pub(super) mod corellian;
mod describe;
pub(crate) mod fleet;
mod fleet_notation;
mod game;
#[cfg(test)]
mod golden;
pub(super) mod single;
pub(super) mod tournament;

use std::collections::BTreeSet;

use crate::{
    error::{Code, Hint, Refusal, hint},
    rules::record_as_official,
    text::{self, Name},
};

/// How a team gets exactly one Grand Admiral.
fn one_admiral_hint() -> Hint {
    hint![
        "one player records `grand-admiral`; `grand-admiral ",
        fleet_notation::STEP_DOWN,
        "` takes that back"
    ]
    .on_page("one player of the team becomes Grand Admiral, and any other steps down")
}

/// The refusal of a player who tries `what`, which only an official may do.
fn not_an_official(what: &str) -> Refusal {
    Refusal::new(
        "armada/officials-only",
        format!("only an official may {what}, and not as a player"),
        record_as_official(),
    )
}

/// Refuses a mistyped value that the device could have worked out.
fn not_as_logged<T>() -> Result<T, Refusal> {
    let hint = hint!["leave the flag out: the device works it out"]
        .on_page("leave it empty: the device works it out");
    Err(Refusal::new(Code::Syntax, "that is not what the log shows", hint))
}

/// The one of `names` that was typed. A name may be there several times.
fn pick_name<'a>(
    kind: &str,
    typed: &str,
    names: impl Iterator<Item = &'a Name>,
) -> Result<&'a Name, Refusal> {
    let names: Vec<&Name> = names.collect::<BTreeSet<_>>().into_iter().collect();
    Ok(names[text::pick(kind, typed, &names)?])
}
