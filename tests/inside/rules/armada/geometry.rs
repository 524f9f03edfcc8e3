//! Both sides of each boundary. The table is 914 mm deep, and 1829 or 2743 long.

use super::{FOUR, THIRDS, table};

#[test]
fn the_setup_area_is_the_small_table_or_a_foot_in_from_the_large_ones_ends() {
    let small = "
        alice: place-token --at 1830,400 => outside-area
        alice: place-token --at 1829,400
        carol: place-token --at 0,400
    ";
    let large = "
        alice: place-token --at 304,400 => outside-area
        alice: place-token --at 305,400
        carol: place-token --at 2439,400 => outside-area
        carol: place-token --at 2438,400
        skip
        skip
        alice: deploy MC80 --at 304,100 => outside-area
        alice: deploy MC80 --at 305,100
        carol: deploy Y-wing 1, Y-wing 2 --at 304,100 => outside-area
        carol: deploy Y-wing 1, Y-wing 2 --at 305,200
        skip --setup
        end-round
        alice: move-token 1 --to 228,400
    ";
    for (thirds, story) in [("", small), (THIRDS, large)] {
        table("format=all-out", &[FOUR, thirds, "alice: declare\nskip", story]);
    }
}

#[test]
fn every_distance_ends_on_its_last_millimetre() {
    let story = "
        alice: declare
        bob: obstacle dust --at 500,184 => near-edge
        bob: obstacle dust --at 500,185
        alice: obstacle dust --at 577,185 => too-close
        alice: obstacle dust --at 578,185
        skip
        alice: place-token --at 100,184 => near-edge
        alice: place-token --at 100,730 => near-edge
        alice: place-token --at 100,185
        carol: place-token --at 283,429 => too-close
        carol: place-token --at 284,429
        bob: place-token --at 1829,729
        skip
        alice: reserve MC80
        skip
        alice: deploy Nebulon --at 900,185 => outside-zone
        alice: deploy Nebulon --at 900,184
        carol: deploy CR90 B
        bob: deploy Imperial --at 900,729 => outside-zone
        bob: deploy Imperial --at 900,915 => outside-area
        bob: deploy Imperial --at 900,730
        skip --setup
        end-round
        carol: move-token 2 --to 362,429 => too-far
        carol: move-token 2 --to 361,429
        alice: reinforce MC80 --token 2 --at 283,429 => too-far
        alice: reinforce MC80 --token 2 --at 438,429
        bob: move-token 3 --to 1830,729 => outside-area
    ";
    let game = table("format=all-out", &[FOUR, story]).game();
    assert_eq!(game["tokens"][1]["at"], serde_json::json!([361, 429]));
}

#[test]
fn the_distances_are_a_setting() {
    let story = "
        alice: declare
        skip
        alice: place-token --at 0,30 => near-edge
        alice: place-token --at 0,31
        carol: place-token --at 50,31 => too-close
        carol: place-token --at 51,31
    ";
    table("format=all-out distances=[10,20,30,40,50]", &[FOUR, story]);
}
