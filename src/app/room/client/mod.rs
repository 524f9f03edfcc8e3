//! The phone's side of the room: what it asks next, and what it makes of a reply. The host does the
//! sending and the waiting.

mod by_code;
mod exchange;
mod progress;

use std::sync::Arc;

pub(crate) use exchange::{Contact, Next};
use progress::Progress;
use serde::{Deserialize, Serialize};

use crate::{
    app::{Device, KeyBackup, Memo, OtherKey, Session},
    bundle::{
        Answer,
        room::{Call, JoinRequest, JoinStatus, Rejection, Status, Ticket},
    },
    error::{Error, Result},
    event::{DeviceKey, Digest, Event, EventId, SecretKey, codec},
    text::Name,
};

/// One device's dealings with one room.
pub(crate) struct Client {
    device: Arc<dyn Device>,
    memo: Memo,
    state: State,
}

/// What the device's memo holds. Losing it loses no event, because the room is then asked afresh.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct State {
    campaign: Option<EventId>,
    /// It is `None` until the room has said what it holds.
    progress: Option<Progress>,
    /// Whether the person has chosen to watch without joining.
    is_watching: bool,
    join: Option<JoinRequest>,
    /// Whether the organizer has declined that request.
    is_declined: bool,
    /// The time of the player's last call for a judge, and what became of it.
    call: Option<(i64, CallStage)>,
    /// The calls that this phone's judge has answered, until the room has closed them.
    answered: Vec<Call>,
    /// The room's last status. It is `None` if the phone has asked for something else since.
    status: Option<Status>,
    rejection: Option<Rejection>,
}

/// What became of a player's call for a judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum CallStage {
    /// It has not reached the room yet.
    Unsent,
    Open,
    Answered,
    Cancelled,
}

impl Client {
    /// `room` is the room's address.
    pub(crate) fn open(device: Arc<dyn Device>, room: &str) -> Self {
        let memo = Memo::Room(Digest::of(&[room.as_bytes()]));
        let state = device.memo(memo).and_then(|text| codec::decode(&hex::decode(text).ok()?));
        Self { device, memo, state: state.unwrap_or_default() }
    }

    /// Changes the state, and stores it if it now differs.
    fn change(&mut self, change: impl FnOnce(&mut State)) -> Result<()> {
        let mut state = self.state.clone();
        change(&mut state);
        if state != self.state {
            self.device.set_memo(self.memo, &hex::encode(codec::encode(&state)))?;
            self.state = state;
        }
        Ok(())
    }

    /// A value that changes whenever the state does.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn digest(&self) -> Digest {
        Digest::of(&[&codec::encode(&self.state)])
    }

    /// The room's campaign, once the room has named it.
    pub(crate) fn campaign(&self) -> Option<EventId> {
        self.state.campaign
    }

    fn public_key(&self) -> Option<DeviceKey> {
        self.device.key().ok().flatten().map(|key| key.public())
    }

    /// The remembered progress, unless it was counted in another log than that of `copy`.
    fn progress(&self, copy: &Session) -> Result<Option<&Progress>> {
        let log = copy.history()?.graph();
        Ok(self.state.progress.as_ref().filter(|progress| progress.matches_log(log)))
    }

    /// The events of the phone's copy that the room is not known to hold, parents first.
    pub(crate) fn undelivered(&self, copy: &Session) -> Result<Vec<Event>> {
        let graph = copy.history()?.graph();
        Ok(match self.progress(copy)? {
            Some(progress) => progress.undelivered(graph).cloned().collect(),
            None => graph.events().cloned().collect(),
        })
    }

    /// Whether the room is known to hold all that this device has signed.
    pub(crate) fn has_delivered_own(&self, copy: &Session) -> Result<bool> {
        let own = self.public_key();
        Ok(self.undelivered(copy)?.iter().all(|event| Some(event.envelope().device) != own))
    }

    /// Why the room did not store the events that were sent last.
    pub(crate) fn rejection(&self) -> Option<Rejection> {
        self.state.rejection
    }

    pub(crate) fn is_watching(&self) -> bool {
        self.state.is_watching
    }

    /// Chooses to watch, and withdraws any request to join. It makes no key.
    pub(crate) fn watch(&mut self) -> Result<()> {
        self.change(|state| {
            state.is_watching = true;
            state.join = None;
            state.is_declined = false;
            state.status = None;
        })
    }

    /// Asks to be enrolled, in the place of any earlier request. It makes a key if there is none.
    pub(crate) fn ask_to_join(
        &mut self,
        name: Name,
        is_judge: bool,
        ticket: Option<Ticket>,
    ) -> Result<()> {
        let unknown = || Error::refused("the organizer has not been reached yet", "try again");
        let campaign = self.state.campaign.ok_or_else(unknown)?;
        let answer = Answer::new(campaign, name, self.device.signer()?.key());
        self.change(|state| {
            state.is_watching = false;
            state.join = Some(JoinRequest { answer, is_judge, ticket });
            state.is_declined = false;
            state.status = None;
        })
    }

    /// The request to join that the device's present key has made.
    pub(crate) fn join(&self) -> Option<&JoinRequest> {
        self.state.join.as_ref().filter(|join| Some(join.answer.device) == self.public_key())
    }

    /// A declined request is no longer sent. The room then forgets it, so it can be made again.
    fn join_to_send(&self) -> Option<&JoinRequest> {
        self.join().filter(|_| !self.state.is_declined)
    }

    /// What became of the request to join. It is `None` until the room has had it.
    pub(crate) fn join_status(&self) -> Option<JoinStatus> {
        if self.state.is_declined {
            return Some(JoinStatus::Declined);
        }
        self.state.status.as_ref()?.join
    }

    /// Gives the device a new key, with which it can join again. The old key is kept aside.
    pub(crate) fn renew_key(&mut self) -> Result<()> {
        let halves = zeroize::Zeroizing::new([self.device.nonce()?, self.device.nonce()?]);
        let seed = zeroize::Zeroizing::new(std::array::from_fn(|at| halves.as_flattened()[at]));
        let backup = KeyBackup { key: SecretKey::from_seed(&seed), signed: Default::default() };
        self.device.restore(backup, OtherKey::MoveAside)?;
        self.change(|state| {
            let (campaign, progress) = (state.campaign, state.progress.take());
            *state = State { campaign, progress, ..State::default() };
        })
    }

    /// The time of the player's last call for a judge, and what became of it.
    pub(crate) fn call(&self) -> Option<(i64, CallStage)> {
        self.state.call
    }

    /// The time of the player's call, while it waits for a judge.
    fn waiting_call(&self) -> Option<i64> {
        let (at, stage) = self.state.call?;
        matches!(stage, CallStage::Unsent | CallStage::Open).then_some(at)
    }

    pub(crate) fn call_judge(&mut self) -> Result<()> {
        if self.waiting_call().is_some() {
            return Ok(());
        }
        // The room tells calls apart by their times, so no two may have the same.
        let earliest = self.state.call.map_or(i64::MIN, |(last, _)| last.saturating_add(1));
        let at = self.device.now().max(earliest);
        self.change(|state| state.call = Some((at, CallStage::Unsent)))
    }

    pub(crate) fn cancel_call(&mut self) -> Result<()> {
        self.change(|state| state.call = state.call.map(|(at, _)| (at, CallStage::Cancelled)))
    }

    /// The calls that wait for a judge, the oldest first. Only an official's phone knows them all.
    pub(crate) fn open_calls(&self) -> Vec<Call> {
        let calls = self.state.status.iter().flat_map(|status| &status.calls);
        calls.filter(|call| !self.state.answered.contains(call)).copied().collect()
    }

    pub(crate) fn answer_call(&mut self, call: Call) -> Result<()> {
        let is_open = self.open_calls().contains(&call);
        self.change(|state| state.answered.extend(is_open.then_some(call)))
    }
}
