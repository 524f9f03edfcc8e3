//! Galactic Conquest, a two-player campaign around Star Wars Epic Duels.
//!
//! Duels are played on the table; the ledger records what goes in and what comes out.

mod action;
mod adjust;
mod config;
mod duel;
mod effect;
#[cfg(test)]
mod golden;
mod options;
mod picture;
mod prompt;
mod read;
mod settings;
mod setup;
mod shop;
mod state;
mod turn;
mod verbs;
mod view;
mod violation;
mod write;

use std::sync::Arc;

use action::Action;
use effect::{Effect, Transition};
use settings::Settings;
pub(crate) use state::Conquest;
use state::Phase;
use violation::Violation;

use super::{
    ActionInput, ActionKind, Config, ConflictKey, Context, Notation, Offer, ParseContext, Picture,
    Present, Prompt, Question, Rules, Sampler, Side, Verb, View,
};
use crate::{
    error::{Refusal, Result},
    event::{Actor, EventId, PlayerId, Step},
    history::Roster,
};

impl Conquest {
    fn acting_side(&self, actor: Actor) -> Result<Side, Violation> {
        match actor {
            Actor::Official => Err(Violation::PlayersOnly),
            Actor::Player(player) => self.side_of(player),
        }
    }

    /// The current step: round, turn and phase. It only ever grows.
    fn now(&self) -> [u32; 3] {
        [self.round, self.turn, self.phase.number()]
    }
}

impl Rules for Conquest {
    const NAME: &'static str = "conquest";
    type Settings = Settings;
    type Action = Action;
    type Effect = Effect;
    type Violation = Violation;

    fn start(settings: Settings, _: EventId) -> Option<Self> {
        settings.check().ok()?;
        Self::new(Arc::new(settings))
    }

    fn decide(&self, context: &Context, action: &Action) -> Result<Vec<Effect>, Violation> {
        if self.is_over() {
            return Err(Violation::GameOver);
        }
        let side = || self.acting_side(context.actor);
        let mut transition = Transition::new(self);
        match action {
            Action::Enlist { faction, decks } => transition.enlist(context.actor, faction, decks),
            Action::First { player } => transition.choose_first(*player),
            Action::BuyCard { card } => transition.buy_card(side()?, card),
            Action::BuyDeck { deck } => transition.buy_deck(side()?, deck),
            Action::Ready => transition.declare_ready(side()?),
            Action::Move { planet } => transition.move_fleet(side()?, planet),
            Action::EndTurn => transition.pass(side()?),
            Action::Assault { map, deck, card } => {
                transition.assault(side()?, map, deck, card.as_ref(), context.event)
            }
            Action::Defend { deck, card } => transition.defend(side()?, deck, card.as_ref()),
            Action::Result(result) => transition.end_duel(result),
            Action::Confirm => Err(Violation::NotNow),
            Action::Respawn { planet } => transition.respawn(side()?, planet),
            Action::Adjust(adjustment) => transition.adjust(context.actor, adjustment),
        }?;
        Ok(transition.into_effects())
    }

    fn apply(&mut self, effect: &Effect) {
        effect.apply_to(self);
    }

    fn step(&self, _: Actor, action: &Action) -> Step {
        match action {
            // A penalty holds whenever it arrives.
            Action::Adjust(_) => Step::default(),
            _ => Step(self.now().into()),
        }
    }

    fn has_passed(&self, step: &Step) -> bool {
        !step.0.is_empty() && step.0[..] < self.now()[..]
    }

    fn answers(&self, action: &Action) -> Option<EventId> {
        match (action, &self.phase) {
            (Action::Defend { .. }, Phase::Defend(assault)) => Some(assault.event),
            _ => None,
        }
    }

    fn kind(&self, action: &Action) -> ActionKind {
        match action {
            Action::First { .. } => ActionKind::Toss,
            Action::Result(_) => ActionKind::Report,
            Action::Confirm => ActionKind::Confirm,
            _ => ActionKind::Plain,
        }
    }

    fn sides(&self, step: &Step) -> Option<[PlayerId; 2]> {
        let [a, b] = Side::BOTH.map(|side| self.seat(side).player);
        (step.0 == self.now()).then_some([a?, b?])
    }

    /// Every action but shopping and enlisting conflicts with every other, whatever its step.
    fn conflict_keys(&self, actor: Actor, _: &Step, action: &Action) -> Vec<ConflictKey> {
        let wanted: Vec<String> = match action {
            Action::Enlist { faction, decks } => decks
                .iter()
                .map(|deck| format!("deck {deck}"))
                .chain([format!("faction {faction}")])
                .collect(),
            Action::BuyCard { card } => vec![format!("card {card}")],
            Action::BuyDeck { deck } => vec![format!("deck {deck}")],
            Action::Ready => Vec::new(),
            _ => return vec![ConflictKey::exclusive("play")],
        };
        wanted
            .into_iter()
            .map(ConflictKey::exclusive)
            .chain([ConflictKey::seat(actor), ConflictKey::shared("play")])
            .collect()
    }

    fn round(&self) -> u32 {
        self.round
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    fn scoreboard(&self) -> Vec<String> {
        view::scoreboard(self)
    }
}

impl Notation for Conquest {
    fn configure(configs: &[Config]) -> Result<Settings> {
        config::configure(configs)
    }

    fn schemas() -> [schemars::Schema; 2] {
        super::schemas_of::<config::ConquestConfig, view::ConquestState>()
    }

    fn verbs(&self) -> Vec<Verb> {
        verbs::ALL.into()
    }

    fn read(&self, input: &ActionInput, context: &ParseContext) -> Result<Action, Refusal> {
        read::Reader { game: self, input, context }.action()
    }

    fn write(&self, action: &Action, roster: &Roster) -> ActionInput {
        write::write(&self.settings, action, roster)
    }

    fn place(&self, step: &Step) -> String {
        match step.0[..] {
            [] => "any time".into(),
            [round, turn, ..] if round > 0 => format!("round:{round}/turn:{turn}"),
            _ => "setup".into(),
        }
    }

    fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt> {
        prompt::prompt(self, question, roster)
    }
}

impl Present for Conquest {
    const TITLE: &'static str = "Galactic Conquest";
    const DEMO: &'static str = include_str!("data/demo.txt");

    fn players(&self, _: &Step) -> Vec<PlayerId> {
        self.seats.iter().filter_map(|seat| seat.player).collect()
    }

    fn offers(&self, actor: Actor, sampler: &mut Sampler) -> Vec<Offer<Action>> {
        options::offers(self, actor, sampler)
    }

    fn waiting_for(&self) -> Vec<Actor> {
        let both = vec![self.mover, self.mover.other()];
        let sides = match self.phase {
            Phase::Setup | Phase::Over { .. } => Vec::new(),
            Phase::Move { ready: false } if self.settings.require_ready => both,
            Phase::Duel(..) => both,
            Phase::Move { .. } | Phase::Arrived => vec![self.mover],
            Phase::Defend(_) => vec![self.mover.other()],
            Phase::Respawn(side) => vec![side],
        };
        sides.into_iter().filter_map(|side| self.seat(side).player).map(Actor::Player).collect()
    }

    fn player_count(&self) -> usize {
        self.seats.len()
    }

    fn explain(&self, violation: Violation, roster: &Roster) -> Refusal {
        violation.explain(self, roster)
    }

    fn narrate(&self, effect: &Effect, roster: &Roster) -> Option<String> {
        effect.narrate(self, roster)
    }

    fn picture(&self, roster: &Roster) -> Picture {
        picture::picture(self, roster)
    }

    fn view(&self, roster: &Roster) -> View {
        view::view(self, roster)
    }
}
