//! `standings` and `pairings`.

use serde_json::{Value, json};

use super::tournament::{FOUR, ROUND_1, event, items, totals};
use crate::common::party::has;

const ROUND_2: &str = "pair --table ann cat --table ben dan\nresult 1 0 400\nresult 2 10 0\n";

fn rows(csv: &str) -> Vec<String> {
    csv.strip_prefix('\u{feff}').unwrap().lines().map(|line| line.replace('"', "")).collect()
}

#[test]
fn a_players_working_shows_each_game_and_opponent() {
    let laptop = event(FOUR, &format!("{ROUND_1}{ROUND_2}"));
    let working = laptop.ok("standings --player ann");
    let working = working.split_whitespace().collect::<Vec<_>>().join(" ");
    has(&working, "ann is ranked 2 of 4");
    has(&working, "1 ben won 350 to 50 10 300 7/2 = 3.50");
    has(&working, "2 cat lost 0 to 400 1 0 17/2 = 8.50");
    has(&working, "in all 11 300 mean 6.00");
    has(&working, "cat is ahead of ann on points, 17 to 11");
    has(&working, "ann is ahead of dan on points, 11 to 9");
    laptop.fails(1, "standings --player zed");
}

#[test]
fn standings_go_back_to_any_round() {
    let laptop = event(FOUR, &format!("{ROUND_1}{ROUND_2}"));
    laptop.ok("roster add eve");
    let then = laptop.json("standings --round 1");
    let then: Vec<_> = items(&then["standings"]).iter().map(totals).collect();
    assert_eq!(then, [[10, 300], [7, 100], [4, 0], [1, 0]]);
    for command in ["standings --round 0", "standings --round 3", "pairings --round 3"] {
        has(&laptop.fails(1, command), "not paired");
    }
}

#[test]
fn both_sheets_export_as_csv() {
    let laptop = event("ann ben cat", "pair --table ann ben --bye cat\nresult 1 350 50\ndrop ben");
    assert_eq!(
        rows(&laptop.ok("standings --csv")),
        [
            "rank,name,points,mov,sos,status,wins,losses,faction,commander,club,placing",
            "1,ann,10,300,1.00,,1,0,,,,1st",
            "2,cat,8,140,0.00,,1,0,,,,2nd",
            "3,ben,1,0,10.00,dropped,0,1,,,,3rd"
        ]
    );
    assert_eq!(
        rows(&laptop.ok("pairings --csv"))[1..],
        ["1,1,ann,350,ben,50,ann,,swiss", "1,2,cat,,BYE,,cat,,swiss"]
    );
}

#[test]
fn a_name_never_becomes_a_formula() {
    let laptop = event("=1+1 @x +y -2+3", "pair\nresult 1 10 0\nadjust @x --points -20");
    for command in ["standings --csv", "pairings --csv"] {
        let rows = rows(&laptop.ok(command));
        let cells: Vec<&str> = rows.iter().flat_map(|row| row.split(',')).collect();
        for name in ["=1+1", "@x", "+y", "-2+3"] {
            assert!(cells.contains(&&*format!("'{name}")) && !cells.contains(&name), "{rows:?}");
        }
    }
    has(&laptop.ok("standings --csv"), "\"'@x\",-");
}

#[test]
fn cryodex_gets_every_game() {
    let laptop = event("ann ben cat", "pair --table ann ben --bye cat\nresult 1 350 50");
    let export: Value = serde_json::from_str(&laptop.ok("standings --cryodex")).unwrap();
    let round = &export["rounds"][0];
    assert_eq!(json!([round["round-type"], round["round-number"]]), json!(["swiss", 1]));
    let keys = ["player1", "player1points", "player2", "player2points", "result"];
    assert_eq!(
        json!(keys.map(|key| &round["matches"][0][key])),
        json!(["ann", 350, "ben", 50, "win"])
    );
    assert_eq!(round["matches"][1]["result"], "bye");
}

#[test]
fn there_is_a_slip_for_each_game_and_none_for_a_bye() {
    let slips = event("ann ben cat", "pair --table ann ben --bye cat").ok("pairings --slips");
    has(&slips, "Open: round 1, table 1");
    assert!(slips.matches("signed").count() == 2 && !slips.contains("cat"), "{slips}");
}

#[test]
fn a_draw_can_be_repeated_after_a_correction_and_a_late_arrival() {
    let laptop = event("ann ben cat dan eve", &format!("{ROUND_1}pair"));
    laptop.ok("roster add fay");
    laptop.play("seat fay");
    laptop.ok("rule amend round:1/table:1 --reason swapped --with 'result 1 50 350'");
    laptop.ok("pairings --redraw");
    // It left eve out.
    has(&laptop.fails(1, "pairings --round 1 --redraw"), "not what a seal gives");
}

#[test]
fn a_judge_can_repeat_every_draw_of_a_whole_day() {
    let names: Vec<_> = (1..=21).map(|number| format!("p{number:02}")).collect();
    let laptop = event(&names.join(" "), "pair");
    let judge = laptop.enrol("judge", "judy --judge");
    let results = |tables| -> String {
        (1..=tables).map(|table| format!("result {table} {} 20\n", 35 * table)).collect()
    };
    laptop.ok("roster add late");
    laptop.play(&format!("seat late\n{0}pair\n{0}drop p07\npair", results(11)));
    laptop.ok("rule amend round:1/table:1 --reason swapped --with 'result 1 20 35'");
    laptop.play(&format!("{0}pair\n{0}finish", results(10)));
    laptop.send(&judge);
    for round in 1..=4 {
        judge.ok(&format!("pairings --round {round} --redraw"));
    }
}

#[test]
fn an_imported_round_has_no_seal_to_draw_from() {
    let laptop = event(FOUR, "pair --imported --table ann ben");
    has(&laptop.fails(1, "pairings --redraw"), "not what a seal gives");
}

#[test]
fn another_ruleset_has_no_sheets() {
    let laptop = event(FOUR, "").other("game");
    laptop.ok("init game --rules armada");
    for command in ["standings", "pairings"] {
        has(&laptop.fails(1, command), "no tournament");
    }
}
