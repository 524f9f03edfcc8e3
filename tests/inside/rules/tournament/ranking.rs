//! The order of the players, and the cut.

use super::{FOUR, ROUND_1, event, has, numbered};

#[test]
fn points_come_before_margin_and_margin_before_strength() {
    // ann 12 points and 2; cat 11 and 300; ben 11 and 59; dan 10 and 0.
    let laptop = event(
        "",
        "ann ben cat dan eve",
        "pair --table ann ben --table cat eve\nresult 1 1 0\nresult 2 300 0
        pair --table ann dan --table eve cat\nresult 1 1 0\nresult 2 400 0
        pair --table ben dan\nresult 1 59 0\nadjust eve --points -11",
    );
    assert_eq!(laptop.order(), ["ann", "cat", "ben", "dan", "eve"]);
    has(&laptop.lead("ann"), "on points, 12 to 11");
    has(&laptop.lead("cat"), "on margin, 300 to 59");
}

#[test]
fn strength_is_the_mean_of_the_opponents_averages() {
    let laptop = event(
        "",
        FOUR,
        "pair --table ann ben --table cat dan\nresult 1 100 0\nresult 2 100 0
        pair --table ben dan\nresult 1 0 300",
    );
    // ben has 4 + 1 from two rounds and dan 4 + 10; ann and cat each have 7 from one.
    for (name, strength) in [("ann", 2.5), ("cat", 7.0), ("ben", 7.0), ("dan", 4.75)] {
        assert_eq!(laptop.standing(name)["sos"], strength, "{name}");
    }
    assert_eq!(laptop.order(), ["dan", "cat", "ann", "ben"]);
    has(&laptop.lead("cat"), "on strength of schedule");
}

#[test]
fn every_device_draws_the_same_last_tie_break() {
    let laptop = event("", &numbered(8).join(" "), "");
    let reader = laptop.other("reader");
    laptop.send(&reader);
    assert_eq!(reader.order(), laptop.order());
    has(&reader.lead(&reader.order()[0]), "by lot");
}

#[test]
fn the_cut_is_seeded_and_decides_the_top_places() {
    let names = numbered(9);
    let seeding = (1..).zip(&names).map(|(at, name)| format!("adjust {name} --points -{at}\n"));
    let laptop = event("", &names.join(" "), &seeding.collect::<String>());
    for size in [0, 1, 16] {
        laptop.refuses(&format!("cut {size}"), "tournament/cut-size");
    }
    laptop.play("cut 8");
    assert_eq!(laptop.meetings(), "p01-p08 p02-p07 p03-p06 p04-p05");
    laptop.play(
        "result p08=9 p01=0\nresult p02=9 p07=0\nresult p03=9 p06=0\nresult p04=9 p05=0\npair",
    );
    assert_eq!(laptop.meetings(), "p02-p03 p04-p08");
    laptop.play("result p08=9 p04=0\nresult p02=9 p03=0\npair\nresult p08=9 p02=0");
    assert_eq!(laptop.order(), ["p08", "p02", "p03", "p04", "p01", "p05", "p06", "p07", "p09"]);
    assert_eq!(laptop.game()["winner"], "p08");
    assert_eq!(laptop.totals("p08"), [-8, 0]);
    laptop.refuses("pair", "tournament/over");
}

#[test]
fn the_cut_passes_over_a_dropped_player() {
    assert_eq!(event("", FOUR, &format!("{ROUND_1}drop cat\ncut 2")).meetings(), "ann-dan");
}

#[test]
fn a_round_by_hand_after_the_cut_gives_no_points() {
    let semis = "cut 4\nresult ann=9 ben=0\nresult cat=9 dan=0";
    let final_by_hand = "pair --table ann cat\nresult 1 0 300";
    let laptop = event("", FOUR, &format!("{ROUND_1}{semis}\n{final_by_hand}"));
    assert_eq!(laptop.game()["winner"], "cat");
    assert_eq!(laptop.totals("cat"), [7, 100]);
}
