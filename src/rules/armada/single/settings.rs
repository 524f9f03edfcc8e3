//! What a game's first event fixes.

use std::{ops::RangeInclusive, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    error::Result,
    rules::{
        armada::{
            fleet::{Limits, LimitsConfig},
            game::{Format, GameConfig, GameRules},
        },
        config::{Config, Flaw, choice},
    },
};

/// A single game's settings. This is a wire type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) format: Format,
    /// How many fleets each side has, or 0 for any number that the format allows.
    pub(crate) fleets_per_side: u32,
    pub(crate) limits: Limits,
    pub(crate) game: Arc<GameRules>,
}

/// An Armada config. Every key is optional.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "its parts are read one by one, so that a mistake keeps its line")]
pub(super) struct ArmadaConfig {
    #[schemars(flatten)]
    format: FormatConfig,
    #[schemars(flatten)]
    limits: LimitsConfig,
    #[schemars(flatten)]
    game: GameConfig,
}

#[derive(Deserialize, JsonSchema)]
struct FormatConfig {
    #[serde(default, deserialize_with = "choice")]
    format: Option<Format>,
    /// The game waits for this many fleets on each side. 0 takes any number that the format allows.
    fleets_per_side: Option<u32>,
}

impl Settings {
    pub(super) fn configure(configs: &[Config]) -> Result<Self> {
        let mut format = Format::Standard;
        let mut fleets_per_side = 0;
        for config in configs {
            config.check_keys::<ArmadaConfig>()?;
            let chosen: FormatConfig = config.read()?;
            format = chosen.format.unwrap_or(format);
            fleets_per_side = chosen.fleets_per_side.unwrap_or(fleets_per_side);
        }
        let mut limits = match format {
            Format::Standard => Limits::STANDARD,
            Format::SectorFleet => Limits::SECTOR_FLEET,
            // A campaign's fleets grow to 500 points, and this battle uses no objective.
            Format::AllOut => Limits { points: 500, require_objectives: false, ..Limits::STANDARD },
        };
        let mut game = GameRules::default();
        for config in configs {
            limits.lay_over(config.read()?);
            game.lay_over(config.read()?);
        }
        let settings = Self { format, fleets_per_side, limits, game: game.into() };
        settings.check().map_err(|flaw| Config::blame(configs, flaw))?;
        Ok(settings)
    }

    pub(super) fn check(&self) -> Result<(), Flaw> {
        let sizes = Self { fleets_per_side: 0, ..self.clone() }.team_sizes();
        let fits = self.fleets_per_side == 0 || sizes.contains(&(self.fleets_per_side as usize));
        Flaw::unless(
            fits,
            "fleets_per_side",
            &format!("must be from {} to {} in this format", sizes.start(), sizes.end()),
        )?;
        let is_in_range =
            self.format != Format::SectorFleet || (300..=1200).contains(&self.limits.points);
        Flaw::unless(
            is_in_range,
            "points",
            "must be from 300 to 1200 for each player in Sector Fleet",
        )?;
        self.game.check()
    }

    /// How many fleets a side may have.
    pub(super) fn team_sizes(&self) -> RangeInclusive<usize> {
        match (self.fleets_per_side as usize, self.format) {
            (0, Format::Standard) => 1..=1,
            (0, Format::SectorFleet) => 1..=4,
            (0, Format::AllOut) => 2..=3,
            (fixed, _) => fixed..=fixed,
        }
    }

    pub(super) fn has_teams(&self) -> bool {
        self.format != Format::Standard
    }

    pub(super) fn usual_team_size(&self) -> usize {
        2.clamp(*self.team_sizes().start(), *self.team_sizes().end())
    }
}
