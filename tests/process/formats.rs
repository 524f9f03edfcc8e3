//! What a release stored opens, whole, in every later one. Never regenerate `fixtures/formats/`
//! or `fixtures/verdicts/`.

use std::{fs, path::Path};

use crate::common::{Device, fixture, served::Served};
use serde_json::Value;

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Each holds one campaign as a ledger, a bundle and a text bundle, its organizer's key (for tests
/// only), and the digest that they had when they were written.
fn samples() -> Vec<Device> {
    let folders = fs::read_dir(fixture("formats/1")).unwrap().map(|entry| entry.unwrap().path());
    let sample = |folder: std::path::PathBuf| {
        let device = Device::new("ledger");
        copy(&folder, &device.path(""));
        device
    };
    let samples: Vec<_> = folders.filter(|path| path.is_dir()).map(sample).collect();
    assert_eq!(samples.len(), 5, "one for each ruleset");
    samples
}

#[test]
fn every_stored_form_opens_to_the_same_state() {
    for device in samples() {
        let digest = fs::read_to_string(device.path("digest.txt")).unwrap();
        for source in ["ledger", "campaign.wlb", "campaign.txt"] {
            assert_eq!(
                device.json(&format!("-C {source} audit"))["summary"]["digest"],
                digest.trim(),
                "{source}"
            );
        }
    }
}

#[test]
fn a_stored_key_signs_on_in_its_stored_ledger() {
    for device in samples() {
        device.ok("key restore test-only.key");
        device.ok("roster add latecomer");
        device.ok("seal");
        assert_eq!(device.json("audit")["summary"]["open_findings"], 0);
    }
}

/// The sample that also has the files which a ledger keeps beside its events.
fn custom_sample() -> Device {
    let device = Device::new("ledger");
    copy(&fixture("formats/1/custom"), &device.path(""));
    device.ok("key restore test-only.key");
    device
}

#[test]
fn a_stored_report_and_a_stored_sync_folder_hold_the_whole_campaign() {
    let device = custom_sample();
    assert_eq!(device.json("-C report.html state")["digest"], device.digest());
    let newcomer = device.other("newcomer");
    let files = fs::read_dir(device.path("shared")).unwrap().map(|file| file.unwrap().file_name());
    let files = Vec::from_iter(files.map(|name| format!("shared/{}", name.display())));
    newcomer.ok(&format!("join newcomer {}", files.join(" ")));
    assert_eq!(newcomer.digest(), device.digest());
}

#[test]
fn a_stored_room_keeps_its_link() {
    let device = custom_sample();
    assert!(Served::with_room(&device).link().ends_with("/232b0b90744f7f5611b8b3cd3906379f/"));
}

#[test]
fn a_stored_shortfall_and_a_stored_folder_name_are_still_read() {
    for (file, warning) in [("shortfall", "lacks at least 1 event"), ("sync-folder", "border-wars")]
    {
        let device = custom_sample();
        fs::copy(device.path(file), device.ledger().join(file)).unwrap();
        let ran = device.run("state");
        assert!(ran.err.contains(warning), "{ran:#?}");
    }
}

#[test]
fn a_stored_proof_still_proves() {
    let proved = Device::new("anyone")
        .json(&format!("verify '{}'", fixture("formats/1/fork.json").display()));
    assert_eq!(proved["forked"].as_array().unwrap().len(), 1);
}

/// The audit has learnt to point these out since the campaigns were frozen. They change no verdict.
const NEWER_FINDINGS: [&str; 7] = [
    "revived",
    "changed-by-roster",
    "doubtful-correction",
    "wrong-bracket",
    "dropped-player",
    "lost-name",
    "won-from-reserve",
];

/// Lists what the rules make of a bundle: its state, its findings and its verdicts.
fn verdicts(bundle: &Path) -> Vec<String> {
    let device = Device::new("reader");
    let read = |command: &str| {
        let ran = device.run(&format!("-C '{}' {command} --json", bundle.display()));
        assert!(ran.status <= 1 && ran.err.is_empty(), "{}: {ran:#?}", bundle.display());
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>()
    };
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let short = |id: &Value| text(id)[..10].to_owned();
    let audit = read("audit").remove(0);
    let mut lines = vec![format!("digest {}", text(&read("state")[0]["digest"]))];
    let findings = audit["findings"].as_array().unwrap().iter();
    for finding in findings.filter(|finding| !NEWER_FINDINGS.contains(&&*text(&finding["kind"]))) {
        let standing = if finding["open"] == true { "open" } else { "note" };
        let mut words = vec!["finding".into(), text(&finding["kind"]), standing.into()];
        words.extend(finding["events"].as_array().unwrap().iter().map(short));
        lines.push(words.join(" "));
    }
    for event in read("log") {
        let code = event["refusal"]["code"].as_str().unwrap_or("-");
        lines.push(format!("{} {} {code}", short(&event["id"]), text(&event["verdict"])));
    }
    lines
}

/// These campaigns were made with warlog 0.2.1. The simulation played those numbered up to 6, with its
/// cheaters. In `armada-7` two reports differ, and in `armada-8` they agree in different words.
#[test]
fn frozen_campaigns_keep_their_verdicts() {
    assert_verdicts_are_kept("verdicts/1", 26);
}

/// These hold each kind of event that is new in version 2 of the rules, and a campaign of your own.
#[test]
fn frozen_campaigns_of_version_2_keep_their_verdicts() {
    assert_verdicts_are_kept("verdicts/2", 5);
}

fn assert_verdicts_are_kept(folder: &str, campaigns: usize) {
    let files = fs::read_dir(fixture(folder)).unwrap().map(|entry| entry.unwrap().path());
    let bundles: Vec<_> =
        files.filter(|path| path.extension().unwrap_or_default() == "wlb").collect();
    assert_eq!(bundles.len(), campaigns);
    for bundle in bundles {
        let frozen = fs::read_to_string(bundle.with_extension("txt")).unwrap();
        let frozen: Vec<&str> = frozen.lines().collect();
        let found = verdicts(&bundle);
        let changes: Vec<_> =
            frozen.iter().zip(&found).filter(|(old, new)| *old != new).take(10).collect();
        assert!(changes.is_empty(), "{} changed, from and to: {changes:#?}", bundle.display());
        assert_eq!(found.len(), frozen.len(), "{}", bundle.display());
    }
}

#[test]
fn a_stored_recovery_code_restores_its_key() {
    let [typed, saved] = ["typed", "saved"].map(Device::new);
    let code = fs::read_to_string(fixture("formats/1/recovery-code.txt")).unwrap();
    assert_eq!(typed.feed("key restore -", code).status, 0);
    saved.ok(&format!("key restore '{}'", fixture("formats/1/conquest/test-only.key").display()));
    assert_eq!(typed.key(), saved.key());
}
