//! Enlisting, challenges, results and the end of a round.

use serde_json::{Value, json};

use super::{border_wars, counters, gold, points, started, table};
use crate::testing::rules::has;

#[test]
fn play_needs_a_start_and_two_sides() {
    table(Some(&border_wars()), "").story(
        "ann: enlist => needs-side
        ann: enlist North --home Ford => has-home
        ann: enlist north
        ann: enlist South => already-enlisted
        start => too-few-sides
        bo: enlist South
        ann: challenge bo --at Ford => not-started
        end-round => not-started
        ann: start => officials-only
        start
        start => started
        ann: challenge cy --at Mine => not-enlisted
        cy: enlist East
        ann: challenge cy --at Mine",
    );
}

#[test]
fn a_challenge_needs_reach_the_holder_and_a_quiet_place() {
    started(
        "",
        "ann: challenge abe --at Ford => same-side
        ann: challenge bo => needs-territory
        ann: challenge bo --at Keep => own-territory
        ann: challenge bo --at Port => out-of-reach
        ann: claim Ford => no-claims
        ann: challenge --at Ford => needs-defender
        ann: challenge bo --at Ford
        bo: challenge abe --at Ford => battle-open
        result --winner ann
        abe: challenge cy --at Port => wrong-defender
        abe: challenge --at Port
        cy: challenge bo --at Mine => battle-limit
        bo: withdraw => not-yours
        bo: decline
        cy: challenge bo --at Mine",
    );
}

#[test]
fn a_side_cannot_attack_from_a_place_that_it_has_lost() {
    started("", "adjust North --control Port\nbo: challenge cy --at Ford => out-of-reach");
}

#[test]
fn the_highest_margin_that_is_reached_applies() {
    for (ending, north) in [
        ("--score ann=5 --score bo=1", 2),
        ("--score ann=6 --score bo=1", 3),
        ("--winner ann", 2),
        ("--winner ann --outcome rout", 3),
        ("--score ann=4 --score bo=4", 1),
    ] {
        let game = started("", &format!("ann: challenge bo --at Ford\nresult {ending}")).game();
        assert_eq!(points(&game)[0], north, "{ending}");
    }
}

#[test]
fn a_campaign_with_no_draw_refuses_one() {
    started(
        "outcomes=[{name='win',margin=3}]",
        "ann: challenge bo --at Ford
        ann: result --draw => no-draws
        ann: result --score ann=2 --score bo=0 => no-draws
        ann: result --score ann=2 --score cy=0 => not-in-battle
        result --score ann=3 --score bo=0",
    );
}

#[test]
fn the_place_is_named_only_if_several_battles_are_open() {
    let table = started(
        "",
        "ann: confirm => no-battle
        ann: challenge bo --at Ford
        ann: challenge cy --at Mine
        ann: result --draw => several-battles
        ann: result --draw --at Mine
        cy: confirm
        ann: result --winner ann
        bo: result --score ann=3 --score bo=1",
    );
    assert_eq!(points(&table.game()), json!([3, 0, 1]));
}

#[test]
fn an_open_battle_is_named_and_carried_over_with_its_report() {
    let table = started("", "ann: challenge bo --at Ford\nann: result --winner ann");
    has(&table.record("end-round").effects.join("\n"), "carried over: ann against bo at Ford");
    table.play("bo: confirm");
    assert_eq!(table.game()["control"]["Ford"], "North");
}

#[test]
fn a_yield_is_split_with_the_remainder_in_roster_order() {
    // North holds Keep and Mine: 20 + 35 = 55, which is 28 and 27.
    let table = started("", "adjust North --control Mine\nend-round");
    assert_eq!(gold(&table.game()), json!([40 + 28, 100 + 27, 60 + 20, 100 + 20]));
}

#[test]
fn rewards_stop_at_the_bounds() {
    let table = started(
        "counters.points={of='side',min=0,max=2}",
        "ann: challenge bo --at Ford\nresult --winner ann --outcome rout\nadjust East --counter points=-5",
    );
    assert_eq!(points(&table.game()), json!([2, 0, 0]));
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let settings =
        "counters.gold={of='player',start=2147483647,spend=true} units.repair=4294967295";
    let table = started(settings, "cy: challenge bo --at Mine");
    table.record("cy: recruit Titan --cost 4294967295 --hp 4294967295");
    table.record("result --score cy=4294967295 --score bo=0 --damage Titan=4294967294 --damage Archers=4294967295");
    assert_eq!(gold(&table.game())[3], 2_147_483_647_i64 - 4_294_967_295 + 50);
    let refusal = table.try_record("cy: repair Titan").err().unwrap();
    assert_eq!(refusal.code(), Some("custom/cannot-afford"));
}

#[test]
fn a_win_that_nothing_decides_is_shared() {
    let game = started("", "end-round --last").game();
    assert_eq!((&game["winner"], &game["over"]), (&Value::Null, &json!(true)));
    assert_eq!(game["winners"], json!(["East", "North", "South"]));
}

#[test]
fn enough_territories_win_at_the_end_of_the_round() {
    let table = started("", "adjust South --control Ford --control Mine --control Keep");
    assert_eq!(table.game()["over"], false);
    table.play("end-round");
    assert_eq!(table.game()["winner"], "South");
}

#[test]
fn a_player_leaves_returns_and_is_replaced() {
    let table = started(
        "",
        "ann: challenge bo --at Ford
        abe: leave ann => officials-only
        ann: leave
        bo: result --draw => no-battle
        bo: challenge ann --at Ford => has-left
        ann: enlist East
        replace bo cy => newcomer-plays",
    );
    table.add_players("di");
    table.play("replace bo di");
    let game = table.game();
    assert_eq!(counters(&game, "players", "ann di", "gold"), json!([40, 60]));
    assert_eq!(
        (&game["players"]["ann"]["side"], &game["players"]["bo"]),
        (&json!("East"), &Value::Null)
    );
    assert_eq!(game["players"]["di"]["units"]["Archers"]["hp"], 4);
}

#[test]
fn a_side_that_waits_for_a_new_player_still_has_its_home() {
    let table = started("victory=[{last_home=true}]", "bo: leave\ncy: leave\nend-round");
    assert_eq!(table.game()["over"], false);
}

#[test]
fn a_late_report_is_not_pinned_on_one_of_two_finished_battles() {
    started(
        "",
        "ann: challenge bo --at Ford
        result --draw
        ann: challenge cy --at Mine
        result --draw
        ann: result --draw => no-battle",
    );
}

#[test]
fn a_loser_cannot_drop_a_report_and_an_official_is_warned() {
    let table = started(
        "",
        "ann: challenge bo --at Ford
        ann: result --winner ann
        bo: decline => reported
        bo: leave => reported",
    );
    has(&table.doubts("end-round --last"), "ann against bo at Ford is reported but not confirmed");
}
