//! How events travel between the phones and the ledger.

use super::{
    connect, hall,
    phone::{Phone, post, record_of},
    protocol::{Held, JoinStatus, Rejection, Reply},
    reply_on, whole,
};
use crate::common::{party::*, served::Served};

#[test]
fn a_newcomer_is_accepted_plays_and_is_heard_by_another_phone() {
    let org = laptop(SETUP);
    let served = Served::with_room(&org);
    let [mut alice, mut watcher] =
        ["alice", "watcher"].map(|name| Phone::new(&org.other(name), served.link()));
    assert_eq!(alice.join("alice", None), JoinStatus::Pending);
    alice.wait_for(&org.sign(&format!("roster add alice --key {}", alice.device.key())));
    assert_eq!(alice.sync().status.join, Some(JoinStatus::Enrolled));

    let moved = alice.record("move Bespin");
    assert_eq!(alice.sync().stored, [&moved[..8]]);
    assert_eq!(org.player("alice")["fleet"], "Bespin");
    assert_eq!(org.digest(), alice.device.digest());
    watcher.sync();
    assert_eq!(watcher.arrived.last(), Some(&moved));
}

#[test]
fn a_repeated_request_stores_nothing_twice() {
    let (org, served, [mut alice, _]) = hall();
    let before = org.log("").len();
    let moved = alice.record("move Bespin");
    let request = whole(served.link(), &alice.bytes());
    let at_once = [(); 3].map(|()| connect(served.link(), &request));
    let mut replies = Vec::from(at_once.map(|stream| reply_on(&stream).1));
    replies.push(post(served.link(), &alice.bytes()).1);
    for reply in replies {
        let Reply::News(news) = alice.take(&reply) else { panic!() };
        assert_eq!(news.stored, [&moved[..8]]);
        assert_eq!((news.rejection, news.cursor.0), (None, before as u64 + 1));
    }
    assert_eq!(org.log("").len(), before + 1);
}

#[test]
fn only_missing_events_travel() {
    let (org, served, [mut alice, mut bob]) = hall();
    let start = alice.events.last().unwrap().id;
    // The room packs its log in blocks of 64, and these end in the third.
    let signed: Vec<_> = (0..150).map(|_| alice.sign_link()).collect();
    assert_eq!(alice.sync().stored.len(), 150);
    assert!(alice.arrived.is_empty());
    bob.sync();
    assert_eq!(bob.arrived, signed);
    assert_eq!((bob.sync().heads, bob.arrived.len()), (None, 0));

    let short = |id: [u8; 32]| *id.first_chunk().unwrap();
    for (held, lacked) in [(start, &signed[..]), (signed[99], &signed[100..]), (signed[149], &[])] {
        bob.request.held = Held::Events(vec![[0xff; 8], short(held)]);
        assert_eq!(bob.sync().heads, Some(vec![short(signed[149])]));
        assert_eq!(bob.arrived, lacked);
    }
    let watcher = Phone::new(&org.other("watcher"), served.link());
    assert_eq!(watcher.arrived.len(), org.log("").len());
}

#[test]
fn a_command_or_another_phone_ends_a_phones_wait() {
    let (org, served, [mut alice, mut bob]) = hall();
    bob.request.status = Some(bob.sync().status.digest().unwrap());
    let waiting = connect(served.link(), whole(served.link(), &bob.bytes()));
    let adjusted = org.record("adjust bob --credits 1");
    bob.take(&reply_on(&waiting).1);
    assert_eq!(Vec::from_iter(bob.arrived.iter().map(hex::encode)), [adjusted]);

    let waiting = connect(served.link(), whole(served.link(), &bob.bytes()));
    let moved = alice.record("move Bespin");
    alice.sync();
    bob.take(&reply_on(&waiting).1);
    assert_eq!(bob.arrived, [moved]);
}

#[test]
fn a_strangers_a_forged_and_a_rootless_event_are_not_stored() {
    let (org, served, [mut alice, mut bob]) = hall();
    let before = org.digest();
    let mut stranger = Phone::new(&org.other("stranger"), served.link());
    stranger.sign_link();
    bob.keep(stranger.events.last().unwrap().clone());
    for phone in [&mut stranger, &mut bob] {
        let news = phone.sync();
        assert_eq!((news.stored.len(), news.rejection), (0, Some(Rejection::NotEnrolled)));
    }

    alice.sign_link();
    alice.request.records[0][0] ^= 1;
    assert_eq!(alice.sync().rejection, Some(Rejection::Invalid));
    alice.request.records.clear();
    alice.sign_link();
    assert_eq!(alice.sync().rejection, Some(Rejection::Gap));
    assert_eq!(org.digest(), before);
}

#[test]
fn a_revoked_devices_event_is_stored_only_under_one_in_good_standing() {
    let (org, _served, [mut alice, mut bob]) = hall();
    let late = alice.sign_link();
    let event = alice.events.last().unwrap().clone();
    alice.request.records.clear();
    alice.wait_for(&org.sign(&format!("roster revoke {}", alice.device.key())));
    let before = org.digest();
    alice.request.records.push(record_of(&event).into());
    let news = alice.sync();
    assert_eq!((news.stored.len(), news.rejection), (0, Some(Rejection::Revoked)));
    assert_eq!(alice.join("alice", None), JoinStatus::Revoked);
    assert_eq!(org.digest(), before);

    // Bob read it from alice's screen, and signed after it, before he knew of the revocation.
    bob.keep(event);
    let after = bob.sign_link();
    assert_eq!(bob.sync().stored, [&late[..8], &after[..8]]);
    assert_eq!(org.verdict(&hex::encode(late)), "set-aside");
}

#[test]
fn a_removed_persons_event_is_stored_only_under_one_in_good_standing() {
    let (org, served, [_, mut bob]) = hall();
    let mut cy = Phone::new(&org.other("cy"), served.link());
    let enrolment = org.sign(&format!("roster add cy --key {}", cy.device.key()));
    cy.wait_for(&enrolment);
    let late = cy.sign_link();
    let event = cy.events.last().unwrap().clone();
    bob.wait_for(&org.sign("roster remove cy"));
    assert_eq!(cy.sync().rejection, Some(Rejection::NotEnrolled));

    bob.keep(event);
    let after = bob.sign_link();
    assert_eq!(bob.sync().stored, [&late[..8], &after[..8]]);
}

#[test]
fn a_call_reaches_a_waiting_judge_and_no_other_player() {
    let (org, served, [mut alice, mut bob]) = hall();
    let mut judge = Phone::new(&org.other("jo"), served.link());
    judge.wait_for(&org.sign(&format!("roster add jo --judge --key {}", judge.device.key())));
    judge.request.status = Some(judge.sync().status.digest().unwrap());
    let waiting = connect(served.link(), whole(served.link(), &judge.bytes()));
    let call = (alice.public_key(), 7);
    alice.request.called_at = Some(7);
    assert_eq!(alice.sync().status.calls, [call]);
    let Reply::News(news) = judge.take(&reply_on(&waiting).1) else { panic!() };
    assert_eq!(news.status.calls, [call]);

    bob.request.answered = vec![call];
    assert!(bob.sync().status.calls.is_empty());
    assert_eq!(alice.sync().status.calls, [call]);
    (judge.request.answered, judge.request.status) = (vec![call], None);
    judge.sync();
    assert!(alice.sync().status.calls.is_empty());
}
