//! Who stands behind which version of one result.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::event::{Actor, Digest, EventId, PlayerId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// Who speaks for each side.
    pub(crate) sides: [PlayerId; 2],
    /// By gist, so that wordings with the same effects are one claim.
    pub(crate) claims: BTreeMap<Digest, Claim>,
    wordings: BTreeMap<Vec<u8>, Digest>,
    reports: BTreeMap<EventId, Digest>,
    /// The claims that both sides have stood behind.
    agreed: Vec<Digest>,
    pub(super) counted: Option<Count>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Claim {
    /// As first reported.
    pub(crate) action: Vec<u8>,
    pub(crate) backers: [Vec<EventId>; 2],
    /// Officials' entries.
    pub(crate) entries: Vec<EventId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Count {
    pub(super) claim: Digest,
    /// It was disputed after the players had agreed, so their agreement never made it count.
    pub(super) overruled: bool,
}

impl Tally {
    pub(super) fn new(sides: [PlayerId; 2]) -> Self {
        let (claims, wordings, reports, agreed, counted) = Default::default();
        Self { sides, claims, wordings, reports, agreed, counted }
    }

    pub(super) fn side_of(&self, actor: Actor) -> Option<usize> {
        self.sides.iter().position(|&player| actor == Actor::Player(player))
    }

    pub(super) fn claim_worded(&self, action: &[u8]) -> Option<Digest> {
        self.wordings.get(action).copied()
    }

    pub(super) fn counts(&self, action: &[u8]) -> bool {
        self.counted.is_some_and(|count| self.claim_worded(action) == Some(count.claim))
    }

    pub(super) fn claim_of(&self, event: EventId) -> Option<Digest> {
        self.reports.get(&event).copied()
    }

    /// Makes a claim known without anyone behind it.
    pub(super) fn word(&mut self, claim: Digest, action: &[u8]) {
        self.wordings.insert(action.to_vec(), claim);
        self.claims
            .entry(claim)
            .or_insert_with(|| Claim { action: action.to_vec(), ..Claim::default() });
    }

    pub(super) fn back(&mut self, effects_hash: Digest, actor: Actor, event: EventId) {
        let side = self.side_of(actor);
        let claim = self.claims.entry(effects_hash).or_default();
        let was_agreed = claim.is_agreed();
        side.map_or(&mut claim.entries, |side| &mut claim.backers[side]).push(event);
        if claim.is_agreed() && !was_agreed {
            self.agreed.push(effects_hash);
        }
        self.reports.insert(event, effects_hash);
    }

    pub(super) fn has_agreement(&self) -> bool {
        !self.agreed.is_empty()
    }

    /// Whether someone who `saw` these events knew that both sides stood behind one claim.
    pub(super) fn agreement_among(&self, saw: impl Fn(EventId) -> bool) -> bool {
        self.agreed.iter().filter_map(|effects_hash| self.claims.get(effects_hash)).any(|claim| {
            let mut sides = claim.backers.each_ref();
            sides.sort_by_key(|events| events.len());
            sides.iter().all(|events| events.iter().any(|&event| saw(event)))
        })
    }

    pub(super) fn has_spoken(&self, actor: Actor) -> bool {
        self.side_of(actor)
            .is_some_and(|side| self.claims.values().any(|claim| !claim.backers[side].is_empty()))
    }

    pub(crate) fn is_open(&self) -> bool {
        self.counted.is_none()
    }

    /// Reports differ, and only an official can settle it.
    pub(crate) fn is_disputed(&self) -> bool {
        self.is_open() && self.claims.len() > 1
    }
}

impl Claim {
    fn is_agreed(&self) -> bool {
        self.backers.iter().all(|events| !events.is_empty())
    }
}
