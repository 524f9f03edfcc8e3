//! People who record at once, offline.

use super::*;
use crate::{app::MakeSeal, testing::rules::replica::accepted};

#[test]
fn six_devices_fight_and_refit_at_once_with_no_conflict() {
    let assaults =
        "ann: assault Polanis\ncal: defend\ndan: assault Sacorria\nben: defend\neve: assault Talus";
    let (organizer, all) =
        devices(PLAYERS, &[FLEETS, THIRD_FLEETS, SITES, THIRD_SITES, assaults].join("\n"));
    let [ann, ben, eve, cal, dan, fay] = &all;
    for (winner, loser, lost) in [(ann, cal, "Raider"), (dan, ben, "CR90"), (fay, eve, "Nebulon")] {
        winner.record(&format!("result --lost {lost}"));
        winner.send(loser);
        loser.record("confirm");
    }
    organizer.gather(&[eve, cal, ben]);
    organizer.send_to_all(&all);
    for (device, after, card, build) in [
        (ann, "(44)", "• Raymus Antilles (7)", "--build base"),
        (ben, "(39)", "CR90 Corvette A (44)", ""),
        (eve, "(51)", "• Intel Officer (7)", ""),
        (cal, "(44)", "• Gunnery Team (7)", ""),
        (dan, "(56)", "• Demolisher (10)", "--build base"),
        (fay, "(48)", "• Intel Officer (7)", "--build base"),
    ] {
        device.record(&format!("refit {build} {}", with(&device.name, after, card)));
    }
    organizer.gather(&all.each_ref());
    ann.gather(&[fay, dan, cal, eve, ben]);
    assert!(organizer.is_settled());
    assert_eq!(ann.digest(), organizer.digest());
    let game = ann.private_game();
    assert_eq!(game["turn"], 2);
    assert_eq!(
        PLAYERS.map(|name| game["fleets"][name]["resources"].clone()),
        [49 - 22, 48 - 44, 48 - 7, 55 - 7, 55 - 25, 54 - 22]
    );
    accepted(organizer.execute(MakeSeal::default()));
}

#[test]
fn two_who_buy_the_same_unique_card_get_one() {
    let (organizer, [ann, ben]) =
        devices(["ann", "ben"], &[FLEETS, SITES, ASSAULTS, RESULTS].join("\n"));
    ann.record(&format!("refit {}", with("ann", "(44)", "• Raymus Antilles (7)")));
    ben.record(&format!("refit {}", with("ben", "(39)", "• Raymus Antilles (7)")));
    organizer.gather(&[&ann, &ben]);
    assert_eq!(organizer.open(), ["conflict"]);
    let values = organizer.each("value");
    assert!(values[..2] == [169 + 7, 123] || values[..2] == [169, 123 + 7], "{values:?}");
}

#[test]
fn two_who_build_the_last_free_imperial_base_get_one() {
    let wins = "result --at 1 --score cal=1\nresult --at 2 --score dan=1";
    let second = "ann: assault Talus\ncal: defend\ndan: assault Tralus";
    let script = [FLEETS, SITES, ASSAULTS, RESULTS, "dan: build\nclose", second, wins];
    let (organizer, [cal, dan]) = devices(["cal", "dan"], &script.join("\n"));
    cal.record("build");
    dan.record("build");
    organizer.gather(&[&cal, &dan]);
    assert_eq!(organizer.open(), ["conflict"]);
    assert_ne!(organizer.site("Talus"), organizer.site("Tralus"));
}

#[test]
fn battles_that_spend_the_same_token_are_found() {
    let (organizer, [cal, dan]) = devices(["cal", "dan"], &[FLEETS, SITES, ASSAULTS].join("\n"));
    cal.record("spacers");
    dan.record("spacers");
    organizer.gather(&[&cal, &dan]);
    organizer.play(RESULTS);
    assert_eq!(organizer.open(), ["overspend"]);
}
