//! Bundles out.

use std::path::Path;

use super::{Ledger, NamedBundle};
use crate::{
    bundle, disk,
    error::{Error, Field, Result, hint},
    event::DeviceKey,
    history::{History, Timeline},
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

impl Ledger {
    /// All events or, for a named player, those that the log does not prove them to have.
    pub(crate) fn bundle(&self, recipient: Option<&str>, packing: Packing) -> Result<Exported> {
        let history = self.history()?;
        let devices =
            recipient.map(|name| devices_of(history, name)).transpose()?.unwrap_or_default();
        let events = history.unseen_by(&devices);
        let bytes = bundle::encode(history.campaign(), &events)?;
        // What is handed over is read back first.
        if !bundle::decode(&bytes)?.events.iter().eq(events.iter().map(|event| &**event)) {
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
                hint![format!("{first}, or add "), Field::FORCE, " to replace it"],
            ))
        };
        let bytes = disk::read(path, bundle::MAX_FILE_BYTES)?;
        let Ok(bundles) = NamedBundle::read("", &bytes) else {
            // A damaged or newer bundle may still be another campaign's only copy.
            return if bytes.is_empty() {
                Ok(())
            } else {
                refuse("is not a bundle that this warlog can read".into(), "choose another name")
            };
        };
        for NamedBundle { bundle, .. } in bundles {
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
