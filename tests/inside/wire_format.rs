//! What `schema/wire-format.md` says of files and events that warlog itself never writes.

use super::party::{Device, conquest};
use crate::{
    bundle,
    event::{Actor, Body, Envelope, Event, EventId, RosterChange, Seal, SecretKey, codec},
    text::Name,
};

/// A bundle of `events`, with its rows packed by `pack`.
fn repacked(campaign: EventId, events: &[Event], pack: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let file = bundle::encode(campaign, events).unwrap();
    let (start, packed) = file[..file.len() - 32].split_at(49 + 64 * events.len());
    codec::append_checksum([start, &pack(&zstd::decode_all(packed).unwrap())].concat())
}

fn frame(rows: &[u8]) -> Vec<u8> {
    zstd::bulk::compress(rows, 1).unwrap()
}

#[test]
fn rows_may_be_in_several_frames_but_not_in_a_cut_one_or_before_other_bytes() {
    let [Device { history, .. }, ..] = conquest(1);
    let all = Vec::from_iter(history.graph().events().cloned());
    for events in [&all[..], &[]] {
        let count = |pack: fn(&[u8]) -> Vec<u8>| {
            let read = bundle::decode(&repacked(history.campaign(), events, pack));
            read.ok().map(|bundle| bundle.events.len())
        };
        assert_eq!(count(frame), Some(events.len()));
        let in_two =
            |rows: &[u8]| [frame(&rows[..rows.len() / 3]), frame(&rows[rows.len() / 3..])].concat();
        assert_eq!(count(in_two), Some(events.len()));
        assert_eq!(count(|rows| frame(rows).split_last().unwrap().1.into()), None);
        assert_eq!(count(|rows| [frame(rows), vec![0]].concat()), None);
        assert_eq!(count(|_| Vec::new()), None);
    }
}

#[test]
fn a_repeated_row_and_a_redundant_parent_are_accepted() {
    let [mut organizer, one, _] = conquest(1);
    let (campaign, held) = (one.history.campaign(), one.history.graph().len());
    let mut envelope =
        one.envelope(&one.project().snapshot, Actor::Official, codec::encode(&Body::Link));
    envelope.others.push(campaign);
    envelope.others.sort();
    let event = one.key.sign(envelope).unwrap();
    let file = bundle::encode(campaign, &[event.clone(), event]).unwrap();
    assert_eq!(bundle::decode(&file).unwrap().events.len(), 2);
    organizer.merge(&file).unwrap();
    assert_eq!(organizer.history.graph().len(), held + 1);
}

/// Has the organizer sign a body, with a byte too many if it `is_spoiled`.
fn sign(organizer: &mut Device, body: &Body, is_spoiled: bool) {
    let bytes = [codec::encode(body), Vec::from_iter(is_spoiled.then_some(0))].concat();
    let envelope = organizer.envelope(&organizer.project().snapshot, Actor::Official, bytes);
    organizer.keep([organizer.key.sign(envelope).unwrap()]);
}

fn first_event_is_admitted(key: &SecretKey, organizer: &Device) -> bool {
    let newcomer = Device { key: key.clone(), ..organizer.clone() };
    let envelope: Envelope = newcomer.envelope(
        &organizer.project().snapshot,
        Actor::Official,
        codec::encode(&Body::Link),
    );
    crate::history::History::clone(&organizer.history).with([key.sign(envelope).unwrap()]).is_ok()
}

#[test]
fn only_an_add_that_decodes_admits_a_key_and_only_a_seal_that_decodes_is_one() {
    for is_spoiled in [false, true] {
        let [mut organizer, ..] = conquest(1);
        let key = SecretKey::from_seed(&[9; 32]);
        let seal = Seal {
            previous: organizer.history.campaign(),
            organizer: key.public(),
            rules_version: 2,
            outcome: Default::default(),
        };
        sign(&mut organizer, &Body::Seal(Box::new(seal)), is_spoiled);
        assert_eq!(organizer.history.seals().len(), if is_spoiled { 1 } else { 2 });
        assert!(!first_event_is_admitted(&key, &organizer));

        let player = organizer.project().roster().people()[0].id;
        let name = Name::typed("player1").unwrap();
        let add = RosterChange::Add { player, name, device: Some(key.public()), judge: false };
        sign(&mut organizer, &Body::Roster(add), is_spoiled);
        assert_eq!(first_event_is_admitted(&key, &organizer), !is_spoiled);
    }
}
