//! How the game's settings and actions are entered.

use super::{
    Action, Custom, Definition, Violation,
    definition::{self, DefinitionConfig},
    editor,
    entry::dropped_reports,
    read::Reader,
    verbs::*,
};
use crate::{
    error::{Error, Refusal, Result},
    event::{Actor, Secrets, Step},
    history::Roster,
    rules::{
        ActionInput, ActionKind, Config, Context, Notation, ParseContext, Prompt, Question,
        Remarks, Rules, Verb, editor::Editor,
    },
};

impl Notation for Custom {
    const EDITOR: Option<&Editor> = Some(&editor::EDITOR);

    fn configure(configs: &[Config]) -> Result<Definition> {
        definition::configure(configs)
    }

    fn remarks(definition: &Definition) -> Remarks {
        let warning = definition.oversight().map(|(message, hint)| Error::refused(message, hint));
        Remarks { warning, reading: None }
    }

    fn config_schema() -> schemars::Schema {
        schemars::schema_for!(DefinitionConfig)
    }

    #[cfg(test)]
    fn state_schema() -> schemars::Schema {
        crate::rules::output_schema::<super::json::CustomState>()
    }

    fn verbs(&self) -> Vec<Verb> {
        ALL.into()
    }

    fn read(&self, input: &ActionInput, context: &ParseContext) -> Result<Action, Refusal> {
        Reader { campaign: self, input, context }.action()
    }

    fn write(&self, action: &Action, roster: &Roster) -> ActionInput {
        self.wording(roster).write(action)
    }

    fn blank(&self, action: &Action, roster: &Roster) -> Option<ActionInput> {
        match action {
            Action::Recruit { .. } => {
                let is_paid = self.definition.units.as_ref()?.currency.is_some();
                let input = RECRUIT.with(NEW_UNIT, "NAME").with_each(COST, is_paid.then_some("N"));
                Some(input.with(HIT_POINTS, "N"))
            }
            Action::Result(result) => {
                let scores =
                    result.battle.players().map(|player| format!("{}=N", roster.name(player)));
                Some(
                    self.wording(roster).in_battle(RESULT, &result.battle).with_each(SCORE, scores),
                )
            }
            _ => None,
        }
    }

    fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt> {
        self.wording(roster).prompt(question)
    }

    fn guidance(&self, question: &Question, roster: &Roster) -> Option<String> {
        self.wording(roster).guidance(question)
    }

    fn other_verbs(&self, actor: Actor) -> Vec<Verb> {
        match actor {
            _ if self.is_over() => vec![NOTE],
            Actor::Official if self.round == 0 => vec![NOTE, ADJUST, DEFINE, LEAVE, REPLACE],
            Actor::Official => vec![END_ROUND, NOTE, ADJUST, DEFINE, LEAVE, REPLACE],
            Actor::Player(player) if self.playing(player).is_err() => vec![NOTE],
            Actor::Player(_) => vec![RETIRE, SPEND, GIVE, NOTE, PROPOSE, LEAVE],
        }
    }

    fn place(&self, step: &Step) -> String {
        match step.0.first() {
            None => "any time".into(),
            Some(0) => "setup".into(),
            Some(round) => format!("round:{round}"),
        }
    }

    /// It adds nothing to the action, and enforces the rules that a replay cannot.
    fn complete(
        &self,
        context: &Context,
        action: Action,
        _: &Secrets,
        _: &Roster,
    ) -> Result<Action, Violation> {
        if self.kind(&action) == ActionKind::Plain {
            let effects = self.decide(context, &action)?;
            if let (Actor::Player(_), Some(battle)) =
                (context.actor, dropped_reports(context, &effects).next())
            {
                return Err(Violation::Reported(battle.clone()));
            }
        }
        self.check_on_entry(context.actor, &action)?;
        Ok(action)
    }
}
