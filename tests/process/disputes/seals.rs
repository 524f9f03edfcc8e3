use crate::{
    common::{Device, party::*},
    disputes::conflicts::CROSSROADS,
};

#[test]
fn what_no_seal_covers_is_provisional() {
    let laptop = laptop(SETUP);
    assert_eq!(laptop.json("state")["sealed"]["number"], 0);
    let seal = laptop.sign("seal");
    laptop.record("--as alice move Bespin");
    let state = laptop.json("state");
    assert_eq!((&state["sealed"]["id"], &state["provisional"]), (&seal.into(), &1.into()));
}

#[test]
fn an_action_whose_step_was_sealed_is_late_and_changes_nothing() {
    let [org, alice, _] = party(CROSSROADS);
    let late = alice.record("move Geonosis");
    org.play("alice: move Hoth");
    org.ok("seal");
    let sealed = org.game();
    alice.send(&org);
    assert_eq!((org.verdict(&late), org.game()), ("set-aside".into(), sealed));
    assert_eq!(org.findings("late")[0]["events"][0], late);
    assert!(org.is_settled());
}

#[test]
fn an_action_that_missed_the_seal_counts_while_its_step_is_open() {
    let [org, alice, _] = party("");
    let id = alice.record("move Bespin");
    org.ok("seal");
    alice.send(&org);
    assert_eq!(org.verdict(&id), "applied");
    assert_eq!(org.json("state --at seal:1")["game"]["players"]["alice"]["fleet"], "Hoth");
}

#[test]
fn a_report_that_arrives_after_the_seal_cannot_reopen_the_result() {
    let [org, _, bob] = party(DUEL);
    bob.record(BOB_WINS);
    org.play(&format!("alice: {ALICE_WINS}\nbob: confirm"));
    org.ok("seal");
    let sealed = org.game();
    bob.send(&org);
    assert_eq!(org.game(), sealed);
    assert!(org.is_settled());
}

#[test]
fn a_ruling_that_had_not_seen_the_seal_is_late() {
    let [org, ..] = party("alice: move Bespin");
    let judge = org.enrol("judy", "judy --judge");
    let ruling = judge.sign("undo");
    org.ok("seal");
    judge.send(&org);
    assert_eq!(org.findings("late")[0]["events"][0], ruling);
    assert_eq!(org.player("alice")["fleet"], "Bespin");
}

#[test]
fn a_roster_event_that_had_not_seen_the_seal_is_late() {
    let laptop = laptop(SETUP);
    let twin = laptop.twin("twin");
    let added = twin.sign("roster add carol");
    laptop.ok("seal");
    twin.send(&laptop);
    assert_eq!(laptop.verdict(&added), "set-aside");
    assert!(!laptop.ok("roster").contains("carol"));
}

#[test]
fn a_hand_over_moves_every_power_and_keeps_the_past() {
    let [org, alice, _] = party("alice: move Bespin");
    org.fails(1, &format!("seal --hand-over {}", org.other("stranger").key()));
    org.ok(&format!("seal --hand-over {}", alice.key()));
    for line in ["seal", "undo", "roster add carol", "record --as alice end-turn"] {
        org.fails(1, line);
    }
    org.send(&alice);
    alice.ok("roster add carol");
    alice.ok("seal");
    assert_eq!(alice.audit()["summary"]["organizer"], alice.key());
    assert_eq!(alice.player("alice")["fleet"], "Bespin");
    assert!(alice.is_settled());
}

/// Two copies of the organizer, which have each signed a seal 1.
fn rivals() -> [Device; 2] {
    let laptop = laptop(SETUP);
    let twin = laptop.twin("twin");
    twin.record("--as alice move Bespin");
    twin.ok("seal");
    twin.ok("export twin.wlb");
    laptop.ok("seal");
    [laptop, twin]
}

#[test]
fn merge_refuses_a_rival_seal_and_saves_the_proof() {
    let [laptop, _] = rivals();
    let before = laptop.digest();
    let error = laptop.fails(1, "merge twin.wlb");
    has(&error, "join");
    assert_eq!(laptop.digest(), before);
    let proof = error.split([' ', ';']).find(|word| word.ends_with(".json")).unwrap();
    let checked = laptop.other("stranger").run(&format!("verify '{proof}'"));
    has(&checked.out, &laptop.key()[..10]);
}

#[test]
fn no_ledger_holds_both_rival_seals() {
    let [laptop, _] = rivals();
    laptop.ok("export laptop.wlb");
    laptop.fails(1, "join new laptop.wlb twin.wlb");
    assert!(!laptop.path("new").exists());
}

#[test]
fn the_other_sides_actions_can_be_printed_and_entered_again() {
    let [laptop, twin] = rivals();
    let shared = text(&laptop.log("--last 2")[0]["id"]);
    laptop.play(&laptop.ok(&format!("-C twin.wlb log --script --after {shared}")));
    assert_eq!(laptop.game(), twin.game());
}
