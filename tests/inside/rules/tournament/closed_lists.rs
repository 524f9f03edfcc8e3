//! Lists that are closed until the first round.

use super::{Replica, event, fixture, has};

/// The organizer, and the phones of ann and ben. Ann has entered her list, and all three have it.
fn entered() -> [Replica; 3] {
    let laptop = event("closed_lists=true", "", "");
    for name in ["alice", "bob", "carol"] {
        laptop.write(name, fixture(&format!("armada/{name}.txt")));
    }
    let [ann, ben] = ["ann", "ben"].map(|name| laptop.enrol(name));
    ann.play("fleet carol\nfleet alice");
    ann.send(&laptop);
    laptop.send(&ben);
    laptop.send(&ann);
    [laptop, ann, ben]
}

/// The commander of ann's list, as far as this device can tell.
fn commander(device: &Replica) -> Option<String> {
    let standings = device.private_game()["standings"].as_array().unwrap().clone();
    standings.iter().find(|standing| standing["name"] == "ann").unwrap()["commander"]
        .as_str()
        .map(String::from)
}

#[test]
fn only_its_owner_and_the_officials_read_a_list_before_the_pairing() {
    let [laptop, ann, ben] = entered();
    let dodonna = Some("General Dodonna".to_owned());
    assert_eq!(
        [commander(&laptop), commander(&ann), commander(&ben)],
        [dodonna.clone(), dodonna.clone(), None]
    );
    // The first event is left out, because its settings name some commanders.
    let history = ben.session().history().unwrap().clone();
    assert!(
        history.graph().events().skip(1).all(|event| memchr::memmem::find(
            &event.envelope().body,
            b"Dodonna"
        )
        .is_none())
    );
    ben.story("open-lists => nothing-to-open");
    laptop.play("pair");
    laptop.send(&ben);
    assert_eq!(commander(&ben), dodonna);
    assert!(ben.is_settled() && ben.digest() == laptop.digest());
}

#[test]
fn afterwards_only_an_official_changes_a_list_and_the_audit_says_so() {
    let [laptop, ann, ben] = entered();
    laptop.play("pair");
    [&ann, &ben].into_iter().for_each(|phone| laptop.send(phone));
    ann.story("fleet carol => lists-locked");
    ben.story("fleet bob => lists-locked");
    laptop.story("fleet --for ben bob\nfleet --for ann carol => armada/illegal-fleet\nfleet --for ann carol --allow misprint");
    has(&laptop.findings("allowed-fleet")[0].to_string(), "closed list that has been opened");
}

#[test]
fn a_list_that_crosses_the_pairing_does_not_count_unless_an_official_says_so() {
    let [laptop, ann, _] = entered();
    laptop.play("pair");
    ann.play("fleet carol");
    ann.send(&laptop);
    assert_eq!(laptop.game()["standings"].to_string().matches("General Dodonna").count(), 1);
    assert!(!laptop.is_settled());
}

#[test]
fn an_illegal_list_is_refused_before_it_is_closed() {
    let [_, _, ben] = entered();
    ben.write("short", fixture("armada/bob.txt").replace("Assault:", "Notes:"));
    ben.refuses("fleet short", "armada/illegal-fleet");
}

#[test]
fn a_copy_of_a_rivals_closed_list_is_found_when_it_is_opened() {
    let [laptop, _, ben] = entered();
    let line = ben
        .log()
        .into_iter()
        .map(|line| serde_json::to_value(line).unwrap()["action"].as_str().unwrap().to_owned())
        .rfind(|line| line.contains("closed-fleet"));
    ben.play(&line.unwrap().replace("ann: closed-fleet ann", "closed-fleet ben"));
    ben.send(&laptop);
    laptop.play("pair");
    assert_eq!(laptop.open(), ["bad-list"]);
    laptop.play("fleet --for ben bob");
    assert!(laptop.is_settled());
}

#[test]
fn nobody_enters_a_list_after_an_official_has_opened_the_others() {
    let [laptop, _, ben] = entered();
    has(&laptop.doubts("open-lists"), "No round is paired yet");
    laptop.send(&ben);
    ben.story("fleet bob => lists-locked");
}
