//! What one game is worth.

use super::{event, numbered, totals};

/// Plays each slip at a table of its own, and expects the left player's points and margin, then
/// the right one's.
#[track_caller]
fn check(settings: &str, cases: &[(impl AsRef<str>, [i64; 4])]) {
    let names = numbered(2 * cases.len());
    let tables: String = names.chunks(2).map(|two| format!(" --table {}", two.join(" "))).collect();
    let slips = (1..).zip(cases).map(|(at, (slip, _))| format!("result {at} {}\n", slip.as_ref()));
    let script = format!("pair{tables}\n{}", slips.collect::<String>());
    let standings = event(settings, &names.join(" "), &script).standings();
    let of = |name: &str| totals(standings.iter().find(|own| own["name"] == name).unwrap());
    for (two, (slip, expected)) in names.chunks(2).zip(cases) {
        assert_eq!([of(&two[0]), of(&two[1])].concat(), expected, "{}", slip.as_ref());
    }
}

/// Each is a lead, the winner's points and the margin.
#[track_caller]
fn check_leads(settings: &str, leads: [[i64; 3]; 11]) {
    let case =
        |[lead, won, margin]: [i64; 3]| (format!("{} 30", lead + 30), [won, margin, 11 - won, 0]);
    check(settings, &leads.map(case));
}

#[test]
fn both_sides_of_every_standard_boundary() {
    check_leads(
        "",
        [
            [1, 6, 1],
            [59, 6, 59],
            [60, 7, 60],
            [139, 7, 139],
            [140, 8, 140],
            [219, 8, 219],
            [220, 9, 220],
            [299, 9, 299],
            [300, 10, 300],
            [400, 10, 400],
            [401, 10, 400],
        ],
    );
}

#[test]
fn both_sides_of_every_sector_fleet_boundary() {
    check_leads(
        "format=sector-fleet",
        [
            [1, 6, 1],
            [99, 6, 99],
            [100, 7, 100],
            [219, 7, 219],
            [220, 8, 220],
            [359, 8, 359],
            [360, 9, 360],
            [499, 9, 499],
            [500, 10, 500],
            [600, 10, 600],
            [601, 10, 600],
        ],
    );
}

#[test]
fn ties_wipeouts_and_concessions() {
    check(
        "",
        &[
            ("120 120 --winner right", [5, 0, 6, 0]),
            ("100 250 --wiped right", [8, 150, 3, 0]),
            ("100 450 --wiped right", [6, 0, 5, 0]),
            ("430 100 --wiped right", [10, 330, 1, 0]),
            ("450 400 --wiped left --wiped right --winner right", [5, 0, 6, 0]),
            ("--concede left", [0, 0, 8, 140]),
            ("300 10 --concede left", [0, 0, 8, 140]),
            ("141 0 --concede right", [8, 141, 0, 0]),
            ("65535 0", [10, 400, 1, 0]),
        ],
    );
}

#[test]
fn a_concession_and_a_bye_go_with_the_table() {
    check("format=sector-fleet", &[("--concede right", [8, 220, 0, 0])]);
    let laptop = event("format=sector-fleet", "ann ben cat", "pair --table ann ben --bye cat");
    assert_eq!(laptop.totals("cat"), [8, 220]);
}

#[test]
fn the_table_is_a_setting() {
    check(
        "bands=[10,20,30,40] margin_cap=45 concede_points=1 bye_margin=20",
        &[("99 0", [10, 45, 1, 0]), ("--concede right", [8, 20, 1, 0])],
    );
}

#[test]
fn an_unclear_slip_is_refused() {
    let laptop = event("", "ann ben cat", "pair --table ann ben --bye cat");
    for (slip, code) in [
        ("1 120 120", "tournament/who-won"),
        ("1 400 380 --wiped ann --wiped ben", "tournament/who-won"),
        ("1 --concede ann --winner ann", "tournament/wrong-winner"),
        ("ann=10 cat=5", "tournament/wrong-table"),
        ("0 10 5", "tournament/no-such-table"),
        ("2 10 5", "tournament/no-such-table"),
        ("1 65536 5", "action/syntax"),
        ("1", "action/syntax"),
    ] {
        laptop.refuses(&format!("result {slip}"), code);
    }
    laptop.play("result ben=214 ann=114");
    assert_eq!(laptop.totals("ben"), [7, 100]);
    laptop.refuses("result 1 300 0", "tournament/has-result");
}
