//! An action as a form, and back again. Its fields come from the ruleset's grammar.

use clap::{Arg, ArgAction, Command, parser::ValueSource};

use super::{
    field::{Choice, Field, Input},
    form::Form,
    request::Fields,
};
use crate::{
    error::{Error, Result},
    event::Actor,
    projection::Tip,
    rules::{Prompt, Question},
    text::{self, Line},
};

/// A page never reads this computer's files: a list is pasted instead.
const FILES: [&str; 2] = ["file", "cards"];
const LIST: &str = "list";
/// Besides those that are needed, a form shows so many fields before "More".
const MOST_OPTIONAL: usize = 2;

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

pub(super) fn field_of(argument: &Arg) -> String {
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

fn is_number(argument: &Arg) -> bool {
    use clap::value_parser as of;
    let numbers: [clap::builder::ValueParser; 5] =
        [of!(u8).into(), of!(u16).into(), of!(u32).into(), of!(i16).into(), of!(i32).into()];
    numbers.iter().any(|number| number.type_id() == argument.get_value_parser().type_id())
}

impl Verb {
    pub(super) fn all(tip: &Tip) -> Result<Vec<Self>> {
        let mut grammar = (tip.rules()?.grammar)();
        grammar.build();
        Ok(grammar.get_subcommands().map(|verb| Self(verb.clone().no_binary_name(true))).collect())
    }

    pub(super) fn find(tip: &Tip, typed: &str) -> Result<Self> {
        let mut verbs = Self::all(tip)?;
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

    pub(super) fn prompts(&self, tip: &Tip, actor: Actor, offer: &[String]) -> Vec<Option<Prompt>> {
        let ask =
            |argument| Question { actor, verb: self.name(), argument: name_of(argument), offer };
        self.arguments()
            .map(|argument| tip.table.game().prompt(&ask(argument), tip.roster()))
            .collect()
    }

    /// What the examples agree on is filled in, and where they differ they are suggested.
    pub(super) fn form(&self, tip: &Tip, actor: Actor, examples: &[Example]) -> Form {
        let offer = examples.first().map_or(&[][..], |example| &example.words);
        let mut optional = 0;
        let prompted = self.arguments().zip(self.prompts(tip, actor, offer));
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
                field.is_extra = is_rare || (optional > MOST_OPTIONAL && !examples.is_empty());
            }
            Some(field)
        });
        let speaker = tip.roster().actor_name(actor).unwrap_or_default();
        let id =
            crate::event::Digest::of(
                &[format!("{speaker:?} {} {offer:?}", self.name()).as_bytes()],
            );
        let form = Form::new("record", title(self.name())).id(format!("action-{}", id.short()));
        form.hide("as", speaker)
            .hide("verb", self.name())
            .hide("offer", text::join(offer))
            .ask(fields)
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

    /// The field that a refusal is most likely about.
    pub(super) fn blame(&self, form: &Fields, error: &Error) -> Option<String> {
        let message = error.to_string().to_lowercase();
        let filled: Vec<_> = self
            .arguments()
            .map(|own| (own, values(own, form)))
            .filter(|(_, values)| !values.is_empty())
            .collect();
        let mentioned = |value: &String| {
            let name = value.rsplit_once('=').map_or(&**value, |(name, _)| name).to_lowercase();
            let is_apart = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric());
            let mut found = message.match_indices(&name).map(|(at, _)| at);
            let is_whole = |at: usize| {
                is_apart(message[..at].chars().next_back())
                    && is_apart(message[at + name.len()..].chars().next())
            };
            found.any(is_whole).then_some(name.len())
        };
        let by_flag = || {
            self.arguments().find(|own| {
                message.contains(&if own.is_positional() {
                    format!("<{}>", name_of(own))
                } else {
                    field_of(own)
                })
            })
        };
        let by_hint = || {
            let flags = self.arguments().filter(|own| !own.is_positional());
            let found = flags.filter_map(|own| Some((error.hint().find(&field_of(own))?, own)));
            found.min_by_key(|(at, _)| *at).map(|(_, own)| own)
        };
        let by_list = || filled.iter().map(|(own, _)| *own).find(|own| name_of(own) == LIST);
        // Players' names are in most messages, so the longest match is the better guess.
        let by_value = || {
            let lengths = filled.iter().filter_map(|(own, values)| {
                Some((*own, values.iter().filter_map(mentioned).max()?))
            });
            lengths.max_by_key(|(_, length)| *length).map(|(own, _)| own)
        };
        let by_name = || self.arguments().find(|own| mentioned(&name_of(own).into()).is_some());
        let only = || filled.first().filter(|_| filled.len() == 1).map(|(own, _)| *own);
        by_flag()
            .or_else(by_list)
            .or_else(by_hint)
            .or_else(by_value)
            .or_else(by_name)
            .or_else(only)
            .map(field_of)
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
