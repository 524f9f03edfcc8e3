//! The editor's step for the sides.

use super::answers::{Answers, SPARE_ROWS, rows};
use crate::{
    error::Result,
    rules::{
        Candidate,
        custom::definition::{Definition, Team},
        editor::{Cursor, Entry, EntryGroup, Sheet},
    },
};

pub(super) fn ask(definition: &Definition, _: Cursor) -> Sheet {
    let places = Candidate::all(definition.territories.iter().map(|territory| &*territory.name));
    let side = |(row, team): (usize, Option<&Team>)| {
        let name = Entry::text(format!("name-{row}"), "Name", team.map(|team| &team.name));
        let home = team.and_then(|team| team.holds.first());
        let home = Entry::choice(format!("home-{row}"), "Home", places.clone(), home);
        let entries = [name].into_iter().chain((!places.is_empty()).then_some(home));
        EntryGroup::new(if team.is_some() { "A side" } else { "Another side" }, entries)
    };
    let about = Entry::prose("about", "What is left to the table", definition.about.as_ref());
    Sheet::new(
        "Name the teams, or leave every name empty to make each player a side. Empty a name to remove it.",
        rows(&definition.teams).map(side).chain([EntryGroup::new("About the campaign", [about])]),
    )
}

pub(super) fn take(definition: &mut Definition, answers: &mut Answers) -> Result<()> {
    definition.about = answers.note("about")?;
    let mut teams = Vec::new();
    let mut homes = Vec::new();
    for row in 0..definition.teams.len() + SPARE_ROWS {
        let Some(name) = answers.name(&format!("name-{row}"))? else { continue };
        let home = answers.name(&format!("home-{row}"))?;
        let mut holds =
            definition.teams.get(row).map(|team| team.holds.clone()).unwrap_or_default();
        // The old home is given up, unless the new one is another of the team's territories.
        if !holds.is_empty() && !home.as_ref().is_some_and(|home| holds.contains(home)) {
            holds.remove(0);
        }
        teams.push(Team { name, holds });
        homes.push(home);
    }
    for (team, home) in teams.iter_mut().zip(&homes) {
        team.holds.retain(|place| !homes.iter().flatten().any(|home| home == place));
        team.holds.splice(..0, home.clone());
    }
    definition.teams = teams;
    Ok(())
}
