//! Which of a phone's events the room stores. It plays no game, so an event costs it the same in a
//! campaign of any size.

use std::sync::Arc;

use super::{Members, members::Membership};
use crate::{
    bundle::{ShortId, Size, room::Rejection},
    event::{self, Body, Event, Unchecked},
    history::{History, HistoryError, Timeline},
};

/// The room's copy of the stored events. After a failed write it holds more than the store, and
/// must be made anew.
pub(crate) struct Relay {
    history: History,
    size: Size,
    /// It is `None` while it has to be worked out again.
    members: Option<Arc<Members>>,
}

/// What became of one request's events.
#[derive(Default)]
pub(crate) struct Admitted {
    /// The events that have yet to be stored, parents first.
    pub(crate) new: Vec<Event>,
    /// The events to acknowledge once the new ones are stored. Some were held already.
    pub(crate) accepted: Vec<ShortId>,
    /// Why the first of the others was not admitted.
    pub(crate) rejection: Option<Rejection>,
}

impl Relay {
    pub(crate) fn new(history: History) -> Self {
        Self { size: Size::of(history.graph().events()), history, members: None }
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    pub(crate) fn members(&mut self) -> Arc<Members> {
        let of_history = || Arc::new(Members::of(&Timeline::new(&self.history).roster));
        self.members.get_or_insert_with(of_history).clone()
    }

    /// Adds an event that is stored, or is about to be.
    pub(crate) fn add(&mut self, event: Event) -> Result<(), HistoryError> {
        let device = event.envelope().device;
        let was_organizer = self.history.seals().iter().any(|seal| seal.organizer == device);
        let may_change_members =
            was_organizer && matches!(event.body(), Some(Body::Roster(_) | Body::Seal(_)));
        let size = self.size.with(&event);
        self.history.add(event)?;
        self.size = size;
        if may_change_members {
            self.members = None;
        }
        Ok(())
    }

    /// Adds those of a request's events that devices in good standing signed or built on. One forged
    /// event refuses them all.
    pub(crate) fn admit(&mut self, events: Vec<Unchecked>) -> Admitted {
        let Ok(events) = event::verify_all(events) else {
            return Admitted { rejection: Some(Rejection::Invalid), ..Admitted::default() };
        };
        let built_on = self.members().vouch_for(&events);
        let mut admitted = Admitted::default();
        for event in &events {
            if self.history.graph().find(event.id()).is_none() {
                if let Err(rejection) = self.admit_one(event, built_on.contains(&event.id().into()))
                {
                    admitted.rejection.get_or_insert(rejection);
                    continue;
                }
                admitted.new.push(event.clone());
            }
            admitted.accepted.push(event.id().into());
        }
        admitted
    }

    /// The event of a revoked device, or of a removed person's, is taken only if `is_built_on`. An
    /// honest phone could otherwise never send the events that it signed afterwards.
    fn admit_one(&mut self, event: &Event, is_built_on: bool) -> Result<(), Rejection> {
        let device = event.envelope().device;
        // Working out the members after each of a long run of roster changes would take too long.
        let is_organizer = self.history.seals().last().is_some_and(|seal| seal.organizer == device);
        if !is_organizer {
            let members = self.members();
            match members.membership(device) {
                Some(Membership::Good(_)) => {}
                _ if is_built_on && members.was_ever_enrolled(device) => {}
                Some(Membership::Revoked) => return Err(Rejection::Revoked),
                None => return Err(Rejection::NotEnrolled),
            }
        }
        self.size.check_may_grow_to(self.size.with(event)).map_err(|_| Rejection::CannotStore)?;
        self.add(event.clone()).map_err(|error| match error {
            HistoryError::Missing { .. } => Rejection::Gap,
            _ => Rejection::Invalid,
        })
    }
}
