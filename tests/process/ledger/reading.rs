use serde_json::json;

use crate::common::party::*;

#[test]
fn a_point_is_a_round_an_event_a_prefix_a_place_or_a_seal() {
    let laptop = opening();
    laptop.ok("seal");
    let id = laptop.record("adjust alice --credits 50");
    laptop.record("adjust alice --credits 5");
    for (point, credits) in [
        ("round:1/turn:1", 500),
        ("round:1", 900),
        ("round:2", 1500),
        ("seal:1", 1500),
        (&id, 1550),
        (&id[..8], 1550),
    ] {
        let state = laptop.json(&format!("state --at {point}"));
        assert_eq!(state["game"]["players"]["alice"]["credits"], credits, "{point}");
    }
}

#[test]
fn state_reads_at_a_glance_and_says_how_far_it_is_sealed() {
    let laptop = opening();
    laptop.ok("seal");
    let state = laptop.ok("state");
    for wanted in ["alice's turn", "1500", "2000", "Bespin", "Han Solo", "seal 1"] {
        has(&state, wanted);
    }
}

#[test]
fn as_known_counts_only_what_the_author_had_seen() {
    let [org, alice, bob] = party("");
    let bought = bob.record(BUY);
    org.record("adjust alice --credits 1");
    org.record("adjust alice --credits 1");
    org.send(&alice);
    let moved = alice.record("move Bespin");
    org.gather(&[&alice, &bob]);
    let bobs_credits = |flags: &str| {
        org.json(&format!("state --at {flags}"))["game"]["players"]["bob"]["credits"].take()
    };
    // The move is deeper, so the purchase is ordered before it.
    assert_eq!(bobs_credits(&moved), 0);
    assert_eq!(bobs_credits(&format!("{moved} --as-known")), 200);
    assert_eq!(bobs_credits(&format!("{bought} --as-known")), 0);
}

#[test]
fn diff_lists_what_changed_and_nothing_else() {
    let laptop = laptop(SETUP);
    let (from, to) = (laptop.sign("seal"), laptop.record("adjust bob --credits 50"));
    let changes = laptop.json(&format!("diff {from} {to}"))["changes"].take();
    assert_eq!(changes, json!([{ "what": "bob's credits", "before": "200", "after": "250" }]));
    assert_eq!(laptop.json(&format!("diff {to} {to}"))["changes"], json!([]));
}

#[test]
fn show_gives_verdict_effects_signer_and_who_had_seen_it() {
    let [org, alice, bob] = party("");
    let id = alice.record("move Bespin");
    alice.record("end-turn");
    alice.send(&bob);
    let answer = bob.record("move Kamino");
    bob.send(&org);
    let shown = org.json(&format!("show {id}"));
    assert_eq!(shown["device"], alice.key());
    has(&shown["effects"].to_string(), "from Hoth to Bespin");
    has(&shown["seen_by"].to_string(), &answer);
    assert!(!shown["seen_by"].to_string().contains(&org.key()));
    let words = org.ok(&format!("show {id}"));
    for wanted in ["applied", "alice's device", "bob's device"] {
        has(&words, wanted);
    }
}

#[test]
fn log_filters_combine() {
    let laptop = opening();
    let count = |filters| laptop.log(filters).len();
    assert_eq!([count("--round 1"), count("--round 2"), count("--after round:1")], [8, 11, 11]);
    assert_eq!([count("--round 1 --as bob"), count("--last 3")], [4, 3]);
    assert_eq!(count("--verdict voided"), 0);
    laptop.ok("undo");
    assert_eq!(laptop.log("--verdict voided")[0]["action"], "alice: confirm");
}

#[test]
fn the_log_as_a_script_gives_the_same_game() {
    let laptop = opening();
    let bonus = laptop.record("adjust bob --credits 50");
    laptop.ok(&format!("rule amend {bonus} --reason typo --with 'adjust bob --credits 5'"));
    laptop.record("--as alice end-turn");
    laptop.ok("undo");
    let again = start(laptop.other("again"));
    again.feed("roster add --file -", "alice\nbob");
    again.play(&laptop.ok("log --script"));
    assert_eq!(again.game(), laptop.game());
}

#[test]
fn replay_gives_each_change_with_its_reason() {
    let story = opening().ok("replay --round 1");
    has(&story, "alice +500 credits: won");
    assert!(!story.contains("Geonosis"));
}

#[test]
fn every_reading_command_opens_a_bundle_with_no_key_and_writes_nothing() {
    let laptop = opening();
    laptop.ok("export all.wlb");
    let (stranger, before) = (laptop.other("stranger"), files(&laptop.path("")));
    let same = ["state", "state --at round:1 --as-known", "log", "show round:1/turn:1", "replay"];
    let more = ["diff round:1 round:2", "roster", "verify", "audit", "export - --text"];
    let read = |line| stranger.ok(&format!("-C all.wlb {line} --json"));
    let seen: Vec<_> = same.iter().chain(&more).map(|line| (line, read(line))).collect();
    has(&stranger.ok("-C all.wlb next"), "warlog record --as alice end-turn");
    assert!(files(&laptop.path("")) == before && !stranger.home().exists());
    for (line, out) in seen {
        assert_eq!(out, laptop.ok(&format!("{line} --json")), "{line}");
    }
}

#[test]
fn a_bundle_cannot_be_written_to() {
    let laptop = laptop(SETUP);
    laptop.ok("export all.wlb");
    let before = laptop.read("all.wlb");
    for line in ["record --as alice move Bespin", "seal", "merge all.wlb", "sync ."] {
        has(&laptop.fails(1, &format!("-C all.wlb {line}")), "join");
    }
    assert_eq!(laptop.read("all.wlb"), before);
}
