//! The part of a ruleset that turns what people enter into settings and actions, and back.

use super::{Context, Rules};
use crate::{
    error::{Code, Error, Field, Refusal, Result, Suggestion, hint},
    event::{Actor, PlayerId, Secrets, Step},
    history::Roster,
    rules::{ActionInput, Config, MainSetting, Prompt, Question, Verb, editor::Editor, notation},
};

/// How a game's settings and actions are written. A replay never uses it.
pub(crate) trait Notation: Rules {
    /// The settings that the form for a new campaign shows unfolded.
    const MAIN_SETTINGS: &[MainSetting] = &[];
    /// The steps that take the place of that form, for a game whose settings are too large for one.
    const EDITOR: Option<&Editor> = None;

    /// The default settings, overridden by each config in turn.
    fn configure(configs: &[Config]) -> Result<Self::Settings>;
    /// What an organizer should be told on starting a game with these settings.
    fn remarks(_settings: &Self::Settings) -> Remarks {
        Remarks::default()
    }
    /// The JSON Schema of the config, from which the start form is made.
    fn config_schema() -> schemars::Schema;
    /// The JSON Schema of `game` in the state's JSON, which a test writes to `schema/`.
    #[cfg(test)]
    fn state_schema() -> schemars::Schema;

    /// The verbs that help and forms list. They may depend on the settings.
    fn verbs(&self) -> Vec<Verb>;
    /// Splits typed words into a verb and its values.
    fn parse_words(&self, words: &[String]) -> Result<ActionInput, Refusal> {
        notation::parse(&self.verbs(), words)
    }
    /// Makes an action of an input that has passed [`ActionInput::check`], looking up its names.
    fn read(&self, input: &ActionInput, context: &ParseContext) -> Result<Self::Action, Refusal>;
    /// The input that [`Self::read`] reads back as this action.
    fn write(&self, action: &Self::Action, roster: &Roster) -> ActionInput;
    /// For an offer whose values are made up, its input with words in capitals to be filled in.
    fn blank(&self, _action: &Self::Action, _roster: &Roster) -> Option<ActionInput> {
        None
    }
    /// Refuses a correction that keeps a part of the `old` action which no longer fits the rest.
    fn check_correction(&self, _old: &Self::Action, _new: &Self::Action) -> Result<(), Refusal> {
        Ok(())
    }
    /// What a form should offer. `None` leaves that to the parameter's declaration and the offers.
    fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt>;
    /// What a form should say about a parameter before it is filled in, such as a limit.
    fn guidance(&self, _question: &Question, _roster: &Roster) -> Option<String> {
        None
    }
    /// The verbs that `actor` could use now, even if no offer has them.
    fn other_verbs(&self, _actor: Actor) -> Vec<Verb> {
        Notation::verbs(self)
    }
    /// The name of a step, such as `round:2/turn:1`.
    fn place(&self, step: &Step) -> String;

    /// Fills in what only the signing device can, such as a commitment. [`Rules::decide`] must
    /// refuse an action that still lacks it. It may also refuse by a rule that no replay can enforce.
    fn complete(
        &self,
        _context: &Context,
        action: Self::Action,
        _secrets: &Secrets,
        _roster: &Roster,
    ) -> Result<Self::Action, Self::Violation> {
        Ok(action)
    }
    /// Whether the device seals all that came before, when it records `action`.
    fn needs_seal(&self, _action: &Self::Action) -> bool {
        false
    }
    /// What the device records as an official just before such a seal. It is asked again after each
    /// action that it gives, until it gives none.
    fn before_seal(&self, _secrets: &Secrets) -> Option<Self::Action> {
        None
    }
}

/// What an organizer is told on starting a game.
#[derive(Default)]
pub(crate) struct Remarks {
    /// A setting that is probably not meant.
    pub(crate) warning: Option<Error>,
    /// How a rule that can decide the game is read, and the key of the setting that changes it.
    pub(crate) reading: Option<(String, &'static str)>,
}

/// Gives the text of a file that an action names.
pub(crate) type Files<'a> = &'a dyn Fn(&str) -> Result<String, Refusal>;

/// What an action's input is read against.
pub(crate) struct ParseContext<'a> {
    pub(crate) actor: Actor,
    pub(crate) roster: &'a Roster,
    pub(crate) files: Files<'a>,
}

impl ParseContext<'_> {
    /// The player whose name was typed.
    pub(crate) fn player(&self, typed: &str) -> Result<PlayerId, Refusal> {
        Ok(self.roster.find(typed)?.id)
    }
}

/// The [`Files`] of a host that cannot read any.
pub(crate) fn no_files(name: &str) -> Result<String, Refusal> {
    let hint = hint![
        "put the list itself after ",
        Field::PASTED_LIST,
        ", as ",
        Suggestion::ShowLog,
        " shows it"
    ]
    .on_page("paste the list itself");
    Err(Refusal::new(Code::NoFile, format!("the file {name} cannot be read from here"), hint))
}
