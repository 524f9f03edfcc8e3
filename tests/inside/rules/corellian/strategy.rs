//! Initiative, Diplomats, assaults and the All-Out Offensive.

use super::*;

/// The last choices of a setup begin turn 1, so points given before them count for it.
fn on_points(settings: &str, six: bool, [rebels, empire]: [u8; 2]) -> Replica {
    let (first, rest) = SITES.trim().split_once('\n').unwrap();
    let points =
        format!("adjust --team rebels --points {rebels}\nadjust --team empire --points {empire}");
    let [fleets, sites] = if six { [THIRD_FLEETS, THIRD_SITES] } else { ["", ""] };
    table(settings, &[FLEETS, fleets, first, &points, rest, sites])
}

#[test]
fn the_team_with_fewer_points_assaults_first_and_the_rebels_on_a_tie() {
    for (points, team, first, second) in [
        ([2, 2], "rebels", "ben", "cal"),
        ([1, 2], "rebels", "ann", "dan"),
        ([2, 1], "empire", "dan", "ann"),
    ] {
        let table = on_points("", false, points);
        assert_eq!(table.game()["initiative"], team);
        table.story(&format!("{second}: assault Talus => not-your-turn\n{first}: assault Talus"));
    }
}

#[test]
fn diplomats_alternate_from_the_team_without_initiative_and_bar_an_assault() {
    let sites = SITES.replace("Nubia", "Aurea").replace("Duro", "Drall").replace("Phemis", "Froz");
    let table = table(
        "",
        &[
            FLEETS,
            &sites,
            "
        ann: assault Talus => not-now
        ann: diplomat Talus => not-your-turn
        cal: diplomat Corfai => occupied
        cal: diplomat Talus
        cal: diplomat Tralus => not-your-turn
        ann: diplomat Talus => diplomat-there
        ann: diplomat Tralus
        cal: diplomat Polanis
        ann: diplomat Vagran => not-now
        ann: assault Tralus => diplomat-there
        close
        close
        cal: decline
        ann: decline
        ann: assault Tralus
    ",
        ],
    );
    assert_eq!(table.game()["turn"], 2);
}

#[test]
fn teams_alternate_until_every_fleet_has_one_battle() {
    let table = four(
        "",
        &["
        ann: assault Corfai => own-location
        ann: assault Polanis
        ben: defend => not-your-turn
        cal: defend --fleet dan
        ben: assault Talus => not-your-turn
        dan: assault Talus => fleet-busy
        cal: assault Polanis => assaulted-twice
        cal: assault Talus
        ann: assault Tralus => not-now
    "],
    );
    let game = table.game();
    assert_eq!(
        [&game["phase"], &game["battles"][0]["defender"], &game["battles"][1]["defender"]],
        ["battle", "dan", "ben"]
    );
}

#[test]
fn the_order_and_places_of_assaults_are_settings() {
    four(
        "alternate_assaults=false one_assault_per_location=false",
        &["
        ann: assault Polanis
        cal: defend
        dan: assault Talus => not-your-turn
        ben: assault Polanis
    "],
    );
}

#[test]
fn a_special_assault_comes_once_a_turn_at_an_unoccupied_location() {
    table(
        "",
        &[
            FLEETS,
            THIRD_FLEETS,
            SITES,
            THIRD_SITES,
            "
        ann: assault Duro --special => occupied
        ann: assault Talus --special
        cal: defend
        dan: assault Tralus --special
        ben: defend
        eve: assault Polanis --special => one-special
        eve: assault Polanis
    ",
        ],
    );
    four(
        r#"raid_locations=["Talus"] show_of_force_locations=["Polanis"]"#,
        &["
        ann: assault Polanis --special => special-location
        ann: assault Talus --special
        cal: defend
        dan: assault Tralus --special => special-location
        dan: assault Polanis --special
    "],
    );
}

#[test]
fn an_offensive_takes_5_points_with_four_fleets_and_8_with_six() {
    for (six, enough) in [(false, 5), (true, 8)] {
        on_points("", six, [enough - 1, 0]).story("ann: all-out => too-few-points");
        let table = on_points("", six, [enough, 0]);
        table.story(
            "
            cal: assault Talus => offensive-first
            cal: all-out => too-few-points
            ben: all-out => armada/admiral-decides
            ann: all-out
        ",
        );
        assert_eq!(table.game()["phase"], "all-out");
        assert!(table.try_record("cal: assault Talus").is_err());
    }
}

#[test]
fn an_offensive_is_declared_only_at_the_start_of_the_phase() {
    on_points("", false, [5, 5]).story(
        "
        cal: all-out => not-your-turn
        ann: decline
        ann: all-out => offensive-too-late
        cal: decline
        ann: assault Talus
        cal: all-out => offensive-too-late
    ",
    );
    on_points("all_out_initiative_first=false", false, [5, 5])
        .story("ann: all-out => not-your-turn\ncal: all-out");
}

#[test]
fn the_offensive_is_fought_by_the_fleets_as_they_stand_and_decides_the_campaign() {
    let bought = format!("dan: refit {}", with("dan", "(56)", "Raider II (48)"));
    let table = four(
        "",
        &[ASSAULTS, RESULTS, "adjust --team empire --points 4", &bought, "close", "cal: all-out"],
    );
    let offensive = table.game()["offensive"].take();
    assert_eq!(offensive["first"], "cal");
    table.story(
        "
        cal: objective Fire Lanes => armada/no-objective
        ann: result --lost Raider II, ann/CR90
        cal: confirm
        adjust --team empire --points 4 => campaign-over
    ",
    );
    // 48 to 44, for the team that was behind.
    assert_eq!(table.game()["winner"], "rebels");
}

#[test]
fn the_offensive_can_be_recorded_play_by_play_for_seven_rounds() {
    let table = on_points("", false, [5, 0]);
    table.story(
        "
        ann: all-out
        cal: obstacle dust
        skip
        cal: place-token => armada/not-your-turn
        ann: place-token
        ben: place-token
        cal: place-token
        dan: place-token
        dan: place-token => armada/not-your-turn
        cal: place-token
        cal: reserve Victory I, Raider => armada/not-your-turn
        ann: reserve CR90 A => armada/reserve-ships
        ann: reserve Assault Frigate, CR90 A
        ben: reserve Nebulon, CR90 B
        skip
        skip
        ann: target dan
        ann: reinforce CR90 A --token 1 => armada/not-round-start
        end-round
        ann: reinforce CR90 A --token 1
        ben: reinforce CR90 B --token 1 => armada/token-in-use
        ben: reinforce CR90 B --token 2
        destroy Raider
    ",
    );
    table.play(&"end-round\n".repeat(5));
    has(&table.describe_next(), "Round 7 of 7");
    table.play("end-round\nann: result\ncal: confirm");
    assert_eq!(table.game()["winner"], "rebels");
}

#[test]
fn the_defenders_win_a_tied_offensive() {
    let table = on_points("", false, [5, 0]);
    table.play("ann: all-out\nresult --lost ann/CR90, Raider");
    assert_eq!(table.game()["winner"], "empire");
}
