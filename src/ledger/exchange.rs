//! Bundles out, and bundles in.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Ledger, Parcel, Write,
    union::{self, Rejected},
};
use crate::{
    audit::{self, Brief, Change, StateReport},
    bundle::{self, Proof},
    disk::{self, Access},
    error::{Error, Result},
    event::{DeviceKey, EventId},
    history::{History, Timeline, Unfit},
    projection::{Detail, Projection, Verdict},
    text,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Packing {
    Binary,
    Text,
}

/// A bundle that is ready to be written.
pub(crate) struct Exported {
    pub(crate) bytes: Vec<u8>,
    pub(crate) events: usize,
}

/// What a merge brought.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Merged {
    /// How many events were new.
    pub(crate) new: usize,
    /// Who signed them.
    pub(crate) from: Vec<Sender>,
    /// The new events. Empty if this warlog lacks the campaign's rules.
    pub(crate) arrived: Vec<Brief>,
    /// Every verdict that they changed.
    pub(crate) changes: Vec<Change>,
    /// The state afterwards. Null if this warlog lacks the campaign's rules.
    pub(crate) state: Option<StateReport>,
}

impl Merged {
    /// `verb` is such as "Merged".
    pub(crate) fn headline(&self, verb: &str) -> String {
        if self.new == 0 {
            return "Nothing new came in.".into();
        }
        let senders =
            self.from.iter().map(|sender| format!("{} from {}", sender.events, sender.signer));
        format!("{verb} {}: {}.", text::count(self.new, "new event"), text::list(senders, "and"))
    }

    /// Of a long run, those that did not simply apply matter most.
    pub(crate) fn notable(&self) -> Vec<&Brief> {
        let is_long = self.arrived.len() > 12;
        self.arrived.iter().filter(|brief| !is_long || brief.verdict != Verdict::Applied).collect()
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Sender {
    pub(crate) device: DeviceKey,
    pub(crate) signer: String,
    pub(crate) events: usize,
}

impl Ledger {
    /// All events or, for a named player, those that the log does not prove them to have.
    pub(crate) fn bundle(&self, recipient: Option<&str>, packing: Packing) -> Result<Exported> {
        let history = self.history()?;
        let devices =
            recipient.map(|name| devices_of(history, name)).transpose()?.unwrap_or_default();
        let events = history.unseen_by(&devices);
        let bytes = bundle::encode(history.campaign(), &events)?;
        // What is handed over is read back first.
        if !bundle::decode(&bytes)?.events.iter().eq(events.iter().map(|event| &***event)) {
            return Err(Error::damaged(
                "the bundle does not read back as it was written",
                "check this computer's memory, and try again",
            ));
        }
        let bytes =
            if packing == Packing::Text { bundle::to_text(&bytes).into_bytes() } else { bytes };
        Ok(Exported { bytes, events: events.len() })
    }

    /// Refuses to replace a file that holds anything which this ledger does not.
    pub(crate) fn check_may_overwrite(&self, path: &Path) -> Result<()> {
        if !path.is_file() {
            return Ok(());
        }
        let (history, shown) = (self.history()?, path.display());
        let refuse = |what: String, first| {
            Err(Error::refused(
                format!("{shown} exists and {what}"),
                format!("{first}, or add --force to replace it"),
            ))
        };
        let bytes = disk::read(path, bundle::MAX_FILE_BYTES)?;
        let Ok(parcels) = Parcel::read("", &bytes) else {
            // A damaged or newer bundle may still be another campaign's only copy.
            return if bytes.is_empty() {
                Ok(())
            } else {
                refuse("is not a bundle that this warlog can read".into(), "choose another name")
            };
        };
        for Parcel { bundle, .. } in parcels {
            if bundle.campaign != history.campaign() {
                let what = format!(
                    "holds campaign {}, while this is {}",
                    bundle.campaign.short(),
                    history.campaign().short()
                );
                return refuse(what, "choose another name");
            }
            let lacking = bundle
                .events
                .iter()
                .filter(|event| history.graph().find(event.id()).is_none())
                .count();
            if lacking > 0 {
                return refuse(
                    format!("holds {} that this ledger lacks", text::count(lacking, "event")),
                    "merge it first",
                );
            }
        }
        Ok(())
    }

    /// Takes all the parcels or none.
    pub(crate) fn merge_parcels(&mut self, parcels: &[Parcel], write: Write) -> Result<Merged> {
        if write == Write::Keep {
            self.store_mut()?;
        }
        let union = union::extend(History::clone(self.history()?), parcels)
            .map_err(|rejected| self.keep_proof(*rejected, write))?;
        self.adopt(union, write)
    }

    /// Saves the evidence if the organizer signed two histories.
    pub(super) fn keep_proof(&self, Rejected { error, unfit }: Rejected, write: Write) -> Error {
        let (Unfit::RivalSeals([a, b]), Some(store), Write::Keep) = (unfit, self.store(), write)
        else {
            return error;
        };
        let path = store
            .folder()
            .join(format!("rival-seals-{}.json", EventId::max(a.id(), b.id()).short()));
        match disk::write(&path, Proof::encode([[&*a, &*b]]).as_bytes(), Access::Usual) {
            Ok(()) => error.with_details(vec![format!(
                "the proof is saved as {}; `warlog verify FILE` checks it anywhere",
                path.display()
            )]),
            Err(failure) => error.with_details(vec![failure.to_string()]),
        }
    }

    /// Moves on to `union`, which extends this ledger's history.
    pub(super) fn adopt(&mut self, union: History, write: Write) -> Result<Merged> {
        let (old, union) = (self.history()?.clone(), Arc::new(union));
        let graph = union.graph();
        let news: Vec<_> =
            graph.nodes().skip(old.graph().len()).map(|node| graph.event(node).clone()).collect();
        if news.is_empty() {
            return Ok(Merged {
                state: self.tip().ok().as_ref().map(StateReport::of),
                ..Merged::default()
            });
        }
        let mut counts: BTreeMap<DeviceKey, usize> = BTreeMap::new();
        for event in &news {
            *counts.entry(event.envelope().device).or_default() += 1;
        }
        // Without the campaign's rules there are no verdicts, but the events are still relayed.
        let after = Projection::new(union.clone(), Detail::Verdicts).ok();
        let roster = after
            .as_ref()
            .map_or_else(|| Timeline::new(&union).roster, |after| after.roster().clone());
        let from = counts
            .into_iter()
            .map(|(device, events)| Sender { device, signer: roster.describe(device), events })
            .collect();
        let mut merged = Merged { new: news.len(), from, ..Merged::default() };
        if let Some(after) = &after {
            let arrived = after
                .timeline
                .entries
                .iter()
                .filter(|entry| entry.node.index() >= old.graph().len());
            merged.arrived = arrived.map(|entry| Brief::of(after, entry.node)).collect();
            merged.changes = audit::changes(&Projection::new(old, Detail::Verdicts)?, after);
            merged.state = Some(StateReport::of(&after.tip));
        }
        if write == Write::Keep {
            self.store_mut()?.append(&news)?;
            self.history = union.into();
            if let Some(after) = after {
                self.cache(&after.tip);
            }
        }
        Ok(merged)
    }
}

fn devices_of(history: &History, name: &str) -> Result<Vec<DeviceKey>> {
    let roster = Timeline::new(history).roster;
    match roster.find(name) {
        Ok(person) => Ok(person
            .devices
            .iter()
            .copied()
            .filter(|&device| roster.revocation(device).is_none())
            .collect()),
        Err(_) if ["organizer", "organiser"].contains(&&*text::fold(name)) => {
            Ok(vec![roster.organizer()])
        }
        Err(miss) => Err(miss.into()),
    }
}
