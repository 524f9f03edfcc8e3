//! A campaign of your own.

mod battles;
mod changes;
mod definitions;
mod editor;
mod merging;
mod templates;
mod units;

use serde_json::{Value, json};

use super::{Replica, fixture, replica::accepted};

/// North is ann and abe at Keep, South is bo at Port, and East is cy at Tower.
const SETUP: &str = "
    ann: enlist North
    abe: enlist North
    bo: enlist South
    cy: enlist East
    ann: recruit Pikes --cost 60 --hp 6
    bo: recruit Archers --cost 40 --hp 4
    start
";

fn border_wars() -> String {
    fixture("custom/border-wars.toml")
}

/// One laptop with ann, abe, bo and cy on the roster. `settings` are `KEY=VALUE` words.
#[track_caller]
fn table(config: Option<&str>, settings: &str) -> Replica {
    let table = accepted(Replica::try_start("custom", config, settings));
    table.add_players("ann abe bo cy");
    table
}

/// The border wars in round 1, and then the story.
#[track_caller]
fn started(settings: &str, story: &str) -> Replica {
    let table = table(Some(&border_wars()), settings);
    table.story(&format!("{SETUP}{story}"));
    table
}

/// One counter of each of the `names`, which are words. `kind` is "sides" or "players".
fn counters(game: &Value, kind: &str, names: &str, counter: &str) -> Value {
    names.split(' ').map(|name| game[kind][name]["counters"][counter].clone()).collect()
}

fn gold(game: &Value) -> Value {
    counters(game, "players", "ann abe bo cy", "gold")
}

fn points(game: &Value) -> Value {
    counters(game, "sides", "North South East", "points")
}

#[test]
fn the_worked_game_gives_its_figures() {
    let table = table(Some(&border_wars()), "");
    table.play(&fixture("custom/border-wars.txt"));

    let game = table.game_at("round:1");
    assert_eq!((points(&game), gold(&game)), (json!([4, 0, 1]), json!([85, 115, 90, 50])));
    assert_eq!(
        (&game["control"]["Ford"], &game["control"]["Mine"]),
        (&json!("North"), &Value::Null)
    );
    let pikes =
        json!({"hp": 6, "damage": 2, "destroyed": false, "counters": {"xp": 2}, "conditions": []});
    assert_eq!(game["players"]["ann"]["units"]["Pikes"], pikes);
    assert_eq!(game["players"]["bo"]["units"]["Archers"]["destroyed"], true);
    assert_eq!(game["players"]["cy"]["units"]["Riders"]["damage"], 1);

    let game = table.game_at("round:2");
    assert_eq!((points(&game), gold(&game)), (json!([4, 3, 4]), json!([91, 135, 150, 155])));
    assert_eq!(
        (&game["control"]["Ford"], &game["control"]["Mine"]),
        (&json!("South"), &json!("East"))
    );
    assert_eq!(game["winner"], Value::Null);

    let game = table.game();
    assert_eq!((points(&game), gold(&game)), (json!([4, 4, 5]), json!([101, 145, 180, 210])));
    assert_eq!((&game["winner"], &game["round"]), (&json!("East"), &json!(3)));
    table.story("end-round => game-over\nann: note well played");
}
