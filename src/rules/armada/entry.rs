//! A player's list on its way into the ledger, in whichever Armada ruleset.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    fleet::{self, Catalogue, Fleet},
    players_only, refuse,
};
use crate::{
    error::{Code, Error, Refusal},
    event::{Actor, PlayerId},
    history::Roster,
    rules::{ParseContext, Prompt, Question, syntax::Words},
    text::{self, Note},
};

/// A fleet that is entered for a player. This is a wire type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FleetEntry {
    pub(super) player: PlayerId,
    pub(super) fleet: Arc<Fleet>,
    /// What was wrong with the list's text. A replay does not have that text.
    pub(super) flaws: Vec<Note>,
    /// An official's reason for taking it in spite of its problems.
    pub(super) allowed: Option<Note>,
}

#[derive(clap::Args)]
pub(super) struct EntryArgs {
    /// A builder's text export; - is standard input
    file: Option<String>,
    /// The list itself, as the log shows it
    #[arg(long, value_name = "TEXT", conflicts_with = "file", allow_hyphen_values = true)]
    list: Option<String>,
    /// A CSV file of more card facts
    #[arg(long, value_name = "FILE")]
    cards: Vec<String>,
    /// The facts of an unknown card, such as "New Ship=ship,large"
    #[arg(long = "trait", value_name = "CARD=WORDS")]
    traits: Vec<String>,
    /// Whose it is, when an official enters it
    #[arg(long = "for", value_name = "NAME", allow_hyphen_values = true)]
    player: Option<String>,
    /// Take it in spite of its problems (officials only); the audit shows this
    #[arg(long, value_name = "REASON", allow_hyphen_values = true)]
    allow: Option<String>,
}

/// Only an official enters another's list, or allows one.
pub(super) fn prompt(question: &Question, roster: &Roster) -> Option<Prompt> {
    match (question.argument, question.actor) {
        ("for" | "allow", Actor::Player(_)) => Some(Prompt::NOTHING),
        ("for", _) => Some(Prompt::choices(roster.people().iter().map(|person| &person.name))),
        _ => None,
    }
}

impl EntryArgs {
    pub(super) fn read(&self, reading: &ParseContext) -> Result<FleetEntry, Refusal> {
        let player = match (&self.player, reading.actor) {
            (Some(name), _) => reading.roster.find(name)?.id,
            (None, Actor::Player(player)) => player,
            (None, Actor::Official) => return players_only(),
        };
        self.read_for(player, reading)
    }

    pub(super) fn has_list(&self) -> bool {
        self.file.is_some() || self.list.is_some()
    }

    pub(super) fn read_for(
        &self,
        player: PlayerId,
        reading: &ParseContext,
    ) -> Result<FleetEntry, Refusal> {
        if !self.has_list() {
            return refuse(
                Code::Syntax,
                "no list is given",
                "name the file that a fleet builder exported, or - to paste it",
            );
        }
        let mut catalogue = Catalogue::built_in();
        for file in &self.cards {
            let unreadable =
                |error: Error| Refusal::new(Code::NoFile, error.to_string(), error.hint());
            catalogue.extend(file, &(reading.files)(file)?).map_err(unreadable)?;
        }
        self.traits.iter().try_for_each(|traits| catalogue.give_traits(traits))?;
        let text = match &self.list {
            Some(list) => list.clone(),
            None => (reading.files)(self.file.as_deref().unwrap_or_default())?,
        };
        let list = fleet::read(&text, &catalogue)?;
        let flaw = |problem: &fleet::Problem| {
            let line = problem.line.map(|line| format!("line {line}: ")).unwrap_or_default();
            Note::typed(&text::plain(line + &problem.message).chars().take(300).collect::<String>())
        };
        let flaws = list
            .problems
            .iter()
            .filter(|problem| problem.blocks)
            .take(20)
            .map(flaw)
            .collect::<Result<_, _>>()?;
        Ok(FleetEntry {
            player,
            fleet: list.fleet.into(),
            flaws,
            allowed: self.allow.as_deref().map(Note::typed).transpose()?,
        })
    }
}

impl FleetEntry {
    pub(super) fn new(player: PlayerId, fleet: Fleet) -> Self {
        Self { player, fleet: fleet.into(), flaws: Vec::new(), allowed: None }
    }

    pub(super) fn spell(&self, words: Words, roster: &Roster) -> Words {
        words
            .flag("for", [roster.name(self.player)])
            .flag("allow", &self.allowed)
            .flag("trait", self.fleet.given_traits())
            .flag("list", [self.fleet.to_line()])
    }
}
