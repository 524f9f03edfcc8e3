//! Any ruleset behind one interface, with actions as opaque bytes.

use super::{
    ActionKind, ConflictKey, Context, Doubt, GameFinding, Notation, Offer, ParseContext, Present,
    Rules,
};
use crate::{
    error::{Advice, Code, Refusal, Result, Suggestion, hint},
    event::{Actor, Digest, EventId, PlayerId, Secrets, Step, codec},
    history::Roster,
    rules::{
        ActionInput, Competition, Description, Occasion, Picture, Prompt, Question, Rulebook,
        Sampler, Verb, View,
    },
};

/// A game in progress. [`Rules`], [`Notation`] and [`Present`] describe the methods that it passes on.
pub(crate) trait Game: Send {
    fn copy(&self) -> Box<dyn Game>;
    fn save(&self) -> Vec<u8>;

    fn upgrade(&mut self, version: u32);
    fn needs_seal(&self, action: &[u8]) -> bool;
    fn before_seal(&self, secrets: &Secrets) -> Option<Vec<u8>>;

    fn latest_version(&self) -> u32;
    /// An action that cannot be read gives 1.
    fn first_version(&self, action: &[u8]) -> u32;
    fn kind(&self, action: &[u8]) -> Result<ActionKind, Refusal>;
    /// How the action takes effect, and what it touches.
    fn classify(
        &self,
        actor: Actor,
        step: &Step,
        action: &[u8],
    ) -> Result<(ActionKind, Vec<ConflictKey>), Refusal>;
    /// The step and the answered event, for an action entered now.
    fn target(&self, actor: Actor, action: &[u8]) -> Result<(Step, Option<EventId>), Refusal>;
    /// A hash of what the action would do, so that two wordings of one result agree.
    fn agreement_hash(&self, context: &Context, action: &[u8]) -> Result<Digest, Refusal>;
    /// Decides and applies an action. If there is a `story`, each change adds its sentence to it.
    fn play(
        &mut self,
        context: &Context,
        action: &[u8],
        story: Option<&mut Vec<String>>,
    ) -> Result<(), Refusal>;
    /// Like [`Self::play`], but it gives each change as a page words it.
    fn play_for_page(&mut self, context: &Context, action: &[u8]) -> Result<Vec<String>, Refusal>;
    fn has_passed(&self, step: &Step) -> bool;
    fn sides(&self, step: &Step) -> Option<[PlayerId; 2]>;
    fn are_opponents(&self, step: &Step, players: [PlayerId; 2]) -> bool;
    fn players(&self, step: &Step) -> Vec<PlayerId>;
    fn contestants(&self, step: &Step) -> Vec<PlayerId>;
    fn offers(&self, actor: Actor, sampler: &mut Sampler) -> Vec<Offer<Vec<u8>>>;

    fn page_headline(&self, roster: &Roster) -> String;
    fn player_count(&self) -> usize;
    fn least_players(&self) -> usize;
    fn rulebook(&self) -> Option<Rulebook>;
    fn has_unenrolled_player(&self) -> bool;
    fn round(&self) -> u32;
    fn is_over(&self) -> bool;
    fn scoreboard(&self) -> Vec<String>;

    fn verbs(&self) -> Vec<Verb>;
    fn parse_words(&self, words: &[String]) -> Result<ActionInput, Refusal>;
    /// Checks the input against its verb's declaration, and then reads it.
    fn read(&self, input: &ActionInput, context: &ParseContext) -> Result<Vec<u8>, Refusal>;
    /// Reads an action from typed words.
    fn parse(&self, words: &[String], context: &ParseContext) -> Result<Vec<u8>, Refusal> {
        self.read(&self.parse_words(words)?, context)
    }
    fn complete(
        &self,
        context: &Context,
        action: &[u8],
        secrets: &Secrets,
    ) -> Result<Vec<u8>, Refusal>;
    fn write(&self, action: &[u8], roster: &Roster) -> Option<ActionInput>;
    fn describe(&self, action: &[u8], occasion: &Occasion) -> Description;
    fn place(&self, step: &Step) -> String;
    fn headline(&self, roster: &Roster) -> String;
    fn view(&self, roster: &Roster) -> View;
    fn picture(&self, roster: &Roster) -> Picture;
    fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt>;
    fn guidance(&self, question: &Question, roster: &Roster) -> Option<String>;
    fn other_verbs(&self, actor: Actor) -> Vec<Verb>;
    fn venue(&self, step: &Step) -> Option<String>;
    fn warning(&self, action: &[u8], roster: &Roster) -> Option<String>;
    fn doubts(&self, context: &Context, action: &[u8], secrets: &Secrets) -> Vec<Doubt>;
    fn check_correction(&self, old: &[u8], new: &[u8]) -> Result<(), Refusal>;
    fn blank(&self, action: &[u8], roster: &Roster) -> Option<ActionInput>;
    fn is_adjustment(&self, action: &[u8]) -> bool;
    fn with_secrets(&self, secrets: &Secrets) -> Box<dyn Game>;
    fn waiting_for(&self) -> Vec<Actor>;
    fn advice(&self, roster: &Roster) -> Vec<Advice>;
    fn findings(&self, roster: &Roster) -> Vec<GameFinding>;
    fn competition(&self) -> Option<&dyn Competition>;
}

impl Clone for Box<dyn Game> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

fn decode<R: Rules>(action: &[u8]) -> Result<R::Action, Refusal> {
    codec::decode(action).ok_or_else(|| {
        let message = format!("it is not an action of {} version {}", R::NAME, R::LATEST_VERSION);
        Refusal::new(
            Code::Unreadable,
            message,
            hint!["enter the action again with ", Suggestion::Record]
                .on_page(hint!["enter it again on ", Suggestion::Record]),
        )
    })
}

fn decide<R: Present>(
    game: &R,
    context: &Context,
    action: &[u8],
) -> Result<Vec<R::Effect>, Refusal> {
    game.decide(context, &decode::<R>(action)?)
        .map_err(|violation| game.explain(violation, context.roster))
}

impl<R: Notation + Present> Game for R {
    fn copy(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn upgrade(&mut self, version: u32) {
        Rules::upgrade(self, version);
    }

    fn needs_seal(&self, action: &[u8]) -> bool {
        decode::<R>(action).is_ok_and(|action| Notation::needs_seal(self, &action))
    }

    fn before_seal(&self, secrets: &Secrets) -> Option<Vec<u8>> {
        Notation::before_seal(self, secrets).map(|action| codec::encode(&action))
    }

    fn save(&self) -> Vec<u8> {
        codec::encode(self)
    }

    fn latest_version(&self) -> u32 {
        R::LATEST_VERSION
    }

    fn first_version(&self, action: &[u8]) -> u32 {
        codec::decode(action).map_or(1, |action| R::first_version(&action))
    }

    fn kind(&self, action: &[u8]) -> Result<ActionKind, Refusal> {
        decode::<R>(action).map(|action| Rules::kind(self, &action))
    }

    fn classify(
        &self,
        actor: Actor,
        step: &Step,
        action: &[u8],
    ) -> Result<(ActionKind, Vec<ConflictKey>), Refusal> {
        decode::<R>(action)
            .map(|action| (Rules::kind(self, &action), self.conflict_keys(actor, step, &action)))
    }

    fn target(&self, actor: Actor, action: &[u8]) -> Result<(Step, Option<EventId>), Refusal> {
        decode::<R>(action).map(|action| (self.step(actor, &action), self.answers(&action)))
    }

    fn agreement_hash(&self, context: &Context, action: &[u8]) -> Result<Digest, Refusal> {
        let effects = decide(self, context, action)?;
        Ok(if R::AGREE_BY_EFFECTS {
            Digest::of(&[&codec::encode(&effects)])
        } else {
            Digest::of(&[action])
        })
    }

    fn play(
        &mut self,
        context: &Context,
        action: &[u8],
        mut story: Option<&mut Vec<String>>,
    ) -> Result<(), Refusal> {
        for effect in decide(self, context, action)? {
            if let Some(story) = &mut story {
                story.extend(self.narrate(&effect, context.roster));
            }
            self.apply(&effect);
        }
        Ok(())
    }

    fn play_for_page(&mut self, context: &Context, action: &[u8]) -> Result<Vec<String>, Refusal> {
        let mut story = Vec::new();
        for effect in decide(self, context, action)? {
            story.extend(self.narrate_for_page(&effect, context.roster));
            self.apply(&effect);
        }
        Ok(story)
    }

    fn has_passed(&self, step: &Step) -> bool {
        Rules::has_passed(self, step)
    }

    fn sides(&self, step: &Step) -> Option<[PlayerId; 2]> {
        Rules::sides(self, step)
    }

    fn are_opponents(&self, step: &Step, players: [PlayerId; 2]) -> bool {
        Rules::are_opponents(self, step, players)
    }

    fn players(&self, step: &Step) -> Vec<PlayerId> {
        Present::players(self, step)
    }

    fn offers(&self, actor: Actor, sampler: &mut Sampler) -> Vec<Offer<Vec<u8>>> {
        let offers = Present::offers(self, actor, sampler).into_iter();
        offers.map(|offer| offer.map(|action| codec::encode(&action))).collect()
    }

    fn contestants(&self, step: &Step) -> Vec<PlayerId> {
        Present::contestants(self, step)
    }

    fn page_headline(&self, roster: &Roster) -> String {
        Present::page_headline(self, roster)
    }

    fn player_count(&self) -> usize {
        Present::player_count(self)
    }

    fn least_players(&self) -> usize {
        Present::least_players(self)
    }

    fn rulebook(&self) -> Option<Rulebook> {
        Present::rulebook(self)
    }

    fn has_unenrolled_player(&self) -> bool {
        Rules::has_unenrolled_player(self)
    }

    fn round(&self) -> u32 {
        Rules::round(self)
    }

    fn is_over(&self) -> bool {
        Rules::is_over(self)
    }

    fn scoreboard(&self) -> Vec<String> {
        Rules::scoreboard(self)
    }

    fn verbs(&self) -> Vec<Verb> {
        Notation::verbs(self)
    }

    fn parse_words(&self, words: &[String]) -> Result<ActionInput, Refusal> {
        Notation::parse_words(self, words)
    }

    fn read(&self, input: &ActionInput, context: &ParseContext) -> Result<Vec<u8>, Refusal> {
        input.check()?;
        Notation::read(self, input, context).map(|action| codec::encode(&action))
    }

    fn complete(
        &self,
        context: &Context,
        action: &[u8],
        secrets: &Secrets,
    ) -> Result<Vec<u8>, Refusal> {
        Notation::complete(self, context, decode::<R>(action)?, secrets, context.roster)
            .map(|action| codec::encode(&action))
            .map_err(|violation| self.explain(violation, context.roster))
    }

    fn write(&self, action: &[u8], roster: &Roster) -> Option<ActionInput> {
        codec::decode(action).map(|action| Notation::write(self, &action, roster))
    }

    fn describe(&self, action: &[u8], occasion: &Occasion) -> Description {
        match codec::decode(action) {
            Some(action) => Present::describe(self, &action, occasion),
            None => Description::new(format!("{} recorded something unreadable", occasion.who())),
        }
    }

    fn place(&self, step: &Step) -> String {
        Notation::place(self, step)
    }

    fn headline(&self, roster: &Roster) -> String {
        Present::headline(self, roster)
    }

    fn view(&self, roster: &Roster) -> View {
        Present::view(self, roster)
    }

    fn picture(&self, roster: &Roster) -> Picture {
        Present::picture(self, roster)
    }

    fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt> {
        Notation::prompt(self, question, roster)
    }

    fn guidance(&self, question: &Question, roster: &Roster) -> Option<String> {
        Notation::guidance(self, question, roster)
    }

    fn other_verbs(&self, actor: Actor) -> Vec<Verb> {
        Notation::other_verbs(self, actor)
    }

    fn warning(&self, action: &[u8], roster: &Roster) -> Option<String> {
        Present::warning(self, &codec::decode(action)?, roster)
    }

    fn doubts(&self, context: &Context, action: &[u8], secrets: &Secrets) -> Vec<Doubt> {
        let doubts = |action| Present::doubts(self, context, &action, secrets, context.roster);
        codec::decode(action).map(doubts).unwrap_or_default()
    }

    fn check_correction(&self, old: &[u8], new: &[u8]) -> Result<(), Refusal> {
        match (codec::decode(old), codec::decode(new)) {
            (Some(old), Some(new)) => Notation::check_correction(self, &old, &new),
            _ => Ok(()),
        }
    }

    fn blank(&self, action: &[u8], roster: &Roster) -> Option<ActionInput> {
        Notation::blank(self, &codec::decode(action)?, roster)
    }

    fn is_adjustment(&self, action: &[u8]) -> bool {
        codec::decode(action).is_some_and(|action| Present::is_adjustment(self, &action))
    }

    fn venue(&self, step: &Step) -> Option<String> {
        Present::venue(self, step)
    }

    fn with_secrets(&self, secrets: &Secrets) -> Box<dyn Game> {
        Box::new(Present::with_secrets(self, secrets))
    }

    fn waiting_for(&self) -> Vec<Actor> {
        Present::waiting_for(self)
    }

    fn advice(&self, roster: &Roster) -> Vec<Advice> {
        Present::advice(self, roster)
    }

    fn findings(&self, roster: &Roster) -> Vec<GameFinding> {
        Present::findings(self, roster)
    }

    fn competition(&self) -> Option<&dyn Competition> {
        Present::competition(self)
    }
}
