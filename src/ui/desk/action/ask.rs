//! Which questions an action's form asks, and what it fills in.

use super::{Example, field_name, params, title};
use crate::{
    event::{Actor, Digest},
    projection::Snapshot,
    rules::{ActionInput, Arity, Param, Prompt, Question, ValueKind, Verb},
    text,
    ui::desk::{
        field::{Choice, FormField, Input},
        form::Form,
    },
};

/// The most optional fields that a form shows before "More", if it starts from an offer.
const MAX_OPTIONAL: usize = 2;

/// The form of a verb. What the examples agree on is filled in, and their other values are suggested.
pub(in crate::ui::desk) fn form(
    verb: Verb,
    snapshot: &Snapshot,
    actor: Actor,
    examples: &[Example],
) -> Form {
    let offer = examples.first().map(|example| &example.input);
    let is_pasted = |param: Param| matches!(param.kind, ValueKind::Pasted { .. });
    let has_pasted_text = params(verb).any(is_pasted);
    let mut optional_count = 0;
    let mut fields = Vec::new();
    for param in params(verb) {
        let prompt =
            snapshot.game().prompt(&Question { actor, verb, param, offer }, snapshot.roster());
        let Some(mut field) = field(param, prompt, examples) else { continue };
        let has_one_choice = matches!(&field.input, Input::One(choices) if choices.len() == 1);
        let is_decided = has_one_choice && !param.is_required && !field.values.is_empty();
        let is_offered = examples.iter().any(|example| example.input.has(param));
        field.is_extra = if param.is_rare || is_decided {
            true
        } else if param.is_required || param.is_positional || is_offered || is_pasted(param) {
            false
        } else if has_pasted_text && !matches!(field.input, Input::Many(_)) {
            true
        } else {
            optional_count += 1;
            optional_count > MAX_OPTIONAL && offer.is_some()
        };
        fields.push(field);
    }
    let words = offer.map(ActionInput::words).unwrap_or_default();
    let speaker = snapshot.roster().actor_name(actor).unwrap_or_default();
    let id = Digest::of(&[format!("{speaker:?} {} {words:?}", verb.name).as_bytes()]);
    Form::new("record", title(verb.name))
        .id(format!("action-{}", id.short()))
        .hide("as", speaker)
        .hide("verb", verb.name)
        .hide("offer", text::join(&words))
        .ask(fields)
}

/// The field of a parameter, or `None` if there is nothing to ask.
fn field(param: Param, prompt: Option<Prompt>, examples: &[Example]) -> Option<FormField> {
    let is_empty = prompt.as_ref().is_some_and(Prompt::is_empty);
    if is_empty && !param.is_required {
        return None;
    }
    let input = control(param, prompt.filter(|_| !is_empty), examples);
    let (label, help) = match (param.kind, &input) {
        (ValueKind::Pasted { label, help }, _) => (label.into(), help.into()),
        _ => (title(param.name), help(param, &input)),
    };
    let pattern = Some(param.value_name).filter(|name| name.contains([',', '=']));
    Some(FormField {
        help,
        values: first_values(param, &input, examples),
        placeholder: param.default.or(pattern).unwrap_or_default().into(),
        is_required: param.is_required,
        ..FormField::new(field_name(param), label, input)
    })
}

fn control(param: Param, prompt: Option<Prompt>, examples: &[Example]) -> Input {
    let choice = |value: &str| Choice { note: note(param, value, examples), ..value.into() };
    match (prompt, param.kind) {
        (Some(Prompt::Amounts(amounts)), _) => Input::Amounts(amounts),
        _ if param.arity == Arity::Pairs => Input::Lines(4),
        (Some(Prompt::Choices(values)), _) => {
            let choices = values.iter().map(|value| choice(value)).collect();
            if param.is_plural() { Input::Many(choices) } else { Input::One(choices) }
        }
        (None, ValueKind::Pasted { .. }) => Input::Lines(10),
        (None, ValueKind::Switch) => Input::Switch,
        (None, ValueKind::Choice(words)) => Input::One(words.iter().copied().map(choice).collect()),
        _ if param.is_plural() && !param.is_positional => Input::Lines(2),
        (None, ValueKind::Number { .. }) => Input::Number,
        (None, _) => {
            let mut suggestions = Vec::new();
            for value in examples.iter().flat_map(|example| example.values(param)) {
                if !suggestions.contains(&value) {
                    suggestions.push(value);
                }
            }
            Input::Text(suggestions)
        }
    }
}

fn help(param: Param, input: &Input) -> String {
    match input {
        Input::Lines(_) if param.arity == Arity::Pairs => {
            format!("{}. A pair on each line, with a comma between the two", param.help)
        }
        Input::Lines(_) => format!("{}. One on each line", param.help),
        // The help of a positional list says how to type it, which checkboxes do not need.
        Input::Many(_) if param.is_positional => String::new(),
        _ => param.help.into(),
    }
}

/// What a field holds at first: the values that all examples give, unless a person has to choose.
/// What nobody chose must never be sent by accident.
fn first_values(param: Param, input: &Input, examples: &[Example]) -> Vec<String> {
    let is_settled = match input {
        Input::One(choices) => choices.len() == 1,
        Input::Amounts(_) | Input::Many(_) => false,
        _ => examples.iter().all(|example| !example.is_sample),
    };
    let values = examples.first().map(|first| first.values(param)).unwrap_or_default();
    let is_agreed = examples.iter().all(|example| example.values(param) == values);
    if is_settled && is_agreed { values } else { Vec::new() }
}

/// The note that the examples with this value share, if it tells the value from the others.
fn note(param: Param, value: &str, examples: &[Example]) -> String {
    let (with, without): (Vec<_>, Vec<_>) = examples
        .iter()
        .partition(|example| example.values(param).iter().any(|given| given == value));
    let Some(Example { note, .. }) = with.first() else { return String::new() };
    let is_shared = with.iter().all(|example| example.note == *note && !example.is_sample);
    let is_distinctive = without.iter().any(|example| example.note != *note);
    if is_shared && is_distinctive { note.clone() } else { String::new() }
}
