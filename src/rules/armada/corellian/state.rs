//! The campaign as it stands, and the questions that the rules ask of it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{
    Settings, Violation,
    action::{SharedBox, SiteKind, SiteSecret, Token},
    readings::Reading,
    resources::ResourceEntry,
    settings::StrategicEffect,
};
use crate::{
    event::{Actor, EventId, PlayerId},
    rules::armada::{
        admission::Admission,
        fleet::{Card, Fleet, Unit, Upgrade},
        game::{Battle, FleetId, Side},
    },
    text::Name,
};

pub(super) const REBELS: Side = Side::A;
pub(super) const EMPIRE: Side = Side::B;

/// A part of the setup or of a turn. Steps hold its number, so the order never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Phase {
    Registration,
    Sites,
    Strategy,
    Battles,
    Management,
    Offensive,
}

/// The state of a Corellian Conflict campaign.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Corellian {
    pub(super) settings: Arc<Settings>,
    pub(super) fleets: BTreeMap<FleetId, CampaignFleet>,
    /// The players who have said that they are Grand Admiral.
    pub(super) admirals: BTreeSet<PlayerId>,
    /// Every site that was ever built, including the destroyed ones.
    pub(super) sites: BTreeMap<SiteId, Site>,
    pub(super) points: [u32; 2],
    /// The unique names that each team can never have again.
    pub(super) lost_names: [BTreeSet<Name>; 2],
    /// The unique names that were eliminated, or scrapped in an earlier turn. From version 2 of the
    /// rules, neither team can have them again.
    pub(super) destroyed_names: BTreeSet<Name>,
    /// Each purchase of a name that the other team had destroyed, with its event.
    pub(super) revived_names: Vec<(Name, EventId)>,
    /// The unique names that a starting fleet gave up by being replaced, with its team.
    pub(super) freed_names: [BTreeSet<Name>; 2],
    /// The secrets that each actor last passed on.
    pub(super) shared_boxes: BTreeMap<Actor, Arc<Vec<SharedBox>>>,
    /// The readings that an official changed, by their keys, each with the first turn that it holds for.
    pub(super) changed_readings: BTreeMap<String, (Reading, u32)>,
    /// The version of the rules in force.
    pub(super) version: u32,
    /// The turn under way, or 0 during setup.
    pub(super) turn: u32,
    pub(super) phase: Phase,
    /// How many choices have been made in the setup, or in this Strategy Phase.
    pub(super) tick: u32,
    pub(super) this_turn: TurnState,
    pub(super) offensive: Option<Battle>,
    pub(super) winner: Option<Side>,
    pub(super) token_overspends: Vec<TokenOverspend>,
}

/// When and where a site was built.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct SiteId {
    pub(super) turn: u32,
    pub(super) location: Name,
    /// How many were built there earlier in that turn. Only an official's adjustment makes it more than 0.
    pub(super) number: usize,
}

/// A base or an outpost.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Site {
    pub(super) team: Side,
    /// Its kind, or `None` while that is secret.
    pub(super) kind: Option<SiteKind>,
    pub(super) secret: Option<Arc<SiteSecret>>,
    /// The event that built it.
    pub(super) event: EventId,
    pub(super) destroyed_in_turn: Option<u32>,
}

/// A fleet and all that goes with it from turn to turn.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct CampaignFleet {
    pub(super) team: Side,
    /// Its player's position on the roster, which orders a team's fleets. It is `usize::MAX` for
    /// someone who is not on the roster.
    pub(super) roster_position: usize,
    pub(super) list: Arc<Fleet>,
    /// How its starting lists were admitted, and the later ones that an official had to allow.
    pub(super) admissions: Vec<Admission>,
    /// The upgrades that it owns and no ship carries.
    pub(super) stored: Vec<Upgrade>,
    pub(super) scarred: BTreeSet<Name>,
    pub(super) veterans: BTreeSet<Name>,
    /// The units that were eliminated, which an official can bring back.
    pub(super) eliminated: Vec<Arc<LostUnit>>,
    pub(super) resource_entries: Vec<ResourceEntry>,
    pub(super) refit_points: u32,
}

/// A unit as it was when it was eliminated.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct LostUnit {
    pub(super) unit: Unit,
    pub(super) was_veteran: bool,
}

/// The part of the state that starts afresh each turn.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct TurnState {
    pub(super) initiative: Option<Side>,
    /// The teams that may still declare the All-Out Offensive, in order.
    pub(super) may_declare: Vec<Side>,
    pub(super) diplomats_left: [u32; 2],
    pub(super) diplomats: Vec<(Side, Name)>,
    pub(super) assaults: Vec<Assault>,
    /// The tokens that the teams had when the turn began.
    pub(super) tokens: TokenCounts,
    /// The fleets that may still build, and where.
    pub(super) builders: BTreeMap<FleetId, Name>,
    /// Whether each team has more builders than sites left, so that their order matters.
    pub(super) is_short_of_sites: [bool; 2],
    /// The fleets that have begun to refit.
    pub(super) refitting: BTreeSet<FleetId>,
    /// The fleets that have finished their Management Phase.
    pub(super) done: BTreeSet<FleetId>,
    /// The unique names of each team's retired fleets. They can be bought from the next turn.
    pub(super) released_names: [BTreeSet<Name>; 2],
    /// The unique names that were scrapped. A replay bars them to the other team only from the next
    /// turn, because the two teams refit unaware of each other.
    pub(super) scrapped_names: BTreeSet<Name>,
}

/// A number of tokens for each team and each kind of [`Token`].
pub(super) type TokenCounts = [[u32; 2]; 2];

/// An attack on a location, and what came of it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Assault {
    pub(super) location: Name,
    /// The attacker's team.
    pub(super) team: Side,
    pub(super) attacker: FleetId,
    /// Whether it is a Hyperlane Raid or a Show of Force.
    pub(super) special: bool,
    /// The defender and the battle, once a defender is chosen.
    pub(super) defence: Option<(FleetId, Battle)>,
    pub(super) tokens_spent: TokenCounts,
    /// The events that spent those tokens.
    pub(super) spending_events: BTreeSet<EventId>,
    pub(super) winner: Option<Side>,
    /// The resources that the attacker gained from stations or victory tokens.
    pub(super) plunder: u32,
}

/// Tokens spent beyond what a team had, by battles that did not know of each other.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct TokenOverspend {
    pub(super) turn: u32,
    pub(super) team: Side,
    pub(super) token: Token,
    pub(super) excess: i64,
    /// Every event that spent a token in that turn.
    pub(super) events: Vec<EventId>,
}

impl Assault {
    /// The fleet that fights for `team`, if it has been chosen.
    pub(super) fn fleet(&self, team: Side) -> Option<FleetId> {
        if team == self.team { Some(self.attacker) } else { self.defender() }
    }

    pub(super) fn defender(&self) -> Option<FleetId> {
        self.defence.as_ref().map(|(defender, _)| *defender)
    }

    pub(super) fn battle(&self) -> Option<&Battle> {
        self.defence.as_ref().map(|(_, battle)| battle)
    }

    pub(super) fn spent(&self, team: Side, token: Token) -> u32 {
        self.tokens_spent[team][token as usize]
    }
}

impl CampaignFleet {
    fn cards(&self) -> impl Iterator<Item = &Card> {
        self.list.cards().chain(self.stored.iter().map(|upgrade| &upgrade.card))
    }

    /// The cost of all its cards, including the stored upgrades.
    pub(super) fn value(&self) -> u32 {
        self.cards().map(|card| u32::from(card.cost)).fold(0, u32::saturating_add)
    }

    pub(super) fn unique_names(&self) -> impl Iterator<Item = &Name> {
        self.cards().flat_map(|card| &card.unique)
    }

    /// Its commander, if that has lost its flagship.
    pub(super) fn stranded_commander(&self) -> Option<&Upgrade> {
        self.stored.iter().find(|upgrade| upgrade.is_commander())
    }
}

impl Corellian {
    pub(super) fn new(settings: Settings) -> Self {
        Self {
            settings: settings.into(),
            fleets: BTreeMap::new(),
            admirals: BTreeSet::new(),
            sites: BTreeMap::new(),
            points: [0; 2],
            lost_names: Default::default(),
            destroyed_names: BTreeSet::new(),
            revived_names: Vec::new(),
            freed_names: Default::default(),
            shared_boxes: BTreeMap::new(),
            changed_readings: BTreeMap::new(),
            version: 1,
            turn: 0,
            phase: Phase::Registration,
            tick: 0,
            this_turn: TurnState::default(),
            offensive: None,
            winner: None,
            token_overspends: Vec::new(),
        }
    }

    pub(super) fn fleet(&self, id: FleetId) -> Result<&CampaignFleet, Violation> {
        self.fleets.get(&id).ok_or(Violation::UnknownFleet(id))
    }

    pub(super) fn fleet_mut(&mut self, id: FleetId) -> Result<&mut CampaignFleet, Violation> {
        self.fleets.get_mut(&id).ok_or(Violation::UnknownFleet(id))
    }

    pub(super) fn unit(&self, id: FleetId, label: &Name) -> Result<&Unit, Violation> {
        let unit = self.fleet(id)?.list.units.iter().find(|unit| unit.label == *label);
        unit.ok_or_else(|| Violation::UnknownUnit(id, label.clone()))
    }

    /// The team's fleets, in roster order.
    pub(super) fn fleets_of(&self, team: Side) -> Vec<FleetId> {
        let mut ids: Vec<FleetId> = self.fleets.keys().copied().collect();
        ids.retain(|id| self.fleets[id].team == team);
        ids.sort_by_key(|id| (self.fleets[id].roster_position, id.extra));
        ids
    }

    /// The Rebels' fleets, and then the Empire's.
    pub(super) fn fleets_in_order(&self) -> impl Iterator<Item = (FleetId, &CampaignFleet)> {
        let ids = Side::BOTH.into_iter().flat_map(|team| self.fleets_of(team));
        ids.map(|id| (id, &self.fleets[&id]))
    }

    /// The team's fleets that have no battle yet this turn.
    pub(super) fn idle_fleets(&self, team: Side) -> Vec<FleetId> {
        let assaults = &self.this_turn.assaults;
        let mut ids = self.fleets_of(team);
        ids.retain(|&id| assaults.iter().all(|assault| assault.fleet(team) != Some(id)));
        ids
    }

    /// How many fleets each team has.
    pub(super) fn team_size(&self) -> u32 {
        self.fleets.len() as u32 / 2
    }

    /// The campaign points that win the campaign.
    pub(super) fn target(&self) -> u32 {
        let figures = &self.settings.figures;
        if self.team_size() > 2 { figures.target_six_fleets } else { figures.target_four_fleets }
    }

    pub(super) fn team_of(&self, player: PlayerId) -> Option<Side> {
        self.fleets.iter().find(|(id, _)| id.player == player).map(|(_, fleet)| fleet.team)
    }

    /// The players who claim to be the team's Grand Admiral. A team's only player always is.
    pub(super) fn admirals_of(&self, team: Side) -> BTreeSet<PlayerId> {
        let players: BTreeSet<PlayerId> = self.fleets_of(team).iter().map(|id| id.player).collect();
        if players.len() == 1 { players } else { &players & &self.admirals }
    }

    /// Whether a unique name that one team has destroyed is gone for the other too.
    pub(super) fn names_are_lost_for_both(&self) -> bool {
        self.version >= 2
    }

    /// The unique names that the team cannot buy any more.
    pub(super) fn names_gone(&self, team: Side) -> BTreeSet<&Name> {
        let for_both = self.destroyed_names.iter().chain(&self.this_turn.scrapped_names);
        self.lost_names[team]
            .iter()
            .chain(for_both.filter(|_| self.names_are_lost_for_both()))
            .collect()
    }

    /// The sites that have not been destroyed.
    pub(super) fn standing_sites(&self) -> impl Iterator<Item = (&SiteId, &Site)> {
        self.sites.iter().filter(|(_, site)| site.destroyed_in_turn.is_none())
    }

    pub(super) fn site_at(&self, location: &Name) -> Option<&Site> {
        self.standing_sites().find(|(id, _)| id.location == *location).map(|(_, site)| site)
    }

    /// The team that has a site at `location`.
    pub(super) fn holder(&self, location: &Name) -> Option<Side> {
        self.site_at(location).map(|site| site.team)
    }

    pub(super) fn has_diplomat(&self, location: &Name) -> bool {
        self.this_turn.diplomats.iter().any(|(_, protected)| protected == location)
    }

    pub(super) fn was_assaulted(&self, location: &Name) -> bool {
        self.this_turn.assaults.iter().any(|assault| assault.location == *location)
    }

    /// Whether the location has had neither a Diplomat token nor an assault this turn.
    pub(super) fn is_untouched(&self, location: &Name) -> bool {
        !self.has_diplomat(location) && !self.was_assaulted(location)
    }

    /// How many locations with `effect` the team holds.
    pub(super) fn count_held(&self, team: Side, effect: StrategicEffect) -> u32 {
        let held = self.standing_sites().filter(|(_, site)| site.team == team);
        let locations = held.filter_map(|(id, _)| self.settings.location(&id.location));
        locations.filter(|location| location.effect == Some(effect)).count() as u32
    }

    /// The most sites of a kind that a team may have.
    pub(super) fn site_limit(&self, team: Side, kind: SiteKind) -> u32 {
        let figures = &self.settings.figures;
        let size = self.team_size();
        let (configured, usual) = match (team, kind) {
            (EMPIRE, SiteKind::Base) => (figures.imperial_bases, 2 * size + 1),
            (EMPIRE, SiteKind::Outpost) => return 0,
            (REBELS, SiteKind::Base) => (figures.rebel_bases, size + 1),
            (REBELS, SiteKind::Outpost) => (figures.rebel_outposts, 2 * size),
        };
        if configured == 0 { usual } else { configured }
    }

    /// How many more sites the team may have: of one kind, as far as kinds are known, or of any.
    pub(super) fn sites_left(&self, team: Side, kind: Option<SiteKind>) -> u32 {
        let [bases, outposts] = SiteKind::BOTH.map(|kind| self.site_limit(team, kind));
        let limit = kind.map_or(bases.saturating_add(outposts), |kind| self.site_limit(team, kind));
        let counts = |site: &Site| site.team == team && (kind.is_none() || site.kind == kind);
        limit.saturating_sub(self.standing_sites().filter(|(_, site)| counts(site)).count() as u32)
    }

    /// The team's tokens of one kind that no battle has spent. An overspend makes it negative.
    pub(super) fn tokens_left(&self, team: Side, token: Token) -> i64 {
        let assaults = self.this_turn.assaults.iter();
        let spent: i64 = assaults.map(|assault| i64::from(assault.spent(team, token))).sum();
        i64::from(self.this_turn.tokens[team][token as usize]) - spent
    }
}
