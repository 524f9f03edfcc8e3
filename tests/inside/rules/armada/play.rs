//! The order of play in a round.

use super::{BEGIN, FOUR, OBJECTIVES, TWO, table};

#[test]
fn ships_alternate_then_squadrons_in_pairs_and_the_first_player_stays_first() {
    let story = "
        bob: activate Imperial => not-your-turn
        alice: activate Imperial => not-your-unit
        alice: activate MC80, CR90 => activation-count
        alice: activate X-wing 1 => ships-first
        alice: command X-wing 1 => no-command
        alice: activate MC80
        bob: command TIE Fighter 1 => no-command
        bob: activate Imperial
        alice: activate MC80 => already-activated
        alice: activate CR90
        bob: activate Victory
        end-round => round-unfinished
        alice: activate Nebulon
        bob: activate TIE Fighter 1, TIE Fighter 2 => not-your-turn
        alice: activate X-wing 1, X-wing 2, X-wing 3 => activation-count
        alice: activate X-wing 1
        bob: activate TIE Fighter 1 => not-your-turn
        alice: activate X-wing 2
        bob: activate TIE Fighter 1, TIE Fighter 2
        alice: activate X-wing 3
        bob: activate TIE Fighter 3, TIE Fighter 4
        bob: activate TIE Fighter 5, TIE Fighter 6
        end-round
        bob: activate Imperial => not-your-turn
        alice: activate MC80
    ";
    assert_eq!(table("", &[TWO, BEGIN, story]).game()["round"], 2);
}

#[test]
fn a_cited_card_bends_the_order_and_the_log_shows_it() {
    let table = table("", &[TWO, BEGIN, "bob: activate Imperial --effect 'Strategic Adviser'"]);
    assert!(table.log().pop().unwrap().summary.action.contains("Strategic Adviser"));
}

#[test]
fn the_first_player_resolves_simultaneous_effects_first() {
    let story = "
        alice: resolve Dodonna --when start
        bob: resolve Motti --when start
        alice: resolve Dodonna --when Start => first-resolves-first
        alice: resolve Dodonna --when later
    ";
    table("", &[TWO, BEGIN, story]);
}

#[test]
fn pass_tokens_are_the_difference_in_ships_and_one_fewer_for_the_first_player() {
    for (settings, fleets, first, tokens) in [
        ("", TWO, "alice", 1),
        ("", TWO, "bob", 0),
        ("pass_tokens=false", TWO, "alice", 0),
        ("format=sector-fleet", FOUR, "alice", 1),
    ] {
        let table = table(settings, &[fleets, &format!("alice: first {first}")]);
        assert_eq!(table.side("bob")["pass_tokens"], tokens);
        assert_eq!(table.side("alice")["pass_tokens"], 0);
    }
}

#[test]
fn a_pass_costs_a_token_and_never_follows_a_pass() {
    let fleets = format!(
        "alice: fleet alice.txt
        bob: fleet --list '{OBJECTIVES} | Executor I-class Star Dreadnought (381) | • Admiral Motti (19)'"
    );
    let story = "
        alice: pass => no-pass-token
        bob: pass => not-your-turn
        alice: activate MC80
        bob: pass
        alice: activate CR90
        bob: pass => pass-twice
    ";
    assert_eq!(table("", &[&fleets, BEGIN, story]).side("bob")["pass_tokens"], 1);
}
