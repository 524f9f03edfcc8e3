//! Whole games. The scripts' comments work out the expected values.

use serde_json::{Value, json};

use super::{ENLIST, Replica, both, read, table, triangle};

fn outcome(table: &Replica, script: &str) -> Value {
    table.play(&read(script));
    let game = table.game();
    json!([game["winner"], game["won_by"], game["round"], both(&game, "credits")])
}

#[test]
fn the_opening_gives_the_values_in_its_comments() {
    let table = triangle("");
    assert_eq!(outcome(&table, "opening.txt"), json!([null, null, 3, [1500, 2000]]));
    let game = table.game();
    assert_eq!(game["players"]["alice"]["damage"], json!({"Han Solo": 11, "Yoda": 15}));
    assert_eq!(
        both(&game, "decks"),
        json!([["Luke Skywalker", "Han Solo", "Yoda"], ["Darth Vader", "Darth Maul"]])
    );
    assert_eq!(
        game["control"],
        json!({"Hoth": "alice", "Bespin": "bob", "Geonosis": null, "Kamino": null, "Coruscant": "bob"})
    );
    assert_eq!(both(&table.game_at("round:1"), "credits"), json!([900, 600]));
}

#[test]
fn a_majority_wins_a_quick_game_and_not_a_full_one() {
    let quick = triangle("");
    assert_eq!(
        outcome(&quick, "win-by-majority.txt"),
        json!(["alice", "planets", 2, [2200, 1000]])
    );
    quick.refuses("alice: move Kamino", "conquest/game-over");
    quick.refuses("bob: buy card Bacta", "conquest/game-over");
    assert_eq!(
        outcome(&triangle("mode=full"), "win-by-majority.txt"),
        json!([null, null, 3, [2200, 1000]])
    );
}

#[test]
fn half_of_the_planets_is_no_majority() {
    let square = r#"
        lanes = [["A", "B"], ["B", "C"], ["C", "D"], ["D", "A"]]
        planets = [
          { name = "A", maps = ["M"], start = "rebels" }, { name = "B", maps = ["M"] },
          { name = "C", maps = ["M"], start = "empire" }, { name = "D", maps = ["M"] },
        ]"#;
    let table = table(Some(square), "neutral_planets=claim");
    table.play(&format!("{ENLIST}first alice\nalice: move B\nbob: move D"));
    let game = table.game();
    assert_eq!((&game["round"], &game["winner"]), (&json!(2), &json!(null)));
}

#[test]
fn every_planet_wins_a_full_game() {
    let table = table(Some(&read("ring.toml")), "mode=full space_battles=true");
    assert_eq!(
        outcome(&table, "win-by-all-planets.txt"),
        json!(["alice", "planets", 2, [2600, 1800]])
    );
}

#[test]
fn destroying_every_deck_wins_in_either_mode() {
    for mode in ["mode=quick", "mode=full"] {
        assert_eq!(
            outcome(&triangle(mode), "win-by-decks.txt"),
            json!(["alice", "decks", 2, [2100, 1000]])
        );
    }
}

#[test]
fn a_fleet_with_nowhere_to_go_loses_in_either_mode() {
    for mode in ["mode=quick", "mode=full"] {
        assert_eq!(
            outcome(&triangle(mode), "win-by-fleet.txt"),
            json!(["alice", "fleet", 4, [1800, 1200]])
        );
    }
}

#[test]
fn both_built_in_galaxies_play_to_a_majority() {
    for (galaxy, planets, rebels, empire) in [
        ("frontier", 7, "Bespin Tatooine Naboo", "Kamino Coruscant Kamino"),
        (
            "outer-rim",
            11,
            "Dagobah Bespin Tatooine Naboo Endor",
            "Utapau Mustafar Felucia Mustafar Utapau",
        ),
    ] {
        let table = table(None, &format!("galaxy={galaxy} neutral_planets=claim"));
        let rounds: Vec<_> = (rebels.split(' ').zip(empire.split(' ')))
            .map(|(alice, bob)| format!("alice: move {alice}\nbob: move {bob}\n"))
            .collect();
        table.play(&format!("{ENLIST}first alice\n{}", rounds.concat()));
        let game = table.game();
        assert_eq!(game["control"].as_object().unwrap().len(), planets);
        assert_eq!((&game["winner"], &game["round"]), (&json!("alice"), &json!(rounds.len())));
    }
}
