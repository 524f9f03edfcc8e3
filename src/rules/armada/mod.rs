//! Star Wars: Armada. Dice, movement and card effects stay on the table.
//!
//! `fleet` and `game` know nothing of the rulesets that are built on them.

pub(super) mod corellian;
mod entry;
pub(crate) mod fleet;
mod game;
#[cfg(test)]
mod golden;
pub(super) mod single;
pub(crate) mod tournament;

use std::collections::BTreeSet;

use serde::Serialize;

use crate::{
    error::{Code, Hint, Refusal},
    event::EventId,
    rules::GameFinding,
    text::{self, Name},
};

const ONE_ADMIRAL_HINT: &str =
    "one player records `grand-admiral`; `grand-admiral --step-down` takes that back";

/// Armada's rules work on a copy of the state, so an action comes to what it tells and that copy.
#[derive(Serialize)]
pub(crate) enum Effect<S> {
    Told(String),
    Became(Box<S>),
}

impl<S> Effect<S> {
    fn all(news: Vec<String>, state: S) -> Vec<Self> {
        news.into_iter().map(Self::Told).chain([Self::Became(Box::new(state))]).collect()
    }

    fn told(&self) -> Option<String> {
        match self {
            Self::Told(news) => Some(news.clone()),
            Self::Became(_) => None,
        }
    }
}

fn refuse<T>(
    code: impl Into<Code>,
    message: impl Into<String>,
    hint: impl Into<Hint>,
) -> Result<T, Refusal> {
    Err(Refusal::new(code, message, hint))
}

fn players_only<T>() -> Result<T, Refusal> {
    let hint =
        "say whose it is: `--as NAME` after `record`, or `NAME:` at the start of a script's line";
    refuse(Code::PlayersOnly, "that is a player's action, and no player is named", hint)
}

fn officials_only<T>(what: &str) -> Result<T, Refusal> {
    let hint =
        "record it on the organizer's or a judge's device, without a player's name before it";
    refuse(
        "armada/officials-only",
        format!("only an official may {what}, and not as a player"),
        hint,
    )
}

/// For a value that the device works out, typed wrongly.
fn not_as_logged<T>() -> Result<T, Refusal> {
    let hint = "leave the flag out: the device works it out";
    refuse(Code::Syntax, "that is not what the log shows", hint)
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

/// A remark that stays open until a person has decided.
fn finding(kind: &'static str, events: Vec<EventId>, message: String) -> GameFinding {
    GameFinding { kind, open: true, events, message }
}
