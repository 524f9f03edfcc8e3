//! Adding everyone on a sign-up sheet, with their clubs and fleets.

use std::collections::BTreeSet;

use super::{Command, Session, Transaction};
use crate::{
    error::{Error, Field, Result, hint},
    event::{Actor, EventId},
    import::{FleetCell, RosterRow, SignUps},
    rules::Files,
    text::{Line, count, fold},
};

/// How many bad rows a refusal names.
const MAX_LISTED: usize = 100;

/// Adds everyone in a list, or nobody.
pub(crate) struct AddPlayers<'a> {
    pub(crate) list: &'a SignUps,
    /// Whether a player whose fleet list is refused is added without it.
    pub(crate) skips_bad_lists: bool,
    pub(crate) files: Files<'a>,
}

/// What [`AddPlayers`] signed.
#[derive(Default)]
pub(crate) struct AddedPlayers {
    pub(crate) additions: Vec<EventId>,
    pub(crate) clubs: Vec<EventId>,
    pub(crate) fleets: Vec<EventId>,
    /// The lists that were left out, and what is doubtful in the others.
    pub(crate) warnings: Vec<Error>,
}

impl Command for AddPlayers<'_> {
    type Outcome = AddedPlayers;

    fn sign(self, transaction: &mut Transaction, _: &Session) -> Result<AddedPlayers> {
        transaction.check_is_organizer()?;
        let list = self.list;
        let mut added = AddedPlayers::default();
        let mut faults = list.faults.clone();
        let mut enrolled = Vec::new();
        for row in &list.rows {
            match transaction.enrol(row.person.clone()) {
                Ok(id) => {
                    added.additions.extend(id);
                    enrolled.push(row);
                }
                Err(error) => faults.push(list.at_line(error, row.line)),
            }
        }
        added.note_clubs(transaction, &enrolled)?;
        let bad_lists = self.enter_fleets(transaction, &enrolled, &mut added);
        if self.skips_bad_lists {
            added.warnings.extend(bad_lists);
        } else {
            let has_only_bad_lists = faults.is_empty();
            faults.extend(bad_lists);
            if has_only_bad_lists && !faults.is_empty() {
                let hint = hint![
                    "mend the sheet and add it again; or add ",
                    Field::SKIP_BAD_LISTS,
                    ", and enter those lists later"
                ];
                return Err(as_one(&list.name, faults).with_hint(hint));
            }
        }
        if faults.is_empty() { Ok(added) } else { Err(as_one(&list.name, faults)) }
    }
}

impl AddPlayers<'_> {
    /// Gives the refusals. A fleet that is entered already stays, so that the same sheet can be added again.
    fn enter_fleets(
        &self,
        transaction: &mut Transaction,
        rows: &[&RosterRow],
        added: &mut AddedPlayers,
    ) -> Vec<Error> {
        let lists = transaction.snapshot.game().view(transaction.snapshot.roster()).lists;
        let mut has_fleet: BTreeSet<String> = lists.iter().map(|(name, _)| fold(name)).collect();
        let mut refusals = Vec::new();
        for row in rows {
            let name = &row.person.name;
            let Some(fleet) = row.fleet.as_ref().filter(|_| has_fleet.insert(fold(name))) else {
                continue;
            };
            let [flag, value] = match fleet {
                FleetCell::List(text) => ["--list", text],
                FleetCell::FileName(file) => ["--", file],
            };
            let words = ["fleet", "--for", name, flag, value].map(String::from).into();
            let at_row = |error: Error| {
                error.at(format_args!("{} line {} ({name})", self.list.name, row.line))
            };
            match transaction.record(&Line { speaker: None, words }, self.files) {
                Ok(recorded) => {
                    added.fleets.push(recorded.id);
                    let doubts = recorded.doubts.into_iter();
                    added.warnings.extend(doubts.map(|doubt| {
                        at_row(Error::refused(
                            doubt.message,
                            doubt.way_out.unwrap_or("check the list"),
                        ))
                    }));
                }
                Err(error) => refusals.push(
                    at_row(error).with_hint("this list is left out; enter it when it is mended"),
                ),
            }
        }
        refusals
    }
}

impl AddedPlayers {
    fn note_clubs(&mut self, transaction: &mut Transaction, rows: &[&RosterRow]) -> Result<()> {
        for (name, club) in
            rows.iter().filter_map(|row| Some((&row.person.name, row.club.as_ref()?)))
        {
            let Some(person) = transaction.namesake(name) else { continue };
            let competition = transaction.snapshot.game().competition();
            let Some(action) =
                competition.and_then(|competition| competition.note_club(person.id, club))
            else {
                continue;
            };
            if let Err(refusal) = transaction.snapshot.engine.check_is_in_version(&action) {
                self.warnings.push(Error::from(refusal).at("the clubs are left out"));
                break;
            }
            self.clubs.push(transaction.play(Actor::Official, action)?.id);
        }
        Ok(())
    }
}

/// One refusal that names all of `faults`, of which there is at least one.
fn as_one(list_name: &str, mut faults: Vec<Error>) -> Error {
    if faults.len() == 1 {
        return faults.remove(0);
    }
    let message = format!("nobody is added: {list_name} has {}", count(faults.len(), "bad row"));
    let mut hints = Vec::new();
    for hint in faults.iter().map(Error::typed_hint) {
        if hints.len() < 3 && !hints.contains(&hint) {
            hints.push(hint);
        }
    }
    let hint = hints.into_iter().fold(hint!["mend them, and add the sheet again"], |all, one| {
        hint![all, "; ", one.clone()]
    });
    let details = faults
        .iter()
        .take(MAX_LISTED)
        .map(|fault| hint![fault.to_string()].on_page(fault.page_message()));
    Error::refused(message, hint).with_details(details)
}
