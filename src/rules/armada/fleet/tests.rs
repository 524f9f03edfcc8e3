use proptest::prelude::*;

use super::*;
use crate::{rules::Sampler, text::Name};

fn list(text: &str) -> ParsedList {
    read(text, &Catalogue::built_in()).unwrap()
}

fn codes(problems: &[Problem]) -> Vec<&'static str> {
    problems.iter().map(|problem| problem.code.as_str()).collect()
}

fn read_back(fleet: &Fleet, text: &str) -> Fleet {
    let mut catalogue = Catalogue::built_in();
    for typed in fleet.given_traits() {
        catalogue.give_traits(&typed).unwrap();
    }
    read(text, &catalogue).unwrap().fleet
}

#[test]
fn the_built_in_cards_can_be_read() {
    for csv in catalogue::BUILT_IN {
        assert_eq!(columns::read("", csv).unwrap().len(), csv.lines().count() - 1);
    }
    let objective = Catalogue::built_in().objective("show of").unwrap();
    assert_eq!((objective.category, objective.token_value), (Some(Category::Campaign), 20));
}

#[test]
fn builders_spellings_give_one_label() {
    for (printed, label) in [
        ("Raider II", "Raider II"),
        ("Victory 1", "Victory I"),
        ("Imperial I", "Imperial I"),
        ("ISD Kuat Refit", "ISD Kuat"),
        ("Cymoon 1 Refit", "ISD Cymoon"),
        ("Imperial-class Star Destroyer Cymoon 1 Refit", "ISD Cymoon"),
        ("SSD Command Prototype", "SSD Command Prototype"),
        ("SSD Executor II", "Executor II"),
        ("Assault Frigate Mk2 A", "Assault Frigate A"),
        ("Assault Frigate Mk. II B", "Assault Frigate B"),
        ("CR90A Corvette", "CR90 A"),
        ("CR90 Corellian Corvette B", "CR90 B"),
        ("MC80 Home One Assault Cruiser", "MC80 Assault Cruiser"),
        ("MC30 Scout Frigate", "MC30c Scout Frigate"),
        ("Starhawk Mk.II", "Starhawk II"),
        ("Quasar Fire I", "Quasar Fire I"),
        ("Venator II (Imp)", "Venator II"),
        ("Gozanti Cruisers {CIS}", "Gozanti Cruisers"),
        ("Arquitens Ligth Cruiser", "Arquitens Light Cruiser"),
        ("Interdictor-class Suppression Refit", "Interdictor Suppression Refit"),
        ("Darth Vader (TIE Defender)", "Darth Vader"),
        ("Han Solo - YT-1300", "Han Solo"),
        ("IG-88B - IG-2000B", "IG-88B"),
        ("IG-88 - IG-2000", "IG-88"),
        ("“Mauler” Mithel", "Mauler Mithel"),
        ("Lt. Blount", "Lieutenant Blount"),
        ("Rogue Squadron X-wing Squadron", "Rogue Squadron"),
        ("Vulture Droid Fighters", "Vulture"),
        ("Hyena Bomber Squadron", "Hyena"),
        ("YT-2400s", "YT-2400"),
        ("Lambda Shuttle", "Lambda Shuttle"),
        ("Scurrg H-6 Bombers", "Scurrg H-6 Bomber"),
    ] {
        let ParsedList { fleet, problems, .. } = list(&format!("{printed} (50)"));
        assert_eq!((&*fleet.units[0].label, problems), (label, vec![]), "{printed}");
    }
}

#[test]
fn a_card_is_never_guessed() {
    for (printed, code) in [
        ("Victory III", "fleet/unknown-card"),
        ("CR90 Corvette C", "fleet/unknown-card"),
        ("CR90 Corvette", "fleet/ambiguous-card"),
        ("Providence Carrier", "fleet/ambiguous-card"),
    ] {
        assert_eq!(codes(&list(&format!("{printed} (50)")).problems), [code], "{printed}");
    }
}

#[test]
fn namesakes_are_told_apart() {
    for (header, card, slot) in [
        ("", "Darth Vader (36)", Some("commander")),
        ("", "Darth Vader (3)", Some("weapons-team-offensive-retro")),
        ("", "Darth Vader (off) (1)", Some("officer")),
        ("", "Darth Vader (1)", None),
        ("", "X17 Turbolasers (6)", Some("turbolaser")),
        ("", "Venator (4)", None),
        ("Commander: Vader", "Darth Vader (12)", Some("commander")),
        ("Commander: Wat Tambor", "Wat Tambor (25)", Some("commander")),
        ("Faction: Rebel", "Bail Organa (7)", Some("officer")),
    ] {
        let fleet = list(&format!("{header}\nVictory I (73)\n• {card}")).fleet;
        assert_eq!(fleet.units[0].upgrades()[0].slot.as_deref(), slot, "{card}");
    }
    let fleet = list("Hera Syndulla (X-wing) (28) | Hera Syndulla (28)").fleet;
    assert_eq!([0, 1].map(|index| fleet.units[index].card.unique.len()), [1, 2]);
}

#[test]
fn changed_costs_are_listed() {
    let fleet = list("CR90 A (44) | • Mon Mothma (30) | • Liberator (2)").fleet;
    assert_eq!(Catalogue::built_in().cost_changes(&fleet), ["Mon Mothma 30 (now 27)"]);
}

#[test]
fn a_later_unit_gets_a_free_label() {
    let fleet = list("2 x X-wing (26) | Y-wing (10) | A-wing (11)").fleet;
    let taken: Vec<Name> = fleet.units[1..3].iter().map(|unit| unit.label.clone()).collect();
    let labels = [0, 2, 3].map(|index| label_for(&fleet.units[index].card, &taken).to_string());
    assert_eq!(labels, ["X-wing 3", "Y-wing 2", "A-wing"]);
}

#[test]
fn each_limit_holds_up_to_its_edge() {
    const BASE: &str =
        "Objectives: Most Wanted, Fire Lanes, Minefields | CR90 A (44) | • Mon Mothma (27)";
    const ACES: &str = "Nym (21) | Jan Ors (19) | Ten Numb (19) | Shara Bey (17)";
    const FLOTILLAS: &str = "GR-75 Medium (18) | GR-75 Medium (18)";
    let limits = Limits { flotillas: 2, ..Limits::STANDARD };
    let broken = |text: &str| codes(&limits.problems(&list(text).fleet));
    for (legal, illegal, code) in [
        ("CR90 B (329)", "CR90 B (330)", "fleet/points"),
        ("X-wing (134)", "X-wing (135)", "fleet/squadron-points"),
        ("• Leia Organa (3)", "• Leia Organa (28)", "fleet/commander"),
        (FLOTILLAS, &format!("{FLOTILLAS} | GR-75 Combat (24)"), "fleet/flotillas"),
        (ACES, &format!("{ACES} | Dutch Vander (16)"), "fleet/aces"),
        ("", "Assault: Ion Storm", "fleet/objectives"),
        ("Han Solo (26)", "• Lando Calrissian (4) | 1 Lando Calrissian (24)", "fleet/unique"),
        ("Providence Carrier (95)", "Han Solo (26) | Lando Calrissian (24)", "fleet/unique"),
        ("X-wing (13)", "TIE Fighter (8)", "fleet/faction"),
    ] {
        assert_eq!(broken(&format!("{BASE} | {legal}")), [""; 0], "{legal}");
        assert_eq!(broken(&format!("{BASE} | {illegal}")), [code], "{illegal}");
    }
    assert_eq!(broken(&BASE.replace("CR90 A", "GR-75 Medium")), ["fleet/flotilla-commander"]);
    assert_eq!(broken("X-wing (13)"), ["fleet/no-ship", "fleet/commander", "fleet/objectives"]);
}

#[test]
fn a_users_cards_survive_the_round_trip() {
    let mut catalogue = Catalogue::built_in();
    let csv = "kind,name,faction,class,trait,unique_as,points
        ship,CR90 Corvette A,rebel,large,flotilla,\"One, Two=3|Other\",9
        upgrade,Darth Vader,rebel,officer,,,2
        upgrade,Darth Vader,rebel,commander,,Anakin,30
        objective,Most Wanted,,defense,,,5";
    catalogue.extend("cards.csv", csv).unwrap();
    let text = "Name: a | b\nMost Wanted\nCR90A (9)\n• Darth Vader (2)\n• Darth Vader (30)";
    let fleet = read(text, &catalogue).unwrap().fleet;
    assert_eq!(fleet.given_traits().len(), 4);
    assert_eq!(read_back(&fleet, &fleet.to_line()), fleet);
}

/// Lines that are near enough to a list's to reach every branch.
fn lines() -> impl Strategy<Value = String> {
    let name = "(Darth Vader|Victory I|Gozanti|X-wing|Interdictor|Wedge Antilles|Leia Organa \\(off\\)|Most Wanted|Barge|Barge 1|BARGE|a/b=c|é\\|â)";
    let cost = "(0|3|25|73|65535|2 x 9|40 \\+ 3: 43|8 points|9/400)";
    let card = format!("(• |- |\\[flagship\\] |2 x |3 |||){name} \\({cost}\\)");
    let header = format!("(Name|Commander|Assault|Objectives): {name}");
    let line = format!("{card}|{card}|{card}|{header}|{name}|Squadrons:|= 9|Faction: Rebel");
    let line = proptest::string::string_regex(&line).unwrap();
    prop::collection::vec(line, 1..10).prop_map(|lines| lines.join("\n"))
}

proptest! {
    #![proptest_config(crate::testing::seeded(128))]

    #[test]
    fn no_text_makes_a_reader_panic(
        start in lines(),
        noise in "([-•=+x:/|()\\[\\]{},!*\"0-9 \n]|\\PC|\\pC){0,60}",
        index in any::<prop::sample::Index>(),
    ) {
        let mut text: Vec<char> = start.chars().collect();
        let index = index.index(text.len());
        text.splice(index..index, noise.chars());
        let mut catalogue = Catalogue::built_in();
        let _ = (catalogue.give_traits(&noise), catalogue.extend("", &format!("kind,name\n{noise}")));
        if let Ok(ParsedList { fleet, .. }) = read(&String::from_iter(text), &catalogue) {
            prop_assert!(fleet.is_well_formed());
            Limits::STANDARD.problems(&fleet);
        }
    }

    #[test]
    fn any_list_that_was_read_reads_back(text in lines()) {
        if let Ok(ParsedList { fleet, .. }) = read(&text, &Catalogue::built_in()) {
            prop_assert_eq!(&read_back(&fleet, &fleet.to_line()), &fleet);
        }
    }

    #[test]
    fn random_fleets_are_legal_and_read_back(seed: u64, points in 200..900_u32, side in 0..4_usize) {
        let limits = if seed % 2 == 0 { Limits::STANDARD } else { Limits::SECTOR_FLEET };
        let limits = Limits { points, ..limits };
        let mut sampler = Sampler::seeded(seed);
        let mut taken: Vec<Name> = Vec::new();
        for index in 0..8 {
            let fleet = Fleet::random(Faction::ALL[side], &limits, &taken, 1, &mut sampler);
            prop_assert_eq!(limits.problems(&fleet), []);
            prop_assert!(fleet.is_well_formed());
            let uniques: Vec<Name> = fleet.cards().flat_map(|card| card.unique.clone()).collect();
            prop_assert!(!uniques.iter().any(|name| taken.contains(name)));
            taken.extend(uniques);
            if index == 0 {
                prop_assert_eq!(fleet.given_traits(), [""; 0]);
                prop_assert_eq!(list(&fleet.to_list()), ParsedList { fleet, problems: vec![], printed_limit: None });
            }
        }
    }
}
