//! Starting fleets and the first sites.

use super::*;

#[test]
fn a_starting_fleet_has_400_points_and_one_upgrade_a_ship() {
    let ships = "Nebulon-B Escort Frigate (57) | ".repeat(2)
        + "Assault Frigate Mark II B (72) | Nebulon-B Support Refit (51)";
    let two = with("ben", "(27)", "• Turbolaser Reroute Circuits (7) | • Intel Officer (7)");
    let table = table(
        "",
        &[
            // 123 + 237 + 44 = 404, and 399 with the cheaper corvette.
            &format!(
                "ben: fleet {} => armada/illegal-fleet",
                with("ben", "(39)", &format!("{ships} | CR90 Corvette A (44)"))
            ),
            &format!(
                "ben: fleet {}",
                with("ben", "(39)", &format!("{ships} | CR90 Corvette B (39)"))
            ),
            &format!("ben: fleet {two} => armada/illegal-fleet"),
            &format!("ben: fleet {}", with("ben", "(27)", "• Turbolaser Reroute Circuits (7)")),
        ],
    );
    assert_eq!([&table.fleet("ben")["value"], &table.fleet("ben")["resources"]], [130, 0]);
}

#[test]
fn the_commander_can_count_as_the_upgrade() {
    let line = format!(
        "ben: fleet {} => armada/illegal-fleet",
        with("ben", "(27)", "• Turbolaser Reroute Circuits (7)")
    );
    table("commander_is_upgrade=true", &[&line, "ben: fleet ben.txt"]);
}

#[test]
fn a_unique_name_is_in_one_fleet_of_a_team() {
    table(
        "",
        &["
        ann: fleet ann.txt
        ben: fleet ann.txt => name-taken
        ann: fleet cal.txt --number 2 => wrong-team
        ann: withdraw
        ben: fleet ann.txt
    "],
    );
}

#[test]
fn the_teams_are_even_and_each_has_one_grand_admiral() {
    table(
        "",
        &[
            FLEETS,
            "
        eve: fleet eve.txt
        cal: site Nubia => team-size
        eve: withdraw
        ben: grand-admiral
        cal: site Nubia => one-admiral
        ben: grand-admiral --step-down
        cal: site Nubia
        eve: fleet eve.txt => not-now
        eve: site Corfai --base => no-fleet
    ",
        ],
    );
}

#[test]
fn one_imperial_base_is_followed_by_two_rebel_presences_half_of_them_bases() {
    for (settings, shown) in [("", "presence"), ("secrets=false", "base")] {
        let table = table(
            settings,
            &[
                FLEETS,
                "
            ann: site Corfai --base => not-your-turn
            cal: site Corellia => occupied
            cal: site Nubia --outpost => imperial-base
            cal: site Nubia
            ann: site Corfai --base
            cal: site Duro => not-your-turn
            ben: site Selonia --base
            cal: site Duro
            ann: site Phemis --base => site-limit
            ann: site Phemis --outpost
            ann: site Talus --outpost
        ",
            ],
        );
        let game = table.game();
        assert_eq!(
            [&game["locations"]["Corellia"]["team"], &game["phase"]],
            ["empire", "strategy"]
        );
        assert_eq!(game["locations"].as_object().unwrap().len(), 25);
        assert_eq!(table.site("Corfai"), shown);
    }
}

#[test]
fn one_person_runs_several_fleets() {
    let table = table(
        "",
        &[
            "
        ann: fleet ann.txt
        ann: fleet ben.txt --number 2
        cal: fleet cal.txt
        cal: fleet dan.txt --number 2
    ",
            SITES,
            "
        ann: assault Polanis
        cal: defend
        cal: assault Sacorria
        ann: result --score ann=1 => which-battle
        ann: result --at Polanis --lost Raider
        cal: confirm --at Polanis
        cal: result --at Sacorria --lost CR90
        ann: confirm
    ",
        ],
    );
    assert_eq!(table.points(), [1, 1]);
    assert_eq!(table.fleet("ann 2")["scarred"], json!(["CR90 B"]));
    table.play("ann: done\nann: done\ncal: done\ncal: done\nadjust --team empire --points 4");
    assert_eq!(table.game()["turn"], 2);
    table.play("close\nclose\ncal: all-out\nann: result --lost Gladiator\ncal: confirm");
    assert_eq!(table.game()["winner"], "rebels");
}
