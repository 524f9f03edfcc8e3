//! Everywhere that a repair finds events.

use std::{
    collections::{BTreeSet, HashMap},
    path::Path,
};

use super::pool::Pool;
use crate::{
    app::union::{self, Union},
    bundle::{self, Unreadable},
    error::{Error, Result, Suggestion, hint},
    event::{self, Event, EventId},
    history::{History, HistoryError},
    import::NamedBundle,
    native::{backup, disk, sync},
    text,
};

/// A fault in a file that was `given` is an error. Any other file is then skipped, whole.
pub(super) struct Sources<'a> {
    /// From the bare bytes of the damaged files.
    pub(super) salvaged: Vec<Event>,
    backups: Vec<NamedBundle>,
    /// What an earlier repair could not place.
    pub(super) stranded: Vec<NamedBundle>,
    given: &'a [NamedBundle],
    /// From the remembered sync folder.
    shared: Vec<NamedBundle>,
    pub(super) skipped: Vec<String>,
}

/// The events of those bundles whose signatures are sound.
pub(super) struct Checked {
    pub(super) backups: Vec<Event>,
    pub(super) stranded: Vec<Event>,
    given: Vec<File>,
    shared: Vec<File>,
}

/// Its name and events.
type File = (String, Vec<Event>);

impl<'a> Sources<'a> {
    pub(super) fn gather(ledger: &Path, given: &'a [NamedBundle], salvaged: Vec<Event>) -> Self {
        let mut skipped = Vec::new();
        let (stranded, backups) = bundles_in(&backup::folder_of(ledger), &mut skipped)
            .into_iter()
            .partition(|named| named.name.ends_with(backup::STRANDED));
        let shared = match sync::remembered_by(ledger) {
            Ok(folder) => {
                folder.map(|folder| bundles_in(&folder, &mut skipped)).unwrap_or_default()
            }
            Err(damage) => {
                skipped.push(format!("the sync folder: {damage}"));
                Vec::new()
            }
        };
        Self { salvaged, backups, stranded, given, shared, skipped }
    }

    pub(super) fn backs_up(&self, id: EventId) -> bool {
        self.backups.iter().flat_map(|named| &named.bundle.events).any(|event| event.id() == id)
    }

    /// The campaign's first event, alone.
    pub(super) fn beginning(&self, claimed: Option<EventId>) -> Result<History> {
        let campaign = claimed.or_else(|| self.campaign());
        let bundles = self.backups.iter().chain(self.given).chain(&self.shared);
        let bundled = bundles.flat_map(|named| &named.bundle.events);
        let all = self.salvaged.iter().map(|event| &**event).chain(bundled);
        let firsts = all.filter(|event| Some(event.id()) == campaign).cloned().collect();
        let is_foreign = |named: &&NamedBundle| Some(named.bundle.campaign) != campaign;
        if let Some(NamedBundle { name, bundle }) = self.given.iter().find(is_foreign) {
            return Err(Error::from(HistoryError::Foreign(bundle.campaign)).at(name));
        }
        History::new(event::keep_verified(firsts).into_iter().take(1)).map_err(|_| {
            let which = campaign.map(|id| format!(" {}", id.short())).unwrap_or_default();
            Error::damaged(
                format!("nothing was changed: the first event of the campaign{which} is in none of the files"),
                hint!["give a whole bundle, from your last export or another device's: ", Suggestion::RepairFromFile],
            )
        })
    }

    /// By the ledger's own events if any are left. A sync folder may serve several campaigns.
    fn campaign(&self) -> Option<EventId> {
        let mut counts: HashMap<EventId, usize> = HashMap::new();
        for event in &self.salvaged {
            let campaign = Some(event.envelope().campaign).filter(|&id| id != EventId::default());
            *counts.entry(campaign.unwrap_or(event.id())).or_default() += 1;
        }
        let commonest = counts.into_iter().max_by_key(|&(id, count)| (count, id));
        let mut bundles = self.backups.iter().chain(&self.stranded).chain(self.given);
        let shared: BTreeSet<_> = self.shared.iter().map(|named| named.bundle.campaign).collect();
        (commonest.map(|(id, _)| id))
            .or_else(|| Some(bundles.next()?.bundle.campaign))
            .or_else(|| shared.first().copied().filter(|_| shared.len() == 1))
    }

    /// Puts their events in the pool.
    pub(super) fn check(&mut self, start: &History, pool: &mut Pool) -> Result<Checked> {
        let mut admit = |named: &NamedBundle| -> Result<File> {
            union::check_campaign(start, named)?;
            let forged = |malformed| Error::from(Unreadable::from(malformed)).at(&named.name);
            Ok((named.name.clone(), pool.admit(&named.bundle.events).map_err(forged)?))
        };
        let given = self.given.iter().map(&mut admit).collect::<Result<_>>()?;
        self.shared.retain(|named| named.bundle.campaign == start.campaign());
        let [backups, stranded, shared] = [&mut self.backups, &mut self.stranded, &mut self.shared]
            .map(|bundles| {
                let mut files = Vec::new();
                bundles.retain(|named| {
                    let admitted = admit(named).map(|file| files.push(file));
                    admitted.map_err(|error| self.skipped.push(error.to_string())).is_ok()
                });
                files
            });
        let events = |files: Vec<File>| files.into_iter().flat_map(|(_, events)| events).collect();
        Ok(Checked { backups: events(backups), stranded: events(stranded), given, shared })
    }
}

impl Checked {
    /// The events that some ledger has stored, so none is a torn write.
    pub(super) fn ids(&self) -> impl Iterator<Item = EventId> {
        let outside = self.given.iter().chain(&self.shared).flat_map(|(_, events)| events);
        self.backups.iter().chain(outside).map(|event| event.id())
    }

    /// Adds the files that are not the ledger's own, each whole or not at all.
    pub(super) fn add_outside(&self, mut union: Union, skipped: &mut Vec<String>) -> Result<Union> {
        for file in &self.given {
            union = with(union, file)?;
        }
        for file in &self.shared {
            match with(union.clone(), file) {
                Ok(larger) => union = larger,
                Err(error) => skipped.push(error.to_string()),
            }
        }
        Ok(union)
    }
}

fn with(mut union: Union, (name, events): &File) -> Result<Union> {
    union.rejected.clear();
    union.add_all(events.clone());
    match union.rejected.first() {
        Some((_, history_error)) => Err(Error::from(history_error.clone()).at(name)),
        None => Ok(union),
    }
}

/// Those that can be read.
fn bundles_in(folder: &Path, skipped: &mut Vec<String>) -> Vec<NamedBundle> {
    let read = |(_, path): (String, std::path::PathBuf)| {
        let name = text::plain(path.display());
        let bundles = disk::read(&path, bundle::MAX_FILE_BYTES)
            .and_then(|bytes| NamedBundle::read(&name, &bytes));
        bundles.map_err(|error| skipped.push(error.to_string())).unwrap_or_default()
    };
    sync::bundle_files(folder).unwrap_or_default().into_iter().flat_map(read).collect()
}
