//! Who is paired, and with whom.

use super::{FOUR, ROUND_1, event, has};

const FIVE: &str = "ann ben cat dan eve";

#[test]
fn the_draw_pairs_by_points_and_avoids_rematches() {
    let laptop = event("", FOUR, &format!("{ROUND_1}pair"));
    assert_eq!(laptop.meetings(), "ann-cat ben-dan");
    laptop.play("result ann=100 cat=99\nresult ben=400 dan=0\npair");
    assert_eq!(laptop.meetings(), "ann-dan ben-cat");
    assert!(laptop.findings("rematch").is_empty());
    assert_eq!(laptop.findings("paired-by-hand").len(), 1);
}

#[test]
fn the_bye_goes_to_the_lowest_player_without_one() {
    let laptop = event(
        "",
        FIVE,
        "pair --table ann ben --table cat dan --bye eve\nresult 1 350 50\nresult 2 200 100",
    );
    assert_eq!(laptop.totals("eve"), [8, 140]);
    laptop.play("adjust eve --points -8\npair");
    assert_eq!(laptop.order()[4], "eve");
    assert_eq!(laptop.tables()[2], ["ben"]);
}

#[test]
fn the_bye_moves_up_to_avoid_a_rematch() {
    // cat is last, but ann and ben have met.
    let laptop = event("", "ann ben cat", "pair --table ann ben\nresult 1 350 50\npair");
    assert_eq!(laptop.meetings(), "ann-cat ben");
}

#[test]
fn an_earned_bye_is_kept_from_a_late_arrival() {
    let laptop = event("", "ann ben cat", "bye ann\npair");
    assert_eq!((laptop.meetings().as_str(), laptop.totals("ann")), ("ann ben-cat", [8, 140]));
    laptop.refuses("bye ben --round 1", "tournament/round-paired");
    laptop.add_players("dan");
    laptop.refuses("seat dan", "tournament/no-opponent");
    laptop.play("seat dan --bye");
    assert_eq!(laptop.totals("dan"), [8, 140]);
}

#[test]
fn a_late_arrival_takes_the_place_of_the_bye() {
    let laptop = event("", "ann ben cat", "pair --table ann ben --bye cat");
    laptop.add_players("dan");
    laptop.refuses("seat dan ann", "tournament/seated-twice");
    laptop.play("seat dan");
    assert_eq!((laptop.meetings().as_str(), laptop.totals("cat")), ("ann-ben cat-dan", [0, 0]));
}

#[test]
fn a_dropped_player_keeps_their_points_and_can_rejoin() {
    let laptop = event("", FOUR, &format!("{ROUND_1}ann: drop\ndrop ben\npair"));
    assert_eq!((laptop.meetings().as_str(), laptop.totals("ann")), ("cat-dan", [10, 300]));
    laptop.refuses("cat: drop dan", "armada/officials-only");
    laptop.play("result 1 10 0\nann: rejoin\nrejoin ben\npair");
    assert_eq!(laptop.tables().concat().len(), 4);
}

#[test]
fn a_disqualified_player_ranks_last_until_an_official_relents() {
    let laptop = event("", FOUR, &format!("{ROUND_1}disqualify ann --reason dice\npair"));
    assert_eq!(laptop.order()[3], "ann");
    assert!(!laptop.meetings().contains("ann"));
    laptop.refuses("ann: rejoin", "armada/officials-only");
    laptop.play("rejoin ann");
    assert_eq!(laptop.standing("ann")["status"], "playing");
}

#[test]
fn a_penalty_changes_the_totals() {
    let laptop = event("", FOUR, &format!("{ROUND_1}adjust ann --points -4 --margin -50"));
    assert_eq!(laptop.totals("ann"), [6, 250]);
    assert_eq!(laptop.order()[0], "cat");
    laptop.refuses("ann: adjust --points 4", "armada/officials-only");
}

#[test]
fn a_judge_plays_only_on_request() {
    let laptop = event("", "ann", "");
    laptop.add("judy", None, true);
    laptop.refuses("pair", "tournament/too-few");
    laptop.play("rejoin judy\npair");
    assert_eq!(laptop.meetings(), "ann-judy");
}

#[test]
fn a_round_by_hand_is_checked() {
    let laptop = event("", FOUR, "");
    laptop.refuses("seat ann ben", "tournament/no-round");
    laptop.refuses("pair --table ann ben --bye ann", "tournament/seated-twice");
    has(&laptop.refuses("pair --elimination", "action/syntax"), "cut SIZE");
    laptop.play("pair --bye ann\npair --bye ann\nfinish");
    assert_eq!(laptop.findings("double-bye").len(), 1);
    laptop.refuses("pair", "tournament/over");
}
