//! Rebuilding a ledger from all that is left of it.

mod pool;
mod sources;

use std::{collections::BTreeSet, path::Path, sync::Arc};

use pool::Pool;
use schemars::JsonSchema;
use serde::Serialize;
use sources::Sources;

use super::{Ledger, Parcel, Source, backup, shortfall, union::Union};
use crate::{
    error::{Error, Result},
    event::{self, Event, EventId},
    history::History,
    keys::{Home, Signer},
    projection::Recent,
    store::Wreck,
};

/// The output of `repair`.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Repaired {
    /// What was wrong with the ledger; null if nothing was.
    pub(crate) damage: Option<String>,
    /// Where its damaged files went.
    pub(crate) moved_to: Option<String>,
    /// How many events it holds now.
    pub(crate) events: usize,
    /// How many of them were added to a ledger that was sound.
    pub(crate) added: usize,
    /// The most that it held before; null if that could not be read.
    pub(crate) expected: Option<usize>,
    /// Nothing is known to be missing.
    pub(crate) whole: bool,
    /// What was left of the ledger also proves that nothing is.
    pub(crate) proven: bool,
    /// The missing events that other events, the cache or this device's note name. There may be more.
    pub(crate) missing: Vec<EventId>,
    /// How many events are kept among the backups, because they build on a missing one.
    pub(crate) stranded: usize,
    /// The backups and synced files that could not be used.
    pub(crate) skipped: Vec<String>,
    /// This device's note of what it signed last was damaged, and is written anew.
    pub(crate) mended_note: bool,
}

impl Repaired {
    /// How many events are in none of the files, at least.
    pub(crate) fn lost(&self) -> usize {
        let short = self.expected.unwrap_or(0).saturating_sub(self.events + self.stranded);
        short.max(self.missing.len()).max(usize::from(!self.whole))
    }
}

/// What the ledger's small files say that it held, now or before an earlier repair.
struct Claims {
    campaign: Option<EventId>,
    /// Each device's last event.
    heads: Vec<EventId>,
    /// The largest count that can be read.
    events: Option<usize>,
    /// The present count is among them.
    is_counted: bool,
}

impl Claims {
    fn of(wreck: &Wreck) -> Self {
        let caches = wreck.caches();
        let tips: Vec<_> = caches.iter().filter_map(|cache| Recent::resume(cache)).collect();
        let latest = tips.iter().flat_map(|recent| recent.tip.standing.latest.values());
        Self {
            campaign: tips.first().map(|recent| recent.tip.standing.campaign),
            heads: latest.map(|&(_, id)| id).collect(),
            events: wreck.most_events(),
            is_counted: wreck.has_mark(),
        }
    }

    fn are_met_by(&self, events: usize) -> bool {
        self.is_counted && self.events.is_some_and(|claimed| events >= claimed)
    }
}

/// All that can be had back.
struct Recovered {
    history: History,
    /// They build on a missing event.
    stranded: Vec<Event>,
    missing: Vec<EventId>,
    /// It has as many events that are known to have been the ledger's as the ledger counted.
    meets_count: bool,
}

impl Ledger {
    /// It changes nothing if one of `given` is unfit.
    pub(crate) fn repair(folder: &Path, home: &Home, given: &[Parcel]) -> Result<Repaired> {
        let wreck = Wreck::hold(folder)?;
        let (claims, sifted) = (Claims::of(&wreck), wreck.sift());
        let opened = open_verified(&wreck);
        let damage = opened.as_ref().err().map(Error::to_string);
        let (sound, held) = opened.ok().unzip();
        let sifted = if held.is_some() { Vec::new() } else { event::keep_verified(sifted) };

        let mut sources = Sources::gather(folder, given, sifted);
        let start = held.map_or_else(|| sources.beginning(claims.campaign), Ok)?;
        let (campaign, before) = (start.campaign(), start.graph().len());
        let signer = home.device().ok().flatten().map(|_| home.signer()).transpose()?;
        let note = signer.as_ref().map_or(Ok(None), |signer| signer.last_signed(campaign));
        let Recovered { history, stranded, missing, meets_count } =
            recover(start, &mut sources, &claims, note.clone().ok().flatten())?;

        let events: Vec<_> = history.graph().events().cloned().collect();
        let whole = missing.is_empty() && events.len() >= claims.events.unwrap_or(0);
        let mut report = Repaired {
            damage,
            events: events.len(),
            added: sound.as_ref().map_or(0, |_| events.len() - before),
            expected: claims.events,
            whole,
            proven: whole && meets_count && !wreck.has_bare_count(),
            missing,
            stranded: stranded.len(),
            ..Repaired::default()
        };
        // The stranded events are saved first and let go last, so that a crash loses none.
        backup::keep_stranded(folder, campaign, &stranded)?;
        if !whole {
            shortfall::note(folder, events.len() + stranded.len() + report.lost())?;
        }
        let ledger = match sound {
            Some(mut ledger) => ledger.store_mut()?.append(&events[before..]).map(|()| ledger)?,
            None => {
                let (store, aside) = wreck.rebuild(&events)?;
                report.moved_to = Some(aside.display().to_string());
                Self::new(Source::Folder(store))
            }
        };
        if whole {
            shortfall::forget(folder);
        }
        if stranded.is_empty() && !sources.stranded.is_empty() {
            backup::forget_stranded(folder);
        }
        if let (Some(signer), Err(_)) = (&signer, note) {
            mend_note(signer, campaign, events.iter().chain(&stranded))?;
            report.mended_note = true;
        }
        renew_backup(Self { history: Arc::new(history).into(), ..ledger }, &sources)?;
        Ok(Repaired { skipped: sources.skipped, ..report })
    }
}

fn open_verified(wreck: &Wreck) -> Result<(Ledger, History)> {
    let ledger = Ledger::new(Source::Folder(wreck.open()?));
    let history = History::clone(&*ledger.verified()?);
    Ok((ledger, history))
}

/// `signed` is this device's last event.
fn recover(
    start: History,
    sources: &mut Sources,
    claims: &Claims,
    signed: Option<EventId>,
) -> Result<Recovered> {
    let mut pool = Pool::of(start.graph().events().chain(&sources.sifted));
    let checked = sources.check(&start, &mut pool)?;
    let named: Vec<_> = claims.heads.iter().copied().chain(signed).collect();
    let held: Vec<_> = start.graph().events().map(|event| event.id()).collect();
    let sure = pool.ancestry(held.iter().chain(&named).copied().chain(checked.ids()));

    // If the cache names all that the ledger held, anything else in its files is a torn write.
    let is_all_named = claims.are_met_by(pool.ancestry(claims.heads.iter().copied()).len());
    let sifted = sources.sifted.iter().filter(|event| !is_all_named || sure.contains(&event.id()));
    let mut loose: Vec<_> = sifted.chain(&checked.stranded).cloned().collect();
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
    let missing: BTreeSet<_> =
        wanted.filter(|&id| graph.find(id).is_none() && !found.contains(&id)).collect();
    let missing = missing.into_iter().collect();
    Ok(Recovered { history: union.history, stranded, missing, meets_count })
}

fn mend_note<'a>(
    signer: &Signer,
    campaign: EventId,
    events: impl Iterator<Item = &'a Event>,
) -> Result<()> {
    let own = events.filter(|event| event.envelope().device == signer.key.public());
    signer.remember(
        campaign,
        own.max_by_key(|event| event.envelope().seq).map_or(campaign, |event| event.id()),
    )
}

/// Backs the last seal up again, unless a backup that can be read holds it.
fn renew_backup(ledger: Ledger, sources: &Sources) -> Result<()> {
    let history = ledger.history()?;
    let number = history.seals().len() - 1;
    if number == 0 || sources.backs_up(history.graph().id(history.seals()[number].node)) {
        return Ok(());
    }
    ledger.back_up(number).map_err(|error| error.at("it is repaired, but not backed up"))
}
