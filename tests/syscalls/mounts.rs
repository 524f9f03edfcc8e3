//! A disk that is really full, and one that is read-only. Each mount lives in its own namespace.

use std::fs;

use crate::common::{Device, Ran, party::*, watch::*};

/// Runs `script`, in which `"$@"` is the command. It exits with 9 if a step fails.
fn with_mounts(device: &Device, script: &str, line: &str) -> Ran {
    let script = format!("trap 'exit 9' ERR\n{script}");
    let ran = device.watch_under(&["unshare", "-Urm", "bash", "-c", &script, "-"], line);
    assert!(!ran.err.contains("unshare:"), "{ran:#?}");
    ran
}

/// Runs `line` with the ledger on a disk that has so many KiB free, then moves the ledger back.
fn with_room(device: &Device, free: u32, line: &str) -> Ran {
    let name = &device.name;
    let script = format!(
        "mkdir -p outside; cp -R {name}/. outside; rm -rf {name}/*
        mount -t tmpfs -o size=32m tmpfs {name}; cp -R outside/. {name}; rm -r outside
        fallocate -l $(( $(df -k --output=avail {name} | tail -1) - {free} ))KiB {name}/filler
        \"$@\" && status=0 || status=$?
        rm {name}/filler; cp -R {name} outside; umount {name}; cp -R outside/. {name}; rm -r outside
        exit $status"
    );
    with_mounts(device, &script, line)
}

#[test]
fn a_full_disk_is_named_and_loses_nothing() {
    let start = laptop(SETUP);
    start.write("bulky.txt", bulky_script(300));
    let (before, mut statuses) = (start.ids(), Vec::new());
    for free in [0, 4, 600, 4000, 4200, 6000, 10_400, 11_500, 14_000, 28_000] {
        for (line, events) in [("record --file bulky.txt", 300), ("seal", 1)] {
            let victim = start.twin("victim");
            let ran = with_room(&victim, free, line);
            let added = victim.ids().difference(&before).count();
            if ran.status == 0 {
                assert_eq!(added, events);
            } else {
                has(&ran.err, "free some disk space");
                assert!(added == 0 || (added == events && ran.err.contains("may have been")));
            }
            victim.signs_without_forking();
            statuses.push(ran.status);
        }
    }
    println!("{statuses:?}");
    assert!(statuses.starts_with(&[3, 3]) && statuses.ends_with(&[0, 0]));
}

#[test]
fn a_repair_on_a_full_disk_moves_nothing() {
    let laptop = laptop(SETUP);
    let ids = laptop.ids();
    has(&with_room(&laptop, 100, "repair").err, "free some disk space");
    assert!(!laptop.path("laptop/damaged-1").exists());
    assert_eq!(laptop.ids(), ids);
}

#[test]
fn an_export_to_a_full_stick_leaves_no_part() {
    let laptop = laptop(SETUP);
    let script = "mkdir -p stick; mount -t tmpfs -o size=4k tmpfs stick; echo > stick/filler
        \"$@\" && status=0 || status=$?; ls -A stick > left.txt; exit $status";
    for line in ["export stick/game.wlb", "sync stick"] {
        has(&with_mounts(&laptop, script, line).err, "free some disk space");
        assert_eq!(laptop.read("left.txt"), b"filler\n");
    }
}

fn read_only(device: &Device, folder: &str, line: &str) -> Ran {
    with_mounts(device, &format!("mount --bind -o ro {folder} {folder}; exec \"$@\""), line)
}

#[test]
fn a_read_only_folder_is_named_and_not_taken_for_damage() {
    let laptop = laptop(SETUP);
    laptop.ok("seal");
    fs::create_dir(laptop.path("stick")).unwrap();
    let (ids, record) = (laptop.ids(), format!("record {ADJUST}"));
    let cases = [
        ("laptop", "state"),
        ("laptop", &record),
        ("laptop", "repair"),
        ("laptop/db", "state"),
        ("laptop-home", &record),
        ("stick", "export stick/game.wlb"),
        ("stick", "sync stick"),
        ("stick", "init stick/new --rules conquest"),
    ];
    for (folder, line) in cases {
        let ran = read_only(&laptop, folder, line);
        assert!(ran.status == 3 && !ran.err.contains("damaged"), "{line}: {ran:#?}");
        has(&ran.err, "a folder that you can write to");
    }
    assert_eq!(laptop.ids(), ids);
    assert_eq!(read_only(&laptop, "laptop", "-C laptop/backups/seal-1.wlb audit").status, 0);
}
