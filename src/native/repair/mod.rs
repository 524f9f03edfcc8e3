//! Rebuilding a ledger from all that is left of it.

mod pool;
mod recover;
mod sources;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use recover::{Expectations, Recovered, recover};
use schemars::JsonSchema;
use serde::Serialize;
use sources::Sources;

use super::{Home, backup, missing::MissingEvents, store::Salvage};
use crate::{
    app::{self, DamagedStore, Device, Losses, Remains, Session, Signer},
    error::{Error, Result},
    event::{self, Event, EventId},
    history::History,
    import::NamedBundle,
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
    /// The missing events that other events, the cache or this device name. There may be more.
    pub(crate) missing: Vec<EventId>,
    /// How many events are kept among the backups, because they build on a missing one.
    #[serde(rename = "stranded")]
    pub(crate) orphans: usize,
    /// The backups and synced files that could not be used.
    pub(crate) skipped: Vec<String>,
    /// This device's note of what it signed last was damaged, and is written anew.
    #[serde(rename = "mended_note")]
    pub(crate) mended_last_signed: bool,
    /// Events are missing, and other commands no longer warn of it.
    pub(crate) given_up: bool,
}

/// A ledger's folder, as the desk repairs it.
pub(super) struct DamagedLedger {
    pub(super) folder: PathBuf,
    pub(super) home: Home,
}

impl DamagedStore for DamagedLedger {
    fn remains(&self) -> Result<Remains> {
        let salvage = Salvage::lock(&self.folder)?;
        Ok(Remains::new(salvage.scan(), salvage.most_events()))
    }

    fn repair(&self, copies: &[NamedBundle], losses: Losses) -> Result<()> {
        repair(&self.folder, &self.home, copies, losses)?;
        // A page has nothing like `--allow-fork`, so giving up the losses includes that.
        if losses == Losses::GiveUp {
            app::give_up_last_signed(&*super::open_folder(&self.folder)?.verify()?, &self.home)?;
        }
        Ok(())
    }
}

impl Repaired {
    fn missing_events(&self, orphans: &[Event]) -> MissingEvents {
        MissingEvents {
            expected: self.expected.unwrap_or(0) as u64,
            missing: self.missing.clone(),
            orphans: orphans.iter().map(|event| event.id()).collect(),
            is_given_up: self.given_up,
        }
    }
}

/// Rebuilds the ledger in `folder`. It changes nothing if a `given` bundle cannot be used.
pub(crate) fn repair(
    folder: &Path,
    home: &Home,
    given: &[NamedBundle],
    losses: Losses,
) -> Result<Repaired> {
    let salvage = Salvage::lock(folder)?;
    let earlier = MissingEvents::load(folder).ok().flatten().unwrap_or_default();
    let expected = Expectations::of(&salvage, &earlier);
    let salvaged = salvage.scan();
    let opened = open_verified(&salvage);
    let damage = opened.as_ref().err().map(Error::to_string);
    let (sound, held) = opened.ok().unzip();
    let salvaged = if held.is_some() { Vec::new() } else { event::keep_verified(salvaged) };

    let mut sources = Sources::gather(folder, given, salvaged);
    let start = held.map_or_else(|| sources.beginning(expected.campaign), Ok)?;
    let campaign = start.campaign();
    let before = start.graph().len();
    let mut signer = home.key().ok().flatten().map(|_| home.signer()).transpose()?;
    let last_signed = signer.as_ref().map_or(Ok(None), |signer| signer.last_signed(campaign));
    let Recovered { history, orphans, displaced, missing, meets_count } =
        recover(start, &mut sources, &expected, last_signed.clone().ok().flatten())?;

    let events: Vec<_> = history.graph().events().cloned().collect();
    let whole = missing.is_empty() && events.len() >= expected.events.unwrap_or(0);
    let is_old_loss = sound.is_some() && missing.iter().all(|id| earlier.missing.contains(id));
    let mut report = Repaired {
        given_up: !whole && (losses == Losses::GiveUp || (earlier.is_given_up && is_old_loss)),
        damage,
        events: events.len(),
        added: sound.as_ref().map_or(0, |_| events.len() - before),
        expected: expected.events,
        whole,
        proven: whole && meets_count && !salvage.has_count_without_cache(),
        missing,
        orphans: orphans.len(),
        ..Repaired::default()
    };
    // The orphans are saved first and removed last, so that a crash loses none.
    let kept = pool::distinct(orphans.iter().chain(&displaced));
    backup::save_orphans(folder, campaign, &kept)?;
    if !whole {
        report.missing_events(&orphans).save(folder)?;
    }
    let session = match sound {
        Some(mut session) => session.store_mut()?.append(&events[before..]).map(|()| session)?,
        None => {
            let (store, aside) = salvage.rebuild(&events)?;
            report.moved_to = Some(aside.display().to_string());
            Session::open(Box::new(store))
        }
    };
    if whole {
        MissingEvents::remove(folder);
    }
    if kept.is_empty() && !sources.orphans.is_empty() {
        backup::remove_orphans(folder);
    }
    if let (Some(signer), Err(_)) = (&mut signer, last_signed) {
        mend_last_signed(&mut **signer, campaign, events.iter().chain(&orphans))?;
        report.mended_last_signed = true;
    }
    renew_backup(session.with_history(Arc::new(history)), &sources)?;
    Ok(Repaired { skipped: sources.skipped, ..report })
}

fn open_verified(salvage: &Salvage) -> Result<(Session, History)> {
    let session = Session::open(Box::new(salvage.open()?));
    let history = History::clone(&*session.verify()?);
    Ok((session, history))
}

/// Rewrites the device's record of what it signed last, from the recovered events.
fn mend_last_signed<'a>(
    signer: &mut dyn Signer,
    campaign: EventId,
    events: impl Iterator<Item = &'a Event>,
) -> Result<()> {
    let key = signer.key().public();
    let signed_here = events.filter(|event| event.envelope().device == key);
    let last = signed_here.max_by_key(|event| event.envelope().seq);
    signer.remember(campaign, last.map_or(campaign, |event| event.id()))
}

/// Backs the last seal up again, unless a backup that can be read holds it.
fn renew_backup(session: Session, sources: &Sources) -> Result<()> {
    let history = session.history()?;
    let number = history.seals().len() - 1;
    if number == 0 || sources.backs_up(history.graph().id(history.seals()[number].node)) {
        return Ok(());
    }
    session.back_up(number).map_err(|error| error.at("it is repaired, but not backed up"))
}
