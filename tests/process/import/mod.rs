//! `warlog import`. Expected points come from the standard table of margins.

mod faults;
mod forms;
mod misreads;
mod round_trip;
mod rounds;
mod season;
mod sign_ups;

use crate::common::{Device, fixture, party::has};
use serde_json::Value;

const BY_GAME: &str = "Round,Player 1,Score 1,Player 2,Score 2\n";
const BY_PLAYER: &str = "round,player,points,tournament_points,opponent\n";
/// The event in the fixtures: each player's points and margin, in rank order.
const STANDINGS: [&str; 5] =
    ["Eli 22 305", "Padmé 20 440", "Cy 19 240", "Ben 18 199", "Ana 11 100"];

fn organizer() -> Device {
    let device = Device::new("open");
    device.ok("init open --rules tournament");
    device
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(fixture(&format!("results/{name}"))).unwrap()
}

#[track_caller]
fn imported(content: impl AsRef<[u8]>) -> Device {
    let device = organizer();
    device.write("in", content);
    device.ok("import in");
    device
}

/// The import must be refused, and record nothing. Gives stderr.
#[track_caller]
fn refused(device: &Device, content: impl AsRef<[u8]>, flags: &str) -> String {
    let before = device.digest();
    device.write("in", content);
    let error = device.fails(1, &format!("import in {flags}"));
    assert_eq!(device.digest(), before);
    error
}

fn standings(device: &Device) -> Vec<String> {
    let line =
        |row: &Value| format!("{} {} {}", row["name"].as_str().unwrap(), row["points"], row["mov"]);
    device.game()["standings"].as_array().unwrap().iter().map(line).collect()
}

/// Each open finding, as "kind: message".
fn findings(device: &Device) -> Vec<String> {
    let audit: Value = serde_json::from_str(&device.run("audit --json").out).unwrap();
    let open = audit["findings"].as_array().unwrap().iter().filter(|one| one["open"] == true);
    let line = |one: &Value| ["kind", "message"].map(|key| one[key].as_str().unwrap()).join(": ");
    open.map(line).collect()
}
