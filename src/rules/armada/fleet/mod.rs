//! Fleets: reading builders' lists, the card facts, and the limits on building one.
//!
//! A list passes through `tidy` (chat's marks), `line` (one line's meaning), `draft` (which card
//! belongs where), `identify` (which card it is) and `sums`.

mod cards;
mod catalogue;
mod columns;
mod entry;
mod identify;
mod labels;
mod legality;
mod limits;
mod line;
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
pub(crate) use limits::{Limits, LimitsConfig};
pub(crate) use problem::Problem;
pub(crate) use read::{ParsedList, read};

const MAX_UNITS: usize = 200;
/// On one ship.
const MAX_UPGRADES: usize = 30;
const MAX_OBJECTIVES: usize = 30;
/// That one card takes up.
const MAX_UNIQUE_NAMES: usize = 8;
