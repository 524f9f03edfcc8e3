//! The `corellian` ruleset: the Corellian Conflict, from the first base to the All-Out Offensive.

mod action;
mod battles;
#[cfg(test)]
mod golden;
mod layout;
mod management;
mod new_list;
mod options;
mod picture;
mod prompt;
mod read;
mod refit;
mod resources;
mod secrets;
mod settings;
mod setup;
mod state;
mod strategy;
mod transition;
mod verbs;
mod view;
mod write;

use action::{Action, Management};
use settings::Settings;
pub(crate) use state::Corellian;
use state::Phase;
use transition::Transition;

use super::{
    Effect,
    entry::FleetEntry,
    game::{Battle, FleetId},
};
use crate::{
    error::{Advice, Refusal, Result},
    event::{Actor, EventId, PlayerId, Secrets, Step},
    history::Roster,
    rules::{
        ActionInput, ActionKind, Config, ConflictKey, Context, GameFinding, GameFindingKind,
        Notation, Offer, ParseContext, Picture, Present, Prompt, Question, Rules, Sampler, Verb,
        View,
    },
};

const CAMPAIGN: &str = "campaign";
const BATTLES: u32 = Phase::Battles as u32;
const MANAGEMENT: u32 = Phase::Management as u32;
const OFFENSIVE: u32 = Phase::Offensive as u32;

/// Only actions of one phase of one turn keep each other company. These numbers lie above the
/// offensive's ticks.
fn in_phase(step: &Step) -> ConflictKey {
    let (turn, phase) = (step.0.first().copied().unwrap_or(0), step.0.get(1).copied().unwrap_or(0));
    ConflictKey::among(CAMPAIGN, (1 << 31) | turn.wrapping_mul(8).wrapping_add(phase))
}

fn fleet_key(fleet: FleetId) -> ConflictKey {
    ConflictKey::exclusive(format!("fleet {} {}", fleet.player, fleet.extra))
}

/// Every unique name in a list, within its team.
fn name_keys(entry: &FleetEntry) -> impl Iterator<Item = ConflictKey> {
    let names = entry.fleet.cards().flat_map(|card| &card.unique);
    names.map(|name| ConflictKey::exclusive(format!("name {:?} {name}", entry.fleet.faction)))
}

impl Rules for Corellian {
    const NAME: &'static str = "corellian";
    const AGREE_BY_EFFECTS: bool = false;
    type Settings = Settings;
    type Action = Action;
    type Effect = Effect<Self>;
    type Violation = Refusal;

    fn start(settings: Settings, _: EventId) -> Option<Self> {
        settings.check().ok().map(|()| Self::new(settings))
    }

    fn decide(&self, context: &Context, action: &Action) -> Result<Vec<Effect<Self>>, Refusal> {
        let mut transition = Transition::new(self.clone(), context);
        transition.carry_out(action)?;
        Ok(Effect::all(transition.news, transition.campaign))
    }

    fn apply(&mut self, effect: &Effect<Self>) {
        if let Effect::Became(state) = effect {
            self.clone_from(state);
        }
    }

    /// The turn, the phase, and what tells steps apart within it.
    fn step(&self, _: Actor, action: &Action) -> Step {
        let at = |phase: Phase, rest: &[u32]| Step([&[self.turn, phase as u32], rest].concat());
        match action {
            Action::Adjust { .. } | Action::Reveal { .. } => Step::default(),
            Action::Fleet { .. } | Action::Withdraw { .. } | Action::Admiral { .. } => {
                at(Phase::Registration, &[])
            }
            Action::Site { .. } => at(Phase::Sites, &[self.tick]),
            Action::AllOut
            | Action::Decline
            | Action::Diplomat { .. }
            | Action::Assault { .. }
            | Action::Defend { .. } => at(Phase::Strategy, &[self.tick]),
            Action::Objective { battle, .. }
            | Action::Spend { battle, .. }
            | Action::Result { battle, .. }
            | Action::Confirm { battle } => at(Phase::Battles, &[(*battle).into()]),
            // A step can tell `touches` what the state alone knows: that the team's last sites are at stake.
            Action::Manage(Management { fleet, build: Some(_), .. }) => {
                let team =
                    self.team_of(fleet.player).filter(|&team| self.this_turn.short_of_room[team]);
                at(Phase::Management, team.map(|team| team as u32).as_slice())
            }
            Action::Manage(_) | Action::Retire { .. } | Action::Give { .. } => {
                at(Phase::Management, &[])
            }
            Action::Close => at(self.phase, &[]),
            Action::Order(order) => at(
                Phase::Offensive,
                &self.offensive.as_ref().map(|battle| battle.step(order)).unwrap_or_default(),
            ),
        }
    }

    fn has_passed(&self, step: &Step) -> bool {
        let [turn, phase, rest @ ..] = &step.0[..] else { return false };
        match ((*turn, *phase).cmp(&(self.turn, self.phase as u32)), self.phase, rest) {
            _ if self.winner.is_some() => true,
            (std::cmp::Ordering::Equal, Phase::Sites | Phase::Strategy, [tick]) => {
                *tick < self.tick
            }
            (std::cmp::Ordering::Equal, Phase::Battles, [battle]) => {
                u8::try_from(*battle).ok().and_then(|battle| self.open_battle(battle)).is_none()
            }
            (std::cmp::Ordering::Equal, Phase::Offensive, rest) => {
                self.offensive.as_ref().is_some_and(|battle| battle.has_passed(rest))
            }
            (order, ..) => order.is_lt(),
        }
    }

    fn kind(&self, action: &Action) -> ActionKind {
        match action {
            Action::Result { .. } => ActionKind::Report,
            Action::Confirm { .. } => ActionKind::Confirm,
            Action::Order(order) => order.action_kind(),
            _ => ActionKind::Plain,
        }
    }

    fn sides(&self, step: &Step) -> Option<[PlayerId; 2]> {
        match step.0[..] {
            [_, BATTLES, battle] => {
                self.open_battle(battle.try_into().ok()?).map(|(_, battle)| battle.admirals())
            }
            _ => self.offensive.as_ref().map(Battle::admirals),
        }
    }

    fn conflict_keys(&self, actor: Actor, step: &Step, action: &Action) -> Vec<ConflictKey> {
        let own: Vec<ConflictKey> = match action {
            Action::Fleet { entry, .. } => name_keys(entry)
                .chain([
                    ConflictKey::seat(Actor::Player(entry.player)),
                    ConflictKey::shared("names"),
                ])
                .collect(),
            // It frees names that it does not list.
            Action::Withdraw { .. } => {
                vec![ConflictKey::seat(actor), ConflictKey::exclusive("names")]
            }
            Action::Admiral { .. } => vec![ConflictKey::seat(actor)],
            Action::Objective { battle, .. }
            | Action::Spend { battle, .. }
            | Action::Result { battle, .. }
            | Action::Confirm { battle } => {
                vec![ConflictKey::exclusive(format!("battle {battle}"))]
            }
            Action::Manage(Management { fleet, list, .. }) => {
                let room = step.0.get(2).map(|team| ConflictKey::exclusive(format!("room {team}")));
                list.iter().flat_map(name_keys).chain(room).chain([fleet_key(*fleet)]).collect()
            }
            Action::Retire { entry, extra } => name_keys(entry)
                .chain([fleet_key(FleetId { player: entry.player, extra: *extra })])
                .collect(),
            Action::Give { from, to, .. } => vec![fleet_key(*from), fleet_key(*to)],
            Action::Reveal { .. } => return vec![ConflictKey::among(CAMPAIGN, u32::MAX)],
            Action::Order(order) => return order.conflict_keys(CAMPAIGN, actor, step),
            _ => return vec![ConflictKey::exclusive(CAMPAIGN)],
        };
        own.into_iter().chain([in_phase(step)]).collect()
    }

    fn round(&self) -> u32 {
        self.turn
    }

    fn is_over(&self) -> bool {
        self.winner.is_some()
    }

    fn scoreboard(&self) -> Vec<String> {
        self.scoreboard_lines()
    }
}

impl Notation for Corellian {
    fn configure(configs: &[Config]) -> Result<Settings> {
        Settings::configure(configs)
    }

    fn schemas() -> [schemars::Schema; 2] {
        crate::rules::schemas_of::<settings::CorellianConfig, view::CorellianState>()
    }

    fn verbs(&self) -> Vec<Verb> {
        verbs::all()
    }

    fn parse_words(&self, words: &[String]) -> Result<ActionInput, Refusal> {
        read::parse(self, words)
    }

    fn read(&self, input: &ActionInput, context: &ParseContext) -> Result<Action, Refusal> {
        read::Reader { campaign: self, input, context }.action()
    }

    fn complete(
        &self,
        context: &Context,
        action: Action,
        secrets: &Secrets,
    ) -> Result<Action, Refusal> {
        self.fill_in(context, action, secrets)
    }

    fn write(&self, action: &Action, roster: &Roster) -> ActionInput {
        write::write(self, action, roster)
    }

    fn place(&self, step: &Step) -> String {
        match &step.0[..] {
            [] => "any time".into(),
            [0, ..] => "setup".into(),
            [turn, BATTLES, battle] => format!("round:{turn}/battle:{battle}"),
            [turn, MANAGEMENT, ..] => format!("round:{turn}/management"),
            [_, OFFENSIVE, rest @ ..] => format!("offensive/{}", Battle::place(rest)),
            [turn, ..] => format!("round:{turn}/strategy"),
        }
    }

    fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt> {
        prompt::prompt(self, question, roster)
    }
}

impl Present for Corellian {
    const TITLE: &'static str = "Corellian Conflict";
    const DEMO: &'static str = include_str!("demo.txt");

    fn players(&self, _: &Step) -> Vec<PlayerId> {
        self.fleets.keys().map(|fleet| fleet.player).collect()
    }

    fn offers(&self, actor: Actor, sampler: &mut Sampler) -> Vec<Offer<Action>> {
        self.offers(actor, sampler)
    }

    fn player_count(&self) -> usize {
        2 * self.settings.figures.fleets_per_team.max(2) as usize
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

    fn headline(&self, roster: &Roster) -> String {
        self.situation(roster)
    }

    fn view(&self, roster: &Roster) -> View {
        self.show(roster)
    }

    fn opened(&self, secrets: &Secrets) -> Self {
        self.with_secrets_open(secrets)
    }

    fn advice(&self, roster: &Roster) -> Vec<Advice> {
        self.tips(roster)
    }

    fn findings(&self, roster: &Roster) -> Vec<GameFinding> {
        let fleets = self.fleets_in_order().flat_map(|id| {
            let force = &self.fleets[&id];
            let mut remarks: Vec<GameFinding> = force
                .admissions
                .iter()
                .flat_map(|admission| admission.findings(&id.name(roster), &force.fleet))
                .collect();
            remarks.dedup_by(|a, b| a.message == b.message);
            remarks
        });
        let overdrawn = self.overdrawn.iter().cloned().map(|(events, message)| {
            GameFinding::open(GameFindingKind::Overspend, events, message)
        });
        fleets.chain(overdrawn).chain(self.secret_remarks(roster)).collect()
    }
}
