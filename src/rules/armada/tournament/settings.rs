//! What a tournament's first event fixes, and the points that a game is worth.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ending, Slip};
use crate::{
    error::Result,
    rules::{
        armada::{
            fleet::{Limits, LimitsConfig},
            game::{GameConfig, GameRules, Side},
        },
        config::{Config, Flaw, choice, settings},
    },
};

settings! {
    /// The numbers and switches that a config can change.
    Figures, FiguresConfig:
    /// The margins at which the second to fifth bands begin.
    bands: [u16; 4] = [60, 140, 220, 300],
    /// The winner's points in each band.
    winner_points: [u8; 5] = [6, 7, 8, 9, 10],
    /// The loser's points in each band.
    loser_points: [u8; 5] = [5, 4, 3, 2, 1],
    /// The largest margin.
    margin_cap: u16 = 400,
    /// The points for a bye.
    bye_points: u8 = 8,
    /// The margin of a bye, and the least margin of a win by concession.
    bye_margin: u16 = 140,
    /// The points of a player who concedes.
    concede_points: u8 = 0,
    /// In strength of schedule, a bye counts as an opponent with this average; 0 leaves byes out.
    bye_strength: u8 = 0,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Format {
    Standard,
    SectorFleet,
}

/// A tournament's settings. This is a wire type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(super) figures: Figures,
    pub(super) limits: Limits,
    pub(super) game: Arc<GameRules>,
}

/// A tournament's config. Every key is optional.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "its parts are read one by one, so that a mistake keeps its line")]
pub(super) struct TournamentConfig {
    #[schemars(flatten)]
    format: FormatConfig,
    #[schemars(flatten)]
    figures: FiguresConfig,
    #[schemars(flatten)]
    limits: LimitsConfig,
    #[schemars(flatten)]
    game: GameConfig,
}

#[derive(Deserialize, JsonSchema)]
struct FormatConfig {
    /// Chooses the points table and the fleet limits that the other keys then change.
    #[serde(default, deserialize_with = "choice")]
    format: Option<Format>,
}

/// What one game gives one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Award {
    pub(crate) points: u8,
    pub(crate) margin: u16,
}

impl Settings {
    pub(super) fn configure(configs: &[Config]) -> Result<Self> {
        let mut format = Format::Standard;
        for config in configs {
            config.check_keys::<TournamentConfig>()?;
            format = config.read::<FormatConfig>()?.format.unwrap_or(format);
        }
        let (mut figures, mut limits) = match format {
            Format::Standard => (Figures::default(), Limits { flotillas: 2, ..Limits::STANDARD }),
            Format::SectorFleet => (
                Figures {
                    bands: [100, 220, 360, 500],
                    margin_cap: 600,
                    bye_margin: 220,
                    ..Figures::default()
                },
                Limits { points: 600, ..Limits::SECTOR_FLEET },
            ),
        };
        let mut game = GameRules {
            flotillas_survive: false,
            wipeout_at_round_end: true,
            ..GameRules::default()
        };
        for config in configs {
            figures.lay_over(config.read()?);
            limits.lay_over(config.read()?);
            game.lay_over(config.read()?);
        }
        let settings = Self { figures, limits, game: game.into() };
        settings.check().map_err(|flaw| Config::blame(configs, flaw))?;
        Ok(settings)
    }

    pub(super) fn check(&self) -> Result<(), Flaw> {
        Flaw::unless(
            self.figures.bands.is_sorted_by(|a, b| a < b),
            "bands",
            "must grow from the first to the last",
        )?;
        self.game.check()
    }

    /// What a bye gives.
    pub(crate) fn bye(&self) -> Award {
        Award { points: self.figures.bye_points, margin: self.figures.bye_margin }
    }

    /// What a result gives each of the table's players, in their order.
    pub(crate) fn awards(&self, slip: &Slip) -> [Award; 2] {
        let figures = &self.figures;
        let lead = slip.scores[slip.winner]
            .saturating_sub(slip.scores[slip.winner.other()])
            .min(figures.margin_cap);
        let margin = match slip.ending {
            Ending::Played => lead,
            Ending::Concession => lead.max(figures.bye_margin),
            Ending::MutualDestruction => 0,
        };
        let band = figures.bands.iter().filter(|&&start| margin >= start).count();
        let consolation = if slip.ending == Ending::Concession {
            figures.concede_points
        } else {
            figures.loser_points[band]
        };
        Side::BOTH.map(|side| {
            if side == slip.winner {
                Award { points: figures.winner_points[band], margin }
            } else {
                Award { points: consolation, margin: 0 }
            }
        })
    }
}
