//! The facade: open, record, rule, seal, merge, query.

mod api;
mod desk;
mod enrol;
mod exchange;
mod import;
mod ruling;
mod simulate;
mod sync;
mod union;

use std::{
    cell::OnceCell,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use api::State;
pub(crate) use desk::{Desk, Recorded};
pub(crate) use enrol::Enrolment;
pub(crate) use exchange::{Exported, Merged, Packing};
pub(crate) use import::{Imported, ImportedRound, Winner};
pub(crate) use ruling::{Motion, Ruled, Verb};
pub(crate) use simulate::Simulation;
#[cfg(test)]
pub(crate) use simulate::random_action;
pub(crate) use sync::Synced;
pub(crate) use union::Parcel;

use crate::{
    error::{Error, Refusal, Result},
    event::{self, EventId, Genesis},
    history::History,
    keys::{self, Home},
    projection::{Detail, Projection, Tip},
    rules::{Config, Rules},
    store::Store,
    text::Name,
};

/// An open campaign. Other programs that open the same folder wait until it is dropped.
pub struct Ledger {
    source: Source,
    /// Loaded only when the cached state is not enough.
    history: OnceCell<Arc<History>>,
}

enum Source {
    Folder(Store),
    /// Read-only.
    Bundle(PathBuf),
}

/// Who signs, and how carefully.
#[derive(Clone, Copy)]
pub(crate) struct Signing<'a> {
    pub(crate) home: &'a Home,
    pub(crate) write: Write,
    /// Sign even though the ledger lacks this device's last event.
    pub(crate) allow_fork: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Write {
    Keep,
    DryRun,
}

fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

impl Ledger {
    pub(crate) fn create(
        folder: &Path,
        home: &Home,
        title: Name,
        rules: &Rules,
        configs: &[Config],
    ) -> Result<Self> {
        let genesis = genesis(keys::random()?, title, rules, configs)?;
        Store::check_is_free(folder)?;
        let first = desk::first_event(&home.signer()?.key, now(), genesis)?;
        Self::from_history(folder, History::new([first])?)
    }

    fn from_history(folder: &Path, history: History) -> Result<Self> {
        let events: Vec<_> =
            history.graph().nodes().map(|node| history.graph().event(node).clone()).collect();
        Ok(Self {
            source: Source::Folder(Store::create(folder, &events)?),
            history: Arc::new(history).into(),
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
        Ok(Self { source: Source::Folder(Store::open(folder)?), history: OnceCell::new() })
    }

    /// Checks every signature, and writes nothing.
    pub(crate) fn open_bundle(path: &Path, parcels: Vec<Parcel>) -> Result<Self> {
        let history = union::begin(parcels)?;
        Ok(Self { source: Source::Bundle(path.into()), history: Arc::new(history).into() })
    }

    pub(crate) fn create_replica(folder: &Path, parcels: Vec<Parcel>) -> Result<Self> {
        Store::check_is_free(folder)?;
        Self::from_history(folder, union::begin(parcels)?)
    }

    fn store(&self) -> Option<&Store> {
        match &self.source {
            Source::Folder(store) => Some(store),
            Source::Bundle(_) => None,
        }
    }

    fn store_mut(&mut self) -> Result<&mut Store> {
        match &mut self.source {
            Source::Folder(store) => Ok(store),
            Source::Bundle(path) => Err(Error::refused(
                format!("{} is a bundle, which can only be read", path.display()),
                "make a ledger of it with `warlog join DIR FILE`, and work there",
            )),
        }
    }

    pub(crate) fn history(&self) -> Result<&Arc<History>> {
        if let Some(history) = self.history.get() {
            return Ok(history);
        }
        let history =
            History::new(self.store().map(Store::events).transpose()?.unwrap_or_default())?;
        Ok(self.history.get_or_init(|| Arc::new(history)))
    }

    /// A full replay. It never uses the cache.
    pub(crate) fn project(&self, detail: Detail) -> Result<Projection> {
        Projection::new(self.history()?.clone(), detail)
    }

    /// The state now, from the cache if that is current.
    pub(crate) fn tip(&self) -> Result<Tip> {
        if let Some(tip) =
            self.store().and_then(Store::cached).and_then(|saved| Tip::resume(&saved))
        {
            return Ok(tip);
        }
        let tip = self.project(Detail::Verdicts)?.tip;
        self.cache(&tip);
        Ok(tip)
    }

    /// The state to sign from. A seal is never made from the cache.
    pub(crate) fn tip_to_sign(&self) -> Result<Tip> {
        let tip = self.tip()?;
        if tip.rules()?.seals { Ok(self.project(Detail::Verdicts)?.tip) } else { Ok(tip) }
    }

    fn cache(&self, tip: &Tip) {
        if let Some(store) = self.store() {
            store.cache(&tip.save());
        }
    }

    /// Checks every hash, signature and chain.
    pub(crate) fn verified(&self) -> Result<&Arc<History>> {
        let history = self.history()?;
        if let Some(store) = self.store() {
            let graph = history.graph();
            event::verify_all(graph.nodes().map(|node| graph.event(node).unchecked()).collect()).map_err(|malformed| {
                let hint = "its files were altered; make a new copy from a file that you trust with `warlog join NEW-DIR FILE`";
                Error::damaged(malformed.to_string(), hint).at(store.folder().display())
            })?;
        }
        Ok(history)
    }

    /// Runs `work` at a desk that starts from `tip`, then stores all that it signed, or nothing.
    pub(crate) fn sign<T>(
        &mut self,
        signing: Signing,
        tip: Tip,
        work: impl FnOnce(&mut Desk) -> Result<T>,
    ) -> Result<(T, Tip)> {
        self.store_mut()?;
        let (signer, campaign) = (signing.home.signer()?, tip.standing.campaign);
        if !signing.allow_fork {
            check_holds(signer.last_signed(campaign)?, &tip, || self.history().cloned())?;
        }
        let mut desk = Desk::new(signer.key.clone(), now(), tip);
        let done = work(&mut desk)?;
        let (events, tip) = desk.finish(|| self.history().cloned())?;
        if let (Write::Keep, Some(last)) = (signing.write, events.last()) {
            self.store_mut()?.append(&events)?;
            self.history.take();
            self.cache(&tip);
            // After the store: the other way round, a crash would lock this device out.
            signer
                .remember(campaign, last.id())
                .map_err(|error| error.at("it is recorded, but"))?;
        }
        Ok((done, tip))
    }
}

/// The signing guard: an old copy of the ledger would make a key sign a second history. `last` is
/// what its home remembers signing last.
pub(crate) fn check_holds(
    last: Option<EventId>,
    tip: &Tip,
    history: impl FnOnce() -> Result<Arc<History>>,
) -> Result<()> {
    let Some(last) = last else { return Ok(()) };
    let is_latest = tip.standing.latest.values().any(|&(_, id)| id == last);
    if is_latest || history()?.graph().find(last).is_some() {
        return Ok(());
    }
    Err(Refusal::new(
        "ledger/would-fork",
        format!("this ledger lacks event {}, the last that this device signed: it is an old copy", last.short()),
        "merge a newer file of this campaign, from any device that has that event; if it is lost for good, add --allow-fork",
    )
    .into())
}

/// The union of a history and a file, for tests that keep ledgers in memory.
#[cfg(test)]
pub(crate) fn merged(history: &History, file: &[u8]) -> Result<History> {
    Ok(union::extend(history.clone(), &Parcel::read("the file", file)?)?)
}

fn genesis(nonce: [u8; 16], title: Name, rules: &Rules, configs: &[Config]) -> Result<Genesis> {
    Ok(Genesis {
        nonce,
        title,
        rules: Name::typed(rules.name)?,
        rules_version: rules.version,
        settings: (rules.configure)(configs)?,
    })
}

/// A ledger's title: its folder's name.
pub(crate) fn title_of(folder: &Path) -> Result<Name, Refusal> {
    let folder = std::path::absolute(folder).unwrap_or_default();
    Name::typed(&folder.file_name().unwrap_or_default().to_string_lossy())
        .or_else(|_| Name::typed("campaign"))
}
