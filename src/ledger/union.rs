//! Putting bundles together with a history, in whatever order they come.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use crate::{
    bundle::{self, Bundle},
    error::{Error, Result},
    event::{self, Event, EventId, Unchecked},
    history::{History, Timeline, Unfit},
    text,
};

/// A bundle, with the name that its user knows it by.
pub(crate) struct Parcel {
    pub(crate) name: String,
    pub(crate) bundle: Bundle,
}

impl Parcel {
    /// The bundle in a binary file, or in a report, or all those in a text.
    pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<Vec<Self>> {
        let bundles = match bytes {
            [] => {
                return Err(Error::damaged(
                    "it is empty",
                    "copy it again, or ask its sender to export it again",
                )
                .at(name));
            }
            _ if bundle::is_binary(bytes) => bundle::decode(bytes).map(|bundle| vec![bundle]),
            _ => {
                let text = text::decode(bytes);
                bundle::from_page(&text)
                    .map_or_else(|| bundle::from_text(&text), |one| one.map(|one| vec![one]))
                    .and_then(|all| all.iter().map(|bytes| bundle::decode(bytes)).collect())
            }
        };
        let bundles: Vec<Bundle> =
            bundles.map_err(|unreadable| Error::from(unreadable).at(name))?;
        Ok(bundles.into_iter().map(|bundle| Self { name: name.into(), bundle }).collect())
    }
}

/// A parcel that cannot be taken.
pub(super) struct Rejected {
    pub(super) error: Error,
    pub(super) unfit: Unfit,
}

impl From<Box<Rejected>> for Error {
    fn from(rejected: Box<Rejected>) -> Self {
        rejected.error
    }
}

type Taken<T> = Result<T, Box<Rejected>>;

fn reject(name: &str, unfit: impl Into<Unfit>) -> Box<Rejected> {
    let unfit = unfit.into();
    Box::new(Rejected { error: Error::from(unfit.clone()).at(name), unfit })
}

/// The history of parcels alone.
pub(super) fn begin(parcels: Vec<Parcel>) -> Taken<History> {
    let first = |parcel: &Parcel| {
        parcel.bundle.events.iter().find(|event| event.id() == parcel.bundle.campaign).cloned()
    };
    let Some((name, first)) =
        parcels.iter().find_map(|parcel| Some((&parcel.name, first(parcel)?)))
    else {
        return Err(reject(
            parcels.first().map_or("the bundle", |parcel| &parcel.name),
            Unfit::NoBeginning,
        ));
    };
    let first = event::verify_all(vec![first]).map_err(|malformed| reject(name, malformed))?;
    let history =
        History::new(first.into_iter().map(Arc::new)).map_err(|unfit| reject(name, unfit))?;
    extend(history, &parcels)
}

/// The union, or nothing if any parcel is unfit.
pub(super) fn extend(mut history: History, parcels: &[Parcel]) -> Taken<History> {
    // Events that came before one of their parents, by that parent.
    let mut waiting: BTreeMap<EventId, Vec<(&str, Arc<Event>)>> = BTreeMap::new();
    for parcel in parcels {
        for event in verify_news(&history, parcel)? {
            let mut ready = vec![(parcel.name.as_str(), Arc::new(event))];
            while let Some((name, event)) = ready.pop() {
                let missing = event
                    .envelope()
                    .parents()
                    .find(|&parent| history.graph().find(parent).is_none());
                if let Some(parent) = missing {
                    waiting.entry(parent).or_default().push((name, event));
                } else {
                    ready.extend(waiting.remove(&event.id()).into_iter().flatten());
                    history = history.with([event]).map_err(|unfit| reject(name, unfit))?;
                }
            }
        }
    }
    let held: HashSet<EventId> = waiting.values().flatten().map(|(_, event)| event.id()).collect();
    let Some((&parent, orphans)) = waiting.iter().find(|(parent, _)| !held.contains(parent)) else {
        return Ok(history);
    };
    let (name, wanted_by) = (orphans[0].0, orphans[0].1.envelope().device);
    let mut rejected = reject(name, Unfit::Missing { parent, wanted_by });
    let holder = Timeline::new(&history).roster.describe(wanted_by);
    let hint = format!(
        "{holder} has it: ask for a whole copy (`warlog export FILE`, without --for), or give the earlier file together with this one"
    );
    rejected.error = rejected.error.with_hint(hint);
    Err(rejected)
}

/// The parcel's events that `history` does not hold with the very same signature.
fn verify_news(history: &History, Parcel { name, bundle }: &Parcel) -> Taken<Vec<Event>> {
    if bundle.campaign != history.campaign() {
        let ours =
            format!("this ledger is {} ({})", history.genesis().title, history.campaign().short());
        let unfit = Unfit::Foreign(bundle.campaign);
        let error = Error::from(unfit.clone());
        let error = Error::refused(format!("{error}, and {ours}"), error.hint()).at(name);
        return Err(Box::new(Rejected { error, unfit }));
    }
    let graph = history.graph();
    let is_held = |event: &Unchecked| {
        graph
            .find(event.id())
            .is_some_and(|node| graph.event(node).signature() == event.signature())
    };
    event::verify_all(bundle.events.iter().filter(|event| !is_held(event)).cloned().collect())
        .map_err(|malformed| reject(name, malformed))
}
