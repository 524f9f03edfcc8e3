//! What only a terminal is shown.

use std::{
    fs::File,
    io::Read,
    process::{Command, Stdio},
};

use crate::common::party::{SETUP, has, laptop};

#[test]
fn long_work_shows_progress_and_then_wipes_it() {
    const WAITING: &str = "Waiting for another warlog command...";
    let laptop = laptop(SETUP);
    let lock = File::open(laptop.path("laptop/lock")).unwrap();
    lock.lock().unwrap();
    let mut script = Command::new("script");
    script
        .args(["-qec", "timeout --foreground 60 \"$WARLOG\" state", "/dev/null"])
        .current_dir(laptop.ledger());
    script.env("WARLOG", env!("CARGO_BIN_EXE_warlog")).env("WARLOG_HOME", laptop.home());
    let mut running = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut screen, mut first) = (running.stdout.take().unwrap(), vec![0; 1 + WAITING.len()]);
    screen.read_exact(&mut first).unwrap();
    has(&String::from_utf8_lossy(&first), WAITING);
    drop(lock);
    let mut rest = String::new();
    screen.read_to_string(&mut rest).unwrap();
    assert!(running.wait().unwrap().success());
    let (_, state) = rest.rsplit_once(&format!("\r{}\r", " ".repeat(WAITING.len()))).unwrap();
    has(state, "turn to move");
}
