//! The settings of a game. These are wire types.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    rules::config::{Flaw, settings},
    text::Name,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Format {
    Standard,
    SectorFleet,
    AllOut,
}

const TARGETING_COMMANDERS: [&str; 4] =
    ["General Dodonna", "General Draven", "Emperor Palpatine", "Count Dooku"];

settings! {
    /// The rules that a config can change.
    GameRules, GameConfig:
    /// The length of a standard or Sector Fleet game.
    rounds: u32 = 6,
    /// The length of an All-Out Offensive.
    all_out_rounds: u32 = 7,
    /// The side with fewer ships gets pass tokens, except in an All-Out Offensive.
    pass_tokens: bool = true,
    /// Where distances 1 to 5 end, in millimetres.
    distances: [u16; 5] = [77, 124, 184, 244, 305],
    /// The commanders who must choose a target in an All-Out Offensive.
    targeting_commanders: Vec<Name> =
        TARGETING_COMMANDERS.into_iter().flat_map(Name::typed).collect(),
    /// Ships in reserve keep their side in the game, and are not scored.
    reserves_survive: bool = true,
    /// Flotillas alone keep their side in the game.
    flotillas_survive: bool = true,
    /// A side with no ships loses only when the round ends, as it always does in an All-Out Offensive.
    wipeout_at_round_end: bool = false,
}

impl GameRules {
    pub(crate) fn check(&self) -> Result<(), Flaw> {
        for (key, rounds) in [("rounds", self.rounds), ("all_out_rounds", self.all_out_rounds)] {
            Flaw::unless((1..super::RESULT_STEP).contains(&rounds), key, "must be from 1 to 99")?;
        }
        Flaw::unless(
            self.distances.is_sorted_by(|a, b| a < b),
            "distances",
            "must grow from the first to the fifth",
        )
    }
}
