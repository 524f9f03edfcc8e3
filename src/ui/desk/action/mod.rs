//! An action as a form, and back again. The form's fields are the parameters of its verb.

mod ask;

pub(super) use ask::form;

use super::request::Fields;
use crate::{
    error::{Error, Result},
    projection::Snapshot,
    rules::{ActionInput, Arity, Param, ValueKind, Verb},
    text::{self, Line},
};

/// An action that the game offers, which a button records or a form starts from.
pub(super) struct Example {
    pub(super) input: ActionInput,
    pub(super) note: String,
    /// Its values only show the form of the action.
    pub(super) is_sample: bool,
}

impl Example {
    /// What the parameter's field would hold. A switch that is on holds "yes".
    pub(super) fn values(&self, param: Param) -> Vec<String> {
        match param.kind {
            ValueKind::Switch if self.input.has(param) => vec!["yes".into()],
            _ => self.input.values(param),
        }
    }
}

/// Turns a name such as "end-turn" into a title such as "End turn".
pub(super) fn title(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '-' || c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn find_verb(snapshot: &Snapshot, typed: &str) -> Result<Verb> {
    let verbs = snapshot.game().verbs();
    Ok(verbs[text::pick("action", typed, verbs.iter().map(|verb| verb.name))?])
}

/// The parameters that a form can ask for.
pub(super) fn params(verb: Verb) -> impl Iterator<Item = Param> {
    verb.params.iter().copied().filter(|param| param.kind != ValueKind::File)
}

/// The name of a parameter's field. Its prefix keeps it apart from a form's hidden fields.
fn field_name(param: Param) -> String {
    format!("{}{}", if param.is_positional { "." } else { "--" }, param.name)
}

/// The name of the field that an error is about, if the verb's form has one for it.
pub(super) fn field_at_fault(verb: Verb, error: &Error) -> Option<String> {
    params(verb).find(|&param| error.field() == Some(param.into())).map(field_name)
}

/// Reads a filled form.
pub(super) fn input(verb: Verb, form: &Fields) -> Result<ActionInput> {
    let mut input = verb.input();
    for param in params(verb) {
        let field = field_name(param);
        let mut lines =
            form.all(&field).flat_map(str::lines).map(str::trim).filter(|line| !line.is_empty());
        let amounts = form.keyed(&field).map(|(name, amount)| format!("{name}={amount}"));
        input = match (param.kind, param.arity) {
            (ValueKind::Switch, _) => input.with_switch(param, form.has(&field)),
            (ValueKind::Pasted { .. }, _) => input.with_each(param, form.all(&field)),
            (_, Arity::Pairs) => lines.try_fold(input, |input, line| {
                pair(line)
                    .map(|pair| input.with_all(param, pair))
                    .map_err(|error| error.for_field(param))
            })?,
            _ => input.with_each(param, lines).with_each(param, amounts),
        };
    }
    Ok(input)
}

/// Splits a line into two values, at a comma or a tab, or else as a script would.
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
