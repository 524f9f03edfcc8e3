//! Rebuilding a ledger from all that is left of it.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::Path,
};

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Ledger, Parcel, Source, backup, sync,
    union::{self, Union},
};
use crate::{
    bundle, disk,
    error::{Error, Result},
    event::{self, Event, EventId, Malformed, Unchecked},
    history::History,
    keys::{Home, Signer},
    store::{Store, Wreck},
};

/// Among the backups: events that wait for a missing one.
const STRANDED: &str = "stranded.wlb";

/// The output of `repair`.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Repaired {
    /// What was wrong with the ledger; null if nothing was.
    pub(crate) damage: Option<String>,
    /// Where its damaged files went.
    pub(crate) moved_to: Option<String>,
    /// How many events it holds now.
    pub(crate) events: usize,
    /// How many it held before; null if that could not be read.
    pub(crate) expected: Option<usize>,
    /// Nothing is known to be missing.
    pub(crate) whole: bool,
    /// The missing events that other events, or this device's note, name. There may be more.
    pub(crate) missing: Vec<EventId>,
    /// How many events are kept among the backups, because they build on a missing one.
    pub(crate) stranded: usize,
    /// The backups and synced files that could not be read.
    pub(crate) skipped: Vec<String>,
    /// This device's note of what it signed last was damaged, and is written anew.
    pub(crate) mended_note: bool,
}

impl Ledger {
    /// It changes nothing if one of `given` is unfit.
    pub(crate) fn repair(folder: &Path, home: &Home, given: &[Parcel]) -> Result<Repaired> {
        let wreck = Wreck::hold(folder)?;
        let mut report = Repaired { expected: wreck.expected(), ..Repaired::default() };
        let sifted = wreck.sift();
        let mut copies = bundles_in(&backup::folder_of(folder), &mut report.skipped);
        let opened = wreck.open().map(|store| Self::new(Source::Folder(store)));
        let opened = opened.and_then(|ledger| Ok((ledger.verified()?, ledger)));
        let (history, sound, sifted) = match opened {
            Ok((history, ledger)) => (History::clone(&history), Some(ledger), Vec::new()),
            Err(damage) => {
                report.damage = Some(damage.to_string());
                let sifted = event::keep_verified(sifted);
                let own = campaign_of(&sifted, copies.iter().chain(given));
                let shared = sync::remembered_by(folder).ok().flatten();
                copies.extend(
                    shared.iter().flat_map(|shared| bundles_in(shared, &mut report.skipped)),
                );
                (beginning(own, &sifted, copies.iter().chain(given))?, None, sifted)
            }
        };
        let (held, campaign) = (history.graph().len(), history.campaign());
        let mut union = Union::new(history);
        let copied = add_bundles(&mut union, &copies, given, &sifted)?;
        union.add_all(sifted);

        let signer = home.device().ok().flatten().map(|_| home.signer()).transpose()?;
        let note = signer.as_ref().map_or(Ok(None), |signer| signer.last_signed(campaign));
        let last = note.clone().ok().flatten();
        let events = without_torn_writes(
            &union.history,
            &copied,
            last.filter(|_| sound.is_none()),
            report.expected,
        );
        report.missing.extend(union.gaps().map(|(id, _)| id));
        let stranded: Vec<Event> = union.orphans().cloned().collect();
        let is_found = |id| {
            union.history.graph().find(id).is_some()
                || stranded.iter().any(|event| event.id() == id)
        };
        report.missing.extend(last.filter(|&id| !is_found(id) && !report.missing.contains(&id)));
        (report.events, report.stranded) = (events.len(), stranded.len());
        report.whole = report.missing.is_empty()
            && report.expected.is_none_or(|expected| events.len() >= expected);

        if !stranded.is_empty() {
            backup::save(folder, STRANDED, &bundle::encode(campaign, &stranded)?)?;
        }
        let store: Store = match sound.map(|ledger| ledger.source) {
            Some(Source::Folder(mut store)) => store.append(&events[held..]).map(|()| store)?,
            _ => {
                let (store, aside) = wreck.rebuild(&events)?;
                report.moved_to = Some(aside.display().to_string());
                store
            }
        };
        store.cache(&[]);
        if stranded.is_empty() && !report.skipped.iter().any(|skipped| skipped.contains(STRANDED)) {
            let _ = fs::remove_file(backup::folder_of(folder).join(STRANDED));
        }
        if let (Some(signer), Err(_)) = (&signer, note) {
            mend_note(signer, campaign, events.iter().chain(&stranded))?;
            report.mended_note = true;
        }
        Ok(report)
    }
}

/// Those that can be read.
fn bundles_in(folder: &Path, skipped: &mut Vec<String>) -> Vec<Parcel> {
    let read = |(_, path): (String, std::path::PathBuf)| {
        let name = crate::text::plain(path.display());
        let parcels =
            disk::read(&path, bundle::MAX_FILE_BYTES).and_then(|bytes| Parcel::read(&name, &bytes));
        parcels.map_err(|error| skipped.push(error.to_string())).unwrap_or_default()
    };
    sync::bundles_in(folder).unwrap_or_default().into_iter().flat_map(read).collect()
}

/// The one that most of the ledger's own events belong to, or else the first bundle's.
fn campaign_of<'a>(
    sifted: &[Event],
    mut parcels: impl Iterator<Item = &'a Parcel>,
) -> Option<EventId> {
    let mut counts: HashMap<EventId, usize> = HashMap::new();
    for event in sifted {
        let campaign = Some(event.envelope().campaign).filter(|&id| id != EventId::default());
        *counts.entry(campaign.unwrap_or(event.id())).or_default() += 1;
    }
    let commonest = counts.into_iter().max_by_key(|&(id, count)| (count, id));
    commonest.map(|(id, _)| id).or_else(|| Some(parcels.next()?.bundle.campaign))
}

fn beginning<'a>(
    campaign: Option<EventId>,
    sifted: &[Event],
    parcels: impl Iterator<Item = &'a Parcel>,
) -> Result<History> {
    let bundled = parcels.flat_map(|parcel| &parcel.bundle.events).cloned();
    let all = sifted.iter().map(Event::unchecked).chain(bundled);
    let mut firsts =
        event::keep_verified(all.filter(|event| Some(event.id()) == campaign).collect());
    firsts.truncate(1);
    History::new(firsts).map_err(|_| {
        Error::damaged(
            "nothing was changed: the campaign's first event is in none of the files",
            "give a whole bundle, from your last export or another device's: `warlog repair FILE`",
        )
    })
}

/// A fault in a file that was `given` is an error. Gives the ids of all the events in bundles.
fn add_bundles(
    union: &mut Union,
    copies: &[Parcel],
    given: &[Parcel],
    sifted: &[Event],
) -> Result<HashSet<EventId>> {
    let campaign = union.history.campaign();
    let mut checked: HashSet<_> = sifted
        .iter()
        .chain(union.history.graph().events())
        .map(|event| (event.id(), *event.signature()))
        .collect();
    let mut copied = HashSet::new();
    let mut news = |parcel: &Parcel| -> Vec<Unchecked> {
        copied.extend(parcel.bundle.events.iter().map(|event| event.id()));
        parcel
            .bundle
            .events
            .iter()
            .filter(|event| checked.insert((event.id(), *event.signature())))
            .cloned()
            .collect()
    };
    for parcel in given {
        union::check_campaign(&union.history, parcel)?;
        let forged = |malformed: Malformed| {
            Error::from(bundle::Unreadable::from(malformed)).at(&parcel.name)
        };
        union.add_all(event::verify_all(news(parcel)).map_err(forged)?);
    }
    for parcel in copies.iter().filter(|parcel| parcel.bundle.campaign == campaign) {
        union.add_all(event::keep_verified(news(parcel)));
    }
    Ok(copied)
}

/// A write that a crash cut off leaves its bytes behind. If this device has signed since, they
/// would make a fork. So what it is not known to have signed stays out, unless the count needs it.
fn without_torn_writes(
    history: &History,
    copied: &HashSet<EventId>,
    last: Option<EventId>,
    expected: Option<usize>,
) -> Vec<Event> {
    let graph = history.graph();
    let last = last.and_then(|id| graph.find(id)).filter(|_| expected != Some(graph.len()));
    let Some(last) = last else { return graph.events().cloned().collect() };
    let device = graph.event(last).envelope().device;
    let is_sure = |&node: &_| {
        graph.event(node).envelope().device != device || copied.contains(&graph.id(node))
    };
    // One event of each device speaks for all before it.
    let mut sure: Vec<_> = vec![last];
    for node in graph.nodes().collect::<Vec<_>>().into_iter().rev().filter(is_sure) {
        sure.extend((!sure.iter().any(|&later| graph.saw(later, node))).then_some(node));
    }
    let is_vouched = |node| sure.iter().any(|&later| graph.saw(later, node));
    let is_enough = expected
        .is_some_and(|expected| graph.nodes().filter(|&node| is_vouched(node)).count() >= expected);
    let kept =
        graph.nodes().filter(|&node| is_vouched(node) || (!is_enough && graph.saw(node, last)));
    kept.map(|node| graph.event(node).clone()).collect()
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
