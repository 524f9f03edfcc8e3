//! Faults that users reported in other tournament programs.

use serde_json::Value;

use crate::{
    FOUR, ROUND_1, event, items,
    party::{has, text},
    totals,
};

#[test]
fn a_concession_keeps_a_larger_lead() {
    let laptop = event("", "ann ben", "pair --table ann ben\nresult 1 280 30 --concede ben");
    assert_eq!([laptop.totals("ann"), laptop.totals("ben")], [[9, 250], [0, 0]]);
}

#[test]
fn after_a_rematch_every_output_has_one_order() {
    let laptop = event("", FOUR, &ROUND_1.repeat(2));
    let expected = ["ann", "cat", "dan", "ben"];
    let names = |list: &Value| items(list).iter().map(|it| text(&it["name"])).collect::<Vec<_>>();
    assert_eq!(laptop.order(), expected);
    assert_eq!(names(&laptop.json("standings")["standings"]), expected);
    let cryodex: Value = serde_json::from_str(&laptop.ok("standings --cryodex")).unwrap();
    assert_eq!(names(&cryodex["players"]), expected);
    for command in ["standings", "standings --csv"] {
        let printed = laptop.ok(command);
        let words = printed.split(|c: char| !c.is_alphabetic());
        assert_eq!(words.filter(|word| expected.contains(word)).collect::<Vec<_>>(), expected);
    }
    assert_eq!(laptop.findings("rematch").len(), 2);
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
fn next_says_how_to_add_a_late_player() {
    let laptop = event("", "ann ben cat dan eve", ROUND_1);
    has(&laptop.ok("next"), "roster add NAME");
    laptop.ok("roster add fay");
    laptop.play("pair");
    has(&laptop.meetings(), "fay");
}

#[test]
fn a_backup_does_not_overwrite_another_campaigns() {
    let laptop = event("", FOUR, "");
    let other = laptop.other("other");
    other.ok("init other --rules tournament --title League");
    laptop.ok("export backup.wlb");
    let before = laptop.read("backup.wlb");
    for command in ["export backup.wlb", "merge backup.wlb"] {
        let refusal = other.fails(1, command);
        for device in [&laptop, &other] {
            has(&refusal, &text(&device.log("")[0]["id"])[..10]);
        }
    }
    assert_eq!(laptop.read("backup.wlb"), before);
}

#[test]
fn an_older_copy_rolls_nothing_back() {
    let laptop = event("", FOUR, "");
    let old = laptop.other("old");
    laptop.send(&old);
    laptop.play(ROUND_1);
    let digest = laptop.digest();
    old.send(&laptop);
    laptop.ok("sync old");
    assert_eq!(laptop.digest(), digest);
    assert_eq!(totals(&laptop.standings()[0]), [10, 300]);
}

#[test]
fn voiding_a_game_lists_what_falls_with_it() {
    let laptop = event("", FOUR, ROUND_1);
    let fallen = ["pair --table ann cat --table ben dan", "result 1 77 66"];
    let ids = fallen.map(|action| laptop.record(action));
    let void = "rule void round:1/table:1 --reason 'never played'";
    let ran = laptop.run(void);
    assert_eq!(ran.status, 1, "{ran:#?}");
    ids.iter().for_each(|id| has(&format!("{}{}", ran.out, ran.err), &id[..6]));
    assert_eq!(laptop.totals("ann"), [16, 311]);
    laptop.ok(&format!("{void} --cascade"));
    assert_eq!(laptop.totals("ann"), [0, 0]);
}
