//! Which entrants of a season's tournaments are the same person.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::SeasonEvent;
use crate::{
    error::{Error, Result},
    text::{self, Name},
};

/// The most near matches that are pointed out.
const MAX_NEAR_MATCHES: usize = 50;

/// Says that two names are one person's.
#[derive(Clone)]
pub(crate) struct Alias {
    other: Name,
    /// The name that the season shows.
    main: Name,
}

impl Alias {
    /// Reads `OTHER=MAIN`.
    pub(crate) fn read(typed: &str) -> Result<Self> {
        let (other, main) = typed.split_once('=').ok_or_else(|| {
            let message =
                format!("\"{}\" is not two names with = between them", text::plain(typed));
            Error::usage(
                message,
                "write the other name first, and then the one to show, such as Rob=Robert Hale",
            )
        })?;
        Ok(Self { other: Name::typed(other)?, main: Name::typed(main)? })
    }
}

/// Someone who played in the season.
#[derive(Default)]
pub(super) struct Person {
    pub(super) name: String,
    /// Each tournament that they played in, as its index and their index among its entrants.
    pub(super) entries: Vec<(usize, usize)>,
}

impl Person {
    /// The index of a tournament in which both played, and so cannot be one person.
    fn shared_event(&self, other: &Self) -> Option<usize> {
        self.entries
            .iter()
            .map(|entry| entry.0)
            .find(|&event| other.entries.iter().any(|entry| entry.0 == event))
    }
}

/// The people found so far. One who is joined to another is left with no entries.
#[derive(Default)]
struct People {
    all: Vec<Person>,
    /// The index of the person who has each name, in lower case.
    by_name: HashMap<String, usize>,
}

impl People {
    fn index_of(&self, name: &str) -> Option<usize> {
        self.by_name.get(&text::lower_case(name)).copied()
    }

    /// Makes one person of two, under the name of `main`. An error is a tournament that had them both.
    fn join(&mut self, other: usize, main: usize) -> Result<(), usize> {
        if let Some(event) = self.all[main].shared_event(&self.all[other]) {
            return Err(event);
        }
        let entries = std::mem::take(&mut self.all[other].entries);
        self.all[main].entries.extend(entries);
        self.all[main].entries.sort_unstable();
        self.by_name.values_mut().filter(|index| **index == other).for_each(|index| *index = main);
        Ok(())
    }

    fn apply(&mut self, Alias { other, main }: &Alias, events: &[SeasonEvent]) -> Result<()> {
        let Some(joined) = self.index_of(other) else {
            let hint = "write the whole name as its tournament spells it, or leave that alias out";
            return Err(Error::refused(
                format!("nobody in these tournaments is called {other}"),
                hint,
            ));
        };
        let kept = *self.by_name.entry(text::lower_case(main)).or_insert(joined);
        if kept != joined {
            self.join(joined, kept).map_err(|event| {
                Error::refused(
                    format!(
                        "{other} and {main} both played in {}, so they are two people",
                        events[event].title
                    ),
                    "leave that alias out",
                )
            })?;
        }
        self.all[kept].name = main.to_string();
        Ok(())
    }

    /// Joins those who played on one device, and says so.
    fn join_by_device(&mut self, events: &[SeasonEvent]) -> Vec<String> {
        let mut notes = BTreeSet::new();
        let mut first_names = BTreeMap::new();
        for entrant in events.iter().flat_map(|event| &event.entrants) {
            let name = &entrant.standing.name;
            for device in &entrant.devices {
                let first = *first_names.entry(device).or_insert(name);
                if let (Some(other), Some(main)) = (self.index_of(name), self.index_of(first))
                    && other != main
                    && self.join(other, main).is_ok()
                {
                    notes.insert(format!(
                        "{name} counts as {}, because they played on the same device",
                        self.all[main].name
                    ));
                }
            }
        }
        notes.into_iter().collect()
    }
}

/// The season's people, and notes on who was joined or might be.
pub(super) fn identify(
    events: &[SeasonEvent],
    aliases: &[Alias],
) -> Result<(Vec<Person>, Vec<String>)> {
    let mut people = People::default();
    for (event, SeasonEvent { entrants, .. }) in events.iter().enumerate() {
        for (index, entrant) in entrants.iter().enumerate() {
            let name = &entrant.standing.name;
            let has_played = |&known: &usize| {
                people.all[known].entries.last().is_some_and(|entry| entry.0 == event)
            };
            let person =
                people.index_of(name).filter(|known| !has_played(known)).unwrap_or_else(|| {
                    people.by_name.entry(text::lower_case(name)).or_insert(people.all.len());
                    people.all.push(Person { name: name.clone(), entries: Vec::new() });
                    people.all.len() - 1
                });
            people.all[person].entries.push((event, index));
        }
    }
    let mut notes = people.join_by_device(events);
    for alias @ Alias { other, main } in aliases {
        if people.index_of(main).is_none() {
            notes.push(format!(
                "{other} is shown as {main}, a name that none of the tournaments has"
            ));
        }
        people.apply(alias, events)?;
    }
    people.all.retain(|person| !person.entries.is_empty());
    notes.extend(near_matches(&people.all));
    Ok((people.all, notes))
}

/// Names that look alike, of people who never were in one tournament.
fn near_matches(people: &[Person]) -> Vec<String> {
    let pairs = text::look_alikes(people.iter().map(|person| &*person.name))
        .into_iter()
        .map(|pair| pair.map(|index| &people[index]));
    let note = |[one, other]: [&Person; 2]| {
        format!(
            "{} and {} count as two people; if they are one, give an alias",
            one.name, other.name
        )
    };
    pairs
        .filter(|[one, other]| one.shared_event(other).is_none())
        .map(note)
        .take(MAX_NEAR_MATCHES)
        .collect()
}
