//! The declaration of a verb and its parameters.

use std::fmt;

use super::{ActionInput, ValueKind};
use crate::error::{Field, Hint};

/// One kind of action that people can enter, such as `move`.
///
/// Give a verb only one arm in a `match`. The compiler's time for two grows exponentially with its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verb {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// What a page calls it, such as "Move the fleet".
    pub(crate) title: &'static str,
    /// What a page says under the title.
    pub(crate) explanation: &'static str,
    /// The text of a button that records it, in which `{name}` stands for the values of the
    /// parameter with that name. If it is empty, the button has the title.
    pub(crate) button: &'static str,
    /// Its parameters, in the order that help and forms show them.
    pub(crate) params: &'static [Param],
    /// At least one of these must be given, unless there are none.
    pub(super) alternatives: &'static [Param],
    /// No two of these may be given together.
    pub(super) exclusive: &'static [Param],
}

impl Verb {
    pub(crate) const fn new(
        name: &'static str,
        about: &'static str,
        params: &'static [Param],
    ) -> Self {
        Self {
            name,
            about,
            title: name,
            explanation: about,
            button: "",
            params,
            alternatives: &[],
            exclusive: &[],
        }
    }

    pub(crate) const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub(crate) const fn titled(self, title: &'static str, explanation: &'static str) -> Self {
        Self { title, explanation, ..self }
    }

    pub(crate) const fn button(self, button: &'static str) -> Self {
        Self { button, ..self }
    }

    pub(crate) const fn at_least_one_of(self, alternatives: &'static [Param]) -> Self {
        Self { alternatives, ..self }
    }

    pub(crate) const fn at_most_one_of(self, exclusive: &'static [Param]) -> Self {
        Self { exclusive, ..self }
    }

    pub(crate) const fn exactly_one_of(self, params: &'static [Param]) -> Self {
        self.at_least_one_of(params).at_most_one_of(params)
    }

    /// An input of this verb that has no values yet.
    pub(crate) fn input(self) -> ActionInput {
        ActionInput::new(self)
    }

    /// An input of this verb with its first value.
    pub(crate) fn with(self, param: Param, value: impl ToString) -> ActionInput {
        self.input().with(param, value)
    }

    /// Whether two of its parameters cannot be given together.
    pub(crate) fn are_in_conflict(&self, a: Param, b: Param) -> bool {
        let are_exclusive = a != b && self.exclusive.contains(&a) && self.exclusive.contains(&b);
        are_exclusive
            || a.relation == Some(Relation::ConflictsWith(b.name))
            || b.relation == Some(Relation::ConflictsWith(a.name))
    }
}

/// One parameter of a verb: a flag or a positional argument in words, and a control in a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Param {
    /// The flag without its dashes. It is unique within a verb.
    pub(crate) name: &'static str,
    /// What stands for the value in help, such as `NAME=N`. A positional one uses its name.
    pub(crate) value_name: &'static str,
    pub(crate) help: &'static str,
    /// What a form calls it.
    pub(crate) label: &'static str,
    /// What a form says about it.
    pub(crate) note: &'static str,
    pub(crate) kind: ValueKind,
    pub(crate) arity: Arity,
    pub(crate) default: Option<&'static str>,
    pub(crate) is_positional: bool,
    pub(crate) is_required: bool,
    /// A form folds it away.
    pub(crate) is_rare: bool,
    /// A button does not mention it when its value is the name of the player who acts.
    pub(crate) defaults_to_actor: bool,
    pub(super) alias: Option<&'static str>,
    pub(super) relation: Option<Relation>,
}

/// How many values a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arity {
    One,
    /// One value, which may be typed as several words without quotes.
    Words,
    /// Any number of values. A flag is written before each.
    Repeated,
    /// Any number of values, which may all follow one flag.
    List,
    /// Any number of pairs. The flag is written before each pair.
    Pairs,
}

/// How a parameter depends on another of the same verb, which is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    ConflictsWith(&'static str),
    /// Each of the two requires the other.
    GoesWith(&'static str),
    RequiredUnless(&'static str),
}

impl Param {
    /// An optional flag that takes one text.
    pub(crate) const fn flag(
        name: &'static str,
        value_name: &'static str,
        help: &'static str,
    ) -> Self {
        Self {
            name,
            value_name,
            help,
            label: name,
            note: help,
            kind: ValueKind::Text,
            arity: Arity::One,
            default: None,
            is_positional: false,
            is_required: false,
            is_rare: false,
            defaults_to_actor: false,
            alias: None,
            relation: None,
        }
    }

    /// A flag that takes no value.
    pub(crate) const fn switch(name: &'static str, help: &'static str) -> Self {
        Self::flag(name, "", help).of(ValueKind::Switch)
    }

    /// A required positional argument that takes one text.
    pub(crate) const fn positional(name: &'static str, help: &'static str) -> Self {
        Self { is_positional: true, ..Self::flag(name, name, help).required() }
    }

    pub(crate) const fn labelled(self, label: &'static str, note: &'static str) -> Self {
        Self { label, note, ..self }
    }

    pub(crate) const fn of(self, kind: ValueKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) const fn takes(self, arity: Arity) -> Self {
        Self { arity, ..self }
    }

    pub(crate) const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    pub(crate) const fn optional(self) -> Self {
        Self { is_required: false, ..self }
    }

    pub(crate) const fn default(self, value: &'static str) -> Self {
        Self { default: Some(value), ..self.optional() }
    }

    pub(crate) const fn rare(self) -> Self {
        Self { is_rare: true, ..self }
    }

    pub(crate) const fn defaults_to_actor(self) -> Self {
        Self { defaults_to_actor: true, ..self }
    }

    pub(crate) const fn alias(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    pub(crate) const fn conflicts_with(self, other: Self) -> Self {
        self.related(Relation::ConflictsWith(other.name))
    }

    pub(crate) const fn goes_with(self, other: Self) -> Self {
        self.related(Relation::GoesWith(other.name))
    }

    pub(crate) const fn required_unless(self, other: Self) -> Self {
        self.related(Relation::RequiredUnless(other.name))
    }

    /// Parameters are constants, so a second relation fails to compile.
    const fn related(self, relation: Relation) -> Self {
        assert!(self.relation.is_none(), "a parameter has at most one relation");
        Self { relation: Some(relation), ..self }
    }

    /// Whether it takes more than one value.
    pub(crate) fn is_plural(self) -> bool {
        !matches!(self.arity, Arity::One | Arity::Words)
    }

    /// Whether giving this parameter makes `other` required.
    pub(super) fn needs(self, other: Self) -> bool {
        self.relation == Some(Relation::GoesWith(other.name))
            || other.relation == Some(Relation::GoesWith(self.name))
    }
}

/// Shows it as a usage line does, such as `--deck <DECK>` or `<PLANET>...`.
impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name;
        let value = self.value_name.to_uppercase();
        let more = if matches!(self.arity, Arity::Words | Arity::List) { "..." } else { "" };
        match self {
            Self { kind: ValueKind::Switch, .. } => write!(f, "--{name}"),
            Self { arity: Arity::Pairs, .. } => write!(f, "--{name} <{value}> <{value}>"),
            Self { is_positional: false, .. } => write!(f, "--{name} <{value}>{more}"),
            Self { is_required: true, .. } => write!(f, "<{value}>{more}"),
            _ => write!(f, "[{value}]{more}"),
        }
    }
}

impl From<Param> for Field {
    fn from(param: Param) -> Self {
        Self(param.name)
    }
}

impl From<Param> for Hint {
    fn from(param: Param) -> Self {
        Field::from(param).into()
    }
}
