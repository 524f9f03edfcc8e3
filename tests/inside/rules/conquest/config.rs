//! Users' own galaxies, shops and decks.

use serde_json::json;

use super::{ENLIST, Replica, read, started, table};
use crate::testing::rules::replica;

/// The config must be refused at `line`, in a message that has `words`.
#[track_caller]
fn refused(config: &str, line: usize, words: &str) {
    let error = replica::refused(Replica::try_start("conquest", Some(config), ""));
    assert!(
        error.contains(&format!("my.toml line {line}:")) && error.contains(words),
        "{config}\n{error}"
    );
}

#[test]
fn a_mistake_in_a_galaxy_is_named_with_its_line() {
    let good = read("triangle.toml");
    for (right, wrong, line, words) in [
        ("mode =", "mdoe =", 2, "did you mean mode?"),
        ("\"quick\"", "\"fast\"", 2, "\"quick\" or \"full\""),
        ("\"quick\"", "full", 2, "nor in quotes"),
        ("mode = \"quick\"", "galaxy = \"frontier\"", 2, "both choose the galaxy"),
        ("[\"Death Star\", \"Chimaera Bridge\"]", "\"Death Star\"", 3, "expected a list"),
        ("[\"Hoth\", \"Bespin\"]", "[\"Hoth\", \"Bespin\", \"Kamino\"]", 5, "exactly two planets"),
        ("[\"Hoth\", \"Bespin\"]", "[\"Hoth\"]", 5, "exactly two planets"),
        ("[\"Bespin\", \"Kamino\"]", "[\"Bespin\", \"Kamono\"]", 6, "did you mean Kamino?"),
        ("[\"Bespin\", \"Geonosis\"]", "[\"Bespin\", \"bespin\"]", 7, "to itself"),
        ("[\"Kamino\", \"Coruscant\"],", "", 16, "no lanes lead from Hoth to Coruscant"),
        (", start = \"empire\"", "", 11, "two starting planets"),
        ("\"empire\"", "\"rebels\"", 16, "one starting planet too many"),
        ("\"empire\"", "\"empyre\"", 16, "spelling"),
        ("[\"Geonosis Arena\"]", "[]", 14, "has no map"),
        (", maps = [\"Geonosis Arena\"]", "", 14, "has no maps"),
        ("name = \"Kamino\"", "name = \"HOTH\"", 15, "listed twice"),
        ("price = 600", "price = -600", 20, "a whole number"),
        ("Air Support", "bacta tank", 20, "listed twice"),
    ] {
        refused(&good.replacen(right, wrong, 1), line, words);
    }
}

#[test]
fn a_mistake_in_a_setting_or_deck_is_named_with_its_line() {
    for (config, words) in [
        ("starting_decks = 0", "needs a deck"),
        ("starting_decks = 7", "needs 7"),
        ("any_era = \"yes\"", "expected true or false"),
        ("space_battles = true\nship_maps = []", "need a ship map"),
        ("[[decks]]\nname = \"Rey\"\nfaction = \"rebels\"\nhit_points = 0", "no hit points"),
        (
            "[[decks]]\nname = \"Rey\"\nfaction = \"rebel\"\nhit_points = 9",
            "faction rebels or empire",
        ),
    ] {
        refused(&format!("# House rules\n{config}"), 2, words);
    }
}

#[test]
fn a_bad_set_is_named() {
    for setting in ["mode=slow", "deck_price=-1", "planet=3", "starting_decks=0"] {
        let error = replica::refused(Replica::try_start("conquest", None, setting));
        assert!(error.contains(&format!("--set {setting}:")), "{error}");
    }
}

#[test]
fn a_configs_planets_and_cards_replace_the_built_in_ones() {
    let table = started("starting_credits=1000", "");
    table.refuses("alice: buy card Thermal", "name/unknown");
    table.refuses("alice: move Naboo", "name/unknown");
}

#[test]
fn a_config_adds_decks_and_replaces_those_of_the_same_name() {
    let decks = r#"decks = [
      { name = "Rey", faction = "rebels", hit_points = 16, minors = [{ name = "Finn", hit_points = 9 }] },
      { name = "Yoda", faction = "rebels", hit_points = 21 },
    ]"#;
    let table = table(Some(decks), "deck_price=0");
    table.play(&format!("{ENLIST}first alice\nalice: buy deck Rey"));
    assert_eq!(
        table.game()["players"]["alice"]["hit_points"],
        json!({
            "Luke Skywalker": 17, "Princess Leia": 10, "Han Solo": 13, "Chewbacca": 15,
            "Yoda": 21, "Rey": 16, "Finn": 9,
        })
    );
}
