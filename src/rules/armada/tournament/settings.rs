//! What a tournament's first event fixes, and the points that a game is worth.

use std::{fmt, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Ending, Slip, standings::MAX_ROUNDS};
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

settings! {
    /// The settings that came with version 2. A first event that lacks them has these defaults, which
    /// can therefore never change.
    AddedSettings, AddedConfig:
    /// How many Swiss rounds are planned; 0 leaves that open.
    swiss_rounds: u8 = 0,
    /// Everyone plays everyone once.
    round_robin: bool = false,
    /// The minutes on a round's clock.
    round_minutes: u16 = 135,
    /// Only the officials can read a rival's list until the first round is paired.
    closed_lists: bool = false,
    /// A list must keep the limits at today's card costs too.
    current_costs: bool = false,
    /// Each player's points for a double loss.
    double_loss_points: u8 = 0,
    /// A player who concedes counts as having lost their whole fleet.
    concession_destroys_fleet: bool = false,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Format {
    Standard,
    SectorFleet,
}

/// A tournament's settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(super) figures: Figures,
    pub(super) limits: Limits,
    pub(super) game: Arc<GameRules>,
    pub(super) added: AddedSettings,
}

/// The settings as a first event holds them: [`AddedSettings`] is left off the end if it has its defaults. This
/// is a wire type.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct StoredSettings(pub(super) Settings);

impl Serialize for StoredSettings {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Settings { figures, limits, game, added } = &self.0;
        if *added == AddedSettings::default() && !to.is_human_readable() {
            (figures, limits, game).serialize(to)
        } else {
            self.0.serialize(to)
        }
    }
}

impl<'de> Deserialize<'de> for StoredSettings {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_tuple(2, StoredSettingsVisitor)
    }
}

struct StoredSettingsVisitor;

impl<'de> de::Visitor<'de> for StoredSettingsVisitor {
    type Value = StoredSettings;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a tournament's settings")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut parts: A) -> Result<StoredSettings, A::Error> {
        let (figures, limits, game) =
            parts.next_element()?.ok_or_else(|| de::Error::missing_field("figures"))?;
        // Bytes that are no `AddedSettings` are still refused, because the codec checks that a value encodes back to its bytes.
        let added = parts.next_element().ok().flatten().unwrap_or_default();
        Ok(StoredSettings(Settings { figures, limits, game, added }))
    }
}

/// A tournament's config. Every key is optional.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "its parts are read one by one, so that a mistake keeps its line")]
pub(super) struct TournamentConfig {
    #[schemars(flatten)]
    format: FormatConfig,
    #[schemars(flatten)]
    added: AddedConfig,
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
        let mut added = AddedSettings::default();
        for config in configs {
            added.lay_over(config.read()?);
            figures.lay_over(config.read()?);
            limits.lay_over(config.read()?);
            game.lay_over(config.read()?);
        }
        let settings = Self { figures, limits, game: game.into(), added };
        settings.check().map_err(|flaw| Config::blame(configs, flaw))?;
        Ok(settings)
    }

    pub(super) fn check(&self) -> Result<(), Flaw> {
        Flaw::unless(
            self.figures.bands.is_sorted_by(|a, b| a < b),
            "bands",
            "must grow from the first to the last",
        )?;
        let AddedSettings { swiss_rounds, round_robin, round_minutes, .. } = self.added;
        Flaw::unless(
            usize::from(swiss_rounds) <= MAX_ROUNDS,
            "swiss_rounds",
            &format!("must be at most {MAX_ROUNDS}"),
        )?;
        Flaw::unless(
            swiss_rounds == 0 || !round_robin,
            "swiss_rounds",
            "cannot be set for a round robin, whose players decide it",
        )?;
        Flaw::unless(round_minutes > 0, "round_minutes", "must be at least 1")?;
        self.game.check()
    }

    /// The score for destroying a whole fleet.
    pub(super) fn full_fleet(&self) -> u16 {
        u16::try_from(self.limits.points).unwrap_or(u16::MAX)
    }

    /// The winner's score, which a concession may raise to that of a whole fleet.
    pub(super) fn winners_score(&self, slip: &Slip) -> u16 {
        let is_raised = slip.ending == Ending::Concession && self.added.concession_destroys_fleet;
        slip.scores[slip.winner].max(if is_raised { self.full_fleet() } else { 0 })
    }

    /// What a bye gives.
    pub(crate) fn bye(&self) -> Award {
        Award { points: self.figures.bye_points, margin: self.figures.bye_margin }
    }

    /// The tournament points of [`Self::awards`].
    pub(super) fn points(&self, slip: &Slip) -> [u8; 2] {
        self.awards(slip).map(|award| award.points)
    }

    /// What a result gives each of the table's players, in their order.
    pub(crate) fn awards(&self, slip: &Slip) -> [Award; 2] {
        let figures = &self.figures;
        let lead = self
            .winners_score(slip)
            .saturating_sub(slip.scores[slip.winner.other()])
            .min(figures.margin_cap);
        let margin = match slip.ending {
            Ending::Played => lead,
            Ending::Concession | Ending::NoShow => lead.max(figures.bye_margin),
            Ending::MutualDestruction => 0,
            Ending::DoubleLoss => {
                return [Award { points: self.added.double_loss_points, margin: 0 }; 2];
            }
        };
        let band = figures.bands.iter().filter(|&&start| margin >= start).count();
        let consolation = if matches!(slip.ending, Ending::Concession | Ending::NoShow) {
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
