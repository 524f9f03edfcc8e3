//! The limits on building a fleet. Replay checks them, so they read nothing but the fleet.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::config::overlay;

/// The limits on building a fleet, where 0 lifts a limit. This is a wire type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub(crate) points: u32,
    pub(crate) squadron_divisor: u32,
    pub(crate) flotillas: u32,
    pub(crate) points_per_ace: u32,
    pub(crate) require_commander: bool,
    pub(crate) flotilla_commander: bool,
    pub(crate) require_objectives: bool,
    pub(crate) unique_names: bool,
    pub(crate) one_faction: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct LimitsConfig {
    /// The most that a fleet may cost.
    points: Option<u32>,
    /// Squadrons may take this part of `points`, rounded up: 3 is a third. 0 lifts the limit.
    squadron_divisor: Option<u32>,
    /// The most flotillas in a fleet. 0 lifts the limit.
    flotillas: Option<u32>,
    /// One ace is allowed for each this many of `points`. 0 lifts the limit.
    points_per_ace: Option<u32>,
    /// A fleet has exactly one commander.
    require_commander: Option<bool>,
    /// A flotilla may carry the commander.
    flotilla_commander: Option<bool>,
    /// A fleet has one objective of each category.
    require_objectives: Option<bool>,
    /// A unique name appears once in a fleet, across kinds of card.
    unique_names: Option<bool>,
    /// All of a fleet's cards are of one faction.
    one_faction: Option<bool>,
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

    pub(crate) fn lay_over(&mut self, config: LimitsConfig) {
        let limits = self;
        overlay!(config => limits:
            points, squadron_divisor, flotillas, points_per_ace,
            require_commander, flotilla_commander, require_objectives, unique_names, one_faction,
        );
    }
}
