//! Finding a result, and correcting it.

use std::fs;

use super::{
    filling::{held, links},
    forms::tournament,
    links::message,
    words::{assert_is_for_people, text_of},
};
use crate::common::{
    Device,
    party::{DUEL, SETUP, corellian, has, laptop, party},
    served::Served,
};

const REASON: (&str, &str) = ("reason", "the photo shows it");

fn rows(page: &str) -> usize {
    links(page, "Details").len()
}

/// Two rounds. Ann's report of her first game is confirmed by Ben.
fn two_rounds() -> Device {
    let device = tournament();
    device.play("ann: result 1 214 114\nben: confirm\nresult 2 50 300");
    device.play("pair --table ann dan --table ben cat\nresult 1 10 20");
    device
}

fn scores(device: &Device, round: u32) -> serde_json::Value {
    device.json(&format!("pairings --round {round}"))["tables"][0]["scores"].take()
}

#[test]
fn results_are_found_by_round_player_and_place() {
    let device = two_rounds();
    let desk = Served::new(&device);
    let all = desk.get("results?only=results");
    assert_eq!(rows(&all), 3);
    assert!(all.find("dan beat ann 20 to 10").unwrap() < all.find("ann beat ben 214").unwrap());
    for (filter, count) in
        [("round=1", 2), ("player=ben", 1), ("place=Table+1", 2), ("round=2&player=cat", 0)]
    {
        assert_eq!(rows(&desk.get(&format!("results?only=results&{filter}"))), count, "{filter}");
    }
}

#[test]
fn a_confirmed_slip_of_a_sealed_round_is_corrected_and_then_cancelled() {
    let device = two_rounds();
    let desk = Served::new(&device);
    let row = "results?round=1&player=ben&only=results";
    let form = desk.get(&links(&desk.get(row), "Correct")[0]);
    has(&desk.fill(&form, "preview-ruling", &[REASON]), "what is recorded already");
    let review = desk.fill(&form, "preview-ruling", &[("score-1", "314"), REASON]);
    has(&review, "ann beat ben 214 to 114");
    has(&review, "ben beat ann 314 to 214");
    assert!(!review.contains("preview-ruling\" data-form") && !review.contains("undoes"));
    let again = held(&desk.fill(&review, "change-ruling", &[]), "preview-ruling");
    assert!(again.contains(&("score-1".into(), "314".into())), "{again:?}");

    desk.fill(&review, "rule", &[]);
    assert_eq!(scores(&device, 1), serde_json::json!([214, 314]));
    assert_eq!(scores(&device, 2), serde_json::json!([10, 20]));
    assert!(device.is_settled());
    let results = desk.get(row);
    assert_eq!(rows(&results), 1);
    has(&results, "<del>ann beat ben 214 to 114");

    let form = desk.get(&links(&results, "Cancel it")[0]);
    let review = desk.fill(&form, "preview-ruling", &[REASON]);
    has(&review, "This undoes 2 later actions");
    has(&review, "dan beat ann 20 to 10");
}

#[test]
fn a_result_that_both_reported_across_a_seal_ends_corrected() {
    let device = laptop(&format!("{SETUP}{DUEL}"));
    let report = "result --winner alice --surrender --turns 3";
    device.play(&format!("alice: {report}"));
    device.ok("seal");
    device.play(&format!("bob: {report}"));
    let desk = Served::new(&device);
    let form = desk.get(&links(&desk.get("results?only=results"), "Correct")[0]);
    let review = desk.fill(&form, "preview-ruling", &[("--winner", "bob"), REASON]);
    assert!(!review.contains("undoes"), "{review}");
    has(&desk.fill(&review, "rule", &[]), "Corrected: bob");
    assert_ne!(device.game()["control"]["Bespin"], "alice");
    assert!(device.is_settled());
    assert_eq!(rows(&desk.get("results?only=results")), 1);
}

#[test]
fn a_cancelled_result_goes_with_its_confirmation_and_can_be_brought_back() {
    let device = tournament();
    device.play("ann: result 1 214 114\nben: result 1 214 114");
    let desk = Served::new(&device);
    for (link, expected) in
        [("Cancel it", serde_json::json!(null)), ("Bring it back", serde_json::json!([214, 114]))]
    {
        let results = desk.get("results?only=results");
        assert_eq!(rows(&results), 1);
        let review = desk.fill(&desk.get(&links(&results, link)[0]), "preview-ruling", &[REASON]);
        desk.fill(&review, "rule", &[]);
        assert_eq!(scores(&device, 1), expected);
        assert!(!desk.get("").contains("not confirmed"));
    }
}

#[test]
fn a_ruling_is_signed_only_in_the_state_of_its_review() {
    let device = two_rounds();
    let desk = Served::new(&device);
    let review = desk.fill(&desk.get("ruling?verb=undo"), "preview-ruling", &[]);
    device.play("result 2 1 2");
    let before = device.digest();
    has(&desk.fill(&review, "rule", &[]), "desk/stale-form");
    assert_eq!(device.digest(), before);
}

#[test]
fn a_slip_that_is_entered_again_leads_to_its_correction() {
    let device = two_rounds();
    let (desk, before) = (Served::new(&device), device.digest());
    let page =
        desk.fill(&desk.get(""), "slip", &[("table", "1"), ("score-0", "300"), ("score-1", "50")]);
    has(&page, "already has a result in <strong>round 2");
    has(&desk.fill(&page, "preview-ruling", &[REASON]), "ann beat dan 300 to 50");
    assert_eq!(device.digest(), before);
}

#[test]
fn a_slip_tells_each_ending() {
    let device = tournament();
    let desk = Served::new(&device);
    let slip = |fields: &[(&str, &str)]| desk.fill(&desk.get(""), "slip", fields);
    has(&slip(&[("score-0", "400"), ("score-1", "400"), ("ending", "wiped-both")]), "a tie");
    has(&slip(&[("table", "9"), ("score-0", "1"), ("score-1", "2")]), "no game at table 9");
    slip(&[("ending", "conceded-0")]);
    slip(&[("score-0", "350"), ("score-1", "120"), ("ending", "wiped-0")]);
    let tables = device.json("pairings")["tables"].take();
    assert_eq!((&tables[0]["winner"], &tables[0]["concession"]), (&"ben".into(), &true.into()));
    // A fleet that is wiped out counts as 400.
    assert_eq!(tables[1]["scores"], serde_json::json!([350, 400]));
}

#[test]
fn a_player_disputes_from_the_row_and_the_audit_leads_to_the_form() {
    let [organizer, _, bob] = party("alice: move Bespin");
    let desk = Served::new(&bob);
    let results = desk.get("results?place=besp");
    assert!(links(&results, "Correct").is_empty());
    let form = desk.get(&links(&results, "Dispute")[0]);
    has(&desk.fill(&form, "dispute", &[("reason", "it was Naboo")]), ">disputed<");
    bob.send(&organizer);
    has(&Served::new(&organizer).get("audit"), "ruling?verb=amend");
}

#[test]
fn a_ruling_that_comes_in_says_what_it_decided_and_why() {
    let report = "result --winner alice --surrender --turns 3";
    let [organizer, alice, _] = party(&format!("{DUEL}bob: {report}"));
    alice.play(report);
    alice.send(&organizer);
    let desk = Served::new(&organizer);
    let form = desk.get(&links(&desk.get("results?only=results"), "Correct")[0]);
    let review = desk.fill(&form, "preview-ruling", &[("--winner", "bob"), REASON]);
    desk.fill(&review, "rule", &[]);
    let page = desk.get("");
    let told = Served::new(&alice).open(message(&page));
    let notice = told.split_once("Came in").unwrap().1.split_once("</div>").unwrap().0;
    for text in [message(&page), notice] {
        has(text, "Corrected: bob");
        has(text, "Why: the photo shows it.");
        assert!(!text.to_lowercase().contains("cancelled"), "{text}");
    }
}

#[test]
fn a_clash_is_settled_from_a_short_page() {
    let [organizer, alice, _] =
        party("alice: move Bespin\nalice: end-turn\nbob: move Kamino\nbob: end-turn");
    organizer.play("alice: move Hoth");
    alice.play("move Geonosis");
    alice.send(&organizer);
    let desk = Served::new(&organizer);
    let page = desk.get(&links(&desk.get(""), "See what they are")[0]);
    assert_is_for_people(&text_of(page.split_once("<main").unwrap().1));
    assert_eq!(links(&page, "Keep this one").len(), 2);
    let side = page.split_once("alice moved to Geonosis</span>").unwrap().1;
    let form = desk.get(&links(side, "Keep this one")[0]);
    has(&form, "Needed.");
    let done = desk.fill(&desk.fill(&form, "preview-ruling", &[REASON]), "rule", &[]);
    has(&done, "Kept: alice moved to Geonosis");
    assert!(message(&done).starts_with("Kept: alice moved to Geonosis."), "{}", message(&done));
    let told = Served::new(&alice).open(message(&done));
    has(&told, "Kept: alice moved to Geonosis. Cancelled: alice moved to Hoth.");
}

#[test]
fn a_secret_site_is_corrected_and_stays_secret() {
    let device = corellian();
    device.play("ann: fleet ann.txt --grand-admiral\nben: fleet ben.txt");
    device.play("cal: fleet cal.txt --grand-admiral\ndan: fleet dan.txt");
    device.play("cal: site Nubia\nann: site Corfai --base");
    let desk = Served::new(&device);
    let form = desk.get(&links(&desk.get("results?place=secret"), "Correct")[0]);
    let changes = [(".location", "Drall"), ("switch", "outpost"), REASON];
    let results = desk.fill(&desk.fill(&form, "preview-ruling", &changes), "rule", &[]);
    has(&results, "Corrected: ann placed a secret Rebel site at Drall");
    assert!(!results.contains("outpost"));
}

/// If a form lost or changed any part of its action, it would pass for a correction.
#[test]
fn every_action_of_every_game_comes_back_unchanged_from_its_form() {
    let mut faults = Vec::new();
    for rules in
        ["conquest", "armada", "corellian", "tournament", "custom", "custom --set template=war"]
    {
        let device = Device::new("maker");
        device.ok(&format!("simulate sim --rules {rules} --seed 3 --events 50"));
        fs::rename(device.path("sim/ledger"), device.ledger()).unwrap();
        let _ = fs::remove_dir_all(device.home());
        fs::rename(device.path("sim/home"), device.home()).unwrap();
        let desk = Served::new(&device);
        let mut pages = vec!["results".to_owned()];
        while let Some(page) = pages.pop().map(|address| desk.get(&address)) {
            pages.extend(links(&page, "Older"));
            for row in page.split("<li class=\"card").filter(|row| !row.contains("not confirmed")) {
                let Some(address) = links(row, "Correct").pop() else { continue };
                let answer = desk.fill(&desk.get(&address), "preview-ruling", &[REASON]);
                // A form lists decks and units in its own order, and never shows a secret.
                let changes_nothing = answer.contains("what is recorded already")
                    || (answer.contains("same before and after") && !answer.contains("undoes"));
                let is_exempt = row.contains("enlisted") || answer.contains("secret");
                if !changes_nothing && !is_exempt {
                    let parts = answer.split_once("id=\"actions\"").unwrap().1.split('<');
                    let texts = parts.filter_map(|part| Some(part.split_once('>')?.1));
                    faults.push(format!("{rules}: {}", Vec::from_iter(texts).join(" ")));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} of them:\n{}", faults.len(), faults.join("\n\n"));
}
