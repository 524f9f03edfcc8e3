//! Work on a whole log.

use std::time::Instant;

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use rayon::prelude::*;

use crate::{
    EVENTS, Result,
    lab::{Game, Lab},
    median, row,
};

/// On a shared machine single runs differ by a tenth, which is more than the room under the targets.
const RUNS: usize = 15;
/// About what a Conquest event signs.
const MESSAGE_BYTES: usize = 170;

/// Bare `verify_strict` on all cores, with the key decoded and the messages in memory.
pub(crate) struct Floor {
    key: VerifyingKey,
    signed: Vec<(Vec<u8>, Signature)>,
}

impl Floor {
    pub(crate) fn of(events: usize) -> Self {
        let key = SigningKey::from_bytes(&[1; 32]);
        let sign = |number: usize| {
            let mut message = number.to_le_bytes().to_vec();
            message.resize(MESSAGE_BYTES, 7);
            let signature = key.sign(&message);
            (message, signature)
        };
        Self { key: key.verifying_key(), signed: (0..events).into_par_iter().map(sign).collect() }
    }

    pub(crate) fn time(&self) -> f64 {
        let start = Instant::now();
        assert!(
            self.signed
                .par_iter()
                .all(|(message, signature)| self.key.verify_strict(message, signature).is_ok())
        );
        start.elapsed().as_secs_f64()
    }
}

/// Each work's name and command, with `copy` absent and `young` holding only the game's opening.
fn works(lab: &Lab, game: &Game) -> Result<[(&'static str, String); 4]> {
    lab.remove("copy");
    lab.join("young", &lab.game(1, "")?.bundle())?;
    let bundle = game.bundle();
    Ok([
        ("audit of a ledger", format!("-C {}/ledger audit", game.folder)),
        ("audit of a bundle", format!("audit {bundle}")),
        ("join", format!("join copy {bundle}")),
        ("merge of the whole log", format!("-C young merge {bundle}")),
    ])
}

pub(crate) fn against_the_floor(lab: &Lab) -> Result {
    println!("{EVENTS} events; the median of {RUNS} runs, each between two of the floor");
    let (floor, game) = (Floor::of(EVENTS), lab.game(EVENTS, "")?);
    let (mut floors, mut runs) = (vec![floor.time()], [const { Vec::new() }; 4]);
    for _ in 0..RUNS {
        for ((_, line), runs) in works(lab, &game)?.iter().zip(&mut runs) {
            let seconds = lab.time("home", line)?;
            floors.push(floor.time());
            runs.push((seconds, 2.0 * seconds / floors.iter().rev().take(2).sum::<f64>()));
        }
    }
    row("the floor: verify_strict alone", median(floors), "");
    for (((work, _), runs), most) in
        works(lab, &game)?.iter().zip(runs).zip([1.15, 1.15, 1.25, 1.5])
    {
        let (times, ratios): (_, Vec<f64>) = runs.into_iter().unzip();
        let [low, high] =
            [f64::min, f64::max].map(|pick| ratios.iter().copied().fold(ratios[0], pick));
        let ratio = median(ratios);
        row(
            work,
            median(times),
            format_args!("{ratio:.2} x the floor (at most {most}); from {low:.2} to {high:.2}"),
        );
    }
    let bytes = std::fs::metadata(lab.path(&game.bundle()))?.len();
    println!("  the bundle: {:.1} bytes an event (at most 100)", bytes as f64 / EVENTS as f64);
    Ok(())
}

pub(crate) fn ten_times_longer(lab: &Lab) -> Result {
    println!("{} events, against {EVENTS} just before and after", 10 * EVENTS);
    let (short, long) = (lab.game(EVENTS, "")?, lab.game(10 * EVENTS, "")?);
    for at in 0..4 {
        let run = |game| {
            let (work, line) = &works(lab, game)?[at];
            lab.time_and_memory(line).map(|(seconds, memory)| (*work, seconds, memory))
        };
        let ((_, before, _), (work, seconds, memory), (_, after, _)) =
            (run(&short)?, run(&long)?, run(&short)?);
        let growth = 2.0 * seconds / (before + after);
        row(work, seconds, format_args!("{growth:.1} x (at most 12), {memory} MiB (under 1024)"));
    }
    Ok(())
}
