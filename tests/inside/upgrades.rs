//! A seal moves a campaign on to a later version of its rules, and changes no verdict before it.

use std::{path::Path, sync::Arc};

use super::{darts::Darts, party};
use crate::{
    app::{
        Device, MakeRuling, MakeSeal, NewCampaign, Options, Packing, RecordScript, RulingKind,
        RulingRequest, Session, Write,
        memory::{MemoryDevice, MemoryStore},
    },
    cli,
    error::Result,
    event::{self, Actor, Body},
    import::{Enrolment, NamedBundle},
    native::{Home, LedgerFolder},
    projection::Detail,
    rules::{RulesetInfo, no_files},
    text::{Line, Name, Script},
};

const LATEST: RulesetInfo = RulesetInfo::of::<Darts>();
/// The ruleset as a program that has only version 1 knows it.
const FIRST: RulesetInfo = RulesetInfo { latest_version: 1, ..LATEST };

fn device(seed: u8) -> Arc<dyn Device> {
    Arc::new(MemoryDevice::new(&[seed; 32], || 0))
}

fn campaign(rules: &RulesetInfo) -> NewCampaign<'_> {
    NewCampaign { title: Name::typed("league").unwrap(), rules, configs: &[] }
}

fn start(rules: &RulesetInfo) -> Session {
    Session::start(&MemoryStore::default(), device(1), campaign(rules)).unwrap()
}

/// Gives the event's id.
fn throw(session: &mut Session, points: u16) -> Result<String> {
    let script = &Script::parse("the script", &format!("throw {points}"))?;
    let receipt = session.execute(RecordScript { script, files: &no_files }, Options::default())?;
    Ok(receipt.outcome[0].id.to_string())
}

/// Gives whether a new seal was made.
fn seal(session: &mut Session, upgrade: bool) -> bool {
    session
        .execute(MakeSeal { hand_over: None, upgrade }, Options::default())
        .unwrap()
        .outcome
        .is_new
}

fn bundles(session: &Session) -> Vec<NamedBundle> {
    NamedBundle::read("the file", &session.export(None, Packing::Binary).unwrap().bytes).unwrap()
}

/// The version and the total, on which the cache and an audit of a fresh copy must agree.
#[track_caller]
fn version_and_total(session: &Session) -> (u32, u64) {
    let cached = session.snapshot().unwrap();
    let copy = Session::of_file("the file".into(), bundles(session));
    let (audit, _) = copy.audit(Detail::Verdicts, None).unwrap();
    assert_eq!((audit.summary.digest, audit.summary.open_findings), (cached.digest(), 0));
    assert_eq!(audit.summary.rules_version, cached.engine.version());
    (cached.engine.version(), cached.game().scoreboard()[0].parse().unwrap())
}

#[test]
fn a_new_campaign_starts_at_the_latest_version() {
    let mut session = start(&LATEST);
    assert_eq!(version_and_total(&session), (3, 2_000));
    assert_eq!(throw(&mut session, 180).unwrap_err().code(), Some("darts/too-high"));
    assert!(!seal(&mut session, true));
}

#[test]
fn a_throw_that_stands_before_the_upgrade_is_refused_after_it() {
    let mut session = start(&FIRST);
    throw(&mut session, 180).unwrap();
    assert!(seal(&mut session, false));
    throw(&mut session, 100).unwrap();
    assert!(seal(&mut session, false));
    assert_eq!(version_and_total(&session), (1, 280));

    assert!(seal(&mut session, true), "an upgrade is worth a seal though nothing is new");
    assert_eq!(throw(&mut session, 180).unwrap_err().code(), Some("darts/too-high"));
    throw(&mut session, 60).unwrap();
    assert!(seal(&mut session, false));
    assert_eq!(version_and_total(&session), (3, 280 + 2_000 + 60));
}

#[test]
fn an_action_that_the_upgrading_seal_did_not_cover_meets_the_new_rules() {
    let mut organizer = start(&FIRST);
    let judge = Enrolment {
        name: Name::typed("judge").unwrap(),
        device: device(2).ensure_key().ok(),
        judge: true,
    };
    organizer.execute(judge, Options::default()).unwrap();
    let mut offline = Session::join(&MemoryStore::default(), &bundles(&organizer)).unwrap();
    offline.set_device(Ok(device(2)));
    throw(&mut offline, 180).unwrap();
    assert_eq!(version_and_total(&offline), (1, 180));

    seal(&mut organizer, true);
    let merged = offline.merge(&bundles(&organizer), Write::Keep).unwrap();
    let codes: Vec<_> =
        merged.changes.iter().map(|change| change.summary.refusal.as_ref().unwrap().code).collect();
    assert_eq!(codes, ["darts/too-high".into()]);
    organizer.merge(&bundles(&offline), Write::Keep).unwrap();
    assert_eq!([&organizer, &offline].map(version_and_total), [(3, 2_000); 2]);
}

#[test]
fn a_correction_is_judged_by_the_version_of_the_event_that_it_corrects() {
    let mut session = start(&FIRST);
    let before = throw(&mut session, 5).unwrap();
    seal(&mut session, true);
    let after = throw(&mut session, 7).unwrap();
    let mut amend = |event| {
        let kind = RulingKind::Amend(vec![Line::parse("throw 180").unwrap()]);
        let request =
            RulingRequest { kind, events: vec![event], reason: party::reason(), cascade: false };
        session.execute(MakeRuling { request, files: &no_files }, Options::default()).map(drop)
    };
    amend(before).unwrap();
    assert_eq!(amend(after).unwrap_err().code(), Some("darts/too-high"));
    assert_eq!(version_and_total(&session), (3, 180 + 2_000 + 7));
}

#[test]
fn a_seal_cannot_take_the_rules_back() {
    let session = start(&LATEST);
    let snapshot = session.snapshot().unwrap();
    let key = device(1).key().unwrap().unwrap();
    let seal = event::Seal {
        previous: snapshot.ledger.campaign,
        organizer: key.public(),
        rules_version: 1,
        outcome: snapshot.outcome(),
    };
    let mut cheat = party::Device { key, history: session.history().unwrap().clone() };
    cheat.forge(Actor::Official, &Body::Seal(Box::new(seal)));
    let after = cheat.project().snapshot;
    assert_eq!((after.ledger.seal.number, after.engine.version()), (1, 3));
}

#[test]
fn the_command_says_what_an_upgrade_did() {
    let scratch = tempfile::tempdir().unwrap();
    let ledger = scratch.path().join("ledger");
    let home = Home::at(scratch.path().join("home"));
    drop(
        Session::start(&LedgerFolder(&ledger), home.clone().into_device(), campaign(&FIRST))
            .unwrap(),
    );
    let run = |line: &str| {
        let start = [Path::new("warlog"), Path::new("-C"), &ledger].map(Into::into);
        let arguments = start.into_iter().chain(line.split(' ').map(Into::into)).collect();
        let mut out = Vec::new();
        assert_eq!(cli::run(arguments, Ok(home.clone()), &mut out, &mut Vec::new()), 0, "{line}");
        String::from_utf8(out).unwrap()
    };
    assert!(run("seal --upgrade --dry-run --json").contains(r#""rules_version":3"#));
    assert!(run("seal --json").contains(r#""rules_version":1"#));
    assert!(
        run("seal --upgrade")
            .contains("Play goes on under version 3 of the rules, in place of version 1.")
    );
    assert!(run("log --last 1").contains("seal --upgrade"));
    assert!(run("seal --upgrade").contains("The rules are at their latest version, 3, already."));
}
