//! An open campaign, and the ways to read it.

use std::{
    cell::{OnceCell, RefCell},
    sync::Arc,
};

use super::{
    Device, EventStore, KeptProof, Merged, detached::DetachedStore, intake::Policy, sync::AutoSync,
    union,
};
use crate::{
    error::{Error, Result, Suggestion, hint},
    event::{self, Actor, DeviceKey, Event, Malformed},
    history::History,
    import::NamedBundle,
    projection::{Detail, Projection, ReplayCache, ReplayMemory, Snapshot},
    query::Audit,
    rules::Doubt,
};

/// One campaign, opened on one device.
pub(crate) struct Session {
    source: Source,
    /// The device, or the reason why there is none. Reading needs no device.
    device: Result<Arc<dyn Device>>,
    /// The events are loaded only when the cached state is not enough.
    pub(super) history: OnceCell<Arc<History>>,
    /// The state that was last asked for. It is out of date once the store has more events.
    last_snapshot: RefCell<Option<Snapshot>>,
    pub(super) replay_memory: Option<ReplayMemory>,
    pub(super) policy: Policy,
    pub(super) auto_sync: AutoSync,
    /// Whether the last sync left every event in the remembered folder.
    pub(super) is_in_shared_folder: bool,
    pub(super) notices: Vec<Notice>,
}

/// Where a session's events are.
enum Source {
    Store(Box<dyn EventStore>),
    /// A file can only be read. Its signatures are checked when its history is first needed.
    File {
        name: String,
        bundles: Vec<NamedBundle>,
    },
}

/// Something that happened beside the work that was asked for. The host shows it.
pub(crate) enum Notice {
    /// The shared folder had new events.
    Synced(Box<Merged>),
    /// There was trouble that did not stop the work.
    Warning(Error),
}

impl Session {
    /// Opens the campaign in a store.
    pub(crate) fn open(store: Box<dyn EventStore>) -> Self {
        Self::new(Source::Store(store))
    }

    /// Opens the bundles of a file, to be read only.
    pub(crate) fn of_file(name: String, bundles: Vec<NamedBundle>) -> Self {
        Self::new(Source::File { name, bundles })
    }

    fn new(source: Source) -> Self {
        Self {
            source,
            device: Err(Error::usage("there is no device to sign with", "name one")),
            history: OnceCell::new(),
            last_snapshot: RefCell::default(),
            replay_memory: None,
            policy: Policy::default(),
            auto_sync: AutoSync::Off,
            is_in_shared_folder: false,
            notices: Vec::new(),
        }
    }

    /// Sets the device that signs. An error here is reported only if the device is needed.
    pub(crate) fn set_device(&mut self, device: Result<Arc<dyn Device>>) {
        self.device = device;
    }

    /// Lets the session use, and add to, what its host remembers of earlier replays.
    pub(crate) fn set_replay_memory(&mut self, memory: ReplayMemory) {
        self.replay_memory = Some(memory);
    }

    /// Reads all of the store and lets go of it, so that slow work keeps nobody waiting. Nothing can be
    /// recorded afterwards.
    pub(crate) fn detach(&mut self) -> Result<()> {
        if let Source::Store(store) = &mut self.source {
            *store = Box::new(DetachedStore::of(&**store)?);
        }
        Ok(())
    }

    /// Makes merges take in every valid event, whatever its signer's allowance.
    pub(crate) fn take_everything(&mut self) {
        self.policy = Policy::Everything;
    }

    pub(super) fn device(&self) -> Result<Arc<dyn Device>> {
        self.device.clone()
    }

    /// The device's public key, if it has a key.
    pub(crate) fn public_key(&self) -> Result<Option<DeviceKey>> {
        Ok(self.device()?.key()?.map(|key| key.public()))
    }

    /// Whether new events can be kept. A file takes none.
    pub(crate) fn is_writable(&self) -> bool {
        self.store().is_some()
    }

    pub(super) fn store(&self) -> Option<&dyn EventStore> {
        match &self.source {
            Source::Store(store) => Some(&**store),
            Source::File { .. } => None,
        }
    }

    /// Refuses if the session is on a file, which can only be read.
    pub(super) fn check_is_writable(&mut self) -> Result<()> {
        self.store_mut().map(drop)
    }

    /// The store, or the refusal to change a file.
    pub(crate) fn store_mut(&mut self) -> Result<&mut dyn EventStore> {
        match &mut self.source {
            Source::Store(store) => Ok(&mut **store),
            Source::File { name, .. } => Err(Error::refused(
                format!("{name} is a bundle, which can only be read"),
                hint!["make a ledger of it with ", Suggestion::Join, ", and work there"]
                    .on_page("join the campaign to play in it"),
            )
            .message_on_page(format!("{name} can only be read"))),
        }
    }

    /// All the events. Those of a store were verified when they came in, and are not checked again.
    pub(crate) fn history(&self) -> Result<&Arc<History>> {
        if let Some(history) = self.history.get() {
            return Ok(history);
        }
        let history = match &self.source {
            Source::Store(store) => store.history()?,
            Source::File { bundles, .. } => union::begin(bundles, Arc::new)?,
        };
        Ok(self.history.get_or_init(|| history))
    }

    /// Replays every event. It never uses the cache.
    pub(crate) fn project(&self, detail: Detail) -> Result<Projection> {
        Projection::new(self.history()?.clone(), detail)
    }

    /// The state now, from the cache if that is current.
    pub(crate) fn snapshot(&self) -> Result<Snapshot> {
        let stored = self.store().map(|store| store.event_count());
        let last = self.last_snapshot.take().filter(|last| Some(last.ledger.events) == stored);
        let snapshot = last.map_or_else(|| self.work_out_snapshot(), Ok)?;
        self.last_snapshot.replace(Some(snapshot.clone()));
        Ok(snapshot)
    }

    fn work_out_snapshot(&self) -> Result<Snapshot> {
        let saved = self.store().and_then(|store| store.cache());
        if let Some(snapshot) = saved.and_then(|saved| ReplayCache::resume_snapshot(&saved)) {
            return Ok(snapshot);
        }
        if let Some(memory) = &self.replay_memory
            && let Some(snapshot) = memory.snapshot_of(self.history()?)
        {
            return Ok(snapshot);
        }
        let projection = self.project(Detail::Verdicts)?;
        if let Some(memory) = &self.replay_memory {
            memory.remember(&projection);
        }
        self.set_cache(&ReplayCache::of(&projection));
        Ok(projection.snapshot)
    }

    /// `snapshot` with the secrets that this device can open, for showing only. `None` with no key.
    pub(crate) fn with_secrets(&self, snapshot: &Snapshot) -> Result<Option<Snapshot>> {
        Ok(self.device()?.key()?.map(|key| Snapshot {
            ledger: snapshot.ledger.clone(),
            engine: snapshot.engine.with_secrets(&snapshot.secrets(&key)),
        }))
    }

    /// What would look like a slip if this device signed the action in `snapshot`.
    pub(crate) fn doubts(
        &self,
        snapshot: &Snapshot,
        actor: Actor,
        action: &[u8],
    ) -> Result<Vec<Doubt>> {
        Ok(self
            .device()?
            .key()?
            .map(|key| snapshot.doubts(actor, action, &key))
            .unwrap_or_default())
    }

    pub(super) fn cache(&self) -> Option<ReplayCache> {
        ReplayCache::resume(&self.store()?.cache()?)
    }

    pub(super) fn set_cache(&self, cache: &ReplayCache) {
        if let Some(store) = self.store() {
            store.set_cache(&cache.save());
        }
    }

    /// Checks every hash, signature and chain.
    pub(crate) fn verify(&self) -> Result<Arc<History>> {
        self.verify_during(Ok)
    }

    /// Verifies and replays everything, and lists the findings. `expected_seal` is the id of a seal
    /// that has to be there.
    pub(crate) fn audit(
        &self,
        detail: Detail,
        expected_seal: Option<&str>,
    ) -> Result<(Audit, Projection)> {
        self.verify_during(|history| {
            let projection = Projection::new(history, detail)?;
            let mut audit = Audit::of(&projection, expected_seal)?;
            for proof in self.kept_proofs() {
                audit.add_rival_seals(&projection, &proof.seals, &proof.place);
            }
            let history = || Ok(projection.history.clone());
            if let Some(warning) = self.store().and_then(|store| store.missing_events(&history)) {
                audit.add_missing_events(&projection, &warning);
            }
            Ok((audit, projection))
        })
    }

    /// Runs `work` while the signatures are checked, and drops its result if one of them is bad.
    fn verify_during<T>(&self, work: impl FnOnce(Arc<History>) -> Result<T>) -> Result<T> {
        let work = |history: History| {
            let history = Arc::new(history);
            (history.clone(), work(history))
        };
        let (history, result) = match &self.source {
            Source::File { bundles, .. } => union::begin(bundles, work)?,
            Source::Store(store) => {
                let verified = event::verify_as_read(store.event_count(), |check| {
                    let events = store
                        .load(&mut |batch| check(batch.iter().map(Event::unchecked).collect()))?;
                    store.link(events).map(work)
                });
                verified.map_err(|forged| {
                    store.damaged(&Malformed::Signature(forged.id()).to_string())
                })??
            }
        };
        self.history.get_or_init(|| history);
        result
    }

    /// The proofs of rival seals that the store has kept. A file has none.
    pub(super) fn kept_proofs(&self) -> Vec<KeptProof> {
        self.store().map(|store| store.kept_proofs()).unwrap_or_default()
    }

    /// A warning, while events that a repair could not bring back are neither back nor given up.
    pub(crate) fn missing_events(&self) -> Option<Error> {
        self.store()?.missing_events(&|| self.history().cloned())
    }

    /// What has happened beside the work so far.
    pub(crate) fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Hands over what has happened beside the work so far.
    pub(crate) fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    pub(super) fn warn(&mut self, warning: Error) {
        self.notices.push(Notice::Warning(warning));
    }
}
