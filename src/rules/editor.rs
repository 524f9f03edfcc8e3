//! How a game with large settings has them filled in, step by step. It knows no markup:
//! `ui::desk::editor` does the drawing.

use std::collections::BTreeMap;

use super::{
    Candidate, Config, Rulebook,
    picture::{Camp, Map},
};
use crate::error::{Error, Result};

/// A game's forms for its settings. Between two pages, the settings are the text of a config file.
pub(crate) struct Editor {
    pub(crate) templates: &'static [Template],
    /// The title of each step.
    pub(crate) steps: &'static [&'static str],
    /// The name of the verb that replaces the settings of a running campaign.
    pub(crate) replace_verb: &'static str,
    /// Reads someone's file, and gives it as the editor would write it.
    pub(crate) tidy: fn(&Config) -> Result<String>,
    pub(crate) open: fn(&Config, Cursor) -> Result<Draft>,
    /// Takes the answers to one step. Gives the new file, and where the editor is then.
    pub(crate) revise: fn(&Config, &Revision) -> Result<(String, Cursor)>,
}

/// Settings to start from.
pub(crate) struct Template {
    pub(crate) key: &'static str,
    pub(crate) title: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) file: &'static str,
}

impl Template {
    pub(crate) fn config(&self) -> Config {
        Config::file(format!("the template {}", self.key), self.file)
    }
}

/// Where someone is in an editor.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    /// An index into [`Editor::steps`]. One past the last is the page that tells the rules back.
    pub(crate) step: usize,
    /// The chosen spot of a [`Canvas`], by its index.
    pub(crate) selected: Option<usize>,
}

/// Settings that are being edited.
pub(crate) struct Draft {
    /// The questions of the cursor's step, if it has any.
    pub(crate) sheet: Option<Sheet>,
    /// Why the settings cannot be played yet.
    pub(crate) flaw: Option<Error>,
    /// What is probably not meant.
    pub(crate) warning: Option<Error>,
    pub(crate) rulebook: Rulebook,
    pub(crate) map: Option<Map>,
}

/// The questions of one step.
pub(crate) struct Sheet {
    pub(crate) note: &'static str,
    pub(crate) canvas: Option<Canvas>,
    pub(crate) groups: Vec<EntryGroup>,
}

/// Questions that belong together, under a title.
pub(crate) struct EntryGroup {
    pub(crate) title: &'static str,
    pub(crate) entries: Vec<Entry>,
    /// The text of a button of its own. A sheet has at most one such button.
    pub(crate) button: Option<&'static str>,
}

/// One question, with its present answer.
pub(crate) struct Entry {
    /// It is unique on its sheet.
    pub(crate) key: String,
    pub(crate) label: String,
    pub(crate) kind: EntryKind,
    /// A switch has a value if it is on.
    pub(crate) value: Option<String>,
}

pub(crate) enum EntryKind {
    Text,
    /// A text that needs more room than a name.
    Prose,
    Number,
    Switch,
    Choice(Vec<Candidate>),
}

/// A map on which places can be tapped.
pub(crate) struct Canvas {
    pub(crate) spots: Vec<Spot>,
    /// The two ends of each lane, as indexes into `spots`.
    pub(crate) lanes: Vec<[usize; 2]>,
}

/// A place on a [`Canvas`].
pub(crate) struct Spot {
    /// Two spots are at least 2 apart, across or down.
    pub(crate) place: [i16; 2],
    /// It is `None` where something could be added.
    pub(crate) name: Option<String>,
    pub(crate) camp: Option<Camp>,
    pub(crate) is_selected: bool,
}

/// What was sent from one step's sheet.
pub(crate) struct Revision<'a> {
    pub(crate) cursor: Cursor,
    /// The answers that are not empty, by their entries' keys.
    pub(crate) answers: BTreeMap<&'a str, &'a str>,
    /// It is `None` if the sheet was sent by any other button.
    pub(crate) press: Option<Press>,
}

/// A part of a sheet that was pressed.
#[derive(Clone, Copy)]
pub(crate) enum Press {
    Spot([i16; 2]),
    GroupButton,
}

impl Sheet {
    pub(crate) fn new(note: &'static str, groups: impl IntoIterator<Item = EntryGroup>) -> Self {
        Self { note, canvas: None, groups: groups.into_iter().collect() }
    }
}

impl EntryGroup {
    pub(crate) fn new(title: &'static str, entries: impl IntoIterator<Item = Entry>) -> Self {
        Self { title, entries: entries.into_iter().collect(), button: None }
    }
}

impl Entry {
    pub(crate) fn text(
        key: impl Into<String>,
        label: impl Into<String>,
        value: Option<impl ToString>,
    ) -> Self {
        let value = value.map(|value| value.to_string());
        Self { key: key.into(), label: label.into(), kind: EntryKind::Text, value }
    }

    pub(crate) fn prose(key: &str, label: &str, value: Option<impl ToString>) -> Self {
        Self { kind: EntryKind::Prose, ..Self::text(key, label, value) }
    }

    pub(crate) fn number(
        key: impl Into<String>,
        label: impl Into<String>,
        value: Option<impl ToString>,
    ) -> Self {
        Self { kind: EntryKind::Number, ..Self::text(key, label, value) }
    }

    pub(crate) fn switch(key: impl Into<String>, label: &str, is_on: bool) -> Self {
        Self { kind: EntryKind::Switch, ..Self::text(key, label, is_on.then_some("yes")) }
    }

    pub(crate) fn choice(
        key: impl Into<String>,
        label: impl Into<String>,
        choices: Vec<Candidate>,
        value: Option<impl ToString>,
    ) -> Self {
        Self { kind: EntryKind::Choice(choices), ..Self::text(key, label, value) }
    }
}
