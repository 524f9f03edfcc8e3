//! From an official's words to a ruling, tried out before it is kept.

mod dispositions;

use std::collections::{BTreeMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Command, Recorded, Session, Transaction};
use crate::{
    error::{Code, Error, Field, Hint, Refusal, Result, RulingVerb, Suggestion, hint},
    event::{Actor, Body, Disposition, EventId, Replacement, Ruling},
    history::Node,
    projection::{Projection, Verdict},
    query::{self, Diff, Difference, EventSummary, VerdictChange},
    rules::Files,
    text::{self, Line, Note},
};

/// With the longest reason and the most parents, this many still fit one event.
const NAMES_PER_EVENT: usize = 600;

pub(crate) enum RulingKind {
    Void,
    Amend(Vec<Line>),
    Uphold {
        keep_rivals: bool,
    },
    Dismiss,
    /// Voids the last game action that stands.
    Undo,
}

pub(crate) struct RulingRequest {
    pub(crate) verb: RulingKind,
    /// As typed.
    pub(crate) events: Vec<String>,
    pub(crate) reason: Note,
    /// Later play may be set aside.
    pub(crate) cascade: bool,
}

/// What a ruling did, or would do.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Ruled {
    /// The ruling's event.
    pub(crate) id: EventId,
    /// The events that it names.
    pub(crate) events: Vec<EventId>,
    /// Every verdict that it changed.
    pub(crate) changes: Vec<VerdictChange>,
    /// The later play among those that fell with it.
    pub(crate) fallen: Vec<EventId>,
    /// What `--keep-rivals` entered again.
    pub(crate) entered_again: Vec<Recorded>,
    /// How the state differs.
    pub(crate) differences: Vec<Difference>,
    /// A conflict or a fork is still open.
    pub(crate) contested: bool,
}

type Dispositions = BTreeMap<Node, Disposition>;
const VOID: Disposition = Disposition::Replaced(Vec::new());

/// Corrects the record in the open.
pub(crate) struct Rule<'a> {
    pub(crate) request: RulingRequest,
    pub(crate) files: Files<'a>,
}

impl Command for Rule<'_> {
    type Outcome = Ruled;

    fn sign(self, transaction: &mut Transaction, session: &Session) -> Result<Ruled> {
        if matches!(&self.request.verb, RulingKind::Amend(lines) if lines.iter().all(|line| line.words.is_empty()))
        {
            return Err(Error::usage(
                "nothing takes its place",
                "write an action, or void the event instead",
            ));
        }
        let before = transaction.start_from_replay(session)?;
        transaction.rule(&before, &self.request, self.files)
    }
}

impl Transaction {
    /// `before` is the projection that this desk started from.
    pub(crate) fn rule(
        &mut self,
        before: &Projection,
        request: &RulingRequest,
        files: Files,
    ) -> Result<Ruled> {
        self.check_may_act(Actor::Official)?;
        let targets = dispositions::targets(before, request)?;
        let dispositions = dispositions::of(before, request, &targets, files)?;
        let id = self.sign_rulings(before, &request.reason, targets[0], &dispositions)?;
        let after = self.replay(&before.history)?;
        check_applies(
            &after,
            &request.verb,
            &targets,
            query::find_event(&after, &id.to_string())?,
        )?;

        let changes = query::changes(before, &after);
        let fallen = fallen(before, &dispositions, &changes);
        self.snapshot = after.snapshot;
        let entered_again = match request.verb {
            RulingKind::Uphold { keep_rivals: true } => {
                self.enter_again(before, &dispositions, &fallen)?
            }
            _ => Vec::new(),
        };
        if !fallen.is_empty() && !request.cascade {
            return Err(needs_cascade(before, &fallen));
        }
        let ids = |nodes: &mut dyn Iterator<Item = &Node>| {
            nodes.map(|&node| before.graph().id(node)).collect()
        };
        Ok(Ruled {
            id,
            events: ids(&mut dispositions.keys()),
            changes,
            fallen: ids(&mut fallen.iter()),
            entered_again,
            differences: Diff::between(&before.snapshot, &self.snapshot).changes,
            contested: self.snapshot.is_contested(),
        })
    }

    /// One event, unless there are too many names. Then each names `anchor`, which ties them together.
    fn sign_rulings(
        &mut self,
        before: &Projection,
        reason: &Note,
        anchor: Node,
        dispositions: &Dispositions,
    ) -> Result<EventId> {
        let graph = before.graph();
        let all: Vec<_> = dispositions
            .iter()
            .map(|(&node, disposition)| (graph.id(node), disposition.clone()))
            .collect();
        let mut last = EventId::default();
        for some in all.chunks(NAMES_PER_EVENT) {
            let mut names: BTreeMap<_, _> = some.iter().cloned().collect();
            names.entry(graph.id(anchor)).or_insert(Disposition::Noted);
            last = self.sign_official(&Body::Ruling(Ruling {
                reason: reason.clone(),
                names: names.into_iter().collect(),
            }))?;
        }
        Ok(last)
    }

    /// Rivals must all go in again. What fell with them does as far as it can.
    fn enter_again(
        &mut self,
        before: &Projection,
        dispositions: &Dispositions,
        fallen: &[Node],
    ) -> Result<Vec<Recorded>> {
        let mut nodes: Vec<Node> = dispositions
            .iter()
            .filter(|(_, disposition)| **disposition == VOID)
            .map(|(&node, _)| node)
            .chain(fallen.iter().copied())
            .collect();
        nodes.sort_by_key(|&node| before.timeline.position(node));
        let (mut entered, mut seen) = (Vec::new(), Vec::new());
        for node in nodes {
            for Replacement { actor, play } in replacements(before, node) {
                let said = (actor, play.step, play.repeat, play.action);
                if seen.contains(&said) {
                    continue;
                }
                match self.play(actor, said.3.clone()) {
                    Ok(recorded) => entered.push(recorded),
                    Err(_) if fallen.contains(&node) => {}
                    Err(error) => {
                        let place =
                            format!("{} cannot follow the upheld action", cite(before, node));
                        return Err(error.at(place).with_hint(hint![
                            "leave out ",
                            Field::KEEP_RIVALS,
                            " to void it, or uphold it instead"
                        ]));
                    }
                }
                seen.push(said);
            }
        }
        Ok(entered)
    }
}

fn cite(projection: &Projection, node: Node) -> String {
    let summary = EventSummary::of(projection, node);
    format!("{} ({})", summary.id.short(), summary.action)
}

/// The game actions that an event stands for now.
fn replacements(projection: &Projection, node: Node) -> Vec<Replacement> {
    match (projection.timeline.rulings.replacement(node), &projection.timeline.entry(node).body) {
        (Some((_, replacements)), _) => replacements.to_vec(),
        (None, Some(Body::Play(play))) => vec![Replacement {
            actor: projection.graph().event(node).envelope().actor,
            play: play.clone(),
        }],
        _ => Vec::new(),
    }
}

/// A ruling that cannot apply records nothing.
fn check_applies(
    after: &Projection,
    verb: &RulingKind,
    targets: &[Node],
    ruling: Node,
) -> Result<()> {
    if let Some(refusal) = after.judgement(ruling).refusal.as_deref() {
        return Err(refusal.clone().into());
    }
    for &target in
        targets.iter().filter(|_| matches!(verb, RulingKind::Amend(_) | RulingKind::Uphold { .. }))
    {
        let judgement = after.judgement(target);
        if let Some(refusal) = judgement.refusal.as_deref() {
            let hint = hint![
                "to make it count, put it in the place of another action with ",
                Suggestion::amend(),
                "; to close its finding, use ",
                Suggestion::dismiss()
            ];
            return Err(Error::from(refusal.clone())
                .at(format_args!("{} would still be set aside", cite(after, target)))
                .with_hint(hint));
        }
        if let Some((ruling, _)) = after
            .timeline
            .rulings
            .replacement(target)
            .filter(|_| judgement.verdict == Verdict::Voided)
        {
            let ruling = after.graph().id(ruling).short();
            let hint = hint![
                "bring it back by voiding that ruling: ",
                Suggestion::ruling(RulingVerb::Void, [ruling.clone()])
            ];
            return Err(Error::refused(
                format!("{} was voided by {ruling}", cite(after, target)),
                hint,
            ));
        }
    }
    Ok(())
}

/// The play that stood, is not named, and no longer stands. Other reports of a corrected result
/// are not later play.
fn fallen(
    before: &Projection,
    dispositions: &Dispositions,
    changes: &[VerdictChange],
) -> Vec<Node> {
    let fell = changes.iter().filter(|change| {
        change.summary.refusal.is_some() && before.judgement(change.node).stands()
    });
    let is_named = |node: &Node| {
        dispositions.get(node).is_some_and(|disposition| *disposition != Disposition::Noted)
    };
    let mut fell: Vec<Node> =
        fell.map(|change| change.node).filter(|node| !is_named(node)).collect();
    if !fell.is_empty() {
        let amended = dispositions
            .iter()
            .filter(|(_, disposition)| matches!(disposition, Disposition::Replaced(replacements) if !replacements.is_empty()));
        let outranked: HashSet<Node> =
            amended.flat_map(|(&node, _)| before.same_topic(node)).collect();
        fell.retain(|node| !outranked.contains(node));
    }
    fell
}

fn needs_cascade(before: &Projection, fallen: &[Node]) -> Error {
    const MAX_LISTED: usize = 30;
    let mut lines: Vec<Hint> =
        fallen.iter().take(MAX_LISTED).map(|&node| cite(before, node).into()).collect();
    if fallen.len() > MAX_LISTED {
        lines.push(hint![
            format!("and {} more, which ", fallen.len() - MAX_LISTED),
            Field::DRY_RUN,
            " lists"
        ]);
    }
    let message = format!(
        "this ruling would set aside {} of later play",
        text::count(fallen.len(), "action")
    );
    let hint = hint![
        "add ",
        Field::CASCADE,
        " to go ahead; or leave the past alone, and make up the difference with ",
        Suggestion::action("adjust", &[])
    ];
    Error::from(Refusal::new(Code::NeedsCascade, message, hint)).with_details(lines)
}
