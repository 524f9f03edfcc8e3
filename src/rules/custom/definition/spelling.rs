//! Gives each name in a definition one spelling, because a replay compares names exactly.

use std::collections::HashMap;

use super::{Definition, NameKind, check::used_twice};
use crate::{
    rules::config::{Flaw, fold_key},
    text::Name,
};

/// The names of one kind, each under the form in which its spellings are equal.
#[derive(Default)]
struct Spellings(HashMap<String, Name>);

impl Spellings {
    /// Refuses two names that differ only in their spelling.
    fn of<'a>(key: &'static str, names: impl IntoIterator<Item = &'a Name>) -> Result<Self, Flaw> {
        let mut spellings = Self::default();
        for name in names {
            if spellings.0.insert(fold_key(name), name.clone()).is_some() {
                return Err(used_twice(key, name));
            }
        }
        Ok(spellings)
    }

    /// The first spelling that was seen of this name.
    fn first(&mut self, name: &Name) -> Name {
        self.0.entry(fold_key(name)).or_insert_with(|| name.clone()).clone()
    }
}

impl Definition {
    /// It refuses a definition that is beyond the size limits, or that uses a name twice.
    pub(in crate::rules::custom) fn unify_spellings(&mut self) -> Result<(), Flaw> {
        self.check_sizes()?;
        Spellings::of("sides", self.teams.iter().map(|team| &team.name))?;
        Spellings::of("outcomes", self.outcomes.iter().map(|outcome| &outcome.name))?;
        let mut regions = Spellings::default();
        let mut tags = Spellings::default();
        for territory in &mut self.territories {
            territory.region = territory.region.as_ref().map(|region| regions.first(region));
            for tag in &territory.tags {
                tags.first(tag);
            }
        }
        for (kind, Spellings(known)) in [
            (NameKind::Counter, Spellings::of("counters", self.counters.keys())?),
            (NameKind::Territory, Spellings::of("territories", self.territory_names())?),
            (NameKind::Condition, Spellings::of("units", self.conditions())?),
            (NameKind::Tag, tags),
        ] {
            let spelled = |name: &Name| Some(known.get(&fold_key(name)).unwrap_or(name).clone());
            self.rename_mentions(kind, &spelled);
        }
        Ok(())
    }
}
