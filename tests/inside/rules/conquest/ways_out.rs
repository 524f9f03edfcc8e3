//! Taking an action back, replacing a player, and a late action that a ruling brings to life.

use super::*;
use crate::{
    app::{GrantTakeBack, Revoke, Ruled, RulingKind, TakeBack},
    error::{Code, Result},
    projection::Detail,
    query,
    testing::{
        party::reason,
        rules::{has, replica::refused},
    },
};

/// The organizer's laptop, and alice's and bob's devices, after `script`.
fn apart(laptop: Replica, script: &str) -> [Replica; 3] {
    let players = ["alice", "bob"].map(|name| laptop.enrol(name));
    laptop.play(&format!("{ENLIST}first alice\n{script}"));
    laptop.send_to_all(&players);
    let [alice, bob] = players;
    [laptop, alice, bob]
}

fn on_the_triangle(script: &str) -> [Replica; 3] {
    apart(accepted(Replica::try_start("conquest", Some(&read("triangle.toml")), "")), script)
}

fn ask(device: &Replica) {
    assert!(
        !accepted(device.execute(TakeBack { actor: None, event: None, reason: reason() }))
            .withdrawn
    );
}

fn grant(device: &Replica) -> Result<Ruled> {
    device.execute(GrantTakeBack { actor: None, request: "" })
}

#[test]
fn the_opponent_or_an_official_grants_a_take_back_and_nobody_else() {
    let [laptop, alice, bob] = on_the_triangle("");
    let carol = laptop.enrol("carol");
    alice.record("move Bespin");
    ask(&alice);
    assert_eq!(alice.game()["players"]["alice"]["fleet"], "Bespin");
    for device in [&laptop, &bob, &carol] {
        alice.send(device);
    }
    refused(grant(&alice));
    refused(grant(&carol));
    for granter in [&bob, &laptop] {
        accepted(grant(granter));
        assert_eq!(granter.game()["players"]["alice"]["fleet"], "Hoth");
        assert!(granter.is_settled());
    }
    assert_eq!(bob.findings("take-back").len(), 1);
    bob.send(&alice);
    alice.play("buy card Bacta\nmove Bespin");
}

#[test]
fn an_opponent_grants_nothing_that_is_sealed_or_that_later_play_rests_on() {
    let [laptop, alice, bob] = on_the_triangle("alice: move Bespin");
    ask(&alice);
    alice.send(&laptop);
    alice.record("end-turn");
    alice.send(&bob);
    has(&refused(grant(&bob)), "play has gone on");
    laptop.seal(false);
    let bobs_tablet = laptop.other("tablet");
    laptop.add("bob", Some(&bobs_tablet), false);
    laptop.send(&bobs_tablet);
    has(&refused(grant(&bobs_tablet)), "sealed");
}

#[test]
fn a_take_back_stands_when_the_askers_device_is_revoked_later() {
    let [laptop, alice, bob] = on_the_triangle("alice: move Bespin");
    ask(&alice);
    alice.send(&bob);
    accepted(grant(&bob));
    bob.send(&laptop);
    accepted(laptop.execute(Revoke("alice")));
    assert_eq!(laptop.findings("take-back").len(), 1);
    assert_eq!(laptop.game()["players"]["alice"]["fleet"], "Hoth");
}

#[test]
fn a_late_report_does_not_keep_an_opponent_from_granting() {
    let [laptop, alice, bob] = on_the_triangle("alice: buy card Bacta");
    ask(&alice);
    alice.send(&laptop);
    laptop.play(DUEL);
    laptop.send(&bob);
    laptop.play(ALICE_WINS);
    // This puts bob's report after the organizer's result in the order of events.
    ask(&bob);
    bob.play(BOB_WINS);
    laptop.send(&bob);
    let projection = accepted(bob.session().project(Detail::Verdicts));
    let mut refusals = projection.judged().filter_map(|(_, judgement)| judgement.refusal.as_ref());
    assert!(refusals.any(|refusal| refusal.code == Code::CountsAlready));
    accepted(grant(&bob));
    assert_eq!(bob.findings("take-back").len(), 1);
}

#[test]
fn a_result_that_counts_is_taken_back_with_its_confirmation() {
    for by_official in [false, true] {
        let [laptop, alice, bob] =
            on_the_triangle(&format!("{DUEL}alice: {ALICE_WINS}bob: confirm"));
        ask(&alice);
        let granter = if by_official { laptop } else { bob };
        alice.send(&granter);
        accepted(grant(&granter));
        assert_eq!(granter.game()["phase"], "duel");
    }
}

#[test]
fn under_version_1_only_an_official_grants_a_take_back() {
    let [laptop, alice, bob] = apart(Replica::start_old("conquest", ""), "alice: buy card Bacta");
    ask(&alice);
    alice.send(&bob);
    has(&refused(grant(&bob)), "seal --upgrade");
    alice.send(&laptop);
    accepted(grant(&laptop));
}

#[test]
fn a_newcomer_takes_over_and_the_history_keeps_who_fought() {
    let table = started("", &format!("{DUEL}{ALICE_WINS}"));
    let credits = both(&table.game(), "credits")[1].clone();
    table.add_players("carol");
    table.story("bob: replace bob carol => officials-only\nreplace bob alice => newcomer-plays\nreplace bob carol\nbob: move Kamino => not-enlisted\ncarol: move Kamino");
    assert_eq!(table.game()["players"]["carol"]["credits"], credits);
    let projection = accepted(table.session().project(Detail::Verdicts));
    let duel = accepted(query::find_event(&projection, "round:1/turn:1"));
    has(&query::EventSummary::of(&projection, duel).description.sentence, "alice beat bob");
}

#[test]
fn a_newcomer_reports_the_duel_afresh() {
    let table = started("", &format!("{DUEL}bob: {BOB_WINS}"));
    table.add_players("carol");
    table.story("replace bob carol\nalice: confirm => result/nothing-to-confirm\ncarol: result --winner carol --surrender --turns 3\nalice: confirm");
    assert_eq!(table.game()["phase"], "respawn");
}

#[test]
fn a_late_action_that_a_ruling_brings_to_life_is_an_open_finding() {
    let [laptop, alice, _] = on_the_triangle("alice: move Bespin");
    let late = alice.record("assault --map Carbon --deck Han").id;
    let sealed = laptop.record("alice: end-turn").id;
    laptop.seal(false);
    alice.send(&laptop);
    assert!(laptop.is_settled());
    accepted(laptop.rule(RulingKind::Void, &sealed.to_string(), false));
    assert_eq!(laptop.open(), ["revived"]);
    assert_eq!(laptop.findings("revived")[0]["events"][0], late.to_string());
    accepted(laptop.rule(RulingKind::Dismiss, &late.to_string(), false));
    assert!(laptop.is_settled());
}

#[test]
fn turns_without_a_surrender_are_not_dropped() {
    started("", DUEL).story("result --winner alice --damage Boba=14 --turns 3 => action/syntax");
}
