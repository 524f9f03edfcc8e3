use std::fs;

use crate::common::{Device, party::*};

#[test]
fn key_prints_only_the_public_key_and_makes_it_once() {
    let device = Device::new("new");
    let printed = device.ok("key");
    assert_eq!(hex::decode(printed.trim_end()).unwrap().len(), 32);
    assert_eq!(device.ok("key"), printed);
}

#[test]
fn init_urges_a_backup() {
    let ran = Device::new("new").run("init new --rules conquest");
    has(&(ran.out + &ran.err), "key backup");
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_key_or_its_backup() {
    use std::os::unix::fs::PermissionsExt;
    let device = Device::new("new");
    device.ok("key backup my.key");
    for path in [device.home().join("key"), device.path("my.key")] {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn the_secret_is_never_in_a_ledger() {
    let laptop = laptop(SETUP);
    let file = fs::read_to_string(laptop.home().join("key")).unwrap();
    let secret = file.lines().find_map(|line| line.strip_prefix("secret ")).unwrap();
    for form in [secret.as_bytes(), &hex::decode(secret).unwrap()] {
        let holds = |bytes: &Vec<u8>| bytes.windows(form.len()).any(|window| window == form);
        assert!(!files(&laptop.ledger()).values().any(holds));
    }
}

#[test]
fn a_restored_key_carries_on_without_a_fork() {
    let [org, alice, _] = party("");
    alice.ok("key backup my.key");
    alice.record("move Bespin");
    alice.send(&org);
    let new = org.other("new");
    new.ok("key restore my.key");
    org.send(&new);
    new.record("end-turn");
    new.send(&org);
    assert_eq!(org.game()["turn"], "bob");
    assert!(org.is_settled());
}

#[test]
fn a_backup_remembers_what_the_key_had_signed() {
    let [org, alice, _] = party("");
    alice.ok("key backup early.key");
    alice.record("move Bespin");
    alice.ok("key backup late.key");
    for (name, backups) in [("one", &["late"][..]), ("two", &["early", "late"])] {
        let new = org.other(name);
        for backup in backups {
            new.ok(&format!("key restore {backup}.key"));
        }
        org.send(&new);
        has(&new.fails(1, "record move Bespin"), "--allow-fork");
    }
}

#[test]
fn restoring_never_destroys_another_key() {
    let old = Device::new("old");
    let new = old.other("new");
    old.ok("key backup my.key");
    let replaced = (new.key(), fs::read(new.home().join("key")).unwrap());
    has(&new.fails(1, "key restore my.key"), "--replace");
    new.fails(1, "key backup my.key");
    assert_eq!(new.key(), replaced.0);
    new.ok("key restore my.key --replace");
    assert_eq!(new.key(), old.key());
    assert!(files(&new.home()).values().any(|bytes| *bytes == replaced.1));
}

#[test]
fn a_damaged_key_is_refused_and_its_backup_mends_it() {
    let laptop = laptop(SETUP);
    laptop.ok("key backup my.key");
    let backup = laptop.read("my.key");
    fs::write(laptop.home().join("key"), &backup[..170]).unwrap();
    has(&laptop.fails(3, "record --as alice move Bespin"), "key restore");
    laptop.ok("state");
    laptop.ok("key restore my.key --replace");
    laptop.record("--as alice move Bespin");
}

#[test]
fn an_old_ledger_refuses_to_sign_until_it_merges_what_it_lacks() {
    let laptop = laptop(SETUP);
    copy(&laptop.ledger(), &laptop.path("old"));
    let id = laptop.record("--as alice move Bespin");
    for line in ["record --as alice move Bespin", "seal", "undo", "roster add carol"] {
        let error = laptop.fails(1, &format!("-C old {line}"));
        for wanted in [&id[..10], "merge", "--allow-fork"] {
            has(&error, wanted);
        }
    }
    laptop.ok("export new.wlb");
    laptop.ok("-C old merge new.wlb");
    laptop.ok("-C old record --as alice end-turn");
    laptop.ok("-C old audit");
}

#[test]
fn allow_fork_is_the_way_out_and_is_needed_once() {
    let laptop = laptop(SETUP);
    copy(&laptop.ledger(), &laptop.path("old"));
    laptop.record("--as alice move Bespin");
    copy(&laptop.path("old"), &laptop.ledger());
    laptop.record(&format!("--allow-fork --as alice {BUY}"));
    laptop.record("--as alice move Bespin");
    assert_eq!(laptop.player("alice")["credits"], 0);
}
