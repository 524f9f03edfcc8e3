//! Recording game actions.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Command, Session, Transaction, execute::stale};
use crate::{
    error::{Refusal, Result},
    event::{Actor, Body, EventId, Play, Step},
    projection::Snapshot,
    query::{describe_action, script_line},
    rules::{ActionInput, Doubt, Files, ParseContext, no_files},
    text::{Line, Script},
};

/// Records one action from its line.
pub(crate) struct Record<'a> {
    pub(crate) line: Line,
    pub(crate) files: Files<'a>,
}

/// Records one action from a form, which cannot name files.
pub(crate) struct RecordInput<'a> {
    pub(crate) speaker: Option<&'a str>,
    pub(crate) input: &'a ActionInput,
}

/// Records one action that is encoded already, such as an offer. No name has to be looked up.
pub(crate) struct RecordEncoded<'a> {
    pub(crate) speaker: Option<&'a str>,
    pub(crate) action: &'a [u8],
}

/// Records every action of a script, or none.
pub(crate) struct RecordScript<'a> {
    pub(crate) script: &'a Script,
    pub(crate) files: Files<'a>,
}

/// A game action that was signed.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Recorded {
    pub(crate) id: EventId,
    #[serde(skip)]
    pub(crate) actor: Actor,
    pub(crate) action: String,
    /// The action as one sentence with no full stop, for a page or a chat.
    #[serde(skip)]
    pub(crate) sentence: String,
    /// Every change that it made, with its reason.
    pub(crate) effects: Vec<String>,
    /// What looks like a slip in it, for a host that has not shown that beforehand.
    #[serde(skip)]
    pub(crate) doubts: Vec<Doubt>,
}

impl Command for Record<'_> {
    type Outcome = Recorded;

    fn sign(self, transaction: &mut Transaction, _: &Session) -> Result<Recorded> {
        transaction.record(&self.line, self.files)
    }
}

impl Command for RecordInput<'_> {
    type Outcome = Recorded;

    fn sign(self, transaction: &mut Transaction, _: &Session) -> Result<Recorded> {
        let actor = transaction.actor(self.speaker)?;
        transaction.check_may_act(actor)?;
        transaction.play(actor, self.read(&transaction.snapshot, actor)?)
    }

    fn check_still_meant(&self, then: Option<&Snapshot>, now: &Snapshot) -> Result<(), Refusal> {
        check_same_meaning(self.speaker, then, now, |snapshot, actor| self.read(snapshot, actor))
    }
}

impl Command for RecordEncoded<'_> {
    type Outcome = Recorded;

    fn sign(self, transaction: &mut Transaction, _: &Session) -> Result<Recorded> {
        let actor = transaction.actor(self.speaker)?;
        transaction.play(actor, self.action.into())
    }

    fn check_still_meant(&self, then: Option<&Snapshot>, now: &Snapshot) -> Result<(), Refusal> {
        check_same_meaning(self.speaker, then, now, |_, _| Ok(self.action.into()))
    }
}

/// Play at other tables does not matter, as long as the action means what it meant on the page.
fn check_same_meaning(
    speaker: Option<&str>,
    then: Option<&Snapshot>,
    now: &Snapshot,
    read: impl Fn(&Snapshot, Actor) -> Result<Vec<u8>, Refusal>,
) -> Result<(), Refusal> {
    let actor = now.roster().actor(speaker)?;
    let moved_on = || stale("this form was made for an earlier step of the game");
    let meaning = |snapshot| Meaning::of(snapshot, actor, read(snapshot, actor)?);
    let meant = meaning(then.ok_or_else(moved_on)?)?;
    if meaning(now).is_ok_and(|meaning| meaning == meant) { Ok(()) } else { Err(moved_on()) }
}

/// All that would be signed for an action in one state.
#[derive(PartialEq)]
struct Meaning {
    action: Vec<u8>,
    step: Step,
    /// The event that it answers, by the game's rules.
    answers: Option<EventId>,
    /// What would be signed, with the report that it confirms. This is `None` if it would be refused,
    /// or has yet to be completed.
    play: Option<Play>,
}

impl RecordInput<'_> {
    /// The action that the input means in this state.
    pub(crate) fn read(&self, snapshot: &Snapshot, actor: Actor) -> Result<Vec<u8>, Refusal> {
        let context = ParseContext { actor, roster: snapshot.roster(), files: &no_files };
        snapshot.game().read(self.input, &context)
    }
}

impl Meaning {
    fn of(snapshot: &Snapshot, actor: Actor, action: Vec<u8>) -> Result<Self, Refusal> {
        let play = snapshot.engine.prepare(actor, action.clone(), snapshot.roster()).ok();
        let (step, answers) = snapshot.game().target(actor, &action)?;
        Ok(Self { action, step, answers, play })
    }
}

impl Command for RecordScript<'_> {
    type Outcome = Vec<Recorded>;

    fn sign(self, transaction: &mut Transaction, _: &Session) -> Result<Vec<Recorded>> {
        self.script.each(|line| transaction.record(line, self.files))
    }
}

impl Transaction {
    /// Reads an action's line, and plays it.
    pub(crate) fn record(&mut self, line: &Line, files: Files) -> Result<Recorded> {
        let actor = self.actor(line.speaker.as_deref())?;
        self.check_may_act(actor)?;
        let context = ParseContext { actor, roster: self.snapshot.roster(), files };
        let action = self.snapshot.game().parse(&line.words, &context)?;
        self.play(actor, action)
    }

    /// Checks an encoded action against the rules, signs it and applies it.
    pub(crate) fn play(&mut self, actor: Actor, action: Vec<u8>) -> Result<Recorded> {
        self.check_may_act(actor)?;
        if !self.snapshot.game().needs_seal(&action) {
            return self.sign_action(actor, &action);
        }
        // This works on a copy, so that a refused action leaves no seal behind.
        let mut sealed = self.clone();
        let mut effects = Vec::new();
        while let Some(first) =
            sealed.snapshot.game().before_seal(&sealed.snapshot.secrets(&self.key))
        {
            effects.extend(sealed.sign_action(Actor::Official, &first)?.effects);
        }
        sealed.seal(&super::MakeSeal::default())?;
        let mut recorded = sealed.sign_action(actor, &action)?;
        recorded.effects.extend(effects);
        *self = sealed;
        Ok(recorded)
    }

    fn sign_action(&mut self, actor: Actor, action: &[u8]) -> Result<Recorded> {
        let snapshot = &self.snapshot;
        let reported = snapshot.engine.reported_steps();
        let context = snapshot
            .engine
            .context(actor, EventId::default(), snapshot.roster())
            .at_time(self.time)
            .with_reports(&reported);
        let secrets = snapshot.secrets(&self.key);
        snapshot.engine.check_is_in_version(action)?;
        let doubts = snapshot.doubts(actor, action, &self.key);
        let action = snapshot.game().complete(&context, action, &secrets)?;
        let play = snapshot.engine.prepare(actor, action, snapshot.roster())?;
        let line = script_line(snapshot, actor, &play.action);
        let sentence = describe_action(snapshot, actor, &play.step, &play.action).sentence;
        let id = self.sign(actor, &Body::Play(play.clone()))?.id();
        let effects = self.snapshot.play(id, actor, &play)?;
        Ok(Recorded { id, actor, sentence, action: line, effects, doubts })
    }
}
