//! Questions that players have asked.

use super::*;

#[test]
fn a_defender_builds_at_polanis_and_earns_40_from_the_next_turn() {
    let table = four(
        "",
        &[ASSAULTS, "result --at 1 --score cal=1\nresult --at 2 --score ben=1\ncal: build"],
    );
    assert_eq!(table.points()[1], 1);
    assert_eq!(table.each("resources")[2..], [64 - 15, 64]);
    table.play(&[DONE, &ASSAULTS.replace("Polanis", "Talus"), RESULTS].join("\n"));
    assert_eq!(table.each("resources")[2..], [49 + 64 + 20, 64 + 64 + 20]);
}

#[test]
fn rebels_on_2_points_who_destroy_corellia_have_5() {
    let table = four(
        "",
        &["adjust --team rebels --points 2", &ASSAULTS.replace("Polanis", "Corellia"), RESULTS],
    );
    assert_eq!(table.points()[0], 5);
    assert_eq!(table.site("Corellia"), Value::Null);
}

#[test]
fn a_base_with_no_victory_bonus_gives_1_point() {
    let sites = SITES.replace("Nubia", "New Plympto");
    let table = table("", &[FLEETS, &sites, &ASSAULTS.replace("Polanis", "New Plympto"), RESULTS]);
    assert_eq!(table.points()[0], 1);
    assert_eq!(table.site("New Plympto"), Value::Null);
}

#[test]
fn a_ship_takes_a_second_upgrade_after_turn_1() {
    let refit =
        format!("dan: refit {}", with("dan", "(56)", "• Gunnery Team (7) | • Intel Officer (7)"));
    assert_eq!(four("", &[ASSAULTS, RESULTS, &refit]).fleet("dan")["value"], 174);
}

#[test]
fn squadrons_that_losses_leave_above_a_third_fight_on_and_no_more_are_bought() {
    let fighters =
        |count: u8| format!("Squadrons: | • {count} x TIE Fighter Squadron ({})", count * 8);
    let after = |count| list("dan", "Gladiator I (56)", &fighters(count));
    // Without the Gladiator, they are 64 of 168.
    let table = table(
        "",
        &[
            FLEETS,
            &format!("dan: fleet {}", with("dan", "(56)", &fighters(8))),
            SITES,
            ASSAULTS,
            "adjust --scar dan/Gladiator\nresult --at 1 --score cal=1\nresult --at 2 --lost Gladiator",
            &format!("dan: refit {} => squadron-share\ndan: refit {}\nclose", after(9), after(8)),
            ASSAULTS,
            RESULTS,
        ],
    );
    assert_eq!(table.fleet("dan")["value"], 168);
}

#[test]
fn an_eliminated_vader_cannot_return_as_an_officer() {
    four(
        "",
        &[
            ASSAULTS,
            "adjust --scar cal/Vader\nresult --at 1 --lost Vader\nresult --at 2 --score dan=1",
            &format!("dan: refit {} => name-gone", with("dan", "(56)", "• Darth Vader (4)")),
        ],
    );
}

#[test]
fn stations_that_every_defender_has_left_count_as_destroyed() {
    let table = four(
        "",
        &[
            &format!("{ASSAULTS} --special"),
            "
        result --at 1 --score ann=1
        result --at 2 --retreated Nebulon --retreated CR90
    ",
        ],
    );
    // 128 + 2 stations of 40 + 40 for the win.
    assert_eq!(table.each("resources")[2..], [124, 124]);
}
