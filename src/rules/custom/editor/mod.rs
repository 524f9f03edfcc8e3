//! A definition as a series of forms, for an organizer who does not write TOML.

mod answers;
mod battles;
mod counters;
mod map;
mod sides;
mod units;
mod winning;

use answers::Answers;

use super::{
    Custom, Definition,
    definition::{TEMPLATES, read_unchecked},
    verbs::DEFINE,
};
use crate::{
    error::{Error, Result},
    history::Roster,
    rules::{
        Config, Rulebook,
        editor::{Cursor, Draft, Editor, Revision, Sheet},
    },
};

pub(super) const EDITOR: Editor = Editor {
    templates: TEMPLATES,
    steps: &["Sides", "Counters", "Map", "Battles", "Units", "Winning"],
    replace_verb: DEFINE.name,
    tidy: |config| config.check_is_not_empty().and_then(|()| Ok(read(config)?.to_file())),
    open,
    revise,
};

/// Asks about one part of a definition.
type Ask = fn(&Definition, Cursor) -> Sheet;
/// Changes that part as the answers say.
type Take = fn(&mut Definition, &mut Answers) -> Result<()>;

/// The parts, in the order of the editor's steps.
const PARTS: [(Ask, Take); 6] = [
    (sides::ask, sides::take),
    (counters::ask, counters::take),
    (map::ask, map::take),
    (battles::ask, battles::take),
    (units::ask, units::take),
    (winning::ask, winning::take),
];

/// Reads a definition that may be unfinished. It has to be within the limits, and its names distinct.
fn read(config: &Config) -> Result<Definition> {
    let configs = std::slice::from_ref(config);
    let mut definition = read_unchecked(configs)?;
    definition.unify_spellings().map_err(|flaw| Config::blame(configs, flaw))?;
    Ok(definition)
}

fn open(config: &Config, cursor: Cursor) -> Result<Draft> {
    let definition = read(config)?;
    let nobody = Roster::new(Default::default());
    Ok(Draft {
        sheet: PARTS.get(cursor.step).map(|(ask, _)| ask(&definition, cursor)),
        flaw: definition.check().err().map(|flaw| Config::blame(&[], flaw)),
        warning: definition.oversight().map(|(message, hint)| Error::refused(message, hint)),
        rulebook: definition.rulebook(),
        map: Custom::new(definition).wording(&nobody).map(),
    })
}

fn revise(config: &Config, revision: &Revision) -> Result<(String, Cursor)> {
    let mut definition = read(config)?;
    let mut answers = Answers { revision, cursor: revision.cursor };
    if let Some((_, take)) = PARTS.get(revision.cursor.step) {
        take(&mut definition, &mut answers)?;
    }
    definition.unify_spellings().map_err(|flaw| Config::blame(&[], flaw))?;
    Ok((definition.to_file(), answers.cursor))
}

impl Definition {
    pub(super) fn rulebook(&self) -> Rulebook {
        Rulebook { chapters: self.chapters(), file: self.to_file() }
    }
}
