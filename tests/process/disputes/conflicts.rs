use crate::common::{Device, party::*};

/// Leaves alice at Bespin, to move on to Geonosis or back to Hoth, which ends her turn.
pub(crate) const CROSSROADS: &str =
    "alice: move Bespin\nalice: end-turn\nbob: move Kamino\nbob: end-turn\n";

/// The organizer, holding two moves for one turn: alice's to Geonosis, and its own for her to Hoth.
pub(crate) fn conflict() -> (Device, [String; 2]) {
    let [org, alice, _] = party(CROSSROADS);
    let ids = [alice.record("move Geonosis"), org.record("--as alice move Hoth")];
    alice.send(&org);
    (org, ids)
}

/// The organizer, holding two histories from alice's key.
pub(crate) fn fork() -> (Device, [String; 2]) {
    let [org, alice, _] = party(CROSSROADS);
    let twin = alice.twin("twin");
    let ids = [alice.record("move Geonosis"), twin.record("move Hoth")];
    org.gather(&[&alice, &twin]);
    (org, ids)
}

#[test]
fn two_moves_for_one_turn_are_a_conflict_that_blocks_the_seal_but_not_play() {
    let (org, ids) = conflict();
    assert_eq!(org.open(), ["conflict"]);
    let finding = &org.findings("conflict")[0];
    ids.iter().for_each(|id| has(&finding["events"].to_string(), id));
    assert_eq!(org.json("state")["contested"], true);
    has(&org.ok("state").to_lowercase(), "contested");
    has(&org.fails(1, "seal"), "audit");
    org.record(if ids[0] < ids[1] { "--as alice end-turn" } else { "--as bob move Bespin" });
}

#[test]
fn events_of_one_depth_are_ordered_by_id_and_the_loser_was_legal_as_known() {
    let (org, mut ids) = conflict();
    ids.sort();
    assert_eq!([org.verdict(&ids[0]), org.verdict(&ids[1])], ["applied", "set-aside"]);
    let shown = org.json(&format!("show {}", ids[1]));
    assert_eq!(shown["legal_as_known"], true);
    for part in ["code", "message", "hint"] {
        assert_ne!(text(&shown["refusal"][part]), "");
    }
}

#[test]
fn identical_actions_never_clash_and_count_once() {
    for (action, credits) in [("move Bespin", 200), (BUY, 0)] {
        let [org, alice, _] = party("");
        alice.record(action);
        org.record(&format!("--as alice {action}"));
        alice.send(&org);
        assert_eq!(org.player("alice")["credits"], credits);
        assert!(org.is_settled());
        org.ok("seal");
    }
}

#[test]
fn an_answer_to_either_of_two_identical_actions_counts() {
    let [org, alice, bob] = party("alice: move Bespin");
    let assault = "assault --map Carbon --deck Han";
    let ids = [alice.record(assault), org.record(&format!("--as alice {assault}"))];
    let later = if ids[0] > ids[1] { &alice } else { &org };
    later.send(&bob);
    let answer = bob.record("defend --deck Boba");
    org.gather(&[&alice, &bob]);
    assert_eq!(org.verdict(&answer), "applied");
    assert!(org.is_settled());
}

#[test]
fn diverged_branches_give_one_finding() {
    let [org, alice, _] = party(CROSSROADS);
    alice.play(&format!("alice: {BUY}\nalice: move Geonosis\nalice: end-turn"));
    org.play("alice: move Hoth\nbob: move Coruscant");
    alice.send(&org);
    assert_eq!(org.open(), ["conflict"]);
}

#[test]
fn a_revoked_devices_action_does_not_clash() {
    let [org, alice, _] = party(CROSSROADS);
    alice.record("move Geonosis");
    org.record("--as alice move Hoth");
    org.ok("roster revoke alice");
    alice.send(&org);
    assert!(org.is_settled());
    assert_eq!(org.player("alice")["fleet"], "Hoth");
}

#[test]
fn merge_says_who_sent_what_and_every_changed_verdict_and_exits_0_on_a_conflict() {
    let [org, alice, _] = party(CROSSROADS);
    let theirs = alice.record("move Geonosis");
    // This makes the organizer's move the deeper one, so it loses.
    org.ok("roster add guest");
    let ours = org.record("--as alice move Hoth");
    alice.ok("export a.wlb");
    let words = org.ok("merge a.wlb --dry-run");
    for wanted in ["1 from alice", &ours[..10], "applied -> set aside", "audit"] {
        has(&words, wanted);
    }
    let merged = org.json("merge a.wlb");
    assert_eq!(merged["from"][0]["device"], alice.key());
    assert_eq!(merged["arrived"][0]["id"], theirs);
    assert_eq!(merged["changes"][0]["id"], ours);
    assert_eq!(merged["state"]["contested"], true);
}

#[test]
fn a_fork_keeps_both_events_is_worded_neutrally_and_blocks_the_seal() {
    let (org, ids) = fork();
    assert_eq!(org.open(), ["conflict", "fork"]);
    let finding = &org.findings("fork")[0];
    ids.iter().for_each(|id| has(&finding["events"].to_string(), id));
    has(&text(&finding["message"]), "backup");
    org.fails(1, "seal");
    org.ok(&format!("rule uphold {} --reason first", ids[1]));
    assert_eq!(org.player("alice")["fleet"], "Hoth");
    org.ok("seal");
}

#[test]
fn a_forks_proof_is_a_small_file_that_anyone_can_check() {
    let (org, _) = fork();
    org.run("audit --proof fork.json");
    let proof = String::from_utf8(org.read("fork.json")).unwrap();
    assert!(proof.len() < 4096);
    let stranger = org.other("stranger");
    has(&stranger.run("verify fork.json").out, &org.other("alice").key()[..10]);
    let signature = text(&org.log("--last 1")[0]["signature"]);
    org.write("changed.json", proof.replace(&signature, &"1".repeat(128)));
    stranger.fails(3, "verify changed.json");
}

#[test]
fn saving_a_proof_never_replaces_another_kind_of_file() {
    let (org, _) = fork();
    let before = org.read("start.wlb");
    org.fails(1, "audit --proof start.wlb");
    assert_eq!(org.read("start.wlb"), before);
}

#[test]
fn a_fork_of_a_revoked_key_does_not_block_the_seal() {
    let [org, alice, _] = party("");
    let twin = alice.twin("twin");
    alice.sign("dispute seal:0 --reason one");
    twin.sign("dispute seal:0 --reason two");
    org.gather(&[&alice, &twin]);
    org.fails(1, "seal");
    org.ok("roster revoke alice");
    org.ok("seal");
    assert_eq!(org.findings("fork").len(), 1);
}

#[test]
fn a_forked_device_plays_on_after_the_ruling_without_forking_again() {
    let (org, ids) = fork();
    org.ok(&format!("rule uphold {} --reason first", ids[0]));
    let alice = org.other("alice");
    org.send(&alice);
    alice.record("end-turn");
    alice.send(&org);
    assert!(org.is_settled());
    assert_eq!(org.game()["turn"], "bob");
}
