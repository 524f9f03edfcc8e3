//! One request's hold on a ledger. Dropping it lets other commands in.

use std::path::{Path, PathBuf};

use maud::{Markup, html};

use super::{App, exchange, frame, memory::Memory};
use crate::{
    error::{Code, Error, Refusal, Result},
    event::{Actor, DeviceKey},
    import,
    keys::Home,
    ledger::{Ledger, Merged, Signing, Transaction, Write},
    projection::Snapshot,
};

pub(super) struct Visit<'a> {
    pub(super) path: PathBuf,
    pub(super) ledger: Ledger,
    pub(super) snapshot: Snapshot,
    pub(super) home: &'a Home,
    pub(super) memory: &'a Memory,
    /// It is one of several in the served folder.
    pub(super) is_shelved: bool,
    device: Option<DeviceKey>,
    /// What the remembered folder brought, and any trouble with it.
    synced: Vec<(Merged, Vec<Error>)>,
}

impl<'a> Visit<'a> {
    pub(super) fn open(path: &Path, app: &'a App, memory: &'a mut Memory) -> Result<Self> {
        let mut ledger = import::open_ledger(path)?;
        let synced = vec![ledger.catch_up(&Ok(app.home.clone()))];
        let snapshot = ledger.snapshot()?;
        memory.note_state(&snapshot);
        // A bundle can only be read, so nobody may act in it.
        let device = app.home.device()?.filter(|_| path.is_dir());
        let is_shelved = path != app.root;
        Ok(Self {
            path: path.into(),
            ledger,
            snapshot,
            home: &app.home,
            memory,
            is_shelved,
            device,
            synced,
        })
    }

    pub(super) fn may_act(&self, actor: Actor) -> bool {
        let roster = self.snapshot.roster();
        self.device.is_some_and(|device| roster.may_act(device, actor))
    }

    /// Whether the device is that player's own.
    pub(super) fn belongs_to(&self, actor: Actor) -> bool {
        actor != Actor::Official
            && self.device.is_some_and(|device| self.snapshot.roster().is_own(device, actor))
    }

    pub(super) fn is_organizer(&self) -> bool {
        self.device == Some(self.snapshot.roster().organizer())
    }

    /// The players that this device may record for.
    pub(super) fn players(&self) -> Vec<String> {
        let people = self.snapshot.roster().people().iter();
        people
            .filter(|person| self.may_act(Actor::Player(person.id)))
            .map(|person| person.name.to_string())
            .collect()
    }

    /// A blank name is an official.
    pub(super) fn actor(&self, name: Option<&str>) -> Result<Actor, Refusal> {
        name.map_or(Ok(Actor::Official), |name| {
            Ok(Actor::Player(self.snapshot.roster().find(name)?.id))
        })
    }

    /// For what an official decides having seen the whole campaign. `since` is a state's digest.
    pub(super) fn check_nothing_happened(&self, since: &str) -> Result<(), Refusal> {
        if since == self.snapshot.digest().to_string() {
            return Ok(());
        }
        Err(stale("the campaign has changed since this page was made"))
    }

    /// Signs from `tip`, and moves on to the state after it.
    pub(super) fn sign_from<T>(
        &mut self,
        snapshot: Snapshot,
        write: Write,
        work: impl FnOnce(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        let signing = Signing { home: self.home, write, allow_fork: false };
        let (done, snapshot) = self.ledger.sign(signing, snapshot, work)?;
        self.snapshot = snapshot;
        self.synced.push((Merged::default(), self.ledger.take_warnings()));
        if write == Write::Keep {
            self.publish();
        }
        Ok(done)
    }

    pub(super) fn sign<T>(
        &mut self,
        work: impl FnOnce(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        self.sign_from(self.snapshot.clone(), Write::Keep, work)
    }

    pub(super) fn publish(&mut self) {
        if self.ledger.is_online() {
            self.synced.push(self.ledger.catch_up(&Ok(self.home.clone())));
        }
    }

    /// What syncing brought.
    pub(super) fn news(&self) -> Markup {
        html! {
            @for (merged, _) in self.synced.iter().filter(|(merged, _)| merged.new > 0) {
                (exchange::tell(merged, "Synced"))
            }
        }
    }

    pub(super) fn warnings(&self) -> Markup {
        let warnings = self.synced.iter().flat_map(|(_, warnings)| warnings);
        html! { @for warning in warnings { div.notice { (frame::complaint(warning)) } } }
    }
}

pub(super) fn stale(how: &str) -> Refusal {
    let hint = "look at the game as it is now, and send it again if it still holds";
    Refusal::new(Code::StaleForm, format!("nothing was recorded: {how}"), hint)
}
