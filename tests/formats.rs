//! What a release stored opens, whole, in every later one. Never regenerate `fixtures/formats/`.

mod common;

use std::{fs, path::Path};

use common::{Device, fixture};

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
    assert_eq!(samples.len(), 4, "one for each ruleset");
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

#[test]
fn a_stored_proof_still_proves() {
    let proved = Device::new("anyone")
        .json(&format!("verify '{}'", fixture("formats/1/fork.json").display()));
    assert_eq!(proved["forked"].as_array().unwrap().len(), 1);
}
