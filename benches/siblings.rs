//! How the audit's time grows with the number of sibling events from one key.
//!
//! `cargo bench --bench siblings`. No command signs such events, so this writes their bundle from
//! `schema/wire-format.md`.

use std::{error::Error, fs, process::Command, time::Instant};

use ed25519_dalek::{Signer, SigningKey};
use serde_json::Value;
use warlog::{Home, Ledger};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SETUP: &str = "alice: enlist rebels --deck Luke --deck Han --deck Yoda
bob: enlist empire --deck Vader --deck Boba --deck Maul
first alice";

/// Each sibling is alice's first event, and moves her fleet to one of two planets.
fn siblings(
    key: &SigningKey,
    campaign: &[u8],
    head: &[u8],
    alice: &[u8],
    count: u32,
) -> Result<Vec<u8>> {
    let device = key.verifying_key().to_bytes();
    let (mut signatures, mut rows) = (Vec::new(), Vec::new());
    for number in 1..=count {
        let planet: &[u8] = if number % 2 == 0 { b"\x06Bespin" } else { b"\x05Naboo" };
        let body = [&[2, 3, 1, 1, 1, 0, 0, planet.len() as u8 + 1, 5], planet].concat();
        let tail = [&[1], alice, &[body.len() as u8], &body].concat();
        let time = bincode::serde::encode_to_vec(i64::from(number), bincode::config::standard())?;
        signatures.extend(
            key.sign(&[b"warlog\x01", campaign, &device, &[0, 0, 1], head, &time, &tail].concat())
                .to_bytes(),
        );
        let row = [&[0], &device[..], &[1, 1], head, &[2], &tail].concat();
        rows.extend([&(row.len() as u32).to_le_bytes(), &row[..]].concat());
    }
    let (size, packed) = ((rows.len() as u32).to_le_bytes(), zstd::bulk::compress(&rows, 3)?);
    let bundle =
        [b"\x89warlog\n\x01", campaign, &count.to_le_bytes(), &size, &signatures, &packed].concat();
    Ok([&bundle[..], blake3::hash(&bundle).as_bytes()].concat())
}

/// The fastest of five audits, each from a freshly opened ledger.
fn audit_seconds(count: u32) -> Result<f64> {
    let scratch = tempfile::tempdir()?;
    let (folder, home, key) = (
        scratch.path().join("ledger"),
        Home::at(scratch.path().join("home")),
        SigningKey::from_bytes(&[1; 32]),
    );
    let mut ledger = Ledger::init(&folder, &home, "conquest", "")?;
    ledger.add_player(&home, "alice", Some(&hex::encode(key.verifying_key().as_bytes())))?;
    ledger.add_player(&home, "bob", None)?;
    let head = hex::decode(ledger.record(&home, SETUP)?.pop().unwrap_or_default())?;
    fs::write(scratch.path().join("start.wlb"), ledger.export()?)?;
    let roster = Command::new(env!("CARGO_BIN_EXE_warlog"))
        .current_dir(&scratch)
        .args(["-C", "start.wlb", "roster", "--json"])
        .output()?;
    let (roster, state): (Value, Value) = (
        serde_json::from_slice(&roster.stdout)?,
        serde_json::from_str(&ledger.state()?.to_json())?,
    );
    let bytes = |value: &Value| hex::decode(value.as_str().unwrap_or_default());
    ledger.merge(&siblings(
        &key,
        &bytes(&state["campaign"])?,
        &head,
        &bytes(&roster["players"][0]["id"])?,
        count,
    )?)?;
    drop(ledger);

    let mut fastest = f64::MAX;
    for _ in 0..5 {
        let start = Instant::now();
        let audit = Ledger::open(&folder)?.audit()?;
        fastest = fastest.min(start.elapsed().as_secs_f64());
        assert_eq!(
            serde_json::from_str::<Value>(&audit)?["summary"]["open_findings"],
            2,
            "one fork and one conflict"
        );
    }
    Ok(fastest)
}

fn main() -> Result<()> {
    println!("siblings  audit (ms)  times the row above");
    let mut above = None;
    for count in [1_000, 2_000, 4_000, 8_000, 16_000] {
        let seconds = audit_seconds(count)?;
        let ratio = above
            .replace(seconds)
            .map(|above| format!("{:.2}", seconds / above))
            .unwrap_or_default();
        println!("{count:>8}  {:>10.0}  {ratio}", seconds * 1000.0);
    }
    Ok(())
}
