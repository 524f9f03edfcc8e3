//! Helpers for the tests inside the crate, and the tests that span its layers.

mod darts;
mod forgetful;
pub(crate) mod formats;
mod generated;
mod hall;
mod hostile;
pub(crate) mod party;
mod phone;
mod revisions;
mod rules;
mod simulation;
#[cfg(unix)]
mod snapshots;
mod tail;
mod upgrades;
mod wire_format;

use proptest::test_runner::{Config, RngSeed};

use crate::rules::RulesetInfo;

/// The rulesets that can be played in tests only.
pub(crate) const RULESETS: &[RulesetInfo] = &[RulesetInfo::of::<darts::Darts>()];

/// Property tests are seeded, so that a failure repeats.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1977), failure_persistence: None, ..Config::default() }
}
