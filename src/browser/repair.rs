//! Repairing a campaign in the browser's storage. There are no backups there, so a repair changes
//! nothing until it can bring everything back, or is told to give up the rest.

use std::sync::Arc;

use super::store::Store;
use crate::{
    app::{self, DamagedStore, Device, Losses, Remains, Session, union::Union},
    error::{Error, Result},
    event,
    history::History,
    import::NamedBundle,
};

pub(super) struct DamagedCampaign {
    pub(super) store: Store,
    pub(super) device: Arc<dyn Device>,
}

impl DamagedStore for DamagedCampaign {
    fn remains(&self) -> Result<Remains> {
        Ok(self.store.remains())
    }

    fn repair(&self, copies: &[NamedBundle], losses: Losses) -> Result<()> {
        let remains = self.store.remains();
        let union = unite(&remains, copies)?;
        let history = &union.history;
        let is_incomplete = app::lacks_last_signed(history, &*self.device)?
            || remains.expected.is_some_and(|count| history.graph().len() < count)
            || union.orphans().next().is_some();
        if is_incomplete && losses == Losses::Await {
            return Err(Error::refused(
                "nothing was changed, because a part of the campaign would still be missing",
                "add a newer copy from another player or, if nobody has one, tick the box",
            ));
        }
        app::give_up_last_signed(history, &*self.device)?;
        Session::create(&self.store.next_generation(), union.history.into()).map(drop)
    }
}

/// Links what is left of a campaign, and the events in other devices' `copies`, to each other.
fn unite(remains: &Remains, copies: &[NamedBundle]) -> Result<Union> {
    let mut events = remains.events.clone();
    for NamedBundle { name, bundle } in copies {
        if remains.campaign().is_some_and(|campaign| campaign != bundle.campaign) {
            let message = format!("{name} holds another campaign");
            return Err(Error::refused(message, "choose a copy of this one"));
        }
        events.extend(event::keep_verified(bundle.events.clone()));
    }
    let start = events.iter().find_map(|event| History::new([event.clone()]).ok());
    let mut union = Union::new(start.ok_or_else(|| {
        Error::refused("the campaign's start is lost", "ask any player for a whole copy")
    })?);
    union.add_all(events);
    Ok(union)
}
