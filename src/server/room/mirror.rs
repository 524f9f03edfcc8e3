//! Keeps the relay and the feed in step with a ledger that other programs write to as well.

use std::{
    collections::HashSet,
    mem,
    path::PathBuf,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use super::shared::{Readiness, SharedState};
use crate::{
    app::room::{Feed, Relay},
    error::{Error, Result},
    event::Event,
    history::History,
    native::store::Store,
};

/// After holding the ledger's lock, the writer leaves it free for as long again, within these
/// bounds. The shortest rest is longer than a waiting command takes to notice.
const SHORTEST_REST: Duration = Duration::from_millis(10);
const LONGEST_REST: Duration = Duration::from_millis(250);
/// The wait before a ledger that could not be read or written is loaded again.
const LOAD_RETRY: Duration = Duration::from_secs(1);

/// A ledger's events in memory. It holds the ledger's lock only within its methods.
pub(super) struct Mirror {
    folder: PathBuf,
    shared: Arc<SharedState>,
    /// It is `None` until the ledger is loaded, and again after any failure.
    relay: Option<Relay>,
    /// The ledger's fingerprint when it was last read or written.
    fingerprint: Vec<u8>,
    next_load: Instant,
    /// How long the ledger has been in use since the last rest.
    busy: Duration,
}

impl Mirror {
    pub(super) fn new(folder: PathBuf, shared: Arc<SharedState>) -> Self {
        Self {
            folder,
            shared,
            relay: None,
            fingerprint: Vec::new(),
            next_load: Instant::now(),
            busy: Duration::ZERO,
        }
    }

    /// The relay. The events that it admits must then be given to [`Self::store`].
    pub(super) fn relay(&mut self) -> Option<&mut Relay> {
        self.relay.as_mut()
    }

    /// Drops the relay until it can be loaded again. The feed stays, as all in it was stored.
    pub(super) fn forget(&mut self) {
        self.relay = None;
        self.next_load = Instant::now() + LOAD_RETRY;
        if matches!(*self.shared.readiness.borrow(), Readiness::Loading) {
            self.shared.readiness.send_replace(Readiness::Unreadable);
        }
    }

    /// Takes in what other programs have written. A ledger that was restored or repaired is loaded anew.
    pub(super) fn follow(&mut self) {
        if self.relay.is_some() && Store::fingerprint(&self.folder) != self.fingerprint {
            // A failure drops the relay, which is dealt with below.
            let _ = self.store(Vec::new());
        }
        if self.relay.is_none() && Instant::now() >= self.next_load && self.load().is_err() {
            self.forget();
        }
    }

    fn load(&mut self) -> Result<()> {
        let store = Store::open(&self.folder)?;
        let events = store.events()?;
        self.fingerprint = Store::fingerprint(&self.folder);
        drop(store);

        let mut feed = Feed::new(self.shared.campaign);
        feed.extend(&events)?;
        let history = History::new(events)?;
        if history.campaign() != self.shared.campaign {
            return Err(replaced());
        }
        let relay = self.relay.insert(Relay::new(history));
        self.shared.replace(feed, relay.members());
        Ok(())
    }

    /// Stores events that the relay has admitted, after any that other programs have written, and
    /// only then adds them all to the feed.
    pub(super) fn store(&mut self, mut new: Vec<Event>) -> Result<()> {
        // After a failure the relay may hold events that the ledger lacks, so it is not put back.
        let mut relay = self.relay.take().ok_or_else(replaced)?;
        let mut store = Store::open(&self.folder)?;
        let opened_at = Instant::now();
        let end = self.shared.feed().end();
        let mut events = store.events_after(end)?.ok_or_else(replaced)?;
        for event in &events {
            relay.add(event.clone())?;
        }
        let stored: HashSet<_> = events.iter().map(|event| event.id()).collect();
        new.retain(|event| !stored.contains(&event.id()));
        store.append(&new)?;
        self.fingerprint = Store::fingerprint(&self.folder);
        drop(store);
        self.busy += opened_at.elapsed();

        events.append(&mut new);
        self.shared.extend(&events, relay.members())?;
        self.relay = Some(relay);
        Ok(())
    }

    /// Runs other work that holds the ledger's lock, and counts it towards the next rest.
    pub(super) fn timed<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let done = work();
        self.busy += start.elapsed();
        done
    }

    /// Leaves the ledger to the desk and other commands for a while. Requests gather meanwhile.
    pub(super) fn rest(&mut self) {
        let busy = mem::take(&mut self.busy);
        if !busy.is_zero() {
            thread::sleep(busy.clamp(SHORTEST_REST, LONGEST_REST));
        }
    }
}

fn replaced() -> Error {
    Error::damaged("the ledger was replaced while its room was open", "open the room again")
}
