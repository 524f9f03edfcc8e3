//! Trouble that does not stop the work is reported, and is no error.

use std::fs;

use warlog::{Home, Ledger};

use crate::common::{Device, party::has};

#[test]
fn record_succeeds_once_its_events_are_stored() {
    let device = Device::new("open");
    let home = Home::at(device.home());
    let mut ledger = Ledger::init(device.ledger(), &home, "tournament", "").unwrap();
    for name in ["ann", "ben"] {
        ledger.add_player(&home, name, None).unwrap();
    }
    assert!(ledger.take_warnings().is_empty());

    // Pairing seals, and the seal's backup cannot replace a folder.
    fs::create_dir_all(device.path("open/backups/seal-1.wlb")).unwrap();
    let ids = ledger.record(&home, "pair").unwrap();
    let warnings = ledger.take_warnings();
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    has(&warnings[0].to_string(), "not backed up");
    has(&warnings[0].to_string(), "seal-1.wlb");
    assert!(ledger.take_warnings().is_empty());

    drop(ledger);
    assert_eq!(device.verdict(&ids[0]), "applied");
}

/// Runs `command` on the file `in.txt`, once as UTF-8 and once with `text`'s one `é` as a stray byte.
#[track_caller]
fn assert_warns_of_a_stray_byte(command: &str, text: &str, shown: &str) {
    let run = |bytes: &[u8]| {
        let device = Device::new("open");
        device.ok("init open --rules tournament");
        device.ok("roster add ann");
        device.write("in.txt", bytes);
        let ran = device.run(command);
        assert_eq!(ran.status, 0, "{ran:#?}");
        ran.err
    };
    assert_eq!(run(text.as_bytes()), "");

    let (before, after) = text.split_once('é').unwrap();
    let warning = run(&[before.as_bytes(), b"\xe9", after.as_bytes()].concat());
    assert_eq!(warning.matches("Warning:").count(), 1, "{warning}");
    has(&warning, "in.txt is not valid Unicode");
    has(&warning, shown);
}

#[test]
fn a_stray_byte_in_a_roster_is_shown() {
    assert_warns_of_a_stray_byte("roster add --file in.txt", "ben\nRené\n", "line 2 reads: Ren");
}

#[test]
fn a_stray_byte_in_a_script_is_shown() {
    let script = "adjust ann --points 1\nadjust ann --points 1 --reason café\n";
    let shown = "line 2 reads: adjust ann --points 1 --reason caf";
    assert_warns_of_a_stray_byte("record --file in.txt", script, shown);
}

#[test]
fn a_stray_byte_in_a_table_of_results_is_shown() {
    let table = "Round,Player 1,Score 1,Player 2,Score 2\n1,ann,200,René,100\n";
    assert_warns_of_a_stray_byte("import in.txt", table, "line 2 reads: 1,ann,200,Ren");
}

#[test]
fn a_stray_byte_is_shown_in_a_file_that_is_otherwise_utf_8() {
    let roster = "René\nZoë\n";
    assert_warns_of_a_stray_byte("roster add --file in.txt", roster, "line 1 reads: Ren");
}
