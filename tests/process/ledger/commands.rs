use std::process::Stdio;

use serde_json::Value;

use crate::common::{Device, party::*};

const READERS: [&str; 10] = [
    "state",
    "next",
    "log",
    "show seal:0",
    "replay",
    "diff start",
    "roster",
    "verify",
    "audit",
    "export - --text",
];

fn is_hex(value: &Value, digits: usize) -> bool {
    text(value).len() == digits && text(value).bytes().all(|byte| byte.is_ascii_hexdigit())
}

#[test]
fn every_command_prints_plain_text_or_json_and_no_colour_off_a_terminal() {
    for flag in ["", "--json"] {
        let laptop = laptop(SETUP);
        std::fs::create_dir(laptop.path("stick")).unwrap();
        let writers = [
            "init new --rules conquest",
            "key",
            "key backup my.key",
            "key restore my.key",
            "roster add carol",
            "roster rename carol cara",
            "record --as alice move Bespin",
            "undo",
            "record --as alice move Bespin",
            "dispute seal:0 --as bob --reason why",
            "rule dismiss seal:0 --reason why",
            "seal",
            "export all.wlb",
            "merge all.wlb",
            "join copy all.wlb",
            "sync stick",
            "simulate sim --rules conquest --seed 1",
            "completions bash",
        ];
        for line in writers.iter().chain(&READERS) {
            let out = laptop.ok(&format!("{line} {flag}"));
            assert!(out.ends_with('\n') && !out.contains('\x1b'), "{line}: {out}");
            let is_object = |line| serde_json::from_str(line).is_ok_and(|it: Value| it.is_object());
            assert_eq!(out.lines().all(is_object), !flag.is_empty(), "{line}: {out}");
        }
    }
}

#[test]
fn json_has_the_promised_keys() {
    let laptop = laptop(SETUP);
    let id = laptop.record("--as alice move Bespin");
    let (state, log) = (laptop.json("state"), laptop.log(""));
    assert!(is_hex(&state["digest"], 64) && state["game"].is_object());
    assert_eq!(state["campaign"], log[0]["id"]);
    assert_eq!((&state["events"], &state["contested"]), (&7.into(), &false.into()));
    let (before, last) = (&log[5], &log[6]);
    assert_eq!(last["id"], id);
    assert_eq!(last["device"], laptop.key());
    assert_eq!(last["seq"], before["seq"].as_u64().unwrap() + 1);
    assert_eq!(last["parents"], serde_json::json!([before["id"]]));
    assert_eq!(last["actor"], "alice");
    assert_eq!(last["action"], "alice: move Bespin");
    assert_eq!(last["verdict"], "applied");
}

#[test]
fn anyone_can_check_an_id_and_a_signature_from_the_log() {
    let log = laptop(SETUP).log("");
    assert_eq!(log.len(), 6);
    for event in log {
        let bytes = |key: &str| hex::decode(text(&event[key])).unwrap();
        let signed = bytes("signed");
        assert!(signed.starts_with(b"warlog"));
        assert_eq!(blake3::hash(&signed).as_bytes()[..], bytes("id"));
        let key = ed25519_dalek::VerifyingKey::try_from(&bytes("device")[..]).unwrap();
        key.verify_strict(&signed, &bytes("signature")[..].try_into().unwrap()).unwrap();
    }
}

#[test]
fn the_status_is_1_for_refused_2_for_usage_and_3_for_unreadable() {
    let laptop = laptop(SETUP);
    laptop.write("junk.wlb", "junk");
    for (status, line) in [
        (1, "record --as alice move Kamino"),
        (1, "record --as nobody move Bespin"),
        (1, "init laptop --rules conquest"),
        (1, "show ffffffffffff"),
        (1, "state --at round:9"),
        (1, "state --at seal:9"),
        (2, "frobnicate"),
        (2, "state --nonsense"),
        (2, "rule void abcdef"),
        (2, "record"),
        (2, "sync"),
        (3, "merge junk.wlb"),
        (3, "merge absent.wlb"),
        (3, "-C absent state"),
    ] {
        laptop.fails(status, line);
        let ran = laptop.run(&format!("{line} --json"));
        assert_eq!((ran.status, &*ran.out), (status, ""), "{line}");
        assert!(!ran.err.contains('\x1b'));
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let laptop = laptop(SETUP);
    let others = ["export -", "log --json", "completions zsh", "--help", "record help", "key"];
    for line in READERS.iter().chain(&others) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = laptop.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(ran.status.success() && ran.stderr.is_empty(), "{line}: {ran:?}");
    }
}

#[test]
fn every_shell_gets_completions_without_a_ledger() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        has(&Device::new("new").ok(&format!("completions {shell}")), "keep-rivals");
    }
}

#[test]
fn one_laptop_serves_the_table_with_no_key_handling() {
    let laptop = opening();
    assert_eq!(laptop.player("alice")["credits"], 1500);
    assert_eq!(laptop.player("bob")["credits"], 2000);
    laptop.ok("seal");
    assert_eq!(laptop.audit()["findings"], serde_json::json!([]));
}

#[test]
fn an_illegal_action_names_its_rule_and_the_legal_choices() {
    has(&laptop(SETUP).refuses("alice: move Kamino", "conquest/no-lane"), "Bespin");
}

#[test]
fn a_script_names_its_bad_line_and_records_nothing() {
    let script = "# a comment\nalice: move Bespin\nalice: end-turn\nbob: move Hoth\n";
    has(&laptop(SETUP).refuses(script, "conquest/no-lane"), "line 4");
}

#[test]
fn a_script_may_have_a_bom_crlf_utf16_curly_quotes_and_any_case() {
    let laptop = laptop(SETUP);
    let script = "\u{feff}ALICE: Buy Card “bacta tank”\r\nAlice: MOVE bespin\r\n";
    laptop.write("s.txt", script.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let id = laptop.record("--file s.txt");
    let log = laptop.log("--last 2");
    assert_eq!(log[0]["action"], "alice: buy card \"Bacta Tank\"");
    assert_eq!((&log[1]["action"], &log[1]["id"]), (&"alice: move Bespin".into(), &id.into()));
}

#[test]
fn a_dry_run_records_nothing_and_does_not_trip_the_signing_guard() {
    let laptop = laptop(SETUP);
    let moved = laptop.record("--as alice move Bespin");
    laptop.write("s.txt", "alice: end-turn");
    let before = laptop.digest();
    for line in [
        "record --as alice end-turn",
        "record --file s.txt",
        "roster add carol",
        "roster rename bob rob",
        "seal",
        "undo",
        &format!("dispute {moved} --as bob --reason why"),
        &format!("rule void {moved} --reason why"),
    ] {
        has(&laptop.run(&format!("{line} --dry-run")).err, "Dry run");
        assert_eq!(laptop.digest(), before, "{line}");
    }
    laptop.record("--as alice end-turn");
}

#[test]
fn simulate_plays_to_the_end_and_a_seed_repeats_it() {
    let device = Device::new("any");
    let run = |dir, seed| device.json(&format!("simulate {dir} --rules conquest --seed {seed}"));
    let first = run("a", 7);
    assert_eq!(first["game"]["phase"], "over");
    assert_eq!(first["digest"], run("b", 7)["digest"]);
    assert_ne!(first["digest"], run("c", 8)["digest"]);
    device.ok("-C a/ledger audit");
    let mut seal = device.command("-C a/ledger seal");
    assert!(seal.env("WARLOG_HOME", device.path("a/home")).output().unwrap().status.success());
}

#[test]
fn simulate_keeps_going_for_the_events_asked() {
    let device = Device::new("any");
    device.ok("simulate sim --rules conquest --seed 1 --events 500 --devices 5");
    let verified = device.json("-C sim/ledger verify");
    assert!(verified["events"].as_u64().unwrap() >= 500);
    assert_eq!(verified["devices"], 5);
}

#[test]
fn the_demo_leaves_a_finished_ledger_with_a_dispute_and_a_ruling() {
    let device = Device::new("demo/ledger");
    device.ok("demo demo");
    assert_eq!(device.game()["phase"], "over");
    assert!(device.is_settled());
    assert!(!device.findings("dispute").is_empty() && !device.findings("ruling").is_empty());
    assert!(!device.home().exists());
}

#[test]
fn the_demo_and_simulate_leave_other_folders_alone() {
    let laptop = laptop(SETUP);
    let before = laptop.digest();
    laptop.fails(1, "demo laptop");
    laptop.fails(1, "simulate laptop --rules conquest --seed 1");
    assert_eq!(laptop.digest(), before);
}
