//! Fleet lists, and games scored from them.

use std::fs;

use crate::{
    common::{Device, fixture},
    event,
    party::has,
};

/// With the example lists in the folder `entries`.
fn with_files() -> Device {
    let laptop = event("", "cat", "");
    fs::create_dir(laptop.path("entries")).unwrap();
    for list in ["alice.txt", "bob.txt"] {
        fs::copy(fixture("armada").join(list), laptop.path("entries").join(list)).unwrap();
    }
    laptop.write("entries/players.csv", "Name;Fleet\nalice;alice.txt\nbob;bob.txt\ndan;\n");
    laptop
}

fn seated() -> Device {
    let laptop = with_files();
    laptop.ok("roster add --file entries/players.csv");
    laptop.play("pair --table alice bob --table cat dan");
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
    for list in ["missing.txt", "bare.txt", "-", "--help"] {
        laptop.write("entries/players.csv", format!("name,list\nalice,alice.txt\nbob,{list}\n"));
        has(&laptop.fails(1, "roster add --file entries/players.csv"), "players.csv line 3");
    }
    assert_eq!(laptop.order(), ["cat"]);
}

#[test]
fn a_game_is_scored_from_the_units_lost() {
    let laptop = seated();
    laptop.refuses("result 2 --lost CR90", "tournament/no-list");
    // 87 + 8 against 44 + 13.
    laptop.play("result 1 --lost Victory II, TIE Fighter 1, CR90 A, X-wing 3");
    assert_eq!([laptop.totals("alice"), laptop.totals("bob")], [[6, 38], [5, 0]]);
}

#[test]
fn a_game_is_recorded_play_by_play() {
    let laptop = seated();
    laptop.play(
        "alice: first alice\nalice: objective Fire Lanes\nskip --setup --table 1
        alice: activate CR90 A",
    );
    laptop.fails(1, "record --as alice activate MC80");
    laptop.play("alice: destroy Victory II\nresult 1");
    assert_eq!([laptop.totals("alice"), laptop.totals("bob")], [[7, 87], [4, 0]]);
}

#[test]
fn a_tie_in_units_lost_takes_its_winner_from_the_slip() {
    let laptop = seated();
    // 13 each.
    let slip = "result 1 --lost X-wing 3 --bonus alice=13";
    has(&laptop.refuses(slip, "tournament/who-won"), "--winner alice or --winner bob");
    laptop.play(&format!("{slip} --winner bob"));
    assert_eq!([laptop.totals("alice"), laptop.totals("bob")], [[5, 0], [6, 0]]);
}
