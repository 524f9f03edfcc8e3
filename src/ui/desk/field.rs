//! One question of a form.

use maud::{Markup, html};

use super::{action::field_name, request::Fields};
pub(super) use crate::rules::Candidate as Choice;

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
    Amounts(Vec<Choice>),
    /// Rows of two names, with the names to suggest.
    Pairs(Vec<Choice>),
    Files,
}

pub(super) struct FormField {
    pub(super) name: String,
    pub(super) label: String,
    pub(super) input: Input,
    pub(super) help: String,
    /// What it holds at first.
    pub(super) values: Vec<String>,
    pub(super) placeholder: String,
    /// The least and the greatest number that it takes.
    pub(super) range: Option<(i64, i64)>,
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
            range: None,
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
        refusal: Option<Markup>,
    ) -> Markup {
        Filled { field: self, id: format!("{form}-{}", self.name), typed, refusal }.draw()
    }
}

/// A field as it is shown this time.
struct Filled<'a> {
    field: &'a FormField,
    id: String,
    typed: Option<&'a Fields>,
    refusal: Option<Markup>,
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
                @if !help.is_empty() { p.soft.small { (help) } }
                @if let Some(refusal) = &self.refusal {
                    div.notice.bad.refusal role="alert" { (refusal) }
                }
            }
        };
        let is_group = match input {
            Input::One(choices) => choices.len() <= MAX_RADIOS && self.field.is_required,
            other => matches!(other, Input::Many(_) | Input::Amounts(_) | Input::Pairs(_)),
        };
        let is_refused = self.refusal.is_some();
        html! {
            @if is_group {
                fieldset.field.refused[is_refused] aria-describedby=(format!("{}-notes", self.id)) { legend { (label) } (notes) (self.group()) }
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
        match &self.field.input {
            Input::One(choices) => self.boxes("radio", choices),
            Input::Many(choices) => self.boxes("checkbox", choices),
            Input::Amounts(amounts) => self.amounts(amounts),
            Input::Pairs(names) => self.pairs(names),
            _ => html! {},
        }
    }

    fn boxes(&self, kind: &str, choices: &[Choice]) -> Markup {
        grouped("choices", self.choices(choices), |choice, is_chosen| {
            let Choice { value, label, note, belongs_to, .. } = choice;
            let parent_field = belongs_to.as_ref().map(|&(param, _)| field_name(param));
            let parent_value = belongs_to.as_ref().map(|(_, value)| value);
            html! {
                label.choice data-parent-field=[parent_field] data-parent-value=[parent_value] {
                    input type=(kind) name=(self.field.name) value=(value) checked[*is_chosen] required[kind == "radio"];
                    span { (label) @if !note.is_empty() { " " small.soft { (note) } } }
                }
            }
        })
    }

    fn amounts(&self, amounts: &[Choice]) -> Markup {
        let given: Vec<_> = match self.typed {
            Some(typed) => typed.keyed(&self.field.name).collect(),
            None => self.field.values.iter().filter_map(|value| value.rsplit_once('=')).collect(),
        };
        let is_unsigned = self.field.range.is_none_or(|(least, _)| least >= 0);
        let gone = given.iter().filter(|(name, _)| amounts.iter().all(|row| row.value != *name));
        let rows = amounts.iter().cloned().chain(gone.map(|&(name, _)| name.into())).map(|row| {
            let number =
                given.iter().find(|(name, _)| *name == row.value).map(|&(_, number)| number);
            (row, number)
        });
        grouped("amounts", rows.collect(), |Choice { value, label, note, most, .. }, number| {
            html! {
                label.amount {
                    span { (label) " " small.soft { (note) } }
                    input type="number" inputmode=[is_unsigned.then_some("numeric")]
                        min=[is_unsigned.then_some(0)] max=[most]
                        name={ (self.field.name) "=" (value) } value=[number];
                }
            }
        })
    }

    fn pairs(&self, names: &[Choice]) -> Markup {
        let name = &self.field.name;
        let values = self.typed.map_or_else(|| self.values(), |typed| typed.with_blanks(name));
        let list = format!("{}-list", self.id);
        html! {
            @for row in 0..(names.len() / 2).max(values.len().div_ceil(2)) {
                div.pair {
                    @for (seat, side) in ["first", "second"].into_iter().enumerate() {
                        input name=(name) list=(list) value=[values.get(2 * row + seat)]
                            aria-label={ "Pair " (row + 1) ", " (side) " name" };
                    }
                }
            }
            datalist id=(list) { @for name in names { option value=(name.value) {} } }
        }
    }

    fn control(&self) -> Markup {
        let FormField { name, input, placeholder, range, is_required, .. } = self.field;
        let id = &self.id;
        let values = self.values();
        let notes = format!("{id}-notes");
        let invalid = self.refusal.as_ref().map(|_| "true");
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
                        min=[range.map(|(least, _)| least)] max=[range.map(|(_, most)| most)]
                        inputmode=[range.filter(|(least, _)| *least >= 0).map(|_| "numeric")]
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
                        @for (Choice { value, label, note, group, .. }, is_chosen) in self.choices(choices) {
                            option value=(value) selected[is_chosen] { @if !group.is_empty() { (group) ": " } (label) @if !note.is_empty() { " (" (note) ")" } }
                        }
                    }
                }
                Input::Files => input id=(id) type="file" name=(name) multiple aria-invalid=[invalid] aria-describedby=(notes);,
                Input::Many(_) | Input::Amounts(_) | Input::Pairs(_) => {}
            }
        }
    }
}

/// Draws rows under the headings of their groups, in the order in which the groups first occur.
fn grouped<T>(class: &str, rows: Vec<(Choice, T)>, draw: impl Fn(&Choice, &T) -> Markup) -> Markup {
    let mut groups: Vec<&str> = Vec::new();
    for (choice, _) in &rows {
        if !groups.contains(&&*choice.group) {
            groups.push(&choice.group);
        }
    }
    html! {
        @for &group in &groups {
            @let members = html! {
                div.(class) {
                    @for (choice, state) in rows.iter().filter(|(choice, _)| choice.group == group) { (draw(choice, state)) }
                }
            };
            @if group.is_empty() || groups.len() == 1 { (members) }
            @else { fieldset.owner { legend { (group) } (members) } }
        }
    }
}
