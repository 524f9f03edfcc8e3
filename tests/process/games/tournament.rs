//! A tournament's files, and faults that users reported in other programs' output.

use std::fs;

use serde_json::Value;

use super::campaign;
use crate::common::{
    Device, fixture,
    party::{has, text},
};

pub(super) const FOUR: &str = "ann ben cat dan";
/// Leaves [`FOUR`] ranked ann (10 points), cat (7), dan (4), ben (1).
pub(super) const ROUND_1: &str =
    "pair --table ann ben --table cat dan\nresult 1 350 50\nresult 2 200 100\n";

/// The organizer's laptop after `script`.
#[track_caller]
pub(super) fn event(names: &str, script: &str) -> Device {
    let laptop = campaign("tournament", "--title Open", names);
    if !script.is_empty() {
        laptop.play(script);
    }
    laptop
}

pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("{list} is no list"))
}

/// A player's points and margin.
pub(super) fn totals(standing: &Value) -> [i64; 2] {
    ["points", "mov"].map(|key| standing[key].as_i64().unwrap())
}

fn names(standings: &Value) -> Vec<String> {
    items(standings).iter().map(|standing| text(&standing["name"])).collect()
}

#[test]
fn after_a_rematch_every_output_has_one_order() {
    let laptop = event(FOUR, &ROUND_1.repeat(2));
    let expected = ["ann", "cat", "dan", "ben"];
    assert_eq!(names(&laptop.game()["standings"]), expected);
    assert_eq!(names(&laptop.json("standings")["standings"]), expected);
    let cryodex: Value = serde_json::from_str(&laptop.ok("standings --cryodex")).unwrap();
    assert_eq!(names(&cryodex["players"]), expected);
    for command in ["standings", "standings --csv"] {
        let printed = laptop.ok(command);
        let words = printed.split(|c: char| !c.is_alphabetic());
        assert_eq!(words.filter(|word| expected.contains(word)).collect::<Vec<_>>(), expected);
    }
    assert_eq!(laptop.findings("rematch").len(), 2);
}

#[test]
fn next_says_how_to_add_a_late_player() {
    let laptop = event("ann ben cat dan eve", ROUND_1);
    has(&laptop.ok("next"), "roster add NAME");
    laptop.ok("roster add fay");
    laptop.play("pair");
    has(&laptop.game()["pairings"].to_string(), "fay");
}

#[test]
fn a_backup_does_not_overwrite_another_campaigns() {
    let laptop = event(FOUR, "");
    let other = laptop.other("other");
    other.ok("init other --rules tournament --title League");
    laptop.ok("export backup.wlb");
    let before = laptop.read("backup.wlb");
    for command in ["export backup.wlb", "merge backup.wlb"] {
        let refusal = other.fails(1, command);
        for device in [&laptop, &other] {
            has(&refusal, &text(&device.log("")[0]["id"])[..10]);
        }
    }
    assert_eq!(laptop.read("backup.wlb"), before);
}

#[test]
fn an_older_copy_rolls_nothing_back() {
    let laptop = event(FOUR, "");
    let old = laptop.other("old");
    laptop.send(&old);
    laptop.play(ROUND_1);
    let digest = laptop.digest();
    old.send(&laptop);
    laptop.ok("sync old");
    assert_eq!(laptop.digest(), digest);
    assert_eq!(totals(&laptop.game()["standings"][0]), [10, 300]);
}

/// With the example lists in the folder `entries`.
fn with_files() -> Device {
    let laptop = event("cat", "");
    fs::create_dir(laptop.path("entries")).unwrap();
    for list in ["alice.txt", "bob.txt"] {
        fs::copy(fixture("armada").join(list), laptop.path("entries").join(list)).unwrap();
    }
    laptop.write("entries/players.csv", "Name;Fleet\nalice;alice.txt\nbob;bob.txt\ndan;\n");
    laptop
}

#[test]
fn a_table_of_players_brings_their_lists_once() {
    let laptop = with_files();
    let add = "roster add --file entries/players.csv";
    has(&laptop.ok(add), "3 additions to the roster, and entered 2 fleet lists");
    let events = laptop.log("").len();
    has(&laptop.ok(add), "says so already");
    assert_eq!(laptop.log("").len(), events);
}

#[test]
fn one_bad_list_keeps_the_whole_table_out() {
    let laptop = with_files();
    laptop.write("entries/bare.txt", "Victory I (73)\n");
    for list in ["missing.txt", "bare.txt", "--help"] {
        laptop.write("entries/players.csv", format!("name,list\nalice,alice.txt\nbob,{list}\n"));
        has(&laptop.fails(1, "roster add --file entries/players.csv"), "players.csv line 3");
    }
    assert_eq!(names(&laptop.game()["standings"]), ["cat"]);
}

#[test]
fn a_player_called_right_loses_by_conceding_in_either_seat() {
    for table in ["Right ann", "ann Right"] {
        let laptop = event("ann Right", &format!("pair --table {table}\nresult 1 --concede Right"));
        assert_eq!(names(&laptop.game()["standings"]), ["ann", "Right"]);
        let again = event("ann Right", &laptop.ok("log --script"));
        assert_eq!(names(&again.game()["standings"]), ["ann", "Right"]);
    }
}

#[test]
fn a_wipe_out_beside_a_concession_is_refused_and_a_huge_score_is_questioned() {
    let laptop = event("ann ben", "pair --table ann ben");
    laptop.refuses("result 1 100 50 --concede ben --wiped ben", "action/syntax");
    assert_eq!(laptop.run("record --dry-run result 1 800 114").err.lines().count(), 1);
    has(&laptop.run("record result 1 2140 114").err, "A score of 2140 is far more");
}

#[test]
fn the_audit_lists_penalties_with_their_reasons() {
    let script = "adjust ann --points=-2 --reason 'slow play'\ndisqualify ben --reason 'loaded dice'\ndrop cat";
    let laptop = event(FOUR, &format!("{ROUND_1}{script}"));
    assert_eq!(laptop.findings("adjustment").len(), 2);
    has(&laptop.ok("audit"), "slow play");
    has(&laptop.ok("audit"), "loaded dice");
}
