//! Proposals, adjustments, and a new definition.

use serde_json::{Value, json};

use super::{border_wars, gold, points, started};
use crate::testing::rules::has;

#[test]
fn a_proposal_counts_once_an_opponent_accepts_it() {
    let table = started(
        "",
        "ann: propose --counter gold=15 --condition Pikes=veteran --reason loot
        ann: propose --counter gold=1 --reason more => has-proposal
        ann: accept => cannot-answer
        abe: accept => cannot-answer",
    );
    assert_eq!(gold(&table.game())[0], 40);
    table.story("bo: accept\ncy: accept => no-proposal");
    let game = table.game();
    assert_eq!(gold(&game)[0], 55);
    assert_eq!(game["players"]["ann"]["units"]["Pikes"]["conditions"], json!(["veteran"]));
}

#[test]
fn two_sides_cannot_agree_to_rob_a_third() {
    let table = started(
        "",
        "ann: propose --control Tower --reason raid
        bo: accept => cannot-answer
        cy: reject
        ann: propose --for bo --control Tower --reason gift
        cy: accept => cannot-answer
        bo: accept => cannot-answer
        accept",
    );
    assert_eq!(table.game()["control"]["Tower"], "South");
}

#[test]
fn an_official_adjusts_counters_units_and_control() {
    let table = started(
        "",
        "bo: adjust bo --counter gold=1 => officials-only
        adjust North --counter gold=1 => needs-player
        adjust North --release Port => not-held
        adjust bo --counter points=2 --counter gold=-10 --release Port --damage Archers=4 --add-unit Scouts=2
        adjust bo --damage Archers=-1 --gain Archers:xp=3",
    );
    let game = table.game();
    assert_eq!((&points(&game)[1], &gold(&game)[2]), (&json!(2), &json!(50)));
    assert_eq!(game["control"]["Port"], Value::Null);
    let units = &game["players"]["bo"]["units"];
    assert_eq!((&units["Archers"]["damage"], &units["Scouts"]["hp"]), (&json!(3), &json!(2)));
}

#[test]
fn a_new_definition_applies_from_the_next_round() {
    let table =
        started("", "define --set sides=[] => sides-changed\ndefine --set rounds=3 => no-change");
    table.write(
        "new.toml",
        border_wars()
            .replace("[\"Ford\"], yields = { gold = 20 }", "[\"Ford\"], yields = { gold = 7 }"),
    );
    table.write("bad.toml", border_wars().replace("[\"Ford\"], y", "[\"Fort\"], y"));
    has(&table.refuses("define bad.toml", "custom/bad-definition"), "bad.toml line 11");
    let told = table.record("define new.toml").effects.concat();
    has(&told, "Added: “Port yields 7 gold each round");
    has(&told, "Dropped: “Port yields 20 gold each round");
    table.play("end-round\nend-round");
    assert_eq!(gold(&table.game())[2], 60 + 20 + 7);
}

#[test]
fn the_logged_line_of_a_new_definition_gives_the_same_definition() {
    let table = started("", "");
    let line = table.record("define --set rounds=9 --set units.heal=2").action;
    let other = started("", "");
    other.record(&line);
    let file = |replica: &crate::testing::rules::Replica| {
        replica.play("end-round");
        replica.snapshot().game().rulebook().unwrap().file
    };
    let changed = file(&table);
    has(&changed, "rounds = 9");
    assert_eq!(file(&other), changed);
}

#[test]
fn new_rules_can_put_off_the_last_round() {
    let table = started("rounds=1", "define --set rounds=2\nend-round");
    assert_eq!(table.game()["over"], false);
}

#[test]
fn new_rules_before_the_start_change_what_everyone_begins_with() {
    let table = super::table(Some(&border_wars()), "");
    table.write(
        "new.toml",
        border_wars()
            .replace("holds = [\"Port\"]", "holds = [\"Ford\"]")
            .replace("start = 100", "start = 150"),
    );
    table.play("ann: enlist North\nbo: enlist South\nann: spend gold 30\ndefine new.toml\nstart");
    let game = table.game();
    assert_eq!(
        (&game["control"]["Ford"], &game["control"]["Port"]),
        (&json!("South"), &Value::Null)
    );
    assert_eq!(game["players"]["ann"]["counters"]["gold"], 120);
}

#[test]
fn renaming_a_counter_is_doubted() {
    let table = started("", "");
    table.write("new.toml", border_wars().replace("gold", "crowns"));
    has(&table.doubts("define new.toml"), "the new rules drop gold");
}
