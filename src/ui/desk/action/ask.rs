//! Which questions an action's form asks, and what it fills in.

use super::{Example, SWITCH_FIELD, field_name, params, title};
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

/// What the fields of a form hold at first.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    /// Only what nobody has to choose, because what nobody chose must never be sent by accident.
    Settled,
    /// All that the one example has.
    Filled,
}

/// The form of a verb. What the examples agree on is filled in, and their other values are suggested.
pub(in crate::ui::desk) fn form(
    verb: Verb,
    snapshot: &Snapshot,
    actor: Actor,
    examples: &[Example],
) -> Form {
    Asker { verb, snapshot, actor, examples, start: Start::Settled }.form()
}

/// The form of an action, with every field filled in from it.
pub(in crate::ui::desk) fn filled_form(
    input: ActionInput,
    snapshot: &Snapshot,
    actor: Actor,
) -> Form {
    let verb = input.verb;
    let examples = &[Example { input, note: String::new(), is_sample: false }];
    Asker { verb, snapshot, actor, examples, start: Start::Filled }.form()
}

/// Whether there is something to choose for each parameter that the verb requires.
pub(in crate::ui::desk) fn is_askable(verb: Verb, snapshot: &Snapshot, actor: Actor) -> bool {
    params(verb).filter(|param| param.is_required).all(|param| {
        let question = Question { actor, verb, param, offer: None };
        snapshot.game().prompt(&question, snapshot.roster()).is_none_or(|prompt| !prompt.is_empty())
    })
}

/// Makes the form of one verb.
struct Asker<'a> {
    verb: Verb,
    snapshot: &'a Snapshot,
    actor: Actor,
    examples: &'a [Example],
    start: Start,
}

impl Asker<'_> {
    fn offer(&self) -> Option<&ActionInput> {
        self.examples.first().map(|example| &example.input)
    }

    fn form(&self) -> Form {
        let name = self.verb.name;
        let words = self.offer().map(ActionInput::words).unwrap_or_default();
        let speaker = self.snapshot.roster().actor_name(self.actor).unwrap_or_default();
        let id = Digest::of(&[format!("{speaker:?} {name} {words:?}").as_bytes()]);
        let mut form = Form::new("record", "Review before signing")
            .id(format!("action-{}", id.short()))
            .hide("as", speaker)
            .hide("verb", name)
            .hide("offer", text::join(&words));

        let mut asked =
            Vec::from_iter(params(self.verb).filter_map(|param| Some((param, self.field(param)?))));
        let switch = self.take_rival_switches(&mut asked);
        let folded = asked.iter().filter(|(_, field)| field.is_extra);
        let folded = Vec::from_iter(folded.map(|(_, field)| field.label.as_str())).join(" · ");
        for (param, field) in asked {
            form = match (&field.input, &field.values[..]) {
                // The offer has decided it, as it does the battle that a report is about.
                (Input::One(choices), [value])
                    if choices.len() == 1 && !param.is_required && self.start == Start::Settled =>
                {
                    form.hide(&field.name, value)
                }
                _ if param.kind == ValueKind::Pasted => {
                    let file = FormField::new("file", "Or pick its file", Input::Files);
                    form.paste_files_into(&field.name).ask([field, file])
                }
                _ => form.ask([field]),
            };
        }
        form.ask(switch).fold_as(folded)
    }

    /// Takes out the switches of which only one may be on, and gives one choice among them.
    fn take_rival_switches(&self, asked: &mut Vec<(Param, FormField)>) -> Option<FormField> {
        let switches =
            asked.iter().map(|&(param, _)| param).filter(|param| param.kind == ValueKind::Switch);
        let has_rival =
            |&param: &Param| switches.clone().any(|other| self.verb.are_in_conflict(param, other));
        let rivals = Vec::from_iter(switches.clone().filter(has_rival));
        if rivals.is_empty() {
            return None;
        }
        let taken = Vec::from_iter(asked.extract_if(.., |(param, _)| rivals.contains(param)));
        let choices = rivals.iter().map(|param| Choice::new(param.name, param.label));
        let chosen = taken.iter().filter(|(_, field)| !field.values.is_empty());
        Some(FormField {
            values: chosen.map(|(param, _)| param.name.into()).collect(),
            ..FormField::new(SWITCH_FIELD, "Kind", Input::One(choices.collect())).required()
        })
    }

    /// The field of a parameter, or `None` if there is nothing to ask.
    fn field(&self, param: Param) -> Option<FormField> {
        let game = self.snapshot.game();
        let roster = self.snapshot.roster();
        let question = Question { actor: self.actor, verb: self.verb, param, offer: self.offer() };
        let prompt = game.prompt(&question, roster);
        let is_empty = prompt.as_ref().is_some_and(Prompt::is_empty);
        if is_empty && !param.is_required {
            return None;
        }
        let input = self.control(param, prompt.filter(|_| !is_empty));
        let values = self.first_values(param, &input);
        let guidance = game.guidance(&question, roster).unwrap_or_default();
        let pattern = (param.kind == ValueKind::Position).then_some(param.value_name);
        Some(FormField {
            help: format!("{} {guidance}", param.note).trim().into(),
            placeholder: param.default.or(pattern).unwrap_or_default().into(),
            range: match param.kind {
                ValueKind::Number { min, max } => Some((min, max)),
                ValueKind::SignedAmount => Some((i32::MIN.into(), i32::MAX.into())),
                _ => None,
            },
            is_required: param.is_required,
            is_extra: param.is_rare && values.is_empty(),
            values,
            ..FormField::new(field_name(param), text::capitalised(param.label), input)
        })
    }

    fn control(&self, param: Param, prompt: Option<Prompt>) -> Input {
        let noted = |choice: Choice| match self.note(param, &choice.value) {
            Some(note) => choice.noting(note),
            None => choice,
        };
        match (prompt, param.kind) {
            (Some(Prompt::Amounts(amounts)), _) => Input::Amounts(amounts),
            (Some(Prompt::Choices(names)), _) if param.arity == Arity::Pairs => Input::Pairs(names),
            (Some(Prompt::Choices(choices)), _) => {
                let choices = choices.into_iter().map(noted).collect();
                if param.is_plural() { Input::Many(choices) } else { Input::One(choices) }
            }
            (None, ValueKind::Pasted) => Input::Lines(8),
            (None, ValueKind::Switch) => Input::Switch,
            (None, ValueKind::Choice(words)) => Input::One(
                words.iter().map(|&word| noted(Choice::new(word, title(word)))).collect(),
            ),
            _ if param.is_plural() => Input::Lines(2),
            (None, ValueKind::Number { .. }) => Input::Number,
            (None, _) => {
                let mut suggestions = Vec::new();
                for value in self.examples.iter().flat_map(|example| example.values(param)) {
                    if !suggestions.contains(&value) {
                        suggestions.push(value);
                    }
                }
                Input::Text(suggestions)
            }
        }
    }

    fn first_values(&self, param: Param, input: &Input) -> Vec<String> {
        let is_settled = match input {
            _ if self.start == Start::Filled => true,
            Input::One(choices) => choices.len() == 1,
            Input::Amounts(_) | Input::Many(_) => false,
            _ => self.examples.iter().all(|example| !example.is_sample),
        };
        let values = self.examples.first().map(|first| first.values(param)).unwrap_or_default();
        let is_agreed = self.examples.iter().all(|example| example.values(param) == values);
        if is_settled && is_agreed { values } else { Vec::new() }
    }

    /// The note that the examples with this value share, if it tells the value from the others.
    fn note(&self, param: Param, value: &str) -> Option<&str> {
        let (with, without): (Vec<&Example>, Vec<_>) = self
            .examples
            .iter()
            .partition(|example| example.values(param).iter().any(|given| given == value));
        let note = &with.first()?.note;
        let is_shared = with.iter().all(|example| example.note == *note && !example.is_sample);
        let is_distinctive = without.iter().any(|example| example.note != *note);
        (is_shared && is_distinctive).then_some(note)
    }
}
