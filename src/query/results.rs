//! Every result and move, to be found by round, player or place.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{describe_action, open::open_dispute, past::current_play};
use crate::{
    error::{Refusal, Result},
    event::{Actor, Body, EventId, Play, Step},
    history::{Node, Person},
    projection::{Projection, Snapshot, Verdict},
    rules::{ActionKind, Description},
    text::{Note, fold},
};

/// What to look for. Each part that is given narrows the search.
#[derive(Default)]
pub(crate) struct Search<'a> {
    pub(crate) round: Option<u32>,
    pub(crate) player: Option<&'a Person>,
    /// Words that stand together in the place or the description, such as "table 3" or "Corellia".
    pub(crate) words: Option<&'a str>,
    pub(crate) only: Option<Only>,
}

/// A kind of row to keep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Only {
    Results,
    /// Those that a ruling has corrected or cancelled.
    Changed,
}

/// What a search found.
pub(crate) struct Found {
    /// The newest first.
    pub(crate) rows: Vec<ResultRow>,
    /// Every round that has a row, whether it was found or not.
    pub(crate) rounds: BTreeSet<u32>,
}

/// A move, or a result with all its reports and confirmations.
pub(crate) struct ResultRow {
    pub(crate) id: EventId,
    pub(crate) place: String,
    /// The action, or each that has replaced it.
    pub(crate) descriptions: Vec<Description>,
    pub(crate) standing: RowStanding,
    pub(crate) is_disputed: bool,
}

/// Whether a row counts.
pub(crate) enum RowStanding {
    Counts,
    /// It is a report by this player, which has yet to be agreed or decided.
    Reported(String),
    Corrected {
        was: Description,
        reason: Option<Note>,
    },
    Cancelled {
        ruling: EventId,
        reason: Option<Note>,
    },
    /// It is set aside, for this reason.
    Refused(Box<Refusal>),
}

/// Finds the rows that match. It replays the campaign once more, because a game forgets who fought
/// where.
pub(crate) fn search(projection: &Projection, search: &Search) -> Result<Found> {
    let mut rows = Rows::of(projection);
    let wanted_words = search.words.map(words);
    let mut found = Found { rows: Vec::new(), rounds: BTreeSet::new() };
    projection.walk(|before| {
        let Some(next) = projection.timeline.entries.get(before.ledger.events) else { return };
        let node = next.node;
        let Some((actor, play)) = current_play(projection, node) else { return };
        let kind = before.game().kind(&play.action).unwrap_or(ActionKind::Plain);
        if !rows.has_own_row(node, play, kind) {
            return;
        }
        let place = before.game().place(&play.step);
        let round = round_of(&place).unwrap_or(projection.judgement(node).round);
        found.rounds.insert(round);
        let is_of_kind = match search.only {
            None => true,
            Some(Only::Results) => kind == ActionKind::Report,
            Some(Only::Changed) => projection.timeline.rulings.replacement(node).is_some(),
        };
        if is_of_kind
            && search.round.is_none_or(|wanted| wanted == round)
            && search.player.is_none_or(|person| takes_part(person, before, actor, play, kind))
        {
            let row = rows.row(before, node, (actor, play), kind, place);
            if wanted_words.as_ref().is_none_or(|wanted| row.mentions(wanted)) {
                found.rows.push(row);
            }
        }
    })?;
    found.rows.reverse();
    Ok(found)
}

/// The round in a place such as `round:2/table:1`.
fn round_of(place: &str) -> Option<u32> {
    place.strip_prefix("round:")?.split('/').next()?.parse().ok()
}

/// Whether the person acts, is a side of the result, or is named by an official's action.
fn takes_part(
    person: &Person,
    before: &Snapshot,
    actor: Actor,
    play: &Play,
    kind: ActionKind,
) -> bool {
    let game = before.game();
    let is_side = || game.sides(&play.step).is_some_and(|sides| sides.contains(&person.id));
    let is_named = || {
        let input = game.write(&play.action, before.roster());
        input.is_some_and(|input| input.words().iter().skip(1).any(|word| *word == *person.name))
    };
    actor == Actor::Player(person.id)
        || (kind != ActionKind::Plain && is_side())
        || (actor == Actor::Official && is_named())
}

/// Decides which events get a row, and makes those rows.
struct Rows<'a> {
    projection: &'a Projection,
    /// The event that gave each result that counts.
    leads: HashMap<&'a Step, Node>,
    /// The results that a ruling has changed and that have their row, each with that ruling.
    ruled: HashSet<(&'a Step, Node)>,
    /// The events whose rows have an open dispute.
    disputed: HashSet<Node>,
}

impl<'a> Rows<'a> {
    fn of(projection: &'a Projection) -> Self {
        let timeline = &projection.timeline;
        let results = projection.results.iter();
        let leads: HashMap<_, _> =
            results.filter_map(|result| Some((&result.step, result.lead(timeline)?))).collect();
        let ruling = |(&step, &lead)| Some((step, timeline.rulings.replaced_by(lead)?));
        let disputed =
            timeline.entries.iter().filter_map(|entry| open_dispute(projection, entry.node));
        Self {
            projection,
            ruled: leads.iter().filter_map(ruling).collect(),
            leads,
            disputed: disputed.map(|node| super::lead(projection, node)).collect(),
        }
    }

    /// Confirmations, duplicates and a result's other reports have no row. Events must be asked
    /// about in the timeline's order.
    fn has_own_row(&mut self, node: Node, play: &'a Play, kind: ActionKind) -> bool {
        let judgement = self.projection.judgement(node);
        let ruling = self.projection.timeline.rulings.replaced_by(node);
        match (kind, ruling) {
            (ActionKind::Confirm, _) => false,
            (ActionKind::Plain, _) => judgement.is_needed || !judgement.stands(),
            (_, Some(ruling)) if judgement.verdict == Verdict::Voided => {
                self.ruled.insert((&play.step, ruling))
            }
            _ => match self.leads.get(&play.step) {
                Some(&lead) => lead == node,
                None => judgement.is_needed || !judgement.stands(),
            },
        }
    }

    fn row(
        &self,
        before: &Snapshot,
        node: Node,
        (actor, play): (Actor, &Play),
        kind: ActionKind,
        place: String,
    ) -> ResultRow {
        let Self { projection, .. } = self;
        let timeline = &projection.timeline;
        let describe =
            |actor, play: &Play| describe_action(before, actor, &play.step, &play.action);
        let reason = |ruling| match &timeline.entry(ruling).body {
            Some(Body::Ruling(ruling)) => Some(ruling.reason.clone()),
            _ => None,
        };
        let replacement = timeline.rulings.replacement(node);
        let refusal = &projection.judgement(node).refusal;
        let standing = match (refusal, replacement, &timeline.entry(node).body) {
            (Some(refusal), ..) => RowStanding::Refused(refusal.clone()),
            (_, Some((ruling, [])), _) => RowStanding::Cancelled {
                ruling: projection.graph().id(ruling),
                reason: reason(ruling),
            },
            (_, Some((ruling, _)), Some(Body::Play(original))) => RowStanding::Corrected {
                was: describe(projection.graph().envelope(node).actor, original),
                reason: reason(ruling),
            },
            _ if kind != ActionKind::Plain && !self.leads.contains_key(&play.step) => {
                RowStanding::Reported(projection.roster().actor_name(actor).unwrap_or_default())
            }
            _ => RowStanding::Counts,
        };
        let further = replacement.into_iter().flat_map(|(_, all)| all.iter().skip(1));
        let further = further.map(|new| describe(new.actor, &new.play));
        ResultRow {
            id: projection.graph().id(node),
            place,
            descriptions: [describe(actor, play)].into_iter().chain(further).collect(),
            standing,
            is_disputed: self.disputed.contains(&node),
        }
    }
}

impl ResultRow {
    fn mentions(&self, wanted: &[String]) -> bool {
        let texts = self.descriptions.iter().flat_map(|description| {
            let items = description.details.iter().flat_map(|detail| &detail.items);
            [&description.sentence].into_iter().chain(items)
        });
        [&self.place].into_iter().chain(texts).any(|text| has_phrase(&words(text), wanted))
    }
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| c.is_whitespace() || ":/()".contains(c)).map(fold);
    words.filter(|word| !word.is_empty()).collect()
}

/// Whether `wanted` stands together in `text`. The start of a word is enough, but not of a number,
/// so "table 3" does not find table 30.
fn has_phrase(text: &[String], wanted: &[String]) -> bool {
    let matches = |(word, wanted): (&String, &String)| {
        word == wanted || (word.starts_with(wanted) && wanted.parse::<u64>().is_err())
    };
    wanted.is_empty() || text.windows(wanted.len()).any(|run| run.iter().zip(wanted).all(matches))
}
