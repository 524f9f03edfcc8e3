//! How long a round of 512 players takes to pair: `cargo bench --bench pairing`.
//!
//! The time is the whole of `pair`: a replay, the seal, the draw, and the write to disk. Entering
//! the round's 256 slips as one script stands beside it, for scale.

use std::{error::Error, time::Instant};

use warlog::{Home, Ledger};

const PLAYERS: usize = 512;

fn main() -> Result<(), Box<dyn Error>> {
    let scratch = tempfile::tempdir()?;
    let home = Home::at(scratch.path().join("home"));
    let mut ledger = Ledger::init(scratch.path().join("ledger"), &home, "tournament", "")?;
    for player in 0..PLAYERS {
        ledger.add_player(&home, &format!("player {player}"), None)?;
    }
    let mut rng = fastrand::Rng::with_seed(1);
    println!("round  pair (ms)  slips (ms)  ratio");
    for round in 1..=9 {
        // One even score and one odd, so that no game is tied.
        let slip =
            |table| format!("result {table} {} {}\n", 2 * rng.u16(..200), 2 * rng.u16(..200) + 1);
        let slips: String = (1..=PLAYERS / 2).map(slip).collect();
        let mut timed = |script: &str| {
            let start = Instant::now();
            ledger.record(&home, script).map(|_| start.elapsed().as_secs_f64() * 1000.0)
        };
        let (pair, enter) = (timed("pair")?, timed(&slips)?);
        println!("{round:>5}  {pair:>9.0}  {enter:>10.0}  {:.2}", pair / enter);
    }
    Ok(())
}
