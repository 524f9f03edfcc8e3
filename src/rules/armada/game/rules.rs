//! The settings of a game. These are wire types.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    rules::config::{Flaw, overlay},
    text::Name,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Format {
    Standard,
    SectorFleet,
    AllOut,
}

/// The rules that settings can change. [`GameConfig`] describes each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameRules {
    pub(crate) rounds: u32,
    pub(crate) all_out_rounds: u32,
    pub(crate) pass_tokens: bool,
    pub(crate) distances: [u16; 5],
    pub(crate) targeting_commanders: Vec<Name>,
    pub(crate) reserves_survive: bool,
    pub(crate) flotillas_survive: bool,
    pub(crate) wipeout_at_round_end: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GameConfig {
    /// The length of a standard or Sector Fleet game.
    rounds: Option<u32>,
    /// The length of an All-Out Offensive.
    all_out_rounds: Option<u32>,
    /// The side with fewer ships gets pass tokens, except in an All-Out Offensive.
    pass_tokens: Option<bool>,
    /// Where distances 1 to 5 end, in millimetres.
    distances: Option<[u16; 5]>,
    /// The commanders who must choose a target in an All-Out Offensive.
    targeting_commanders: Option<Vec<Name>>,
    /// Ships in reserve keep their side in the game, and are not scored.
    reserves_survive: Option<bool>,
    /// Flotillas alone keep their side in the game.
    flotillas_survive: Option<bool>,
    /// A side with no ships loses only when the round ends, as it always does in an All-Out Offensive.
    wipeout_at_round_end: Option<bool>,
}

impl Default for GameRules {
    fn default() -> Self {
        let commanders = ["General Dodonna", "General Draven", "Emperor Palpatine", "Count Dooku"];
        Self {
            rounds: 6,
            all_out_rounds: 7,
            pass_tokens: true,
            distances: [77, 124, 184, 244, 305],
            targeting_commanders: commanders.into_iter().flat_map(Name::typed).collect(),
            reserves_survive: true,
            flotillas_survive: true,
            wipeout_at_round_end: false,
        }
    }
}

impl GameRules {
    pub(crate) fn lay_over(&mut self, config: GameConfig) {
        let rules = self;
        overlay!(config => rules:
            rounds, all_out_rounds, pass_tokens, distances, targeting_commanders,
            reserves_survive, flotillas_survive, wipeout_at_round_end,
        );
    }

    pub(crate) fn check(&self) -> Result<(), Flaw> {
        for (key, rounds) in [("rounds", self.rounds), ("all_out_rounds", self.all_out_rounds)] {
            Flaw::unless((1..super::RESULT).contains(&rounds), key, "must be from 1 to 99")?;
        }
        Flaw::unless(
            self.distances.is_sorted_by(|a, b| a < b),
            "distances",
            "must grow from the first to the fifth",
        )
    }
}
