//! The campaigns in `fixtures/corellian/`, whose comments have the arithmetic, and the demo.

use crate::*;

fn played(script: &str) -> Device {
    let (table, path) = (table("", &[]), fixture("corellian").join(script));
    table.ok(&format!("record --file {}", shlex::try_quote(path.to_str().unwrap()).unwrap()));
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
    let log = played("won-by-offensive.txt").log("");
    assert_eq!(log.iter().filter(|event| event["round"] == 2).count(), 17);
}

#[test]
fn a_campaign_replays_from_its_log() {
    let (first, second) = (played("won-on-points.txt"), table("", &[]));
    second.play(&first.ok("log --script"));
    assert_eq!(second.game(), first.game());
}

#[test]
fn the_demo_ends_with_nothing_open() {
    let viewer = Device::new("viewer");
    viewer.ok("demo demo --rules corellian");
    let summary = viewer.json("-C demo/ledger audit")["summary"].take();
    assert_eq!(summary["open_findings"], 0);
    party::has(&party::text(&summary["outcome"]), "won by the Rebels, in the All-Out Offensive");
}
