//! `repair`, case by case.

use std::fs;

use serde_json::{Value, json};

use crate::common::{Device, party::*, watch::*};

impl Device {
    fn lose(&self, names: &str) {
        for path in names.split(' ').map(|name| self.ledger().join(name)) {
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();
        }
    }

    /// Changes every stored copy of `words`, and makes sure that the damage shows.
    fn blot_out(&self, words: &str) {
        for (path, mut bytes) in files(&self.ledger()) {
            let places: Vec<_> = memchr::memmem::find_iter(&bytes, words).collect();
            places.into_iter().for_each(|at| bytes[at] ^= 1);
            fs::write(path, bytes).unwrap();
        }
        self.lose_snapshot();
    }

    /// A repair that leaves events missing.
    #[track_caller]
    fn repair_in_part(&self, files: &str) -> Value {
        let ran = self.watch(&format!("repair {files} --json"));
        assert_eq!(ran.status, 1, "{ran:#?}");
        serde_json::from_str(&ran.out).unwrap()
    }
}

/// Sealed, and two events on. All of it is in `whole.wlb`.
fn sealed() -> Device {
    let laptop = laptop(SETUP);
    laptop.ok("seal");
    laptop.play(&format!("{ADJUST}\n{ADJUST}"));
    laptop.ok("export whole.wlb");
    laptop
}

#[test]
fn a_sound_ledger_stays_as_it_is_and_takes_what_it_is_given() {
    let [org, alice, _] = party("");
    let digest = org.digest();
    has(&org.ok("repair"), "The ledger is sound: 6 events, all verified.\nNothing is missing.");
    assert_eq!(org.digest(), digest);
    alice.record(BUY);
    alice.ok("export alice.wlb");
    has(&org.ok("repair alice.wlb"), "Added 1 event.");
    assert_eq!(org.digest(), alice.digest());
    assert!(!org.path("org/damaged-1").exists());
}

#[test]
fn a_folder_that_is_no_ledger_is_left_alone() {
    let device = Device::new("empty");
    fs::create_dir(device.ledger()).unwrap();
    has(&device.fails(3, "repair"), "no ledger");
    assert!(files(&device.ledger()).is_empty());
}

#[test]
fn it_rebuilds_from_any_part_that_holds_the_events() {
    let laptop = sealed();
    let digest = laptop.digest();
    for lost in ["mark", "db", "mark lock", "db mark", "db/conf mark cache backups"] {
        let twin = laptop.twin("twin");
        twin.lose(lost);
        has(&twin.fails(3, "state"), "`warlog -C twin repair`");
        has(&twin.ok("repair"), "Rebuilt the ledger with 9 events");
        assert_eq!(twin.digest(), digest, "{lost}");
        twin.signs_without_forking();
    }
}

#[test]
fn the_damaged_files_move_aside_unchanged_each_time() {
    let laptop = sealed();
    for aside in ["laptop/damaged-1", "laptop/damaged-2"] {
        laptop.write("laptop/mark", aside);
        let database = laptop.read("laptop/db/db");
        assert_eq!(
            laptop.json("repair")["moved_to"],
            aside.replace('/', std::path::MAIN_SEPARATOR_STR)
        );
        assert_eq!(laptop.read(&format!("{aside}/mark")), aside.as_bytes());
        assert!(laptop.read(&format!("{aside}/db/db")) == database);
    }
}

#[test]
fn it_works_from_inside_the_folder() {
    let laptop = sealed();
    let digest = laptop.digest();
    laptop.lose("db");
    laptop.paste("cd laptop && warlog repair && warlog verify");
    assert_eq!(laptop.digest(), digest);
}

#[test]
fn a_loss_is_told_until_a_bundle_makes_it_good() {
    let laptop = sealed();
    let digest = laptop.digest();
    laptop.lose("db cache");
    for _ in 0..2 {
        let ran = laptop.watch("repair");
        assert_eq!(ran.status, 1, "{ran:#?}");
        has(&ran.out, "Still missing: at least 2 events");
    }
    has(&laptop.fails(1, &format!("record {ADJUST}")), "ledger/would-fork");
    fs::create_dir(laptop.path("shared")).unwrap();
    for command in
        ["state", "verify", "audit", "export part.wlb", "merge whole.wlb --dry-run", "sync shared"]
    {
        has(
            &laptop.run(command).err,
            "Warning: since its repair, this ledger lacks at least 2 events",
        );
    }
    let twin = laptop.twin("twin");
    assert_eq!([twin.run("merge whole.wlb").err, twin.run("verify").err], ["", ""]);
    has(&laptop.ok("repair whole.wlb"), "Added 2 events");
    assert_eq!(laptop.run("verify").err, "");
    assert_eq!(laptop.digest(), digest);
    laptop.signs_without_forking();
}

#[test]
fn lost_play_can_be_recorded_again() {
    let laptop = sealed();
    laptop.lose("db cache");
    laptop.repair_in_part("");
    laptop.record(&format!("{ADJUST} --allow-fork"));
    assert_eq!(laptop.run("state").err, "");
    laptop.signs_without_forking();
    laptop.ok("repair");
}

#[test]
fn a_missing_event_is_warned_of_however_long_the_ledger_grows() {
    let [org, alice, _] = party("");
    alice.record(BUY);
    alice.lose("db cache");
    alice.repair_in_part("start.wlb");
    alice.lose("damaged-1");
    org.play(&format!("{ADJUST}\n{ADJUST}"));
    org.send(&alice);
    has(&alice.run("state").err, "lacks at least 1 event");
    assert_eq!(alice.open(), ["missing-events"]);
    alice.ok("report report.html");
    has(&String::from_utf8(alice.read("report.html")).unwrap().to_lowercase(), "missing events");
    alice.write("alice/shortfall", "cut");
    has(&alice.run("state").err, "its note of them is damaged");
    alice.repair_in_part("");
    // A home that never signed here knows of the loss only from the ledger's note.
    has(&alice.other("stranger").run("-C alice repair").out, "Still missing: at least 1 event (");
}

#[test]
fn a_loss_that_is_given_up_stays_so_and_a_new_one_does_not() {
    let laptop = laptop(SETUP);
    laptop.record(&format!("{ADJUST} --reason blotted"));
    laptop.play(&format!("{ADJUST}\n{ADJUST}"));
    laptop.blot_out("blotted");
    has(&laptop.ok("repair --give-up"), "They are given up");
    laptop.ok("export part.wlb");
    laptop.record(&format!("{ADJUST} --reason again --allow-fork"));
    laptop.play(&format!("{ADJUST}\n{ADJUST}"));
    let stranded = laptop.read("laptop/backups/stranded.wlb");
    for _ in 0..2 {
        laptop.ok("repair");
        assert_eq!(laptop.run("verify").err, "");
        assert!(laptop.read("laptop/backups/stranded.wlb") == stranded);
    }
    laptop.lose("db cache");
    laptop.repair_in_part("part.wlb");
    has(&laptop.run("verify").err, "lacks at least");
}

#[test]
fn other_events_do_not_pass_for_the_lost_ones() {
    let [org, alice, bob] = party("");
    alice.record("move Bespin");
    alice.send(&org);
    bob.record("ready");
    bob.ok("export bob.wlb");
    org.lose("db cache");
    let said = org.ok("repair bob.wlb");
    assert!(said.contains("to be sure") && !said.contains("Nothing is missing"), "{said}");
}

#[test]
fn events_after_a_lost_one_wait_among_the_backups_and_come_back() {
    let laptop = laptop(SETUP);
    let lost = laptop.record(&format!("{ADJUST} --reason blotted"));
    laptop.ok("export older.wlb");
    laptop.play(&format!("{ADJUST}\n{ADJUST}"));
    let digest = laptop.digest();
    laptop.blot_out("blotted");
    for _ in 0..2 {
        let repaired = laptop.repair_in_part("");
        assert_eq!([&repaired["missing"], &repaired["stranded"]], [&json!([lost]), &json!(2)]);
    }
    let twin = laptop.twin("twin");
    has(&twin.run("merge older.wlb").err, "lacks at least 2 events");
    laptop.lose("damaged-1");
    laptop.ok("repair older.wlb");
    assert_eq!(laptop.digest(), digest);
    assert!(!laptop.path("laptop/backups/stranded.wlb").exists());
    laptop.signs_without_forking();
}

#[test]
fn with_nothing_left_it_asks_for_a_bundle_and_changes_nothing() {
    let laptop = sealed();
    let digest = laptop.digest();
    laptop.lose("db cache backups");
    let before = files(&laptop.ledger());
    has(&laptop.fails(3, "repair"), "give a whole bundle");
    assert_eq!(files(&laptop.ledger()), before);
    laptop.ok("repair whole.wlb");
    assert_eq!(laptop.digest(), digest);
}

#[test]
fn the_remembered_sync_folder_is_enough() {
    let laptop = sealed();
    fs::create_dir(laptop.path("shared")).unwrap();
    laptop.ok("sync shared --remember");
    laptop.write("shared/half.wlb", &laptop.read("whole.wlb")[..99]);
    let digest = laptop.digest();
    laptop.lose("db cache backups mark");
    has(&laptop.ok("repair"), "half.wlb");
    assert_eq!(laptop.digest(), digest);
}

#[test]
fn a_foreign_forged_or_rival_bundle_is_refused_and_changes_nothing() {
    let laptop = laptop(SETUP);
    let rival = laptop.twin("rival");
    rival.record(ADJUST);
    rival.ok("seal");
    rival.ok("export rival.wlb");
    laptop.ok("seal");
    start(laptop.other("second")).ok("export foreign.wlb");
    let mut forged = laptop.read("rival.wlb");
    forged.truncate(forged.len() - 32);
    forged[49 + 6 * 64] ^= 1;
    forged.extend(blake3::hash(&forged).as_bytes());
    laptop.write("forged.wlb", forged);
    let digest = laptop.digest();
    laptop.lose("mark backups");
    let before = files(&laptop.ledger());
    for (file, why) in [("foreign", "campaign"), ("forged", "signature"), ("rival", "seal")] {
        let ran = laptop.watch(&format!("repair {file}.wlb"));
        assert!(ran.status != 0 && ran.err.contains(file) && ran.err.contains(why), "{ran:#?}");
        assert!(files(&laptop.ledger()) == before);
    }
    // Among the files that it finds by itself, they are only skipped.
    laptop.ok("repair");
    fs::create_dir(laptop.path("shared")).unwrap();
    laptop.ok("sync shared --remember");
    for file in ["foreign.wlb", "forged.wlb", "rival.wlb"] {
        laptop.write(&format!("shared/{file}"), laptop.read(file));
    }
    laptop.lose("mark");
    assert_eq!(laptop.json("repair")["skipped"].as_array().unwrap().len(), 2);
    assert_eq!(laptop.digest(), digest);
}

#[test]
fn a_torn_write_never_becomes_a_fork() {
    for torn in ["seal", "record --file script.txt"] {
        let laptop = laptop(SETUP);
        laptop.write("script.txt", "adjust bob --credits 7\n".repeat(5));
        let crashed = laptop.twin("crashed");
        crashed.ok(torn);
        laptop.record(ADJUST);
        laptop.ok("seal");
        let digest = laptop.digest();
        for lost in ["", "mark", "cache backups", "mark cache backups"] {
            let twin = laptop.twin("twin");
            twin.write("twin/db/blobs/0", twin.read("crashed/db/db"));
            twin.lose_snapshot();
            lost.split_whitespace().for_each(|name| twin.lose(name));
            twin.ok("repair");
            assert_eq!(twin.digest(), digest, "{torn}, without {lost}");
        }
    }
}

#[test]
fn a_real_fork_is_kept() {
    let [org, alice, _] = party("");
    let restored = alice.twin("restored");
    alice.record("move Bespin");
    restored.record(BUY);
    org.gather(&[&alice, &restored]);
    let digest = org.digest();
    org.lose_snapshot();
    org.ok("repair");
    assert_eq!(org.digest(), digest);
}

#[test]
fn it_starts_again_from_each_step_at_which_it_can_die() {
    let laptop = laptop(SETUP);
    let digest = laptop.digest();
    for moved in 1..=3 {
        let twin = laptop.twin("twin");
        fs::create_dir(twin.path("twin/damaged-1")).unwrap();
        fs::create_dir(twin.path("twin/.warlog-draft")).unwrap();
        for part in &["db", "cache", "mark"][..moved] {
            fs::rename(twin.ledger().join(part), twin.path("twin/damaged-1").join(part)).unwrap();
        }
        has(&twin.fails(3, "state"), "repair");
        twin.ok("repair");
        assert_eq!(twin.digest(), digest);
        assert!(!twin.path("twin/.warlog-draft").exists());
    }
}

#[test]
fn the_note_of_what_was_signed_is_mended_and_guards_again() {
    let laptop = laptop(SETUP);
    copy(&laptop.ledger(), &laptop.path("old"));
    laptop.record(ADJUST);
    let note = files(&laptop.home().join("signed")).into_keys().next().unwrap();
    fs::write(note, "oops").unwrap();
    has(&laptop.fails(3, &format!("record {ADJUST}")), "repair");
    assert_eq!(laptop.json("repair")["mended_note"], true);
    has(&laptop.fails(1, &format!("-C old record {ADJUST}")), "ledger/would-fork");
    laptop.signs_without_forking();
}

#[test]
fn new_play_is_not_taken_for_a_lost_event() {
    let [org, alice, _] = party("");
    org.record(ADJUST);
    org.send(&alice);
    alice.lose("db cache");
    has(&alice.watch("repair start.wlb").out, "Still missing: at least 1 event.\n");
    alice.record(BUY);
    assert_eq!(alice.json("repair")["proven"], false);
}
