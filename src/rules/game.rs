//! Any ruleset behind one interface, with actions as opaque bytes.

use super::{
    ActionKind, Config, ConflictKey, Context, GameFinding, Offer, ParseContext, Picture, Prompt,
    Question, Ruleset, Sampler, View,
};
use crate::{
    error::{Refusal, Result},
    event::{Actor, Digest, EventId, PlayerId, Secrets, Step, codec},
    history::Roster,
};

type Loader = fn(&[u8]) -> Option<Box<dyn Game>>;

/// One version of one ruleset.
pub(crate) struct RulesetInfo {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) version: u32,
    pub(crate) demo: &'static str,
    /// Gives the settings for a first event.
    pub(crate) configure: fn(&[Config]) -> Result<Vec<u8>>,
    /// Takes a first event's settings.
    pub(crate) start: Loader,
    /// Takes what [`Game::save`] gave.
    pub(crate) resume: Loader,
    /// Lists a first event's settings by name.
    pub(crate) settings: fn(&[u8]) -> Option<serde_json::Value>,
    pub(crate) grammar: fn() -> clap::Command,
    pub(crate) schemas: fn() -> [schemars::Schema; 2],
}

impl RulesetInfo {
    pub(super) const fn of<R: Ruleset>() -> Self {
        Self {
            name: R::NAME,
            title: R::TITLE,
            version: R::VERSION,
            demo: R::DEMO,
            configure: |configs| Ok(codec::encode(&R::configure(configs)?)),
            start: |settings| Some(Box::new(R::start(codec::decode(settings)?)?)),
            resume: |saved| Some(Box::new(codec::decode::<R>(saved)?)),
            settings: |settings| serde_json::to_value(codec::decode::<R::Settings>(settings)?).ok(),
            grammar: R::grammar,
            schemas: R::schemas,
        }
    }
}

/// A game in progress. See [`Ruleset`] for each method's contract.
pub(crate) trait Game {
    fn copy(&self) -> Box<dyn Game>;
    fn save(&self) -> Vec<u8>;
    /// For the commands that only one ruleset has.
    fn as_any(&self) -> &dyn std::any::Any;
    fn begin(&mut self, campaign: EventId);
    fn needs_seal(&self, action: &[u8]) -> bool;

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
    fn effects_hash(&self, context: &Context, action: &[u8]) -> Result<Digest, Refusal>;
    /// Decides and applies, telling each change to `story` if there is one.
    fn play(
        &mut self,
        context: &Context,
        action: &[u8],
        story: Option<&mut Vec<String>>,
    ) -> Result<(), Refusal>;
    fn has_passed(&self, step: &Step) -> bool;
    fn sides(&self, step: &Step) -> Option<[PlayerId; 2]>;
    fn players(&self, step: &Step) -> Vec<PlayerId>;
    fn options(&self, actor: Actor, sampler: &mut Sampler) -> Vec<Offer<Vec<u8>>>;

    fn player_count(&self) -> usize;
    fn round(&self) -> u32;
    fn is_over(&self) -> bool;
    fn scoreboard(&self) -> Vec<String>;

    fn parse(&self, words: &[String], reading: &ParseContext) -> Result<Vec<u8>, Refusal>;
    fn complete(
        &self,
        context: &Context,
        action: &[u8],
        secrets: &Secrets,
    ) -> Result<Vec<u8>, Refusal>;
    fn spell(&self, action: &[u8], roster: &Roster) -> Option<Vec<String>>;
    fn place(&self, step: &Step) -> String;
    fn headline(&self, roster: &Roster) -> String;
    fn view(&self, roster: &Roster) -> View;
    fn picture(&self, roster: &Roster) -> Picture;
    fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt>;
    fn opened(&self, secrets: &Secrets) -> Box<dyn Game>;
    fn suggestions(&self, roster: &Roster) -> Vec<Offer<String>>;
    fn findings(&self, roster: &Roster) -> Vec<GameFinding>;
}

impl Clone for Box<dyn Game> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

fn read<R: Ruleset>(action: &[u8]) -> Result<R::Action, Refusal> {
    codec::decode(action).ok_or_else(|| {
        let message = format!("it is not an action of {} version {}", R::NAME, R::VERSION);
        Refusal::new("ledger/unreadable", message, "enter the action again with `warlog record`")
    })
}

impl<R: Ruleset> Game for R {
    fn copy(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn as_any(&self) -> &dyn std::any::Any {
        self
    }

    fn begin(&mut self, campaign: EventId) {
        Ruleset::begin(self, campaign);
    }

    fn needs_seal(&self, action: &[u8]) -> bool {
        read::<R>(action).is_ok_and(|action| R::needs_seal(&action))
    }

    fn save(&self) -> Vec<u8> {
        codec::encode(self)
    }

    fn kind(&self, action: &[u8]) -> Result<ActionKind, Refusal> {
        read::<R>(action).map(|action| R::kind(&action))
    }

    fn classify(
        &self,
        actor: Actor,
        step: &Step,
        action: &[u8],
    ) -> Result<(ActionKind, Vec<ConflictKey>), Refusal> {
        read::<R>(action).map(|action| (R::kind(&action), R::conflict_keys(actor, step, &action)))
    }

    fn target(&self, actor: Actor, action: &[u8]) -> Result<(Step, Option<EventId>), Refusal> {
        read::<R>(action).map(|action| (self.step(actor, &action), self.answers(&action)))
    }

    fn effects_hash(&self, context: &Context, action: &[u8]) -> Result<Digest, Refusal> {
        let effects = self.decide(context, &read::<R>(action)?)?;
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
        for effect in self.decide(context, &read::<R>(action)?)? {
            if let Some(story) = &mut story {
                story.extend(self.narrate(&effect, context.roster));
            }
            self.apply(&effect);
        }
        Ok(())
    }

    fn has_passed(&self, step: &Step) -> bool {
        Ruleset::has_passed(self, step)
    }

    fn sides(&self, step: &Step) -> Option<[PlayerId; 2]> {
        Ruleset::sides(self, step)
    }

    fn players(&self, step: &Step) -> Vec<PlayerId> {
        Ruleset::players(self, step)
    }

    fn options(&self, actor: Actor, sampler: &mut Sampler) -> Vec<Offer<Vec<u8>>> {
        let offers = Ruleset::options(self, actor, sampler).into_iter();
        offers.map(|offer| offer.map(|action| codec::encode(&action))).collect()
    }

    fn player_count(&self) -> usize {
        Ruleset::player_count(self)
    }

    fn round(&self) -> u32 {
        Ruleset::round(self)
    }

    fn is_over(&self) -> bool {
        Ruleset::is_over(self)
    }

    fn scoreboard(&self) -> Vec<String> {
        Ruleset::scoreboard(self)
    }

    fn parse(&self, words: &[String], reading: &ParseContext) -> Result<Vec<u8>, Refusal> {
        Ruleset::parse(self, words, reading).map(|action| codec::encode(&action))
    }

    fn complete(
        &self,
        context: &Context,
        action: &[u8],
        secrets: &Secrets,
    ) -> Result<Vec<u8>, Refusal> {
        Ruleset::complete(self, context, read::<R>(action)?, secrets)
            .map(|action| codec::encode(&action))
    }

    fn spell(&self, action: &[u8], roster: &Roster) -> Option<Vec<String>> {
        codec::decode(action).map(|action| Ruleset::spell(self, &action, roster))
    }

    fn place(&self, step: &Step) -> String {
        R::place(step)
    }

    fn headline(&self, roster: &Roster) -> String {
        Ruleset::headline(self, roster)
    }

    fn view(&self, roster: &Roster) -> View {
        Ruleset::view(self, roster)
    }

    fn picture(&self, roster: &Roster) -> Picture {
        Ruleset::picture(self, roster)
    }

    fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt> {
        Ruleset::prompt(self, question, roster)
    }

    fn opened(&self, secrets: &Secrets) -> Box<dyn Game> {
        Box::new(Ruleset::opened(self, secrets))
    }

    fn suggestions(&self, roster: &Roster) -> Vec<Offer<String>> {
        Ruleset::suggestions(self, roster)
    }

    fn findings(&self, roster: &Roster) -> Vec<GameFinding> {
        Ruleset::findings(self, roster)
    }
}
