//! Reading what was filled in on a sheet.

use crate::{
    error::Result,
    rules::{
        custom::definition::{Amounts, Definition},
        editor::{Cursor, Entry, Revision},
        notation::value,
    },
    text::{Name, Note},
};

/// How many empty rows follow a list, for adding to it.
pub(super) const SPARE_ROWS: usize = 2;

pub(super) struct Answers<'a> {
    pub(super) revision: &'a Revision<'a>,
    /// Where the editor is afterwards.
    pub(super) cursor: Cursor,
}

impl<'a> Answers<'a> {
    /// It is `None` if the field was left empty.
    pub(super) fn text(&self, key: &str) -> Option<&'a str> {
        self.revision.answers.get(key).copied()
    }

    pub(super) fn is_on(&self, key: &str) -> bool {
        self.text(key).is_some()
    }

    pub(super) fn name(&self, key: &str) -> Result<Option<Name>> {
        Ok(self.text(key).map(Name::typed).transpose()?)
    }

    pub(super) fn note(&self, key: &str) -> Result<Option<Note>> {
        Ok(self.text(key).map(Note::typed).transpose()?)
    }

    /// Names with commas between them.
    pub(super) fn names(&self, key: &str) -> Result<Vec<Name>> {
        let parts = self.text(key).unwrap_or_default().split(',');
        Ok(parts
            .filter(|part| !part.trim().is_empty())
            .map(Name::typed)
            .collect::<Result<_, _>>()?)
    }

    pub(super) fn number<T: TryFrom<i64>>(&self, key: &str) -> Result<Option<T>> {
        Ok(self.text(key).map(value::number).transpose()?)
    }

    /// Reads the entries that [`amount_entries`] made with this key.
    pub(super) fn amounts(&self, key: &str, definition: &Definition) -> Result<Amounts> {
        let mut amounts = Amounts::new();
        for (index, counter) in definition.scored_counters().enumerate() {
            let amount = self.number(&format!("{key}-{index}"))?.filter(|&amount| amount != 0);
            amounts.extend(amount.map(|amount| (counter.clone(), amount)));
        }
        Ok(amounts)
    }
}

/// A number for each counter that a side or a player has. Its label is `what`, and the counter.
pub(super) fn amount_entries(
    key: &str,
    what: &str,
    amounts: &Amounts,
    definition: &Definition,
) -> Vec<Entry> {
    let entry = |(index, counter): (usize, &Name)| {
        Entry::number(format!("{key}-{index}"), format!("{what}: {counter}"), amounts.get(counter))
    };
    definition.scored_counters().enumerate().map(entry).collect()
}

/// Each item with its row's number, and then the spare rows.
pub(super) fn rows<T>(
    items: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = (usize, Option<T>)> {
    items.into_iter().map(Some).chain([const { None }; SPARE_ROWS]).enumerate()
}
