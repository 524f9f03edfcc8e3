//! Tournaments.

mod closed_lists;
mod corrections;
mod day;
mod devices;
mod faults;
mod field;
mod lists;
mod pairing;
mod points;
mod ranking;
mod second_thoughts;
mod story;

use serde_json::Value;

use super::{
    Replica, fixture, has, items,
    replica::{accepted, refused},
    text,
};

const FOUR: &str = "ann ben cat dan";
/// Leaves [`FOUR`] ranked ann (10 points), cat (7), dan (4), ben (1).
const ROUND_1: &str = "pair --table ann ben --table cat dan\nresult 1 350 50\nresult 2 200 100\n";

/// The organizer's laptop after `script`. `settings` are `KEY=VALUE` words.
#[track_caller]
fn event(settings: &str, names: &str, script: &str) -> Replica {
    let laptop = Replica::start("tournament", settings);
    laptop.add_players(names);
    laptop.play(script);
    laptop
}

/// `p01`, `p02` and so on.
fn numbered(count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("p{number:02}")).collect()
}

/// A player's points and margin.
fn totals(standing: &Value) -> [i64; 2] {
    ["points", "mov"].map(|key| standing[key].as_i64().unwrap())
}

impl Replica {
    fn standings(&self) -> Vec<Value> {
        items(&self.game()["standings"]).into()
    }

    fn order(&self) -> Vec<String> {
        self.standings().iter().map(|standing| text(&standing["name"])).collect()
    }

    #[track_caller]
    fn standing(&self, name: &str) -> Value {
        self.standings().into_iter().find(|standing| standing["name"] == name).unwrap()
    }

    #[track_caller]
    fn totals(&self, name: &str) -> [i64; 2] {
        totals(&self.standing(name))
    }

    /// Why a player ranks ahead of the next one.
    fn lead(&self, name: &str) -> String {
        let snapshot = self.snapshot();
        let tournament = snapshot.game().competition().unwrap();
        let standings = tournament.standings(tournament.round_count(), snapshot.roster());
        let index = standings.iter().position(|standing| standing.name == name).unwrap();
        standings[index].lead_over(&standings[index + 1]).to_string()
    }

    /// The players at each table of the last round.
    fn tables(&self) -> Vec<Vec<String>> {
        let players = |table: &Value| items(&table["players"]).iter().map(text).collect();
        items(&self.game()["pairings"]).iter().map(players).collect()
    }

    /// The same without regard to order, such as `ann-cat ben`.
    fn meetings(&self) -> String {
        let mut tables = self.tables();
        tables.iter_mut().for_each(|table| table.sort());
        tables.sort();
        tables.iter().map(|table| table.join("-")).collect::<Vec<_>>().join(" ")
    }
}
