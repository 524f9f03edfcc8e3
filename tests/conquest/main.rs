//! Galactic Conquest through the real binary. Expected values come from the rules.

#[path = "../common/mod.rs"]
mod common;

mod adjust;
mod config;
mod duel;
mod games;
mod next;
mod optional;
mod setup;
mod shop;
mod spelling;
mod turn;

use std::fs;

use common::{Device, fixture};
use serde_json::Value;

const ENLIST: &str = "
    alice: enlist rebels --deck Luke --deck Han --deck Yoda
    bob: enlist empire --deck Vader --deck Boba --deck Maul
";

/// Leaves Han Solo and Boba Fett in a duel for Bespin, which is uncontrolled.
const DUEL: &str = "
    alice: move Bespin
    alice: assault --map Carbon --deck Han
    bob: defend --deck Boba
";

const ALICE_WINS: &str = "result --winner alice --surrender --turns 3\n";
const BOB_WINS: &str = "result --winner bob --surrender --turns 3\n";

fn read(name: &str) -> String {
    fs::read_to_string(fixture(&format!("conquest/{name}"))).unwrap()
}

/// One laptop with alice and bob on the roster. `settings` are `KEY=VALUE` words.
fn table(config: Option<&[u8]>, settings: &str) -> Device {
    let table = Device::new("game");
    let mut init = String::from("init game --rules conquest");
    if let Some(config) = config {
        table.write("config.toml", config);
        init += " --config config.toml";
    }
    for setting in settings.split_whitespace() {
        init = init + " --set " + setting;
    }
    table.ok(&init);
    table.ok("roster add alice");
    table.ok("roster add bob");
    table
}

/// Hoth - Bespin - Kamino - Coruscant, with Geonosis joined to Bespin and Kamino.
fn triangle(settings: &str) -> Device {
    table(Some(read("triangle.toml").as_bytes()), settings)
}

/// alice leads the rebels from Hoth and moves first; then `script` is played.
#[track_caller]
fn started(settings: &str, script: &str) -> Device {
    let table = triangle(settings);
    table.play(&format!("{ENLIST}first alice\n{script}"));
    table
}

/// A key of alice and of bob.
fn both(game: &Value, key: &str) -> Value {
    ["alice", "bob"].iter().map(|name| game["players"][name][key].clone()).collect()
}
