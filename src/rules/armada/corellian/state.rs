//! The campaign as it stands, and the questions that the rules ask of it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{
    Settings,
    action::{SiteKind, SiteSecret},
    resources::ResourceEntry,
    settings::StrategicEffect,
};
use crate::{
    event::{EventId, PlayerId},
    rules::armada::{
        admission::Admission,
        fleet::{Card, Fleet, Upgrade},
        game::{Battle, FleetId, Side},
    },
    text::Name,
};

pub(super) const REBELS: Side = Side::A;
pub(super) const EMPIRE: Side = Side::B;

pub(super) fn team_word(team: Side) -> &'static str {
    ["rebels", "empire"][team]
}

/// "the Rebels" or "the Empire".
pub(super) fn team_name(team: Side) -> &'static str {
    ["the Rebels", "the Empire"][team]
}

/// The order is on the wire, as part of each step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Phase {
    Registration,
    Sites,
    Strategy,
    Battles,
    Management,
    Offensive,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Corellian {
    pub(super) settings: Arc<Settings>,
    pub(super) fleets: BTreeMap<FleetId, CampaignFleet>,
    pub(super) admirals: BTreeSet<PlayerId>,
    /// Every site that was ever built, by turn and location.
    pub(super) sites: BTreeMap<SiteId, Site>,
    pub(super) points: [u32; 2],
    /// The unique names that each team can never have again.
    pub(super) gone: [BTreeSet<Name>; 2],
    /// 0 during setup.
    pub(super) turn: u32,
    pub(super) phase: Phase,
    /// Counts the choices of the setup, or of this Strategy Phase.
    pub(super) tick: u32,
    pub(super) this_turn: TurnState,
    pub(super) offensive: Option<Battle>,
    pub(super) winner: Option<Side>,
    /// Tokens spent beyond what a team had, by battles that did not know of each other.
    pub(super) overdrawn: Vec<(Vec<EventId>, String)>,
}

pub(super) type SiteId = (u32, Name);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Site {
    pub(super) team: Side,
    /// `None` while it is secret.
    pub(super) kind: Option<SiteKind>,
    pub(super) secret: Option<Arc<SiteSecret>>,
    pub(super) event: EventId,
    /// The turn in which it was destroyed.
    pub(super) fell: Option<u32>,
}

/// A fleet and all that goes with it from turn to turn.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct CampaignFleet {
    pub(super) team: Side,
    /// Its player's place on the roster.
    pub(super) seat: usize,
    pub(super) fleet: Arc<Fleet>,
    /// Each list that it was given, as far as the audit should know.
    pub(super) admissions: Vec<Admission>,
    pub(super) stored: Vec<Upgrade>,
    pub(super) scarred: BTreeSet<Name>,
    pub(super) veterans: BTreeSet<Name>,
    pub(super) resource_entries: Vec<ResourceEntry>,
    pub(super) refit_points: u32,
}

/// All that starts afresh each turn.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct TurnState {
    pub(super) initiative: Option<Side>,
    /// The teams that may still declare the All-Out Offensive, in order.
    pub(super) may_declare: Vec<Side>,
    pub(super) diplomats_left: [u32; 2],
    pub(super) diplomats: Vec<(Side, Name)>,
    pub(super) assaults: Vec<Assault>,
    /// Each team's Spynet and Skilled Spacers tokens, before any is spent.
    pub(super) tokens: [[u32; 2]; 2],
    /// The fleets that may still build, and where.
    pub(super) builders: BTreeMap<FleetId, Name>,
    /// Teams with more builders than room, for whom the order of building matters.
    pub(super) short_of_room: [bool; 2],
    /// The fleets that have begun to refit, and those that have finished.
    pub(super) refitting: BTreeSet<FleetId>,
    pub(super) done: BTreeSet<FleetId>,
    /// Names that retiring set free. They can be bought from the next turn, whatever the order.
    pub(super) released: [BTreeSet<Name>; 2],
}

/// An assault, and what came of it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Assault {
    pub(super) location: Name,
    pub(super) team: Side,
    pub(super) attacker: FleetId,
    pub(super) special: bool,
    /// The defender, and the game between the two.
    pub(super) fight: Option<(FleetId, Battle)>,
    /// Each team's Spynet and Skilled Spacers tokens spent here, and the events that spent them.
    pub(super) spent: [[u32; 2]; 2],
    pub(super) spending: BTreeSet<EventId>,
    pub(super) winner: Option<Side>,
    /// The attackers' resources from stations or tokens.
    pub(super) plunder: u32,
}

impl Site {
    pub(super) fn word(&self) -> &'static str {
        self.kind.map_or("presence", SiteKind::word)
    }

    /// Such as "a Rebel outpost".
    pub(super) fn tell(&self) -> String {
        format!("{} {}", ["a Rebel", "an Imperial"][self.team], self.word())
    }
}

impl Assault {
    pub(super) fn fleet(&self, team: Side) -> Option<FleetId> {
        if team == self.team {
            Some(self.attacker)
        } else {
            self.fight.as_ref().map(|(defender, _)| *defender)
        }
    }
}

impl CampaignFleet {
    pub(super) fn cards(&self) -> impl Iterator<Item = &Card> {
        self.fleet.cards().chain(self.stored.iter().map(|upgrade| &upgrade.card))
    }

    /// Stored upgrades included, which only a setting bounds.
    pub(super) fn value(&self) -> u32 {
        self.cards().map(|card| u32::from(card.cost)).fold(0, u32::saturating_add)
    }

    pub(super) fn unique_names(&self) -> impl Iterator<Item = &Name> {
        self.cards().flat_map(|card| &card.unique)
    }

    /// Its commander has lost the flagship.
    pub(super) fn stranded_commander(&self) -> Option<&Upgrade> {
        self.stored.iter().find(|upgrade| upgrade.is("commander"))
    }
}

impl Corellian {
    pub(super) fn new(settings: Settings) -> Self {
        let (
            fleets,
            admirals,
            sites,
            points,
            gone,
            turn,
            tick,
            this_turn,
            offensive,
            winner,
            overdrawn,
        ) = Default::default();
        Self {
            settings: settings.into(),
            fleets,
            admirals,
            sites,
            points,
            gone,
            turn,
            phase: Phase::Registration,
            tick,
            this_turn,
            offensive,
            winner,
            overdrawn,
        }
    }

    /// In roster order.
    pub(super) fn fleets_of(&self, team: Side) -> Vec<FleetId> {
        let mut fleets: Vec<FleetId> =
            self.fleets.iter().filter(|(_, force)| force.team == team).map(|(&id, _)| id).collect();
        fleets.sort_by_key(|id| (self.fleets[id].seat, id.extra));
        fleets
    }

    /// The Rebels' fleets, then the Empire's.
    pub(super) fn fleets_in_order(&self) -> impl Iterator<Item = FleetId> {
        Side::BOTH.into_iter().flat_map(|team| self.fleets_of(team))
    }

    /// Fleets in a team: the rules' N.
    pub(super) fn team_size(&self) -> u32 {
        self.fleets.len() as u32 / 2
    }

    pub(super) fn target(&self) -> u32 {
        if self.team_size() > 2 {
            self.settings.figures.target_six_fleets
        } else {
            self.settings.figures.target_four_fleets
        }
    }

    pub(super) fn team_of(&self, player: PlayerId) -> Option<Side> {
        self.fleets.iter().find(|(id, _)| id.player == player).map(|(_, force)| force.team)
    }

    /// Those who claim to be the team's Grand Admiral. Someone who runs all its fleets is.
    pub(super) fn admirals_of(&self, team: Side) -> BTreeSet<PlayerId> {
        let players: BTreeSet<PlayerId> = self.fleets_of(team).iter().map(|id| id.player).collect();
        if players.len() == 1 { players } else { &players & &self.admirals }
    }

    pub(super) fn standing_sites(&self) -> impl Iterator<Item = (&SiteId, &Site)> {
        self.sites.iter().filter(|(_, site)| site.fell.is_none())
    }

    pub(super) fn site_at(&self, location: &Name) -> Option<(&SiteId, &Site)> {
        self.standing_sites().find(|((_, at), _)| at == location)
    }

    pub(super) fn has_diplomat(&self, location: &Name) -> bool {
        self.this_turn.diplomats.iter().any(|(_, at)| at == location)
    }

    pub(super) fn was_assaulted(&self, location: &Name) -> bool {
        self.this_turn.assaults.iter().any(|assault| assault.location == *location)
    }

    /// How many locations with `asset` the team holds.
    pub(super) fn count_held(&self, team: Side, asset: StrategicEffect) -> u32 {
        let has_it = |at: &Name| {
            self.settings.location(at).is_some_and(|location| location.effect == Some(asset))
        };
        self.standing_sites().filter(|((_, at), site)| site.team == team && has_it(at)).count()
            as u32
    }

    /// The most sites of a kind that a team may have.
    pub(super) fn site_limit(&self, team: Side, kind: SiteKind) -> u32 {
        let (figures, size) = (&self.settings.figures, self.team_size());
        let (set, usual) = match (team, kind) {
            (EMPIRE, SiteKind::Base) => (figures.imperial_bases, 2 * size + 1),
            (EMPIRE, SiteKind::Outpost) => return 0,
            (REBELS, SiteKind::Base) => (figures.rebel_bases, size + 1),
            (REBELS, SiteKind::Outpost) => (figures.rebel_outposts, 2 * size),
        };
        if set == 0 { usual } else { set }
    }

    /// How many more sites the team may have: of one kind, as far as kinds are known, or of any.
    pub(super) fn sites_left(&self, team: Side, kind: Option<SiteKind>) -> u32 {
        let most = kind.map_or(
            self.site_limit(team, SiteKind::Base)
                .saturating_add(self.site_limit(team, SiteKind::Outpost)),
            |kind| self.site_limit(team, kind),
        );
        most.saturating_sub(
            self.standing_sites()
                .filter(|(_, site)| site.team == team && (kind.is_none() || site.kind == kind))
                .count() as u32,
        )
    }

    /// The team's tokens of one kind that no battle has spent.
    pub(super) fn tokens_left(&self, team: Side, token: usize) -> i64 {
        i64::from(self.this_turn.tokens[team][token])
            - self
                .this_turn
                .assaults
                .iter()
                .map(|assault| i64::from(assault.spent[team][token]))
                .sum::<i64>()
    }

    /// The fleets of `team` that have no battle yet this turn.
    pub(super) fn idle_fleets(&self, team: Side) -> Vec<FleetId> {
        let mut fleets = self.fleets_of(team);
        fleets.retain(|&id| {
            self.this_turn.assaults.iter().all(|assault| assault.fleet(team) != Some(id))
        });
        fleets
    }
}
