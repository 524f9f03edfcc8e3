//! Campaign points, resources and building.

use super::*;

#[test]
fn income_is_split_with_the_remainder_in_roster_order_and_is_kept() {
    let table = four("", &[ASSAULTS, RESULTS]);
    assert_eq!(table.each("resources"), [51, 50, 64, 64]);
    assert_eq!(table.each("refit_points"), [35, 35, 40, 40]);
    table.play(&[DONE, ASSAULTS, RESULTS].join("\n"));
    assert_eq!(table.each("resources"), [102, 100, 128, 128]);
    assert_eq!(table.each("refit_points"), [35, 35, 40, 40]);

    let table = four("share_remainder=false repair_yards_points=0", &[ASSAULTS, RESULTS]);
    assert_eq!(table.each("resources"), [50, 50, 64, 64]);
    assert_eq!(table.each("refit_points"), [30; 4]);
}

#[test]
fn a_defender_who_wins_gets_1_point_and_keeps_the_site() {
    let table = four(
        "",
        &["ann: assault Corellia\ncal: defend\ndan: assault Corfai\nben: defend
        result --at 1 --score cal=1
        result --at 2 --score ben=1
        cal: build => cannot-build
    "],
    );
    assert_eq!(table.points(), [1, 1]);
    assert_eq!([table.site("Corellia"), table.site("Corfai")], ["base", "base"]);
}

#[test]
fn the_target_is_9_with_four_fleets_and_12_with_six() {
    let end = |settings, [rebels, empire]: [u8; 2]| {
        let points = format!(
            "adjust --team rebels --points {rebels}\nadjust --team empire --points {empire}"
        );
        four(settings, &[ASSAULTS, &points, RESULTS]).game()["winner"].take()
    };
    // Each team wins one more point.
    assert_eq!(end("", [7, 0]), Value::Null);
    assert_eq!(end("", [8, 0]), "rebels");
    assert_eq!(end("", [8, 9]), "empire");
    assert_eq!(end("", [8, 8]), Value::Null);
    assert_eq!(end("tied_finish=empire", [8, 8]), "empire");
    assert_eq!(table("", &[FLEETS, THIRD_FLEETS, SITES, THIRD_SITES]).game()["target"], 12);
}

#[test]
fn a_winner_builds_once_where_they_fought_before_refitting() {
    let table = four(
        "",
        &[
            ASSAULTS,
            RESULTS,
            "
        ben: build base => cannot-build
        ben: build base --fleet ann => not-your-fleet
        dan: build outpost => imperial-base
        ann: build outpost
        ann: build base => cannot-build
        dan: build
    ",
        ],
    );
    assert_eq!(table.each("resources"), [51, 50, 64, 64 - 15]);
    assert_eq!([table.site("Polanis"), table.site("Sacorria")], ["presence", "base"]);
    let refit = format!("dan: refit --more {}", with("dan", "(56)", "• Gunnery Team (7)"));
    four("", &[ASSAULTS, RESULTS, &refit, "dan: build => build-first"]);
    four("base_cost=52", &[ASSAULTS, RESULTS, "ann: build base => cannot-afford\ndan: build"]);
}

#[test]
fn building_on_a_destroyed_site_is_a_setting() {
    let turn = "ann: assault Duro\ncal: defend\ndan: assault Sacorria";
    four("", &[turn, RESULTS, "ann: build base"]);
    four("build_after_destroying=false", &[turn, RESULTS, "ann: build base => cannot-build"]);
}

#[test]
fn four_fleets_have_5_imperial_bases_3_rebel_bases_and_4_outposts() {
    for settings in ["", "secrets=false"] {
        let turn = |a, b| format!("ann: assault {a}\ncal: defend\ndan: assault {b}\n{RESULTS}");
        four(
            settings,
            &[
                &turn("Polanis", "Sacorria"),
                "ann: build base\ndan: build\nclose",
                &turn("Talus", "Tralus"),
                "ann: build base => site-limit\nann: build outpost\ndan: build\nclose",
                &turn("Vagran", "Sileria"),
                "dan: build => site-limit\nann: build outpost\nclose",
                &turn("Talfaglio", "Sileria"),
                "ann: build outpost => site-limit",
            ],
        );
    }
}

#[test]
fn the_phase_ends_when_all_are_done_or_an_official_closes_it() {
    let table = four(
        "",
        &[
            ASSAULTS,
            "
        ann: done => not-now
        result --at 1 --lost Raider
        result --at 2 --score dan=1
        ann: done
        ann: done => already-done
        ben: done
        ann: close => armada/officials-only
    ",
        ],
    );
    has(&table.describe_next(), "waiting for cal and dan");
    table.play("close");
    assert_eq!(table.game()["turn"], 2);
    assert_eq!(table.fleet("cal")["scarred"], json!([]));
}

#[test]
fn resources_are_passed_on_only_with_the_setting() {
    four("", &[ASSAULTS, RESULTS, "cal: give dan 4 => no-gifts"]);
    let table = four(
        "gifts=true",
        &[
            ASSAULTS,
            RESULTS,
            "
        cal: give ann 4 => no-gifts
        cal: give dan 65 => cannot-afford
        cal: give dan 64
    ",
        ],
    );
    assert_eq!(table.each("resources"), [51, 50, 0, 128]);
}
