//! How a player's fleet list is entered, in whichever Armada ruleset.

use super::{
    admission::FleetEntry,
    fleet::{self, Catalogue, Limits, Problem},
};
use crate::{
    error::{Advice, Code, Field, Refusal, Suggestion, hint},
    event::{Actor, PlayerId},
    history::Roster,
    rules::{
        ActionInput, Arity::*, Doubt, Param, ParseContext, Prompt, Question, ValueKind::*, Verb,
        no_player_named,
    },
    text::{self, Note},
};

pub(crate) const FILE: Param =
    Param::positional("file", "A builder's text export; - is standard input").of(File).optional();
pub(crate) const LIST: Param =
    Param::flag(Field::PASTED_LIST.0, "TEXT", "The list itself, as the log shows it")
        .of(Pasted)
        .conflicts_with(FILE)
        .labelled("Fleet list", "Paste the text that your fleet builder exports.");
pub(crate) const CARDS: Param =
    Param::flag("cards", "FILE", "A CSV file of more card facts").of(File).takes(Repeated);
pub(crate) const TRAITS: Param = Param::flag(
    "trait",
    "CARD=WORDS",
    "The facts of an unknown card, such as \"New Ship=ship,large\"",
)
.takes(Repeated)
.labelled(
    "Unknown cards",
    "Only for cards that warlog does not know. One on each line, such as New Ship=ship,large",
)
.rare();
pub(crate) const OWNER: Param =
    Param::flag("for", "NAME", "Whose it is, when an official enters it")
        .of(FreeText)
        .labelled("Whose fleet it is", "");
pub(crate) const ALLOW: Param = Param::flag(
    "allow",
    "REASON",
    "Take it in spite of its problems (officials only); the audit shows this",
)
.of(FreeText)
.labelled("Reason to allow an illegal list", "Every player can read it.")
.rare();

pub(crate) const AS_GRAND_ADMIRAL: Param = Param::switch("grand-admiral", "You speak for the team")
    .labelled("Grand Admiral of the team", "Each team of two or more needs exactly one.");
pub(crate) const GRAND_ADMIRAL: Verb =
    Verb::new("grand-admiral", "Speak for your team", &[STEP_DOWN]).titled(
        "Change the Grand Admiral",
        "You become your team's Grand Admiral, unless you step down.",
    );
pub(crate) const STEP_DOWN: Param =
    Param::switch("step-down", "Leave it to a teammate").labelled("Step down", "");

/// The most problems of a list that an action keeps.
const MAX_FLAWS: usize = 20;
/// The most characters that it keeps of each.
const MAX_FLAW_LENGTH: usize = 300;

/// Only an official is asked whose list it is, or whether to allow it.
pub(super) fn prompt(question: &Question, roster: &Roster) -> Option<Prompt> {
    match question.param {
        OWNER | ALLOW if question.actor != Actor::Official => Some(Prompt::NOTHING),
        OWNER => Some(Prompt::choices(roster.people().iter().map(|person| &person.name))),
        _ => None,
    }
}

/// Says how large a list may be, and whose list a new one would replace.
pub(super) fn guidance(
    question: &Question,
    roster: &Roster,
    limits: &Limits,
    has_fleet: impl Fn(PlayerId) -> bool,
) -> Option<String> {
    let limit = format!("It may cost up to {} points.", limits.points);
    match (question.param, question.actor) {
        (LIST, Actor::Player(player)) if has_fleet(player) => {
            Some(format!("{limit} It replaces the fleet that {} has entered.", roster.name(player)))
        }
        (LIST, _) => Some(limit),
        (OWNER, _) => {
            let owners = roster.people().iter().filter(|person| has_fleet(person.id));
            let owners = Vec::from_iter(owners.map(|person| &person.name));
            (!owners.is_empty()).then(|| {
                format!("A new list for {} replaces their fleet.", text::list(owners, "or"))
            })
        }
        _ => None,
    }
}

pub(super) fn has_list(input: &ActionInput) -> bool {
    input.has(FILE) || input.has(LIST)
}

/// The player who is named as a list's owner, or else the actor.
pub(super) fn owner(input: &ActionInput, context: &ParseContext) -> Result<PlayerId, Refusal> {
    match (input.read_optional(OWNER, |typed| context.player(typed))?, context.actor) {
        (Some(player), _) | (None, Actor::Player(player)) => Ok(player),
        (None, Actor::Official) => Err(no_player_named().for_field(OWNER)),
    }
}

impl FleetEntry {
    /// Reads the list of the player who is named, or else of the actor.
    pub(super) fn read(input: &ActionInput, context: &ParseContext) -> Result<Self, Refusal> {
        Self::read_for(owner(input, context)?, None, input, context)
    }

    /// With `current_limits`, it is a flaw to be over those at today's costs.
    pub(super) fn read_for(
        player: PlayerId,
        current_limits: Option<&Limits>,
        input: &ActionInput,
        context: &ParseContext,
    ) -> Result<Self, Refusal> {
        if !has_list(input) {
            let hint = hint!["name the file that a fleet builder exported, or - to paste it"]
                .on_page("paste the text that a fleet builder exports");
            return Err(Refusal::new(Code::Syntax, "no list is given", hint).for_field(LIST));
        }
        let mut catalogue = Catalogue::built_in();
        input.read_each(CARDS, |file| {
            catalogue.extend(file, &(context.files)(file)?).map_err(|error| {
                Refusal::new(Code::NoFile, error.to_string(), error.typed_hint().clone())
            })
        })?;
        input.read_each(TRAITS, |traits| catalogue.give_traits(traits))?;
        let list = if input.has(LIST) {
            input.read(LIST, |text| fleet::read(text, &catalogue))?
        } else {
            input.read(FILE, |file| fleet::read(&(context.files)(file)?, &catalogue))?
        };
        let mut flaws = Vec::new();
        let blocking = list
            .problems
            .into_iter()
            .chain(list.fleet.equipment_problems())
            .filter(|problem| problem.blocks);
        let too_costly = current_limits
            .into_iter()
            .flat_map(|limits| catalogue.over_at_current_costs(&list.fleet, limits));
        for problem in blocking.chain(too_costly).take(MAX_FLAWS) {
            let flaw = text::plain(problem.with_line());
            flaws.push(Note::typed(&String::from_iter(flaw.chars().take(MAX_FLAW_LENGTH)))?);
        }
        let allowed = input.read_optional(ALLOW, Note::typed)?;
        Ok(Self { player, fleet: list.fleet.into(), flaws, allowed })
    }

    /// What is doubtful in a list that is not refused.
    pub(super) fn doubts(&self, limits: &Limits) -> Vec<Doubt> {
        let unsure = self.fleet.equipment_problems().into_iter().filter(|problem| !problem.blocks);
        let problems =
            unsure.chain(Catalogue::built_in().over_at_current_costs(&self.fleet, limits));
        let doubt = |problem: Problem| Doubt {
            message: format!("In this list, {}", problem.message),
            way_out: Some("check it against the cards, and enter the list again if it is wrong"),
        };
        problems.map(doubt).collect()
    }

    /// Names the printed costs that are not today's, because the bid for initiative uses the printed ones.
    pub(super) fn changed_costs(&self) -> Option<Doubt> {
        let changes = Catalogue::built_in().cost_changes(&self.fleet);
        (!changes.is_empty()).then(|| Doubt {
            message: format!("This list does not have today's costs: {}", changes.join(", ")),
            way_out: Some(
                "its printed costs count in the game, so enter it again if they are wrong",
            ),
        })
    }

    /// Adds the list and its owner to `input`.
    pub(super) fn write(&self, input: ActionInput, roster: &Roster) -> ActionInput {
        input
            .with(OWNER, roster.name(self.player))
            .with_each(ALLOW, &self.allowed)
            .with_each(TRAITS, self.fleet.given_traits())
            .with(LIST, self.fleet.to_line())
    }
}

/// Suggests entering a list with `verb` to each player who has no fleet yet.
pub(super) fn advise_entering(
    verb: Verb,
    roster: &Roster,
    has_fleet: impl Fn(PlayerId) -> bool,
) -> Vec<Advice> {
    let players = roster.people().iter().filter(|person| !person.judge && !has_fleet(person.id));
    let advise = |name: &str| {
        Suggestion::action_by(name, verb.name, &["FILE"])
            .in_order_to(format!("{name} enters a list"))
    };
    players.map(|person| advise(&person.name)).collect()
}
