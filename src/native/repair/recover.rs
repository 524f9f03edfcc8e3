//! Works out what can be had back, and what is missing.

use std::collections::BTreeSet;

use super::{
    pool::{self, Pool},
    sources::Sources,
};
use crate::{
    app::union::Union,
    error::Result,
    event::{Event, EventId},
    history::History,
    native::{missing::MissingEvents, store::Salvage},
    projection::ReplayCache,
};

/// What the ledger's small files say that it held, now or before an earlier repair.
pub(super) struct Claims {
    pub(super) campaign: Option<EventId>,
    /// Each device's last event.
    heads: Vec<EventId>,
    /// What the last repair found missing.
    sought: Vec<EventId>,
    /// The largest count that can be read.
    pub(super) events: Option<usize>,
    /// The present count is among them.
    is_counted: bool,
}

impl Claims {
    pub(super) fn of(salvage: &Salvage, earlier: &MissingEvents) -> Self {
        let awaited = Some(earlier).filter(|note| !note.is_given_up);
        let caches = salvage.caches();
        let tips: Vec<_> = caches.iter().filter_map(|cache| ReplayCache::resume(cache)).collect();
        let latest = tips.iter().flat_map(|cache| cache.snapshot.ledger.latest.values());
        Self {
            campaign: tips.first().map(|cache| cache.snapshot.ledger.campaign),
            heads: latest.map(|&(_, id)| id).collect(),
            sought: awaited.map(|note| note.missing.clone()).unwrap_or_default(),
            events: salvage
                .most_events()
                .max(awaited.map(|note| note.had as usize).filter(|&had| had > 0)),
            is_counted: salvage.has_manifest(),
        }
    }

    fn are_met_by(&self, events: usize) -> bool {
        self.is_counted && self.events.is_some_and(|claimed| events >= claimed)
    }
}

/// All that can be had back.
pub(super) struct Recovered {
    pub(super) history: History,
    /// They build on a missing event.
    pub(super) stranded: Vec<Event>,
    /// An earlier repair kept them, and play that was recorded since has taken their place.
    pub(super) displaced: Vec<Event>,
    pub(super) missing: Vec<EventId>,
    /// It has as many events that are known to have been the ledger's as the ledger counted.
    pub(super) meets_count: bool,
}

/// `signed` is this device's last event.
pub(super) fn recover(
    start: History,
    sources: &mut Sources,
    claims: &Claims,
    signed: Option<EventId>,
) -> Result<Recovered> {
    let mut pool = Pool::of(start.graph().events().chain(&sources.salvaged));
    let checked = sources.check(&start, &mut pool)?;
    let named: Vec<_> = claims.heads.iter().copied().chain(signed).collect();
    let held: Vec<_> = start.graph().events().map(|event| event.id()).collect();
    let sure = pool.ancestry(held.iter().chain(&named).copied().chain(checked.ids()));

    // If the cache names all that the ledger held, anything else in its files is a torn write.
    let is_all_named = claims.are_met_by(pool.ancestry(claims.heads.iter().copied()).len());
    let salvaged =
        sources.salvaged.iter().filter(|event| !is_all_named || sure.contains(&event.id()));
    let mut loose: Vec<_> = salvaged.chain(&checked.stranded).cloned().collect();
    if claims.events != Some(loose.len()) {
        loose = pool.without_rivals(loose, &sure);
    }

    // The ledger's own come first, so that no other file's seal takes the place of one of them.
    let own: Vec<_> = checked.backups.iter().cloned().chain(loose).collect();
    let own_ids = own.iter().map(|event| event.id()).chain(held).chain(claims.heads.clone());
    let own_ids = pool.ancestry(own_ids);
    let mut union = Union::new(start);
    union.add_all(own);
    let union = checked.add_outside(union, &mut sources.skipped)?;

    let graph = union.history.graph();
    let meets_count =
        claims.are_met_by(own_ids.iter().filter(|&&id| graph.find(id).is_some()).count());
    let waited: BTreeSet<_> = checked.stranded.iter().map(|event| event.id()).collect();
    let matters = |id| !meets_count || sure.contains(&id) || waited.contains(&id);
    let stranded = pool::distinct(union.orphans().filter(|event| matters(event.id())));
    let found: BTreeSet<_> = stranded.iter().map(|event| event.id()).collect();
    let wanted = stranded.iter().flat_map(|event| event.envelope().parents()).chain(named);
    let is_absent = |id| graph.find(id).is_none() && !found.contains(&id);
    let missing: BTreeSet<_> =
        wanted.chain(claims.sought.clone()).filter(|&id| is_absent(id)).collect();
    let missing = missing.into_iter().collect();
    let displaced =
        checked.stranded.iter().filter(|event| is_absent(event.id())).cloned().collect();
    Ok(Recovered { history: union.history, stranded, displaced, missing, meets_count })
}
