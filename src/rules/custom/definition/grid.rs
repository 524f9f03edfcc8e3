//! Maps of hexes or squares, which are generated.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Amounts, MAX_TERRITORIES, Position, Territory};
use crate::{
    rules::config::{Flaw, choice},
    text::Name,
};

/// Columns are named by one letter.
const MAX_COLUMNS: u32 = 26;

/// A generated map. Its territories are called A1, B1 and so on, by column and row.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::rules::custom) struct Grid {
    /// It is hex unless given.
    #[serde(default, deserialize_with = "choice")]
    pub(in crate::rules::custom) shape: Option<Shape>,
    pub(in crate::rules::custom) columns: u32,
    pub(in crate::rules::custom) rows: u32,
    /// What each territory yields.
    #[serde(default)]
    pub(in crate::rules::custom) yields: Amounts,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(in crate::rules::custom) enum Shape {
    Hex,
    Square,
}

impl Grid {
    pub(in crate::rules::custom) fn territories(&self) -> Result<Vec<Territory>, Flaw> {
        let Self { columns, rows, .. } = *self;
        let count = u64::from(columns) * u64::from(rows);
        if columns > MAX_COLUMNS || !(2..=MAX_TERRITORIES as u64).contains(&count) {
            let message = format!("a map of {columns} columns and {rows} rows cannot be made");
            let hint = format!(
                "give it 2 to {MAX_TERRITORIES} territories, in at most {MAX_COLUMNS} columns"
            );
            return Err(Flaw::new("grid", message, hint));
        }
        let cells = (0..rows as i16).flat_map(|row| (0..columns as i16).map(move |x| (x, row)));
        Ok(cells.filter_map(|(column, row)| self.territory(column, row)).collect())
    }

    /// Every second row of hexes lies half a hex to the right. Links lead to the right and down.
    fn territory(&self, column: i16, row: i16) -> Option<Territory> {
        let is_hex = self.shape != Some(Shape::Square);
        let shift = if is_hex { row % 2 } else { 0 };
        let mut neighbours = vec![(column + 1, row), (column, row + 1)];
        if is_hex {
            neighbours.push((column + 2 * shift - 1, row + 1));
        }
        Some(Territory {
            links: neighbours.into_iter().filter_map(|(x, y)| self.name(x, y)).collect(),
            yields: self.yields.clone(),
            position: Some(Position { x: 2 * column + shift, y: 2 * row }),
            ..Territory::named(self.name(column, row)?)
        })
    }

    /// It is `None` outside the map.
    fn name(&self, column: i16, row: i16) -> Option<Name> {
        let letter = ('A'..='Z').take(self.columns as usize).nth(usize::try_from(column).ok()?)?;
        let is_inside = (0..self.rows as i16).contains(&row);
        Name::typed(&format!("{letter}{}", row + 1)).ok().filter(|_| is_inside)
    }
}
