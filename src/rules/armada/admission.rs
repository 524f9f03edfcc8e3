//! Whether a fleet is taken into the game, and what players and the audit are told about it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    fleet::{BrokenLimit, Catalogue, Fleet, Limits, Unit},
    fleet_notation::{ALLOW, OWNER, TRAITS},
    game::FleetId,
    not_an_official,
};
use crate::{
    error::{Field, Refusal, Suggestion, hint},
    event::{Actor, EventId, PlayerId},
    history::Roster,
    rules::{Context, GameFinding, GameFindingKind},
    text::{self, Name, Note, count, list},
};

/// A fleet that is entered for a player. This is a wire type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FleetEntry {
    pub(super) player: PlayerId,
    pub(super) fleet: Arc<Fleet>,
    /// What was wrong with the list's text, or by the card data. A replay has neither.
    pub(super) flaws: Vec<Note>,
    /// An official's reason for taking it in spite of its problems.
    pub(super) allowed: Option<Note>,
}

/// The record that a fleet was taken.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Admission {
    event: EventId,
    /// The objections that an official overrode, and the reason given.
    allowed: Option<(Vec<Objection>, Note)>,
}

/// Something that keeps a fleet out, unless an official allows it.
#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
pub(crate) enum Objection {
    /// A flaw in the list, as the entry states it.
    #[error("{0}")]
    Flaw(Note),
    #[error("{0}")]
    Limit(BrokenLimit),
    #[error(
        "{ship} has {}, and a starting fleet's ships have at most {limit}",
        count(*.upgrades, "upgrade")
    )]
    TooManyUpgrades { ship: Name, upgrades: usize, limit: u32 },
    #[error("it would replace a closed list that has been opened")]
    WasOpened,
}

/// Why a fleet was not taken.
#[derive(Debug)]
pub(crate) enum EntryViolation {
    AllowedByPlayer,
    ForAnotherPlayer,
    UnknownPlayer(PlayerId),
    NoShips(PlayerId),
    Illegal(PlayerId, Vec<Objection>),
}

/// Something that a player should hear when a fleet is taken.
#[derive(Clone, Debug, Serialize)]
pub(crate) enum EntryNews {
    Size(FleetId, Arc<Fleet>),
    UnknownCards(Vec<Name>),
}

impl FleetEntry {
    pub(super) fn new(player: PlayerId, fleet: Fleet) -> Self {
        Self { player, fleet: fleet.into(), flaws: Vec::new(), allowed: None }
    }

    /// Checks the fleet against `limits`. `more` are the ruleset's own objections.
    pub(super) fn admit(
        &self,
        context: &Context,
        limits: &Limits,
        more: Vec<Objection>,
    ) -> Result<Admission, EntryViolation> {
        if let Actor::Player(player) = context.actor {
            if self.allowed.is_some() {
                return Err(EntryViolation::AllowedByPlayer);
            }
            if player != self.player {
                return Err(EntryViolation::ForAnotherPlayer);
            }
        }
        if context.version >= 2 && !context.is_member(self.player) {
            return Err(EntryViolation::UnknownPlayer(self.player));
        }
        if !self.fleet.is_well_formed() || !self.fleet.units.iter().any(Unit::is_ship) {
            return Err(EntryViolation::NoShips(self.player));
        }
        let mut objections: Vec<_> = self.flaws.iter().cloned().map(Objection::Flaw).collect();
        objections.extend(limits.broken_by(&self.fleet).into_iter().map(Objection::Limit));
        objections.extend(more);
        let allowed = match &self.allowed {
            _ if objections.is_empty() => None,
            Some(reason) => Some((objections, reason.clone())),
            None => return Err(EntryViolation::Illegal(self.player, objections)),
        };
        Ok(Admission { event: context.event, allowed })
    }

    /// What to announce once the fleet is taken as `id`.
    pub(super) fn news(&self, id: FleetId) -> Vec<EntryNews> {
        let mut news = vec![EntryNews::Size(id, self.fleet.clone())];
        let unknown = self.fleet.cards().filter(|card| card.known_as.is_none());
        let unknown: Vec<Name> = unknown.map(|card| card.name.clone()).collect();
        if !unknown.is_empty() {
            news.push(EntryNews::UnknownCards(unknown));
        }
        news
    }
}

impl EntryViolation {
    pub(super) fn explain(self, roster: &Roster) -> Refusal {
        match self {
            Self::AllowedByPlayer => {
                let [owner, allow] = [OWNER, ALLOW].map(Field::from);
                not_an_official(&format!("allow a fleet (with {owner} NAME {allow} REASON)"))
                    .message_on_page("only an official may allow a fleet that has problems")
            }
            Self::ForAnotherPlayer => not_an_official("enter another player's fleet"),
            Self::UnknownPlayer(player) => roster.unknown_player(player),
            Self::NoShips(player) => Refusal::new(
                "armada/no-ships",
                format!("{}'s list has no ship, or is no fleet at all", roster.name(player)),
                hint!["check it with ", Suggestion::CheckFleet]
                    .on_page("paste the whole text that the fleet builder exports"),
            ),
            Self::Illegal(player, objections) => {
                let name = roster.name(player);
                let hint = hint![
                    "mend the list; or an official, naming no player, records it with ",
                    hint![OWNER, " ", text::argument(&name), " ", ALLOW, " REASON"]
                ]
                .on_page(
                    "mend the list, or ask an official to enter it with a reason for allowing it",
                );
                let message = format!("{name}'s fleet is not legal: {}", join(&objections));
                Refusal::new("armada/illegal-fleet", message, hint)
            }
        }
    }
}

impl EntryNews {
    pub(super) fn describe(&self, roster: &Roster) -> String {
        match self {
            Self::Size(id, fleet) => {
                let ships = fleet.units.iter().filter(|unit| unit.is_ship()).count();
                format!(
                    "{}'s fleet has {} points: {} and {}",
                    id.name(roster),
                    fleet.cost(),
                    count(ships, "ship"),
                    count(fleet.units.len() - ships, "squadron")
                )
            }
            Self::UnknownCards(cards) => format!(
                "kept as printed, though not a known card: {}; {} gives a card's facts",
                list(cards, "and"),
                Field::from(TRAITS)
            ),
        }
    }
}

impl Admission {
    /// Whether an official took the fleet in spite of objections.
    pub(super) fn was_allowed(&self) -> bool {
        self.allowed.is_some()
    }

    /// What the audit should point out about `fleet`, whose owner is called `name`.
    pub(super) fn findings(&self, name: &str, fleet: &Fleet) -> Vec<GameFinding> {
        let note = |kind, message| GameFinding::note(kind, vec![self.event], message);
        let mut findings = Vec::new();
        if let Some((objections, reason)) = &self.allowed {
            let objections = join(objections);
            let message =
                format!("an official allowed {name}'s fleet ({reason}), although: {objections}");
            findings.push(note(GameFindingKind::AllowedFleet, message));
        }
        let changes = Catalogue::built_in().cost_changes(fleet);
        if !changes.is_empty() {
            let message = format!("{name}: {}", changes.join(", "));
            findings.push(note(GameFindingKind::CardCosts, message));
        }
        findings
    }
}

pub(super) fn join(objections: &[Objection]) -> String {
    objections.iter().map(Objection::to_string).collect::<Vec<_>>().join("; ")
}
