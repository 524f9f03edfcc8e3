//! A fleet's resources. While Rebel sites are secret, they are only known to lie in a range.

use serde::{Deserialize, Serialize};

use super::{Corellian, action::SiteKind, state::SiteId};
use crate::{event::EventId, rules::armada::game::FleetId};

/// Kept item by item, so that each reveal makes the past more exact.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum ResourceEntry {
    /// The fleet's part of what the team's sites and rewards brought.
    Share {
        sites: Vec<SiteId>,
        rewards: u32,
        place: usize,
    },
    Gain(i64),
    /// An official took these, as far as there were any.
    Fine(i64),
    Spent {
        resources: u32,
        event: EventId,
    },
    Built(SiteId),
    Forfeit,
}

#[derive(Clone, Copy)]
pub(super) enum Bound {
    Least,
    Most,
}

impl Corellian {
    /// A secret site counts as whichever kind gives the `bound`.
    pub(super) fn income(&self, sites: &[SiteId], bound: Bound) -> i64 {
        let figures = &self.settings.figures;
        let of = |id: &SiteId| {
            let bonus = self.settings.location(&id.1).map_or(0, |location| location.resource_bonus);
            let yields = match (self.sites.get(id).and_then(|site| site.kind), bound) {
                (Some(SiteKind::Base), _) | (None, Bound::Most) => figures.base_income,
                (Some(SiteKind::Outpost), _) | (None, Bound::Least) => figures.outpost_income,
            };
            i64::from(yields) + i64::from(bonus)
        };
        sites.iter().map(of).sum()
    }

    pub(super) fn build_cost(&self, kind: Option<SiteKind>, bound: Bound) -> u32 {
        match (kind, bound) {
            (Some(SiteKind::Base), _) | (None, Bound::Least) => self.settings.figures.base_cost,
            (Some(SiteKind::Outpost), _) | (None, Bound::Most) => {
                self.settings.figures.outpost_cost
            }
        }
    }

    /// The balance after each item, with the event that spent, if one did.
    pub(super) fn balances(
        &self,
        fleet: FleetId,
        bound: Bound,
    ) -> impl Iterator<Item = (i64, Option<EventId>)> {
        let (fleets, items) = (
            i64::from(self.team_size().max(1)),
            self.fleets.get(&fleet).into_iter().flat_map(|force| &force.resource_entries),
        );
        items.scan(0i64, move |balance, item| {
            let (change, event) = match item {
                ResourceEntry::Share { sites, rewards, place } => {
                    let sum = self.income(sites, bound) + i64::from(*rewards);
                    (
                        sum / fleets
                            + i64::from(
                                self.settings.figures.share_remainder
                                    && (*place as i64) < sum % fleets,
                            ),
                        None,
                    )
                }
                ResourceEntry::Gain(resources) => (*resources, None),
                ResourceEntry::Fine(resources) => (-(*balance).clamp(0, *resources), None),
                ResourceEntry::Spent { resources, event } => (-i64::from(*resources), Some(*event)),
                ResourceEntry::Built(id) => self.sites.get(id).map_or((0, None), |site| {
                    let cost = self.build_cost(site.kind, bound);
                    (-i64::from(cost), Some(site.event).filter(|_| cost > 0))
                }),
                ResourceEntry::Forfeit => (-(*balance).max(0), None),
            };
            *balance = balance.saturating_add(change);
            Some((*balance, event))
        })
    }

    /// Below 0 once reveals have shown an overspend.
    pub(super) fn balance(&self, fleet: FleetId, bound: Bound) -> i64 {
        self.balances(fleet, bound).last().map_or(0, |(balance, _)| balance)
    }

    pub(super) fn resource_range(&self, fleet: FleetId) -> [i64; 2] {
        let most = self.balance(fleet, Bound::Most);
        [self.balance(fleet, Bound::Least).max(most.min(0)), most]
    }
}

/// "12", or "12 to 32".
pub(super) fn range([least, most]: [i64; 2]) -> String {
    if least == most { most.to_string() } else { format!("{least} to {most}") }
}
