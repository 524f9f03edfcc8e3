//! A player's list on its way into the ledger, in whichever Armada ruleset.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    fleet::{self, Catalogue, Fleet, Limits},
    officials_only, players_only, refuse,
};
use crate::{
    error::{Code, Error, Refusal},
    event::{Actor, EventId, PlayerId},
    history::Roster,
    rules::{Context, GameFinding, ParseContext, Prompt, Question, syntax::Words},
    text::{self, Note},
};

/// A wire type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FleetEntry {
    pub(super) player: PlayerId,
    pub(super) fleet: Arc<Fleet>,
    /// What was wrong with the text, which replay no longer has.
    pub(super) flaws: Vec<Note>,
    /// An official's reason for taking it in spite of its problems.
    pub(super) allowed: Option<Note>,
}

/// An entry that was taken.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Admission {
    event: EventId,
    /// The problems that an official allowed, and why.
    allowed: Option<(Vec<String>, Note)>,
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

    /// `more` are the ruleset's own objections, which an official may also allow.
    pub(super) fn admit(
        &self,
        context: &Context,
        limits: &Limits,
        more: Vec<String>,
    ) -> Result<Admission, Refusal> {
        let name = context.roster.name(self.player);
        match context.actor {
            Actor::Player(_) if self.allowed.is_some() => {
                return officials_only("allow a fleet (with --for NAME --allow REASON)");
            }
            Actor::Player(player) if player != self.player => {
                return officials_only("enter another player's fleet");
            }
            _ => {}
        }
        if !self.fleet.is_well_formed() || !self.fleet.units.iter().any(fleet::Unit::is_ship) {
            return refuse(
                "armada/no-ships",
                format!("{name}'s list has no ship, or is no fleet at all"),
                "check it with `warlog fleet FILE`",
            );
        }
        let broken = limits.problems(&self.fleet).into_iter().map(|problem| problem.message);
        let problems: Vec<String> =
            self.flaws.iter().map(Note::to_string).chain(broken).chain(more).collect();
        match &self.allowed {
            _ if problems.is_empty() => Ok(Admission { event: context.event, allowed: None }),
            Some(reason) => {
                Ok(Admission { event: context.event, allowed: Some((problems, reason.clone())) })
            }
            None => refuse(
                "armada/illegal-fleet",
                format!("{name}'s fleet is not legal: {}", problems.join("; ")),
                format!(
                    "mend the list; or an official, naming no player, records it with --for {} --allow REASON",
                    text::quote(&name)
                ),
            ),
        }
    }

    /// What a player should hear when it is taken.
    pub(super) fn tell(&self, name: &str) -> Vec<String> {
        let fleet = &self.fleet;
        let ships = fleet.units.iter().filter(|unit| unit.is_ship()).count();
        let (squadrons, ships) =
            (text::count(fleet.units.len() - ships, "squadron"), text::count(ships, "ship"));
        let mut news =
            vec![format!("{name}'s fleet has {} points: {ships} and {squadrons}", fleet.cost())];
        let unknown: Vec<_> =
            fleet.cards().filter(|card| card.known_as.is_none()).map(|card| &card.name).collect();
        if !unknown.is_empty() {
            news.push(format!(
                "kept as printed, though not a known card: {}; --trait gives a card's facts",
                text::list(unknown, "and")
            ));
        }
        news
    }

    pub(super) fn spell(&self, words: Words, roster: &Roster) -> Words {
        words
            .flag("for", [roster.name(self.player)])
            .flag("allow", &self.allowed)
            .flag("trait", self.fleet.given_traits())
            .flag("list", [self.fleet.to_line()])
    }
}

impl Admission {
    pub(super) fn was_allowed(&self) -> bool {
        self.allowed.is_some()
    }

    pub(super) fn findings(&self, name: &str, fleet: &Fleet) -> Vec<GameFinding> {
        let allowed = self.allowed.iter().map(|(problems, reason)| {
            let message = format!(
                "an official allowed {name}'s fleet ({reason}), although: {}",
                problems.join("; ")
            );
            GameFinding::note("allowed-fleet", vec![self.event], message)
        });
        let changes = Catalogue::built_in().cost_changes(fleet);
        let costs = (!changes.is_empty()).then(|| {
            GameFinding::note(
                GameFinding::CARD_COSTS,
                vec![self.event],
                format!("{name}: {}", changes.join(", ")),
            )
        });
        allowed.chain(costs).collect()
    }
}
