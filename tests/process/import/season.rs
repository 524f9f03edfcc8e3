//! `warlog season`. Expected points come from the standard table of margins.

use serde_json::Value;

use super::{BY_GAME, Device, has};

/// A device whose folder has the ledgers spring, summer and autumn, and a bundle and a report of spring.
fn season() -> Device {
    let device = Device::new("open");
    for (title, games) in [
        // Ann 10, Cy 7, Di 4, Robert Hale 1.
        ("spring", "1,Ann,400,Robert Hale,0\n1,Cy,200,Di,100\n"),
        // Di 9, ANN 6, Cy 5, Rob Hale 2.
        ("summer", "1,Di,250,Rob Hale,0\n1,ANN,110,Cy,100\n"),
        // Cy 8, Ann 3.
        ("autumn", "1,Cy,150,Ann,0\n"),
    ] {
        device.ok(&format!("init {title} --rules tournament"));
        device.write("in", format!("{BY_GAME}{games}"));
        device.ok(&format!("-C {title} import in"));
    }
    device.ok("-C spring export early.wlb");
    device.ok("-C spring record finish");
    device.ok("-C spring seal");
    device.ok("-C spring report spring.html");
    device
}

/// Such as "1 Cy 20". Letter case is left out, because either spelling of a name may be shown.
fn ranking(season: &Value) -> Vec<String> {
    let line = |row: &Value| {
        format!("{} {} {}", row["rank"], row["name"].as_str().unwrap(), row["points"])
            .to_lowercase()
    };
    season["standings"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn players_are_ranked_across_ledgers_bundles_and_reports() {
    let device = season();
    let all = device.json("season early.wlb summer spring.html autumn spring");
    assert_eq!(
        ranking(&all),
        ["1 cy 20", "2 ann 19", "3 di 13", "4 rob hale 2", "5 robert hale 1"]
    );
    let events = all["events"].as_array().unwrap();
    let spring = events.iter().find(|event| event["title"] == "spring").unwrap();
    assert_eq!(
        (events.len(), &spring["finished"], &spring["sealed"]["number"]),
        (3, &true.into(), &1.into())
    );
    has(
        &all["notes"].to_string().replace("Robert", "Rob"),
        "Rob Hale and Rob Hale count as two people",
    );
    has(&all["notes"].to_string(), "summer is not over");

    let best = device.json("season spring summer autumn --best 2 --alias 'rob hale=Robert Hale'");
    assert_eq!(ranking(&best), ["1 ann 16", "2 cy 15", "3 di 13", "4 robert hale 3"]);
    // The two Hales have no points and no margin, and so share a rank.
    let placings = device.json("season spring summer autumn --placings 5,3,1");
    assert_eq!(
        ranking(&placings),
        ["1 ann 11", "2 cy 9", "3 di 6", "4 robert hale 0", "4 rob hale 0"]
    );

    has(&device.ok("season spring summer autumn --player cy"), "won 150 to 0");
    has(&device.ok("season spring summer --csv").replace('"', ""), "3,Cy,12,100,2,");
    device.ok("season spring summer --page season.html");
    has(&std::fs::read_to_string(device.path("season.html")).unwrap(), "Robert Hale");
}

#[test]
fn names_that_share_a_device_are_joined_unless_they_met() {
    let device = season();
    let [phone, shared] = ["phone", "shared"].map(|name| device.other(name).key());
    for (event, name, key) in [
        ("spring", "'Robert Hale'", &phone),
        ("summer", "'Rob Hale'", &phone),
        ("spring", "Cy", &shared),
        ("summer", "Di", &shared),
    ] {
        device.ok(&format!("-C {event} roster add {name} --key {key}"));
    }
    let points = Vec::from_iter(
        device.json("season spring summer")["standings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["points"].clone()),
    );
    assert_eq!(points, [16, 13, 12, 3]);
}

#[test]
fn what_cannot_be_in_a_season_is_refused_by_name() {
    let device = season();
    has(&device.fails(1, "season spring --alias Cy=Di"), "both played in spring");
    has(
        &device.fails(1, "season spring --alias Zed=Di"),
        "nobody in these tournaments is called Zed",
    );
    has(&device.fails(1, "season spring --page spring.html"), "holds a campaign");
    device.ok("init duel --rules conquest");
    has(&device.fails(1, "season spring duel"), "duel is no tournament");
    let mut bytes = std::fs::read(device.path("early.wlb")).unwrap();
    bytes[100] ^= 1;
    device.write("changed.wlb", bytes);
    has(&device.fails(3, "season summer changed.wlb"), "changed.wlb");
}
