//! Keeping what a desk has signed, and the guard against signing two histories.

use std::sync::Arc;

use super::{Ledger, Transaction, Write};
use crate::{
    error::{Code, Field, Refusal, Result, hint},
    event::{Body, EventId},
    history::History,
    keys::Home,
    projection::{ReplayCache, Snapshot},
    system,
};

/// Who signs, and how carefully.
#[derive(Clone, Copy)]
pub(crate) struct Signing<'a> {
    pub(crate) home: &'a Home,
    pub(crate) write: Write,
    /// Sign even though the ledger lacks this device's last event.
    pub(crate) allow_fork: bool,
}

impl Ledger {
    /// Runs `work` at a desk that starts from `tip`, then stores all that it signed, or nothing.
    pub(crate) fn sign<T>(
        &mut self,
        signing: Signing,
        snapshot: Snapshot,
        work: impl FnOnce(&mut Transaction) -> Result<T>,
    ) -> Result<(T, Snapshot)> {
        self.store_mut()?;
        let (signer, campaign) = (signing.home.signer()?, snapshot.ledger.campaign);
        if !signing.allow_fork {
            check_holds(signer.last_signed(campaign)?, &snapshot, || self.history().cloned())?;
        }
        let mut transaction = Transaction::new(signer.key.clone(), system::now(), snapshot);
        let done = work(&mut transaction)?;
        let (events, snapshot) = transaction.finish(|| self.history().cloned())?;
        if let (Write::Keep, Some(last)) = (signing.write, events.last()) {
            let cache = self.cached().and_then(|cache| cache.with(&events));
            self.store_mut()?.append(&events)?;
            if let Some(history) = self.history.take() {
                self.history =
                    Arc::new(Arc::unwrap_or_clone(history).with(events.iter().cloned())?).into();
            }
            self.cache(&cache.unwrap_or_else(|| ReplayCache::at(snapshot.clone())));
            // After the store: the other way round, a crash would lock this device out.
            let remembered = signer.remember(campaign, last.id());
            let noted =
                if signing.allow_fork { remembered.and(self.give_up_losses()) } else { remembered };
            self.warnings.extend(noted.err().map(|error| error.at("it is recorded, but")));
            if events.iter().any(|event| matches!(event.body(), Some(Body::Seal(_)))) {
                let backed_up = self.back_up(snapshot.ledger.seal.number);
                self.warnings.extend(
                    backed_up.err().map(|error| error.at("it is sealed, but not backed up")),
                );
            }
        }
        Ok((done, snapshot))
    }
}

/// The signing guard: an old copy of the ledger would make a key sign a second history. `last` is
/// what its home remembers signing last.
pub(crate) fn check_holds(
    last: Option<EventId>,
    snapshot: &Snapshot,
    history: impl FnOnce() -> Result<Arc<History>>,
) -> Result<()> {
    let Some(last) = last else { return Ok(()) };
    let is_latest = snapshot.ledger.latest.values().any(|&(_, id)| id == last);
    if is_latest || history()?.graph().find(last).is_some() {
        return Ok(());
    }
    Err(Refusal::new(
        Code::WouldFork,
        format!("this ledger lacks event {}, the last that this device signed: it is an old copy", last.short()),
        hint!["merge a newer file of this campaign, from any device that has that event; if it is lost for good, add ", Field::ALLOW_FORK],
    )
    .into())
}
