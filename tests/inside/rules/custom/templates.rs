//! Each template, played to its end. The figures are worked out from its definition.

use serde_json::{Value, json};

use super::{counters, table};

#[test]
fn on_the_hex_map_a_player_who_loses_their_home_is_out() {
    let table = table(None, "template=hex");
    table.story(
        "ann: enlist => needs-home
        ann: enlist --home A1
        bo: enlist A1 => held
        bo: enlist C1
        cy: enlist B3
        start
        ann: claim B2 => out-of-reach
        ann: claim B1
        ann: challenge --at C1
        result --winner ann
        ann: claim A2
        ann: claim B2 => battle-limit
        end-round
        bo: claim D1 => out",
    );
    let game = table.game();
    assert_eq!((&game["sides"]["bo"]["out"], &game["over"]), (&json!(true), &json!(false)));
    // The second row lies half a hex to the right, so A2 touches A3 and B3.
    table.play("ann: challenge cy --at B3\nresult --winner ann\nend-round");
    let game = table.game();
    assert_eq!(
        (&game["winner"], &game["sides"]["ann"]["counters"]["wins"]),
        (&json!("ann"), &json!(2))
    );
}

#[test]
fn three_quarters_of_the_hex_map_win() {
    // Three quarters of six hexes are 4.5, so five are needed.
    let table = table(None, "template=hex grid={columns=3,rows=2}");
    table.play("ann: enlist A1\nbo: enlist C2\nstart\nann: claim B1\nann: claim A2\nann: claim B2\nend-round");
    assert_eq!(table.game()["over"], false);
    table.play("ann: claim C1\nend-round");
    assert_eq!(table.game()["winner"], "ann");
}

#[test]
fn the_war_is_won_with_both_capitals() {
    let table = table(None, "template=war");
    table.play(
        "ann: enlist League
        abe: enlist League
        bo: enlist Dominion
        bo: recruit Guard --cost 70 --hp 5
        start
        ann: challenge bo --at Market
        result --score ann=14 --score bo=4 --damage Guard=5 --gain Guard:experience=1
        end-round",
    );
    // The League gets 3 for the breakthrough and 1 from Market. Its 30 + 10 + 15 supply is 28 and 27.
    let game = table.game();
    assert_eq!(counters(&game, "sides", "League Dominion", "points"), json!([4, 0]));
    assert_eq!(counters(&game, "players", "ann abe bo", "supply"), json!([158, 127, 30 + 10 + 40]));
    assert_eq!(game["players"]["bo"]["units"]["Guard"]["conditions"], json!(["scarred"]));
    for place in ["Harbour", "Saltgate"] {
        table.play(&format!("ann: challenge bo --at {place}\nresult --winner ann\nend-round"));
    }
    assert_eq!(table.game()["winner"], "League");
}

#[test]
fn the_gang_with_most_reputation_wins() {
    let table = table(None, "template=gangs");
    table.play(
        "ann: enlist Scrapyard
        bo: enlist Card Room
        ann: recruit Boss --cost 120 --hp 3
        start
        bo: challenge ann --at \"Fight Pit\"
        result --winner bo --damage Boss=2 --gain Boss:experience=3 --condition Boss=limping
        ann: spend experience 2 --unit Boss
        end-round",
    );
    // ann has 500 - 120 + 20 + 20 credits. bo has 500 + 40 + 30 + 10, and 1 + 2 + 1 reputation.
    let game = table.game();
    assert_eq!(counters(&game, "players", "ann bo", "credits"), json!([420, 580]));
    assert_eq!(counters(&game, "players", "ann bo", "reputation"), json!([1, 4]));
    let boss = &game["players"]["ann"]["units"]["Boss"];
    assert_eq!((&boss["damage"], &boss["counters"]["experience"]), (&json!(1), &json!(1)));
    table.play(&"end-round\n".repeat(5));
    assert_eq!(table.game()["winner"], "bo");
}

#[test]
fn the_ladder_gives_3_for_a_win_and_1_for_a_draw() {
    let table = table(None, "");
    table.story(
        "ann: enlist
        bo: enlist
        cy: enlist
        start
        ann: recruit Pikes --hp 1 => no-units
        ann: challenge bo
        bo: challenge ann => battle-open
        cy: challenge ann
        ann: result --draw => several-battles
        ann: result --draw --against cy
        cy: confirm
        result --winner bo
        ann: challenge bo
        result --winner bo
        end-round",
    );
    assert_eq!(counters(&table.game(), "sides", "ann bo cy", "points"), json!([1, 6, 1]));
    table.play(&"end-round\n".repeat(7));
    assert_eq!(table.game()["winner"], "bo");
}

#[test]
fn the_rim_keeps_the_books_until_an_official_ends_it() {
    let table = table(None, "template=rim");
    table.play(
        "ann: enlist Rebels
        bo: enlist Empire
        start
        ann: challenge bo --at Mandalore
        result --score ann=120 --score bo=45
        ann: propose --counter ally=1 --control Mandalore --reason \"a base\"
        bo: accept
        end-round",
    );
    let game = table.game();
    assert_eq!(game["control"].as_object().unwrap().len(), 30);
    assert_eq!(counters(&game, "sides", "Rebels Empire", "campaign points"), json!([1, 0]));
    assert_eq!(counters(&game, "sides", "Rebels Empire", "ally"), json!([1, 0]));
    assert_eq!(counters(&game, "players", "ann bo", "experience"), json!([1, 1]));
    assert_eq!(game["winner"], Value::Null);
    table.play("end-round --last");
    assert_eq!(table.game()["winner"], "Rebels");
}
