//! Bonus cards and decks.

use serde_json::json;

use super::{ALICE_WINS, DUEL, both, started};

#[test]
fn either_player_buys_until_the_mover_has_moved() {
    let table = started("starting_credits=800", "bob: buy card Air\nalice: buy card Bacta");
    let game = table.game();
    assert_eq!(both(&game, "credits"), json!([600, 200]));
    assert_eq!(both(&game, "cards"), json!([["Bacta Tank"], ["Air Support"]]));

    let table = started("", "alice: move Bespin");
    table.refuses("alice: buy card Bacta", "conquest/shop-closed");
    table.refuses("bob: buy card Bacta", "conquest/shop-closed");
    table.refuses("bob: buy deck Jango", "conquest/shop-closed");
    table.play("alice: end-turn\nalice: buy card Bacta");
}

#[test]
fn a_deck_costs_1600_and_nothing_is_sold_on_credit() {
    let table = started("starting_credits=1599", "");
    table.refuses("alice: buy deck Mace", "conquest/cannot-afford");
    table.play("adjust alice --credits 1\nalice: buy deck Mace");
    let alice = &table.game()["players"]["alice"];
    assert_eq!((&alice["credits"], &alice["decks"][3]), (&json!(0), &json!("Mace Windu")));
    table.refuses("alice: buy card Bacta", "conquest/cannot-afford");
}

#[test]
fn a_deck_is_of_the_buyers_faction_and_was_never_owned() {
    let script = format!("{DUEL}result --winner alice --damage Boba=14 --damage Greedo=7");
    let table = started("starting_credits=5000", &script);
    table.refuses("bob: buy deck Mace", "conquest/wrong-faction");
    table.refuses("bob: buy deck Vader", "conquest/deck-taken");
    table.refuses("bob: buy deck Boba", "conquest/deck-taken");
    table.play("bob: buy deck Jango\nbob: move Kamino\nbob: assault --map Kamino --deck Jango");
}

#[test]
fn a_played_card_returns_to_the_shop_and_an_unplayed_one_stays() {
    let table = started("starting_credits=2000", "alice: buy card Bacta\nbob: buy card Air");
    table.refuses("bob: buy card Bacta", "conquest/card-taken");
    table.refuses("alice: buy card Bacta", "conquest/card-taken");
    table.play(
        "alice: move Bespin
         alice: assault --map Carbon --deck Han --card Bacta
         bob: defend --deck Boba --card Air
         result --winner alice --surrender --turns 3 --played Air",
    );
    assert_eq!(both(&table.game(), "cards"), json!([["Bacta Tank"], []]));
    table.play("alice: buy card Air");
}

#[test]
fn only_a_held_card_is_chosen_and_only_a_chosen_one_played() {
    let table = started("", "alice: buy card Bacta\nalice: move Bespin");
    table.refuses("alice: assault --map Carbon --deck Han --card Air", "conquest/card-not-held");
    table.play("alice: assault --map Carbon --deck Han");
    table.refuses("bob: defend --deck Boba --card Bacta", "conquest/card-not-held");
    table.play("bob: defend --deck Boba");
    table.refuses(&format!("{} --played Bacta", ALICE_WINS.trim()), "conquest/card-not-chosen");
}

#[test]
fn with_require_ready_the_mover_waits_in_every_turn() {
    let table = started("require_ready=true", "");
    table.refuses("alice: move Bespin", "conquest/not-ready");
    table.refuses("alice: ready", "conquest/mover-ready");
    table.play("bob: ready");
    table.refuses("bob: buy card Bacta", "conquest/shop-closed");
    table.play("alice: buy card Bacta\nalice: move Bespin\nalice: end-turn");
    table.refuses("bob: move Kamino", "conquest/not-ready");
    table.play("alice: ready\nbob: move Kamino");
}
