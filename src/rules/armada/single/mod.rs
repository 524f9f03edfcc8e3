//! The `armada` ruleset: one game, standard, Sector Fleet or All-Out Offensive.

mod picture;
mod registration;
mod settings;
mod syntax;

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use registration::Registration;
use serde::{Deserialize, Serialize};
pub(super) use settings::Settings;

use super::{
    Effect,
    entry::FleetEntry,
    game::{Battle, GameState, Order, Stage},
    officials_only, refuse,
};
use crate::{
    error::{Advice, Refusal, Result},
    event::{Actor, EventId, PlayerId, Secrets, Step},
    history::Roster,
    rules::{
        ActionKind, Config, ConflictKey, Context, GameFinding, Notation, Offer, ParseContext,
        Picture, Present, Prompt, Question, Rules, Sampler, View,
    },
    text::{Name, Note},
};

/// A wire type: only add variants, at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Action {
    /// With no team, the fleet's faction is its team.
    Fleet {
        entry: FleetEntry,
        team: Option<Name>,
        admiral: bool,
    },
    Withdraw,
    Admiral {
        step_down: bool,
    },
    Order(Order),
    Adjust {
        player: PlayerId,
        points: i32,
        reason: Option<Note>,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Armada {
    settings: Arc<Settings>,
    registrations: BTreeMap<PlayerId, Registration>,
    /// From the first action of the game on, which fixes the fleets.
    battle: Option<Battle>,
}

/// The step of everything before the game's first action.
const BEFORE_THE_GAME: [u32; 2] = [0, 0];
const GAME: &str = "game";

impl Armada {
    /// The battle, or the one that the fleets so far would begin.
    fn battle(&self, roster: &Roster) -> Result<Cow<'_, Battle>, Refusal> {
        match &self.battle {
            Some(battle) => Ok(Cow::Borrowed(battle)),
            None => self.form_battle().map(Cow::Owned).map_err(|error| error.explain(self, roster)),
        }
    }

    fn battle_if_any(&self) -> Option<Cow<'_, Battle>> {
        self.battle.as_ref().map(Cow::Borrowed).or_else(|| self.form_battle().ok().map(Cow::Owned))
    }

    fn adjust(
        &self,
        context: &Context,
        player: PlayerId,
        points: i32,
    ) -> Result<(Battle, Vec<String>), Refusal> {
        if context.actor != Actor::Official {
            return officials_only("adjust");
        }
        let (battle, roster) = (self.battle(context.roster)?, context.roster);
        let Some(side) = battle.side_of(player) else {
            return refuse(
                "armada/not-playing",
                format!("{} is not in this game", roster.name(player)),
                "name a player with a fleet",
            );
        };
        Ok((
            battle.adjusted(side, points)?,
            vec![format!(
                "an official adjusts the score of {} by {points:+}",
                battle.team_name(side, roster)
            )],
        ))
    }
}

impl Rules for Armada {
    const NAME: &'static str = "armada";
    type Settings = Settings;
    type Action = Action;
    type Effect = Effect<Self>;
    type Violation = Refusal;

    fn start(settings: Settings, _: EventId) -> Option<Self> {
        settings.check().ok()?;
        Some(Self { settings: Arc::new(settings), registrations: BTreeMap::new(), battle: None })
    }

    fn decide(&self, context: &Context, action: &Action) -> Result<Vec<Effect<Self>>, Refusal> {
        let (battle, news) = match action {
            Action::Order(order) => self.battle(context.roster)?.play(context, order)?,
            Action::Adjust { player, points, .. } => self.adjust(context, *player, *points)?,
            _ => return self.register(context, action),
        };
        Ok(Effect::all(
            news,
            Self {
                battle: Some(battle),
                settings: self.settings.clone(),
                registrations: self.registrations.clone(),
            },
        ))
    }

    fn apply(&mut self, effect: &Effect<Self>) {
        if let Effect::Became(state) = effect {
            self.clone_from(state);
        }
    }

    fn step(&self, _: Actor, action: &Action) -> Step {
        Step(match (action, self.battle_if_any()) {
            (Action::Adjust { .. }, _) => Vec::new(),
            (Action::Order(order), Some(battle)) => battle.step(order),
            _ => BEFORE_THE_GAME.into(),
        })
    }

    fn has_passed(&self, step: &Step) -> bool {
        !step.0.is_empty() && self.battle.as_ref().is_some_and(|battle| battle.has_passed(&step.0))
    }

    fn kind(&self, action: &Action) -> ActionKind {
        if let Action::Order(order) = action { order.action_kind() } else { ActionKind::Plain }
    }

    fn sides(&self, _: &Step) -> Option<[PlayerId; 2]> {
        self.battle_if_any().map(|battle| battle.admirals())
    }

    fn conflict_keys(&self, actor: Actor, step: &Step, action: &Action) -> Vec<ConflictKey> {
        match action {
            Action::Fleet { entry, .. } => {
                vec![ConflictKey::shared(GAME), ConflictKey::seat(Actor::Player(entry.player))]
            }
            Action::Withdraw | Action::Admiral { .. } => {
                vec![ConflictKey::shared(GAME), ConflictKey::seat(actor)]
            }
            Action::Order(order) => order.conflict_keys(GAME, actor, step),
            Action::Adjust { .. } => vec![ConflictKey::exclusive(GAME)],
        }
    }

    fn round(&self) -> u32 {
        self.battle.as_ref().map_or(0, Battle::round)
    }

    fn is_over(&self) -> bool {
        self.battle.as_ref().is_some_and(|battle| battle.stage == Stage::Over)
    }

    fn scoreboard(&self) -> Vec<String> {
        let fleets = self.registrations.iter().map(|(player, registration)| {
            format!("fleet\t{player}\t{}", registration.fleet.cost())
        });
        fleets.chain(self.battle.iter().flat_map(Battle::scoreboard)).collect()
    }
}

impl Notation for Armada {
    fn configure(configs: &[Config]) -> Result<Settings> {
        Settings::configure(configs)
    }

    fn schemas() -> [schemars::Schema; 2] {
        crate::rules::schemas_of::<settings::ArmadaConfig, GameState>()
    }

    fn grammar() -> clap::Command {
        syntax::grammar()
    }

    fn parse(&self, words: &[String], reading: &ParseContext) -> Result<Action, Refusal> {
        syntax::parse(self, words, reading)
    }

    fn complete(
        &self,
        context: &Context,
        action: Action,
        secrets: &Secrets,
    ) -> Result<Action, Refusal> {
        Ok(match action {
            Action::Order(order) => {
                Action::Order(self.battle(context.roster)?.complete(context.actor, order, secrets))
            }
            other => other,
        })
    }

    fn spell(&self, action: &Action, roster: &Roster) -> Vec<String> {
        syntax::spell(self, action, roster)
    }

    fn place(&self, step: &Step) -> String {
        if step.0.is_empty() { "any time".into() } else { Battle::place(&step.0) }
    }

    fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt> {
        match self.battle_if_any() {
            Some(battle) if question.verb != "fleet" => battle.prompt(question, roster),
            _ => super::entry::prompt(question, roster),
        }
    }
}

impl Present for Armada {
    const TITLE: &'static str = "Armada game";
    const DEMO: &'static str = include_str!("demo.txt");

    fn players(&self, _: &Step) -> Vec<PlayerId> {
        self.registrations.keys().copied().collect()
    }

    fn offers(&self, actor: Actor, sampler: &mut Sampler) -> Vec<Offer<Action>> {
        // A simulated game waits for its whole cast.
        let battle = self.battle_if_any().filter(|_| {
            !sampler.is_simulated()
                || self.battle.is_some()
                || self.registrations.len() >= self.player_count()
        });
        match battle {
            Some(battle) => battle
                .offers(actor, sampler)
                .into_iter()
                .map(|offer| offer.map(Action::Order))
                .collect(),
            None => self.registration_offers(actor, sampler),
        }
    }

    fn player_count(&self) -> usize {
        2 * self.settings.usual_team()
    }

    fn explain(&self, violation: Refusal, _: &Roster) -> Refusal {
        violation
    }

    fn narrate(&self, effect: &Effect<Self>, _: &Roster) -> Option<String> {
        effect.told()
    }

    fn picture(&self, roster: &Roster) -> Picture {
        picture::picture(self, roster)
    }

    fn view(&self, roster: &Roster) -> View {
        let (headline, sections, facts, json) = match self.battle(roster) {
            Ok(battle) => (
                battle.headline(roster),
                battle.sections(roster),
                battle.facts(roster),
                battle.json(roster),
            ),
            Err(error) => {
                let (section, facts) = self.registration_view(roster);
                (format!("Setup: {}", error.message), vec![section], facts, GameState::not_begun())
            }
        };
        let lists = self
            .registrations
            .iter()
            .map(|(&player, registration)| (roster.name(player), registration.fleet.to_list()))
            .collect();
        View {
            headline,
            sections,
            facts,
            lists,
            json: serde_json::to_value(json).unwrap_or_default(),
        }
    }

    fn advice(&self, roster: &Roster) -> Vec<Advice> {
        self.registration_advice(roster)
    }

    fn findings(&self, roster: &Roster) -> Vec<GameFinding> {
        let fleets = self.registrations.iter().flat_map(|(&player, registration)| {
            registration.admission.findings(&roster.name(player), &registration.fleet)
        });
        fleets.chain(self.battle.iter().filter_map(|battle| battle.findings(roster))).collect()
    }
}
