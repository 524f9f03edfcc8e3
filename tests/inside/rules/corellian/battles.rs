//! Objectives, tokens, scars, retreats and veterans.

use super::*;

const SPECIALS: &str = "ann: assault Talus --special\ncal: defend\ndan: assault Tralus --special";

#[test]
fn the_attacker_is_first_player_and_so_loses_a_tie() {
    let table = four(
        "",
        &[ASSAULTS, "result --at 1 --lost CR90, Raider\nresult --at 2 --score dan=5 --score ben=5"],
    );
    let battles = table.game()["battles"].take();
    assert_eq!([&battles[0]["winner"], &battles[1]["winner"]], ["empire", "rebels"]);
}

#[test]
fn a_tied_raid_goes_to_the_attacker_and_a_tied_show_of_force_does_not() {
    let table = four(
        "",
        &[SPECIALS, "result --at 1 --lost CR90, Raider\nresult --at 2 --score dan=5 --score ben=5"],
    );
    let battles = table.game()["battles"].take();
    assert_eq!([&battles[0]["winner"], &battles[1]["winner"]], ["rebels", "rebels"]);
}

#[test]
fn a_base_is_defended_with_a_base_defense_and_elsewhere_the_attacker_picks() {
    let table = four(
        "",
        &["
        ann: assault Duro
        cal: defend
        dan: assault Phemis
        ben: defend
        ann: objective Ion Cannon => not-the-chooser
        cal: objective Fire Lanes => wrong-objective
        cal: objective Ion Cannon
        ben: objective Fire Lanes => not-the-chooser
        dan: objective Precision Strike => wrong-objective
        dan: objective Fire Lanes
    "],
    );
    assert_eq!([table.site("Phemis"), table.site("Corfai")], ["outpost", "presence"]);
    four(
        "",
        &["
        ann: assault Sileria
        cal: defend
        dan: assault Talfaglio
        ann: objective Fire Lanes => wrong-objective
        ann: objective Asteroids
        dan: objective Fire Lanes
    "],
    );
}

#[test]
fn the_first_player_spends_spynet_tokens_first() {
    let sites = SITES
        .replace("Nubia", "Centerpoint")
        .replace("Phemis", "Forvand")
        .replace("Truuzdann", "\"Raider's Point\"");
    table(
        "",
        &[
            FLEETS,
            &sites,
            ASSAULTS,
            "
        ann: spynet 3 => no-token
        ann: spynet
        cal: spynet
        ann: spynet => spynet-order
        dan: spynet => no-token
        ben: spynet
        ben: spacers => no-token
        dan: spacers
    ",
        ],
    );
}

#[test]
fn tokens_carry_over_only_with_the_setting() {
    let turns = [ASSAULTS, RESULTS, DONE, ASSAULTS].join("\n");
    four("", &[&turns, "cal: spacers 2 => no-token\ncal: spacers 1"]);
    four("tokens_carry_over=true", &[&turns, "cal: spacers 3 => no-token\ncal: spacers 2"]);
}

#[test]
fn a_scarred_ship_is_eliminated_with_its_upgrades_and_the_commander_survives() {
    let armed = format!("ben: fleet {}", with("ben", "(27)", "• Raymus Antilles (7)"));
    let table = table(
        "",
        &[
            FLEETS,
            &armed,
            SITES,
            "adjust --scar ben/Nebulon",
            ASSAULTS,
            "
        result --at 1 --lost X-wing
        result --at 2 --lost Nebulon
        ben: done => no-flagship
    ",
        ],
    );
    let game = table.game();
    assert_eq!(game["fleets"]["ann"]["scarred"], json!(["X-wing"]));
    assert_eq!(
        [&game["fleets"]["ben"]["units"], &game["fleets"]["ben"]["stored"]],
        [&json!(["CR90 B"]), &json!(["Mon Mothma"])]
    );
    assert_eq!(game["gone"]["rebels"], json!(["Raymus Antilles"]));
    table.play("ben: refit --flagship CR90");
    assert_eq!(table.fleet("ben")["value"], 39 + 27);
}

#[test]
fn a_fleet_with_no_ship_left_does_not_stop_the_campaign() {
    let table = four(
        "",
        &[
            "adjust --scar ben/Nebulon\nadjust --scar ben/CR90",
            ASSAULTS,
            "
        result --at 1 --score ann=1
        result --at 2 --lost Nebulon, CR90
        close
    ",
            ASSAULTS,
        ],
    );
    table.describe_next();
    table.play("result --at 1 --score ann=1\nresult --at 2 --score dan=1");
    assert_eq!(table.points(), [2, 2]);
}

#[test]
fn a_wiped_out_fleets_squadrons_are_neither_scored_nor_scarred() {
    let table = four("", &[ASSAULTS]);
    has(&table.record("result --at 1 --wiped cal").effects.join("\n"), "ann scores 141");
    assert_eq!(table.fleet("cal")["scarred"], json!(["Raider I", "Victory I"]));
}

#[test]
fn a_ship_retreats_in_rounds_4_and_5_and_is_scored_but_not_scarred() {
    let table = four(
        "",
        &[
            ASSAULTS,
            "
        result --at 1 --retreated Raider=3 => no-retreat
        result --at 1 --retreated Raider=6 => no-retreat
        result --at 1 --retreated Vader=4 => no-retreat
        result --at 1 --retreated Raider=4 --lost X-wing
        result --at 2 --retreated CR90=5
    ",
        ],
    );
    assert_eq!(table.points(), [1, 1]);
    assert_eq!(table.each("scarred"), [json!(["X-wing"]), json!([]), json!([]), json!([])]);
}

#[test]
fn a_veteran_is_a_ship_or_unique_squadron_that_killed_and_survived() {
    let table = four(
        "",
        &[
            ASSAULTS,
            "
        result --at 1 --lost Raider --veteran X-wing => no-veteran
        result --at 1 --lost Raider, Luke --veteran Luke => no-veteran
        result --at 1 --retreated Raider --veteran Luke => no-veteran
        result --at 1 --lost Raider, TIE Fighter --veteran Luke, CR90
    ",
        ],
    );
    assert_eq!(table.fleet("ann")["veterans"], json!(["CR90 A", "Luke Skywalker"]));
    four(
        "veteran_cap=1",
        &[
            ASSAULTS,
            "
        result --at 1 --lost Raider, TIE Fighter --veteran Luke, CR90 => no-veteran
        result --at 1 --lost Raider, TIE Fighter --veteran Luke
    ",
        ],
    );
}

#[test]
fn special_assaults_pay_resources_and_no_points() {
    let results = "
        result --at 1 --stations 1 => stations
        result --at 1 --tokens ann=2 --retreated Raider
        result --at 2 --stations 3 => stations
        result --at 2 --stations 1 --lost Gladiator
    ";
    // Rebels: 101 + 3 tokens of 20 + 40 for each win = 241. Empire: 128 + 40 for the station.
    let table = four("", &[SPECIALS, results, "ann: build base => cannot-build"]);
    assert_eq!(table.points(), [0, 0]);
    assert_eq!(table.each("resources"), [121, 120, 84, 84]);
    let table = four(
        "share_rewards=false build_after_special=true",
        &[SPECIALS, results, "ann: build outpost"],
    );
    assert_eq!(table.each("resources"), [51 + 100, 50 + 40, 64, 64 + 40]);
}
