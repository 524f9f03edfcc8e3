//! What a game has to say for the ledger to keep it.

use serde::{Serialize, de::DeserializeOwned};

use super::{Config, Picture, Prompt, Question, Sampler, View};
use crate::{
    error::{Refusal, Result},
    event::{Actor, EventId, PlayerId, Secrets, Step},
    history::Roster,
};

/// A game's rules, implemented on its state. Once released, a version's verdicts never change.
pub(crate) trait Ruleset: Clone + Serialize + DeserializeOwned + 'static {
    const NAME: &'static str;
    /// The name for people.
    const TITLE: &'static str;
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

    /// Tells a new game its campaign's id.
    fn begin(&mut self, _: EventId) {}

    /// Stored events are untrusted, so this runs on every replay.
    fn decide(
        &self,
        context: &Context,
        action: &Self::Action,
    ) -> Result<Vec<Self::Effect>, Refusal>;
    fn apply(&mut self, effect: &Self::Effect);

    /// Whether reports with the same effects are one claim. It takes effects that do not depend on
    /// what happens meanwhile at other tables; otherwise only identical reports agree.
    const AGREE_BY_EFFECTS: bool = true;

    /// The step that `action` is meant for if it is entered now.
    fn step(&self, actor: Actor, action: &Self::Action) -> Step;
    /// Once true of a step, this stays true.
    fn has_passed(&self, step: &Step) -> bool;
    /// The event that `action` answers if it is entered now.
    fn answers(&self, action: &Self::Action) -> Option<EventId>;
    fn kind(action: &Self::Action) -> ActionKind;
    /// Who speaks for each side of the result that is awaited at `step`.
    fn sides(&self, step: &Step) -> Option<[PlayerId; 2]>;
    /// Whose game it is at `step`. The audit points out rulings by one of them.
    fn players(&self, step: &Step) -> Vec<PlayerId>;
    /// Two actions whose touches do not clash must give the same verdicts
    /// and state in either order, from any state.
    fn conflict_keys(actor: Actor, step: &Step, action: &Self::Action) -> Vec<ConflictKey>;
    /// Actions for `actor` to try now; illegal ones are filtered out. `luck` varies open choices.
    fn options(&self, actor: Actor, sampler: &mut Sampler) -> Vec<Offer<Self::Action>>;

    /// How many players a simulated game enrols.
    fn player_count(&self) -> usize;

    /// The round under way, or 0 before the first.
    fn round(&self) -> u32;
    fn is_over(&self) -> bool;
    /// What a seal hashes, as defined in `schema/`. It is independent of how state is held.
    fn scoreboard(&self) -> Vec<String>;

    /// The JSON Schemas of the config, and of `game` in `state --json`.
    fn schemas() -> [schemars::Schema; 2];
    /// The actions' grammar, for help.
    fn grammar() -> clap::Command;
    /// Reads typed words, resolving names. Replay never does this.
    fn parse(&self, words: &[String], reading: &ParseContext) -> Result<Self::Action, Refusal>;
    /// Whether the device seals all that came before, when it records `action`.
    fn needs_seal(_: &Self::Action) -> bool {
        false
    }
    /// Fills in what only the signing device can, such as a commitment. `decide` must refuse an
    /// action that still lacks it.
    fn complete(
        &self,
        _: &Context,
        action: Self::Action,
        _: &Secrets,
    ) -> Result<Self::Action, Refusal> {
        Ok(action)
    }
    /// The words that [`Self::parse`] reads back.
    fn spell(&self, action: &Self::Action, roster: &Roster) -> Vec<String>;
    /// Such as `round:2/turn:1`.
    fn place(step: &Step) -> String;
    /// Tells of an effect that is about to be applied.
    fn narrate(&self, effect: &Self::Effect, roster: &Roster) -> Option<String>;
    /// The view's headline, where that can be had for less than the whole view.
    fn headline(&self, roster: &Roster) -> String {
        self.view(roster).headline
    }
    fn view(&self, roster: &Roster) -> View;
    /// The board, for a page to draw.
    fn picture(&self, roster: &Roster) -> Picture;
    /// What a form should ask for. `None` leaves it to the grammar and the offers.
    fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt>;
    /// The state as it looks to a device that can open some of its secrets.
    fn opened(&self, _: &Secrets) -> Self {
        self.clone()
    }
    /// What to do now that no ready-made action can say, as arguments to `warlog` with a purpose.
    fn suggestions(&self, _: &Roster) -> Vec<Offer<String>> {
        Vec::new()
    }
    /// What the audit should point out.
    fn findings(&self, _: &Roster) -> Vec<GameFinding> {
        Vec::new()
    }
}

pub(crate) struct Context<'a> {
    pub(crate) actor: Actor,
    pub(crate) event: EventId,
    /// For names in messages only: it changes over time, and verdicts must not.
    pub(crate) roster: &'a Roster,
}

/// Gives the text of a file that an action names.
pub(crate) type Files<'a> = &'a dyn Fn(&str) -> Result<String, Refusal>;

/// What typed words are read against.
pub(crate) struct ParseContext<'a> {
    pub(crate) actor: Actor,
    pub(crate) roster: &'a Roster,
    pub(crate) files: Files<'a>,
}

/// For where only the words themselves are at hand.
pub(crate) fn no_files(name: &str) -> Result<String, Refusal> {
    let hint = "put the list itself after --list, as `warlog log` shows it";
    Err(Refusal::new("action/no-file", format!("the file {name} cannot be read from here"), hint))
}

/// A ruleset's own finding.
pub(crate) struct GameFinding {
    pub(crate) kind: &'static str,
    /// A person must decide, by a ruling that names one of its events.
    pub(crate) open: bool,
    pub(crate) events: Vec<EventId>,
    pub(crate) message: String,
}

impl GameFinding {
    /// The audit's summary shows this kind instead of listing it.
    pub(crate) const CARD_COSTS: &'static str = "card-costs";

    pub(crate) fn note(kind: &'static str, events: Vec<EventId>, message: String) -> Self {
        Self { kind, open: false, events, message }
    }
}

/// How an action takes effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ActionKind {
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ConflictKey {
    pub(crate) key: String,
    /// Touches of one key clash unless both have the same company.
    pub(crate) group: Option<u32>,
}

impl ConflictKey {
    pub(crate) fn exclusive(key: impl Into<String>) -> Self {
        Self { key: key.into(), group: None }
    }

    pub(crate) fn shared(key: impl Into<String>) -> Self {
        Self::among(key, 0)
    }

    pub(crate) fn among(key: impl Into<String>, group: u32) -> Self {
        Self { key: key.into(), group: Some(group) }
    }

    pub(crate) fn conflicts_with(&self, other: &Self) -> bool {
        self.key == other.key && !Self::share_a_group(self.group, other.group)
    }

    /// Whether two touches of one key leave each other alone.
    pub(crate) fn share_a_group(a: Option<u32>, b: Option<u32>) -> bool {
        a.is_some() && a == b
    }

    /// Keeps one actor's actions in order.
    pub(crate) fn seat(actor: Actor) -> Self {
        Self::exclusive(match actor {
            Actor::Player(player) => format!("seat {player}"),
            Actor::Official => "seat of the officials".into(),
        })
    }
}

pub(crate) struct Offer<A> {
    pub(crate) action: A,
    /// What a player should know before pasting it.
    pub(crate) note: String,
    /// It is legal only once [`Ruleset::complete`] has filled it in, so it is offered unchecked.
    pub(crate) is_incomplete: bool,
    /// It stands for many like it, so a page shows an empty form and no button.
    pub(crate) is_sample: bool,
}

impl<A> Offer<A> {
    pub(crate) fn new(action: A, note: impl Into<String>) -> Self {
        Self { action, note: note.into(), is_incomplete: false, is_sample: false }
    }

    pub(crate) fn incomplete(action: A, note: impl Into<String>) -> Self {
        Self { is_incomplete: true, ..Self::new(action, note) }
    }

    pub(crate) fn sample_if(self, is_sample: bool) -> Self {
        Self { is_sample, ..self }
    }

    pub(crate) fn sample(action: A, note: impl Into<String>) -> Self {
        Self::new(action, note).sample_if(true)
    }

    pub(crate) fn map<B>(self, change: impl FnOnce(A) -> B) -> Offer<B> {
        let Self { action, note, is_incomplete, is_sample } = self;
        Offer { action: change(action), note, is_incomplete, is_sample }
    }
}
