//! The store's guards, one at a time.

use std::fs;

use crate::common::{party::*, watch::*};

#[test]
fn twenty_commands_at_once_wait_for_each_other() {
    let [org, alice, _] = party("");
    alice.ok(&format!("dispute {} --reason why", text(&alice.log("")[5]["id"])));
    alice.ok("export alice.wlb");
    fs::create_dir(org.path("shared")).unwrap();
    org.write("script.txt", "adjust bob --credits 1\n".repeat(2));
    let lines = [
        "record adjust bob --credits 1",
        "record --file script.txt",
        "record adjust bob --credits 1",
        "merge alice.wlb",
        "sync shared",
        "export out.wlb",
        "seal",
        "repair",
        "verify",
        "state",
    ];
    let all = lines.iter().chain(&lines).map(|line| Running::start(org.command(line)));
    for ran in all.collect::<Vec<_>>().into_iter().map(Running::finish) {
        assert!(ran.status == 0 && ran.err.is_empty(), "{ran:#?}");
    }
    assert_eq!(org.player("bob")["credits"], 208);
    assert!(org.ids().is_superset(&alice.ids()) && org.open() == ["dispute"]);
    org.ok("verify out.wlb");
}

#[test]
fn what_a_crash_leaves_in_an_empty_folder_does_not_block_init() {
    let device = crate::common::Device::new("game");
    fs::create_dir_all(device.path("game/.warlog-draft/ledger")).unwrap();
    device.write("game/lock", "");
    device.ok("init game --rules conquest");
}

#[test]
fn a_cut_off_memory_of_the_sync_folder_sends_nothing_to_another_folder() {
    let laptop = laptop(SETUP);
    fs::create_dir_all(laptop.path("public/ours")).unwrap();
    laptop.ok("sync public/ours --remember");
    let memory = laptop.read("laptop/sync-folder");
    laptop.write("laptop/sync-folder", memory.strip_suffix(b"ours").unwrap());
    has(&laptop.watch("state").err, "--remember");
    assert_eq!(fs::read_dir(laptop.path("public")).unwrap().count(), 1);
    laptop.ok("sync public/ours --remember");
    assert_eq!(laptop.watch("state").err, "");
}

#[test]
fn a_half_written_snapshot_does_not_block_the_ledger() {
    let laptop = laptop(SETUP);
    let (before, leftover) = (laptop.digest(), "laptop/db/snap.00000000000FFFFF.generating");
    laptop.write(leftover, "");
    assert_eq!(laptop.digest(), before);
    assert!(!laptop.path(leftover).exists());
}

#[test]
fn opening_a_damaged_ledger_destroys_nothing() {
    let laptop = opening();
    let digest = laptop.digest();
    // In the first entry of sled's log, which holds no event.
    let mut bytes = laptop.read("laptop/db/db");
    bytes[21] ^= 1;
    laptop.write("laptop/db/db", bytes);
    fs::remove_file(laptop.path("laptop/cache")).unwrap();
    for line in ["state", "verify"] {
        has(&laptop.fails(3, line), "repair");
    }
    has(&laptop.ok("repair"), "Nothing is missing.");
    assert_eq!(laptop.digest(), digest);
}

#[test]
fn an_old_database_under_a_newer_mark_is_damage() {
    let laptop = laptop(SETUP);
    copy(&laptop.path("laptop/db"), &laptop.path("old"));
    laptop.record("--as alice move Bespin");
    copy(&laptop.path("old"), &laptop.path("laptop/db"));
    for line in ["state", "verify", "export x.wlb", "record --as alice move Bespin"] {
        has(&laptop.fails(3, line), "damaged");
    }
}

#[test]
fn a_database_ahead_of_its_mark_is_normal() {
    let laptop = laptop(SETUP);
    let mark = laptop.read("laptop/mark");
    laptop.record("--as alice move Bespin");
    laptop.write("laptop/mark", mark);
    assert_eq!(laptop.player("alice")["fleet"], "Bespin");
    laptop.record("--as alice end-turn");
}

#[test]
fn a_missing_database_or_mark_is_damage_and_never_an_empty_ledger() {
    let laptop = laptop(SETUP);
    for part in ["db", "mark"] {
        let twin = laptop.twin(part);
        fs::rename(twin.ledger().join(part), twin.path(&format!("lost-{part}"))).unwrap();
        has(&twin.fails(3, "state"), "damaged");
        twin.fails(1, &format!("init {part} --rules conquest"));
    }
}

#[test]
fn the_cache_is_disposable() {
    let laptop = laptop(SETUP);
    let stale = laptop.read("laptop/cache");
    laptop.record("--as alice move Bespin");
    let (state, mut flipped) = (laptop.json("state"), laptop.read("laptop/cache"));
    flipped[60] ^= 1;
    for cache in [stale, flipped, Vec::new()] {
        laptop.write("laptop/cache", cache);
        assert_eq!(laptop.json("state"), state);
    }
    fs::remove_file(laptop.path("laptop/cache")).unwrap();
    assert_eq!(laptop.json("state"), state);
}
