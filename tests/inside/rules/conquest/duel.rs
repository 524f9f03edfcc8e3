//! What goes into a duel and what comes out.

use serde_json::json;

use super::{ALICE_WINS, DUEL, both, started, triangle};

/// bob's turn, with the same two decks.
const REMATCH: &str = "
    bob: move Kamino
    bob: assault --map Kamino --deck Boba
    alice: defend --deck Han
";

#[test]
fn the_attacker_chooses_a_map_of_the_planet_and_a_deck_before_the_defender() {
    let table = started("", "alice: move Bespin");
    table.refuses("bob: defend --deck Boba", "conquest/not-now");
    table.refuses("bob: assault --map Carbon --deck Boba", "conquest/not-your-turn");
    table.refuses("alice: assault --map Kamino --deck Han", "conquest/wrong-map");
    table.refuses("alice: assault --map Death --deck Han", "conquest/wrong-map");
    table.refuses("alice: assault --map Carbon --deck Mace", "conquest/deck-not-in-play");
    table.play("alice: assault --map Carbon --deck Han");
    table.refuses("alice: defend --deck Luke", "conquest/not-now");
    table.refuses("bob: defend --deck Luke", "conquest/deck-not-in-play");
    table.refuses(ALICE_WINS, "conquest/not-now");
    assert!(
        table.record("bob: defend --deck Boba").effects.join("\n").contains("alice plays first")
    );
}

#[test]
fn a_confirmed_result_pays_500_and_200() {
    let table = started("", &format!("{DUEL}alice: {ALICE_WINS}"));
    assert_eq!(both(&table.game(), "credits"), json!([200, 200]));
    table.play("bob: confirm");
    let game = table.game();
    assert_eq!(both(&game, "credits"), json!([700, 400]));
    assert_eq!(both(&game, "fleet"), json!(["Bespin", "Coruscant"]), "a defender keeps the fleet");
}

#[test]
fn a_duel_is_lost_by_the_main_character_or_by_surrender_after_three_turns() {
    let table = started("", DUEL);
    for (result, code) in [
        ("", "conquest/loser-stands"),
        ("--damage Boba=13 --damage Greedo=7", "conquest/loser-stands"),
        ("--surrender --turns 2", "conquest/early-surrender"),
        ("--damage Han=13", "conquest/winner-fell"),
        ("--damage Han=13 --surrender --turns 3", "conquest/winner-fell"),
        ("--damage Boba=15", "conquest/too-much-damage"),
        ("--damage Boba=14 --damage Han=1 --damage Han=2", "conquest/named-twice"),
        ("--damage Boba=14 --damage Yoda=1", "name/unknown"),
    ] {
        table.refuses(&format!("result --winner alice {result}"), code);
    }
    let refusal =
        table.refuses("result --winner alice --damage Boba=15", "conquest/too-much-damage");
    assert!(
        refusal.contains("Boba Fett has 14 hit points, and cannot take 15 damage"),
        "{refusal}"
    );
    table.play("result --winner alice --damage Boba=14");
    assert_eq!(table.game()["control"]["Bespin"], "alice");
}

#[test]
fn damage_is_a_total_that_persists_and_may_fall() {
    let wounds = "--damage Han=6 --damage Chewbacca=2 --damage Boba=5 --damage Greedo=7";
    let table = started("", &format!("{DUEL}{} {wounds}{REMATCH}", ALICE_WINS.trim()));
    let surrender = "result --winner bob --surrender --turns 3";
    table.refuses(&format!("{surrender} --damage Greedo=6"), "conquest/stays-destroyed");
    table.play(&format!("{surrender} --damage Han=4 --damage Boba=8 --damage Greedo=7"));
    assert_eq!(
        both(&table.game(), "damage"),
        json!([{"Han Solo": 4, "Chewbacca": 2}, {"Boba Fett": 8, "Greedo": 7}])
    );
}

#[test]
fn a_deck_without_its_main_character_fights_until_its_last_one_falls() {
    let table = started("", &format!("{DUEL}result --winner alice --damage Boba=14{REMATCH}"));
    table.refuses(
        "result --winner alice --damage Boba=14 --damage Greedo=6",
        "conquest/loser-stands",
    );
    table.play("result --winner alice --damage Greedo=7\nbob: respawn Coruscant");
    assert_eq!(table.game()["players"]["bob"]["decks"], json!(["Darth Vader", "Darth Maul"]));
    table.refuses(
        "alice: move Kamino\nalice: assault --map Kamino --deck Han\nbob: defend --deck Boba",
        "conquest/deck-not-in-play",
    );
}

#[test]
fn a_deck_without_its_main_character_can_win() {
    let script = format!(
        "{DUEL}result --winner alice --damage Boba=14{REMATCH}result --winner bob --damage Han=13"
    );
    assert_eq!(started("", &script).game()["control"]["Kamino"], "bob");
}

#[test]
fn the_duels_winner_wins_if_both_lose_their_last_deck() {
    for winner in ["alice", "bob"] {
        let table = triangle("starting_decks=1");
        table.play(&format!(
            "alice: enlist rebels --deck Han\nbob: enlist empire --deck Boba\nfirst alice{DUEL}
             result --winner {winner} --damage Han=13 --damage Chewbacca=15 --damage Boba=14 --damage Greedo=7"
        ));
        assert_eq!(table.game()["winner"], winner);
    }
}

#[test]
fn a_shared_name_takes_its_decks() {
    let table = triangle("any_era=true starting_decks=1");
    table.play(
        "alice: enlist rebels --deck Yoda\nbob: enlist empire --deck Mace\nfirst alice
         alice: move Bespin\nalice: assault --map Carbon --deck Yoda\nbob: defend --deck Mace",
    );
    table.refuses(
        "result --winner alice --damage Mace=19 --damage 'Clone Trooper 1=2'",
        "name/ambiguous",
    );
    table.play("result --winner alice --damage Mace=19 --damage 'Yoda/Clone Trooper 1=2'");
    assert_eq!(
        both(&table.game(), "damage"),
        json!([{"Yoda/Clone Trooper 1": 2}, {"Mace Windu": 19}])
    );
}
