//! The editor's step for the map, which is generated or else drawn by tapping.

use super::answers::{Answers, amount_entries};
use crate::{
    error::{Error, Result},
    rules::{
        Candidate, Config,
        custom::definition::{
            Amounts, Definition, Grid, NameKind, Position, Reach, Shape, Territory,
        },
        editor::{Canvas, Cursor, Entry, EntryGroup, Press, Sheet, Spot},
        picture::{Camp, phrase},
    },
    text::{Name, fold},
};

/// The distance between neighbouring spots. Half of it shifts a row of hexes.
const CELL: i16 = 2;
/// Positions further than this from the origin are replaced, to keep the canvas small.
const MAX_COORDINATE: i16 = 100;
/// How many territories stand in a row, if they have no positions of their own.
const ROW_LENGTH: i16 = 4;
const SQUARES: &str = "Squares";

pub(super) fn ask(definition: &Definition, cursor: Cursor) -> Sheet {
    let selected = cursor.selected.and_then(|index| definition.territories.get(index));
    let shapes = Candidate::all(["Hexes", SQUARES]);
    let mut generating = vec![
        Entry::choice("shape", "Shape", shapes, Some("Hexes")),
        Entry::number("columns", "Columns", None::<u32>),
        Entry::number("rows", "Rows", None::<u32>),
    ];
    generating.extend(amount_entries("each", "Each yields", &Amounts::new(), definition));
    let generating = EntryGroup {
        button: Some("Replace the map with this one"),
        ..EntryGroup::new("Or generate a map", generating)
    };
    let note = match selected {
        Some(_) => {
            "Tap another territory to link or unlink the two, or a + to add a linked one. Tap the chosen one to let go of it."
        }
        None => {
            "Tap a + to add a territory. Tap a territory to change it, or to link it to another."
        }
    };
    let group = selected.map_or(generating, |territory| ask_about(territory, definition));
    Sheet { canvas: Some(canvas(definition, cursor)), ..Sheet::new(note, [group]) }
}

fn ask_about(territory: &Territory, definition: &Definition) -> EntryGroup {
    let mut entries =
        vec![Entry::text("name", "Name (empty it to remove it)", Some(&territory.name))];
    if !definition.teams.is_empty() {
        let teams = Candidate::all(definition.teams.iter().map(|team| &*team.name));
        let holder = definition.teams.iter().find(|team| team.holds.contains(&territory.name));
        entries.push(Entry::choice(
            "holder",
            "Held at the start by",
            teams,
            holder.map(|team| &team.name),
        ));
    }
    entries.extend(amount_entries("yields", "Yields", &territory.yields, definition));
    entries.extend([
        Entry::text("region", "Region", territory.region.as_ref()),
        Entry::text("tags", "Tags, such as capital", Some(phrase(&territory.tags, ", "))),
        Entry::prose("note", "What it does at the table", territory.note.as_ref()),
    ]);
    EntryGroup::new("The chosen territory", entries)
}

fn are_too_close(a: Position, b: Position) -> bool {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) < CELL.unsigned_abs()
}

/// Each territory's position on the canvas. If their own do not fit there, they stand in rows.
fn positions(definition: &Definition) -> Vec<Position> {
    let fits = |all: &Vec<Position>| {
        let is_near = |at: &Position| {
            [at.x, at.y].iter().all(|n| (-MAX_COORDINATE..=MAX_COORDINATE).contains(n))
        };
        all.iter().enumerate().all(|(index, &at)| {
            is_near(&at) && !all[..index].iter().any(|&other| are_too_close(at, other))
        })
    };
    let own: Option<Vec<_>> =
        definition.territories.iter().map(|territory| territory.position).collect();
    let scaled = || {
        let on_canvas = |at: f32| (at * f32::from(CELL)).round() as i16;
        let places = definition.places()?.into_iter();
        Some(places.map(|[x, y]| Position { x: on_canvas(x), y: on_canvas(y) }).collect())
    };
    own.filter(fits).or_else(|| scaled().filter(fits)).unwrap_or_else(|| {
        let count = definition.territories.len() as i16;
        let across = ROW_LENGTH.max(count.isqrt());
        (0..count)
            .map(|index| Position { x: index % across * CELL, y: index / across * CELL })
            .collect()
    })
}

/// The free places between the territories, and in a margin around them.
fn free_places(taken: &[Position]) -> Vec<Position> {
    let span = |pick: fn(&Position) -> i16| {
        let least = taken.iter().map(pick).min().unwrap_or(0) - CELL;
        least..=(taken.iter().map(pick).max().unwrap_or(0) + CELL).max(least + 3 * CELL)
    };
    let mut free: Vec<Position> = Vec::new();
    for y in span(|at| at.y).step_by(CELL as usize) {
        // A row lines up with its own territories, or else with those two rows away, as hexes do.
        let model =
            [0, 2 * CELL].iter().find_map(|&away| taken.iter().find(|at| (at.y - y).abs() == away));
        let shift = model.or(taken.first()).map_or(0, |at| at.x);
        let row = span(|at| at.x).filter(|x| (x - shift) % CELL == 0).map(|x| Position { x, y });
        free.extend(row.filter(|&at| !taken.iter().any(|&other| are_too_close(at, other))));
    }
    free.retain(|at| at.x.abs().max(at.y.abs()) <= MAX_COORDINATE);
    free
}

fn canvas(definition: &Definition, cursor: Cursor) -> Canvas {
    let positions = positions(definition);
    let territories = definition.territories.iter().zip(&positions).enumerate();
    let taken = territories.map(|(index, (territory, at))| Spot {
        place: [at.x, at.y],
        name: Some(territory.name.to_string()),
        camp: definition
            .teams
            .iter()
            .position(|team| team.holds.contains(&territory.name))
            .map(Camp),
        is_selected: cursor.selected == Some(index),
    });
    let free = free_places(&positions).into_iter();
    let free =
        free.map(|at| Spot { place: [at.x, at.y], name: None, camp: None, is_selected: false });
    Canvas { spots: taken.chain(free).collect(), lanes: definition.lanes() }
}

pub(super) fn take(definition: &mut Definition, answers: &mut Answers) -> Result<()> {
    let mut positions = positions(definition);
    let count = definition.territories.len();
    let mut selected = answers.cursor.selected.filter(|&index| index < count);
    if let Some(index) = selected {
        change_territory(definition, index, answers)?;
        if definition.territories.len() < count {
            positions.remove(index);
            selected = None;
        }
    }
    answers.cursor.selected = match answers.revision.press {
        Some(Press::Spot([x, y])) => tap(definition, positions, selected, Position { x, y })?,
        Some(Press::GroupButton) => generate(definition, answers).map(|()| None)?,
        // A size that was typed is meant, whichever button follows.
        None if answers.is_on("columns") || answers.is_on("rows") => {
            generate(definition, answers).map(|()| None)?
        }
        None => selected,
    };
    Ok(())
}

fn change_territory(definition: &mut Definition, index: usize, answers: &Answers) -> Result<()> {
    let old = definition.territories.remove(index);
    let name = answers.name("name")?;
    let renamed =
        |known: &Name| if *known == old.name { name.clone() } else { Some(known.clone()) };
    definition.rename_mentions(NameKind::Territory, &renamed);
    let Some(name) = name else { return Ok(()) };
    let holder = answers.name("holder")?;
    for team in &mut definition.teams {
        if holder.as_ref() != Some(&team.name) {
            team.holds.retain(|place| *place != name);
        } else if !team.holds.contains(&name) {
            team.holds.push(name.clone());
        }
    }
    let territory = Territory {
        name,
        yields: answers.amounts("yields", definition)?,
        region: answers.name("region")?,
        tags: answers.names("tags")?,
        note: answers.note("note")?,
        ..old
    };
    definition.territories.insert(index, territory);
    Ok(())
}

/// Does what a tap on the canvas means, and gives the territory that is selected afterwards.
fn tap(
    definition: &mut Definition,
    positions: Vec<Position>,
    selected: Option<usize>,
    at: Position,
) -> Result<Option<usize>> {
    let tapped = positions.iter().position(|&other| other == at);
    match (tapped, selected) {
        (Some(_), None) => return Ok(tapped),
        (Some(_), _) if tapped == selected => return Ok(None),
        _ => {}
    }
    for (territory, position) in definition.territories.iter_mut().zip(positions) {
        territory.position = Some(position);
    }
    let other = match tapped {
        Some(index) => index,
        None => add_territory(definition, at)?,
    };
    if let Some(selected) = selected {
        toggle_link(definition, [selected, other]);
    }
    Ok(tapped.is_none().then_some(other))
}

/// Gives its position in the list.
fn add_territory(definition: &mut Definition, at: Position) -> Result<usize> {
    let territories = &mut definition.territories;
    let names = (territories.len() + 1..).map(|number| format!("Place {number}"));
    let mut names =
        names.filter(|name| territories.iter().all(|known| fold(&known.name) != fold(name)));
    let name = Name::typed(&names.next().unwrap_or_default())?;
    territories.push(Territory { position: Some(at), ..Territory::named(name) });
    Ok(territories.len() - 1)
}

/// The first link of a map also makes reach depend on links.
fn toggle_link(definition: &mut Definition, [one, other]: [usize; 2]) {
    let lanes = definition.lanes();
    let Ok([from, to]) = definition.territories.get_disjoint_mut([one, other]) else { return };
    if lanes.contains(&[one.min(other), one.max(other)]) {
        from.links.retain(|link| *link != to.name);
        to.links.retain(|link| *link != from.name);
    } else {
        from.links.push(to.name.clone());
    }
    if lanes.is_empty() {
        definition.battles.reach = Reach::Adjacent;
    }
}

/// Replaces the map, and spreads the teams' homes over it.
fn generate(definition: &mut Definition, answers: &Answers) -> Result<()> {
    let (Some(columns), Some(rows)) = (answers.number("columns")?, answers.number("rows")?) else {
        return Err(Error::usage(
            "the new map has no size",
            "fill in both its columns and its rows",
        ));
    };
    let shape = if answers.text("shape") == Some(SQUARES) { Shape::Square } else { Shape::Hex };
    let grid =
        Grid { shape: Some(shape), columns, rows, yields: answers.amounts("each", definition)? };
    let territories = grid.territories().map_err(|flaw| Config::blame(&[], flaw))?;
    let gaps = definition.teams.len().saturating_sub(1).max(1);
    for (index, team) in definition.teams.iter_mut().enumerate() {
        let home = territories.get(index * (territories.len() - 1) / gaps);
        team.holds = Vec::from_iter(home.map(|home| home.name.clone()));
    }
    definition.territories = territories;
    definition.battles.reach = Reach::Adjacent;
    Ok(())
}
