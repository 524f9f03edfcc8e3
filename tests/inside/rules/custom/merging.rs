//! What devices that have not met can record side by side.

use serde_json::json;

use super::{SETUP, border_wars, gold, points};
use crate::testing::rules::{Replica, replica::accepted};

/// Plays `before`, and then each script on a judge's device of its own. Gives the organizer's, with all merged.
#[track_caller]
fn apart(settings: &str, before: &str, scripts: [&str; 2]) -> Replica {
    let organizer = accepted(Replica::try_start("custom", Some(&border_wars()), settings));
    organizer.add_players("ann abe bo cy");
    let judges = ["one", "other"].map(|name| organizer.other(name));
    judges.iter().for_each(|judge| organizer.add(&judge.name, Some(judge), true));
    organizer.play(&format!("{SETUP}{before}"));
    organizer.send_to_all(&judges);
    for (judge, script) in judges.iter().zip(scripts) {
        judge.play(script);
        judge.send(&organizer);
    }
    organizer
}

fn battle(attacker: &str, defender: &str, place: &str, details: &str) -> String {
    format!(
        "{attacker}: challenge {defender} --at {place}
        {attacker}: result --at {place} --winner {attacker} {details}
        {defender}: confirm --at {place}"
    )
}

#[test]
fn battles_at_different_places_merge_even_with_a_player_in_both() {
    let at_ford = battle("bo", "ann", "Ford", "--damage Pikes=2");
    let at_mine = battle("cy", "ann", "Mine", "--damage Pikes=3");
    let merged = apart("", "", [&at_ford, &at_mine]);
    assert!(merged.is_settled());
    let game = merged.game();
    assert_eq!((points(&game), gold(&game)), (json!([0, 2, 2]), json!([60, 100, 90, 130])));
    assert_eq!(game["players"]["ann"]["units"]["Pikes"]["damage"], 5);
}

#[test]
fn a_differing_report_is_heard_however_late_its_copy_of_the_challenge_is_played() {
    // The notes put the second challenge after the confirmation in the order of events.
    for notes in 0..5 {
        let notes = String::from_iter((0..notes).map(|number| format!("bo: note n{number}\n")));
        let other = format!("{notes}ann: challenge bo --at Ford\nbo: result --at Ford --winner bo");
        let merged = apart("", "", [&battle("ann", "bo", "Ford", ""), &other]);
        assert_eq!(points(&merged.game()), json!([0, 0, 0]));
    }
}

#[test]
fn an_attack_stands_although_its_base_falls_meanwhile() {
    let scripts = [battle("ann", "bo", "Port", ""), battle("bo", "abe", "Ford", "")];
    let merged = apart("", "adjust North --control Ford\nend-round", [&scripts[0], &scripts[1]]);
    assert!(merged.is_settled());
    let control = &merged.game()["control"];
    assert_eq!((&control["Port"], &control["Ford"]), (&json!("North"), &json!("South")));
}

#[test]
fn savings_can_be_spent_while_a_result_is_confirmed() {
    let before = "ann: challenge bo --at Ford\nann: result --winner ann";
    let merged = apart("", before, ["bo: confirm", "ann: recruit Scouts --cost 40 --hp 2"]);
    assert!(merged.is_settled());
    assert_eq!(gold(&merged.game())[0], 30);
}

#[test]
fn new_rules_do_not_conflict_with_a_battle() {
    assert!(
        apart("", "", ["define --set rounds=9", &battle("ann", "bo", "Ford", "")]).is_settled()
    );
}

#[test]
fn two_claims_on_one_place_or_one_purse_conflict() {
    for (settings, scripts) in [
        ("", ["ann: challenge bo --at Ford", "bo: challenge abe --at Ford"]),
        ("battles.claim=true", ["ann: claim Mine", "cy: claim Mine"]),
        ("", ["abe: recruit Scouts --cost 60 --hp 2", "abe: spend gold 60"]),
        (
            "counters.gold={of='side',start=200,min=0,spend=true}",
            ["ann: spend gold 100", "abe: spend gold 100"],
        ),
    ] {
        assert_eq!(apart(settings, "", scripts).open(), ["conflict"], "{scripts:?}");
    }
}

#[test]
fn going_over_the_limit_on_two_devices_is_left_to_a_person() {
    let scripts = ["bo: challenge ann --at Ford", "cy: challenge ann --at Mine"];
    let merged = apart("battles.per_round=1", "", scripts);
    assert_eq!(merged.open(), ["broken-limit"]);
    merged.play("cy: withdraw");
    assert!(merged.is_settled());
}
