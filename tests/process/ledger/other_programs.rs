//! What file managers and sync services leave in a folder.

use std::fs;

use crate::common::{Device, party::*};

const LEFT_BEHIND: [&str; 4] = [".DS_Store", "._.DS_Store", "desktop.ini", "Thumbs.db"];

fn look_at(device: &Device, folder: &str) {
    fs::create_dir_all(device.path(folder)).unwrap();
    for name in LEFT_BEHIND {
        device.write(&format!("{folder}/{name}"), "a view");
    }
}

#[test]
fn a_folder_that_was_only_looked_at_is_still_empty() {
    let device = Device::new("game");
    for folder in ["game", "demo", "game-home/signed"] {
        look_at(&device, folder);
    }
    device.ok("init game --rules conquest");
    device.ok("demo demo");
    assert_eq!(device.read("game/.DS_Store"), b"a view");

    for folder in ["game/db", "game/db/blobs", "game/backups"] {
        look_at(&device, folder);
    }
    for line in ["roster add alice", "seal", "verify"] {
        device.ok(line);
    }
    has(&device.ok("repair"), "The ledger is sound");
}

#[test]
fn sync_says_which_file_icloud_has_not_downloaded_and_takes_it_once_it_has() {
    let [org, alice, _] = party("");
    alice.record("move Bespin");
    alice.ok("export move.wlb");
    fs::create_dir(org.path("shared")).unwrap();
    org.write("shared/.move.wlb.icloud", "bplist00");
    org.write("shared/.photo.jpg.icloud", "bplist00");
    for line in ["sync shared --remember", "state"] {
        let ran = org.run(line);
        assert_eq!(ran.err.matches("Warning:").count(), 1, "{ran:#?}");
        has(&ran.err, "skipped move.wlb: iCloud has not downloaded it");
        has(&ran.err, "Download Now");
    }
    fs::remove_file(org.path("shared/.move.wlb.icloud")).unwrap();
    fs::rename(org.path("move.wlb"), org.path("shared/move.wlb")).unwrap();
    assert_eq!(org.digest(), alice.digest());
}

#[test]
fn sync_passes_over_a_copy_that_syncthing_has_not_finished() {
    let laptop = laptop(SETUP);
    laptop.ok("export whole.wlb");
    fs::create_dir(laptop.path("shared")).unwrap();
    for name in ["~syncthing~a.wlb.tmp", ".syncthing.b.wlb.tmp"] {
        laptop.write(&format!("shared/{name}"), &laptop.read("whole.wlb")[..100]);
    }
    assert_eq!(laptop.json("sync shared")["skipped"], serde_json::json!([]));
}

#[cfg(windows)]
#[test]
fn wildcards_that_the_shell_left_are_expanded() {
    let device = Device::new("game");
    device.ok("init game --rules conquest");
    device.ok("export first.wlb");
    device.ok("export second.wlb");
    device.ok("merge *.wlb");
    assert!(device.run("merge *.none").err.contains("*.none"));
}
