//! Plays actions, under the rules that hold in every game: an action keeps to its step, saying a
//! thing twice is harmless, and a result needs both sides or an official.

mod voices;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::tally::Tally;
use crate::{
    error::Refusal,
    event::{Actor, Digest, EventId, Play, Secrets, Step, codec},
    history::Roster,
    rules::{Context, Game, Luck, Offer, Part, Rules},
};

/// An action, and the event in whose name it is played.
#[derive(Clone, Copy)]
pub(crate) struct Move<'a> {
    pub(crate) event: EventId,
    pub(crate) actor: Actor,
    pub(crate) play: &'a Play,
}

impl Move<'_> {
    /// An event that it had not seen might come after it in another order, so it cannot answer one.
    fn answers(&self, later: &dyn Later) -> Result<Option<EventId>, Refusal> {
        match self.play.answers {
            Some(event) if !later.saw(self.event, event) => Err(wrong_answer()),
            answers => Ok(answers),
        }
    }

    fn context<'a>(&self, roster: &'a Roster) -> Context<'a> {
        Context { actor: self.actor, event: self.event, roster }
    }
}

/// The rest of the epoch. A result must not depend on the order of its reports, so before the
/// players' agreement makes it count, the reports that come later in that order are heard too.
pub(crate) trait Later {
    fn reports(&self, step: &Step) -> Vec<Move<'_>>;
    fn saw(&self, event: EventId, earlier: EventId) -> bool;
}

pub(crate) struct NoLaterEvents;

impl Later for NoLaterEvents {
    fn reports(&self, _: &Step) -> Vec<Move<'_>> {
        Vec::new()
    }

    fn saw(&self, _: EventId, _: EventId) -> bool {
        true
    }
}

/// How an action that was not refused went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Taken {
    /// It changed the game.
    Played,
    /// It said again what had been played.
    Echoed,
    /// It stands behind a result that does not count yet.
    Noted,
}

#[derive(Clone)]
pub(crate) struct Table {
    game: Box<dyn Game>,
    books: Books,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Books {
    tallies: BTreeMap<Step, Tally>,
    /// The plain actions played at each step, by wording.
    said: BTreeMap<Step, BTreeMap<Digest, EventId>>,
    /// For each echo, the event that it repeated: an answer to either is an answer to both.
    originals: BTreeMap<EventId, EventId>,
}

impl Books {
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

impl Table {
    pub(super) fn new(game: Box<dyn Game>) -> Self {
        Self { game, books: Books::default() }
    }

    pub(crate) fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// Only for showing: with secrets open, the rules would give other verdicts.
    pub(crate) fn opened(&self, secrets: &Secrets) -> Self {
        Self { game: self.game.opened(secrets), books: self.books.clone() }
    }

    /// The results that are reported and do not count yet.
    pub(crate) fn pending(&self) -> impl Iterator<Item = (&Step, &Tally)> {
        self.books
            .tallies
            .iter()
            .filter(|(step, tally)| tally.is_open() && !self.game.has_passed(step))
    }

    pub(super) fn tally(&self, step: &Step) -> Option<&Tally> {
        self.books.tallies.get(step)
    }

    /// Drops what only an action for a passed step could need.
    pub(crate) fn forget_passed(&mut self) {
        self.books.forget_passed(&*self.game);
    }

    pub(super) fn forget_if_passed(&mut self, step: &Step) {
        if self.game.has_passed(step) {
            self.books.tallies.remove(step);
            self.books.said.remove(step);
        }
    }

    pub(super) fn save(&self) -> Vec<u8> {
        let mut books = self.books.clone();
        books.forget_passed(&*self.game);
        codec::encode(&(books, self.game.save()))
    }

    pub(super) fn resume(rules: &Rules, saved: &[u8]) -> Option<Self> {
        let (books, game): (Books, Vec<u8>) = codec::decode(saved)?;
        Some(Self { game: (rules.resume)(&game)?, books })
    }

    /// Equal for identical actions.
    pub(super) fn wording(&self, actor: Actor, play: &Play) -> Digest {
        let answers = play.answers.map(|event| self.original(event));
        Digest::of(&[&codec::encode(&(actor, &play.step, play.repeat, answers)), &play.action])
    }

    fn original(&self, event: EventId) -> EventId {
        self.books.originals.get(&event).copied().unwrap_or(event)
    }

    fn said(&self, step: &Step, wording: Digest) -> Option<EventId> {
        self.books.said.get(step)?.get(&wording).copied()
    }

    /// Ties an action to this moment, or says why it would not be taken now.
    pub(crate) fn stamp(
        &self,
        actor: Actor,
        action: Vec<u8>,
        roster: &Roster,
    ) -> Result<Play, Refusal> {
        let (step, answers) = self.game.aim(actor, &action)?;
        let part = self.game.part(&action)?;
        let mut play = Play { step, repeat: 0, answers, action };
        let context = Context { actor, event: EventId::default(), roster };
        // The same report again is harmless, though the rules would no longer take it.
        let is_echo = self.tally(&play.step).is_some_and(|tally| tally.counts(&play.action));
        if part != Part::Confirm && !is_echo {
            self.game.gist(&context, &play.action)?;
        }
        if part == Part::Plain {
            while self.said(&play.step, self.wording(actor, &play)).is_some() {
                play.repeat += 1;
            }
            return Ok(play);
        }
        self.stamp_voice((actor, part), play, roster)
    }

    /// The legal actions of `actor`.
    pub(crate) fn options(
        &self,
        actor: Actor,
        roster: &Roster,
        luck: &mut Luck,
    ) -> Vec<Offer<Vec<u8>>> {
        let legal = |offer: Offer<Vec<u8>>| {
            if offer.is_incomplete {
                return Some(offer);
            }
            let play = self.stamp(actor, offer.action.clone(), roster).ok()?;
            let part = self.game.part(&play.action).ok()?;
            match self.tally(&play.step) {
                Some(tally) if part != Part::Plain && tally.has_spoken(actor) => None,
                Some(_)
                    if matches!(part, Part::Report | Part::Toss) && actor != Actor::Official =>
                {
                    Some(Offer::new(
                        play.action,
                        "only if the report is wrong: one that differs leaves it to an official",
                    ))
                }
                _ => Some(offer),
            }
        };
        self.game.options(actor, luck).into_iter().filter_map(legal).collect()
    }

    pub(crate) fn take(
        &mut self,
        (action, part): (Move, Part),
        roster: &Roster,
        later: &dyn Later,
        story: Story,
    ) -> Result<Taken, Refusal> {
        if part != Part::Plain {
            return self.take_voice(action, roster, later, story);
        }
        self.take_plain((action, self.wording(action.actor, action.play)), roster, later, story)
    }

    /// For a caller that has the action's wording at hand.
    pub(super) fn take_plain(
        &mut self,
        (action, wording): (Move, Digest),
        roster: &Roster,
        later: &dyn Later,
        mut story: Story,
    ) -> Result<Taken, Refusal> {
        let Move { event, play, .. } = action;
        let answers = action.answers(later)?.map(|event| self.original(event));
        if let Some(original) = self.said(&play.step, wording) {
            self.books.originals.insert(event, original);
            tell(&mut story, || {
                format!("the same as {}, which has counted already", original.short())
            });
            return Ok(Taken::Echoed);
        }
        if self.check_step(action)? != answers {
            return Err(wrong_answer());
        }
        self.game.play(&action.context(roster), &play.action, story)?;
        self.books.said.entry(play.step.clone()).or_default().insert(wording, event);
        Ok(Taken::Played)
    }

    /// Gives the event that the action has to answer.
    fn check_step(&self, Move { actor, play, .. }: Move) -> Result<Option<EventId>, Refusal> {
        let (step, answers) = self.game.aim(actor, &play.action)?;
        if step == play.step {
            return Ok(answers);
        }
        let when = if self.game.has_passed(&play.step) { "had passed" } else { "had not come" };
        let message =
            format!("it was meant for a moment ({}) that {when}", self.game.place(&play.step));
        Err(Refusal::new(
            "ledger/wrong-step",
            message,
            "if it is still wanted, `warlog next` says what can be recorded now",
        ))
    }
}

fn wrong_answer() -> Refusal {
    let hint = "answer what stands now; `warlog next` prints the commands";
    Refusal::new("ledger/wrong-answer", "it answers an event that does not stand", hint)
}
