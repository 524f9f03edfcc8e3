//! Fixing the outcome so far.

use super::{Command, Packing, Session, Transaction};
use crate::{
    error::{Code, Refusal, Result, Suggestion, hint},
    event::{self, Actor, Body, EventId},
    projection::SealInfo,
    text::count,
};

/// Seals all events so far, so that only a ruling can change their outcome.
#[derive(Default)]
pub(crate) struct MakeSeal<'a> {
    /// The next organizer's device, by its key or its owner's name.
    pub(crate) hand_over: Option<&'a str>,
    /// Play on under the latest version of the rules.
    pub(crate) upgrade: bool,
}

/// What [`MakeSeal`] did.
pub(crate) struct Sealed {
    /// A seal was signed. Otherwise everything was sealed already.
    pub(crate) is_new: bool,
    /// The version of the rules before the seal.
    pub(crate) version_before: u32,
}

impl Command for MakeSeal<'_> {
    type Outcome = Sealed;

    fn sign(self, transaction: &mut Transaction, session: &Session) -> Result<Sealed> {
        let version_before = transaction.start_from_replay(session)?.snapshot.engine.version();
        Ok(Sealed { is_new: transaction.seal(&self)?.is_some(), version_before })
    }
}

impl Transaction {
    /// Gives the new seal's id, or `None` if there is nothing new to seal.
    pub(crate) fn seal(&mut self, request: &MakeSeal) -> Result<Option<EventId>> {
        self.check_is_organizer()?;
        let organizer = match request.hand_over {
            Some(typed) => self.find_device(typed)?,
            None => self.device(),
        };
        self.snapshot.roster().check_not_revoked(organizer)?;
        self.check_is_uncontested()?;

        let version = self.snapshot.engine.version();
        let rules_version =
            if request.upgrade { self.snapshot.rules()?.latest_version } else { version };
        let last = self.snapshot.ledger.seal.clone();
        let is_all_sealed = self.snapshot.ledger.events == last.events;
        if is_all_sealed && organizer == self.device() && rules_version == version {
            return Ok(None);
        }

        let outcome = self.snapshot.outcome();
        let seal = event::Seal { previous: last.id, organizer, rules_version, outcome };
        let id = self.sign_for_replay(Actor::Official, &Body::Seal(Box::new(seal)))?;
        self.snapshot.ledger.seal = SealInfo {
            number: last.number + 1,
            id,
            events: self.snapshot.ledger.events,
            round: self.snapshot.game().round(),
        };
        self.snapshot.engine.upgrade(rules_version);
        Ok(Some(id))
    }

    fn check_is_uncontested(&self) -> Result<(), Refusal> {
        if !self.snapshot.is_contested() {
            return Ok(());
        }
        let conflicts = count(self.snapshot.ledger.conflicts, "open conflict");
        let forks = count(self.snapshot.ledger.forks, "open fork");
        Err(Refusal::new(
            Code::Contested,
            format!("cannot seal while the state is contested: {conflicts}, {forks}"),
            hint![Suggestion::Audit, " shows each, with the commands that settle it"]
                .on_page(hint![Suggestion::Audit, " shows each, with the ways to settle it"]),
        )
        .message_on_page("nothing can be sealed while devices disagree about what happened"))
    }
}

impl Session {
    /// Has the store keep a copy of the whole campaign, as of the seal with this number.
    pub(crate) fn back_up(&self, seal: usize) -> Result<()> {
        let Some(store) = self.store() else { return Ok(()) };
        store.back_up(seal, &|| Ok(self.export(None, Packing::Binary)?.bytes))
    }
}
