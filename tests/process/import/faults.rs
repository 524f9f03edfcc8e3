//! What a file's points show, and what the audit finds.

use super::*;

fn game([a, b]: [u16; 2], [p, q]: [u8; 2]) -> Device {
    imported(format!("{BY_PLAYER}1,A,{a},{p},B\n1,B,{b},{q},A\n"))
}

#[track_caller]
fn assert_finds(device: &Device, start: &str) {
    let found = findings(device);
    assert!(found.len() == 1 && found[0].starts_with(start), "{found:?}");
    assert_eq!(device.json("import in")["events"], 0);
}

#[test]
fn points_show_how_a_game_ended() {
    for (scores, points, expected) in [
        ([0, 0], [5, 6], ["B 6 0", "A 5 0"]),
        ([80, 80], [6, 5], ["A 6 0", "B 5 0"]),
        ([400, 430], [6, 5], ["A 6 0", "B 5 0"]),
        ([500, 400], [5, 6], ["B 6 0", "A 5 0"]),
        ([500, 400], [6, 5], ["A 6 0", "B 5 0"]),
        ([20, 90], [8, 0], ["A 8 140", "B 0 0"]),
        ([0, 250], [0, 9], ["B 9 250", "A 0 0"]),
    ] {
        let device = game(scores, points);
        assert_eq!(standings(&device), expected);
        assert_eq!(findings(&device), [""; 0], "{scores:?}");
    }
}

#[test]
fn changed_points_are_one_finding_and_do_not_count() {
    for points in [[8, 2], [9, 3], [8, 3], [2, 9], [6, 5], [0, 2], [5, 5]] {
        let device = game([400, 160], points);
        assert_finds(&device, "misscored: round 1, table 1");
        assert_eq!(standings(&device), ["A 9 240", "B 2 0"]);
    }
    // 51 points cannot be a whole fleet, so this is no win from behind.
    assert_finds(&game([70, 51], [5, 6]), "misscored");
    assert_finds(&imported(sample("misscored.csv")), "misscored: round 1, table 2");
}

#[test]
fn a_concession_keeps_a_larger_lead() {
    let device = game([250, 0], [8, 0]);
    assert_finds(&device, "misscored");
    assert_eq!(standings(&device), ["A 9 250", "B 0 0"]);
}

#[test]
fn points_are_checked_against_results_that_the_ledger_has() {
    let device = imported(sample("by-game.csv"));
    device.write("in", sample("misscored.csv"));
    assert_eq!(device.json("import in")["open_findings"], 1);
    assert_finds(&device, "misscored: round 1, table 2");
}

#[test]
fn faults_in_the_rows_are_findings() {
    for (rows, start) in [
        ("1,A,140,7,", "misscored"),
        ("1,A,140,8,\n2,A,140,8,BYE", "double-bye"),
        ("1,A,9,6,B\n1,B,0,5,A\n2,B,9,6,A\n2,A,0,5,B", "rematch"),
        ("1,A,9,6,B\n1,B,0,5,A\n1,A,9,6,C\n1,C,0,5,A", "twice-in-round"),
        ("1,A,9,6,B", "mismatch"),
        ("1,A,9,6,B\n1,B,0,5,A\n1,A,9,6,B", "mismatch"),
        ("1,A,9,6,C\n1,B,0,5,A\n1,C,9,6,D\n1,D,0,5,C", "mismatch: round 1, table 1"),
    ] {
        assert_finds(&imported(format!("{BY_PLAYER}{rows}\n")), start);
    }
    let differing = "player,score,opponent,opp score\nA,90,B,10\nB,20,A,90\n";
    assert_finds(&imported(differing), "mismatch");
}

#[test]
fn a_tie_needs_a_winner() {
    let (device, file) = (organizer(), format!("{BY_GAME}1,A,50,B,50\n"));
    has(&refused(&device, &file, ""), "--winner \"1:B\"");
    has(&refused(&device, &file, "--winner 2:A"), "no finished game");
    has(&refused(&device, &file, "--winner 1:A --winner 1:B"), "both");
    device.ok("import in --winner 1:a");
    assert_eq!(standings(&device), ["A 6 0", "B 5 0"]);
    assert_eq!(device.json("import in")["events"], 0);
}

#[test]
fn a_named_winner_may_be_behind() {
    let device = imported("Player 1,Score 1,Player 2,Score 2,Winner\nA,420,B,400,b\n");
    assert_eq!(standings(&device), ["B 6 0", "A 5 0"]);
}
