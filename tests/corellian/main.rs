//! The Corellian Conflict through the real binary. Expected values come from the rules.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/party.rs"]
mod party;

mod battles;
mod campaigns;
mod devices;
mod management;
mod questions;
mod refit;
mod secrets;
mod setup;
mod strategy;

use std::fs;

use common::{Device, fixture};
use serde_json::{Value, json};

const PLAYERS: [&str; 6] = ["ann", "ben", "eve", "cal", "dan", "fay"];
/// Worth 169, 123, 170 and 160.
const FLEETS: &str = "
    ann: fleet ann.txt --grand-admiral
    ben: fleet ben.txt
    cal: fleet cal.txt --grand-admiral
    dan: fleet dan.txt
";
/// The Rebels earn 44 + 7 + 37 + 13 = 101, and hold 1 Repair Yards. The Empire earns
/// 45 + 41 + 42 = 128, and holds 2.
const SITES: &str = "
    cal: site Nubia
    ann: site Corfai --base
    ann: site Phemis --outpost
    cal: site Duro
    ann: site Selonia --base
    ann: site Truuzdann --outpost
";
const THIRD_FLEETS: &str = "eve: fleet eve.txt\nfay: fleet fay.txt";
/// They bring the Rebels to 145, and the Empire to 164.
const THIRD_SITES: &str =
    "cal: site Xyquine II\nann: site Vagran --base\nann: site Talfaglio --outpost";
/// Battle 1 is ann against cal, and battle 2 is dan against ben.
const ASSAULTS: &str = "ann: assault Polanis\ncal: defend\ndan: assault Sacorria";
/// The attackers win, with no losses.
const RESULTS: &str = "result --at 1 --score ann=1\nresult --at 2 --score dan=1";
const DONE: &str = "ann: done\nben: done\ncal: done\ndan: done";

fn read(name: &str) -> String {
    fs::read_to_string(fixture(&format!("corellian/{name}"))).unwrap()
}

/// An example list on one line, as `--list` takes it, with the first `old` replaced by `new`.
fn list(player: &str, old: &str, new: &str) -> String {
    let text = read(&format!("{player}.txt"));
    assert!(text.contains(old), "{player} has no {old}");
    let text = text.replacen(old, new, 1);
    format!(
        "--list \"{}\"",
        text.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" | ")
    )
}

/// The same, with `cards` after the line that ends in `after`.
fn with(player: &str, after: &str, cards: &str) -> String {
    list(player, after, &format!("{after} | {cards}"))
}

/// A campaign with nobody on its roster, and the lists at hand. `settings` are `KEY=VALUE` words.
fn start(settings: &str) -> Device {
    let device = Device::new("org");
    let flags: String = settings.split_whitespace().map(|it| format!(" --set '{it}'")).collect();
    device.ok(&format!("init org --rules corellian{flags}"));
    for list in PLAYERS.map(|player| format!("{player}.txt")) {
        device.write(&list, read(&list));
    }
    device
}

/// One laptop for everyone, after the `parts` of a [story](Device::story).
#[track_caller]
fn table(settings: &str, parts: &[&str]) -> Device {
    let table = start(settings);
    assert_eq!(table.feed("roster add --file -", PLAYERS.join("\n")).status, 0);
    table.story(&parts.join("\n"));
    table
}

/// Four fleets at the start of turn 1, and then `parts`.
#[track_caller]
fn four(settings: &str, parts: &[&str]) -> Device {
    table(settings, &[&[FLEETS, SITES], parts].concat())
}

/// The organizer's device and one for each of `names`, after the organizer has recorded `script`.
fn devices<const N: usize>(names: [&str; N], script: &str) -> (Device, [Device; N]) {
    let organizer = start("");
    let all = names.map(|name| organizer.other(name));
    let line = |player: &str| match all.iter().find(|device| device.name == player) {
        Some(device) => format!("{player},{}\n", device.key()),
        None => format!("{player}\n"),
    };
    assert_eq!(organizer.feed("roster add --file -", PLAYERS.map(line).concat()).status, 0);
    organizer.play(script);
    organizer.tell(&all);
    (organizer, all)
}

impl Device {
    /// A script in which `LINE => CODE` must be refused, and every other line accepted.
    #[track_caller]
    fn story(&self, story: &str) {
        let lines: Vec<_> = story.lines().filter(|line| !line.trim().is_empty()).collect();
        for run in lines.chunk_by(|a, b| !a.contains(" => ") && !b.contains(" => ")) {
            match run[0].split_once(" => ") {
                Some((line, code)) if code.contains('/') => _ = self.refuses(line, code),
                Some((line, code)) => _ = self.refuses(line, &format!("corellian/{code}")),
                None => self.play(&run.join("\n")),
            }
        }
    }

    fn tell(&self, others: &[Self]) {
        for other in others {
            self.send(other);
        }
    }

    /// The Rebels' campaign points, and the Empire's.
    fn points(&self) -> [Value; 2] {
        let game = self.game();
        ["rebels", "empire"].map(|team| game["campaign_points"][team].clone())
    }

    fn fleet(&self, name: &str) -> Value {
        self.game()["fleets"][name].take()
    }

    /// Of ann, ben, cal and dan, as far as this device knows the secrets.
    fn each(&self, key: &str) -> [Value; 4] {
        let state = self.json("state --private");
        ["ann", "ben", "cal", "dan"].map(|name| state["game"]["fleets"][name][key].clone())
    }

    fn site(&self, location: &str) -> Value {
        self.game()["locations"][location]["site"].take()
    }
}
