//! Fleets: reading builders' lists, the card facts, and the limits on building one.
//!
//! A list passes through `tidy` (chat's marks), `line` (one line's meaning) or `numbered`, `chat`
//! (where the list begins and ends), `outline` (which card belongs where), `identify` (which card it is)
//! and `sums`. Then `equipment`, `legality` and `costs` check the fleet.

mod cards;
mod catalogue;
mod chat;
mod columns;
mod costs;
mod entry;
mod equipment;
mod identify;
mod labels;
mod legality;
mod limits;
mod line;
mod numbered;
mod outline;
mod print;
mod problem;
mod random;
mod read;
mod spelling;
mod sums;
#[cfg(test)]
mod tests;
mod tidy;
mod traits;

pub(crate) use cards::{Card, Category, Faction, Fleet, Objective, Size, Unit, UnitKind, Upgrade};
pub(crate) use catalogue::Catalogue;
pub(crate) use labels::label_for;
pub(crate) use legality::BrokenLimit;
pub(crate) use limits::{Limits, LimitsConfig};
pub(crate) use problem::Problem;
use problem::ProblemCode;
pub(crate) use read::{ParsedList, read};

const MAX_UNITS: usize = 200;
/// The most upgrades on one ship.
const MAX_UPGRADES: usize = 30;
const MAX_OBJECTIVES: usize = 30;
/// The most unique names that one card takes up.
const MAX_UNIQUE_NAMES: usize = 8;
