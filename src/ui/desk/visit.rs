//! One request's open campaign. Other programs wait until it is dropped.

use maud::{Markup, html};

use super::{Host, exchange, flash::FlashStore};
use crate::{
    app::{Command, Notice, Options, SeenState, Session, Write},
    error::{Refusal, Result},
    event::{Actor, DeviceKey, Digest},
    history::Person,
    projection::Snapshot,
};

/// An open campaign, with what its pages need to know about this device.
pub(super) struct Visit<'a> {
    pub(super) session: Session,
    pub(super) snapshot: Snapshot,
    pub(super) host: &'a dyn Host,
    /// What the desk remembers of earlier requests. Only a form has it.
    pub(super) flashes: Option<&'a FlashStore>,
    /// The host's change token when the campaign was opened.
    pub(super) change_token: Digest,
    /// The campaign's name on the shelf, or `None` if the desk serves only this one.
    pub(super) name: Option<&'a str>,
    /// This device's key, if it has one and the campaign can be changed.
    device: Option<DeviceKey>,
}

impl<'a> Visit<'a> {
    pub(super) fn open(
        host: &'a dyn Host,
        name: Option<&'a str>,
        flashes: &mut FlashStore,
    ) -> Result<Self> {
        let mut session = host.open(name)?;
        session.sync_now();
        let snapshot = session.snapshot()?;
        flashes.remember_state(&snapshot);
        let device = session.public_key()?.filter(|_| session.is_writable());
        let change_token = host.change_token(name);
        Ok(Self { session, snapshot, host, flashes: None, change_token, name, device })
    }

    pub(super) fn may_act(&self, actor: Actor) -> bool {
        self.device.is_some_and(|device| self.snapshot.roster().may_act(device, actor))
    }

    /// Whether the device is that player's own.
    pub(super) fn belongs_to(&self, actor: Actor) -> bool {
        self.device.is_some_and(|device| self.snapshot.roster().is_device_of(device, actor))
    }

    /// The players whose own device this is.
    pub(super) fn own_players(&self) -> impl Iterator<Item = &Person> {
        let owners =
            self.device.into_iter().flat_map(|device| self.snapshot.roster().owners(device));
        owners.filter(|person| self.may_act(Actor::Player(person.id)))
    }

    pub(super) fn is_organizer(&self) -> bool {
        self.device == Some(self.snapshot.roster().organizer())
    }

    /// The names of the players that this device may record for.
    pub(super) fn players(&self) -> Vec<String> {
        let people = self.snapshot.roster().people().iter();
        people
            .filter(|person| self.may_act(Actor::Player(person.id)))
            .map(|person| person.name.to_string())
            .collect()
    }

    /// The actor with this name. With no name it is the officials.
    pub(super) fn actor(&self, name: Option<&str>) -> Result<Actor, Refusal> {
        self.snapshot.roster().actor(name)
    }

    /// Whether the campaign is still in the state whose digest a form carries.
    pub(super) fn is_unchanged_since(&self, digest: &str) -> bool {
        Digest::from_hex(digest) == Some(self.snapshot.digest())
    }

    /// Carries out a command that does not depend on what its page showed.
    pub(super) fn execute<C: Command>(&mut self, command: C) -> Result<C::Outcome> {
        self.execute_with(command, Options::default())
    }

    /// Like [`Self::execute`], but it may only work out what the command would do.
    pub(super) fn execute_or_try<C: Command>(
        &mut self,
        command: C,
        write: Write,
    ) -> Result<C::Outcome> {
        self.execute_with(command, Options { write, ..Options::default() })
    }

    /// Carries out a command, unless the state with this digest has given way to one in which the
    /// command would mean something else.
    pub(super) fn execute_as_seen<C: Command>(
        &mut self,
        command: C,
        digest: &str,
        write: Write,
    ) -> Result<C::Outcome> {
        let digest = Digest::from_hex(digest).unwrap_or_default();
        let seen =
            SeenState { digest, snapshot: self.flashes.and_then(|flashes| flashes.state(digest)) };
        self.execute_with(command, Options { write, seen: Some(seen), ..Options::default() })
    }

    fn execute_with<C: Command>(&mut self, command: C, options: Options) -> Result<C::Outcome> {
        let receipt = self.session.execute(command, options)?;
        self.snapshot = receipt.snapshot;
        Ok(receipt.outcome)
    }

    /// What syncing has brought.
    pub(super) fn sync_summaries(&self) -> Markup {
        html! {
            @for notice in self.session.notices() {
                @if let Notice::Synced(merged) = notice {
                    (exchange::merge_summary(merged, "Came in"))
                }
            }
        }
    }
}
