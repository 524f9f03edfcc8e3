//! The words for teams, sites and tokens.

use std::fmt;

use super::{
    action::{SiteKind, Token},
    settings::StrategicEffect,
};
use crate::rules::armada::game::Side;

/// The team's name in JSON, in a seal's scoreboard, and as it is typed.
pub(super) fn team_word(team: Side) -> &'static str {
    ["rebels", "empire"][team]
}

/// The team's name in a sentence.
pub(super) fn team_name(team: Side) -> &'static str {
    ["the Rebels", "the Empire"][team]
}

/// The word for a site's kind. A secret site is a "presence".
pub(super) fn site_word(kind: Option<SiteKind>) -> &'static str {
    kind.map_or("presence", SiteKind::word)
}

/// Such as "a Rebel outpost".
pub(super) fn describe_site(team: Side, kind: Option<SiteKind>) -> String {
    format!("{} {}", ["a Rebel", "an Imperial"][team], site_word(kind))
}

impl SiteKind {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Base => "base",
            Self::Outpost => "outpost",
        }
    }
}

impl StrategicEffect {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Diplomats => "Diplomats",
            Self::Spynet => "Spynet",
            Self::SkilledSpacers => "Skilled Spacers",
            Self::RepairYards => "Repair Yards",
        }
    }
}

impl fmt::Display for SiteKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.source().name())
    }
}
