//! Plays actions, under the rules that hold in every game: an action keeps to its step, saying a
//! thing twice is harmless, and a result needs both sides or an official.

mod reports;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::tally::Tally;
use crate::{
    error::{Code, Refusal, Suggestion, hint},
    event::{Actor, Digest, EventId, Play, Secrets, Step, codec},
    history::Roster,
    rules::{ActionKind, Context, Game, Offer, RulesetInfo, Sampler},
};

/// An action, and the event in whose name it is played.
#[derive(Clone, Copy)]
pub(crate) struct PlayedAction<'a> {
    pub(crate) event: EventId,
    pub(crate) actor: Actor,
    pub(crate) play: &'a Play,
}

impl PlayedAction<'_> {
    /// An event that it had not seen might come after it in another order, so it cannot answer one.
    fn answers(&self, later: &dyn EpochView) -> Result<Option<EventId>, Refusal> {
        match self.play.answers {
            Some(event) if !later.saw(self.event, event) => Err(wrong_answer()),
            answers => Ok(answers),
        }
    }
}

/// The rest of the epoch. A result must not depend on the order of its reports, so before the
/// players' agreement makes it count, the reports that come later in that order are heard too.
pub(crate) trait EpochView {
    fn reports(&self, step: &Step) -> Vec<PlayedAction<'_>>;
    fn saw(&self, event: EventId, earlier: EventId) -> bool;
}

pub(crate) struct NoLaterEvents;

impl EpochView for NoLaterEvents {
    fn reports(&self, _: &Step) -> Vec<PlayedAction<'_>> {
        Vec::new()
    }

    fn saw(&self, _: EventId, _: EventId) -> bool {
        true
    }
}

/// How an action that was not refused went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Application {
    /// It changed the game.
    Applied,
    /// It said again what had been played.
    Duplicate,
    /// It stands behind a result that does not count yet.
    Pending,
}

#[derive(Clone)]
pub(crate) struct Engine {
    game: Box<dyn Game>,
    /// The version of the rules in force.
    version: u32,
    index: StepIndex,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct StepIndex {
    tallies: BTreeMap<Step, Tally>,
    /// The plain actions played at each step, by wording.
    said: BTreeMap<Step, BTreeMap<Digest, EventId>>,
    /// For each echo, the event that it repeated: an answer to either is an answer to both.
    originals: BTreeMap<EventId, EventId>,
}

impl StepIndex {
    fn forget_passed(&mut self, game: &dyn Game) {
        self.tallies.retain(|step, _| !game.has_passed(step));
        self.said.retain(|step, _| !game.has_passed(step));
    }
}

type Story<'a> = Option<&'a mut Vec<String>>;

fn tell(story: &mut Story, line: impl FnOnce() -> String) {
    if let Some(story) = story {
        story.push(line());
    }
}

impl Engine {
    /// Takes a game that has just started, at version 1.
    pub(super) fn new(game: Box<dyn Game>) -> Self {
        Self { game, version: 1, index: StepIndex::default() }
    }

    pub(crate) fn version(&self) -> u32 {
        self.version
    }

    /// Moves the rules on to `version`, one version at a time. They never go back.
    pub(crate) fn upgrade(&mut self, version: u32) {
        while self.version < version {
            self.version += 1;
            self.game.upgrade(self.version);
        }
    }

    /// What the rules know of an action by `actor` in `event`.
    pub(crate) fn context<'a>(
        &self,
        actor: Actor,
        event: EventId,
        roster: &'a Roster,
    ) -> Context<'a> {
        Context::new(actor, event, self.version, roster)
    }

    pub(crate) fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// Only for showing: with secrets open, the rules would give other verdicts.
    pub(crate) fn opened(&self, secrets: &Secrets) -> Self {
        Self { game: self.game.opened(secrets), version: self.version, index: self.index.clone() }
    }

    /// The results that are reported and do not count yet.
    pub(crate) fn pending(&self) -> impl Iterator<Item = (&Step, &Tally)> {
        self.index
            .tallies
            .iter()
            .filter(|(step, tally)| tally.is_open() && !self.game.has_passed(step))
    }

    pub(super) fn tally(&self, step: &Step) -> Option<&Tally> {
        self.index.tallies.get(step)
    }

    /// Drops what only an action for a passed step could need.
    pub(crate) fn forget_passed(&mut self) {
        self.index.forget_passed(&*self.game);
    }

    pub(super) fn forget_if_passed(&mut self, step: &Step) {
        if self.game.has_passed(step) {
            self.index.tallies.remove(step);
            self.index.said.remove(step);
        }
    }

    pub(super) fn save(&self) -> Vec<u8> {
        let mut index = self.index.clone();
        index.forget_passed(&*self.game);
        codec::encode(&(index, self.version, self.game.save()))
    }

    pub(super) fn resume(rules: &RulesetInfo, saved: &[u8]) -> Option<Self> {
        let (index, version, game): (StepIndex, u32, Vec<u8>) = codec::decode(saved)?;
        Some(Self { game: (rules.resume)(&game)?, version, index })
    }

    /// Equal for identical actions.
    pub(super) fn action_hash(&self, actor: Actor, play: &Play) -> Digest {
        let answers = play.answers.map(|event| self.original(event));
        Digest::of(&[&codec::encode(&(actor, &play.step, play.repeat, answers)), &play.action])
    }

    fn original(&self, event: EventId) -> EventId {
        self.index.originals.get(&event).copied().unwrap_or(event)
    }

    fn said(&self, step: &Step, action_hash: Digest) -> Option<EventId> {
        self.index.said.get(step)?.get(&action_hash).copied()
    }

    /// Ties an action to this moment, or says why it would not be taken now.
    pub(crate) fn prepare(
        &self,
        actor: Actor,
        action: Vec<u8>,
        roster: &Roster,
    ) -> Result<Play, Refusal> {
        let (step, answers) = self.game.target(actor, &action)?;
        let kind = self.game.kind(&action)?;
        let mut play = Play { step, repeat: 0, answers, action };
        let context = self.context(actor, EventId::default(), roster);
        // The same report again is harmless, though the rules would no longer take it.
        let is_echo = self.tally(&play.step).is_some_and(|tally| tally.counts(&play.action));
        if kind != ActionKind::Confirm && !is_echo {
            self.game.effects_hash(&context, &play.action)?;
        }
        if kind == ActionKind::Plain {
            while self.said(&play.step, self.action_hash(actor, &play)).is_some() {
                play.repeat += 1;
            }
            return Ok(play);
        }
        self.stamp_voice((actor, kind), play, roster)
    }

    /// The legal actions of `actor`.
    pub(crate) fn options(
        &self,
        actor: Actor,
        roster: &Roster,
        sampler: &mut Sampler,
    ) -> Vec<Offer<Vec<u8>>> {
        let legal = |offer: Offer<Vec<u8>>| {
            if offer.is_incomplete {
                return Some(offer);
            }
            let play = self.prepare(actor, offer.action.clone(), roster).ok()?;
            let kind = self.game.kind(&play.action).ok()?;
            match self.tally(&play.step) {
                Some(tally) if kind != ActionKind::Plain && tally.has_spoken(actor) => None,
                Some(_)
                    if matches!(kind, ActionKind::Report | ActionKind::Toss)
                        && actor != Actor::Official =>
                {
                    Some(Offer::new(
                        play.action,
                        "only if the report is wrong: one that differs leaves it to an official",
                    ))
                }
                _ => Some(offer),
            }
        };
        self.game.offers(actor, sampler).into_iter().filter_map(legal).collect()
    }

    pub(crate) fn take(
        &mut self,
        (action, kind): (PlayedAction, ActionKind),
        roster: &Roster,
        later: &dyn EpochView,
        story: Story,
    ) -> Result<Application, Refusal> {
        if kind != ActionKind::Plain {
            return self.take_voice(action, roster, later, story);
        }
        self.take_plain((action, self.action_hash(action.actor, action.play)), roster, later, story)
    }

    /// For a caller that has the action's wording at hand.
    pub(super) fn take_plain(
        &mut self,
        (action, action_hash): (PlayedAction, Digest),
        roster: &Roster,
        later: &dyn EpochView,
        mut story: Story,
    ) -> Result<Application, Refusal> {
        let PlayedAction { event, play, .. } = action;
        let answers = action.answers(later)?.map(|event| self.original(event));
        if let Some(original) = self.said(&play.step, action_hash) {
            self.index.originals.insert(event, original);
            tell(&mut story, || {
                format!("the same as {}, which has counted already", original.short())
            });
            return Ok(Application::Duplicate);
        }
        if self.check_step(action)? != answers {
            return Err(wrong_answer());
        }
        self.game.play(&self.context(action.actor, event, roster), &play.action, story)?;
        self.index.said.entry(play.step.clone()).or_default().insert(action_hash, event);
        Ok(Application::Applied)
    }

    /// Gives the event that the action has to answer.
    fn check_step(
        &self,
        PlayedAction { actor, play, .. }: PlayedAction,
    ) -> Result<Option<EventId>, Refusal> {
        let (step, answers) = self.game.target(actor, &play.action)?;
        if step == play.step {
            return Ok(answers);
        }
        let when = if self.game.has_passed(&play.step) { "had passed" } else { "had not come" };
        let message =
            format!("it was meant for a moment ({}) that {when}", self.game.place(&play.step));
        Err(Refusal::new(
            Code::WrongStep,
            message,
            hint![
                "if it is still wanted, ",
                Suggestion::ShowNext,
                " says what can be recorded now"
            ],
        ))
    }
}

fn wrong_answer() -> Refusal {
    let hint = hint!["answer what stands now; ", Suggestion::ShowNext, " prints the commands"];
    Refusal::new(Code::WrongAnswer, "it answers an event that does not stand", hint)
}
