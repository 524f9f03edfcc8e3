//! Adding everyone on a sign-up sheet, with their clubs and fleets.

use std::collections::BTreeSet;

use super::{Command, Session, Transaction};
use crate::{
    error::{Code, Error, Field, Result, hint},
    event::{Actor, EventId},
    import::{FleetCell, RosterRow, SignUps},
    rules::Files,
    text::{self, Line, Name, count, fold},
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
    /// The name in each of `additions`.
    pub(crate) names: Vec<Name>,
    pub(crate) clubs: Vec<EventId>,
    pub(crate) fleets: Vec<EventId>,
    /// Those whose row has a list that was not read, because they have entered one.
    pub(crate) with_earlier_list: Vec<Name>,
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
                    added.names.extend(id.map(|_| row.person.name.clone()));
                    enrolled.push(row);
                }
                Err(error) => faults.push(error.at(list.place(row.line))),
            }
        }
        added.note_clubs(transaction, &enrolled)?;
        let bad_lists = self.enter_fleets(transaction, &enrolled, &mut added);
        if self.skips_bad_lists {
            let hint = "the player is added without it; enter it when it is mended";
            added.warnings.extend(bad_lists.into_iter().map(|error| error.with_hint(hint)));
            return refuse_any(list, faults, Vec::new()).map(|()| added);
        }
        refuse_any(list, faults, bad_lists).map(|()| added)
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
            let Some(fleet) = &row.fleet else { continue };
            if !has_fleet.insert(fold(name)) {
                added.with_earlier_list.push(name.clone());
                continue;
            }
            let [flag, value] = match fleet {
                FleetCell::List(text) => ["--list", text],
                FleetCell::FileName(file) => ["--", file],
            };
            let words = ["fleet", "--for", name, flag, value].map(String::from).into();
            let at_row =
                |error: Error| error.at(format_args!("{} ({name})", self.list.place(row.line)));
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
                Err(error) if error.typed_code() == Some(Code::NoFile) => {
                    refusals.push(at_row(FleetCell::no_list(value)))
                }
                Err(error) => refusals.push(at_row(error)),
            }
        }
        refusals
    }
}

impl AddedPlayers {
    /// A sentence on the lists that were not read, if there are any.
    pub(crate) fn kept_lists(&self) -> Option<String> {
        let names = text::list(&self.with_earlier_list, "and");
        (!self.with_earlier_list.is_empty()).then(|| {
            format!("The lists entered before for {names} stay, and their cells are not read.")
        })
    }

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

/// Refuses with every bad row at once, if there is any.
fn refuse_any(list: &SignUps, mut faults: Vec<Error>, bad_lists: Vec<Error>) -> Result<()> {
    if faults.len() <= 1 && bad_lists.is_empty() {
        return faults.pop().map_or(Ok(()), Err);
    }
    let mut hint = hint!["mend the sheet, and add it again"];
    if !bad_lists.is_empty() {
        hint = hint![
            hint,
            "; with ",
            Field::SKIP_BAD_LISTS,
            ", a player whose list is refused is added without it"
        ];
    }
    let message = format!(
        "nobody is added: {} has {}",
        list.name,
        count(faults.len() + list.more_faults + bad_lists.len(), "bad row")
    );
    let cause = |fault: &Error| hint![fault.to_string()].on_page(fault.page_message());
    let with_hints =
        faults.iter().map(|fault| hint![cause(fault), " (", fault.typed_hint().clone(), ")"]);
    let refusal = Error::refused(message, hint)
        .with_details(with_hints.chain(bad_lists.iter().map(cause)).take(MAX_LISTED));
    Err(match &bad_lists[..] {
        [only] if faults.is_empty() => only.clone().with_hint(refusal.typed_hint().clone()),
        _ => refusal,
    })
}
