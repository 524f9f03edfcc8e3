//! The bundle that each seal leaves.

use std::fs;

use crate::common::{Device, party::*, watch::*};

fn backups(device: &Device) -> Vec<String> {
    let paths = files(&device.ledger().join("backups")).into_keys();
    paths.map(|path| path.file_name().unwrap().to_string_lossy().into()).collect()
}

#[test]
fn each_seal_leaves_a_whole_backup_and_the_last_three_stay() {
    let laptop = laptop(SETUP);
    laptop.ok("seal --dry-run");
    assert!(!laptop.path("laptop/backups").exists());
    for number in 1..=10 {
        laptop.record(ADJUST);
        assert_eq!(laptop.json("seal")["number"], number);
    }
    assert_eq!(backups(&laptop), ["seal-10.wlb", "seal-8.wlb", "seal-9.wlb"]);
    assert_eq!(laptop.json("-C laptop/backups/seal-10.wlb state")["digest"], laptop.digest());
}

#[test]
fn pairing_a_round_leaves_one() {
    let laptop = Device::new("laptop");
    laptop.ok("init laptop --rules tournament");
    assert_eq!(laptop.feed("roster add --file -", "ann\nben\n").status, 0);
    laptop.record("pair");
    let backup = format!("-C laptop/backups/{} state", backups(&laptop).pop().unwrap());
    assert_eq!(laptop.json(&backup)["digest"], laptop.digest());
}

#[test]
fn a_backup_that_fails_is_a_warning_and_the_seal_stands() {
    let laptop = laptop(SETUP);
    laptop.write("laptop/backups", "in the way");
    let ran = laptop.watch("seal");
    assert_eq!(ran.status, 0);
    has(&ran.err, "it is sealed, but not backed up");
}

#[test]
fn repair_renews_the_last_backup() {
    let laptop = laptop(SETUP);
    laptop.ok("seal");
    laptop.write("laptop/backups/seal-1.wlb", "oops");
    has(&laptop.ok("repair"), "Skipped laptop/backups/seal-1.wlb");
    laptop.ok("verify laptop/backups/seal-1.wlb");
    fs::remove_dir_all(laptop.path("laptop/backups")).unwrap();
    laptop.ok("repair");
    assert_eq!(backups(&laptop), ["seal-1.wlb"]);
}
