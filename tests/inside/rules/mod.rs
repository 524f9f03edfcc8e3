//! Each game's rules, played in memory. Expected values come from the rulebooks.

mod armada;
mod conquest;
mod corellian;
mod custom;
mod replica;
mod tournament;
mod wording;

use std::{fs, path::Path};

use replica::Replica;
use serde_json::Value;

/// The text of a file in `fixtures/`.
fn fixture(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)).unwrap()
}

#[track_caller]
fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).into()
}

#[track_caller]
fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("{list} is no list"))
}

#[track_caller]
fn has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
}
