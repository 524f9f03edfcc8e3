//! The four optional rules, and the amounts.

use serde_json::json;

use super::{ALICE_WINS, BOB_WINS, DUEL, both, started, triangle};

/// The fleets meet at Bespin, which is bob's.
const MEET: &str = "adjust bob --fleet Bespin --control Bespin\nalice: move Bespin\n";
const BATTLE: &str = "alice: assault --map Death --deck Han\nbob: defend --deck Boba\n";

#[test]
fn any_era_opens_every_deck_and_map_but_a_deck_still_has_one_owner() {
    let table = triangle("any_era=true starting_credits=1600");
    table.play("alice: enlist rebels --deck Vader --deck Han --deck Yoda");
    table.refuses("bob: enlist empire --deck Vader --deck Boba --deck Luke", "conquest/deck-taken");
    table.play(&format!(
        "bob: enlist empire --deck Maul --deck Boba --deck Luke\nfirst alice\nbob: buy deck Mace
         alice: move Bespin\nalice: assault --map Kamino --deck Vader\nbob: defend --deck Mace\n{ALICE_WINS}
         bob: move Kamino\nbob: assault --map 'Sarlacc Pit' --deck Luke"
    ));
    assert!(table.describe_effects().contains("on the map Sarlacc Pit"));
}

#[test]
fn a_loss_penalty_replaces_the_losers_pay_and_stops_at_zero() {
    for (penalty, left) in [(0, 200), (150, 50), (900, 0)] {
        let table = started(&format!("loss_penalty={penalty}"), &format!("{DUEL}{ALICE_WINS}"));
        assert_eq!(both(&table.game(), "credits"), json!([700, left]));
    }
}

#[test]
fn permanent_control_pays_the_winner_but_keeps_the_token() {
    let table = started("permanent_control=true", &format!("{DUEL}{ALICE_WINS}"));
    assert_eq!(table.game()["control"]["Bespin"], "alice");

    let table = started(
        "permanent_control=true",
        &format!("adjust bob --control Bespin{DUEL}{ALICE_WINS}"),
    );
    let game = table.game();
    assert_eq!(
        (&game["control"]["Bespin"], both(&game, "credits")),
        (&json!("bob"), json!([700, 400]))
    );
}

#[test]
fn meeting_the_enemy_fleet_forces_a_battle_on_a_ship_map() {
    for planet in ["", "adjust alice --control Bespin"] {
        let script = format!("{planet}\nadjust bob --fleet Bespin\nalice: move Bespin");
        let table = started("space_battles=true neutral_planets=claim", &script);
        table.refuses("alice: end-turn", "conquest/must-assault");
        table.refuses("alice: assault --map Carbon --deck Han", "conquest/wrong-map");
        table.play(BATTLE);
    }
}

#[test]
fn a_space_battle_destroys_the_losers_fleet_and_leaves_control() {
    let table = started("space_battles=true", &format!("{MEET}{BATTLE}{ALICE_WINS}"));
    let game = table.game();
    assert_eq!(both(&game, "fleet"), json!(["Bespin", null]));
    assert_eq!(both(&game, "credits"), json!([700, 400]));
    table.refuses("bob: respawn Bespin", "conquest/no-haven");
    table.play("bob: respawn Coruscant");
    let game = table.game();
    assert_eq!((&game["control"]["Bespin"], &game["turn"]), (&json!("bob"), &json!("bob")));

    let table = started("space_battles=true", &format!("{MEET}{BATTLE}{BOB_WINS}"));
    assert_eq!(both(&table.game(), "fleet"), json!([null, "Bespin"]));
}

#[test]
fn a_defender_who_loses_in_space_over_the_last_planet_loses_the_game() {
    let script =
        format!("adjust alice --fleet Kamino\nalice: move Coruscant\n{BATTLE}{ALICE_WINS}");
    let game = started("space_battles=true", &script).game();
    assert_eq!((&game["winner"], &game["won_by"]), (&json!("alice"), &json!("fleet")));
}

#[test]
fn every_amount_is_a_setting() {
    let table = triangle(
        "starting_credits=10000 deck_price=3000 win_credits=700 loss_credits=50 planet_income=4
         starting_decks=1 surrender_turns=5",
    );
    table.refuses("alice: enlist rebels --deck Han --deck Luke --deck Yoda", "conquest/deck-count");
    table.play(&format!(
        "alice: enlist rebels --deck Han\nbob: enlist empire --deck Boba\nfirst alice\nalice: buy deck Yoda{DUEL}"
    ));
    table.refuses("result --winner alice --surrender --turns 4", "conquest/early-surrender");
    table.play("result --winner alice --surrender --turns 5\nbob: move Kamino\nbob: end-turn");
    assert_eq!(both(&table.game(), "credits"), json!([10000 - 3000 + 700 + 2 * 4, 10000 + 50 + 4]));
}
