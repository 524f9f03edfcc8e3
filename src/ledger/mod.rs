//! The facade: open, record, rule, seal, merge, query.

mod api;
mod backup;
mod enrol;
mod exchange;
mod import;
mod merge;
mod missing;
mod named_bundle;
mod repair;
mod ruling;
mod sign;
mod simulate;
mod sync;
mod transaction;
mod union;

use std::{
    cell::OnceCell,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use api::State;
pub(crate) use enrol::Enrolment;
pub(crate) use exchange::{Exported, Packing};
pub(crate) use import::{Imported, ImportedRound, Winner, results};
pub(crate) use merge::Merged;
pub(crate) use named_bundle::NamedBundle;
pub(crate) use repair::{Losses, Repaired};
pub(crate) use ruling::{Ruled, RulingKind, RulingRequest};
pub(crate) use sign::Signing;
#[cfg(test)]
pub(crate) use sign::check_holds;
pub(crate) use simulate::Simulation;
#[cfg(test)]
pub(crate) use simulate::random_action;
pub(crate) use sync::Synced;
pub(crate) use transaction::{Recorded, Transaction};

use crate::{
    error::{Error, Refusal, Result, Suggestion, hint},
    event::{self, Event, Genesis, Malformed},
    history::History,
    keys::Home,
    projection::{Detail, Projection, ReplayCache, Snapshot},
    query::Audit,
    rules::{Config, RulesetInfo},
    store::Store,
    system,
    text::Name,
};

/// An open campaign. Other programs that open the same folder wait until it is dropped.
pub struct Ledger {
    source: Source,
    /// Loaded only when the cached state is not enough.
    history: OnceCell<Arc<History>>,
    /// Trouble that did not stop a command.
    warnings: Vec<Error>,
}

enum Source {
    Folder(Store),
    /// Read-only. Its signatures are checked when its history is first needed.
    Bundle(PathBuf, Vec<NamedBundle>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Write {
    Keep,
    DryRun,
}

impl Ledger {
    pub(crate) fn create(
        folder: &Path,
        home: &Home,
        title: Name,
        rules: &RulesetInfo,
        configs: &[Config],
    ) -> Result<Self> {
        let genesis = genesis(system::random()?, title, rules, configs)?;
        Store::check_is_free(folder)?;
        let first = transaction::first_event(&home.signer()?.key, system::now(), genesis)?;
        Self::from_history(folder, History::new([first])?.into())
    }

    fn new(source: Source) -> Self {
        Self { source, history: OnceCell::new(), warnings: Vec::new() }
    }

    fn from_history(folder: &Path, history: Arc<History>) -> Result<Self> {
        let events: Vec<_> = history.graph().events().cloned().collect();
        Ok(Self {
            history: history.into(),
            ..Self::new(Source::Folder(Store::create(folder, &events)?))
        })
    }

    pub(crate) fn is_at(folder: &Path) -> bool {
        Store::is_at(folder)
    }

    /// Whether a new ledger can be made there.
    pub(crate) fn fits_in(folder: &Path) -> bool {
        Store::check_is_free(folder).is_ok()
    }

    pub(crate) fn open_folder(folder: &Path) -> Result<Self> {
        Ok(Self::new(Source::Folder(Store::open(folder)?)))
    }

    pub(crate) fn of_bundle(path: &Path, bundles: Vec<NamedBundle>) -> Self {
        Self::new(Source::Bundle(path.into(), bundles))
    }

    pub(crate) fn create_replica(folder: &Path, bundles: &[NamedBundle]) -> Result<Self> {
        Store::check_is_free(folder)?;
        let (history, cache) = union::begin(bundles, |history| {
            let (history, detail) = (Arc::new(history), Detail::Verdicts);
            (history.clone(), Projection::new(history, detail).ok().as_ref().map(ReplayCache::of))
        })?;
        let ledger = Self::from_history(folder, history)?;
        cache.iter().for_each(|cache| ledger.cache(cache));
        Ok(ledger)
    }

    fn store(&self) -> Option<&Store> {
        match &self.source {
            Source::Folder(store) => Some(store),
            Source::Bundle(..) => None,
        }
    }

    fn store_mut(&mut self) -> Result<&mut Store> {
        match &mut self.source {
            Source::Folder(store) => Ok(store),
            Source::Bundle(path, _) => Err(Error::refused(
                format!("{} is a bundle, which can only be read", path.display()),
                hint!["make a ledger of it with ", Suggestion::Join, ", and work there"],
            )),
        }
    }

    pub(crate) fn history(&self) -> Result<&Arc<History>> {
        if let Some(history) = self.history.get() {
            return Ok(history);
        }
        let history = match &self.source {
            Source::Folder(store) => History::new(store.events()?)
                .map_err(|history_error| store.damaged(&history_error.to_string()))?,
            Source::Bundle(_, bundles) => union::begin(bundles, |history| history)?,
        };
        Ok(self.history.get_or_init(|| Arc::new(history)))
    }

    /// A full replay. It never uses the cache.
    pub(crate) fn project(&self, detail: Detail) -> Result<Projection> {
        Projection::new(self.history()?.clone(), detail)
    }

    /// The state now, from the cache if that is current.
    pub(crate) fn snapshot(&self) -> Result<Snapshot> {
        if let Some(cache) = self.cached() {
            return Ok(cache.snapshot);
        }
        let projection = self.project(Detail::Verdicts)?;
        self.cache(&ReplayCache::of(&projection));
        Ok(projection.snapshot)
    }

    fn cached(&self) -> Option<ReplayCache> {
        ReplayCache::resume(&self.store()?.cached()?)
    }

    fn cache(&self, cache: &ReplayCache) {
        if let Some(store) = self.store() {
            store.cache(&cache.save());
        }
    }

    /// Checks every hash, signature and chain.
    pub(crate) fn verified(&self) -> Result<Arc<History>> {
        self.verify_during(Ok)
    }

    /// The same, with a full replay and its findings. `expected` is a seal's id.
    pub(crate) fn audited(
        &self,
        detail: Detail,
        expected: Option<&str>,
    ) -> Result<(Audit, Projection)> {
        self.verify_during(|history| {
            let projection = Projection::new(history, detail)?;
            Ok((Audit::of(&projection, expected)?, projection))
        })
    }

    fn verify_during<T>(&self, work: impl FnOnce(Arc<History>) -> Result<T>) -> Result<T> {
        let work = |history: History| {
            let history = Arc::new(history);
            (history.clone(), work(history))
        };
        let (history, done) = match &self.source {
            Source::Bundle(_, bundles) => union::begin(bundles, work)?,
            Source::Folder(store) => {
                let checked = event::verify_as_read(store.len(), |check| {
                    let events = store.events_by_parts(|part| {
                        check(part.iter().map(Event::unchecked).collect())
                    })?;
                    History::new(events)
                        .map(work)
                        .map_err(|history_error| store.damaged(&history_error.to_string()))
                });
                checked.map_err(|forged| {
                    store.damaged(&Malformed::Signature(forged.id()).to_string())
                })??
            }
        };
        self.history.get_or_init(|| history);
        done
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.warnings)
    }
}

/// The union of a history and a file, for tests that keep ledgers in memory.
#[cfg(test)]
pub(crate) fn merged(history: &History, file: &[u8]) -> Result<History> {
    Ok(union::extend(history.clone(), &NamedBundle::read("the file", file)?, |union| union)?)
}

fn genesis(
    nonce: [u8; 16],
    title: Name,
    rules: &RulesetInfo,
    configs: &[Config],
) -> Result<Genesis> {
    Ok(Genesis {
        nonce,
        title,
        rules: Name::typed(rules.name)?,
        rules_version: rules.latest_version,
        settings: (rules.configure)(configs)?,
    })
}

/// A ledger's title: its folder's name.
pub(crate) fn title_of(folder: &Path) -> Result<Name, Refusal> {
    let folder = std::path::absolute(folder).unwrap_or_default();
    Name::typed(&folder.file_name().unwrap_or_default().to_string_lossy())
        .or_else(|_| Name::typed("campaign"))
}
