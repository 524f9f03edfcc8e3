//! One question of a form.

use maud::{Markup, html};

use super::{flash::FieldError, frame, request::Fields};
use crate::rules::Amount;

/// The most choices that are shown as radio buttons. More go into a menu.
const MAX_RADIOS: usize = 8;

/// The control with which a field is filled in.
pub(super) enum Input {
    /// One line of text, with values to suggest.
    Text(Vec<String>),
    Number,
    /// A text area of this many rows.
    Lines(u8),
    Switch,
    /// Radio buttons or a menu.
    One(Vec<Choice>),
    /// Checkboxes.
    Many(Vec<Choice>),
    /// A number for each name.
    Amounts(Vec<Amount>),
    Files,
}

/// One value that a field offers.
#[derive(Clone)]
pub(super) struct Choice {
    pub(super) value: String,
    pub(super) label: String,
    pub(super) note: String,
}

impl<T: Into<String>> From<T> for Choice {
    fn from(value: T) -> Self {
        let value = value.into();
        Self { label: value.clone(), value, note: String::new() }
    }
}

impl Choice {
    pub(super) fn new(value: impl Into<String>, label: impl Into<String>) -> Self {
        Self { value: value.into(), label: label.into(), note: String::new() }
    }

    pub(super) fn all<T: Into<String>>(values: impl IntoIterator<Item = T>) -> Vec<Self> {
        values.into_iter().map(Self::from).collect()
    }
}

pub(super) struct FormField {
    pub(super) name: String,
    pub(super) label: String,
    pub(super) input: Input,
    pub(super) help: String,
    /// What it holds at first.
    pub(super) values: Vec<String>,
    pub(super) placeholder: String,
    pub(super) is_required: bool,
    /// Whether it is folded away under "More".
    pub(super) is_extra: bool,
}

impl FormField {
    pub(super) fn new(name: impl Into<String>, label: impl Into<String>, input: Input) -> Self {
        Self {
            name: name.into(),
            label: label.into(),
            input,
            help: String::new(),
            values: Vec::new(),
            placeholder: String::new(),
            is_required: false,
            is_extra: false,
        }
    }

    pub(super) fn text(name: &str, label: &str) -> Self {
        Self::new(name, label, Input::Text(Vec::new()))
    }

    pub(super) fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    pub(super) fn extra(self) -> Self {
        Self { is_extra: true, ..self }
    }

    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub(super) fn value(mut self, value: impl Into<String>) -> Self {
        self.values.push(value.into());
        self
    }

    /// Draws the field of the form with this id. `typed` is what was sent, if the form was refused.
    pub(super) fn draw(
        &self,
        form: &str,
        typed: Option<&Fields>,
        field_error: Option<&FieldError>,
    ) -> Markup {
        Filled { field: self, id: format!("{form}-{}", self.name), typed, field_error }.draw()
    }
}

/// A field as it is shown this time.
struct Filled<'a> {
    field: &'a FormField,
    id: String,
    typed: Option<&'a Fields>,
    field_error: Option<&'a FieldError>,
}

impl Filled<'_> {
    fn values(&self) -> Vec<&str> {
        match self.typed {
            Some(typed) => typed.all(&self.field.name).collect(),
            None => self.field.values.iter().map(String::as_str).collect(),
        }
    }

    fn draw(&self) -> Markup {
        let FormField { label, input, help, .. } = self.field;
        let notes = html! {
            div id=(format!("{}-notes", self.id)) {
                @if !help.is_empty() { p.soft.small { (frame::with_code(help)) } }
                @if let Some(field_error) = self.field_error {
                    div.notice.bad.refusal role="alert" { (frame::error_message(&field_error.error)) }
                }
            }
        };
        let is_group = match input {
            Input::One(choices) => choices.len() <= MAX_RADIOS && self.field.is_required,
            other => matches!(other, Input::Many(_) | Input::Amounts(_)),
        };
        let is_refused = self.field_error.is_some();
        html! {
            @if is_group {
                fieldset.field.refused[is_refused] aria-describedby=(format!("{}-notes", self.id)) { legend { (label) } (self.group()) (notes) }
            } @else if matches!(input, Input::Switch) {
                div.field.refused[is_refused] { label.choice { (self.control()) span { (label) } } (notes) }
            } @else {
                div.field.refused[is_refused] { label for=(self.id) { (label) } (self.control()) (notes) }
            }
        }
    }

    /// The choices, and any value that was sent and is no longer offered. Each comes with whether
    /// it is selected.
    fn choices(&self, offered: &[Choice]) -> Vec<(Choice, bool)> {
        let values = self.values();
        let is_only = offered.len() == 1 && self.field.is_required && values.is_empty();
        let is_selected = |choice: &Choice| is_only || values.contains(&&*choice.value);
        let gone =
            values.iter().filter(|value| offered.iter().all(|choice| choice.value != **value));
        let current = offered.iter().map(|choice| (choice.clone(), is_selected(choice)));
        current.chain(gone.map(|&value| (value.into(), true))).collect()
    }

    fn group(&self) -> Markup {
        let name = &self.field.name;
        let boxes = |kind: &str, choices| {
            html! {
                div.choices {
                    @for (Choice { value, label, note }, is_chosen) in self.choices(choices) {
                        label.choice {
                            input type=(kind) name=(name) value=(value) checked[is_chosen] required[kind == "radio"];
                            span { (label) @if !note.is_empty() { " " small.soft { (note) } } }
                        }
                    }
                }
            }
        };
        match &self.field.input {
            Input::One(choices) => boxes("radio", choices),
            Input::Many(choices) => boxes("checkbox", choices),
            Input::Amounts(amounts) => self.amounts(amounts),
            _ => html! {},
        }
    }

    fn amounts(&self, amounts: &[Amount]) -> Markup {
        let typed: Vec<_> =
            self.typed.iter().flat_map(|typed| typed.keyed(&self.field.name)).collect();
        let gone =
            typed.iter().filter(|(name, _)| amounts.iter().all(|amount| amount.name != *name));
        let rows = amounts
            .iter()
            .map(|amount| (&*amount.name, &*amount.note))
            .chain(gone.map(|(name, _)| (*name, "")));
        html! {
            @for (name, note) in rows {
                label.amount {
                    span { (name) " " small.soft { (note) } }
                    input type="number" min="0" name=(format!("{}={name}", self.field.name))
                        value=[typed.iter().find(|(typed_name, _)| *typed_name == name).map(|(_, value)| value)];
                }
            }
        }
    }

    fn control(&self) -> Markup {
        let FormField { name, input, placeholder, is_required, .. } = self.field;
        let id = &self.id;
        let values = self.values();
        let notes = format!("{id}-notes");
        let invalid = self.field_error.map(|_| "true");
        let placeholder = Some(placeholder).filter(|text| !text.is_empty());
        html! {
            @match input {
                Input::Text(suggestions) => {
                    @let list = (!suggestions.is_empty()).then(|| format!("{id}-list"));
                    input id=(id) name=(name) value=[values.first()] required[*is_required] placeholder=[placeholder]
                        list=[&list] aria-invalid=[invalid] aria-describedby=(notes);
                    @if let Some(list) = list { datalist id=(list) { @for value in suggestions { option value=(value) {} } } }
                }
                Input::Number => {
                    input id=(id) type="number" name=(name) value=[values.first()] required[*is_required]
                        placeholder=[placeholder] aria-invalid=[invalid] aria-describedby=(notes);
                }
                Input::Lines(rows) => {
                    textarea id=(id) name=(name) rows=(rows) required[*is_required] placeholder=[placeholder]
                        spellcheck="false" aria-invalid=[invalid] aria-describedby=(notes) {
                        // A browser drops the first line break, which would shift the lines' numbers.
                        "\n" (values.join("\n"))
                    }
                }
                Input::Switch => input id=(id) type="checkbox" name=(name) value="yes" checked[!values.is_empty()] aria-describedby=(notes);,
                Input::One(choices) => {
                    select id=(id) name=(name) required[*is_required] aria-invalid=[invalid] aria-describedby=(notes) {
                        option value="" { @if let Some(text) = placeholder { (text) } }
                        @for (Choice { value, label, note }, is_chosen) in self.choices(choices) {
                            option value=(value) selected[is_chosen] { (label) @if !note.is_empty() { " (" (note) ")" } }
                        }
                    }
                }
                Input::Files => input id=(id) type="file" name=(name) multiple aria-invalid=[invalid] aria-describedby=(notes);,
                Input::Many(_) | Input::Amounts(_) => {}
            }
        }
    }
}
