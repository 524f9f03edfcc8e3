//! Verbs on a command line: clap splits their words into values, and renders their help.

use clap::{
    Arg, ArgAction, ArgGroup, Command,
    error::{ContextKind, ErrorKind},
};

use super::{ActionInput, Arity, Param, ValueKind, Verb};
use crate::{
    error::{Code, Hint, Refusal, Suggestion, hint},
    rules::{did_you_mean, legal_actions},
    text,
};

/// Splits words into one of `verbs` and its values. Verbs and flags are read in any letter case.
/// The values are left for [`ActionInput::check`], which forms need too.
pub(crate) fn parse(verbs: &[Verb], words: &[String]) -> Result<ActionInput, Refusal> {
    let Some((verb, rest)) = find_verb(verbs, words) else {
        return Err(unknown_verb(verbs, words.first().map_or("", String::as_str)));
    };
    let matches = Command::new(verb.name)
        .no_binary_name(true)
        .args(verb.params.iter().map(argument))
        .try_get_matches_from(rest.iter().map(|word| lowercase_flag(word)))
        .map_err(|error| explain(&error, verb))?;

    let mut params = verb.params.to_vec();
    params.sort_by_key(|param| matches.index_of(param.name));
    let mut input = verb.input();
    for param in params {
        if param.kind == ValueKind::Switch {
            input = input.with_switch(param, matches.get_flag(param.name));
        } else if param.arity == Arity::Words {
            input =
                input.with_all(param, matches.get_many::<String>(param.name).unwrap_or_default());
        } else if let Some(uses) = matches.get_occurrences::<String>(param.name) {
            input = uses.fold(input, |input, values| input.with_all(param, values));
        }
    }
    Ok(input)
}

/// The verb that `words` start with, and the words after it. `end turn` is read as `end-turn`.
pub(crate) fn find_verb<'a>(verbs: &[Verb], words: &'a [String]) -> Option<(Verb, &'a [String])> {
    [2, 1].into_iter().find_map(|length| {
        let (start, rest) = words.split_at_checked(length)?;
        let parts = Vec::from_iter(start.iter().map(|word| text::fold(&word.replace('_', ""))));
        // A lone `-` folds to nothing. It is standard input, not the second half of a verb.
        if parts.iter().any(String::is_empty) {
            return None;
        }
        let typed = parts.concat();
        verbs.iter().find(|verb| text::fold(verb.name) == typed).map(|verb| (*verb, rest))
    })
}

fn lowercase_flag(word: &str) -> String {
    match word.split_once('=') {
        _ if !word.starts_with("--") => word.into(),
        Some((flag, value)) => format!("{}={value}", flag.to_lowercase()),
        None => word.to_lowercase(),
    }
}

/// The parameter with only what clap needs to tell which words are its values.
fn argument(param: &Param) -> Arg {
    let flag = (!param.is_positional).then_some(param.name);
    let argument = Arg::new(param.name).long(flag).aliases(param.alias);
    let value_name = param.value_name.to_uppercase();
    let argument = match param.kind {
        ValueKind::Switch => return argument.action(ArgAction::SetTrue),
        ValueKind::Number { min, .. } => argument.allow_negative_numbers(min < 0),
        ValueKind::FreeText | ValueKind::PlayerAmount | ValueKind::Pasted => {
            argument.allow_hyphen_values(true)
        }
        _ => argument,
    };
    let argument = argument.value_name(&value_name).action(ArgAction::Append);
    match param.arity {
        Arity::One => argument.action(ArgAction::Set),
        Arity::Repeated => argument,
        Arity::Words | Arity::List => argument.num_args(1..),
        Arity::Pairs => argument.num_args(2).value_names([&value_name, &value_name]),
    }
}

/// The verbs as subcommands of `bin_name`, for rendering their help.
pub(crate) fn help_command(bin_name: &'static str, verbs: &[Verb]) -> Command {
    let mut command = Command::new("record")
        .bin_name(bin_name)
        .subcommands(verbs.iter().map(verb_help))
        .subcommand_required(true)
        .disable_help_subcommand(true)
        .subcommand_value_name("ACTION")
        .subcommand_help_heading("Actions");
    command.build();
    command
}

fn verb_help(verb: &Verb) -> Command {
    let described = |param: &Param| {
        let help = Some(param.help).filter(|help| !help.is_empty());
        let argument =
            argument(param).help(help).required(param.is_required).default_value(param.default);
        match param.kind {
            ValueKind::Choice(words) => argument.value_parser(words.to_vec()),
            _ => argument,
        }
    };
    let alternatives = ArgGroup::new("alternatives")
        .args(verb.alternatives.iter().map(|param| param.name))
        .required(!verb.alternatives.is_empty());
    let arguments = verb.params.iter().map(described);
    Command::new(verb.name).about(verb.about).args(arguments).group(alternatives)
}

pub(crate) fn unknown_verb(verbs: &[Verb], typed: &str) -> Refusal {
    let hint = did_you_mean("action", typed, verbs.iter().map(|verb| verb.name));
    let typed: String = typed.chars().take(100).collect();
    let hint = hint![hint, "; ", legal_actions()];
    Refusal::new(Code::Syntax, format!("\"{typed}\" is not an action"), hint)
}

/// A refusal whose hint gives the verb's usage line.
pub(super) fn usage_error(verb: Verb, message: String) -> Refusal {
    syntax_error(verb, &message, format!("write {}", usage(verb)))
}

fn usage(verb: Verb) -> String {
    verb_help(&verb).help_template("{usage}").render_help().to_string().trim().into()
}

fn syntax_error(verb: Verb, message: &str, advice: impl Into<Hint>) -> Refusal {
    let one_line = Vec::from_iter(message.split_whitespace()).join(" ");
    let hint = hint![advice, "; see ", Suggestion::ShowVerb(verb.name)];
    Refusal::new(Code::Syntax, one_line, hint.on_page("correct it and try again"))
        .message_on_page("that could not be read")
}

fn explain(error: &clap::Error, verb: Verb) -> Refusal {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let argument = context(ContextKind::InvalidArg);
    let message = match error.kind() {
        ErrorKind::UnknownArgument => {
            let advice = match error.get(ContextKind::SuggestedArg) {
                Some(flag) => format!("did you mean {flag}?"),
                None => format!("write {}, with quotes around names that have spaces", usage(verb)),
            };
            return syntax_error(verb, &format!("unexpected argument '{argument}' found"), advice);
        }
        ErrorKind::InvalidValue => {
            let choices = verb.params.iter().find_map(|param| match param.kind {
                ValueKind::Choice(words) if param.to_string() == argument => {
                    Some(format!(": expected {}", text::list(words, "or")))
                }
                _ => None,
            });
            let choices = choices.unwrap_or_default();
            format!("a value is required for '{argument}' but none was supplied{choices}")
        }
        ErrorKind::TooManyValues => format!(
            "unexpected value '{}' for '{argument}' found; no more were expected",
            context(ContextKind::InvalidValue)
        ),
        ErrorKind::WrongNumberOfValues => {
            format!("2 values required for '{argument}' but 1 was provided")
        }
        ErrorKind::ArgumentConflict => {
            format!("the argument '{argument}' cannot be used multiple times")
        }
        _ => format!("these words cannot follow {}", verb.name),
    };
    usage_error(verb, message)
}
