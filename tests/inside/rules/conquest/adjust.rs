//! An official's penalties and house rules.

use serde_json::json;

use super::{DUEL, both, started};

#[test]
fn an_official_can_change_all_that_a_player_has() {
    let table = started(
        "",
        "adjust alice --credits 50 --damage Han=5 --control Kamino --release Hoth --fleet Geonosis --give-card Air
         adjust bob --credits -999 --give-card Bacta --reason 'came late'
         adjust bob --take-card Bacta",
    );
    let game = table.game();
    assert_eq!(both(&game, "credits"), json!([250, 0]));
    assert_eq!(both(&game, "damage"), json!([{"Han Solo": 5}, {}]));
    assert_eq!(both(&game, "fleet"), json!(["Geonosis", "Coruscant"]));
    assert_eq!(both(&game, "cards"), json!([["Air Support"], []]));
    assert_eq!(
        (&game["control"]["Kamino"], &game["control"]["Hoth"]),
        (&json!("alice"), &json!(null))
    );
    assert!(table.describe_effects().contains("adjusts bob: came late"));
}

#[test]
fn an_adjustment_keeps_the_game_playable() {
    let table = started("", "bob: buy card Bacta");
    for (line, code) in [
        ("alice: adjust alice --credits 100", "conquest/officials-only"),
        ("adjust alice --release Coruscant", "conquest/not-theirs"),
        ("adjust alice --take-card Bacta", "conquest/not-theirs"),
        ("adjust alice --give-card Bacta", "conquest/card-taken"),
        ("adjust alice --damage Han=14", "conquest/too-much-damage"),
        (
            "adjust alice --damage Han=13 --damage Chew=15 --damage Luke=17 --damage Leia=10
             adjust alice --damage Yoda=15 --damage 'Clone Trooper 1=4' --damage 'Clone Trooper 2=4'",
            "conquest/adjust-last-deck",
        ),
    ] {
        table.refuses(line, code);
    }
    let refusal = table.refuses("adjust bob --fleet Hoth", "conquest/occupied");
    assert!(refusal.contains("give --fleet another planet"), "{refusal}");
}

#[test]
fn only_credits_change_once_the_fleet_has_moved() {
    let table = started("", DUEL);
    table.refuses("adjust alice --damage Han=1", "conquest/adjust-mid-turn");
    table.play("adjust alice --credits -50");
    assert_eq!(both(&table.game(), "credits"), json!([150, 200]));
}

#[test]
fn an_adjustment_can_destroy_a_deck_and_bring_it_back() {
    let table = started("", "");
    let effects = table.record("adjust bob --damage Boba=14 --damage Greedo=7").effects.join("\n");
    assert_eq!(effects.matches("deck Boba Fett leaves play").count(), 1, "{effects}");
    table.play(&format!("adjust bob --damage Boba=0{DUEL}"));
}
