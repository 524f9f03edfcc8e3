//! Each file of a ledger and of a home, changed, cut short and deleted.

use std::{fs, path::Path};

use crate::common::{Device, party::*, watch::*};

/// What to put in a file's place, in words and bytes. `None` deletes it.
fn damages(bytes: &[u8], random: &mut fastrand::Rng) -> Vec<(String, Option<Vec<u8>>)> {
    // Most of a database is padding.
    let used: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at] != 0).collect();
    let mut all = vec![("deleted".into(), None), ("emptied".into(), Some(Vec::new()))];
    let flips = setting("WARLOG_FLIPS", 2) as usize * if bytes.len() > 1 << 18 { 8 } else { 1 };
    for flip in 0..flips.min(bytes.len()) {
        let at = random.choice(&used).map_or(0, |at| (at + random.usize(..4)) % bytes.len());
        let (mut changed, mask) = (bytes.to_vec(), random.u8(1..));
        changed[at] ^= mask;
        all.push((format!("byte {at} ^ {mask}"), Some(changed)));
        all.extend((flip % 4 == 0).then(|| (format!("cut to {at}"), Some(bytes[..at].into()))));
    }
    all
}

/// Damages each file under `part` of a twin in turn, and has `check` name the outcome.
fn sweep(
    start: &Device,
    part: fn(&Device) -> std::path::PathBuf,
    check: impl Fn(&Device, &Path) -> &'static str,
) {
    let (mut random, mut counts) = (random(), std::collections::BTreeMap::<_, u32>::new());
    for (path, bytes) in files(&part(start)) {
        let name = path.strip_prefix(part(start)).unwrap();
        for (how, damaged) in damages(&bytes, &mut random) {
            let twin = start.twin("twin");
            let file = part(&twin).join(name);
            damaged
                .map_or_else(|| fs::remove_file(&file), |bytes| fs::write(&file, bytes))
                .unwrap();
            let checked = std::panic::AssertUnwindSafe(|| check(&twin, name));
            let outcome = std::panic::catch_unwind(checked).unwrap_or_else(|_| {
                println!("that was {}, {how}", name.display());
                "wrong"
            });
            *counts.entry(outcome).or_default() += 1;
        }
    }
    println!("{counts:?}");
    assert!(!counts.contains_key("wrong") && counts.contains_key("repaired"));
}

/// `whole.wlb` holds all that `start` does.
fn sweep_ledger(start: &Device) {
    let right = |device: &Device| ["state --json", "log --json"].map(|line| device.watch(line));
    let [state, log] = right(&start.twin("twin")).map(|ran| ran.out);
    sweep(start, Device::ledger, |twin, _| {
        let mut is_refused = false;
        for (ran, wanted) in right(twin).iter().zip([&state, &log]) {
            is_refused |= ran.status != 0;
            let points_to_repair = ran.status == 3 && ran.err.contains("`warlog -C twin repair`");
            assert!(points_to_repair || (ran.status == 0 && ran.out == *wanted), "{}", ran.err);
        }
        if !is_refused {
            return "harmless";
        }
        let repaired = twin.watch("repair");
        if repaired.status != 0 {
            let said = format!("{}{}", repaired.out, repaired.err);
            assert!(said.contains("Still missing") || said.contains("give a whole"), "{said}");
            twin.ok("repair whole.wlb");
        }
        assert_eq!(twin.ok("state --json"), state);
        twin.record(&format!("{ADJUST} --dry-run"));
        if repaired.status == 0 { "repaired" } else { "repaired with a bundle" }
    });
}

#[test]
fn a_ledger_whose_last_write_is_a_merge() {
    let [org, alice, _] = party("");
    org.ok("seal");
    org.play(&format!("{ADJUST}\n").repeat(50));
    org.send(&alice);
    alice.play("alice: move Bespin\nalice: end-turn");
    alice.ok("export whole.wlb");
    org.ok("merge whole.wlb");
    sweep_ledger(&org);
}

#[test]
fn a_ledger_whose_last_write_is_one_event() {
    let laptop = opening();
    laptop.record(ADJUST);
    // Opening the ledger itself would put that write behind a snapshot.
    laptop.twin("twin").ok("export whole.wlb");
    sweep_ledger(&laptop);
}

#[test]
fn a_ledger_with_blobs_and_a_sync_folder() {
    let laptop = laptop(SETUP);
    // Whether sled makes one depends on the order of a hash map.
    let makes_blob = |_| {
        laptop.play(&bulky_script(20));
        !files(&laptop.path("laptop/db/blobs")).is_empty()
    };
    assert!((0..20).any(makes_blob));
    fs::create_dir(laptop.path("shared")).unwrap();
    laptop.ok("sync shared --remember");
    laptop.ok("export whole.wlb");
    sweep_ledger(&laptop);
}

#[test]
fn a_home() {
    let laptop = laptop(SETUP);
    laptop.ok("key backup backup.key");
    copy(&laptop.ledger(), &laptop.path("old"));
    laptop.record(ADJUST);
    let key = laptop.key();
    sweep(&laptop, Device::home, |twin, name| {
        let ran = twin.watch(&format!("record {ADJUST}"));
        if ran.status != 0 {
            assert_eq!(ran.status, 3, "{ran:#?}");
            let is_key = name == Path::new("key");
            has(&ran.err, if is_key { "warlog key restore" } else { "repair" });
            twin.ok(if is_key { "key restore backup.key --replace" } else { "repair" });
            has(&twin.fails(1, &format!("-C old record {ADJUST}")), "ledger/would-fork");
        }
        twin.signs_without_forking();
        assert_eq!(twin.key(), key);
        if ran.status == 0 { "harmless" } else { "repaired" }
    });
}
