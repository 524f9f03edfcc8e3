//! Reading a shared folder's files, one at a time, so that no number of them can fill the memory.

use std::collections::HashSet;

use super::{
    Skipped,
    notes::{Notes, WholeFile},
};
use crate::{
    app::{
        Session, SharedFile, SharedFolder, UnusableFile,
        intake::{LeftOut, Taken},
        merge::MergePlan,
        union,
    },
    bundle,
    error::{Error, Result, Suggestion, hint},
    event::{Event, EventId},
    history::{History, HistoryError},
    import::NamedBundle,
};

/// New files of this total size are tried against the cached state, without reading the log.
const MAX_QUICK_BYTES: u64 = 48 << 10;
/// Whenever new events of this weight have gathered, those that are not taken in are dropped.
const MAX_UNFILTERED_WEIGHT: usize = 32 << 20;

/// What some files of a shared folder come to.
#[derive(Default)]
pub(super) struct Scan {
    pub(super) plan: MergePlan,
    /// The events in the files that fit.
    pub(super) events: HashSet<EventId>,
    /// The largest of those files that is a whole copy.
    pub(super) whole: Option<WholeFile>,
    pub(super) skipped: Vec<Skipped>,
    /// Whether a file was skipped because it builds on an event that is not here.
    pub(super) has_gap: bool,
}

/// A scan in progress.
pub(super) struct Scanner<'a> {
    session: &'a Session,
    folder: &'a dyn SharedFolder,
    notes: &'a mut Notes,
    scan: Scan,
    /// The ledger's events with those of the files so far. It is `None` until a file has any.
    union: Option<History>,
    unfiltered_weight: usize,
    left_out: Vec<LeftOut>,
    /// The rival seals of which the ledger holds neither.
    rivals: Vec<[Event; 2]>,
}

/// What became of one file.
enum Outcome {
    Done,
    /// It lacks an earlier event, which another file may have.
    Incomplete(Skipped),
    /// It has the rival of a seal that an earlier file brought.
    Rival([Event; 2]),
}

impl<'a> Scanner<'a> {
    pub(super) fn new(
        session: &'a Session,
        folder: &'a dyn SharedFolder,
        notes: &'a mut Notes,
    ) -> Self {
        let (scan, left_out, rivals) = Default::default();
        Self { session, folder, notes, scan, union: None, unfiltered_weight: 0, left_out, rivals }
    }

    pub(super) fn scan(mut self, files: &[&SharedFile]) -> Result<Scan> {
        if self.scan_quickly(files).is_some() {
            return Ok(self.scan);
        }
        for proof in self.session.kept_proofs() {
            let graph = self.session.history()?.graph();
            if proof.seals.iter().all(|seal| graph.find(seal.id()).is_none()) {
                self.rivals.push(proof.seals);
            }
        }
        while let Some(rivals) = self.add_all(files)? {
            self.rivals.push(rivals);
            files.iter().for_each(|file| self.notes.forget(file));
            (self.scan, self.union, self.left_out) = Default::default();
        }
        if let Some(union) = self.union {
            self.scan.plan = self.session.plan_merge(union)?;
        }
        self.scan.plan.add_left_out(self.left_out);
        self.notes.has_left_out |= self.scan.plan.has_left_out();
        // A file cannot stand in for this device's own if a part of it was left out.
        self.scan.whole.take_if(|_| self.scan.plan.has_left_out());
        Ok(self.scan)
    }

    /// It changes nothing, and gives `None`, unless the files hold only what the cache's tail can take in.
    fn scan_quickly(&mut self, files: &[&SharedFile]) -> Option<()> {
        let bytes = files.iter().map(|file| file.bytes).fold(0, u64::saturating_add);
        if files.is_empty() || bytes > MAX_QUICK_BYTES {
            return files.is_empty().then_some(());
        }
        let read = |file: &&SharedFile| self.folder.read(file, self.notes.campaign).ok();
        let by_file: Vec<Vec<NamedBundle>> = files.iter().map(read).collect::<Option<_>>()?;
        let counts: Vec<usize> = by_file.iter().map(Vec::len).collect();
        let bundles: Vec<NamedBundle> = by_file.into_iter().flatten().collect();
        self.scan.plan = self.session.plan_from_cache(&bundles)?;
        let mut rest = &bundles[..];
        for (file, count) in files.iter().zip(counts) {
            self.note_merged(file, rest.split_off(..count).unwrap_or_default());
        }
        Some(())
    }

    /// Adds files until none more fits. It stops at two rival seals, and gives them.
    fn add_all(&mut self, files: &[&SharedFile]) -> Result<Option<[Event; 2]>> {
        let mut waiting = files.to_vec();
        loop {
            let mut incomplete = Vec::new();
            for &file in &waiting {
                match self.add(file)? {
                    Outcome::Done => {}
                    Outcome::Incomplete(reason) => incomplete.push((file, reason)),
                    Outcome::Rival(seals) => return Ok(Some(seals)),
                }
            }
            if incomplete.len() == waiting.len() {
                self.scan.has_gap = !incomplete.is_empty();
                self.scan.skipped.extend(incomplete.into_iter().map(|(_, reason)| reason));
                return Ok(None);
            }
            waiting = incomplete.into_iter().map(|(file, _)| file).collect();
        }
    }

    fn add(&mut self, file: &SharedFile) -> Result<Outcome> {
        let bundles = match self.folder.read(file, self.notes.campaign) {
            Ok(bundles) => bundles,
            Err(UnusableFile::ForNow(error)) => return Ok(self.skip_for_now(file, &error)),
            Err(UnusableFile::ForGood(error)) => {
                return Ok(self.skip(file, Skipped::new(file, &error)));
            }
            Err(UnusableFile::Foreign(campaign)) => {
                let rejected = union::foreign(self.session.history()?, &file.name, campaign);
                return Ok(self.skip(file, Skipped::foreign(file, &rejected.error)));
            }
        };
        let events = || bundles.iter().flat_map(|named| &named.bundle.events);
        let is_in_file = |seal: &Event| events().any(|event| event.id() == seal.id());
        if let Some(seals) = self.rivals.iter().find(|seals| seals.iter().any(is_in_file)) {
            return Ok(self.skip_for_now(file, &ask_which_history(seals).at(&file.name)));
        }
        let ours = self.session.history()?;
        let before = self.union.as_ref().unwrap_or(ours);
        let rejected = match union::extend(before.clone(), &bundles, |union| union) {
            Ok(union) => {
                let new_events = union.graph().events().skip(before.graph().len());
                self.unfiltered_weight +=
                    new_events.map(|event| bundle::weight(event)).sum::<usize>();
                self.note_merged(file, &bundles);
                drop(bundles);
                return self.set_union(union).map(|()| Outcome::Done);
            }
            Err(rejected) => *rejected,
        };
        let cause = rejected.cause.clone();
        let error = self.session.keep_proof(rejected);
        Ok(match cause {
            HistoryError::Missing { .. } => Outcome::Incomplete(Skipped::new(file, &error)),
            HistoryError::RivalSeals(seals) if ours.graph().find(seals[0].id()).is_none() => {
                Outcome::Rival(seals)
            }
            HistoryError::Foreign(_) => self.skip(file, Skipped::foreign(file, &error)),
            _ => self.skip(file, Skipped::new(file, &error)),
        })
    }

    /// Carries on with `union`, or with the part of it that is taken in if it has grown heavy.
    fn set_union(&mut self, mut union: History) -> Result<()> {
        if self.unfiltered_weight > MAX_UNFILTERED_WEIGHT {
            let held = self.session.history()?.graph().len();
            let Taken { history, left_out, .. } = self.session.policy.apply(union, held)?;
            union = History::clone(&history);
            self.left_out.extend(left_out);
            self.unfiltered_weight = 0;
        }
        self.union = Some(union);
        Ok(())
    }

    fn note_merged(&mut self, file: &SharedFile, bundles: &[NamedBundle]) {
        let events = bundles.iter().flat_map(|named| &named.bundle.events);
        self.scan.events.extend(events.clone().map(|event| event.id()));
        let whole = self.notes.note_events(file, events);
        self.scan.whole = WholeFile::larger(self.scan.whole.take(), whole);
    }

    fn skip(&mut self, file: &SharedFile, skipped: Skipped) -> Outcome {
        self.notes.note_useless(file);
        self.scan.skipped.push(skipped);
        Outcome::Done
    }

    fn skip_for_now(&mut self, file: &SharedFile, error: &Error) -> Outcome {
        self.scan.skipped.push(Skipped::new(file, error));
        Outcome::Done
    }
}

/// Asks which of two histories is to be taken.
fn ask_which_history([one, other]: &[Event; 2]) -> Error {
    let message = format!(
        "an organizer signed two histories, with the seals {} and {}, so neither is taken",
        one.id().short(),
        other.id().short()
    );
    let hint = hint![
        "ask the others which is the true one, and give a file that has it to ",
        Suggestion::Merge
    ];
    let on_page = hint![
        "ask someone whom you trust to send you the campaign, and take it in on ",
        Suggestion::Merge
    ];
    Error::refused(message, hint.on_page(on_page))
        .message_on_page("an organizer has sealed two different histories, so neither is taken")
}
