//! What a game has to say for the ledger to keep it.

use serde::{Serialize, de::DeserializeOwned};

use super::{Config, View};
use crate::{
    error::{Refusal, Result},
    event::{Actor, EventId, PlayerId, Step},
    history::Roster,
};

/// A game's rules, implemented on its state. Once released, a version's verdicts never change.
pub(crate) trait Ruleset: Clone + Serialize + DeserializeOwned + 'static {
    const NAME: &'static str;
    const VERSION: u32;
    /// The story that `warlog demo` performs.
    const DEMO: &'static str;

    /// A wire type, held by the first event.
    type Settings: Serialize + DeserializeOwned;
    /// A wire type.
    type Action: Serialize + DeserializeOwned;
    /// One change to the state, with its reason.
    type Effect: Serialize;

    /// The defaults, overridden by each config in turn.
    fn configure(configs: &[Config]) -> Result<Self::Settings>;
    /// `None` for settings that [`Self::configure`] would never give.
    fn start(settings: Self::Settings) -> Option<Self>;

    /// Stored events are untrusted, so this runs on every replay.
    fn decide(
        &self,
        context: &Context,
        action: &Self::Action,
    ) -> Result<Vec<Self::Effect>, Refusal>;
    fn apply(&mut self, effect: &Self::Effect);

    /// The step that `action` is meant for if it is entered now.
    fn step(&self, actor: Actor, action: &Self::Action) -> Step;
    /// Once true of a step, this stays true.
    fn has_passed(&self, step: &Step) -> bool;
    /// The event that `action` answers if it is entered now.
    fn answers(&self, action: &Self::Action) -> Option<EventId>;
    fn part(action: &Self::Action) -> Part;
    /// Who speaks for each side of the result that is awaited at `step`.
    fn sides(&self, step: &Step) -> Option<[PlayerId; 2]>;
    /// Whose game it is at `step`. The audit points out rulings by one of them.
    fn players(&self, step: &Step) -> Vec<PlayerId>;
    /// Two actions that share no key, or only [`Touch::Shared`] ones, must give the same verdicts
    /// and state in either order, from any state.
    fn touches(actor: Actor, step: &Step, action: &Self::Action) -> Vec<Touch>;
    /// Actions for `actor` to try now; illegal ones are filtered out. `luck` varies open choices.
    fn options(&self, actor: Actor, luck: &mut Luck) -> Vec<Offer<Self::Action>>;

    /// How many players a simulated game enrols.
    fn cast(&self) -> usize;

    /// The round under way, or 0 before the first.
    fn round(&self) -> u32;
    fn is_over(&self) -> bool;
    /// What a seal hashes, as defined in `schema/`. It is independent of how state is held.
    fn scoreboard(&self) -> Vec<String>;

    /// The JSON Schemas of the config, and of `game` in `state --json`.
    #[cfg(test)]
    fn schemas() -> [schemars::Schema; 2];
    /// The actions' grammar, for help.
    fn grammar() -> clap::Command;
    /// Reads typed words, resolving names. Replay never does this.
    fn parse(
        &self,
        words: &[String],
        actor: Actor,
        roster: &Roster,
    ) -> Result<Self::Action, Refusal>;
    /// The words that [`Self::parse`] reads back.
    fn spell(&self, action: &Self::Action, roster: &Roster) -> Vec<String>;
    /// Such as `round:2/turn:1`.
    fn place(step: &Step) -> String;
    /// Tells of an effect that is about to be applied.
    fn narrate(&self, effect: &Self::Effect, roster: &Roster) -> Option<String>;
    fn view(&self, roster: &Roster) -> View;
}

pub(crate) struct Context<'a> {
    pub(crate) actor: Actor,
    pub(crate) event: EventId,
    /// For names in messages only: it changes over time, and verdicts must not.
    pub(crate) roster: &'a Roster,
}

/// How an action takes effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// At once.
    Plain,
    /// Once both sides stand behind it, or an official enters it. Its effects may not depend on
    /// its actor or event, and must make its step refuse further reports.
    Report,
    /// Like a report, but of a roll or a coin, which the audit does not count among the results.
    Toss,
    /// Stands behind the report that it answers. The ruleset never decides it.
    Confirm,
}

/// Something that an action depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Touch {
    /// Clashes with any other touch of the key.
    Exclusive(String),
    /// Clashes only with exclusive ones.
    Shared(String),
}

pub(crate) struct Offer<A> {
    pub(crate) action: A,
    /// What a player should know before pasting it.
    pub(crate) note: String,
}

impl<A> Offer<A> {
    pub(crate) fn new(action: A, note: impl Into<String>) -> Self {
        Self { action, note: note.into() }
    }
}

/// Seeded choices for simulated play. The default always takes the first.
#[derive(Default)]
pub(crate) struct Luck(Option<fastrand::Rng>);

impl Luck {
    pub(crate) fn seeded(seed: u64) -> Self {
        Self(Some(fastrand::Rng::with_seed(seed)))
    }

    /// From 0 up to, but not including, `n`; 0 if there is no such number.
    pub(crate) fn below(&mut self, n: usize) -> usize {
        self.0.as_mut().filter(|_| n > 0).map_or(0, |rng| rng.u64(..n as u64) as usize)
    }

    pub(crate) fn one_in(&mut self, n: usize) -> bool {
        self.below(n) + 1 == n
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in 0..items.len() {
            items.swap(at, at + self.below(items.len() - at));
        }
    }
}
