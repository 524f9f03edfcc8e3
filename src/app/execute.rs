//! The one way in which events are signed and stored.

use std::sync::Arc;

use super::{Session, Signer, Transaction, transaction::Finished};
use crate::{
    error::{Code, Field, Refusal, Result, Suggestion, hint},
    event::{Body, Digest, Event, EventId},
    history::History,
    projection::{ReplayCache, Snapshot},
};

/// A request that signs events.
pub(crate) trait Command {
    /// What the command has to tell its user.
    type Outcome;

    /// Checks the request, and signs its events into `transaction`. Nothing is stored yet.
    fn sign(self, transaction: &mut Transaction, session: &Session) -> Result<Self::Outcome>;

    /// Refuses a request that was made for an earlier state, unless it still means the same.
    /// `then` is that state, if the host has kept it.
    fn check_still_meant(&self, _then: Option<&Snapshot>, _now: &Snapshot) -> Result<(), Refusal> {
        Err(stale("the campaign has changed since this page was made"))
    }
}

/// How a command is carried out.
#[derive(Default)]
pub(crate) struct Options {
    pub(crate) write: Write,
    /// Sign even though the ledger lacks the last event that this device signed.
    pub(crate) allow_fork: bool,
    /// The state that the user was looking at, if the request came from a page.
    pub(crate) seen: Option<SeenState>,
}

/// Whether a change is stored, or only worked out.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Write {
    #[default]
    Keep,
    DryRun,
}

/// The state that a page was made for.
pub(crate) struct SeenState {
    pub(crate) digest: Digest,
    /// The state itself, if the host has kept it.
    pub(crate) snapshot: Option<Snapshot>,
}

/// What a command did.
pub(crate) struct Receipt<T> {
    pub(crate) outcome: T,
    /// The state after it.
    pub(crate) snapshot: Snapshot,
}

impl Session {
    /// Carries out a command, and stores all the events that it signs, or none. Once they are
    /// stored, any further trouble is a notice and not an error.
    pub(crate) fn execute<C: Command>(
        &mut self,
        command: C,
        options: Options,
    ) -> Result<Receipt<C::Outcome>> {
        let before = self.snapshot()?;
        if let Some(seen) = options.seen.filter(|seen| seen.digest != before.digest()) {
            command.check_still_meant(seen.snapshot.as_ref(), &before)?;
        }
        self.check_is_writable()?;
        let device = self.device()?;
        device.key()?.ok_or_else(|| device.lost_key().unwrap_or_else(|| no_key().into()))?;
        let mut signer = device.signer()?;
        if !options.allow_fork {
            let last_signed = signer.last_signed(before.ledger.campaign)?;
            check_has_last_signed(last_signed, &before, || self.history().cloned())?;
        }

        let mut transaction = Transaction::new(signer.key().clone(), device.now(), before);
        transaction.replay_memory = self.replay_memory.clone();
        transaction.allow_few_parents(|| self.history().cloned())?;
        let outcome = command.sign(&mut transaction, self)?;
        let warnings = std::mem::take(&mut transaction.warnings);
        let old_cache = self.cache();
        let Finished { events, snapshot, cache } =
            transaction.finish(old_cache.as_ref(), || self.history().cloned())?;

        if options.write == Write::Keep {
            let cache = match (cache, old_cache) {
                (Some(cache), _) => cache,
                (None, Some(old)) => old.skip_to(snapshot.clone()),
                (None, None) => ReplayCache::at(self.history()?.first().clone(), snapshot.clone()),
            };
            self.commit(&events, &cache, &mut *signer, options.allow_fork)?;
            // Publishing takes the signer again.
            drop(signer);
            self.sync_if_due();
        }
        warnings.into_iter().for_each(|warning| self.warn(warning));
        Ok(Receipt { outcome, snapshot })
    }

    /// Stores the events that lead to `cache`. Only the storing itself can fail.
    fn commit(
        &mut self,
        events: &[Event],
        cache: &ReplayCache,
        signer: &mut dyn Signer,
        is_fork_allowed: bool,
    ) -> Result<()> {
        let Some(last) = events.last() else { return Ok(()) };
        let after = &cache.snapshot;
        self.store_mut()?.append(events)?;

        // A history that cannot be extended is loaded again when it is next needed.
        let extended = self
            .history
            .take()
            .map(|history| Arc::unwrap_or_clone(history).with(events.iter().cloned()));
        if let Some(Ok(history)) = extended {
            self.history = Arc::new(history).into();
        }
        self.set_cache(cache);

        // The store comes first, because a crash between the two would otherwise lock the device out.
        let mut noted = signer.remember(after.ledger.campaign, last.id());
        if let Some(store) = self.store().filter(|_| is_fork_allowed) {
            noted = noted.and(store.give_up_missing_events());
        }
        if let Err(error) = noted {
            self.warn(error.at("it is recorded, but"));
        }
        let has_seal = events.iter().any(|event| matches!(event.body(), Some(Body::Seal(_))));
        if has_seal && let Err(error) = self.back_up(after.ledger.seal.number) {
            self.warn(error.at("it is sealed, but not backed up"));
        }
        Ok(())
    }
}

/// The refusal to sign on a device that has no key. A new one would be on no roster.
fn no_key() -> Refusal {
    let hint = hint![
        "if it had one, put your backup back with ",
        Suggestion::RestoreKey,
        "; to join as a new device, send the organizer what ",
        Suggestion::ShowKey,
        " prints, for ",
        Suggestion::AddDevice { name: "YOUR-NAME".into(), key: "KEY".into() }
    ];
    let on_page = hint![
        "if it had one, restore it on ",
        Suggestion::RestoreKey,
        "; otherwise ask the organizer for an invitation"
    ];
    Refusal::new(Code::NotEnrolled, "this device has no key to sign with", hint.on_page(on_page))
}

/// The refusal of a request that was made for an earlier state.
pub(super) fn stale(how: &str) -> Refusal {
    let hint = "look at the game as it is now, and send it again if it still holds";
    Refusal::new(Code::StaleForm, format!("nothing was recorded: {how}"), hint)
}

/// Refuses to sign in a ledger that lacks the last event that the device signed. Such a ledger is
/// an old copy, and signing there would give the key a second history.
pub(crate) fn check_has_last_signed(
    last_signed: Option<EventId>,
    snapshot: &Snapshot,
    history: impl FnOnce() -> Result<Arc<History>>,
) -> Result<()> {
    let Some(last) = last_signed else { return Ok(()) };
    let is_latest = snapshot.ledger.latest.values().any(|&(_, id)| id == last);
    if is_latest || history()?.graph().find(last).is_some() {
        return Ok(());
    }
    let message = format!(
        "this ledger lacks event {}, the last that this device signed: it is an old copy",
        last.short()
    );
    let hint = hint![
        "merge a newer file of this campaign, from any device that has that event; if it is lost for good, add ",
        Field::ALLOW_FORK
    ].on_page(hint!["ask another player to send you the campaign, and take it in on ", Suggestion::Merge, "; if nobody has it, go to ", Suggestion::GiveUpMissingEvents]);
    Err(Refusal::new(Code::WouldFork, message, hint).message_on_page("this copy of the campaign is an old one: it lacks the last thing that this device signed").into())
}
