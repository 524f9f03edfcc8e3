//! Check-in, reseating, the clock, games that were not played, and a cut of any size.

use serde_json::json;

use super::{FOUR, ROUND_1, Replica, event, has};
use crate::{projection::Detail, query::competition};

const SEATED: &str = "pair --table ann ben --table cat dan";

#[test]
fn once_anyone_is_checked_in_only_those_are_paired() {
    let laptop =
        event("", "ann ben cat dan eve", "check-in ann ben cat\ncheck-in --undo cat\ncheck-in dan");
    has(&laptop.doubts("pair"), "Not checked in, and so not paired: cat and eve");
    assert_eq!(laptop.tables().concat().len(), 3);
    assert_eq!(laptop.standings().len(), 3);
    laptop.play("seat eve\nresult 1 200 100\nresult 2 200 100\npair");
    assert!(laptop.meetings().contains("eve") && !laptop.meetings().contains("cat"));
    laptop.refuses("cat: check-in cat", "armada/officials-only");
}

#[test]
fn checking_in_a_late_arrival_leaves_out_nobody_who_has_played() {
    let laptop = event("", FOUR, ROUND_1);
    laptop.add_players("eve");
    laptop.play("check-in eve\npair");
    assert_eq!(laptop.tables().concat().len(), 5);
}

#[test]
fn a_swap_changes_two_seats_and_the_audit_shows_it() {
    let laptop = event("", "ann ben cat dan eve", &format!("{SEATED} --bye eve"));
    laptop.story("swap ann ben => same-table\nswap ben cat\nswap dan eve");
    assert_eq!(laptop.meetings(), "ann-cat ben-eve dan");
    has(
        &laptop.findings("paired-by-hand").iter().map(ToString::to_string).collect::<String>(),
        "swapped ben and cat",
    );
    laptop.story("result 1 200 100\nswap ann dan => has-begun\nresult 2 200 100\npair --table ann ben --table cat eve");
    has(
        &laptop.doubts("swap ben cat"),
        "This makes a rematch: cat against ann and ben against eve",
    );
}

#[test]
fn a_report_from_before_a_swap_counts_for_nobody_else() {
    let laptop = event("", "cat dan", "");
    let [ann, ben] = ["ann", "ben"].map(|name| laptop.enrol(name));
    laptop.play(SEATED);
    [&ann, &ben].into_iter().for_each(|phone| laptop.send(phone));
    ann.play("result 1 300 100");
    ann.send(&laptop);
    laptop.play("swap ben cat");
    laptop.refuses("cat: confirm", "result/nothing-to-confirm");
    // Ben confirms without having heard of the swap.
    ann.send(&ben);
    ben.play("confirm");
    ben.send(&laptop);
    assert_eq!(laptop.open(), ["conflict"]);
}

#[test]
fn a_fixed_table_moves_the_game_now_and_holds_in_drawn_rounds() {
    let laptop = event("", "ann ben cat dan eve fay", "fix-table ann 3\npair");
    assert!(laptop.tables()[2].contains(&"ann".into()));
    let before = laptop.meetings();
    laptop.story("fix-table ben 3 => table-taken\nfix-table ann 9 => table-taken\nfix-table ann 1");
    assert!(laptop.tables()[0].contains(&"ann".into()) && laptop.meetings() == before);
    competition::check_draw(&laptop.session().project(Detail::Verdicts).unwrap(), 1).unwrap();
    laptop.play("result 1 200 100\nresult 2 200 100\nresult 3 200 100\nfix-table ann 9\npair");
    assert!(laptop.tables()[2].contains(&"ann".into()));
}

#[test]
fn the_clock_counts_from_its_latest_start_and_holds_nothing_up() {
    // Every replica's clock stands at 0.
    let laptop = event("round_minutes=90", FOUR, "");
    laptop.story(&format!(
        "clock => no-such-table\n{SEATED}\nextra-time 3 5 => no-such-table\nclock\nextra-time 2 10"
    ));
    assert_eq!(laptop.game()["clock"], json!({ "ends_at": 90 * 60, "extra_minutes": { "2": 10 } }));
    let judge = laptop.other("judge");
    laptop.add("judge", Some(&judge), true);
    laptop.send(&judge);
    judge.play("clock 20\nextra-time 2 5");
    laptop.play("clock 30\nextra-time 2 -1");
    judge.send(&laptop);
    assert!(laptop.is_settled());
    assert_eq!(laptop.game()["clock"], json!({ "ends_at": 30 * 60, "extra_minutes": { "2": 14 } }));
    // A start on a device whose time is ahead is replaced by the next, and extra time follows its game.
    laptop.play("clock 60 --started 3600\nclock 5\nfix-table cat 1");
    assert_eq!(laptop.game()["clock"], json!({ "ends_at": 5 * 60, "extra_minutes": { "1": 14 } }));
    laptop.play("clock 1 --started -9999\nresult 1 200 100\nresult 2 200 100\npair");
    assert_eq!(laptop.game()["clock"], json!(null));
}

#[test]
fn a_no_show_and_a_double_loss_have_no_scores() {
    let laptop = event("", FOUR, SEATED);
    laptop.story("result 1 0 0 --double-loss => not-played\nresult 1 --no-show ann --winner ann => not-played");
    laptop.play("result 1 --no-show ann\nresult 2 --no-show cat --no-show dan");
    assert_eq!(
        ["ann", "ben", "cat", "dan"].map(|name| laptop.totals(name)),
        [[0, 0], [8, 140], [0, 0], [0, 0]]
    );
    let tables = &laptop.game()["pairings"];
    assert_eq!(
        [&tables[0]["scores"], &tables[1]["scores"], &tables[1]["winner"]],
        [&json!(null); 3]
    );
    assert_eq!([&tables[0]["ending"], &tables[1]["ending"]], ["no-show", "double-loss"]);
    assert_eq!([&laptop.standing("cat")["losses"], &laptop.standing("dan")["losses"]], [1, 1]);
    has(&laptop.doubts("pair"), "did not come to the last round: ann, cat and dan");
    has(&laptop.doubts("result 1 8 3"), "These look like tournament points");

    let generous =
        event("double_loss_points=2", FOUR, &format!("{SEATED}\nresult 1 --double-loss"));
    assert_eq!(generous.totals("ben"), [2, 0]);
}

#[test]
fn version_one_has_none_of_this() {
    let old = Replica::start_old("tournament", "");
    old.add_players(FOUR);
    old.play(SEATED);
    for line in [
        "result 1 --double-loss",
        "result 1 --no-show ann",
        "swap ann cat",
        "clock",
        "plan 3",
        "check-in ann",
    ] {
        old.refuses(line, "ledger/old-rules");
    }
    old.story("result 1 200 100\nresult 2 200 100\ncut 3 => cut-size");
}

#[test]
fn a_concession_can_count_the_whole_fleet() {
    let laptop = event(
        "concession_destroys_fleet=true",
        FOUR,
        &format!("{SEATED}\nresult 1 177 60 --concede ben"),
    );
    assert_eq!(laptop.game()["pairings"][0]["scores"], json!([400, 60]));
    assert_eq!([laptop.totals("ann"), laptop.totals("ben")], [[10, 340], [0, 0]]);
}

#[test]
fn in_a_cut_of_six_the_top_two_have_byes() {
    // This ranks p1 to p8 in order, with 10, 9, 8, 7, 4, 3, 2 and 1 points.
    let swiss = "pair --table p1 p8 --table p2 p7 --table p3 p6 --table p4 p5
        result 1 400 0\nresult 2 250 0\nresult 3 150 0\nresult 4 100 0\ncut 6";
    let laptop = event("", "p1 p2 p3 p4 p5 p6 p7 p8", swiss);
    assert_eq!(laptop.meetings(), "p1 p2 p3-p6 p4-p5");
    competition::check_draw(&laptop.session().project(Detail::Verdicts).unwrap(), 2).unwrap();
    laptop.play("result p4=100 p5=200\nresult p3=200 p6=100\npair");
    assert_eq!(laptop.meetings(), "p1-p5 p2-p3");
    laptop.play("result p1=100 p5=200\nresult p2=200 p3=100\npair\nresult p5=200 p2=100");
    assert!(laptop.is_settled());
    assert_eq!(laptop.order(), ["p5", "p2", "p1", "p3", "p4", "p6", "p7", "p8"]);
    let placings =
        Vec::from_iter(laptop.standings().into_iter().map(|standing| standing["placing"].clone()));
    assert_eq!(placings, ["Winner", "Runner-up", "Top 4", "Top 4", "Top 6", "Top 6", "7th", "8th"]);
    let record = |name| ["wins", "losses"].map(|key| laptop.standing(name)[key].clone());
    assert_eq!([record("p5"), record("p1")], [[3, 1], [1, 1]]);
    assert_eq!(laptop.standing("p5")["elimination_games"][2]["stage"], "Final");
}

#[test]
fn a_double_loss_in_the_cut_gives_the_next_opponent_a_bye() {
    let laptop =
        event("", FOUR, &format!("{ROUND_1}cut 4\nresult 1 --double-loss\nresult 2 200 100\npair"));
    assert_eq!(laptop.game()["winner"], "cat");
}
