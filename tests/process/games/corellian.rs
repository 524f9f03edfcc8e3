//! What the commands print of a Corellian campaign.

use super::campaign;
use crate::common::{
    Device,
    party::{has, text},
};

/// Leaves ann to choose the Rebels' first sites.
const FLEETS: &str = "
    ann: fleet ann.txt --grand-admiral
    ben: fleet ben.txt
    cal: fleet cal.txt --grand-admiral
    dan: fleet dan.txt
    cal: site Nubia
";
/// Leads from the last site to the first Management Phase.
const BATTLES: &str = "
    ann: assault Polanis
    cal: defend
    dan: assault Sacorria
    result --at 1 --score ann=1
    result --at 2 --score dan=1
";

fn table() -> Device {
    campaign("corellian", "", "ann ben eve cal dan fay")
}

/// The devices of an organizer who plays the Empire, and of ann, in the first Management Phase.
/// ann has placed the Rebels' sites on hers.
fn managing([corfai, phemis]: [&str; 2]) -> [Device; 2] {
    let empire = table();
    let ann = empire.enrol("ann", "ann");
    empire.enrol("ben", "ben");
    for (device, next, script) in [
        (&empire, &ann, FLEETS),
        (&ann, &empire, &format!("site Corfai --{corfai}\nsite Phemis --{phemis}")),
        (&empire, &ann, "cal: site Duro"),
        (&ann, &empire, "site Selonia --base\nsite Truuzdann --outpost"),
        (&empire, &ann, BATTLES),
    ] {
        device.play(script);
        device.send(next);
    }
    [empire, ann]
}

const USUAL: [&str; 2] = ["base", "outpost"];

/// Ids, keys, times and ciphertext keep only their length.
fn masked(text: &str) -> String {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "+/:-".contains(c);
    let mask = |piece: &str| {
        let word = piece.trim_end_matches(|c| !is_part(c));
        let is_hex = word.len() >= 8 && word.chars().all(|c| c.is_ascii_hexdigit());
        let is_time =
            word.starts_with(|c: char| c.is_ascii_digit()) && word.matches(['-', ':']).count() > 0;
        if is_hex || is_time || word.len() > 60 {
            "#".repeat(word.len()) + &piece[word.len()..]
        } else {
            piece.into()
        }
    };
    text.split_inclusive(|c| !is_part(c)).map(mask).collect()
}

#[test]
fn the_empire_cannot_tell_which_site_is_the_base() {
    let seen = |kinds: [&str; 2]| {
        let [empire, ann] = managing(kinds);
        ann.play(&format!("refit --build {}", kinds[0]));
        ann.send(&empire);
        let views = [
            "state",
            "state --json",
            "state --private",
            "log",
            "log --json",
            "log --script",
            "replay",
            "next",
            "audit",
            "audit --json",
        ];
        // Events are signed with their time, whose length does not vary, and `log --json` has their bytes.
        views.map(|view| masked(&empire.ok(view)))
    };
    for (one, other) in seen(USUAL).into_iter().zip(seen(["outpost", "base"])) {
        // `next` lists players in the order of their random ids.
        let lines = |text: &str| {
            let mut lines: Vec<String> = text.lines().map(String::from).collect();
            lines.sort();
            lines
        };
        assert_eq!(lines(&one), lines(&other));
    }
}

#[test]
fn a_fleet_prints_as_a_list_that_reads_back() {
    let [table, _] = managing(USUAL);
    table.write("printed.txt", table.ok("state --fleet cal"));
    has(&table.ok("fleet printed.txt"), "170");
    let before = table.game()["fleets"]["cal"].take();
    table.play("cal: refit --more printed.txt");
    assert_eq!(table.game()["fleets"]["cal"].take(), before);
}

#[test]
fn a_campaign_replays_from_its_log() {
    let first = table();
    first.ok("record --file won-on-points.txt");
    assert!(first.is_settled());
    let second = table();
    second.play(&first.ok("log --script"));
    assert_eq!(second.game(), first.game());
}

#[test]
fn the_demo_ends_with_nothing_open() {
    let viewer = Device::new("viewer");
    viewer.ok("demo demo --rules corellian");
    let summary = viewer.json("-C demo/ledger audit")["summary"].take();
    assert_eq!(summary["open_findings"], 0);
    has(&text(&summary["outcome"]), "won by the Rebels, in the All-Out Offensive");
}
