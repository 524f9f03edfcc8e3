//! Which entrants of a season's tournaments are the same person.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::SeasonEvent;
use crate::{
    error::{Error, Result},
    text::{self, Name, fold},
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
    aliases.iter().try_for_each(|alias| people.apply(alias, events))?;
    people.all.retain(|person| !person.entries.is_empty());
    notes.extend(near_matches(&people.all));
    Ok((people.all, notes))
}

/// Names that look alike, of people who never were in one tournament. Only names that begin alike are
/// compared, which keeps a large season quick.
fn near_matches(people: &[Person]) -> Vec<String> {
    let mut folded = Vec::from_iter(people.iter().map(|person| (fold(&person.name), person)));
    folded.sort_by(|a, b| a.0.cmp(&b.0));
    let groups = folded.chunk_by(|a, b| a.0.chars().take(2).eq(b.0.chars().take(2)));
    let pairs = groups.flat_map(|group| {
        group
            .iter()
            .enumerate()
            .flat_map(move |(index, one)| group[index + 1..].iter().map(move |other| (one, other)))
    });
    let near = pairs.filter(|(one, other)| {
        one.1.shared_event(other.1).is_none()
            && are_alike([&one.0, &other.0], [&one.1.name, &other.1.name])
    });
    let note = |((_, one), (_, other)): (&(_, &Person), &(_, &Person))| {
        format!(
            "{} and {} count as two people; if they are one, give an alias",
            one.name, other.name
        )
    };
    near.map(note).take(MAX_NEAR_MATCHES).collect()
}

/// Whether two names differ by a slip of the keyboard, or one has the other's words cut short.
fn are_alike([a, b]: [&str; 2], names: [&str; 2]) -> bool {
    let [first, second] = names.map(|name| name.split(' ').map(fold));
    let is_shortened =
        first.zip(second).all(|(one, other)| one.starts_with(&other) || other.starts_with(&one));
    let has_typo = || {
        a.len().min(b.len()) >= 4
            && !a.ends_with(char::is_numeric)
            && strsim::osa_distance(a, b) <= 1
    };
    a == b || (is_shortened && !a.ends_with(char::is_numeric)) || has_typo()
}
