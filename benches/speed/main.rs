//! How fast the real command is, beside a floor and two peers: `cargo bench --bench speed`.
//!
//! Name parts to run only those: `-- whole everyday folder crowds custom shapes scale peers`. `docs/measurements.md`
//! gives the method. Every figure to compare is a ratio within one run.

mod crowds;
mod custom;
mod everyday;
mod folder;
mod forge;
mod lab;
mod peers;
mod shapes;
mod whole;
#[path = "../common/wire.rs"]
mod wire;

use lab::Lab;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Part = fn(&Lab) -> Result;

const EVENTS: usize = 100_000;
const PARTS: [(&str, Part); 8] = [
    ("whole", whole::against_the_floor),
    ("everyday", everyday::against_a_short_log),
    ("folder", folder::against_none),
    ("crowds", crowds::growth),
    ("custom", custom::at_the_limits),
    ("shapes", shapes::growth),
    ("scale", whole::ten_times_longer),
    ("peers", peers::side_by_side),
];

/// One line of the table. `ratio` says what it is compared with.
fn row(work: &str, seconds: f64, ratio: impl std::fmt::Display) {
    println!("  {work:<52}{:>10.1} ms  {ratio}", 1000.0 * seconds);
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> Result {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|word| PARTS.iter().all(|(name, _)| name != word)) {
        return Err(format!("{unknown} is none of {:?}", PARTS.map(|(name, _)| name)).into());
    }
    let lab = Lab::new()?;
    println!("{} cores", rayon::current_num_threads());
    let mut parts = PARTS
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name));
    parts.try_for_each(|(_, run)| run(&lab))
}
