//! Each write, sync and rename fails in turn.

use std::{fs, process::Command};

use crate::common::{Device, Ran, party::*, watch::*};

#[derive(Clone, Copy, Debug)]
enum Fault {
    /// Through strace: the calls, and their error.
    Once(&'static str, &'static str),
    /// Through `failing.c`: one of sled's calls, or all from that one on.
    InSled { lasts: bool },
}

const FAULTS: [Fault; 6] = [
    Fault::Once("write", "ENOSPC"),
    Fault::Once("fsync,fdatasync", "EIO"),
    Fault::Once("?rename", "EIO"),
    Fault::Once("?renameat,renameat2", "EIO"),
    Fault::InSled { lasts: false },
    Fault::InSled { lasts: true },
];

impl Fault {
    /// `None` if the command makes fewer such calls.
    fn run(self, device: &Device, line: &str, nth: u32) -> Option<Ran> {
        let wrapper = match self {
            Self::Once(calls, error) => format!(
                "strace -f --seccomp-bpf -o trace -e trace={calls} -e inject={calls}:error={error}:when={nth}"
            ),
            Self::InSled { lasts } => {
                let last = if lasts { u32::MAX } else { nth };
                format!("env LD_PRELOAD=./failing.so FAIL_FROM={nth} FAIL_TO={last}")
            }
        };
        let ran = device.watch_under(&wrapper.split(' ').collect::<Vec<_>>(), line);
        let was_met = match self {
            Self::Once(..) => String::from_utf8_lossy(&device.read("trace")).contains("(INJECTED)"),
            Self::InSled { .. } => fs::remove_file(device.path("injected")).is_ok(),
        };
        assert!(was_met || ran.status == 0, "{ran:#?}");
        was_met.then_some(ran)
    }
}

/// Runs `line` under every fault, each time on a device from `fresh`.
fn with_each_fault(fresh: impl Fn() -> Device, line: &str, check: impl Fn(&Device, &Ran)) {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/syscalls/failing.c");
    let library = fresh().path("failing.so");
    let built = Command::new("cc").args(["-shared", "-fPIC", source, "-o"]).arg(library).status();
    assert!(built.unwrap().success());
    let (mut injected, mut failed) = (0, 0);
    for fault in FAULTS {
        // Only a bulky script makes so many calls, and they are much alike. `WARLOG_STRIDE=1` tries all.
        for nth in (1..16).chain((16..).step_by(setting("WARLOG_STRIDE", 8) as usize)) {
            let device = fresh();
            let Some(ran) = fault.run(&device, line, nth) else { break };
            let is_explained = ran.err.contains("Error:") && ran.err.contains("Hint:");
            let _context = Context(format!("{line}, {fault:?}, call {nth}: {ran:#?}"));
            assert!(ran.status == 0 || (ran.status == 3 && is_explained));
            assert!(!ran.err.contains("is damaged") || line.starts_with("repair"));
            check(&device, &ran);
            (injected, failed) = (injected + 1, failed + u32::from(ran.status != 0));
        }
    }
    println!("{line}: {injected} faults, of which {failed} stopped it");
    assert!(failed > 0);
}

/// Says which fault it was, if a check fails.
struct Context(String);

impl Drop for Context {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("{}", self.0);
        }
    }
}

/// Whether the user has reason to think that it might be done.
fn may_be_done(ran: &Ran) -> bool {
    ran.status == 0
        || !ran.out.is_empty()
        || ["may have been", "standard output"].iter().any(|words| ran.err.contains(words))
}

/// The organizer, with two events of alice's to merge or sync.
fn organizer() -> Device {
    let [org, alice, _] = party("");
    alice.play("alice: move Bespin\nalice: end-turn");
    alice.ok("export alice.wlb");
    org
}

fn victim(start: &Device) -> Device {
    let _ = fs::remove_dir_all(start.path("shared"));
    fs::create_dir(start.path("shared")).unwrap();
    start.write("shared/alice.wlb", start.read("alice.wlb"));
    start.twin("victim")
}

fn adds_all_or_nothing(start: &Device, line: &str, events: usize) {
    let before = start.twin("victim").ids();
    with_each_fault(
        || victim(start),
        line,
        |device, ran| {
            let now = device.ids();
            assert!(now.is_superset(&before));
            match now.len() - before.len() {
                0 => assert!(ran.status != 0 && ran.out.is_empty()),
                added => assert!(added == events && may_be_done(ran)),
            }
            device.record(ADJUST);
        },
    );
}

#[test]
fn record() {
    adds_all_or_nothing(&organizer(), &format!("record {ADJUST}"), 1);
}

/// It fills several of sled's segments, and makes blobs.
#[test]
fn a_bulky_script() {
    let org = organizer();
    org.write("bulky.txt", bulky_script(60));
    adds_all_or_nothing(&org, "record --file bulky.txt", 60);
}

#[test]
fn merge() {
    adds_all_or_nothing(&organizer(), "merge alice.wlb", 2);
}

#[test]
fn seal() {
    adds_all_or_nothing(&organizer(), "seal", 1);
}

#[test]
fn sync() {
    let org = organizer();
    org.record(ADJUST);
    adds_all_or_nothing(&org, "sync shared", 2);
}

/// A failed sync is only a warning, so the command goes on with a store that has failed.
#[test]
fn reading_with_a_remembered_folder() {
    let org = organizer();
    fs::create_dir(org.path("shared")).unwrap();
    org.ok("sync shared --remember");
    let digest = victim(&org).digest();
    with_each_fault(|| victim(&org), "state", |device, _| assert_eq!(device.digest(), digest));
}

#[test]
fn export() {
    let org = organizer();
    org.ok("export whole.wlb");
    let fresh = || {
        org.write("out.wlb", "");
        victim(&org)
    };
    with_each_fault(fresh, "export out.wlb", |device, ran| {
        let file = device.read("out.wlb");
        assert!(file == device.read("whole.wlb") || (file.is_empty() && ran.status != 0));
        device.ids();
    });
}

#[test]
fn repair() {
    let org = organizer();
    org.ok("seal");
    let ids = org.ids();
    org.lose_snapshot();
    with_each_fault(
        || victim(&org),
        "repair",
        |device, ran| {
            if ran.status != 0 {
                device.ok("repair");
            }
            assert_eq!(device.ids(), ids);
        },
    );
}

#[test]
fn giving_events_up() {
    let org = organizer();
    org.record(ADJUST);
    fs::remove_dir_all(org.path("org/db")).unwrap();
    fs::remove_file(org.path("org/cache")).unwrap();
    with_each_fault(
        || victim(&org),
        "repair start.wlb --give-up",
        |device, _| has(&device.watch("repair start.wlb").out, "Still missing: at least 1 event"),
    );
}

fn makes_a_whole_ledger_or_none(line: &str, events: usize) {
    let new = organizer().other("new");
    let fresh = || {
        let _ = [new.ledger(), new.home()].map(fs::remove_dir_all);
        new.clone()
    };
    with_each_fault(fresh, line, |device, ran| {
        if device.ledger().exists() {
            assert!(may_be_done(ran));
        } else {
            assert_ne!(ran.status, 0);
            device.ok(line);
        }
        assert_eq!(device.ids().len(), events);
    });
}

#[test]
fn init() {
    makes_a_whole_ledger_or_none("init new --rules conquest", 1);
}

#[test]
fn join() {
    makes_a_whole_ledger_or_none("join new alice.wlb", 8);
}

/// An SMB share on macOS refuses the sync that Rust asks for, and takes the plain one that follows.
#[test]
fn a_share_that_refuses_the_full_sync_gets_a_plain_one() {
    let laptop = laptop(SETUP);
    fs::create_dir(laptop.path("share")).unwrap();
    laptop.ok("export share/first.wlb");
    let mut refusals = 0;
    for nth in 1.. {
        let file = format!("share/{nth}.wlb");
        let fault = Fault::Once("fsync", "EOPNOTSUPP");
        let Some(ran) = fault.run(&laptop, &format!("export {file}"), nth) else { break };
        // sled syncs its own files with no second try, so a ledger cannot be on a share.
        if ran.status == 0 {
            assert_eq!(laptop.read(&file), laptop.read("share/first.wlb"));
            refusals += 1;
        }
    }
    assert!(refusals >= 2, "the file and its folder are each synced");
}
