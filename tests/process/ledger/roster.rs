use serde_json::{Value, json};

use crate::common::{Device, party::*};

fn players(device: &Device) -> Value {
    device.json("roster")["players"].take()
}

#[test]
fn adding_a_known_name_adds_a_device() {
    let [org, alice, _] = party("");
    let phone = org.enrol("phone", "ALICE");
    assert_eq!(players(&org).as_array().unwrap().len(), 2);
    assert_eq!(players(&org)[0]["devices"].as_array().unwrap().len(), 2);
    phone.record("move Bespin");
    phone.send(&alice);
    assert_eq!(alice.player("alice")["fleet"], "Bespin");
}

#[test]
fn a_file_adds_many_and_adding_it_again_changes_nothing() {
    let org = start(Device::new("org"));
    let key = org.other("judy").key();
    org.write("p.csv", format!("Name;Key;Judge\r\nPadmé;;no\r\nJudy;{key};yes\r\n"));
    org.ok("roster add --file p.csv");
    let (players, digest) = (players(&org), org.digest());
    assert_eq!((&players[0]["name"], &players[0]["judge"]), (&json!("Padmé"), &json!(false)));
    assert_eq!((&players[1]["devices"], &players[1]["judge"]), (&json!([key]), &json!(true)));
    org.ok("roster add --file p.csv");
    assert_eq!(org.digest(), digest);
}

#[test]
fn the_fence_around_a_list_from_a_chat_is_nobody() {
    let org = start(Device::new("org"));
    org.write("p.txt", "```text\nalice\nbob\n```\n");
    org.ok("roster add --file p.txt");
    assert_eq!(players(&org).as_array().unwrap().len(), 2);
}

#[test]
fn a_file_with_a_bad_line_names_it_and_adds_nobody() {
    let org = start(Device::new("org"));
    org.write("p.csv", "name,key\nalice,\nbob,12345\n");
    has(&org.fails(1, "roster add --file p.csv"), "p.csv line 3");
    assert_eq!(players(&org), json!([]));
}

#[test]
fn renaming_is_free_and_reaches_the_past() {
    let laptop = opening();
    laptop.ok("seal");
    laptop.ok("roster rename alice Leia");
    assert_eq!(laptop.player("Leia")["credits"], 1500);
    assert!(!laptop.ok("log --script").contains("alice"));
    assert!(laptop.is_settled());
    laptop.fails(1, "roster rename Leia BOB");
}

#[test]
fn a_weak_key_is_refused() {
    let org = start(Device::new("org"));
    for key in ["0".repeat(64), format!("01{}", "0".repeat(62))] {
        org.fails(1, &format!("roster add eve --key {key}"));
    }
    assert_eq!(players(&org), json!([]));
}

#[test]
fn only_the_organizer_keeps_the_roster() {
    let [org, alice, _] = party("");
    let judge = org.enrol("judy", "judy --judge");
    for line in ["roster add eve", "roster rename bob rob", "roster revoke bob"] {
        has(&alice.fails(1, line), "organizer");
        has(&judge.fails(1, line), "organizer");
    }
}

#[test]
fn the_organizer_cannot_lock_the_campaign_by_revoking_its_own_key() {
    let laptop = laptop(SETUP);
    laptop.fails(1, &format!("roster revoke {}", laptop.key()));
    laptop.ok("seal");
}

#[test]
fn a_name_has_at_most_100_characters() {
    let org = start(Device::new("org"));
    org.ok(&format!("roster add {}", "é".repeat(100)));
    has(&org.fails(1, &format!("roster add {}", "a".repeat(101))), "100");
}

#[test]
fn names_ignore_case_accents_and_spacing_and_take_a_prefix() {
    let laptop = laptop(SETUP);
    laptop.ok("roster rename alice 'Padmé Amidala'");
    has(&laptop.fails(1, "record --as padmeamidala move Bepsin"), "Bespin");
    laptop.record("--as PADME move bes");
    assert_eq!(laptop.player("Padmé Amidala")["fleet"], "Bespin");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let laptop = laptop(SETUP);
    let evil = "a\x1b]0;b\x07\rc\u{9b}2J\u{202e}d";
    let id = laptop.record("--as alice move Bespin");
    for line in [
        format!("roster add '{evil}'"),
        format!("init other --rules conquest --title '{evil}'"),
        format!("dispute {id} --as bob --reason '{evil}'"),
        format!("record adjust bob --credits 5 --reason '{evil}'"),
        format!("record --as alice move '{evil}'"),
        format!("record '{evil}'"),
        format!("show '{evil}'"),
        format!("merge '{evil}'"),
        format!("'{evil}'"),
        "-C other state".into(),
        "roster".into(),
        "log".into(),
        "replay".into(),
        "audit".into(),
    ] {
        // With colour on, nothing downstream strips an escape.
        let ran = laptop.command(&line).env("CLICOLOR_FORCE", "1").output().unwrap();
        let said = String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap();
        assert!(!said.is_empty() && !said.contains("\x1b]"), "{line:?}: {said:?}");
        assert!(!said.contains(['\x07', '\r', '\u{9b}', '\u{202e}']), "{line:?}: {said:?}");
    }
}

#[test]
fn shell_characters_in_a_name_stay_text_when_next_is_pasted() {
    for name in [
        "$(touch x)",
        "`touch x`",
        "O'Hara; touch x",
        "a\"b\\ #c!",
        "-x",
        "Dr: No",
        "%PATH% & echo > x",
        "Bo\\",
    ] {
        let laptop = laptop(SETUP);
        laptop.ok(&format!("roster rename -- alice {}", shlex::try_quote(name).unwrap()));
        let next = laptop.ok("next");
        laptop.paste(next.lines().find(|line| line.contains("move Bespin")).unwrap());
        assert_eq!(laptop.player(name)["fleet"], "Bespin");
        assert!(!laptop.path("x").exists());

        let again = start(laptop.other("again"));
        again.ok(&format!("roster add -- {}", shlex::try_quote(name).unwrap()));
        again.ok("roster add bob");
        again.play(&laptop.ok("log --script"));
        assert_eq!(again.game(), laptop.game());
    }
}

#[test]
fn a_name_that_is_only_almost_a_known_one_gets_no_key_and_no_powers() {
    let org = start(Device::new("org"));
    org.ok("roster add Jose");
    let (before, key) = (players(&org), org.other("phone").key());
    let refusal = org.fails(1, &format!("roster add José --key {key} --judge"));
    has(&refusal, "José is written almost like Jose");
    has(&refusal, "add an initial");
    assert_eq!(players(&org), before);
}

#[test]
fn a_list_with_namesakes_names_every_pair_of_rows_and_adds_nobody() {
    let org = start(Device::new("org"));
    org.write("p.csv", "name,club\nKim Ash,N\nJo Ann Fox,N\nKim Ash,S\nJoann Fox,E\nLee,E\n");
    let refusal = org.fails(1, "roster add --file p.csv");
    has(&refusal, "Kim Ash (line 2) and Kim Ash (line 4)");
    has(&refusal, "Jo Ann Fox (line 3) and Joann Fox (line 5)");
    assert_eq!(players(&org), json!([]));
}

#[test]
fn a_look_alike_name_and_a_shared_key_are_added_with_a_warning() {
    let org = start(Device::new("org"));
    let key = org.other("phone").key();
    assert_eq!(org.run(&format!("roster add Ann --key {key}")).err, "");
    has(&org.run("roster add \u{410}nn").err, "look-alike letters");
    has(&org.run(&format!("roster add Bo --key {key}")).err, "that key is Ann's device already");
    assert_eq!(players(&org).as_array().unwrap().len(), 3);
}

#[test]
fn a_name_of_hex_digits_is_a_name() {
    let org = start(Device::new("org"));
    let key = org.other("phone").key();
    org.ok(&format!("roster add Deedee --key {key}"));
    org.ok("roster revoke Deedee");
    assert_eq!(players(&org)[0]["revoked"], json!([key]));
}
