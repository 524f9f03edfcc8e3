//! Works out which events can be recovered, and which are missing.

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

/// What the ledger's manifest and cache say that it held, now or before an earlier repair.
pub(super) struct Expectations {
    pub(super) campaign: Option<EventId>,
    /// Each device's last event.
    heads: Vec<EventId>,
    /// What the last repair found missing.
    missing: Vec<EventId>,
    /// The largest count that can be read.
    pub(super) events: Option<usize>,
    /// The ledger's present manifest can be read, so that `events` is up to date.
    has_manifest: bool,
}

impl Expectations {
    pub(super) fn of(salvage: &Salvage, earlier: &MissingEvents) -> Self {
        let awaited = Some(earlier).filter(|record| !record.is_given_up);
        let caches: Vec<_> =
            salvage.caches().iter().filter_map(|cache| ReplayCache::resume(cache)).collect();
        let latest = caches.iter().flat_map(|cache| cache.snapshot.ledger.latest.values());
        Self {
            campaign: caches.first().map(|cache| cache.snapshot.ledger.campaign),
            heads: latest.map(|&(_, id)| id).collect(),
            missing: awaited.map(|record| record.missing.clone()).unwrap_or_default(),
            events: salvage
                .most_events()
                .max(awaited.map(|record| record.expected as usize).filter(|&count| count > 0)),
            has_manifest: salvage.has_manifest(),
        }
    }

    fn count_is_met_by(&self, events: usize) -> bool {
        self.has_manifest && self.events.is_some_and(|count| events >= count)
    }
}

/// All that could be recovered.
pub(super) struct Recovered {
    pub(super) history: History,
    /// The events that build on a missing one.
    pub(super) orphans: Vec<Event>,
    /// The orphans of an earlier repair whose places have been taken by newer events.
    pub(super) displaced: Vec<Event>,
    pub(super) missing: Vec<EventId>,
    /// The history holds as many of the ledger's own events as the manifest counted.
    pub(super) meets_count: bool,
}

/// Adds to `start` all that `sources` hold. `last_signed` is this device's last event.
pub(super) fn recover(
    start: History,
    sources: &mut Sources,
    expected: &Expectations,
    last_signed: Option<EventId>,
) -> Result<Recovered> {
    let mut pool = Pool::of(start.graph().events().chain(&sources.salvaged));
    let verified = sources.check(&start, &mut pool)?;
    let last_events: Vec<_> = expected.heads.iter().copied().chain(last_signed).collect();
    let held: Vec<_> = start.graph().events().map(|event| event.id()).collect();
    let committed = pool.ancestry(held.iter().chain(&last_events).copied().chain(verified.ids()));

    // If the cache names all that the ledger held, anything else in its files is a torn write.
    let cache_covers_all =
        expected.count_is_met_by(pool.ancestry(expected.heads.iter().copied()).len());
    let salvaged = sources
        .salvaged
        .iter()
        .filter(|event| !cache_covers_all || committed.contains(&event.id()));
    let mut loose: Vec<_> = salvaged.chain(&verified.orphans).cloned().collect();
    if expected.events != Some(loose.len()) {
        loose = pool.without_torn_writes(loose, &committed);
    }

    // The ledger's own events come first, so that no other file's seal displaces one of them.
    let local: Vec<_> = verified.backups.iter().cloned().chain(loose).collect();
    let local_ids = local.iter().map(|event| event.id()).chain(held).chain(expected.heads.clone());
    let local_ids = pool.ancestry(local_ids);
    let mut union = Union::new(start);
    union.add_all(local);
    let union = verified.add_outside(union, &mut sources.skipped)?;

    let graph = union.history.graph();
    let meets_count =
        expected.count_is_met_by(local_ids.iter().filter(|&&id| graph.find(id).is_some()).count());
    let old_orphans: BTreeSet<_> = verified.orphans.iter().map(|event| event.id()).collect();
    let matters = |id| !meets_count || committed.contains(&id) || old_orphans.contains(&id);
    let orphans = pool::distinct(union.orphans().filter(|event| matters(event.id())));
    let found: BTreeSet<_> = orphans.iter().map(|event| event.id()).collect();
    let wanted = orphans.iter().flat_map(|event| event.envelope().parents()).chain(last_events);
    let is_absent = |id| graph.find(id).is_none() && !found.contains(&id);
    let missing: BTreeSet<_> =
        wanted.chain(expected.missing.clone()).filter(|&id| is_absent(id)).collect();
    let missing = missing.into_iter().collect();
    let displaced =
        verified.orphans.iter().filter(|event| is_absent(event.id())).cloned().collect();
    Ok(Recovered { history: union.history, orphans, displaced, missing, meets_count })
}
