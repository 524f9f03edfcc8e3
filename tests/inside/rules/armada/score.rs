//! The score, and how a game ends.

use super::{BEGIN, FOUR, OBJECTIVES, TWO, table};

#[test]
fn after_the_last_round_the_second_player_wins_a_tie() {
    for (settings, rounds) in [("", 6), ("rounds=2", 2)] {
        let table = table(settings, &[TWO, BEGIN, &"end-round\n".repeat(rounds - 1)]);
        assert_eq!(table.game()["stage"], "ship phase");
        table.story("end-round\nend-round => not-now\nalice: result");
        assert!(table.game()["winner"].is_null());
        table.story("bob: confirm\nalice: tokens alice => game-over");
        table.ended("bob", "tie", [0, 0]);
    }
}

#[test]
fn the_score_adds_ships_with_upgrades_squadrons_tokens_and_bonus() {
    let story = "
        destroy Victory, TIE Fighter 1
        destroy Victory => unit-status
        tokens alice 3
        tokens alice -1
        tokens bob -1 => below-zero
        bonus bob 40
        cripple Imperial => not-huge
        result --score alice=124 => score-too-low
        result --winner bob => wrong-winner
        result --winner alice
    ";
    let table = table("", &[TWO, BEGIN, story]);
    table.ended("alice", "score", [87 + 8 + 2 * 15, 40]);
    assert!(table.describe_state().contains("125 = 87 ships + 8 squadrons + 2 x 15 tokens"));
}

#[test]
fn a_report_needs_only_what_decides_it() {
    let story = "
        result => tie-needs-first
        result --tokens alice=1 => tokens-need-objective
        alice: first alice
        alice: objective Minefields
        result --tokens alice=1 => no-token-value
        result --score alice=200 --concede alice
    ";
    table("", &[TWO, story]).ended("bob", "concession", [200, 0]);
}

#[test]
fn equal_fleets_can_report_a_result_without_recording_the_coin() {
    let story = "
        alice: fleet alice.txt
        bob: fleet alice.txt
        alice: result --lost bob/CR90
        bob: confirm
    ";
    table("", &[story]).ended("alice", "score", [44, 0]);
}

#[test]
fn a_crippled_huge_ship_gives_half_rounded_up() {
    let bob = format!(
        "bob: fleet --list '{OBJECTIVES} | Star Dreadnought Command Prototype (220) | • Admiral Motti (24) | • Gunnery Team (7)'"
    );
    let table = table("", &["alice: fleet alice.txt", &bob, "result --crippled SSD"]);
    table.ended("alice", "score", [126, 0]);
}

#[test]
fn a_side_with_no_ships_loses_at_once_whatever_the_score() {
    let wipe = "bonus bob 500\ndestroy Imperial, Victory";
    let table = table("", &[TWO, BEGIN, wipe, "alice: activate MC80 => not-now\nresult"]);
    table.ended("alice", "destruction", [221, 500]);
    let rest = "alice: activate MC80\nskip\nskip\nend-round\nend-round => not-now\nresult";
    let table = super::table("wipeout_at_round_end=true", &[TWO, BEGIN, wipe, rest]);
    table.ended("alice", "destruction", [221, 500]);
}

#[test]
fn last_ships_lost_together_leave_it_to_the_score_then_the_second_player() {
    for (bonus, winner, by) in [(3, "alice", "score"), (2, "bob", "tie")] {
        let story =
            format!("bonus alice {bonus}\ndestroy Imperial, Victory, MC80, CR90, Nebulon\nresult");
        table("", &[TWO, BEGIN, &story]).ended(winner, by, [221 + bonus, 223]);
    }
}

#[test]
fn flotillas_keep_a_side_in_the_game_unless_set_otherwise() {
    let alice = format!(
        "alice: fleet --list '{OBJECTIVES} | CR90 Corvette A (44) | • Mon Mothma (27) | GR-75 Medium Transports (18)'"
    );
    for (settings, stage) in [("", "ship phase"), ("flotillas_survive=false", "result")] {
        let table = table(settings, &[&alice, "bob: fleet bob.txt", BEGIN, "destroy CR90"]);
        assert_eq!(table.game()["stage"], stage);
    }
}

#[test]
fn grand_admirals_sign_a_teams_result() {
    let story = "
        carol: result --lost Gladiator => result/not-a-side
        alice: result --lost Gladiator
        dave: confirm => result/not-a-side
        bob: confirm
    ";
    table("format=sector-fleet", &[FOUR, story]).ended("alice", "score", [56, 0]);
}

#[test]
fn an_officials_adjustment_comes_on_top_of_a_stated_score_and_may_change_the_winner() {
    let story = "
        alice: adjust alice --points 5 => officials-only
        adjust carol --points 5 => not-playing
        adjust alice --points -10 --reason late
        adjust bob --points 5
        result --score alice=100 --score bob=80
    ";
    let table = table("", &[TWO, story]);
    table.ended("alice", "score", [90, 85]);
    table.story("adjust bob --points 5 => tie-needs-first\nadjust bob --points 6");
    table.ended("bob", "score", [90, 91]);
}

#[test]
fn two_reports_agree_if_they_add_the_same_to_the_record() {
    let agree = |first: &str, between: &str, second: &str| {
        let reports = format!("alice: result {first}\n{between}\nbob: result {second}");
        !table("", &[TWO, BEGIN, &reports]).game()["winner"].is_null()
    };
    assert!(agree("--lost Victory", "", "--lost Victory, Victory --tokens bob=0 --winner alice"));
    assert!(!agree("--score alice=15", "", "--tokens alice=1"));
    assert!(!agree("--lost Victory", "destroy Victory", "--lost Victory --winner alice"));
}
