//! The verbs around one game, and how their actions are read and written.

use super::{Action, Armada, Settings, Violation, settings};
use crate::{
    error::{Code, Refusal, Result, hint},
    event::{Actor, Secrets, Step},
    history::Roster,
    rules::{
        ActionInput, Config, Context, MainSetting, Notation, Param, ParseContext, Prompt, Question,
        Remarks, ValueKind, Verb,
        armada::{
            admission::FleetEntry,
            fleet_notation::{self, *},
            game::{
                self, Battle, Format,
                verbs::{PLAYER, REASON, TOKEN_TOTALS},
            },
        },
        notation::value,
    },
    text::Note,
};

pub(super) const FLEET: Verb = Verb::new(
    "fleet",
    "Enter your fleet from a builder's export, or replace it before the game begins",
    &[FILE, LIST, CARDS, TRAITS, OWNER, ALLOW, TEAM, AS_GRAND_ADMIRAL],
)
.titled("Enter a fleet", "");
pub(super) const TEAM: Param =
    Param::flag("team", "NAME", "Your team, in a team game [default: the fleet's faction]")
        .of(ValueKind::FreeText)
        .labelled("Team", "If it is left empty, the fleet's faction is its team.");
pub(super) const WITHDRAW: Verb =
    Verb::new("withdraw", "Take your fleet out again, before the game begins", &[])
        .titled("Withdraw the fleet", "");
pub(super) const ADJUST: Verb = Verb::new(
    "adjust",
    "Change a side's score, as a penalty or house rule (officials only)",
    &[PLAYER, POINTS, REASON],
)
.titled("Apply a penalty or house rule", "");
pub(super) const POINTS: Param =
    Param::flag("points", "N", "Points to give or, with a minus, take")
        .of(ValueKind::I32)
        .required()
        .labelled("Points to give", "With a minus, they are taken.");

impl Notation for Armada {
    const MAIN_SETTINGS: &[MainSetting] = &[
        MainSetting {
            key: "format",
            question: "Kind of game",
            usual: "Standard: one against one",
            others: &[
                ("sector-fleet", "Sector Fleet: large fleets or teams"),
                ("all-out", "All-Out Offensive"),
            ],
        },
        MainSetting {
            key: "points",
            question: "Points for each fleet",
            usual: "As usual for the kind of game",
            others: &[],
        },
        game::RESERVES,
    ];

    fn configure(configs: &[Config]) -> Result<Settings> {
        Settings::configure(configs)
    }

    fn remarks(settings: &Settings) -> Remarks {
        let reading = || (settings.game.describe_reserves(), game::RESERVES.key);
        Remarks { reading: (settings.format == Format::AllOut).then(reading), warning: None }
    }

    fn config_schema() -> schemars::Schema {
        schemars::schema_for!(settings::ArmadaConfig)
    }

    #[cfg(test)]
    fn state_schema() -> schemars::Schema {
        crate::rules::output_schema::<game::GameState>()
    }

    fn verbs(&self) -> Vec<Verb> {
        [&[FLEET, WITHDRAW, GRAND_ADMIRAL], game::verbs::ALL, &[ADJUST]].concat()
    }

    fn read(&self, input: &ActionInput, context: &ParseContext) -> Result<Action, Refusal> {
        if input.has(TEAM) && !self.settings.has_teams() {
            let refusal = Refusal::new(
                Code::Syntax,
                "a standard game has no teams",
                hint!["leave out ", TEAM],
            );
            return Err(refusal.for_field(TEAM));
        }
        Ok(match input.verb {
            FLEET => {
                let entry = FleetEntry::read(input, context)?;
                let team = input.read_optional(TEAM, |typed| self.read_team(typed))?;
                self.check_has_room(&entry, team.as_ref())
                    .map_err(|violation| violation.explain(self, context.roster))?;
                Action::Fleet { entry, team, admiral: input.has(AS_GRAND_ADMIRAL) }
            }
            WITHDRAW => Action::Withdraw,
            GRAND_ADMIRAL => Action::Admiral { step_down: input.has(STEP_DOWN) },
            ADJUST => Action::Adjust {
                player: input.read(PLAYER, |typed| context.player(typed))?,
                points: input.read(POINTS, value::number)?,
                reason: input.read_optional(REASON, Note::typed)?,
            },
            _ => {
                let battle =
                    self.battle().map_err(|violation| violation.explain(self, context.roster))?;
                Action::Order(battle.read(input, context)?)
            }
        })
    }

    fn complete(
        &self,
        context: &Context,
        action: Action,
        secrets: &Secrets,
        _: &Roster,
    ) -> Result<Action, Violation> {
        Ok(match action {
            Action::Order(order) => Action::Order(
                self.battle().map_err(Violation::Setup)?.complete(context.actor, order, secrets),
            ),
            other => other,
        })
    }

    fn write(&self, action: &Action, roster: &Roster) -> ActionInput {
        match action {
            Action::Fleet { entry, team, admiral } => {
                let input = FLEET
                    .input()
                    .with_each(TEAM, team.iter().filter(|_| self.settings.has_teams()))
                    .with_switch(AS_GRAND_ADMIRAL, *admiral);
                entry.write(input, roster)
            }
            Action::Withdraw => WITHDRAW.input(),
            Action::Admiral { step_down } => {
                GRAND_ADMIRAL.input().with_switch(STEP_DOWN, *step_down)
            }
            Action::Order(order) => game::write(order, self.battle().ok().as_deref(), roster),
            Action::Adjust { player, points, reason } => ADJUST
                .with(PLAYER, roster.name(*player))
                .with(POINTS, points)
                .with_each(REASON, reason),
        }
    }

    fn blank(&self, action: &Action, _: &Roster) -> Option<ActionInput> {
        if let Action::Order(order) = action { game::blank(order) } else { None }
    }

    fn place(&self, step: &Step) -> String {
        if step.0.is_empty() { "any time".into() } else { Battle::place(&step.0) }
    }

    fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt> {
        match question.param {
            TEAM | AS_GRAND_ADMIRAL if !self.settings.has_teams() => Some(Prompt::NOTHING),
            TOKEN_TOTALS
                if self.settings.format != Format::AllOut
                    && self.battle().is_ok_and(|battle| battle.objective.is_none()) =>
            {
                Some(Prompt::NOTHING)
            }
            _ => fleet_notation::prompt(question, roster)
                .or_else(|| self.battle().ok()?.prompt(question, roster)),
        }
    }

    fn guidance(&self, question: &Question, roster: &Roster) -> Option<String> {
        let has_fleet = |player| self.registrations.contains_key(&player);
        fleet_notation::guidance(question, roster, &self.settings.limits, has_fleet)
    }

    fn other_verbs(&self, actor: Actor) -> Vec<Verb> {
        let mut verbs = self.battle().map(|battle| battle.other_verbs(actor)).unwrap_or_default();
        match actor {
            Actor::Official if self.battle().is_ok() => verbs.push(ADJUST),
            Actor::Player(player)
                if self.battle.is_none() && self.registrations.contains_key(&player) =>
            {
                verbs.push(WITHDRAW);
                verbs.extend(self.settings.has_teams().then_some(GRAND_ADMIRAL));
            }
            _ => {}
        }
        verbs.extend(self.battle.is_none().then_some(FLEET));
        verbs
    }
}
