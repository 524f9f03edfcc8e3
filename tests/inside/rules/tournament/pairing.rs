//! Clubs, rematches and byes in drawn rounds.

use std::collections::{BTreeMap, BTreeSet};

use super::{Replica, event, has, numbered};
use crate::{projection::Detail, query::competition};

/// Draws a round, and enters results whose margins follow from `seed`. Gives its tables.
fn play_round(laptop: &Replica, seed: usize) -> Vec<Vec<String>> {
    laptop.play("pair");
    let tables = laptop.tables();
    let games = (1..).zip(&tables).filter(|(_, table)| table.len() == 2);
    let slip = |(number, _): (usize, _)| {
        format!("result {number} {} 201\n", (seed * 7 + number * 5) % 9 * 50)
    };
    laptop.play(&String::from_iter(games.map(slip)));
    tables
}

/// How many different games and byes there are in so many drawn rounds.
fn distinct_tables(laptop: &Replica, rounds: usize, seed: usize) -> usize {
    let mut tables = Vec::from_iter((0..rounds).flat_map(|round| play_round(laptop, seed + round)));
    tables.iter_mut().for_each(|table| table.sort());
    BTreeSet::from_iter(tables).len()
}

/// Players whose names, and so whose draws, differ with the seed.
fn field(players: usize, seed: usize) -> String {
    Vec::from_iter(numbered(players).iter().map(|name| format!("{name}x{seed}"))).join(" ")
}

#[test]
fn six_players_have_five_rounds_without_a_rematch_planned_or_not() {
    for seed in 0..24 {
        let laptop = event(["", "swiss_rounds=5"][seed % 2], &field(6, seed), "");
        assert_eq!(distinct_tables(&laptop, 5, seed), 15, "seed {seed}");
    }
}

#[test]
fn a_round_that_would_leave_two_groups_of_three_is_not_drawn() {
    // By points a meets f, b meets d and c meets e, and then a, b and c could only meet each other.
    let two_rounds = "pair --table a d --table b e --table c f\nresult 1 400 0\nresult 2 200 100\nresult 3 100 200
        pair --table a e --table b f --table c d\nresult 1 400 0\nresult 2 0 400\nresult 3 0 400";
    let planned = event("swiss_rounds=4", "a b c d e f", two_rounds);
    planned.play("pair");
    assert_ne!(planned.meetings(), "a-f b-d c-e");
    let last_round = event("swiss_rounds=3", "a b c d e f", two_rounds);
    last_round.play("pair");
    assert_eq!(last_round.meetings(), "a-f b-d c-e");
}

#[test]
fn every_planned_round_is_free_of_rematches_until_everyone_has_met() {
    for players in [4usize, 5, 7, 8, 9, 10, 12, 16] {
        let rounds = players.next_multiple_of(2) - 1;
        for settings in [format!("swiss_rounds={rounds}"), "round_robin=true".into()] {
            let laptop = event(&settings, &field(players, 0), "");
            assert_eq!(laptop.game()["plan"]["swiss_rounds"], rounds);
            assert_eq!(
                distinct_tables(&laptop, rounds, players),
                rounds * players.div_ceil(2),
                "{players}, {settings}"
            );
            let projection = laptop.session().project(Detail::Verdicts).unwrap();
            competition::check_draw(&projection, rounds - 1).unwrap();
        }
    }
}

#[test]
fn a_rematch_that_cannot_be_avoided_is_announced() {
    let laptop = event("", "a b c d", "");
    for round in 0..3 {
        assert_eq!(laptop.doubts("pair"), "", "round {round}");
        laptop.play("result 1 200 100\nresult 2 300 100");
    }
    has(&laptop.doubts("pair"), "No pairing of this round avoids a rematch: it has 2");
}

#[test]
fn nobody_has_a_third_bye_before_everyone_has_had_a_second() {
    let laptop = event("", "a b c", "");
    let mut byes = BTreeMap::new();
    for round in 0..6 {
        let bye = play_round(&laptop, round).pop().unwrap();
        *byes.entry(bye).or_insert(0) += 1;
    }
    assert_eq!(Vec::from_iter(byes.into_values()), [2, 2, 2]);
}

#[test]
fn clubmates_meet_in_round_one_only_as_often_as_they_must() {
    // Each case has the clubs' sizes, and the fewest games between clubmates.
    for (sizes, fewest) in [
        (&[4, 4][..], 0),
        (&[4, 2, 1, 1], 0),
        (&[3, 2], 0),
        (&[3, 3, 3], 0),
        (&[6, 2], 2),
        (&[6, 1], 2),
    ] {
        for seed in 0..4 {
            let clubs = ["r", "s", "e", "w"].into_iter().zip(sizes);
            let players = Vec::from_iter(clubs.flat_map(|(club, &size)| {
                (0..size).map(move |number| format!("{club}{number}x{seed}"))
            }));
            // Letter case does not make another club.
            let club_of = |(index, name): (usize, &String)| {
                format!(
                    "club {name} {}\n",
                    if index % 2 == 0 { name[..1].into() } else { name[..1].to_uppercase() }
                )
            };
            let laptop = event(
                "",
                &players.join(" "),
                &String::from_iter(players.iter().enumerate().map(club_of)),
            );
            let tables = play_round(&laptop, seed);
            let clubmates =
                tables.iter().filter(|table| table.len() == 2 && table[0][..1] == table[1][..1]);
            assert_eq!(clubmates.count(), fewest, "{tables:?}");
        }
    }
}

#[test]
fn the_suggested_rounds_follow_the_turnout() {
    for (players, rounds) in [(2, 1), (4, 3), (8, 3), (9, 4), (24, 5)] {
        assert_eq!(
            event("", &numbered(players).join(" "), "").game()["plan"]["suggested_rounds"],
            rounds
        );
    }
    let laptop =
        event("swiss_rounds=3", "a b c d", "plan 1\npair\nresult 1 200 100\nresult 2 200 100");
    has(&laptop.describe_next(), "Round 1 of 1 is complete");
    assert!(!laptop.describe_next().lines().any(|line| line == "pair"));
    has(&laptop.doubts("pair"), "This is round 2, and the plan has 1 Swiss round");
}
