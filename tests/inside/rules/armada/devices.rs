//! Players on their own devices.

use super::{BEGIN, Replica, has, start};
use crate::{
    app::{GrantTakeBack, TakeBack},
    testing::party::reason,
};

/// The organizer, alice and bob, after each player has entered a list without seeing the other's.
fn entered(bobs: &str) -> [Replica; 3] {
    let organizer = start("");
    let alice = organizer.enrol("alice");
    let bob = organizer.enrol("bob");
    alice.record("fleet alice.txt");
    bob.record(&format!("fleet {bobs}"));
    organizer.gather(&[&alice, &bob]);
    organizer.send(&alice);
    organizer.send(&bob);
    [organizer, alice, bob]
}

fn swap(alice: &Replica, bob: &Replica) {
    alice.send(bob);
    bob.send(alice);
}

#[test]
fn fleets_entered_at_once_merge_without_conflict() {
    let [organizer, alice, bob] = entered("bob.txt");
    assert!(organizer.is_settled());
    assert_eq!(alice.digest(), bob.digest());
    assert_eq!(alice.side("bob")["points"], 269);
}

#[test]
fn an_opponent_who_entered_after_an_action_can_grant_its_take_back() {
    let organizer = start("");
    let [alice, bob] = ["alice", "bob"].map(|name| organizer.enrol(name));
    alice.play("fleet alice.txt\nfleet carol.txt");
    alice.execute(TakeBack { actor: None, event: None, reason: reason() }).unwrap();
    alice.send(&bob);
    let grant = || bob.execute(GrantTakeBack { actor: None, request: "" });
    assert!(grant().is_err());
    bob.record("fleet bob.txt");
    grant().unwrap();
    assert_eq!(bob.side("alice")["points"], 262);
}

#[test]
fn a_fair_flip_gives_both_devices_the_same_one_chooser() {
    let [_, alice, bob] = entered("alice.txt");
    alice.story("flip\nreveal => not-now");
    bob.record("flip");
    swap(&alice, &bob);
    alice.record("reveal");
    bob.record("reveal");
    swap(&alice, &bob);
    assert_eq!(alice.digest(), bob.digest());
    assert!(alice.is_settled() && alice.findings("unrevealed-flip").is_empty());
    let may_choose = |device: &&Replica| device.try_record("first bob").is_ok();
    assert_eq!([&alice, &bob].into_iter().filter(may_choose).count(), 1);
}

#[test]
fn a_false_reveal_is_refused_and_a_missing_one_is_visible() {
    let [organizer, alice, bob] = entered("alice.txt");
    alice.record("flip");
    bob.record("flip");
    swap(&alice, &bob);
    bob.refuses(&format!("reveal --secret {}", "ab".repeat(32)), "armada/false-reveal");
    alice.record("reveal");
    alice.send(&organizer);
    has(&organizer.describe_state(), "waiting for bob to reveal");
    organizer.story("bob: reveal => false-reveal\ncoin alice");
    has(&organizer.findings("unrevealed-flip")[0].to_string(), "bob has not revealed");
}

#[test]
fn play_by_play_from_unsynced_devices_conflicts() {
    let [organizer, alice, bob] = entered("bob.txt");
    organizer.play(BEGIN);
    organizer.send(&alice);
    organizer.send(&bob);
    alice.record("activate MC80");
    bob.record("destroy MC80");
    alice.send(&bob);
    assert_eq!(bob.open(), ["conflict"]);
}
