//! Who is first, the objective, and the rest of a standard setup.

use super::{FOUR, TWO, table};

#[test]
fn the_cheaper_fleet_chooses_and_the_first_player_picks_from_the_seconds_objectives() {
    let story = "
        bob: first bob => not-the-chooser
        coin bob => no-tie
        alice: flip => no-tie
        alice: declare => not-now
        carol: first alice => not-playing
        first alice => action/players-only
        alice: first bob
        alice: first alice => not-now
        alice: objective Contested Outpost => first-chooses
        bob: objective Fire Lanes => not-offered
        bob: objective Contested Outpost
    ";
    let game = table("", &[TWO, story]).game();
    assert_eq!([&game["first"], &game["objective"]], ["bob", "Contested Outpost"]);
}

#[test]
fn on_a_tie_a_real_coin_needs_both_sides_or_an_official() {
    let tie = "alice: fleet alice.txt\nbob: fleet alice.txt\nalice: first alice => not-now";
    let then = "alice: first alice => not-the-chooser\nbob: first alice";
    for toss in ["coin bob", "alice: coin bob\nbob: first bob => not-now\nbob: confirm"] {
        assert_eq!(table("", &[tie, toss, then]).game()["first"], "alice");
    }
}

#[test]
fn a_team_chooses_through_its_grand_admiral() {
    let story = "
        bob: first bob => not-the-chooser
        carol: first carol => admiral-decides
        alice: first dave
        dave: objective Most Wanted => admiral-decides
        bob: objective Solar Corona => not-offered
        bob: objective Most Wanted
    ";
    assert_eq!(table("format=sector-fleet", &[FOUR, story]).game()["first"], "bob");
}

#[test]
fn tied_teams_toss_for_which_grand_admiral_chooses() {
    let story = "
        alice: fleet alice.txt --team red --grand-admiral
        carol: fleet bob.txt --team red
        bob: fleet bob.txt --team blue --grand-admiral
        dave: fleet alice.txt --team blue
        alice: first alice => not-now
        carol: flip => admiral-decides
        coin dave
        dave: first bob => admiral-decides
        bob: first bob
    ";
    assert_eq!(table("format=sector-fleet", &[story]).game()["first"], "bob");
}

#[test]
fn the_second_player_places_first_and_the_first_deploys_first() {
    let story = "
        alice: first alice
        alice: objective Minefields
        alice: obstacle station => not-your-turn
        bob: obstacle dust => no-such-obstacle
        bob: obstacle station --at 900,400 => no-positions
        bob: obstacle station
        alice: obstacle station => no-such-obstacle
        bob: obstacle debris => not-your-turn
        bob: obstacle debris --effect Minefields
        alice: obstacle debris
        bob: obstacle debris => no-such-obstacle
        bob: obstacle asteroid
        alice: obstacle asteroid
        alice: deploy MC80 => not-now
        bob: obstacle asteroid
        bob: deploy Imperial => not-your-turn
        alice: deploy Imperial => not-your-unit
        alice: deploy MC80, CR90 => deploy-count
        alice: deploy X-wing 1, X-wing 2 => ship-first
        alice: deploy MC80
        bob: deploy Imperial
        alice: deploy MC80 => unit-status
        alice: deploy X-wing 1 => deploy-count
        alice: deploy X-wing 1, X-wing 1 => named-twice
        alice: deploy X-wing 1, X-wing 2
    ";
    assert_eq!(table("", &[TWO, story]).game()["obstacles"].as_array().unwrap().len(), 6);
}
