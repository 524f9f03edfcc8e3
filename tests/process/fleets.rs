//! `warlog fleet`, on one fleet as each builder exports it.

use crate::common::{Device, fixture};
use serde_json::{Value, json};

const BUILDERS: [&str; 6] =
    ["kingston", "star-forge", "warlords", "fleets-designer", "flagship", "fleet-builder"];

fn list(name: &str) -> String {
    std::fs::read_to_string(fixture(&format!("fleets/{name}.txt"))).unwrap()
}

#[track_caller]
fn read(text: impl AsRef<[u8]>, flags: &str) -> Value {
    let ran = Device::new("mira").feed(&format!("fleet - --json {flags}"), text);
    assert_eq!(ran.status, 0, "{ran:#?}");
    serde_json::from_str(&ran.out).unwrap()
}

fn each(items: &Value, key: &str) -> Value {
    items.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

fn codes(text: &str, flags: &str) -> Value {
    each(&read(text, flags)["problems"], "code")
}

#[track_caller]
fn assert_is_iron_vigil(text: &str) {
    let fleet = read(text, "");
    let (ships, squadrons) = (&fleet["ships"], &fleet["squadrons"]);
    assert_eq!(fleet["problems"], json!([]), "{text}");
    assert_eq!(fleet["name"].as_str().unwrap().to_lowercase(), "iron vigil", "{text}");
    assert_eq!((&fleet["faction"], &fleet["total"]), (&json!("empire"), &json!(393)), "{text}");
    assert_eq!(fleet["objectives"], json!(["Most Wanted", "Fire Lanes", "Solar Corona"]));
    let labels = json!(["Imperial II", "Raider I", "Victory I", "Gozanti Cruisers"]);
    assert_eq!((each(ships, "label"), each(ships, "cost")), (labels, json!([120, 44, 73, 23])));
    assert_eq!(each(&ships[0]["upgrades"], "cost"), json!([34, 7, 7, 5]));
    assert_eq!(each(squadrons, "count"), json!([1, 1, 4]));
    assert_eq!(each(squadrons, "cost"), json!([16, 24, 8]));
    assert_eq!(squadrons[1]["labels"], json!(["Boba Fett"]));
}

#[test]
fn every_builder_gives_the_same_fleet_however_it_was_pasted() {
    for text in BUILDERS.map(list) {
        let lines = |change: fn(&str) -> String| text.lines().map(change).collect::<String>();
        for pasted in [
            text.clone(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            format!("!listhelp\n```text\n{text}```\nhttps://example.com/fleet/1"),
            text.replace("\n\n", "\n").to_uppercase(),
            text.replace('\n', "\n\n").replace(' ', "\u{a0}").to_lowercase(),
            text.replace('•', "â€¢").replace('·', "Â·").replace("(7)", "(7!)"),
            lines(|line| format!("> **{line}**\n")),
            lines(|line| format!("* {line}\n")),
            lines(|line| format!("\x1b[1;32m{line}\x1b[0m\n")),
            lines(|line| format!("{}\n", line.trim_start_matches([' ', '•', '·', '-']))),
            lines(|line| format!("{line} | ")),
        ] {
            assert_is_iron_vigil(&pasted);
        }
    }
}

#[test]
fn a_wrong_cost_breaks_a_sum_in_every_format() {
    for text in BUILDERS.map(list) {
        for (right, wrong) in [("120", "121"), ("24", "25")] {
            assert_eq!(codes(&text.replace(right, wrong), "")[0], "fleet/sum", "{text}");
        }
    }
}

#[test]
fn an_unreadable_line_is_named() {
    let fleet = read(list("kingston").replace("Avenger (5)", "Avenger"), "");
    let problem = json!({
        "code": "fleet/unreadable",
        "line": 13,
        "message": "cannot read \"• Avenger\": its cost is missing",
        "blocks": true,
    });
    assert_eq!(fleet["problems"][0], problem);
}

#[test]
fn unknown_cards_are_kept_until_their_facts_are_given() {
    let text = list("homebrew");
    let fleet = read(&text, "");
    assert_eq!((&fleet["commander"], &fleet["total"]), (&json!("Commodore Vess"), &json!(76)));
    assert_eq!(each(&fleet["problems"], "blocks"), json!([false, false, false]));
    let cards = format!("--cards '{}'", fixture("fleets/homebrew.csv").display());
    assert_eq!(codes(&text, &cards), json!([]));
    let flotilla = format!("{cards} --trait 'dornean gunship=flotilla'");
    assert_eq!(codes(&text, &flotilla), json!(["fleet/flotilla-commander"]));
}

#[test]
fn the_points_limit_is_the_printed_one_unless_it_is_set() {
    let text = list("warlords").replace("/400", "/390");
    assert_eq!(codes(&text, ""), json!(["fleet/points"]));
    assert_eq!(codes(&text, "--set points=393"), json!([]));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let mira = Device::new("mira");
    mira.write("list.txt", list("kingston"));
    mira.write("note.txt", "see you on Friday");
    mira.write("swarm.txt", "4000000000 x TIE Fighter Squadron (8)");
    mira.write("cards.csv", "Name;Kind;Class\nBarge;ship;small\nScow;ship;tiny\n");
    for (line, cause) in [
        ("note.txt", "[fleet/no-list]"),
        ("swarm.txt", "[fleet/too-large]"),
        ("list.txt --cards cards.csv", "cards.csv line 3: \"tiny\" is not a size"),
        ("list.txt --trait Barge=ship,ace", "[fleet/bad-trait]"),
        ("list.txt --set pionts=3", "did you mean points?"),
    ] {
        let err = mira.fails(1, &format!("fleet {line}"));
        assert!(err.contains(cause), "{err}");
    }
}

/// An Imperial list of one ship with a commander and these upgrades.
fn one_ship(hull: &str, upgrades: &[&str]) -> String {
    let upgrades = String::from_iter(upgrades.iter().map(|upgrade| format!("• {upgrade}\n")));
    format!(
        "Faction: Imperial\nObjectives: Most Wanted, Fire Lanes, Solar Corona\n{hull}\n• Admiral Screed (24)\n{upgrades}"
    )
}

#[test]
fn a_ship_takes_only_the_upgrades_that_its_cards_allow() {
    let (raider, victory, isd) = ("Raider I (44)", "Victory II (80)", "Imperial II (120)");
    for (hull, upgrades, code, blocks) in [
        (raider, &["XI7 Turbolasers (6)"][..], "fleet/slot", true),
        (victory, &["Gunnery Team (7)", "Boarding Troopers (3)"], "fleet/slot", true),
        (isd, &["Avenger (5)", "Relentless (3)"], "fleet/slot", true),
        (victory, &["Demolisher (10)"], "fleet/title", true),
        (
            victory,
            &["Spinal Armament (9)", "High-Capacity Ion Turbines (6)"],
            "fleet/modifications",
            true,
        ),
        (isd, &["Disposable Capacitors (3)"], "fleet/size", true),
        ("Imperial I (110)", &["Boosted Comms (4)", "Boosted Comms (4)"], "fleet/card-twice", true),
        (raider, &["7th Fleet Star Destroyer (5)"], "fleet/title", false),
    ] {
        let problems = &read(one_ship(hull, upgrades), "")["problems"];
        assert_eq!(
            (each(problems, "code"), each(problems, "blocks")),
            (json!([code]), json!([blocks])),
            "{upgrades:?}"
        );
    }
    for (hull, upgrades) in [
        (victory, ["Minister Tua (2)", "Electronic Countermeasures (7)"]),
        (isd, ["Chimaera (4)", "Intensify Firepower! (6)"]),
    ] {
        assert_eq!(codes(&one_ship(hull, &upgrades), ""), json!([]), "{upgrades:?}");
    }
    // The unknown card could be one that adds the slot.
    let unsure = read(one_ship(raider, &["New Refit (3)", "XI7 Turbolasers (6)"]), "");
    assert_eq!(each(&unsure["problems"], "blocks"), json!([false, false]));
}

#[test]
fn a_list_that_is_over_the_limit_at_todays_costs_is_never_without_problems() {
    // Four of them cost 480 points, and the commander 24.
    let text = one_ship("Imperial II (20)", &[]) + &"Imperial II (20)\n".repeat(3);
    for (flags, blocks) in [("", false), ("--set current_costs=true", true)] {
        let problem = &read(&text, flags)["problems"][0];
        assert_eq!(
            (&problem["code"], &problem["blocks"]),
            (&json!("fleet/current-costs"), &json!(blocks))
        );
        assert!(problem["message"].as_str().unwrap().contains("504 points"));
    }
    let device = Device::new("open");
    device.ok("init open --rules tournament --set current_costs=true");
    device.ok("roster add ann");
    device.write("list.txt", &text);
    assert!(
        device.refuses("ann: fleet list.txt", "armada/illegal-fleet").contains("at today's costs")
    );
}

#[test]
fn chat_around_a_list_does_no_harm() {
    for text in BUILDERS.map(list) {
        let fleet = read(
            format!(
                "[10:42] Mira: here is mine\nSecond try (393)\n{text}\nThanks, and see you at 9!\n"
            ),
            "",
        );
        assert_eq!((&fleet["problems"], &fleet["total"]), (&json!([]), &json!(393)), "{text}");
    }
    // With no total to check by, a line that is left out is named.
    assert_eq!(
        codes(&(one_ship("Raider I (44)", &[]) + "New Refit 3\n"), ""),
        json!(["fleet/ignored-text"])
    );
    assert_eq!(
        codes(&(one_ship("Raider I (44)", &[]) + "Ordnance Experts\n"), ""),
        json!(["fleet/unreadable"])
    );
}

#[test]
fn numbered_lines_nicknames_and_game_modes_are_understood() {
    let fleet = read(list("numbered"), "");
    assert_eq!((&fleet["problems"], &fleet["total"]), (&json!([]), &json!(221)));
    assert_eq!(each(&fleet["ships"][0]["upgrades"], "cost"), json!([34, 7]));
    assert_eq!(each(&fleet["squadrons"], "count"), json!([2]));
    assert_eq!(read(list("numbered").replace(" - ", " – "), ""), fleet);
    let garbled = list("numbered").replace("Raider I-class Corvette (44)", "???");
    assert_ne!(codes(&garbled, ""), json!([]));
    let nickname = "Faction: Rebel\nCR90 Corvette B (39)\n• Ray Antilles (7)\nNebulon-B Escort Frigate (57)\n• Raymus Antilles (7)";
    assert!(codes(nickname, "").as_array().unwrap().contains(&json!("fleet/unique")));
    let task_force =
        format!("Gamemode: Task Force\n{}Victory II (80)\n", one_ship("Imperial II (120)", &[]));
    assert_eq!(codes(&task_force, ""), json!(["fleet/points"]));
}

#[test]
fn several_files_give_a_table() {
    let device = Device::new("mira");
    device.write("good.txt", list("kingston"));
    device.write("bad.txt", one_ship("Victory II (80)", &["Demolisher (10)"]));
    let table = device.ok("fleet good.txt bad.txt");
    let rows = Vec::from_iter(
        table.lines().skip(1).take(2).map(|line| Vec::from_iter(line.split_whitespace()).join(" ")),
    );
    assert_eq!(
        rows,
        [
            "good.txt empire Darth Vader 393 no problems",
            "bad.txt empire Admiral Screed 114 not legal: 1 problem"
        ]
    );
    let ran = device.run("fleet good.txt missing.txt --json");
    let lists = &serde_json::from_str::<Value>(&ran.out).unwrap()["lists"];
    assert_eq!(
        (ran.status, &lists[0]["total"], lists[1]["error"].is_string()),
        (1, &json!(393), true)
    );
}
