//! Moving, ending turns and rounds, and placing destroyed fleets.

use serde_json::json;

use super::{ALICE_WINS, BOB_WINS, DUEL, both, started};

#[test]
fn the_mover_goes_exactly_one_lane() {
    let table = started("", "");
    table.refuses("bob: move Kamino", "conquest/not-your-turn");
    table.refuses("alice: move Hoth", "conquest/no-lane");
    assert!(table.refuses("alice: move Kamino", "conquest/no-lane").contains("can move to Bespin"));
    table.refuses("alice: end-turn", "conquest/must-move");
    table.refuses("alice: assault --map Echo --deck Han", "conquest/not-now");
    table.play("alice: move Bespin");
    table.refuses("alice: move Kamino", "conquest/not-now");
    table.refuses("bob: end-turn", "conquest/not-your-turn");
    assert_eq!(both(&table.game(), "fleet"), json!(["Bespin", "Coruscant"]));
}

#[test]
fn the_enemy_fleet_blocks_and_a_player_with_no_move_may_pass() {
    let table = started("", "adjust bob --fleet Bespin");
    table.refuses("alice: move Bespin", "conquest/occupied");
    table.play("alice: end-turn");
    assert_eq!(table.game()["turn"], "bob");
}

#[test]
fn an_enemy_planet_must_be_assaulted_and_a_win_takes_it() {
    let table = started("", "adjust bob --control Bespin\nalice: move Bespin");
    table.refuses("alice: end-turn", "conquest/must-assault");
    table.play(&format!(
        "alice: assault --map Carbon --deck Han\nbob: defend --deck Boba\n{ALICE_WINS}"
    ));
    assert_eq!(table.game()["control"]["Bespin"], "alice");
}

#[test]
fn passing_at_an_uncontrolled_planet_leaves_it_so() {
    let game = started("", "alice: move Bespin\nalice: end-turn").game();
    assert_eq!((&game["control"]["Bespin"], &game["turn"]), (&json!(null), &json!("bob")));
}

#[test]
fn with_claim_moving_takes_an_uncontrolled_planet_but_not_the_enemys() {
    let table = started("neutral_planets=claim", "alice: move Bespin");
    let game = table.game();
    assert_eq!((&game["control"]["Bespin"], &game["turn"]), (&json!("alice"), &json!("bob")));
    table.play("adjust alice --control Kamino\nbob: move Kamino");
    table.refuses("bob: end-turn", "conquest/must-assault");
}

#[test]
fn the_turn_ends_by_itself_at_an_own_planet() {
    let table = started("", "adjust alice --control Bespin\nalice: move Bespin");
    assert_eq!(table.game()["turn"], "bob");
    table.refuses("alice: assault --map Carbon --deck Han", "conquest/not-now");
}

#[test]
fn income_is_200_a_planet_once_both_have_had_a_turn() {
    let table = started("", "adjust alice --control Bespin\nalice: move Bespin\nbob: move Kamino");
    assert_eq!(both(&table.game(), "credits"), json!([200, 200]));
    table.play("bob: end-turn");
    let game = table.game();
    assert_eq!(both(&game, "credits"), json!([600, 400]));
    assert_eq!((&game["round"], &game["turn"]), (&json!(2), &json!("alice")));
}

#[test]
fn a_beaten_attacker_places_the_fleet_on_an_own_planet() {
    let table = started("", &format!("{DUEL}{BOB_WINS}"));
    let game = table.game();
    assert_eq!(both(&game, "fleet"), json!([null, "Coruscant"]));
    assert_eq!(game["control"]["Bespin"], json!(null), "a defender gains no planet");
    table.refuses("alice: respawn Bespin", "conquest/no-haven");
    table.refuses("alice: respawn Coruscant", "conquest/no-haven");
    table.refuses("bob: respawn Coruscant", "conquest/not-now");
    table.refuses("bob: move Kamino", "conquest/not-now");
    table.play("alice: respawn Hoth");
    let game = table.game();
    assert_eq!(
        (&game["players"]["alice"]["fleet"], &game["turn"]),
        (&json!("Hoth"), &json!("bob"))
    );
}

#[test]
fn a_fleet_is_placed_under_the_enemys_only_if_the_setting_allows() {
    let besieged = |settings, more| {
        let places = format!("adjust alice --fleet Geonosis {more}\nadjust bob --fleet Hoth");
        started(settings, &format!("{places}{DUEL}{BOB_WINS}"))
    };
    besieged("", "--control Kamino").refuses("alice: respawn Hoth", "conquest/no-haven");
    assert_eq!(besieged("", "").game()["winner"], "bob");

    let table = besieged("respawn_under_enemy=true", "");
    table.play("alice: respawn Hoth");
    assert_eq!(both(&table.game(), "fleet"), json!(["Hoth", "Hoth"]));
    table.play("bob: move Bespin\nbob: end-turn");
}

#[test]
fn a_majority_counts_only_when_the_round_ends() {
    let table = started("", "adjust alice --control Bespin --control Kamino\nalice: move Bespin");
    assert_eq!(table.game()["winner"], json!(null));
    table.play(&format!("bob: move Kamino\nbob: assault --map Kamino --deck Boba\nalice: defend --deck Han\n{BOB_WINS}"));
    let game = table.game();
    assert_eq!((&game["round"], &game["winner"]), (&json!(2), &json!(null)));
}
