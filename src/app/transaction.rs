//! Events that are signed and not yet stored.

use std::{collections::HashMap, sync::Arc};

use super::Session;
use crate::{
    error::{Code, Error, Field, Refusal, Result, Suggestion, hint},
    event::{
        Actor, Body, DeviceKey, Envelope, Event, EventId, Genesis, MAX_PARENTS, Malformed,
        PlayerId, SecretKey, codec,
    },
    history::{History, Role},
    projection::{self, Detail, Projection, ReplayCache, ReplayMemory, Snapshot},
    text,
};

/// With more heads than this, a player's action names only the events that it depends on.
const MAX_HEADS_OF_PLAYER: usize = 16;

/// Events that are signed and not yet stored, with the state after them. Its owner stores all of
/// them or none.
#[derive(Clone)]
pub(crate) struct Transaction {
    pub(super) key: SecretKey,
    pub(super) time: i64,
    pub(super) snapshot: Snapshot,
    signed: Vec<Event>,
    /// An event was signed that may change earlier verdicts, so `snapshot` may be out of date.
    needs_replay: bool,
    /// An event was signed that does not sort last, so the digest of `snapshot` may be wrong.
    is_out_of_order: bool,
    /// The history that it started from, if its game actions may name only what they depend on.
    crowded_history: Option<Arc<History>>,
    /// The first person with each folded name. It is `None` until a name is looked up.
    pub(super) folded_names: Option<HashMap<String, PlayerId>>,
    pub(super) replay_memory: Option<ReplayMemory>,
    /// What the signer should check, although it is allowed.
    pub(super) warnings: Vec<Error>,
}

/// What a transaction comes to.
pub(crate) struct Finished {
    pub(crate) events: Vec<Event>,
    /// The state after the events.
    pub(crate) snapshot: Snapshot,
    /// The cache after the events, if they were replayed.
    pub(super) cache: Option<ReplayCache>,
}

/// Signs a campaign's first event.
pub(super) fn first_event(key: &SecretKey, time: i64, genesis: Genesis) -> Result<Event> {
    let envelope = Envelope {
        campaign: EventId::default(),
        device: key.public(),
        seq: 0,
        previous: None,
        others: Vec::new(),
        time,
        actor: Actor::Official,
        body: codec::encode(&Body::Genesis(Box::new(genesis))),
    };
    key.sign(envelope).map_err(|malformed| too_large(malformed).at("the settings do not fit"))
}

fn too_large(malformed: Malformed) -> Error {
    Error::refused(malformed.to_string(), "make it shorter, or split it")
}

impl Transaction {
    pub(crate) fn new(key: SecretKey, time: i64, snapshot: Snapshot) -> Self {
        Self {
            key,
            time,
            snapshot,
            signed: Vec::new(),
            needs_replay: false,
            is_out_of_order: false,
            crowded_history: None,
            folded_names: None,
            replay_memory: None,
            warnings: Vec::new(),
        }
    }

    /// Lets a player's game actions name only what they depend on, if there are many heads. Only
    /// then is `history` called. Nothing may have been signed yet.
    pub(crate) fn allow_few_parents(
        &mut self,
        history: impl FnOnce() -> Result<Arc<History>>,
    ) -> Result<()> {
        let is_player = self.snapshot.roster().role(self.device()) == Role::Player;
        if is_player && self.snapshot.ledger.heads.len() > MAX_HEADS_OF_PLAYER {
            self.crowded_history = Some(history()?);
        }
        Ok(())
    }

    /// Starts from a full replay instead of the cache, and gives that replay. Nothing may have been
    /// signed yet.
    pub(super) fn start_from_replay(&mut self, session: &Session) -> Result<Projection> {
        let projection = session.project(Detail::Verdicts)?;
        self.snapshot = projection.snapshot.clone();
        Ok(projection)
    }

    /// Lets another device sign from here on, as if it had seen everything so far.
    pub(super) fn pass_to(&mut self, key: SecretKey, time: i64) {
        self.key = key;
        self.time = time;
    }

    pub(crate) fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    pub(super) fn device(&self) -> DeviceKey {
        self.key.public()
    }

    pub(super) fn signed(&self) -> &[Event] {
        &self.signed
    }

    /// Hands over the events signed so far.
    pub(super) fn take_signed(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.signed)
    }

    /// Replays the history that the transaction started from, with all that it has signed.
    pub(super) fn replay(&self, history: &History) -> Result<Projection> {
        let history = history.clone().with(self.signed.iter().cloned())?;
        Projection::new(Arc::new(history), Detail::Verdicts)
    }

    /// Works out the state after the signed events. `cache` is the one from before them, and
    /// `history` is called only if that is not enough.
    pub(crate) fn finish(
        self,
        cache: Option<&ReplayCache>,
        history: impl FnOnce() -> Result<Arc<History>>,
    ) -> Result<Finished> {
        if let Some(cache) = cache.and_then(|cache| cache.with(&self.signed)) {
            let snapshot = cache.snapshot.clone();
            return Ok(Finished { events: self.signed, snapshot, cache: Some(cache) });
        }
        if !self.needs_replay && !self.is_out_of_order {
            return Ok(Finished { events: self.signed, snapshot: self.snapshot, cache: None });
        }
        let history = Arc::new(History::clone(&*history()?).with(self.signed.iter().cloned())?);
        let memory = self.replay_memory.as_ref();
        if !self.needs_replay
            && let Some(after) = memory.and_then(|memory| memory.snapshot_of(&history))
        {
            return Ok(Finished { events: self.signed, snapshot: after, cache: None });
        }
        let after = Projection::new(history, Detail::Verdicts)?;
        if !self.signed.iter().all(|event| self.seal_agrees_with(event, &after)) {
            let message = "nothing was recorded: the ledger's events do not give the state that was to be sealed";
            return Err(Error::damaged(
                message,
                hint!["run ", Suggestion::Repair, ", and try again"].on_page(hint!["try again; if it happens again, use ", Suggestion::Repair]),
            ).message_on_page("nothing was recorded: the stored play does not give the game that was to be sealed"));
        }
        if let Some(memory) = memory {
            memory.remember(&after);
        }
        let cache = Some(ReplayCache::of(&after));
        Ok(Finished { events: self.signed, snapshot: after.snapshot, cache })
    }

    /// Checks a new seal's hash against a full replay, because the cache may be wrong. Any other
    /// event passes.
    fn seal_agrees_with(&self, event: &Event, replay: &Projection) -> bool {
        let Some(Body::Seal(seal)) = event.body() else { return true };
        let mut seals = replay.history.seals().iter().skip(1).zip(&replay.seal_outcomes);
        let replayed = seals.rfind(|(other, _)| replay.graph().id(other.node) == event.id());
        replayed.is_some_and(|(_, outcome)| *outcome == seal.outcome)
            && replay.snapshot.is_contested() == self.snapshot.is_contested()
    }

    /// Refuses a device that is revoked or not on the roster, because no ledger would take its events.
    fn check_is_enrolled(&self) -> Result<(), Refusal> {
        let roster = self.snapshot.roster();
        let device = self.device();
        roster.check_not_revoked(device)?;
        if self.snapshot.ledger.latest.contains_key(&device)
            || roster.owners(device).next().is_some()
        {
            return Ok(());
        }
        let add = Suggestion::AddDevice { name: "YOUR-NAME".into(), key: device.to_string() };
        Err(Refusal::new(
            Code::NotEnrolled,
            "this device is not on the roster, so it can read but not sign",
            hint!["ask ", roster.the_organizer(), " to run ", add, " and send you a new file"]
                .on_page(hint!["ask ", roster.the_organizer(), " for an invitation"]),
        )
        .message_on_page("this device has not joined the campaign, so it can read but not sign"))
    }

    pub(super) fn check_may_act(&self, actor: Actor) -> Result<(), Refusal> {
        self.check_is_enrolled()?;
        self.snapshot.roster().check_may_act(self.device(), actor)
    }

    pub(super) fn check_is_organizer(&self) -> Result<(), Refusal> {
        self.snapshot.roster().check_is_organizer(self.device())
    }

    /// Who acts. With no name it is the officials or, on a player's device, its one player.
    pub(super) fn actor(&self, name: Option<&str>) -> Result<Actor, Refusal> {
        self.check_is_enrolled()?;
        let roster = self.snapshot.roster();
        let owners: Vec<_> = roster.owners(self.device()).collect();
        match (name, roster.role(self.device()), &owners[..]) {
            (Some(name), ..) => Ok(Actor::Player(roster.find(name)?.id)),
            (None, Role::Player, [only]) => Ok(Actor::Player(only.id)),
            (None, Role::Player, [_, ..]) => {
                let names = text::list(owners.iter().map(|owner| &owner.name), "and");
                let hint =
                    hint!["say who acts with ", Field::ACTOR, " NAME"].on_page("choose who acts");
                Err(Refusal::new(Code::PlayersOnly, format!("this device serves {names}"), hint))
            }
            (None, ..) => Ok(Actor::Official),
        }
    }

    /// Signs an event that may change earlier verdicts.
    pub(super) fn sign_for_replay(&mut self, actor: Actor, body: &Body) -> Result<EventId> {
        self.needs_replay = true;
        self.sign(actor, body).map(|event| event.id())
    }

    /// Signs an event that follows every head, unless [`Self::allow_few_parents`] lets it follow
    /// fewer. It checks nothing but the event's size.
    pub(crate) fn sign(&mut self, actor: Actor, body: &Body) -> Result<Event> {
        if let Some(parents) = self.few_parents(actor, body) {
            self.is_out_of_order = true;
            return self.sign_on(parents, actor, body);
        }
        let heads = |this: &Self| Vec::from_iter(this.snapshot.ledger.heads.iter().copied());
        while self.snapshot.ledger.heads.len() >= MAX_PARENTS {
            self.sign_on(heads(self), actor, &Body::Link)?;
        }
        self.sign_on(heads(self), actor, body)
    }

    fn few_parents(&self, actor: Actor, body: &Body) -> Option<Vec<EventId>> {
        let Body::Play(play) = body else { return None };
        projection::dependencies(self.crowded_history.as_ref()?, &self.snapshot, actor, play)
            .filter(|parents| parents.len() < MAX_PARENTS)
    }

    /// Signs an event that follows the device's previous one, and as many of the sorted `parents` as
    /// one event may name.
    fn sign_on(&mut self, parents: Vec<EventId>, actor: Actor, body: &Body) -> Result<Event> {
        let ledger = &self.snapshot.ledger;
        let latest = ledger.latest.get(&self.device());
        let previous = latest.map(|&(_, id)| id);
        let others = parents.into_iter().filter(|&parent| Some(parent) != previous);
        let envelope = Envelope {
            campaign: ledger.campaign,
            device: self.device(),
            seq: latest.map_or(0, |(seq, _)| seq + 1),
            previous,
            others: others.take(MAX_PARENTS - 1).collect(),
            time: self.time,
            actor,
            body: codec::encode(body),
        };
        let event = self.key.sign(envelope).map_err(too_large)?;
        self.snapshot.advance(&event);
        self.signed.push(event.clone());
        Ok(event)
    }
}
