//! Which questions an action's form asks, and what it fills in.

use clap::Arg;

use super::{Example, LIST, Verb, field_of, is_repeated, is_switch, name_of, takes_pairs, title};
use crate::{
    event::{Actor, Digest},
    projection::Snapshot,
    rules::{Prompt, Question},
    text,
    ui::desk::{
        field::{Choice, Field, Input},
        form::Form,
    },
};

/// Besides those that are needed, a form shows so many fields before "More".
const MAX_OPTIONAL: usize = 2;

impl Verb {
    fn prompts(&self, snapshot: &Snapshot, actor: Actor, offer: &[String]) -> Vec<Option<Prompt>> {
        let ask =
            |argument| Question { actor, verb: self.name(), argument: name_of(argument), offer };
        self.arguments()
            .map(|argument| snapshot.game().prompt(&ask(argument), snapshot.roster()))
            .collect()
    }

    /// What the examples agree on is filled in, and where they differ they are suggested.
    pub(in crate::ui::desk) fn form(
        &self,
        snapshot: &Snapshot,
        actor: Actor,
        examples: &[Example],
    ) -> Form {
        let offer = examples.first().map_or(&[][..], |example| &example.words);
        let mut optional = 0;
        let prompted = self.arguments().zip(self.prompts(snapshot, actor, offer));
        let fields = prompted.filter_map(|(argument, prompt)| {
            let mut field = field(argument, prompt, examples)?;
            let is_offered = examples.iter().any(|example| !example.values(&field.name).is_empty());
            let is_rare = self.0.get_arguments().any(|other| name_of(other) == LIST)
                && !matches!(field.input, Input::Many(_));
            let is_decided = matches!(&field.input, Input::One(choices) if choices.len() == 1);
            if name_of(argument) == "effect"
                || (is_decided && !field.is_required && !field.values.is_empty())
            {
                field.is_extra = true;
            } else if !(field.is_required
                || is_offered
                || argument.is_positional()
                || name_of(argument) == LIST)
            {
                optional += usize::from(!is_rare);
                field.is_extra = is_rare || (optional > MAX_OPTIONAL && !examples.is_empty());
            }
            Some(field)
        });
        let speaker = snapshot.roster().actor_name(actor).unwrap_or_default();
        let id = Digest::of(&[format!("{speaker:?} {} {offer:?}", self.name()).as_bytes()]);
        let form = Form::new("record", title(self.name())).id(format!("action-{}", id.short()));
        form.hide("as", speaker)
            .hide("verb", self.name())
            .hide("offer", text::join(offer))
            .ask(fields)
    }
}

fn is_number(argument: &Arg) -> bool {
    use clap::value_parser as of;
    let numbers: [clap::builder::ValueParser; 5] =
        [of!(u8).into(), of!(u16).into(), of!(u32).into(), of!(i16).into(), of!(i32).into()];
    numbers.iter().any(|number| number.type_id() == argument.get_value_parser().type_id())
}

/// `None` if there is nothing to ask.
fn field(argument: &Arg, prompt: Option<Prompt>, examples: &[Example]) -> Option<Field> {
    let name = field_of(argument);
    let mut offered: Vec<String> = Vec::new();
    for value in examples.iter().flat_map(|example| example.values(&name)) {
        offered.extend((!offered.contains(value)).then(|| value.clone()));
    }
    let choices = |values: Vec<String>| {
        values.into_iter().map(|value| noted(value, &name, examples)).collect::<Vec<_>>()
    };
    let known: Vec<String> =
        argument.get_possible_values().iter().map(|value| value.get_name().into()).collect();
    let (mut help, mut label) = (
        argument.get_help().map(ToString::to_string).unwrap_or_default(),
        title(name_of(argument)),
    );
    let is_empty = match &prompt {
        Some(Prompt::Choices(values) | Prompt::Several(values)) => values.is_empty(),
        Some(Prompt::Amounts(amounts)) => amounts.is_empty(),
        None => false,
    };
    if is_empty && !argument.is_required_set() {
        return None;
    }
    let input = match prompt.filter(|_| !is_empty) {
        Some(Prompt::Amounts(amounts)) => Input::Amounts(amounts),
        _ if takes_pairs(argument) => {
            help += ". A pair on each line, with a comma between the two";
            Input::Lines(4)
        }
        Some(Prompt::Choices(values)) if argument.is_positional() || !is_repeated(argument) => {
            Input::One(choices(values))
        }
        Some(Prompt::Choices(values) | Prompt::Several(values)) => {
            // It would say how to type them.
            if argument.is_positional() {
                help.clear();
            }
            Input::Many(choices(values))
        }
        None if name_of(argument) == LIST => {
            (label, help) =
                ("Fleet list".into(), "Paste the text that a fleet builder exports".into());
            Input::Lines(10)
        }
        None if is_switch(argument) => Input::Switch,
        None if !known.is_empty() => Input::One(choices(known)),
        None if is_repeated(argument) && !argument.is_positional() => {
            help += ". One on each line";
            Input::Lines(2)
        }
        None if is_number(argument) => Input::Number,
        None => Input::Text(offered),
    };
    let agreed = examples.first().map(|first| first.values(&name));
    let agreed =
        agreed.filter(|first| examples.iter().all(|example| example.values(&name) == *first));
    // What nobody chose must never be sent by accident.
    let is_settled = match &input {
        Input::One(choices) => choices.len() == 1,
        Input::Amounts(_) | Input::Many(_) => false,
        _ => examples.iter().all(|example| !example.is_made_up),
    };
    let values = agreed.filter(|_| is_settled).unwrap_or_default().to_vec();
    let default = argument.get_default_values().first().filter(|_| !is_switch(argument));
    let shape =
        argument.get_value_names().into_iter().flatten().find(|shape| shape.contains([',', '=']));
    let placeholder = default
        .map(|value| value.to_string_lossy().into_owned())
        .or(shape.map(ToString::to_string));
    let placeholder = placeholder.unwrap_or_default();
    Some(Field {
        help,
        values,
        placeholder,
        is_required: argument.is_required_set(),
        ..Field::new(name, label, input)
    })
}

/// With the note that its examples share, if that tells it from other choices.
fn noted(value: String, field: &str, examples: &[Example]) -> Choice {
    let (with, without): (Vec<_>, Vec<_>) =
        examples.iter().partition(|example| example.values(field).contains(&value));
    let shared = with
        .first()
        .map(|first| &first.note)
        .filter(|note| with.iter().all(|example| example.note == **note));
    let telling = shared.filter(|note| without.iter().any(|example| example.note != **note));
    let telling = telling.filter(|_| with.iter().all(|example| !example.is_made_up));
    Choice { note: telling.cloned().unwrap_or_default(), ..value.into() }
}
