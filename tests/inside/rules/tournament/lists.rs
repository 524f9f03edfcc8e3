//! Games that are scored from fleet lists.

use super::{Replica, event, fixture, has, refused};

fn seated() -> Replica {
    let laptop = event("", "cat alice bob dan", "");
    for name in ["alice", "bob"] {
        laptop.write("list.txt", fixture(&format!("armada/{name}.txt")));
        laptop.record(&format!("fleet --for {name} list.txt"));
    }
    laptop.play("pair --table alice bob --table cat dan");
    laptop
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
    refused(laptop.try_record("alice: activate MC80"));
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
