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
