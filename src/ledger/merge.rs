//! Bundles in.

use std::{collections::BTreeMap, sync::Arc};

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{
    Ledger, NamedBundle, Write,
    union::{self, Rejected},
};
use crate::{
    bundle::Proof,
    disk::{self, Access},
    error::{Error, Result, Suggestion, hint},
    event::{self, DeviceKey, Event, EventId},
    history::{History, HistoryError, Node, Roster, Timeline},
    projection::{Detail, Projection, ReplayCache, Verdict},
    query::{self, Change, EventSummary, StateReport},
    text,
};

/// With more events than this, reading the log is cheaper than checking those that it holds.
const MAX_QUICK: usize = 512;
/// Of a longer run, only those that did not simply apply are listed.
const MAX_LISTED: usize = 12;

/// What a merge brought.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Merged {
    /// How many events were new.
    pub(crate) new: usize,
    /// Who signed them.
    pub(crate) from: Vec<Sender>,
    /// The new events. Empty if this warlog lacks the campaign's rules.
    #[schemars(with = "Vec<EventSummary>")]
    arrived: Arrived,
    /// Every verdict that they changed.
    pub(crate) changes: Vec<Change>,
    /// The state afterwards. Null if this warlog lacks the campaign's rules.
    pub(crate) state: Option<StateReport>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Sender {
    pub(crate) device: DeviceKey,
    pub(crate) signer: String,
    pub(crate) events: usize,
}

enum Arrived {
    Listed(Vec<EventSummary>),
    /// There may be millions, so each is put into words only if it is shown.
    Among(Box<Projection>, Vec<Node>),
}

impl Default for Arrived {
    fn default() -> Self {
        Self::Listed(Vec::new())
    }
}

impl Serialize for Arrived {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Listed(summaries) => to.collect_seq(summaries),
            Self::Among(all, nodes) => {
                to.collect_seq(nodes.iter().map(|&node| EventSummary::of(all, node)))
            }
        }
    }
}

impl Merged {
    fn of(news: &[Event], roster: &Roster) -> Self {
        let mut counts: BTreeMap<DeviceKey, usize> = BTreeMap::new();
        for event in news {
            *counts.entry(event.envelope().device).or_default() += 1;
        }
        let sender = |(device, events)| Sender { device, signer: roster.describe(device), events };
        Self { new: news.len(), from: counts.into_iter().map(sender).collect(), ..Self::default() }
    }

    /// `verb` is such as "Merged".
    pub(crate) fn headline(&self, verb: &str) -> String {
        if self.new == 0 {
            return "Nothing new came in.".into();
        }
        let senders =
            self.from.iter().map(|sender| format!("{} from {}", sender.events, sender.signer));
        format!("{verb} {}: {}.", text::count(self.new, "new event"), text::list(senders, "and"))
    }

    /// The new events that are worth listing.
    pub(crate) fn notable(&self) -> Vec<EventSummary> {
        let is_notable = |verdict| self.new <= MAX_LISTED || verdict != Verdict::Applied;
        match &self.arrived {
            Arrived::Listed(summaries) => {
                summaries.iter().filter(|summary| is_notable(summary.verdict)).cloned().collect()
            }
            Arrived::Among(all, nodes) => {
                let nodes = nodes.iter().filter(|&&node| is_notable(all.judgement(node).verdict));
                nodes.map(|&node| EventSummary::of(all, node)).collect()
            }
        }
    }
}

/// A merge that is worked out, and not yet kept.
#[derive(Default)]
pub(super) struct MergePlan {
    merged: Merged,
    /// Parents first.
    news: Vec<Event>,
    /// Those of the two that were worked out.
    union: Option<Arc<History>>,
    cache: Option<ReplayCache>,
}

impl Ledger {
    /// Takes all the parcels or none.
    pub(crate) fn merge_bundles(
        &mut self,
        bundles: &[NamedBundle],
        write: Write,
    ) -> Result<Merged> {
        if write == Write::Keep {
            self.store_mut()?;
        }
        let plan = match self.plan_from_cache(bundles) {
            Some(plan) => plan,
            None => union::extend(History::clone(self.history()?), bundles, |union| {
                self.plan_merge(union)
            })
            .map_err(|rejected| self.keep_proof(*rejected, write))??,
        };
        self.adopt(plan, write)
    }

    /// From the cache alone. `None` for all but a little ordinary play, and for any fault.
    fn plan_from_cache(&self, bundles: &[NamedBundle]) -> Option<MergePlan> {
        let events = || bundles.iter().flat_map(|named| &named.bundle.events);
        let before = self.cached().filter(|_| events().count() <= MAX_QUICK)?;
        let is_ours =
            bundles.iter().all(|named| named.bundle.campaign == before.snapshot.ledger.campaign);
        let news = before.news_among(event::verify_all(events().cloned().collect()).ok()?);
        let after = before.with(&news).filter(|_| is_ours)?;
        let arrived = before
            .in_order(&news)?
            .into_iter()
            .map(|event| EventSummary::applied(&after.snapshot, event));
        let merged = Merged {
            arrived: Arrived::Listed(arrived.collect::<Option<_>>()?),
            state: Some(StateReport::of(&after.snapshot)),
            ..Merged::of(&news, after.snapshot.roster())
        };
        Some(MergePlan { merged, news, union: None, cache: Some(after) })
    }

    /// `union` extends this ledger's history.
    pub(super) fn plan_merge(&self, union: History) -> Result<MergePlan> {
        let (old, union) = (self.history()?.clone(), Arc::new(union));
        let news: Vec<_> = union.graph().events().skip(old.graph().len()).cloned().collect();
        if news.is_empty() {
            return Ok(MergePlan::default());
        }
        let Ok(after) = Projection::new(union.clone(), Detail::Verdicts) else {
            // Without the campaign's rules there are no verdicts, but the events are still relayed.
            let merged = Merged::of(&news, &Timeline::new(&union).roster);
            return Ok(MergePlan { merged, news, union: Some(union), cache: None });
        };
        let nodes = after.timeline.entries.iter().map(|entry| entry.node);
        let nodes = nodes.filter(|node| node.index() >= old.graph().len()).collect();
        let (mut merged, cache) =
            (Merged::of(&news, after.roster()), Some(ReplayCache::of(&after)));
        merged.changes = query::changes(&Projection::new(old, Detail::Verdicts)?, &after);
        merged.state = Some(StateReport::of(&after.snapshot));
        merged.arrived = Arrived::Among(Box::new(after), nodes);
        Ok(MergePlan { merged, news, union: Some(union), cache })
    }

    pub(super) fn adopt(&mut self, plan: MergePlan, write: Write) -> Result<Merged> {
        let MergePlan { merged, news, union, cache } = plan;
        if news.is_empty() {
            return Ok(Merged {
                state: self.snapshot().ok().as_ref().map(StateReport::of),
                ..merged
            });
        }
        if write == Write::Keep {
            self.store_mut()?.append(&news)?;
            self.history = union.map(Into::into).unwrap_or_default();
            cache.iter().for_each(|cache| self.cache(cache));
        }
        Ok(merged)
    }

    /// Saves the evidence if the organizer signed two histories.
    pub(super) fn keep_proof(
        &self,
        Rejected { error, history_error }: Rejected,
        write: Write,
    ) -> Error {
        let (HistoryError::RivalSeals([a, b]), Some(store), Write::Keep) =
            (history_error, self.store(), write)
        else {
            return error;
        };
        let path = store
            .folder()
            .join(format!("rival-seals-{}.json", EventId::max(a.id(), b.id()).short()));
        match disk::write(&path, Proof::encode([[&a, &b]]).as_bytes(), Access::Usual) {
            Ok(()) => error.with_details(vec![hint![
                format!("the proof is saved as {}; ", path.display()),
                Suggestion::VerifyFile,
                " checks it anywhere"
            ]]),
            Err(failure) => error.with_details(vec![failure.to_string()]),
        }
    }
}
