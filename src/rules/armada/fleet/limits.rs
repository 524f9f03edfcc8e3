//! The limits on building a fleet. Replay checks them, so they read nothing but the fleet.

use crate::rules::config::settings;

settings! {
    /// The limits on building a fleet, where 0 lifts a limit. This is a wire type.
    Limits, LimitsConfig:
    /// The most that a fleet may cost.
    points: u32,
    /// Squadrons may take this part of `points`, rounded up: 3 is a third. 0 lifts the limit.
    squadron_divisor: u32,
    /// The most flotillas in a fleet. 0 lifts the limit.
    flotillas: u32,
    /// One ace is allowed for each this many of `points`. 0 lifts the limit.
    points_per_ace: u32,
    /// A fleet has exactly one commander.
    require_commander: bool,
    /// A flotilla may carry the commander.
    flotilla_commander: bool,
    /// A fleet has one objective of each category.
    require_objectives: bool,
    /// A unique name appears once in a fleet, across kinds of card.
    unique_names: bool,
    /// All of a fleet's cards are of one faction.
    one_faction: bool,
}

impl Limits {
    pub(crate) const STANDARD: Self = Self {
        points: 400,
        squadron_divisor: 3,
        flotillas: 0,
        points_per_ace: 100,
        require_commander: true,
        flotilla_commander: false,
        require_objectives: true,
        unique_names: true,
        one_faction: true,
    };
    pub(crate) const SECTOR_FLEET: Self =
        Self { squadron_divisor: 4, flotillas: 3, ..Self::STANDARD };
}
