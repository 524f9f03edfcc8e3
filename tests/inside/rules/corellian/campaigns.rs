//! The campaigns in `fixtures/corellian/`, whose comments have the arithmetic.

use super::*;

fn played(script: &str) -> Replica {
    let table = table("", &[]);
    table.write("ben-refit.txt", read("ben-refit.txt"));
    table.play(&read(script));
    assert!(table.is_settled());
    table
}

#[test]
fn four_fleets_play_to_9_points() {
    let table = played("won-on-points.txt");
    assert_eq!(table.game()["winner"], "rebels");
    assert_eq!(table.points(), [9, 2]);
    assert_eq!(table.each("resources"), [106, 83, 83, 67]);
}

#[test]
fn six_fleets_end_in_an_all_out_offensive() {
    let table = played("won-by-offensive.txt");
    assert_eq!(table.game()["winner"], "empire");
    assert_eq!(table.points(), [8, 2]);
    assert_eq!(
        PLAYERS.map(|name| table.fleet(name)["resources"].take()),
        [112, 111, 110, 37, 52, 52]
    );
}

#[test]
fn a_six_player_turn_takes_17_commands() {
    let log = played("won-by-offensive.txt").log();
    assert_eq!(log.iter().filter(|event| event.round == 2).count(), 17);
}
