//! Plays actions under the rules that hold in every game: an action counts only at its step, a
//! duplicate is harmless, and a result needs both sides or an official.

mod reports;
mod revisions;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::tally::Tally;
use crate::{
    error::{Code, Refusal, Suggestion, hint},
    event::{Actor, Digest, EventId, Play, Secrets, Step, codec},
    history::Roster,
    rules::{ActionKind, Context, Game, Offer, RulesetInfo, Sampler},
    text,
};

/// An action, and the event in whose name it is played.
#[derive(Clone, Copy)]
pub(crate) struct PlayedAction<'a> {
    pub(crate) event: EventId,
    pub(crate) actor: Actor,
    pub(crate) play: &'a Play,
    /// The epoch whose members it may name.
    pub(crate) roster_epoch: usize,
    /// Whether it withdraws the report in `play`, instead of making it.
    pub(crate) is_retraction: bool,
}

impl<'a> PlayedAction<'a> {
    /// An action of the open epoch.
    pub(crate) fn new(event: EventId, actor: Actor, play: &'a Play, roster: &Roster) -> Self {
        Self { event, actor, play, roster_epoch: roster.epoch(), is_retraction: false }
    }

    /// The event that the action answers. It may only answer one of its ancestors.
    fn answers(&self, epoch: &dyn EpochView) -> Result<Option<EventId>, Refusal> {
        match self.play.answers {
            Some(event) if !epoch.saw(self.event, event) => Err(wrong_answer()),
            answers => Ok(answers),
        }
    }
}

/// What the engine can see of the current epoch. A result must not depend on the order of its
/// reports, so before the players' agreement makes it count, the later reports are read too.
pub(crate) trait EpochView {
    /// The reports and confirmations for `step` that have yet to be played.
    fn reports(&self, step: &Step) -> Vec<PlayedAction<'_>>;
    /// The actions that will be played in an event's place. There are none if it has been played.
    fn actions_to_come(&self, event: EventId) -> Vec<PlayedAction<'_>>;
    /// Whether `earlier` is `event` or one of its ancestors.
    fn saw(&self, event: EventId, earlier: EventId) -> bool;
}

/// The epoch as it looks to an action that has seen every other event.
pub(crate) struct NoLaterEvents;

impl EpochView for NoLaterEvents {
    fn reports(&self, _: &Step) -> Vec<PlayedAction<'_>> {
        Vec::new()
    }

    fn actions_to_come(&self, _: EventId) -> Vec<PlayedAction<'_>> {
        Vec::new()
    }

    fn saw(&self, _: EventId, _: EventId) -> bool {
        true
    }
}

/// What an accepted action did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Application {
    /// It changed the game.
    Applied,
    /// It repeats an action that has been played.
    Duplicate,
    /// It stands behind a result that does not count yet.
    Pending,
}

/// A game, and what the common rules need to remember of its actions.
#[derive(Clone)]
pub(crate) struct Engine {
    game: Box<dyn Game>,
    /// The version of the rules in force.
    version: u32,
    index: StepIndex,
}

/// The actions and reports that have been played, by step.
#[derive(Clone, Default, Serialize, Deserialize)]
struct StepIndex {
    tallies: BTreeMap<Step, Tally>,
    /// The plain actions that were played at each step, by their hashes.
    played_actions: BTreeMap<Step, BTreeMap<Digest, EventId>>,
    /// For each duplicate, the event that it repeats. An answer to either is an answer to both.
    originals: BTreeMap<EventId, EventId>,
}

impl StepIndex {
    fn forget_passed(&mut self, game: &dyn Game) {
        self.tallies.retain(|step, _| !game.has_passed(step));
        self.played_actions.retain(|step, _| !game.has_passed(step));
    }
}

/// Where to put the lines that say what an action did, if anyone wants them.
type Narration<'a> = Option<&'a mut Vec<String>>;

fn narrate(narration: &mut Narration, line: impl FnOnce() -> String) {
    if let Some(narration) = narration {
        narration.push(line());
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

    fn context_of<'a>(&self, action: PlayedAction, roster: &'a Roster) -> Context<'a> {
        self.context(action.actor, action.event, roster).in_epoch(action.roster_epoch)
    }

    /// Refuses an action that only a later version of the rules has.
    pub(crate) fn check_is_in_version(&self, action: &[u8]) -> Result<(), Refusal> {
        let is_latest = self.version >= self.game.latest_version();
        if is_latest || self.game.first_version(action) <= self.version {
            Ok(())
        } else {
            Err(Refusal::old_rules())
        }
    }

    pub(crate) fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// A copy with the device's secrets revealed. It is only for display, as it would give other
    /// verdicts.
    pub(crate) fn with_secrets(&self, secrets: &Secrets) -> Self {
        Self {
            game: self.game.with_secrets(secrets),
            version: self.version,
            index: self.index.clone(),
        }
    }

    /// The results that are reported and do not count yet.
    pub(crate) fn pending(&self) -> impl Iterator<Item = (&Step, &Tally)> {
        let tallies = self.index.tallies.iter();
        tallies.filter(|(step, tally)| {
            tally.is_open() && !tally.claims.is_empty() && !self.game.has_passed(step)
        })
    }

    /// The steps of those results.
    pub(crate) fn reported_steps(&self) -> Vec<&Step> {
        self.pending().map(|(step, _)| step).collect()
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
            self.index.played_actions.remove(step);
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

    /// A hash that is equal for an action and its duplicates.
    pub(super) fn action_hash(&self, actor: Actor, play: &Play) -> Digest {
        let answers = play.answers.map(|event| self.original(event));
        Digest::of(&[&codec::encode(&(actor, &play.step, play.repeat, answers)), &play.action])
    }

    fn original(&self, event: EventId) -> EventId {
        self.index.originals.get(&event).copied().unwrap_or(event)
    }

    /// The event that a report answers, or its original. A later report of the epoch may answer a
    /// duplicate that has yet to be played, which version 1 does not notice.
    fn answered_by(
        &self,
        report: PlayedAction,
        epoch: &dyn EpochView,
    ) -> Result<Option<EventId>, Refusal> {
        let Some(event) = report.answers(epoch)? else { return Ok(None) };
        let to_come = if self.version >= 2 { epoch.actions_to_come(event) } else { Vec::new() };
        let repeated = to_come.iter().find_map(|action| {
            self.played_event(&action.play.step, self.action_hash(action.actor, action.play))
        });
        Ok(Some(repeated.unwrap_or(self.original(event))))
    }

    fn played_event(&self, step: &Step, action_hash: Digest) -> Option<EventId> {
        self.index.played_actions.get(step)?.get(&action_hash).copied()
    }

    /// Binds an action to the current step, or says why it would be refused now.
    pub(crate) fn prepare(
        &self,
        actor: Actor,
        action: Vec<u8>,
        roster: &Roster,
    ) -> Result<Play, Refusal> {
        self.check_is_in_version(&action)?;
        let (step, answers) = self.game.target(actor, &action)?;
        let kind = self.game.kind(&action)?;
        let mut play = Play { step, repeat: 0, answers, action };
        let context = self.context(actor, EventId::default(), roster);
        // The same report again is harmless, though the rules would no longer take it.
        let is_duplicate = self.tally(&play.step).is_some_and(|tally| tally.counts(&play.action));
        if kind != ActionKind::Confirm && !is_duplicate {
            self.game.agreement_hash(&context, &play.action)?;
        }
        if kind == ActionKind::Plain {
            while self.played_event(&play.step, self.action_hash(actor, &play)).is_some() {
                play.repeat += 1;
            }
            return Ok(play);
        }
        self.prepare_report(actor, kind, play, roster)
    }

    /// The legal actions of `actor`.
    pub(crate) fn legal_offers(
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
            let is_rival_report = kind != ActionKind::Confirm && actor != Actor::Official;
            let warning = "only if the report is wrong: while two reports differ, neither counts";
            let tally = self.tally(&play.step).filter(|tally| !tally.claims.is_empty());
            match tally.filter(|_| kind != ActionKind::Plain) {
                Some(tally) if tally.has_reported(actor) => None,
                Some(_) if is_rival_report => Some(Offer::new(play.action, warning)),
                _ => Some(offer),
            }
        };
        self.game.offers(actor, sampler).into_iter().filter_map(legal).collect()
    }

    /// Plays an action of any kind.
    pub(super) fn apply(
        &mut self,
        action: PlayedAction,
        kind: ActionKind,
        roster: &Roster,
        epoch: &dyn EpochView,
        narration: Narration,
    ) -> Result<Application, Refusal> {
        if kind != ActionKind::Plain {
            return self.apply_report(action, roster, epoch, narration);
        }
        self.apply_plain(
            action,
            self.action_hash(action.actor, action.play),
            roster,
            epoch,
            narration,
        )
    }

    /// Plays a plain action, whose hash the caller has worked out.
    pub(super) fn apply_plain(
        &mut self,
        action: PlayedAction,
        action_hash: Digest,
        roster: &Roster,
        epoch: &dyn EpochView,
        mut narration: Narration,
    ) -> Result<Application, Refusal> {
        let PlayedAction { event, play, .. } = action;
        let answers = action.answers(epoch)?.map(|event| self.original(event));
        if let Some(original) = self.played_event(&play.step, action_hash) {
            self.index.originals.insert(event, original);
            narrate(&mut narration, || {
                format!("the same as {}, which has counted already", original.short())
            });
            return Ok(Application::Duplicate);
        }
        if self.check_step(action)? != answers {
            return Err(wrong_answer());
        }
        self.game.play(&self.context_of(action, roster), &play.action, narration)?;
        self.index.played_actions.entry(play.step.clone()).or_default().insert(action_hash, event);
        if action.actor == Actor::Official && self.version >= 2 {
            self.forget_reports_of_replaced_players();
        }
        Ok(Application::Applied)
    }

    /// A result whose side has got another player has to be reported afresh.
    fn forget_reports_of_replaced_players(&mut self) {
        self.index.tallies.retain(|step, tally| {
            !tally.is_open() || self.game.sides(step).is_none_or(|sides| sides == tally.sides)
        });
    }

    /// Checks that the action is meant for the current step, and gives the event that it has to
    /// answer.
    fn check_step(&self, action: PlayedAction) -> Result<Option<EventId>, Refusal> {
        let PlayedAction { actor, play, .. } = action;
        let (step, answers) = self.game.target(actor, &play.action)?;
        if step == play.step {
            return Ok(answers);
        }
        let when = if self.game.has_passed(&play.step) { "had passed" } else { "had not come" };
        let place = self.game.place(&play.step);
        let message = format!("it was meant for a moment ({place}) that {when}");
        let hint = hint![
            "if it is still wanted, ",
            Suggestion::ShowNext,
            " says what can be recorded now"
        ];
        Err(Refusal::new(Code::WrongStep, message, hint).message_on_page(format!(
            "it was meant for a moment ({}) that {when}",
            text::place(&place)
        )))
    }
}

fn wrong_answer() -> Refusal {
    let hint = hint!["answer what stands now; ", Suggestion::ShowNext, " prints the commands"]
        .on_page(hint![Suggestion::ShowNext, " offers what can be done now"]);
    Refusal::new(Code::WrongAnswer, "it answers an event that does not stand", hint)
        .message_on_page("it answers something that does not count")
}
