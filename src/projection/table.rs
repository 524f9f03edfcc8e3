//! Plays actions, under the rules that hold in every game: an action keeps to its step, saying a
//! thing twice is harmless, and a result needs both sides or an official.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::tally::{Count, Tally};
use crate::{
    error::Refusal,
    event::{Actor, Digest, EventId, Play, Secrets, Step, codec},
    history::Roster,
    rules::{Context, Game, Luck, Offer, Part, Rules},
    text,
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
        let tally = self.tally(&play.step).filter(|tally| tally.is_open());
        if tally.is_some_and(Tally::is_disputed)
            && (actor != Actor::Official || part == Part::Confirm)
        {
            return Err(disputed());
        }
        if part == Part::Confirm {
            play.answers = Some(report_to_confirm(tally, actor, roster)?);
        }
        let tally =
            self.tally(&play.step).cloned().map_or_else(|| self.new_tally(&play.step), Ok)?;
        self.hear(
            &tally,
            Move { event: context.event, actor, play: &play },
            roster,
            &NoLaterEvents,
        )?;
        Ok(play)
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
        mut story: Story,
    ) -> Result<Taken, Refusal> {
        let Move { event, actor, play } = action;
        if part != Part::Plain {
            return self.take_voice(action, roster, later, story);
        }
        let answers = action.answers(later)?.map(|event| self.original(event));
        let wording = self.wording(actor, play);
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

    fn new_tally(&self, step: &Step) -> Result<Tally, Refusal> {
        self.game.sides(step).map(Tally::new).ok_or_else(nothing_to_confirm)
    }

    fn take_voice(
        &mut self,
        voice: Move,
        roster: &Roster,
        later: &dyn Later,
        story: Story,
    ) -> Result<Taken, Refusal> {
        let step = &voice.play.step;
        let mut tally = match self.books.tallies.remove(step) {
            Some(tally) => tally,
            None => self.check_step(voice).and_then(|_| self.new_tally(step))?,
        };
        let taken = self.add_voice(&mut tally, voice, roster, later, story);
        if !tally.claims.is_empty() {
            self.books.tallies.insert(step.clone(), tally);
        }
        taken
    }

    fn add_voice(
        &mut self,
        tally: &mut Tally,
        voice: Move,
        roster: &Roster,
        later: &dyn Later,
        mut story: Story,
    ) -> Result<Taken, Refusal> {
        let (claim, action) = self.hear(tally, voice, roster, later)?;
        let had_agreement = tally.has_agreement();
        tally.word(claim, &action);
        tally.back(claim, voice.actor, voice.event);
        let (winner, action) = match voice.actor {
            _ if !tally.is_open() => {
                tell(&mut story, || "agrees with the result, which counts already".into());
                return Ok(Taken::Echoed);
            }
            Actor::Official => (claim, action),
            Actor::Player(_) => {
                let now_agreed = tally.has_agreement() && !had_agreement;
                match now_agreed
                    .then(|| self.hear_the_rest(tally, &voice.play.step, roster, later))
                    .flatten()
                {
                    Some(verdict) => verdict,
                    None => {
                        tell(&mut story, || waiting_for(tally, voice.actor, roster));
                        return Ok(Taken::Noted);
                    }
                }
            }
        };
        if winner != claim {
            tell(&mut story, || {
                "an official entered this result differently, and that entry counts".into()
            });
        }
        self.game.play(&voice.context(roster), &action, story)?;
        tally.word(winner, &action);
        tally.counted = Some(Count { claim: winner, overruled: had_agreement });
        Ok(Taken::Played)
    }

    /// The claim that a report or confirmation stands behind, and its wording.
    fn hear(
        &self,
        tally: &Tally,
        voice: Move,
        roster: &Roster,
        later: &dyn Later,
    ) -> Result<(Digest, Vec<u8>), Refusal> {
        let Move { actor, play, .. } = voice;
        if actor != Actor::Official && tally.side_of(actor).is_none() {
            let sides = text::list(tally.sides.map(|player| roster.name(player)), "or");
            let message = format!(
                "{} is not a side of this result",
                roster.actor_name(actor).unwrap_or_default()
            );
            return Err(Refusal::new(
                "result/not-a-side",
                message,
                format!("{sides} reports it, or an official enters it"),
            ));
        }
        let part = self.game.part(&play.action)?;
        let (known, action) = match part {
            Part::Confirm => {
                let claim = voice.answers(later)?.and_then(|report| tally.claim_of(report));
                (
                    claim,
                    &claim
                        .and_then(|claim| tally.claims.get(&claim))
                        .ok_or_else(wrong_answer)?
                        .action,
                )
            }
            _ => {
                let answers = voice.answers(later)?.map(|event| self.original(event));
                if tally.is_open() && self.check_step(voice)? != answers {
                    return Err(wrong_answer());
                }
                (tally.claim_worded(&play.action), &play.action)
            }
        };
        let claim = match tally.counted {
            Some(count) if known == Some(count.claim) => count.claim,
            Some(_) => {
                let hint = "an official can change it with `warlog rule amend`; a player can `warlog dispute` it";
                return Err(Refusal::new(
                    "result/counts-already",
                    "another version of this result counts already",
                    hint,
                ));
            }
            None => {
                if part == Part::Confirm {
                    self.check_step(voice)?;
                }
                let gist = self.game.gist(&voice.context(roster), action)?;
                known.unwrap_or(gist)
            }
        };
        Ok((claim, action.clone()))
    }

    /// What counts now that the players agree: an official's entry, else their claim if nobody
    /// reported otherwise. Whoever had seen them agree spoke too late to matter here.
    fn hear_the_rest(
        &self,
        tally: &Tally,
        step: &Step,
        roster: &Roster,
        later: &dyn Later,
    ) -> Option<(Digest, Vec<u8>)> {
        let mut whole = tally.clone();
        for voice in later.reports(step) {
            if whole.agreement_among(|earlier| later.saw(voice.event, earlier)) {
                continue;
            }
            let Ok((claim, action)) = self.hear(&whole, voice, roster, later) else { continue };
            if voice.actor == Actor::Official {
                return Some((claim, action));
            }
            whole.word(claim, &action);
            whole.back(claim, voice.actor, voice.event);
        }
        let is_undisputed = !whole.is_disputed();
        whole.claims.pop_first().filter(|_| is_undisputed).map(|(gist, claim)| (gist, claim.action))
    }
}

fn waiting_for(tally: &Tally, speaker: Actor, roster: &Roster) -> String {
    if tally.is_disputed() || tally.has_agreement() {
        return "the reports differ, so the result is disputed: an official has to enter it".into();
    }
    let others = tally.sides.into_iter().filter(|&player| Actor::Player(player) != speaker);
    format!(
        "it counts once {} confirms",
        text::list(others.map(|player| roster.name(player)), "or")
    )
}

fn report_to_confirm(
    tally: Option<&Tally>,
    actor: Actor,
    roster: &Roster,
) -> Result<EventId, Refusal> {
    let tally = tally.ok_or_else(nothing_to_confirm)?;
    let others = tally.claims.values().flat_map(|claim| claim.backers.iter().enumerate());
    let mut reports = others
        .filter(|(side, _)| tally.side_of(actor) != Some(*side))
        .flat_map(|(_, events)| events);
    reports.next().copied().ok_or_else(|| {
        Refusal::new(
            "result/own-report",
            "a player cannot confirm their own report",
            waiting_for(tally, actor, roster),
        )
    })
}

fn nothing_to_confirm() -> Refusal {
    let hint =
        "merge the other player's file if they have reported; `warlog next` says what is awaited";
    Refusal::new("result/nothing-to-confirm", "no report is waiting to be confirmed", hint)
}

fn disputed() -> Refusal {
    let hint = "an official enters the right result with `warlog record`, naming no player";
    Refusal::new(
        "result/disputed",
        "the reports differ, and only an official's own entry settles that",
        hint,
    )
}

fn wrong_answer() -> Refusal {
    let hint = "answer what stands now; `warlog next` prints the commands";
    Refusal::new("ledger/wrong-answer", "it answers an event that does not stand", hint)
}
