use std::{fs, process::Stdio};

use crate::{common::Device, party::*};

/// Damage may miss everything that matters, but must never give a different log.
#[track_caller]
fn is_refused_or_whole(device: &Device, log: &str) -> bool {
    let ran = device.run("log --json");
    if ran.status == 0 {
        assert_eq!(ran.out, log);
    } else {
        assert!(ran.status == 3 && ran.err.starts_with("Error:"), "{ran:#?}");
        has(&ran.err, "Hint:");
    }
    ran.status == 3
}

#[test]
fn twenty_commands_at_once_wait_for_each_other() {
    let laptop = laptop(SETUP);
    let spawn = |_| laptop.command("record adjust bob --credits 1").stdout(Stdio::null()).spawn();
    let children: Vec<_> = (0..20).map(spawn).collect();
    for child in children {
        assert!(child.unwrap().wait().unwrap().success());
    }
    assert_eq!(laptop.player("bob")["credits"], 220);
    assert!(laptop.is_settled());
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
fn a_cut_off_database_is_never_a_shorter_log() {
    let laptop = opening();
    let (log, bytes) = (laptop.ok("log --json"), laptop.read("laptop/db/db"));
    let refused = [0, 100, 2000, 5000, bytes.len() - 1].map(|length| {
        let twin = laptop.twin("twin");
        twin.write("twin/db/db", &bytes[..length.min(bytes.len())]);
        is_refused_or_whole(&twin, &log)
    });
    assert!(refused[0]);
}

#[test]
fn a_flipped_byte_is_never_a_different_log() {
    let laptop = opening();
    let log = laptop.ok("log --json");
    let mut refused = 0;
    for (path, bytes) in files(&laptop.ledger()) {
        let used: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at] != 0).collect();
        for &at in used.iter().step_by(used.len() / 5 + 1) {
            let (twin, mut bytes) = (laptop.twin("twin"), bytes.clone());
            bytes[at] ^= 0x10;
            let name = path.strip_prefix(laptop.ledger()).unwrap();
            fs::write(twin.ledger().join(name), bytes).unwrap();
            refused += usize::from(is_refused_or_whole(&twin, &log));
        }
    }
    assert!(refused > 0);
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
