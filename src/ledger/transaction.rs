//! Where events are checked and signed. It touches no disk: its caller keeps all of them or none.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    error::{Code, Error, Field, Refusal, Result, Suggestion, hint},
    event::{
        Actor, Body, DeviceKey, Envelope, Event, EventId, Genesis, MAX_PARENTS, Malformed, Seal,
        SecretKey, codec,
    },
    history::{History, Role},
    projection::{Detail, Projection, SealInfo, Snapshot},
    query::spell,
    rules::{Files, ParseContext},
    text::{self, Line, Note},
};

#[derive(Clone)]
pub(crate) struct Transaction {
    key: SecretKey,
    time: i64,
    pub(super) snapshot: Snapshot,
    signed: Vec<Event>,
    /// Something was signed that may change earlier verdicts, so `tip` no longer tells the state.
    needs_replay: bool,
}

/// A game action that was signed.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Recorded {
    pub(crate) id: EventId,
    pub(crate) action: String,
    /// Every change that it made, with its reason.
    pub(crate) effects: Vec<String>,
}

pub(super) fn first_event(key: &SecretKey, time: i64, genesis: Genesis) -> Result<Event> {
    let (campaign, device, body) =
        (EventId::default(), key.public(), codec::encode(&Body::Genesis(Box::new(genesis))));
    let envelope = Envelope {
        campaign,
        device,
        seq: 0,
        previous: None,
        others: Vec::new(),
        time,
        actor: Actor::Official,
        body,
    };
    key.sign(envelope).map_err(|malformed| too_large(malformed).at("the settings do not fit"))
}

fn too_large(malformed: Malformed) -> Error {
    Error::refused(malformed.to_string(), "make it shorter, or split it")
}

impl Transaction {
    pub(crate) fn new(key: SecretKey, time: i64, snapshot: Snapshot) -> Self {
        Self { key, time, snapshot, signed: Vec::new(), needs_replay: false }
    }

    /// Another device takes over, having seen everything so far.
    pub(super) fn pass_to(&mut self, key: SecretKey, time: i64) {
        (self.key, self.time) = (key, time);
    }

    pub(crate) fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    pub(super) fn device(&self) -> DeviceKey {
        self.key.public()
    }

    /// Hands over the events signed so far.
    pub(super) fn take_signed(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.signed)
    }

    /// The projection of `history`, which this desk started from, with all signed since.
    pub(super) fn replay(&self, history: &History, detail: Detail) -> Result<Projection> {
        Projection::new(Arc::new(history.clone().with(self.signed.iter().cloned())?), detail)
    }

    /// The events, and the state after them.
    pub(crate) fn finish(
        self,
        history: impl FnOnce() -> Result<Arc<History>>,
    ) -> Result<(Vec<Event>, Snapshot)> {
        if !self.needs_replay {
            return Ok((self.signed, self.snapshot));
        }
        let after = self.replay(&*history()?, Detail::Verdicts)?;
        // This desk may have started from the cache, on which no seal may rest.
        let seals = after.history.seals().iter().skip(1).zip(&after.seal_outcomes);
        let is_borne_out = |event: &Event| match event.body() {
            Some(Body::Seal(seal)) => {
                let own = seals.clone().rfind(|(own, _)| after.graph().id(own.node) == event.id());
                own.is_some_and(|(_, outcome)| *outcome == seal.outcome)
                    && after.snapshot.is_contested() == self.snapshot.is_contested()
            }
            _ => true,
        };
        if !self.signed.iter().all(is_borne_out) {
            let message = "nothing was recorded: the ledger's events do not give the state that was to be sealed";
            return Err(Error::damaged(
                message,
                hint!["run ", Suggestion::Repair, ", and try again"],
            ));
        }
        Ok((self.signed, after.snapshot))
    }

    /// Whether this device may sign at all: no ledger would take a stranger's event.
    fn check_is_enrolled(&self) -> Result<(), Refusal> {
        let (roster, device) = (self.snapshot.roster(), self.device());
        roster.check_not_revoked(device)?;
        if self.snapshot.ledger.latest.contains_key(&device)
            || roster.owners(device).next().is_some()
        {
            return Ok(());
        }
        Err(Refusal::new(
            Code::NotEnrolled,
            "this device is not on the roster, so it can read but not sign",
            hint![
                format!("ask {} to run ", roster.the_organizer()),
                Suggestion::AddDevice { name: "YOUR-NAME".into(), key: device.to_string() },
                " and send you a new file"
            ],
        ))
    }

    pub(super) fn check_may_act(&self, actor: Actor) -> Result<(), Refusal> {
        self.check_is_enrolled()
            .and_then(|()| self.snapshot.roster().check_may_act(self.device(), actor))
    }

    pub(super) fn check_is_organizer(&self) -> Result<(), Refusal> {
        self.snapshot.roster().check_is_organizer(self.device())
    }

    /// Signs a body that may change earlier verdicts.
    pub(super) fn sign_official(&mut self, body: &Body) -> Result<EventId> {
        self.needs_replay = true;
        self.sign(Actor::Official, body).map(|event| event.id())
    }

    /// Signs on top of every head. It checks nothing but the size.
    pub(crate) fn sign(&mut self, actor: Actor, body: &Body) -> Result<Event> {
        while self.snapshot.ledger.heads.len() >= MAX_PARENTS {
            self.sign_on_some_heads(actor, &Body::Link)?;
        }
        self.sign_on_some_heads(actor, body)
    }

    fn sign_on_some_heads(&mut self, actor: Actor, body: &Body) -> Result<Event> {
        let (ledger_state, device) = (&self.snapshot.ledger, self.device());
        let latest = ledger_state.latest.get(&device);
        let (seq, previous) = (latest.map_or(0, |(seq, _)| seq + 1), latest.map(|&(_, id)| id));
        let others = ledger_state
            .heads
            .iter()
            .copied()
            .filter(|&head| Some(head) != previous)
            .take(MAX_PARENTS - 1)
            .collect();
        let (campaign, time, body) = (ledger_state.campaign, self.time, codec::encode(body));
        let envelope = Envelope { campaign, device, seq, previous, others, time, actor, body };
        let event = self.key.sign(envelope).map_err(too_large)?;
        self.snapshot.note(&event);
        self.signed.push(event.clone());
        Ok(event)
    }

    /// With no name: an official's own act or, on a player's device, its one player's.
    fn actor(&self, speaker: Option<&str>) -> Result<Actor, Refusal> {
        let (roster, device) = (self.snapshot.roster(), self.device());
        self.check_is_enrolled()?;
        let owners: Vec<_> = roster.owners(device).collect();
        match (speaker, roster.role(device), &owners[..]) {
            (Some(name), ..) => Ok(Actor::Player(roster.find(name)?.id)),
            (None, Role::Player, [only]) => Ok(Actor::Player(only.id)),
            (None, Role::Player, [_, ..]) => {
                let names = text::list(owners.iter().map(|owner| &owner.name), "and");
                Err(Refusal::new(
                    Code::PlayersOnly,
                    format!("this device serves {names}"),
                    hint!["say who acts with ", Field::ACTOR, " NAME"],
                ))
            }
            (None, ..) => Ok(Actor::Official),
        }
    }

    pub(crate) fn record(&mut self, line: &Line, files: Files) -> Result<Recorded> {
        let actor = self.actor(line.speaker.as_deref())?;
        self.check_may_act(actor)?;
        let action = self
            .snapshot
            .engine
            .game()
            .parse(&line.words, &ParseContext { actor, roster: self.snapshot.roster(), files })?;
        self.play(actor, action)
    }

    pub(crate) fn play(&mut self, actor: Actor, action: Vec<u8>) -> Result<Recorded> {
        self.check_may_act(actor)?;
        if self.snapshot.game().needs_seal(&action) {
            // On a copy first, so that a refused action leaves no seal behind.
            let mut sealed = self.clone();
            sealed.seal(None)?;
            let recorded = sealed.sign_action(actor, action)?;
            *self = sealed;
            return Ok(recorded);
        }
        self.sign_action(actor, action)
    }

    fn sign_action(&mut self, actor: Actor, action: Vec<u8>) -> Result<Recorded> {
        let context =
            self.snapshot.engine.context(actor, EventId::default(), self.snapshot.roster());
        let action =
            self.snapshot.game().complete(&context, &action, &self.snapshot.secrets(&self.key))?;
        let play = self.snapshot.engine.prepare(actor, action, self.snapshot.roster())?;
        let action = spell(&self.snapshot, actor, &play.action);
        let event = self.sign(actor, &Body::Play(play.clone()))?;
        Ok(Recorded {
            id: event.id(),
            action,
            effects: self.snapshot.play(event.id(), actor, &play)?,
        })
    }

    pub(crate) fn dispute(
        &mut self,
        speaker: Option<&str>,
        event: EventId,
        reason: Note,
    ) -> Result<EventId> {
        let actor = self.actor(speaker)?;
        self.check_may_act(actor)?;
        self.sign(actor, &Body::Dispute { event, reason }).map(|event| event.id())
    }

    /// `None` if there is nothing new to seal.
    pub(crate) fn seal(&mut self, hand_over: Option<&str>) -> Result<Option<EventId>> {
        self.check_is_organizer()?;
        let organizer = hand_over.map_or(Ok(self.device()), |typed| self.find_device(typed))?;
        let ledger_state = &self.snapshot.ledger;
        ledger_state.roster.check_not_revoked(organizer)?;
        if self.snapshot.is_contested() {
            let (conflicts, forks) = (
                text::count(ledger_state.conflicts, "open conflict"),
                text::count(ledger_state.forks, "open fork"),
            );
            let message = format!("cannot seal while the state is contested: {conflicts}, {forks}");
            return Err(Refusal::new(
                Code::Contested,
                message,
                hint![Suggestion::Audit, " shows each, with the commands that settle it"],
            )
            .into());
        }
        if ledger_state.events == ledger_state.seal.events && organizer == self.device() {
            return Ok(None);
        }
        let seal = Seal {
            previous: ledger_state.seal.id,
            organizer,
            rules_version: self.snapshot.engine.version(),
            outcome: self.snapshot.outcome(),
        };
        let number = ledger_state.seal.number + 1;
        let id = self.sign_official(&Body::Seal(Box::new(seal)))?;
        self.snapshot.ledger.seal = SealInfo {
            number,
            id,
            events: self.snapshot.ledger.events,
            round: self.snapshot.game().round(),
        };
        Ok(Some(id))
    }
}
