//! An action as a form, and back again. Its fields come from the ruleset's grammar.

mod ask;
mod blame;

use clap::{Arg, ArgAction, Command, parser::ValueSource};

use super::request::Fields;
use crate::{
    error::{Error, Result},
    projection::Snapshot,
    text::{self, Line},
};

/// A page never reads this computer's files: a list is pasted instead.
const FILES: [&str; 2] = ["file", "cards"];
const LIST: &str = "list";

/// One verb of a ruleset's grammar.
#[derive(Clone)]
pub(super) struct Verb(Command);

/// An action that the ruleset offers, taken apart.
pub(super) struct Example {
    pub(super) words: Vec<String>,
    pub(super) note: String,
    /// It only shows the form of the action.
    pub(super) is_made_up: bool,
    /// The arguments that it gives, by field. A switch has the value "yes".
    pub(super) given: Vec<(String, Vec<String>)>,
}

impl Example {
    pub(super) fn values(&self, field: &str) -> &[String] {
        self.given.iter().find(|(own, _)| own == field).map_or(&[], |(_, values)| values)
    }
}

/// "end-turn" is "End turn".
pub(super) fn title(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '-' || c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn name_of(argument: &Arg) -> &str {
    argument.get_long().unwrap_or(argument.get_id().as_str())
}

fn field_of(argument: &Arg) -> String {
    format!("{}{}", if argument.is_positional() { "." } else { "--" }, name_of(argument))
}

fn is_switch(argument: &Arg) -> bool {
    matches!(argument.get_action(), ArgAction::SetTrue)
}

fn is_repeated(argument: &Arg) -> bool {
    matches!(argument.get_action(), ArgAction::Append)
}

/// Such as `--table NAME NAME`.
fn takes_pairs(argument: &Arg) -> bool {
    argument.get_num_args().is_some_and(|count| count.min_values() == 2)
}

impl Verb {
    pub(super) fn all(snapshot: &Snapshot) -> Result<Vec<Self>> {
        let mut grammar = (snapshot.rules()?.grammar)();
        grammar.build();
        Ok(grammar.get_subcommands().map(|verb| Self(verb.clone().no_binary_name(true))).collect())
    }

    pub(super) fn find(snapshot: &Snapshot, typed: &str) -> Result<Self> {
        let mut verbs = Self::all(snapshot)?;
        Ok(verbs.swap_remove(text::pick("action", typed, verbs.iter().map(Self::name))?))
    }

    pub(super) fn name(&self) -> &str {
        self.0.get_name()
    }

    pub(super) fn about(&self) -> String {
        self.0.get_about().map(ToString::to_string).unwrap_or_default()
    }

    pub(super) fn arguments(&self) -> impl Iterator<Item = &Arg> {
        let all = self.0.get_arguments();
        all.filter(|argument| argument.get_id() != "help" && !FILES.contains(&name_of(argument)))
    }

    /// `words` start with this verb.
    pub(super) fn example(&self, words: Vec<String>, note: String) -> Example {
        let matches = self.0.clone().try_get_matches_from(words.iter().skip(1)).ok();
        let given = self.arguments().filter_map(|argument| {
            let (matches, id) = (matches.as_ref()?, argument.get_id().as_str());
            (matches.value_source(id) == Some(ValueSource::CommandLine)).then_some(())?;
            let typed = matches.get_raw(id)?.map(|value| value.to_string_lossy().into_owned());
            let values = if is_switch(argument) { vec!["yes".into()] } else { typed.collect() };
            Some((field_of(argument), values))
        });
        Example { given: given.collect(), words, note, is_made_up: false }
    }

    /// The words that a filled form stands for.
    pub(super) fn words(&self, form: &Fields) -> Result<Vec<String>> {
        let (mut words, mut positionals) = (vec![self.name().to_owned()], Vec::new());
        for argument in self.arguments() {
            let (field, values) = (field_of(argument), values(argument, form));
            if argument.is_positional() {
                positionals.extend(values);
            } else if is_switch(argument) {
                words.extend(form.has(&field).then_some(field));
            } else if takes_pairs(argument) {
                for value in values {
                    words.extend([field.clone()].into_iter().chain(pair(&value)?));
                }
            } else {
                words.extend(values.iter().map(|value| format!("{field}={value}")));
            }
        }
        words.extend((!positionals.is_empty()).then(|| "--".into()));
        words.append(&mut positionals);
        Ok(words)
    }
}

fn values(argument: &Arg, form: &Fields) -> Vec<String> {
    let field = field_of(argument);
    if name_of(argument) == LIST {
        return form.all(&field).map(String::from).collect();
    }
    let lines =
        form.all(&field).flat_map(str::lines).map(str::trim).filter(|line| !line.is_empty());
    let amounts = form.keyed(&field).map(|(name, amount)| format!("{name}={amount}"));
    lines.map(String::from).chain(amounts).collect()
}

fn pair(line: &str) -> Result<Vec<String>> {
    let parts: Vec<_> = line.split([',', '\t']).map(|part| part.trim().to_owned()).collect();
    let parts = if parts.len() == 2 { parts } else { Line::parse(line)?.words };
    if parts.len() == 2 {
        return Ok(parts);
    }
    Err(Error::usage(
        format!("\"{line}\" is not a pair"),
        "write two on each line, with a comma between them",
    ))
}
