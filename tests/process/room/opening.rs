//! The flags of `serve`, and what a restart keeps.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::{TcpListener, TcpStream},
    process::Stdio,
};

use serde_json::Value;

use super::{get, holds, parts_of, ticket_key};
use crate::common::{Device, party::*, served::Served};

fn serve(device: &Device, flags: &str) -> Served {
    Served::start(device.command(&format!("serve --json {flags}"))).unwrap()
}

/// What `serve` prints, up to the line that holds `last`. It is stopped then.
fn printed(device: &Device, flags: &str, last: &str) -> String {
    let mut command = device.command(&format!("serve {flags}"));
    let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
    let (mut output, mut text) = (BufReader::new(server.stdout.take().unwrap()), String::new());
    while !text.contains(last) && output.read_line(&mut text).unwrap() > 0 {}
    server.kill().unwrap();
    server.wait().unwrap();
    text
}

#[test]
fn the_link_is_printed_beside_the_desks_address_and_as_a_code() {
    let org = laptop("");
    let line: Value =
        serde_json::from_str(&printed(&org, "--json --room 127.0.0.1", "\n")).unwrap();
    assert_eq!(Vec::from_iter(line.as_object().unwrap().keys()), ["url", "room"]);
    let (desk, link) = (text(&line["url"]), text(&line["room"]));
    let ((host, secret), (desk_host, token)) = (parts_of(&link), parts_of(&desk));
    assert!(host.starts_with("127.0.0.1:") && secret.len() == 32 && link.ends_with('/'));
    assert!(host != desk_host && secret != token);

    let page = printed(&org, "--room 127.0.0.1", "Ctrl-C");
    has(&page, &link);
    // The top of a QR code's corner.
    has(&page, "█▀▀▀▀▀█");
}

#[test]
fn the_room_is_off_unless_it_is_asked_for_even_if_it_was_open() {
    let org = laptop("");
    assert_eq!(Served::new(&org).room, None);
    assert!(!org.ledger().join("room").exists());
    let link = Served::with_room(&org).link().to_owned();
    let desk = Served::new(&org);
    assert_eq!(desk.room, None);
    assert!(TcpStream::connect(parts_of(&link).0).is_err());
}

#[test]
fn a_restart_keeps_the_link_and_its_port() {
    let org = laptop("");
    let link = serve(&org, "--room 127.0.0.1").link().to_owned();
    let host = parts_of(&link).0;
    for flags in ["--room 127.0.0.1", "--room 127.0.0.1:0", &format!("--room {host}")] {
        let served = serve(&org, flags);
        assert_eq!((served.link(), get(&link).0), (&*link, 200), "{flags}");
    }
}

#[test]
fn a_taken_port_is_given_up_only_when_the_organizer_says_so() {
    let org = laptop("");
    let link = Served::with_room(&org).link().to_owned();
    let (host, secret) = parts_of(&link);
    let other_program = TcpListener::bind(host).unwrap();
    has(&org.fails(1, "serve --room 127.0.0.1"), "--room 127.0.0.1:0");
    let moved = Served::with_room(&org).link().to_owned();
    assert!(parts_of(&moved).0 != host && parts_of(&moved).1 == secret);
    drop(other_program);
    assert_eq!(serve(&org, &format!("--room {host}")).link(), link);
}

#[test]
fn a_laptop_that_has_lost_the_rooms_address_says_so_and_changes_nothing() {
    let org = laptop("");
    // 198.51.100.7 is kept for examples, so no computer has it.
    let file = [&[1][..], &[5; 48], &[0, 198, 51, 100, 7, 80, 1]].concat();
    let file = [&file[..], blake3::hash(&file).as_bytes()].concat();
    org.write("laptop/room", &file);
    let refusal = org.fails(1, "serve --room");
    assert!(refusal.contains("last at 198.51.100.7") || refusal.contains("on no network"));
    assert_eq!(org.read("laptop/room"), file);
}

#[test]
fn bad_values_and_folders_are_refused_with_a_way_forward() {
    let org = laptop("");
    for (flags, example) in [
        ("--room laptop.local", "192.168.1.20"),
        ("--room 7477", "192.168.1.20:7477"),
        ("--room 127.0.0.1:70000", "192.168.1.20:7477"),
        ("--room-url example.org", "https://example.org"),
        ("--room-url 'https://example.org/?a=b'", "https://example.org"),
    ] {
        let ran = org.run(&format!("serve {flags}"));
        assert!(ran.status == 2 && ran.err.contains(example), "{flags}: {ran:#?}");
    }
    assert!(!org.ledger().join("room").exists());

    org.ok("export all.wlb");
    for (folder, hint) in [
        ("all.wlb", "warlog join"),
        (".", if cfg!(windows) { "laptop\" serve --room" } else { "laptop serve --room" }),
        ("new", "start a campaign"),
    ] {
        has(&org.fails(1, &format!("-C {folder} serve --room 127.0.0.1")), hint);
    }
}

#[test]
fn behind_a_proxy_the_link_is_the_public_one_and_the_room_stays_on_loopback() {
    let org = laptop("");
    let flags = "--room-url https://example.invalid/league/";
    let page = printed(&org, flags, "Ctrl-C");
    let host = page.split_once("on to ").unwrap().1.split_once(".\n").unwrap().0;
    assert!(host.starts_with("127.0.0.1:"), "{page}");
    let served = serve(&org, flags);
    let secret = served.link().strip_prefix("https://example.invalid/league/").unwrap();
    for (path, status) in [("", 200), ("league/", 200), ("other/", 404)] {
        assert_eq!(get(&format!("http://{host}/{path}{secret}")).0, status, "{path}");
    }
}

#[test]
fn the_rooms_secrets_stay_in_their_file_which_outlives_a_repair() {
    let org = laptop(SETUP);
    let link = Served::with_room(&org).link().to_owned();
    let file = org.ledger().join("room");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o077, 0);
    fs::create_dir(org.path("shared")).unwrap();
    for line in ["seal", "export all.wlb", "report all.html", "sync shared", "key backup all.key"] {
        org.ok(line);
    }
    fs::remove_file(org.ledger().join("db/db")).unwrap();
    org.ok("repair");
    let secrets = [hex::decode(parts_of(&link).1).unwrap(), ticket_key(&org).into()];
    for (path, bytes) in files(&org.path("")) {
        let shows = |secret: &Vec<u8>| holds(&bytes, secret) || holds(&bytes, hex::encode(secret));
        assert_eq!(secrets.iter().any(shows), path == file, "{}", path.display());
    }
    assert_eq!(Served::with_room(&org).link(), link);

    fs::write(&file, "damaged").unwrap();
    has(&org.fails(3, "serve --room 127.0.0.1"), "delete it");
    org.ok("verify");
    fs::remove_file(&file).unwrap();
    assert_ne!(parts_of(Served::with_room(&org).link()).1, parts_of(&link).1);
}
