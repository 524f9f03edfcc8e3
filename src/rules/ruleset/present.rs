//! The part of a ruleset that puts a game into words and pictures, and offers actions.

use super::{Context, Notation, Rules};
use crate::{
    error::{Advice, Hint, Refusal, hint},
    event::{Actor, EventId, PlayerId, Secrets, Step},
    history::Roster,
    rules::{Competition, Description, Occasion, Picture, Rulebook, Sampler, View},
};

/// How a game is shown to people. Nothing here can change a verdict.
pub(crate) trait Present: Rules {
    /// The game's name for people.
    const TITLE: &'static str;
    /// The story that the demo performs.
    const DEMO: &'static str;

    /// Puts a broken rule into words, with its code and the way forward.
    fn explain(&self, violation: Self::Violation, roster: &Roster) -> Refusal;
    /// Describes an effect that is about to be applied.
    fn narrate(&self, effect: &Self::Effect, roster: &Roster) -> Option<String>;
    /// Describes an effect for a page that shows what an action would change.
    fn narrate_for_page(&self, effect: &Self::Effect, roster: &Roster) -> Option<String> {
        self.narrate(effect, roster)
    }
    /// Puts an action into words, leaving nothing out. It may be any action, legal or not, of any
    /// step. By default its verb is named and its values are listed.
    fn describe(&self, action: &Self::Action, occasion: &Occasion) -> Description
    where
        Self: Notation,
    {
        Description::of_input(&self.write(action, occasion.roster), occasion)
    }

    /// The whole state, as tables and as JSON.
    fn view(&self, roster: &Roster) -> View;
    /// The view's headline. A game whose view is costly gives it directly.
    fn headline(&self, roster: &Roster) -> String {
        self.view(roster).headline
    }
    /// The headline as the play page words it.
    fn page_headline(&self, roster: &Roster) -> String {
        self.headline(roster)
    }
    /// The board, for a page to draw.
    fn picture(&self, roster: &Roster) -> Picture;
    /// The rules in force, for a game whose settings are its rules.
    fn rulebook(&self) -> Option<Rulebook> {
        None
    }
    /// The state as it looks to a device that can open some of its secrets.
    fn with_secrets(&self, _secrets: &Secrets) -> Self {
        self.clone()
    }

    /// Whose turn it is, with the most awaited first.
    fn waiting_for(&self) -> Vec<Actor> {
        Vec::new()
    }
    /// Actions for `actor` to try now. The caller leaves out the illegal ones.
    fn offers(&self, actor: Actor, sampler: &mut Sampler) -> Vec<Offer<Self::Action>>;
    /// What could be done now that no ready-made action can say.
    fn advice(&self, _roster: &Roster) -> Vec<Advice> {
        Vec::new()
    }
    /// How many players the game usually has. A simulation enrols that many.
    fn player_count(&self) -> usize;
    /// How many players the game needs to begin.
    fn least_players(&self) -> usize {
        self.player_count()
    }

    /// Whose game it is at `step`. The audit points out a ruling by one of them.
    fn players(&self, step: &Step) -> Vec<PlayerId>;
    /// A sentence that the signer should read first, about what the action's effects do not show.
    fn warning(&self, _action: &Self::Action, _roster: &Roster) -> Option<String> {
        None
    }
    /// What looks like a slip in an action, although the rules allow it. `secrets` are those of the
    /// device that is about to sign it.
    fn doubts(
        &self,
        _context: &Context,
        _action: &Self::Action,
        _secrets: &Secrets,
        _roster: &Roster,
    ) -> Vec<Doubt> {
        Vec::new()
    }
    /// Whether the action is an official's penalty or adjustment, which the audit lists.
    fn is_adjustment(&self, _action: &Self::Action) -> bool {
        false
    }
    /// Who fights the game whose result is awaited at `step`.
    fn contestants(&self, step: &Step) -> Vec<PlayerId> {
        self.players(step)
    }
    /// Where the game whose result is awaited at `step` is fought, such as "Battle of Corellia".
    fn venue(&self, _step: &Step) -> Option<String> {
        None
    }
    /// What the audit should point out.
    fn findings(&self, _roster: &Roster) -> Vec<GameFinding> {
        Vec::new()
    }

    /// The pairings and standings, for a game that has them.
    fn competition(&self) -> Option<&dyn Competition> {
        None
    }
}

/// Something in a legal action that its signer should think about again.
#[derive(Clone)]
pub(crate) struct Doubt {
    /// A sentence with no full stop.
    pub(crate) message: String,
    /// What to do about it, if that is not simply to correct the action.
    pub(crate) way_out: Option<&'static str>,
}

impl Doubt {
    pub(crate) fn new(message: String) -> Self {
        Self { message, way_out: None }
    }
}

/// Something in a game that the audit points out.
pub(crate) struct GameFinding {
    pub(crate) kind: GameFindingKind,
    /// A person must decide, by a ruling that names one of its events.
    pub(crate) open: bool,
    pub(crate) events: Vec<EventId>,
    pub(crate) message: String,
    /// What a page says instead, if the message has a flag.
    pub(crate) page_message: Option<String>,
    /// The game actions that settle it. If there are any, no ruling can close it instead.
    pub(crate) remedies: Vec<Advice>,
}

/// What a [`GameFinding`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameFindingKind {
    AllowedFleet,
    BadList,
    BrokenLimit,
    /// A list's costs differ from the built-in ones. The audit shows that in its summary, and not
    /// among the findings.
    CardCosts,
    ClosedSecret,
    DoubleBye,
    DroppedPlayer,
    LostName,
    Mismatch,
    Misscored,
    Overspend,
    PairedByHand,
    Rematch,
    TwiceInRound,
    UnrevealedFlip,
    WonFromReserve,
    WrongBracket,
}

impl GameFindingKind {
    /// The kind as the audit prints it. A released one never changes.
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::AllowedFleet => "allowed-fleet",
            Self::BadList => "bad-list",
            Self::BrokenLimit => "broken-limit",
            Self::CardCosts => "card-costs",
            Self::ClosedSecret => "closed-secret",
            Self::DoubleBye => "double-bye",
            Self::DroppedPlayer => "dropped-player",
            Self::LostName => "lost-name",
            Self::Mismatch => "mismatch",
            Self::Misscored => "misscored",
            Self::Overspend => "overspend",
            Self::PairedByHand => "paired-by-hand",
            Self::Rematch => "rematch",
            Self::TwiceInRound => "twice-in-round",
            Self::UnrevealedFlip => "unrevealed-flip",
            Self::WonFromReserve => "won-from-reserve",
            Self::WrongBracket => "wrong-bracket",
        }
    }
}

impl GameFinding {
    /// A finding that needs no decision.
    pub(crate) fn note(kind: GameFindingKind, events: Vec<EventId>, message: String) -> Self {
        Self { kind, open: false, events, message, page_message: None, remedies: Vec::new() }
    }

    /// A finding that stays open until a person has decided.
    pub(crate) fn open(kind: GameFindingKind, events: Vec<EventId>, message: String) -> Self {
        Self { open: true, ..Self::note(kind, events, message) }
    }
}

/// An action that could be recorded now.
pub(crate) struct Offer<A> {
    pub(crate) action: A,
    /// What a player should know before choosing it.
    pub(crate) note: String,
    /// How its words could be changed. A form has fields for that, so a page leaves it out.
    pub(crate) variations: Hint,
    /// It is legal only once the device has completed it, so it is offered unchecked.
    pub(crate) is_incomplete: bool,
    /// It stands for many like it, so a page shows an empty form and no button.
    pub(crate) is_sample: bool,
    /// Its verb and note say all that it changes, so its button does not list its effects.
    pub(crate) is_summed_up: bool,
}

impl<A> Offer<A> {
    pub(crate) fn new(action: A, note: impl Into<String>) -> Self {
        Self {
            action,
            note: note.into(),
            variations: Hint::default(),
            is_incomplete: false,
            is_sample: false,
            is_summed_up: false,
        }
    }

    pub(crate) fn incomplete(action: A, note: impl Into<String>) -> Self {
        Self { is_incomplete: true, ..Self::new(action, note) }
    }

    pub(crate) fn sample(action: A, note: impl Into<String>) -> Self {
        Self::new(action, note).sample_if(true)
    }

    pub(crate) fn sample_if(self, is_sample: bool) -> Self {
        Self { is_sample, ..self }
    }

    pub(crate) fn summed_up(self) -> Self {
        Self { is_summed_up: true, ..self }
    }

    pub(crate) fn with_variations(self, variations: impl Into<Hint>) -> Self {
        Self { variations: variations.into(), ..self }
    }

    /// The note, and then the variations.
    pub(crate) fn full_note(&self) -> Hint {
        let joint = if self.note.is_empty() || self.variations.is_empty() { "" } else { "; " };
        hint![self.note.as_str(), joint, self.variations.clone()]
    }

    pub(crate) fn map<B>(self, change: impl FnOnce(A) -> B) -> Offer<B> {
        let Self { action, note, variations, is_incomplete, is_sample, is_summed_up } = self;
        Offer { action: change(action), note, variations, is_incomplete, is_sample, is_summed_up }
    }
}
