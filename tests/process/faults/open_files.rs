//! Files that another program has open, which Windows then refuses to replace.

use std::{fs::File, os::windows::fs::OpenOptionsExt, path::Path, thread::sleep, time::Duration};

use crate::common::{party::*, watch::*};

/// Opens a file as a virus scanner may: others can read it, but not replace it.
fn hold(path: &Path) -> File {
    const FILE_SHARE_READ: u32 = 1;
    File::options().read(true).share_mode(FILE_SHARE_READ).open(path).unwrap()
}

#[test]
fn a_command_waits_for_a_file_that_is_open_for_a_moment() {
    let laptop = laptop(SETUP);
    let manifest = hold(&laptop.ledger().join("mark"));
    let mut running = Running::start(laptop.command("record --as alice move Bespin"));
    let is_staged =
        |entry: std::fs::DirEntry| entry.path().extension().is_some_and(|end| end == "tmp");
    assert!(running.wait_until(|| laptop.ledger().read_dir().unwrap().flatten().any(is_staged)));
    sleep(Duration::from_millis(300));
    drop(manifest);
    let ran = running.finish();
    assert!(ran.status == 0 && ran.err.is_empty(), "{ran:#?}");
    assert_eq!(laptop.player("alice")["fleet"], "Bespin");
}

#[test]
fn a_file_that_stays_open_is_left_as_it_was() {
    let laptop = laptop(SETUP);
    laptop.write("log.txt", "open in an editor");
    let _held = hold(&laptop.path("log.txt"));
    has(&laptop.fails(3, "log --output log.txt"), "close any program that has the file open");
    assert_eq!(laptop.read("log.txt"), b"open in an editor");
}
