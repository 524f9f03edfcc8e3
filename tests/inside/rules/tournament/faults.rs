//! Faults that users reported in other tournament programs.

use super::{FOUR, ROUND_1, accepted, event, has, refused};
use crate::app::RulingKind;

#[test]
fn a_concession_keeps_a_larger_lead() {
    let laptop = event("", "ann ben", "pair --table ann ben\nresult 1 280 30 --concede ben");
    assert_eq!([laptop.totals("ann"), laptop.totals("ben")], [[9, 250], [0, 0]]);
}

#[test]
fn a_bye_is_no_opponent() {
    let script = "pair --table ann ben --bye cat\nresult 1 350 50
        pair --table ann cat --bye ben\nresult 1 200 100";
    // cat met only ann, who has 10 + 7 points from two rounds.
    assert_eq!(event("", "ann ben cat", script).standing("cat")["sos"], 8.5);
    assert_eq!(event("bye_strength=3", "ann ben cat", script).standing("cat")["sos"], 5.75);
}

#[test]
fn a_scoreless_elimination_game_has_a_winner() {
    let laptop = event("", FOUR, &format!("{ROUND_1}cut 4\nresult cat=10 dan=0"));
    has(&laptop.refuses("result 1 0 0", "tournament/who-won"), "--winner ben");
    has(&laptop.refuses("pair", "tournament/results-missing"), "table 1 (ann against ben)");
    laptop.play("result 1 0 0 --winner ben\npair");
    assert_eq!(laptop.meetings(), "ben-cat");
}

#[test]
fn the_lower_score_can_win() {
    let laptop = event("", "ann ben", "pair --table ann ben\nresult 1 180 260 --winner ann");
    assert_eq!([laptop.totals("ann"), laptop.totals("ben")], [[6, 0], [5, 0]]);
}

#[test]
fn the_squadron_limit_follows_the_points() {
    let fleet = |cost| {
        let squadrons = format!("Squadrons: | • TIE Fighter Squadron ({cost})");
        format!("ann: fleet --list 'Victory I (73) | • Admiral Motti (24) | {squadrons}'")
    };
    let laptop = event("points=600 require_objectives=false", "ann", "");
    has(&laptop.refuses(&fleet(201), "armada/illegal-fleet"), "200");
    laptop.play(&fleet(200));
}

#[test]
fn voiding_a_game_lists_what_falls_with_it() {
    let laptop = event("", FOUR, ROUND_1);
    let fallen = ["pair --table ann cat --table ben dan", "result 1 77 66"];
    let ids = fallen.map(|action| laptop.record(action).id.to_string());
    let refusal = refused(laptop.rule(RulingKind::Void, "round:1/table:1", false));
    ids.iter().for_each(|id| has(&refusal, &id[..6]));
    assert_eq!(laptop.totals("ann"), [16, 311]);
    accepted(laptop.rule(RulingKind::Void, "round:1/table:1", true));
    assert_eq!(laptop.totals("ann"), [0, 0]);
}
