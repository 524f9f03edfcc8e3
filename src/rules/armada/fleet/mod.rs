//! Fleets: reading builders' lists, the card facts, and the limits on building one.

mod cards;
mod limits;

pub(crate) use cards::{Card, Category, Faction, Fleet, Kind, Objective, Size, Unit, Upgrade};
pub(crate) use limits::{Limits, LimitsConfig};
