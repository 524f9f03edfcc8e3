//! Factions, starting decks and the roll.

use serde_json::json;

use super::{ENLIST, both, table, triangle};

#[test]
fn each_player_starts_at_home_with_three_decks_and_200_credits() {
    let table = triangle("");
    table.play(ENLIST);
    let game = table.game();
    assert_eq!(both(&game, "credits"), json!([200, 200]));
    assert_eq!(both(&game, "fleet"), json!(["Hoth", "Coruscant"]));
    assert_eq!(game["players"]["alice"]["decks"], json!(["Luke Skywalker", "Han Solo", "Yoda"]));
    assert_eq!(
        game["control"],
        json!({"Hoth": "alice", "Bespin": null, "Geonosis": null, "Kamino": null, "Coruscant": "bob"})
    );
}

#[test]
fn starting_decks_are_three_different_ones_of_the_faction() {
    let table = triangle("");
    for (decks, code) in [
        ("", "conquest/deck-count"),
        ("--deck Han", "conquest/deck-count"),
        ("--deck Yoda --deck Mace", "conquest/deck-count"),
        ("--deck Vader", "conquest/wrong-faction"),
        ("--deck Jabba", "name/unknown"),
    ] {
        table.refuses(&format!("alice: enlist rebels --deck Luke --deck Han {decks}"), code);
    }
}

#[test]
fn a_faction_has_one_player_and_a_player_one_faction() {
    let table = triangle("starting_decks=1");
    table.play("alice: enlist rebels --deck Luke");
    table.refuses("bob: enlist rebels --deck Han", "conquest/faction-taken");
    table.refuses("alice: enlist empire --deck Vader", "conquest/already-enlisted");
    table.refuses("bob: enlist hutts --deck Vader", "name/unknown");
    table.add_players("carol");
    table.play("bob: enlist empire --deck Vader\nfirst alice");
    table.refuses("carol: move Bespin", "conquest/not-enlisted");
}

#[test]
fn the_roll_comes_after_enlisting_and_before_all_play() {
    let table = triangle("");
    table.refuses(
        "alice: enlist rebels --deck Luke --deck Han --deck Yoda\nfirst alice",
        "conquest/not-now",
    );
    table.play(ENLIST);
    table.refuses("alice: move Bespin", "conquest/not-now");
    table.refuses("alice: buy card Bacta", "conquest/not-now");
    table.play("first bob");
    assert_eq!(table.game()["turn"], "bob");
    table.refuses("first alice", "conquest/not-now");
}

#[test]
fn players_who_report_the_roll_must_both_do_so() {
    let table = triangle("");
    table.play(&format!("{ENLIST}alice: first bob"));
    assert_eq!(table.game()["round"], 0);
    table.play("bob: first bob");
    let game = table.game();
    assert_eq!((&game["round"], &game["turn"]), (&json!(1), &json!("bob")));
}

#[test]
fn every_built_in_character_has_its_printed_hit_points() {
    let table = table(None, "starting_decks=6");
    table.play(
        "alice: enlist rebels --deck Luke --deck Han --deck Obi --deck Yoda --deck Mace --deck Anakin
         bob: enlist empire --deck Vader --deck Emperor --deck Maul --deck Dooku --deck Boba --deck Jango",
    );
    let rebels = json!({
        "Luke Skywalker": 17, "Princess Leia": 10, "Han Solo": 13, "Chewbacca": 15,
        "Obi-Wan Kenobi": 18, "Obi-Wan Kenobi/Clone Trooper 1": 4, "Obi-Wan Kenobi/Clone Trooper 2": 4,
        "Yoda": 15, "Yoda/Clone Trooper 1": 4, "Yoda/Clone Trooper 2": 4,
        "Mace Windu": 19, "Mace Windu/Clone Trooper 1": 4, "Mace Windu/Clone Trooper 2": 4,
        "Anakin Skywalker": 18, "Padmé Amidala": 10,
    });
    let empire = json!({
        "Darth Vader": 20, "Stormtrooper 1": 4, "Stormtrooper 2": 4,
        "Emperor Palpatine": 13, "Royal Guard 1": 5, "Royal Guard 2": 5,
        "Darth Maul": 18, "Battle Droid 1": 3, "Battle Droid 2": 3,
        "Count Dooku": 18, "Super Battle Droid 1": 5, "Super Battle Droid 2": 5,
        "Boba Fett": 14, "Greedo": 7, "Jango Fett": 15, "Zam Wesell": 10,
    });
    assert_eq!(both(&table.game(), "hit_points"), json!([rebels, empire]));
}
