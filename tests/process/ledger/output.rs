//! `--output`.

use crate::common::{Device, party::*};

#[test]
fn the_file_holds_what_would_have_been_printed() {
    let org = Device::new("org");
    org.ok("init org --rules tournament");
    assert_eq!(org.feed("roster add --file -", "Padmé\n李明\n").status, 0);
    org.play("pair\nresult 1 214 114");
    org.ok("invite --output invitation.txt");
    for line in [
        "state",
        "log --script",
        "log --json",
        "standings --csv",
        "standings --cryodex",
        "pairings --slips",
        "season org --csv",
        "audit",
        "request",
        "answer invitation.txt --as Zoë",
        "completions powershell",
    ] {
        let ran = org.run(&format!("{line} -o out.txt"));
        assert!(ran.status == 0 && ran.out.is_empty(), "{line}: {ran:#?}");
        has(&ran.err, "Wrote out.txt.");
        assert_eq!(String::from_utf8(org.read("out.txt")).unwrap(), org.ok(line), "{line}");
    }
}

#[test]
fn no_campaign_or_key_is_replaced_and_a_failure_writes_nothing() {
    let laptop = laptop(SETUP);
    for line in ["export game.wlb", "key backup my.key", "log -o log.txt"] {
        laptop.ok(line);
    }
    let contents = || ["game.wlb", "my.key", "log.txt"].map(|name| laptop.read(name));
    let before = contents();
    has(&laptop.fails(1, "log -o game.wlb"), "holds a campaign");
    has(&laptop.fails(1, "log -o my.key"), "holds a secret key");
    laptop.fails(1, "log --as nobody -o log.txt");
    assert_eq!(contents(), before);
}

#[test]
fn a_file_that_is_named_csv_gets_csv() {
    let org = Device::new("org");
    org.ok("init org --rules tournament");
    org.feed("roster add --file -", "Ann\nBo\n");
    org.play("pair\nresult 1 214 114");
    for line in ["standings", "pairings", "season org"] {
        org.ok(&format!("{line} -o out.CSV"));
        assert_eq!(org.read("out.CSV"), org.ok(&format!("{line} --csv")).as_bytes(), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_socket_or_a_device_is_not_replaced() {
    let org = laptop(SETUP);
    let _socket = std::os::unix::net::UnixListener::bind(org.path("socket")).unwrap();
    for line in ["state -o socket", "export socket"] {
        has(&org.fails(1, line), "not a plain file");
    }
}
