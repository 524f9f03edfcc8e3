//! Units and payments.

use serde_json::{Value, json};

use super::{gold, started};

const BATTLE: &str = "ann: challenge bo --at Ford\n";

#[test]
fn a_payment_never_crosses_a_bound() {
    let table = started(
        "counters.gold={of='player',start=100,min=0,max=120,spend=true}",
        "ann: recruit Giants --cost 41 --hp 9 => cannot-afford
        ann: recruit Giants --hp 9 => action/syntax
        ann: recruit pikes --cost 1 --hp 9 => name-taken
        ann: spend points 1 => not-spendable
        ann: give abe gold 21 => too-much
        ann: give ann gold 1 => own-counter
        ann: give abe gold 20
        ann: spend gold 21 => cannot-afford
        ann: spend gold 20 --reason banners",
    );
    assert_eq!(gold(&table.game()), json!([0, 120, 60, 100]));
}

#[test]
fn damage_adds_up_until_a_unit_is_destroyed() {
    let table = started(
        "",
        &format!(
            "{BATTLE}result --draw --damage Pikes=4 --damage Archers=9 --condition Pikes=veteran
            ann: repair Pikes 5 => repair-amount
            ann: repair Pikes 1
            bo: repair Archers 1 => unit-gone
            {BATTLE}ann: result --draw --damage Archers=1 => unit-gone
            result --draw --damage Pikes=3
            bo: recruit Archers --cost 10 --hp 2"
        ),
    );
    let game = table.game();
    let pikes = json!({"hp": 6, "damage": 6, "destroyed": true, "counters": {"xp": 0}, "conditions": ["veteran"]});
    assert_eq!(game["players"]["ann"]["units"]["Pikes"], pikes);
    assert_eq!(game["players"]["bo"]["units"]["Archers"]["damage"], 0);
    assert_eq!(gold(&game), json!([38, 100, 50, 100]));
}

#[test]
fn a_unit_that_comes_back_is_gone_the_second_time() {
    let table = started("units={conditions=['scarred'],returns_with='scarred'}", "");
    for is_destroyed in [false, true] {
        table.play(&format!("{BATTLE}result --draw --damage Archers=4\nend-round"));
        let archers = &table.game()["players"]["bo"]["units"]["Archers"];
        assert_eq!(
            (&archers["destroyed"], &archers["conditions"]),
            (&json!(is_destroyed), &json!(["scarred"]))
        );
    }
}

#[test]
fn units_of_one_name_are_told_apart_by_their_player() {
    let table = started(
        "",
        &format!(
            "bo: recruit Pikes --cost 10 --hp 3
            {BATTLE}result --draw --damage Pikes=1 => name/ambiguous
            result --draw --damage ann/Pikes=1 --damage ann/pikes=2 => action/syntax
            result --draw --gain bo/Pikes:gold=1 => wrong-owner
            result --draw --damage Bo/pikes=2
            ann: retire Pikes"
        ),
    );
    let players = &table.game()["players"];
    assert_eq!(players["bo"]["units"]["Pikes"]["damage"], 2);
    assert_eq!(players["ann"]["units"]["Pikes"], Value::Null);
}
